"""The form that starts a sweep around the run on Watch."""

from collections.abc import Mapping, Sequence
from typing import Any

import solara

from memetics.core.errors import InputError, called, label_of, quoted, suggestion
from memetics.parameters.catalogue import catalogue
from memetics.parameters.schema import Parameters
from memetics.parameters.sources import HOW_TO_READ
from memetics.sweeps.browsing import plan_around
from memetics.sweeps.plan import Plan
from memetics.viz.dashboard.jobs import Wait
from memetics.viz.dashboard.kit import Field, Form, tag
from memetics.viz.dashboard.session import use_session
from memetics.viz.dashboard.sweeps.sweep_state import SweepState
from memetics.viz.dashboard.watch.settings import help_of, listed_values

_NOTHING = "nothing"
_FIRST = {"x": "rivalry", "y": "mixing", "replicates": "3"}
_WITH_SIDES = {"x": "board", "y": "solidarity", "y_solidarity": "0, 0.25, 0.5, 1"}
_WITH_SIDES |= {f"{axis}_mixing": "0.05, 0.1, 0.2, 0.4" for axis in "xy"}  # with 0 no sides would meet
_VARIABLE = [
    name for name, entry in catalogue().items() if entry.kind != "text" and name not in ("seed", *HOW_TO_READ)
]
_TRIED = {
    "mixing": "0, 0.1, 0.2, 0.4",
    "mutation": "0, 0.005, 0.02, 0.05, 0.1",
    "invention": "0, 0.25, 0.5, 1",
    "slip": "0:0.2:5",
    "selection": "0, 1, 3, 10, 30",
    "agents": "100, 200, 400, 800",
    "degree": "4, 6, 8, 12",
    "target": "5, 10, 15, 20",
    "hand": "5, 7, 9, 12",
    "goal": "2, 4, 8, 22",
    "graph": "ring, lattice, small-world",
}
_HOW = "A list such as 0, 0.1, 0.4, or FROM:TO:COUNT for evenly spaced values, such as 0:1:6."


@solara.component
def NewSweep(state: SweepState) -> None:
    session = use_session()
    run = session.timeline.plan
    first = _WITH_SIDES if run.games[0].side_size else {}
    draft = _FIRST | first | {"steps": str(run.steps)} | state.draft.texts
    societies = session.simulation.names

    def start(values: dict[str, Any]) -> None:
        session.message.set(None)
        with session.reporting():
            state.start(_plan(session.timeline.plan, values, societies))

    with tag("section", class_="card", aria_label="Start a small sweep"):
        tag("h2", "Start a small sweep")
        tag(
            "p",
            "All else is as in the run on Watch. Each design is saved as a sweep of its own.",
            class_="muted",
        )
        Form(_fields(draft, societies), "Start the sweep", start, state.draft.change)
        listed = {each.name for each in state.listed.value or ()}
        for name, job in state.following.value.items():
            if name not in listed:  # while it is being checked, and has no folder yet
                Wait(job)


def _fields(draft: Mapping[str, str], societies: Sequence[str]) -> list[Field]:
    fields, varied = [], []
    for axis, label, names in (("x", "Vary", _VARIABLE), ("y", "And", [_NOTHING, *_VARIABLE])):
        varied.append(name := draft[axis] if draft[axis] in names else _FIRST[axis])
        labels = {each: label_of(each, societies) for each in names}
        about = help_of(catalogue()[name], societies) if name != _NOTHING else ""
        fields.append(Field(axis, label, "choice", name, about, tuple(labels.items())))
        if name != _NOTHING:
            key, choices = f"{axis}_{name}", listed_values(catalogue()[name])
            how = f"A list of any of {', '.join(choices)}." if choices else _HOW
            fields.append(
                Field(key, f"Values of {labels[name]}", value=draft.get(key, _usual_values(name)), help=how)
            )
    return [
        *fields,
        Field(
            "replicates", "Replicates", value=draft["replicates"], help="How many seeds to try in each cell."
        ),
        Field(
            "steps", "Steps", value=draft["steps"], help=catalogue()["steps"].help, hidden="steps" in varied
        ),
    ]


def _plan(run: Parameters, values: Mapping[str, str], societies: Sequence[str]) -> Plan:
    names = [values[axis] for axis in "xy" if values[axis] != _NOTHING]
    if len(set(names)) < len(names):
        label = label_of(names[0], societies)
        raise InputError(f"Both axes are “{label}”. Choose two different parameters, or only one.")
    vary = {
        name: _typed_values(name, values[f"{axis}_{name}"]) for axis, name in zip("xy", names, strict=False)
    }
    steps = {} if "steps" in vary else {"steps": values["steps"]}
    try:
        return plan_around(run, vary, values["replicates"], **steps)
    except InputError as error:
        message = str(error)
        for name in names:
            message = message.replace(label_of(name), label_of(name, societies))
        raise InputError(message) from None


def _typed_values(name: str, text: str) -> str:
    """A stray comma adds no value, and a misspelt graph is not taken for a file."""
    values = [value for part in text.split(",") if (value := part.strip())]
    choices = catalogue()[name].choices
    for value in values if name == "graph" else ():
        if value.lower().replace("_", "-") not in choices:
            raise InputError(f"{called(name)} cannot be {quoted(value)}. {suggestion(value, choices)}")
    return ",".join(values)


def _usual_values(name: str) -> str:
    entry = catalogue()[name]
    if name in _TRIED:
        return _TRIED[name]
    if listed := listed_values(entry):
        return ", ".join(listed)
    if entry.kind == "whole":
        return ", ".join(str(entry.default + step * max(entry.default // 2, 1)) for step in range(4))
    return "off, on" if entry.kind == "switch" else "0:1:6"
