"""The live part of Watch: the graph, the charts and the controls of time, which static/stage.js draws.

The browser asks for each frame when it has drawn the last. So no frames queue up, Pause has nothing to wait
for, and a tab that is hidden or closed costs nothing. A frame holds only the rows that the browser lacks.
"""

from time import monotonic
from typing import Any

import anywidget
import numpy as np
import traitlets
from numpy.typing import NDArray

from memetics.core.arithmetic import ONE
from memetics.dynamics.state import NOBODY
from memetics.engines.simulation import Simulation
from memetics.engines.timeline import Timeline
from memetics.viz.dashboard.kit import script
from memetics.viz.dashboard.limits import MOST_STEPS
from memetics.viz.dashboard.watch.boards import PreviewFeed, boards_of
from memetics.viz.dashboard.watch.headline import Headline, Subject, headline_keeping_to
from memetics.viz.dashboard.watch.inventions import InventionFeed, memes_by_agent
from memetics.viz.dashboard.watch.state import INTERVENE, PickedEncounter, Watching
from memetics.viz.dashboard.watch.words import events_as_listed
from memetics.viz.dashboard.watch.writing import Writing
from memetics.viz.drawing.description import describe
from memetics.viz.layout import positions

_PATIENCE = 0.15  # seconds of work after which a frame is sent, however far there is to go
_ADDRESS_SECONDS = 0.4  # while it plays, the address follows this often
_READING_SECONDS = 1.6  # and the headline keeps to its subject this long, if that stays true

Arrays = dict[str, NDArray[Any]]


class Stage(anywidget.AnyWidget):
    _esm = script("stage.js")
    watching = traitlets.Instance(Watching)
    revision = traitlets.Tuple()

    def __init__(self, **traits: Any) -> None:
        self._feed: _Feed | None = None
        self._runs = 0
        self._address_due = 0.0
        super().__init__(**traits)
        self.on_msg(self._receive)

    def close(self) -> None:
        self._feed = None
        super().close()

    @traitlets.observe("revision")
    def _redraw(self, change: Any) -> None:
        if self._feed:
            self._send_frame()

    def _receive(self, _: Any, message: dict[str, Any], buffers: list[memoryview]) -> None:
        watching, session, wish = self.watching, self.watching.session, message["wish"]
        if wish == "begin":
            self._feed = None
            self._send_frame()
        elif wish == "reset":
            watching.reset()
        elif message["run"] != self._runs:
            return  # it was meant for a run that has since been replaced
        elif wish == "go":
            session.timeline.seek(min(int(message["step"]), MOST_STEPS), _PATIENCE)
            if not message["isPlaying"] or monotonic() > self._address_due:
                self._address_due = monotonic() + _ADDRESS_SECONDS
                session.write_address()
            self._send_frame(is_reply=True, is_brief=message["isBrief"], is_playing=message["isPlaying"])
        elif wish == "rest":
            session.refresh()
        elif wish == "poll":
            watching.poll()
        elif wish == "copy":
            session.keep(Writing).copy(str(message["meme"]))
        elif wish == "board":
            watching.turn_to(int(message["board"]))
        elif wish == "family tree":
            session.remembered("analyse.chosen", "").set("family_tree")
            session.navigate("/analyse")
        elif wish == "pick":
            session.timeline.seek(min(int(message["step"]), MOST_STEPS))  # the step that was on the screen
            session.write_address()
            watching.pick(_picked(session.simulation, message))

    def _send_frame(self, is_reply: bool = False, is_brief: bool = False, is_playing: bool = False) -> None:
        timeline = self.watching.session.timeline
        goes_on = self._feed is not None and self._feed.timeline is timeline
        if self._feed is None or not goes_on or self._feed.games != timeline.simulation.games:
            self._runs += 1
            simulation = timeline.simulation
            description = describe(simulation)
            self._feed = _Feed(timeline, description["columns"])
            places = positions(simulation.graph, simulation.parameters)
            self._post(
                {"kind": "run", "run": self._runs, "goesOn": goes_on, **description},
                places=places,
                society=simulation.state.society,
            )
        frame, arrays = self._feed.frame(self.watching)
        frame["highlight"] = _highlight(self.watching, is_moving=is_reply)
        frame |= self._feed.preview.news(self.watching.board, is_moving=is_reply)
        if not is_brief:
            frame["headlines"] = [self._feed.headline(n, is_playing) for n in range(len(timeline.plan.games))]
        self._post({"kind": "frame", "isReply": is_reply, "isPlaying": is_playing, **frame}, **arrays)

    def _post(self, message: dict[str, Any], **arrays: NDArray[Any]) -> None:
        packing = [(name, array.dtype.name) for name, array in arrays.items()]
        self.send({**message, "arrays": packing}, [array.tobytes() for array in arrays.values()])


class _Feed:
    """Makes one run's frames, and remembers what the browser already has."""

    def __init__(self, timeline: Timeline, columns: list[str]) -> None:
        self.timeline = timeline
        self.games = timeline.simulation.games  # they change if invention begins
        self._inventions = InventionFeed() if timeline.simulation.history.invented else None
        self.preview = PreviewFeed(timeline)
        self._columns = columns
        self._rows = 0
        self._interventions = -1
        self._ties: NDArray[np.int32] | None = None
        self._pinned: Simulation | None = None
        self._pinned_rows = 0
        self._band: dict[str, NDArray[np.float64]] | None = None
        self._subjects: dict[int, tuple[Subject, float]] = {}  # of each game, with when it may give way

    def headline(self, game: int, is_playing: bool) -> Headline:
        """With this step's numbers."""
        held, due = self._subjects.get(game, (Subject(), 0.0))
        wanted = held if is_playing and monotonic() < due else Subject()
        told, subject = headline_keeping_to(wanted, self.timeline.simulation, game)
        self._subjects[game] = subject, due if subject == held else monotonic() + _READING_SECONDS
        return told

    def frame(self, watching: Watching) -> tuple[dict[str, Any], Arrays]:
        timeline, state = self.timeline, self.timeline.simulation.state
        frame: dict[str, Any] = {
            "step": timeline.step,
            "steps": timeline.plan.steps,
            "mostSteps": MOST_STEPS,
            "look": watching.look,
        }
        watching.look = None
        arrays: Arrays = {
            "memes": state.memes[:, : len(self.games)],
            "payoff": state.payoff,
            "zealot": state.zealot.view(np.uint8),
            "deceived": (np.maximum(state.deceived[..., 0], state.deceived[..., 1]) >= ONE // 2).view(
                np.uint8
            ),
        }
        if self._inventions:
            arrays |= memes_by_agent(timeline.simulation)
        if self._ties is None or not np.array_equal(self._ties, state.ties):
            arrays["ties"] = self._ties = state.ties.copy()
        self._add_history(frame, arrays)
        self._add_comparisons(watching, frame, arrays)
        return frame, arrays

    def _add_history(self, frame: dict[str, Any], arrays: Arrays) -> None:
        timeline, simulation = self.timeline, self.timeline.simulation
        if self._interventions != len(timeline.interventions):
            self._interventions = len(timeline.interventions)
            self._rows = min(self._rows, timeline.step)
            steps = (event.step for event in timeline.plan.events)
            frame["marks"] = list(zip(steps, events_as_listed(timeline.plan, simulation.names), strict=True))
        if self._rows <= timeline.step:
            frame["firstRow"] = self._rows
            arrays["measures"] = self._measures(simulation, self._rows)
            arrays["shares"] = simulation.history.meme_shares(self._rows).astype(np.float32)
            if self._inventions:
                told, arrays["holdings"] = self._inventions.rows(simulation, self._rows)
                frame |= told
            self._rows = timeline.step + 1

    def _add_comparisons(self, watching: Watching, frame: dict[str, Any], arrays: Arrays) -> None:
        pinned, seeds = watching.session.pinned, watching.seeds
        band = watching.band or None
        if pinned is not self._pinned:
            self._pinned, self._pinned_rows = pinned, 0
            frame["firstPinnedRow"], arrays["pinned"] = 0, np.zeros(0, np.float32)
        if pinned:
            deadline = monotonic() + _PATIENCE
            while pinned.step < self.timeline.step and monotonic() < deadline:
                pinned.advance()
            if self._pinned_rows <= pinned.step:
                frame["firstPinnedRow"], arrays["pinned"] = (
                    self._pinned_rows,
                    self._measures(pinned, self._pinned_rows),
                )
                self._pinned_rows = pinned.step + 1
        if band is not self._band:
            self._band = band
            ends = np.stack([band[name] for name in self._columns], axis=-1) if band else np.zeros((2, 0))
            arrays["low"], arrays["high"] = ends.astype(np.float32)
        frame["isWorking"] = bool(seeds and not band) or bool(pinned and pinned.step < self.timeline.step)

    def _measures(self, simulation: Simulation, start: int) -> NDArray[np.float32]:
        measures = simulation.history.measures(start, only=self._columns)
        absent = np.full(simulation.step + 1 - start, np.nan)
        return np.stack([measures.get(name, absent) for name in self._columns], axis=-1).astype(np.float32)


def _picked(simulation: Simulation, message: dict[str, Any]) -> int | PickedEncounter | None:
    agent, tie, game = message.get("agent", NOBODY), message.get("tie", NOBODY), message["game"]
    if agent in range(simulation.graph.agents):
        return int(agent)
    if (boards := boards_of(simulation)) and message.get("board") in range(boards.count):
        return PickedEncounter(boards.first + int(message["board"]), boards.game)
    if tie not in range(len(simulation.state.ties)) or game not in range(len(simulation.games)):
        return None
    if simulation.games[game].table_size is None:
        return PickedEncounter(int(tie), game)
    # Either end may have hosted the other. Prefer a table with a deception, then one where both sat.
    ends, deceived = simulation.state.ties[tie].tolist(), simulation.state.deceived[game, tie]
    if deceived.any():
        return PickedEncounter(ends[deceived.argmax()], game)
    return PickedEncounter(ends[ends[1] not in simulation.replay(ends[0], game).agents], game)


def _highlight(watching: Watching, is_moving: bool) -> dict[str, Any]:
    picked, simulation = watching.picked, watching.session.simulation
    if watching.panel == INTERVENE:
        return {"agents": watching.chosen}
    if (board := watching.board_in(picked)) is not None and (boards := boards_of(simulation)):
        # Each step seats other agents, and the replay follows only when the run is at rest.
        return {"agents": () if is_moving else boards.agents(board)}
    if isinstance(picked, PickedEncounter) and simulation.games[picked.game].table_size is None:
        return {"agents": simulation.state.ties[picked.number].tolist(), "tie": picked.number}
    agent = picked.number if isinstance(picked, PickedEncounter) else picked
    return {"agents": [] if agent is None else [agent], "withTies": True}
