import numpy as np
import pytest

import memetics
from memetics import InputError, Parameters, Simulation, analyse
from memetics.analysis.exact.mean_field import predict
from memetics.analysis.runs.well_mixed import StirredEngine
from memetics.analysis.runs.without_memes import without
from memetics.citations.verifying import verify_text

SMALL = {"agents": 40, "steps": 40, "seed": 1, "luck": False, "mutation": 0.1}
MIXED = "0.8:share/honest/believe,0.2:edge/bluff/believe"


@pytest.fixture(scope="module")
def run():
    return memetics.run(**SMALL)


def test_a_knockout_is_the_difference_between_plain_runs_and_can_be_cited(run):
    found = analyse.knockout(run, "once guard", claim="bluff/kin", replicates=3)
    pairs = found.tables["pairs"].query("meme == 'guard'")
    rerun = memetics.run(**SMALL | {"seed": int(pairs.seed.iloc[1]), "pool": "-guard"}).memes
    assert pairs.without_it.iloc[1] == pytest.approx(
        rerun.query("meme == 'bluff' and audience == 'kin'").share.mean()
    )
    assert found.table().set_index("meme").difference["guard"] == pytest.approx(pairs.difference.mean())
    report = verify_text(found.markdown(), "markdown")
    assert report.ok and sum(check.in_sentence is True for check in report.checks) == 6, str(report)


def test_the_usual_knockouts_are_of_the_memes_that_nobody_starts_with():
    found = analyse.knockout(
        memetics.run(**SMALL | {"steps": 1, "pool": "share,edge,honest,believe,once"}), replicates=2
    )
    assert set(found.table().meme) == {"edge", "once", "crossed"}


def test_a_meme_stays_out_when_an_event_sets_the_pool():
    parameters = without(Parameters(**SMALL, events="5:pool=share,guard,edge"), "guard")
    assert memetics.run(parameters).memes.query("meme == 'guard'").share.max() == 0


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"memes": "gaurd"}, "Did you mean 'guard'"),
        ({"claim": "decepton"}, "Did you mean 'deception'"),
        ({"replicates": 1}, "replicates"),
    ],
)
def test_a_bad_knockout_is_refused(run, options, words):
    with pytest.raises(InputError, match=words):
        analyse.knockout(run, **options)


@pytest.mark.parametrize(
    "values",
    [
        {"split": 1, "start": MIXED},
        {"split": 1, "start": MIXED, "order": "random", "mutation": 0.3, "pool": "-guard"},
        {"split": 1, "start": "random", "rule": "death-birth", "selection": 3},
        {"split": 1, "game": "matrix", "rule": "proportional", "tally": "total"},
        {
            "split": 0.3,
            "mixing": 0.3,
            "start_b": "edge/bluff/believe+spoil/bluff/ignore",
            "openness_a": 0.5,
            "events": "2:rivalry_a=0.1;3:plant=guard/babble/once:count=1000:society=b",
        },
    ],
    ids=str,
)
def test_a_large_stirred_society_follows_the_prediction(values):
    parameters = Parameters(graph="ring", agents=6000, degree=40, steps=6, seed=1, luck=False, **values)
    simulation = Simulation(parameters, engine=StirredEngine, snapshots=False)
    simulation.advance(6)
    found, predicted = simulation.history.measures(), predict(parameters, simulation.graph)
    assert np.ptp(predicted["cooperation"]) > 0.1
    for name in ("cooperation", "deception", "trust"):
        np.testing.assert_allclose(found[name], predicted.get(name, np.nan), atol=0.03)


def test_a_lattice_shelters_cooperators_who_die_out_when_stirred():
    run = memetics.run(
        game="matrix", matrix="1,0,1.2,0", graph="lattice", split=1, rule="best", mutation=0, steps=30, seed=1
    )
    found = analyse.well_mixed(run, replicates=3)
    assert found.table().low[0] > 0 and "the graph raises it" in found.sentences[1]
    assert "do not cover the rule best" in found.sentences[-1]


def test_stirring_keeps_each_societys_agents_and_its_zealots():
    parameters = Parameters(
        **SMALL | {"mutation": 0}, openness=0, events="0:plant=edge/bluff/believe:count=3:society=a:zealots"
    )
    simulation = Simulation(parameters, engine=StirredEngine)
    simulation.advance(5)
    state, bluffer = simulation.state, memetics.FASPEEL.read("edge/bluff/believe")
    assert state.memes[state.zealot, 0, 0].tolist() == [bluffer] * 3
    assert bluffer not in state.memes[state.society == 1]
