"""A run's facts in words, for summaries, figures and pages alike."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from memetics.core.errors import label_of
from memetics.core.phrases import counted, joined
from memetics.core.text import UNPRINTABLE
from memetics.dynamics.measures import Column
from memetics.games.interface import Game
from memetics.parameters.catalogue import catalogue
from memetics.parameters.events import Event
from memetics.parameters.sources import is_family
from memetics.parameters.values import as_text, listed
from memetics.parameters.versions import DEFAULTS, DYNAMICS
from memetics.records.queries import society_sizes
from memetics.records.record import Record
from memetics.records.side_measures import is_of_sides, main_side_measure
from memetics.records.variant_words import meme_rules, pool_in_words

TOWARDS = {"kin": "towards kin", "stranger": "towards strangers"}
PLACES = {"within": "within the societies", "across": "across the border"}
PLANTED = {
    "lot": "drawn by lot",
    "hubs": "with the most ties",
    "cluster": "in a cluster",
    "border": "at the border",
}
UNNAMED = ("first society", "second society")

_LONGEST_NAME = 28
_LONGEST_CAVEAT = 1000


def printable(text: str) -> str:
    """Text on one line, with nothing that could steer a terminal or break a file."""
    return UNPRINTABLE.sub(" ", text)


def shortened(text: str, longest: int = _LONGEST_NAME) -> str:
    """Printable text that fits a label."""
    return printable(text if len(text) <= longest else text[: longest - 1] + "…")


def society_label(name: str) -> str:
    """A society's name as it can stand beside a number. A file's 0 or c becomes "group 0" or "group c"."""
    return name if len(name) > 1 and any(map(str.isalpha, name)) else f"group {name}"


def society_phrase(name: str) -> str:
    """Such as "the Pennies" or "group 0"."""
    return f"the {name}" if society_label(name) == name else society_label(name)


def names_in(values: Mapping[str, Any]) -> tuple[str, ...]:
    """What the societies are called, as far as these parameters tell. A graph may bring its own names."""
    values = {**DEFAULTS[DYNAMICS], **values}
    names = tuple(str(name).strip() for name in listed(values["names"]))
    return names if is_family(values["graph"]) or names != DEFAULTS[DYNAMICS]["names"] else UNNAMED


def parameter_in_words(name: str, names: Sequence[str] = UNNAMED) -> str:
    """A parameter by its label, as part of a sentence: "rivalry with kin (Pennies)"."""
    if name not in catalogue():  # a model's own keyword
        return name.replace("_", " ")
    label = label_of(name, [society_label(each) for each in names])
    return label[:1].lower() + label[1:]


def title(record: Record) -> str:
    """Such as "Faspeel: Pennies (200) and Nickels (200)"."""
    games = joined([shortened(game.title) for game in record.parameters.games])
    sizes = society_sizes(record)
    if len(sizes) == 1:
        return f"{games} in one society"
    names = [shortened(society_label(name)) for name in record.names]
    return f"{games}: {names[0]} ({sizes[0]:,}) and {names[1]} ({sizes[1]:,})"


def setting(record: Record) -> str:
    """Such as "400 agents on a small-world graph, 500 steps, seed 7"."""
    parameters = record.parameters
    graph = parameters.graph
    place = f"a {graph}" if is_family(graph) else f"the {graph}" if isinstance(graph, str) else "a supplied"
    agents, steps = counted(record.graph.agents, "agent"), counted(parameters.steps, "step")
    return f"{agents} on {place} graph, {steps}, seed {parameters.seed}"


def caveats(record: Record) -> list[str]:
    """What must be said about the form of each game that was played, and the rules of a user's memes."""
    games = record.parameters.games
    return [shortened(game.caveat, _LONGEST_CAVEAT) for game in games if game.caveat] + meme_rules(games)


def measure_name(column: Column) -> str:
    """A measure's name, with its game's own label where that says more: "cooperation (both reach ten)"."""
    if is_of_sides(column):
        return printable(column.label)
    name = column.measure.replace("_", " ")
    return printable(name if column.label[:4] == name[:4] else f"{name} ({column.label})")


def measure_as_subject(column: Column) -> str:
    """The same as a sentence's subject. Of the sides' measures, all but the main one name what is counted."""
    is_counted = column.game and is_of_sides(column) and column.measure != main_side_measure([column.game])
    return f"the share of {measure_name(column)}" if is_counted else measure_name(column)


def across_in_words(games: Iterable[Game]) -> str:
    """A sentence on what is counted across the border."""
    kinds = {bool(main_side_measure([game])) for game in games}
    counted_there = {
        False: "the games between strangers",
        True: "the rounds that settle the challenges on the boards",
    }
    return f"“Across the border” counts {', or '.join(counted_there[kind] for kind in sorted(kinds))}."


def event_in_words(event: Event, names: Sequence[str] = UNNAMED, games: tuple[Game, ...] = ()) -> str:
    """Such as "edge/bluff/believe planted in 20 zealots"."""
    if list(event.set) == ["pool"] and (pool := pool_in_words(event.set["pool"], games)):
        return f"a change to have {pool}"
    if event.set:
        changes = (
            f"{parameter_in_words(name, names)} set to {as_text(value) or 'its usual value'}"
            for name, value in event.set.items()
        )
        return printable(", ".join(changes))
    how_many = event.count or len(event.agents) + len(event.named)
    if event.plant is None:
        return f"the payoff of {counted(how_many, 'agent')} set to {event.payoff:g}"
    return f"{event.plant} planted in {counted(how_many, 'zealot' if event.zealots else 'agent')}"
