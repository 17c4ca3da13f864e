"""Many boards between two sides, outside any society."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from memetics.core.compiling import compiled
from memetics.core.inputs import seed_or_drawn, share, whole
from memetics.core.phrases import counted
from memetics.core.progress import Progress
from memetics.core.randomness import STANDALONE, address, branch
from memetics.games.chess.encounters import ChessRules, play_board, terms
from memetics.games.chess.game import COUNTS, GAME
from memetics.games.chess.inputs import USUAL_BOARD, USUAL_BOARDS, board_size, side_strategies
from memetics.games.chess.scenes import ToldBoard
from memetics.games.encounter import Encounter, clear, new_encounter
from memetics.games.interface import Game, GameValues, Scene
from memetics.games.invented_names import variant_for
from memetics.games.variants import variant_as_data

MOST_BOARDS = 1_000_000
_MOST_PIECES_IN_PYTHON = 1_000  # so few are done with sooner than the rules can be compiled
_BATCH = 5_000  # between batches, Python can show progress and hear Ctrl-C


@dataclass(frozen=True)
class Boards:
    """What came of many boards between the sides a (White) and b (Black)."""

    a: tuple[str, ...]  # each piece's strategy, from the king down to the pawns
    b: tuple[str, ...]
    board: int
    boards: int
    seed: int
    slip: float
    peace: float  # the share of boards on which nobody is taken
    taken: float  # the share of pieces
    truces: float  # the share of challenges, or NaN if there were none
    boards_won_a: float
    boards_won_b: float
    drawn: float
    challenges: float  # on a board
    standard_errors: dict[str, float] = field(hash=False)  # NaN after a single board
    game: Game = field(compare=False)

    def __repr__(self) -> str:
        size = f"{counted(self.boards, 'board')} of {self.board}×{self.board}"
        return f"<{size}: peace {self.peace:.2f}, wins {self.boards_won_a:.2f} and {self.boards_won_b:.2f}>"

    def summary(self) -> dict[str, Any]:
        """The settings and the results, as plain data."""
        return {name: value for name, value in vars(self).items() if name != "game"} | variant_as_data(
            self.game
        )

    def scenes(self, number: int = 0) -> list[Scene]:
        """One of the boards, counting from 0, move by move. A challenge's round is its scene's `inner`."""
        key = branch(address(self.seed, 0, STANDALONE), whole("number", number, 0, self.boards - 1))
        told = ToldBoard(self.game, self.board, self.slip, list(map(self.game.read, self.a + self.b)), key)
        while not told.is_over:
            told.play()
        return told.scenes


def board(
    a: str | Sequence[str],
    b: str | Sequence[str],
    board: int = USUAL_BOARD,
    boards: int = USUAL_BOARDS,
    seed: int | None = None,
    slip: float = 0.0,
    *,
    memes: Any = None,
    progress: Progress | None = None,
    **house: Any,
) -> Boards:
    """Play chess between two sides, on a board of 2, 4, 5, 6 or 8 squares a side. `a` is White.

    A side is a Faspeel strategy, such as "edge/bluff/believe", or a list with one for each piece, from the
    king down to the pawns. `memes` and house rules, such as `target=15`, are given as to a run. An invented
    meme needs only its name. `progress` is called with (boards done, boards).
    """
    game, size = variant_for(GAME, (a, b), memes, **house), board_size(board)
    sides = [side_strategies(side, size, game) for side in (a, b)]
    boards, seed, slip = whole("boards", boards, 1, MOST_BOARDS), seed_or_drawn(seed), share("slip", slip)
    values = SimpleNamespace(games=(game,), board=size, rounds=1, slip=slip, solidarity=0.0)
    counts = _play(terms(cast(GameValues, values)), sides[0] + sides[1], boards, seed, progress)
    both = dict(zip(COUNTS, counts.sum(axis=1).T, strict=True))
    won_a, won_b = counts[:, :, COUNTS.index("boards_won")].T
    shares = {
        "peace": _ratio(both["peaceful"], both["boards"]),
        "taken": _ratio(both["taken"], both["pieces"]),
        "truces": _ratio(both["truces"], both["challenges"]),
        "boards_won_a": _ratio(won_a, both["boards"]),
        "boards_won_b": _ratio(won_b, both["boards"]),
        "drawn": _ratio(1 - won_a - won_b, both["boards"]),
        "challenges": _ratio(both["challenges"], both["boards"]),
    }
    white, black = (tuple(map(game.write, side)) for side in sides)
    means, errors = ({name: pair[part] for name, pair in shares.items()} for part in range(2))
    return Boards(white, black, size, boards, seed, slip, **means, standard_errors=errors, game=game)


def play_each(rules: ChessRules, encounter: Encounter, key: int, first: int, counts: Any) -> None:
    """Play a board for each row of `counts`, from number `first` on, and add up each side's counts there."""
    seats = len(encounter.strategy)
    for row in range(len(counts)):
        clear(encounter, seats)
        play_board(rules, encounter, branch(key, first + row))
        for seat in range(seats):
            for count in range(counts.shape[2]):
                counts[row, 2 * seat // seats, count] += encounter.counts[seat, count]


_play_each = compiled(play_each)


def _play(
    rules: ChessRules, strategies: Sequence[int], boards: int, seed: int, progress: Progress | None
) -> NDArray[np.int32]:
    """The counts, by (board, side, count)."""
    encounter = new_encounter(len(COUNTS), len(strategies))
    encounter.strategy[:] = strategies
    counts = np.zeros((boards, 2, len(COUNTS)), np.int32)
    player = _play_each if boards * len(strategies) > _MOST_PIECES_IN_PYTHON else play_each
    for first in range(0, boards, _BATCH):
        player(rules, encounter, address(seed, 0, STANDALONE), first, counts[first : first + _BATCH])
        if progress:
            progress(min(first + _BATCH, boards), boards)
    return counts


def _ratio(counts: NDArray[np.integer], out_of: NDArray[np.integer]) -> tuple[float, float]:
    """A ratio of sums over the boards, and its standard error. Only whole boards are independent."""
    boards, total = len(counts), int(out_of.sum())
    ratio = int(counts.sum()) / total if total else np.nan
    if boards == 1 or not total:
        return ratio, np.nan
    squares = float(np.square(counts - ratio * out_of).sum())
    return ratio, (squares * boards / (boards - 1)) ** 0.5 / total
