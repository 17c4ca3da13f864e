"""The Sweeps page: open or run a sweep, and go from any cell to one of its runs."""

from collections.abc import Iterable
from functools import partial

import solara

from memetics.core.errors import InputError
from memetics.core.phrases import counted, joined
from memetics.engines.cost import estimate
from memetics.parameters.catalogue import catalogue
from memetics.parameters.tokens import read_token
from memetics.parameters.values import as_text
from memetics.records.wording import shortened
from memetics.sweeps.browsing import NEW_SWEEPS, Spot
from memetics.sweeps.plotting import panel_for
from memetics.sweeps.results import Sweep
from memetics.sweeps.tables import RUNS, SUMMARY
from memetics.viz.dashboard.jobs import Wait
from memetics.viz.dashboard.kit import Field, Form, tag
from memetics.viz.dashboard.limits import MOST_WAIT
from memetics.viz.dashboard.parts import Download, File, Prose, parameter_help
from memetics.viz.dashboard.session import Session, use_session
from memetics.viz.dashboard.sweeps.citation import CiteSweep
from memetics.viz.dashboard.sweeps.diagram import MOST_SPOTS, Diagram
from memetics.viz.dashboard.sweeps.sweep_state import NOTHING, Opened, SweepState
from memetics.viz.figures.style import FORMATS, figure_bytes

_VARIABLE = [name for name, entry in catalogue().items() if entry.kind != "text" and name != "seed"]
_PICKS = {"typical": "its most typical run", "lowest": "its lowest run", "highest": "its highest run"}
_TRIED = {
    "mixing": "0, 0.1, 0.2, 0.4",
    "mutation": "0, 0.005, 0.02, 0.05, 0.1",
    "slip": "0:0.2:5",
    "selection": "0, 1, 3, 10, 30",
    "agents": "100, 200, 400, 800",
    "degree": "4, 6, 8, 12",
    "graph": "ring, lattice, small-world",
}


@solara.component
def Sweeps() -> None:
    shelf = use_session().keep(SweepState)
    solara.use_effect(shelf.search, [])
    opened, names = shelf.opened.result, shelf.found.result
    with tag("div", class_="page beside sweeps"):
        with tag("section", class_="card", aria_label="The sweep"):
            with tag("div", class_="heading"):
                tag("h2", _title(opened) if opened else "Sweeps")
                Wait(shelf.opened)
            if opened:
                _Landscape(shelf, opened)
            elif not shelf.opened.task:
                Prose(
                    [
                        "One run can be luck. A sweep makes many, over a range of settings and with several "
                        "seeds for each, and shows where cooperation holds and where it fails.",
                        "Start one, and its phase diagram appears here. Each cell leads to a run to watch.",
                    ]
                )
        with tag("div", class_="stack aside"):
            with tag("section", class_="card"):
                tag("h2", "Open a sweep")
                if names:
                    choices = (("", "Choose a folder"),) * (not opened) + _pairs(names)
                    field = Field("sweep", "Folder", "choice", opened.name if opened else "", choices=choices)
                    Form([field], on_change=lambda values: shelf.open(values["sweep"]))
                elif names is not None:
                    tag(
                        "p",
                        "There is none under the folder in which the dashboard was started.",
                        class_="muted",
                    )
                Wait(shelf.found)
            _NewSweep(shelf)


@solara.component
def _NewSweep(shelf: SweepState) -> None:
    draft = {"steps": str(use_session().timeline.plan.steps)} | shelf.draft.value
    how = "A list such as 0, 0.1, 0.4, or FROM:TO:COUNT for evenly spaced values, such as 0:1:6."
    fields = []
    for axis, label, choices in (("x", "Vary", _VARIABLE), ("y", "And", [NOTHING, *_VARIABLE])):
        name = draft[axis] if draft[axis] in choices else choices[0]
        fields.append(Field(axis, label, "choice", name, parameter_help(name), _pairs(choices)))
        if name != NOTHING:
            key = f"{axis}_{name}"
            fields.append(
                Field(key, f"Values of {name}", value=draft.get(key, _usual_values(name)), help=how)
            )
    fields += [
        Field(
            "replicates", "Replicates", value=draft["replicates"], help="How many seeds to try in each cell."
        ),
        Field(
            "steps",
            "Steps",
            value=draft["steps"],
            help=parameter_help("steps"),
            hidden="steps" in (draft["x"], draft["y"]),
        ),
    ]
    with tag("section", class_="card", aria_label="Start a small sweep"):
        tag("h2", "Start a small sweep")
        tag("p", f"All else is as in the run on Watch. It is saved under {NEW_SWEEPS}/.", class_="muted")
        Form(fields, "Start the sweep", shelf.run, lambda values: shelf.draft.set(shelf.draft.value | values))
        Wait(shelf.running)


@solara.component
def _Landscape(shelf: SweepState, opened: Opened) -> None:
    session, view = use_session(), shelf.view.value
    sweep, land = opened.sweep, opened.land
    plan, names = sweep.plan, list(land.axes)
    x = view["x"] if view.get("x") in names else next(iter(names), "")
    rest = [name for name in names if name != x]
    y = view["y"] if view.get("y") in rest else next(iter(rest), "")
    levels = {
        name: {as_text(each): each for each in land.axes[name]}
        for name in rest
        if name != y and not plan.samples
    }
    held = {name: each.get(view.get(name, ""), land.axes[name][0]) for name, each in levels.items()}
    pick = view["pick"] if view.get("pick") in _PICKS else "typical"

    def change(values: dict[str, str]) -> None:
        if "result" in values:
            shelf.open(opened.name, values["result"])
        else:
            shelf.view.set(shelf.view.value | values)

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
        Field("x", "Across", "choice", x, choices=_pairs(names), hidden=len(names) < 3),
        Field("y", "Up", "choice", y, choices=_pairs(rest), hidden=len(names) < 3),
        *(
            Field(name, f"With {name}", "choice", as_text(held[name]), parameter_help(name), _pairs(each))
            for name, each in levels.items()
        ),
    ]
    with tag("div", class_="options"):
        Form(fields, on_change=change)
    spots = land.section(held)
    Diagram(
        land,
        spots[:MOST_SPOTS],
        [x, y],
        panels[opened.result],
        bool(plan.samples),
        partial(_watch, session, opened, pick),
    )
    tag("p", _note(sweep, len(spots)), class_="muted")
    Download(_files(opened))
    CiteSweep(opened, spots[:MOST_SPOTS])


def _note(sweep: Sweep, cells: int) -> str:
    plan = sweep.plan
    common = (plan.base | plan.fixed).items()
    fixed = shortened(
        joined([f"{name} {as_text(value)}" for name, value in common if name not in plan.varied]), 300
    )
    notes = [
        "Click a cell to watch its run, or reach it with the arrow keys and press Enter.",
        f"Means over {counted(plan.replicates, 'replicate')}{f', with {fixed}' * bool(fixed)}.",
        f"Unfinished: {sweep.done:,} of {plan.runs:,} runs. Starting the same sweep goes on from here."
        * (not sweep.finished),
        f"Only the first {MOST_SPOTS:,} of {cells:,} cells are drawn." * (cells > MOST_SPOTS),
    ]
    return " ".join(filter(None, notes))


def _title(opened: Opened) -> str:
    plan, axes = opened.sweep.plan, list(opened.land.axes)
    return plan.title or panel_for(plan, opened.result).name.capitalize() + f" by {joined(axes)}" * bool(axes)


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


def _pairs(names: Iterable[str]) -> tuple[tuple[str, str], ...]:
    return tuple((name, name) for name in names)


def _usual_values(name: str) -> str:
    entry = catalogue()[name]
    if name in _TRIED:
        return _TRIED[name]
    if entry.kind == "whole":
        return ", ".join(str(entry.default + step * max(entry.default // 2, 1)) for step in range(4))
    return {"switch": "off, on", "choice": ", ".join(entry.choices)}.get(entry.kind, "0:1:6")
