"""Which two columns of a table are tied: those that a user chose, or else those that share names."""

import math
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from memetics.core.errors import InputError, quoted, suggestion
from memetics.graphs.files.body import Body, find_body
from memetics.graphs.files.cells import as_number, column_key, is_comment, is_time
from memetics.graphs.files.headers import Header, find_header
from memetics.graphs.files.table import Table

Ends = tuple[int, int]

_COLUMNS_TRIED = 8
_CLEAR_OVERLAP = 0.25
_CHANCE_OVERLAP = 0.1
_MANY_ROWS = 100
_FEWEST_TICKS = 5
_SHORTEST_TICK = 5
_UNIX_TIMES = 9e8, 2.1e9  # 1998 to 2036
_NO_AGENTS = ("", "unnamed0", "index", "row", "t", "time", "timestamp", "date", "datetime", "day", "year")


class Guess(NamedTuple):
    """The columns that look tied, and another two that might be."""

    ends: Ends
    rival: Ends | None = None


def chosen_header(table: Table, columns: tuple[int | str, int | str] | None) -> Header | None:
    """The table's header, with the chosen columns as its ends. Titles find a header of any words."""
    header = find_header(table.head)
    if titles := [column for column in columns or () if isinstance(column, str)]:
        header = Header.of(*_row_with(titles, table, header), (0, 1))
    if header and table.has_row_numbers((header.line, header.titles)):
        header = Header.of(header.line, ["", *header.titles], (header.source + 1, header.target + 1))
    if not header or not columns:
        return header
    source, target = (_position(column, header.titles) for column in columns)
    check_ends(table, (source, target), len(header.titles))
    return Header.of(header.line, header.titles, (source, target))


def check_ends(table: Table, ends: Ends, width: int) -> None:
    """Refuse a choice of columns that the table does not have."""
    if max(ends) >= width:
        raise InputError(f"There is no column {max(ends) + 1} in {table.place}, which has {width}.")
    if ends[0] == ends[1]:
        raise InputError(f"columns names column {ends[0] + 1} of {table.place} twice. Choose two.")


def likely_ends(table: Table, body: Body) -> Guess:
    """The first two columns after any of times or row numbers, unless two others clearly are the agents."""
    if not body.rows or min(map(len, body.rows)) < 3:
        return Guess((0, 1))
    rows = [row[1][:_COLUMNS_TRIED] for row in table.long_head() if body.holds(row) and len(row[1]) > 2]
    columns = [_Column(cells) for cells in zip(*rows, strict=False)]
    first = _first_of_agents(columns, body.titles)
    usual = first, first + 1
    own = columns[first].overlap(columns[first + 1])
    pairs = [
        (one, other)
        for one, other in combinations(range(first, len(columns)), 2)
        if columns[one].overlap(columns[other]) >= max(_CLEAR_OVERLAP, 2 * own)
        and columns[one].can_be_tied_to(columns[other])
    ]
    if not pairs:
        return Guess(usual)
    ends = pairs[0]
    is_clear = own < _CHANCE_OVERLAP or len(rows) >= _MANY_ROWS
    return Guess(ends) if is_clear and _are_the_agents(ends, first, columns) else Guess(usual, ends)


class _Column:
    def __init__(self, cells: Sequence[str]) -> None:
        self.cells = cells
        self.names = set(cells)
        values = {name: as_number("".join(name.split())) for name in self.names}
        numbers = self.numbers = [number for cell in cells if (number := values[cell]) is not None]
        self.is_numeric = len(numbers) == len(cells)
        self.has_fractions = self.is_numeric and not all(map(float.is_integer, numbers))  # or infinities
        self.highest = max(numbers, default=0)
        self.rising = numbers if self.is_numeric and numbers == sorted(numbers) else []

    def is_clock_beside(self, other: "_Column") -> bool:
        """Whether it holds dates, fractions, Unix times, or numbers that rise in even ticks."""
        if self.overlap(other) >= _CHANCE_OVERLAP:
            return False
        if self.has_fractions or all(map(is_time, self.names)):
            return True
        if not self.rising or len(self.names) < _FEWEST_TICKS:
            return False
        tick = math.gcd(*(int(number - self.rising[0]) for number in self.rising))
        is_unix = _UNIX_TIMES[0] < self.rising[0] <= self.highest < _UNIX_TIMES[1]
        other_ticks = len({*other.numbers}) > 1 and not any(n % (tick or 1) for n in other.numbers)
        return (tick >= _SHORTEST_TICK and not other_ticks) or (
            is_unix and other.highest < _UNIX_TIMES[0] / 10
        )

    def overlap(self, other: "_Column") -> float:
        return len(self.names & other.names) / len(self.names | other.names)

    def can_be_tied_to(self, other: "_Column") -> bool:
        """Groups and weights often repeat within a row, and agents hardly ever."""
        repeats = sum(map(str.__eq__, self.cells, other.cells))
        has_fractions = self.has_fractions or other.has_fractions
        return len(self.names | other.names) > 2 and repeats <= len(self.cells) / 100 and not has_fractions


def _first_of_agents(columns: list[_Column], titles: list[str]) -> int:
    """The first column after those that are titled or written as row numbers and times are."""
    first = 0
    for at, column in enumerate(columns[:-2]):
        is_titled = at < len(titles) and column_key(titles[at]) in _NO_AGENTS
        if not is_titled and not column.is_clock_beside(columns[at + 1]):
            break
        if is_titled or columns[at + 1].is_numeric == columns[at + 2].is_numeric:
            first = at + 1
    return first


def _are_the_agents(ends: Ends, first: int, columns: list[_Column]) -> bool:
    """Whether what stands before or between two columns that share names is plainly something else."""
    one, other = (columns[end] for end in ends)
    if ends == (first, first + 2):  # as in "Ann knows Bo"
        verbs = columns[first + 1]
        return not verbs.is_numeric and len(verbs.names) < len(one.names | other.names)
    if ends[1] != ends[0] + 1 or (ends[0] > first + 1 and not columns[first + 1].is_numeric):
        return False
    if not (one.is_numeric and other.is_numeric):
        return ends[0] == first + 1 or columns[first].highest > len(one.cells)
    highest = max(one.highest, other.highest)
    return any(each.highest > highest * (2 if each.rising else 10) for each in columns[first : ends[0]])


def _row_with(titles: list[str], table: Table, header: Header | None) -> tuple[int, list[str]]:
    wanted = set(map(column_key, titles))
    for line, cells in table.head:
        if wanted <= set(map(column_key, cells)):
            return line, cells
    first_rows = [cells for _, cells in table.head if len(cells) > 1 and not is_comment(cells[0])]
    known = header.titles if header else find_body(table).titles or (first_rows or [[]])[0]
    absent = next(title for title in titles if column_key(title) not in map(column_key, known))
    choices = [quoted(title)[1:-1] for title in known if title]
    advice = suggestion(absent, choices) if choices else "Give the columns by number."
    raise InputError(f"There is no column {quoted(absent)} in {table.place}. {advice}")


def _position(column: int | str, titles: list[str]) -> int:
    if isinstance(column, int):
        return column
    return titles.index(column) if column in titles else [*map(column_key, titles)].index(column_key(column))
