"""The plain engine: it lets the Mesa model's agents act, and carries out what their verbs ask for."""

from collections.abc import Iterator
from contextlib import contextmanager
from numbers import Real
from typing import Any

import numpy as np

from memetics.core.errors import InputError, quoted
from memetics.core.randomness import IMITATE, MUTATE, address, branch
from memetics.dynamics import imitation
from memetics.dynamics.bout import bout_key
from memetics.dynamics.mutation import mutate
from memetics.dynamics.settings import BIRTH_DEATH, CONFORM, FERMI, Settings
from memetics.dynamics.standing import Standing
from memetics.dynamics.state import KIN, LEARNER, MODEL, NOBODY, State
from memetics.dynamics.tally import view_tally
from memetics.dynamics.update_rules import choose_model, heeds
from memetics.engines.engine import Engine
from memetics.engines.plain_bout import Bout
from memetics.parameters.catalogue import catalogue
from memetics.parameters.schema import Parameters


def own_value(name: str, value: Any) -> float:
    """An agent's own value of a parameter, if it lies in that parameter's range."""
    entry: Any = catalogue()[name]
    if isinstance(value, bool) or not isinstance(value, Real) or not entry.lowest <= value <= entry.highest:
        raise InputError(
            f"An agent's {name} must be a number from {entry.lowest:,.0f} to {entry.highest:,.0f}, "
            f"not {quoted(value)}."
        )
    return float(value)


class PlainEngine(Engine):
    """`model` is the SocietyModel. Agents are given and returned as its citizens, unless by number."""

    def __init__(self, model: Any, state: State, parameters: Parameters) -> None:
        super().__init__(state, parameters)
        self.model = model
        self.step = 0
        self._keys: dict[int, int] = {}  # the step's, by purpose
        self._bout: Bout | None = None  # the one being played
        self._update: int | None = None  # in random order, the number of the present one
        self._parent = NOBODY  # under birth-death, the one who was drawn for it
        self._judged: set[int] = set()  # those whose verbs have run in its fresh games
        self._playing = NOBODY  # the one whose verbs are running in them
        self._noted: dict[int, int] = {}  # for each update whose lesson is not yet adopted, its model

    def learn(self, step: int) -> None:
        state = self.state
        if self.settings.rule != FERMI:
            self.model.own_rule = None  # an event has set another
        state.copied.fill(NOBODY)
        state.lessons[:, LEARNER], state.lessons[:, MODEL] = np.arange(len(state.society)), NOBODY
        state.learned[:], self._noted = state.memes, {}
        with self._acting(step):
            self.model.agents_learn(step)

    def play(self, step: int) -> None:
        with self._acting(step):
            self._bout = self._new_bout(bout_key(self.settings, step), self.state, self.tallies[0])
            self.model.agents_play(step)
            self._bout.close()

    def learners_by_lot(self) -> Iterator[Any]:
        """The learner of each single update. During one, payoffs come from a bout of its own."""
        state, settings = self.state, self.settings
        scratch = state._replace(
            played=state.played.copy(), deceived=state.deceived.copy(), misled=state.misled.copy()
        )
        tally = view_tally(np.zeros_like(self.numbers[0]), self.games)
        for update in range(len(state.society)):
            key, fresh_key = imitation.update_keys(settings, self.step, update)
            self._bout = self._new_bout(fresh_key, scratch._replace(payoff=state.payoff.copy()), tally)
            self._update, self._judged = update, set()
            learner, self._parent = imitation.draw_learner(state, settings, self, update, key)
            imitation.write_lesson(state, settings, update, learner, NOBODY, key)
            yield self.model.citizen(learner)
        self._bout = self._update = None

    def model_by_rule(self, learner: Any) -> Any:
        """Whom the parameter `rule` has a learner copy, or None."""
        state, settings, (_, key) = self.state, self._settings_of(learner), self._update_of(learner)
        if settings.rule == BIRTH_DEATH:
            is_heeded = self._parent != NOBODY and heeds(state, settings, learner.number, self._parent, key)
            model = self._parent if is_heeded else NOBODY
        else:
            model = choose_model(state, settings, self, learner.number, key) if learner.neighbours else NOBODY
        return None if model == NOBODY else self.model.citizen(int(model))

    def note_lesson(self, learner: Any, model: Any) -> None:
        """Write down the memes that a learner is to take. Under `conform`, no model means the commonest."""
        state, settings, (update, key) = self.state, self._settings_of(learner), self._update_of(learner)
        if model is not None and not (
            isinstance(model, self.model.agent_class) and model.model is self.model
        ):
            raise InputError(f"A rule must give the agent to copy, or None. It gave {quoted(repr(model))}.")
        if model is not None and model is not learner:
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
        """Now and then, change one of an agent's memes."""
        key = branch(self._keys[MUTATE], agent.number)
        mutate(self.state, self._settings_of(agent), agent.number, key)

    def meet(self, agent: Any, neighbour: Any) -> None:
        """Play the game on the tie between two, or the table that the neighbour hosts."""
        self._present_bout().meet(agent.number, neighbour.number)

    def host(self, agent: Any) -> None:
        """Play an agent's own table, or with `self_play` its game against itself. That is its last game."""
        self._present_bout().host(agent.number)

    def settle(self, agent: Any) -> None:
        """Turn an agent's earnings into its payoff."""
        self._present_bout().settle(agent.number)

    def standing(self, state: State, settings: Settings, agent: int) -> Standing:
        """What the update rules ask."""
        payoff = self.payoff_of(agent)
        return Standing(payoff, float((self._bout.state if self._bout else state).played[agent]))

    def payoff_of(self, agent: int) -> float:
        if not self._bout:
            return super().payoff_of(agent)
        self._play_afresh(agent)
        return self._bout.payoff_of(agent)

    def set_payoff(self, agent: int, payoff: float) -> None:
        if self._bout:
            self._play_afresh(agent)
            self._bout.set_payoff(agent, payoff)
        else:
            super().set_payoff(agent, payoff)

    def _play_afresh(self, agent: int) -> None:
        """In a single update, an agent plays and settles when its payoff is first looked at."""
        if self._update is None or agent in self._judged:
            return
        if self._playing != NOBODY:  # another's verb is looking, and running this one's might never end
            self._present_bout().play_all(agent)
            return
        self._judged.add(agent)
        self._playing, citizen = agent, self.model.citizen(agent)
        citizen.play(self.step)
        citizen.settle()
        self._playing = NOBODY

    @contextmanager
    def _acting(self, step: int) -> Iterator[None]:
        self.model.citizens  # noqa: B018 (they are made when first asked for)
        self.step, self.is_acting = step, True
        self._keys = {purpose: address(self.settings.seed, step, purpose) for purpose in (IMITATE, MUTATE)}
        try:
            yield
        finally:
            self.is_acting, self._bout, self._update, self._playing = False, None, None, NOBODY

    def _new_bout(self, key: int, state: State, tally: Any) -> Bout:
        rivalry = self._own_rivalry if self.model.simulation.rests_on_code else None
        return Bout(self, key, state, tally, rivalry)

    def _present_bout(self) -> Bout:
        if not self._bout:
            raise InputError("Agents play and settle in the model's agents_play, and not in agents_learn.")
        return self._bout

    def _own_rivalry(self, agent: int, audience: int) -> float | None:
        citizen, name = self.model.citizen(agent), "rivalry_kin" if audience == KIN else "rivalry_stranger"
        is_own = citizen.has_own(name) or citizen.has_own("rivalry")
        return own_value(name, getattr(citizen, name)) if is_own else None

    def _settings_of(self, agent: Any) -> Settings:
        if not self.model.simulation.rests_on_code:
            return self.settings
        names = filter(agent.has_own, ("selection", "mutation", "openness"))
        own: dict[str, Any] = {name: own_value(name, getattr(agent, name)) for name in names}
        if "openness" in own:
            own["openness"] = np.full(2, own["openness"])
        return self.settings._replace(**own) if own else self.settings

    def _update_of(self, learner: Any) -> tuple[int, int]:
        """Its number and its key. In synchronous order, update n is agent n's."""
        update = learner.number if self._update is None else self._update
        if self.state.lessons[update, LEARNER] != learner.number:
            raise InputError("In random order, only the learner that was drawn by lot can study or adopt.")
        return update, branch(self._keys[IMITATE], update)
