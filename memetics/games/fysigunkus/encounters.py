"""A table in a society: the banked game for five rounds at most, and what it pays and counts."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from memetics.core.arithmetic import ONE, fixed
from memetics.core.compiling import rule
from memetics.games.encounter import Encounter, half_wins, together
from memetics.games.fysigunkus.book import Book, book_of
from memetics.games.fysigunkus.game import GAME, SOCIETY_ROUNDS
from memetics.games.fysigunkus.rules import VARIANTS, Variant, is_over, play_round, sit_down
from memetics.games.fysigunkus.state import Table, new_room, table_in
from memetics.games.interface import GameValues

TOGETHER, TOGETHER_POSSIBLE = map(GAME.counts.index, ("together", "together_possible"))
TURNS, LIES, DECEPTIONS, DECEIVES = map(GAME.counts.index, ("turns", "lies", "deceptions", "deceives"))
ROUNDS, STALLED, WINS, PAIRS_ACROSS = map(GAME.counts.index, ("rounds", "stalled", "wins", "pairs_across"))


class FysigunkusRules(NamedTuple):
    """Fysigunkus, ready to play on one thread."""

    room: NDArray[np.void]
    variant: Variant
    book: Book

    def play(self, encounter: Encounter, seats: int, key: int) -> None:
        table = table_in(self.room)
        sit_down(table, encounter.strategy, seats, key)
        for seat in range(seats):
            table.players[seat].society = int(encounter.society[seat])
        while not is_over(table, self.variant):
            play_round(table, self.variant, self.book)
        add_payoffs(table, encounter, self.variant.target)
        add_counts(table, encounter.counts, self.variant.target)


def terms(parameters: GameValues) -> FysigunkusRules:
    """The rules for one thread, with the run's memes and house rules."""
    game = next(game for game in parameters.games if game.name == GAME.name)
    variant = VARIANTS["banked"].under(game.house)._replace(most_rounds=SOCIETY_ROUNDS)
    return FysigunkusRules(new_room(), variant, book_of(game))


@rule
def add_payoffs(table: Table, encounter: Encounter, goal: int) -> None:
    """Pay each player the mean over the others, compared by banked total."""
    others = table.seats - 1
    for seat in range(table.seats):
        player = table.players[seat]
        shared = halves = 0
        for other in range(table.seats):
            if other != seat:
                shared += together(player.score, table.players[other].score, goal)
                halves += half_wins(player.score, table.players[other].score)
        encounter.cooperative[seat] += fixed(shared, goal * others)
        encounter.competitive[seat] += fixed(halves, 2 * others)
        encounter.deceived[seat] += ONE if player.deceptions else 0


@rule
def add_counts(table: Table, counts: NDArray[np.int64], goal: int) -> None:
    """Add what the measures are made of."""
    counts[0, ROUNDS] += table.rounds
    counts[0, STALLED] += table.stalled
    for seat in range(table.seats):
        player = table.players[seat]
        counts[seat, TURNS] += player.turns
        counts[seat, LIES] += player.lies
        counts[seat, DECEPTIONS] += player.deceptions
        counts[seat, DECEIVES] += player.deceives
        for other in range(seat):
            rival = table.players[other]
            counts[0, TOGETHER] += together(player.score, rival.score, goal)
            counts[0, TOGETHER_POSSIBLE] += goal
            if player.society != rival.society:
                counts[0, PAIRS_ACROSS] += 1
                counts[seat, WINS] += player.score > rival.score
                counts[other, WINS] += rival.score > player.score
