import errno
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Barrier

import networkx as nx
import numpy as np
import pandas as pd
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import memetics
from memetics.core.errors import InputError
from memetics.records import folder as saving
from memetics.records import parquet_tables
from memetics.records.folder import check_folder, edited_files, load_record, save_record
from memetics.runs.simulate import simulate

pytestmark = pytest.mark.filterwarnings("ignore::memetics.Notice")


def record_of(**values):
    return memetics.run(**{"seed": 1, "steps": 6} | values).record


@pytest.fixture(scope="module")
def record():
    return record_of(agents=40, start="random", shunning=0.8)


def assert_same(loaded, saved):
    for name in ("id", "token", "digest", "notices", "libraries", "dynamics", "names"):
        assert getattr(loaded, name) == getattr(saved, name)
    assert loaded.parameters.stated() == saved.parameters.stated()
    assert (loaded.graph.digest, loaded.graph.names) == (saved.graph.digest, saved.graph.names)
    pd.testing.assert_frame_equal(loaded.steps, saved.steps, check_exact=True)
    pd.testing.assert_frame_equal(loaded.memes, saved.memes, check_exact=True)
    np.testing.assert_array_equal(loaded.moves, saved.moves, strict=True)
    for ours, theirs in zip(loaded.snapshots, saved.snapshots, strict=True):
        for one, other in zip(ours, theirs, strict=True):
            np.testing.assert_array_equal(one, other, strict=True)


@settings(max_examples=10)
@given(
    st.fixed_dictionaries(
        {
            "game": st.sampled_from(["faspeel", "matrix", "both"]),
            "seed": st.integers(0, 2**53 - 1),
            "steps": st.integers(0, 5),
            "agents": st.integers(20, 30),
            "split": st.sampled_from([0, 0.5, 1]),
            "start": st.sampled_from([None, "random"]),
            "shunning": st.sampled_from([0, 0.9]),
            "mutation": st.floats(0, 1),
            "names": st.sampled_from(["Pennies,Nickels", "Kühe & 100%,NA"]),
            "events": st.sampled_from(["", "0:openness=0.3", "0:plant=random:count=3:zealots"]),
        }
    )
)
def test_a_loaded_record_equals_the_saved_one_and_runs_again(tmp_path_factory, values):
    saved = record_of(**values)
    loaded = load_record(save_record(saved, tmp_path_factory.mktemp("record")))
    assert_same(loaded, saved)
    assert loaded.parameters == saved.parameters
    assert simulate(loaded.parameters).digest == saved.digest


@pytest.mark.parametrize("attribute", ["side", None])
def test_a_record_holds_its_supplied_graph(tmp_path, attribute):
    graph = nx.relabel_nodes(nx.cycle_graph(8), dict(enumerate(["NA", "é", "a,b", "=1", "0", "x", "y", "z"])))
    nx.set_node_attributes(graph, {node: "LR"[n < 3] for n, node in enumerate(graph)}, "side")
    graph.add_node("alone", side="L")
    nx.write_graphml(graph, tmp_path / "club.graphml")
    saved = record_of(graph=tmp_path / "club.graphml", society_attr=attribute, start="random")
    folder = save_record(saved, tmp_path / "record")
    (tmp_path / "club.graphml").unlink()

    assert_same(load_record(folder), saved)
    again = memetics.run(folder)
    assert (again.reproduced, again.token, again.record.graph.names) == (True, saved.token, saved.graph.names)
    assert tmp_path.name not in (folder / "run.json").read_text(encoding="utf-8")


def test_a_record_of_an_own_game_loads_and_draws_but_does_not_run(tmp_path):
    game = memetics.FASPEEL.with_meme("signal", "null", "always lies", lambda view: False)
    saved = record_of(game=game, agents=20, steps=2, start="share/null/believe")
    loaded = memetics.load(save_record(saved, tmp_path / "own"))
    assert_same(loaded.record, saved)
    assert "share/null/believe" in set(loaded.agents["kin"])
    assert "null" in [text.get_text() for text in loaded.plot("memes").texts]
    with pytest.raises(InputError, match="without that code"):
        memetics.run(loaded)
    assert memetics.run(loaded, game=game).reproduced


def test_the_parquet_files_agree_with_the_csv_files(tmp_path, record, monkeypatch):
    monkeypatch.setattr(parquet_tables, "_GROUP", 16)
    folder = save_record(record, tmp_path)
    assert pq.ParquetFile(folder / "agents.parquet").num_row_groups == 7 * 3
    assert_same(load_record(folder), record)

    agents, ties = (pd.read_parquet(folder / name) for name in ("agents.parquet", "ties.parquet"))
    assert " ".join(agents) == "step agent name society kin stranger payoff copied zealot"
    bluffers = agents.query("step == 6 and society == 'b'")["stranger"].str.contains("bluff")
    shares = pd.read_csv(folder / "memes.csv").set_index(["step", "society", "audience", "meme"])["share"]
    assert bluffers.mean() == pytest.approx(shares[6, "b", "stranger", "bluff"])
    assert agents.groupby("step")["payoff"].mean().tolist() == pytest.approx(record.steps["payoff"].tolist())
    last = ties.groupby("tie").last()[["source", "target"]].to_numpy()
    assert len(record.moves) and np.array_equal(last, simulate(record.parameters).state.ties)


def test_run_json_names_the_strategies_and_hashes_each_file(tmp_path, record):
    folder = save_record(record, tmp_path, lambda record: b"picture")
    content = json.loads((folder / "run.json").read_bytes())
    assert (content["format"], content["dynamics"], content["parameters"]["seed"]) == (1, 1, 1)
    assert content["games"][0]["strategies"][0] == "share/honest/believe"
    assert {*content["files"], "run.json"} == {file.name for file in folder.iterdir()}


def test_saving_again_succeeds_and_touches_nothing(tmp_path, record):
    folder = save_record(record, tmp_path / "deep" / "record")
    before = {file: file.stat().st_mtime_ns for file in folder.iterdir()}
    check_folder(folder, record.parameters)
    assert save_record(record, folder) == folder
    assert {file: file.stat().st_mtime_ns for file in folder.iterdir()} == before


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("notes", "other files"),
        ("notes/mine.txt", "a file"),
        ("notes/mine.txt/below", "is a file"),
        ("other", "another run"),
        ("edited", "changes to steps.csv"),
        ("x" * 300, "cannot be written"),
        ("new/" + "x" * 300, "cannot be written"),
        ("", "not the path"),
    ],
    ids=lambda value: value[:20],
)
def test_nothing_is_saved_over(tmp_path, monkeypatch, record, name, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes" / "mine.txt").write_bytes(b"mine")
    save_record(record_of(agents=20), "other")
    (save_record(record, "edited") / "steps.csv").write_bytes(b"mine")
    before = {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}
    for attempt in (lambda: check_folder(name, record.parameters), lambda: save_record(record, name)):
        with pytest.raises(InputError, match=message):
            attempt()
    assert {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")} == before


def test_other_results_of_the_same_parameters_do_not_replace_a_record(tmp_path, record):
    save_record(record, tmp_path)
    with pytest.raises(InputError, match="other results"):
        save_record(replace(record, digest="0" * 12), tmp_path)
    assert load_record(tmp_path).digest == record.digest


def test_the_current_folder_is_not_replaced(tmp_path, monkeypatch, record):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match="Name a new folder"):
        save_record(record, ".")


def test_the_same_run_under_other_names_gets_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    plain, named = record_of(agents=20), record_of(agents=20, names="Hawks,Doves")
    names = [save_record(one).name for one in (plain, named, named, plain)]
    assert names == [plain.id, f"{plain.id}-2", f"{plain.id}-2", plain.id]
    assert load_record(plain.id).names == ("Pennies", "Nickels")


@pytest.mark.parametrize("fault", [OSError(errno.ENOSPC, "full"), KeyboardInterrupt()], ids=repr)
@pytest.mark.parametrize(
    "place",
    [(saving, "write_parquet"), (saving, "write_manifest"), (os, "fsync")],
    ids=lambda place: place[1],
)
def test_a_fault_while_saving_leaves_nothing(tmp_path, monkeypatch, record, fault, place):
    def fail(*arguments):
        raise fault

    earlier = save_record(record, tmp_path / "earlier")
    monkeypatch.setattr(*place, fail)
    with pytest.raises(type(fault)):
        save_record(record, tmp_path / "later")
    assert list(tmp_path.iterdir()) == [earlier]
    assert edited_files(earlier) == []


def test_a_killed_process_leaves_no_half_record_and_its_draft_is_cleared_later(tmp_path, record):
    script = (
        "import os, sys, pathlib; from memetics.records.atomic_write import whole_folder\n"
        "with whole_folder(pathlib.Path(sys.argv[1])) as draft: (draft / 'steps.csv').touch(); os._exit(9)"
    )
    assert subprocess.run([sys.executable, "-c", script, tmp_path / "record"]).returncode == 9
    (draft,) = tmp_path.iterdir()
    assert draft.name.startswith(".")
    save_record(record, tmp_path / "record")
    assert draft.exists()
    os.utime(draft, (0, 0))
    save_record(record, tmp_path / "second")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["record", "second"]


def test_two_savers_of_one_run_both_succeed(tmp_path, record):
    both_writing = Barrier(2, timeout=30)

    def overview(record):
        both_writing.wait()
        return b"picture"

    with ThreadPoolExecutor(2) as pool:
        folders = list(pool.map(lambda _: save_record(record, tmp_path / "record", overview), range(2)))
    assert folders == list(tmp_path.iterdir()) * 2
    assert edited_files(folders[0]) == []
