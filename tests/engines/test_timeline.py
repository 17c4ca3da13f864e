import random

import numpy as np
import pytest

from memetics.core.errors import InputError
from memetics.engines import tracing
from memetics.engines.timeline import Timeline
from memetics.parameters.schema import Parameters
from memetics.parameters.tokens import read_token
from memetics.runs.simulate import simulate
from memetics.viz.dashboard.limits import check_live

SMALL = Parameters(seed=3, agents=40, mutation=0.1)
INTERVENTIONS = (
    {"set": {"rivalry": 0.2}},
    {"set": {"shunning": 0.5}},
    {"plant": "edge/bluff/believe", "count": 5},
    {"plant": "guard/honest/once", "agents": [1, 2], "zealots": True},
)


@pytest.mark.parametrize("seed", range(4))
def test_any_order_of_rewinds_interventions_and_undos_gives_the_run_that_its_token_names(seed):
    draws, timeline = random.Random(seed), Timeline(SMALL)
    for _ in range(12):
        timeline.seek(draws.choice([0, 8, 16, draws.randrange(70)]))
        if draws.random() < 0.7 or len(timeline.interventions) < 2:
            timeline.intervene(**draws.choice(INTERVENTIONS))
        else:
            timeline = timeline.without(draws.randrange(len(timeline.interventions)))
    timeline.seek(70)
    token = read_token(timeline.query)
    assert token.parameters.events == timeline.plan.events != ()
    assert simulate(token.parameters).digest == token.digest


def test_checkpoints_are_bounded_and_spread_over_the_run():
    timeline = Timeline(SMALL)
    timeline.seek(600)
    assert len(timeline.checkpoints) <= 16
    assert np.diff([*sorted(timeline.checkpoints), 600]).max() <= 600 / 8


def test_a_seek_that_runs_out_of_time_still_makes_progress():
    timeline = Timeline(SMALL)
    timeline.seek(100, seconds=-1)
    assert timeline.step == 1


@pytest.mark.parametrize(
    "fields", [{"set": {"rounds": 10_000}}, {"plant": "edge/bluff/believe", "count": 401}]
)
def test_a_refused_intervention_changes_nothing(fields):
    timeline = Timeline(Parameters(seed=1))
    timeline.seek(3)
    before = timeline.query
    with pytest.raises(InputError):
        timeline.intervene(check_live, **fields)
    assert (timeline.query, timeline.interventions, timeline.plan.events) == (before, [], ())


def test_the_trail_accounts_for_every_change_and_names_the_model():
    timeline, memes = Timeline(SMALL), []
    for step in range(31):
        timeline.seek(step)
        memes.append(timeline.simulation.state.memes.copy())
    timeline.seek(5)
    timeline.seek(30)
    copies = 0
    for agent in range(40):
        changes = list(timeline.trail.changes(agent, until=25))
        changed = [step for step in range(25, 0, -1) if (memes[step][agent] != memes[step - 1][agent]).any()]
        assert [step for step, _ in changes] == changed
        for step, change in changes:
            source = agent if change.model < 0 else change.model
            assert (change.taught == memes[step - 1][source]).all()
            copies += change.model >= 0
    assert copies > 20


def test_the_trail_forgets_its_oldest_steps(monkeypatch):
    monkeypatch.setattr(tracing, "_MOST_CHANGES", 50)
    timeline = Timeline(SMALL)
    timeline.seek(60)
    steps = [step for agent in range(40) for step, _ in timeline.trail.changes(agent, 60)]
    assert 0 < len(steps) <= 50
    assert 1 < timeline.trail.first <= min(steps)


@pytest.mark.parametrize("planned", [True, False])
def test_the_trail_tells_plants_from_mutations(planned):
    plant = {"plant": "edge/bluff/doubt", "agents": [1, 2]}
    timeline = Timeline(SMALL.changed(mutation=1, events=[{"step": 1, **plant}] * planned))
    timeline.seek(1)
    if not planned:
        timeline.intervene(**plant)
    latest = {agent: next(timeline.trail.changes(agent, 1), None) for agent in range(40)}
    planted = {agent: found[1].planted.any() for agent, found in latest.items() if found}
    assert [agent for agent in planted if planted[agent]] == [1, 2] and len(planted) > 2
