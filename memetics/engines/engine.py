"""What the two engines have in common, and a step's loops in Python. Each engine has its own of those."""

from typing import Any

import numpy as np

from memetics.dynamics import memory, shunning
from memetics.dynamics.bout import GameBuffers, buffers_for, encounters, new_earnings
from memetics.dynamics.schedule import NoEvents, take_step
from memetics.dynamics.settings import settings_for
from memetics.dynamics.state import State, list_neighbours
from memetics.dynamics.tally import tally_width, view_tally
from memetics.engines import kernels
from memetics.engines.history import Block
from memetics.parameters.schema import Parameters

_GAP = 16  # numbers between two threads' tallies, so that they share no cache line


class Engine:
    """Carries out the parts of a step on a state, in place."""

    longest_stride = 0  # how many steps it can take at once
    is_acting = False  # whether a verb of a Mesa agent may be running
    _move_ties = staticmethod(shunning.shun)
    _remember = staticmethod(memory.remember)

    def __init__(self, state: State, parameters: Parameters, threads: int = 1) -> None:
        self.state = state
        self.threads = threads
        self.earnings = new_earnings(parameters, len(state.society), threads)
        self.marks = [memory.new_marks(state) for _ in range(threads)]
        self.games = parameters.games
        self._make_tallies()
        self.configure(parameters)

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        # Pickling turns views into separate arrays. The tallies are empty between steps, so nothing is lost.
        self.__dict__.update(attributes)
        self._make_tallies()

    def _make_tallies(self) -> None:
        width = tally_width(self.games)
        self.numbers = np.zeros((self.threads, width + _GAP), np.int64)[:, :width]
        self.tallies = [view_tally(row, self.games) for row in self.numbers]

    def configure(self, parameters: Parameters) -> None:
        """Use these values from now on."""
        self.settings = settings_for(parameters)
        self.game_buffers: list[tuple[GameBuffers, ...]] = [
            buffers_for(parameters) for _ in range(self.threads)
        ]

    def remember(self, step: int) -> None:
        """Everyone commits the last bout to memory."""
        if memory.remembers(self.state):
            self._remember(self.state, step)

    def recall(self, step: int) -> None:
        """Everyone calls to mind what it knows of each neighbour."""
        if memory.remembers(self.state):
            memory.recall(self.state, self.settings, self.marks[0], step, 0, len(self.state.society))

    def learn(self, step: int) -> None:
        """Everyone imitates, and then mutates."""
        state, settings, agents = self.state, self.settings, len(self.state.society)
        if settings.random_order:
            kernels.update_in_random_order(state, settings, self.game_buffers[0], step)
        else:
            kernels.study_range(state, settings, step, 0, agents)
        kernels.change_range(state, settings, step, 0, agents)

    def shun(self, step: int) -> None:
        """Those deceived in the first game that is played on ties may move them."""
        if self.settings.shunning:
            game = shunning.shunned_game(self.games)
            self._move_ties(self.state, self.settings, shunning.new_chains(self.state), game, step)
            list_neighbours(self.state)

    def play(self, step: int) -> None:
        """Everyone plays a bout. It is added to the tallies."""
        state, settings, books = self.state, self.settings, (self.earnings, self.tallies[0])
        for buffers in self.game_buffers[0]:
            kernels.play_range(
                state, settings, buffers, *books, 0, step, 0, encounters(state, settings, buffers)
            )
        kernels.settle_range(state, settings, *books, 0, len(state.society))

    def payoff_of(self, agent: int) -> float:
        """An agent's payoff, or NaN."""
        return float(self.state.payoff[agent])

    def set_payoff(self, agent: int, payoff: float) -> None:
        """Overwrite what the next imitation sees."""
        self.state.payoff[agent] = payoff

    def report(self, block: Block, row: int) -> None:
        """Move the step that was just played into a row of a block."""
        self.numbers.sum(axis=0, out=block.tallies[row])
        self.numbers.fill(0)
        block.memes[row] = self.state.memes
        if block.payoff.size:
            block.payoff[row], block.copied[row] = self.state.payoff, self.state.copied

    def stride(self, first: int, steps: int, block: Block) -> None:
        """Take several steps that have no events and no shunning, and report them."""
        for row in range(steps):
            take_step(self, NoEvents(), first + row)
            self.report(block, row)
