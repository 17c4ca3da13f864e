"""Ways to measure, shared by the benchmarks."""

import subprocess
import sys
import tempfile
from collections.abc import Callable, Mapping
from statistics import median
from time import perf_counter
from typing import Any, NamedTuple


def seconds(work: Callable[[], Any], clock: Callable[[], float] = perf_counter) -> float:
    """How long some work takes."""
    start = clock()
    work()
    return clock() - start


def side_by_side(repeats: int = 5, **timers: Callable[[], float]) -> dict[str, float]:
    """The median of each timer. They take turns, so that a busy moment falls on all alike."""
    turns = [{name: timer() for name, timer in timers.items()} for _ in range(repeats)]
    return {name: median(turn[name] for turn in turns) for name in timers}


# A process inherits its parent's peak memory, so a small one stands between this and the one measured.
_LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run([sys.executable, *sys.argv[1:]], check=True)
print(f"\\n{time.perf_counter() - start} {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss}", end="")
"""


class Finished(NamedTuple):
    seconds: float
    megabytes: float  # at its peak
    output: str


def run_python(*arguments: str, environment: Mapping[str, str] | None = None) -> Finished:
    """Run a new Python process in an empty folder."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-c", _LAUNCHER, *arguments]
        printed = subprocess.check_output(command, cwd=folder, env=environment, encoding="utf-8")
    output, _, costs = printed.rpartition("\n")
    taken, peak = map(float, costs.split())
    return Finished(taken, peak * (1 if sys.platform == "darwin" else 1024) / 1e6, output)


def require(holds: bool, otherwise: str) -> None:
    """Stop a benchmark whose two sides did not do the same work."""
    if not holds:
        raise RuntimeError(f"The benchmark is void: {otherwise}.")
