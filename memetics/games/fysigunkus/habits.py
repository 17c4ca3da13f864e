"""What a strategy does with its memes. Every decision is made from a `View`, which holds no hidden card."""

from typing import NamedTuple, Protocol

from memetics.core.compiling import method, rule
from memetics.games.fysigunkus.book import (
    ANY_OFFER,
    BY_OFFER_ALONE,
    NEEDED,
    NO_OFFER,
    SECOND,
    USEFUL,
    Pages,
    page_says_yes,
)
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

HELP, HOARD, BURY = (GAME.places[name][1] for name in ("help", "hoard", "bury"))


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


class Offer(NamedTuple):
    """The first or the second card of a turn."""

    card: Card
    is_second: bool
    price: int
    next_price: int


class Chooser(Protocol):
    """Whoever makes a seat's choices. Where it names several ranks, the rules draw one by lot."""

    def hurries(self, view: View) -> bool:
        """Whether to pass twice this turn, whatever is offered."""

    def buys(self, view: View, offer: Offer) -> bool:
        """Whether to buy the first or the second card of a turn."""

    def spares(self, view: View, buying: Card) -> Ranks:
        """The ranks to pay with next."""

    def lays(self, view: View) -> Ranks:
        """The ranks of the pair to lay next, if any."""


class Habits(NamedTuple):
    """A strategy as a `Chooser` for one round: its manner, and where each other meme's page starts."""

    curiosity: int
    pace: int
    manner: int
    candour: int
    pages: Pages

    def hurries(self, view: View) -> bool:
        return says_yes(self.pages, self.pace, view, NO_OFFER)

    def buys(self, view: View, offer: Offer) -> bool:
        if self.curiosity == ANY_OFFER and self.manner != BURY:
            return True
        wanted = at_least(view.hand, 1) & ~at_least(view.laid, 2)
        if self.manner == HOARD:
            wanted |= view.rivals.needs
        is_useful, is_needed = offer.card & wanted != 0, offer.card & view.rivals.needs != 0
        if self.manner == BURY and is_needed and not is_useful and size(view.hand) >= offer.next_price:
            return False
        known = USEFUL * is_useful + NEEDED * is_needed + SECOND * offer.is_second
        return says_yes(self.pages, self.curiosity, view, known)

    def spares(self, view: View, buying: Card) -> Ranks:
        ranks = preferring(at_least(view.hand, 1), ~at_least(view.hand + buying, 2))
        if self.manner == HELP:
            return preferring(ranks, view.rivals.needs)
        if self.manner == HOARD:
            return preferring(ranks, ~view.rivals.needs)
        return ranks

    def lays(self, view: View) -> Ranks:
        if says_yes(self.pages, self.candour, view, NO_OFFER):
            return pairs_to_lay(view.hand, view.laid)
        return NOTHING


@rule
def says_yes(pages: Pages, page: int, view: View, offer: int) -> bool:
    """Whether a meme says to buy, to hurry or to lay."""
    if page >= BY_OFFER_ALONE:
        return page >> offer & 1 != 0
    own, rivals = showing(view.laid), view.rivals
    sets, worth = (own.sets, rivals.sets), (own.worth, rivals.worth)
    return page_says_yes(pages, page, sets, worth, size(view.hand), offer)


@rule
def preferring(ranks: Ranks, preferred: Ranks) -> Ranks:
    """Those of the ranks that are preferred, or all of them if none is."""
    return ranks & preferred if ranks & preferred else ranks


@method
def hurries(chooser: Chooser, view: View) -> bool:
    return chooser.hurries(view)


@method
def buys(chooser: Chooser, view: View, offer: Offer) -> bool:
    return chooser.buys(view, offer)


@method
def spares(chooser: Chooser, view: View, buying: Card) -> Ranks:
    return chooser.spares(view, buying)


@method
def lays(chooser: Chooser, view: View) -> Ranks:
    return chooser.lays(view)
