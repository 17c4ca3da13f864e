"""The one runner of many seeds. Citations, analyses, the dashboard and sweeps all make their runs here.

A *side* is the parameters of one of the things that are compared. Sides are paired: each runs on every seed.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import product
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from memetics.core.randomness import replicate_seed
from memetics.engines.simulation import Progress, Simulation
from memetics.parameters.schema import Parameters

Kept = TypeVar("Kept")
Measures = dict[str, NDArray[np.float64]]

_PATIENCE = 0.2  # seconds between two calls of `progress`, which may raise Stop


class Stop(BaseException):
    """Leaves a run in its middle. It is no Exception, so that the work cannot take it for a fault."""


def replicate_seeds(parameters: Parameters, count: int) -> list[int]:
    """The seeds of a run's first replicates. More replicates leave the earlier ones as they were."""
    assert parameters.seed is not None
    return [replicate_seed(parameters.seed, replicate) for replicate in range(count)]


def on_seeds(
    sides: Sequence[Parameters],
    seeds: Sequence[int],
    keep: Callable[[Parameters], Kept],
    progress: Progress | None = None,
    workers: int = 1,
) -> list[list[Kept]]:
    """What `keep` makes of each run, by (seed, side). `progress` is told the runs done and in all."""
    runs, kept = (side.changed(seed=seed) for seed, side in product(seeds, sides)), list[Kept]()

    def report() -> None:
        if progress:
            progress(len(kept), len(seeds) * len(sides))

    for each in _side_by_side(keep, runs, workers, report) if workers > 1 else map(keep, runs):
        kept.append(each)
        report()
    return [kept[first : first + len(sides)] for first in range(0, len(kept), len(sides))]


def _side_by_side(
    keep: Callable[[Parameters], Kept], runs: Iterable[Parameters], workers: int, waiting: Callable[[], None]
) -> Iterator[Kept]:
    """On threads, since the compiled loops release the interpreter's lock. The caller can always leave."""
    pool = ThreadPoolExecutor(workers)
    try:
        for future in [pool.submit(keep, run) for run in runs]:
            while not wait([future], _PATIENCE).done:
                waiting()
            yield future.result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def run_to_end(parameters: Parameters, progress: Progress | None = None, **options: Any) -> Simulation:
    """One run of many, which keeps no snapshots of its agents. The options are those of `Simulation`."""
    simulation = Simulation(parameters, snapshots=False, **options)
    simulation.advance(parameters.steps, progress)
    return simulation


def mean(values: Iterable[float]) -> float:
    """The mean of the values that are not empty. The sum is exact, so every machine gets the same."""
    present = [value for value in values if not math.isnan(value)]
    return math.fsum(present) / len(present) if present else math.nan


def stacked(runs: Sequence[Measures]) -> Measures:
    """Each measure by (run, step)."""
    return {name: np.array([run[name] for run in runs]) for name in runs[0]}


def stopping(stopped: Callable[[], bool]) -> Progress:
    """A `progress` that raises Stop once `stopped` gives True."""

    def look(done: int, total: int) -> None:
        if stopped():
            raise Stop

    return look
