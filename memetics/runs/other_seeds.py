"""Whether what one run shows also holds on other seeds."""

import threading
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from memetics.core.errors import InputError
from memetics.core.inputs import HIGHEST_SEED
from memetics.engines.cost import duration_in_words, estimate
from memetics.engines.simulation import Simulation
from memetics.parameters.schema import Parameters

SEEDS = 20
_MOST_SECONDS = 180
_STRIDE = 16  # steps between looks at whether to stop
_MEASURE = "cooperation"

Measures = dict[str, NDArray[np.float64]]


class _StoppedError(Exception):
    """Nobody wants the answer any more."""


class OtherSeeds:
    """Runs a plan on the 20 seeds that follow its own, in the background, and a baseline on the same ones."""

    def __init__(self, plan: Parameters, steps: int, baseline: Parameters | None = None) -> None:
        self.plan = plan
        self.baseline = baseline
        self.steps = steps
        self.done = 0
        self.band: Measures = {}  # each measure's 10th and 90th percentile, by (percentile, step)
        self._late = np.zeros((0, 2))  # cooperation by (seed, plan or baseline)
        self._runs = [run.until(steps) for run in (plan, baseline) if run is not None]
        if (seconds := SEEDS * sum(estimate(run).seconds for run in self._runs)) > _MOST_SECONDS:
            raise InputError(
                f"{SEEDS} seeds of this run would take about {duration_in_words(seconds)}, which is too long "
                "for a live page. Use fewer agents or steps, or `memetics sweep`."
            )
        self._stop = threading.Event()
        self.worker = threading.Thread(target=self._work, daemon=True)
        self.worker.start()

    def stop(self) -> None:
        self._stop.set()

    def verdict(self, baseline_name: str) -> str:
        """What the seeds say, once the band is there."""
        span = f"steps {self.steps - self._tail + 1:,} to {self.steps:,}"
        if np.isnan(self._late[:, 0]).all():
            return f"Cooperation was not measured in {span}."
        low, middle, high = np.nanpercentile(self._late[:, 0], (10, 50, 90))
        words = (
            f"Over {span}, cooperation is {middle:.0%} on the median seed, "
            f"and from {low:.0%} to {high:.0%} on the middle four fifths."
        )
        if self.baseline is None:
            return words
        gain = self._late[:, 0] - self._late[:, 1]
        return (
            f"{words} It is higher than in {baseline_name} on {(gain > 0).sum()} of the {SEEDS} seeds "
            f"and lower on {(gain < 0).sum()}. The mean difference is {100 * np.nanmean(gain):+.1f} points."
        )

    @property
    def _tail(self) -> int:
        return max(self.steps // 10, 1)

    def _work(self) -> None:
        assert self.plan.seed is not None
        results, late = [], []
        with suppress(_StoppedError):
            for offset in range(1, SEEDS + 1):
                seed = (self.plan.seed + offset) % (HIGHEST_SEED + 1)
                measures = [self._measure(run.changed(seed=seed)) for run in self._runs]
                results.append(measures[0])
                late.append([_mean(found[_MEASURE][-self._tail :]) for found in measures])
                self.done = offset
            self._late = np.array(late)
            self.band = {name: _percentiles(np.array([run[name] for run in results])) for name in results[0]}

    def _measure(self, parameters: Parameters) -> Measures:
        simulation = Simulation(parameters, threads=1, snapshots=False)
        while simulation.step < self.steps:
            if self._stop.is_set():
                raise _StoppedError
            simulation.advance(min(_STRIDE, self.steps - simulation.step))
        return simulation.history.measures()


def _mean(values: NDArray[np.float64]) -> float:
    known = values[~np.isnan(values)]
    return float(known.mean()) if len(known) else np.nan


def _percentiles(by_seed: NDArray[np.float64]) -> NDArray[np.float64]:
    """The 10th and 90th percentile at each step, over the seeds that have a value there."""
    band = np.percentile(by_seed, (10, 90), axis=0)
    missing = np.isnan(by_seed)
    if (patchy := missing.any(axis=0) & ~missing.all(axis=0)).any():
        band[:, patchy] = np.nanpercentile(by_seed[:, patchy], (10, 90), axis=0)
    return band
