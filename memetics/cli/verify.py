"""`memetics verify`: make a cited result again, and compare."""

from typing import Any

import click

from memetics.cli import FAILED
from memetics.cli.flags import rerun_options
from memetics.cli.output import json_option, print_result, progress_bar


@click.command()
@click.argument("source", metavar="RUN|TOKEN|ESSAY")
@click.option("--sample", metavar="N|all", help="How many of a sweep's runs to make again.  [default: 20]")
@click.option("--strict", is_flag=True, help="Exit with 1 if a sentence is unread.")
@rerun_options
@json_option
@click.pass_context
def command(ctx: click.Context, source: str, as_json: bool, **options: Any) -> None:
    """Check a run, a token, a figure, a sweep or a whole essay.

    An essay may be Markdown, HTML, LaTeX, plain text or .docx. Every token in it is run again, and every
    claim is compared with the result. Its sentence agrees, contradicts, or is unread: then it is shown
    beside what the token says, for you to judge. Put a token in quotes.
    """
    from memetics.citations.verifying import verify

    with progress_bar("Checking") as progress:
        report = verify(source, progress=progress, **options)
    print_result(as_json, report.as_dict(), report)
    if not report.ok:
        ctx.exit(FAILED)
