"""How strategies are made of memes, and how one meme is read or changed in an array of memeplexes.

Such an array has the axes (agent, row, audience). A game's own row holds the number of a strategy, in which
"other" stands for any invented meme. With invention more rows follow, two for each locus that has a language:
the invented meme, or 0, and the meme that was edited into it.
"""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from memetics.core.compiling import index, rule
from memetics.games.interface import Game
from memetics.games.language.wordings import FIRST_INVENTED, NO_WORDING, WORDINGS, WRITTEN_LOCI, as_part
from memetics.parameters.pool import read_pool

ROW, HOW_MANY_ANSWERS, ASKABLE = range(3)  # the columns of `inventing`
NO_PARENT = -1  # of an invented meme that was planted
BARRED = -1  # an edit would give a listed meme that is not in the pool


class Genome(NamedTuple):
    """The loci of all the games are numbered in one run."""

    game: NDArray[np.int64]  # (locus)
    memes: NDArray[np.int64]  # (locus): how many it lists
    meme: NDArray[np.int16]  # (locus, strategy)
    changed: NDArray[np.int16]  # (locus, strategy, meme): the strategy with that meme put in
    pool: NDArray[np.int16]  # (locus, place)
    pool_size: NDArray[np.int64]  # (locus)
    audiences: int  # how many have slots of their own. With 1, the strangers' strategy is always the kin's.
    inventing: NDArray[np.int64]  # (locus, 3): all 0 where nothing can be invented
    wording: NDArray[np.int32]  # (locus, meme): what an edit starts from
    meaning: NDArray[np.int16]  # (locus, wording): the meme that it is, or BARRED


@lru_cache(maxsize=16)
def genome_for(games: tuple[Game, ...], pool: str | None, audiences: str = "two") -> Genome:
    """The genome of these games. It is shared, so leave it unchanged."""
    loci = [(number, place) for number, game in enumerate(games) for place in range(len(game.loci))]
    pools = [memes for game in read_pool(pool, games) for memes in game]
    sizes = [len(locus.memes) for game in games for locus in game.loci]
    strategies = max(len(game.strategies) for game in games)
    inventable = max(game.lexicon.wordings.shape[1] if game.invents else 0 for game in games)
    genome = Genome(
        game=np.array([number for number, _ in loci], np.int64),
        memes=np.array(sizes, np.int64),
        meme=np.zeros((len(loci), strategies), np.int16),
        changed=np.zeros((len(loci), strategies, max(sizes)), np.int16),
        pool=np.zeros((len(loci), max(sizes)), np.int16),
        pool_size=np.array([len(memes) for memes in pools], np.int64),
        audiences=1 if audiences == "one" else 2,
        inventing=np.zeros((len(loci), 3), np.int64),
        wording=np.full((len(loci), inventable), NO_WORDING, np.int32),
        meaning=np.zeros((len(loci), WORDINGS if inventable else 0), np.int16),
    )
    for locus, (number, place) in enumerate(loci):
        genome.pool[locus, : len(pools[locus])] = pools[locus]
        for memes, strategy in games[number].numbers.items():
            genome.meme[locus, strategy] = memes[place]
            for meme in range(sizes[locus]):
                changed = (*memes[:place], meme, *memes[place + 1 :])
                genome.changed[locus, strategy, meme] = games[number].numbers[changed]
        if games[number].invents and place in games[number].lexicon.inventable:
            _let_invent(genome, locus, games, number, place)
    return genome


def _let_invent(genome: Genome, locus: int, games: tuple[Game, ...], game: int, place: int) -> None:
    lexicon = games[game].lexicon
    rules, written = lexicon.inventable[place], list(lexicon.inventable).index(place)
    askable = sum(1 << condition for condition in rules.askable)
    genome.inventing[locus] = invented_row(len(games), game, written), len(rules.answers), askable
    genome.wording[locus, : lexicon.wordings.shape[1]] = lexicon.wordings[written]
    genome.meaning[locus] = rules.meanings
    pool = genome.pool[locus, : genome.pool_size[locus]].tolist()
    for twin in filter(None, twins := lexicon.twins[place]):
        in_pool = (meme for meme in sorted(pool) if twins[meme] == twin)
        genome.meaning[locus, rules.meanings == twin] = next(in_pool, BARRED)


def rows_for(games: tuple[Game, ...]) -> int:
    """How many rows an array of memeplexes has."""
    return invented_row(len(games), len(games), 0) if any(game.invents for game in games) else len(games)


@rule
def invented_row(games: int, game: int, written_locus: int) -> int:
    """The row of an invented meme. Its parent is in the next."""
    return games + 2 * (WRITTEN_LOCI * game + written_locus)


@rule
def strategy_of(memes: NDArray[np.int16], games: int, agent: int, game: int, audience: int) -> int:
    """An agent's whole strategy, invented memes included."""
    strategy = int(memes[agent, game, audience])
    if memes.shape[1] > games:
        for written in range(WRITTEN_LOCI):
            strategy += as_part(index(memes[agent, invented_row(games, game, written), audience]), written)
    return strategy


def whole_strategies(memes: NDArray[np.int16], games: int) -> NDArray[Any]:
    """`strategy_of` by (agent, game, audience). Without invention that is the array itself."""
    if memes.shape[1] == games:
        return memes
    invented: Any = memes[:, games::2].astype(np.int64).reshape(len(memes), games, WRITTEN_LOCI, 2)
    return memes[:, :games] + sum(
        as_part(invented[:, :, written], written) for written in range(WRITTEN_LOCI)
    )


@rule
def meme_of(genome: Genome, memes: NDArray[np.int16], agent: int, audience: int, locus: int) -> int:
    """The meme in one slot."""
    row = genome.inventing[locus, ROW]
    if row and memes[agent, row, audience]:
        return int(memes[agent, row, audience])
    return int(genome.meme[locus, memes[agent, genome.game[locus], audience]])


@rule
def parent_of(genome: Genome, memes: NDArray[np.int16], agent: int, audience: int, locus: int) -> int:
    """What the meme in one slot was made from, if it is an invented one."""
    row = genome.inventing[locus, ROW]
    return int(memes[agent, row + 1, audience]) if row else 0


@rule
def put_meme(
    genome: Genome,
    memes: NDArray[np.int16],
    agent: int,
    audience: int,
    locus: int,
    meme: int,
    parent: int = NO_PARENT,
) -> None:
    """Change one slot."""
    game, row, is_invented = genome.game[locus], genome.inventing[locus, ROW], meme >= FIRST_INVENTED
    listed = genome.memes[locus] - 1 if row and is_invented else meme
    strategy = genome.changed[locus, memes[agent, game, audience], listed]
    for towards in range(2):
        if towards == audience or genome.audiences == 1:
            memes[agent, game, towards] = strategy
            if row:
                memes[agent, row, towards] = meme if is_invented else 0
                memes[agent, row + 1, towards] = parent if is_invented else 0
