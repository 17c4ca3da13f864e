"""The model: two societies, and the order in which their agents act. Its wiring is in society_state.py."""

from memetics.models.citizen import Citizen
from memetics.models.society_state import SocietyState


class SocietyModel(SocietyState):
    """Two societies on a network, in which the memes of successful neighbours are imitated.

    It takes every parameter as a keyword, after an optional scenario. Step 0 is played on creation, and
    `running` turns false after `steps` steps. Whatever is ignored or changed on the way in is a
    `memetics.Notice` warning, unless `quiet`.

    To change the model, give an `agent_class` with verbs of your own, or as `rule` a function from an agent
    to the one it copies, or override a method below. `model_reporters` and `agent_reporters` are Mesa's.
    """

    agent_class = Citizen

    def step(self) -> None:
        """Take a step, in the order of `memetics.dynamics.schedule.take_step`, and collect the measures.

        1. `agents_learn`: everyone may copy a neighbour, and may then mutate.
        2. With `shunning`, those who were deceived may move that tie to a neighbour's neighbour.
        3. The events that are planned for this step happen.
        4. `agents_play`: everyone plays its neighbours, and has a new payoff. A meme may ask who misled whom
           in the last `memory` steps.

        The fast engine does the same as compiled loops, with the same result to the last bit. It gives way
        to the verbs as soon as any is overridden.
        """
        self._advance()
        self.running = self.running and self.simulation.step < self.parameters.steps
        self.datacollector.collect(self)

    def agents_learn(self, step: int) -> None:
        """Imitation, and then mutation."""
        if self.in_random_order:
            # One at a time, drawn with replacement as often as there are agents. Whoever's payoff is looked
            # at does `play` and `settle` afresh, without `agents_play`.
            for learner in self.learners_by_lot():
                learner.study(step)
                learner.adopt()
        else:
            # All decide on the last step's payoffs before any of them changes.
            self.citizens.do("study", step)
            self.citizens.do("adopt")
        self.citizens.do("mutate", step)

    def agents_play(self, step: int) -> None:
        """All the games, and then the payoffs."""
        self.citizens.do("play", step)
        self.citizens.do("settle")
