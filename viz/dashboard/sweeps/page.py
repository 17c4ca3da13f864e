"""The Sweeps page: open or run a sweep, and go from any cell to one of its runs."""

from functools import partial

import solara

from memetics.core.errors import InputError
from memetics.core.phrases import capital, counted, joined
from memetics.engines.cost import estimate
from memetics.parameters.tokens import read_token
from memetics.parameters.values import as_text
from memetics.records.wording import PLACES, parameter_in_words
from memetics.sweeps.browsing import Spot
from memetics.sweeps.plotting import caveats_of, panel_for
from memetics.sweeps.tables import RUNS, SUMMARY
from memetics.viz.dashboard.jobs import Wait
from memetics.viz.dashboard.kit import Button, Field, Form, tag
from memetics.viz.dashboard.limits import MOST_WAIT
from memetics.viz.dashboard.parts import Download, File, Prose
from memetics.viz.dashboard.session import Session, use_session
from memetics.viz.dashboard.sweeps.citation import CiteSweep
from memetics.viz.dashboard.sweeps.diagram import MOST_SPOTS, Diagram
from memetics.viz.dashboard.sweeps.figure import SweepFigure
from memetics.viz.dashboard.sweeps.listing import SweepList
from memetics.viz.dashboard.sweeps.new_sweep import NewSweep
from memetics.viz.dashboard.sweeps.sweep_state import Opened, SweepState
from memetics.viz.figures.style import FORMATS, figure_bytes

_PICKS = {"typical": "its most typical run", "lowest": "its lowest run", "highest": "its highest run"}


@solara.component
def Sweeps() -> None:
    state = use_session().keep(SweepState)
    solara.use_effect(state.search, [])
    opened = state.opened.result
    with tag("div", class_="page beside sweeps"):
        with tag("section", class_="card", aria_label="The sweep"):
            with tag("div", class_="heading"):
                tag("h2", _title(opened) if opened else "Sweeps")
                Wait(state.opened)
            if opened:
                _Unfinished(state, opened)
                _Landscape(state, opened)
            elif not (state.opened.task or state.searching.task):
                Prose(
                    [
                        "One run can be luck. A sweep makes many, over a range of settings and with several "
                        "seeds for each, and shows where cooperation holds and where it fails.",
                        "Start one, and its phase diagram appears here. Each cell leads to a run to watch.",
                    ]
                )
        with tag("div", class_="stack aside"):
            NewSweep(state)
            SweepList(state)


@solara.component
def _Unfinished(state: SweepState, opened: Opened) -> None:
    sweep, job = opened.sweep, state.progress_of(opened.name)
    with tag("div", class_="heading", hidden=sweep.finished):
        if not sweep.finished:
            count = f"{sweep.done:,} of {counted(sweep.plan.runs, 'run')}"
            tag(
                "p",
                f"{'Still running' if job else 'Unfinished'}: the diagram has {count}.",
                class_="unfinished",
            )
            if job:
                Wait(job)
            elif not sweep.plan.own:
                Button("Resume", partial(state.resume, opened.name))


@solara.component
def _Landscape(state: SweepState, opened: Opened) -> None:
    session, view = use_session(), state.view.texts
    sweep, land, words = opened.sweep, opened.land, opened.words
    plan, names = sweep.plan, list(land.axes)
    x = view["across"] if view.get("across") in names else next(iter(names), "")
    rest = [name for name in names if name != x]
    y = view["up"] if view.get("up") in rest else next(iter(rest), "")
    levels = {
        name: {as_text(each): each for each in land.axes[name]}
        for name in rest
        if name != y and not plan.samples
    }
    held = {name: each.get(view.get(f"with_{name}", ""), land.axes[name][0]) for name, each in levels.items()}
    pick = view["pick"] if view.get("pick") in _PICKS else "typical"

    def labelled(axes: list[str]) -> tuple[tuple[str, str], ...]:
        return tuple((name, words.label(name)) for name in axes)

    panels = {result: panel_for(plan, result) for result in opened.results}
    results = tuple((result, f"{panel.name}, {panel.note}") for result, panel in panels.items())
    fields = [
        Field("result", "Show", "choice", opened.result, "The end is the last tenth of the steps.", results),
        Field(
            "pick",
            "A cell opens",
            "choice",
            pick,
            "The most typical run is the nearest to the mean.",
            tuple(_PICKS.items()),
        ),
        Field("across", "Across", "choice", x, choices=labelled(names), hidden=len(names) < 3),
        Field("up", "Up", "choice", y, choices=labelled(rest), hidden=len(names) < 3),
        *(
            Field(
                f"with_{name}",
                words.label(name),
                "choice",
                as_text(held[name]),
                words.help(name),
                tuple((text, words.value(name, value)) for text, value in each.items()),
            )
            for name, each in levels.items()
        ),
    ]
    with tag("div", class_="options"):
        Form(fields, on_change=state.choose)
    spots = land.section(held)
    Diagram(
        land,
        spots[:MOST_SPOTS],
        [x, y],
        panels[opened.result],
        words,
        bool(plan.samples),
        partial(_watch, session, opened, pick),
    )
    tag("p", _note(opened, len(spots)), class_="muted")
    Download(_files(opened))
    SweepFigure(opened)
    CiteSweep(opened, spots[:MOST_SPOTS], state.view)


def _note(opened: Opened, cells: int) -> str:
    notes = [
        "Click a cell to watch its run, or reach it with the arrow keys and press Enter.",
        opened.words.with_fixed(f"Means over {opened.replicates}") + ".",
        f"Only the first {MOST_SPOTS:,} of {cells:,} cells are drawn." * (cells > MOST_SPOTS),
        *caveats_of(opened.sweep.plan),
    ]
    return " ".join(filter(None, notes))


def _title(opened: Opened) -> str:
    plan, axes = (
        opened.sweep.plan,
        [parameter_in_words(name, opened.words.societies) for name in opened.land.axes],
    )
    place = PLACES.get(opened.result.rpartition("_")[2], "")
    parts = (capital(panel_for(plan, opened.result).name), place, f"by {joined(axes)}" * bool(axes))
    return plan.title or " ".join(filter(None, parts))


def _watch(session: Session, opened: Opened, pick: str, spot: Spot) -> None:
    with session.reporting():
        if not spot.tokens:
            raise InputError("This cell has no run yet.")
        for graph in opened.sweep.plan.graphs.values():
            session.add_graph(graph)
        is_quick = estimate(read_token(spot.tokens[pick]).parameters).seconds <= MOST_WAIT
        session.watch(spot.tokens[pick], None if is_quick else 0)


def _files(opened: Opened) -> list[File]:
    def figure(ending: str) -> bytes:
        return figure_bytes(opened.sweep.plot(opened.result), ending)

    folder = opened.sweep.folder
    stem = folder.absolute().name
    tables = {
        SUMMARY: ("Cells (CSV)", "A row for each cell."),
        RUNS: ("Runs (CSV)", "A row for each run, with its token."),
    }
    return [
        *(
            File(f"Figure ({ending.upper()})", f"{stem}-{opened.result}.{ending}", partial(figure, ending))
            for ending in FORMATS
        ),
        *(
            File(label, f"{stem}-{name}", (folder / name).read_bytes, about)
            for name, (label, about) in tables.items()
        ),
    ]
