import numpy as np
import pytest

import memetics
from memetics import InputError, Parameters, Simulation, analyse
from memetics.analysis.exact.mean_field import predict
from memetics.analysis.runs.reruns import Reruns
from memetics.analysis.runs.well_mixed import StirredEngine
from memetics.citations.verifying import verify_text
from memetics.records.claims import read_claim
from memetics.runs.without_memes import knocked_out, without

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


def test_a_knockout_says_that_a_plant_stays():
    run = memetics.run(**SMALL | {"steps": 6}, events="3:plant=spoil/bluff/believe:count=5:zealots")
    found = analyse.knockout(run, "spoil guard", claim="spoil@end", replicates=2)
    assert (found.tables["pairs"].without_it >= 5 / SMALL["agents"]).all()
    assert [words for words in found.sentences if "stays" in words] == [found.sentences[-1]]
    assert found.sentences[-1].startswith("The plant of “spoil” at step 3 stays in every run")
    rows = {label.get_text() for label in found.figure().axes[0].get_yticklabels()}
    assert rows == {"spoil only as planted", "without guard"}


def test_an_interval_that_no_share_could_fill_is_cut_and_not_told(run, monkeypatch):
    monkeypatch.setattr("memetics.sweeps.intervals.students_t", lambda freedom, confidence: 1e9)
    graph, meme = analyse.well_mixed(run, replicates=2), analyse.knockout(run, "bluff", replicates=2)
    for found in (graph, meme):
        assert (found.table().low[0], found.table().high[0]) == (-1, 1)
        assert "too few runs to tell" in found.sentences[1] and "interval" not in " ".join(found.sentences)


def test_a_meme_that_is_replaced_where_it_would_be_given_is_told_as_gone():
    base = Parameters(**SMALL | {"steps": 4}, start=MIXED, events="2:plant=edge/babble/once:count=5")
    claim = read_claim("cooperation@late")
    reruns, sides = Reruns(base, [claim], 16), [base, knocked_out(base, "edge")]
    reruns.extend(sides, 8)
    words, token = reruns.answer(sides, claim, 8).cited
    assert " without the meme “edge” than with it, " in words
    report = verify_text(f"{words[:-1]} ({token}).", "markdown")
    assert report.ok and {check.wording for check in report.checks if check.claim} == {"agrees"}, str(report)
