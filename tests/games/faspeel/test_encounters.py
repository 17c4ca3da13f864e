import numpy as np
import pytest

from memetics import Parameters
from memetics.core.arithmetic import ONE
from memetics.core.compiling import compiled
from memetics.core.randomness import branch
from memetics.games.encounter import clear, new_encounter, play
from memetics.games.faspeel.game import COUNTS, GAME


def play_pairs(terms, encounter, pairs, rows):
    for number in range(len(pairs)):
        clear(encounter, 2)
        encounter.strategy[0], encounter.strategy[1] = pairs[number, 0], pairs[number, 1]
        play(terms, encounter, 2, branch(7, number))
        for seat in range(2):
            rows[number, seat, 0] = encounter.cooperative[seat]
            rows[number, seat, 1] = encounter.competitive[seat]
            rows[number, seat, 2] = encounter.deceived[seat]
            for count in range(encounter.counts.shape[1]):
                rows[number, seat, 3 + count] = encounter.counts[seat, count]


play_pairs_compiled = compiled(play_pairs)


def outcomes(player, terms, pairs):
    rows = np.zeros((len(pairs), 2, 3 + len(COUNTS)), np.int64)
    player(terms, new_encounter(len(COUNTS)), np.array(pairs, np.int64), rows)
    return rows


@pytest.mark.parametrize(("rounds", "slip"), [(1, 0.0), (3, 0.2), (1, 1.0)])
def test_python_equals_compiled(rounds, slip):
    terms, pairs = (
        GAME.terms(Parameters(rounds=rounds, slip=slip)),
        np.random.default_rng(0).integers(120, size=(400, 2)),
    )
    assert np.array_equal(outcomes(play_pairs, terms, pairs), outcomes(play_pairs_compiled, terms, pairs))


@pytest.mark.parametrize(
    "pair", [("edge/bluff/believe", "guard/bluff/once"), ("guard/honest/walk", "edge/babble/doubt/crossed")]
)
def test_played_rounds_average_out_to_the_expectations(pair):
    pairs, rounds = [list(map(GAME.read, pair))], 2
    played = outcomes(play_pairs_compiled, GAME.terms(Parameters(rounds=rounds)), pairs * 40_000).astype(
        float
    )
    played[..., :3] /= ONE
    played[..., 3:] /= rounds
    expected = outcomes(play_pairs, GAME.expectations(Parameters(luck=False, rounds=rounds)), pairs)[0] / ONE
    assert (abs(played.mean(axis=0) - expected) <= 4.5 * played.std(axis=0) / len(played) ** 0.5 + 1e-8).all()


def test_a_deception_is_counted_for_the_deceiver_and_a_stall_wins_nothing():
    pair = [GAME.read("guard/honest/walk"), GAME.read("edge/bluff/believe")]
    walker, bluffer = outcomes(play_pairs, GAME.terms(Parameters()), [pair])[0]
    assert (walker[1], bluffer[1]) == (0, 0)
    assert (walker[2], bluffer[2]) == (ONE, 0)
    assert (walker[3 + COUNTS.index("deceptions")], bluffer[3 + COUNTS.index("deceptions")]) == (0, 1)
    assert walker[3 + COUNTS.index("stalled")] == 1


def test_a_replay_shows_the_rounds_that_were_played():
    parameters, pairs = Parameters(rounds=2, slip=0.1), np.random.default_rng(1).integers(120, size=(60, 2))
    for number, rows in enumerate(outcomes(play_pairs, GAME.terms(parameters), pairs)):
        scenes = GAME.replay(parameters, pairs[number], branch(7, number), ["Ann", "Bo"])
        counts = dict(zip(COUNTS, rows[:, 3:].sum(axis=0), strict=True))
        marks = [mark for scene in scenes for mark in scene.marks]
        assert marks.count("match") + marks.count("clash") == counts["bumps"]
        for mark in ("lie", "deception", "misunderstanding"):
            assert marks.count(mark) == counts[f"{mark}s"]
        finals = [min(*scene.scores, 10) for scene in scenes if scene.status.endswith("Round over")]
        assert rows[0, 0] == round(sum(finals) / 20 * ONE)
