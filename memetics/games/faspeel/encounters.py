"""Faspeel as an encounter: some rounds between two seats, turned into payoffs and counts."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from memetics.core.arithmetic import ONE, fixed
from memetics.core.compiling import rule
from memetics.core.randomness import branch
from memetics.games.encounter import Encounter, Rules
from memetics.games.faspeel.book import Book, book_of, strategy_in
from memetics.games.faspeel.game import COUNTS, GAME
from memetics.games.faspeel.rounds import BumpCounts, Ending, ending_of, play_round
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
def play_rounds(encounter: Encounter, book: Book, rounds: int, slip: float, key: int) -> None:
    """Play an encounter's rounds, and give each seat its mean payoffs."""
    shared = halves_a = halves_b = deceptions_by_a = deceptions_by_b = 0
    for number in range(rounds):
        round_key = branch(key, number)
        a = strategy_in(book, int(encounter.strategy[0]), round_key, 0, int(encounter.recalls[0]))
        b = strategy_in(book, int(encounter.strategy[1]), round_key, 1, int(encounter.recalls[1]))
        table, tally = play_round(a, b, book.house, slip, round_key)
        encounter.misled[table.seat] |= table.mover.misled
        encounter.misled[1 - table.seat] |= table.other.misled
        ending = ending_of(table)
        _count(encounter.counts, ending, tally)
        shared += ending.together
        halves_a += 2 * ending.win_a + ending.draw
        halves_b += 2 * ending.win_b + ending.draw
        deceptions_by_a += tally.deceptions_by_a
        deceptions_by_b += tally.deceptions_by_b
    cooperative = fixed(shared, book.house.target * rounds)
    encounter.cooperative[0] += cooperative
    encounter.cooperative[1] += cooperative
    encounter.competitive[0] += fixed(halves_a, 2 * rounds)
    encounter.competitive[1] += fixed(halves_b, 2 * rounds)
    encounter.deceived[0] += ONE if deceptions_by_b else 0
    encounter.deceived[1] += ONE if deceptions_by_a else 0


class FaspeelRules(NamedTuple):
    """Faspeel, ready to play. With a user's memes in Python, only the plain engine can play it."""

    book: Book
    rounds: int
    slip: float

    def play(self, encounter: Encounter, seats: int, key: int) -> None:
        play_rounds(encounter, self.book, self.rounds, self.slip, key)


def game_in(parameters: GameValues) -> Game:
    """The run's Faspeel, which may hold a user's memes."""
    return next(game for game in parameters.games if game.family == GAME.name)


def terms(parameters: GameValues) -> Rules:
    """The rules, ready to play with a run's settings."""
    return FaspeelRules(book_of(game_in(parameters)), int(parameters.rounds), float(parameters.slip))
