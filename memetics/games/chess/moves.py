"""Where the pieces stand, and how they move. A square is 8 · row + column, on a board of any size."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from memetics.core.compiling import index, rule
from memetics.games.chess.game import BACK_RANKS, pieces_of_a_side

KINDS = "PNBRQK"
PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = range(len(KINDS))
EMPTY = TAKEN = -1  # a square with no seat, and a seat with no square
_WORTHS = (1, 2, 2, 3, 4)  # by kind, but for the king. Only their order matters.
_KINGS_WORTH = 5
_LARGEST = 8
_MOST_MOVES = 16 * 27  # a queen has at most 27

# A rook's directions, a bishop's, and a knight's, as (columns, rows). Each kind has a range of them.
_STEPS = (
    *((1, 0), (0, 1), (-1, 0), (0, -1)),
    *((1, 1), (-1, 1), (-1, -1), (1, -1)),
    *((1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)),
)
_PAWN_CHALLENGES = tuple(tuple(_STEPS.index((aside, forward)) for aside in (-1, 1)) for forward in (1, -1))
_FIRST_STEP, _END_STEP = (0, 8, 4, 0, 0, 0), (0, 16, 8, 4, 8, 8)


class Board(NamedTuple):
    """A piece is known by its seat. Side 0 has the first half of them, and each side's best come first."""

    size: int
    first_kind: NDArray[np.int64]  # (seat)
    first_square: NDArray[np.int64]
    kind: NDArray[np.int64]
    square: NDArray[np.int64]
    barred: NDArray[np.int64]  # (seat): a bit for each seat that it may not challenge again
    seat: NDArray[np.int64]  # (square)
    rays: NDArray[
        np.int8
    ]  # (square, step, distance − 1): where that leads, or past the edge the square itself
    moves: NDArray[np.int64]  # room for `list_moves`. A move is 64 · seat + the square that it goes to.


def new_board(size: int) -> Board:
    """A board of this size, still to be `set_up`."""
    back = [(KINDS.index(letter), column) for column, letter in enumerate(BACK_RANKS[size])]
    back.sort(key=lambda piece: -(*_WORTHS, _KINGS_WORTH)[piece[0]])
    side = [*back, *((PAWN, 8 + column) for column in range(size))][: pieces_of_a_side(size)]
    facing = [(kind, 8 * (size - 1 - square // 8) + square % 8 + (size == 2)) for kind, square in side]
    kinds, squares = (np.array(each, np.int64) for each in zip(*side, *facing, strict=True))
    kind, square, barred = np.zeros((3, len(kinds)), np.int64)
    seat, moves = np.zeros(64, np.int64), np.zeros(_MOST_MOVES, np.int64)
    return Board(size, kinds, squares, kind, square, barred, seat, _rays(size), moves)


def _rays(size: int) -> NDArray[np.int8]:
    square, steps = np.arange(64)[:, None, None], np.array(_STEPS).T[..., None] * np.arange(1, _LARGEST + 1)
    column, row = square % 8 + steps[0], square // 8 + steps[1]
    is_on = (np.minimum(column, row) >= 0) & (np.maximum(column, row) < size)
    return np.where(is_on, 8 * row + column, square).astype(np.int8)


@rule
def set_up(board: Board) -> None:
    board.seat[:] = EMPTY
    for seat in range(len(board.kind)):
        board.kind[seat], board.square[seat], board.barred[seat] = (
            board.first_kind[seat],
            board.first_square[seat],
            0,
        )
        board.seat[board.square[seat]] = seat


@rule
def side_size(board: Board) -> int:
    return len(board.kind) // 2


@rule
def side_of(board: Board, seat: int) -> int:
    return int(seat >= side_size(board))


@rule
def is_king(board: Board, seat: int) -> bool:
    return seat == 0 or seat == side_size(board)


@rule
def worth(board: Board, seat: int) -> int:
    return _KINGS_WORTH if is_king(board, seat) else _WORTHS[board.kind[seat]]


@rule
def mover_of(move: int) -> int:
    return index(move >> 6)


@rule
def target_of(board: Board, move: int) -> int:
    """The seat that a move challenges, or EMPTY."""
    return int(board.seat[move & 63])


@rule
def list_moves(board: Board, side: int) -> int:
    """Put all that a side may do first in `board.moves`. Gives how many that is."""
    count = 0
    for place in range(side_size(board)):
        seat = index(side * side_size(board) + place)
        if board.square[seat] != TAKEN:
            count = (
                _pawn_moves(board, seat, count)
                if board.kind[seat] == PAWN
                else _piece_moves(board, seat, count)
            )
    return count


@rule
def _piece_moves(board: Board, seat: int, count: int) -> int:
    kind, start = index(board.kind[seat]), index(board.square[seat])
    for step in range(_FIRST_STEP[kind], _END_STEP[kind]):
        square, distance = index(board.rays[start, index(step), 0]), 1
        while kind not in (KNIGHT, KING) and board.seat[square] == EMPTY:
            count = _listed(board, count, seat, square, True)
            square, distance = index(board.rays[start, index(step), distance]), distance + 1
        count = _listed(
            board, count, seat, square, (board.seat[square] == EMPTY) | _can_challenge(board, seat, square)
        )
    return count


@rule
def _pawn_moves(board: Board, seat: int, count: int) -> int:
    side, start = side_of(board, seat), index(board.square[seat])
    forward = 8 - 16 * side
    is_free = board.seat[index(start + forward)] == EMPTY
    count = _listed(board, count, seat, start + forward, is_free)
    has_two = (board.size == _LARGEST) & (start >> 3 == (_LARGEST - 2 if side else 1))
    further = start + 2 * forward & 63
    count = _listed(board, count, seat, further, is_free & has_two & (board.seat[further] == EMPTY))
    for step in _PAWN_CHALLENGES[side]:
        square = index(board.rays[start, index(step), 0])
        count = _listed(board, count, seat, square, _can_challenge(board, seat, square))
    return count


@rule
def _can_challenge(board: Board, seat: int, square: int) -> bool:
    enemies = (1 << side_size(board)) - 1 << (0 if side_of(board, seat) else side_size(board))
    return (enemies & ~int(board.barred[seat])) << 1 >> int(board.seat[square]) - EMPTY & 1 != 0


@rule
def _listed(board: Board, count: int, seat: int, square: int, is_possible: bool) -> int:
    board.moves[index(count)] = 64 * seat + square  # the next one overwrites it, unless this one counts
    return count + int(is_possible)


@rule
def carry(board: Board, move: int) -> None:
    """Move a piece to a square that is empty. A pawn becomes a queen on the last rank."""
    seat, square = mover_of(move), move & 63
    board.seat[board.square[seat]], board.seat[square], board.square[seat] = EMPTY, seat, square
    if board.kind[seat] == PAWN and square >> 3 == (0 if side_of(board, seat) else board.size - 1):
        board.kind[seat] = QUEEN


@rule
def take(board: Board, seat: int) -> None:
    board.seat[board.square[seat]] = EMPTY
    board.square[seat] = TAKEN


@rule
def pieces_left(board: Board, side: int) -> int:
    left = 0
    for seat in range(side * side_size(board), (side + 1) * side_size(board)):
        left += int(board.square[seat] != TAKEN)
    return left
