"""Sobol's sensitivity indices, by SALib, from the runs of a Sobol design."""

import math
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from memetics.sweeps.plan import Plan

COLUMNS = (
    *("measure", "parameter", "samples"),
    *("first", "first_ci_low", "first_ci_high", "total", "total_ci_low", "total_ci_high", "chance"),
)

_RESAMPLES = 400
_FEWEST_SAMPLES = 4
_NO_VARIATION = 1e-12


def sobol_indices(plan: Plan, runs: pd.DataFrame, measures: Iterable[str]) -> pd.DataFrame:
    """A row for each measure and parameter. A measure that never varies has none.

    `first` is the share of the variance of the cells' means that a parameter explains alone, and `total` adds
    its interactions. `chance` is the share that comes from the seeds, if there are two replicates or more.
    """
    measures = list(measures)
    cells = pd.DataFrame(map(plan.shown, plan.cells), columns=list(plan.varied)).reset_index(names="cell")
    placed = cells.merge(runs.drop_duplicates([*plan.varied, "replicate"]), on=list(plan.varied))
    rows = []
    for measure in measures:
        values = np.full((plan.size, plan.replicates), np.nan)
        values[placed["cell"], placed["replicate"]] = placed[measure]
        rows += [
            (measure, *row)
            for row in _analysed(list(plan.vary), values.reshape(plan.samples, -1, plan.replicates))
        ]
    return pd.DataFrame(rows, columns=list(COLUMNS))


def _analysed(names: list[str], values: NDArray[np.float64]) -> Iterator[tuple[Any, ...]]:
    """`values` is by (sample, point, replicate). A replicate counts only if a whole sample has it."""
    from SALib.analyze.sobol import analyze

    whole = np.isfinite(values).min(axis=1)
    values = np.where(whole[:, None], values, np.nan)[whole.any(axis=1)]
    if (
        len(values) < _FEWEST_SAMPLES
        or np.ptp((means := np.nanmean(values, axis=2))[:, [0, -1]]) < _NO_VARIATION
    ):
        return
    problem = {"num_vars": len(names), "names": names}
    with np.errstate(all="ignore"):  # a resample may hold no variation
        found = analyze(problem, means.ravel(), calc_second_order=False, num_resamples=_RESAMPLES, seed=1)
    chance = _chance(values, means)
    for n, name in enumerate(names):
        indices = [
            found[key][n] + side * found[f"{key}_conf"][n] for key in ("S1", "ST") for side in (0, -1, 1)
        ]
        yield name, len(values), *indices, chance


def _chance(values: NDArray[np.float64], means: NDArray[np.float64]) -> float:
    counts = (~np.isnan(values)).sum(axis=2)
    if not (repeated := counts > 1).any():
        return math.nan
    within = np.nanvar(values[repeated], axis=1, ddof=1).mean()
    return float(within * (1 / counts).mean() / means.var())
