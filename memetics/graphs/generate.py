"""Two societies on a graph of one family, made from a seed."""

from itertools import chain
from typing import Any

import networkx as nx
import numpy as np

from memetics.core.errors import InputError
from memetics.core.randomness import GRAPH, address, branch
from memetics.graphs.families import (
    MOST_SHORTCUT_DRAWS,
    check_family,
    check_share,
    shortcut_draws,
    society_sizes,
    swap_count,
    tie_count,
    torus_sides,
)
from memetics.graphs.mixing import mix
from memetics.graphs.social import SocialGraph
from memetics.graphs.ties import Ties, in_order

# Branches of the graph's key: 0 and 1 are the societies, and 3 is the bisection's.
_MIXING = 2
_NO_ATTRIBUTES: dict[str, Any] = {}


class _BareGraph(nx.Graph):
    """A graph whose nodes and edges share one empty table of attributes, which saves a third of its size."""

    def node_attr_dict_factory(self) -> dict[str, Any]:
        return _NO_ATTRIBUTES

    edge_attr_dict_factory = node_attr_dict_factory


def generate(
    family: str, agents: int, split: float, degree: int, rewiring: float, mixing: float, seed: int
) -> SocialGraph:
    """A graph of this family inside each society, then mixed. Society a's agents come first."""
    check_family(family, agents, split, degree, mixing)
    in_a, in_b = society_sizes(agents, split)
    society = np.repeat(np.array([0, 1], np.int8), [in_a, in_b])
    if family == "complete":
        return SocialGraph(agents, _complete(agents), society)
    key = address(seed, 0, GRAPH)
    if not (in_a and in_b):
        return SocialGraph(agents, _society(family, agents, degree, rewiring, branch(key, 0)), society)
    ties_a = _society(family, in_a, degree, rewiring, branch(key, 0))
    ties_b = _society(family, in_b, degree, rewiring, branch(key, 1)) + np.int32(in_a)
    swaps = swap_count(len(ties_a) + len(ties_b), mixing)
    return SocialGraph(agents, in_order(mix(ties_a, ties_b, swaps, branch(key, _MIXING))), society)


def _society(family: str, size: int, degree: int, rewiring: float, seed: int) -> Ties:
    if family == "ring":
        return _ring(size, degree)
    if family == "lattice":
        return _torus(size, degree)
    if family == "small-world":
        return _small_world(size, degree, rewiring, seed)
    if family == "scale-free":
        return _drain(nx.barabasi_albert_graph(size, degree // 2, seed, create_using=_BareGraph))
    # These two draw again after each clash, which on a dense graph takes for ever. So there they draw
    # the ties to leave out.
    dense = 2 * degree > size
    if family == "regular":
        drawn = size - 1 - degree if dense else degree
        ties = _drain(nx.random_regular_graph(drawn, size, seed, create_using=_BareGraph))
    else:
        count = tie_count(family, size, degree)
        drawn = tie_count("complete", size, degree) - count if dense else count
        ties = _drain(nx.gnm_random_graph(size, drawn, seed, create_using=_BareGraph))
    return _complete(size, without=ties) if dense else ties


def _small_world(size: int, degree: int, rewiring: float, seed: int) -> Ties:
    check_share("rewiring", rewiring)
    if shortcut_draws(size, degree, rewiring) > MOST_SHORTCUT_DRAWS:
        raise InputError(
            f"A small world of {size:,} agents and degree {degree:,} has almost no room for shortcuts. "
            "Lower degree or rewiring, or use the graph 'random'."
        )
    return _drain(nx.watts_strogatz_graph(size, degree, rewiring, seed, create_using=_BareGraph))


def _drain(graph: nx.Graph) -> Ties:
    """A graph's ties. It is emptied, since its own cycles of references would keep it in memory."""
    ends = np.fromiter(
        chain.from_iterable((one, other) for one, near in graph.adjacency() for other in near if one < other),
        np.int32,
    )
    graph.clear()
    return in_order(ends.reshape(-1, 2))


def _ring(size: int, degree: int) -> Ties:
    agents = np.arange(size, dtype=np.int32)
    return _tie_each(agents, [np.roll(agents, -reach) for reach in range(1, degree // 2 + 1)])


def _torus(size: int, degree: int) -> Ties:
    grid = np.arange(size, dtype=np.int32).reshape(torus_sides(size) or ())
    steps = [(0, 1), (1, 0), (1, 1), (1, -1)][: degree // 2]
    return _tie_each(grid.ravel(), [np.roll(grid, step, (0, 1)).ravel() for step in steps])


def _tie_each(agents: np.ndarray, partners: list[np.ndarray]) -> Ties:
    return in_order(np.concatenate([np.column_stack([agents, partner]) for partner in partners]))


def _complete(size: int, without: Ties | None = None) -> Ties:
    tied = ~np.tri(size, dtype=bool)
    if without is not None:
        tied[without[:, 0], without[:, 1]] = False
    return np.argwhere(tied).astype(np.int32, order="C")
