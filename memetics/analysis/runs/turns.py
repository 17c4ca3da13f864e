"""The turns of a run: where a measure moves from one phase to the next, and what spreads meanwhile."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from memetics.analysis.runs.invented import invented_shares
from memetics.analysis.runs.phases import Phase, find_phases
from memetics.games.interface import Game
from memetics.records.queries import Slot, meme_shares
from memetics.records.record import Record

NOTABLE_SPREAD = 0.15  # the least rise in a meme's share that is told


class Turn(NamedTuple):
    """A fall or a rise."""

    before: Phase
    after: Phase

    @property
    def direction(self) -> str:
        return "fall" if self.after.level < self.before.level else "rise"

    @property
    def steps(self) -> tuple[int, int]:
        """Those between which the measure moves."""
        return self.before.last, self.after.first


def find_turns(series: NDArray[np.float64], of_sides: bool = False) -> list[Turn]:
    """They alternate in direction."""
    return [] if np.isnan(series).all() else [Turn(*pair) for pair in pairwise(find_phases(series, of_sides))]


def spreading(record: Record, game: Game, first: int, last: int, audience: str = "kin") -> list[str]:
    """The memes whose share towards an audience rose notably between two steps, the greatest rise first."""
    gains: dict[str, float] = {}
    for locus in game.loci:
        shares = meme_shares(record, Slot(game, locus, audience))
        rises = zip(locus.memes, shares[last] - shares[first], strict=True)
        gains |= {meme.name: rise for meme, rise in rises if not meme.gathers}
    if record.invented:
        rows = invented_shares(record, game, audience).set_index("meme")
        gains |= rows.share[rows.step == last].sub(rows.share[rows.step == first], fill_value=0).to_dict()
    return [meme for meme in sorted(gains, key=lambda meme: -gains[meme]) if gains[meme] >= NOTABLE_SPREAD]
