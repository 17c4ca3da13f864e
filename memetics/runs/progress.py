"""What the argument `progress` stands for."""

from collections.abc import Iterator
from contextlib import contextmanager

from memetics.engines.simulation import Progress


@contextmanager
def reporting(progress: bool | Progress | None, label: str) -> Iterator[Progress | None]:
    """A function as it is, or for True one that draws a bar."""
    if callable(progress) or not progress:
        yield progress or None
        return
    from rich.progress import Progress as Bar

    with Bar(transient=True) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
