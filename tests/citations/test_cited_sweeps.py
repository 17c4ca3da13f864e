import shutil

import networkx as nx
import pandas as pd
import pytest

import memetics
from memetics.citations.citing import citation
from memetics.citations.evidence import read_evidence
from memetics.citations.evidence.sweeps import SweepEvidence
from memetics.parameters.tokens import read_parts
from memetics.sweeps.plan_parser import plan_for
from memetics.sweeps.running import sweep

QUICK = {"replicates": 3, "workers": 1, "figures": False, "progress": False}


@pytest.fixture(scope="module")
def grid(tmp_path_factory):
    vary = {"rivalry": "0:1:3", "rule": ["fermi", "best"]}
    fixed = {"agents": 20, "steps": 10, "start": "random"}
    return sweep(out=tmp_path_factory.mktemp("sweeps") / "grid", vary=vary, fixed=fixed, **QUICK)


@pytest.fixture
def copy(grid, tmp_path):
    return shutil.copytree(grid.folder, tmp_path / "copy")


def edit(file, change):
    table = pd.read_csv(file, dtype=str, keep_default_na=False)
    change(table)
    table.to_csv(file, index=False)


@pytest.mark.parametrize(
    "settings",
    [
        {"vary": {"mixing": [0.1], "selection": "1:100:5:log", "rivalry": "0:1:11", "degree": [None, 4]}},
        {"vary": {"matrix": "3,0,5,1|1,2,3,4", "self_play": [True, False]}, "fixed": {"game": "matrix"}},
        {"scenario": "karate-club", "vary": {"events": ["", "3:rivalry=0.2;4:plant=random:count=2"]}},
        {
            "cases": [{"name": "a & b", "start_a": "random"}, {"name": "c", "luck": False}],
            "vary": {"slip": [0, 0.1]},
        },
        {"design": "hypercube", "samples": 4, "vary": {"selection": "1:100:log", "rule": ["best", "fermi"]}},
        {"design": "sobol", "samples": 2, "vary": {"rivalry": "0:1", "rounds": "1:4"}},
        {},
    ],
)
def test_a_plan_comes_back_from_its_token(settings):
    plan = plan_for(settings)
    assert read_evidence(read_parts(SweepEvidence(plan, 1, "0" * 12, 1).token())).plan == plan


def test_a_sweeps_token_is_checked_by_a_sample_and_says_so(cli, grid):
    token = cli("cite", grid.folder, "--json").json["token"]
    report = memetics.verify(token)
    assert report.ok and report.runs == 12 and "a sample of 12 of its 18 runs" in str(report)
    report = memetics.verify(token, sample="all")
    assert report.ok and report.runs == 18 and "all of its 18 runs" in str(report)
    assert not memetics.verify(token.replace("steps=10", "steps=9")).ok
    assert not memetics.verify(token.replace(grid.digest, "0" * 12), sample="all").ok


def test_a_sweeps_figure_carries_its_token(grid, tmp_path):
    figure = grid.plot("payoff")
    assert figure.tokens == (citation(grid).token,)
    figure.savefig(tmp_path / "figure.svg")
    report = memetics.verify(tmp_path / "figure.svg")
    assert report.ok and report.runs == 12 and "not what the file shows" in report.summary


def test_a_sample_of_every_run_also_checks_the_whole_digest(tmp_path):
    small = sweep(out=tmp_path / "small", fixed={"agents": 20, "steps": 3}, **QUICK)
    assert memetics.verify(small.token).ok
    assert not memetics.verify(small.token.replace(f"whole={small.digest}", f"whole={'0' * 12}")).ok


def test_a_cells_mean_is_that_of_the_summary_and_is_checked_by_its_runs(cli, grid):
    columns = ["payoff", "deception_peak", "meme_guard_kin_a"]
    cited = citation(grid, columns, cell={"rivalry": 0.5, "rule": "best"}, decimals=6)
    assert cited.title.lower().endswith(f", the cell with rivalry 0.5 and rule best in sweep {grid.digest}")
    row = grid.summary.iloc[3]
    expected = [row[name + ending] for name in columns for ending in ("", "_ci_low", "_ci_high")]
    report = memetics.verify_text(cited.written())
    assert report.ok and report.runs == 3
    assert [check.actual for check in report.checks] == pytest.approx(expected)
    two = cli(
        "cite",
        grid.folder,
        "--cell",
        "rivalry=0,rule=best",
        "--versus",
        "rivalry=0.5",
        "--claim",
        "payoff",
        "--json",
    )
    [difference, *_] = memetics.verify(two.json["token"]).checks
    assert difference.ok and difference.actual == pytest.approx(row["payoff"] - grid.summary["payoff"][1])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--claim", "payoff"], "6 cells would fit"),
        (["--cell", "rivalry=0.3"], "values of rivalry are 0, 0.5 and 1"),
        (["--cell", "rivalri=0"], "Did you mean 'rivalry'"),
        (["--cell", "0.5"], "not a cell"),
    ],
)
def test_a_cell_must_be_one_of_the_sweep(cli, grid, arguments, message):
    assert message in cli("cite", grid.folder, *arguments).err


def test_a_folder_is_checked_by_a_sample_and_says_so(cli, grid):
    result = cli("verify", grid.folder, "--sample", 4, "--json").json
    assert (result["ok"], result["checked"]) == (True, 4)
    assert "a sample, drawn by lot, of the sweep's 18 runs" in result["summary"]
    assert memetics.verify(grid).checked == 18


@pytest.mark.parametrize(
    ("file", "column", "value"),
    [
        ("runs.csv", "payoff", "0.123"),
        ("runs.csv", "digest", "0" * 12),
        ("runs.csv", "seed", "1"),
        ("runs.csv", "rivalry", "1"),
        ("summary.csv", "payoff_ci_low", "0.123"),
        ("summary.csv", "rule", "conform"),
    ],
)
def test_an_edited_table_is_noticed_whatever_the_sample(copy, file, column, value):
    edit(copy / file, lambda table: table.loc.__setitem__((2, column), value))
    report = memetics.verify(copy, sample=1)
    assert not report.ok and file in report.checks[0].message


def test_tables_that_were_forged_to_agree_fail_when_the_run_is_made(copy):
    edit(copy / "runs.csv", lambda table: table.__setitem__("payoff", "0.123"))  # no run's true one
    edit(
        copy / "summary.csv",
        lambda table: table.__setitem__(["payoff", "payoff_ci_low", "payoff_ci_high"], "0.123"),
    )
    [check] = memetics.verify(copy, sample=1).checks
    assert not check.ok and "repeats, but its payoff is" in check.message


def test_a_sweep_on_a_users_graph_needs_its_folder(tmp_path):
    own = sweep(out=tmp_path / "own", fixed={"graph": nx.wheel_graph(12), "steps": 2}, **QUICK)
    token = citation(own).token
    assert memetics.verify(token).checks[0].status == "unchecked"
    assert memetics.verify(token, graph=own.folder).ok and memetics.verify(own.folder).ok
