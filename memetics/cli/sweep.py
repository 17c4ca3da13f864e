"""`memetics sweep`: many runs over a design."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from memetics.cli import FAILED
from memetics.cli.flags import WithParameters, given
from memetics.cli.output import json_option, print_notices, print_result, progress_bar
from memetics.core.errors import InputError, quoted
from memetics.core.phrases import counted

if TYPE_CHECKING:
    from memetics.sweeps.forecast import Forecast
    from memetics.sweeps.results import Sweep


@click.command("sweep", cls=WithParameters)
@click.argument("file", required=False)
@click.option(
    "--out", metavar="DIR", help="Its folder. The same command resumes it. [default one under sweeps/]"
)
@click.option(
    "--vary",
    multiple=True,
    metavar="NAME=VALUES",
    help="Such as rivalry=0:1:11 or rule=fermi,best. Repeat it.",
)
@click.option("--replicates", metavar="N", help="Runs of each cell. [default 10, or 2 if points are sampled]")
@click.option("--design", metavar="NAME", help="grid, hypercube or sobol. [default grid]")
@click.option("--samples", metavar="N", help="The size of a hypercube or a Sobol design. [default 64]")
@click.option("--seed", metavar="N", help="Decides each replicate's seed, and sampled points. [default 1]")
@click.option("--scenario", metavar="NAME", help="The scenario to start from: a name, a file or a token.")
@click.option("--every", metavar="N", help="Keep only every Nth step in the time series.")
@click.option(
    "--workers", type=int, metavar="N", help="Processes on this machine. [default one for each core]"
)
@click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster with this scheduler.")
@click.option("--dry-run", is_flag=True, help="Check the sweep, and say how long and how large it would be.")
@click.option("--yes", is_flag=True, help="Do not ask before finished runs are dropped from the tables.")
@json_option
@click.pass_context
def command(
    ctx: click.Context,
    file: str | None,
    out: str | None,
    vary: Sequence[str],
    workers: int | None,
    scheduler: str | None,
    dry_run: bool,
    yes: bool,
    as_json: bool,
    **flags: Any,
) -> None:
    """Run many societies over a range of parameters, or resume doing so.

    FILE is a sweep file, or a scenario's name to go with --vary. Flags override it, and a parameter's
    own flag fixes it in every run.
    """
    settings = {
        key: flags.pop(key) for key in ("replicates", "design", "samples", "seed", "scenario", "every")
    }
    settings |= {"vary": _varied(vary), "fixed": given(flags)}
    from memetics.parameters.values import tidy_keys
    from memetics.records.atomic_write import as_path
    from memetics.runs.resolve import is_sweep
    from memetics.sweeps.axes import check_given
    from memetics.sweeps.browsing import usual_name
    from memetics.sweeps.forecast import forecast, would_drop
    from memetics.sweeps.running import plan_at, sweep, worker_count

    folder = None if out is None else as_path(out)
    if not (file or vary or settings["scenario"] or settings["replicates"] or (folder and is_sweep(folder))):
        raise InputError("Give a sweep file, or something to vary, as in --vary rivalry=0:1:11.")
    plan = plan_at(folder, file, **settings)
    for name, values in tidy_keys(settings["vary"]).items():
        check_given(name, values)
    if folder is None:
        folder = as_path(file if file and is_sweep(as_path(file)) else usual_name(plan))
    if dry_run:
        _print_forecast(forecast(plan, folder, worker_count(workers, scheduler)), as_json)
        return
    asked = None
    if not (yes or as_json) and _can_ask() and (asked := would_drop(plan, folder)):
        print_notices([asked])
        if not click.confirm("Go on?", err=True):
            raise InputError(f"Nothing was changed in {folder}. Give --out another folder for this sweep.")

    def notify(notice: str) -> None:
        print_notices([notice] if notice != asked else [])

    try:
        with progress_bar("Runs") as progress:
            result = sweep(
                plan, out=folder, workers=workers, scheduler=scheduler, progress=progress, notify=notify
            )
    except KeyboardInterrupt:
        print_notices(["The finished runs are saved, and the same command resumes."])
        raise
    _print_sweep(result, as_json)
    if result.failed:
        ctx.exit(FAILED)


def _can_ask() -> bool:
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stderr))


def _varied(flags: Sequence[str]) -> dict[str, str]:
    values: dict[str, str] = {}
    for flag in flags:
        name, equals, text = flag.partition("=")
        if not equals:
            raise InputError(f"--vary takes NAME=VALUES, such as rivalry=0:1:11, and not {quoted(flag)}.")
        if name in values:
            raise InputError(f"--vary gives {quoted(name)} twice. List all its values in one.")
        values[name] = text
    return values


def _print_forecast(forecast: Forecast, as_json: bool) -> None:
    from memetics.engines.cost import duration_in_words, size_in_words

    print_notices(forecast.notices)
    size = f"{counted(forecast.runs, 'run')} in {counted(forecast.cells, 'cell')}"
    lines = [f"{size}; {forecast.to_compute:,} to compute."]
    if forecast.to_compute:
        time, disk = duration_in_words(forecast.seconds), size_in_words(forecast.disk_bytes)
        lines += [f"That takes about {time} with {counted(forecast.workers, 'worker')}, and {disk} of disk."]
    print_result(as_json, {**forecast._asdict(), "computed": 0, "failed": 0}, *lines)


def _print_sweep(result: Sweep, as_json: bool) -> None:
    facts = {"runs": result.plan.runs, "computed": result.computed, "failed": result.failed}
    names = (*result.FIGURES, "summary.csv", "runs.csv", "sensitivity.csv", "failures.csv")
    print_result(
        as_json,
        {**facts, "folder": str(result.folder), "cells": result.plan.size, "digest": result.digest},
        "Runs: {runs:,}. Computed now: {computed:,}. Failed: {failed:,}.".format(**facts),
        f"In {result.folder}: {', '.join(name for name in names if (result.folder / name).exists())}",
    )
