"""GraphML and GEXF, of any version, read as a stream."""

import re
from dataclasses import dataclass, field
from xml.parsers import expat

from memetics.core.errors import InputError, quoted
from memetics.graphs.files.builder import Builder
from memetics.graphs.files.source import at_line
from memetics.graphs.network import Network

_DECLARED_ENCODING = re.compile(rb"""\s*<\?xml[^>]{0,80}encoding=["']([\w.-]{1,30})["']""")
_DEEPEST = 200
_YED_BOX = "yfiles.foldertype"
_TIMES = {"start", "end", "timestamp", "timestamps", "intervals"}


@dataclass
class _Element:
    tag: str
    where: str
    given: dict[str, str]  # its XML attributes
    values: dict[str, str] = field(default_factory=dict)  # what its children say of it
    text: list[str] = field(default_factory=list)


def with_declared_encoding(data: bytes) -> bytes:
    """XML in the encoding that it declares, such as Shift_JIS, as UTF-8. Anything else is left as it is."""
    if not (declared := _DECLARED_ENCODING.match(data)):
        return data
    # UTF-8 is tried first, because editors save in it and leave the declaration as it was.
    for encoding in ("utf-8", declared[1].decode()):
        try:
            if not encoding.lower().startswith(("utf-16", "utf-32")):
                return data.decode(encoding).encode()
        except (LookupError, ValueError):
            continue
    return data


def read_markup(text: str, place: str) -> Network:
    """The network of a GraphML or GEXF text."""
    return _Reader(place).read(text)


class _Reader:
    """Both formats declare attributes, then list nodes and edges, and no tag has two meanings."""

    def __init__(self, place: str) -> None:
        self.builder = Builder(place)
        self.parser = expat.ParserCreate()  # with no namespaces, so an undeclared prefix does no harm
        self.open: list[_Element] = []
        self.titles: dict[tuple[str, str], str] = {}  # by "node" or "edge", and the attribute's id
        self.defaults: dict[str, dict[str, str]] = {"node": {}, "edge": {}}
        self.graphs = 0
        self.has_times = self.has_groups = False

    def read(self, text: str) -> Network:
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.CharacterDataHandler = self._text
        self.parser.EntityDeclHandler = self._refuse_entity
        self.parser.buffer_text = True
        body = text.lstrip()
        self.lines_above = text.count("\n", 0, len(text) - len(body))
        try:
            self.parser.Parse(body, True)
        except expat.ExpatError as error:
            problem = f"the XML is broken or cut short ({expat.ErrorString(error.code)})."
            raise at_line(self.builder.place, error.lineno + self.lines_above, problem) from None
        if self.has_times:
            self.builder.notices.append("Ignored times: every tie is kept, and each attribute's last value.")
        if self.has_groups:
            self.builder.notices.append("Ignored the nesting of nodes: a group is an agent like its members.")
        return self.builder.network()

    def _where(self) -> str:
        return f"Line {self.parser.CurrentLineNumber + self.lines_above}"

    def _error(self, problem: str) -> InputError:
        return self.builder.error(self._where(), problem)

    def _refuse_entity(self, name: str, *_: object) -> None:
        raise self._error(f"it declares the XML entity {quoted(name)}. Entities are not read: write it out.")

    def _start(self, name: str, given: dict[str, str]) -> None:
        tag = name.rpartition(":")[2].lower()
        if not self.open and tag not in ("graphml", "gexf"):
            raise self._error(f"this is neither GraphML nor GEXF, but starts with the tag {quoted(name)}.")
        if len(self.open) > _DEEPEST:
            raise self._error(f"tags are nested more than {_DEEPEST} deep.")
        if tag == "hyperedge":
            raise self._error("a hyperedge joins many nodes, but a tie joins two. Write it as edges.")
        if tag == "graph" and len(self.open) == 1:
            self.graphs += 1
            if self.graphs > 1:
                raise self._error("a second graph starts here. Keep one graph to a file.")
        self.open.append(_Element(tag, self._where(), given))

    def _text(self, text: str) -> None:
        if self.open[-1].tag in ("data", "default", "nodelabel"):
            self.open[-1].text.append(text)

    def _end(self, name: str) -> None:
        element = self.open.pop()
        tag, given, text = element.tag, element.given, "".join(element.text).strip()
        self.has_times |= tag in ("node", "edge", "spell", "attvalue") and not _TIMES.isdisjoint(given)
        if tag == "node":
            self._add_node(element)
        elif tag == "edge":
            self._add_edge(element)
        elif tag == "key":
            self._declare(element, given.get("for", "all"), given.get("attr.name"))
        elif tag == "attribute":
            self._declare(element, self.open[-1].given.get("class", "node"), given.get("title"))
        elif tag == "default":
            self.open[-1].values["default"] = text
        elif tag == "data":
            self._set(given.get("key", ""), text)
        elif tag == "attvalue":
            self._set(given.get("for", given.get("id", "")), given.get("value", ""))
        elif tag == "nodelabel" and text and (node := self._inside("node")):  # yEd's
            node.values.setdefault("label", text)

    def _inside(self, *tags: str) -> _Element | None:
        return next((element for element in reversed(self.open) if element.tag in tags), None)

    def _declare(self, element: _Element, owner: str, title: str | None) -> None:
        key = element.given.get("id", "")
        for kind, defaults in self.defaults.items():
            if owner in (kind, "all"):
                self.titles[kind, key] = title or key
                if "default" in element.values:
                    defaults[title or key] = element.values["default"]

    def _set(self, key: str, value: str) -> None:
        if owner := self._inside("node", "edge", "graph"):
            owner.values[self.titles.get((owner.tag, key), key)] = value

    def _add_node(self, node: _Element) -> None:
        values = {"label": node.given["label"]} if "label" in node.given else {}
        if (outer := self._inside("node")) and _YED_BOX in outer.given:
            values["group"] = outer.values.get("label", outer.given.get("id", ""))
        elif outer:
            self.has_groups = True
        add = self.builder.add_box if _YED_BOX in node.given else self.builder.add_agent
        add(node.where, node.given.get("id"), self.defaults["node"] | values | node.values)

    def _add_edge(self, edge: _Element) -> None:
        given = edge.given
        graph = inside.given if (inside := self._inside("graph")) else {}
        usual = graph.get("edgedefault", graph.get("defaultedgetype", ""))
        direction = given.get("directed", given.get("type", usual)).lower()
        values = {title.lower(): value for title, value in (self.defaults["edge"] | edge.values).items()}
        weight = given.get("weight", values.get("weight"))
        directed = direction in ("directed", "true", "1")
        self.builder.add_tie(edge.where, given.get("source"), given.get("target"), weight, directed)
