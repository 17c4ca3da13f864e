"""Verifying a sweep's folder: its tables against the plan, and a sample of its runs made again."""

from __future__ import annotations

import math
import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from memetics.citations.evidence.sweep_folders import sweep_at
from memetics.citations.verifying.options import ALL, Options
from memetics.citations.verifying.report import CONFIRMED, FAILED, UNCHECKED, Check, Verification
from memetics.core.errors import WHOLE_SWEEP, InputError
from memetics.core.phrases import counted
from memetics.engines.cost import Cost, estimate
from memetics.parameters.tokens import write_token
from memetics.sweeps import intervals
from memetics.sweeps.designs import Cell
from memetics.sweeps.outcomes import outcome_of
from memetics.sweeps.plan import in_words
from memetics.sweeps.results import Sweep
from memetics.sweeps.tables import ESTIMATE_ENDINGS, RUNS, SUMMARY
from memetics.sweeps.tokens import NEEDS_OWN_CODE, unchecked_outcomes

USUAL_SAMPLE = 20

_TABLE_SECONDS = 0.003  # for each cell
_WRITTEN_ERROR = 1e-9  # the tables hold 12 digits


class _Row(NamedTuple):
    """A row of `runs.csv`."""

    number: int
    cell: int
    replicate: int


def verify_sweep(source: Any, options: Options) -> Verification:
    """The sample is drawn by lot each time, so that no row is safe to alter."""
    sweep = sweep_at(source)
    if sweep.plan.own.code:
        return Verification((Check(UNCHECKED, NEEDS_OWN_CODE, sweep.token or ""),))
    options.check(Cost(sweep.plan.size * _TABLE_SECONDS))
    try:
        rows = _rows(sweep)
        _check_summary(sweep, rows)
    except InputError as error:
        return Verification((Check(FAILED, str(error), differs=("files",)),))
    size = len(rows) if options.sample == ALL else min(int(options.sample or USUAL_SAMPLE), len(rows))
    sample = sorted(random.sample(rows, size))
    plan, cells = sweep.plan, _by_cell(sample)
    options.check(sum((estimate(plan.parameters(plan.cells[n])) * len(cells[n]) for n in cells), Cost()))
    checks = []
    for done, row in enumerate(sample, 1):
        checks.append(_made_again(sweep, row))
        if options.progress:
            options.progress(done, size)
    return Verification(
        tuple(checks), size, f"Not verified: {sweep.folder} has no finished run.", _scope(sweep, size)
    )


def _rows(sweep: Sweep) -> list[_Row]:
    """Every row's place in the plan, if each is a run of the plan with that run's own seed and token."""
    plan, runs = sweep.plan, sweep.runs
    numbers = {_labels(plan.shown(cell)): number for number, cell in enumerate(plan.cells)}
    tokens: dict[int, str] = {}
    rows: dict[tuple[int, int], _Row] = {}
    table = runs[[*plan.varied, "replicate", "seed", "token", "digest"]].itertuples(index=False, name=None)
    for number, (*labels, replicate, seed, token, digest) in enumerate(table):
        cell = numbers.get(_labels(labels))
        if cell is None or (cell, replicate) in rows:
            raise InputError(f"Line {number + 2} of {RUNS} is no run of the sweep's plan, or is there twice.")
        if cell not in tokens:
            tokens[cell] = write_token(plan.parameters(plan.cells[cell]), version=plan.dynamics)
        own = tokens[cell].replace(f"&seed={plan.seed_of(0)}", f"&seed={seed}", 1)
        if seed != plan.seed_of(replicate) or token != f"{own}&digest={digest}":
            raise InputError(
                f"On line {number + 2} of {RUNS}, the seed, token and digest are not that run's."
            )
        rows[cell, replicate] = _Row(number, cell, replicate)
    return list(rows.values())


def _check_summary(sweep: Sweep, rows: list[_Row]) -> None:
    plan, summary, cells = sweep.plan, sweep.summary, _by_cell(rows)
    shown = summary[list(plan.varied)].to_numpy(object).tolist()
    if list(map(_labels, shown)) != [_labels(plan.shown(cell)) for cell in plan.cells]:
        raise InputError(f"{SUMMARY} does not list the cells of the sweep's plan, in order.")
    if list(summary["runs"]) != [len(cells.get(cell, ())) for cell in range(plan.size)]:
        raise InputError(f"{SUMMARY} and {RUNS} give different numbers of runs.")
    for name, is_share in plan.results.items():
        columns = [name + ending for ending in ESTIMATE_ENDINGS]
        present = [name in sweep.runs, *(column in summary for column in columns)]
        if not any(present):
            continue  # a later Memetics added it
        if not all(present):
            raise InputError(f"{SUMMARY} and {RUNS} do not both have the columns of {name}.")
        values = sweep.runs[name].tolist()
        for cell, stated in enumerate(summary[columns].to_numpy(float).tolist()):
            worked_out = intervals.estimate((values[row.number] for row in cells.get(cell, ())), is_share)
            for column, was, now in zip(columns, stated, worked_out, strict=True):
                if not _same(was, now):
                    raise InputError(
                        f"{SUMMARY} gives {column} as {was:.12g}{_with_values(plan.cells[cell])}, but the "
                        f"rows of {RUNS} give {now:.12g}. One of them was edited."
                    )


def _made_again(sweep: Sweep, row: _Row) -> Check:
    cell, stored = sweep.plan.cells[row.cell], sweep.runs.iloc[row.number]
    where = {"token": stored["token"], "line": row.number + 2, "place": f"{RUNS} line {row.number + 2}"}
    parameters = sweep.plan.parameters(cell, row.replicate)
    outcome = outcome_of(parameters)
    run = f"Replicate {row.replicate}{_with_values(cell)}"
    if outcome.digest != stored["digest"]:
        message = f"The results differ. {run} has the digest {stored['digest']}, and here {outcome.digest}."
        return Check(FAILED, message, differs=("results",), **where)
    for fault in _wrong_numbers(stored, zip(outcome.names, outcome.numbers, strict=True)):
        return Check(FAILED, f"{run} repeats, but {fault}.", differs=("files",), **where)
    numbers = "built-in numbers" if sweep.plan.own.outcomes else "numbers"
    return Check(CONFIRMED, f"{run} gave the same digest and {numbers} again.", **where)


def _wrong_numbers(stored: Mapping[str, Any], found: Iterable[tuple[str, float]]) -> Iterator[str]:
    for name, value in found:
        if name in stored and not _same(stored[name], value):
            yield f"its {name} is {value:.12g}, not {stored[name]:.12g}"


def _scope(sweep: Sweep, made: int) -> str:
    runs = counted(sweep.done, "run") + ("" if sweep.finished else f" (of {sweep.plan.runs:,} planned)")
    how_many = f"All of the sweep's {runs} were made again."
    if made < sweep.done:
        how_many = f"That is a sample, drawn by lot, of the sweep's {runs}; {WHOLE_SWEEP} every one."
    return (
        f"{how_many} Every row of {RUNS} fits the plan, and {SUMMARY} follows from it. "
        f"The time series, figures and sensitivity indices were not checked.{unchecked_outcomes(sweep.plan)}"
    )


def _by_cell(rows: Iterable[_Row]) -> dict[int, list[_Row]]:
    cells = defaultdict(list)
    for row in rows:
        cells[row.cell].append(row)
    return cells


def _labels(values: Iterable[Any]) -> tuple[Any, ...]:
    return tuple(None if isinstance(value, float) and math.isnan(value) else value for value in values)


def _with_values(cell: Cell) -> str:
    return f" with {in_words(cell)}" if cell else ""


def _same(was: float, now: float) -> bool:
    is_close = math.isclose(was, now, rel_tol=_WRITTEN_ERROR, abs_tol=_WRITTEN_ERROR)
    return is_close or (math.isnan(was) and math.isnan(now))
