"""The browser's engine: the fast engine's loops on one thread, behind one entry point."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from memetics.core.compiling import compiles_as, index, rule
from memetics.dynamics import memory, shunning
from memetics.dynamics.bout import Earnings, GameBuffers, encounters
from memetics.dynamics.placing import LISTED, Line, Placing, give, line_up
from memetics.dynamics.schedule import begin_step, hold_bout
from memetics.dynamics.settings import Settings
from memetics.dynamics.state import NOBODY, State, list_neighbours
from memetics.dynamics.tally import Tally
from memetics.engines import kernels
from memetics.engines.kernels import ORIGIN
from memetics.engines.pairs import play_ties

LIST_NEIGHBOURS, PLACE, BEGIN_STEP, HOLD_BOUT = range(4)  # what `act` can do. running.js has them too.
_Setting = tuple[State, Settings, Earnings, Tally]


class Lasting(NamedTuple):
    """What a run keeps when an event sets its parameters."""

    state: State
    earnings: Earnings
    tally: Tally
    marks: NDArray[np.int32]
    chains: shunning.Chains
    line: Line
    pairs: tuple[Any, ...]  # for each game its `Pairs`, or an empty tuple


class World(NamedTuple):
    lasting: Lasting
    settings: Settings
    game_buffers: tuple[GameBuffers, ...]
    shunned_game: int

    def remember(self, step: int) -> None:
        memory.remember(self.lasting.state, step)

    def recall(self, step: int) -> None:
        state = self.lasting.state
        if memory.remembers(state):
            memory.recall(state, self.settings, self.lasting.marks, step, ORIGIN, len(state.society))

    def learn(self, step: int) -> None:
        state, settings = self.lasting.state, self.settings
        if settings.random_order:
            kernels.update_in_random_order(state, settings, self.game_buffers, step)
        else:
            kernels.study_range(state, settings, step, ORIGIN, len(state.society))
        kernels.change_range(state, settings, step, ORIGIN, len(state.society))

    def shun(self, step: int) -> None:
        if self.settings.shunning:
            chains = self.lasting.chains
            chains.head[:] = NOBODY
            chains.seen[:] = NOBODY
            shunning.shun(self.lasting.state, self.settings, chains, self.shunned_game, step)
            list_neighbours(self.lasting.state)

    def play(self, step: int) -> None:
        state, earnings, tally = self.lasting[:3]
        _play_each(self.game_buffers, self.lasting.pairs, (state, self.settings, earnings, tally), step)
        kernels.settle_range(state, self.settings, earnings, tally, ORIGIN, len(state.society))


def act(deed: int, step: int, world: World, placing: Placing) -> None:
    """A step is BEGIN_STEP, then its events, and then HOLD_BOUT."""
    state, line = world.lasting.state, world.lasting.line
    if deed == LIST_NEIGHBOURS:
        list_neighbours(state)
    elif deed == BEGIN_STEP:
        begin_step(world, step)
    elif deed == HOLD_BOUT:
        hold_bout(world, step)
    else:
        if placing.where != LISTED:
            line_up(state, line, placing, world.settings.seed)
        for place in range(placing.first, placing.first + placing.many):
            agent = index(line.agents[place])
            give(state.memes, world.settings.genome, agent, placing, world.settings.seed)
            state.zealot[agent] = placing.zealots


@rule
def _play_first(game_buffers: Any, pairs: Any, setting: _Setting, step: int) -> None:
    (state, settings, earnings, tally), buffers = setting, game_buffers[0]
    first, last = _play_in_pairs(buffers, pairs[0], setting, step), encounters(state, settings, buffers)
    kernels.play_range(state, settings, buffers, earnings, tally, ORIGIN, step, first, last)


@rule
def _play_several(game_buffers: Any, pairs: Any, setting: _Setting, step: int) -> None:
    _play_first(game_buffers, pairs, setting, step)
    _play_each(game_buffers[1:], pairs[1:], setting, step)


def _play_each(game_buffers: Any, pairs: Any, setting: _Setting, step: int) -> None:
    _for_so_many(game_buffers)(game_buffers, pairs, setting, step)


# Each game's buffers have a type of their own, so compiled code cannot loop over them, but it can recurse.
@compiles_as(_play_each)
def _for_so_many(game_buffers: Any, *rest: Any) -> Callable[..., None]:
    return _play_first if len(game_buffers) == 1 else _play_several


def _play_in_pairs(buffers: GameBuffers, pairs: Any, setting: _Setting, step: int) -> int:
    """Gives how many encounters that was."""
    state, settings, earnings, tally = setting
    play_ties(state, settings, buffers, earnings, tally, pairs, ORIGIN, step, ORIGIN, len(state.ties))
    return len(state.ties)


@compiles_as(_play_in_pairs)
def _if_the_rules_can(buffers: Any, *rest: Any) -> Callable[..., int]:
    rules = buffers[GameBuffers._fields.index("rules")].instance_class
    return _play_in_pairs if hasattr(rules, "play_pairs") else lambda buffers, pairs, setting, step: ORIGIN
