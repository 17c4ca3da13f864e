"""A benchmark's figures over several passes, for the terminal and for the page on performance."""

import re
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

PAGE = Path(__file__).resolve().parents[2] / "docs" / "explanation" / "performance.md"


class Result(NamedTuple):
    """One figure of one pass, and its aim if it has one."""

    what: str
    value: float
    sides: tuple[float, ...] = ()  # the two figures of a ratio
    unit: str = ""  # of those, or else of the value
    at_least: float | None = None
    at_most: float | None = None


def ratio(what: str, above: float, below: float, unit: str = "s", **aim: float) -> Result:
    """The ratio of two figures from one pass."""
    return Result(what, above / below, (above, below), unit, **aim)


def row(passes: Sequence[Result]) -> str:
    """The median, the range and the number of passes, and for a ratio the medians of its sides."""
    first, values = passes[0], [each.value for each in passes]
    sides = [
        f"{_short(median(side))} {first.unit}" for side in zip(*(each.sides for each in passes), strict=True)
    ]
    middle = _short(median(values)) if sides else f"{_short(median(values))} {first.unit}".strip()
    cells = [first.what, middle, f"{_short(min(values))} to {_short(max(values))}", str(len(passes))]
    return f"| {' | '.join(cells + [' over '.join(sides)] * bool(sides))} |"


def verdict(passes: Sequence[Result]) -> str:
    """Whether the median meets its aim."""
    first, value = passes[0], median(each.value for each in passes)
    if first.at_least is not None:
        return f"{'meets' if value >= first.at_least else 'MISSES'} at least {first.at_least:,g}"
    if first.at_most is not None:
        return f"{'meets' if value <= first.at_most else 'MISSES'} at most {first.at_most:,g}"
    return ""


def write_row(passes: Sequence[Result]) -> None:
    """Put a figure in place of the page's row with its name. The page need not have one."""
    old = re.compile(rf"^\| {re.escape(passes[0].what)} \|.*$", re.MULTILINE)
    PAGE.write_text(old.sub(lambda _: row(passes), PAGE.read_text("utf-8")), "utf-8", newline="\n")


def _short(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"
