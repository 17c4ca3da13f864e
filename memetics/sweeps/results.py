"""`Sweep`: a sweep's folder, opened."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from memetics.core.errors import InputError, Notice, option, unknown
from memetics.parameters.tokens import token_from
from memetics.records.atomic_write import AnyPath, as_path, keep_aside, remove_file
from memetics.runs.resolve import sweep_folder
from memetics.sweeps import parts, tables
from memetics.sweeps.folder import read_plan
from memetics.sweeps.later_results import derived_result, later_results
from memetics.sweeps.one_panel import one_panel
from memetics.sweeps.plan import Plan, key_of
from memetics.sweeps.plotting import figure_of, overall_results, usual_kinds
from memetics.sweeps.sensitivity import sobol_indices
from memetics.sweeps.series import read_series
from memetics.sweeps.tokens import sweep_pairs, usual_sample

if TYPE_CHECKING:
    from memetics.viz.figures.style import Sheet


def load_sweep(folder: AnyPath) -> Sweep:
    """Open a sweep, finished or not. Its folder may be anyone's: nothing in it is run or changed."""
    path = sweep_folder(as_path(folder))
    return Sweep(path, read_plan(path))


class Sweep:
    """The results of a sweep. Each table is read when it is first asked for."""

    FIGURES = ("overview.png", "curves.png")

    def __init__(self, folder: Path, plan: Plan, computed: int = 0) -> None:
        self.folder, self.plan = folder, plan
        self.computed = computed  # the runs made by the call that returned this
        self.path = folder.absolute()  # whatever the working folder becomes

    def __repr__(self) -> str:
        failed = f", {self.failed:,} failed" if self.failed else ""
        return f"<Sweep in {self.folder}: {self.done:,} of {self.plan.runs:,} runs{failed}>"

    @cached_property
    def runs(self) -> pd.DataFrame:
        """`runs.csv`: a row for each finished run."""
        return self.read_runs()

    @cached_property
    def summary(self) -> pd.DataFrame:
        """`summary.csv`: a row for each cell, with each result's mean and its 95% interval."""
        return tables.read_table(self.path / tables.SUMMARY, self.plan, [*self.plan.varied, "runs"])

    @cached_property
    def series(self) -> pd.DataFrame:
        """Every measure at each step of each run. For a large sweep, use `read_series`."""
        return self.read_series()

    @cached_property
    def failures(self) -> pd.DataFrame:
        """`failures.csv`: the runs that raised an error at the last try."""
        path, columns = self.path / tables.FAILURES, [*self.plan.varied, *tables.FAILURE_COLUMNS]
        return tables.read_table(path, self.plan, columns) if path.exists() else pd.DataFrame(columns=columns)

    @cached_property
    def sensitivity(self) -> pd.DataFrame:
        """`sensitivity.csv`: the indices of the overall measures, for a Sobol design."""
        return self.indices([name for name in overall_results(self.plan) if name not in self.lacking])

    @cached_property
    def digests(self) -> list[str]:
        """The digest of each finished run, in the order of `runs.csv`."""
        return list(self.read_runs(["digest"])["digest"])

    @property
    def done(self) -> int:
        """The number of finished runs."""
        return len(self.digests)

    @property
    def digest(self) -> str:
        """A hash of the finished runs' digests, in the order of `runs.csv`."""
        return tables.digest_of(self.digests)

    @cached_property
    def token(self) -> str | None:
        """What `verify` needs to repeat the sweep. An unfinished one has none."""
        if not self.finished:
            return None
        size, sampled = usual_sample(self.plan, self.digests)
        return token_from(sweep_pairs(self.plan, size, self.digest), sampled, (), self.plan.dynamics)

    @property
    def failed(self) -> int:
        """The number of runs that failed."""
        return len(self.failures)

    @property
    def finished(self) -> bool:
        """Whether every run of the plan is in `runs.csv`, which is all that figures and citations need."""
        return self.done == self.plan.runs

    @cached_property
    def complete(self) -> bool:
        """Whether every run of the plan is there, with its time series. This reads all of those."""
        if not self.finished:
            return False
        found, wanted = parts.survey(self.path), set(range(self.plan.replicates))
        return not found.damaged and all(wanted <= found.runs[key_of(cell)] for cell in self.plan.cells)

    @cached_property
    def lacking(self) -> list[str]:
        """The results that Memetics did not yet measure when the sweep was begun."""
        header = tables.read_header(self.path / tables.RUNS)
        return [name for name in later_results(self.plan) if header and name not in header]

    def read_runs(self, results: Sequence[str] | None = None) -> pd.DataFrame:
        """The varied values, `replicate` and just these columns of `runs.csv`, or all of it."""
        known = [*tables.RUN_COLUMNS, *self.plan.results]
        for name in results or ():
            if name not in known:
                raise unknown("result", name, known, "in this sweep")
        if results and (old := [name for name in results if name in self.lacking]):
            derived = {name: derived_result(self.plan, name, self.read_runs) for name in old}
            return self.read_runs([name for name in results if name not in old]).assign(**derived)
        needed = [*self.plan.varied, "replicate", *(tables.RUN_COLUMNS if results is None else results)]
        runs = tables.read_table(self.path / tables.RUNS, self.plan, needed, results)
        if len(runs) > self.plan.runs or not runs["replicate"].between(0, self.plan.replicates - 1).all():
            raise InputError(f"{self.folder / tables.RUNS} has runs that are not in the sweep's plan.")
        return runs

    def read_series(self, measures: Sequence[str] | None = None) -> pd.DataFrame:
        """The time series of just these measures, or of all."""
        asked = _listed(measures)
        if old := {name: name.removesuffix("_within") for name in asked or () if name in self.lacking}:
            self.read_runs(list(old))  # which refuses any that is not the overall measure
            series = self.read_series([old.get(name, name) for name in asked or ()])
            spare = set(old.values()) - set(asked or ())
            return series.assign(**{name: series[old[name]] for name in old}).drop(columns=list(spare))
        series = read_series(self.path, self.plan, asked).drop(columns=self.lacking, errors="ignore")
        if (self.path / tables.RUNS).exists() and (lacking := self.done - (series["step"] == 0).sum()) > 0:
            notice = f"{self.folder / parts.SERIES} lacks {lacking:,} of the {self.done:,} runs."
            warnings.warn(f"{notice} {parts.REMEDY}", Notice, stacklevel=2)
        return series

    def indices(self, results: str | Sequence[str]) -> pd.DataFrame:
        """Sobol's indices for any columns of `runs.csv`."""
        if self.plan.design != "sobol":
            raise InputError(
                f"Sensitivity indices need the design sobol, and this sweep is a {self.plan.design}."
            )
        asked = _listed(results)
        return sobol_indices(self.plan, self.read_runs(asked), asked or ())

    def plot(
        self,
        results: str | Sequence[str] | None = None,
        kind: str | None = None,
        *,
        measures: str | Sequence[str] | None = None,
        along: str | None = None,
    ) -> Sheet:
        """A figure with a panel for each of some columns of `runs.csv`, by default the main ones.

        `kind` is "curves", "phases", "effects" or "sensitivity". By default it follows from the design.
        `measures` are drawn in a single panel instead, `along` one of the varied parameters.
        """
        if measures is None and along is not None:
            raise InputError(f"{option('along')} is for a single panel, so it needs {option('measures')}.")
        if measures is None:
            return figure_of(self.plan, self._runs_to_draw, _listed(results), kind, self.token, self.lacking)
        if results is not None or kind is not None:
            raise InputError(f"{option('measures')} makes a single panel, so it goes with no other figure.")
        return one_panel(self.plan, self._runs_to_draw, measures, along, self.token)

    def export(self, file: AnyPath, **options: Any) -> Path:
        """Write a figure as png, svg or pdf. The options are measures, along, figure (a kind) and dpi."""
        from memetics.sweeps.exports import export_sweep

        return export_sweep(self.plot, file, **options)[0]

    def save_analysis(self, figures: bool = True) -> None:
        """Write what follows from `runs.csv` into the folder: the sensitivity indices, and the figures."""
        if self.plan.design == "sobol":
            self._save_sensitivity()
        if figures and self.done:
            from memetics.viz.figures.style import save_figure

            for name, kind in zip(self.FIGURES, usual_kinds(self.plan), strict=False):
                save_figure(self.plot(kind=kind), self.path / name, dpi=200)

    def _runs_to_draw(self, results: Sequence[str]) -> pd.DataFrame:
        if (runs := self.read_runs(results)).empty:
            raise InputError(f"{self.folder} has no finished run to draw yet.")
        return runs

    def _save_sensitivity(self) -> None:
        path, indices = self.path / tables.SENSITIVITY, self.sensitivity
        kept = keep_aside(path) if path.is_file() else None
        with tables.csv_file(path, list(indices)) as write:
            for row in indices.itertuples(index=False):
                write(row[:3], row[3:])
        if kept and kept.read_bytes() == path.read_bytes():
            remove_file(kept)
        elif kept:
            warnings.warn(tables.set_aside_notice(path, kept), Notice, stacklevel=3)


def _listed(names: str | Sequence[str] | None) -> list[str] | None:
    return None if names is None else list(dict.fromkeys([names] if isinstance(names, str) else names))
