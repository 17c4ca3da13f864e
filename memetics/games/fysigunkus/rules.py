"""The rules of a round and of a game. Those of a turn are in `turn.py`."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from memetics.core.compiling import index, large_rule, rule
from memetics.core.randomness import below, branch
from memetics.games.fysigunkus.book import CANDOUR, CURIOSITY, MANNER, PACE, Book, page_for_round
from memetics.games.fysigunkus.cards import EVERY_RANK, NOTHING, Cards, holds_over, size
from memetics.games.fysigunkus.game import MOST_ROUNDS
from memetics.games.fysigunkus.house import MOST_WITH_ONE_DECK, PUBLISHED, SMALLEST_PILE, HouseRules, Prices
from memetics.games.fysigunkus.piles import draw, shuffle
from memetics.games.fysigunkus.state import Event, Table, tell
from memetics.games.fysigunkus.turn import left_of, take_turn
from memetics.games.language.wordings import listed_part

MOST_LAPS = 30


class Variant(NamedTuple):
    """A form of the game. The defaults are the published one."""

    banks: bool = False  # held-over cards score points that build up over the rounds
    fresh_nine: bool = False  # held-over cards come in addition to a full deal
    carries: bool = True  # the cards held over start the next hand
    target: int = PUBLISHED.goal
    most_rounds: int = MOST_ROUNDS
    hand: int = PUBLISHED.hand
    prices: Prices = PUBLISHED.prices

    def under(self, house: HouseRules) -> "Variant":
        return self._replace(target=house.goal, hand=house.hand, prices=house.prices)


VARIANTS = {"banked": Variant(banks=True), "published": Variant(), "fresh-nine": Variant(fresh_nine=True)}


@rule
def sit_down(table: Table, strategies: Sequence[int] | NDArray[np.int64], seats: int, key: int) -> None:
    """Start a game whose draws are all made under `key`."""
    table.seats = int(seats)
    table.game_key = key
    table.first = below(key, 0, seats)
    table.rounds = table.stalled = 0
    table.offered = table.passed = NOTHING
    for seat in range(seats):
        player = table.players[seat]
        player.strategy = int(strategies[seat])
        player.society = 0
        player.held_over = NOTHING
        player.score = player.turns = player.lies = player.deceptions = player.deceives = 0


@rule
def best_score(table: Table) -> int:
    """The leader's score."""
    best = 0
    for seat in range(table.seats):
        best = max(best, table.players[seat].score)
    return best


@rule
def is_over(table: Table, variant: Variant) -> bool:
    """Whether somebody has won, or the game is given up."""
    return best_score(table) >= variant.target or table.rounds >= variant.most_rounds


@large_rule
def play_round(table: Table, variant: Variant, book: Book) -> None:
    """Deal, take turns until the round ends, and score it."""
    table.round_key = branch(table.game_key, table.rounds + 1)
    table.lots = table.concealed = 0
    seat = index((table.first + table.rounds) % table.seats)
    take_up_habits(table, book)
    deal(table, variant, seat)
    for _ in range(MOST_LAPS * table.seats):
        if not take_turn(table, seat, variant.prices, book.pages):
            break
        seat = left_of(table, seat)
    else:
        table.stalled += 1
        tell(table, Event.LAP_LIMIT, seat, NOTHING)
    score(table, variant)
    tell(table, Event.SCORED, seat, NOTHING)


@rule
def take_up_habits(table: Table, book: Book) -> None:
    """Make each player's draws of `chance` for the round."""
    for seat in range(table.seats):
        player = table.players[seat]
        player.curiosity = page_for_round(book, player.strategy, CURIOSITY, table.round_key, seat)
        player.pace = page_for_round(book, player.strategy, PACE, table.round_key, seat)
        player.manner = int(book.strategies[listed_part(player.strategy), MANNER])
        player.candour = page_for_round(book, player.strategy, CANDOUR, table.round_key, seat)


@rule
def decks(seats: int) -> Cards:
    """All the cards of a game."""
    return (4 if seats <= MOST_WITH_ONE_DECK else 8) * EVERY_RANK


@rule
def deal(table: Table, variant: Variant, first: int) -> None:
    """Shuffle all that was not held over, and deal round the table a card at a time."""
    rest = decks(table.seats)
    for seat in range(table.seats):
        player = table.players[seat]
        player.hand = player.held_over if variant.carries else NOTHING
        player.laid = player.held_back = NOTHING
        player.due = variant.hand - (0 if variant.fresh_nine else size(player.hand))
        rest -= player.hand
    shuffle(table, rest)
    seat = first
    for _ in range(variant.hand * table.seats):
        player = table.players[seat]
        if player.due > 0 and table.piled > SMALLEST_PILE:
            player.hand += draw(table)
            player.due -= 1
        seat = left_of(table, seat)
    tell(table, Event.DEALT, first, NOTHING)


@rule
def score(table: Table, variant: Variant) -> None:
    """Work out what each player holds over, from its hand and its laid sets together."""
    for seat in range(table.seats):
        player = table.players[seat]
        player.held_over = holds_over(player.hand + player.laid)
        player.score = size(player.held_over) + (player.score if variant.banks else 0)
    table.rounds += 1
