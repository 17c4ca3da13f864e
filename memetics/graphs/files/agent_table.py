"""A table of agents and their attributes, such as Gephi's table of nodes."""

from collections.abc import Iterator
from itertools import takewhile

from memetics.core.errors import InputError, option, quoted
from memetics.core.phrases import counted
from memetics.graphs.files.cells import column_key, is_comment
from memetics.graphs.files.headers import Row, find_header
from memetics.graphs.files.spellings import typed_plainly
from memetics.graphs.files.table import Table, shown
from memetics.graphs.names import as_text, without_zero_decimals
from memetics.graphs.network import Network, check_size, record_attributes

_ID_TITLES = ("id", "nodeid", "node", "vertex", "agent", "name", "label")
_SURE_TITLES = ("# index", "vertex")  # Netzschleuder's and NodeXL's, whose other columns may hold numbers too
_TABLE_NAMES = ("nodes", "vertices", "agents", "people", "actors", "attributes")


class _Directory:
    """Finds an agent of the ties by its id or its label, even in another letter case."""

    def __init__(self, network: Network, by_label: bool) -> None:
        names = network.labels.items() if by_label else enumerate(network.ids)
        self._exact: dict[str, int | None] = {}
        self._folded: dict[str, int | None] = {}
        for agent, name in names:
            for index, key in ((self._exact, name), (self._folded, typed_plainly(name).casefold())):
                index[key] = None if key in index else agent

    def find(self, cell: str) -> int | None:
        name = as_text(cell)
        if name in self._exact:
            return self._exact[name]
        return self._folded.get(typed_plainly(without_zero_decimals(name)).casefold())


def names_agents(name: str) -> bool:
    """Whether a sheet or a file of this name is a table of agents."""
    return name.strip().lower() in _TABLE_NAMES


def add_agents(network: Network, table: Table) -> None:
    """Give the network the table's attributes, and those of its agents that have no tie."""
    directories = [_Directory(network, by_label) for by_label in (False, True)]
    titles, rows = _titles_and_rows(table, directories)
    directory, column = _id_column(network, table, titles, directories)
    tied = len(network.ids)
    listed: dict[int, Row] = {}
    added: dict[str, int] = {}
    for row in _agent_rows(table, rows, titles, column):
        line, cells = row
        agent = directory.find(cells[column])
        if agent is None:
            agent = added.setdefault(as_text(cells[column]), tied + len(added))
            check_size(table.place, agents=tied + len(added))
        if (earlier := listed.setdefault(agent, row)) is not row:
            for title, first, again in zip(titles, earlier[1], cells, strict=True):
                if title and first and again and first != again:
                    problem = (
                        f"{quoted(cells[column])} is also on line {earlier[0]}, with another {quoted(title)}."
                    )
                    network.disputed.setdefault(
                        as_text(title), str(table.error(line, f"{problem} Keep one."))
                    )
            table.skip(row, "that repeat an agent")
            cells = [first or again for first, again in zip(earlier[1], cells, strict=True)]
            listed[agent] = earlier[0], cells
        record_attributes(
            network.attributes, agent, ((t, c) for t, c in zip(titles, cells, strict=True) if t)
        )
    network.ids += added
    for title in titles:
        is_name = column_key(title) == "name" and title != titles[column] and not network.labels
        if column_key(title) == "label" or is_name:
            network.labels |= network.attributes.get(as_text(title), {})
    network.notices += table.notices()
    if unlisted := [network.ids[agent] for agent in range(tied) if agent not in listed]:
        count, example = counted(len(unlisted), "agent"), quoted(unlisted[0])
        network.notices.append(f"Kept {count} missing from {table.place}, such as {example}.")
    if added:
        count, example = counted(len(added), "agent"), quoted(network.ids[tied])
        network.notices.append(f"Added {count} that only {table.place} names, such as {example}.")
    network.place += f" with {table.place}"


def _titles_and_rows(table: Table, directories: list[_Directory]) -> tuple[list[str], Iterator[Row]]:
    head = [row for row in table.head if not is_comment(row[1][0]) or _has_id_title(row)]
    if not head:
        raise InputError(f"{table.place} is empty.")
    if find_header(head) and not any(map(_has_id_title, head)):
        raise InputError(
            f"{table.place} lists ties. The table given as {option('nodes')} must list agents, one to a row."
        )
    width = max(len(cells) for _, cells in head[-3:])
    header = _find_titles(head, width, directories)
    if header is None:
        start = next(line for line, cells in head if len(cells) >= min(width, 2))
        return [f"column {number}" for number in range(1, width + 1)], table.rows_from(start)
    line, titles = header
    if len({title.casefold() for title in titles if title}) < sum(map(bool, titles)):
        raise table.error(line, "two columns have the same title. Rename one.")
    rows = table.rows_from(line)
    next(rows)
    return ["", *titles] if table.has_row_numbers(header) else titles, rows


def _find_titles(head: list[Row], width: int, directories: list[_Directory]) -> Row | None:
    """The fullest row above the first known agent. One with a title such as Id goes before the others."""

    def is_known(cell: str) -> bool:
        return column_key(cell) not in _ID_TITLES and any(each.find(cell) is not None for each in directories)

    wide = [row for row in head if len(row[1]) >= min(width, 2)]
    above = list(takewhile(lambda row: not any(map(is_known, row[1])), wide))
    titled = [row for row in wide[: len(above) + 1] if _has_id_title(row) and row[1][0] != "#"]
    return max(titled or above, key=lambda row: min(len(row[1]), width), default=None)


def _has_id_title(row: Row) -> bool:
    return any(column_key(cell) in _ID_TITLES or cell in _SURE_TITLES for cell in row[1])


def _id_column(
    network: Network, table: Table, titles: list[str], directories: list[_Directory]
) -> tuple[_Directory, int]:
    """The column that names the agents of the ties. One with a title such as Id goes before the others."""
    keys = [column_key(title) for title in titles]
    titled = [keys.index(title) for title in _ID_TITLES if title in keys]

    def matches(choice: tuple[_Directory, int]) -> int:
        directory, column = choice
        return len({directory.find(cells[column]) for _, cells in table.head if len(cells) > column} - {None})

    sure = [column for column, title in enumerate(titles) if title.lower() in _SURE_TITLES]
    for columns in (sure, titled, sorted(range(len(titles)), key=lambda column: not titles[column])):
        choices = [(directory, column) for column in columns for directory in directories]
        if choices and matches(best := max(choices, key=matches)):
            return best
    if titled and table.is_long:
        return directories[0], titled[0]
    example = f", such as {quoted(network.ids[0])}" if network.ids else ""
    raise InputError(f"No column of {table.place} names the agents of {network.place}{example}.")


def _agent_rows(table: Table, rows: Iterator[Row], titles: list[str], column: int) -> Iterator[Row]:
    for row in rows:
        line, cells = row
        if is_comment(cells[0]):
            table.skip(row, "as comment")
        elif cells == titles:
            table.skip(row, "that repeat the header")
        elif len(cells) > len(titles):
            raise table.too_wide(row, len(titles))
        elif len(cells) <= column or not cells[column]:
            raise table.error(line, f"{shown(cells)} names no agent under {quoted(titles[column])}.")
        else:
            yield line, cells + [""] * (len(titles) - len(cells))
