from itertools import combinations

import numpy as np
import pytest

from memetics import InputError, Parameters
from memetics.core.arithmetic import ONE
from memetics.core.compiling import compiled
from memetics.core.randomness import branch
from memetics.games.encounter import new_encounter, play
from memetics.games.fysigunkus.game import GAME

PARAMETERS = Parameters(game="fysigunkus", seed=1)


def play_tables(terms, encounter, seats, key, tables):
    for number in range(tables):
        play(terms, encounter, seats, branch(key, number))


play_compiled = compiled(play_tables)


def outcome(player, strategies, key=1, tables=1, societies=0, terms=None):
    encounter = new_encounter(len(GAME.counts))
    encounter.strategy[: len(strategies)] = strategies
    encounter.society[: len(strategies)] = societies
    player(terms or GAME.terms(PARAMETERS), encounter, len(strategies), key, tables)
    return encounter


def total(encounter, count):
    return encounter.counts[:, GAME.counts.index(count)].sum()


@pytest.mark.filterwarnings("error")
def test_python_and_compiled_agree_for_every_strategy_whatever_the_scratch_held():
    rng = np.random.default_rng(3)
    for first in range(len(GAME.strategies)):
        strategies = [first, *rng.integers(len(GAME.strategies), size=1 + first % 7)]
        societies, key = rng.integers(2, size=len(strategies)), rng.integers(2**63)
        terms = GAME.terms(PARAMETERS)
        terms.room.view(np.int64)[:] = rng.integers(-(2**62), 2**62, terms.room.nbytes // 8)
        plain = outcome(play_tables, strategies, key, 2, societies)
        fast = outcome(play_compiled, strategies, key, 2, societies, terms)
        assert all(np.array_equal(*arrays) for arrays in zip(plain, fast, strict=True))


@pytest.mark.parametrize("key", range(6))
def test_a_replay_shows_the_encounter_that_was_paid_and_counted(key):
    words = ["incurious/rush/help", "prudent/steady/mind/conceal", "incurious/steady/hoard/conceal"]
    strategies, societies = [GAME.read(text) for text in words], [0, 1, 1]
    played = outcome(play_tables, strategies, key, societies=societies)
    scenes = GAME.replay(PARAMETERS, strategies, branch(key, 0), ["Ann", "Bo", "Cy"])
    scores = scenes[-1].scores

    for seat, own in enumerate(scores):
        others = scores[:seat] + scores[seat + 1 :]
        assert played.cooperative[seat] / ONE == pytest.approx(
            np.mean([min(own, s, 22) / 22 for s in others])
        )
        assert played.competitive[seat] / ONE == np.mean([(np.sign(own - s) + 1) / 2 for s in others])
    deceptions = sum("deception" in scene.marks for scene in scenes)
    assert total(played, "together") == sum(min(*pair, 22) for pair in combinations(scores, 2))
    assert total(played, "turns") == sum(scene.actor is not None for scene in scenes)
    assert total(played, "lies") == sum("lie" in scene.marks for scene in scenes) > 0
    assert total(played, "deceptions") == total(played, "deceives") == deceptions
    assert list(played.deceived[:3]) == [ONE * (deceptions > 0), 0, 0]
    assert total(played, "pairs_across") == 2
    assert played.counts[0, GAME.counts.index("wins")] == sum(scores[0] > s for s in scores[1:])
    assert total(played, "wins") == sum(scores[0] != s for s in scores[1:])


def figures(*words, tables=4000):
    played = outcome(play_compiled, [GAME.read(text) for text in words], tables=tables)
    payoff = (0.3 * played.cooperative[0] + 0.7 * played.competitive[0]) / ONE / tables
    return total(played, "together") / total(played, "together_possible"), payoff


def test_figures_from_an_independent_trial_of_the_model():
    steady = "incurious/steady/mind"
    assert figures(steady, steady, steady) == pytest.approx((0.92, 0.63), abs=0.015)
    assert figures("incurious/cash/mind", steady, steady)[1] == pytest.approx(0.73, abs=0.015)
    for hasty in ("incurious/cash/mind", "incurious/rush/mind", "curious/steady/mind"):
        assert 0.045 < figures(hasty, hasty, hasty)[0] < 0.185


def test_a_meme_in_python_is_refused_in_words():
    game = GAME.with_meme("pace", "dawdle", "never hurries", lambda view: False)
    with pytest.raises(InputError, match="Write yours as a sentence"):
        GAME.terms(Parameters(game=game, seed=1))
