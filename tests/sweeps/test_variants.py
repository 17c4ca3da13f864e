"""Sweeps with a user's memes and house rules."""

import shutil
from pathlib import Path

import pytest

import memetics
from memetics.core.errors import InputError
from memetics.sweeps.own_code import OwnCode
from memetics.sweeps.plan_parser import plan_for
from memetics.sweeps.plotting import caveats_of, house_results, memes_in_words, panel_for

EARLY, LATE = (f"lie when I have {points}, otherwise truth" for points in (2, 6))
RELEASED = Path(__file__).parents[1] / "released"


def test_a_varied_house_rule_is_drawn_by_length_and_wins_in_words_that_hold_for_every_cell(small):
    fixed = {"match_points": 3, "mutation": 0, "steps": 2}
    result = small(vary={"target": [6, 10]}, fixed=fixed)
    assert list(result.summary["length"]) == [2, 4]  # every Bump is a match
    figure = result.plot()
    assert (
        "length, Bumps in a round, at the end; wins, the Pennies over the Nickels, at the end; "
        "wins, the Nickels over the Pennies, at the end; cooperation, both reach the target, at the end"
    ) in figure.alt
    said = "house rules: a match gives each 3 points. A house rule of Faspeel varies here: target."
    assert said in figure.caption
    assert said in memetics.cite(result)
    assert memetics.verify(result.token).ok


def test_a_fixed_house_rule_gives_its_own_label():
    plan = plan_for(vary={"slip": [0, 0.1]}, fixed={"target": 15})
    assert panel_for(plan, "cooperation").note == "both reach 15, at the end"
    assert caveats_of(plan) == ["Faspeel is played under house rules: a round ends at 15 points."]
    assert not house_results(plan)


def test_each_game_answers_for_its_own_house_rules():
    plan = plan_for(
        vary={"goal": [4, 22], "prices": "1,2,3|1,1,1"}, fixed={"game": "both", "hand": 20, "table": 2}
    )
    assert house_results(plan) == [
        f"fysigunkus_{name}" for name in ("length", "wins_a_across", "wins_b_across")
    ]
    assert panel_for(plan, "cooperation").note == "both reach ten, at the end"
    assert "near the goal together" in panel_for(plan, "fysigunkus_cooperation").note
    (caveat,) = caveats_of(plan)
    assert caveat.endswith("a hand has 20 cards. House rules of Fysigunkus vary here: prices and goal.")


def test_cells_may_have_different_memes(small):
    result = small(vary={"memes": f"x_low={EARLY}|a=doubt;x_low={LATE}|"}, fixed={"mutation": 0.5})
    summary = result.summary
    assert list(summary["memes"]) == [f"x_low={EARLY}", f"a=doubt;x_low={LATE}", ""]
    assert list(summary["meme_x_low_kin_n"]) == [2, 2, 0]
    assert list(summary["meme_a_kin_a_n"]) == [0, 2, 0]
    assert f"The meme “x_low” has in turn the rules “{EARLY}” and “{LATE}”." in caveats_of(result.plan)
    assert memetics.verify(result.folder, sample="all").ok
    assert memetics.verify(result.token).ok
    cited = memetics.cite(result, claims="x_low", cell=f"memes=x_low={EARLY}")
    assert f"the meme “x_low” ({EARLY})" in cited
    assert "claim=x_low@late=" in cited


def test_the_memes_table_joins_those_that_vary(tmp_path):
    path = tmp_path / "sweep.toml"
    path.write_text(f'[memes]\nwary = "doubt"\n[vary.memes]\nx = ["{EARLY}", "{LATE}"]\n', encoding="utf-8")
    plan = plan_for(path)
    assert plan.vary["memes"] == (f"wary=doubt;x={EARLY}", f"wary=doubt;x={LATE}")
    assert memes_in_words(plan, plan.vary["memes"][0]) == f"x: {EARLY}"
    cases = plan_for(memes={"wary": "doubt"}, cases=[{"memes": "x=lie"}, {"slip": 0.1}])
    assert [cases.parameters(cell).memes for cell in cases.cells] == ["wary=doubt;x=lie", "wary=doubt"]


def test_a_setting_below_the_memes_table_is_sent_above_it(tmp_path):
    path = tmp_path / "file.toml"
    path.write_text('[memes]\nx = "lie"\nstart = "edge/x/believe"\n', encoding="utf-8")
    for read in (plan_for, memetics.run):
        with pytest.raises(InputError, match=r"'start' is under \[memes\].*move it above"):
            read(path)


def test_a_game_in_python_keeps_its_memes_and_house_rules_without_its_code():
    game = memetics.FASPEEL.with_meme("aim", "keen", "aims for a match", lambda view: True)
    plan = plan_for(None, OwnCode(game=game), fixed={"memes": "x=lie", "target": 15})
    stored = plan.from_data(plan.as_data())
    assert stored.results == plan.results
    assert {"meme_x_kin", "meme_keen_kin"} <= stored.results.keys()
    assert panel_for(stored, "cooperation").note.startswith("both reach 15")
    data = plan.as_data()
    data["own"]["game"]["parameters"].remove("target")  # as the first release wrote it
    assert plan.differences(plan.from_data(data)) == []


def test_an_old_sweep_says_that_it_has_no_length(tmp_path):
    old = memetics.load_sweep(shutil.copytree(RELEASED / "sweep", tmp_path / "sweep"))
    for name in ("length", "length_within_peak"):
        with pytest.raises(InputError, match="begun before Memetics measured length,"):
            old.read_runs([name])


@pytest.mark.slow
def test_workers_give_the_same_table(small):
    design = {"vary": {"target": [4, 7], "memes": [f"x={EARLY}", "y=doubt"]}}
    here, there = small(out="here", **design), small(out="there", workers=2, **design)
    assert (here.path / "runs.csv").read_bytes() == (there.path / "runs.csv").read_bytes()
