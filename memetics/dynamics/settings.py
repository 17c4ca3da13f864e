"""Parameters as the numbers and arrays that rules can read."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from memetics.core.compiling import rule
from memetics.games.interface import Game
from memetics.parameters.pool import read_pool
from memetics.parameters.schema import Parameters

_RULES = ("fermi", "best", "proportional", "death-birth", "birth-death", "conform")
FERMI, BEST, PROPORTIONAL, DEATH_BIRTH, BIRTH_DEATH, CONFORM = range(len(_RULES))


class Genome(NamedTuple):
    """How strategies are made of memes. The loci of all the games are numbered in one run."""

    game: NDArray[np.int64]  # (locus)
    memes: NDArray[np.int64]  # (locus): how many it has
    meme: NDArray[np.int16]  # (locus, strategy)
    changed: NDArray[np.int16]  # (locus, strategy, meme): the strategy with that meme put in
    pool: NDArray[np.int16]  # (locus, place)
    pool_size: NDArray[np.int64]  # (locus)
    audiences: int  # how many have slots of their own. With 1, the strangers' strategy is always the kin's.


class Settings(NamedTuple):
    """The values in force at one step."""

    seed: int
    rivalry: NDArray[np.float64]  # (society, audience)
    self_play: bool
    total: bool  # payoffs are totals over an agent's games, not means
    unit: float  # how many fixed-point units make a payoff of 1
    span: float  # the range of one encounter's payoff
    ceiling: float  # the highest payoff of one encounter
    rule: int
    random_order: bool
    selection: float
    openness: NDArray[np.float64]  # (society)
    meme_by_meme: bool
    mutation: float
    shunning: float
    memory: int
    gossip: bool  # some meme asks whether it is warned
    genome: Genome


def settings_for(parameters: Parameters) -> Settings:
    """Translate parameters, whose seed must be known."""
    assert parameters.seed is not None
    stakes = parameters.games[0].stakes(parameters)
    audiences = ("rivalry_kin", "rivalry_stranger")
    remembering = [meme for game in parameters.games for meme in game.remembering]
    return Settings(
        seed=parameters.seed,
        rivalry=np.array([[parameters.for_society(name, side) for name in audiences] for side in range(2)]),
        self_play=parameters.self_play,
        total=parameters.tally == "total",
        unit=float(stakes.unit),
        span=float(stakes.highest - stakes.lowest),
        ceiling=float(stakes.highest),
        rule=_RULES.index(parameters.rule),
        random_order=parameters.order == "random" or parameters.rule == "birth-death",
        selection=parameters.selection,
        openness=np.array([parameters.for_society("openness", side) for side in range(2)]),
        meme_by_meme=parameters.transmission == "meme",
        mutation=parameters.mutation,
        shunning=parameters.shunning,
        memory=parameters.memory,
        gossip=any(meme.sentence and meme.sentence.asks("warned") for meme in remembering),
        genome=genome_for(parameters.games, parameters.pool, parameters.audiences),
    )


@lru_cache(maxsize=16)
def genome_for(games: tuple[Game, ...], pool: str | None, audiences: str = "two") -> Genome:
    """The genome of these games. It is shared, so leave it unchanged."""
    loci = [(number, place) for number, game in enumerate(games) for place in range(len(game.loci))]
    pools = [memes for game in read_pool(pool, games) for memes in game]
    sizes = [len(locus.memes) for game in games for locus in game.loci]
    strategies = max(len(game.strategies) for game in games)
    genome = Genome(
        game=np.array([number for number, _ in loci], np.int64),
        memes=np.array(sizes, np.int64),
        meme=np.zeros((len(loci), strategies), np.int16),
        changed=np.zeros((len(loci), strategies, max(sizes)), np.int16),
        pool=np.zeros((len(loci), max(sizes)), np.int16),
        pool_size=np.array([len(memes) for memes in pools], np.int64),
        audiences=1 if audiences == "one" else 2,
    )
    for locus, (number, place) in enumerate(loci):
        genome.pool[locus, : len(pools[locus])] = pools[locus]
        for memes, strategy in games[number].numbers.items():
            genome.meme[locus, strategy] = memes[place]
            for meme in range(sizes[locus]):
                changed = (*memes[:place], meme, *memes[place + 1 :])
                genome.changed[locus, strategy, meme] = games[number].numbers[changed]
    return genome


@rule
def meme_of(genome: Genome, memes: NDArray[np.int16], row: int, audience: int, locus: int) -> int:
    """The meme in one slot of one row of memeplexes."""
    return int(genome.meme[locus, memes[row, genome.game[locus], audience]])


@rule
def put_meme(
    genome: Genome, memes: NDArray[np.int16], row: int, audience: int, locus: int, meme: int
) -> None:
    """Change one slot of one row of memeplexes."""
    game = genome.game[locus]
    memes[row, game, audience] = genome.changed[locus, memes[row, game, audience], meme]
    if genome.audiences == 1:
        memes[row, game, 1 - audience] = memes[row, game, audience]
