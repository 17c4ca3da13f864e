"""Claims, and the parameters that they rest on, in plain words."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from memetics.core.phrases import capital, counted, joined
from memetics.dynamics.measures import Column, columns
from memetics.games.interface import Game
from memetics.parameters.schema import Parameters
from memetics.parameters.values import as_text
from memetics.records.claims import Claim, settle
from memetics.records.record import Record
from memetics.records.wording import TOWARDS, event_in_words, measure_name, printable

_MOST_EVENTS_SHOWN = 4
_PLAINER = {"copied": "the number of memeplexes copied", "payoff": "payoff", "stalled": "stalling"}


def sentence(claim: str | Claim, record: Record) -> str:
    """The claim as a plain sentence that holds its value."""
    return as_sentence([clause(settle(claim, record), record.parameters, record.names)])


def as_sentence(clauses: Iterable[str]) -> str:
    """Clauses as one sentence, so that one token can stand in it for them all."""
    words = printable("; ".join(clauses))
    return f"{capital(words)}."


def values_in_words(values: Mapping[str, Any]) -> str:
    """Parameters and their values, such as "rivalry_kin 0.2 and steps 300"."""
    return printable(joined([_value_in_words(name, value) for name, value in values.items()]))


def clause(claim: Claim, parameters: Parameters, names: tuple[str, ...]) -> str:
    """A claim with its value, as a sentence without its capital and its full stop."""
    subject = subject_in_words(claim, parameters.games, names)
    first, last = claim.window(parameters.steps)
    window, value = _window_in_words(claim), claim.written
    extreme = "peak" if claim.statistic.startswith("peak") else "lowest"
    if claim.statistic == "at":
        return f"{subject} was {value} at step {first}"
    if claim.statistic in ("mean", "late"):
        return f"{subject} averaged {value} over steps {first} to {last}"
    if claim.is_step:
        return f"{subject} was at its {extreme}{window} at step {value}"
    return f"{subject} was {value} at its {extreme}{window}"


def quantity_in_words(claim: Claim, games: tuple[Game, ...], names: tuple[str, ...]) -> str:
    """What a claim is about, such as "the peak of deception over steps 0 to 100"."""
    subject, window = subject_in_words(claim, games, names), _window_in_words(claim)
    if claim.statistic == "at":
        return f"{subject} at {'the last step' if claim.first is None else f'step {claim.first}'}"
    if claim.statistic in ("mean", "late"):
        return f"{subject}{window or ' over the whole run'}"
    word = "peak" if claim.statistic.startswith("peak") else "low point"
    return f"{'the step of ' * claim.is_step}the {word} of {subject}{window}"


def subject_in_words(claim: Claim, games: tuple[Game, ...], names: tuple[str, ...]) -> str:
    """A measure or a meme's share, as a phrase."""
    societies = {"a": f"the {names[0]}", "b": f"the {names[-1]}"}
    if column := columns(games).get(claim.subject):
        game = f" in {column.game.title}" if column.game and len(games) > 1 else ""
        return _column_in_words(column, societies) + game
    holders = societies[claim.society] if claim.society else "agents"
    towards = TOWARDS[claim.audience] if claim.audience else "(towards kin and strangers, averaged)"
    return f"the share of {holders} with the meme “{claim.subject}” {towards}"


def _column_in_words(column: Column, societies: Mapping[str, str]) -> str:
    name = _PLAINER.get(column.measure) or measure_name(column)
    if "_to_" in column.place:
        giver, taker = (societies[side] for side in column.place.split("_to_"))
        if column.measure == "wins":
            return f"the share of wins across the border for {giver}"
        if column.measure == "deceives":
            return f"deception of {taker} by {giver}"
        return f"{name} from {giver} to {taker}"
    if column.place in societies:
        return f"{name} among {societies[column.place]}"
    return f"{name} across the border" if column.place else name


def _window_in_words(claim: Claim) -> str:
    if claim.statistic == "late":
        return " over the last tenth of the run"
    if claim.last is not None:
        return f" over steps {claim.first or 0} to {claim.last}"
    return "" if claim.first is None else f" from step {claim.first} on"


def _value_in_words(name: str, value: Any) -> str:
    if name == "graph" and (own := re.match(r"given:(\w+)", as_text(value))):
        return f"a graph of the author's own (digest {own[1]})"
    if name != "events" or isinstance(value, str):
        return f"{name} {as_text(value) or 'as usual'}"
    if not 0 < len(value) <= _MOST_EVENTS_SHOWN:
        return counted(len(value), "event") if value else "no events"
    return "events (" + "; ".join(f"at step {event.step}, {event_in_words(event)}" for event in value) + ")"
