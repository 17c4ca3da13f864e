"""Runs from Python: `memetics.run`, `memetics.load` and the `Run` that they return."""

from __future__ import annotations

import base64
import html
import warnings
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from memetics.core.errors import InputError, Notice
from memetics.core.progress import reporting
from memetics.engines.cost import check_affordable
from memetics.parameters.scenarios import parameters_for
from memetics.parameters.schema import Parameters
from memetics.parameters.signatures import lists_parameters
from memetics.parameters.tokens import run_id
from memetics.records.atomic_write import AnyPath
from memetics.records.folder import (
    check_folder,
    edited_files,
    load_record,
    record_folder,
    save_record,
)
from memetics.records.inventions import Invention
from memetics.records.parquet_tables import agent_batches, as_frame, tie_batches
from memetics.records.record import Record
from memetics.records.summary import summary
from memetics.runs.resolve import is_run, resolve
from memetics.runs.simulate import simulate

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd
    from matplotlib.figure import Figure

    from memetics.engines.simulation import Progress


class Summary(str):
    """Text that a prompt or a notebook shows as it is, without quotes."""

    __repr__ = str.__str__


class Run:
    """A finished run: its tables, and the ways to draw, save and cite it."""

    def __init__(self, record: Record, folder: Path | None = None, reproduced: bool | None = None) -> None:
        if not isinstance(record, Record):
            raise InputError(
                "Run takes a record, such as model.record(). To open a folder, use memetics.load."
            )
        self.record = record
        self.folder = folder  # where it was last saved, or loaded from
        self.reproduced = reproduced  # whether it gave the digest of the token or record that it repeats

    @property
    def steps(self) -> pd.DataFrame:
        """The measures by `step`, with step 0 first."""
        return self._own_tables[0]

    @property
    def memes(self) -> pd.DataFrame:
        """The share of each meme, by step, game, society and audience."""
        return self._own_tables[1]

    @property
    def invented(self) -> tuple[Invention, ...]:
        """The invented memes that ever held 5% of an audience, in the order in which they first did."""
        return self.record.invented

    @cached_property
    def agents(self) -> pd.DataFrame:
        """A row for each agent at each step, or at evenly spaced steps if the run is large."""
        return as_frame(agent_batches(self.record))

    @cached_property
    def ties(self) -> pd.DataFrame:
        """Every tie at step 0, then a row for each time that shunning moved one."""
        return as_frame(tie_batches(self.record))

    @property
    def id(self) -> str:
        """A hash of everything that decides the run."""
        return self.record.id

    @property
    def token(self) -> str:
        """One line that is enough to repeat the run."""
        return self.record.token

    @property
    def digest(self) -> str:
        """A hash of all that happened, which is the same on every machine."""
        return self.record.digest

    @property
    def parameters(self) -> Parameters:
        """All that decides the run. `parameters.stated()` gives them as a dictionary."""
        return self.record.parameters

    @property
    def final(self) -> dict[str, float]:
        """The last row of `steps`."""
        return self.record.steps.tail(1).to_dict("records")[0]

    def summary(self) -> str:
        """What happened, in plain words."""
        return Summary("\n".join(summary(self.record)))

    def graph(self, step: int | None = None) -> nx.Graph:
        """The graph at a step, by default the last, with each agent's memes as attributes."""
        from memetics.viz.figures.gephi import graph_with_memes

        return graph_with_memes(self.record, step)

    def plot(
        self,
        figure: str | None = None,
        *,
        step: int | None = None,
        locus: str | None = None,
        audience: str | None = None,
        measures: str | Sequence[str] | None = None,
    ) -> Figure:
        """A matplotlib figure: overview, measures, societies, memes, graph or spread.

        `measures`, such as ["cooperation_within", "guard/kin"], are drawn in a single panel.
        """
        from memetics.viz.figures.runs import draw

        return draw(self.record, figure, step=step, locus=locus, audience=audience, measures=measures)

    def save(self, folder: AnyPath | None = None) -> Path:
        """Save the record in a new or empty folder, by default `runs/<id>`. Returns the folder."""
        from memetics.viz.figures.runs import overview_png

        self.folder = save_record(self.record, folder, overview_png)
        return self.folder

    def export(self, file: AnyPath, **options: Any) -> Path:
        """Write a file by its ending: png, svg, pdf, gif, html, csv, graphml or gexf.

        The options are those of `memetics export`: figure, measures, table, step, locus, audience and dpi.
        """
        from memetics.viz.figures.exports import export

        return export(self.record, file, **options)

    def cite(self, style: str = "markdown", claim: str | Sequence[str] | None = None) -> str:
        """A citation. A claim such as "cooperation@160" is stated in it, and carried by its token."""
        from memetics.citations.citing import cite

        return cite(self.record, style=style, claims=() if claim is None else claim)

    @cached_property
    def _own_tables(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        """Copies, so that a user's added column or sorting never reaches a saved record or a citation."""
        return self.record.steps.copy(), self.record.memes.copy()

    def __repr__(self) -> str:
        return f"<Run {self.id}: {summary(self.record)[0].removesuffix('.')}>"

    def _repr_html_(self) -> str:
        from memetics.viz.figures.runs import overview_png

        first, *rest = map(html.escape, summary(self.record))
        picture = base64.b64encode(overview_png(self.record)).decode()
        return (
            f"<p><b>{first}</b></p><p>{'<br>'.join(rest)}</p><p><code>{html.escape(self.token)}</code></p>"
            f'<img alt="The overview of this run" width="720" src="data:image/png;base64,{picture}">'
        )


class PlannedRun(NamedTuple):
    """A run that has been checked and not yet made."""

    parameters: Parameters  # loaded
    digest: str | None  # what it must give, if it repeats a token or a record with nothing changed
    notices: tuple[str, ...] = ()

    def carry_out(
        self,
        engine: str | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
        **own: Any,
    ) -> Run:
        """Make the run."""
        record = simulate(self.parameters, engine=engine, threads=threads, progress=progress, **own).record()
        return Run(record, reproduced=None if self.digest is None else record.digest == self.digest)


def plan(scenario: Any = None, /, *, allow_large: bool = False, **values: Any) -> PlannedRun:
    """What `run` would do. A token or a record is someone else's wish, so a huge one must be allowed."""
    if not is_run(scenario):
        return PlannedRun(parameters_for(scenario, **values).loaded(), None)
    original = resolve(scenario, intact=False)
    parameters = parameters_for(original.parameters, **values).loaded()
    check_affordable(parameters, allow_large)
    if original.parameters.seed is None and values.get("seed") is None:
        cut = (
            "The token has no seed, so one was drawn. In a shell, a token that is not in quotes is cut at &."
        )
        return PlannedRun(parameters, None, (cut,))
    same = run_id(parameters, "") == run_id(original.parameters, "")
    return PlannedRun(parameters, original.digest if same else None)


@lists_parameters
def run(
    scenario: Any = None,
    *,
    engine: str | None = None,
    threads: int | None = None,
    out: AnyPath | None = None,
    progress: bool | Progress | None = False,
    allow_large: bool = False,
    agent_class: type | None = None,
    **parameters: Any,
) -> Run:
    """Run a named scenario, a TOML file, a token or a record again, with any parameters laid over it.

    The record is saved only if `out` names a folder. `progress` is True for a bar, or a function that is
    told the steps done and the steps in all. `agent_class` and a function as `rule` go to SocietyModel.
    """
    own = {"agent_class": agent_class} if agent_class else {}
    if callable(parameters.get("rule")):
        own["rule"] = parameters.pop("rule")
    planned = plan(scenario, allow_large=allow_large, **parameters)
    if out is not None:
        check_folder(out, planned.parameters)
    with reporting(progress, "Steps") as report:
        result = planned.carry_out(engine, threads, report, **own)
    for notice in (*planned.notices, *result.record.notices):
        warnings.warn(notice, Notice, stacklevel=2)
    if result.reproduced is False:
        warnings.warn(f"The digest is {result.digest}, not {planned.digest} as cited.", Notice, stacklevel=2)
    if out is not None:
        result.save(out)
    return result


def load(folder: AnyPath) -> Run:
    """The run in a record's folder, or with this id under runs/. It warns of any edited file."""
    record = load_record(folder)
    if edited := edited_files(folder):
        warnings.warn(f"Changed since {folder} was saved: {', '.join(edited)}.", Notice, stacklevel=2)
    return Run(record, record_folder(folder))
