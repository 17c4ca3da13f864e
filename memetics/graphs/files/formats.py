"""Which format a file is in. Its contents count for more than its ending, which is often wrong."""

import re
from collections.abc import Callable
from typing import NamedTuple

from memetics.core.errors import InputError, called, quoted
from memetics.core.phrases import counted
from memetics.core.text import decode
from memetics.graphs.files.agent_table import add_agents, names_agents
from memetics.graphs.files.archives import Archive, open_archive
from memetics.graphs.files.cells import is_marked
from memetics.graphs.files.choices import NO_CHOICES, Choices
from memetics.graphs.files.dl import read_dl
from memetics.graphs.files.dot import read_dot
from memetics.graphs.files.excel import is_workbook, open_workbook
from memetics.graphs.files.gdf import read_gdf
from memetics.graphs.files.gml import read_gml
from memetics.graphs.files.headers import find_header
from memetics.graphs.files.markup import read_markup, with_declared_encoding
from memetics.graphs.files.matrix_market import lacks_only_its_banner, read_matrix_market
from memetics.graphs.files.node_link import read_node_link
from memetics.graphs.files.pajek import read_pajek
from memetics.graphs.files.source import File, ending_of, place_of, unpacked
from memetics.graphs.files.table import Table, text_table
from memetics.graphs.files.table_layouts import read_table
from memetics.graphs.files.vna import read_vna
from memetics.graphs.layouts import ADJACENCY_LIST, SIF, TWO_MODE
from memetics.graphs.network import Network


class _Format(NamedTuple):
    title: str
    read: Callable[[str, str], Network]
    endings: tuple[str, ...]
    sign: str  # a pattern that shows the format, near the top of a file
    start: str = r"\A"  # a pattern for its first line. Prose above that is skipped


_OPENING = 20_000
# Not "graph theory {'weight': 2}", which is a tie.
_DOT = r'^[ \t]*(strict\s+)?(di)?graph\b\s*("[^"\n]*"\s*|[\w.-]+\s*)?\{(?![\'}]|"\w+":\s)'
_DL = r"^[ \t]*dl[\s,]+(n[rcm]?|format)\s*="
_GDF = r'^[ \t"]*(node|edge)def>'
_VNA = r"^[ \t]*\*(node|tie)[ \t]+(data|properties)\b"
_BANNER = r"^[ \t]*%+[ \t]*MatrixMarket[ \t]+matrix\b"
_MATRIX_MARKET = _Format("Matrix Market", read_matrix_market, (), _BANNER, _BANNER)
_FORMATS = (
    _Format("XML", read_markup, ("graphml", "gexf", "xml"), r"\A\s*<(\?xml|!|graphml|gexf|html)"),
    _Format("JSON", read_node_link, ("json",), r'\A\s*(\{\s*"|\[\s*[\[{])'),
    _Format("Pajek", read_pajek, ("paj",), r"^[ \t]*\*vertices[ \t]+\d", r"^[ \t]*\*[a-z]"),
    _Format("DOT", read_dot, ("dot", "gv"), _DOT, _DOT),
    _Format("GML", read_gml, ("gml",), r"(^|\"[ \t])[ \t]*graph\s*\["),
    _Format("UCINET DL", read_dl, ("dl",), _DL, _DL),
    _Format("GDF", read_gdf, ("gdf",), _GDF, _GDF),
    _Format("VNA", read_vna, ("vna",), _VNA, _VNA),
    _MATRIX_MARKET,
)
_TABLE_ENDINGS = {"sif": SIF, "adjlist": ADJACENCY_LIST}
_GRAPH_ENDINGS = {"mtx", "net", "edges", "edgelist", *_TABLE_ENDINGS}.union(*(f.endings for f in _FORMATS))


def parse(file: File, nodes: File | None = None, choices: Choices = NO_CHOICES) -> Network:
    """The network in a file, joined with a table of its agents. Each is a name and its contents."""
    name, data = file
    data = unpacked(data, place_of(name))
    if archive := open_archive(data, place_of(name)):
        network = _read_archive(archive, choices, with_agents=nodes is None)
    else:
        network = _read_file(name, data, choices, with_agents=nodes is None)
    if nodes is not None:
        add_agents(network, _agent_table(*nodes))
    return network


def _read_archive(archive: Archive, choices: Choices, with_agents: bool) -> Network:
    ties = archive.graph_file(_GRAPH_ENDINGS)
    network = _read_file(ties, archive.read(ties), choices, with_agents)
    agents = archive.agents_file() if with_agents and not network.attributes else None
    if agents:
        add_agents(network, _agent_table(agents, archive.read(agents)))
    network.notices.insert(0, archive.notice(ties, agents))
    return network


def _read_file(name: str, data: bytes, choices: Choices, with_agents: bool) -> Network:
    place, ending = place_of(name), ending_of(name)
    if is_workbook(data, place):
        return _read_workbook(data, place, choices, with_agents)
    text = decode(with_declared_encoding(data), place)
    if not text or text.isspace():
        raise InputError(f"{place} is empty.")
    known = [each for each in _FORMATS if _search(each.sign, text)]
    known += [each for each in _FORMATS if ending in each.endings]
    may_be_any = choices in (NO_CHOICES, Choices(read_as=TWO_MODE))
    if not known and may_be_any and lacks_only_its_banner(text, is_named_so=ending == "mtx"):
        known = [_MATRIX_MARKET]
    if known:
        return _read_format(known[0], text, place, choices)
    usual = _TABLE_ENDINGS.get(ending)
    # By SIF's rules, one tab anywhere means that names may hold spaces.
    separator = "\t" if SIF in (usual, choices.read_as) and "\t" in text else None
    return read_table(text_table(text, place, separator), choices, usual)


def _search(pattern: str, text: str) -> re.Match[str] | None:
    return re.search(pattern, text[:_OPENING], re.IGNORECASE | re.MULTILINE)


def _read_format(known: _Format, text: str, place: str, choices: Choices) -> Network:
    start = match.start() if (match := _search(known.start, text)) else 0
    above = text[:start].split("\n")
    text = "\n" * (len(above) - 1) + text[start:]
    if known is _MATRIX_MARKET and choices.read_as == TWO_MODE:
        network, choices = read_matrix_market(text, place, two_mode=True), choices._replace(read_as=None)
    else:
        network = known.read(text, place)
    if prose := [line for line in map(str.strip, above) if line and not is_marked(line)]:
        count = counted(len(prose), "line")
        network.notices.insert(0, f"Skipped {count} of {place} above the network: {quoted(prose[0])}.")
    for option, value in choices._asdict().items():
        if value:
            network.notices.append(
                f"Ignored {called(option)}, which is for tables: {place} is {known.title}."
            )
    return network


def _read_workbook(data: bytes, place: str, choices: Choices, with_agents: bool) -> Network:
    sheets = open_workbook(data, place)
    agents = _agent_sheet(sheets) if len(sheets) > 1 else None
    others = [title for title in sheets if title != agents]
    ties = max(others, key=lambda title: (_has_ties(sheets[title]), _fullness(sheets[title])))
    network = read_table(sheets[ties], choices)
    if agents and with_agents:
        network.notices.append(f"Took the agents from {sheets[agents].place}.")
        add_agents(network, sheets[agents])
    network.notices += [f"Did not read {sheets[title].place}." for title in others if title != ties]
    return network


def _agent_table(name: str, data: bytes) -> Table:
    data = unpacked(data, place_of(name))
    if archive := open_archive(data, place_of(name)):
        name = archive.agents_file() or archive.graph_file(())
        data = archive.read(name)
    place = place_of(name)
    if not is_workbook(data, place):
        return text_table(decode(data, place), place)
    sheets = open_workbook(data, place)
    if title := _agent_sheet(sheets):
        return sheets[title]
    return max(sheets.values(), key=lambda sheet: (not _has_ties(sheet), _fullness(sheet)))


def _has_ties(sheet: Table) -> bool:
    return find_header(sheet.head) is not None


def _fullness(sheet: Table) -> int:
    """Tells a sheet of data from one of notes."""
    return sum(len(cells) > 1 for _, cells in sheet.head)


def _agent_sheet(sheets: dict[str, Table]) -> str | None:
    return next(filter(names_agents, sheets), None)
