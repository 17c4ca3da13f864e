"""Analyses from Python, such as `memetics.analyse.table(rivalry=0.7)` and `memetics.analyse.story(run)`.

Each returns an `Analysis`. A run may be given as a Run, a model, a record's folder, an id or a token.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, ParamSpec

import pandas as pd

from memetics.analysis import writing
from memetics.analysis.exact import equilibria as _equilibria
from memetics.analysis.exact import fixation as _fixation
from memetics.analysis.exact import immunomemes as _immunomemes
from memetics.analysis.exact import notation as _notation
from memetics.analysis.exact import strategies as _strategies
from memetics.analysis.readable import readable
from memetics.analysis.report import Report
from memetics.analysis.runs import family_tree as _family_tree
from memetics.analysis.runs import knockouts as _knockouts
from memetics.analysis.runs import lineages as _lineages
from memetics.analysis.runs import notation as _run_notation
from memetics.analysis.runs import outbreaks as _outbreaks
from memetics.analysis.runs import robust as _robust
from memetics.analysis.runs import story as _story
from memetics.analysis.runs import well_mixed as _well_mixed
from memetics.analysis.runs import why as _why
from memetics.core.errors import InputError, unknown
from memetics.records.atomic_write import AnyPath, as_path, whole_file
from memetics.records.folder import file_to_write

if TYPE_CHECKING:
    from memetics.viz.figures.style import Sheet

FORMATS = ("png", "svg", "pdf", "csv", "md")

_Arguments = ParamSpec("_Arguments")


class Analysis(Report):
    """What an analysis found: `title`, `caption`, `sentences`, `tables`, `values`, and a figure on demand."""

    def table(self, name: str | None = None) -> pd.DataFrame:
        """One of the `tables`, by default the main one."""
        if name is not None and name not in self.tables:
            raise unknown("table", name, self.tables, "in this analysis")
        return self.tables[name or next(iter(self.tables))]

    def figure(self) -> Sheet:
        """A new matplotlib figure, with the caption under it."""
        from memetics.viz.figures.analyses import draw

        return draw(self)

    def data(self) -> dict[str, Any]:
        """Everything as plain data, ready for JSON. A table is a list of rows, and an empty cell is None."""
        return writing.as_data(self)

    def markdown(self, table: str | None = None) -> str:
        """The sentences with their tokens, the tables that are `shown` or the one named, and a caption."""
        names = [table] if table else self.shown
        return writing.as_markdown(self, [readable(self, name, self.table(name)) for name in names])

    def text(self, table: str | None = None) -> str:
        """The same for a terminal, with long tables cut short unless one is named."""
        tables = {name: self.table(name) for name in ([table] if table else self.shown)}
        return writing.as_text(self, tables, whole=bool(table))

    def as_bytes(self, format: str, table: str | None = None) -> bytes:
        """The contents of a file in one of FORMATS, with the caption. A CSV file holds one table."""
        if format not in FORMATS:
            raise unknown("format", format, FORMATS)
        if format == "csv":
            return writing.as_csv(self, self.table(table))
        if format == "md":
            return self.markdown(table).encode("utf-8")
        from memetics.viz.figures.style import figure_bytes

        return figure_bytes(self.figure(), format)

    def save(self, file: AnyPath, table: str | None = None) -> Path:
        """Write a figure (.png, .svg, .pdf), a table (.csv) or the text (.md), with the caption."""
        path = checked_target(file)
        contents = self.as_bytes(path.suffix[1:].lower(), table)
        with whole_file(path) as opened:
            opened.write(contents)
        return path

    def __repr__(self) -> str:
        return self.text()

    def _repr_html_(self) -> str:
        return writing.as_html(self)


def checked_target(file: AnyPath) -> Path:
    """The path of a file that an analysis can be saved to."""
    path = as_path(file)
    if path.suffix[1:].lower() not in FORMATS:
        raise InputError(f"{path} must end in one of {', '.join('.' + format for format in FORMATS)}.")
    return file_to_write(path, "analysis.md")


def _presented(find: Callable[_Arguments, Report]) -> Callable[_Arguments, Analysis]:
    @wraps(find)
    def analysis(*arguments: _Arguments.args, **options: _Arguments.kwargs) -> Analysis:
        return Analysis(**vars(find(*arguments, **options)))

    return analysis


table = _presented(_strategies.table)
replies = _presented(_strategies.replies)
alike = _presented(_strategies.alike)
exploit = _presented(_strategies.exploit)
equilibria = _presented(_equilibria.equilibria)
flow = _presented(_equilibria.flow)
fixation = _presented(_fixation.fixation)
shares = _presented(_fixation.shares)
immunomemes = _presented(_immunomemes.immunomemes)
notation = _presented(_notation.notation)

story = _presented(_story.story)
why = _presented(_why.why)
robust = _presented(_robust.robust)
outbreak = _presented(_outbreaks.outbreak)
muller = _presented(_lineages.muller)
family_tree = _presented(_family_tree.family_tree)
well_mixed = _presented(_well_mixed.well_mixed)
knockout = _presented(_knockouts.knockout)
notation_at = _presented(_run_notation.notation_at)
