"""The results that a sweep lacks if it was begun before Memetics measured them."""

from collections.abc import Callable, Sequence

import pandas as pd

from memetics.core.errors import InputError
from memetics.dynamics.measures import LENGTH, later_columns
from memetics.sweeps.ledger import Ledger
from memetics.sweeps.outcomes import ENDINGS, games_of
from memetics.sweeps.plan import Plan


class NotMeasuredError(InputError):
    """The sweep is older than the result that was asked for."""


def later_results(plan: Plan, lacks: Callable[[str], bool] = lambda name: True) -> list[str]:
    """Their columns in `runs.csv`, or only those that came with a column which the sweep `lacks`."""
    groups = (group for game in plan.games for group in later_columns(games_of(game)).items())
    measures = dict.fromkeys(name for first, names in groups if lacks(first) for name in names)
    return [name + ending for name in measures for ending in ENDINGS]


def not_in_ledger(plan: Plan, ledger: Ledger) -> set[str]:
    """Those that some stored run has no value for. An outcome may be older than the measure of its name."""
    return set(later_results(plan, ledger.lacks)) - set(plan.own.outcomes)


def derived_result(plan: Plan, result: str, read_runs: Callable[[Sequence[str]], pd.DataFrame]) -> pd.Series:
    """A missing result. In runs where no stranger was ever met, a share within is the overall one."""
    measure, within, ending = result.rpartition("_within")
    if not within or measure.endswith(LENGTH):
        raise NotMeasuredError(
            f"This sweep was begun before Memetics measured {LENGTH}, which cannot be worked out from its "
            "tables. To get it, run the sweep into a new folder."
        )
    runs = read_runs([measure + ending, f"{measure}_across_peak"])
    if not plan.results[result] or runs[f"{measure}_across_peak"].notna().any():
        raise NotMeasuredError(
            f"This sweep was begun before Memetics measured {measure}_within, which cannot be worked out "
            f"from its tables. It has {measure}_a and {measure}_b. To pool them, run it into a new folder."
        )
    return runs[measure + ending]
