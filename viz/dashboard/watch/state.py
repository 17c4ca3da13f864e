"""What a visitor has typed, picked and pinned on the Watch page."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import solara

from memetics.core.errors import InputError
from memetics.core.phrases import joined
from memetics.parameters.catalogue import catalogue
from memetics.parameters.events import Event
from memetics.parameters.schema import Parameters
from memetics.parameters.tokens import write_token
from memetics.runs.editing import Opening, without_arrival
from memetics.runs.other_seeds import Measures, OtherSeeds
from memetics.viz.dashboard.limits import check_live
from memetics.viz.dashboard.opening import from_scenario, setting_of
from memetics.viz.dashboard.session import Message, Session, use_session
from memetics.viz.dashboard.watch.boards import boards_of
from memetics.viz.dashboard.watch.settings import edited, memes_left_behind, real_edits

PANELS = ("Set up", "Ask why", "Intervene", "Write a meme", "Compare")
SET_UP, ASK_WHY, INTERVENE, WRITE, COMPARE = PANELS
_NEW_SEEDS = 100_000


class PickedEncounter(NamedTuple):
    """A tie, a board (these follow the ties), or in a game with tables the table that an agent hosts."""

    number: int
    game: int


class Watching:
    """It outlasts a reload. What belongs to one run is dropped when the run is replaced."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.revision = solara.Reactive(0)
        self.panel = SET_UP
        self.seeds: OtherSeeds | None = None
        self.band: Measures = {}  # taken from `seeds` on a poll, so that panel and charts get it together
        self.edits: dict[str, str] = {}
        self.picked: int | PickedEncounter | None = None
        self.board = 0  # the one beside the graph, where strangers meet as two sides
        self.chosen: tuple[int, ...] = ()  # the agents to plant in
        self.look: tuple[int, int] | None = None  # the game and locus that the next frame is coloured by
        self._start = session.timeline.start
        self._remembered: solara.Reactive[dict[str, Any]] = session.remembered("watch", {})
        with suppress(InputError, KeyError, TypeError, ValueError):
            self._restore(self._remembered.peek())
        if session.awaited:
            self.panel = SET_UP

    def follow_run(self) -> None:
        """Drop whatever belonged to an earlier run."""
        timeline = self.session.timeline
        if timeline.start is not self._start:
            self._start, self.edits, self.picked, self.chosen = timeline.start, {}, None, ()
            self.board = 0
            self._remember()
        if self.seeds and (self.seeds.plan != timeline.plan or self.seeds.baseline != self.baseline):
            self.seeds.stop()
            self.seeds, self.band = None, {}
            self._remember()

    def set(self, **values: Any) -> None:
        """Change some attributes, and draw the page again."""
        vars(self).update(values)
        self._remember()
        self.revision.value += 1

    def edit(self, values: dict[str, str]) -> None:
        """Note what was typed. It takes effect on reset."""
        with self.session.reporting():
            self.set(edits=real_edits(self.session.timeline.start, self.edits | values))

    def reset(self) -> None:
        """Start again at step 0, with the edits and without the interventions."""
        with self.session.reporting():
            start, edits = self.session.timeline.start, self.edits
            self.session.open(edited(start, edits))
            if names := memes_left_behind(start, edits):
                words = f"Left behind with the other game: {joined(names)}. Back returns to that run."
                self.session.message.value = Message(words, "notice")

    @property
    def run(self) -> Opening:
        """The run in view, as data."""
        timeline = self.session.timeline
        return Opening(timeline.start, timeline.step, interventions=tuple(timeline.interventions))

    def go_on_as(self, run: Opening) -> None:
        """Open a changed form of the run. Settings that wait for Reset go on waiting."""
        edits = self.edits
        self.session.open(run, is_own=True)
        self.session.message.value = None  # its notices have been seen
        self.follow_run()
        self.set(edits=real_edits(self._start, edits))

    def draw_seed(self) -> None:
        self.edit({"seed": str(secrets.randbelow(_NEW_SEEDS))})
        self.reset()

    def open_scenario(self, name: str) -> None:
        """Open it on its typical seed, or beside a pinned run on that run's."""
        with self.session.reporting():
            parameters = from_scenario(name).parameters
            pinned = self.session.pinned
            self.session.open(parameters.changed(seed=pinned.parameters.seed) if pinned else parameters)

    def pick(self, picked: int | PickedEncounter | None) -> None:
        """Ask about an agent or an encounter. While planting, choose or drop an agent instead."""
        if self.panel == INTERVENE and isinstance(picked, int):
            self.set(chosen=tuple(sorted({*self.chosen} ^ {picked})))
        else:
            board = self.board_in(picked)
            self.board = self.board if board is None else board
            self.set(picked=picked, panel=self.panel if picked is None else ASK_WHY)

    def board_in(self, picked: int | PickedEncounter | None) -> int | None:
        """Which of the step's boards it is, if any."""
        if not isinstance(picked, PickedEncounter) or not (boards := boards_of(self.session.simulation)):
            return None
        is_board = picked.game == boards.game and picked.number >= boards.first
        return picked.number - boards.first if is_board else None

    def turn_to(self, board: int) -> None:
        """Show another board beside the graph. A replay of one follows."""
        if (boards := boards_of(self.session.simulation)) and board in range(boards.count):
            if self.board_in(self.picked) is not None:
                self.picked = PickedEncounter(boards.first + board, boards.game)
            self.set(board=board)

    def intervene(self, **fields: Any) -> None:
        with self.session.reporting(), self.session.busy("Playing this step again."):
            self.session.timeline.intervene(check_live, **fields)
            self.session.message.value = None
            self.session.refresh()

    @property
    def can_change_now(self) -> bool:
        """Whether the run has begun, and all the edits are of parameters that can change in mid-run."""
        is_under_way = bool(self.edits and self.session.timeline.step)
        return is_under_way and all(catalogue()[name].changeable for name in self.edits)

    @property
    def parameter_to_change(self) -> solara.Reactive[str]:
        """The one that Intervene offers."""
        return self.session.remembered("parameter to change", "rivalry")

    def change_now(self) -> None:
        """Make the edits an intervention, and show it among the events."""
        edits, made = self.edits, len(self.session.timeline.interventions)
        if edits:
            self.intervene(set=edits)
        if len(self.session.timeline.interventions) > made:
            self.parameter_to_change.set(next(iter(edits)))
            self.set(edits={}, panel=INTERVENE)

    def undo(self, event: Event) -> None:
        """Take out an intervention, or an event that the run came with, and go back to its step."""
        timeline = self.session.timeline
        with self.session.reporting(), self.session.busy("Playing the run again."):
            if run := without_arrival(self.run, event):
                self.go_on_as(run)
            elif (number := _place_of(event, timeline.interventions)) is not None:
                self.session.show(timeline.without(number))
            elif _place_of(event, timeline.start.events) is not None:
                start = timeline.start.changed(events=[e for e in timeline.start.events if e is not event])
                step = min(timeline.step, event.step)
                self.go_on_as(replace(self.run, parameters=start, step=step))

    @property
    def baseline(self) -> Parameters | None:
        """What the run is set against: the pinned run, or else itself with no interventions."""
        timeline, pinned = self.session.timeline, self.session.pinned
        if pinned and setting_of(pinned.parameters) != setting_of(timeline.plan):
            return pinned.parameters
        return timeline.start if timeline.interventions else None

    def try_seeds(self) -> None:
        self.drop_seeds()
        with self.session.reporting():
            self.set(seeds=self._other_seeds())

    def poll(self) -> None:
        """Show how far the work in the background has come."""
        self.set(band=self.seeds.band if self.seeds else {})

    def drop_seeds(self) -> None:
        self.close()
        self.set(seeds=None, band={})

    def close(self) -> None:
        if self.seeds:
            self.seeds.stop()

    def _remember(self) -> None:
        self._remembered.set(
            {
                "panel": self.panel,
                "run": write_token(self._start),
                "edits": self.edits,
                "picked": self.picked,
                "board": self.board,
                "chosen": self.chosen,
                "seeds": self.seeds is not None,
            }
        )

    def _restore(self, stored: dict[str, Any]) -> None:
        picked = stored["picked"]
        self.panel = PANELS[PANELS.index(stored["panel"])]
        if stored["run"] != write_token(self._start):
            return
        self.edits = real_edits(self._start, stored["edits"])
        self.picked = PickedEncounter(*picked) if isinstance(picked, list) else picked
        self.board = int(stored.get("board", 0))
        self.chosen = tuple(stored["chosen"])
        if stored["seeds"]:
            self.seeds = self._other_seeds()

    def _other_seeds(self) -> OtherSeeds:
        timeline = self.session.timeline
        return OtherSeeds(timeline.plan, max(timeline.plan.steps, timeline.step), self.baseline)


def _place_of(event: Event, events: Sequence[Event]) -> int | None:
    """Of this very event, since a run may have two that are alike."""
    return next((number for number, other in enumerate(events) if other is event), None)


def use_watching() -> Watching:
    """The visitor's Watch page. The component is drawn again when that, or the run, changes."""
    watching = use_session().keep(Watching)
    watching.revision.get()
    watching.follow_run()
    return watching
