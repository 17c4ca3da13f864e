"""Graphs from networkx, and back."""

from collections.abc import Hashable, Sequence
from numbers import Real

import networkx as nx
import numpy as np

from memetics.core.errors import InputError, unknown
from memetics.graphs.families import NAMED_GRAPHS
from memetics.graphs.names import as_text
from memetics.graphs.network import Network, check_size, record_attributes
from memetics.graphs.simplifying import social_graph
from memetics.graphs.social import SocialGraph

_PLACE = "the graph"


def from_networkx(
    graph: nx.Graph, society_attr: str | None = None, societies: str | Sequence[str] | None = None
) -> SocialGraph:
    """Any networkx graph as a social graph. With no `society_attr`, it is not yet divided.

    Agents are numbered in the order of their names, so the order in which nodes were added changes nothing.
    """
    if not isinstance(graph, nx.Graph):
        raise InputError(f"graph must be a networkx graph, not a {type(graph).__name__}.")
    check_size(_PLACE, len(graph), graph.number_of_edges())
    # Sorting by type settles the order of nodes with one name, such as 1 and "1".
    nodes = sorted(graph, key=lambda node: type(node).__name__)
    position = {node: agent for agent, node in enumerate(nodes)}
    ends = np.fromiter((position[node] for tie in graph.edges() for node in tie), np.int32).reshape(-1, 2)
    network = Network(
        _PLACE,
        [_name(node, agent) for agent, node in enumerate(nodes)],
        ends,
        directed=len(ends) if graph.is_directed() else 0,
        weights=[float(weight) for *_, weight in graph.edges(data="weight") if isinstance(weight, Real)],
    )
    if society_attr is not None:
        for node, values in graph.nodes(data=True):
            record_attributes(network.attributes, position[node], values)
    return social_graph(network, society_attr, societies)


def named_graph(
    name: str, society_attr: str | None = None, societies: str | Sequence[str] | None = None
) -> SocialGraph:
    """A real network that needs no file. "karate" is Zachary's club, unweighted and divided as it split."""
    if name not in NAMED_GRAPHS:
        raise unknown("named graph", name, NAMED_GRAPHS)
    club = nx.karate_club_graph()
    nx.set_edge_attributes(club, 1, "weight")
    return from_networkx(club, society_attr or "club", societies)


def to_networkx(graph: SocialGraph) -> nx.Graph:
    """Nodes are the agents' numbers, with the attributes `name` and `society` ("a" or "b") if known."""
    result = nx.empty_graph(graph.agents)
    result.add_edges_from(graph.ties.tolist())
    if graph.names:
        nx.set_node_attributes(result, dict(enumerate(graph.names)), "name")
    if graph.society is not None:
        letters = ("ab"[society] for society in graph.society.tolist())
        nx.set_node_attributes(result, dict(enumerate(letters)), "society")
    return result


def _name(node: Hashable, position: int) -> str:
    # A plain object prints as its address in memory, which differs from one process to the next.
    name = as_text(node)
    return str(position) if not isinstance(node, str) and " at 0x" in name else name
