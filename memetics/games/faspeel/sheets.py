"""A sheet holds all that one strategy answers in a round, so that a leg needs one look for each player.

It merges the strategy's three pages of the book, with an entry written when it is first needed.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from memetics.core.compiling import index, large_rule, rule
from memetics.core.randomness import branch
from memetics.games.encounter import MOST_PAIRS
from memetics.games.faspeel.book import Book, has_chances, page_size, strategy_in
from memetics.games.faspeel.house import HouseRules
from memetics.games.faspeel.legs import as_number, hashed
from memetics.games.faspeel.memes import Strategy, answers_at

_MOST_SHEETS = 4 * MOST_PAIRS
_SLOT_BITS = _MOST_SHEETS.bit_length()
_SLOTS = 1 << _SLOT_BITS


class Sheets(NamedTuple):
    """The sheets of the strategies that have played so far, numbered from 1."""

    slots: NDArray[np.int64]  # a hash table of their numbers, by their owners
    owners: NDArray[np.int64]  # (sheet, locus): the strategy's pages and its code
    answers: NDArray[np.int8]  # the sheets, end to end. What is not yet written is 0.
    used: NDArray[np.int64]  # how many there are
    # (slot, 2), flat: the last strategy here that leaves nothing to chance, and where its sheet starts
    recent: NDArray[np.int64]


def new_sheets(house: HouseRules) -> Sheets:
    """None yet, for one thread."""
    return Sheets(
        np.zeros(_SLOTS, np.int64),
        np.zeros((_MOST_SHEETS + 1, 4), np.int64),
        np.zeros((_MOST_SHEETS + 1) * page_size(house), np.int8),
        np.zeros(1, np.int64),
        np.zeros(2 * _SLOTS, np.int64),
    )


@rule
def make_room_for_sheets(sheets: Sheets, more: int) -> None:
    """Forget all the sheets, unless so many more fit beside them."""
    if sheets.used[0] + more > _MOST_SHEETS:
        sheets.slots[:] = sheets.recent[:] = sheets.used[0] = 0


@rule
def sheet_of(sheets: Sheets, book: Book, number: int, key: int, seat: int, recalls: int) -> int:
    """Where the sheet starts of what `strategy_in` gives."""
    name = ~(4 * number + recalls)
    at = 2 * hashed(name ^ name >> 32, _SLOT_BITS)
    if sheets.recent[at] == name:
        return int(sheets.recent[at + 1])
    start = _find(sheets, strategy_in(book, number, key, seat, recalls), page_size(book.house))
    if not has_chances(book, number):
        sheets.recent[at], sheets.recent[at + 1] = name, start
    return start


@rule
def _find(sheets: Sheets, strategy: Strategy, size: int) -> int:
    owner = strategy.aim, strategy.signal, strategy.trust, strategy.code
    slot = branch(branch(branch(owner[0], owner[1]), owner[2]), owner[3]) & _SLOTS - 1
    while sheets.slots[slot]:
        held = sheets.owners[index(sheets.slots[slot])]
        if (held[0] ^ owner[0]) | (held[1] ^ owner[1]) | (held[2] ^ owner[2]) | (held[3] ^ owner[3]) == 0:
            return index(sheets.slots[slot]) * size
        slot = slot + 1 & _SLOTS - 1
    sheet = index(sheets.used[0]) + 1
    sheets.slots[slot] = sheets.used[0] = sheet
    for locus in range(len(owner)):
        sheets.owners[sheet, locus] = owner[locus]
    sheets.answers[sheet * size : (sheet + 1) * size] = 0
    return sheet * size


@large_rule
def look_up(sheets: Sheets, book: Book, at: int) -> int:
    """The answers at a place of the sheets, as a number. They are written there if they are new."""
    if not sheets.answers[at]:
        sheet, place = divmod(at, page_size(book.house))
        owner = sheets.owners[sheet]
        strategy = Strategy(owner[0], owner[1], owner[2], owner[3], book.answers, book.house.target)
        sheets.answers[at] = as_number(answers_at(strategy, place))
    return index(sheets.answers[at])
