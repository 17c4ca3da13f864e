"""Sweeps for someone who browses: those under a folder, a new one around a run, and the runs of each cell."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from itertools import count, islice
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from memetics.core.errors import InputError, quoted, unknown
from memetics.parameters.schema import Parameters
from memetics.parameters.sources import is_loaded
from memetics.parameters.tokens import split_pairs, write_token
from memetics.parameters.versions import DYNAMICS
from memetics.runs.resolve import is_sweep
from memetics.sweeps.axes import check_given
from memetics.sweeps.designs import CASE
from memetics.sweeps.folder import is_left_open, last_written, published_counts, read_plan
from memetics.sweeps.intervals import Estimate, estimate
from memetics.sweeps.plan import Plan, key_of
from memetics.sweeps.plotting import panel_for
from memetics.sweeps.results import Sweep, load_sweep

NEW_SWEEPS = "sweeps"

_DEEPEST, _MOST_FOLDERS = 4, 5_000
_MOST_NAMED = 3  # varied parameters in a folder's name
_NOT_SEARCHED = (".", "__", "node_modules", "site-packages")


def find_sweeps(root: Path) -> list[str]:
    """The sweeps' folders under `root`, by their paths from it. It looks shallowly, and follows no link."""
    found, waiting = [], [root]
    for folder in islice(waiting, _MOST_FOLDERS):  # the list grows as it is read, nearest folders first
        name = folder.relative_to(root)
        if is_sweep(folder):
            found.append(name.as_posix())
        elif len(name.parts) < _DEEPEST:
            waiting += _folders_in(folder)
    return sorted(found)


class Listed(NamedTuple):
    """What is known of a sweep without reading its tables."""

    name: str
    changed: datetime
    plan: Plan | None = None
    done: int = 0  # the runs in its tables
    failed: int = 0
    may_have_more: bool = False
    fault: str = ""  # why it has no plan

    @property
    def is_finished(self) -> bool:
        return self.plan is not None and self.done == self.plan.runs


def list_sweeps(root: Path) -> list[Listed]:
    """The sweeps under `root`, the latest first."""
    found = filter(None, (list_sweep(root, name) for name in find_sweeps(root)))
    return sorted(found, key=lambda listed: listed.changed, reverse=True)


def list_sweep(root: Path, name: str) -> Listed | None:
    """The sweep with this path from `root`, if there is one."""
    folder = root / name
    if (changed := last_written(folder)) is None:
        return None
    try:
        plan = read_plan(_whole_folder_under(root, name))
        return Listed(name, changed, plan, *published_counts(folder), is_left_open(folder))
    except (InputError, OSError) as error:
        return Listed(name, changed, fault=str(error))


def load_sweep_under(root: Path, name: str) -> Sweep:
    """Open a sweep by its path from `root`, if all of it lies under `root`."""
    return load_sweep(_whole_folder_under(root, name))


def folder_under(root: Path, name: str) -> Path:
    """A path from `root`. One that leads out of it, also by a link, is refused."""
    if not Path(os.path.realpath(root / name)).is_relative_to(os.path.realpath(root)):
        raise InputError(f"{quoted(name)} leads out of the folder in which sweeps are looked for.")
    return root / name


def plan_around(parameters: Parameters, vary: Mapping[str, Any], replicates: Any, **fixed: Any) -> Plan:
    """A grid that keeps a run's other parameters. The values may be anyone's text: they can name no file."""
    for name, values in vary.items():
        check_given(name, values)
    base = dict(split_pairs(write_token(parameters)))
    base = {name: value for name, value in base.items() if name not in ("v", "seed", *vary, *fixed)}
    data = {"dynamics": DYNAMICS, "base": base, "fixed": fixed, "vary": dict(vary), "replicates": replicates}
    plan = Plan.from_data(data)
    return plan.with_graph(parameters.graph) if is_loaded(parameters.graph) else plan


def usual_name(plan: Plan) -> str:
    """A folder for a plan. Adding values or replicates does not change it, so the sweep resumes."""
    key = key_of({**plan.base, **plan.fixed, "seed": plan.seed, "sweep": (plan.design, *sorted(plan.varied))})
    name = "-by-".join(sorted(plan.varied)) if 0 < len(plan.varied) <= _MOST_NAMED else plan.design
    return f"{NEW_SWEEPS}/{name}-{key[:6]}"


def is_named_by_user(name: str) -> bool:
    """Whether a folder's name is other than those that `usual_name` and `own_name` give."""
    return not re.fullmatch(rf"(.*/)?{NEW_SWEEPS}/[\w-]+-[0-9a-f]{{6}}(-\d+)?", name)


def own_name(root: Path, plan: Plan, claimed: Mapping[str, Plan]) -> str:
    """A folder under `root` that is new or has exactly this design. `claimed` ones may not exist yet."""

    def fits(name: str) -> bool:
        if name not in claimed and not os.path.lexists(root / name):
            return True
        held = claimed.get(name) or ((listed := list_sweep(root, name)) and listed.plan)
        return isinstance(held, Plan) and held == plan and held.varied == plan.varied

    usual = usual_name(plan)
    return next(filter(fits, (usual if number == 1 else f"{usual}-{number}" for number in count(1))))


class Spot(NamedTuple):
    """A cell, with one result."""

    values: dict[str, Any]  # by axis; None where a number was left to its usual value
    estimate: Estimate
    tokens: dict[str, str]  # of its "typical", "lowest" and "highest" run; empty if it has no run yet


@dataclass(frozen=True)
class Landscape:
    """One result in every cell of a sweep."""

    axes: dict[str, list[Any]]  # what takes more than one value, and those values
    spots: list[Spot]

    def __repr__(self) -> str:
        return f"<Landscape of {len(self.spots):,} spots, by {', '.join(self.axes) or 'no axis'}>"

    def section(self, held: Mapping[str, Any]) -> list[Spot]:
        """The cells in which some axes have these values."""
        for name in held:
            if name not in self.axes:
                raise unknown("axis", name, self.axes)
        return [spot for spot in self.spots if held.items() <= spot.values.items()]


def landscape(sweep: Sweep, result: str) -> Landscape:
    """A column of `runs.csv`, cell by cell. A cell's typical run is the one that is nearest to its mean."""
    plan = sweep.plan
    is_share = panel_for(plan, result).is_share
    names = [CASE] * bool(plan.cases) + list(plan.vary)
    runs: dict[tuple[Any, ...], list[tuple[float, str]]] = {}
    for cell in plan.cells:
        shown = dict(zip(plan.varied, plan.shown(cell), strict=True))
        runs[tuple(shown[name] for name in names)] = []
    for *values, number, token in sweep.read_runs([result, "token"])[[*names, result, "token"]].to_numpy():
        runs.get(tuple(None if pd.isna(value) else value for value in values), []).append((number, token))
    axes = {name: list(dict.fromkeys(key[place] for key in runs)) for place, name in enumerate(names)}
    spots = [_spot(dict(zip(names, key, strict=True)), own, is_share) for key, own in runs.items()]
    return Landscape({name: values for name, values in axes.items() if len(values) > 1}, spots)


def _spot(values: dict[str, Any], runs: list[tuple[float, str]], is_share: bool) -> Spot:
    found = estimate([number for number, _ in runs], is_share)
    if not (ranked := sorted([run for run in runs if not pd.isna(run[0])] or runs[:1])):
        return Spot(values, found, {})
    typical = min(ranked, key=lambda run: abs(run[0] - found.mean))
    return Spot(values, found, {"typical": typical[1], "lowest": ranked[0][1], "highest": ranked[-1][1]})


def _whole_folder_under(root: Path, name: str) -> Path:
    folder = folder_under(root, name)
    for path in (*folder.glob("*"), *folder.glob("*/*")):
        folder_under(root, path.relative_to(root).as_posix())
    return folder


def _folders_in(folder: Path) -> list[Path]:
    """A Python project's tests are left out, since their sweeps are nobody's work."""
    try:
        tests = "tests" if (folder / "pyproject.toml").exists() else None
        with os.scandir(folder) as entries:
            inner = (
                entry for entry in entries if entry.is_dir(follow_symlinks=False) and entry.name != tests
            )
            return sorted(folder / entry.name for entry in inner if not entry.name.startswith(_NOT_SEARCHED))
    except OSError:
        return []
