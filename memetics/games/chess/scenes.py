"""A board told move by move, with each challenge's round inside its move."""

from collections.abc import Sequence

from memetics.core.phrases import capital, counted
from memetics.core.randomness import branch
from memetics.games.chess.game import MOST_QUIET_PLIES
from memetics.games.chess.moves import (
    KINDS,
    TAKEN,
    Board,
    is_king,
    mover_of,
    new_board,
    pieces_left,
    side_of,
    side_size,
    target_of,
)
from memetics.games.chess.rules import (
    LOST,
    NO_WINNER,
    OUTCOMES,
    PASS,
    STAND_OFF,
    TRUCE,
    UNCHALLENGED,
    WON,
    begin,
    challenge_key,
    choose_move,
    is_challenge,
    is_over,
    make_move,
    outcome_of,
    winner,
)
from memetics.games.faspeel.encounters import game_in
from memetics.games.faspeel.rounds import ending_of
from memetics.games.faspeel.rules import Table
from memetics.games.faspeel.scenes import narrate
from memetics.games.faspeel.trace import trace
from memetics.games.interface import Game, GameValues, Piece, Scene, Square

SIDES = ("White", "Black")
_KIND_WORDS = ("pawn", "knight", "bishop", "rook", "queen", "king")
_SIGNS = ("♙♘♗♖♕♔", "♟♞♝♜♛♚")
_FALSEHOODS = ("lie", "deception")


def square_name(square: int) -> str:
    return f"{'abcdefgh'[square & 7]}{(square >> 3) + 1}"


def _square(square: int) -> Square:
    return Square(square & 7, square >> 3)


class ToldBoard:
    """The board of a key, a ply at a time. Left to itself, it is the one that `play_board` plays."""

    def __init__(
        self, game: Game, size: int, slip: float, strategies: Sequence[int], key: int, names: Sequence[str]
    ):
        self._game, self._slip, self._strategies, self._names = game, slip, strategies, names
        self.board: Board = new_board(size)
        self.key, self.course = key, begin(self.board, key)
        self.scenes = [self._scene(f"The pieces are set up. By lot, {SIDES[self.course.side]} starts.")]

    @property
    def is_over(self) -> bool:
        return is_over(self.board, self.course)

    @property
    def round_key(self) -> int:
        """That of the next challenge's round."""
        return branch(challenge_key(self.course, self.key), 0)

    def play(self, move: int | None = None) -> None:
        """Make a move, by default the one that the side would, and leave any challenge to the two agents."""
        move = choose_move(self.board, self.course, self.key) if move is None else move
        if not is_challenge(self.board, move):
            self._end_ply(move, UNCHALLENGED, self._move_in_words(move))
            return
        seats = mover_of(move), target_of(self.board, move)
        challenger, defender = (self._strategies[seat] for seat in seats)
        turns = trace(challenger, defender, self.round_key, self._slip, self._game)
        self.settle(move, turns[-1].after, narrate(turns, [self._names[seat] for seat in seats]))

    def settle(self, move: int, last: Table, round_: Sequence[Scene]) -> None:
        """Make a challenge whose round has been played, to this last table. The challenger had seat 0."""
        ending, seats = ending_of(last), (mover_of(move), target_of(self.board, move))
        outcome = outcome_of(ending.both_ten, ending.stalled, ending.win_a)
        challenger, defender = map(self.piece_in_words, seats)
        score = f"{ending.score_a}–{ending.score_b}"
        result = {
            TRUCE: f"A truce, at {score}: nobody moves.",
            STAND_OFF: f"A stand-off, at {score}: nobody moves.",
            WON: f"It wins {score}, and takes the {self._kind(seats[1])}.",
            LOST: f"It loses {score}, and is taken.",
        }[outcome]
        words = f"{capital(challenger)} challenges {defender}. {result}"
        falsehoods = [mark for mark in _FALSEHOODS if any(mark in scene.marks for scene in round_)]
        marks = (OUTCOMES[outcome] if outcome in (TRUCE, STAND_OFF) else "taken", *falsehoods)
        thrust = _square(int(self.board.square[seats[0]])), _square(move & 63)
        self._end_ply(
            move, outcome, words, marks=marks, thrust=thrust, inner=tuple(round_), inner_players=seats
        )

    def piece_in_words(self, seat: int) -> str:
        """Such as "the white knight on b1 (Agent 7)"."""
        colour, square = SIDES[side_of(self.board, seat)].lower(), square_name(int(self.board.square[seat]))
        return f"the {colour} {self._kind(seat)} on {square} ({self._names[seat]})"

    def _kind(self, seat: int) -> str:
        return _KIND_WORDS[self._shown_as(seat)]

    def _shown_as(self, seat: int) -> int:
        return KINDS.index("K") if is_king(self.board, seat) else int(self.board.kind[seat])

    def _move_in_words(self, move: int) -> str:
        if move == PASS:
            return f"{SIDES[self.course.side]} has no move, and passes."
        return f"{capital(self.piece_in_words(mover_of(move)))} moves to {square_name(move & 63)}."

    def _end_ply(self, move: int, outcome: int, words: str, **more: object) -> None:
        side, kinds = self.course.side, self.board.kind.tolist()
        self.course = make_move(self.board, self.course, move, outcome)
        words += " It becomes a queen." * (kinds != self.board.kind.tolist())
        self.scenes.append(self._scene(words, None if move == PASS else mover_of(move), actor=side, **more))
        if self.is_over:
            self.scenes.append(self._scene(self._ending_in_words()))

    def _ending_in_words(self) -> str:
        board, won = self.board, winner(self.board)
        taken = len(board.kind) - pieces_left(board, 0) - pieces_left(board, 1)
        toll = f"{capital(counted(taken, 'piece'))} fell." if taken else "Nobody was taken: it was peace."
        if won != NO_WINNER:
            return f"{SIDES[won]} wins, for the {SIDES[1 - won].lower()} king is taken. {toll}"
        if self.course.quiet == MOST_QUIET_PLIES:
            return f"The board is drawn, after {MOST_QUIET_PLIES} moves with no challenge. {toll}"
        return f"The board is drawn, after {counted(self.course.challenges, 'challenge')}. {toll}"

    def _scene(self, words: str, moved: int | None = None, **more: object) -> Scene:
        board, size = self.board, side_size(self.board)
        sides = tuple(
            tuple(self._piece(seat, seat == moved) for seat in range(side * size, (side + 1) * size))
            for side in range(2)
        )
        return Scene(
            words,
            sides,
            (pieces_left(board, 0), pieces_left(board, 1)),
            status="Board over" if self.is_over else f"Move {self.course.plies + 1}",
            to_move=None if self.is_over else self.course.side,
            board=(board.size, board.size),
            **more,  # type: ignore[arg-type]
        )

    def _piece(self, seat: int, has_moved: bool) -> Piece:
        sign, square = _SIGNS[side_of(self.board, seat)][self._shown_as(seat)], int(self.board.square[seat])
        if square == TAKEN:
            return Piece("figure", sign, "taken", player=seat)
        return Piece("figure", sign, self._kind(seat), square=_square(square), touched=has_moved, player=seat)


def replay(parameters: GameValues, strategies: Sequence[int], key: int, names: Sequence[str]) -> list[Scene]:
    """The board that an encounter plays under this key."""
    told = ToldBoard(game_in(parameters), parameters.board, parameters.slip, strategies, key, names)
    while not told.is_over:
        told.play()
    return told.scenes
