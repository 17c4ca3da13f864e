"""The plain engine: it lets the Mesa model's agents act, and keeps the books of what their verbs do."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from memetics.core.errors import InputError
from memetics.core.randomness import MUTATE, address, branch
from memetics.dynamics import bout, imitation
from memetics.dynamics.settings import BIRTH_DEATH, CONFORM
from memetics.dynamics.standing import Standing
from memetics.dynamics.state import LEARNER, MODEL, NOBODY, State
from memetics.dynamics.tally import Tally, view_tally
from memetics.dynamics.update_rules import choose_model, heeds
from memetics.engines.engine import Engine
from memetics.parameters.schema import Parameters


class PlainEngine(Engine):
    """`model` is the SocietyModel. Agents are given and returned as its citizens."""

    def __init__(self, model: Any, state: State, parameters: Parameters) -> None:
        super().__init__(state, parameters)
        self.model = model
        self.step = 0
        self.bout: Bout | None = None  # the one being played
        self._update: int | None = None  # in random order, the number of the present one
        self._parent = NOBODY  # under birth-death, the one who was drawn for it
        self._noted: dict[int, int] = {}  # for each update whose lesson is not yet adopted, its model

    def learn(self, step: int) -> None:
        state, self.step = self.state, step
        state.copied.fill(NOBODY)
        state.lessons[:, LEARNER], state.lessons[:, MODEL] = np.arange(len(state.society)), NOBODY
        state.learned[:], self._noted = state.memes, {}
        self.model.agents_learn(step)

    def play(self, step: int) -> None:
        self.bout = Bout(self, bout.bout_key(self.settings, step), self.state, self.earnings, self.tallies[0])
        self.model.agents_play(step)
        self.bout = None

    def learners_by_lot(self) -> Iterator[Any]:
        """The learner of each single update. During one, payoffs come from a bout of its own."""
        state, settings = self.state, self.settings
        scratch = state._replace(played=state.played.copy(), deceived=state.deceived.copy())
        tally = view_tally(np.zeros_like(self.numbers[0]), self.games)
        for update in range(len(state.society)):
            key, bout_key = imitation.update_keys(settings, self.step, update)
            self.bout = Bout(
                self, bout_key, scratch._replace(payoff=state.payoff.copy()), self.earnings, tally
            )
            self._update = update
            learner, self._parent = imitation.draw_learner(state, settings, self, update, key)
            imitation.write_lesson(state, settings, update, learner, NOBODY, key)
            yield self.model.citizen(learner)
            self.earnings.earned[:] = self.earnings.tables[:] = 0
        self.bout = self._update = None

    def standing(self, state: State, settings: Any, agent: int) -> Standing:
        """What the update rules ask. In random order, the agent plays and settles when it is first asked."""
        if self.bout and agent not in self.bout.settled:
            citizen = self.model.citizen(agent)
            citizen.play(self.step)
            citizen.settle()
        books = self.bout.state if self.bout else state
        return Standing(float(books.payoff[agent]), float(books.played[agent]))

    def model_by_rule(self, learner: Any) -> Any:
        """Whom the parameter `rule` has a learner copy, or None."""
        state, settings, (_, key) = self.state, self.settings, self._update_of(learner)
        if settings.rule == BIRTH_DEATH:
            is_heeded = self._parent != NOBODY and heeds(state, settings, learner.number, self._parent, key)
            model = self._parent if is_heeded else NOBODY
        else:
            model = choose_model(state, settings, self, learner.number, key)
        return None if model == NOBODY else self.model.citizen(int(model))

    def note_lesson(self, learner: Any, model: Any) -> None:
        """Write down the memes that a learner is to take."""
        state, settings, (update, key) = self.state, self.settings, self._update_of(learner)
        if model is not None:
            imitation.write_lesson(state, settings, update, learner.number, model.number, key)
            state.lessons[update, MODEL], self._noted[update] = NOBODY, model.number  # no copy is made yet
        elif settings.rule == CONFORM:
            imitation.conform(state, settings, update, learner.number, key)
            self._noted[update] = NOBODY

    def adopt_lesson(self, learner: Any) -> None:
        """Give a learner the memes that it wrote down, if any."""
        if (update := self._update_of(learner)[0]) in self._noted:
            self.state.lessons[update, MODEL] = self._noted.pop(update)
            imitation.adopt(self.state, update)

    def mutate(self, agent: Any) -> None:
        """Now and then, redraw one of an agent's memes."""
        key = branch(address(self.settings.seed, self.step, MUTATE), agent.number)
        imitation.mutate(self.state, self.settings, agent.number, key)

    def _update_of(self, learner: Any) -> tuple[int, int]:
        """Its number and its key. In synchronous order, update n is agent n's."""
        update = learner.number if self._update is None else self._update
        return update, imitation.update_keys(self.settings, self.step, update)[0]


class Bout:
    """One round of games. An encounter is played once, whichever of its players asks for it first."""

    def __init__(
        self, engine: PlainEngine, key: int, state: State, earnings: bout.Earnings, tally: Tally
    ) -> None:
        self.engine, self.key, self.state, self.earnings, self.tally = engine, key, state, earnings, tally
        self.settled: set[int] = set()
        self._held: set[tuple[int, int]] = set()

    def meet(self, agent: Any, neighbour: Any) -> None:
        """The game on the tie between two, or in a game with tables, the table that the neighbour hosts."""
        first, last = self.state.first[agent.number : agent.number + 2]
        neighbours = self.state.neighbour[first:last].tolist()
        if neighbour.number not in neighbours:
            raise InputError(f"Agent {agent.name} has no tie with {neighbour.name}, so they cannot play.")
        self._hold(int(self.state.tie[first + neighbours.index(neighbour.number)]), neighbour.number)

    def host(self, agent: Any) -> None:
        """An agent's own table, or with `self_play` its game against itself."""
        self._hold(len(self.state.ties) + agent.number, agent.number)

    def settle(self, agent: Any) -> None:
        """Turn an agent's earnings into its payoff."""
        if agent.number not in self.settled:
            self.settled.add(agent.number)
            bout.settle(self.state, self.engine.settings, self.earnings, self.tally, agent.number)

    def _hold(self, tie: int, host: int) -> None:
        state, settings = self.state, self.engine.settings
        for buffers in self.engine.game_buffers[0]:
            number = tie if buffers.table_size == bout.ON_TIES else host
            if (buffers.game, number) not in self._held and number < bout.encounters(
                state, settings, buffers
            ):
                self._held.add((buffers.game, number))
                bout.hold_encounter(state, settings, buffers, self.earnings, self.tally, 0, number, self.key)
