"""One visitor's work, from which every page derives. The address and the browser's storage keep it."""

import gc
import secrets
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar, cast

import solara

from memetics.core.errors import InputError
from memetics.engines.simulation import Simulation
from memetics.engines.timeline import Timeline
from memetics.graphs.social import SocialGraph
from memetics.parameters.schema import Parameters
from memetics.parameters.sources import GraphReference, is_loaded
from memetics.viz.dashboard.address import read_address, write_address
from memetics.viz.dashboard.limits import LIVE, check_live
from memetics.viz.dashboard.opening import Opening, from_link
from memetics.viz.dashboard.uploads import Upload

T = TypeVar("T")

_CLOSING_SECONDS = 1  # in which Solara lets go of a closed tab's widgets
_GETTING_READY = (
    "Getting the run ready. A game's rules are compiled the first time, which takes some seconds."
)


class Message(NamedTuple):
    """A line that is shown over any page, until it is dismissed."""

    text: str
    kind: str = "error"  # or "notice"


class Arrival(NamedTuple):
    """What the browser brings when a tab is opened or reloaded, or goes Back or Forward."""

    page: str
    address: str
    work: str  # the key under which the browser has kept this address, or "" for a link from elsewhere
    remembered: Mapping[str, Any]
    uploads: Iterable[Upload]


class Session:
    """A tab's own state. Get it with `use_session()`."""

    def __init__(self, first: Opening) -> None:
        self.message: solara.Reactive[Message | None] = solara.Reactive(None)
        self.revision = solara.Reactive(0)  # rises when the run is replaced, changed or comes to rest
        self.page = "/"
        self.pinned: Simulation | None = None
        self.awaited: Opening | None = None  # a run whose graph has yet to be uploaded
        self.uploads: dict[str, Upload] = {}  # by the digest of their graphs
        self.tell: Callable[..., Any] = lambda message, buffers=None: None  # speaks to static/shell.js
        self._first = first
        self._timeline: Timeline | None = None
        self._work = ""  # each run that is opened has a key, and an entry in the browser's history
        self._unopened = ""  # a link that was refused stays in the address bar, until the visitor moves on
        self._graphs: dict[str, SocialGraph] = {}
        self._kept: dict[Any, Any] = {}
        self._stored: Mapping[str, Any] = {}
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

    def arrive(self, arrival: Arrival) -> None:
        """Show the page and the work that the browser's address names, or else the server's own run."""
        self.page, self._stored = arrival.page, arrival.remembered
        if not self._work or arrival.work != self._work:
            self._work = arrival.work or secrets.token_hex(8)
            for upload in arrival.uploads:
                with suppress(InputError):  # then the link asks for its graph
                    self._take(upload)
            try:
                opening = read_address(arrival.address) or self._first
                self._load(opening, is_own=bool(arrival.work))
                self._pin_again(opening.pin)
            except InputError as error:
                awaited, self.pinned = self.awaited, None
                self._load(self._first)
                self._unopened, self.awaited = arrival.address, awaited
                self.message.value = Message(f"This link cannot be opened. {error}")
        self.refresh()

    def navigate(self, page: str) -> None:
        """Go to another page, with the same work."""
        if page != self.page:
            self.page = page
            self._add_to_history()
            self.refresh()

    def open(
        self,
        run: str | Parameters | Opening,
        step: int | None = None,
        page: str | None = None,
        *,
        is_own: bool = False,
    ) -> None:
        """Replace the run, which Back then brings back. After an InputError, the old run stays."""
        opening = (
            from_link(run) if isinstance(run, str) else Opening(run) if isinstance(run, Parameters) else run
        )
        if step is not None and step != opening.step:
            opening = replace(opening, step=step, digest=None)
        self._load(opening, is_own)
        if opening.pin:
            self._pin_again(opening.pin)
        self._work, self.page = secrets.token_hex(8), page or self.page
        self._add_to_history()
        self.refresh()

    def watch(self, run: str | Parameters, step: int | None = None) -> None:
        """Open a run and go to Watch, or say why it cannot be opened."""
        with self.reporting():
            self.open(run, step, "/")

    def show(self, timeline: Timeline) -> None:
        """Go on with a changed form of the present run."""
        self._timeline = timeline
        LIVE.add(timeline)
        self.refresh()

    def pin(self, simulation: Simulation | None) -> None:
        self.pinned = simulation
        self.refresh()

    def refresh(self) -> None:
        """Draw again whatever depends on the run."""
        self.write_address()
        self.revision.value += 1

    def write_address(self) -> None:
        """Have the browser keep the work as it now stands."""
        if self._unopened and (self.timeline.step or self.timeline.interventions or self.pinned):
            self._unopened, self._work = "", secrets.token_hex(8)
            self._add_to_history()
        pin = self.pinned.parameters if self.pinned else None
        self.tell({"address": self._unopened or write_address(self.timeline, pin), "work": self._work})

    def add_graph(self, graph: SocialGraph) -> None:
        """Let tokens name this graph by its digest."""
        self._graphs[graph.digest] = graph

    def add_upload(self, upload: Upload) -> SocialGraph:
        """Read a graph, and have the browser keep its files."""
        graph = self._take(upload)
        names, contents = zip(*upload.files, strict=True)
        self.tell({"upload": {"names": names, "settings": upload.settings}, "digest": graph.digest}, contents)
        return graph

    def keep(self, make: Callable[["Session"], T]) -> T:
        """A page's own state, made once by `make(session)`. Its `close()`, if any, ends it with the tab."""
        if make not in self._kept:
            self._kept[make] = make(self)
        return self._kept[make]

    def remembered(self, name: str, first: T) -> solara.Reactive[T]:
        """A page's choice, as JSON data, which outlasts a reload. Check it like anything that was typed."""
        if name not in self._remembered:
            stored = self._stored.get(name, first)
            choice = solara.Reactive(stored if first is None or type(stored) is type(first) else first)
            choice.subscribe(lambda value: self.tell({"remember": name, "value": value}))
            self._remembered[name] = choice
        return self._remembered[name]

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
        self.tell({"busy": text})
        try:
            yield
        finally:
            self.tell({"busy": ""})

    def close(self) -> None:
        """Stop all work, and let go of the run."""
        for kept in self._kept.values():
            if hasattr(kept, "close"):
                kept.close()
        for held in (self._kept, self._graphs, self.uploads):
            held.clear()
        self._timeline = self.pinned = None
        # The page's closures hold the run in cycles, which an idle server would never get round to freeing.
        collector = threading.Timer(_CLOSING_SECONDS, gc.collect)
        collector.daemon = True
        collector.start()

    def _add_to_history(self) -> None:
        self.tell({"page": self.page, "work": self._work})

    def _take(self, upload: Upload) -> SocialGraph:
        graph = upload.read()
        self.add_graph(graph)
        self.uploads[graph.digest] = upload
        return graph

    def _load(self, opening: Opening, is_own: bool = False) -> None:
        """A visitor's own work opens however long it takes, and its notices are not told again."""
        if (start := self._with_graph(opening.parameters)) is None:
            self.awaited = opening
            raise InputError(
                "The run was made on someone's own graph. "
                "Upload its file on the Watch page, under Your own graph, and the run will open."
            )
        check_live(replace(opening, parameters=start).plan, 0 if is_own else opening.step)
        with self.busy(f"Playing the run to step {opening.step:,}." if opening.step else _GETTING_READY):
            timeline = Timeline(start.loaded(), opening.interventions)
            timeline.seek(opening.step)
        self._timeline, self.awaited, self._unopened = timeline, None, ""
        LIVE.add(timeline)
        self.message.value = _verdict(opening, timeline.simulation, is_own)

    def _pin_again(self, pin: Parameters | None) -> None:
        self.pinned = None
        if pin is not None:
            with self.reporting("The pinned run is left out. "):
                if (parameters := self._with_graph(pin)) is None:
                    raise InputError("It was made on a graph that has not been uploaded here.")
                check_live(parameters)
                self.pinned = Simulation(parameters.loaded(), threads=1)

    def _with_graph(self, parameters: Parameters) -> Parameters | None:
        """None if they name a graph that is not here."""
        if not isinstance(parameters.graph, GraphReference):
            return parameters
        graph = self._graphs.get(parameters.graph.digest)
        return None if graph is None else parameters.changed(graph=graph)


def _verdict(opening: Opening, simulation: Simulation, is_own: bool) -> Message | None:
    if opening.digest not in (None, simulation.digest):
        return Message(
            f"This run does not match its token: the token's digest is {opening.digest}, and the run's is "
            f"{simulation.digest}. The token may have been edited or cut short."
        )
    notices = (*opening.notices, *simulation.notices)
    return Message(" ".join(notices), "notice") if notices and not is_own else None


SESSION = solara.create_context(cast(Session | None, None))


def use_session() -> Session:
    """The visitor's session. The component is drawn again when the run is replaced, changed or paused."""
    session = solara.use_context(SESSION)
    assert isinstance(session, Session)
    session.revision.get()
    return session
