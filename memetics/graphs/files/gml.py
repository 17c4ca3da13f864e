"""GML. networkx's reader refuses accents, nodes without labels and repeated edges, which real files have."""

import html
import re
from collections.abc import Iterator

from memetics.core.errors import InputError, quoted
from memetics.graphs.files.builder import Builder
from memetics.graphs.files.source import at_line
from memetics.graphs.network import Network

# A backslash before a quote is an escape, unless that quote ends the line's value, as in "C:\".
_TOKEN = re.compile(r'\n|#[^\n]*|"(?:\\"(?![ \t]*[\n\]])|[^"])*+"|[\[\]"]|[^\s\[\]"]+')
_ENTITY = re.compile(r"&#?\w{1,10};")
_DEEPEST = 100

_Block = tuple[tuple[str, ...], int, dict[str, str]]  # the keys that lead to it, its line, and its values


def read_gml(text: str, place: str) -> Network:
    """The network of a GML text."""
    builder = Builder(place)
    graph = None
    for path, line, values in _blocks(text, place):
        where = f"Line {line}"
        known = {key.lower(): value for key, value in values.items()}
        if path == ("graph", "node"):
            add = builder.add_box if known.get("isgroup") == "1" else builder.add_agent  # yEd's
            add(where, known.get("id", known.get("label")), values)
        elif path == ("graph", "edge"):
            weight = known.get("weight", known.get("value"))
            builder.add_tie(
                where, known.get("source"), known.get("target"), weight, known.get("directed") == "1"
            )
        elif path == ("graph",):
            if graph is not None:
                raise at_line(place, line, "a second graph starts here. Keep one graph to a file.")
            graph = known
        elif path[-1] in ("node", "edge"):
            raise at_line(
                place, line, f"this {path[-1]} is not directly inside 'graph [ … ]'. Check the brackets."
            )
    if graph is None:
        raise InputError(f"{place} has no 'graph [ … ]', so it is not GML.")
    return builder.network(all_directed=graph.get("directed") == "1")


def _blocks(text: str, place: str) -> Iterator[_Block]:
    """Each bracketed list, as it closes."""
    blocks: list[_Block] = [((), 1, {})]
    key, line = None, 1
    for line, token in _tokens(text, place):
        if key is None and token == "]" and len(blocks) > 1:
            yield blocks.pop()
        elif key is None:
            if not (token[0].isalpha() or token[0] == "_"):
                raise at_line(
                    place, line, f"expected a key such as 'node' or 'id', but found {quoted(token)}."
                )
            key = token
        elif token == "]":
            raise at_line(place, line, f"{quoted(key)} has no value.")
        else:
            if token == "[":
                blocks.append(((*blocks[-1][0], key.lower()), line, {}))
            elif (
                key in ("id", "source", "target") and key in blocks[-1][2] and blocks[-1][0][-1:] == ("edge",)
            ):
                raise at_line(place, line, f"this edge has a second {key}. Check the brackets.")
            else:
                blocks[-1][2][key] = _value(token)
            key = None
        if len(blocks) > _DEEPEST:
            raise at_line(place, line, f"brackets are nested more than {_DEEPEST} deep.")
    if len(blocks) > 1:
        raise at_line(place, blocks[-1][1], "this '[' is never closed. The file may be cut short.")
    if key is not None:
        raise at_line(place, line, f"{quoted(key)} has no value.")


def _tokens(text: str, place: str) -> Iterator[tuple[int, str]]:
    line = 1
    for match in _TOKEN.finditer(text):
        token = match[0]
        if token == '"':
            raise at_line(place, line, 'a quote (") is opened and never closed.')
        if token[0] not in "\n#":
            yield line, token
        line += token.count("\n")


def _value(token: str) -> str:
    if token[0] != '"':
        return token
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), token[1:-1].replace('\\"', '"'))
