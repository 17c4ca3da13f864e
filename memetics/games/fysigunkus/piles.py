"""The draw pile, the discards, and every draw by lot.

The draw pile is never put in order. Taking one of its cards by lot comes to the same as taking the top
card after a shuffle, and costs nothing for the cards that are never reached.
"""

from memetics.core.compiling import index, large_rule, rule
from memetics.core.randomness import branch, few_below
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
from memetics.games.fysigunkus.state import LOTS_AHEAD, Table


@rule
def lot(table: Table, bound: int) -> int:
    """The round's next random number, below `bound`."""
    drawn = _next_lot(table, bound)
    table.lots += 1
    return drawn


@rule
def _next_lot(table: Table, bound: int) -> int:
    place = index(table.lots) % LOTS_AHEAD
    if not place:
        _draw_ahead(table)
    return index(few_below(table.ahead[place], bound))


@large_rule
def _draw_ahead(table: Table) -> None:
    """Drawn together, lots cost less, and each is ready when the processor has guessed a choice wrongly."""
    key, first = table.round_key, table.lots + 1
    for place in range(LOTS_AHEAD):
        table.ahead[place] = branch(key, first + place)


@rule
def one_of(table: Table, ranks: Ranks) -> Card:
    """A card of one of the ranks, by lot if there are several."""
    card = nth(ranks, _next_lot(table, how_many(ranks)))
    table.lots += int(ranks != lowest(ranks))
    return card


@rule
def discard(table: Table, card: Card) -> None:
    """Put a card on the discards."""
    table.piles[index(table.piled)] = card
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
            table.piles[index(piled) + copy] = card_of(rank)
        piled += copies(cards, rank)
    table.to_draw = table.piled = piled


@rule
def draw(table: Table) -> Card:
    """Take the top card, or `NOTHING` if both piles are empty. The discards refill an empty draw pile."""
    if table.piled == 0:
        return NOTHING
    last, last_to_draw = index(table.piled - 1), index((table.to_draw or table.piled) - 1)
    place = lot(table, last_to_draw + 1)
    card = table.piles[place]
    # The draw pile's last card fills the gap, and the last discard fills the gap that this leaves.
    table.piles[place] = table.piles[last_to_draw]
    table.piles[last_to_draw] = table.piles[last]
    table.to_draw, table.piled = last_to_draw, last
    return card
