"""Who took which memes from whom, step by step."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from memetics.dynamics.state import LEARNER, NOBODY, State

_MOST_CHANGES = 1_000_000

Memes = NDArray[np.int16]


class Change(NamedTuple):
    """How one agent's memes changed in one step. Each set of memes is by (game, audience)."""

    step: int
    model: int  # whom it copied, or NOBODY
    before: Memes
    taught: Memes  # after imitation
    after: Memes  # after mutation and plants too


class _Step(NamedTuple):
    step: int
    agents: NDArray[np.int32]
    models: NDArray[np.int32]
    memes: Memes  # (before, taught or after; agent; game; audience)


class Trail:
    """The latest changes of memes. The oldest are forgotten once there are too many."""

    def __init__(self) -> None:
        self.first = 1  # the first step that is remembered
        self.last = 0
        self._steps: deque[_Step] = deque()
        self._changes = 0

    def note(self, step: int, before: Memes, state: State) -> None:
        """Take in a step that has just been played from the memes `before`."""
        if step <= self.last:
            return
        learners = state.lessons[:, LEARNER]
        taught = before.copy()
        taught[learners[learners != NOBODY]] = state.learned[learners != NOBODY]
        agents = _changed_agents(before, state.memes)
        memes = np.stack([before[agents], taught[agents], state.memes[agents]])
        self._add(_Step(step, agents, state.copied[agents], memes))

    def note_plant(self, step: int, before: Memes, state: State) -> None:
        """Take in a plant that was made once its step had been played."""
        agents = _changed_agents(before, state.memes)
        memes = np.stack([before[agents], before[agents], state.memes[agents]])
        self._add(_Step(step, agents, np.full(len(agents), NOBODY, np.int32), memes))

    def forget_after(self, step: int) -> None:
        """Drop the steps that an intervention has undone."""
        while self._steps and self._steps[-1].step > step:
            self._changes -= len(self._steps.pop().agents)
        self.first, self.last = min(self.first, step + 1), step

    def changes(self, agent: int, until: int) -> Iterator[Change]:
        """An agent's changes up to a step, the latest first."""
        for step, agents, models, memes in reversed(self._steps):
            place = int(np.searchsorted(agents, agent))
            if step <= until and place < len(agents) and agents[place] == agent:
                yield Change(step, int(models[place]), *memes[:, place])

    def _add(self, step: _Step) -> None:
        self._steps.append(step)
        self.last = step.step
        self._changes += len(step.agents)
        while self._changes > _MOST_CHANGES:
            oldest = self._steps.popleft()
            self._changes -= len(oldest.agents)
            self.first = oldest.step + 1


def _changed_agents(before: Memes, after: Memes) -> NDArray[np.int32]:
    return np.flatnonzero((before != after).any(axis=(1, 2))).astype(np.int32)
