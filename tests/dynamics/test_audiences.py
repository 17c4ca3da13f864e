"""With one audience, an agent's strategy for strangers is always the one for its kin."""

import numpy as np
import pytest

from memetics import InputError, Parameters, Simulation, SocietyModel, fixation
from memetics.runs.simulate import simulate

ONE = Parameters(
    audiences="one", start="random", agents=16, degree=4, mutation=0.3, target=3, steps=3, seed=1
)


@pytest.mark.parametrize(
    "values",
    [
        {"events": "2:plant=random:count=9"},
        {"transmission": "meme", "order": "random"},
        {"transmission": "meme", "game": "both", "agents": 10, "steps": 1},
        {"rule": "conform"},
        {"game": "matrix", "mutation": 0.1},
    ],
)
def test_the_two_strategies_stay_the_same_on_both_engines(values):
    run = simulate(ONE.changed(**values))
    memes = np.array([snapshot.memes for snapshot in run.record().snapshots])
    assert (memes[..., 0] == memes[..., 1]).all() and (memes[0] != memes[-1]).any()
    assert run.digest == simulate(ONE.changed(**values), engine="plain").digest


def test_every_mutation_reaches_the_one_strategy():
    alone = {"game": "matrix", "agents": 4000, "graph": "ring", "start": "cooperate", "pool": "defect"}
    run = simulate(ONE.changed(**alone, mutation=1, steps=1))
    assert run.state.memes.all()


def test_a_meme_is_copied_with_chance_one_half():
    halves = {"game": "matrix", "agents": 4000, "graph": "ring", "start": "0.5:cooperate,0.5:defect"}
    run = Simulation(ONE.changed(**halves, mutation=0, transmission="meme", rule="death-birth"))
    before = run.state.memes[:, 0, 0].copy()
    run.advance()
    differed = before != before[run.state.copied]
    taken = (run.state.memes[:, 0, 0] != before)[differed]
    assert taken.mean() == pytest.approx(0.5, abs=5 * 0.5 / len(taken) ** 0.5) and len(taken) > 1000


@pytest.mark.parametrize(
    "values",
    [
        {"start": "share/honest/believe+edge/bluff/believe"},
        {"start_b": "0.5:share/honest/believe,0.5:random+edge/bluff/believe"},
        {"events": "1:plant=share/honest/believe+random:count=2"},
    ],
)
def test_two_strategies_are_refused(values):
    with pytest.raises(InputError, match=r"is one strategy for kin and another .* audiences='one'") as caught:
        ONE.changed(**values)
    assert caught.value.parameter == next(iter(values))


def test_audiences_cannot_change_in_mid_run():
    with pytest.raises(InputError, match="audiences cannot change in mid-run"):
        ONE.changed(events="1:audiences=two")


def test_an_agents_setters_change_both():
    model = SocietyModel(ONE)
    first, second = model.citizen(0), model.citizen(1)
    first.kin, second.stranger = "edge/bluff/once", "spoil/babble/walk"
    assert (first.memes, second.memes) == ("edge/bluff/once", "spoil/babble/walk")
    with pytest.raises(InputError, match="an agent has only one"):
        first.memes = "edge/bluff/once+share/honest/believe"


def test_fixation_ends_with_one_strategy():
    mix = {"game": "matrix", "start": "0.5:cooperate,0.5:defect", "transmission": "meme", "selection": 0}
    found = fixation(ONE.changed(**mix, mutation=0, steps=10_000), 30)
    assert (found.won("cooperate") ^ found.won("defect")).all()
    with pytest.raises(InputError, match="an agent has only one"):
        found.won("cooperate+defect")
