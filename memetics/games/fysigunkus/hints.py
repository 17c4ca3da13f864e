"""Guidance for a newcomer's round, from what the newcomer's seat sees."""

from memetics.core.phrases import spelt
from memetics.games.fysigunkus.cards import Card, at_least, lowest, names, pairs_to_lay, size
from memetics.games.fysigunkus.habits import Offer, View
from memetics.games.fysigunkus.narration import in_words, rank_word
from memetics.games.interface import Hint

_AIM = "You are collecting three or four of a rank, since only those score."


def on_buying(view: View, offer: Offer) -> Hint:
    """Whether the card on offer is worth its price."""
    card, is_second, price, next_price = offer
    if next_price <= size(view.hand) < price:
        return Hint("You cannot pay for this card, but you could for the next.", "pass")
    if size(view.hand) < price:
        return Hint(
            "You cannot pay for this card or the next. Either way you lose your hand, and the round ends."
        )
    if size(view.hand) < next_price:
        return Hint("You could not pay for the next card. Buy this one, or you will lose your hand.", "buy")
    if card & at_least(view.hand, 1):
        return Hint(f"{_AIM} You already hold {in_words(card)}, so this one is worth buying.", "buy")
    if next_price <= price:
        return Hint(f"{_AIM} This card matches none in your hand, and the next costs no more.", "pass")
    if not is_second:
        return Hint(
            f"{_AIM} This card matches none in your hand. Buying it swaps {spelt(price, 'card')} for "
            "another. Passing shows you a new card, but at a price that shrinks your hand.",
            "pass",
        )
    return Hint(
        f"This card matches none in your hand either. But pass again, and you must pay {spelt(next_price)} "
        "for a card that you have not seen.",
        "buy",
    )


def on_paying(view: View, buying: Card) -> Hint:
    """Which card can best be spared."""
    singles = at_least(view.hand, 1) & ~at_least(view.hand + view.laid + buying, 2)
    if not singles:
        return Hint("You pay a card at a time. Every card that you hold has a partner, so one must lose it.")
    return Hint(
        "You pay a card at a time, from your hand. Keep your pairs, and spend a card that has no partner.",
        _word(lowest(singles)),
    )


def on_laying(view: View) -> Hint:
    """What laying a pair gains and costs."""
    return Hint(
        "Once a pair lies face up, any card of its rank that you are offered joins it free. But the others "
        "see it, you can no longer pay with it, and an empty hand ends the round.",
        _word(lowest(pairs_to_lay(view.hand, view.laid))),
    )


def _word(card: Card) -> str:
    return rank_word(names(card)[0])
