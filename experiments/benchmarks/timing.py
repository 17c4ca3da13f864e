"""Ways to measure, shared by the benchmarks."""

import subprocess
import sys
import tempfile
from collections.abc import Callable
from statistics import median
from time import perf_counter
from typing import Any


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
subprocess.run([sys.executable, *sys.argv[1:]], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def run_python(*arguments: str) -> tuple[float, float]:
    """The seconds and the peak megabytes of a new Python process, run in an empty folder."""
    with tempfile.TemporaryDirectory() as folder:
        taken, peak = subprocess.check_output(
            [sys.executable, "-c", _LAUNCHER, *arguments], cwd=folder
        ).split()
    return float(taken), int(peak) * (1 if sys.platform == "darwin" else 1024) / 1e6


def require(holds: bool, otherwise: str) -> None:
    """Stop a benchmark whose two sides did not do the same work."""
    if not holds:
        raise RuntimeError(f"The benchmark is void: {otherwise}.")
