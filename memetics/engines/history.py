"""What a run remembers of its past: tallies, digests, thinned snapshots and moved ties."""

from __future__ import annotations

import copy
import hashlib
from collections.abc import Collection
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from memetics.dynamics.genome import whole_strategies
from memetics.dynamics.measures import measure
from memetics.dynamics.state import State
from memetics.dynamics.tally import Tally, digested_places, tally_width, view_tally
from memetics.engines.invention_log import InventionLog
from memetics.engines.shares_table import shares_table
from memetics.games.interface import Game
from memetics.games.loci import OTHER
from memetics.graphs.social import SocialGraph
from memetics.records.record import Snapshot

if TYPE_CHECKING:
    import pandas as pd

_SNAPSHOT_ROWS = 1 << 20  # agents times snapshots
_FEWEST_SNAPSHOTS = 4
_BLOCK_BYTES = 1 << 21
_LONGEST_BLOCK = 64


class Block(NamedTuple):
    """Where an engine leaves a few steps for the history. The first axis is the step."""

    tallies: NDArray[np.int64]
    memes: NDArray[np.int16]
    payoff: NDArray[np.float64]  # these two are for snapshots, and empty if none are kept
    copied: NDArray[np.int32]


class History:
    """Grows by a row for each step, starting with step 0."""

    def __init__(self, games: tuple[Game, ...], graph: SocialGraph, snapshots: bool) -> None:
        assert graph.society is not None
        self.games = games
        self.length = 0
        self.snapshots: list[Snapshot] = []
        self.moves: list[NDArray[np.int32]] = []
        self._sizes = np.bincount(graph.society, minlength=2)
        self._digested = digested_places(games)
        self._graph_digest = graph.digest.encode()
        self._digests: list[bytes] = []
        self._most_snapshots = max(_SNAPSHOT_ROWS // graph.agents, _FEWEST_SNAPSHOTS) if snapshots else 0
        self._stride = 1
        self._holds = [_meme_table(game) for game in games]
        self._tallies = np.zeros((0, tally_width(games, census=False)), np.int64)
        self._holders = np.zeros((0, 2, 2, sum(len(game.places) for game in games)), np.int32)
        self._units = np.zeros(0)
        self.invented = InventionLog(games, graph.society) if any(game.invents for game in games) else None

    def new_block(self, state: State) -> Block:
        """Room for as many steps as stay in the processor's cache."""
        kept = slice(None if self._most_snapshots else 0)
        arrays = (
            np.zeros(tally_width(self.games), np.int64),
            state.memes,
            state.payoff[kept],
            state.copied[kept],
        )
        steps = min(max(_BLOCK_BYTES // sum(array.nbytes for array in arrays), 1), _LONGEST_BLOCK)
        return Block._make(np.zeros((steps, *array.shape), array.dtype) for array in arrays)

    def add(self, block: Block, steps: int, state: State, unit: float) -> None:
        """Take in the first `steps` rows of a block. If ties moved, it must be one step."""
        first, self.length = self.length, self.length + steps
        if self.length > len(self._units):
            self._tallies = _longer(self._tallies, self.length)
            self._holders = _longer(self._holders, self.length)
            self._units = _longer(self._units, self.length)
        self._tallies[first : self.length] = block.tallies[:steps, : self._tallies.shape[1]]
        self._units[first : self.length] = unit
        self._holders[first : self.length] = self._count_holders(block.tallies[:steps])
        if self.invented:
            self.invented.add(block.memes[:steps])
        self._extend_digests(block, first, steps)
        if self._most_snapshots:
            self._keep_snapshots(block, first, state)

    def add_moves(self, step: int, before: NDArray[np.int32], after: NDArray[np.int32]) -> None:
        """Note the ties that moved in a step, before that step is added."""
        moved = np.flatnonzero((before != after).any(axis=1))
        if len(moved):
            self.moves.append(np.column_stack([np.full(len(moved), step), moved, after[moved]]).astype("<i4"))

    def drop_last(self) -> None:
        """Forget the last step's bout, so that it can be played again. Its moved ties stay."""
        self.length -= 1
        self._digests.pop()
        if self.invented:
            self.invented.drop_last()
        if self.snapshots and self.snapshots[-1].step == self.length:
            self.snapshots.pop()

    def copy(self) -> History:
        """A history that can go on separately."""
        twin = copy.copy(self)
        for name in ("snapshots", "moves", "_digests", "_tallies", "_holders", "_units"):
            setattr(twin, name, getattr(self, name).copy())
        twin.invented = self.invented and self.invented.copy()
        return twin

    def digest(self, step: int = -1) -> str:
        """The digest of the run if it ended at this step."""
        return self._digests[step].hex()[:12]

    def tallies(self, start: int = 0, stop: int | None = None) -> Tally:
        """The whole numbers behind the measures, with a first axis for a range of steps."""
        return view_tally(self._tallies[: self.length][start:stop], self.games)

    def measures(
        self, start: int = 0, stop: int | None = None, only: Collection[str] = ()
    ) -> dict[str, NDArray[np.float64]]:
        """Each column of `steps.csv`, or `only` some, over a range of steps."""
        rows = slice(*slice(start, stop).indices(self.length))
        return measure(self.games, self.tallies(start, stop), self._units[rows], only)

    def meme_shares(self, start: int = 0, stop: int | None = None) -> NDArray[np.float64]:
        """Shares by (step, society, audience, meme), with the memes of all games and loci in their order.

        Here "other" is all the invented memes of a locus. `invented` has them one by one.
        """
        holders = self._holders[: self.length][start:stop]
        return holders / np.where(self._sizes > 0, self._sizes, np.nan)[:, None, None]

    def steps_table(self) -> pd.DataFrame:
        """The table of `steps.csv`."""
        import pandas as pd

        measures = self.measures()
        whole = {
            name: values.astype(np.int64) for name, values in measures.items() if name.startswith("copied_")
        }
        return pd.DataFrame({"step": np.arange(self.length), **measures, **whole})

    def memes_table(self, games: tuple[Game, ...] = (), also: Collection[str] = ()) -> pd.DataFrame:
        """The table of `memes.csv`, for these `games` if the run ended before its invention began.

        It shows the invented memes that took hold, and `also` these.
        """
        invented, holdings = [], None
        if self.invented:
            invented = list(dict.fromkeys([*(each.name for each in self.invented.inventions()), *also]))
            holdings = self.invented.holdings(invented)
        table = shares_table(self.games, self._holders[: self.length], self._sizes, invented, holdings)
        if self.invented and games and not any(game.invents for game in games):
            return table[table["meme"] != OTHER].reset_index(drop=True)
        return table

    def _count_holders(self, tallies: NDArray[np.int64]) -> NDArray[np.int64]:
        census = view_tally(tallies, self.games).census
        holders = []
        for game, holds in enumerate(self._holds):
            present = np.flatnonzero(census[:, game].any(axis=(0, 1, 2)))
            holders.append(census[:, game][..., present].astype(float) @ holds[present])  # floats are quicker
        return np.concatenate(holders, axis=-1).astype(np.int64)

    def _extend_digests(self, block: Block, first: int, steps: int) -> None:
        memes = block.memes[:steps].astype("<i2", copy=False)
        counts = np.ascontiguousarray(block.tallies[:steps, self._digested], "<i8")
        for row in range(steps):
            digest = hashlib.sha256(self._digests[-1] if self._digests else self._graph_digest)
            digest.update(self._telling_rows(memes[row]).data)
            digest.update(counts[row].data)
            if self.moves and self.moves[-1][0, 0] == first + row:
                digest.update(self.moves[-1].tobytes())
            self._digests.append(digest.digest())

    def _telling_rows(self, memes: NDArray[np.int16]) -> NDArray[np.int16]:
        """Invention's rows count only while they hold something, so it changes no digest before it begins."""
        games = len(self.games)
        return memes[:, :games].copy() if self.invented and not memes[:, games:].any() else memes

    def _keep_snapshots(self, block: Block, first: int, state: State) -> None:
        while (self.length - 1) // self._stride >= self._most_snapshots:
            self._stride *= 2
            self.snapshots = [snapshot for snapshot in self.snapshots if snapshot.step % self._stride == 0]
        if rows := range(-first % self._stride, self.length - first, self._stride):
            zealot = state.zealot.copy()
            self.snapshots += [
                Snapshot(
                    first + n,
                    whole_strategies(block.memes[n], len(self.games)).copy(),
                    block.payoff[n].copy(),
                    block.copied[n].copy(),
                    zealot,
                )
                for n in rows
            ]


def _longer(rows: NDArray[Any], more: int) -> NDArray[Any]:
    return np.concatenate([rows, np.zeros((more, *rows.shape[1:]), rows.dtype)])


def _meme_table(game: Game) -> NDArray[np.int64]:
    """1 where a strategy (row) holds a meme (column)."""
    locus, meme = np.transpose(list(game.places.values()))
    return (np.array(game.strategies)[:, locus] == meme).astype(np.int64)
