"""One visitor's run, and whatever else must outlast a move between pages."""

import gc
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar, cast

import solara

from memetics.core.errors import InputError
from memetics.engines.simulation import Simulation
from memetics.engines.timeline import Timeline
from memetics.graphs.social import SocialGraph
from memetics.parameters.schema import Parameters
from memetics.parameters.sources import GraphReference, is_loaded
from memetics.viz.dashboard.limits import LIVE, check_live
from memetics.viz.dashboard.opening import Opening, from_link

T = TypeVar("T")

_CLOSING_SECONDS = 1  # in which Solara lets go of a closed tab's widgets
_GETTING_READY = (
    "Getting the run ready. A game's rules are compiled the first time, which takes some seconds."
)


class Message(NamedTuple):
    """A line that is shown over any page, until it is dismissed."""

    text: str
    kind: str = "error"  # or "notice"


class Session:
    """A tab's own state. Get it with `use_session()`."""

    def __init__(self, first: Opening) -> None:
        self.message: solara.Reactive[Message | None] = solara.Reactive(None)
        self.revision = solara.Reactive(0)  # rises when the run is replaced, changed or comes to rest
        self.awaited: Opening | None = None  # a run whose graph has yet to be uploaded
        self.navigate: Callable[[str], None] = lambda path: None
        self.say_busy: Callable[[str], None] = lambda text: None
        self._first = first
        self._timeline: Timeline | None = None
        self._graphs: dict[str, SocialGraph] = {}
        self._kept: dict[Any, Any] = {}
        self._remembered: dict[str, solara.Reactive[Any]] = {}
        if is_loaded(first.parameters.graph):
            self.add_graph(first.parameters.graph)

    @property
    def timeline(self) -> Timeline:
        assert self._timeline is not None, "Pages are shown only once a run is open."
        return self._timeline

    @property
    def simulation(self) -> Simulation:
        """The run at the step that Watch shows. Ask again each time: rewinding replaces it."""
        return self.timeline.simulation

    def begin(self, query: str) -> None:
        """Open the run that a new visitor's address names, or else the server's own."""
        if query:
            with self.reporting("This link cannot be opened. "):
                self.open(query)
        if self._timeline is None:
            refusal, awaited = self.message.value, self.awaited
            self.open(self._first)
            self.message.value, self.awaited = refusal or self.message.value, awaited

    def open(self, run: str | Parameters | Opening, step: int | None = None) -> None:
        """Replace the run with a token's or these parameters'. After an InputError, the old run stays."""
        opening = (
            from_link(run) if isinstance(run, str) else Opening(run) if isinstance(run, Parameters) else run
        )
        if step is not None and step != opening.step:
            opening = Opening(opening.parameters, step)
        opening = self._with_graph(opening)
        check_live(opening.parameters, opening.step)
        with self.busy(_GETTING_READY):
            timeline = Timeline(opening.parameters.loaded())
            timeline.seek(opening.step)
        self.awaited = None
        self.message.value = _verdict(opening, timeline.simulation)
        self.show(timeline)

    def watch(self, run: str | Parameters, step: int | None = None) -> None:
        """Open a run and go to Watch, or say why it cannot be opened."""
        with self.reporting():
            self.open(run, step)
            self.navigate("/")

    def show(self, timeline: Timeline) -> None:
        """Make this the visitor's run."""
        self._timeline = timeline
        LIVE.add(timeline)
        self.refresh()

    def refresh(self) -> None:
        """Draw again whatever depends on the run."""
        self.revision.value += 1

    def add_graph(self, graph: SocialGraph) -> None:
        """Let tokens name this graph by its digest."""
        self._graphs[graph.digest] = graph

    def keep(self, make: Callable[["Session"], T]) -> T:
        """A page's own state, made once by `make(session)`. Its `close()`, if any, ends it with the tab."""
        if make not in self._kept:
            self._kept[make] = make(self)
        return self._kept[make]

    def remembered(self, name: str, first: T) -> solara.Reactive[T]:
        """A page's choice, as JSON data, which outlasts a reload. Check it like anything that was typed."""
        return self._remembered.setdefault(name, solara.Reactive(first))

    @contextmanager
    def reporting(self, lead: str = "") -> Iterator[None]:
        """Show an InputError as the page's message, and go on."""
        try:
            yield
        except InputError as error:
            self.message.value = Message(f"{lead}{error}")

    @contextmanager
    def busy(self, text: str) -> Iterator[None]:
        """Say what the server is doing, if it takes more than a moment."""
        self.say_busy(text)
        try:
            yield
        finally:
            self.say_busy("")

    def close(self) -> None:
        """Stop all work, and let go of the run."""
        for kept in self._kept.values():
            if hasattr(kept, "close"):
                kept.close()
        self._kept.clear()
        self._graphs.clear()
        self._timeline = None
        # The page's closures hold the run in cycles, which an idle server would never get round to freeing.
        collector = threading.Timer(_CLOSING_SECONDS, gc.collect)
        collector.daemon = True
        collector.start()

    def _with_graph(self, opening: Opening) -> Opening:
        wanted = opening.parameters.graph
        if not isinstance(wanted, GraphReference):
            return opening
        if wanted.digest not in self._graphs:
            self.awaited = opening
            raise InputError(
                f"The run was made on someone's own graph, with the digest {wanted.digest}. "
                "Upload its file on the Watch page, under Your own graph, and the run will open."
            )
        return replace(opening, parameters=opening.parameters.changed(graph=self._graphs[wanted.digest]))


def _verdict(opening: Opening, simulation: Simulation) -> Message | None:
    if opening.digest not in (None, simulation.digest):
        return Message(
            f"This run does not match its token: the token's digest is {opening.digest}, and the run's is "
            f"{simulation.digest}. The token may have been edited or cut short."
        )
    return Message(" ".join(simulation.notices), "notice") if simulation.notices else None


SESSION = solara.create_context(cast(Session | None, None))


def use_session() -> Session:
    """The visitor's session. The component is drawn again when the run is replaced, changed or paused."""
    session = solara.use_context(SESSION)
    assert isinstance(session, Session)
    session.revision.get()
    return session
