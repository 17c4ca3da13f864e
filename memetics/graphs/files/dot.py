"""Graphviz's DOT language. Drawing attributes are kept as attributes, and a cluster's name is one too."""

import re
from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

from memetics.core.errors import InputError, quoted
from memetics.graphs.files.builder import Builder
from memetics.graphs.files.source import at_line
from memetics.graphs.network import Network, check_size

_TOKEN = re.compile(
    r"(?P<skipped>\s+|//.*|(?<![^\n])#.*|#[ \t].*|/\*(?s:.*?)(?:\*/|\Z))"
    r'|"(?P<quoted>(?:\\(?s:.)|[^"\\])*+)"'
    r"|(?P<bare>-?[\w.\x80-\U0010ffff]+)"
    r"|(?P<sign>--|->|.)"
)
_ANGLE = re.compile("[<>]")
_KEYWORDS = ("strict", "graph", "digraph", "subgraph", "node", "edge")
_NAME, _END = "a name", "the end of the file"
_DEEPEST = 100


class _Token(NamedTuple):
    kind: str  # a keyword, a sign, _NAME or _END
    text: str
    line: int


def read_dot(text: str, place: str) -> Network:
    """The network of a DOT text."""
    return _Reader(text, place).network()


def _tokens(text: str, place: str) -> Iterator[_Token]:
    at, line = 0, 1
    while match := _TOKEN.match(text, at):
        word, end = match[0], match.end()
        if word == "<":
            end = _end_of_html(text, at)
            yield _Token(_NAME, re.sub(r"<[^<>]*>", "", text[at + 1 : end - 1]), line)
        elif word == '"':
            raise at_line(place, line, 'a quote (") is opened and never closed.')
        elif match.lastgroup == "quoted":
            yield _Token(_NAME, match["quoted"].replace("\\\n", "").replace('\\"', '"'), line)
        elif match.lastgroup == "bare":
            yield _Token(word.lower() if word.lower() in _KEYWORDS else _NAME, word, line)
        elif match.lastgroup == "sign":
            yield _Token(word, word, line)
        at, line = end, line + text.count("\n", at, end)
    while True:
        yield _Token(_END, "", line)


def _end_of_html(text: str, start: int) -> int:
    depth = 0
    for angle in _ANGLE.finditer(text, start):
        depth += 1 if angle[0] == "<" else -1
        if not depth:
            return angle.end()
    return len(text)


class _Reader:
    def __init__(self, text: str, place: str) -> None:
        self.builder = Builder(place)
        self.tokens = _tokens(text, place)
        self.next = next(self.tokens)
        self.nodes: dict[str, dict[str, str]] = {}
        self.subgraphs: dict[str, dict[str, None]] = {}  # the members of each that has a name
        self.ties = 0

    def network(self) -> Network:
        self._accept("strict")
        is_directed = self._expect("graph", "digraph").kind == "digraph"
        self._accept(_NAME)
        self._block({}, depth=0)
        if self.next.kind in ("strict", "graph", "digraph"):
            raise self._error("a second graph starts here. Keep one graph to a file.")
        self._accept(";")
        self._expect(_END)
        for name, values in self.nodes.items():
            label = re.sub(r"\\[nlr]", " ", values.get("label", "").replace("\\N", name))
            self.builder.add_agent("A node", name, values | {"label": label})
        return self.builder.network(all_directed=is_directed)

    def _block(self, defaults: dict[str, str], depth: int) -> dict[str, None]:
        """Read the statements in braces, and give the nodes that they name."""
        if depth > _DEEPEST:
            raise self._error(f"braces are nested more than {_DEEPEST} deep.")
        self._expect("{")
        members: dict[str, None] = {}
        while not self._accept("}"):
            if self._accept("node"):
                defaults = defaults | self._attributes()
            elif self._accept("graph", "edge"):
                self._attributes()
            elif not self._accept(";"):
                members |= self._nodes_or_ties(defaults, depth)
        return members

    def _nodes_or_ties(self, defaults: dict[str, str], depth: int) -> dict[str, None]:
        where, is_subgraph = f"Line {self.next.line}", self.next.kind != _NAME
        chain = [self._group(defaults, depth)]
        while self._accept("--", "->"):
            chain.append(self._group(defaults, depth))
        values = self._attributes()
        if len(chain) == 1 and not is_subgraph:
            for name in chain[0]:
                self.nodes[name] |= values
        for sources, targets in pairwise(chain):
            self.ties += len(sources) * len(targets)
            check_size(self.builder.place, ties=self.ties)
            for source, target in product(sources, targets):
                self.builder.add_tie(where, source, target, values.get("weight"))
        return {name: None for group in chain for name in group}

    def _group(self, defaults: dict[str, str], depth: int) -> dict[str, None]:
        """One end of a tie: a subgraph's nodes, or names with commas between them."""
        if self.next.kind in ("subgraph", "{"):
            title = self._name() if self._accept("subgraph") and self.next.kind == _NAME else ""
            members = self.subgraphs.setdefault(title, {}) if title else {}
            if self.next.kind == "{" or not members:
                members |= self._block(defaults, depth + 1)
            for name in members if title.lower().startswith("cluster") else ():
                self.nodes[name].setdefault("cluster", title[7:].lstrip("_ ") or title)
            return dict(members)
        names: dict[str, None] = {}
        while not names or self._accept(","):
            if not (name := self._name().strip()):
                raise self._error("a node has an empty name.")
            if self._accept("="):  # an attribute of the graph
                self._name()
                break
            while self._accept(":"):  # a port
                self._name()
            names[name] = None
            self.nodes.setdefault(name, dict(defaults))
            check_size(self.builder.place, agents=len(self.nodes))
        return names

    def _attributes(self) -> dict[str, str]:
        values = {}
        while self._accept("["):
            while not self._accept("]"):
                key = self._name()
                values[key] = self._name() if self._accept("=") else "true"
                self._accept(",", ";")
        return values

    def _name(self) -> str:
        parts = [self._expect(_NAME).text]
        while self._accept("+"):
            parts.append(self._expect(_NAME).text)
        return "".join(parts)

    def _accept(self, *kinds: str) -> bool:
        if is_there := self.next.kind in kinds:
            self.next = next(self.tokens)
        return is_there

    def _expect(self, *kinds: str) -> _Token:
        token = self.next
        if not self._accept(*kinds):
            wanted = " or ".join(kind if kind in (_NAME, _END) else repr(kind) for kind in kinds)
            found = _END if token.kind == _END else quoted(token.text)
            raise self._error(f"expected {wanted}, but found {found}.")
        return token

    def _error(self, problem: str) -> InputError:
        return at_line(self.builder.place, self.next.line, problem)
