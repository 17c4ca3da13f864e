import numpy as np
import pytest

import memetics
from memetics import InputError, Parameters, Simulation
from memetics.core.randomness import replicate_seed
from memetics.engines.fixation import MOST_TRIALS, UNDECIDED, fixation

BASE = Parameters(
    game="matrix",
    agents=10,
    split=1,
    graph="ring",
    degree=2,
    mutation=0,
    selection=0.1,
    order="random",
    start="0.3:cooperate,0.7:defect",
    steps=12,
    seed=5,
)
TWO_SOCIETIES = {"agents": 12, "split": 0.5, "graph": "small-world", "degree": 4, "mixing": 0.3, "steps": 25}
GRUDGES = {
    "game": "faspeel",
    "memes": "wary=walk when wronged, doubt when warned, otherwise believe",
    "start": "0.5:edge/bluff/wary,0.5:share/honest/wary",
    "memory": 3,
    "degree": 4,
    "selection": 5,
    "target": 6,
    "steps": 8,
}


@pytest.mark.parametrize(
    "values",
    [
        {},
        {"rule": "birth-death", "graph": "scale-free", "tally": "total"},
        {"order": "synchronous", "self_play": True, "steps": 25},
        {**TWO_SOCIETIES, "start_b": "0.5:cooperate+defect,0.5:defect", "transmission": "meme"},
        {**TWO_SOCIETIES, "order": "synchronous", "rule": "death-birth", "openness": 0.5, "steps": 10},
        {**GRUDGES, "order": "synchronous"},
        pytest.param(GRUDGES, marks=pytest.mark.slow),
    ],
)
def test_each_trial_is_the_ordinary_run_with_its_seed(values):
    parameters = BASE.changed(**values)
    found = fixation(parameters, 20)
    assert found.graph.digest == Simulation(parameters).graph.digest
    assert 0 < found.undecided < found.trials == 20
    for trial in range(found.trials):
        seed = replicate_seed(parameters.seed, trial)
        run = Simulation(parameters.changed(graph=found.graph, seed=seed))
        while len(left := np.unique(run.state.memes[:, 0], axis=0)) > 1 and run.step < parameters.steps:
            run.advance()
        assert (found.seeds[trial], found.steps[trial]) == (seed, run.step)
        assert found.winners[trial].tolist() == (left[0].tolist() if len(left) == 1 else [UNDECIDED] * 2)


def test_threads_and_the_count_of_trials_change_no_trial():
    told = []
    many = fixation(BASE, 4000, threads=2, progress=lambda *counts: told.append(counts))
    fewer = fixation(BASE, 2000, threads=1)
    assert np.array_equal(many.winners[:2000], fewer.winners) and np.array_equal(
        many.steps[:2000], fewer.steps
    )
    assert len(told) > 1 and told == sorted(told) and told[-1] == (4000, 4000)


def test_a_neutral_strategy_takes_over_as_often_as_its_share():
    found = memetics.fixation(BASE.changed(selection=0, steps=1000), 2000)
    low, high = found.interval("cooperate")
    assert found.chance("cooperate") == pytest.approx(0.3, abs=4 * (0.3 * 0.7 / 2000) ** 0.5)
    assert low < found.chance("cooperate") < high and high - low == pytest.approx(0.04, abs=0.002)
    assert (found.won("cooperate") ^ found.won("defect")).all()
    assert found.chance("cooperate+defect") == found.undecided == 0


def test_a_trial_that_cannot_end_is_undecided_and_won_by_none():
    found = fixation(BASE.changed(rule="best", matrix="1,1,1,1"), 5)
    assert (found.undecided, found.chance("cooperate"), found.chance("defect")) == (5, 0, 0)
    assert (found.steps == BASE.steps).all()


def test_one_strategy_has_won_at_the_start():
    found = fixation(BASE.changed(start="defect"), 3)
    assert found.chance("defect") == 1 and not found.steps.any()


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"mutation": 0.02}, "mutation=0"),
        ({"start": "random"}, "not random"),
        ({"events": "3:selection=2"}, "no events"),
        ({"game": "both", "start": None}, "one built-in game"),
        ({"game": "faspeel", "start": None, "shunning": 0.1}, "shunning=0"),
    ],
)
def test_what_cannot_fix_is_refused(values, words):
    with pytest.raises(InputError, match=words):
        fixation(BASE.changed(**values), 10)


@pytest.mark.parametrize("trials", [0, 2.5, "9", True, MOST_TRIALS + 1])
def test_a_bad_count_of_trials_is_refused(trials):
    with pytest.raises(InputError, match="trials must be"):
        fixation(BASE, trials)


@pytest.mark.parametrize("strategy", ["coperate", "random", "0.5:cooperate,0.5:defect"])
def test_a_chance_is_that_of_one_strategy(strategy):
    with pytest.raises(InputError):
        fixation(BASE, 1).chance(strategy)
