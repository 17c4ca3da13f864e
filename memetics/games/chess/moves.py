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
_STEPS = np.array(
    [
        *((1, 0), (0, 1), (-1, 0), (0, -1)),
        *((1, 1), (-1, 1), (-1, -1), (1, -1)),
        *((1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)),
    ]
)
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
    moves: NDArray[np.int64]  # room for `list_moves`. A move is 64 · seat + the square that it goes to.


def new_board(size: int) -> Board:
    """A board of this size, still to be `set_up`."""
    back = [(KINDS.index(letter), column) for column, letter in enumerate(BACK_RANKS[size])]
    back.sort(key=lambda piece: -(*_WORTHS, _KINGS_WORTH)[piece[0]])
    side = [*back, *((PAWN, 8 + column) for column in range(size))][: pieces_of_a_side(size)]
    facing = [(kind, 8 * (size - 1 - square // 8) + square % 8 + (size == 2)) for kind, square in side]
    kinds, squares = (np.array(each, np.int64) for each in zip(*side, *facing, strict=True))
    kind, square, barred = np.zeros((3, len(kinds)), np.int64)
    return Board(
        size, kinds, squares, kind, square, barred, np.zeros(64, np.int64), np.zeros(_MOST_MOVES, np.int64)
    )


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
    for seat in range(side * side_size(board), (side + 1) * side_size(board)):
        if board.square[seat] != TAKEN:
            count = (
                _pawn_moves(board, seat, count)
                if board.kind[seat] == PAWN
                else _piece_moves(board, seat, count)
            )
    return count


@rule
def _piece_moves(board: Board, seat: int, count: int) -> int:
    kind = index(board.kind[seat])
    for step in range(_FIRST_STEP[kind], _END_STEP[kind]):
        column, row = int(board.square[seat] & 7), int(board.square[seat] >> 3)
        for _ in range(1 if kind in (KNIGHT, KING) else _LARGEST):
            column, row = column + int(_STEPS[step, 0]), row + int(_STEPS[step, 1])
            if not _is_on(board, column, row):
                break
            is_empty = board.seat[index(8 * row + column)] == EMPTY
            count = _listed(
                board,
                count,
                seat,
                8 * row + column,
                is_empty or _can_challenge(board, seat, 8 * row + column),
            )
            if not is_empty:
                break
    return count


@rule
def _pawn_moves(board: Board, seat: int, count: int) -> int:
    forward, square = 1 - 2 * side_of(board, seat), int(board.square[seat])
    ahead = square + 8 * forward
    if board.seat[ahead] == EMPTY:
        count = _listed(board, count, seat, ahead, True)
        if board.size == _LARGEST and square >> 3 == (1 if forward > 0 else _LARGEST - 2):
            count = _listed(board, count, seat, ahead + 8 * forward, board.seat[ahead + 8 * forward] == EMPTY)
    for aside in (-1, 1):
        if _is_on(board, (ahead & 7) + aside, ahead >> 3):
            count = _listed(board, count, seat, ahead + aside, _can_challenge(board, seat, ahead + aside))
    return count


@rule
def _is_on(board: Board, column: int, row: int) -> bool:
    return 0 <= column < board.size and 0 <= row < board.size


@rule
def _can_challenge(board: Board, seat: int, square: int) -> bool:
    other = int(board.seat[index(square)])
    return (
        other != EMPTY
        and side_of(board, other) != side_of(board, seat)
        and not board.barred[seat] >> other & 1
    )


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
