"""Grudges and gossip: what each end of a tie recalls of the other.

A bout only notes who was misled. That is committed to memory when the next step begins, so a bout can be
played again, and what is recalled in a step rests on earlier steps alone.
"""

import numpy as np
from numpy.typing import NDArray

from memetics.core.compiling import index, large_rule, rule
from memetics.dynamics.settings import Settings
from memetics.dynamics.state import NEVER, NOBODY, State, degree
from memetics.games.encounter import WARNED, WRONGED


@rule
def remembers(state: State) -> bool:
    """Whether the run keeps any memory."""
    return len(state.recalls) > 0


@large_rule
def remember(state: State, step: int) -> None:
    """Commit the bout of the step before this one to memory."""
    misled, misled_at = state.misled.flat, state.misled_at.flat
    for end in range(state.misled.size):
        misled_at[end] = step - 1 if misled[end] else misled_at[end]


@rule
def forget(state: State, tie: int) -> None:
    """Leave a tie with no past."""
    for end in range(2):
        state.misled[tie, end], state.misled_at[tie, end] = 0, NEVER


def new_marks(state: State) -> NDArray[np.int32]:
    """Room for one thread of `recall`, which hands it back as it was."""
    return np.full(len(state.society) if remembers(state) else 0, NOBODY, np.int32)


@large_rule
def recall(
    state: State, settings: Settings, marks: NDArray[np.int32], step: int, start: int, stop: int
) -> None:
    """Work out what is recalled of a range of agents, by each of their neighbours, for a coming bout."""
    for agent in range(start, stop):
        victims = 0
        for place in range(state.first[agent], state.first[agent + 1]):
            end = _far_end(state, agent, index(place))
            is_wronged = int(state.misled_at.flat[end] >= step - settings.memory)
            state.recalls.flat[end], state.misled.flat[end] = WRONGED * is_wronged, 0
            victims += is_wronged
        if victims and settings.gossip:
            _warn_of(state, marks, index(agent))


@rule
def _far_end(state: State, agent: int, place: int) -> int:
    """The neighbour's end of the tie at one of an agent's places. End e of tie t is number 2t + e."""
    return 2 * index(state.tie[place]) + int(state.neighbour[place] > agent)


@rule
def _warn_of(state: State, marks: NDArray[np.int32], agent: int) -> None:
    """Each whom an agent has wronged warns the neighbours that they have in common."""
    places, unwarned = range(state.first[agent], state.first[agent + 1]), degree(state, agent)
    for place in places:
        marks[index(state.neighbour[place])] = _far_end(state, agent, index(place))
    for place in places:
        if unwarned and state.recalls.flat[_far_end(state, agent, index(place))] & WRONGED:
            victim = index(state.neighbour[place])
            for onward in range(state.first[victim], state.first[victim + 1]):
                hearer = index(state.neighbour[index(onward)])
                if marks[hearer] != NOBODY:
                    state.recalls.flat[index(marks[hearer])] |= WARNED
                    marks[hearer] = NOBODY
                    unwarned -= 1
    for place in places:
        marks[index(state.neighbour[place])] = NOBODY
