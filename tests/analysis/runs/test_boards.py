"""The analyses of a chess run: each is about its peace, or says that it leaves the boards out."""

import re

import numpy as np
import pytest

import memetics
from memetics import analyse
from memetics.analysis.runs.story import story
from memetics.core.errors import InputError
from memetics.engines.fixation import fixation
from memetics.engines.simulation import Simulation
from memetics.parameters.schema import Parameters
from memetics.records.queries import find_slot
from memetics.runs.other_seeds import OtherSeeds
from memetics.viz.dashboard.analyse.menu import OFFERS
from memetics.viz.dashboard.analyse.subject import Subject, standing

CHESS = {"game": "chess", "agents": 96, "board": 4, "mixing": 0.2, "seed": 1, "steps": 60}
# Edge arises only by mutation, and nothing else in the pool can take a piece.
FALL = CHESS | {"pool": "share,edge,honest,believe,once,straight", "mutation": 0.05, "solidarity": 0}
FALL |= {"rivalry": 1, "audiences": "one"}


def test_fixation_is_refused_with_the_reason():
    run = Parameters(**CHESS, mutation=0, start="0.1:edge/bluff/believe,0.9:share/honest/believe")
    with pytest.raises(InputError, match="in Chess two sides meet on a board"):
        fixation(run, 2)


def test_an_exact_table_is_offered_as_one_of_single_rounds():
    run, offer = Parameters(**CHESS), OFFERS["table"]
    subject = Subject(run, 0, (48, 48), run.names)
    told = standing(offer, subject, subject.settings(offer))
    assert not offer.obstacle(run)
    assert told[0].startswith("This takes the run's rounds of Faspeel, rivalry ")
    assert "It knows single rounds, as kin play them, and nothing of boards or solidarity." in told


@pytest.mark.slow
def test_a_story_tells_of_peace_and_of_the_memes_for_strangers(tmp_path):
    planted = "share/honest/believe+edge/babble/believe"
    run = memetics.run(**CHESS, mutation=0, events=[{"step": 30, "plant": planted, "count": 96}])
    told = story(run)
    assert told.sentences[1].startswith("At first, peace averaged 100% over steps 0 to 29")
    spread = [sentence for sentence in told.sentences if sentence.startswith("Meanwhile")]
    assert len(spread) == 2 and all("towards strangers rose from 0% at step 29 to 100%" in s for s in spread)
    essay = "\n\n".join(f"{c.sentence}[^{n}]\n\n[^{n}]: {c.token}" for n, c in enumerate(told.citations))
    (tmp_path / "story.md").write_text(essay, encoding="utf-8")
    checks = [check for check in memetics.verify(tmp_path / "story.md").checks if check.claim]
    assert {(check.ok, check.wording) for check in checks} == {(True, "agrees")}


@pytest.mark.slow
def test_a_story_tells_of_a_late_collapse_of_peace():
    run = memetics.run("war", steps=200, seed=39896401)
    told, peace = story(run), run.steps["peace"]
    *_, before, after = told.tables["phases"].itertuples()
    assert before.mean > 0.5 and after.first_step > 160
    assert after.mean == peace[after.first_step :].mean() < 0.05
    assert "Peace averaged 0% over the last tenth of the run." in told.sentences and not peace[181:].any()
    assert not [claim for claim in told.tables["claims"].claim if re.match(r"peace@\d+=", claim)]


@pytest.mark.slow
def test_a_story_of_lasting_peace_quotes_only_its_means():
    told = story(memetics.run("peace", steps=200, seed=895704118))
    claims = [claim for claim in told.tables["claims"].claim if claim.startswith("peace")]
    assert claims == ["peace@mean=0.84", "peace@late=0.88"]


@pytest.mark.slow
def test_why_finds_the_meme_that_a_fall_in_peace_needs():
    turn = analyse.why(memetics.run(**FALL), most_runs=64).values["turns"][0]
    assert (turn["measure"], turn["direction"], turn["needs"]) == ("peace", "fall", ["edge"])
    assert not turn["claim"].endswith("@low")


@pytest.mark.slow
def test_a_knock_out_measures_peace():
    row = analyse.knockout(memetics.run(**FALL), "edge", replicates=2).table().iloc[0]
    assert row.without_it == 1 > row.with_it


@pytest.mark.slow
def test_the_notation_counts_only_the_rounds_between_kin():
    run = memetics.run(**CHESS | {"steps": 1})
    graph = run.graph(1)
    kin = sum(graph.nodes[one]["society"] == graph.nodes[other]["society"] for one, other in graph.edges)
    assert kin < len(graph.edges)
    assert f"the {kin} rounds of step 1 between kin" in analyse.notation_at(run).caption
    with pytest.raises(InputError, match="strangers meet on boards"):
        analyse.notation_at(run, among="across")


@pytest.mark.slow
def test_prospects_are_those_among_kin_in_faspeel():
    chess, faspeel = (
        memetics.prospects(Simulation(Parameters(**run)), "lie when behind, otherwise truth")
        for run in (CHESS, CHESS | {"game": "faspeel", "board": 8})
    )
    assert {row.meme: row.payoff for row in chess.rows} == pytest.approx(
        {row.meme: row.with_kin for row in faspeel.rows}
    )
    assert all(np.isnan(row.with_strangers) for row in chess.rows)
    assert chess.verdict.startswith("Among kin it would earn") and "boards are left out" in chess.notes[1]


@pytest.mark.slow
def test_other_seeds_are_judged_by_peace():
    seeds = OtherSeeds(Parameters(**CHESS, mutation=0), 10)
    seeds.worker.join()
    assert "peace is 100% on the median seed" in seeds.verdict("")


@pytest.mark.slow
def test_pictures_open_on_the_memes_that_boards_play():
    chess, faspeel = (
        memetics.run(game=game, agents=64, steps=1, seed=1).record for game in ("chess", "faspeel")
    )
    assert find_slot(chess).audience == find_slot(chess, "aim").audience == "stranger"
    assert find_slot(chess, audience="kin").audience == find_slot(faspeel).audience == "kin"
