"""Runs as data for a page: each one's graph, its settings and events, and the engines that they need.

A value that the engine takes is laid out as it is nested. A named tuple is an object, a whole number is text,
since it may have 64 bits, and an array names one of the pack's blobs.
"""

import base64
import gzip
import json
from collections.abc import Iterator
from typing import Any

import numpy as np

from memetics.core.randomness import PLANT
from memetics.dynamics import memory, shunning
from memetics.dynamics.bout import buffers_for, new_earnings
from memetics.dynamics.genome import rows_for
from memetics.dynamics.placing import WHERE, Placing, new_line
from memetics.dynamics.planting import listed_agents, plant_placings, starting_placings
from memetics.dynamics.settings import settings_for
from memetics.dynamics.state import new_state
from memetics.dynamics.tally import digested_places, tally_width, view_tally
from memetics.engines.browser.build import engine_for
from memetics.engines.browser.world import Lasting, World
from memetics.engines.pairs import pairs_for
from memetics.engines.population import build_graph
from memetics.graphs.social import SocialGraph
from memetics.parameters.schema import Parameters
from memetics.parameters.tokens import PREFIX, write_token

NO_PLACING = Placing(PLANT, 0, 0, 0, 0, 0, 0, 0, 0, 0, False)
_LISTED_BY_THE_ENGINE = ("first", "neighbour", "tie", "border")


class Pack:
    """Whatever several runs have in common is stored once. `pack.js` opens it."""

    def __init__(self) -> None:
        self.runs: dict[str, dict[str, Any]] = {}  # by token, without a digest
        self.data: dict[str, Any] = {}  # anything else for the page's scripts
        self._blobs: dict[bytes, int] = {}

    def add_run(self, parameters: Parameters) -> str:
        """Take in a run whose seed and graph are loaded, and that needs no code of its own. Gives its key."""
        parameters = parameters.effective()
        if (key := write_token(parameters)) not in self.runs:
            self.runs[key] = self._run(parameters, build_graph(parameters))
        return key

    def laid_out(self, value: Any) -> Any:
        """Numbers, arrays and tuples of them as JSON. In a script, `pack.array` gives an array back."""
        if isinstance(value, np.ndarray):
            data = np.ascontiguousarray(value).reshape(-1).view(np.uint8)
            blob = self._blob(data.tobytes()) if data.any() else None
            return {"dtype": value.dtype.name, "itemsize": value.itemsize, "shape": value.shape, "blob": blob}
        if isinstance(value, tuple):
            parts = list(map(self.laid_out, value))
            return dict(zip(value._fields, parts, strict=True)) if hasattr(value, "_fields") else parts
        return value if isinstance(value, bool | float) else str(int(value))

    def as_text(self) -> str:
        """In base 64, compressed: the length of the JSON, the JSON, and the blobs."""
        contents = {"runs": self.runs, "data": self.data, "blobs": list(map(len, self._blobs))}
        head = json.dumps(contents, separators=(",", ":"), allow_nan=False).encode()
        whole = b"".join([len(head).to_bytes(4, "little"), head, *self._blobs])
        return base64.b64encode(gzip.compress(whole, 6, mtime=0)).decode()

    def _blob(self, data: bytes) -> int:
        return self._blobs.setdefault(data, len(self._blobs))

    def _run(self, parameters: Parameters, graph: SocialGraph) -> dict[str, Any]:
        games, lasting = parameters.games, _lasting(parameters, graph)
        phases = [World(lasting, *phase) for phase in phases_of(parameters)]
        return {
            "pairs": token_pairs(parameters),
            "steps": parameters.steps,
            "graphHasSeed": "graph_seed" not in parameters.ignored(),
            "lasting": self.laid_out(lasting),
            "phases": [
                {"engine": self._blob(engine_for(world, NO_PLACING)), "world": self.laid_out(world[1:])}
                for world in phases
            ],
            "start": self.laid_out(tuple(starting_placings(parameters.at(-1), graph.sizes))),
            "events": list(self._events(parameters, graph)),
            "plant": {"placing": self.laid_out(NO_PLACING), "where": WHERE},
            "digested": self.laid_out(digested_places(games).astype(np.int32)),
        }

    def _events(self, parameters: Parameters, graph: SocialGraph) -> Iterator[dict[str, Any]]:
        earlier: dict[int, int] = {}  # plants, by step
        for event in parameters.events:
            agents = np.unique(listed_agents(graph, event)).tolist()
            told: dict[str, Any] = {"step": event.step, "agents": agents}
            if event.plant:
                placings = plant_placings(parameters, event, earlier.get(event.step, 0), len(agents))
                told["placings"] = self.laid_out(tuple(placings))
                earlier[event.step] = earlier.get(event.step, 0) + 1
            yield told | {"sets": bool(event.set), "payoff": event.payoff}


def phases_of(parameters: Parameters) -> list[tuple[Any, ...]]:
    """For the start and for each event that sets parameters, the rest of the `World`."""
    shunned = shunning.shunned_game(parameters.games)
    return [(settings_for(phase), buffers_for(phase), shunned) for _, phase in parameters.phases()]


def token_pairs(parameters: Parameters) -> dict[str, str]:
    """A token's keys, with their values as it escapes them."""
    return dict(pair.split("=", 1) for pair in write_token(parameters).removeprefix(PREFIX).split("&"))


def _lasting(parameters: Parameters, graph: SocialGraph) -> Lasting:
    games = parameters.games
    state = new_state(graph, np.zeros((graph.agents, rows_for(games), 2), np.int16), games)
    for name in _LISTED_BY_THE_ENGINE:
        getattr(state, name).fill(0)
    return Lasting(
        state,
        new_earnings(parameters, graph.agents, 1),
        view_tally(np.zeros(tally_width(games), np.int64), games),
        memory.new_marks(state),
        shunning.new_chains(state),
        new_line(graph.agents),
        tuple(pairs_for(game) if game.room_for_pairs else () for game in games),
    )
