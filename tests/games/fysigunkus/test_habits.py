import pytest

from memetics.games.fysigunkus.book import book_of
from memetics.games.fysigunkus.cards import named, names
from memetics.games.fysigunkus.game import GAME, USUAL_STRATEGIES
from memetics.games.fysigunkus.habits import Offer, View, showing
from memetics.games.fysigunkus.rules import sit_down, take_up_habits
from memetics.games.fysigunkus.state import Table, chooser_of


def habits(*memes, game=GAME, key=0, seat=0):
    numbers = [0, 0, GAME.places["mind"][1], 0]
    for locus, number in map(game.places.get, memes):
        numbers[locus] = number
    table = Table(round_key=key)
    sit_down(table, [game.numbers[tuple(numbers)]] * 2, 2, 1)
    take_up_habits(table, book_of(game))
    return chooser_of(table.players[seat], book_of(game).pages)


def view(hand, laid="", rival=""):
    return View(named(*hand), named(*laid), showing(named(*rival)))


def test_the_usual_strategies_come_before_those_that_bury():
    buries = ["bury" in GAME.write(number) for number in range(len(GAME.strategies))]
    assert buries.index(True) == buries.count(False) == USUAL_STRATEGIES == 54


@pytest.mark.parametrize(
    ("memes", "seen", "card", "price", "buys"),
    [
        ("incurious", view("2345"), "K", 1, True),
        ("prudent", view("2345"), "5", 1, True),
        ("prudent", view("2345"), "K", 1, False),
        ("prudent", view("234"), "K", 1, True),
        ("prudent", view("2345"), "K", 2, True),
        ("curious", view("2"), "K", 2, False),
        ("curious", view("2345"), "5", 2, True),
        ("curious", view("2345", laid="5555"), "5", 1, False),
        ("curious hoard", view("2345", rival="KKK"), "K", 1, True),
        ("curious hoard", view("2345", rival="KKKK"), "K", 1, False),
        ("incurious bury", view("2345", rival="KK"), "K", 1, False),
        ("incurious bury", view("234K", rival="KK"), "K", 1, True),
        ("incurious bury", view("23", rival="KK"), "K", 2, True),
        ("incurious bury", view("2345", rival="KK"), "Q", 1, True),
    ],
)
def test_buying(memes, seen, card, price, buys):
    assert habits(*memes.split()).buys(seen, Offer(named(card), price == 2, price, price + 1)) == buys


@pytest.mark.parametrize(("next_price", "buys"), [(4, False), (5, True)])
def test_burying_heeds_the_next_price(next_price, buys):
    assert habits("bury").buys(view("2345", rival="KK"), Offer(named("K"), False, 1, next_price)) == buys


@pytest.mark.parametrize(
    ("pace", "laid", "rival", "hurries"),
    [
        ("steady", "", "2233", False),
        ("rush", "4444", "2233", True),
        ("rush", "44", "2222", False),
        ("cash", "444", "2233", True),
        ("cash", "444555", "2222", False),
        ("cash", "4455", "", False),
    ],
)
def test_hurrying(pace, laid, rival, hurries):
    assert habits(pace).hurries(view("K", laid, rival)) == hurries


@pytest.mark.parametrize(
    ("manner", "hand", "buying", "spared"),
    [
        ("mind", "2234K", "4", "3K"),
        ("help", "2234K", "4", "K"),
        ("hoard", "2234K", "4", "3"),
        ("help", "3KK", "9", "3"),
        ("hoard", "22K", "9", "K"),
        ("help", "22KK", "9", "K"),
    ],
)
def test_paying_takes_single_cards_first_and_then_goes_by_manner(manner, hand, buying, spared):
    assert names(habits(manner).spares(view(hand, rival="KK"), named(buying))) == list(spared)


@pytest.mark.parametrize(
    ("candour", "laid", "rival", "pairs"),
    [
        ("open", "99", "", "23"),
        ("open", "22", "", "3"),
        ("conceal", "", "", "23"),
        ("conceal", "99", "KK", ""),
        ("conceal", "99", "QQKK", "23"),
    ],
)
def test_laying(candour, laid, rival, pairs):
    assert names(habits(candour).lays(view("22334", laid, rival))) == list(pairs)
