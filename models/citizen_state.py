"""A citizen's attributes. They are a view of one row of the run's arrays."""

import math
from typing import Any, Self

from mesa.discrete_space import FixedAgent

from memetics.core.errors import InputError
from memetics.dynamics.genome import whole_strategies
from memetics.dynamics.state import KIN, NOBODY, STRANGER
from memetics.engines.plain import own_value
from memetics.models.overrides import AGENT_VERBS, OWN_VALUES, overridden
from memetics.parameters.catalogue import catalogue
from memetics.parameters.schema import SOCIETIES
from memetics.parameters.scope import why_ignored
from memetics.parameters.starts import Part, read_mixes, write_mixes

_OF_THE_RUN = ("society", "neighbours", "copied", "kin", "stranger", "memes", "zealot", "payoff")


class _SocietysValue:
    """What an agent has in place of a value of its own."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, agent: Any, owner: type) -> Any:
        if agent is None:
            return self
        if self.name.startswith("rivalry_") and agent.has_own("rivalry"):
            return agent.rivalry
        in_force, society = agent.model.simulation.in_force, SOCIETIES.index(agent.society)
        one, *others = (
            in_force.for_society(name, society) if f"{name}_a" in catalogue() else getattr(in_force, name)
            for name in catalogue()[self.name].sets or [self.name]
        )
        return None if others and others != [one] else one


class CitizenState(FixedAgent):
    """Setting `kin`, `stranger`, `memes`, `zealot` or `payoff` between steps is recorded as an event."""

    model: Any
    rivalry: Any = _SocietysValue()  # None while those with kin and with strangers differ
    rivalry_kin: Any = _SocietysValue()
    rivalry_stranger: Any = _SocietysValue()
    selection: Any = _SocietysValue()
    mutation: Any = _SocietysValue()
    openness: Any = _SocietysValue()

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if hidden := overridden(cls, _OF_THE_RUN):
            raise InputError(
                f"{cls.__name__}.{hidden[0]} would hide the one that the run uses. Set it in __init__, after "
                "super().__init__(model, number), or in a verb such as settle."
            )

    def __init__(self, model: Any, number: int) -> None:
        super().__init__(model)
        self.number = number  # its node, and its row in the state: Mesa's `unique_id` less one
        self.name = model.simulation.graph.name_of(number)
        self.cell = model._grid[number]
        self._state = model.simulation.engine.state
        for name in (*OWN_VALUES, *AGENT_VERBS):
            if name in vars(self):  # from before super().__init__
                setattr(self, name, vars(self)[name])
        for name in filter(self.has_own, OWN_VALUES):
            self._check_effect(name)

    def __setattr__(self, name: str, value: Any) -> None:
        if name in OWN_VALUES:
            own_value(name, value)
        if (name in OWN_VALUES or name in AGENT_VERBS) and hasattr(self, "_state"):
            self.model.use_own_code(f"agent.{name}")
            if name in OWN_VALUES:
                self._check_effect(name)
            if name.startswith("rivalry"):
                self.model.simulation.play_again()
                self.model._note_change()
        if name == "rivalry":
            for part in catalogue()[name].sets:
                self.__dict__.pop(part, None)
        super().__setattr__(name, value)

    def has_own(self, name: str) -> bool:
        """Whether it has a rivalry, selection, mutation or openness apart from its society's."""
        return name in vars(self) or not isinstance(getattr(type(self), name), _SocietysValue)

    def __repr__(self) -> str:
        return f"<Citizen {self.name} of society {self.society}: {self.memes}>"

    @property
    def society(self) -> str:
        """Its society: "a" or "b"."""
        return SOCIETIES[self._state.society[self.number]]

    @property
    def neighbours(self) -> list[Self]:
        """Those it has a tie with."""
        first, last = self._state.first[self.number : self.number + 2].tolist()
        if self.model._is_populating:
            raise InputError("Not all the agents are made yet. Look at neighbours in the model's __init__.")
        return [self.model._citizens[other] for other in self._state.neighbour[first:last].tolist()]

    @property
    def copied(self) -> Self | None:
        """Whom it copied in this step."""
        number = self._state.copied[self.number]
        return None if number == NOBODY else self.model.citizen(int(number))

    @property
    def kin(self) -> str:
        """Its strategy towards its own society. With two games, one for each, with a comma between."""
        return self._written(KIN, KIN)

    @kin.setter
    def kin(self, strategy: str) -> None:
        self._set_audience("kin", strategy)

    @property
    def stranger(self) -> str:
        """Its strategy towards the other society."""
        return self._written(STRANGER, STRANGER)

    @stranger.setter
    def stranger(self, strategy: str) -> None:
        self._set_audience("stranger", strategy)

    @property
    def memes(self) -> str:
        """Its whole memeplex, as KIN+STRANGER, or as one strategy if the two are alike."""
        return self._written(KIN, STRANGER)

    @memes.setter
    def memes(self, memeplex: str) -> None:
        self.model.intervene(plant=memeplex, agents=[self.number], zealots=self.zealot)

    @property
    def zealot(self) -> bool:
        """Whether it never imitates or mutates."""
        return bool(self._state.zealot[self.number])

    @zealot.setter
    def zealot(self, zealot: bool) -> None:
        self.model.intervene(plant=self.memes, agents=[self.number], zealots=zealot)

    @property
    def payoff(self) -> float | None:
        """Its payoff from the last bout, or None if it played nothing."""
        payoff = math.nan if self.model._is_populating else self.model.simulation.payoff_of(self.number)
        return None if math.isnan(payoff) else payoff

    @payoff.setter
    def payoff(self, payoff: float) -> None:
        if self.model._is_populating:
            raise InputError("A payoff comes from play, which has not begun. To change it, override settle.")
        self.model.simulation.set_payoff(self.number, payoff)
        self.model._note_change(sets_payoff=True)

    @property
    def _engine(self) -> Any:
        return self.model._acting()

    def _check_effect(self, name: str) -> None:
        in_force = self.model.simulation.in_force
        why = why_ignored(in_force, "rivalry_kin" if name == "rivalry" else name)
        if name == "selection" and in_force.rule == "birth-death":
            why = "the rule birth-death"
        if why and not why.startswith(name):  # a society's own value does not stand in the way of an agent's
            self.model._say(f"An agent's own {name} does not apply with {why}, and is ignored.")

    def _parts(self, first: int, second: int) -> dict[int, tuple[Part, ...]]:
        rows = whole_strategies(self._state.memes[self.number, None], len(self.model.games))[0].tolist()
        return {game: (Part(1.0, row[first], row[second]),) for game, row in enumerate(rows)}

    def _written(self, first: int, second: int) -> str:
        return write_mixes(self._parts(first, second), self.model.games)

    def _set_audience(self, audience: str, strategy: str) -> None:
        parts = self._parts(KIN, STRANGER)
        changed = ("kin", "stranger") if self.model.simulation.in_force.audiences == "one" else (audience,)
        for game, mix in read_mixes(str(strategy), self.model.games).items():
            if len(mix) > 1 or mix[0].kin != mix[0].stranger:
                raise InputError(
                    f"{audience} takes one strategy. Set memes to change both audiences at once."
                )
            parts[game] = (parts[game][0]._replace(**dict.fromkeys(changed, mix[0].kin)),)
        self.memes = write_mixes(parts, self.model.games)
