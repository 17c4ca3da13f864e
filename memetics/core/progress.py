"""What the argument `progress` stands for."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

Progress = Callable[[int, int], None]  # is told the work done, and the work in all


@contextmanager
def reporting(progress: bool | Progress | None, label: str) -> Iterator[Progress | None]:
    """A function as it is, or for True one that draws a bar with the time left."""
    if callable(progress) or not progress:
        yield progress or None
        return
    from rich import console
    from rich import progress as bars

    columns = (label, bars.BarColumn(), bars.MofNCompleteColumn(), bars.TimeRemainingColumn(), "left")
    with bars.Progress(
        *columns, console=console.Console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
