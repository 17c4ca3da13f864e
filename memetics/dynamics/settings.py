"""Parameters as the numbers and arrays that rules can read.

Rules take constants from here, so `memetics.core.compiling` counts this file among them.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from memetics.dynamics.genome import Genome, genome_for
from memetics.parameters.schema import Parameters

_RULES = ("fermi", "best", "proportional", "death-birth", "birth-death", "conform")
FERMI, BEST, PROPORTIONAL, DEATH_BIRTH, BIRTH_DEATH, CONFORM = range(len(_RULES))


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
    invention: float
    shunning: float
    memory: int
    gossip: bool  # some meme asks whether it is warned
    genome: Genome


def settings_for(parameters: Parameters) -> Settings:
    """Translate parameters, whose seed must be known."""
    assert parameters.seed is not None
    stakes = parameters.games[0].stakes(parameters)
    audiences = ("rivalry_kin", "rivalry_stranger")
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
        invention=parameters.invention,
        shunning=parameters.shunning,
        memory=parameters.memory,
        gossip=any(game.recalls("warned") for game in parameters.games),
        genome=genome_for(parameters.games, parameters.pool, parameters.audiences),
    )
