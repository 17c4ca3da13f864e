import math

import numpy as np
import pytest

import memetics
from memetics import InputError

SHARER, CHEAT = "share/honest/believe", "edge/bluff/believe"


def test_the_shares_are_those_of_the_boards_as_they_are_told():
    result = memetics.board("guard/honest/once", [CHEAT] * 2 + [SHARER] * 6, 4, boards=8, seed=3, target=3)
    boards = [result.scenes(number) for number in range(8)]
    taken = np.array([16 - sum(scenes[-1].scores) for scenes in boards])
    marks = [scene.marks[0] for scenes in boards for scene in scenes if scene.inner]
    endings = [scenes[-1].words.split()[0] for scenes in boards]
    assert (result.peace, result.taken) == (np.mean(taken == 0), taken.mean() / 16)
    assert (result.truces, result.challenges) == (marks.count("truce") / len(marks), len(marks) / 8)
    assert (result.boards_won_a, result.boards_won_b) == (
        endings.count("White") / 8,
        endings.count("Black") / 8,
    )
    assert result.standard_errors["taken"] == pytest.approx(np.std(taken / 16, ddof=1) / math.sqrt(8))


@pytest.mark.slow
def test_compiled_boards_are_those_that_python_plays(monkeypatch):
    in_python = memetics.board(SHARER, CHEAT, 5, boards=10, seed=1, slip=0.1)
    monkeypatch.setattr("memetics.games.chess.series._MOST_PIECES_IN_PYTHON", 0)
    monkeypatch.setattr("memetics.games.chess.series._BATCH", 3)
    assert memetics.board(SHARER, CHEAT, 5, boards=10, seed=1, slip=0.1) == in_python


def test_a_board_is_narrated_and_drawn(cli):
    arguments = "board", SHARER, "share/honest/kind", "--memes", "kind=believe", "--board", 5, "--show"
    out = cli(*arguments, "--seed", 1, "--target", 2).out
    assert "5  ♜ ♞ ♝ ♛ ♚\n" in out and "so it is a truce" in out and "Nobody was taken" in out
    facts = cli(*arguments, "--seed", 1, "--target", 2, "--json").json
    assert (facts["boards"], facts["peace"], facts["truces"], facts["drawn"]) == (1, 1, 1, 1)
    assert facts["memes"] == {"kind": "believe"} and "\n".join(facts["narration"]) in out
    assert out.split()[-1] == str(int(facts["challenges"]))


def test_a_mean_count_of_challenges_has_two_decimals(cli):
    result = memetics.board(SHARER, CHEAT, 4, boards=3, seed=1, target=2)
    out = cli("board", SHARER, CHEAT, "--board", 4, "--boards", 3, "--seed", 1, "--target", 2).out
    assert out.rstrip().endswith(f" {result.challenges:.2f} ± {result.standard_errors['challenges']:.2f}")


def test_a_scene_is_headed_by_the_move_that_it_tells():
    set_up, *moves, last, ending = memetics.board(SHARER, CHEAT, 5, boards=1, seed=1, target=2).scenes()
    assert (set_up.status, last.status, ending.status) == ("Set-up", "Game over", "Game over")
    assert [scene.status.partition(":")[0] for scene in moves] == [f"Move {n + 1}" for n in range(len(moves))]
    assert len(moves) > 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"board": 3}, "board must be 2, 4, 5, 6 or 8"),
        ({"boards": 0}, "boards must be a whole number"),
        ({"b": [SHARER] * 3}, "one for each piece, not 3"),
        ({"b": "edge/bluf/believe"}, "Did you mean 'bluff'"),
    ],
)
def test_bad_input_is_named(options, message):
    with pytest.raises(InputError, match=message):
        memetics.board(**{"a": SHARER, "b": CHEAT} | options)
