"""Reading the board and the sides that a user gives, for play outside a run."""

from collections.abc import Sequence
from numbers import Integral

from memetics.core.errors import InputError, called, quoted
from memetics.core.phrases import counted, joined
from memetics.games.chess.game import BACK_RANKS, pieces_of_a_side
from memetics.games.faspeel.inputs import strategy_number
from memetics.games.interface import Game

USUAL_BOARD = max(BACK_RANKS)
USUAL_BOARDS = 1_000  # in a series


def board_size(size: int) -> int:
    if not isinstance(size, Integral) or size not in BACK_RANKS:
        sizes = joined(list(map(str, BACK_RANKS)), "or")
        raise InputError(f"{called('board')} must be {sizes}, not {quoted(size)}.", parameter="board")
    return int(size)


def side_strategies(given: str | Sequence[str], size: int, game: Game) -> list[int]:
    """A strategy's number for each piece, from one strategy for them all or one for each."""
    texts = given if isinstance(given, list | tuple) else [given]
    pieces = pieces_of_a_side(size)
    if len(texts) not in (1, pieces):
        each = ", or one for each piece" * (pieces > 1)
        raise InputError(
            f"On the {size}×{size} board a side has {counted(pieces, 'piece')}. "
            f"Give it one strategy{each}, not {len(texts)}."
        )
    return [strategy_number(str(text), game) for text in texts] * (pieces // len(texts))
