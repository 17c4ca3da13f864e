from itertools import count

import pytest

from memetics import FASPEEL, InputError, Parameters, duel
from memetics.games.encounter import new_encounter


@pytest.mark.parametrize(
    ("locus", "twin", "rule"),
    [
        ("aim", "edge", lambda view: view.score > view.other_score),
        ("signal", "bluff", lambda view: view.secret == view.other_show),
        ("trust", "once", lambda view: not view.misled),
        ("trust", "walk", lambda view: "walk" if view.misled else True),
        ("trust", "ignore", lambda view: "ignore"),
    ],
)
def test_a_copy_of_a_built_in_meme_plays_and_is_measured_alike(locus, twin, rule):
    game = FASPEEL.with_meme(locus, "mine", "is a copy", rule)
    memes = {"aim": "edge", "signal": "bluff", "trust": "once", "code": "crossed"}
    results = []
    for name in ("mine", twin):
        encounter = new_encounter(len(game.counts))
        encounter.strategy[:2] = (
            game.read("/".join((memes | {locus: name}).values())),
            game.read("guard/bluff/doubt"),
        )
        game.terms(Parameters(game=game, rounds=40, slip=0.1)).play(encounter, 2, 11)
        results.append([part.tolist() for part in encounter[2:]])
    assert results[0] == results[1]


def test_a_false_cover_is_a_lie():
    game = FASPEEL.with_meme("signal", "fib", "always lies", lambda view: False)
    result = duel("share/fib/believe", "share/fib/believe", rounds=20, seed=1, game=game)
    assert result.lies == result.deceptions == result.bumps > 0


def test_a_meme_that_never_settles_meets_the_turn_limit():
    game = FASPEEL.with_meme("aim", "dither", "changes its mind", lambda view: view.secret != view.other_show)
    result = duel("dither/honest/believe", "dither/honest/believe", rounds=2, seed=1, game=game)
    assert (result.stalled, result.bumps, result.turns()[-1].number) == (1, 0, 200)
    assert result.scenes()[-1].words.startswith("200 turns have passed")


def test_a_person_can_play_against_it():
    game = FASPEEL.with_meme("aim", "kind", "wants a match", lambda view: True)
    sitting = game.sit(["kind/honest/believe"], 1)
    while choices := sitting.choices():
        sitting.choose(next(iter(choices)))
    assert "kind/honest/believe" in sitting.scenes()[-1].words


@pytest.mark.parametrize(
    ("locus", "rule", "message"),
    [
        ("code", lambda view: True, "no third code"),
        ("sgnal", lambda view: True, "Did you mean 'signal'"),
        ("aim", "share", "must be a function"),
        ("aim", lambda: True, "failed with TypeError"),
        ("aim", lambda view: None, "returned 'None'. It must return True to want a match"),
        ("signal", lambda view: view.secret, "must return True to tell the truth"),
        ("trust", lambda view: "belive", "must return True to believe"),
        ("trust", lambda view: view.other_secret == 1, "no attribute 'other_secret'"),
        ("aim", lambda view: view.scor > 1, "Did you mean 'score'"),
        ("aim", lambda view, calls=count(): next(calls) % 2 == 0, "two answers to the same view"),  # noqa: B008
    ],
)
def test_a_meme_that_cannot_work_is_refused_at_once(locus, rule, message):
    with pytest.raises(InputError, match=message):
        FASPEEL.with_meme(locus, "mine", "does something", rule)


def test_a_bad_answer_in_the_middle_of_a_round_names_the_meme():
    game = FASPEEL.with_meme("aim", "late", "fails late", lambda view: True if view.score != 8 else None)
    with pytest.raises(InputError, match="'late' returned 'None'"):
        duel("late/honest/believe", "share/honest/believe", rounds=9, seed=1, game=game)


def test_exact_values_are_refused():
    game = FASPEEL.with_meme("aim", "kind", "wants a match", lambda view: True)
    with pytest.raises(InputError, match="memes in Python"):
        duel("kind/honest/believe", "share/honest/believe", exact=True, game=game)
    with pytest.raises(InputError, match="memes in Python"):
        game.expectations(Parameters(game=game, luck=False))
