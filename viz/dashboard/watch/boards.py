"""The boards on which strangers meet as two sides: who sits at them, and the one shown beside the graph."""

from time import monotonic
from typing import Any, NamedTuple

import numpy as np

from memetics.dynamics import bout
from memetics.dynamics.sides import meetings_of_sides
from memetics.engines.simulation import Replay, Simulation
from memetics.engines.timeline import Timeline
from memetics.viz.dashboard.kit import drawable
from memetics.viz.dashboard.watch.words import agent_name

UNFILLED = "This board was not played: a king could not reach enough kin to fill its side."
_MOST_SEATS_SEARCHED = 20_000
_SHOWN_SECONDS = 1.0  # while the run moves, a board stays at least this long
_RESTS = 9  # and at least so many times as long as it took to tell


class Sittings(NamedTuple):
    """The boards that an agent sat at."""

    agents: dict[int, tuple[int, ...]]  # by seat, for each board
    unfound: int  # how many more there are, among the boards that were too many to search


class Boards:
    """One game's boards in the present step, numbered from 0."""

    def __init__(self, simulation: Simulation, game: int) -> None:
        self._simulation, self.game = simulation, game
        self._buffers = simulation.engine.game_buffers[0][game]
        self.side_size = self._buffers.side_size
        self.first = len(simulation.state.ties)  # the encounter that board 0 is
        self.count = meetings_of_sides(simulation.state, self.side_size)

    def replay(self, board: int) -> Replay:
        return self._simulation.replay(self.first + board, self.game)

    def agents(self, board: int) -> tuple[int, ...]:
        """By seat, with no need to play it."""
        simulation, buffers, number = self._simulation, self._buffers, self.first + board
        key = bout.encounter_key(bout.bout_key(simulation.engine.settings, simulation.step), buffers, number)
        return tuple(buffers.agent[: bout.take_seats(simulation.state, buffers, number, key)].tolist())

    def of(self, agent: int) -> Sittings:
        state = self._simulation.state
        found: dict[int, tuple[int, ...]] = {}
        neighbours = state.neighbour[state.first[agent] : state.first[agent + 1]]
        sat = round(state.played[agent]) - int(np.sum(state.society[neighbours] == state.society[agent]))
        for board in range(min(self.count, _MOST_SEATS_SEARCHED // (2 * self.side_size))):
            if len(found) == sat:
                break
            if agent in (agents := self.agents(board)):
                found[board] = agents
        return Sittings(found, sat - len(found))


def boards_of(simulation: Simulation) -> Boards | None:
    """Those of the run's game that has any."""
    return next((Boards(simulation, n) for n, game in enumerate(simulation.games) if game.side_size), None)


def players_of(simulation: Simulation, replay: Replay) -> list[dict[str, Any]]:
    """As static/pointing.js takes them."""
    return [{"agent": agent, "name": agent_name(simulation.graph, agent)} for agent in replay.agents]


class PreviewFeed:
    """Tells static/preview.js how one board ended. That costs as much as many steps, so it skips some."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._sent: tuple[int, int, int] | None = None
        self._due = 0.0

    def news(self, board: int, is_moving: bool) -> dict[str, Any]:
        """What a frame gains: nothing, unless the board that the browser has should give way."""
        simulation, start = self._timeline.simulation, monotonic()
        wanted = board, simulation.step, len(self._timeline.interventions)
        if wanted == self._sent or (is_moving and start < self._due) or not (boards := boards_of(simulation)):
            return {}
        board %= boards.count
        replay = boards.replay(board)
        self._sent, self._due = wanted, monotonic() + max(_SHOWN_SECONDS, _RESTS * (monotonic() - start))
        preview = {
            "step": simulation.step,
            "board": board,
            "count": boards.count,
            "scene": drawable(replay.scenes[-1]) if replay.scenes else None,
            "words": replay.scenes[-1].words if replay.scenes else UNFILLED,
            "players": players_of(simulation, replay),
        }
        return {"preview": preview}
