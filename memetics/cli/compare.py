"""`memetics compare`: two runs side by side."""

from typing import Any

import click

from memetics.cli.flags import rerun_options
from memetics.cli.output import json_option, print_result, progress_bar


@click.command()
@click.argument("first")
@click.argument("second")
@click.option(
    "--replicates", type=int, metavar="N", help="Repeat both on the same N seeds, and give intervals."
)
@click.option(
    "--claim", "claims", multiple=True, metavar="MEASURE@STEP", help="Compare this. May be repeated."
)
@rerun_options
@json_option
def command(first: str, second: str, as_json: bool, **options: Any) -> None:
    """Show how two runs differ, in parameters and in measures.

    Each is a record's folder, its id, or a token (in quotes). To cite a difference, use
    `memetics cite FIRST --versus SECOND`.
    """
    from memetics.citations.comparing import compare

    with progress_bar("Steps") as progress:
        comparison = compare(first, second, progress=progress, **options)
    print_result(as_json, comparison.as_dict(), comparison)
