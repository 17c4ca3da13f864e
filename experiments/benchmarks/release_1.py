"""This checkout beside release 1, which git unpacks. Both use this environment's libraries."""

import atexit
import io
import json
import os
import shutil
import subprocess
import tarfile
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from memetics.experiments.benchmarks.timing import Finished, require, run_python

COMMIT = "8053c0d"
SWEEP = ("sweep", "--vary", "rivalry=0.6:0.9:4", "--replicates", "30")

_HERE = Path(__file__).resolve().parents[2]
_STEPS = """
import json, sys, time, memetics

values, seeds = json.loads(sys.argv[1])
warm = memetics.Simulation(memetics.Parameters(**values | {"agents": 400}, seed=0, rounds=10), threads=1)
warm.advance(500 if "game" not in values else 2)  # enough to have the fastest loops compiled
taken, digests = 0, []
for seed in range(1, seeds + 1):
    run = memetics.Simulation(memetics.Parameters(**values, seed=seed), threads=1, snapshots=False)
    start = time.process_time()
    run.advance(run.parameters.steps)
    taken += time.process_time() - start
    digests.append(run.digest)
print(json.dumps([taken / seeds, digests]))
"""


@cache
def _unpacked() -> Path:
    folder = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder)
    archive = subprocess.check_output(["git", "archive", COMMIT], cwd=_HERE)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="tar")
    found = _python(folder, "-c", "import memetics.viz as viz; print(viz.__file__)").output
    require(found.startswith(str(folder)), "release 1 was not the one imported")
    return folder


def _python(checkout: Path, *arguments: str, **environment: str) -> Finished:
    return run_python(*arguments, environment=os.environ | {"PYTHONPATH": str(checkout)} | environment)


def _both(work: Callable[[Path], Finished], digests: Callable[[Any], Any]) -> tuple[Finished, Finished]:
    then, now = work(_unpacked()), work(_HERE)
    same = digests(json.loads(then.output)) == digests(json.loads(now.output))
    require(same, "release 1 gave other digests")
    return then, now


def steps(seeds: int, **values: Any) -> tuple[float, float]:
    """The processor's seconds for the steps of a run on one thread, then and now, as a mean over seeds."""
    then, now = _both(lambda at: _python(at, "-c", _STEPS, json.dumps([values, seeds])), lambda got: got[1])
    return json.loads(then.output)[0], json.loads(now.output)[0]


def command(*arguments: str, is_cold: bool = False) -> tuple[Finished, Finished]:
    """A whole command, then and now. A cold one has no rules compiled."""

    def work(checkout: Path) -> Finished:
        _warm(checkout, arguments[0])
        with tempfile.TemporaryDirectory() as empty:
            caches = {"NUMBA_CACHE_DIR": empty} if is_cold else {}
            return _python(checkout, "-m", "memetics", *arguments, "--json", **caches)

    return _both(work, lambda printed: printed["digest"])


@cache
def _warm(checkout: Path, command: str) -> None:
    for arguments in (
        [SWEEP] if command == "sweep" else [("run",), ("run", "--agents", "20000", "--steps", "50")]
    ):
        _python(checkout, "-m", "memetics", *arguments)
