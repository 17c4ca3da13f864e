"""These start a real Dask scheduler and real workers, on this machine's loopback address only."""

import json
import socket
import subprocess
import sys
import time

import networkx as nx
import pytest
from distributed import Client

import memetics
from memetics import InputError
from memetics.sweeps import cluster as cluster_module

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Cluster:
    def __init__(self, folder):
        self.folder, self.processes = folder, []

    def start(self, *arguments):
        command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK, "--scheduler-file", "scheduler.json"]
        self.processes.append(subprocess.Popen(command, cwd=self.folder, stderr=subprocess.DEVNULL))

    def connect(self):
        deadline = time.monotonic() + 120
        while True:
            try:
                self.address = json.loads((self.folder / "scheduler.json").read_bytes())["address"]
                break
            except (OSError, ValueError):
                assert time.monotonic() < deadline, "the scheduler did not start"
                time.sleep(0.05)
        self.client = Client(self.address, set_as_default=False)
        self.client.wait_for_workers(2, timeout=120)

    def set_dynamics(self, version):
        def on_worker():
            from memetics.parameters import versions

            versions.DYNAMICS = version

        self.client.run(on_worker)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    started = Cluster(tmp_path_factory.mktemp("cluster"))
    try:
        started.start("scheduler", "--port", "0")
        for _ in range(2):
            started.start("worker", "--nthreads", "1", "--no-nanny", "--local-directory", ".")
        started.connect()
        with started.client:
            yield started
    finally:
        for process in started.processes:
            process.kill()
            process.wait()


def test_the_same_bytes_though_a_worker_is_killed(cluster, sweep_file, tmp_path, same_as_reference):
    def kill_one(done, total):
        if done == 10:
            cluster.processes[-1].kill()

    result = memetics.sweep(
        sweep_file, out=tmp_path, scheduler=cluster.address, progress=kill_one, figures=False
    )
    assert (result.computed, len(cluster.client.nthreads())) == (36, 1)
    same_as_reference(tmp_path)


def test_own_code_reaches_the_workers(cluster, small):
    outcomes = {"size": lambda model: len(model.agents)}
    result = small(outcomes=outcomes, workers=None, scheduler=cluster.address)
    assert list(result.runs["size"]) == [20, 20]


def test_workers_need_no_graph_file(cluster, small, tmp_path):
    file = tmp_path / "club.graphml"
    nx.write_graphml(nx.karate_club_graph(), file)
    fixed = {"graph": file, "society_attr": "club"}
    here = small(out="here", fixed=fixed)
    there = small(
        fixed=fixed, workers=None, scheduler=cluster.address, progress=lambda *_: file.unlink(missing_ok=True)
    )
    assert there.complete and there.runs.equals(here.runs)


@pytest.mark.parametrize("joins_late", [False, True])
def test_a_worker_of_another_dynamics_version_is_refused(cluster, small, tmp_path, joins_late):
    try:
        cluster.set_dynamics(1 if joins_late else 2)
        with pytest.raises(
            InputError, match="has dynamics version 2, and the sweep needs dynamics version 1"
        ):
            small(workers=None, scheduler=cluster.address, progress=lambda *_: cluster.set_dynamics(2))
    finally:
        cluster.set_dynamics(1)
    assert memetics.load_sweep(tmp_path / "out").done == 0 if joins_late else not (tmp_path / "out").exists()


def test_an_unreachable_scheduler_gets_a_message(cli, sweep_file, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster_module, "_CONNECT_SECONDS", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        outcome = cli(
            "sweep", sweep_file, "--out", "out", "--scheduler", f"127.0.0.1:{deaf.getsockname()[1]}"
        )
    assert outcome.code == 2 and "No Dask scheduler answers" in outcome.err
    assert not (tmp_path / "out").exists()


def test_a_scheduler_that_dies_ends_the_sweep_with_its_runs_saved(cluster, sweep_file, tmp_path):
    """This one comes last, since it leaves no cluster."""

    def kill_scheduler(done, total):
        if done == 5:
            cluster.client.close()
            cluster.processes[0].kill()

    with pytest.raises(ConnectionError, match="same command resumes"):
        memetics.sweep(sweep_file, out=tmp_path, scheduler=cluster.address, progress=kill_scheduler)
    assert 5 <= memetics.load_sweep(tmp_path).done < 36
