import random
from collections import Counter
from itertools import pairwise

import pytest

from memetics import InputError
from memetics.games.fysigunkus.game import GAME

STEADY = "incurious/steady/mind"


def faces(scene, label, seat=0):
    return [piece.face for piece in scene.seats[seat] if piece.label == label]


def play_on(sitting, choose, most):
    for _ in range(most):
        if not (choices := sitting.choices()):
            return
        before = sitting.scenes()
        assert len(choices) > 1
        sitting.choose(choose(list(choices)))
        assert sitting.scenes()[: len(before)] == before


@pytest.mark.parametrize("opponents", [1, 3, 7])
def test_a_person_sees_no_hidden_card_and_no_concealment(opponents):
    sitting = GAME.sit(["prudent/rush/mind/conceal"] * opponents, 5)
    play_on(sitting, random.Random(1).choice, 60)
    assert any(scene.status.startswith("After round") for scene in sitting.scenes())
    for scene in sitting.scenes():
        assert all(faces(scene, "hand"))
        assert not any(face for seat in range(opponents) for face in faces(scene, "hand", seat + 1))
        assert not scene.marks
        assert "held back" not in scene.words
        assert not scene.actor or "(" not in scene.words


def test_a_person_chooses_what_to_buy_pay_and_lay():
    sitting = GAME.sit([STEADY], 2)
    hand = faces(sitting.scenes()[-1], "hand")
    assert list(sitting.choices()) == ["buy", "pass"]
    sitting.choose("pass")
    passed, offered = sitting.scenes()[-1].middle
    assert (passed.label, offered.label) == ("passed", "offered")
    sitting.choose(" BUY ")
    for card in hand[-2:]:
        sitting.choose(card)
    assert sorted(faces(sitting.scenes()[-1], "hand")) == sorted([*hand[:-2], offered.face])
    pair = next(card for card in hand[:-2] if [*hand[:-2], offered.face].count(card) > 1)
    assert "keep" in sitting.choices()
    sitting.choose(pair)
    assert faces(sitting.scenes()[-1], "laid")[:2] == [pair, pair]


def test_a_game_ends_with_a_winner_and_names_the_opponents_drawn_by_lot():
    sitting = GAME.sit([], 3)
    play_on(sitting, lambda choices: choices[0], 5000)
    *earlier, last = sitting.scenes()
    assert len(last.scores) == 3
    assert max(last.scores) >= 22
    assert last.words.count("/") >= 4
    assert not any("/" in scene.words for scene in earlier)
    with pytest.raises(InputError, match="over"):
        sitting.choose("buy")


def guided(seed):
    sitting = GAME.sit([], seed, length="short")
    while choices := sitting.choices():
        sitting.choose(sitting.hint().choice or next(iter(choices)))
    return sitting.scenes()


def test_a_short_game_has_three_rounds_and_sets_aside_what_each_holds_over():
    kept = 0
    for seed in range(4):
        scenes = guided(seed)
        assert [scene.status for scene in scenes if scene.between_rounds] == [
            "After round 1",
            "After round 2",
        ]
        assert "after 3 rounds" in scenes[-1].words
        for last, result, deal in zip(scenes, scenes[1:], scenes[2:], strict=False):
            if result.between_rounds:
                cards, held = Counter(p.face for p in last.seats[0]), Counter(faces(result, "held over"))
                assert held == {rank: count - 2 for rank, count in cards.items() if count > 2}
                assert Counter(piece.face for piece in result.seats[0]) == cards
                assert held <= Counter(faces(deal, "hand"))
                for seat, score in enumerate(result.scores):
                    assert score == last.scores[seat] + len(faces(result, "held over", seat))
                assert result.words.split(". ")[0].count("two ") == list(held.values()).count(2)
                kept += held.total()
    assert kept


def test_a_scene_names_the_seat_that_acts_next():
    for before, after in pairwise(guided(1)):
        if after.actor is not None:
            assert before.to_move == after.actor
        elif before.actor != 0:
            assert before.to_move is None


def test_a_bad_choice_loses_nothing():
    sitting = GAME.sit([STEADY], 2)
    before = sitting.scenes(), sitting.choices()
    with pytest.raises(InputError, match="Did you mean 'pass'"):
        sitting.choose("pas")
    assert (sitting.scenes(), sitting.choices()) == before


@pytest.mark.parametrize(
    ("opponents", "message"),
    [([STEADY] * 8, "has 9. Give 1 to 7"), (["edge/bluff/once"], "Faspeel strategy")],
)
def test_impossible_opponents_are_refused(opponents, message):
    with pytest.raises(InputError, match=message):
        GAME.sit(opponents, 1)
