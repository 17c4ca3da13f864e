"""Claims, and the parameters that they rest on, in plain words."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from memetics.core.phrases import capital, counted, joined
from memetics.dynamics.measures import Column, columns
from memetics.games import built_in_games
from memetics.games.interface import Game
from memetics.games.language.conditions import USUAL
from memetics.games.language.definitions import read_definitions
from memetics.games.variants import variants_of
from memetics.parameters.events import read_events
from memetics.parameters.schema import Parameters
from memetics.parameters.values import as_text
from memetics.parameters.versions import DEFAULTS, DYNAMICS
from memetics.records.claims import Claim, settle
from memetics.records.inventions import gathered_locus
from memetics.records.record import Record
from memetics.records.side_measures import is_of_sides
from memetics.records.variant_words import pool_in_words
from memetics.records.wording import (
    PLACES,
    TOWARDS,
    UNNAMED,
    event_in_words,
    measure_as_subject,
    parameter_in_words,
    printable,
    society_phrase,
)

MOST_EVENTS_SHOWN = 4
_PLAINER = {"copied": "the number of memeplexes copied", "payoff": "payoff", "stalled": "stalling"}


def sentence(claim: str | Claim, record: Record) -> str:
    """The claim as a plain sentence that holds its value."""
    return as_sentence([clause(settle(claim, record), record.parameters, record.names)])


def as_sentence(clauses: Iterable[str]) -> str:
    """Clauses as one sentence, so that one token can stand in it for them all."""
    words = printable("; ".join(clauses))
    return f"{capital(words)}."


def values_in_words(values: Mapping[str, Any], names: Sequence[str] = UNNAMED) -> str:
    """Parameters and their values, such as "rivalry with kin at 0.2 and steps 300"."""
    games = _with_own_memes(values.get("memes"))
    return printable(joined([_value_in_words(name, value, names, games) for name, value in values.items()]))


def events_in_words(value: Any, names: Sequence[str] = UNNAMED, games: tuple[Game, ...] = ()) -> str:
    """A few events one by one, and more by their number. They may be in any form that a parameter takes."""
    events = read_events(value)
    if not 0 < len(events) <= MOST_EVENTS_SHOWN:
        return counted(len(events), "event") if events else "no events"
    return "; ".join(f"at step {event.step}, {event_in_words(event, names, games)}" for event in events)


def clause(claim: Claim, parameters: Parameters, names: tuple[str, ...]) -> str:
    """A claim with its value, as a sentence without its capital and its full stop."""
    subject = subject_in_words(claim, parameters.games, names)
    first, last = claim.window(parameters.steps)
    window, value = _window_in_words(claim), claim.written
    extreme = "peak" if claim.is_peak else "lowest"
    if claim.statistic == "at":
        return f"{subject} was {value} at step {first}"
    if claim.is_mean:
        return f"{subject} averaged {value} over steps {first} to {last}"
    if claim.is_step:
        return f"{subject} was at its {extreme}{window} at step {value}"
    return f"{subject} was {value} at its {extreme}{window}"


def quantity_in_words(claim: Claim, games: tuple[Game, ...], names: tuple[str, ...]) -> str:
    """What a claim is about, such as "the peak of deception over steps 0 to 100"."""
    subject, window = subject_in_words(claim, games, names), _window_in_words(claim)
    if claim.statistic == "at":
        return f"{subject} at {'the last step' if claim.first is None else f'step {claim.first}'}"
    if claim.is_mean:
        return f"{subject}{window or ' over the whole run'}"
    word = "peak" if claim.is_peak else "low point"
    return f"{'the step of ' * claim.is_step}the {word} of {subject}{window}"


class Subject(NamedTuple):
    """The parts of a measure's name, or of a meme's share."""

    noun: str  # "cooperation"
    gloss: str = ""  # "(both reach ten)"
    phrases: tuple[str, ...] = ()  # "among the Pennies", "in Faspeel", "towards kin"
    holders: str = ""  # of a meme: "agents" or "the Pennies"


def subject_in_words(claim: Claim, games: tuple[Game, ...], names: tuple[str, ...]) -> str:
    """A measure or a meme's share, as a phrase."""
    parts = subject_parts(claim, games, names)
    return " ".join(filter(None, [parts.noun, parts.gloss, *parts.phrases]))


def subject_parts(claim: Claim, games: tuple[Game, ...], names: tuple[str, ...]) -> Subject:
    """The same in its parts, which a sentence may put in another order."""
    societies = {"a": society_phrase(names[0]), "b": society_phrase(names[-1])}
    if column := columns(games).get(claim.subject):
        parts = _column_parts(column, societies)
        game = (f"in {column.game.title}",) if column.game and len(games) > 1 else ()
        return parts._replace(phrases=parts.phrases + game)
    holders = societies[claim.society] if claim.society else "agents"
    towards = TOWARDS[claim.audience] if claim.audience else "(towards kin and strangers, averaged)"
    meme = meme_in_words(claim.subject, games)
    return Subject(f"the share of {holders} with {meme}", "", (towards,), holders)


def meme_in_words(name: str, games: tuple[Game, ...]) -> str:
    """Such as "the meme “guard”", or for `other_aim` "any invented aim meme"."""
    return f"any invented {locus} meme" if (locus := gathered_locus(name, games)) else f"the meme “{name}”"


def knockout_in_words(first: Parameters, second: Parameters) -> tuple[str, str, str, str] | None:
    """If one side's pool is the other's but for one meme: each side in words, and then each after "than"."""
    pools = [set(side.stated()["pool"].split(",")) for side in (first, second)]
    if len(odd := pools[0] ^ pools[1]) != 1 or any("pool" in event.set for event in first.events):
        return None
    meme = odd.pop()
    starts = [first.stated().get(name) for name in ("start", "start_a", "start_b")]
    given = re.findall(r"\w+", " ".join(filter(None, [*starts, *(event.plant for event in first.events)])))
    if meme in given:  # agents hold it even when it is out of the pool
        ways = (f"with the meme “{meme}” in the pool", f"with the meme “{meme}” out of the pool")
        again = ("with it in the pool", "with it out of the pool")
    else:
        ways, again = (f"with the meme “{meme}”", f"without the meme “{meme}”"), ("with it", "without it")
    out = int(meme in pools[0])  # which side lacks it
    return ways[1 - out], ways[out], again[1 - out], again[out]


def _column_parts(column: Column, societies: Mapping[str, str]) -> Subject:
    name, bracket, gloss = (_PLAINER.get(column.measure) or measure_as_subject(column)).partition(" (")
    parts = Subject(name, bracket.lstrip() + gloss)
    if "_to_" in column.place:
        giver, taker = (societies[side] for side in column.place.split("_to_"))
        if is_of_sides(column):
            return parts._replace(phrases=(f"by {giver}",))
        if column.measure == "wins":
            return Subject("the share of wins across the border", phrases=(f"for {giver}",))
        if column.measure == "deceives":
            return Subject(f"deception of {taker} by {giver}")
        return parts._replace(phrases=(f"from {giver} to {taker}",))
    if column.place in societies:
        return parts._replace(phrases=(f"among {societies[column.place]}",))
    return parts._replace(phrases=(PLACES[column.place],) if column.place else ())


def _window_in_words(claim: Claim) -> str:
    if claim.statistic == "late":
        return " over the last tenth of the run"
    if claim.last is not None:
        return f" over steps {claim.first or 0} to {claim.last}"
    return "" if claim.first is None else f" from step {claim.first} on"


def _with_own_memes(memes: Any) -> tuple[Game, ...]:
    """Every game that has memes of its own, with those of these memes that are for it."""
    games = tuple(game for game in built_in_games() if not game.borrows) if memes else ()
    return variants_of(games, memes, DEFAULTS[DYNAMICS])


def _value_in_words(name: str, value: Any, names: Sequence[str], games: tuple[Game, ...]) -> str:
    if name == "pool" and (pool := pool_in_words(value, games)):
        return pool
    if name == "graph" and (own := re.match(r"given:(\w+)", as_text(value))):
        return f"a graph of the author's own (digest {own[1]})"
    if name == "memes":
        memes = [f"“{meme}” ({rule})" for meme, _, rule in read_definitions(value)]
        return f"the meme{'s' * (len(memes) > 1)} {joined(memes)}" if memes else "only the built-in memes"
    if name == "conditions":
        asked = (
            "the usual ones" if each == USUAL else f"“{each}”" for each in as_text(value or USUAL).split(",")
        )
        return f"conditions for invented rules ({joined(list(asked))})"
    if name != "events":
        label, text = parameter_in_words(name, names), as_text(value)
        return f"{label} {'at ' * bool(text and ' ' in label and text[0].isdigit())}{text or 'as usual'}"
    words = events_in_words(value, names, games)
    return f"events ({words})" if words.startswith("at step") else words
