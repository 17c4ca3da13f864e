"""Released runs must repeat for ever. If one fails, undo the change: see docs/reference/versions.md."""

import gzip
import shutil
from pathlib import Path

import pytest

import memetics
from memetics.games import CHOICES
from memetics.graphs.families import FAMILIES, NAMED_GRAPHS
from memetics.parameters.catalogue import catalogue
from memetics.parameters.tokens import read_parts, read_token

HERE = Path(__file__).parent
TOKENS, TABLES = (
    dict(line.split(": ") for line in (folder / "tokens.txt").read_text(encoding="utf-8").splitlines())
    for folder in (HERE, HERE / "tables")
)
RECORDS = sorted(folder.name for folder in (HERE / "records").iterdir() if folder.is_dir())


@pytest.mark.parametrize("label", TOKENS)
def test_a_stored_token_repeats(label):
    report = memetics.verify(TOKENS[label])
    assert report.ok, report


@pytest.mark.parametrize("name", RECORDS)
def test_a_stored_record_opens_and_repeats(name):
    report = memetics.verify(HERE / "records" / name)
    assert report.ok, report


def test_a_stored_run_on_a_users_graph_repeats_from_its_token_and_record():
    folder = HERE / "records" / "own-graph"
    assert memetics.verify(memetics.load(folder).token, graph=folder).ok


@pytest.mark.parametrize("name", TABLES)
def test_a_stored_run_on_a_users_table_repeats_from_its_token_and_file(name):
    report = memetics.verify(TABLES[name], graph=HERE / "tables" / name)
    assert report.ok, report


def test_a_stored_scenario_file_gives_its_run():
    assert memetics.run(HERE / "scenario.toml").digest == read_token(TOKENS["zealots in one society"]).digest


def test_a_stored_sweep_opens_repeats_and_grows(cli):
    folder = shutil.copytree(HERE / "sweep", "sweep")
    stored = memetics.load_sweep(folder)
    digests = set(stored.runs["digest"])
    assert (len(digests), len(stored.summary), len(stored.series)) == (4, 2, 4 * 5)
    assert memetics.verify(folder, sample="all").ok
    assert cli("sweep", "--out", folder, "--replicates", 3, "--workers", 1, "--json").json["computed"] == 2
    assert set(memetics.load_sweep(folder).runs["digest"]) > digests


def test_a_stored_scenario_file_with_memes_gives_its_record():
    stored = memetics.load(HERE / "records" / "own-memes")
    assert memetics.run(HERE / "release-2" / "scenario.toml").token == stored.token


def test_a_stored_record_keeps_its_invented_memes():
    stored = memetics.load(HERE / "records" / "invention")
    assert stored.invented and stored.invented == memetics.run(stored.token).invented


@pytest.mark.parametrize(("name", "cells"), [("sweep", 4), ("sweep-of-house-rules", 2)])
def test_a_stored_sweep_of_later_parameters_opens_repeats_and_grows(cli, name, cells):
    folder = shutil.copytree(HERE / "release-2" / name, "sweep")
    assert len(memetics.load_sweep(folder).runs) == 2 * cells
    assert memetics.verify(folder, sample="all").ok
    grown = cli("sweep", "--out", folder, "--replicates", 3, "--workers", 1, "--json")
    assert grown.json["computed"] == cells


def test_a_stored_page_is_verified(tmp_path):
    page = tmp_path / "essay.html"
    page.write_bytes(gzip.decompress((HERE / "release-2" / "essay.html.gz").read_bytes()))
    report = memetics.verify(page)
    assert report.ok and report.checked == 2, report


def test_the_stored_runs_cover_every_choice_and_parameter():
    runs = [read_token(token).parameters for token in TOKENS.values() if read_parts(token).kind == "run"]
    events = [event for run in runs for event in run.events]
    assert set(RECORDS) >= set(CHOICES)
    assert {run.graph for run in runs} == {*FAMILIES, *NAMED_GRAPHS}
    for name in ("game", "rule", "order", "tally", "transmission"):
        assert {getattr(run, name) for run in runs} == set(catalogue()[name].choices)
    assert {key for event in events for key in event.as_table()} == set(type(events[0]).model_fields)
    assert {event.where for event in events} == {"lot", "hubs", "cluster", "border"}
    runs += [read_token(token).parameters for token in TABLES.values()]
    varied = {name for run in runs for name in run.differences()}
    assert set(memetics.Parameters.model_fields) - varied == {"nodes", "societies"}
    assert {read_parts(token).kind for token in TOKENS.values()} == {
        "run",
        "mean over seeds",
        "comparison",
        "duel",
        "sweep",
    }
