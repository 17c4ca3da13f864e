"""What a sweep's folder still lacks. Looking changes nothing in it."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from memetics.core.phrases import counted
from memetics.sweeps import parts
from memetics.sweeps.ledger import Ledger
from memetics.sweeps.plan import Plan, key_of
from memetics.sweeps.wording import size_in_words, varied_in_words


class Stock(NamedTuple):
    """The work that is left, and what is amiss."""

    to_do: np.ndarray  # by (replicate, cell), whether a run is still to do
    damaged: list[Path]  # parts of the time series
    notices: list[str]


def every_run(plan: Plan) -> np.ndarray:
    """What there is to do in a new folder. A cell that a design repeats is run once."""
    to_do = np.zeros((plan.replicates, plan.size), bool)
    to_do[:, list(_distinct_cells(plan).values())] = True
    return to_do


def take_stock(folder: Path, plan: Plan, ledger: Ledger) -> Stock:
    """A run is done if it is in the ledger, and its time series waits there or is in a sound part."""
    found = parts.survey(folder, ledger.parts)
    for key, replicate in ledger.waiting_runs():
        found.runs[key].add(replicate)
    to_do, lost = every_run(plan), 0
    for key, number in _distinct_cells(plan).items():
        made = ledger.replicates(key, plan.replicates)
        done = [replicate for replicate in made if replicate in found.runs[key]]
        to_do[done, number] = False
        lost += len(made) - len(done)
    notices = [*parts.stray_notices(folder), *(f"{path} is damaged." for path in found.damaged)]
    if lost:
        notices.append(f"Runs whose time series {folder / parts.SERIES} has lost ({lost:,}) are made again.")
    return Stock(to_do, found.damaged, notices)


def dropping_notice(folder: Path, plan: Plan, earlier: Plan, ledger: Ledger) -> str | None:
    """What to say first, if the plan lacks finished runs that the folder's present design has."""
    kept = _distinct_cells(plan)
    dropped = sum(
        key not in kept or replicate >= plan.replicates
        for key in _distinct_cells(earlier)
        for replicate in ledger.replicates(key, earlier.replicates)
    )
    if not dropped:
        return None
    design = "; ".join([*varied_in_words(earlier), size_in_words(earlier)])
    return (
        f"This design drops {counted(dropped, 'finished run')} from the tables and figures in {folder}. "
        f"Nothing is deleted: asking for the earlier design again ({design}) brings all back at once. "
        "To have both sweeps, give this one another folder."
    )


def left_out_notices(folder: Path, plan: Plan, earlier: Plan, ledger: Ledger) -> list[str]:
    """The runs that the plan drops, or else a reminder of those that were dropped before."""
    if dropping := dropping_notice(folder, plan, earlier, ledger):
        return [dropping]
    listed = sum(len(ledger.replicates(key, plan.replicates)) for key in _distinct_cells(plan))
    aside = len(ledger) - listed
    notice = f"Runs that this design leaves out ({aside:,}) stay in the folder, but not in its tables."
    return [notice] if aside else []


def _distinct_cells(plan: Plan) -> dict[str, int]:
    return {key_of(cell): number for number, cell in enumerate(plan.cells)}
