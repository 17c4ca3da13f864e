"""`memetics calibrate`: the engine against published results."""

from pathlib import Path
from typing import Any

import click

from memetics.cli import FAILED
from memetics.cli.output import json_option, print_result, progress_bar


@click.command("calibrate")
@click.option("--quick", is_flag=True, help="Run small versions, with fewer agents, steps and trials.")
@click.option("--case", "cases", metavar="NAME", multiple=True, help="Run only this case. May be repeated.")
@click.option(
    "--out", type=click.Path(file_okay=False, path_type=Path), metavar="DIR", help="Save figures here."
)
@click.option("--threads", type=int, metavar="N", help="How many checks run at once. It changes no result.")
@json_option
@click.pass_context
def command(ctx: click.Context, as_json: bool, **options: Any) -> None:
    """Compare the engine with published results.

    The cases are spatial-chaos, extinction, hubs, snowdrift, fixation, isothermal and cycle. Together they
    take a few minutes. It exits 1 if any check fails.
    """
    from memetics.experiments.calibration.running import calibrate

    with progress_bar("Checks") as progress:
        calibration = calibrate(progress=progress, **options)
    print_result(as_json, calibration.as_dict(), calibration)
    if not calibration.ok:
        ctx.exit(FAILED)
