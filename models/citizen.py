"""The Mesa agent. It is a view of one row of the state, and its verbs are the plain engine's work."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

from mesa.discrete_space import FixedAgent

from memetics.core.errors import InputError
from memetics.core.randomness import IMITATE, MUTATE, address, branch
from memetics.dynamics import bout, imitation
from memetics.dynamics.standing import LastBout
from memetics.dynamics.state import KIN, NOBODY, STRANGER
from memetics.parameters.schema import SOCIETIES
from memetics.parameters.starts import Part, read_mixes, write_mixes

if TYPE_CHECKING:
    from memetics.models.society import SocietyModel


class Citizen(FixedAgent):
    """A member of one of the two societies, on its own node of the network.

    Setting `kin`, `stranger`, `memes`, `zealot` or `payoff` is recorded as an event, so the run can be cited.
    """

    model: SocietyModel

    def __init__(self, model: SocietyModel, number: int) -> None:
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
    def neighbours(self) -> list[Citizen]:
        """Those it has a tie with."""
        return list(self.cell.neighborhood.agents)

    @property
    def copied(self) -> Citizen | None:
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

    def study(self, step: int) -> None:
        """Look at how my neighbours did, and decide whose memes to take."""
        settings = self._engine.settings
        key = branch(address(settings.seed, step, IMITATE), self.number)
        imitation.study(self._state, settings, LastBout(), self.number, self.number, key)

    def adopt(self) -> None:
        """Take those memes, now that everyone has decided."""
        imitation.adopt(self._state, self.number)

    def mutate(self, step: int) -> None:
        """Now and then, redraw one of my memes."""
        settings = self._engine.settings
        imitation.mutate(
            self._state, settings, self.number, branch(address(settings.seed, step, MUTATE), self.number)
        )

    def play(self, step: int) -> None:
        """Play the encounters that I host. Everyone who sits down earns from them."""
        engine = self._engine
        key = bout.bout_key(engine.settings, step)
        for buffers in engine.game_buffers[0]:
            for number in self._hosted(buffers):
                bout.hold_encounter(
                    self._state, engine.settings, buffers, engine.earnings, engine.tallies[0], 0, number, key
                )

    def settle(self) -> None:
        """Turn what I earned into my payoff."""
        engine = self._engine
        bout.settle(self._state, engine.settings, engine.earnings, engine.tallies[0], self.number)

    def _hosted(self, buffers: bout.GameBuffers) -> Iterator[int]:
        """My table; or my ties to higher-numbered neighbours, so that each tie is played once."""
        state = self._state
        if buffers.table_size != bout.ON_TIES:
            yield self.number
            return
        for place in range(state.first[self.number], state.first[self.number + 1]):
            if state.neighbour[place] > self.number:
                yield int(state.tie[place])
        if self._engine.settings.self_play:
            yield len(state.ties) + self.number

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
