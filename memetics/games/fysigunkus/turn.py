"""The rules of one turn."""

from memetics.core.compiling import index, rule
from memetics.games.fysigunkus.book import Pages
from memetics.games.fysigunkus.cards import NOTHING, needed, pairs_to_lay, size
from memetics.games.fysigunkus.habits import (
    Chooser,
    Offer,
    Showing,
    View,
    buys,
    hurries,
    joined,
    lays,
    showing,
    spares,
)
from memetics.games.fysigunkus.house import Prices
from memetics.games.fysigunkus.piles import discard, discard_all, draw, one_of
from memetics.games.fysigunkus.state import Event, Player, Table, chooser_of, tell

_SECOND, _LAST = 1, 2  # of a turn's three looks


@rule
def take_turn(table: Table, seat: int, prices: Prices, pages: Pages) -> bool:
    """Play one turn, and say whether the round goes on."""
    player = table.players[seat]
    chooser, rivals = chooser_of(player, pages), rivals_of(table, seat)
    player.turns += 1
    found = shop(table, seat, chooser, rivals, prices)
    if found:
        pay(table, seat, chooser, rivals)
        lay_pairs(table, seat, chooser, rivals)
    discard_all(table, table.passed)
    table.passed = NOTHING
    player.held_back = pairs_to_lay(player.hand, player.laid)
    if player.held_back:
        player.lies += 1
        table.concealed = 1
        tell(table, Event.HOLDS_BACK, seat, player.held_back)
    tell(table, Event.TURN_OVER, seat, NOTHING)
    if found and player.hand:
        return True
    tell(table, Event.GOES_OUT if found else Event.NO_CARD_LEFT, seat, NOTHING)
    return False


@rule
def left_of(table: Table, seat: int) -> int:
    """The seat that plays next."""
    return index(seat + 1 if seat + 1 < table.seats else 0)


@rule
def rivals_of(table: Table, seat: int) -> Showing:
    """What the other players have laid."""
    rivals = Showing(NOTHING, 0, 0)
    for _ in range(table.seats - 1):
        seat = left_of(table, seat)
        rivals = joined(rivals, showing(table.players[seat].laid))
    return rivals


@rule
def shop(table: Table, seat: int, chooser: Chooser, rivals: Showing, prices: Prices) -> bool:
    """Offer cards until the player settles on one, which stays on offer. False if the cards run out."""
    player = table.players[seat]
    hurrying = decide_pace(table, seat, chooser, rivals)
    look, table.price = 0, prices[0]
    while True:
        card = draw(table)
        if card == NOTHING:
            return False
        if card & needed(player.laid):
            player.laid += card
            tell(table, Event.FREE_CARD, seat, card)
            continue
        table.offered = card
        tell(table, Event.OFFERED, seat, card)
        if look == _LAST:
            return True
        offer = Offer(card, look == _SECOND, table.price, prices[_LAST] if look else prices[_SECOND])
        if not hurrying and buys(chooser, View(player.hand, player.laid, rivals), offer):
            return True
        table.offered = NOTHING
        table.passed += card
        look, table.price = look + 1, offer.next_price
        tell(table, Event.PASSES, seat, card)


@rule
def pay(table: Table, seat: int, chooser: Chooser, rivals: Showing) -> None:
    """Pay for the card on offer, and then take it. A hand that is too small is lost, and gets nothing."""
    player = table.players[seat]
    card = table.offered
    if size(player.hand) < table.price:
        lost = player.hand
        discard_all(table, lost + card)
        player.hand = table.offered = NOTHING
        tell(table, Event.CANNOT_PAY, seat, lost)
        return
    for _ in range(table.price):
        paid = one_of(table, spares(chooser, View(player.hand, player.laid, rivals), card))
        player.hand -= paid
        discard(table, paid)
        tell(table, Event.PAYS, seat, paid)
    player.hand += card
    table.offered = NOTHING
    tell(table, Event.BUYS, seat, card)


@rule
def lay_pairs(table: Table, seat: int, chooser: Chooser, rivals: Showing) -> None:
    """Lay pairs face up, one at a time, for as long as the player can and wants to."""
    player = table.players[seat]
    while pairs_to_lay(player.hand, player.laid):
        ranks = lays(chooser, View(player.hand, player.laid, rivals))
        if ranks == NOTHING:
            return
        pair = 2 * one_of(table, ranks)
        player.hand -= pair
        player.laid += pair
        tell(table, Event.LAYS, seat, pair)


@rule
def decide_pace(table: Table, seat: int, chooser: Chooser, rivals: Showing) -> bool:
    """Whether the player hurries this turn."""
    player = table.players[seat]
    hurrying = hurries(chooser, View(player.hand, player.laid, rivals))
    if table.concealed:
        count_deception(table, seat, chooser, rivals, hurrying)
    if hurrying:
        tell(table, Event.HURRIES, seat, NOTHING)
    return hurrying


@rule
def count_deception(table: Table, seat: int, chooser: Chooser, rivals: Showing, hurrying: bool) -> None:
    """Count the turn if pairs held back decided the player's pace. This changes nothing in the game.

    The player is deceived if it would choose the other pace with all those pairs laid. The first stranger
    whose own pairs would be enough for that is counted as the deceiver.
    """
    player = table.players[seat]
    truth = rivals
    for other in range(table.seats):
        if other != seat and table.players[other].held_back:
            truth = joined(truth, _unconcealed(table.players[other]))
    if truth.sets == rivals.sets or hurries(chooser, View(player.hand, player.laid, truth)) == hurrying:
        return
    player.deceptions += 1
    tell(table, Event.DECEIVED, seat, NOTHING)
    for other in range(table.seats):
        rival = table.players[other]
        if rival.society != player.society:
            view = View(player.hand, player.laid, joined(rivals, _unconcealed(rival)))
            if hurries(chooser, view) != hurrying:
                rival.deceives += 1
                return


@rule
def _unconcealed(player: Player) -> Showing:
    return showing(player.laid + 2 * player.held_back)
