"""Matrices: square ones of who is tied to whom, and two-mode ones such as people by events."""

from typing import NamedTuple

import numpy as np

from memetics.core.errors import InputError, option, quoted, suggestion
from memetics.core.phrases import counted
from memetics.graphs.files.cells import is_comment
from memetics.graphs.files.headers import are_made_up
from memetics.graphs.files.matrix_shape import Shape, as_r_title, entry, find_matrix
from memetics.graphs.files.spellings import typed_plainly
from memetics.graphs.files.table import Table
from memetics.graphs.files.two_mode import with_two_modes
from memetics.graphs.layouts import MATRIX, TWO_MODE
from memetics.graphs.names import as_text
from memetics.graphs.network import Network, check_size

_IF_TWO_MODE = option("read_as", "two-mode").after(
    "If its rows and columns are different kinds of agent, give"
)
_IF_CROSSTAB = option("read_as", "matrix").after("If some agents have only a row or only a column, give")
_TOTALS = ("total", "totals", "sum", "grand total")


class _Grid(NamedTuple):
    network: Network  # its ids are the rows' names, and each tie runs from a row to a column
    lines: list[int]  # of the rows
    columns: list[str]


def read_matrix(table: Table, read_as: str | None = None) -> Network | None:
    """The network of a table that is a matrix. None if it is not one."""
    if not (found := find_matrix(table, is_sure=read_as == MATRIX)):
        return None
    start, shape = found
    grid = _read_grid(table, start, shape)
    if read_as == TWO_MODE:
        return _two_mode(table, grid)
    if not (shape.columns or shape.named_rows):
        grid = _with_numbers_as_names(grid)
    rows, columns = grid.network.ids, grid.columns
    if not (shape.columns and shape.named_rows):
        return _one_mode(table, grid, rows if shape.named_rows else columns)
    agents, names = _agents_of_rows(grid)
    if any(agent is not None for agent in agents):
        if read_as == MATRIX:
            return _crosstab(grid, agents, names)
        _put_rows_in_order(table, grid, agents)
        return _one_mode(table, grid, names)
    names = columns if are_made_up(rows) and not are_made_up(columns) else rows
    if read_as == MATRIX:
        return _one_mode(table, grid, names)
    if len(rows) != len(columns) or not (are_made_up(columns) or _is_like_one_mode(grid.network)):
        return _two_mode(table, grid)
    if not (are_made_up(rows) or are_made_up(columns)):
        raise InputError(
            f"The rows of {table.place}, such as {quoted(rows[0])}, are named otherwise than its columns, "
            f"such as {quoted(columns[0])}. If they are the same agents in the same order, give "
            f"{option('read_as', 'matrix')}. {_IF_TWO_MODE}"
        )
    network = _one_mode(table, grid, names)
    network.notices.append(f"Took its rows and columns as the same agents in one order. {_IF_TWO_MODE}")
    return network


def one_way_if_symmetric(network: Network) -> Network:
    """A symmetric or triangular matrix is how an undirected graph is written, so it needs no notice."""
    row, column = network.ends.T
    if _is_symmetric(network):
        kept = row <= column
        network.ends, network.weights = network.ends[kept], np.asarray(network.weights)[kept]
    elif (row < column).any() and (row > column).any():
        network.directed = len(network.ends)
    return network


def _is_symmetric(network: Network) -> bool:
    row, column = network.ends.T
    upper, lower = network.ends[row < column], network.ends[row > column][:, ::-1]
    return np.array_equal(upper[np.lexsort(upper.T)], lower[np.lexsort(lower.T)])


def _is_like_one_mode(network: Network) -> bool:
    return _is_symmetric(network) or not (network.ends[:, 0] == network.ends[:, 1]).any()


def _read_grid(table: Table, start: int, shape: Shape) -> _Grid:
    check_size(table.place, agents=shape.width)
    rows = table.rows_from(start)
    if shape.columns:
        next(rows)
    columns = [as_text(name) for name in shape.columns or range(shape.width)]
    if not all(columns) or len(set(columns)) < len(columns):
        raise table.error(start, "each column of an adjacency matrix needs a name of its own.")
    names, lines, ends, weights, ties, missing = list[str](), list[int](), [], [], 0, 0
    for row in rows:
        line, cells = row
        if is_comment(cells[0]):
            table.skip(row, "as comment")
            continue
        values = _entries(table, line, cells[shape.named_rows :], shape)
        missing += int(np.isnan(values).sum())
        others = np.flatnonzero(np.nan_to_num(values))
        ends.append(np.column_stack([np.full(len(others), len(names)), others]).astype(np.int32))
        weights.append(values[others])
        names.append(as_text(cells[0] if shape.named_rows else len(names)))
        lines.append(line)
        check_size(table.place, len(names), (ties := ties + len(others)) // 2)
    network = Network(table.place, names, np.concatenate(ends), weights=np.concatenate(weights))
    network.notices = table.notices()
    if missing:
        network.notices.append(f"Read {counted(missing, 'missing value')} as no tie.")
    return _Grid(network, lines, columns)


def _entries(table: Table, line: int, cells: list[str], shape: Shape) -> np.ndarray:
    if len(cells) > shape.width or (len(cells) < shape.width and not shape.named_rows):
        raise table.error(line, f"this row has {len(cells)} entries, but the matrix has {shape.width}.")
    entries = [entry(cell) for cell in cells]
    if None in entries:
        cell = quoted(cells[entries.index(None)])
        raise table.error(line, f"{cell} is not a number, as each entry of an adjacency matrix must be.")
    return np.array(entries, float)


def _with_numbers_as_names(grid: _Grid) -> _Grid:
    """A first row or column of different whole numbers, which makes a square too large, names the agents."""
    network, size = grid.network, min(len(grid.lines), len(grid.columns))
    if abs(len(grid.lines) - len(grid.columns)) != 1:
        return grid
    axis, weights = int(len(grid.columns) > size), np.asarray(network.weights)
    is_name, numbers = network.ends[:, axis] == 0, np.zeros(size)
    numbers[network.ends[is_name, 1 - axis]] = weights[is_name]
    if len(set(numbers)) < size or not all(map(float.is_integer, numbers)):
        return grid
    network.ends, network.weights = network.ends[~is_name], weights[~is_name]
    network.ends[:, axis] -= 1
    network.notices.append(f"Took the first {('row', 'column')[axis]} as the agents' names.")
    return _Grid(network, grid.lines[-size:], [as_text(number) for number in numbers])


def _crosstab(grid: _Grid, agents: list[int | None], names: list[str]) -> Network:
    """A matrix in which some agents have only a row, and some only a column."""
    network = grid.network
    position = {name: at for at, name in enumerate(names)}
    rows = [
        position.setdefault(name, len(position)) if agent is None else agent
        for name, agent in zip(network.ids, agents, strict=True)
    ]
    network.ids, network.ends[:, 0] = list(position), np.array(rows, np.int32)[network.ends[:, 0]]
    return one_way_if_symmetric(network)


def _agents_of_rows(grid: _Grid) -> tuple[list[int | None], list[str]]:
    """Each row's column, and the agents' names. R changes a name above a column, but not beside a row."""
    names = list(grid.columns)
    position = {typed_plainly(name).casefold(): at for at, name in enumerate(names)}
    position |= {name: at for at, name in enumerate(names)}
    agents = []
    for name in grid.network.ids:
        agent = position.get(name, position.get(typed_plainly(name).casefold()))
        if agent is None and (agent := position.get(as_r_title(name))) is not None:
            names[agent] = name
        agents.append(agent)
    # R heads the columns of any table X1, X2 and so on, and numbers its rows.
    if len(agents) != len(names) and are_made_up(grid.columns) and grid.columns[0] == "X1":
        return [None] * len(agents), names
    return agents, names


def _put_rows_in_order(table: Table, grid: _Grid, agents: list[int | None]) -> None:
    seen: set[int] = set()
    for name, line, agent in zip(grid.network.ids, grid.lines, agents, strict=True):
        if agent is None:
            advice = suggestion(name, [quoted(other)[1:-1] for other in grid.columns])
            problem = f"the matrix has a row {quoted(name)} but no such column. {advice}"
            raise table.error(line, f"{problem} {_IF_CROSSTAB} {_IF_TWO_MODE}")
        if agent in seen:
            raise table.error(line, f"this is a second row for {quoted(name)}. Keep one.")
        seen.add(agent)
    if len(seen) < len(grid.columns):
        raise InputError(f"{_not_square(table, grid)} {_IF_CROSSTAB} {_IF_TWO_MODE}")
    grid.network.ends[:, 0] = np.array(agents, np.int32)[grid.network.ends[:, 0]]


def _not_square(table: Table, grid: _Grid) -> str:
    size = f"{counted(len(grid.lines), 'row')} and {len(grid.columns):,} columns"
    return f"{table.place} looks like an adjacency matrix, but has {size}. Every agent needs one of each."


def _one_mode(table: Table, grid: _Grid, names: list[str]) -> Network:
    network = grid.network
    if len(grid.lines) != len(grid.columns):
        raise InputError(
            f"{_not_square(table, grid)} {_IF_TWO_MODE} "
            f"If each row is a tie, say which two columns are tied, as in {option('columns', '1,2')}."
        )
    network.ids = names
    could_be_ties = f" If each row is a tie, give {option('read_as', 'edge-list')}." * (len(names) == 3)
    network.notices.append(f"Read {table.place} as an adjacency matrix.{could_be_ties}")
    return one_way_if_symmetric(network)


def _two_mode(table: Table, grid: _Grid) -> Network:
    rows = grid.network.ids
    seen: set[str] = set()
    for name, line in zip(rows, grid.lines, strict=True):
        if not name or name in seen:
            raise table.error(line, "each row of a two-mode matrix needs a name of its own.")
        seen.add(name)
    for name in (rows[-1], grid.columns[-1]):
        if name.lower() in _TOTALS:
            raise InputError(f"{table.place} ends in {quoted(name)}, which is no agent. Delete the totals.")
    return with_two_modes(grid.network, grid.columns)
