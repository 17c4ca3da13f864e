"""The course of a board: whose turn it is, which move a side makes, what a challenge does, and the end."""

from typing import NamedTuple

from memetics.core.compiling import index, large_rule, rule
from memetics.core.randomness import below, branch
from memetics.games.chess.game import MOST_QUIET_PLIES
from memetics.games.chess.moves import (
    EMPTY,
    TAKEN,
    Board,
    carry,
    list_moves,
    mover_of,
    set_up,
    side_size,
    take,
    target_of,
    worth,
)

PASS = -1  # in place of a move
NO_WINNER = -1
OUTCOMES = ("unchallenged", "truce", "stand-off", "won", "lost")  # of a move, for the piece that made it
UNCHALLENGED, TRUCE, STAND_OFF, WON, LOST = range(len(OUTCOMES))
_STARTER, _MOVES, _ROUNDS = range(3)  # a draw and two branches of a board's key


class Course(NamedTuple):
    side: int  # whose turn it is
    plies: int
    quiet: int  # the plies since the last challenge
    challenges: int


@rule
def begin(board: Board, key: int) -> Course:
    """Set a board up. A lot decides who starts."""
    set_up(board)
    return Course(below(key, _STARTER, 2), 0, 0, 0)


@large_rule
def choose_move(board: Board, course: Course, key: int) -> int:
    """A challenge of the most valuable piece that can be challenged, or else any move, by lot. Or PASS."""
    best = tied = 0
    for place in range(list_moves(board, course.side)):
        move = int(board.moves[place])
        prize = 0 if target_of(board, move) == EMPTY else worth(board, target_of(board, move))
        if prize > best:
            best, tied = prize, 0
        board.moves[index(tied)] = move  # the next one overwrites it, unless this one is as good
        tied += int(prize == best)
    return int(board.moves[below(branch(key, _MOVES), course.plies, tied)]) if tied else PASS


@rule
def is_challenge(board: Board, move: int) -> bool:
    return move != PASS and target_of(board, move) != EMPTY


@rule
def challenge_key(course: Course, key: int) -> int:
    """The key of the encounter, of one round, that settles the next challenge. The challenger has seat 0."""
    return branch(branch(key, _ROUNDS), course.challenges)


@rule
def outcome_of(both_reached: int, stalled: int, challenger_won: int) -> int:
    """What a round comes to on the board."""
    return TRUCE if both_reached else STAND_OFF if stalled else WON if challenger_won else LOST


@rule
def make_move(board: Board, course: Course, move: int, outcome: int) -> Course:
    """End a ply. `outcome` is that of the move's round, if it is a challenge."""
    if not is_challenge(board, move):
        if move != PASS:
            carry(board, move)
        return Course(1 - course.side, course.plies + 1, course.quiet + 1, course.challenges)
    challenger, defender = mover_of(move), target_of(board, move)
    if outcome == WON:
        take(board, defender)
        carry(board, move)
    elif outcome == LOST:
        take(board, challenger)
    else:
        board.barred[challenger] |= 1 << defender
        board.barred[defender] |= 1 << challenger
    return Course(1 - course.side, course.plies + 1, 0, course.challenges + 1)


@rule
def winner(board: Board) -> int:
    """The side whose enemy's king has been taken, or NO_WINNER."""
    return 1 if board.square[0] == TAKEN else 0 if board.square[side_size(board)] == TAKEN else NO_WINNER


@rule
def is_over(board: Board, course: Course) -> bool:
    most_challenges = len(board.kind) if side_size(board) > 1 else 1
    return (
        winner(board) != NO_WINNER or course.quiet == MOST_QUIET_PLIES or course.challenges == most_challenges
    )
