"""The part of Set up that takes a visitor's own graph."""

from functools import partial
from typing import Any

import solara

from memetics.core.errors import InputError, label_of
from memetics.core.phrases import joined
from memetics.parameters.catalogue import catalogue
from memetics.parameters.sources import is_loaded, reference_to
from memetics.parameters.values import as_text
from memetics.viz.dashboard.kit import Button, Field, Form, tag
from memetics.viz.dashboard.session import Session, use_session
from memetics.viz.dashboard.uploads import SETTINGS, Upload

_FORMATS = "A list of ties or a matrix as text or Excel, or a file from a network program. It may be zipped."
_LAYOUTS = (("", "whatever it looks like"), *((layout, layout) for layout in catalogue()["read_as"].choices))


@solara.component
def OwnGraph() -> None:
    session = use_session()
    awaited, in_use = session.awaited, _in_use(session)
    parameters = awaited.parameters if awaited else session.timeline.start
    fields = [
        Field("file", "Graph file", "file", help=_FORMATS),
        Field("nodes", label_of("nodes"), "file", help="A table with a row for each agent."),
        *(
            Field(
                name,
                label_of(name),
                "choice" if name == "read_as" else "text",
                as_text(getattr(parameters, name)),
                catalogue()[name].help,
                _LAYOUTS if name == "read_as" else (),
                "optional",
            )
            for name in SETTINGS
        ),
    ]
    with tag("details", class_="own-graph"):
        tag("summary", "Your own graph")
        with tag("p", class_="muted", hidden=not in_use):
            if in_use:
                tag("span", f"In use: {joined([name for name, _ in in_use.files], 'with')}. ")
                if len(in_use.files) > 1:
                    Button("Leave out the table", partial(_use, session, in_use.without_table()), "link")
        Form(fields, "Use this graph", partial(_submit, session), draft="graph")


def _in_use(session: Session) -> Upload | None:
    graph = session.timeline.start.graph
    return session.uploads.get(graph.digest) if is_loaded(graph) else None


def _submit(session: Session, values: dict[str, Any]) -> None:
    """With no file chosen, the one in use is read again with these settings."""
    with session.reporting():
        if "file" in values:
            files = [values["file"]]
        elif in_use := _in_use(session):
            files = list(in_use.files)
        else:
            raise InputError("Choose a graph file first.")
        files[1:] = [values["nodes"]] if "nodes" in values else files[1:]
        _use(session, Upload(files, {name: values.get(name, "").strip() or None for name in SETTINGS}))


def _use(session: Session, upload: Upload) -> None:
    """Go on with a graph: in the run that was waiting for it, or else in the present one."""
    with session.reporting(), session.busy("Reading the graph."):
        graph, awaited = session.add_upload(upload), session.awaited
        if awaited and reference_to(awaited.parameters.graph) == reference_to(graph):
            session.open(awaited)
            return
        settings = {name: upload.settings.get(name) for name in SETTINGS}
        session.open(session.timeline.start.changed(graph=graph, **settings).effective())
        if awaited:
            session.awaited = awaited
            raise InputError(
                "This graph is open, but it is not the link's: its agents, ties or societies differ. "
                "Try another file or other settings, and the link will still open."
            )
