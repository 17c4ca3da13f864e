"""Faspeel as an encounter: some rounds between two seats, turned into payoffs and counts."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from memetics.core.arithmetic import ONE, fixed
from memetics.core.compiling import rule
from memetics.core.randomness import branch
from memetics.games.encounter import Encounter, Rules
from memetics.games.faspeel.game import COUNTS, GAME
from memetics.games.faspeel.memes import Strategy
from memetics.games.faspeel.own_memes import strategy_of
from memetics.games.faspeel.rounds import BumpCounts, Ending, ending_of, play_round
from memetics.games.faspeel.rules import TARGET
from memetics.games.interface import Game, GameValues

ROUNDS, BOTH_TEN, STALLED, WINS, BUMPS, LIES, DECEPTIONS, MISUNDERSTANDINGS, TRUTHS, BELIEFS = range(
    len(COUNTS)
)


@rule
def _count(counts: NDArray[np.int64], ending: Ending, tally: BumpCounts) -> None:
    counts[0, ROUNDS] += 1
    counts[0, BOTH_TEN] += ending.both_ten
    counts[0, STALLED] += ending.stalled
    counts[0, WINS] += ending.win_a
    counts[1, WINS] += ending.win_b
    counts[0, BUMPS] += tally.bumps
    counts[0, LIES] += tally.lies
    counts[0, DECEPTIONS] += tally.deceptions_by_a
    counts[1, DECEPTIONS] += tally.deceptions_by_b
    counts[0, MISUNDERSTANDINGS] += tally.misunderstandings
    counts[0, TRUTHS] += tally.truths
    counts[0, BELIEFS] += tally.beliefs


@rule
def play_rounds(encounter: Encounter, a: Strategy, b: Strategy, rounds: int, slip: float, key: int) -> None:
    """Play an encounter's rounds, and give each seat its mean payoffs."""
    shared = halves_a = halves_b = deceptions_by_a = deceptions_by_b = 0
    for number in range(rounds):
        table, tally = play_round(a, b, slip, branch(key, number))
        ending = ending_of(table)
        _count(encounter.counts, ending, tally)
        shared += ending.together
        halves_a += 2 * ending.win_a + ending.draw
        halves_b += 2 * ending.win_b + ending.draw
        deceptions_by_a += tally.deceptions_by_a
        deceptions_by_b += tally.deceptions_by_b
    cooperative = fixed(shared, TARGET * rounds)
    encounter.cooperative[0] += cooperative
    encounter.cooperative[1] += cooperative
    encounter.competitive[0] += fixed(halves_a, 2 * rounds)
    encounter.competitive[1] += fixed(halves_b, 2 * rounds)
    encounter.deceived[0] += ONE if deceptions_by_b else 0
    encounter.deceived[1] += ONE if deceptions_by_a else 0


@rule
def strategy_at(memes: NDArray[np.int64], number: int) -> Strategy:
    """One row of a table of strategies."""
    return Strategy(
        int(memes[number, 0]), int(memes[number, 1]), int(memes[number, 2]), int(memes[number, 3])
    )


class FaspeelRules(NamedTuple):
    """Faspeel with the built-in memes, for either engine."""

    memes: NDArray[np.int64]  # (strategy, locus)
    rounds: int
    slip: float

    def play(self, encounter: Encounter, seats: int, key: int) -> None:
        a, b = strategy_at(self.memes, encounter.strategy[0]), strategy_at(self.memes, encounter.strategy[1])
        play_rounds(encounter, a, b, self.rounds, self.slip, key)


class OwnRules(NamedTuple):
    """Faspeel with a user's own memes, for the plain engine."""

    strategies: tuple[Strategy, ...]
    rounds: int
    slip: float

    def play(self, encounter: Encounter, seats: int, key: int) -> None:
        a, b = self.strategies[encounter.strategy[0]], self.strategies[encounter.strategy[1]]
        play_rounds(encounter, a, b, self.rounds, self.slip, key)


def game_in(parameters: GameValues) -> Game:
    """The run's Faspeel, which may hold a user's memes."""
    return next(game for game in parameters.games if game.name == GAME.name)


def terms(parameters: GameValues) -> Rules:
    """The rules, ready to play with a run's settings."""
    game, rounds, slip = game_in(parameters), int(parameters.rounds), float(parameters.slip)
    if game.own_code:
        return OwnRules(tuple(strategy_of(game, n) for n in range(len(game.strategies))), rounds, slip)
    return FaspeelRules(np.array(game.strategies, np.int64), rounds, slip)
