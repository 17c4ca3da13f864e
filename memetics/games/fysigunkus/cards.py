"""Any heap of cards as one whole number: a hexadecimal digit for each rank, which counts its cards.

So 0x201 is an ace and two threes. A card is a heap of one, and heaps are put together with + and taken
apart with −. A set of ranks is a heap with one card of each, and sets combine with &, | and ~.
"""

from collections.abc import Callable
from typing import Any

from numba.extending import intrinsic

from memetics.core.compiling import compiles_as, rule

Cards = int
Card = int
Ranks = int

RANK_NAMES = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
RANKS = len(RANK_NAMES)
MOST_OF_A_RANK = 8  # with two decks
NOTHING = 0
EVERY_RANK = 0x1111111111111
_EVERY_OTHER_DIGIT = 0x0F0F0F0F0F0F0F


@rule
def card_of(rank: int) -> Card:
    """The card of a rank, from 0 for an ace to 12 for a king."""
    return 1 << 4 * rank


@rule
def copies(cards: Cards, rank: int) -> int:
    """How many of the cards have this rank."""
    return cards >> 4 * rank & 15


@rule
def at_least(cards: Cards, number: int) -> Ranks:
    """The ranks of which there are `number` cards or more."""
    # Two decks have eight of a rank, so no digit carries, and its top bit says whether it reached 8.
    return (cards + (8 - number) * EVERY_RANK) >> 3 & EVERY_RANK


@rule
def size(cards: Cards) -> int:
    """How many cards there are."""
    # Casting out 255s sums the digits of a number in base 256, as casting out nines does in base ten.
    return ((cards & _EVERY_OTHER_DIGIT) + (cards >> 4 & _EVERY_OTHER_DIGIT)) % 255


def how_many(ranks: Ranks) -> int:
    """How many ranks are in a set."""
    return ranks.bit_count()


@intrinsic
def _bit_count(context: Any, number: Any) -> Any:
    return number(number), lambda context, builder, signature, arguments: builder.ctpop(arguments[0])


@compiles_as(how_many)
def _compiled_how_many(ranks: Any) -> Callable[[Ranks], int]:
    return lambda ranks: _bit_count(ranks)  # type: ignore[call-arg]  # Numba supplies the context


@rule
def lowest(ranks: Ranks) -> Card:
    """A card of the lowest rank in a set."""
    return ranks & -ranks


@rule
def nth(ranks: Ranks, number: int) -> Card:
    """A card of the set's rank that has `number` lower ranks before it."""
    # Multiplying makes each digit the running count of ranks. A loop would be mispredicted at every lot.
    differs = (ranks * EVERY_RANK) ^ ((number + 1) * EVERY_RANK)
    return ranks & ~(differs | differs >> 1 | differs >> 2 | differs >> 3)


@rule
def holds_over(cards: Cards) -> Cards:
    """Three of a rank keep one card, and four or more keep two."""
    return at_least(cards, 3) + at_least(cards, 4)


@rule
def needed(laid: Cards) -> Ranks:
    """The ranks of the laid sets that can still grow."""
    return at_least(laid, 2) & ~at_least(laid, 4)


@rule
def pairs_to_lay(hand: Cards, laid: Cards) -> Ranks:
    """The pairs in a hand that may be laid: a player lays one set of a rank at most."""
    return at_least(hand, 2) & ~at_least(laid, 2)


def of_ranks(cards: Cards, ranks: Ranks) -> Cards:
    """Those of the cards that have one of these ranks."""
    return cards & 15 * ranks


def names(cards: Cards) -> list[str]:
    """The name of each card, from the aces up."""
    return [name for rank, name in enumerate(RANK_NAMES) for _ in range(copies(cards, rank))]


def named(*card_names: str) -> Cards:
    """The inverse of `names`."""
    return sum(card_of(RANK_NAMES.index(name)) for name in card_names)
