"""The plain engine: ordinary Mesa, in which each agent acts for itself. Start here to learn the model."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from memetics.dynamics import shunning
from memetics.dynamics.imitation import update_at_random
from memetics.dynamics.state import NOBODY, State, list_neighbours
from memetics.engines.engine import Engine
from memetics.models.citizen import Citizen
from memetics.parameters.schema import Parameters

if TYPE_CHECKING:
    from memetics.models.society import SocietyModel


class PlainEngine(Engine):
    """Runs the rules as Python, so it also runs users' own games and memes. See `Citizen` for each verb."""

    def __init__(self, model: SocietyModel, state: State, parameters: Parameters) -> None:
        super().__init__(state, parameters)
        self.model = model

    @property
    def agents(self) -> Any:
        """The members of the societies, without any other agent that a user has added to the model."""
        return self.model.agents_by_type[Citizen]

    def learn(self, step: int) -> None:
        agents = self.agents
        self.state.copied.fill(NOBODY)
        if self.settings.random_order:
            for update in range(len(agents)):
                update_at_random(self.state, self.settings, self.game_buffers[0], step, update)
        else:
            agents.do("study", step)
            agents.do("adopt")
        agents.do("mutate", step)

    def shun(self, game: int, step: int) -> None:
        shunning.shun(self.state, self.settings, shunning.new_chains(self.state), game, step)
        list_neighbours(self.state)

    def play(self, step: int) -> None:
        self.agents.do("play", step)
        self.agents.do("settle")
