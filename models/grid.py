"""The social graph as a Mesa network. It shows the run's ties, and refuses edits."""

import inspect
from random import Random
from typing import Any, NoReturn

import networkx as nx
import numpy as np
from mesa.discrete_space import Cell, Network
from numpy.typing import NDArray

from memetics.core.errors import InputError
from memetics.graphs.social import SocialGraph
from memetics.graphs.supplied import to_networkx

_GRAPH_EDITS = (
    "add_node add_nodes_from remove_node remove_nodes_from add_edge add_edges_from add_weighted_edges_from "
    "remove_edge remove_edges_from clear clear_edges"
)


def refuse_edit(*_: Any, **__: Any) -> NoReturn:
    """Say how to change who plays whom."""
    raise InputError(
        "Editing the grid would not change who plays whom. Edit a copy, as in G = model.grid.G.copy(), and "
        'make a new model with graph=G, society_attr="society". To let ties move in mid-run, use shunning.'
    )


class _FixedCell(Cell):
    connect = disconnect = refuse_edit


class Grid(Network):
    """Its nodes are the agents' numbers."""

    add_cell = remove_cell = add_connection = remove_connection = refuse_edit

    def __init__(self, graph: SocialGraph, random: Random) -> None:
        no_layout = {"layout": None} if "layout" in inspect.signature(Network).parameters else {}
        super().__init__(to_networkx(graph), random=random, cell_klass=_FixedCell, **no_layout)
        self._ties = graph.ties
        for name in _GRAPH_EDITS.split():
            setattr(self.G, name, refuse_edit)

    def follow(self, ties: NDArray[np.int32]) -> None:
        """Move the ties to where shunning has put them."""
        if len(moved := np.flatnonzero((ties != self._ties).any(axis=1))):
            changes = (
                (self._ties, nx.Graph.remove_edge, Cell.disconnect),
                (ties, nx.Graph.add_edge, Cell.connect),
            )
            for ends, change_graph, change_cell in changes:
                for one, other in ends[moved].tolist():
                    change_graph(self.G, one, other)
                    change_cell(self[one], self[other])
                    change_cell(self[other], self[one])
            self._ties = ties.copy()

    def _connect_single_cell(self, cell: Cell) -> None:
        for other in self.G.neighbors(cell.coordinate):
            Cell.connect(cell, self[other], other)
