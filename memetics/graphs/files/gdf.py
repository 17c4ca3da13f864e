"""GDF, which GUESS, Gephi and NetLogo write: a table of nodes and a table of edges in one file."""

import re

from memetics.core.errors import quoted
from memetics.graphs.files.builder import Builder
from memetics.graphs.files.cells import is_comment
from memetics.graphs.files.source import lines_of
from memetics.graphs.network import Network

_SECTION = re.compile(r"\s*(node|edge)def>(.*)", re.IGNORECASE)
_COLUMN = re.compile(r"""(?:'[^']*'|"[^"]*"|\([^()]*\)|[^,;\t])+""")
_TYPE = re.compile(r"\s(?:varchar|text|(?:tiny|big)?int|integer|long|float|double|bool|boolean)\b", re.I)
_DEFAULT = re.compile(r"\sdefault\s(.*)", re.IGNORECASE)
_CELL = r"""[ ]*+(?:"((?:[^"]|"")*+)"[ ]*|'((?:\\'|''|[^'])*+)'[ ]*|([^{0}]*)){0}"""


def read_gdf(text: str, place: str) -> Network:
    """The network of a GDF text."""
    builder = Builder(place)
    # Only the line of the edges is sure to hold a separator.
    declared = re.search(r"edgedef>[^,;\t\n]*+([,;\t])", text, re.IGNORECASE)
    separator = declared[1] if declared else ","
    cell = re.compile(_CELL.format(separator))
    section, defaults = "", dict[str, str]()
    for number, line in enumerate(lines_of(text, place), 1):
        where = f"Line {number}"
        if start := _SECTION.match(line):
            section, defaults = start[1].lower(), dict(map(_title_and_default, _COLUMN.findall(start[2])))
            continue
        if not line.strip(separator + " \t") or is_comment(line):
            continue
        if not section:
            raise builder.error(where, f"expected 'nodedef>' and the titles, but found {quoted(line)}.")
        cells = [_unquoted(*parts) for parts in cell.findall(line + separator)]
        if any(cells[len(defaults) :]):
            problem = (
                f"it has {len(cells)} cells under {len(defaults)} titles. Quote a value that holds a comma."
            )
            raise builder.error(where, problem)
        values = defaults | {title: value for title, value in zip(defaults, cells, strict=False) if value}
        lower = {title.lower(): value for title, value in values.items()}
        if section == "node":
            name = next((title for title in defaults if title.lower() == "name"), next(iter(defaults), ""))
            builder.add_agent(where, values.pop(name, ""), values)
        else:
            source, target = [*cells, ""][:2]
            ends = lower.get("node1", source), lower.get("node2", target)
            builder.add_tie(where, *ends, lower.get("weight"), lower.get("directed", "").lower() == "true")
    return builder.network()


def _title_and_default(column: str) -> tuple[str, str]:
    title, *default = _DEFAULT.split(column.strip())
    return _TYPE.split(title)[0].strip(" '\""), "".join(default).strip(" '\"")


def _unquoted(double: str, single: str, bare: str) -> str:
    return (double.replace('""', '"') + single.replace("\\'", "'").replace("''", "'") + bare).strip()
