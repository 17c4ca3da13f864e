"""Which parameters apply. One that does not is ignored, and stays out of a run's id and token."""

from contextlib import suppress
from functools import cache
from pathlib import Path

from memetics.core.errors import InputError, called
from memetics.games import built_in_games
from memetics.games.language.definitions import names_like_inventions, read_definitions
from memetics.graphs.families import NAMED_GRAPHS, society_sizes
from memetics.parameters.catalogue import checked
from memetics.parameters.events import Event
from memetics.parameters.fields import Fields
from memetics.parameters.sources import HOW_TO_READ, GraphReference, is_family, is_loaded
from memetics.parameters.starts import read_mixes
from memetics.parameters.values import tidy_keys

_FOR_STRANGERS = ("mixing", "rivalry_stranger", "openness")
_FOR_DIVIDING = ("society_attr", "societies")
_FOR_TABLES = ("columns", "read_as")
_FOR_EACH_SOCIETY = ("start", "rivalry_kin", "rivalry_stranger", "openness")
_UNSWAYED_BY_SELECTION = ("best", "proportional", "conform")


def why_ignored(parameters: Fields, name: str) -> str | None:
    """Why a parameter has no effect beside these other values, or None if it applies."""
    for reason in (_by_graph, _by_game, _by_memes, _by_societies, _by_own_values, _by_rule):
        if why := reason(parameters, name):
            return why
    return None


def brings_societies(parameters: Fields) -> bool:
    """Whether a supplied graph says who belongs to which society."""
    graph = parameters.graph
    if isinstance(graph, GraphReference):
        return graph.divided
    if is_loaded(graph):
        return graph.society is not None
    if isinstance(graph, str):
        return graph in NAMED_GRAPHS
    return bool(parameters.society_attr or parameters.nodes)


def empty_society(parameters: Fields) -> str | None:
    """The society that has no agents, "a" or "b", if it is known that one has none."""
    if is_family(parameters.graph):
        a, b = society_sizes(parameters.agents, parameters.split)
        return "a" if not a else "b" if not b else None
    return None if brings_societies(parameters) else {0: "a", 1: "b"}.get(parameters.split)  # type: ignore[call-overload]


def has_inventions(parameters: Fields) -> bool:
    """Whether an invented meme can come into a run at any step, by an edit or by its name."""
    if parameters.invention or any(map(_turns_invention_on, parameters.events)):
        return True
    plants = (event.plant for event in parameters.events)
    named = " ".join(filter(None, (parameters.start, parameters.start_a, parameters.start_b, *plants)))
    if not (names := names_like_inventions(named)):
        return False
    listed = {
        *(each.name for each in read_definitions(parameters.memes)),
        *getattr(parameters.game, "places", ()),
    }
    return not listed.issuperset(names)


def _turns_invention_on(event: Event) -> bool:
    """Its values may still be text. One that is no number is refused later, with its place."""
    with suppress(InputError):
        changes = tidy_keys(event.set)
        return "invention" in changes and checked(invention=changes["invention"]).invention > 0
    return False


def _by_graph(parameters: Fields, name: str) -> str | None:
    graph = parameters.graph
    if not is_family(graph):
        if name in ("agents", "degree", "rewiring", "mixing"):
            return "a supplied graph"
        was_read = isinstance(graph, GraphReference) or is_loaded(graph)
        # A token keeps how its table was read, so that whoever has the file can read it the same way.
        needs_a_file = name == "nodes" or (name in _FOR_TABLES and not was_read)
        if needs_a_file and not isinstance(graph, Path):
            return "a graph that is not a file"
        if brings_societies(parameters):
            return "a graph that has its own societies" if name in ("split", "graph_seed") else None
        return "a graph that was read without it" if was_read and name in _FOR_DIVIDING else None
    if name in HOW_TO_READ:
        return "a generated graph"
    if (name == "rewiring" and graph != "small-world") or (
        name in ("degree", "mixing") and graph == "complete"
    ):
        return f"the {graph} graph"
    return None


def _by_game(parameters: Fields, name: str) -> str | None:
    name = "rivalry" if name.startswith("rivalry") else name
    if name not in ("shunning", "invention", "conditions") and name not in _only_for_some_games():
        return None
    games = parameters.games
    if name == "shunning":
        applies = any(game.has_deception and game.table_size is None for game in games)
    elif name in ("invention", "conditions"):
        applies = any(game.vocabulary for game in games)
    else:
        applies = any(name in game.parameters for game in games)
    if not applies:
        return " and ".join(game.title for game in games)
    # With luck off, more rounds change only the chance of a deception, which shunning uses.
    return "luck off" if name == "rounds" and not parameters.luck and not parameters.shunning else None


@cache
def _only_for_some_games() -> frozenset[str]:
    return frozenset(name for game in built_in_games() for name in game.parameters)


def _by_memes(parameters: Fields, name: str) -> str | None:
    if name == "conditions" and not has_inventions(parameters):
        return "no invention"
    is_moot = name == "memory" and not any(game.recalls() for game in parameters.games)
    return "memes that remember nothing" if is_moot else None


def _by_societies(parameters: Fields, name: str) -> str | None:
    if not name.startswith(_FOR_STRANGERS) and not name.endswith(("_a", "_b")):
        return None
    empty = empty_society(parameters)
    is_moot = empty and (name.startswith(_FOR_STRANGERS) or name.endswith(f"_{empty}"))
    return "one society" if is_moot else None


def _by_own_values(parameters: Fields, name: str) -> str | None:
    if name not in _FOR_EACH_SOCIETY:
        return None
    empty, games = empty_society(parameters), parameters.games
    own = {key: getattr(parameters, key) for key in (f"{name}_{side}" for side in "ab" if side != empty)}
    covered = all(
        value is not None and (name != "start" or len(read_mixes(value, games)) == len(games))
        for value in own.values()
    )
    return " and ".join(str(called(key)) for key in own) if covered else None


def _by_rule(parameters: Fields, name: str) -> str | None:
    rule = parameters.rule
    ignored = (
        (name == "selection" and rule in _UNSWAYED_BY_SELECTION)
        or (name == "transmission" and rule == "conform")
        or (name == "order" and rule == "birth-death")
    )
    return f"the rule {rule}" if ignored else None
