"""What a table is: an edge list, an adjacency list or a matrix. A notice or a refusal names every doubt."""

import re

from memetics.core.errors import InputError, option
from memetics.graphs.files.adjacency import may_be_adjacency, read_adjacency, shown_layout
from memetics.graphs.files.body import find_body
from memetics.graphs.files.choices import NO_CHOICES, Choices
from memetics.graphs.files.columns import chosen_header
from memetics.graphs.files.edge_list import read_bare_list, read_headed_list
from memetics.graphs.files.matrix import read_matrix
from memetics.graphs.files.table import Table
from memetics.graphs.files.two_mode import with_columns_apart
from memetics.graphs.layouts import ADJACENCY_LIST, EDGE_LIST, MATRIX, SIF, TWO_MODE
from memetics.graphs.network import Network

_KONECT_TWO_MODE = re.compile(r"%\W*bip\b", re.IGNORECASE)


def read_table(table: Table, choices: Choices, usual: str | None = None) -> Network:
    """The network of a table. `usual` is the layout that the file's ending stands for, if any."""
    header = chosen_header(table, choices.columns)
    read_as = choices.read_as or (usual if not header and not choices.columns else None)
    if read_as and read_as in (ADJACENCY_LIST, SIF):
        return read_adjacency(table, read_as, header)
    says_two_modes = any(_KONECT_TWO_MODE.match(" ".join(cells)) for _, cells in table.head)
    is_list = header or choices.columns or says_two_modes or read_as == EDGE_LIST
    if (read_as == MATRIX or not is_list) and (network := read_matrix(table, read_as)):
        return network
    if read_as == MATRIX:
        raise InputError(f"{table.place} is no matrix, which has numbers under and beside any names.")
    two_mode = read_as == TWO_MODE or (says_two_modes and not read_as)
    if header:
        network = read_headed_list(table, header)
    else:
        body = find_body(table)
        is_open = choices == NO_CHOICES and not two_mode
        if is_open and (layout := shown_layout(table, body)):
            return read_adjacency(table, layout)
        network = read_bare_list(table, body, choices, two_mode)
        if is_open and not body.titles and may_be_adjacency(body.rows):
            network.notices.append(
                "Read each row as one tie, though it may be an agent and all its neighbours. "
                f"If so, give {option('read_as', 'adjacency-list')}."
            )
    return with_columns_apart(network) if two_mode else network
