"""Two societies for a graph that came with none, with few ties between them.

Random marks diffuse along the ties until they differ mostly between communities. The graph is cut where
the marks are lowest, and agents then trade places while that helps. All of it is in whole numbers, so
every machine gives the same answer.
"""

import heapq
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from memetics.core.randomness import GRAPH, address, branch, branches
from memetics.graphs.families import check_share, society_sizes
from memetics.graphs.social import SocialGraph

Sides = NDArray[np.int8]

# These numbers are part of every released run on a graph that was divided here.
_BISECTION = 3  # the branch of the graph's key
_MARK_BITS = 30
_MOST_STARTS, _START_BUDGET = 32, 200_000  # a budget is divided by the agents and ties of the graph
_FEWEST_SPREADS, _MOST_SPREADS, _SPREAD_BUDGET = 60, 2048, 300_000_000
_MOST_PASSES = 8
_PATIENCE = 50  # trades that may fail to help before a pass ends


def divide(graph: SocialGraph, split: float, seed: int) -> SocialGraph:
    """The graph with the share `split` of its agents in society a, and the rest in b."""
    check_share("split", split)
    in_a, in_b = society_sizes(graph.agents, split)
    if in_a and in_b:
        society = _bisect(graph, in_a, branch(address(seed, 0, GRAPH), _BISECTION))
    else:
        society = np.full(graph.agents, 0 if in_a else 1, np.int8)
    return replace(graph, society=society, society_names=None)


def _bisect(graph: SocialGraph, in_a: int, key: int) -> Sides:
    first, second = graph.ties.T
    ends = np.concatenate([first, second]), np.concatenate([second, first])
    neighbours = csr_array((np.ones(2 * len(first), np.int64), ends), shape=(graph.agents, graph.agents))
    size = graph.agents + len(first)
    starts = min(max(_START_BUDGET // size, 1), _MOST_STARTS)
    spreads = min(max(_SPREAD_BUDGET // size, _FEWEST_SPREADS), _MOST_SPREADS, 8 * graph.agents)

    def cut(sides: Sides) -> int:
        return int(np.count_nonzero(sides[first] != sides[second]))

    found = []
    for start in range(starts):
        # Most starts spread less than the first, so that they do not all settle on the same cut.
        length = spreads >> start % spreads.bit_length()
        order = np.argsort(_diffuse(neighbours, length, branch(key, start)), kind="stable")
        from_each_end = [_lowest_in_a(ranked, in_a) for ranked in (order, order[::-1])]
        found.append(_refine(neighbours, min(from_each_end, key=cut)))
    return min(found, key=cut)


def _lowest_in_a(order: NDArray[np.intp], in_a: int) -> Sides:
    sides = np.ones(len(order), np.int8)
    sides[order[:in_a]] = 0
    return sides


def _diffuse(neighbours: csr_array, spreads: int, key: int) -> NDArray[np.int64]:
    """Power iteration towards the random walk's second eigenvector, in fixed point."""
    agents = neighbours.shape[0]
    # Adding the mean degree keeps the marks from gathering in some small, loosely tied corner.
    weight = np.diff(neighbours.indptr).astype(np.int64) + neighbours.nnz // agents + 1
    total = weight.sum()
    marks = branches(key, agents) >> (63 - _MARK_BITS)
    for _ in range(spreads):
        marks -= (marks * weight).sum() // total
        excess = int(np.abs(marks).max()).bit_length() - _MARK_BITS
        marks = marks >> excess if excess > 0 else marks << -excess
        marks = marks // 2 + (neighbours @ marks) // weight
    return marks


def _refine(neighbours: csr_array, sides: Sides) -> Sides:
    for _ in range(_MOST_PASSES):
        movers = _best_trades(neighbours, sides)
        if not movers:
            break
        sides[movers] ^= 1
    return sides


def _best_trades(neighbours: csr_array, sides: Sides) -> list[int]:
    """One pass in the manner of Fiduccia and Mattheyses: the agents whose moving most shrinks the cut.

    The sides take turns to give up their cheapest agent, even at a loss, and the best point is kept.
    """
    sign = 1 - 2 * sides.astype(np.int64)
    costs = sign * (neighbours @ sign)  # ties to its own side, less ties to the other
    cost, side_of = costs.tolist(), sides.tolist()
    queues = []
    for side in (0, 1):
        members = np.flatnonzero(sides == side)
        members = members[np.argsort(costs[members], kind="stable")]
        queues.append(list(zip(costs[members].tolist(), members.tolist(), strict=True)))
    moved: dict[int, None] = {}
    change = best_change = best_count = 0
    most_moves = 2 * min(map(len, queues))
    while len(moved) < min(most_moves, best_count + 2 * _PATIENCE):
        for side in (0, 1):
            price, agent = heapq.heappop(queues[side])
            while agent in moved or price != cost[agent]:
                price, agent = heapq.heappop(queues[side])
            moved[agent] = None
            change += price
            for other in neighbours.indices[neighbours.indptr[agent] : neighbours.indptr[agent + 1]].tolist():
                if other not in moved:
                    cost[other] += -2 if side_of[other] == side else 2
                    heapq.heappush(queues[side_of[other]], (cost[other], other))
        if change < best_change:
            best_change, best_count = change, len(moved)
    return list(moved)[:best_count]
