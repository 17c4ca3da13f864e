"""A citizen's attributes. They are a view of one row of the run's arrays."""

import math
from typing import Any, Self

from mesa.discrete_space import FixedAgent

from memetics.core.errors import InputError
from memetics.dynamics.state import KIN, NOBODY, STRANGER
from memetics.parameters.schema import SOCIETIES
from memetics.parameters.starts import Part, read_mixes, write_mixes


class CitizenState(FixedAgent):
    """Setting `kin`, `stranger`, `memes`, `zealot` or `payoff` is recorded as an event, for citing."""

    model: Any

    def __init__(self, model: Any, number: int) -> None:
        super().__init__(model)
        self.number = number  # its node, and its row in the state: Mesa's `unique_id` less one
        self.name = model.simulation.graph.name_of(number)
        self._engine = model.simulation.engine
        self._state = self._engine.state

    def __repr__(self) -> str:
        return f"<Citizen {self.name} of society {self.society}: {self.memes}>"

    @property
    def society(self) -> str:
        """Its society: "a" or "b"."""
        return SOCIETIES[self._state.society[self.number]]

    @property
    def neighbours(self) -> list[Self]:
        """Those it has a tie with."""
        first, last = self._state.first[self.number : self.number + 2]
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
        payoff = float(self.model.simulation.state.payoff[self.number])
        return None if math.isnan(payoff) else payoff

    @payoff.setter
    def payoff(self, payoff: float) -> None:
        self.model.intervene(payoff=payoff, agents=[self.number])

    def _parts(self, first: int, second: int) -> dict[int, tuple[Part, ...]]:
        rows = self._state.memes[self.number].tolist()
        return {game: (Part(1.0, row[first], row[second]),) for game, row in enumerate(rows)}

    def _written(self, first: int, second: int) -> str:
        return write_mixes(self._parts(first, second), self.model.games)

    def _set_audience(self, audience: str, strategy: str) -> None:
        parts = self._parts(KIN, STRANGER)
        for game, mix in read_mixes(str(strategy), self.model.games).items():
            if len(mix) > 1 or mix[0].kin != mix[0].stranger:
                raise InputError(
                    f"{audience} takes one strategy. Set memes to change both audiences at once."
                )
            parts[game] = (parts[game][0]._replace(**{audience: mix[0].kin}),)
        self.memes = write_mixes(parts, self.model.games)
