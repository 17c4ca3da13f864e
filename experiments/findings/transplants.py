"""The strategies that evolved on one chessboard, put on every board with no more evolution."""

from typing import NamedTuple

from memetics.engines.simulation import Simulation
from memetics.games.chess.game import BACK_RANKS, COUNTS
from memetics.parameters.tokens import read_token
from memetics.runs.many_seeds import run_to_end

BOUTS = 40


class Transplant(NamedTuple):
    """How the boards of one size went."""

    peace: float
    captures: float  # the share of challenges
    challenges: float  # on a mean board


def transplants(run: str) -> dict[int, Transplant]:
    """By board. Each agent keeps its place in the graph, and the strategies with which it ended the run."""
    evolved = run_to_end(read_token(run).parameters, threads=1)
    return {board: _transplant(evolved, board) for board in BACK_RANKS}


def _transplant(evolved: Simulation, board: int) -> Transplant:
    frozen = Simulation(evolved.parameters.changed(board=board, events=()), threads=1, snapshots=False)
    frozen.state.memes[:], frozen.state.zealot[:] = evolved.state.memes, True
    frozen.advance(BOUTS)
    count = dict(zip(COUNTS, frozen.history.tallies(1).counts.sum(axis=(0, 1, 2, 3)).tolist(), strict=True))
    return Transplant(
        count["peaceful"] / count["boards"],
        count["taken"] / count["challenges"],
        count["challenges"] / count["boards"],
    )
