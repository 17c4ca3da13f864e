"""The words and numbers of one line."""

import math
import re

_WORD = re.compile(r'"((?:[^"]|"")*)"(?!\S)|(\S+)')
_NUMBER = re.compile(r"[-+−]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?", re.ASCII)
_TIME = re.compile(
    r"(\d{4}-\d\d?-\d\d?|\d\d?[-/.]\d\d?[-/.]\d\d(\d\d)?|\d{4}/\d\d?/\d\d?|\d\d?:\d\d)([ T:].*)?"
)

COMMENT_MARKS = ("#", "%", "//", "```")
MISSING = ("na", "nan", "n/a", "#n/a")


def split_words(line: str) -> list[str]:
    """Split at spaces and tabs, except inside double quotes."""
    if '"' not in line:
        return line.split()
    return [bare or inside.replace('""', '"').strip() for inside, bare in _WORD.findall(line)]


def as_number(cell: str) -> float | None:
    """The number in a cell, with a decimal point or a decimal comma, if it holds one."""
    return float(cell.replace(",", ".").replace("−", "-")) if _NUMBER.fullmatch(cell) else None


def as_weight(cell: str) -> float:
    """A weight, or NaN for one that is no plain number. Weights are only counted, so that is no fault."""
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        return math.nan


def are_row_numbers(cells: list[str]) -> bool:
    """Whether most of a column's cells are numbers."""
    return sum(as_number(cell) is not None for cell in cells) > len(cells) / 2


def is_time(cell: str) -> bool:
    """Whether a cell holds a date or a time of day."""
    return bool(_TIME.fullmatch(cell))


def is_marked(cell: str) -> bool:
    """Whether a cell starts as a comment does. It may still be a name, such as #metoo."""
    return cell.startswith(COMMENT_MARKS)


def is_comment(cell: str) -> bool:
    """Whether a line that starts with this cell is surely a comment."""
    return is_marked(cell) and not cell.removeprefix("/")[1:2].isalnum()


def is_rule(cells: list[str]) -> bool:
    """Whether a row is only dashes, as under a header."""
    return len(cells) > 1 and all(cell and not cell.strip("-–—=:") for cell in cells)


def column_key(cell: str) -> str:
    """A column's title without case, spaces or punctuation."""
    return "".join(filter(str.isalnum, cell.casefold()))
