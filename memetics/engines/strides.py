"""Many steps in one compiled call, on one thread. A small run's step costs little more than four calls do."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from memetics.core.compiling import large_rule, method, rule
from memetics.dynamics.bout import Earnings, GameBuffers
from memetics.dynamics.schedule import NoEvents, hold_bout, take_step
from memetics.dynamics.settings import Settings
from memetics.dynamics.state import State
from memetics.dynamics.tally import Tally
from memetics.engines.kernels import ORIGIN, change_range, copy_into, settle_range, study_range
from memetics.engines.pairs import play_ties
from memetics.games.encounter import Pairs


class OneByOne(NamedTuple):
    """Any synchronous imitation. `fermi_batch.Lots` does the usual kind sooner."""

    def study(self, state: State, settings: Settings, step: int) -> None:
        study_range(state, settings, step, ORIGIN, len(state.society))


@method
def study(how: Any, state: State, settings: Settings, step: int) -> None:
    how.study(state, settings, step)


@rule
def learn_together(state: State, settings: Settings, how: Any, step: int) -> None:
    """Everyone imitates at the same time, and then mutates."""
    study(how, state, settings, step)
    change_range(state, settings, step, ORIGIN, len(state.society))


class Paired(NamedTuple):
    """An engine for one game that plays its ties in pairs, where nobody remembers or shuns."""

    state: State
    settings: Settings
    buffers: GameBuffers
    studying: Any
    pairs: Pairs
    earnings: Earnings
    tally: Tally
    numbers: NDArray[np.int64]  # the row of which the tally is a view

    def remember(self, step: int) -> None:
        pass

    def recall(self, step: int) -> None:
        pass

    def learn(self, step: int) -> None:
        learn_together(self.state, self.settings, self.studying, step)

    def shun(self, step: int) -> None:
        pass

    def play(self, step: int) -> None:
        state, settings, earnings, tally = self.state, self.settings, self.earnings, self.tally
        ties = len(state.ties)
        play_ties(state, settings, self.buffers, earnings, tally, self.pairs, ORIGIN, step, ORIGIN, ties)
        settle_range(state, settings, earnings, tally, ORIGIN, len(state.society))


def play_steps(engine: Paired, block: Any, first: int, steps: int) -> None:
    """What `Engine.stride` does. With no steps it holds the bout of `first`, to spare a kernel."""
    if not steps:
        hold_bout(engine, first)
    for row in range(steps):
        take_step(engine, NoEvents(), first + row)
        report(engine.state, engine.numbers, block, row)
        engine.numbers[:] = 0


@large_rule
def report(state: State, numbers: NDArray[np.int64], block: Any, row: int) -> None:
    """Copy the step that was just played into a row of a block."""
    copy_into(block.tallies[row], numbers)
    copy_into(block.memes[row], state.memes)
    if block.payoff.size:
        copy_into(block.payoff[row], state.payoff)
        copy_into(block.copied[row], state.copied)
