import os
import shutil
from pathlib import Path

import pytest

import memetics
from memetics import InputError, Parameters
from memetics.sweeps.browsing import (
    find_sweeps,
    landscape,
    list_sweeps,
    load_sweep_under,
    own_name,
    plan_around,
    usual_name,
)
from memetics.sweeps.wording import replicates_in_words, varied_in_words

RELEASED = Path(__file__).parents[1] / "released" / "sweep"
RUN = Parameters(seed=1, agents=20, steps=4)


def small_sweep(folder, **settings):
    fixed = {"agents": 20, "steps": 4, "mutation": 0.4}
    return memetics.sweep(out=folder, fixed=fixed, workers=1, figures=False, **settings)


def test_sweeps_are_listed_latest_first_and_a_projects_tests_are_not(tmp_path):
    for time, name in enumerate(("old", "project/tests/fixture", "tests/mine", "broken")):
        shutil.copytree(RELEASED, tmp_path / name)
        if name == "broken":
            (tmp_path / name / "sweep.json").write_text("{", encoding="utf-8")
        os.utime(tmp_path / name / "sweep.json", (1e9 + time, 1e9 + time))
    (tmp_path / "project" / "pyproject.toml").touch()
    broken, mine, old = list_sweeps(tmp_path)
    assert (broken.name, mine.name, old.name) == ("broken", "tests/mine", "old")
    assert "cannot be read as JSON" in broken.fault
    assert (old.is_finished, old.done, old.changed.timestamp()) == (True, 4, 1e9)
    assert varied_in_words(old.plan) == ["rivalry 0.2, 0.8"]


def test_a_sweep_whose_tables_may_lag_is_listed_so(tmp_path):
    seen = []
    small_sweep(
        tmp_path / "a",
        vary={"slip": [0]},
        replicates=1,
        progress=lambda *_: seen.extend(list_sweeps(tmp_path)),
    )
    assert (seen[-1].done, seen[-1].may_have_more) == (0, True)
    assert [(each.done, each.may_have_more) for each in list_sweeps(tmp_path)] == [(1, False)]


def test_each_design_has_a_folder_of_its_own(tmp_path):
    vary = {"rivalry": "0,1", "slip": "0,0.1"}
    first = plan_around(RUN, vary, 1)
    usual = usual_name(first)
    memetics.sweep(first, out=tmp_path / own_name(tmp_path, first, {}), workers=1, figures=False)
    assert own_name(tmp_path, first, {}) == usual
    more, turned = plan_around(RUN, vary, 2), plan_around(RUN, dict(reversed(vary.items())), 1)
    assert own_name(tmp_path, more, {}) == own_name(tmp_path, turned, {}) == f"{usual}-2"
    assert own_name(tmp_path, more, {f"{usual}-2": more}) == f"{usual}-2"
    assert own_name(tmp_path, turned, {f"{usual}-2": more}) == f"{usual}-3"


def test_blank_values_start_no_sweep(cli):
    with pytest.raises(InputError, match="rivalry has no values"):
        plan_around(RUN, {"rivalry": " , "}, 1)
    assert "rivalry_a has no values" in cli("sweep", "--vary", "rivalry-a=").err


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ("0:1:11", "from 0 to 1 in 11 even values"),
        ("0,.1,.2,.3,.4,.5,.6,.7,1", "0, 0.1, 0.2, 0.3, 0.4, 0.5, …, 1 (9 values)"),
    ],
)
def test_a_long_list_of_values_is_said_shortly(values, words):
    assert varied_in_words(plan_around(RUN, {"rivalry": values}, 1)) == [f"rivalry {words}"]


@pytest.mark.parametrize(
    ("runs", "words"), [(2, "0 to 1 of 4"), (3, "1 of 4"), (7, "2 to 3 of 4"), (12, "4")]
)
def test_a_stopped_sweep_states_the_replicates_that_it_has(tmp_path, runs, words):
    done = [0]
    options = {"progress": lambda count, _: done.append(count), "stop": lambda: done[-1] >= runs}
    sweep = small_sweep(tmp_path, vary={"slip": [0, 0.1, 0.2]}, replicates=4, **options)
    assert replicates_in_words(sweep.plan, sweep.runs) == f"{words} replicates"
    if runs == 3:
        figure = sweep.plot("cooperation")
        figure.draw_without_rendering()
        texts = " ".join(text.get_text() for text in figure.findobj(lambda each: hasattr(each, "get_text")))
        assert "3 cells, 1 of 4 replicates" in " ".join(texts.split())


def test_nothing_outside_the_folder_is_offered_or_read(tmp_path):
    root, outside = tmp_path / "root", tmp_path / "outside"
    for folder in (outside, root / "a" / "b", root / "patched"):
        small_sweep(folder, vary={"slip": [0, 0.1]}, replicates=1)
    (root / "patched" / "runs.csv").unlink()
    try:
        (root / "link").symlink_to(outside, target_is_directory=True)
        (root / "patched" / "runs.csv").symlink_to(outside / "runs.csv")
    except OSError:
        pytest.skip("This system makes no links.")
    assert find_sweeps(root) == ["a/b", "patched"]
    assert load_sweep_under(root, "a/b").done == 2
    for name in ("link", "../outside", str(outside), "patched"):
        with pytest.raises(InputError, match="leads out of the folder"):
            load_sweep_under(root, name)
    with pytest.raises(InputError, match="names a file"):
        plan_around(Parameters(seed=1), {"graph": f"ring, {outside / 'runs.csv'}"}, 1)


@pytest.mark.parametrize(
    "design",
    [
        {"vary": {"rivalry": [0, 1], "tally": ["mean", "total"], "degree": [2, 4]}},
        {"cases": [{"name": "calm"}, {"name": "noisy", "slip": 0.2}], "vary": {"self_play": [False, True]}},
        {"design": "hypercube", "samples": 4, "vary": {"rivalry": "0:1", "slip": "0:0.3"}},
    ],
)
def test_a_landscape_agrees_with_the_summary(tmp_path, design):
    sweep = small_sweep(tmp_path / "sweep", replicates=3, **design)
    spots = landscape(sweep, "payoff").spots
    assert [spot.estimate.mean for spot in spots] == pytest.approx(sweep.summary["payoff"].tolist())
    payoffs = dict(zip(sweep.runs.token, sweep.runs.payoff, strict=True))
    for spot in spots:
        assert payoffs[spot.tokens["lowest"]] <= spot.estimate.mean <= payoffs[spot.tokens["highest"]]
