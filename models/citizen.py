"""The agent: what one citizen does in a step. Its attributes are in citizen_state.py."""

from __future__ import annotations

from memetics.models.citizen_state import CitizenState


class Citizen(CitizenState):
    """A member of one of the two societies, on its own node of the network.

    Override any verb in a subclass, and give that to the model as `agent_class`.
    """

    def study(self, step: int) -> None:
        """Decide whom to copy, and note their memes. A zealot never does, nor does one with no neighbour."""
        if self.neighbours and not self.zealot:
            self._engine.note_lesson(self, self.choose_model())

    def choose_model(self) -> Citizen | None:
        """Whom I copy. The usual rule picks a neighbour by lot, and the further ahead it is the likelier."""
        own_rule = self.model.own_rule
        return own_rule(self) if own_rule else self._engine.model_by_rule(self)

    def adopt(self) -> None:
        """Take the memes that I noted."""
        self._engine.adopt_lesson(self)

    def mutate(self, step: int) -> None:
        """With the chance `mutation`, redraw one of my memes from the pool, or `invention` may edit it."""
        self._engine.mutate(self)

    def play(self, step: int) -> None:
        """Play each neighbour once, by my `kin` strategy at home and my `stranger` one across the border.

        Both ends of a tie share that one game. In a card game, I sit at the tables of those neighbours who
        invite me by lot, and host one of my own. In chess I play only my kin, and stand on any board that
        calls me up.
        """
        for neighbour in self.neighbours:
            self._engine.meet(self, neighbour)
        self._engine.host(self)

    def settle(self) -> None:
        """Make my `payoff` the mean of what I earned. `rivalry` weighs winning against scoring together."""
        self._engine.settle(self)
