"""The Solara app: the list of pages, and the frame around them."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import anywidget
import solara
import traitlets

from memetics.viz.dashboard import server
from memetics.viz.dashboard.analyse.page import Analyse
from memetics.viz.dashboard.cite.page import Cite
from memetics.viz.dashboard.kit import Button, script, tag
from memetics.viz.dashboard.play.page import Play
from memetics.viz.dashboard.session import SESSION, Arrival, Session, use_session
from memetics.viz.dashboard.sweeps.page import Sweeps
from memetics.viz.dashboard.uploads import Upload
from memetics.viz.dashboard.watch.page import Watch


class Place(NamedTuple):
    """A page of the dashboard. Its component takes no arguments."""

    path: str
    title: str
    component: Callable[[], solara.Element]


PAGES = (
    Place("/", "Watch", Watch),
    Place("/play", "Try a game", Play),
    Place("/analyse", "Analyse", Analyse),
    Place("/sweeps", "Sweeps", Sweeps),
    Place("/cite", "Cite", Cite),
)


class _Shell(anywidget.AnyWidget):
    """The session's line to the browser: its address bar, history and storage, and the busy line."""

    _esm = script("shell.js")
    session = traitlets.Instance(Session)
    title = traitlets.Unicode().tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        self.session.tell = self.send
        self.on_msg(self._arrive)

    def _arrive(self, _: Any, message: dict[str, Any], buffers: list[memoryview]) -> None:
        contents = map(bytes, buffers)
        uploads = [
            Upload([(name, next(contents)) for name in upload["names"]], upload["settings"])
            for upload in message["uploads"]
        ]
        page, address, work = (str(message[key]) for key in ("page", "address", "work"))
        self.session.arrive(Arrival(page, address, work, message["remembered"], uploads))


@solara.component
def Dashboard() -> None:
    session = solara.use_memo(lambda: Session(server.first_run()), [])
    solara.use_effect(lambda: session.close, [])
    SESSION.provide(session)
    is_open = session.revision.value > 0
    page = next((page for page in PAGES if page.path == session.page.rstrip("/")), PAGES[0])
    with tag("div", class_="memetics"):
        _Shell.element(session=session, title=f"{page.title} · Memetics")
        if is_open:
            _Header(page.path)
            _MessageLine()
            tag("main", page.component())


@solara.component
def Layout(children: list[solara.Element]) -> None:
    """In place of Solara's own, which has a bar and tabs."""
    tag("div", *children)


@solara.component
def _Header(path: str) -> None:
    session = use_session()
    with tag("header", class_="masthead"):
        tag("h1", "Memetics")
        with tag("nav", aria_label="Pages"):
            for page in PAGES:
                here = "page" if page.path == path else "false"
                Button(page.title, partial(session.navigate, page.path), "tab", aria_current=here)
        tag("p", "How cooperation and deception spread through two societies")


@solara.component
def _MessageLine() -> None:
    session = use_session()
    with tag("div", class_="messages", role="alert"):
        if message := session.message.value:
            with tag("div", class_=f"message {message.kind}"):
                tag("span", message.text)
                Button("Dismiss", lambda: session.message.set(None), "link")


# Solara only serves these paths. Moving between them is the session's job, since its router drops fragments.
routes = [
    solara.Route(
        page.path.strip("/") or "/",
        component=Dashboard,
        label=f"{page.title} · Memetics",
        layout=Layout if page.path == "/" else None,
    )
    for page in PAGES
]
