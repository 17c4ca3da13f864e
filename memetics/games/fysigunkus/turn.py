"""The rules of one turn."""

from memetics.core.compiling import rule
from memetics.games.fysigunkus.cards import NOTHING, needed, pairs_to_lay, size
from memetics.games.fysigunkus.habits import Showing, View, buys, hurries, joined, lays, showing, spares
from memetics.games.fysigunkus.piles import discard, discard_all, draw, one_of
from memetics.games.fysigunkus.state import Event, Table, chooser_of, tell

HIGHEST_PRICE = 3


@rule
def take_turn(table: Table, seat: int) -> bool:
    """Play one turn, and say whether the round goes on."""
    player = table.players[seat]
    rivals = rivals_of(table, seat)
    player.turns += 1
    found = shop(table, seat, rivals)
    if found:
        pay(table, seat, rivals)
        lay_pairs(table, seat, rivals)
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
    return seat + 1 if seat + 1 < table.seats else 0


@rule
def rivals_of(table: Table, seat: int) -> Showing:
    """What the other players have laid."""
    rivals = Showing(NOTHING, 0, 0)
    for _ in range(table.seats - 1):
        seat = left_of(table, seat)
        rivals = joined(rivals, showing(table.players[seat].laid))
    return rivals


@rule
def shop(table: Table, seat: int, rivals: Showing) -> bool:
    """Offer cards until the player settles on one, which stays on offer. False if the cards run out."""
    player = table.players[seat]
    chooser = chooser_of(player)
    hurrying = decide_pace(table, seat, rivals)
    table.price = 1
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
        if table.price == HIGHEST_PRICE:
            return True
        if not hurrying and buys(chooser, View(player.hand, player.laid, rivals), card, table.price):
            return True
        table.offered = NOTHING
        table.passed += card
        table.price += 1
        tell(table, Event.PASSES, seat, card)


@rule
def pay(table: Table, seat: int, rivals: Showing) -> None:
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
        paid = one_of(table, spares(chooser_of(player), View(player.hand, player.laid, rivals), card))
        player.hand -= paid
        discard(table, paid)
        tell(table, Event.PAYS, seat, paid)
    player.hand += card
    table.offered = NOTHING
    tell(table, Event.BUYS, seat, card)


@rule
def lay_pairs(table: Table, seat: int, rivals: Showing) -> None:
    """Lay pairs face up, one at a time, for as long as the player can and wants to."""
    player = table.players[seat]
    while pairs_to_lay(player.hand, player.laid):
        ranks = lays(chooser_of(player), View(player.hand, player.laid, rivals))
        if ranks == NOTHING:
            return
        pair = 2 * one_of(table, ranks)
        player.hand -= pair
        player.laid += pair
        tell(table, Event.LAYS, seat, pair)


@rule
def decide_pace(table: Table, seat: int, rivals: Showing) -> bool:
    """Whether the player hurries this turn."""
    player = table.players[seat]
    hurrying = hurries(chooser_of(player), View(player.hand, player.laid, rivals))
    if table.concealed:
        count_deception(table, seat, rivals, hurrying)
    if hurrying:
        tell(table, Event.HURRIES, seat, NOTHING)
    return hurrying


@rule
def count_deception(table: Table, seat: int, rivals: Showing, hurrying: bool) -> None:
    """Count the turn if pairs held back decided the player's pace. This changes nothing in the game.

    A pace heeds only the best rival, so asking about each concealer alone is asking about them all.
    """
    player = table.players[seat]
    deceived = blamed = False
    for other in range(table.seats):
        rival = table.players[other]
        if rival.held_back == NOTHING or other == seat:
            continue
        truth = joined(rivals, showing(rival.laid + 2 * rival.held_back))
        if hurries(chooser_of(player), View(player.hand, player.laid, truth)) != hurrying:
            deceived = True
            if rival.society != player.society and not blamed:
                rival.deceives += 1
                blamed = True
    if deceived:
        player.deceptions += 1
        tell(table, Event.DECEIVED, seat, NOTHING)
