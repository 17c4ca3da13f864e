"""The values that one parameter takes in a sweep: a list, or a range."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping
from decimal import Context, Decimal, localcontext
from itertools import islice, product
from typing import Any, NamedTuple

import numpy as np
from pydantic import ValidationError

from memetics.core.errors import Advice, InputError, called, quoted, unknown
from memetics.core.phrases import joined
from memetics.games.interface import Game
from memetics.parameters.catalogue import catalogue
from memetics.parameters.events import write_events
from memetics.parameters.fields import Fields
from memetics.parameters.sources import GraphReference
from memetics.parameters.values import as_text, explained, tidy_keys

MOST_CELLS = 100_000

_RANGE_KEYS = ("from", "to", "count", "step", "scale")
_NUMBERS = ("whole", "real")
_SCALES = ("linear", "log")
_HOLD_COMMAS = ("matrix", "names", "pool", "societies", "events", "memes", "prices", "conditions")
_AS_TABLE = "{ from = 0.0, to = 1.0, count = 11 }"
_BOTH_ENDS = Advice(_AS_TABLE, _AS_TABLE, "0:1:11")
_A_COUNT = Advice(f"0:1:11 or {_AS_TABLE}", f"0:1:11 or {_AS_TABLE}", "0:1:11")
# Decimal arithmetic makes 0.3 the fourth of 0:1:11, and its logarithms are the same on every machine.
_EXACT, _GRID_DIGITS, _SAMPLE_DIGITS = Context(prec=30), Context(prec=12), 6


class Span(NamedTuple):
    """A range from which a design draws its points."""

    first: float
    last: float
    scale: str = "linear"

    def as_data(self) -> dict[str, Any]:
        return {"from": self.first, "to": self.last} | ({"scale": "log"} if self.scale == "log" else {})


Axis = tuple[Any, ...] | Span


def is_numeric(name: str) -> bool:
    """Whether a column of a sweep's design holds numbers."""
    return name in catalogue() and kind_of(name) in _NUMBERS


def kind_of(name: str) -> str:
    """What a parameter's values are. A range of a model's own keyword is one of real numbers."""
    return catalogue()[name].kind if name in catalogue() else "real"


def plain_value(name: str, value: Any, own: Collection[str] = ()) -> Any:
    """One value, checked by itself, as a number, a switch or text. A path or a graph stays as it is.

    `own` are the keywords of a user's own model.
    """
    if name in own:
        return _own_value(name, value)
    if name not in catalogue():
        raise unknown("parameter", name, [*catalogue(), *own])
    entry = catalogue()[name]
    field = entry.sets[0] if entry.sets else name
    if entry.default is None and (value is None or (isinstance(value, str) and not value.strip())):
        return None
    try:
        value = getattr(Fields(**{field: value}), field)
    except ValidationError as error:
        raise InputError(str(explained(error, name))) from None
    if isinstance(value, Game):
        raise InputError("A sweep takes one game of your own, as in memetics.sweep(game=GAME, ...).")
    if name == "events":
        return write_events(value)
    if isinstance(value, GraphReference):
        return str(value)
    return as_text(value) if isinstance(value, tuple) else value


def check_given(name: str, values: Any) -> None:
    """Refuse typed values that are blank, which would else be read as the parameter's usual value."""
    if (
        isinstance(values, str)
        and not values.replace(",", "").replace("|", "").strip()
        and kind_of(name) != "text"
    ):
        raise InputError(f"{called(name)} has no values to try. Give at least one.")


def read_axis(name: str, given: Any, sampled: bool, own: Collection[str] = ()) -> Axis:
    """An axis from a list, a table with `from` and `to`, or text such as `0:1:11` or `ring,lattice`."""
    if name not in catalogue() and name not in own:
        raise unknown("parameter", name, [*catalogue(), *own], "to vary")
    if isinstance(given, str):
        given = _from_text(name, given)
    if isinstance(given, Mapping) and name == "memes":
        given = _crossed_memes(given)
    if isinstance(given, Mapping) and name != "events":
        try:
            return _from_range(name, tidy_keys(given), sampled)
        except InputError as error:
            raise InputError(f"The range of {called(name)}: {error}") from None
    if not isinstance(given, Iterable) or isinstance(given, Mapping) or hasattr(given, "is_multigraph"):
        given = [given]
    values = list(islice(sorted(given, key=str) if isinstance(given, set) else given, MOST_CELLS + 1))
    if not 0 < len(values) <= MOST_CELLS:
        raise InputError(f"{called(name)} needs a list of 1 to {MOST_CELLS:,} values.")
    return tuple(dict.fromkeys(plain_value(name, value, own) for value in values))


def value_at(name: str, axis: Axis, position: float) -> Any:
    """The value at a position from 0 up to 1. Each listed value or whole number has an equal stretch."""
    if not isinstance(axis, Span):
        return axis[int(position * len(axis))]
    low, high = sorted(Decimal(repr(end)) for end in axis[:2])
    if kind_of(name) == "whole":
        return min(math.floor(_between(low, high + 1, Decimal(position), axis.scale)), int(high))
    value = _between(low, high, Decimal(position), axis.scale)
    size = value if axis.scale == "log" else high - low
    return min(max(round(float(value), _SAMPLE_DIGITS - size.adjusted()), float(low)), float(high))


def _own_value(name: str, value: Any) -> Any:
    value = value.item() if isinstance(value, np.generic) else value
    if isinstance(value, int | str | None) or (isinstance(value, float) and math.isfinite(value)):
        return value
    raise InputError(f"In a sweep, {name} must be a finite number, a switch or text, not {quoted(value)}.")


def _end(name: str, value: Any) -> Any:
    if name in catalogue():
        return plain_value(name, value)
    try:
        return _own_value(name, float(value))
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"Its ends must be numbers, unlike {quoted(value)}.") from None


def _from_text(name: str, text: str) -> Any:
    if kind_of(name) in _NUMBERS and ":" in text:
        parts = [part.strip() for part in text.split(":")]
        scale = {"scale": parts.pop()} if parts[-1].lower() in _SCALES else {}
        if len(parts) not in (2, 3):
            raise InputError(
                f"Write the range of {called(name)} as FROM:TO:COUNT, such as 0:1:11, not {quoted(text)}."
            )
        return dict(zip(_RANGE_KEYS, parts, strict=False)) | scale
    if name not in catalogue():
        raise InputError(f"Give the values of {name} as a list, or as a range such as 0:1:11.")
    is_one_value = name in _HOLD_COMMAS or (name.startswith("start") and ":" in text)
    return [part.strip() for part in text.split("|" if "|" in text or is_one_value else ",")]


def _crossed_memes(table: Mapping[Any, Any]) -> Iterator[dict[Any, Any]]:
    """Every combination, where each name has a rule or a list of rules."""
    choices = [rules if isinstance(rules, list | tuple) else [rules] for rules in table.values()]
    return (dict(zip(table, rules, strict=True)) for rules in product(*choices))


def _from_range(name: str, table: dict[str, Any], sampled: bool) -> Axis:
    if kind_of(name) not in _NUMBERS:
        raise InputError("It is not a number, so give a list of its values.")
    if name in catalogue() and (numbers := catalogue()[name].only_numbers):
        raise InputError(
            f"It can only be {joined(list(map(str, numbers)), 'or')}, so give a list of its values."
        )
    for key in table:
        if key not in _RANGE_KEYS:
            raise unknown("key", key, _RANGE_KEYS)
    first, last = (_end(name, table[end]) if end in table else None for end in ("from", "to"))
    if first is None or last is None:
        raise InputError(f"It needs both ends, as in {_BOTH_ENDS}.")
    if first == last:
        raise InputError("Its two ends must differ.")
    scale = str(table.get("scale", "linear")).strip().lower()
    if scale not in _SCALES:
        raise unknown("scale", scale, _SCALES)
    if scale == "log" and min(first, last) <= 0:
        raise InputError("On a log scale both ends must be above 0.")
    if "count" in table or "step" in table:
        return _evenly_spaced(name, Span(first, last, scale), table)
    if not sampled:
        raise InputError(f"A grid needs its count of values, as in {_A_COUNT}.")
    return Span(first, last, scale)


def _evenly_spaced(name: str, span: Span, table: Mapping[str, Any]) -> tuple[Any, ...]:
    first, last = (Decimal(repr(end)) for end in span[:2])
    if "step" in table:
        if "count" in table or span.scale == "log":
            raise InputError("A step goes with neither a count nor a log scale.")
        count = _count_by_step(_EXACT.abs(last - first), table["step"])
    else:
        count = whole_number("count", table["count"], 2, MOST_CELLS)
    exact = (_between(first, last, _EXACT.divide(n, count - 1), span.scale) for n in range(count))
    values = (_GRID_DIGITS.plus(value) for value in exact)
    return tuple(dict.fromkeys(map(round if kind_of(name) == "whole" else float, values)))  # type: ignore[arg-type]


def _count_by_step(length: Decimal, step: Any) -> int:
    try:
        steps = _EXACT.divide(length, _EXACT.abs(Decimal(str(step))))
        fits = 1 <= steps < MOST_CELLS and steps == steps.to_integral_value()
    except ArithmeticError:
        fits = False
    if not fits:
        raise InputError(
            f"The step must divide it into 1 to {MOST_CELLS - 1:,} equal parts, unlike {quoted(step)}."
        )
    return int(steps) + 1


def _between(first: Decimal, last: Decimal, part: Decimal, scale: str) -> Decimal:
    with localcontext(_EXACT):
        return first * ((last / first).ln() * part).exp() if scale == "log" else first + (last - first) * part


def whole_number(name: str, value: Any, lowest: int, highest: int) -> int:
    """A setting of a sweep that must be a whole number."""
    text = str(value).strip().removesuffix(".0")
    if not (text.isascii() and text.isdecimal() and len(text) < 20 and lowest <= int(text) <= highest):
        raise InputError(
            f"{called(name)} must be a whole number from {lowest:,} to {highest:,}, not {quoted(value)}."
        )
    return int(text)
