"""The schema as plain descriptions, from which flags, dashboard controls and the reference page are made."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Literal, get_args, get_origin

from pydantic import ValidationError
from pydantic.fields import FieldInfo

from memetics.core.errors import option
from memetics.games import CHOICES
from memetics.games.chess.game import BACK_RANKS
from memetics.parameters.fields import EVENTS, GRAPH, GROUPS, HOUSE, PEOPLE, RUN, SHORTHANDS, Fields
from memetics.parameters.sources import GRAPH_NAMES
from memetics.parameters.values import explained

_KINDS = {bool: "switch", int: "whole", float: "real"}
_FIXED = ("board", "start", "memes", "audiences", "conditions")
_ONLY_NUMBERS = {"board": tuple(BACK_RANKS)}
_OPEN_CHOICES = {"game": CHOICES, "graph": GRAPH_NAMES}


@dataclass(frozen=True)
class Entry:
    """One parameter, or one shorthand."""

    name: str
    help: str
    group: str
    kind: str  # "whole", "real", "switch", "choice" or "text". Every kind also takes its value as text.
    default: Any  # None if it is left to another value, or drawn
    lowest: float | None = None
    highest: float | None = None
    choices: tuple[str, ...] = ()
    sets: tuple[str, ...] = ()  # the parameters that a shorthand stands for

    @property
    def flag(self) -> str:
        return option(self.name).terminal

    @property
    def only_numbers(self) -> tuple[int, ...]:
        """The few values that it can take, if it is a number and yet has no range."""
        return _ONLY_NUMBERS.get(self.name, ())

    @property
    def changeable(self) -> bool:
        """Whether an event may set it in mid-run."""
        return self.group not in (RUN, PEOPLE, GRAPH, HOUSE, EVENTS) and not self.name.startswith(_FIXED)


@cache
def catalogue() -> dict[str, Entry]:
    """Every parameter and shorthand by name, group by group."""
    fields = {name: _entry(name, field) for name, field in Fields.model_fields.items()}
    shorthands = [
        replace(fields[sets[0]], name=name, help=help, group=group, default=None, sets=sets)
        for name, (sets, group, help) in SHORTHANDS.items()
    ]
    entries = sorted([*shorthands, *fields.values()], key=lambda entry: GROUPS.index(entry.group))
    return {entry.name: entry for entry in entries}


def checked(**values: Any) -> Fields:
    """Values of a run's parameters, each checked as it would be for a run."""
    try:
        return Fields(**values)
    except ValidationError as error:
        raise explained(error, str(error.errors()[0]["loc"][0])) from None


def _entry(name: str, field: FieldInfo) -> Entry:
    types = list(_types_in(field.annotation))
    choices = _OPEN_CHOICES.get(name) or next((get_args(t) for t in types if get_origin(t) is Literal), ())
    kind = "choice" if choices else next((kind for type_, kind in _KINDS.items() if type_ in types), "text")
    lowest, highest = (
        next((getattr(m, end) for m in field.metadata if hasattr(m, end)), None) for end in ("ge", "le")
    )
    assert isinstance(field.json_schema_extra, dict)
    group = str(field.json_schema_extra["group"])
    return Entry(name, field.description or "", group, kind, field.default, lowest, highest, choices)


def _types_in(annotation: Any) -> Iterator[Any]:
    yield annotation
    if get_origin(annotation) not in (tuple, Literal):
        for argument in get_args(annotation):
            yield from _types_in(argument)
