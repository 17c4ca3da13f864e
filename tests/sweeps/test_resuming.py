import io
import os
import subprocess
import sys
import threading
import time

import networkx as nx
import psutil
import pytest

import memetics
from memetics import InputError
from memetics.sweeps import ledger, outcomes, running, series

# Python runs this first in each worker. At rivalry 1 the run raises; at 0.5 its process dies, always; and
# at 0.25 its process dies the first time.
FAULTS = """
import os, pathlib
from memetics.sweeps import outcomes

def faulty(parameters, *rest, sound=outcomes.outcome_of):
    mark = pathlib.Path(__file__).with_name("died")
    print("noise on the worker's output")
    if parameters.rivalry_kin == 1:
        raise ZeroDivisionError("on purpose")
    if parameters.rivalry_kin == 0.5 or (parameters.rivalry_kin == 0.25 and not mark.exists()):
        mark.touch()
        os._exit(9)
    return sound(parameters, *rest)

outcomes.outcome_of = faulty
"""

# It has no __main__ guard. After ten runs it says so, and waits to be killed.
SCRIPT = """
import sys, time, memetics

def progress(done, total):
    if done == 10:
        print("ten", flush=True)
        time.sleep(600)

memetics.sweep(sys.argv[1], out="out", workers=2, progress=progress)
"""


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_three_workers_give_the_same_bytes(sweep_file, tmp_path, same_as_reference):
    before = set(psutil.Process().children())
    assert memetics.sweep(sweep_file, out=tmp_path, workers=3, figures=False).computed == 36
    same_as_reference(tmp_path)
    assert set(psutil.Process().children()) <= before


def test_an_unguarded_script_keeps_others_out_and_resumes_after_kill_9(
    sweep_file, tmp_path, same_as_reference
):
    (tmp_path / "script.py").write_text(SCRIPT, encoding="utf-8")
    command = [sys.executable, "script.py", sweep_file]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as script:
        try:
            assert script.stdout.readline() == "ten\n"
            workers = psutil.Process(script.pid).children(recursive=True)
            with pytest.raises(InputError, match="Another sweep is at work"):
                memetics.sweep(sweep_file, out=tmp_path / "out", workers=1)
        finally:
            script.kill()
    assert len(workers) >= 2
    deadline = time.monotonic() + 60
    while not all(map(is_gone, workers)):
        assert time.monotonic() < deadline, "a worker outlived its sweep"
        time.sleep(0.02)
    assert memetics.sweep(sweep_file, out=tmp_path / "out", workers=1, figures=False).computed == 26
    same_as_reference(tmp_path / "out")


def test_a_run_that_raises_or_kills_its_worker_costs_only_itself(small, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(FAULTS, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    result = small(vary={"rivalry": [0.5, 0.25, 0, 1]}, replicates=1, workers=2)
    assert (tmp_path / "died").exists()
    assert result.runs["rivalry"].tolist() == [0.25, 0]
    died, raised = result.failures["error"]
    assert "exit code 9" in died and raised == "ZeroDivisionError: on purpose"


def test_the_command_lists_a_failed_run_exits_1_and_tries_it_again(cli, tmp_path, monkeypatch):
    def faulty(parameters, *rest, sound=outcomes.outcome_of):
        return 1 / 0 if parameters.slip else sound(parameters, *rest)

    command = ["sweep", "--vary", "slip=0,0.5", "--agents", 20, "--steps", 5, "--replicates", 1]
    command += ["--out", "out", "--workers", 1, "--json"]
    with monkeypatch.context() as patch:
        patch.setattr(outcomes, "outcome_of", faulty)
        outcome = cli(*command)
    failed = memetics.load_sweep("out").failures.iloc[0]
    assert outcome.code == 1
    assert outcome.json.items() >= {"runs": 2, "computed": 1, "failed": 1, "folder": "out"}.items()
    assert f"slip = 0.5, replicate = 0, seed = {failed['seed']} failed. ZeroDivisionError" in outcome.err
    assert (tmp_path / "out" / "overview.png").read_bytes().startswith(b"\x89PNG")
    monkeypatch.setattr(running.Sweep, "FIGURES", ())
    outcome = cli(*command)
    assert (outcome.code, outcome.json["computed"], outcome.json["failed"]) == (0, 1, 0)
    assert memetics.load_sweep("out").runs["token"][1].startswith(failed["token"])


def test_a_sweep_stopped_from_another_thread_covers_the_design(sweep_file, tmp_path, same_as_reference):
    stop = threading.Event()
    options = {"out": tmp_path, "workers": 1, "figures": False, "stop": stop.is_set}
    options["progress"] = lambda done, total: done == 8 and stop.set()
    thread = threading.Thread(target=memetics.sweep, args=[sweep_file], kwargs=options)
    thread.start()
    thread.join()
    stopped = memetics.load_sweep(tmp_path)
    assert (stopped.summary["runs"].tolist(), stopped.complete) == ([2, 2, 1, 1, 1, 1], False)
    assert memetics.sweep(out=tmp_path, workers=1, figures=False).computed == 28
    same_as_reference(tmp_path)


@pytest.mark.parametrize("workers", [1, 2])
def test_a_stop_does_not_wait_for_a_long_run(small, workers):
    asked = iter(range(10))
    fixed = {"agents": 2000, "steps": 1_000_000}
    assert small(fixed=fixed, workers=workers, stop=lambda: next(asked) > 2).computed == 0


def test_ctrl_c_leaves_tables_and_a_figure(small, tmp_path):
    def interrupt(done, total):
        if done == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        small(replicates=5, progress=interrupt, figures=True)
    assert (tmp_path / "out" / "overview.png").exists()
    assert memetics.load_sweep(tmp_path / "out").done == 3


def test_a_crash_between_a_series_file_and_the_ledger_doubles_nothing(
    sweep_file, tmp_path, monkeypatch, same_as_reference
):
    class Unrecorded:
        def __init__(self, handing_over):
            self.handing_over = handing_over

        def __enter__(self):
            return self.handing_over.__enter__()

        def __exit__(self, *error):
            raise SystemExit

    monkeypatch.setattr(series, "PART_BYTES", 50_000)
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        sound = ledger.Ledger.handing_over
        patch.setattr(ledger.Ledger, "handing_over", lambda self: Unrecorded(sound(self)))
        memetics.sweep(sweep_file, out=tmp_path, workers=1)
    assert (tmp_path / "series.parquet" / "00001.parquet").exists()
    memetics.sweep(sweep_file, out=tmp_path, workers=1, figures=False)
    assert 1 < len(list((tmp_path / "series.parquet").iterdir())) < 8
    same_as_reference(tmp_path)


def test_more_replicates_or_values_compute_only_what_is_new(sweep_file, tmp_path, same_as_reference):
    notices = []

    def computed(**settings):
        options = {"out": tmp_path, "workers": 1, "figures": False, "notify": notices.append}
        return memetics.sweep(sweep_file, **options, **settings).computed

    assert computed(vary={"rivalry": [1, 0]}, replicates=2) == 8
    assert computed(replicates=2) == 4
    assert computed(replicates=7) == 30
    assert not notices
    assert computed() == 0
    assert computed() == 0
    assert "drops 6 finished runs" in notices[0]
    assert "leaves out (6)" in notices[1]
    same_as_reference(tmp_path)


def test_dropping_runs_is_said_before_anything_changes(small, tmp_path):
    first = small(vary={"rivalry": [0, 0.5, 0.9]})
    before = {path: path.read_bytes() for path in first.folder.glob("*.[cj]s*")}

    def refuse(notice):
        raise RuntimeError(notice)

    with pytest.raises(RuntimeError, match=r"drops 5 finished runs .*\(rivalry 0, 0.5, 0.9; 2 replicates\)"):
        small(vary={"rivalry": [0.5, 0.6]}, replicates=1, notify=refuse)
    assert {path: path.read_bytes() for path in first.folder.glob("*.[cj]s*")} == before
    assert small(vary={"rivalry": [0.5, 0.6]}, replicates=1).done == 2
    assert small(vary={"rivalry": [0, 0.5, 0.9]}).computed == 0
    assert (first.folder / "runs.csv").read_bytes() == before[first.folder / "runs.csv"]


@pytest.mark.parametrize(
    ("typed", "flags", "is_dropped"),
    [
        ("n\n", [], False),
        ("\n", [], False),
        ("y\n", [], True),
        ("n\n", ["--yes"], True),
        (None, [], True),
        (None, ["--dry-run"], False),
    ],
)
def test_a_terminal_is_asked_before_runs_are_dropped(cli, small, monkeypatch, typed, flags, is_dropped):
    folder = small(vary={"rivalry": [0, 0.5, 0.9]}).folder
    monkeypatch.setattr("memetics.sweeps.results.Sweep.save_analysis", lambda *_: None)
    if typed:
        monkeypatch.setattr("memetics.cli.sweep._can_ask", lambda: True)
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    said = cli("sweep", "--out", folder, "--replicates", 1, "--workers", 1, *flags)
    assert said.err.count("drops 3 finished runs") == 1
    assert memetics.load_sweep(folder).done == (3 if is_dropped else 6)
    assert (said.code == 0) == (is_dropped or not typed)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"seed": 6}, "the seed was 5 and is now 6"),
        ({"fixed": {"steps": 31}}, "steps was 30 and is now 31"),
        ({"fixed": {"rule": "best"}}, "rule was not given and is now 'best'"),
        ({"vary": {"slip": [0]}}, "what varies was 'mixing,rivalry' and is now 'mixing,rivalry,slip'"),
        ({"design": "hypercube"}, "the design was 'grid' and is now 'hypercube'"),
        ({"scenario": "karate-club"}, "the scenario's graph was not given and is now 'karate'"),
    ],
)
def test_a_different_sweep_is_refused(sweep_file, reference, settings, message):
    before = {path: path.read_bytes() for path in reference.folder.glob("*.*") if path.is_file()}
    with pytest.raises(InputError, match=f"holds a different sweep: .*{message}"):
        memetics.sweep(sweep_file, out=reference.folder, **settings)
    assert all(path.read_bytes() == data for path, data in before.items())


def test_a_folder_with_other_files_is_left_alone(small, tmp_path):
    (tmp_path / "runs.csv").write_text("mine", encoding="utf-8")
    for out, message in ((".", "is no sweep"), ("runs.csv", "is a file"), ("runs.csv/in", "is a file")):
        with pytest.raises(InputError, match=message):
            small(out=out)
    assert [path.name for path in tmp_path.iterdir()] == ["runs.csv"]


def test_a_lost_or_damaged_ledger_does_not_cost_the_tables(small):
    folder = small().folder
    (folder / "ledger.sqlite").write_bytes(b"not a database" * 100)
    with pytest.raises(InputError, match="damaged"):
        small()
    (folder / "ledger.sqlite").unlink()
    with pytest.raises(InputError, match="read but not resumed"):
        small()
    assert memetics.load_sweep(folder).done == 2


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege")
def test_a_link_in_the_folder_is_not_written_through(small, tmp_path):
    table = small().folder / "summary.csv"
    table.unlink()
    table.symlink_to(tmp_path / "elsewhere")
    with pytest.raises(InputError, match="is a link"):
        small()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"vary": {"degree": [4, 6, 100]}}, "With degree = 100: "),
        (
            {"scenario": "karate-club", "vary": {"events": "|1:plant=random:count=99"}},
            "With events = .* only 34",
        ),
        ({"workers": 0}, "workers must be"),
        ({"workers": 2, "scheduler": "tcp://127.0.0.1:1"}, "not both"),
    ],
)
def test_everything_is_checked_before_any_work(small, tmp_path, settings, message):
    with pytest.raises(InputError, match=message):
        small(**settings)
    assert not (tmp_path / "out").exists()


def test_the_folder_keeps_its_graph_and_knows_a_changed_one(small, tmp_path):
    file = tmp_path / "ties.csv"
    nx.write_edgelist(nx.cycle_graph(12), file, data=False)
    folder = small(fixed={"graph": file}).folder
    nx.write_edgelist(nx.path_graph(12), file, data=False)
    with pytest.raises(InputError, match="graph was 'given:"):
        small(fixed={"graph": file})
    file.unlink()
    assert memetics.sweep(out=folder, replicates=3, workers=1, figures=False).computed == 1
    kept = next((folder / "graphs").iterdir())
    kept.write_bytes(kept.read_bytes().replace(b"[0, 1]", b"[0, 99]"))
    with pytest.raises(InputError, match="damaged"):
        memetics.load_sweep(folder)


def test_a_dry_run_counts_what_is_left_and_writes_nothing(cli, sweep_file, reference, tmp_path):
    fresh = cli("sweep", sweep_file, "--out", "out", "--dry-run", "--json").json
    assert (fresh["runs"], fresh["cells"], fresh["to_compute"]) == (36, 6, 36)
    assert fresh["seconds"] > 0 and not list(tmp_path.iterdir())
    used = sum(path.stat().st_size for path in reference.folder.rglob("*"))
    assert used / 3 < fresh["disk_bytes"] < 3 * used
    more = cli("sweep", sweep_file, "--out", reference.folder, "--replicates", 8, "--dry-run")
    assert "48 runs in 6 cells; 12 to compute." in more.out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--out", "out"], "Give a sweep file"),
        (["--vary", "rivalry", "--out", "out"], "NAME=VALUES"),
        (["--vary", "rivalry=0:1:2:3", "--out", "out"], "FROM:TO:COUNT"),
        (["--vary", "slip=0,1", "--out", "out", "--scheduler", "8786"], "not a scheduler's address"),
        (["absent.toml", "--out", "out"], "absent.toml cannot be read"),
        (["karate-clb", "--vary", "slip=0,1", "--out", "out"], "Did you mean 'karate-club'"),
    ],
)
def test_the_command_explains_bad_input(cli, arguments, message):
    outcome = cli("sweep", *arguments)
    assert outcome.code == 2 and message in outcome.err


def test_a_sweep_with_no_out_finds_its_own_folder_again(cli, monkeypatch):
    monkeypatch.setattr("memetics.sweeps.results.Sweep.save_analysis", lambda *_: None)
    quick = ["--agents", "20", "--steps", "2", "--replicates", "1", "--workers", "1", "--json"]
    first = cli("sweep", "--vary", "rivalry=0,1", *quick).json
    more = cli("sweep", "--vary", "rivalry=0,0.5,1", *quick).json
    again = cli("sweep", first["folder"], "--json").json
    other = cli("sweep", "--vary", "rivalry=0:1", "--design", "hypercube", "--samples", "2", *quick).json
    assert first["folder"] == more["folder"] == again["folder"] != other["folder"]
    assert [each["computed"] for each in (first, more, again, other)] == [2, 1, 0, 2]
