"""Everything on and around a table.

In Python a table is a plain object. Compiled code cannot make objects, so there it is a NumPy record
with the same whole-number fields. The rules read the same either way.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from memetics.core.compiling import compiles_as
from memetics.games.fysigunkus.book import Pages
from memetics.games.fysigunkus.cards import MOST_OF_A_RANK, NOTHING, RANKS, Card, Cards, Ranks
from memetics.games.fysigunkus.habits import Chooser, Habits
from memetics.games.fysigunkus.house import MOST_PLAYERS

LOTS_AHEAD = 32
_TWO_DECKS = MOST_OF_A_RANK * RANKS


class Event(IntEnum):
    """What a table's watcher is told of, just after it happens."""

    DEALT = 0
    HURRIES = 1
    DECEIVED = 2
    OFFERED = 3
    FREE_CARD = 4
    PASSES = 5
    PAYS = 6
    BUYS = 7
    CANNOT_PAY = 8
    LAYS = 9
    HOLDS_BACK = 10
    TURN_OVER = 11
    NO_CARD_LEFT = 12
    GOES_OUT = 13
    LAP_LIMIT = 14
    SCORED = 15


@dataclass(slots=True)
class Player:
    """One seat's cards, score and tallies."""

    strategy: int = 0
    curiosity: int = 0  # this and the next three are its `Habits` for the round
    pace: int = 0
    manner: int = 0
    candour: int = 0
    society: int = 0  # for counting only
    hand: Cards = NOTHING
    laid: Cards = NOTHING
    held_back: Ranks = NOTHING  # the pairs that it could have laid on its last turn
    held_over: Cards = NOTHING  # which of its cards it kept when the last round ended
    due: int = 0  # how many it is still to be dealt
    score: int = 0
    turns: int = 0
    lies: int = 0
    deceptions: int = 0  # turns on which it was deceived
    deceives: int = 0  # turns on which it deceived a player of the other society
    person: Chooser | None = None  # plays in place of the strategy


@dataclass(slots=True)
class Table:
    """A game in progress."""

    seats: int = 0
    players: list[Player] = field(default_factory=lambda: [Player() for _ in range(MOST_PLAYERS)])
    piles: list[Card] = field(default_factory=lambda: [NOTHING] * _TWO_DECKS)  # draw pile, then discards
    to_draw: int = 0  # the cards in the draw pile
    piled: int = 0  # the cards in both piles
    offered: Card = NOTHING
    passed: Cards = NOTHING
    price: int = 0
    concealed: int = 0  # 1 once a pair has been held back in this round
    first: int = 0  # the seat that starts the first round
    rounds: int = 0  # those finished
    stalled: int = 0  # those ended by the lap limit
    game_key: int = 0
    round_key: int = 0
    lots: int = 0  # the random draws made in this round
    ahead: list[int] = field(default_factory=lambda: [0] * LOTS_AHEAD)  # the block that holds the next
    watcher: Callable[["Table", Event, int, Cards], None] | None = None


def _record(kind: type, *arrays: Any) -> np.dtype[np.void]:
    numbers = [(slot.name, np.int64) for slot in fields(kind) if slot.type is int]
    return np.dtype([*numbers, *arrays], align=True)


_TABLE = _record(
    Table,
    ("players", _record(Player), MOST_PLAYERS),
    ("piles", np.int64, _TWO_DECKS),
    ("ahead", np.int64, LOTS_AHEAD),
)


def new_room() -> NDArray[np.void]:
    """Memory for one compiled table. Each thread needs its own."""
    return np.zeros(1, _TABLE)


def table_in(room: NDArray[np.void]) -> Table:
    """A table to play at. Compiled, it still holds the last game, until `sit_down` clears it."""
    return Table()


@compiles_as(table_in)
def _compiled_table_in(room: Any) -> Callable[..., Any]:
    return lambda room: room[0]


def chooser_of(player: Player, pages: Pages) -> Chooser:
    """Who makes a player's choices."""
    return player.person or _habits_of(player, pages)


def _habits_of(player: Player, pages: Pages) -> Chooser:
    return Habits(player.curiosity, player.pace, player.manner, player.candour, pages)


compiles_as(chooser_of)(lambda *types: _habits_of)


def tell(table: Table, event: Event, seat: int, cards: Cards) -> None:
    """Tell the table's watcher, if it has one. Compiled tables have none."""
    if table.watcher is not None:
        table.watcher(table, event, seat, cards)


@compiles_as(tell)
def _compiled_tell(table: Any, event: Any, seat: Any, cards: Any) -> Callable[..., None]:
    return lambda table, event, seat, cards: None
