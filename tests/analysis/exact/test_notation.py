import re
from itertools import pairwise

import numpy as np
import pytest

import memetics
from memetics import InputError, analyse

LINE = re.compile(r"(Near|Away)\.(penny|nickel)\.(near|away|bump|flip|tell)! => (Near|Away)")


def count(found, **where):
    table = found.tables["transitions"]
    return table["count"][(table[list(where)] == list(where.values())).all(axis=1)].sum()


def test_a_round_is_a_chain_of_lines_with_alternating_players():
    lines = analyse.notation("edge/bluff/believe", "share/honest/believe", rounds=1).lines
    parts = [LINE.match(line).groups() for line in lines]
    assert parts[0][0] == "Away"
    assert all(one[3] == other[0] and one[1] != other[1] for one, other in pairwise(parts))
    assert all(("share!" in line or "clash!" in line) == ("bump!" in line) for line in lines)


def test_the_frequencies_are_those_of_the_duel_with_that_seed():
    pair = ("edge/bluff/believe", "guard/babble/once")
    found, duel = analyse.notation(*pair, rounds=100, seed=5), memetics.duel(*pair, 100, 5)
    assert count(found, meme="bump!") == round(100 * duel.bumps)
    assert count(found, outcome="share!") == round(100 * duel.matches)
    np.testing.assert_allclose(found.table().sum(axis=1), 1)
    assert found.table().loc["Near.penny", "Near.nickel"] == pytest.approx(
        count(found, state="Near", agent="penny", meme="flip!") / count(found, state="Near", agent="penny")
    )


def test_a_withdrawal_is_told():
    found = analyse.notation("edge/bluff/believe", "guard/honest/walk", rounds=20)
    assert found.values["stalled"] == 20 and "withdraws" in found.lines[-1]


@pytest.mark.parametrize(
    ("among", "column"), [("all", "stalled"), ("b", "stalled_b"), ("across", "stalled_across")]
)
def test_a_step_of_a_run_has_the_very_rounds_that_were_counted(among, column):
    run = memetics.run(
        agents=60,
        steps=3,
        seed=3,
        selection=0,
        start="0.5:random,0.5:spoil/bluff/walk",
        rounds=2,
        shunning=0.5,
        slip=0.1,
    )
    values = analyse.notation_at(run, 2, among=among).values
    assert 0 < values["stalled"] / values["rounds"] == run.steps[column][2]


def test_across_the_border_penny_is_of_society_a():
    run = memetics.run(
        graph="karate", steps=0, seed=1, start_a="edge/bluff/believe", start_b="guard/honest/walk"
    )
    assert "nickel" in analyse.notation_at(run, among="across").lines[-1]
    with pytest.raises(InputError, match="step must be"):
        analyse.notation_at(run, 1)
