import errno
import json
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from memetics.records import folder
from memetics.viz.figures import runs
from memetics.viz.figures.metadata import token_in

SMALL = ("--seed", "7", "--agents", "30", "--steps", "4")


@pytest.fixture(autouse=True)
def _no_picture(monkeypatch):
    monkeypatch.setattr(runs, "overview_png", lambda record: b"picture")


def test_a_run_saves_its_whole_record_without_importing_mesa(tmp_path):
    script = (
        "import atexit, sys; from memetics.cli import main\n"
        "atexit.register(lambda: print({'mesa', 'matplotlib.pyplot'} & set(sys.modules), file=sys.stderr))\n"
        "main()"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, "run", *SMALL, "--json"], cwd=tmp_path, capture_output=True, check=True
    )
    result = json.loads(done.stdout)
    saved = tmp_path / result["folder"]
    assert done.stderr.split()[-1] == b"set()"
    assert saved == tmp_path / "runs" / result["id"]
    assert {file.name for file in saved.iterdir()} == {"run.json", *folder.FILES}
    assert result["token"] == f"memetics:v=1&seed=7&steps=4&agents=30&digest={result['digest']}"
    assert token_in(saved / "overview.png") == [result["token"]]
    assert result["final"] == pytest.approx(pd.read_csv(saved / "steps.csv").iloc[-1].to_dict())
    assert result["parameters"]["rivalry_kin"] == 0.7


def test_the_summary_is_on_stdout_and_notices_are_on_stderr(cli):
    code, out, err = cli("run", *SMALL, "--table", 4, "--out", "here")
    assert code == 0
    assert "Cooperation (both reach ten)" in out and "Record: here" in out and "memetics:v=1" in out
    assert "Notice: table does not apply" in err


def test_an_empty_measure_is_null(cli):
    assert cli("run", *SMALL, "--game", "matrix", "--json").json["final"]["deception"] is None


def test_a_token_or_a_record_says_whether_it_was_reproduced(cli):
    first = cli("run", *SMALL, "--json").json
    for source in (first["token"], first["folder"], first["id"]):
        code, out, _ = cli("run", source)
        assert code == 0 and "Reproduced" in out
    false = first["token"].replace(first["digest"], "0" * 12)
    code, out, _ = cli("run", false)
    assert code == 1 and "NOT reproduced" in out
    changed = cli("run", false, "--steps", 2, "--json")
    assert (changed.code, changed.json["reproduced"]) == (0, None)


def test_a_token_that_a_shell_cut_short_gets_a_notice(cli):
    assert "not in quotes" in cli("run", "memetics:v=1", "--steps", 1).err


def test_a_huge_token_is_refused_unless_allowed(cli, monkeypatch):
    code, _, err = cli("run", "memetics:v=1&seed=1&agents=2000000&steps=1000000")
    assert code == 2 and "would take about" in err and "--allow-large" in err
    assert not list(Path().iterdir())
    monkeypatch.setattr("memetics.engines.cost.MOST_SECONDS", 0)
    token = "memetics:v=1&seed=1&agents=30&steps=1"
    assert (cli("run", token).code, cli("run", token, "--allow-large").code) == (2, 0)


def test_an_unusable_folder_is_refused_before_the_run(cli, monkeypatch):
    monkeypatch.setattr("memetics.api.simulate", lambda *a, **k: pytest.fail("It ran."))
    Path("runs").touch()
    for out in ((), ("--out", "runs"), ("--out", "runs/below")):
        code, _, err = cli("run", *SMALL, *out)
        assert code == 2 and "a file" in err


def test_a_full_disk_loses_no_run(cli, monkeypatch):
    def full(*arguments):
        raise OSError(errno.ENOSPC, "full")

    monkeypatch.setattr(folder, "write_parquet", full)
    code, _, err = cli("run", *SMALL)
    assert code == 1 and "Nothing was saved" in err and "memetics:v=1&seed=7" in err
    assert not list(Path("runs").iterdir())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["karate-clb"], "karate-club"), (["--engine", "fats"], "'fast'"), (["--mutation", "nan"], "mutation")],
)
def test_bad_input_gets_one_message(cli, arguments, message):
    code, out, err = cli("run", *arguments)
    assert (code, out, err.count("\n")) == (2, "", 1) and message in err
    assert not list(Path().iterdir())
