"""A social graph as plain arrays."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from memetics.core.phrases import counted


@dataclass(frozen=True, eq=False)
class SocialGraph:
    """Agents numbered from 0, the ties between them, and the society of each."""

    agents: int
    ties: NDArray[np.int32]  # (tie, 2), the lower agent first, sorted, with no repeats and no self-ties
    society: NDArray[np.int8] | None = None  # 0 for a and 1 for b; None until the graph is divided
    names: tuple[str, ...] | None = None  # of the agents, if they came with any
    society_names: tuple[str, ...] | None = None  # the values of the attribute that gave the societies
    notices: tuple[str, ...] = ()  # what was changed on the way in
    ids: tuple[str, ...] = ()  # what the file's ties call the agents, if that is not their names

    def __repr__(self) -> str:
        sizes = f"{counted(self.agents, 'agent')} and {counted(len(self.ties), 'tie')}"
        return f"<SocialGraph {self.digest}: {sizes}{', not yet divided' if self.society is None else ''}>"

    @cached_property
    def digest(self) -> str:
        """A hash of all that can change a run: the count of agents, the ties and the societies."""
        digest = hashlib.sha256(f"{self.agents} {len(self.ties)} ".encode())
        digest.update(np.ascontiguousarray(self.ties, "<i4").tobytes())
        if self.society is not None:
            digest.update(np.ascontiguousarray(self.society, "i1").tobytes())
        return digest.hexdigest()[:12]

    @property
    def sizes(self) -> tuple[int, int]:
        """How many agents are in society a, and in b."""
        in_b = 0 if self.society is None else int(np.count_nonzero(self.society))
        return self.agents - in_b, in_b

    @property
    def mixing(self) -> float:
        """How many of the ties join one society to the other, as a share."""
        if self.society is None or not len(self.ties):
            return 0.0
        return int((self.society[self.ties[:, 0]] != self.society[self.ties[:, 1]]).sum()) / len(self.ties)

    def name_of(self, agent: int) -> str:
        """An agent's name, or its number if it has none."""
        return self.names[agent] if self.names else str(agent)

    def agents_named(self, name: str) -> list[int]:
        """The agents that have this name, or else this id."""
        names = self.names or map(str, range(self.agents))
        found = ([agent for agent, own in enumerate(each) if own == name] for each in (names, self.ids))
        return next(filter(None, found), [])
