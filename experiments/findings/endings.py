"""What a Faspeel run invented, and how far its commonest final strategy can be exploited."""

from typing import NamedTuple

import numpy as np

from memetics.games.faspeel.best import best_against
from memetics.games.faspeel.tables import exact_pair
from memetics.parameters.tokens import read_token
from memetics.records.inventions import Invention
from memetics.runs.many_seeds import run_to_end

_KIN, _TRUST = 0, 2


class Ending(NamedTuple):
    """The strategy is the commonest towards kin at the last step, and its payoffs are exact."""

    invented: tuple[Invention, ...]
    trust: str  # the rule of its meme at that locus
    share: float  # of the agents, who hold it
    against_itself: float
    best_player: float


def ending(run: str) -> Ending:
    simulation = run_to_end(read_token(run).parameters, threads=1)
    (game,), rivalry, log = simulation.games, simulation.parameters.rivalry_kin, simulation.history.invented
    strategies, holders = np.unique(simulation.strategies[:, 0, _KIN], return_counts=True)
    commonest = int(strategies[holders.argmax()])
    means = exact_pair(game, commonest, commonest, 0.0, compiles=True)
    return Ending(
        log.inventions() if log else (),
        str(game.memes_of(commonest)[_TRUST].sentence),
        float(holders.max() / holders.sum()),
        (1 - rivalry) * means["together"] + rivalry * (means["win_a"] + means["draw"] / 2),
        best_against(commonest, rivalry, game).value,
    )
