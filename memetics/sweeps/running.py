"""`sweep`: carry out a plan, or what is left of it."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from memetics.core.errors import Advice, InputError
from memetics.core.progress import reporting
from memetics.engines.cost import size_of
from memetics.engines.fast import usable_cores
from memetics.engines.simulation import Progress
from memetics.engines.when_to_compile import expect_rounds
from memetics.games.interface import Game
from memetics.parameters.schema import Parameters
from memetics.parameters.tokens import write_token
from memetics.parameters.versions import DYNAMICS
from memetics.records.atomic_write import AnyPath, as_path, remove_file
from memetics.records.wording import printable
from memetics.runs.resolve import is_sweep, sweep_folder
from memetics.sweeps import cluster, edits, local, series
from memetics.sweeps.axes import whole_number
from memetics.sweeps.designs import CASE
from memetics.sweeps.folder import LEDGER, check_folder, locked, read_own_names, read_plan, write_manifest
from memetics.sweeps.ledger import Ledger, open_ledger
from memetics.sweeps.local import Job
from memetics.sweeps.outcomes import Failure, Outcome, OwnRun, attempt
from memetics.sweeps.own_code import OwnCode
from memetics.sweeps.own_names import OwnNames
from memetics.sweeps.plan import Plan, in_words, key_of
from memetics.sweeps.plan_parser import plan_for
from memetics.sweeps.results import Sweep
from memetics.sweeps.stock import left_out_notices, take_stock
from memetics.sweeps.tables import (
    FAILURE_COLUMNS,
    FAILURES,
    SENSITIVITY,
    check_columns,
    csv_file,
    write_tables,
)

Notify = Callable[[str], None]

_LISTED_FAILURES = 10
_GOING_ON = Advice("the same command", "the same command", "“Resume”")


def print_notice(notice: str) -> None:
    """How a sweep speaks, unless it is given another way."""
    print(f"Notice: {notice}", file=sys.stderr)


def sweep(
    source: AnyPath | Plan | Mapping[str, Any] | None = None,
    /,
    *,
    out: AnyPath,
    vary: Mapping[str, Any] | None = None,
    fixed: Mapping[str, Any] | None = None,
    cases: Sequence[Mapping[str, Any]] | None = None,
    replicates: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: bool | Progress | None = None,
    stop: Callable[[], bool] | None = None,
    notify: Notify = print_notice,
    figures: bool = True,
    refresh: float = 60,
    game: Game | None = None,
    model: type | None = None,
    agent_class: type | None = None,
    rule: Callable[[Any], Any] | None = None,
    outcomes: Mapping[str, Callable[[Any], float]] | None = None,
    **settings: Any,
) -> Sweep:
    """Run a sweep into the folder `out`, or resume or extend the one that is there.

    `source` is a sweep file, a Plan or a scenario's name. `vary`, `fixed`, `cases`, `replicates` and the
    other keys of a sweep file (`scenario`, `design`, `samples`, `seed`, `every`, `title`) are laid over it.

    `workers` is the number of local processes, by default one for each core; with 1, all is done in this
    thread. `scheduler` is the address of a Dask scheduler to use in their place. `progress` is True for a
    bar, or a function that is told the runs done and the runs in all. `stop` is a function such as
    `threading.Event().is_set`; once it gives True, what is finished is saved and returned. The tables are
    rewritten every `refresh` seconds, or less often if they are large.

    If the design drops finished runs from the folder's tables, `notify` is told before anything is changed.

    Your own code: `game`, `model` (a subclass of SocietyModel, whose own keywords can be fixed or varied),
    `agent_class` and `rule`. Each function in `outcomes` is given the finished model, and returns a number.
    """
    folder = as_path(out)
    if game is not None and not isinstance(game := Parameters(game=game).game, Game):
        settings["game"], game = game, None  # a built-in one is a parameter like any other
    if rule is not None and not callable(rule):
        settings["rule"], rule = rule, None
    given = (game, model, agent_class, rule)
    own_code = OwnCode(*given, outcomes or {}) if outcomes or given != (None,) * 4 else None
    settings |= {"vary": vary, "fixed": fixed, "cases": cases, "replicates": replicates}
    plan = plan_at(folder, source, own_code, **settings)
    check_columns(plan)
    count = worker_count(workers, scheduler)
    check_folder(folder, plan)
    for notice in plan.check():
        notify(notice)
    with ExitStack() as stack:
        client = None if scheduler is None else stack.enter_context(cluster.connected(scheduler))
        stack.enter_context(locked(folder))
        earlier = check_folder(folder, plan)  # again, since another sweep may just have claimed it
        if earlier is None:
            write_manifest(folder, plan)
        elif (earlier.vary, earlier.samples) == (plan.vary, plan.samples) and earlier.varied == plan.varied:
            plan = replace(plan, points=earlier.points)
        ledger = stack.enter_context(open_ledger(folder / LEDGER))
        stack.enter_context(_reassuring(ledger, notify))
        if earlier is not None:
            for notice in left_out_notices(folder, plan, earlier, ledger):
                notify(notice)
            edits.recognise_tables(folder, earlier, ledger)
        work = _Work(folder, plan, ledger, notify, refresh)
        if earlier != plan:
            work.publish()
        finished = _finishing(work, min(count, work.left), client, stop or (lambda: False))
        interruption = None
        try:
            with closing(finished), reporting(progress, "Runs") as report:
                work.take(finished, report)
        except KeyboardInterrupt as error:
            interruption = error
        finally:
            series.write_part(folder, plan, ledger)
            work.publish()
        work.report()
        result = Sweep(folder, plan, work.computed)
        with edits.rewriting(folder, ledger, notify, [SENSITIVITY]):
            result.save_analysis(figures)
    if interruption:
        raise interruption
    return result


def plan_at(folder: Path | None, source: Any, own_code: OwnCode | None = None, /, **settings: Any) -> Plan:
    """The plan to carry out. With no file and nothing to vary, it is the one that the folder holds."""
    own_code = own_code or (source.own_code if isinstance(source, Plan) else None)
    if folder and is_sweep(folder):
        _check_code(folder, read_own_names(folder), own_code)
    if isinstance(source, str | os.PathLike) and is_sweep(source):
        source = read_plan(sweep_folder(source))
    elif (
        source is None and not (settings.get("vary") or settings.get("cases")) and folder and is_sweep(folder)
    ):
        source = read_plan(folder)
    if isinstance(source, Plan):
        _check_code("The plan", source.own, own_code)
    plan = plan_for(source, own_code, **settings)
    if plan.dynamics != DYNAMICS:
        raise InputError(
            f"The sweep has dynamics version {plan.dynamics}, and new runs would have {DYNAMICS}."
        )
    return plan


def _check_code(what: object, needed: OwnNames, own_code: OwnCode | None) -> None:
    given = str(OwnNames.of(own_code)) if own_code else ""
    if needed and str(needed) != given:
        lack = f"this is other code ({given})" if given else "holds none of it"
        raise InputError(
            f"{what} was made with own code ({needed}), and {lack}. "
            "To go on with it, give memetics.sweep the same code again."
        )


def worker_count(workers: int | None, scheduler: str | None) -> int:
    """Check a choice of local workers."""
    if scheduler is not None and workers is not None:
        raise InputError("Give workers or a scheduler, not both. A cluster has its own workers.")
    return usable_cores() if workers is None else whole_number("workers", workers, 1, local.MOST_WORKERS)


@contextmanager
def _reassuring(ledger: Ledger, notify: Notify) -> Iterator[None]:
    """When a file cannot be written, say that the work is not lost with it."""
    try:
        yield
    except OSError:
        if runs := len(ledger):
            notify(f"The finished runs ({runs:,}) are safe, and {_GOING_ON} goes on from them.")
        raise


class _Work:
    """The runs that a folder still lacks, and the saving of each."""

    def __init__(self, folder: Path, plan: Plan, ledger: Ledger, notify: Notify, refresh: float) -> None:
        self.folder, self.plan, self.ledger, self.notify = folder, plan, ledger, notify
        self._refresh = refresh
        self.to_do, damaged, notices = take_stock(folder, plan, ledger)
        self.left = int(self.to_do.sum())
        self.computed = 0
        self.failures: list[tuple[Job, Failure]] = []
        self._published = time.monotonic()
        self._publishing_seconds = 0.0
        self._said: set[str] = set()
        for notice in notices:
            notify(notice)
        for part in damaged:
            remove_file(part)

    def jobs(self) -> Iterator[Job]:
        """Replicate by replicate, so that a sweep that is stopped early covers its whole design."""
        plan, code = self.plan, self.plan.own_code
        for replicate, lacking in enumerate(self.to_do):
            for number in np.flatnonzero(lacking):
                cell = plan.cells[number]
                own = OwnRun(code, plan.keywords(cell)) if code and code.needs_model else None
                yield Job(cell, replicate, plan.parameters(cell, replicate), plan.every, own)

    def take(self, finished: local.Finished, progress: Progress | None) -> None:
        done = self.plan.runs - self.left
        if progress:
            progress(done, self.plan.runs)
        for job, result in finished:
            if isinstance(result, Failure):
                self.failures.append((job, result))
            else:
                self._save(job, result)
            done += 1
            if progress:
                progress(done, self.plan.runs)

    def publish(self) -> None:
        """Bring the tables up to date. Whatever was drawn from the old ones goes."""
        started = time.monotonic()
        with edits.rewriting(self.folder, self.ledger, self.notify):
            for name in (SENSITIVITY, *Sweep.FIGURES):
                remove_file(self.folder / name)
            count, digest = write_tables(self.folder, self.plan, self.ledger)
            self._write_failures()
        write_manifest(self.folder, self.plan, runs=count, failed=len(self.failures), digest=digest)
        self._published = time.monotonic()
        self._publishing_seconds = self._published - started

    def report(self) -> None:
        for job, failure in self.failures[:_LISTED_FAILURES]:
            cell = in_words({**job.cell, "replicate": job.replicate, "seed": job.parameters.seed})
            self.notify(f"The run with {cell} failed. {printable(failure.error)}")
        if self.failures:
            self.notify(
                f"{self.folder / FAILURES} lists all that failed. Resuming the sweep tries them again."
            )

    def _save(self, job: Job, outcome: Outcome) -> None:
        shown = dict(zip(self.plan.varied, self.plan.shown(job.cell), strict=True))
        shown.pop(CASE, None)
        self.ledger.add(key_of(job.cell), job.replicate, shown, outcome)
        self.computed += 1
        for notice in sorted({*outcome.notices} - self._said):
            self.notify(notice)
        self._said.update(outcome.notices)
        if self.ledger.waiting_bytes > series.PART_BYTES:
            series.write_part(self.folder, self.plan, self.ledger)
        if time.monotonic() - self._published > max(self._refresh, 100 * self._publishing_seconds):
            self._published = time.monotonic()
            with suppress(PermissionError):  # on Windows, a spreadsheet that has a table open holds it
                self.publish()

    def _write_failures(self) -> None:
        if not self.failures:
            remove_file(self.folder / FAILURES)
            return
        order = {key_of(cell): number for number, cell in enumerate(self.plan.cells)}
        self.failures.sort(key=lambda pair: (order[key_of(pair[0].cell)], pair[0].replicate))
        with csv_file(self.folder / FAILURES, [*self.plan.varied, *FAILURE_COLUMNS]) as write:
            for job, failure in self.failures:
                run = job.replicate, job.parameters.seed, write_token(job.parameters)
                write([*self.plan.shown(job.cell), *run, printable(failure.error)])


def _finishing(work: _Work, workers: int, client: Any, stopped: local.Stopped) -> local.Finished:
    if client is not None and work.left:
        return cluster.on_cluster(work.jobs(), stopped, client, work.notify)
    if workers <= 1:
        return local.in_this_process(work.jobs(), stopped)
    return local.in_processes(work.jobs(), stopped, workers, partial(_compile_once, work.plan))


def _compile_once(plan: Plan) -> None:
    """Fill the disk cache with a tiny run of each kind, so that the workers do not all compile the same."""
    first = plan.parameters(plan.cells[0])
    expect_rounds(plan.runs * first.steps * size_of(first).ties * first.rounds)
    names = ("game", "rule", "order", "luck")
    kinds = {tuple(map(cell.get, names)): cell for cell in plan.cells}
    for cell in () if plan.own.game else kinds.values():
        values = {name: getattr(plan.parameters(cell), name) for name in names}
        attempt(Parameters(**values, agents=16, steps=1, seed=0), 0)
