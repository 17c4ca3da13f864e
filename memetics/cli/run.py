"""`memetics run`: make a run, say what happened, and save its record."""

from __future__ import annotations

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click

from memetics.cli import FAILED
from memetics.cli.flags import WithParameters, given, threads_option
from memetics.cli.output import json_option, print_json, print_notices, progress_bar

if TYPE_CHECKING:
    from memetics.api import PlannedRun, Run


@click.command("run", cls=WithParameters)
@click.argument("scenario", required=False)
@click.option("--out", metavar="DIR", help="A new or empty folder for the record. [default runs/<id>]")
@click.option("--engine", metavar="fast|plain", help="plain is ordinary Mesa. It changes no result.")
@threads_option
@click.option("--allow-large", is_flag=True, help="Go ahead with a token or record that asks for a huge run.")
@json_option
@click.pass_context
def command(
    ctx: click.Context,
    scenario: str | None,
    out: str | None,
    engine: str | None,
    threads: int | None,
    allow_large: bool,
    as_json: bool,
    **flags: Any,
) -> None:
    """Run a society and save its record.

    SCENARIO is a name from `memetics scenarios`, a TOML file, a token (in quotes) or a record's folder.
    Flags override it.
    """
    values = given(flags)
    from memetics.api import plan
    from memetics.records.folder import check_folder

    planned = plan(scenario, allow_large=allow_large, **values)
    check_folder(out, planned.parameters)
    print_notices(planned.notices)
    with progress_bar("Steps") as progress:
        run = planned.carry_out(engine, threads, progress)
    print_notices(run.record.notices)
    try:
        run.save(out)
    except (OSError, ValueError):
        click.echo(f"The run was not saved. This token repeats it: {run.token}", err=True)
        raise
    if as_json:
        print_json(_facts(run))
    else:
        _print_summary(run, planned)
    if run.reproduced is False:
        ctx.exit(FAILED)


def _facts(run: Run) -> dict[str, Any]:
    return {
        "ok": run.reproduced is not False,
        "id": run.id,
        "token": run.token,
        "digest": run.digest,
        "reproduced": run.reproduced,
        "parameters": run.parameters.stated(),
        "final": run.final,
        "invented": [asdict(each) for each in run.invented],
        "inventions_lived": run.record.inventions_lived,
        "folder": str(run.folder),
        "summary": run.summary().splitlines(),
        "notices": run.record.notices,
    }


def _print_summary(run: Run, planned: PlannedRun) -> None:
    heading, *sentences = run.summary().splitlines()
    click.secho(heading, bold=True)
    for sentence in sentences:
        click.echo(f"  {sentence}")
    click.echo(f"\nRecord: {run.folder} (look at overview.png first)\nToken:  {run.token}")
    if run.reproduced:
        click.echo(f"Reproduced: the digest is {run.digest}, as cited.")
    elif run.reproduced is False:
        click.echo(f"NOT reproduced: the digest is {run.digest}, and {planned.digest} was cited.")
