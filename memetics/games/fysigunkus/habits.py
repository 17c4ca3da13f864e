"""The memes of Fysigunkus. Every decision is made from a `View`, which holds no hidden card."""

from typing import NamedTuple, Protocol

from memetics.core.compiling import method, rule
from memetics.games.fysigunkus.cards import (
    NOTHING,
    Card,
    Cards,
    Ranks,
    at_least,
    how_many,
    needed,
    pairs_to_lay,
    size,
)
from memetics.games.fysigunkus.game import GAME

INCURIOUS, PRUDENT = (GAME.places[name][1] for name in ("incurious", "prudent"))
RUSH, CASH = (GAME.places[name][1] for name in ("rush", "cash"))
HELP, HOARD, BURY = (GAME.places[name][1] for name in ("help", "hoard", "bury"))
OPEN = GAME.places["open"][1]

SHORT_HAND = 3


class Showing(NamedTuple):
    """What laid sets tell the table. For several players, it is all their needs and the best of the rest."""

    needs: Ranks
    sets: int
    worth: int  # the cards that the sets would hold over


@rule
def showing(laid: Cards) -> Showing:
    """What one player's laid sets show."""
    sets = how_many(at_least(laid, 2))
    return Showing(needed(laid), sets, how_many(at_least(laid, 3)) + how_many(at_least(laid, 4)))


@rule
def joined(some: Showing, others: Showing) -> Showing:
    """What two groups of players show together."""
    return Showing(some.needs | others.needs, max(some.sets, others.sets), max(some.worth, others.worth))


class View(NamedTuple):
    """What a player sees: its own cards, and what its rivals have laid."""

    hand: Cards
    laid: Cards
    rivals: Showing


class Chooser(Protocol):
    """Whoever makes a seat's choices. Where it names several ranks, the rules draw one by lot."""

    def hurries(self, view: View) -> bool:
        """Whether to pass twice this turn, whatever is offered."""

    def buys(self, view: View, card: Card, price: int) -> bool:
        """Whether to buy the first or the second card of a turn."""

    def spares(self, view: View, buying: Card) -> Ranks:
        """The ranks to pay with next."""

    def lays(self, view: View) -> Ranks:
        """The ranks of the pair to lay next, if any."""


class Habits(NamedTuple):
    """A strategy as a `Chooser`: the number of its meme at each locus."""

    curiosity: int
    pace: int
    manner: int
    candour: int

    def hurries(self, view: View) -> bool:
        if self.pace == RUSH:
            return view.rivals.sets > showing(view.laid).sets
        if self.pace == CASH:
            return showing(view.laid).worth > view.rivals.worth
        return False

    def buys(self, view: View, card: Card, price: int) -> bool:
        useful = at_least(view.hand, 1) & ~at_least(view.laid, 2)
        if self.manner == HOARD:
            useful |= view.rivals.needs
        if self.manner == BURY and card & view.rivals.needs & ~useful and size(view.hand) > price:
            return False
        if self.curiosity == INCURIOUS or card & useful:
            return True
        return self.curiosity == PRUDENT and (price > 1 or size(view.hand) <= SHORT_HAND)

    def spares(self, view: View, buying: Card) -> Ranks:
        ranks = preferring(at_least(view.hand, 1), ~at_least(view.hand + buying, 2))
        if self.manner == HELP:
            return preferring(ranks, view.rivals.needs)
        if self.manner == HOARD:
            return preferring(ranks, ~view.rivals.needs)
        return ranks

    def lays(self, view: View) -> Ranks:
        if self.candour == OPEN or showing(view.laid).sets < max(view.rivals.sets, 1):
            return pairs_to_lay(view.hand, view.laid)
        return NOTHING


@rule
def preferring(ranks: Ranks, preferred: Ranks) -> Ranks:
    """Those of the ranks that are preferred, or all of them if none is."""
    return ranks & preferred if ranks & preferred else ranks


@method
def hurries(chooser: Chooser, view: View) -> bool:
    return chooser.hurries(view)


@method
def buys(chooser: Chooser, view: View, card: Card, price: int) -> bool:
    return chooser.buys(view, card, price)


@method
def spares(chooser: Chooser, view: View, buying: Card) -> Ranks:
    return chooser.spares(view, buying)


@method
def lays(chooser: Chooser, view: View) -> Ranks:
    return chooser.lays(view)
