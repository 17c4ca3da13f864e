"""Everything that a society is at one step, as arrays. Mesa agents are views of it, and rewind is a copy."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from memetics.core.compiling import compiles_as, index, large_rule, rule
from memetics.games.interface import Game
from memetics.graphs.social import SocialGraph

KIN, STRANGER = range(2)
NOBODY = -1
NEVER = -(1 << 30)  # in place of a step: longer ago than any memory reaches
LEARNER, MODEL = range(2)  # the columns of `lessons`


class State(NamedTuple):
    """The arrays are changed in place. Each comment gives an array's axes."""

    society: NDArray[np.int8]  # (agent)
    ties: NDArray[np.int32]  # (tie, end), the lower agent first. A tie keeps its number when it moves.
    first: NDArray[np.int32]  # (agent + 1): an agent's places in the next two arrays start here
    neighbour: NDArray[np.int32]  # (place)
    tie: NDArray[np.int32]  # (place): the tie to that neighbour
    memes: NDArray[
        np.int16
    ]  # (agent, game, audience): the number of a strategy. Invention adds rows: see `genome`.
    zealot: NDArray[np.bool_]  # (agent)
    payoff: NDArray[np.float64]  # (agent), from the last bout; NaN if it played nothing
    played: NDArray[np.float32]  # (agent): its encounters in that bout, as a mean over the games
    # (game, tie, end): the chance, out of ONE, that this end was deceived in the last bout. In a game with
    # tables, the host's end says whether the host or this guest was deceived at the host's table.
    deceived: NDArray[np.int32]
    lessons: NDArray[np.int32]  # (update, 2): who learnt from whom in this step, in order
    learned: NDArray[np.int16]  # (update, game, audience): the learner's memes then, before any mutation
    copied: NDArray[np.int32]  # (agent): whom it copied in this step
    border: NDArray[np.int32]  # only if sides meet: how many ties cross the border, and then those ties
    # The rest have no rows unless a meme remembers.
    misled: NDArray[np.int8]  # (tie, end): 1 if the other end misled this one in the last bout
    misled_at: NDArray[np.int32]  # (tie, end): the last step before this one in which it did, or NEVER
    recalls: NDArray[np.int8]  # (tie, end): WRONGED and WARNED, as this end recalled them in the last bout


def new_state(graph: SocialGraph, memes: NDArray[np.int16], games: tuple[Game, ...] = ()) -> State:
    """The state before the first bout."""
    assert graph.society is not None
    agents, ties = graph.agents, len(graph.ties)
    remembered = ties if any(game.recalls() for game in games) else 0
    state = State(
        society=np.array(graph.society, np.int8),
        ties=np.array(graph.ties, np.int32, order="C").reshape(ties, 2),
        first=np.zeros(agents + 1, np.int32),
        neighbour=np.zeros(2 * ties, np.int32),
        tie=np.zeros(2 * ties, np.int32),
        memes=memes,
        zealot=np.zeros(agents, np.bool_),
        payoff=np.full(agents, np.nan),
        played=np.zeros(agents, np.float32),
        deceived=np.zeros((len(games) or memes.shape[1], ties, 2), np.int32),
        lessons=np.full((agents, 2), NOBODY, np.int32),
        learned=memes.copy(),
        copied=np.full(agents, NOBODY, np.int32),
        border=np.zeros(ties + 1 if any(game.side_size for game in games) else 0, np.int32),
        misled=np.zeros((remembered, 2), np.int8),
        misled_at=np.full((remembered, 2), NEVER, np.int32),
        recalls=np.zeros((remembered, 2), np.int8),
    )
    list_neighbours(state)
    return state


def list_neighbours(state: State) -> None:
    """Work out each agent's neighbours from the ties, in the order of the ties."""
    state.ties.sort(axis=1)
    ends = state.ties.reshape(-1)
    order = np.argsort(ends, kind="stable")
    state.first[1:] = np.cumsum(np.bincount(ends, minlength=len(state.society)))
    state.neighbour[:] = ends[order ^ 1]
    state.tie[:] = order >> 1
    if len(state.border):
        crossing = np.flatnonzero(np.not_equal(*state.society[state.ties.T]))
        state.border[: 1 + len(crossing)] = np.append(len(crossing), crossing)


@large_rule
def _list_by_counting(state: State) -> None:
    state.first[:] = 0
    state.border[:1] = 0
    for tie in range(len(state.ties)):
        one, other = state.ties[tie, 0], state.ties[tie, 1]
        state.ties[tie, 0], state.ties[tie, 1] = min(one, other), max(one, other)
        state.first[one] += 1
        state.first[other] += 1
        if len(state.border) and state.society[one] != state.society[other]:
            state.border[0] += 1
            state.border[state.border[0]] = tie
    for agent in range(len(state.society)):
        state.first[agent + 1] += state.first[agent]
    for end in range(state.ties.size - 1, -1, -1):  # each agent's places fill from their end
        agent = state.ties[end >> 1, end & 1]
        state.first[agent] -= 1
        state.neighbour[state.first[agent]] = state.ties[end >> 1, 1 - (end & 1)]
        state.tie[state.first[agent]] = end >> 1


compiles_as(list_neighbours)(lambda state: lambda state: _list_by_counting(state))


def copy_of(state: State) -> State:
    """A state that shares nothing with this one."""
    return State._make(array.copy() for array in state)


@rule
def degree(state: State, agent: int) -> int:
    """How many neighbours an agent has."""
    return index(state.first[agent + 1] - state.first[agent])
