"""Chess as an encounter: Faspeel between kin, or a board between sides, and what that pays and counts."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from memetics.core.arithmetic import fixed
from memetics.core.compiling import large_rule, rule
from memetics.games.chess.game import COUNTS
from memetics.games.chess.moves import (
    TAKEN,
    Board,
    mover_of,
    new_board,
    pieces_left,
    side_of,
    side_size,
    target_of,
)
from memetics.games.chess.rules import (
    NO_WINNER,
    TRUCE,
    UNCHALLENGED,
    begin,
    challenge_key,
    choose_move,
    is_challenge,
    is_over,
    make_move,
    outcome_of,
    winner,
)
from memetics.games.encounter import Encounter, Pairs, blend, clear, new_encounter
from memetics.games.faspeel.abreast import play_abreast
from memetics.games.faspeel.book import Book, book_of
from memetics.games.faspeel.booking import BOTH_TEN, ROUNDS, STALLED, WINS
from memetics.games.faspeel.encounters import game_in, play_rounds
from memetics.games.interface import GameValues

BOARDS, PEACEFUL, BOARDS_WON, PIECES, PIECES_TAKEN, CHALLENGES, TRUCES = range(
    COUNTS.index("boards"), len(COUNTS)
)


class ChessRules(NamedTuple):
    """Chess, ready to play on one thread."""

    book: Book
    rounds: int  # between kin
    slip: float
    solidarity: float
    board: Board
    duel: Encounter  # room for a challenge
    duels: NDArray[np.int64]  # (seat): how many it has had on this board

    def play(self, encounter: Encounter, seats: int, key: int) -> None:
        if encounter.society[0] == encounter.society[seats - 1]:
            _play_faspeel(encounter, self.book, self.rounds, self.slip, key)
        else:
            play_board(self, encounter, key)

    def play_pairs(self, pairs: Pairs, many: int) -> None:
        play_abreast(pairs, many, self.book, self.rounds, self.slip)


def terms(parameters: GameValues) -> ChessRules:
    """The rules for one thread, with a run's settings."""
    board = new_board(parameters.board)
    return ChessRules(
        book_of(game_in(parameters)),
        int(parameters.rounds),
        float(parameters.slip),
        float(parameters.solidarity),
        board,
        new_encounter(len(COUNTS)),
        np.zeros_like(board.kind),
    )


@large_rule
def _play_faspeel(encounter: Encounter, book: Book, rounds: Any, slip: float, key: int) -> None:
    play_rounds(encounter, book, rounds, slip, key)


@large_rule
def play_board(rules: ChessRules, encounter: Encounter, key: int) -> None:
    """Play a board to its end. The encounter's seats are the board's."""
    board = rules.board
    rules.duels[:] = 0
    course = begin(board, key)
    while not is_over(board, course):
        move, outcome = choose_move(board, course, key), UNCHALLENGED
        if is_challenge(board, move):
            outcome = _fight(
                rules, encounter, (mover_of(move), target_of(board, move)), challenge_key(course, key)
            )
        course = make_move(board, course, move, outcome)
    _pay(rules, encounter)
    _count(board, encounter.counts)


@rule
def _fight(rules: ChessRules, encounter: Encounter, seats: tuple[int, int], key: int) -> int:
    """Play a challenge's round, and add it to the two seats. Gives its outcome."""
    duel = rules.duel
    clear(duel, 2)
    for place in range(2):
        duel.strategy[place] = encounter.strategy[seats[place]]
    _play_faspeel(duel, rules.book, np.int64(1), rules.slip, key)
    for place in range(2):
        seat = seats[place]
        rules.duels[seat] += 1
        encounter.cooperative[seat] += duel.cooperative[place]
        encounter.competitive[seat] += duel.competitive[place]
        encounter.deceived[seat] = max(encounter.deceived[seat], duel.deceived[place])
        for count in range(BOARDS):
            encounter.counts[seat, count] += duel.counts[place, count]
    outcome = outcome_of(duel.counts[0, BOTH_TEN], duel.counts[0, STALLED], duel.counts[0, WINS])
    encounter.counts[0, CHALLENGES] += duel.counts[0, ROUNDS]
    encounter.counts[0, TRUCES] += int(outcome == TRUCE)
    return outcome


@rule
def _pay(rules: ChessRules, encounter: Encounter) -> None:
    """Turn the sums of each seat's rounds into (1 − solidarity) · own + solidarity · side."""
    board = rules.board
    weaker = fixed(min(pieces_left(board, 0), pieces_left(board, 1)), side_size(board))
    for seat in range(len(board.kind)):
        halves = 1 if winner(board) == NO_WINNER else 2 * int(winner(board) == side_of(board, seat))
        stands = int(board.square[seat] != TAKEN)
        encounter.cooperative[seat] = _paid(rules, seat, int(encounter.cooperative[seat]), stands * weaker)
        encounter.competitive[seat] = _paid(
            rules, seat, int(encounter.competitive[seat]), stands * fixed(halves, 2)
        )


@rule
def _paid(rules: ChessRules, seat: int, of_rounds: int, of_side: int) -> int:
    own = of_rounds // int(rules.duels[seat]) if rules.duels[seat] else of_side
    return blend(own, of_side, rules.solidarity)


@rule
def _count(board: Board, counts: NDArray[np.int64]) -> None:
    taken = len(board.kind) - pieces_left(board, 0) - pieces_left(board, 1)
    counts[0, BOARDS] += 1
    counts[0, PEACEFUL] += int(taken == 0)
    counts[0, PIECES] += len(board.kind)
    counts[0, PIECES_TAKEN] += taken
    if winner(board) != NO_WINNER:
        counts[winner(board) * side_size(board), BOARDS_WON] += 1
