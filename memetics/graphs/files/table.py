"""Rows of cells from text, whatever separates them."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from memetics.core.errors import InputError, quoted
from memetics.core.phrases import counted
from memetics.graphs.files.cells import is_comment, is_rule, split_words
from memetics.graphs.files.headers import Row, find_header
from memetics.graphs.files.source import at_line, lines_of

_HEAD = 200
_LONG_HEAD = 20_000
_MOST_CELLS_HELD = 500_000
_SEPARATORS = "\t;,|"
_SPACES = " "
_DECLARED_SEPARATOR = re.compile(r'"?sep=([^\n"])"?[;,\t]*\n', re.IGNORECASE)
# Two names, then networkx's {'weight': 2} or a number with a decimal comma.
_SPACED_TIE = re.compile(r"\s*[^\s,;]+ +[^\s,;]+ +(\{.*\}|-?\d+(,\d+)?)\s*")
_END = "\0"  # decoded text never holds it


class Table:
    """Rows that are not blank, with no empty cells at their ends. They can be gone through once."""

    def __init__(
        self, place: str, rows: Iterator[Row], spaced: bool = False, joined: Sequence[int] = ()
    ) -> None:
        self.place = place
        self.spaced = spaced  # whether spaces separate the cells, so that a name with a space is in doubt
        self.head = list(islice(rows, _HEAD))  # the first rows, from which the layout is worked out
        self.is_long = len(self.head) == _HEAD
        self._more: list[Row] = []
        self._rest = rows
        self._joined = joined  # the first line of each row that runs over several; it grows as rows are read
        self._skipped: dict[str, tuple[int, Row]] = {}
        self._drop_rules()
        self._drop_margin()

    def long_head(self) -> list[Row]:
        """More of the first rows, for what a few cannot settle."""
        if not self._more:
            width = max((len(cells) for _, cells in self.head), default=1)
            self._more = list(islice(self._rest, min(_LONG_HEAD, _MOST_CELLS_HELD // width)))
        return self.head + self._more

    def rows_from(self, line: int) -> Iterator[Row]:
        """The rows from this line on. Those above it are noted as skipped."""
        for row in self.head:
            if row[0] < line:
                self.skip(row, "as comment" if is_comment(row[1][0]) else "above the table")
        return chain((row for row in self.head if row[0] >= line), self._more, self._rest)

    def skip(self, row: Row, why: str) -> None:
        """Note a row that is not data."""
        count, first = self._skipped.get(why, (0, row))
        self._skipped[why] = count + 1, first

    def notices(self) -> list[str]:
        """What was skipped, and where a stray quote may have swallowed lines."""
        notices = [
            f"Skipped {counted(count, 'line')} of {self.place} {why}, "
            f"{'from' if count > 1 else 'at'} line {line}: {shown(cells)}."
            for why, (count, (line, cells)) in self._skipped.items()
        ]
        if self._joined:
            notices.append(
                f"Read quoted text over several lines as one cell in {counted(len(self._joined), 'row')} of "
                f"{self.place}, first at line {self._joined[0]}. If that is not meant, remove the quote."
            )
        return notices

    def error(self, line: int, problem: str) -> InputError:
        """The error for a problem on one line."""
        return at_line(self.place, line, problem)

    def runs_on(self, line: int) -> InputError:
        """The error for a name that holds a line break."""
        return self.error(line, 'a name runs on into the next line. Look for a stray quote (").')

    def too_wide(self, row: Row, width: int) -> InputError:
        """The error for a row with more cells than its header."""
        return self.error(
            row[0],
            f"{shown(row[1])} has {len(row[1])} cells, but the header has {width}. "
            "Put double quotes round a name that holds the separator, or give each column a title.",
        )

    def has_row_numbers(self, header: Row) -> bool:
        """Whether each row starts with its number, in a column with no title, as R's write.table does it."""
        body = [cells for line, cells in self.head if line > header[0]]
        return bool(body) and all(
            len(cells) == len(header[1]) + 1 and cells[0] == str(at) for at, cells in enumerate(body, 1)
        )

    def _drop_rules(self) -> None:
        """Drop a line drawn under the header, unless other rows show that a dash is an entry."""
        rules = [row for row in self.head if is_rule(row[1])]
        if len(rules) == 1 and sum("-" in cells for _, cells in self.head) <= 1:
            self.skip(rules[0], "with dashes for names")
            self.head.remove(rules[0])

    def _drop_margin(self) -> None:
        """Drop empty columns on the left, as when a table starts at B2."""
        wide = [cells for _, cells in self.head if sum(map(bool, cells)) > 1]
        margin = min((next(at for at, cell in enumerate(cells) if cell) for cells in wide), default=0)

        def shifted(row: Row) -> Row:
            return row if any(row[1][:margin]) else (row[0], row[1][margin:])

        if margin:
            self.head = list(map(shifted, self.head))
            self._rest = map(shifted, self._rest)


def shown(cells: list[str]) -> str:
    """A row, for a message."""
    return quoted(" ".join(filter(None, cells)))


def trimmed(cells: list[str]) -> list[str]:
    """The cells without the empty ones at the end."""
    while cells and not cells[-1]:
        cells.pop()
    return cells


def text_table(text: str, place: str, separator: str | None = None) -> Table:
    """The table in a text whose cells are separated by tabs, semicolons, commas, bars or spaces."""
    text = text.removesuffix("\x1a")  # the end-of-file mark of old Windows programs
    if declared := _DECLARED_SEPARATOR.match(text):
        text, separator = text[declared.end() - 1 :], declared[1]
    separator = separator or _separator(list(islice(filter(str.strip, lines_of(text, place)), _HEAD)))
    lines = lines_of(text, place)
    if separator == _SPACES:
        return Table(place, _spaced_rows(lines), spaced=True)
    joined: list[int] = []
    return Table(place, _separated_rows(lines, separator, place, joined), joined=joined)


def _separator(opening: list[str]) -> str:
    lines = [line for line in opening if not is_comment(line.lstrip())] or opening
    split = {separator: [_cells(line, separator) for line in lines] for separator in _SEPARATORS}
    for separator, rows in split.items():
        if find_header(list(enumerate(rows))):
            return separator
    words = [split_words(line) for line in lines]
    if find_header(list(enumerate(words))) or all(map(_SPACED_TIE.fullmatch, lines)):
        return _SPACES
    divided = {separator: sum(len(cells) > 1 for cells in rows) for separator, rows in split.items()}
    if 0 < divided["\t"] < len(lines) and len(set(map(len, words))) == 1:
        return _SPACES  # tabs on some lines and spaces on others
    for separator in _SEPARATORS:
        if divided[separator] > len(lines) / 2:
            return separator
    commonest = max(divided, key=divided.__getitem__)
    divides_more = divided[commonest] > sum(len(cells) > 1 for cells in words)  # as among lone names
    return commonest if divides_more or (lines and len(split[commonest][-1]) > 1) else _SPACES


def _cells(line: str, separator: str) -> list[str]:
    try:
        return [cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]
    except csv.Error:
        return [line]


def _spaced_rows(lines: Iterator[str]) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        if cells := split_words(line) if '"' in line else line.split():
            if "#" in cells and cells[0] != "#":
                del cells[cells.index("#") :]
            if cells[-1] or trimmed(cells):
                yield number, cells


def _separated_rows(lines: Iterator[str], separator: str, place: str, joined: list[int]) -> Iterator[Row]:
    # A quote that is never closed swallows every later line without complaint. It swallows _END too.
    ended = (line + "\n" for line in chain(lines, [_END]))
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True)
    number = 1
    try:
        for cells in reader:
            if cells and _END in cells[-1]:
                if cells == [_END]:
                    return
                break
            if reader.line_num > number:
                joined.append(number)
            if cells := trimmed([cell.strip() for cell in cells]):
                yield number, cells
            number = reader.line_num + 1
    except csv.Error:
        pass
    raise at_line(place, number, 'a quote (") is opened and never closed, or a cell is far too long.')
