"""UCINET's DL language: matrices, edge lists and node lists, of one mode or two."""

import re
from array import array
from collections.abc import Iterator

import numpy as np

from memetics.core.errors import InputError, quoted, suggestion
from memetics.graphs.files.cells import as_number
from memetics.graphs.files.matrix import one_way_if_symmetric
from memetics.graphs.files.matrix_shape import entry
from memetics.graphs.files.source import at_line, lines_of
from memetics.graphs.files.two_mode import with_two_modes
from memetics.graphs.names import as_text, is_whole
from memetics.graphs.network import Network, check_size

_WORD = re.compile(r'"([^"\n]*)"|([^\s,;]+)')
_PHRASE = re.compile(
    r"(?P<data>data\s*:)"
    r"|(?:(?P<axis>row|col|matrix|level)(?:umn)?\s+)?labels(?P<labels>[\s=]+embedded\s*:?|\s*:)"
    r"|(?P<key>n[rcm]?(?=[ \t=]+\d)|format|diagonal)[ \t=]+(?P<value>\w+)"
    rf"|{_WORD.pattern}",
    re.IGNORECASE,
)
_FORMATS = ("fullmatrix", "upperhalf", "lowerhalf", "edgelist1", "edgelist2", "nodelist1", "nodelist2")
_SHORT_FORMATS = dict(zip(("fm", "uh", "lh", "el1", "el2", "nl1", "nl2"), _FORMATS, strict=True))
_SHORT_FORMATS |= {"edgelist": "edgelist1", "nodelist": "nodelist1"}

_Rows = Iterator[tuple[int, list[str]]]
_Entry = tuple[int, int, float]  # a row, a column and a value


def read_dl(text: str, place: str) -> Network:
    """The network of a DL text. The ties of all its matrices are taken together."""
    head = _Head(text, place)
    lines = enumerate(lines_of(text[head.end :], place), text.count("\n", 0, head.end) + 1)
    rows = ((number, words) for number, line in lines if (words := _words(line)) and words != ["!"])
    ends, weights = array("i"), array("d")
    for row, column, value in _listed(head, rows) if "list" in head.format else _tabled(head, rows):
        ends.extend((row, column))
        weights.append(value)
        check_size(place, ties=len(weights) // 2)
    network = Network(place, head.rows.names(), np.array(ends, np.int32).reshape(-1, 2), weights=weights)
    if head.matrices > 1:
        network.notices.append(f"Took the ties of all {head.matrices:,} matrices together.")
    if head.rows is head.columns:
        return one_way_if_symmetric(network)
    return with_two_modes(network, head.columns.names())


def _words(line: str) -> list[str]:
    return [as_text(bare or inside) for inside, bare in _WORD.findall(line)]


class _Axis:
    """The agents of the rows, of the columns, or of both."""

    def __init__(self, place: str, count: int, labels: list[str]) -> None:
        check_size(place, agents=count)
        if labels and len(labels) != count:
            raise InputError(
                f"{place} has {len(labels):,} labels for {count:,} agents. "
                "Put double quotes round a label that holds a space."
            )
        self.place, self.count, self.labels = place, count, labels
        self._position = {label.casefold(): agent for agent, label in enumerate(labels)}

    def agent(self, word: str, line: int, is_label: bool) -> int:
        if not is_label and is_whole(word, most_digits=9):
            if 1 <= int(word) <= self.count:
                return int(word) - 1
        elif word.casefold() in self._position:
            return self._position[word.casefold()]
        elif is_label and len(self.labels) < self.count:
            self.labels.append(word)
            return self._position.setdefault(word.casefold(), len(self.labels) - 1)
        raise at_line(self.place, line, f"{quoted(word)} is not among the {self.count:,} agents declared.")

    def names(self) -> list[str]:
        return [*self.labels, *map(str, range(len(self.labels) + 1, self.count + 1))]


class _Head:
    """All that stands above "data:"."""

    def __init__(self, text: str, place: str) -> None:
        self.place = place
        self.settings: dict[str, str] = {}
        self.labels: dict[str, list[str]] = {}
        self.embedded: set[str] = set()  # "row", "col" or both
        self.end = self._read(text)
        given = self.settings.get("format", "fullmatrix")
        self.format = _SHORT_FORMATS.get(given, given)
        if self.format not in _FORMATS:
            raise InputError(
                f"The format {quoted(given)} of {place} is not read. {suggestion(given, _FORMATS)}"
            )
        self.matrices = self._count("nm", default="1")
        sizes = [self._count(key, default=self.settings.get("n", "")) for key in ("nr", "nc")]
        rows, columns = (self.labels.get(axis) or self.labels.get("", []) for axis in ("row", "col"))
        are_apart = rows and columns and [*map(str.casefold, rows)] != [*map(str.casefold, columns)]
        is_in_doubt = "n" not in self.settings and not (rows and columns)
        if sizes[0] != sizes[1] or self.format.endswith("2") or are_apart or is_in_doubt:
            self.rows, self.columns = _Axis(place, sizes[0], [*rows]), _Axis(place, sizes[1], [*columns])
        else:
            self.rows = self.columns = _Axis(place, sizes[0], rows or columns)

    def _read(self, text: str) -> int:
        labels: list[str] | None = None
        for at, phrase in enumerate(_PHRASE.finditer(text)):
            axis = (phrase["axis"] or "").lower()
            if phrase["data"]:
                return phrase.end()
            if phrase["key"]:
                self.settings[phrase["key"].lower()] = phrase["value"].lower()
            elif phrase["labels"]:
                labels = self.labels.setdefault(axis, [])
                if "embedded" in phrase["labels"].lower():
                    self.embedded |= {axis} if axis else {"row", "col"}
            elif labels is not None:
                labels += _words(phrase[0])
            elif at or phrase[0].lower() != "dl":
                line = text.count("\n", 0, phrase.start()) + 1
                wanted = "a phrase such as 'n=5', 'labels:' or 'data:'" if at else "'DL'"
                raise at_line(self.place, line, f"expected {wanted}, but found {quoted(phrase[0])}.")
        raise InputError(f"{self.place} has no 'data:', which must stand above its ties.")

    def _count(self, key: str, default: str) -> int:
        word = self.settings.get(key, default)
        if not (is_whole(word, most_digits=15) and int(word)):
            raise InputError(f"{self.place} must say how large it is, as in 'DL n=5' or 'DL nr=5, nc=3'.")
        return int(word)


def _listed(head: _Head, rows: _Rows) -> Iterator[_Entry]:
    for line, (first, *others) in rows:
        row, value = head.rows.agent(first, line, "row" in head.embedded), 1.0
        if head.format.startswith("edge") and len(others) > 1:
            if len(others) > 2 or (number := as_number(others.pop())) is None:
                raise at_line(
                    head.place, line, "a row of an edge list holds two agents and perhaps a number."
                )
            value = number
        for other in others:
            yield row, head.columns.agent(other, line, "col" in head.embedded), value


def _tabled(head: _Head, rows: _Rows) -> Iterator[_Entry]:
    """A matrix's entries may be spread over lines in any way."""
    words = ((word, line) for line, cells in rows for word in cells)

    def take() -> tuple[str, int]:
        if taken := next(words, None):
            return taken
        raise InputError(f"The matrix in {head.place} ends early. Check its size, or get a fresh copy.")

    has_diagonal = head.settings.get("diagonal") != "absent"
    width = head.columns.count
    for _ in range(head.matrices):
        columns = [head.columns.agent(*take(), True) for _ in range(width) if "col" in head.embedded]
        for at in range(head.rows.count):
            row = head.rows.agent(*take(), True) if "row" in head.embedded else at
            spans = {"upperhalf": range(at, width), "lowerhalf": range(min(at + 1, width))}
            for column in spans.get(head.format, range(width)):
                if column == at and not has_diagonal:
                    continue
                word, line = take()
                if (value := entry(word)) is None:
                    raise at_line(head.place, line, f"{quoted(word)} is not a number, as each entry must be.")
                if value and not np.isnan(value):
                    yield row, columns[column] if columns else column, value
    if extra := next(words, None):
        raise at_line(head.place, extra[1], "the matrix is full, but the data go on. Check its size.")
