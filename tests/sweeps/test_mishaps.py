"""What befalls a sweep's folder between two commands: spreadsheets, sync tools and bad disks."""

import errno
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pyarrow.parquet as pq
import pytest

import memetics
from memetics import Notice
from memetics.sweeps import outcomes, running, series

RELEASED = Path(__file__).parents[1] / "released" / "sweep"


def resume(folder, **settings):
    notices = []
    result = memetics.sweep(out=folder, workers=1, figures=False, notify=notices.append, **settings)
    return result, " ".join(notices)


def forget_hashes(folder):
    """Leaves the folder as Memetics 1.0 would have."""
    with closing(sqlite3.connect(folder / "ledger.sqlite")) as ledger:
        ledger.execute("DROP TABLE written")


def add_notes(table):
    table.write_bytes(table.read_bytes().replace(b"\n", b",7\n"))
    return table.read_bytes()


@pytest.fixture
def parted(small, monkeypatch):
    """Four runs, each in a part of its own."""
    with monkeypatch.context() as patch:
        patch.setattr(series, "PART_BYTES", 1)
        return small(vary={"rivalry": [0, 1]})


def flip_a_bit(path):
    data = bytearray(path.read_bytes())
    column = pq.read_metadata(path).row_group(0).column(6)
    data[column.data_page_offset - 1] ^= 1  # the last byte of a page of numbers
    path.write_bytes(data)


@pytest.mark.parametrize(
    "damage",
    [
        Path.unlink,
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(path.read_bytes()[:-9]),
        flip_a_bit,
        lambda path: path.write_bytes(path.read_bytes().replace(b"trust", b"trusu")),
    ],
    ids=["missing", "empty", "cut short", "one bit", "a name"],
)
def test_the_runs_of_a_lost_part_are_made_again(parted, cli, damage):
    folder, whole, runs = parted.folder, parted.series, (parted.folder / "runs.csv").read_bytes()
    damage(folder / "series.parquet" / "00002.parquet")
    assert not memetics.load_sweep(folder).complete
    assert memetics.load_sweep(folder).token == parted.token
    assert cli("sweep", folder, "--dry-run", "--json").json["to_compute"] == 1
    result, notices = resume(folder)
    assert (result.computed, result.complete) == (1, True) and "has lost (1)" in notices
    assert result.series.equals(whole) and (folder / "runs.csv").read_bytes() == runs
    assert resume(folder)[1] == ""


def test_a_lost_part_is_missed_and_doubles_nothing_when_it_comes_back(parted, tmp_path):
    part, whole = parted.folder / "series.parquet" / "00001.parquet", parted.series
    part.rename(tmp_path / "away")
    with pytest.warns(Notice, match="lacks 1 of the 4 runs"):
        parted.read_series()
    resume(parted.folder)
    (tmp_path / "away").rename(part)
    assert parted.read_series().equals(whole)


@pytest.mark.parametrize(
    "name",
    [
        "00001 (1).parquet",
        "00001 (Al's conflicted copy).parquet",
        "._00001.parquet",
        ".DS_Store",
        "desktop.ini",
    ],
)
def test_a_stray_file_is_ignored_with_a_notice(parted, name):
    parts, whole = parted.folder / "series.parquet", parted.series
    shutil.copy(parts / "00001.parquet", parts / name)
    with pytest.warns(Notice, match="is ignored"):
        assert parted.read_series().equals(whole)
    result, notices = resume(parted.folder)
    assert result.computed == 0 and name in notices and (parts / name).exists()


def test_a_folder_with_only_a_systems_litter_is_empty(small, tmp_path):
    for folder in ("out", "run"):
        (tmp_path / folder).mkdir()
        for name in ("._out", ".DS_Store", "Desktop.ini"):
            (tmp_path / folder / name).touch()
    assert small().complete
    run = memetics.run(agents=20, steps=1, seed=1)
    run.save(tmp_path / "run")
    assert memetics.load(tmp_path / "run").id == run.id


def test_a_copy_of_a_record_does_not_make_its_id_ambiguous(cli):
    id_ = cli("run", "--agents", 20, "--steps", 1, "--seed", 1, "--json").json["id"]
    shutil.copytree(f"runs/{id_}", f"runs/{id_} (1)")
    with pytest.warns(Notice, match="copy is ignored"):
        assert cli("cite", id_[:6]).code == 0


@pytest.mark.parametrize("name", ["runs.csv", "summary.csv", "sweep.json", "overview.png"])
def test_a_file_that_is_held_open_is_named_and_costs_no_run(small, cli, monkeypatch, name):
    def held(call):
        def refuse(*paths, **options):
            if name in [Path(path).name for path in paths] and started:
                raise PermissionError(errno.EACCES, "Access is denied")
            return call(*paths, **options)

        return refuse

    def outcome_of(*arguments, sound=outcomes.outcome_of):
        started.append(True)
        return sound(*arguments)

    started = []
    folder = small(stop=lambda: True).folder
    monkeypatch.setattr(running.Sweep, "save_analysis", lambda *_: None)
    with monkeypatch.context() as patch:
        patch.setattr(outcomes, "outcome_of", outcome_of)
        for call in ("replace", "unlink"):
            patch.setattr(os, call, held(getattr(os, call)))
        outcome = cli("sweep", folder, "--workers", 1)
    assert outcome.code == 1 and "runs (2) are safe" in outcome.err and "Nothing was saved" not in outcome.err
    assert outcome.err.endswith(f"close it and run the command again: {folder / name}\n")
    result, notices = resume(folder)
    assert (result.computed, result.complete, notices) == (0, True, "")


@pytest.mark.parametrize("older", [False, True])
@pytest.mark.parametrize("name", ["runs.csv", "summary.csv", "sensitivity.csv", "failures.csv"])
def test_only_the_edited_table_is_kept_aside(small, monkeypatch, name, older):
    def faulty(parameters, *rest, sound=outcomes.outcome_of):
        return 1 / 0 if parameters.slip else sound(parameters, *rest)

    if name == "sensitivity.csv":
        folder = small(design="sobol", samples=4, vary={"rivalry": "0:1", "mixing": "0:0.2"}).folder
    else:
        monkeypatch.setattr(outcomes, "outcome_of", faulty)
        folder = small(vary={"slip": [0, 0.5]}).folder
    for edits in (False, True):
        if older:
            forget_hashes(folder)
        fresh = (folder / name).read_bytes()
        edited = [add_notes(folder / name)] if edits else []
        notices = resume(folder)[1]
        assert [path.read_bytes() for path in folder.glob("*.kept-*")] == edited
        assert (name.replace(".", ".kept-1.") in notices) == edits
        assert (folder / name).read_bytes() == fresh


def test_a_table_that_is_edited_in_mid_sweep_is_kept(small, tmp_path):
    edited = []
    small(progress=lambda done, _: done == 1 and edited.append(add_notes(tmp_path / "out" / "summary.csv")))
    assert [(tmp_path / "out" / "summary.kept-1.csv").read_bytes()] == edited


def test_an_older_sweep_that_was_killed_raises_no_false_alarm(small, monkeypatch):
    folder = small(replicates=4, stop=iter([False] * 5 + [True] * 99).__next__).folder
    before = memetics.load_sweep(folder).done
    with monkeypatch.context() as patch:
        patch.setattr(running._Work, "publish", lambda _: None)
        resume(folder)
    forget_hashes(folder)
    result, notices = resume(folder)
    assert 0 < before < 4 and (result.computed, result.complete, notices) == (0, True, "")


@pytest.mark.parametrize("edits", [False, True])
def test_a_released_sweep_resumes_and_keeps_its_notes(tmp_path, edits):
    folder = shutil.copytree(RELEASED, tmp_path / "sweep")
    edited = [add_notes(folder / "summary.csv")] if edits else []
    result, notices = resume(folder, replicates=3)
    assert (result.computed, result.complete, bool(notices)) == (2, True, edits)
    assert [path.read_bytes() for path in folder.glob("*.kept-*")] == edited
