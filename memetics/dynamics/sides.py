"""Two sides across the border: the ends of a tie that is drawn by lot, each with its nearest kin."""

import numpy as np
from numpy.typing import NDArray

from memetics.core.compiling import index, large_rule, rule
from memetics.core.randomness import below, branch
from memetics.dynamics.state import State

_TIE, _NEARNESS = range(2)  # a draw and a branch of the seating's key


@rule
def meetings_of_sides(state: State, side_size: int) -> int:
    """How many a bout has."""
    return len(state.society) // (2 * side_size)


@large_rule
def muster(state: State, seated: NDArray[np.int64], side_size: int, key: int) -> int:
    """Seat society a's side, and then b's. Gives how many sat down, which is 0 if a side cannot be filled."""
    tie = index(state.border[1 + below(key, _TIE, int(state.border[0]))])
    for end in range(2):
        leader = index(state.ties[tie, end])
        first = index(state.society[leader]) * side_size
        if not _fill(state, seated[first : first + side_size], leader, branch(key, _NEARNESS)):
            return 0
    return 2 * side_size


@rule
def _fill(state: State, side: NDArray[np.int64], leader: int, key: int) -> bool:
    """Outwards from the leader, along ties between kin. Among those equally near, a lot gives the order."""
    side[0] = leader
    nearer, ring, filled = 0, 1, 1  # the last ring of neighbours starts at `nearer`, and the next at `ring`
    while filled < len(side) and nearer < ring:
        for seat in range(nearer, ring):
            for place in range(state.first[side[seat]], state.first[side[seat] + 1]):
                other = index(state.neighbour[place])
                if state.society[other] == state.society[leader] and not _is_among(side, filled, other):
                    filled = _insert(side, ring, filled, other, key)
        nearer, ring = ring, filled
    return filled == len(side)


@rule
def _is_among(side: NDArray[np.int64], filled: int, agent: int) -> bool:
    found = False
    for seat in range(filled):
        found |= side[seat] == agent
    return found


@rule
def _insert(side: NDArray[np.int64], ring: int, filled: int, agent: int, key: int) -> int:
    """Into the outermost ring, by its lot. Whoever then stands past the end is left out."""
    seat = filled
    while seat > ring and branch(key, side[seat - 1]) > branch(key, agent):
        if seat < len(side):
            side[seat] = side[seat - 1]
        seat -= 1
    if seat < len(side):
        side[seat] = agent
    return min(filled + 1, len(side))
