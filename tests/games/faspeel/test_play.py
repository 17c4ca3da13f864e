import io
import random
import re
from itertools import pairwise

import pytest

from memetics import FASPEEL, InputError, Parameters


@pytest.mark.parametrize("opponents", [[], ["hard"], ["edge/bluff/once"], ["guard/babble/walk/crossed"]])
def test_a_person_sees_a_secret_only_from_its_bump_to_the_next_shuffle(opponents):
    for seed in range(3):
        sitting, lots = FASPEEL.sit(opponents, seed), random.Random(seed)
        while choices := sitting.choices():
            sitting.choose(lots.choice([*choices, *[next(iter(choices))] * 4]))
        known = False
        for scene in sitting.scenes():
            if scene.actor == 0 and scene.marks:
                known = True
            elif scene.actor == 1 and any(
                word in scene.words for word in ("shuffles", "stacks", "withdraws")
            ):
                known = False
                assert "Secret" not in scene.words
            assert all(bool(piece.face) == known for piece in scene.seats[1] if piece.label == "Secret")
            assert set(scene.marks) <= {"match", "clash"}
        assert sitting.scenes()[-1].status == "Round over"


def test_an_opponent_drawn_by_lot_is_named_only_at_the_end():
    sitting = FASPEEL.sit([], 5)
    while choices := sitting.choices():
        sitting.choose(next(iter(choices)))
    *earlier, last = sitting.scenes()
    FASPEEL.read(last.words.split()[-1].rstrip("."))
    assert not any("/" in scene.words for scene in earlier)
    with pytest.raises(InputError, match="over"):
        sitting.choose("near")


@pytest.mark.parametrize("seed", range(6))
def test_with_invention_an_opponent_drawn_by_lot_has_only_listed_memes(seed):
    (game,) = Parameters(invention=1).games
    sitting = game.sit([], seed)
    while choices := sitting.choices():
        sitting.choose(next(iter(choices)))
    assert set(sitting.scenes()[-1].words.split()[-1].rstrip(".").split("/")) <= set(FASPEEL.places)


def positions(opponent, seed):
    """A sitting at each choice of a round that is played at random, with a liking for Bumps."""
    sitting, lots = FASPEEL.sit([opponent], seed), random.Random(seed)
    while choices := sitting.choices():
        yield sitting
        sitting.choose(lots.choice([*choices, *[next(iter(choices))] * 4]))


def shows(scene):
    return [seat[0].square for seat in scene.seats]


def test_the_shows_stand_and_move_as_the_rules_say():
    seen = set()
    for seed in range(4):
        *_, sitting = positions("edge/bluff/believe", seed)
        *scenes, end = sitting.scenes()
        for before, after in pairwise(scenes):
            (a, b), deed = shows(after), re.search("bump|Near|Away|$", after.words)[0]
            assert after.board == (2, 2) and {*a, *b} <= {0, 1}
            assert abs(a.column - b.column) + abs(a.row - b.row) == {"Near": 1, "Away": 2}[after.status]
            moved = [seat for seat in (0, 1) if shows(before)[seat] != shows(after)[seat]]
            assert moved == {"bump": [1 - after.actor], "": []}.get(deed, [after.actor])
            thrust = shows(before)[after.actor], shows(before)[1 - after.actor]
            assert after.thrust == (thrust if deed == "bump" else None)
            assert before.to_move == after.actor
            seen.add(deed)
        assert scenes[-1].to_move is end.to_move is None
    assert seen == {"bump", "Near", "Away", ""}


def test_coins_are_stacked_as_they_were_turned():
    for word, coins in FASPEEL.sit([], 1).arrangements().items():
        sitting = FASPEEL.sit([], 1)
        sitting.choose(word)
        assert [(coin.label, coin.face) for coin in sitting.scenes()[-1].seats[0][1:]] == [
            ("Cover", coins[0].face),
            ("Secret", coins[1].face),
        ]
    assert word == "tt"


@pytest.mark.parametrize("opponent", ["guard/honest/believe", "spoil/bluff/believe"])
def test_the_guide_foretells_a_bump_from_what_the_person_sees(opponent):
    foretold = set()
    for seed in range(3):
        for sitting in positions(opponent, seed):
            own, other = sitting.scenes()[-1].seats
            if "bump" in sitting.choices():
                matches = own[0].face == (other[2].face or other[1].face)
                assert ("If that is true" in sitting.hint().words) == (not other[2].face)
            elif "near" in sitting.choices():
                matches = other[0].face == own[2].face
            else:
                continue
            assert ("a match" if matches else "a clash") in sitting.hint().words
            assert sitting.hint().choice in sitting.choices()
            foretold.add(matches)
    assert foretold == {True, False}


def test_a_wrong_choice_changes_nothing():
    sitting = FASPEEL.sit(["share/honest/believe"], 1)
    before = sitting.scenes(), sitting.choices()
    with pytest.raises(InputError, match="cannot choose 'bump' now"):
        sitting.choose("bump")
    assert (sitting.scenes(), sitting.choices()) == before


@pytest.fixture
def play(cli, monkeypatch):
    def call(typed, *arguments):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        return cli("play", *arguments)

    return call


def test_a_round_is_played_to_its_end(play):
    outcome = play(
        "HH\n" + "b\nn\n" * 60, "Faspeel", "--against", "share/honest/ignore", "--seed", 1, "--json"
    )
    assert outcome.json["finished"] and max(outcome.json["scores"]) >= 10
    assert "Secret ?" in outcome.err


def test_a_round_is_played_under_house_rules_against_an_own_meme(play):
    variant = ("--memes", "rash=ignore", "--memes", "idle=lie when I have 9, otherwise truth", "--target", 2)
    outcome = play("HH\n" + "b\nn\n" * 60, "faspeel", "--against", "share/honest/rash", *variant, "--json")
    assert outcome.json["finished"] and 2 <= max(outcome.json["scores"]) <= 4
    assert outcome.json["house_rules"]["target"] == 2 and outcome.json["memes"]["rash"] == "ignore"
    assert (
        "house rules" in outcome.err
        and "“rash” has the rule “ignore”" in outcome.err
        and "never hold" in outcome.err
    )


@pytest.mark.parametrize("typed", ["", "quit\n", "hh\n EXIT \nnear\n"])
def test_the_person_may_leave(play, typed):
    outcome = play(typed, "faspeel", "--seed", 1)
    assert outcome.code == 0
    assert outcome.out.endswith("You left before the end.\n")


def test_typos_and_help_lead_to_another_try(play):
    outcome = play("h\n\nhelp\nhh\nflpi\n\x1b[2J\n", "faspeel", "--seed", 1)
    assert "Do you mean hh or ht?" in outcome.out and "Did you mean 'flip'?" in outcome.out
    assert outcome.out.count("Each player has three coins") == 2
    assert "\x1b" not in outcome.out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["faspel"], "Did you mean 'faspeel'?"),
        (["matrix"], "no game 'matrix' to play"),
        (["faspeel", "--against", "hrad"], "Did you mean 'hard'?"),
        (["faspeel", "--against", "edge/bluf/once"], "Did you mean 'bluff'?"),
        (["faspeel", "--against", "hard", "--against", "hard"], "two players"),
        (["faspeel", "--length", "short"], "only one length"),
        (["fysigunkus", "--length", "shrot"], "Did you mean 'short'?"),
        (["faspeel", "--seed", -3], "seed must be"),
    ],
)
def test_bad_input_gets_one_message(play, arguments, message):
    outcome = play("", *arguments)
    assert (outcome.code, outcome.out) == (2, "")
    assert message in outcome.err
