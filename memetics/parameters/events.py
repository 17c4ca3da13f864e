"""Events: what is done to a run at a given step, and their one-line form for flags and tokens."""

import json
from collections.abc import Iterable, Mapping
from numbers import Integral
from typing import Annotated, Any, Literal, Self
from urllib.parse import quote, unquote

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from memetics.core.errors import InputError, quoted, unknown
from memetics.parameters.values import (
    ONE_WORD,
    Listing,
    Real,
    Switch,
    Whole,
    as_text,
    explained,
    listed,
    tidy_keys,
)

MOST_EVENTS = 10_000
_EXAMPLES = "100:rivalry=0.2 or 100:plant=share/honest/believe:count=20:where=hubs:zealots"


def _several(agents: Any) -> Any:
    agents = listed(agents)
    return [agents] if isinstance(agents, int) else agents


def _names(agents: Any) -> Any:
    """A graph's nodes are often numbers, and an agent's name is that number as text."""
    agents = _several(agents)
    if not isinstance(agents, list | tuple):
        return agents
    return [str(name) if isinstance(name, Integral) else name for name in agents]


class Event(BaseModel):
    """At one step: `set` parameters, `plant` a strategy in some agents, or overwrite their `payoff`."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    step: Whole = Field(ge=0)
    set: dict[str, Any] = Field(default_factory=dict)
    plant: Listing | None = None  # a strategy or KIN+STRANGER; with two games, one for each may be given
    payoff: Real | None = None  # what the next imitation sees, in place of what was earned
    count: Annotated[Whole, Field(ge=1)] | None = None
    where: Annotated[Literal["lot", "hubs", "cluster", "border"], ONE_WORD] = "lot"
    society: Annotated[Literal["a", "b"], ONE_WORD] | None = None
    agents: Annotated[tuple[Annotated[Whole, Field(ge=0)], ...], BeforeValidator(_several)] = ()  # by number
    named: Annotated[tuple[str, ...], BeforeValidator(_names)] = ()  # agents by name
    zealots: Switch = False

    def __init__(self, /, **values: Any) -> None:
        values = tidy_keys(values)
        for key in values.keys() - Event.model_fields.keys():
            raise unknown("key", key, Event.model_fields, "for an event")
        try:
            super().__init__(**values)
        except ValidationError as error:
            raise explained(error) from None

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        if [bool(self.set), self.plant is not None, self.payoff is not None].count(True) != 1:
            raise InputError("An event needs exactly one of set, plant and payoff.")
        chosen = bool(self.agents or self.named)
        placed = self.count is not None or self.where != "lot" or self.society is not None
        if self.set and (chosen or placed or self.zealots):
            raise InputError("An event that sets parameters takes no agents. Make the plant a second event.")
        if chosen and placed:
            raise InputError("Give either the agents themselves, or a count with where and society.")
        if not self.set and not chosen and self.count is None:
            raise InputError("Say in whom: a count, agents (by number) or named (by name).")
        if self.payoff is not None and (self.zealots or not chosen):
            raise InputError("A payoff is given to agents by number or name, and makes no zealots.")
        return self

    def as_table(self) -> dict[str, Any]:
        """The event as it is written in a scenario file."""
        return self.model_dump(mode="json", exclude_defaults=True)

    def __repr_args__(self) -> Iterable[tuple[str, Any]]:
        return self.as_table().items()

    def __str__(self) -> str:
        table = self.as_table()
        fields = [str(table.pop("step"))]
        for key, value in {**table.pop("set", {}), **table}.items():
            value = [quote(name, safe="") for name in value] if key == "named" else value
            fields.append("zealots" if key == "zealots" else f"{key}={as_text(value)}")
        return ":".join(fields)


def write_events(events: tuple[Event, ...]) -> str:
    """Events on one line, with no spaces."""
    return ";".join(map(str, events))


def read_events(value: Any) -> tuple[Event, ...]:
    """Events from their one-line form, JSON or a list, sorted by step and otherwise in the order given."""
    if isinstance(value, str) and value.lstrip().startswith(("[", "{")):
        try:
            value = json.loads(value)
        except (ValueError, RecursionError) as error:
            raise InputError(f"This is not valid JSON ({error}).") from None
    if isinstance(value, str):
        value = [line for line in value.replace("\n", ";").split(";") if line.strip()]
    items = value if isinstance(value, list | tuple) else [] if value is None else [value]
    if len(items) > MOST_EVENTS:
        raise InputError(f"A run can have at most {MOST_EVENTS:,} events, not {len(items):,}.")
    events = []
    for number, item in enumerate(items, 1):
        try:
            events.append(_read_event(item))
        except InputError as error:
            raise error.after(f"Event {number}") from None
    return tuple(sorted(events, key=lambda event: event.step))


def _read_event(item: Any) -> Event:
    if isinstance(item, Event):
        return item
    if isinstance(item, Mapping):
        return Event(**tidy_keys(item))
    if not isinstance(item, str) or ":" not in item:
        raise InputError(f"{quoted(item)} is not an event. Write it like {_EXAMPLES}.")
    step, *fields = (field.strip() for field in item.split(":"))
    values: dict[str, Any] = {}
    for field in fields:
        key, equals, text = field.partition("=")
        if not equals and key.lower() not in ("zealots", "set"):
            raise InputError(f"{quoted(field)} needs a value. Write an event like {_EXAMPLES}.")
        if key in values:
            raise InputError(f"{quoted(key)} is given twice.")
        values[key] = text if equals else True
    values = tidy_keys(values)
    values.pop("set", None)
    if not values.keys() & {"plant", "payoff"}:
        return Event(step=step, set=values)
    if "named" in values:
        values["named"] = [unquote(name) for name in listed(values["named"])]
    return Event(**{**values, "step": step})
