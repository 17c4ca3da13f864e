import subprocess
import sys
from itertools import product

import pytest

from memetics.games.faspeel import memes
from memetics.games.faspeel.game import GAME
from memetics.games.faspeel.memes import Answers, answers_of, decide, remember, withdraws
from memetics.games.faspeel.rounds import NO_BUMPS, BumpCounts, count_bump
from memetics.games.faspeel.rules import (
    ACTIONS,
    AWAY,
    BUMP,
    BY_LOT,
    FLIP,
    HEADS,
    NEAR,
    SHUFFLE,
    SHUFFLES,
    TAILS,
    Luck,
    Move,
    Player,
    Table,
    act,
    chances,
    is_over,
    legal_moves,
    seated,
    set_up,
    simply,
    view_of,
)
from memetics.games.faspeel.trace import trace
from tests.games.faspeel.reference import every_view, strategy

LETTERS = "TH"

# Worked out from the rules. A line has the mover, its action, any tosses (the mover's first), then each
# seat's Show, Cover and Secret, and the scores.
SHARERS = """
    A shuffle  -   HTT T--   0  0
    B shuffle  -   HTT THH   0  0
    A near     -   HTT THH   0  0
    B bump     -   HTT THH   2  2
    A near     -   HTT THH   2  2
    B bump     -   HTT THH   4  4
    A near     -   HTT THH   4  4
    B bump     -   HTT THH   6  6
    A near     -   HTT THH   6  6
    B bump     -   HTT THH   8  8
    A near     -   HTT THH   8  8
    B bump     -   HTT THH  10 10
"""
A_BLUFFER_GETS_AHEAD = """
    A shuffle  -   HHT H--   0  0
    B shuffle  -   HHT HHH   0  0
    A near     -   HHT HHH   0  0
    B bump     HT  THT HHH   0  1
    A near     -   THT HHH   0  1
    B bump     TT  THT THH   3  1
    A shuffle  -   TTT THH   3  1
    B shuffle  -   TTT TTT   3  1
    A near     -   TTT TTT   3  1
    B bump     -   TTT TTT   5  3
    A near     -   TTT TTT   5  3
    B bump     -   TTT TTT   7  5
    A near     -   TTT TTT   7  5
    B bump     -   TTT TTT   9  7
    A near     -   TTT TTT   9  7
    B bump     -   TTT TTT  11  9
"""
A_WALKER_WITHDRAWS = """
    B shuffle  -   T-- HTH   0  0
    A shuffle  -   THH HTH   0  0
    B near     -   THH HTH   0  0
    A bump     HH  HHH HTH   1  0
    B shuffle  -   HHH HHT   1  0
    A shuffle  -   HHH HHT   1  0
    B near     -   HHH HHT   1  0
    A away     -   HHH HHT   1  0
"""
CODES_CROSS = """
    A shuffle  -   HTT T--   0  0
    B shuffle  -   HTT TTH   0  0
    A near     -   HTT TTH   0  0
    B flip     -   HTT HTH   0  0
    A flip     -   TTT HTH   0  0
    B bump     TH  HTT TTH   0  1
"""


@pytest.mark.parametrize(
    ("a", "b", "start", "transcript", "ends"),
    [
        ("share/honest/believe", "share/honest/believe", (0, HEADS, TAILS), SHARERS, True),
        ("edge/bluff/believe", "share/honest/believe", (0, HEADS, HEADS), A_BLUFFER_GETS_AHEAD, True),
        ("guard/honest/walk", "edge/bluff/believe", (1, HEADS, TAILS), A_WALKER_WITHDRAWS, False),
        ("share/honest/believe", "share/honest/believe/crossed", (0, HEADS, TAILS), CODES_CROSS, False),
    ],
    ids=["sharers", "bluffer", "walker", "codes"],
)
def test_a_round_follows_its_transcript(a, b, start, transcript, ends):
    table, seats = set_up(*start, GAME.house), (strategy(a), strategy(b))
    for line in transcript.strip().splitlines():
        assert not is_over(table)
        seat, tosses = table.seat, line.split()[2]
        move = decide(answers_of(seats[seat], table, seat), view_of(table))
        table = remember(seats[seat], table) if move.action == BUMP else table
        table = act(table, move, Luck(*map(LETTERS.index, tosses.replace("-", "TT")), slips=False))
        coins = ["".join("TH-"[face] for face in (p.show, p.cover, p.secret)) for p in seated(table)]
        scores = [str(player.score) for player in seated(table)]
        assert ["AB"[seat], ACTIONS[move.action], tosses, *coins, *scores] == line.split()
    assert is_over(table) == ends


def near_table(show, cover, secret, meant=None, babbled=False):
    bumpee = Player(HEADS, cover, cover if meant is None else meant, secret, 0, False, babbled)
    return Table(Player(show, HEADS, HEADS, HEADS, 0, False, False), bumpee, True, 0, GAME.house)


def test_the_legal_moves_depend_on_the_distance():
    near = view_of(near_table(HEADS, HEADS, HEADS))
    assert set(legal_moves(near)) == {simply(BUMP), simply(AWAY), simply(FLIP), *SHUFFLES}
    assert set(legal_moves(near._replace(near=False))) == {simply(NEAR), simply(FLIP), *SHUFFLES}
    assert len(set(legal_moves(view_of(set_up(0, HEADS, HEADS, GAME.house))))) == 4


def test_a_clash_pays_each_side_three_quarters():
    table = near_table(HEADS, HEADS, TAILS)
    outcomes = [(seated(act(table, simply(BUMP), luck)), p) for luck, p in chances(table, simply(BUMP))]
    assert [sum(players[seat].score * p for players, p in outcomes) for seat in (0, 1)] == [0.75, 0.75]


def test_the_chances_of_every_move_add_up_to_one():
    for table in (near_table(HEADS, HEADS, HEADS), near_table(HEADS, HEADS, TAILS)):
        for move in (*legal_moves(view_of(table)), Move(SHUFFLE, BY_LOT, HEADS)):
            assert sum(chance for _, chance in chances(table, move, 0.25)) == 1


def test_a_slip_shows_to_the_other_player_and_not_to_its_owner():
    table = act(near_table(HEADS, HEADS, HEADS), Move(SHUFFLE, HEADS, HEADS), Luck(TAILS, TAILS, slips=True))
    assert view_of(table).other_cover == TAILS
    assert view_of(act(table, simply(AWAY), Luck(TAILS, TAILS, slips=False))).cover == HEADS


@pytest.mark.parametrize(
    ("bumper", "bumpee", "coins", "counted"),
    [
        ("share/honest/believe", "share/honest/believe", (HEADS, HEADS), "matches truths beliefs"),
        ("share/honest/believe", "edge/bluff/believe", (HEADS, TAILS), "lies deceptions_by_b beliefs"),
        ("share/honest/doubt", "edge/bluff/believe", (HEADS, TAILS), "lies"),
        ("share/honest/ignore", "edge/bluff/believe", (HEADS, TAILS), "lies"),
        ("share/honest/believe", "edge/babble/believe", (HEADS, TAILS), "beliefs"),
        ("share/honest/doubt", "edge/honest/believe", (TAILS, TAILS), "truths"),
        ("share/honest/once", "edge/honest/once/crossed", (HEADS, TAILS), "misunderstandings truths beliefs"),
        ("share/honest/walk", "edge/honest/believe", (HEADS, TAILS, TAILS), "misunderstandings beliefs"),
        ("share/honest/believe", "edge/bluff/believe", (TAILS, TAILS, HEADS), "lies truths beliefs"),
    ],
)
def test_a_bump_is_judged(bumper, bumpee, coins, counted):
    table = near_table(HEADS, *coins, babbled="babble" in bumpee)
    tally = count_bump(NO_BUMPS, table, answers_of(strategy(bumper), table, 0), strategy(bumpee))
    assert tally == tuple(name in ("bumps", *counted.split()) for name in BumpCounts._fields)


def test_no_view_depends_on_what_the_other_player_hides():
    for turn in trace(GAME.read("edge/bluff/once"), GAME.read("guard/babble/once"), key=3, slip=0.2)[2:]:
        table, other = turn.before, turn.before.other
        hidden = other._replace(secret=1 - other.secret, meant=1 - other.meant, misled=not other.misled)
        assert view_of(table._replace(other=hidden)) == view_of(table)


def test_moves_are_legal_and_reach_a_bump_within_six_turns():
    """Nobody shuffles twice or flips twice for nothing, and 19 Bumps of six turns fit the turn limit."""
    for player in map(Answers._make, product(range(2), range(4), range(4), range(2))):
        for view in every_view():
            move = decide(player, view)
            assert (move._replace(cover=HEADS) if move.cover == BY_LOT else move) in legal_moves(view)
            if withdraws(player, view):
                assert move.action == (AWAY if view.near else SHUFFLE)
            elif move.action == SHUFFLE:
                assert decide(player, view._replace(cover=move.cover, secret=move.secret)).action == NEAR
                assert not view.near
            elif move.action == FLIP:
                assert {
                    decide(player, view._replace(show=1 - view.show, other_show=x)).action for x in (0, 1)
                } == {BUMP}
                assert view.near
            else:
                assert move.action != AWAY


def test_the_rules_number_the_answers_as_the_game_lists_them():
    assert len(GAME.strategies) == 120
    for locus in GAME.loci:
        words = [answer.word for answer in GAME.vocabulary.answers_at(locus.name)] or locus.names
        assert [getattr(memes, word.upper()) for word in words] == list(range(len(words)))


def test_the_description_imports_no_arrays():
    code = "import sys, memetics.cli.duel, memetics.cli.play; print({'numpy', 'numba'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
