"""Pajek's networks (.net) and projects (.paj), whose partitions become attributes."""

from memetics.core.errors import InputError, quoted, suggestion
from memetics.graphs.files.builder import Builder
from memetics.graphs.files.cells import as_number, split_words
from memetics.graphs.files.source import lines_of
from memetics.graphs.names import is_whole
from memetics.graphs.network import Network, check_size

_TIE_SECTIONS = ("*edges", "*arcs", "*edgeslist", "*arcslist", "*matrix")
_VALUE_SECTIONS = ("*partition", "*vector")
_ORDER_SECTIONS = ("*permutation", "*cluster", "*hierarchy")
_IGNORED_SECTIONS = (*_ORDER_SECTIONS, "*description")
_COUNTED_SECTIONS = (*_VALUE_SECTIONS, *_ORDER_SECTIONS)  # by a *Vertices of their own
_SECTIONS = ("*network", "*vertices", *_TIE_SECTIONS, *_VALUE_SECTIONS, *_IGNORED_SECTIONS)
_SHAPES = ("ellipse", "box", "diamond", "triangle", "cross", "empty", "house", "man", "woman")
_LONGEST_COUNT = 18


def read_pajek(text: str, place: str) -> Network:
    """The network of a Pajek text."""
    reader = _Reader(place)
    for number, line in enumerate(lines_of(text, place), 1):
        words = split_words(line)
        if words and not words[0].startswith(("%", "#")):
            reader.where = f"Line {number}"
            (reader.start_section if words[0].startswith("*") else reader.read_line)(words)
    return reader.network()


class _Reader:
    def __init__(self, place: str) -> None:
        self.builder = Builder(place)
        self.where = "Line 1"
        self.section = self.title = ""
        self.row = 0  # of the section
        self.count: int | None = None
        self.first_mode = 0  # in a network of two kinds of vertex, how many are of the first
        self.lowest = 1
        self.vertices: dict[int, dict[str, str]] = {}
        self.by_label: dict[str, int] = {}
        self.values: list[tuple[str, int, str, str]] = []  # of partitions, which may come before the network

    def error(self, problem: str) -> InputError:
        return self.builder.error(self.where, problem)

    def start_section(self, words: list[str]) -> None:
        section = words[0].lower()
        if section not in _SECTIONS:
            raise self.error(f"Pajek has no section {quoted(words[0])}. {suggestion(section, _SECTIONS)}")
        if section == "*vertices" and self.section in _COUNTED_SECTIONS and not self.row:
            return
        if section in ("*network", "*vertices") and self.count is not None:
            raise self.error("a second network starts here. Keep one network to a file.")
        if section in _TIE_SECTIONS and self.count is None:
            raise self.error("'*Vertices' and their number must come before this.")
        self._end_section()
        if section == "*vertices":
            self._count_vertices(words[1:])
        elif section in _IGNORED_SECTIONS:
            self.builder.notices.append(f"Skipped the section {quoted(words[0])} at {self.where.lower()}.")
        self.section, self.title, self.row = section, " ".join(words[1:]) or section[1:], 0

    def read_line(self, words: list[str]) -> None:
        if self.section == "*vertices":
            self._read_vertex(words)
        elif self.section in ("*edges", "*arcs"):
            if len(words) < 2:
                raise self.error(f"{quoted(words[0])} does not name both ends of a tie.")
            self._tie(words[0], words[1], words[2] if words[2:] and as_number(words[2]) is not None else None)
        elif self.section in ("*edgeslist", "*arcslist"):
            for other in words[1:]:
                self._tie(words[0], other)
        elif self.section == "*matrix":
            self._read_matrix_row(words)
        elif self.section in _VALUE_SECTIONS:
            self.values.append((self.where, self.row, self.title, words[0]))
            check_size(self.builder.place, agents=self.row + 1)
        elif self.section not in _IGNORED_SECTIONS:
            raise self.error(f"expected '*Vertices' and their number, but found {quoted(' '.join(words))}.")
        self.row += 1

    def network(self) -> Network:
        self._end_section()
        for where, row, title, value in self.values if self.count else ():
            self.where = where
            self.vertices.setdefault(self._vertex(str(self.lowest + row)), {})[title] = value
        for vertex in range(self.lowest, self.lowest + (self.count or 0)):
            mode = {"mode": 1 + (vertex > self.first_mode)} if self.first_mode else {}
            self.builder.add_agent(self.where, vertex, {**mode, **self.vertices.get(vertex, {})})
        return self.builder.network()

    def _end_section(self) -> None:
        if self.section == "*matrix" and self.row != (rows := self.first_mode or self.count):
            raise self.error(f"the matrix ends after {self.row} rows, but should have {rows}.")

    def _count_vertices(self, words: list[str]) -> None:
        counts = [_whole(word) for word in words[:2]]
        if not counts or counts[0] is None:
            raise self.error("'*Vertices' must be followed by their number.")
        check_size(self.builder.place, agents=counts[0])
        self.count, self.first_mode = counts[0], (counts[1:] and counts[1]) or 0

    def _read_vertex(self, words: list[str]) -> None:
        if words[0] == "0" and not self.vertices:
            self.lowest = 0
        vertex = self._vertex(words[0])
        if vertex in self.vertices:
            raise self.error(f"vertex {vertex} is listed twice. If ties start here, put '*Edges' above them.")
        rest = words[2:]
        while rest and (as_number(rest[0]) is not None or rest[0].lower() in _SHAPES):
            del rest[0]
        self.vertices[vertex] = dict(zip(rest[::2], rest[1::2], strict=False))
        if words[1:]:
            self.vertices[vertex]["label"] = words[1]
            self.by_label[words[1]] = vertex

    def _read_matrix_row(self, words: list[str]) -> None:
        columns = (self.count or 0) - self.first_mode
        entries = [as_number(word) for word in words]
        if len(entries) != columns or None in entries:
            raise self.error(f"each row of the matrix must have {columns} numbers.")
        for column, entry in enumerate(entries, self.lowest + self.first_mode):
            if entry:
                self._tie(str(self.lowest + self.row), str(column), entry)

    def _tie(self, source: str, target: str, weight: object = None) -> None:
        directed = not self.section.startswith("*edges")
        self.builder.add_tie(self.where, self._vertex(source), self._vertex(target), weight, directed)

    def _vertex(self, word: str) -> int:
        vertex = self.by_label.get(word) if (number := _whole(word)) is None else number
        highest = self.lowest + (self.count or 0) - 1
        if vertex is None or not self.lowest <= vertex <= highest:
            raise self.error(f"there is no vertex {quoted(word)}: they run from {self.lowest} to {highest}.")
        return vertex


def _whole(word: str) -> int | None:
    return int(word) if is_whole(word, _LONGEST_COUNT) else None
