"""The usual imitation, Fermi's, as three short loops in place of `study_range`'s one.

The first loop only draws, so the processor does several agents at once. The others have no branch that
hangs on a draw, which it would guess wrong half of the time. Together they are about five times as fast.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from memetics.core.compiling import index, large_rule, rule
from memetics.core.randomness import IMITATE, address, branch, uniform
from memetics.dynamics.settings import FERMI, Settings
from memetics.dynamics.state import LEARNER, MODEL, NOBODY, State, degree
from memetics.dynamics.update_rules import ACCEPT, any_place, fermi_copies
from memetics.engines.kernels import ORIGIN

_BATCH = 512  # agents, whose lots stay in the nearest cache


class Lots(NamedTuple):
    """What a batch of agents has drawn."""

    place: NDArray[np.int32]  # of the neighbour that it looks at
    draw: NDArray[np.float64]

    def study(self, state: State, settings: Settings, step: int) -> None:
        study_in_passes(state, settings, self, step, ORIGIN, len(state.society))


def new_lots() -> Lots:
    """Room for one thread."""
    return Lots(np.zeros(_BATCH, np.int32), np.zeros(_BATCH))


def can_study_in_passes(state: State, settings: Settings) -> bool:
    """Whether there is one game, and whole memeplexes are copied from any neighbour by Fermi's rule."""
    is_open = settings.openness[0] >= 1 and settings.openness[1] >= 1
    return settings.rule == FERMI and is_open and not settings.meme_by_meme and state.memes.shape[1] == 1


@large_rule
def study_in_passes(state: State, settings: Settings, lots: Lots, step: int, start: int, stop: int) -> None:
    """What `study_range` does, to the same result."""
    key = address(settings.seed, step, IMITATE)
    for first in range(start, stop, _BATCH):
        agents = index(min(_BATCH, stop - first))
        _draw(state, lots, key, index(first), agents)
        _choose(state, settings, lots, index(first), agents)
        _write(state, index(first), agents)


@rule
def _draw(state: State, lots: Lots, key: int, first: int, agents: int) -> None:
    for number in range(agents):
        own_key = branch(key, first + number)
        lots.place[number] = any_place(state, first + number, own_key)
        lots.draw[number] = uniform(own_key, ACCEPT)


@rule
def _choose(state: State, settings: Settings, lots: Lots, first: int, agents: int) -> None:
    lessons = state.lessons.flat
    for number in range(agents):
        agent, model = first + number, NOBODY
        if degree(state, agent) and not state.zealot[agent]:
            other = index(state.neighbour[index(lots.place[number])])
            copies = fermi_copies(settings, state.payoff[other] - state.payoff[agent], lots.draw[number])
            model = other | (int(copies) - 1)  # NOBODY is −1, which has every bit set
        lessons[2 * agent + LEARNER], lessons[2 * agent + MODEL] = agent, model


@rule
def _write(state: State, first: int, agents: int) -> None:
    lessons, memes, learned = state.lessons.flat, state.memes.flat, state.learned.flat
    for number in range(agents):
        agent = first + number
        model = lessons[2 * agent + MODEL]
        source = index(model + ((agent - model) & (model >> 31)))  # the agent itself, if it has no model
        for audience in range(2):
            learned[2 * agent + audience] = memes[2 * source + audience]
