"""What a run's agents hold at its present step, invented memes included."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from memetics.games.interface import Game
from memetics.games.language.wordings import FIRST_INVENTED
from memetics.records.inventions import TAKES_HOLD


def commonest(strategies: NDArray[Any]) -> tuple[int, float]:
    """The strategy that most of these are, and its share of them."""
    kinds, holders = np.unique(strategies, return_counts=True)
    return int(kinds[holders.argmax()]), float(holders.max() / holders.sum())


def memes_in(game: Game, strategies: NDArray[Any]) -> NDArray[np.int64]:
    """The number of each strategy's meme at each locus, on a last axis."""
    return game.lexicon.memes_in(strategies) if game.invents else np.array(game.strategies)[strategies]


def common_inventions(game: Game, strategies: NDArray[Any]) -> dict[str, tuple[int, int]]:
    """The locus and number of each invented meme that 5% hold, of strategies by (agent, audience)."""
    if not game.invents:
        return {}
    memes = game.lexicon.memes_in(strategies)
    places = {
        (locus, FIRST_INVENTED + int(number))
        for locus in game.lexicon.inventable
        for held in memes[..., locus].T
        for number in np.flatnonzero(np.bincount(held)[FIRST_INVENTED:] / len(held) >= TAKES_HOLD)
    }
    return {game.lexicon.meme(*place).name: place for place in sorted(places)}
