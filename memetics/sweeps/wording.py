"""A sweep's design, and how much of it is done, in words."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from memetics.core.phrases import counted
from memetics.parameters.values import as_text
from memetics.records.wording import shortened
from memetics.sweeps.axes import Axis, Span
from memetics.sweeps.designs import CASE
from memetics.sweeps.plan import Plan

_MOST_LISTED = 8
_LONGEST_VALUE = 60
_SAMPLES = {"hypercube": "of a Latin hypercube", "sobol": "of a Sobol design"}


def varied_in_words(
    plan: Plan,
    label: Callable[[str], str] = str,
    write: Callable[[str, Any], str] = lambda name, value: as_text(value) or "as usual",
) -> list[str]:
    """Each thing that varies, with its values: "rivalry 0, 0.5, 0.9"."""
    axes = ({CASE: tuple(case[CASE] for case in plan.cases)} if plan.cases else {}) | plan.vary
    return [f"{label(name)} {_values_in_words(plan, name, axis, write)}" for name, axis in axes.items()]


def size_in_words(plan: Plan) -> str:
    """Such as "3 replicates", or "64 samples of a Sobol design, 2 replicates"."""
    replicates = counted(plan.replicates, "replicate")
    if not plan.samples:
        return replicates
    return f"{counted(plan.samples, 'sample')} {_SAMPLES[plan.design]}, {replicates}"


def replicates_in_words(plan: Plan, runs: pd.DataFrame) -> str:
    """What the cells have in these rows of `runs.csv`: "4 replicates", or "1 to 2 of 4 replicates"."""
    planned = counted(plan.replicates, "replicate")
    if len(runs) == plan.runs:
        return planned
    cells = runs.groupby(list(plan.varied) or (lambda row: 0), dropna=False)
    counts = cells["replicate"].nunique().tolist() or [0]
    is_covered = len(counts) >= len({tuple(plan.shown(cell)) for cell in plan.cells})
    fewest, most = min(counts) if is_covered else 0, max(counts)
    return f"{f'{fewest:,} to ' * (fewest < most)}{most:,} of {planned}"


def _values_in_words(plan: Plan, name: str, axis: Axis, write: Callable[[str, Any], str]) -> str:
    if isinstance(axis, Span):
        scale = " on a log scale" * (axis.scale == "log")
        return f"from {write(name, axis.first)} to {write(name, axis.last)}{scale}"
    texts = [shortened(write(name, value), _LONGEST_VALUE) for value in axis]
    between = " | " if any("," in text for text in texts) else ", "
    if len(texts) <= _MOST_LISTED:
        return between.join(texts)
    if plan.is_numeric(name) and None not in axis and np.allclose(np.diff(axis), axis[1] - axis[0], atol=0):
        return f"from {texts[0]} to {texts[-1]} in {len(texts):,} even values"
    return f"{between.join([*texts[: _MOST_LISTED - 2], '…', texts[-1]])} ({len(texts):,} values)"
