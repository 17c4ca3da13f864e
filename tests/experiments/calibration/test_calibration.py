from pathlib import Path

import pytest
from PIL import Image

import memetics
from memetics import InputError
from memetics.cli.calibrate import command
from memetics.experiments.calibration.cases import CASES
from memetics.experiments.calibration.page import CLOSING, OPENING, rewrite
from memetics.experiments.calibration.results import Calibration
from memetics.experiments.calibration.running import run_checks
from memetics.experiments.calibration.targets import chance

PAGE = Path(__file__).parents[3] / "docs" / "explanation" / "calibration.md"
CHECKS = {(case.name, check.label): (case, check) for case in CASES.values() for check in case.checks(True)}

# For each check, a mistake that a simulator might make.
MISTAKES = {
    ("spatial-chaos", "b = 1.85"): {"self_play": False},
    ("extinction", "b = 1.7"): {"self_play": False},
    ("extinction", "b = 2"): {"matrix": (1, 1, 2, 0)},
    ("hubs", "scale-free"): {"tally": "mean"},
    ("hubs", "ring"): {"graph": "scale-free"},
    ("hubs", "scale-free, mean payoffs"): {"tally": "total"},
    ("snowdrift", "well mixed, r = 0.2"): {"rule": "best"},
    ("snowdrift", "lattice, r = 0.2"): {"graph": "complete", "agents": 100},
    ("snowdrift", "well mixed, r = 0.6"): {"graph": "ring", "degree": 2},
    ("snowdrift", "lattice, r = 0.6"): {"graph": "complete", "agents": 100},
    ("fixation", "complete graph"): {"self_play": True},
    ("isothermal", "ring"): {"tally": "total"},
    ("isothermal", "complete graph"): {"selection": 0.1},
    ("cycle", "b = 2"): {"rule": "birth-death"},
    ("cycle", "b = 8/3"): {"rule": "birth-death"},
    ("cycle", "b = 4"): {"rule": "birth-death"},
}


def changed(key, repeats=None, **values):
    case, check = CHECKS[key]
    return case, check._replace(
        parameters=check.parameters.changed(**values), repeats=repeats or check.repeats
    )


@pytest.fixture(scope="module")
def quick():
    return memetics.calibrate(quick=True)


def test_the_small_versions_pass(quick):
    assert quick.ok, quick
    assert list(quick.table.case.unique()) == list(CASES)
    assert all(result.low <= result.ours <= result.high for result in quick.results)


@pytest.mark.parametrize("key", CHECKS, ids=" ".join)
def test_each_check_fails_on_a_wrong_setting(key):
    repeats = None if CHECKS[key][1].is_fixation else 2
    (result,) = run_checks([changed(key, repeats, **MISTAKES[key])])
    assert not result.ok and not result.undecided


def test_undecided_trials_fail_a_check_and_are_shown():
    (result,) = run_checks([changed(("fixation", "complete graph"), steps=20)])
    assert result.check.target.is_met_by(result.ours) and not result.ok
    assert f"FAIL, {result.undecided} undecided" in str(Calibration((result,), quick=True))


def test_a_chance_passes_within_four_standard_errors():
    target = chance(0.5, 10_000)
    assert [target.is_met_by(ours) for ours in (0.479, 0.481, 0.519, 0.521)] == [False, True, True, False]


def test_the_command_gives_the_same_results_and_a_figure(cli, quick):
    outcome = cli(
        "calibrate", "--quick", "--case", "Isothermal", "--threads", 1, "--out", "new/figures", "--json"
    )
    assert outcome.code == 0 and outcome.json["ok"]
    assert outcome.json["checks"] == [row for row in quick.as_dict()["checks"] if row["case"] == "isothermal"]
    assert [path.name for path in Path("new/figures").iterdir()] == ["calibration-fixation.png"]


def test_the_command_exits_1_on_a_failure(cli, monkeypatch):
    case, check = changed(("isothermal", "ring"), tally="total")
    monkeypatch.setitem(CASES, case.name, case._replace(checks=lambda quick: iter([check])))
    outcome = cli("calibrate", "--case", case.name)
    assert outcome.code == 1 and "FAIL" in outcome.out and "Passed: 0 of 1" in outcome.out
    assert cli("calibrate", "--case", case.name, "--json").json["ok"] is False


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("--case", "hub"), "Did you mean 'hubs'"),
        (("--out", "file/in"), "is a file"),
        (("--threads", 0), "threads"),
    ],
)
def test_bad_input_is_refused_before_any_run(cli, arguments, words):
    Path("file").touch()
    outcome = cli("calibrate", *arguments)
    assert outcome.code == 2 and words in outcome.err


def test_the_help_and_the_manual_name_every_case():
    page = PAGE.read_text(encoding="utf-8")
    for case in CASES.values():
        assert case.name in command.help
        assert all(f"| {check.label} | {check.target.words} |" in page for check in case.checks(False))


def test_rewriting_the_page_replaces_only_its_table_and_figures(quick, tmp_path):
    page = tmp_path / "explanation" / "calibration.md"
    page.parent.mkdir()
    page.write_text(f"Before\n{OPENING}\nstale\n{CLOSING}\nAfter\n", encoding="utf-8")
    rewrite(page, quick)
    lines = page.read_text(encoding="utf-8").splitlines()
    assert lines[:2] == ["Before", OPENING] and lines[-2:] == [CLOSING, "After"] and "stale" not in lines
    assert sum(line.endswith("| pass |") for line in lines) == len(CHECKS)
    for name in ("levels", "fixation"):
        with Image.open(tmp_path / "images" / f"calibration-{name}.png") as image:
            assert image.width > 1000


def test_a_page_without_the_marks_is_left_alone(quick, tmp_path):
    page = tmp_path / "other.md"
    page.write_text("Mine", encoding="utf-8")
    with pytest.raises(InputError, match="between"):
        rewrite(page, quick)
    assert page.read_text(encoding="utf-8") == "Mine"
