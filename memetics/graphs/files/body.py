"""Where the data start in a table whose header, if it has one, names no Source and Target."""

from collections.abc import Iterator
from itertools import islice
from string import digits
from typing import NamedTuple

from memetics.graphs.files.cells import (
    COMMENT_MARKS,
    MISSING,
    are_row_numbers,
    as_number,
    is_comment,
    is_marked,
    is_time,
)
from memetics.graphs.files.headers import Row, are_made_up
from memetics.graphs.files.table import Table


class Body(NamedTuple):
    """A table's data, without the titles and comments above them."""

    start: int  # the line of the header, or else of the first row
    rows: list[list[str]]  # the first rows
    titles: list[str]  # empty if there is no header
    marked_names: bool  # whether #tag is a name, and no comment

    @property
    def width(self) -> int:
        """How many cells each of the first rows has, or 0 if they differ."""
        widths = set(map(len, self.rows))
        return widths.pop() if len(widths) == 1 else 0

    def holds(self, row: Row) -> bool:
        """Whether a row is data."""
        return row[0] >= self.start + bool(self.titles) and not _is_remark(row[1][0], self.marked_names)


def find_body(table: Table, lone_names: bool = False) -> Body:
    """The body of a table. With `lone_names`, a first row of one word is an agent and no title."""
    marked_names = any(
        is_marked(cells[1]) and not is_comment(cells[1])
        for _, cells in table.head
        if len(cells) > 1 and not is_comment(cells[0])
    )
    rows = [row for row in table.head if not _is_remark(row[1][0], marked_names)]
    cells = [row[1] for row in rows]
    at = 0
    while at + 1 < len(rows) and _is_title(cells[at], cells[at + 1 :], table.spaced, lone_names):
        at += 1
    start, titles = rows[at][0] if rows else 0, []
    if rows and _is_header(cells[at], cells[at + 1 :]):
        has_row_numbers = are_made_up(cells[at]) and table.has_row_numbers(rows[at])
        titles = ["", *cells[at]] if has_row_numbers else cells[at]
        at += 1
    return Body(start, cells[at:], titles, marked_names)


def data_rows(table: Table, body: Body) -> Iterator[Row]:
    """Every row of the body. The table notes those that are skipped."""
    for row in islice(table.rows_from(body.start), bool(body.titles), None):
        if row[1][0].startswith(COMMENT_MARKS) and _is_remark(row[1][0], body.marked_names):
            table.skip(row, "as comment")
        else:
            yield row


def _is_remark(first: str, marked_names: bool) -> bool:
    return is_comment(first) if marked_names else is_marked(first)


def _is_title(cells: list[str], below: list[list[str]], spaced: bool, lone_names: bool) -> bool:
    if any(cells[0] in others[:2] for others in below) or (lone_names and _is_numbers_only(cells)):
        return False
    if sum(map(bool, cells)) == 1:
        return not lone_names or " " in cells[-1]
    is_new = not any(cell in others for others in below for cell in cells[1:4])
    stands_out = not lone_names and len(below) > 1 and len(set(map(len, below))) == 1
    is_longer = len(cells) > len(below[-1]) and (is_new or stands_out)
    return spaced and is_longer and _is_wordy(cells)


def _is_numbers_only(cells: list[str]) -> bool:
    return all(as_number(cell) is not None for cell in cells)


def _is_wordy(cells: list[str]) -> bool:
    return len(cells) > 3 and as_number(cells[2]) is None and not cells[2].startswith("{")


def _is_header(cells: list[str], below: list[list[str]]) -> bool:
    """Titles are what R or pandas made up, or stand over row numbers, or are words over numbers or times."""
    if not cells[0]:
        return are_row_numbers([others[0] for others in below])
    counted_off = cells if cells[0] == "0" else sorted(cell for cell in cells if cell[-1:].isdigit())
    if are_made_up(cells) or (are_made_up(counted_off) and counted_off[0][0].isalpha()):
        stem = counted_off[0].rstrip(digits)  # 0,1 and V1,V2 are ties, if others are named like that
        named_alike = any(cell.rstrip(digits) == stem for others in below for cell in others[:2] if cell)
        return not named_alike and bool(stem or below)
    if not below or cells[-1].endswith("}") or any(map(_is_measure, cells)):
        return False
    recurs = any(cell in others[:2] for others in below for cell in cells[:2])
    return not recurs and any(
        title.lower() not in MISSING and all(len(others) > at and _is_measure(others[at]) for others in below)
        for at, title in enumerate(cells)
    )


def _is_measure(cell: str) -> bool:
    return as_number(cell) is not None or is_time(cell)
