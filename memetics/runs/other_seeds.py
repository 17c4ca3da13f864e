"""Whether what one run shows also holds on other seeds."""

import threading
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from memetics.core.errors import InputError
from memetics.core.inputs import HIGHEST_SEED
from memetics.core.phrases import capital
from memetics.engines.cost import duration_in_words, estimate
from memetics.parameters.schema import Parameters
from memetics.records.side_measures import main_side_measure
from memetics.runs.many_seeds import Measures, Stop, mean, on_seeds, run_to_end, stacked, stopping

SEEDS = 20
_MOST_SECONDS = 180


class OtherSeeds:
    """Runs a plan on the 20 seeds that follow its own, in the background, and a baseline on the same ones."""

    def __init__(self, plan: Parameters, steps: int, baseline: Parameters | None = None) -> None:
        self.plan = plan
        self.baseline = baseline
        # The last tenth is judged. The runs go on until that lies after every event that sets them apart.
        self._tail = max(steps // 10, 1)
        ours, theirs = plan.events, baseline.events if baseline else ()
        apart = [event.step for event in (*ours, *theirs) if (event in ours) != (event in theirs)]
        self.steps = steps = max(steps, max(apart, default=0) + self._tail)
        self.done = 0
        self.band: Measures = {}  # each measure's 10th and 90th percentile, by (percentile, step)
        self._late = np.zeros((0, 2))  # the judged measure, by (seed, plan or baseline)
        self._runs = [run.until(steps) for run in (plan, baseline) if run is not None]
        main = {main_side_measure(run.games) for run in self._runs}
        self._judged = (main.pop() if len(main) == 1 else None) or "cooperation"
        if (seconds := SEEDS * sum(estimate(run).seconds for run in self._runs)) > _MOST_SECONDS:
            raise InputError(
                f"{SEEDS} seeds of this run would take about {duration_in_words(seconds)}, which is too long "
                "for a live page. Use fewer agents or steps, or make a sweep."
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
            return f"{capital(self._judged)} was not measured in {span}."
        low, middle, high = np.nanpercentile(self._late[:, 0], (10, 50, 90))
        words = (
            f"Over {span}, {self._judged} is {middle:.0%} on the median seed, "
            f"and from {low:.0%} to {high:.0%} on the middle four fifths."
        )
        if self.baseline is None:
            return words
        gain = self._late[:, 0] - self._late[:, 1]
        return (
            f"{words} It is higher than in {baseline_name} on {(gain > 0).sum()} of the {SEEDS} seeds "
            f"and lower on {(gain < 0).sum()}. The mean difference is {100 * np.nanmean(gain):+z.1f} points."
        )

    def _work(self) -> None:
        assert self.plan.seed is not None
        seeds = [(self.plan.seed + offset) % (HIGHEST_SEED + 1) for offset in range(1, SEEDS + 1)]
        with suppress(Stop):
            runs = on_seeds(self._runs, seeds, self._measure, self._count)
            late = [[mean(side[self._judged][-self._tail :]) for side in sides] for sides in runs]
            self._late = np.array(late)
            by_seed = stacked([sides[0] for sides in runs])
            self.band = {name: _percentiles(values) for name, values in by_seed.items()}

    def _measure(self, parameters: Parameters) -> Measures:
        return run_to_end(parameters, stopping(self._stop.is_set), threads=1).history.measures()

    def _count(self, done: int, total: int) -> None:
        self.done = done // len(self._runs)


def _percentiles(by_seed: NDArray[np.float64]) -> NDArray[np.float64]:
    """The 10th and 90th percentile at each step, over the seeds that have a value there."""
    band = np.percentile(by_seed, (10, 90), axis=0)
    missing = np.isnan(by_seed)
    if (patchy := missing.any(axis=0) & ~missing.all(axis=0)).any():
        band[:, patchy] = np.nanpercentile(by_seed[:, patchy], (10, 90), axis=0)
    return band
