"""A sweep as one file for an essay: a figure."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from memetics.core.errors import InputError, option
from memetics.records.atomic_write import AnyPath
from memetics.records.folder import file_to_write
from memetics.sweeps.tables import RUNS, SUMMARY
from memetics.viz.figures.exports import check_export
from memetics.viz.figures.style import FORMATS, PRINT_DPI, Sheet, save_figure


def export_sweep(
    plot: Callable[..., Sheet],
    file: AnyPath,
    *,
    measures: Any = None,
    along: str | None = None,
    figure: str | None = None,
    dpi: int | None = None,
    **others: Any,
) -> tuple[Path, Sheet]:
    """Write what a sweep's `plot` draws, by the file's ending. Gives the file and the figure."""
    if file_to_write(file, "figure.png").suffix[1:].lower() not in FORMATS:
        raise InputError(
            f"A sweep is exported as a figure, so {file} must end in png, svg or pdf. "
            f"Its tables are {SUMMARY} and {RUNS}, in its folder."
        )
    for name in (name for name, value in others.items() if value is not None):
        raise InputError(f"{option(name)} does not apply to a sweep.", parameter=name)
    path = check_export(file, dpi=dpi)
    sheet = plot(kind=figure, measures=measures, along=along)
    save_figure(sheet, path, dpi=dpi or PRINT_DPI)
    return path, sheet
