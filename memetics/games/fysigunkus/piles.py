"""The draw pile, the discards, and every draw by lot.

The draw pile is never put in order. Taking one of its cards by lot comes to the same as taking the top
card after a shuffle, and costs nothing for the cards that are never reached.
"""

from memetics.core.compiling import rule
from memetics.core.randomness import below
from memetics.games.fysigunkus.cards import (
    MOST_OF_A_RANK,
    NOTHING,
    RANKS,
    Card,
    Cards,
    Ranks,
    at_least,
    card_of,
    copies,
    how_many,
    lowest,
    nth,
)
from memetics.games.fysigunkus.state import Table


@rule
def lot(table: Table, bound: int) -> int:
    """The round's next random number, below `bound`."""
    table.lots += 1
    return below(table.round_key, table.lots, bound)


@rule
def one_of(table: Table, ranks: Ranks) -> Card:
    """A card of one of the ranks, by lot if there are several."""
    return ranks if ranks == lowest(ranks) else nth(ranks, lot(table, how_many(ranks)))


@rule
def discard(table: Table, card: Card) -> None:
    """Put a card on the discards."""
    table.piles[table.piled] = card
    table.piled += 1


@rule
def discard_all(table: Table, cards: Cards) -> None:
    """Put a heap of cards on the discards."""
    while cards:
        card = lowest(at_least(cards, 1))
        discard(table, card)
        cards -= card


@rule
def shuffle(table: Table, cards: Cards) -> None:
    """Make these cards the draw pile, with no discards."""
    piled = 0
    for rank in range(RANKS):
        # Writing a fixed number and counting only the real ones spares the processor 13 wrong guesses.
        for copy in range(MOST_OF_A_RANK):
            table.piles[piled + copy] = card_of(rank)
        piled += copies(cards, rank)
    table.to_draw = table.piled = piled


@rule
def draw(table: Table) -> Card:
    """Take the top card, or `NOTHING` if both piles are empty. The discards refill an empty draw pile."""
    if table.piled == 0:
        return NOTHING
    to_draw = table.to_draw if table.to_draw else table.piled
    place = lot(table, to_draw)
    card = table.piles[place]
    # The draw pile's last card fills the gap, and the last discard fills the gap that this leaves.
    table.piles[place] = table.piles[to_draw - 1]
    table.piles[to_draw - 1] = table.piles[table.piled - 1]
    table.to_draw = to_draw - 1
    table.piled -= 1
    return card
