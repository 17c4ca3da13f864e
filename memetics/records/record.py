"""A finished run, as plain data."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib.metadata import version
from platform import python_version
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from memetics import __version__
from memetics.core.phrases import counted, joined
from memetics.graphs.social import SocialGraph
from memetics.parameters.schema import Parameters
from memetics.parameters.tokens import run_id, write_token
from memetics.parameters.versions import DEFAULTS, DYNAMICS
from memetics.records.inventions import Invention

if TYPE_CHECKING:
    import pandas as pd

AUDIENCES = ("kin", "stranger")


class Snapshot(NamedTuple):
    """Every agent at one step."""

    step: int
    memes: NDArray[Any]  # (agent, game, audience): the number of a strategy, which its game can `write`
    payoff: NDArray[np.float64]  # NaN if it played nothing
    copied: NDArray[np.int32]  # whom it copied in this step, or -1
    zealot: NDArray[np.bool_]

    def __repr__(self) -> str:
        return f"<Snapshot of {counted(len(self.memes), 'agent')} at step {self.step}>"


@cache
def installed_libraries() -> dict[str, str]:
    """The versions of what a run's results pass through."""
    libraries = {name: version(name) for name in ("mesa", "networkx", "numba", "numpy")}
    return {"memetics": __version__, "python": python_version(), **libraries}


def society_names(parameters: Parameters, graph: SocialGraph) -> tuple[str, ...]:
    """What the two societies are called: by `names` if given, and else by the graph's own values."""
    given = parameters.names != DEFAULTS[DYNAMICS]["names"]
    return parameters.names if given or not graph.society_names else graph.society_names


@dataclass(frozen=True, eq=False)
class Record:
    """All that is kept of a run."""

    parameters: Parameters  # with the seed, the graph as it was supplied, and nothing that is ignored
    graph: SocialGraph  # at step 0, with its societies
    digest: str
    steps: pd.DataFrame  # `step`, then the measures
    memes: pd.DataFrame  # step, game, society, audience, locus, meme, share
    snapshots: tuple[Snapshot, ...]  # at every step, or evenly thinned for a large run; always first and last
    moves: NDArray[np.int32]  # a row (step, tie, lower agent, higher agent) for each tie that shunning moved
    notices: tuple[str, ...] = ()
    libraries: dict[str, str] = field(default_factory=installed_libraries)
    dynamics: int = DYNAMICS
    invented: tuple[Invention, ...] = ()  # those that took hold, in that order
    inventions_lived: int = 0  # how many invented memes anyone ever held

    def __repr__(self) -> str:
        games, steps = joined([game.title for game in self.parameters.games]), self.parameters.steps
        return f"<Record {self.id}: {games}, {counted(self.graph.agents, 'agent')}, {counted(steps, 'step')}>"

    @cached_property
    def id(self) -> str:
        """A hash of everything that decides the run."""
        return run_id(self.parameters, self.digest)

    @cached_property
    def token(self) -> str:
        """One line that is enough to repeat the run."""
        return write_token(self.parameters, self.digest, version=self.dynamics)

    @property
    def names(self) -> tuple[str, ...]:
        """What societies a and b are called."""
        return society_names(self.parameters, self.graph)

    @cached_property
    def meme_rows(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        """`memes` in two: the rows that every step has, and those of invented memes while they are held."""
        if not self.invented:
            return self.memes, self.memes[:0]
        is_invented = self.memes["meme"].isin([each.name for each in self.invented])
        return self.memes[~is_invented], self.memes[is_invented]

    def ties_at(self, step: int) -> NDArray[np.int32]:
        """The ties at a step, after that step's shunning."""
        latest_first = self.moves[self.moves[:, 0] <= step][::-1]
        moved, rows = np.unique(latest_first[:, 1], return_index=True)
        ties = self.graph.ties.copy()
        ties[moved] = latest_first[rows, 2:]
        return ties
