from collections import Counter
from copy import deepcopy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memetics.games.fysigunkus.book import book_of
from memetics.games.fysigunkus.cards import RANK_NAMES, named, names, size
from memetics.games.fysigunkus.game import GAME
from memetics.games.fysigunkus.piles import draw, shuffle
from memetics.games.fysigunkus.rules import VARIANTS, Variant, deal, play_round, sit_down, take_up_habits
from memetics.games.fysigunkus.state import Event, Table
from memetics.games.fysigunkus.turn import take_turn
from memetics.games.variants import variant_of

lineups = st.lists(st.integers(0, len(GAME.strategies) - 1), min_size=2, max_size=8)
keys = st.integers(0, 2**63 - 1)
variants = st.sampled_from([*VARIANTS.values(), Variant(banks=True, carries=False)])


def watch(lineup, key, watcher, variant=VARIANTS["banked"], rounds=3):
    table = Table(watcher=watcher)
    sit_down(table, lineup, len(lineup), key)
    for _ in range(rounds):
        play_round(table, variant, book_of(GAME))
    return table


def play_turn(table, seat, game=GAME):
    take_up_habits(table, book_of(game))
    return take_turn(table, seat, game.house.prices, book_of(game).pages)


def seated(table):
    return table.players[: table.seats]


def arranged(strategy, hand, pile, laid="", rival_laid="", game=GAME):
    """Seat 0 about to play. A pile of one rank leaves nothing to chance."""
    table = Table()
    sit_down(table, [game.read(strategy), 0], 2, 1)
    shuffle(table, named(*pile))
    table.players[0].hand, table.players[0].laid = named(*hand), named(*laid)
    table.players[1].laid = named(*rival_laid)
    return table, table.players[0]


def discards(table):
    return "".join(names(sum(table.piles[table.to_draw : table.piled])))


@settings(max_examples=40)
@given(lineups, keys, variants)
def test_no_card_is_made_or_lost_at_any_point(lineup, key, variant):
    deck = sorted(RANK_NAMES * (4 if len(lineup) < 5 else 8))

    def count(table, event, seat, cards):
        heaps = [*table.piles[: table.piled], table.offered, table.passed]
        heaps += [heap for player in seated(table) for heap in (player.hand, player.laid)]
        assert min(heaps) >= 0
        assert sorted(name for heap in heaps if heap for name in names(heap)) == deck

    assert watch(lineup, key, count, variant, rounds=2).rounds == 2


@settings(max_examples=60)
@given(lineups, keys, variants)
def test_hands_never_grow_within_a_round_and_sets_hold_two_to_four(lineup, key, variant):
    sizes = []

    def check(table, event, seat, cards):
        now = [size(player.hand) for player in seated(table)]
        if event == Event.DEALT:
            sizes[:] = now
            assert variant.fresh_nine or set(now) == {9}
            assert table.piled >= 3
        assert all(after <= before for before, after in zip(sizes, now, strict=True))
        if event == Event.TURN_OVER:
            sizes[:] = now
            assert set(Counter(names(table.players[seat].laid)).values()) <= {2, 3, 4}

    watch(lineup, key, check, variant)


@settings(max_examples=40)
@given(lineups, keys)
def test_published_never_holds_over_more_than_eight(lineup, key):
    def check(table, event, seat, cards):
        if event == Event.SCORED:
            assert all(size(player.held_over) == player.score <= 8 for player in seated(table))

    watch(lineup, key, check, VARIANTS["published"], rounds=5)


@settings(max_examples=60)
@given(lineups, keys, st.integers(0, 5))
def test_no_strategy_reads_a_hidden_card(lineup, key, turns):
    table = Table(round_key=key)
    sit_down(table, lineup, len(lineup), key)
    deal(table, VARIANTS["banked"], 0)
    if not all(play_turn(table, turn % table.seats) for turn in range(turns)):
        return
    seat = turns % table.seats
    twin = deepcopy(table)
    for other, rival in enumerate(seated(twin)):
        if other != seat:
            rival.hand, rival.held_back = size(rival.hand) // 2 * named("A", "K"), named("A", "K")
            rival.strategy, rival.society = 0, 1
    twin.concealed = 1

    def turn(table):
        told = []
        table.watcher = lambda table, *event: told.append(event)
        play_turn(table, seat)
        return [event for event in told if event[0] != Event.DECEIVED]

    assert turn(table) == turn(twin)


def test_every_card_is_as_likely_to_be_drawn_and_discards_wait_for_the_reshuffle():
    firsts = Counter()
    for key in range(2600):
        table = Table(round_key=key)
        shuffle(table, named(*RANK_NAMES))
        firsts[draw(table)] += 1
    assert len(firsts) == 13
    assert sum((count - 200) ** 2 / 200 for count in firsts.values()) < 32.9  # chi-squared, p = 0.001

    table, _ = arranged("incurious/steady/mind", "2", "KKKK")
    play_turn(table, 0)
    assert [names(draw(table)) for _ in range(5)] == [["K"], ["K"], ["K"], ["2"], []]


def test_payment_comes_before_the_card_joins_the_hand():
    table, player = arranged("incurious/steady/mind", "K", "K")
    assert play_turn(table, 0)
    assert (names(player.hand), player.laid, discards(table)) == (["K"], 0, "K")


def test_a_free_card_does_not_change_the_price_and_a_set_stops_at_four():
    table, player = arranged("incurious/steady/mind", "2", "KKK", laid="KK")
    assert play_turn(table, 0)
    assert (names(player.laid), names(player.hand), discards(table)) == (["K"] * 4, ["K"], "2")


def test_a_player_who_cannot_pay_loses_its_hand_and_takes_nothing():
    table, player = arranged("curious/steady/mind", "23", "KKK")
    assert not play_turn(table, 0)
    assert (player.hand, discards(table)) == (0, "23KKK")


def test_a_passed_card_is_not_offered_again_in_the_turn():
    table, player = arranged("curious/steady/mind", "2345", "KK")
    assert not play_turn(table, 0)
    assert (size(player.hand), discards(table)) == (4, "KK")


def test_a_hurrier_passes_a_useful_card_and_pays_three():
    table, player = arranged("incurious/rush/mind", "234K", "KKK", rival_laid="99")
    assert not play_turn(table, 0)
    assert (player.hand, names(player.laid), discards(table)) == (0, ["K", "K"], "234KK")


@pytest.mark.parametrize(
    ("pace", "society", "counted"), [("rush", 1, (1, 1)), ("rush", 0, (1, 0)), ("cash", 1, (0, 0))]
)
def test_a_deception_is_a_pace_changed_by_a_concealed_pair(pace, society, counted):
    table, player = arranged(f"incurious/{pace}/mind", "234", "K", laid="88", rival_laid="99")
    liar = table.players[1]
    liar.strategy, liar.society = GAME.read("incurious/steady/mind/conceal"), society
    liar.hand = named(*"55J")
    play_turn(table, 1)
    play_turn(table, 0)
    assert liar.lies == 1
    assert (player.deceptions, liar.deceives) == counted


@pytest.mark.parametrize(
    ("pace", "hidden", "counted"),
    [
        ("hurry when behind", ("5", "67"), (1, 1, 0)),
        ("hurry when behind by 2", ("5", "67"), (1, 0, 1)),
        ("wait when they have 2, hurry when level", ("5", ""), (1, 1, 0)),
        ("hurry when behind and not behind by 2", ("5", ""), (1, 1, 0)),
        ("hurry when behind and not behind by 2", ("5", "67"), (0, 0, 0)),
        ("hurry when poorer", ("5", "67"), (0, 0, 0)),
        ("hurry when chance 50%", ("5", "67"), (0, 0, 0)),
    ],
)
def test_a_users_pace_is_deceived_if_all_the_concealed_pairs_would_change_it(pace, hidden, counted):
    game = variant_of(GAME, f"x={pace}, otherwise wait")
    table = Table(concealed=1)
    sit_down(table, [game.read("incurious/x/mind"), 0, 0], 3, 1)
    player, *rivals = seated(table)
    player.hand, player.laid = named(*"234"), named(*"88")
    for rival, ranks in zip(rivals, hidden, strict=True):
        rival.society, rival.laid, rival.held_back = 1, named(*"99"), named(*ranks)
    play_turn(table, 0, game)
    assert (player.deceptions, *(rival.deceives for rival in rivals)) == counted


@pytest.mark.parametrize(
    ("curiosity", "paid"), [("buy", 2), ("buy when second, otherwise pass", 5), ("pass", 1)]
)
def test_each_card_costs_its_price(curiosity, paid):
    game = variant_of(GAME, {"x": curiosity}, prices="2,5,1")
    table, player = arranged("x/steady/mind", "2345678", "KKK", game=game)
    assert play_turn(table, 0, game)
    assert size(player.hand) == 7 - paid + 1


@pytest.mark.parametrize(
    ("variant", "hands"),
    [(VARIANTS["banked"], [9, 9, 9, 9]), (VARIANTS["fresh-nine"], [15, 15, 10, 9])],
)
def test_held_over_cards_start_the_next_hand(variant, hands):
    table = Table()
    sit_down(table, [0] * 4, 4, 1)
    for player, held in zip(table.players, ("AA2233", "445566", "7", ""), strict=False):
        player.held_over = named(*held)
    deal(table, variant, 0)
    assert [size(player.hand) for player in seated(table)] == hands
    assert all(not Counter(names(p.held_over)) - Counter(names(p.hand)) for p in seated(table))


def test_a_fresh_nine_stops_short_when_the_pile_is_down_to_three():
    table = Table()
    sit_down(table, [0] * 4, 4, 1)
    table.players[0].held_over = 2 * named(*"A234567") + named("8")
    deal(table, VARIANTS["fresh-nine"], 1)
    assert ([size(player.hand) for player in seated(table)], table.piled) == ([23, 9, 9, 8], 3)


def test_the_start_moves_left_and_an_incurious_table_meets_the_lap_limit():
    starts = []
    table = watch([0] * 3, 5, lambda table, event, seat, cards: event == Event.DEALT and starts.append(seat))
    assert starts == [(table.first + number) % 3 for number in range(3)]
    assert (table.stalled, table.players[0].turns) == (3, 90)
