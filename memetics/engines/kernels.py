"""The fast engine's loops. Each does its part of a step for a range of agents or encounters."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from memetics.core.compiling import index, large_rule, rule
from memetics.core.randomness import IMITATE, MUTATE, address, branch
from memetics.dynamics.bout import Earnings, GameBuffers, bout_key, hold_encounter, settle
from memetics.dynamics.imitation import study, update_at_random
from memetics.dynamics.mutation import mutate
from memetics.dynamics.settings import Settings
from memetics.dynamics.standing import LastBout
from memetics.dynamics.state import MODEL, NOBODY, State
from memetics.dynamics.tally import Tally

ORIGIN: Any = np.int64(0)  # as an argument, where a literal 0 would compile a loop once more


@large_rule
def study_range(state: State, settings: Settings, step: int, start: int, stop: int) -> None:
    """The first half of synchronous imitation."""
    key = address(settings.seed, step, IMITATE)
    for agent in range(start, stop):
        study(state, settings, LastBout(), index(agent), index(agent), branch(key, agent))


@large_rule
def update_in_random_order(
    state: State, settings: Settings, game_buffers: tuple[GameBuffers, ...], step: int
) -> None:
    """All of a step's single updates. Each depends on the last, so threads cannot share them."""
    for agent in range(len(state.society)):
        state.copied[agent] = NOBODY
    for update in range(len(state.society)):
        update_at_random(state, settings, game_buffers, step, update)


@large_rule
def change_range(state: State, settings: Settings, step: int, start: int, stop: int) -> None:
    """The second half of synchronous imitation, and then mutation."""
    if not settings.random_order:
        _adopt_all(state, start, stop)
    if settings.mutation > 0:
        key = address(settings.seed, step, MUTATE)
        for agent in range(start, stop):
            mutate(state, settings, agent, branch(key, agent))


@rule
def _adopt_all(state: State, start: int, stop: int) -> None:
    """`adopt` for each. In synchronous order lesson n is agent n's, so it comes down to copying."""
    copy_into(state.memes[start:stop], state.learned[start:stop])
    copied, lessons = state.copied[start:stop], state.lessons[start:stop].flat
    for agent in range(len(copied)):
        copied[agent] = lessons[2 * agent + MODEL]


@rule
def copy_into(target: NDArray[Any], source: NDArray[Any]) -> None:
    """`target[:] = source`, for which Numba would want to make an array."""
    to, values = target.flat, source.flat
    for place in range(source.size):
        to[place] = values[place]


@large_rule
def play_range(
    state: State,
    settings: Settings,
    buffers: GameBuffers,
    earnings: Earnings,
    tally: Tally,
    thread: int,
    step: int,
    start: int,
    stop: int,
) -> None:
    """Play encounters."""
    bout = bout_key(settings, step)
    for number in range(start, stop):
        hold_encounter(state, settings, buffers, earnings, tally, thread, number, bout)


@large_rule
def settle_range(
    state: State, settings: Settings, earnings: Earnings, tally: Tally, start: int, stop: int
) -> None:
    """End a bout."""
    # The first arm is the usual case. Knowing that, the compiler drops the inner loops from it.
    is_one_game = state.memes.shape[1:] == (1, 2) and len(tally.census) == 1
    if is_one_game and len(earnings.earned) == 1 and earnings.on_ties[0]:
        _settle_each(state, settings, earnings, tally, start, stop)
    else:
        _settle_each(state, settings, earnings, tally, start, stop)


@rule
def _settle_each(
    state: State, settings: Settings, earnings: Earnings, tally: Tally, start: int, stop: int
) -> None:
    for agent in range(start, stop):
        settle(state, settings, earnings, tally, index(agent))
