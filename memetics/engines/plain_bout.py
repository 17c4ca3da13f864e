"""A bout of the plain engine: the books of one round of games, which agents ask for one by one."""

import math
from collections.abc import Callable
from functools import cached_property

import numpy as np

from memetics.core.errors import InputError
from memetics.dynamics import bout
from memetics.dynamics.state import KIN, STRANGER, State, degree
from memetics.dynamics.tally import EARNED, HOW_MANY, Tally
from memetics.engines.engine import Engine
from memetics.games.encounter import blend

OwnRivalry = Callable[[int, int], float | None]  # an agent's, towards an audience, if it has one


class Bout:
    """An encounter is played once, whichever of its players asks for it first."""

    def __init__(
        self, engine: Engine, key: int, state: State, tally: Tally, rivalry: OwnRivalry | None
    ) -> None:
        self.state, self._memes = state, state.memes.copy()
        self._settings, self._earnings, self._buffers = (
            engine.settings,
            engine.earnings,
            engine.game_buffers[0],
        )
        self._key, self._tally, self._own_rivalry = key, tally, rivalry
        self._earnings.earned[:] = self._earnings.tables[:] = 0
        self._ties: dict[int, dict[int, int]] = {}  # by agent and neighbour
        self._held: set[tuple[int, int]] = set()
        self._done: set[int] = set()  # those who have played all their games
        self._settled: set[int] = set()

    def meet(self, agent: int, neighbour: int) -> None:
        """The game on the tie between two, or in a game with tables, the table that the neighbour hosts."""
        if agent not in self._ties:
            places = slice(*self.state.first[agent : agent + 2].tolist())
            neighbours, ties = self.state.neighbour[places].tolist(), self.state.tie[places].tolist()
            self._ties[agent] = dict(zip(neighbours, ties, strict=True))
        self._hold(self._ties[agent][neighbour], neighbour)

    def host(self, agent: int) -> None:
        """An agent's own table, its game against itself, or the meetings of sides that have it."""
        if self._buffers[0].side_size:
            for number in self._meetings_of_sides.get(agent, ()):
                self._hold(number, agent)
        else:
            self._hold(len(self.state.ties) + agent, agent)
        self._done.add(agent)

    def play_all(self, agent: int) -> None:
        """All of an agent's games."""
        for neighbour in self.state.neighbour[self.state.first[agent] : self.state.first[agent + 1]].tolist():
            self.meet(agent, neighbour)
        self.host(agent)

    def settle(self, agent: int) -> None:
        """Turn an agent's earnings into its payoff, unless that has been done."""
        if agent not in self._settled:
            self._settled.add(agent)
            bout.settle(self.state, self._settings, self._earnings, self._tally, agent)

    def payoff_of(self, agent: int) -> float:
        """This bout's once the agent has played, and until then the last one's."""
        if agent in self._done:
            self.settle(agent)
        return float(self.state.payoff[agent])

    def set_payoff(self, agent: int, payoff: float) -> None:
        """Change an agent's payoff, also in the measures."""
        if agent not in self._done and agent not in self._settled:
            raise InputError(
                "That agent has not played yet, and its games would undo this. Set payoffs in settle."
            )
        self.settle(agent)
        players = self._tally.players[-1, self.state.society[agent]]
        for times, value in ((-1, float(self.state.payoff[agent])), (1, payoff)):
            if not math.isnan(value):
                players[HOW_MANY] += times
                players[EARNED] += times * bout.rounded(value * self._settings.unit)
        self.state.payoff[agent] = payoff

    def close(self) -> None:
        """Count everyone as they now are. One who never settled keeps the payoff that it had, or has 0."""
        for agent in sorted({*range(len(self.state.society))} - self._settled):
            kept = float(np.nan_to_num(self.state.payoff[agent]))
            self.settle(agent)
            if degree(self.state, agent):
                self.set_payoff(agent, kept)
        if (self.state.memes != self._memes).any():  # a verb has changed some, perhaps once they were counted
            self._tally.census[:] = 0
            for agent, society in enumerate(self.state.society.tolist()):
                bout.count_memes(self.state.memes, self._tally, agent, society, 1)

    @cached_property
    def _meetings_of_sides(self) -> dict[int, list[int]]:
        """The numbers of those that each agent sits at."""
        state, buffers, found = self.state, self._buffers[0], dict[int, list[int]]()
        for number in range(len(state.ties), bout.encounters(state, self._settings, buffers)):
            seats = bout.take_seats(state, buffers, number, bout.encounter_key(self._key, buffers, number))
            for agent in buffers.agent[:seats].tolist():
                found.setdefault(agent, []).append(number)
        return found

    def _hold(self, tie: int, host: int) -> None:
        state, settings = self.state, self._settings
        for buffers in self._buffers:
            number = tie if buffers.table_size == bout.ON_TIES else host
            if (buffers.game, number) not in self._held and number < bout.encounters(
                state, settings, buffers
            ):
                self._held.add((buffers.game, number))
                books = self._earnings, self._tally
                seats = bout.hold_encounter(state, settings, buffers, *books, 0, number, self._key)
                if self._own_rivalry:
                    self._pay_by_own_rivalries(buffers, seats, self._own_rivalry)

    def _pay_by_own_rivalries(self, buffers: bout.GameBuffers, seats: int, own_rivalry: OwnRivalry) -> None:
        encounter = buffers.encounter
        audience = STRANGER if len({*encounter.society[:seats].tolist()}) > 1 else KIN
        for seat, agent in enumerate(buffers.agent[:seats].tolist()):
            if (rivalry := own_rivalry(agent, audience)) is not None:
                earned = blend(int(encounter.cooperative[seat]), int(encounter.competitive[seat]), rivalry)
                more = earned - bout.earned_by(self._settings, encounter, seat, audience)
                self._earnings.earned[0, buffers.game, agent] += more
                self._tally.seats[buffers.game, encounter.society[seat], audience, EARNED] += more
