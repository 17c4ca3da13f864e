"""What commands print: results on stdout, and progress and notices on stderr."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import click

from memetics.core.json_values import for_json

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


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """A bar with the time left, drawn only on a terminal. Call what it yields with (done, total)."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return

    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = ("{task.description}", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(), "left")
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
