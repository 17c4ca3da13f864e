"""What a visitor has typed, picked and pinned on the Watch page."""

import secrets
from typing import Any, NamedTuple

import solara

from memetics.core.errors import InputError
from memetics.engines.simulation import Simulation
from memetics.graphs.files import read_graph_bytes
from memetics.parameters.schema import Parameters
from memetics.parameters.sources import HOW_TO_READ, reference_to
from memetics.runs.other_seeds import Measures, OtherSeeds
from memetics.viz.dashboard.limits import check_live
from memetics.viz.dashboard.opening import from_scenario, setting_of
from memetics.viz.dashboard.session import Session, use_session
from memetics.viz.dashboard.watch.settings import edited, real_edits

SET_UP, ASK_WHY, INTERVENE, COMPARE = PANELS = ("Set up", "Ask why", "Intervene", "Compare")
_NEW_SEEDS = 100_000


class PickedEncounter(NamedTuple):
    """A tie, or in a game with tables the table that an agent hosts."""

    number: int
    game: int


class Watching:
    """It outlasts a visit to another page. What belongs to one run is dropped when the run is replaced."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.revision = solara.Reactive(0)
        self.panel = SET_UP
        self.pinned: Simulation | None = None
        self.seeds: OtherSeeds | None = None
        self.band: Measures = {}  # taken from `seeds` on a poll, so that panel and charts get it together
        self.edits: dict[str, str] = {}
        self.picked: int | PickedEncounter | None = None
        self.chosen: tuple[int, ...] = ()  # the agents to plant in
        self._start: Parameters | None = None

    def follow_run(self) -> None:
        """Drop whatever belonged to an earlier run."""
        timeline = self.session.timeline
        if timeline.start is not self._start:
            self._start, self.edits, self.picked, self.chosen = timeline.start, {}, None, ()
        if self.seeds and (self.seeds.plan != timeline.plan or self.seeds.baseline != self.baseline):
            self.seeds.stop()
            self.seeds, self.band = None, {}

    def set(self, **values: Any) -> None:
        """Change some attributes, and draw the page again."""
        vars(self).update(values)
        self.revision.value += 1

    def edit(self, values: dict[str, str]) -> None:
        """Note what was typed. It takes effect on reset."""
        with self.session.reporting():
            self.set(edits=real_edits(self.session.timeline.start, self.edits | values))

    def reset(self) -> None:
        """Start again at step 0, with the edits and without the interventions."""
        with self.session.reporting():
            self.session.open(edited(self.session.timeline.start, self.edits))

    def draw_seed(self) -> None:
        self.edit({"seed": str(secrets.randbelow(_NEW_SEEDS))})
        self.reset()

    def open_scenario(self, name: str) -> None:
        """Open it on its typical seed, or beside a pinned run on that run's."""
        with self.session.reporting():
            parameters = from_scenario(name).parameters
            self.session.open(
                parameters.changed(seed=self.pinned.parameters.seed) if self.pinned else parameters
            )

    def upload(self, values: dict[str, Any]) -> None:
        """Go on with an uploaded graph: in the run that was waiting for it, or else in the present one."""
        with self.session.reporting(), self.session.busy("Reading the graph."):
            if "file" not in values:
                raise InputError("Choose a graph file first.")
            how = {name: values.get(name, "").strip() or None for name in HOW_TO_READ if name != "nodes"}
            file_name, data = values["file"]
            graph = read_graph_bytes(file_name, data, nodes=values.get("nodes"), **how)
            self.session.add_graph(graph)
            awaited = self.session.awaited
            if awaited and reference_to(awaited.parameters.graph) == reference_to(graph):
                self.session.open(awaited)
                return
            start = self.session.timeline.start
            self.session.open(start.changed(graph=graph, **how).effective())
            if awaited:
                raise InputError(
                    f"This graph is open, but it is not the link's: its digest is {graph.digest}, and the "
                    f"link's is {awaited.parameters.graph.digest}. Its agents, ties or societies differ."
                )

    def pick(self, picked: int | PickedEncounter | None) -> None:
        """Ask about an agent or an encounter. While planting, choose or drop an agent instead."""
        if self.panel == INTERVENE and isinstance(picked, int):
            self.set(chosen=tuple(sorted({*self.chosen} ^ {picked})))
        else:
            self.set(picked=picked, panel=self.panel if picked is None else ASK_WHY)

    def intervene(self, **fields: Any) -> None:
        with self.session.reporting(), self.session.busy("Playing this step again."):
            self.session.timeline.intervene(check_live, **fields)
            self.session.message.value = None
            self.session.refresh()

    def undo(self, intervention: int) -> None:
        with self.session.reporting(), self.session.busy("Playing the run again."):
            self.session.show(self.session.timeline.without(intervention))

    @property
    def baseline(self) -> Parameters | None:
        """What the run is set against: the pinned run, or else itself with no interventions."""
        timeline = self.session.timeline
        if self.pinned and setting_of(self.pinned.parameters) != setting_of(timeline.plan):
            return self.pinned.parameters
        return timeline.start if timeline.interventions else None

    def try_seeds(self) -> None:
        timeline = self.session.timeline
        self.drop_seeds()
        with self.session.reporting():
            self.set(seeds=OtherSeeds(timeline.plan, max(timeline.plan.steps, timeline.step), self.baseline))

    def poll(self) -> None:
        """Show how far the work in the background has come."""
        self.set(band=self.seeds.band if self.seeds else {})

    def drop_seeds(self) -> None:
        self.close()
        self.set(seeds=None, band={})

    def close(self) -> None:
        if self.seeds:
            self.seeds.stop()


def use_watching() -> Watching:
    """The visitor's Watch page. The component is drawn again when that, or the run, changes."""
    watching = use_session().keep(Watching)
    watching.revision.get()
    watching.follow_run()
    return watching
