from pathlib import Path

import pandas as pd
import pytest
from click.testing import CliRunner

from memetics import InputError
from memetics.experiments.findings import lab, page, rivalry
from memetics.experiments.findings.endings import ending
from memetics.experiments.findings.stating import change, percent, points, share
from memetics.experiments.findings.transplants import transplants
from memetics.experiments.regenerate.__main__ import main as regenerate
from memetics.experiments.stale_prose import StaleProseError
from memetics.parameters.presets import SCENARIOS
from memetics.sweeps import outcomes
from memetics.sweeps.plan_parser import plan_for
from memetics.sweeps.running import sweep

DOCS = Path(__file__).parents[2] / "docs"
TINY = "replicates = 2\n[fixed]\nagents = 20\nsteps = 3\n[vary]\nslip = [0.0, 0.1]\n"


def test_each_sweep_file_can_be_run_and_is_the_one_on_the_page():
    text = (DOCS / "explanation" / "findings.md").read_text(encoding="utf-8")
    names = [name for _, names in page.FINDINGS for name in names]
    assert sorted(names) == sorted(file.stem for file in page.HERE.glob("*.toml"))
    for name in names:
        plan = plan_for(page.HERE / f"{name}.toml")
        assert plan.check() == []
        assert f"{name}.toml) ({plan.runs:,} runs" in text


def test_each_scenario_is_on_the_page_with_the_sentence_that_was_tested():
    text = (DOCS / "explanation" / "findings.md").read_text(encoding="utf-8")
    assert [name for name, scenario in SCENARIOS.items() if scenario.about not in text] == []


def test_differences_are_taken_seed_by_seed():
    runs = pd.DataFrame(
        {"x": [0] * 3 + [1] * 3, "replicate": [0, 1, 2] * 2, "y": [0.3, 0.5, 0.7, 0.2, 0.4, 0.6]}
    )
    assert points(change(runs, "y", "x == 0", "x == 1")) == "−10 points (−10 to −10)"
    assert percent(share(runs, "y", "x == 1")) == "40% (0–90)"


@pytest.mark.slow
def test_an_ending_is_of_the_commonest_strategy_towards_kin():
    starts = {"start_a": "share/honest/believe", "start_b": "share/honest/always_walk", "split": 0.25}
    found = ending(lab.run_token(agents=40, steps=0, **starts))
    # Whoever walks away at once leaves every player with a stall.
    assert (found.trust, found.share, [each.rule for each in found.invented]) == ("walk", 0.75, ["walk"])
    assert found.best_player == pytest.approx(found.against_itself)
    found = ending(lab.run_token(agents=40, steps=0, **starts | {"split": 0.75}))
    assert (found.against_itself, found.best_player) == pytest.approx((0.65, 0.895501), abs=1e-6)


@pytest.mark.slow
def test_transplanted_strategies_are_those_of_the_end_and_evolve_no_further():
    values = {"game": "chess", "board": 4, "agents": 80, "steps": 1, "mutation": 0}
    planted = "1:plant=share/honest/believe/crossed:count=40:society=b"
    found = transplants(lab.run_token(**values, events=planted))
    # Between unlike codes no round is a truce or stalls, so every challenge is a capture.
    assert [(each.peace, each.captures) for each in found.values()][:2] == [(0, 1), (0, 1)]
    assert found[2].challenges == 1
    honest = transplants(lab.run_token(**values | {"steps": 0, "mutation": 1}))
    assert {(each.peace, each.captures) for each in honest.values()} == {(1, 0)}


def test_prose_that_no_longer_fits_is_refused(tmp_path):
    no_time_for_a_wave = {"steps": 1, "agents": 20}
    options = {"replicates": 2, "workers": 1, "figures": False}
    result = sweep(page.HERE / "rivalry.toml", out=tmp_path, fixed=no_time_for_a_wave, **options)
    with pytest.raises(StaleProseError, match="deception starts at"):
        rivalry.answer(lab.Lab(tmp_path), result)


def test_kept_runs_that_no_longer_repeat_are_refused(tmp_path, monkeypatch):
    file = tmp_path / "tiny.toml"
    file.write_text(TINY, encoding="utf-8")
    assert lab.Lab(tmp_path / "kept", 1).sweep(file).computed == 4
    monkeypatch.setattr(lab, "outcome_of", lambda given: outcomes.outcome_of(given.changed(seed=0)))
    with pytest.raises(InputError, match="no longer repeat"):
        lab.Lab(tmp_path / "kept", 1).sweep(file)


def test_regenerating_draws_the_analyses_and_reports_stale_prose(monkeypatch):
    def stale():
        raise StaleProseError("Trust no longer falls.")

    monkeypatch.setattr("memetics.experiments.analysis_pictures.draw_pictures", lambda: print("Drawn."))
    monkeypatch.setattr("memetics.experiments.findings.regenerate", stale)
    result = CliRunner().invoke(regenerate, ["analyses", "findings"])
    assert result.exit_code == 1 and "Drawn." in result.output
    assert "Error: Trust no longer falls." in result.output
