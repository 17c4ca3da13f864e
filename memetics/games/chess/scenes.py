"""A board told move by move, with each challenge's round inside its move."""

from collections.abc import Sequence
from dataclasses import replace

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
_NEAR_A_DRAW = 4  # moves


def square_at(square: int) -> Square:
    return Square(square & 7, square >> 3)


class ToldBoard:
    """The board of a key, a ply at a time. Left to itself, it is the one that `play_board` plays.

    Pieces need no `names`. The side that is the `viewer` is told of each round only what its own piece saw.
    """

    def __init__(
        self,
        game: Game,
        size: int,
        slip: float,
        strategies: Sequence[int],
        key: int,
        names: Sequence[str] = (),
        viewer: int | None = None,
    ):
        self._game, self._slip, self._strategies, self._viewer = game, slip, strategies, viewer
        self._names = names or [""] * len(strategies)
        self._is_announced = False
        self.board: Board = new_board(size)
        self.key, self.course = key, begin(self.board, key)
        rooks = " On this board the kings move as rooks." * (side_size(self.board) == 1)
        words = (
            f"The pieces are set up, and each is an agent.{rooks} By lot, {SIDES[self.course.side]} starts."
        )
        self.scenes = [self._scene(words)]

    @property
    def is_over(self) -> bool:
        return is_over(self.board, self.course)

    @property
    def round_key(self) -> int:
        """That of the next challenge's round."""
        return branch(challenge_key(self.course, self.key), 0)

    def usual_move(self) -> int:
        """The move that the side would make by itself."""
        return choose_move(self.board, self.course, self.key)

    def play(self, move: int | None = None) -> None:
        """Make a move, by default the one that the side would, and leave any challenge to the two agents."""
        move = self.usual_move() if move is None else move
        if not is_challenge(self.board, move):
            self._end_ply(move, UNCHALLENGED, self.move_in_words(move))
            return
        seats = mover_of(move), target_of(self.board, move)
        challenger, defender = (self._strategies[seat] for seat in seats)
        turns = trace(challenger, defender, self.round_key, self._slip, self._game)
        viewer = None if self._viewer is None else int(self._viewer != self.course.side)
        self.settle(move, turns[-1].after, narrate(turns, list(map(self._name_of, seats)), viewer=viewer))

    def announce(self, move: int) -> None:
        """Tell of a challenge whose round is still to be played."""
        words, side = self.move_in_words(move), self.course.side
        scene = self._scene(words, mover_of(move), actor=side, thrust=self.path_of(move))
        self.scenes.append(replace(scene, status=f"Move {self.course.plies + 1}"))
        self._is_announced = True

    def settle(self, move: int, last: Table, round_: Sequence[Scene] = ()) -> None:
        """Make a challenge whose round has been played, to this last table. The challenger had seat 0."""
        ending, seats = ending_of(last), (mover_of(move), target_of(self.board, move))
        outcome = outcome_of(ending.both_ten, ending.stalled, ending.win_a)
        challenger, defender = map(self._piece_called, seats)
        a, b, apart = ending.score_a, ending.score_b, "Both stay, and cannot challenge each other again."
        result = {
            TRUCE: f"Both reach {last.house.target_in_words} at Faspeel, {a}–{b}, so it is a truce. {apart}",
            STAND_OFF: f"Their round of Faspeel stalls at {a}–{b}, so it is a stand-off. {apart}",
            WON: f"{capital(challenger)} wins at Faspeel, {a}–{b}, and takes {defender}.",
            LOST: f"{capital(defender)} wins at Faspeel, {b}–{a}, so {challenger} is taken.",
        }[outcome]
        words = result if self._is_announced else f"{self.move_in_words(move)} {result}"
        self._is_announced = False
        falsehoods = [mark for mark in _FALSEHOODS if any(mark in scene.marks for scene in round_)]
        marks = (OUTCOMES[outcome] if outcome in (TRUCE, STAND_OFF) else "taken", *falsehoods)
        inner = {"inner": tuple(round_), "inner_players": seats} if round_ else {}
        self._end_ply(move, outcome, words, marks=marks, thrust=self.path_of(move), **inner)

    def path_of(self, move: int) -> tuple[Square, Square]:
        """From where to where a move goes."""
        return square_at(int(self.board.square[mover_of(move)])), square_at(move & 63)

    def _name_of(self, seat: int) -> str:
        return self._names[seat] or capital(self._piece_called(seat))

    def move_in_words(self, move: int) -> str:
        if move == PASS:
            return f"{SIDES[self.course.side]} has no move, and passes."
        mover = capital(self._piece_in_full(mover_of(move)))
        if is_challenge(self.board, move):
            return f"{mover} challenges {self._piece_in_full(target_of(self.board, move))}."
        return f"{mover} moves to {square_at(move & 63).name}."

    def _piece_in_full(self, seat: int) -> str:
        name = self._names[seat] and f" ({self._names[seat]})"
        return f"{self._piece_called(seat)} on {square_at(int(self.board.square[seat])).name}{name}"

    def _piece_called(self, seat: int) -> str:
        return f"the {SIDES[side_of(self.board, seat)].lower()} {self.kind_of(seat)}"

    def kind_of(self, seat: int) -> str:
        return _KIND_WORDS[self._shown_as(seat)]

    def _shown_as(self, seat: int) -> int:
        return KINDS.index("K") if is_king(self.board, seat) else int(self.board.kind[seat])

    def _end_ply(self, move: int, outcome: int, words: str, **more: object) -> None:
        side, kinds = self.course.side, self.board.kind.tolist()
        self.course = make_move(self.board, self.course, move, outcome)
        words += " On the last rank, it becomes a queen." * (kinds != self.board.kind.tolist())
        self.scenes.append(self._scene(words, None if move == PASS else mover_of(move), actor=side, **more))
        if self.is_over:
            self.scenes.append(self._scene(self._ending_in_words()))

    def _ending_in_words(self) -> str:
        board, won = self.board, winner(self.board)
        taken = len(board.kind) - pieces_left(board, 0) - pieces_left(board, 1)
        toll = (
            f"Of the {len(board.kind)} pieces, {taken} {'was' if taken == 1 else 'were'} taken."
            if taken
            else "Nobody was taken, which counts as peace."
        )
        if won != NO_WINNER:
            return f"{SIDES[won]} wins, because the {SIDES[1 - won].lower()} king is taken. {toll}"
        if self.course.quiet == MOST_QUIET_PLIES:
            return f"It is a draw, after {MOST_QUIET_PLIES} moves in a row with no challenge. {toll}"
        challenges = counted(self.course.challenges, "challenge")
        return f"It is a draw, because a board of this size ends after {challenges}. {toll}"

    def _status(self) -> str:
        if self.is_over:
            return "Game over"
        left = MOST_QUIET_PLIES - self.course.quiet
        warning = f": a draw in {counted(left, 'move')}, unless someone challenges" * (left <= _NEAR_A_DRAW)
        return f"Move {self.course.plies}{warning}" if self.course.plies else "Set-up"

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
            status=self._status(),
            to_move=None if self.is_over else self.course.side,
            board=(board.size, board.size),
            **more,  # type: ignore[arg-type]
        )

    def _piece(self, seat: int, has_moved: bool) -> Piece:
        sign, square = _SIGNS[side_of(self.board, seat)][self._shown_as(seat)], int(self.board.square[seat])
        if square == TAKEN:
            return Piece("figure", sign, "taken", player=seat)
        return Piece(
            "figure", sign, self.kind_of(seat), square=square_at(square), touched=has_moved, player=seat
        )


def replay(parameters: GameValues, strategies: Sequence[int], key: int, names: Sequence[str]) -> list[Scene]:
    """The board that an encounter plays under this key."""
    told = ToldBoard(game_in(parameters), parameters.board, parameters.slip, strategies, key, names)
    while not told.is_over:
        told.play()
    return told.scenes
