"""The `_within` results, which a sweep that was begun by Memetics 1.0 has no counts for."""

from collections.abc import Callable, Sequence

import pandas as pd

from memetics.core.errors import InputError
from memetics.dynamics.measures import within_columns
from memetics.sweeps.outcomes import games_of
from memetics.sweeps.plan import Plan


class NotMeasuredError(InputError):
    """The sweep is older than the result that was asked for."""


def within_results(plan: Plan) -> list[str]:
    """Their columns in `runs.csv`."""
    measures = dict.fromkeys(name for game in plan.games for name in within_columns(games_of(game)))
    return [name + ending for name in measures for ending in ("", "_peak", "_low")]


def derived_within(plan: Plan, result: str, read_runs: Callable[[Sequence[str]], pd.DataFrame]) -> pd.Series:
    """A missing result. In runs where no stranger was ever met, a share within is the overall one."""
    measure, _, ending = result.rpartition("_within")
    runs = read_runs([measure + ending, f"{measure}_across_peak"])
    if not plan.results[result] or runs[f"{measure}_across_peak"].notna().any():
        raise NotMeasuredError(
            f"This sweep was begun before Memetics measured {measure}_within, which cannot be worked out "
            f"from its tables. It has {measure}_a and {measure}_b. To pool them, run it into a new folder."
        )
    return runs[measure + ending]
