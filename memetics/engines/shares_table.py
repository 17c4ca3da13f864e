"""The table of `memes.csv`, from counts of holders."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from memetics.engines.invention_log import Holdings
from memetics.games.interface import Game
from memetics.games.loci import OTHER
from memetics.parameters.schema import SOCIETIES
from memetics.records.record import AUDIENCES

if TYPE_CHECKING:
    import pandas as pd


def shares_table(
    games: tuple[Game, ...],
    holders: NDArray[np.int32],
    sizes: NDArray[np.int64],
    invented: Sequence[str],
    holdings: Holdings | None,
) -> pd.DataFrame:
    """`holders` is by (step, society, audience, listed meme). A society with no agents has no rows.

    A listed meme has a row at every step. An invented one has a row only while somebody holds it.
    """
    import pandas as pd

    memes = [
        (game.name, locus.name, meme.label) for game in games for locus in game.loci for meme in locus.memes
    ]
    cells = [
        (side, audience, n)
        for game in games
        for side in np.flatnonzero(sizes)
        for audience in range(2)
        for n, meme in enumerate(memes)
        if meme[0] == game.name
    ]
    sides, audiences, numbers = np.array(cells).T
    steps, rows = np.repeat(np.arange(len(holders)), len(cells)), np.tile(np.arange(len(cells)), len(holders))
    if holdings is None or not invented:
        shares = (holders[:, sides, audiences, numbers] / sizes[sides]).reshape(-1)
    else:
        named = [_labels(name, games) for name in invented]
        gathering = np.array([memes.index((game, locus, OTHER)) for game, locus, _ in named])
        holders, found = holders.copy(), _with_a_row_for_each(holdings, len(named), int(sides[0]))
        np.subtract.at(
            holders, (found.step, found.society, found.audience, gathering[found.meme]), found.holders
        )
        listed = (holders[:, sides, audiences, numbers] / sizes[sides]).reshape(-1)
        steps = np.concatenate([steps, found.step])
        order = np.argsort(steps, kind="stable")
        rows = np.concatenate([rows, len(cells) + 4 * found.meme + 2 * found.society + found.audience])[order]
        steps, shares = steps[order], np.concatenate([listed, found.holders / sizes[found.society]])[order]
        cells += [(side, audience, len(memes) + n) for n, side, audience in np.ndindex(len(named), 2, 2)]
        memes += named
    labels = pd.DataFrame(
        [(memes[n][0], SOCIETIES[side], AUDIENCES[audience], *memes[n][1:]) for side, audience, n in cells],
        columns=["game", "society", "audience", "locus", "meme"],
    )
    table = labels.take(rows).reset_index(drop=True)
    table.insert(0, "step", steps)
    table["share"] = shares
    return table


def _labels(name: str, games: tuple[Game, ...]) -> tuple[str, str, str]:
    return next(
        (game.name, game.loci[place[0]].name, name) for game in games if (place := game.place_of(name))
    )


def _with_a_row_for_each(holdings: Holdings, memes: int, society: int) -> Holdings:
    """A meme that was asked for and never held gets a share of 0, to tell it from one that is not shown."""
    unheld = np.setdiff1d(np.arange(memes), holdings.meme)
    zeros: Any = np.zeros_like(unheld)
    return Holdings._make(map(np.append, holdings, (zeros, unheld, zeros + society, zeros, zeros)))
