"""`memetics publish`: an essay as one web page."""

from typing import Any

import click

from memetics.cli import FAILED
from memetics.cli.flags import rerun_options
from memetics.cli.output import json_option, print_notices, print_result, progress_bar


@click.command()
@click.argument("essay")
@click.option("--to", metavar="FILE", help="The page to write.  [default: the essay's name, with .html]")
@click.option("--fragment", is_flag=True, help="Write only what goes into a blog's HTML editor.")
@click.option("--strict", is_flag=True, help="Refuse an unread sentence, and what cannot be checked.")
@click.option("--share-graph", is_flag=True, help="Put your own graph in the page, with its agents' names.")
@rerun_options
@json_option
@click.pass_context
def command(ctx: click.Context, essay: str, as_json: bool, **options: Any) -> None:
    """Publish an essay as one web page, whose numbers a reader can open and check.

    ESSAY is a file in Markdown, HTML, plain text or .docx. It is verified first, and refused if a claim
    fails or a sentence contradicts its token. The page needs no server, and fetches nothing.
    """
    from memetics.citations.publishing import NotPublishedError, publish

    try:
        with progress_bar("Checking") as progress:
            made = publish(essay, progress=progress, **options)
    except NotPublishedError as error:
        facts = {"ok": False, "error": str(error), "verification": error.report.as_dict()}
        print_result(as_json, facts, error)
        ctx.exit(FAILED)
    print_notices(made.notices)
    print_result(as_json, made.as_dict(), made)
