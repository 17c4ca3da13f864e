"""Whether a table is a matrix, and whether it has names above and beside it."""

import math
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from memetics.graphs.files.cells import MISSING, are_row_numbers, as_number, column_key, is_comment
from memetics.graphs.files.headers import WEIGHT_TITLES
from memetics.graphs.files.table import Table

_MARKS = {"": 0.0, "-": 0.0, ".": 0.0, "false": 0.0, "no": 0.0, "x": 1.0, "true": 1.0, "yes": 1.0}
_WIDEST_EDGE_LIST = 8
_ROWS_TRIED = 12

_Rows = list[list[str]]


class Shape(NamedTuple):
    """How a matrix is laid out."""

    width: int
    columns: list[str] | None  # the names above the columns
    named_rows: bool


def find_matrix(table: Table, is_sure: bool) -> tuple[int, Shape] | None:
    """A matrix's first line and its shape. If the user `is_sure`, any block of numbers is one."""
    rows = [row for row in table.head if not is_comment(row[1][0])]
    widest = max((len(cells) for _, cells in rows[-1:]), default=0)
    for at, (line, cells) in enumerate(rows[:_ROWS_TRIED]):
        body = [cells for _, cells in rows[at + 1 :]]
        if shape := body and (_under_names(cells, body, is_sure) or _without_header([cells, *body], is_sure)):
            return line, shape
        is_title = sum(map(bool, cells)) == 1 or (
            len(cells) != widest and all(entry(cell) is None for cell in cells[:3])
        )
        if not is_title:
            break
    return None


def resembles_matrix(rows: _Rows) -> bool:
    """Whether rows that are no sound matrix are still too like one to be read as an edge list."""
    width = max(map(len, rows))
    if width < 4 or (width <= _WIDEST_EDGE_LIST and not width - 2 <= len(rows) <= width + 1):
        return False
    return _is_sparse(rows)


@lru_cache(maxsize=1024)
def entry(cell: str) -> float | None:
    """The value of a cell: 0 for a blank, 1 for a mark, NaN if it is missing, and None if it is a word."""
    word = cell.lower()
    return math.nan if word in MISSING else _MARKS.get(word, as_number(cell))


def as_r_title(name: str) -> str:
    """A name as R changes it to head a column, such as X7 for 7 and Ann.Lee for Ann Lee."""
    return re.sub(r"[^\w.]", ".", name if name[:1].isalpha() else f"X{name}")


def _mostly_entries(rows: Iterable[list[str]]) -> bool:
    """A few slips are allowed here, so that they are refused by name and not read as an edge list."""
    faults = [entry(cell) is None for cells in rows for cell in cells[:_ROWS_TRIED]]
    return bool(faults) and sum(faults) <= len(faults) / 8


def _under_names(top: list[str], body: _Rows, is_sure: bool) -> Shape | None:
    entries = [cells[1:] for cells in body]
    if not _mostly_entries(entries):
        return None
    beside = [cells[0] for cells in body]
    widest = max(map(len, body))
    no_corner = bool(top[0]) and widest == len(top) + 1
    columns = top if no_corner else top[1:]
    named = Shape(len(columns), columns, True) if len(columns) > 1 else None
    above = {name.casefold() for name in columns}
    shared = sum(name.casefold() in above or as_r_title(name).casefold() in above for name in set(beside))
    if not top[0]:
        is_square = len(body) == len(columns) and (shared == len(body) or _is_square(entries))
        return named if is_sure or is_square or not _are_numbered_ties(body) else None
    could_be_a_tie = as_number(top[0]) is not None and (len(top) < 3 or not no_corner)
    if named and shared > max(len(beside), 2) / 2 and not could_be_a_tie:
        return named
    if any(entry(cell) is not None for cell in top) or widest > len(top) + 1:
        return None
    if widest == len(top) and _is_square(body) and _mostly_entries([name] for name in beside):
        return Shape(len(top), top, False)
    if len(set(beside)) == len(beside) and {*map(column_key, columns)}.isdisjoint(WEIGHT_TITLES):
        in_words = all(entry(name) is None for name in beside)
        is_plain = (in_words or len(columns) > 2) and _is_binary(entries) and len(body) > 1
        if is_sure or is_plain or (in_words and _is_sparse(entries)) or (no_corner and _is_square(entries)):
            return named
    return Shape(len(top), top, False) if is_sure and _mostly_entries(body) else None


def _are_numbered_ties(body: _Rows) -> bool:
    """Whether these are row numbers and then two columns of agents, as R and pandas write an edge list."""
    if not are_row_numbers([cells[0] for cells in body]) or max(map(len, body)) > _WIDEST_EDGE_LIST:
        return False
    pairs = [[*cells, "", ""][1:3] for cells in body]
    repeats = sum(one == other for one, other in pairs)
    return not _is_binary(pairs) and (repeats <= len(pairs) / 10 or not any(map(_has_zero, pairs)))


def _has_zero(cells: list[str]) -> bool:
    return any(entry(cell) == 0 for cell in cells)


def _without_header(rows: _Rows, is_sure: bool) -> Shape | None:
    names = {cells[0] for cells in rows}
    named_rows = len(names) == len(rows) and all(as_number(name) is None for name in names)
    entries = [cells[named_rows:] for cells in rows]
    is_matrix = _is_square(entries) or (is_sure and len(entries[0]) > 1 and _mostly_entries(entries[:1]))
    return Shape(len(entries[0]), None, named_rows) if is_matrix else None


def _is_square(rows: _Rows) -> bool:
    """Whether these are the first rows of a matrix, and not of an edge list of numbers."""
    size = len(rows[0])
    if size < 3 or not _mostly_entries(rows) or all(entry(cell) is None for cell in rows[0][:2]):
        return False
    is_ragged = max(map(len, rows)) > 2 * min(map(len, rows))  # as an adjacency list is
    if (size > _WIDEST_EDGE_LIST and (not is_ragged or _is_sparse(rows))) or (size > 3 and _is_binary(rows)):
        return True
    if len(rows) != size or any(len(cells) != size for cells in rows):
        return False
    symmetric = rows == [list(column) for column in zip(*rows, strict=True)]
    empty_diagonal = not any(entry(cells[at]) for at, cells in enumerate(rows))
    return empty_diagonal or _is_binary(rows) or (size > 3 and symmetric)


def _is_binary(rows: Iterable[list[str]]) -> bool:
    return all(entry(cell) in (0, 1) for cells in rows for cell in cells)


def _is_sparse(rows: _Rows) -> bool:
    cells = [cell for cells in rows for cell in cells[:_ROWS_TRIED]]
    return sum(entry(cell) == 0 for cell in cells) > len(cells) / 4
