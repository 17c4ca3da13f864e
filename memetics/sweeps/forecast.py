"""What a sweep would cost, without running it or changing its folder."""

from pathlib import Path
from typing import NamedTuple

from memetics.dynamics.measures import columns
from memetics.engines.cost import Cost, estimate
from memetics.sweeps.folder import LEDGER, check_folder, locked
from memetics.sweeps.ledger import open_ledger
from memetics.sweeps.outcomes import kept_steps, outcome_names
from memetics.sweeps.plan import Plan
from memetics.sweeps.stock import dropping_notice, every_run, left_out_notices, take_stock

# Bytes on disk, as measured on default runs.
_SERIES_VALUE = 2.7
_RUN_VALUE = 22  # in the ledger and in runs.csv
_CELL_VALUE = 40
_FIGURES = 300_000


class Forecast(NamedTuple):
    """Rough figures for the runs that are still to do."""

    cells: int
    runs: int
    to_compute: int
    workers: int
    seconds: float  # with those workers
    memory_bytes: int  # for each worker
    disk_bytes: int
    notices: list[str]


def would_drop(plan: Plan, folder: Path) -> str | None:
    """A notice, if running the plan there would drop finished runs from the folder's tables."""
    earlier = check_folder(folder, plan)
    if earlier is None or earlier == plan or not (folder / LEDGER).exists():
        return None
    with locked(folder), open_ledger(folder / LEDGER) as ledger:
        return dropping_notice(folder, plan, earlier, ledger)


def forecast(plan: Plan, folder: Path | None = None, workers: int = 1) -> Forecast:
    """Check every cell, and count what the folder lacks."""
    earlier = folder and check_folder(folder, plan)
    notices = plan.check()
    to_do = every_run(plan)
    if folder and earlier and (folder / LEDGER).exists():
        with locked(folder), open_ledger(folder / LEDGER) as ledger:
            to_do, _, amiss = take_stock(folder, plan, ledger)
            notices = [*notices, *left_out_notices(folder, plan, earlier, ledger), *amiss]
    lacking = to_do.sum(axis=0).tolist()
    total, disk, longest = Cost(), 0.0, 0.0
    for (_, parameters), runs in zip(plan.each_cell(), lacking, strict=True):
        if runs:
            cost, results = estimate(parameters), len(outcome_names(parameters.games))
            series = len(kept_steps(parameters.steps, plan.every)) * len(columns(parameters.games))
            total, longest = total + cost * runs, max(longest, cost.seconds)
            disk += runs * (series * _SERIES_VALUE + results * _RUN_VALUE) + results * _CELL_VALUE
    seconds, disk = max(total.seconds / workers, longest), disk + _FIGURES * (not earlier)
    return Forecast(plan.size, plan.runs, sum(lacking), workers, seconds, total.memory, int(disk), notices)
