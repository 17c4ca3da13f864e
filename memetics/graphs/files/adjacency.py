"""Rows that name an agent and then all its neighbours. In SIF, the kind of tie stands between them."""

from collections.abc import Iterator
from itertools import chain
from string import digits

from memetics.core.errors import InputError, option, quoted
from memetics.graphs.files.body import Body, data_rows, find_body
from memetics.graphs.files.cells import as_number
from memetics.graphs.files.edge_list import Tie, gather_ties
from memetics.graphs.files.headers import Header
from memetics.graphs.files.table import Table, shown
from memetics.graphs.layouts import ADJACENCY_LIST, SIF
from memetics.graphs.network import Network


def read_adjacency(table: Table, layout: str, header: Header | None = None) -> Network:
    """The network of an adjacency list, or of SIF."""
    body = find_body(table, lone_names=True)
    if header:
        body = body._replace(start=header.line, titles=header.titles)
    first, *below = [row[1] for row in table.long_head() if body.holds(row)] or [[]]
    is_apart = len(below) > 1 and not body.titles and {*first}.isdisjoint(chain.from_iterable(below))
    if is_apart and len(first) > 2 and _are_counted_off(first[1:]):
        body, is_apart = body._replace(titles=first), False  # as in Name, Friend 1, Friend 2
    lone: list[str] = []
    network = gather_ties(table, _ties(table, body, layout == SIF, lone), lone)
    network.notices.append(
        f"Read {table.place} as SIF: on each row an agent, a kind of tie, and then its neighbours."
        if layout == SIF
        else f"Read {table.place} as an adjacency list: the first name on a row is tied to each later one. "
        f"If each row is one tie, {option('columns')} chooses its two ends."
    )
    if body.titles:
        network.notices.append(f"Took {shown(body.titles)} as the header.")
    if tieless := network.ids[network.ends.max(initial=-1) + 1 :]:
        network.notices.append(f"Read each row of one cell, such as {quoted(tieless[0])}, as an agent.")
    if is_apart and as_number(first[0]) is None:
        network.notices.append(
            f"Read the first line, {shown(first)}, as data. If it is a title or a header, start it with '# '."
        )
    return network


def shown_layout(table: Table, body: Body) -> str | None:
    """Whether rows of differing length show SIF or an adjacency list. Rows of one length cannot."""
    if body.titles[:1] == [""]:  # over row numbers
        return None
    if body.width > 2 and _lists_neighbours(body.rows) and _are_all_known_words(body.rows):
        raise InputError(
            f"Each row of {table.place}, such as {shown(body.rows[0])}, names {body.width} agents. If the "
            f"first is tied to all the others, it is an adjacency list: give "
            f"{option('read_as', 'adjacency-list')}. If only two are tied, it is an edge list: "
            f"say which, as in {option('columns', '1,2')}."
        )
    widths = set(map(len, body.rows))
    if len(widths) < 2 or max(widths) < 3:
        return None
    if _have_colons(body.rows):
        return ADJACENCY_LIST
    rows = [row[1] for row in table.long_head() if body.holds(row)]
    if _has_verbs(rows):
        return SIF if widths == {1, 3} else None
    long_rows = [cells for cells in rows if len(cells) > 2]
    in_numbers = all(as_number(cells[2]) is not None for cells in long_rows)
    may_be_weights = in_numbers and widths == {2, 3}
    may_be_a_slip = len(long_rows) < 2 and 1 not in widths
    # "Ann Lee Bo Ray" names no four agents, and Lee and Ray would have no rows of their own.
    may_be_full_names = table.spaced and not in_numbers and not table.is_long and not _all_have_rows(rows)
    is_in_doubt = may_be_weights or may_be_a_slip or may_be_full_names
    return ADJACENCY_LIST if _lists_neighbours(rows) and not is_in_doubt else None


def may_be_adjacency(rows: list[list[str]]) -> bool:
    """Whether rows that pass for an edge list would pass for an adjacency list too."""
    return _lists_neighbours(rows) and all(cell.isdigit() for cells in rows for cell in cells)


def _have_colons(rows: list[list[str]]) -> bool:
    """As in "Ann: Bo, Cy"."""
    return all(": " in f"{cells[0]} " for cells in rows)


def _are_counted_off(titles: list[str]) -> bool:
    stem = titles[0].rstrip(digits)
    return bool(stem) and titles == [f"{stem}{number}" for number in range(1, len(titles) + 1)]


def _lists_neighbours(rows: list[list[str]]) -> bool:
    """Each agent has one row at most, no row repeats a name, and later cells name agents as well."""
    later = {cell.casefold() for cells in rows for cell in cells[2:]}
    return (
        len({cells[0] for cells in rows}) == len(rows)
        and all(len(set(cells)) == len(cells) for cells in rows)
        and not later.isdisjoint(cell.casefold() for cells in rows for cell in cells[:2])
        and all(cell.isdigit() or as_number(cell) is None for cell in later)
    )


def _are_all_known_words(rows: list[list[str]]) -> bool:
    """Whether every column holds names that stand in the others too."""
    columns = [set(column) for column in zip(*rows, strict=True)]
    return as_number(rows[0][2]) is None and all(
        any(not column.isdisjoint(other) for other in columns if other is not column) for column in columns
    )


def _has_verbs(rows: list[list[str]]) -> bool:
    """Whether the second cells are a few words that stand nowhere else, and the third cells are agents."""
    verbs = {cell for cells in rows for cell in cells[1:2]}
    sources, targets = {cells[0] for cells in rows}, {cell for cells in rows for cell in cells[2:]}
    are_words = all(as_number(verb) is None for verb in verbs)
    return are_words and verbs.isdisjoint(sources | targets) and not sources.isdisjoint(targets)


def _all_have_rows(rows: list[list[str]]) -> bool:
    return {cell for cells in rows for cell in cells} <= {cells[0] for cells in rows}


def _ties(table: Table, body: Body, is_sif: bool, lone: list[str]) -> Iterator[Tie]:
    has_colons = not is_sif and _have_colons([cells for cells in body.rows if len(cells) > 1])
    for line, (agent, *others) in data_rows(table, body):
        if has_colons:
            agent, _, first = f"{agent} ".partition(": ")
            agent, others = agent.strip(), [name.strip(" ,") for name in (first, *others) if name]
        if not agent:
            raise table.error(line, f"{shown(others)} has no agent in its first cell.")
        if any("\n" in name for name in (agent, *others)):
            raise table.runs_on(line)
        if is_sif and len(others) == 1:
            raise table.error(
                line,
                f"{quoted(agent)} has a kind of tie, {quoted(others[0])}, but nobody at its other end. "
                f"If this is no SIF, give {option('read_as', 'edge-list')}.",
            )
        if not others:
            lone.append(agent)
        for other in filter(None, others[is_sif:]):
            yield agent, other, "", False
