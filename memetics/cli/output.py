"""What commands print: results on stdout, and progress and notices on stderr."""

import json
import sys
from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager
from typing import Any

import click

from memetics.core.json_values import for_json
from memetics.core.progress import reporting

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object and nothing else.")


def print_json(result: Mapping[str, Any]) -> None:
    """Print one JSON object. An empty measure is null."""
    click.echo(json.dumps(for_json(result), allow_nan=False))


def print_result(as_json: bool, facts: Mapping[str, Any], *lines: object) -> None:
    """Print a command's result: the facts under `--json`, and else the lines."""
    if as_json:
        print_json(facts)
    else:
        click.echo("\n".join(map(str, lines)))


def print_notices(notices: Iterable[str]) -> None:
    """Tell the user what was ignored or changed."""
    for notice in notices:
        click.echo(f"Notice: {notice}", err=True)


def progress_bar(label: str) -> AbstractContextManager[Any]:
    """A bar that is drawn only on a terminal. Call what it yields with (done, total)."""
    return reporting(sys.stderr.isatty() or (lambda done, total: None), label)
