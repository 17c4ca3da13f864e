"""What a sweep adds to its runs: in time, in its use of a second core, in memory and in files.

Everything is timed as a whole program, from the start of Python, so a sweep also pays for its tables and
figures. The gains mean something only on a machine with two idle cores.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from memetics.experiments.benchmarks.timing import run_python
from memetics.sweeps.plan_parser import plan_for

RUNS = 120

_VARY = {"rivalry": "0.6:0.9:4"}

# Its arguments are the number of replicates, and the first and the stride of those that it runs.
_BARE = f"""
import sys, memetics
from memetics.sweeps.plan_parser import plan_for

replicates, first, stride = map(int, sys.argv[1:])
plan = plan_for(vary={_VARY})
for replicate in range(first, replicates, stride):
    for cell in plan.cells:
        parameters = plan.parameters(cell, replicate)
        memetics.Simulation(parameters, threads=1, snapshots=False).advance(parameters.steps)
"""

_SWEEP = f"""
import sys, memetics

out, replicates, workers = sys.argv[1:]
assert memetics.sweep(out=out, vary={_VARY}, replicates=replicates, workers=workers).finished
"""

# Many tiny runs.
_MANY = """
import sys, memetics

out, replicates = sys.argv[1:]
fixed = {"agents": 12, "degree": 2, "graph": "ring", "steps": 10}
vary = {"rivalry": "0:1:10"}
assert memetics.sweep(out=out, vary=vary, fixed=fixed, replicates=replicates, workers=2).finished
"""


def measure(runs: int = RUNS) -> dict[str, float]:
    """Seconds with and without a sweep, on one core and on two, and the memory and files of large sweeps."""
    replicates = runs // plan_for(vary=_VARY).size
    with tempfile.TemporaryDirectory() as scratch:
        _seconds((_SWEEP, Path(scratch, "warm"), 1, 1))  # so that compiling is not counted
        bare = _seconds((_BARE, replicates, 0, 1))
        one_worker = _seconds((_SWEEP, Path(scratch, "one"), replicates, 1))
        two_bare = _seconds((_BARE, replicates, 0, 2), (_BARE, replicates, 1, 2))
        two_workers = _seconds((_SWEEP, Path(scratch, "two"), replicates, 2))
        few, many = (_megabytes(Path(scratch, str(count)), count) for count in (1000, 10_000))
        files = sum(path.is_file() for path in Path(scratch, "10000").rglob("*"))
    return {
        "bare_seconds": bare,
        "one_worker_seconds": one_worker,
        "two_bare_seconds": two_bare,
        "two_workers_seconds": two_workers,
        "megabytes_at_1000": few,
        "megabytes_at_10000": many,
        "files_at_10000": files,
    }


def _seconds(*programs: tuple) -> float:
    """The time until programs that start together have all ended."""
    started = time.perf_counter()
    processes = [subprocess.Popen([sys.executable, "-c", *map(str, program)]) for program in programs]
    codes = [process.wait() for process in processes]
    if any(codes):
        raise RuntimeError(f"A timed program failed: the exit codes are {codes}.")
    return time.perf_counter() - started


def _megabytes(folder: Path, runs: int) -> float:
    return run_python("-c", _MANY, str(folder), str(runs // 10)).megabytes
