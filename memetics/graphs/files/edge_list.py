"""Edge lists: one tie to a row, with or without a header. A column is never left out without a notice."""

import re
from array import array
from collections.abc import Iterable, Iterator

import numpy as np

from memetics.core.errors import InputError, option, quoted
from memetics.core.phrases import counted, first_few
from memetics.graphs.families import MOST_AGENTS, MOST_TIES
from memetics.graphs.files.body import Body, data_rows
from memetics.graphs.files.cells import as_number, as_weight, column_key, is_comment, is_marked
from memetics.graphs.files.choices import NO_CHOICES, Choices
from memetics.graphs.files.columns import Ends, Guess, check_ends, likely_ends
from memetics.graphs.files.headers import Header, Row, are_made_up
from memetics.graphs.files.matrix_shape import resembles_matrix
from memetics.graphs.files.spellings import merge_spellings
from memetics.graphs.files.table import Table, shown
from memetics.graphs.network import Network, check_size

Tie = tuple[str, str, str, bool]  # source, target, weight or "", and whether it has a direction

_NETWORKX_WEIGHT = re.compile(r"""['"]weight['"]: ([^,}]+)""")
_SAY_WHICH = option("columns", "1,2").after("say which two columns are tied, as in")
_AGENT_TITLES = ("id", "name", "label", "node")
_TIE_TITLES = ("source", "target", "weight")


def read_headed_list(table: Table, header: Header) -> Network:
    """The network of a table whose header says which columns are tied."""
    network = gather_ties(table, _headed_ties(table, header))
    ends = header.source, header.target
    if unused := [
        quoted(title) if title else f"column {at + 1}"
        for at, title in enumerate(header.titles)
        if at not in ends
    ]:
        source, target = (quoted(header.titles[end]) for end in ends)
        network.notices.append(
            f"Took {_numbered(ends)}, {source} and {target}, as the ties, and left out {first_few(unused)}. "
            f"{option('columns')} chooses others."
        )
    return network


def read_bare_list(table: Table, body: Body, choices: Choices, two_mode: bool) -> Network:
    """The network of a table with no header, or with one that does not say which columns are tied."""
    if choices.columns:
        guess = Guess((int(choices.columns[0]), int(choices.columns[1])))
        check_ends(table, guess.ends, max(map(len, body.rows), default=0))
    else:
        guess = Guess((0, 1)) if two_mode and not body.titles else likely_ends(table, body)
    if choices == NO_CHOICES and not two_mode:
        _refuse_other_tables(table, body, guess.ends)
    longer = [0]
    network = gather_ties(table, _bare_ties(table, body, guess.ends, bool(choices.columns), longer))
    if body.rows and (longer[0] or body.titles):
        network.notices.append(_columns_taken(body, guess, longer[0]))
    if body.titles and not two_mode and choices.read_as is None:
        _doubt_one_mode(network, body.titles, guess.ends)
    if not body.titles or all(map(str.isdigit, network.ids[2:])):
        _doubt_first_line(network)
    return network


def gather_ties(table: Table, ties: Iterable[Tie], lone: Iterable[str] = ()) -> Network:
    """The network of a table's ties. `lone`, the agents that may have none, is read after them."""
    position: dict[str, int] = {}
    ends, weights, directed = array("i"), array("d"), 0
    for source, target, weight, has_direction in ties:
        ends.append(position.setdefault(source, len(position)))
        ends.append(position.setdefault(target, len(position)))
        if weight:
            weights.append(as_weight(weight))
        directed += has_direction
        if len(position) > MOST_AGENTS or len(ends) > 2 * MOST_TIES:
            check_size(table.place, len(position), len(ends) // 2)
    pairs = np.array(ends, np.int32).reshape(-1, 2)
    ids = [*position, *(name for name in dict.fromkeys(lone) if name not in position)]
    network = Network(table.place, ids, pairs, directed=directed, weights=weights, notices=table.notices())
    merge_spellings(network)
    if codes := [name for name in network.ids if name[:1] == "-" and name[1:].isdigit()]:
        network.notices.append(
            f"Read {quoted(codes[0])} as an agent. If it stands for nobody, delete its rows."
        )
    return network


def _headed_ties(table: Table, header: Header) -> Iterator[Tie]:
    titles, width = header.titles, len(header.titles)
    ends = titles[header.source], titles[header.target]
    rows = table.rows_from(header.line)
    next(rows)
    for row in rows:
        cells = row[1]
        if is_comment(cells[0]) or (len(cells) == 1 and is_marked(cells[0])):
            table.skip(row, "as comment")
            continue
        if len(cells) > width:
            raise table.too_wide(row, width)
        cells += [""] * (width - len(cells))
        source, target = cells[header.source], cells[header.target]
        if (source, target) == ends:
            table.skip(row, "that repeat the header")
            continue
        if source == target == "-":
            table.skip(row, "with dashes for names")
            continue
        if not source or not target or "\n" in source or "\n" in target:
            raise _bad_names(table, row, source, target)
        weight = "" if header.weight is None else cells[header.weight]
        yield source, target, weight, header.kind is not None and cells[header.kind].lower() == "directed"


def _bare_ties(table: Table, body: Body, ends: Ends, are_chosen: bool, longer: list[int]) -> Iterator[Tie]:
    """The ties. `longer` counts the rows that hold more than a tie."""
    (one, other), needed, width, titles = ends, max(ends) + 1, body.width, body.titles
    are_first = ends == (0, 1)
    weighed = Header.of(0, titles, ends).weight
    for row in data_rows(table, body):
        cells = row[1]
        if len(cells) < needed:
            raise _bad_names(table, row, "", "")
        if titles and cells == titles:
            table.skip(row, "that repeat the header")
            continue
        source, target, weight = cells[one], cells[other], ""
        if not source or not target or "\n" in source or "\n" in target:
            raise _bad_names(table, row, source, target)
        if len(cells) > 2:
            longer[0] += 1
            if are_first:
                weight = _third_as_weight(cells)
            elif weighed is not None and weighed < len(cells):
                weight = cells[weighed]
            if not (are_chosen or (weight and len(cells) == 3)):
                _check_width(table, row, width, are_first)
        yield source, target, weight, False


def _third_as_weight(cells: list[str]) -> str:
    if _has_networkx_data(cells):
        return weight[1] if (weight := _NETWORKX_WEIGHT.search(" ".join(cells[2:]))) else ""
    return cells[2] if as_number(cells[2]) is not None else ""


def _has_networkx_data(cells: list[str]) -> bool:
    return cells[2].startswith("{") and cells[-1].endswith("}")


def _check_width(table: Table, row: Row, width: int, ends_are_first: bool) -> None:
    """Refuse a row whose further cells may be part of a name, or more neighbours."""
    line, cells = row
    fits = len(cells) == width
    if ends_are_first:
        in_numbers = cells[0].isdigit() and cells[1].isdigit()
        has_weight = width and as_number(cells[2]) is not None
        is_clear = has_weight or _has_networkx_data(cells) or (fits and (in_numbers or not table.spaced))
    else:
        is_clear = fits or not table.spaced
    if not is_clear:
        raise table.error(
            line,
            f"it is not clear which of {shown(cells)} are tied. Put double quotes round a name that holds a "
            f"space or the separator. If each row is one tie, {_SAY_WHICH} If it is an agent and all its "
            f"neighbours, give {option('read_as', 'adjacency-list')}, or "
            f"{option('read_as', 'sif')} if a kind of tie comes between.",
        )


def _bad_names(table: Table, row: Row, source: str, target: str) -> InputError:
    if source and target:
        return table.runs_on(row[0])
    return table.error(
        row[0],
        f"{shown(row[1])} does not name both ends of a tie. Complete it, or start it with '# ' to skip it. "
        f"An agent with no tie belongs in a table given as {option('nodes')}, "
        "or in a file read as an adjacency list.",
    )


def _refuse_other_tables(table: Table, body: Body, ends: Ends) -> None:
    rows = [body.titles, *body.rows] if body.titles else body.rows
    if not rows:
        return
    keys = [column_key(rows[0][end]) for end in ends if end < len(rows[0])]
    recurs = any(rows[0][0] in cells[:2] for cells in rows[1:] if ends == (0, 1))
    named = {cells[end] for cells in body.rows for end in ends if end < len(cells)}
    if {*keys[:1]} & {*_AGENT_TITLES} and not recurs:
        problem = f"starts with {shown(rows[0])}, like a table of agents. Give it as nodes, beside the ties"
    elif not recurs and not {*keys}.isdisjoint(_TIE_TITLES):
        problem = f"has the header {shown(rows[0])}, which does not name both ends of a tie"
    elif resembles_matrix(rows) or (len(rows) > 3 and len(rows[0]) > 2 and named <= {"0", "1", ""}):
        problem = "is like an adjacency matrix, but is not a block of numbers with names on its top and left"
    else:
        return
    raise InputError(f"{table.place} {problem}. If each row is a tie, {_SAY_WHICH}")


def _numbered(ends: Ends) -> str:
    return f"columns {ends[0] + 1} and {ends[1] + 1}"


def _columns_taken(body: Body, guess: Guess, longer: int) -> str:
    source, target = (quoted(body.rows[0][end]) for end in guess.ends)
    header = f", under the header {shown(body.titles)}" if body.titles else ""
    more = f", and ignored more on {counted(longer, 'line')}" if longer else ""
    advice = f"{option('columns')} chooses others."
    if rival := guess.rival:
        those = option("columns", f"{rival[0] + 1},{rival[1] + 1}")
        advice = f"But {_numbered(rival)} share more names: {those} takes those."
    return f"Took {_numbered(guess.ends)} as the ties, such as {source} and {target}{header}{more}. {advice}"


def _doubt_one_mode(network: Network, titles: list[str], ends: Ends) -> None:
    """Under titles such as user and film, the 1 of one column is not the 1 of the other."""
    are_telling = len(titles) > max(ends) and not are_made_up(titles) and len(titles[ends[0]]) > 1
    if are_telling and all(map(str.isdigit, network.ids)) and len(both := np.intersect1d(*network.ends.T)):
        one, other = (quoted(titles[end]) for end in ends)
        network.notices.append(
            f"Read {quoted(network.ids[both[0]])} as one agent under both {one} and {other}. "
            f"If each column is numbered by itself, give {option('read_as', 'two-mode')}."
        )


def _doubt_first_line(network: Network) -> None:
    if len(network.ends) < 3:
        return
    one, other = (network.ids[agent] for agent in network.ends[0])
    if network.ends[1:].min() > 1 and as_number(one) is None and as_number(other) is None:
        doubt = f", who have no other. If it is a header, give its titles to {option('columns')}"
    elif other == str(len(network.ends) - 1) and (as_number(one) or 0) >= len(network.ids) - 2 > 0:
        doubt = ". If it counts the agents and the ties, delete it"
    else:
        return
    network.notices.append(f"Read the first line as a tie between {quoted(one)} and {quoted(other)}{doubt}.")
