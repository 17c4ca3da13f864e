"""A person commands White against the computer, and plays each challenge or leaves it to the piece."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from memetics.core.errors import InputError, quoted, unknown
from memetics.core.inputs import seed_or_drawn
from memetics.core.phrases import counted, first_few, joined
from memetics.core.randomness import STANDALONE, address, below, branch
from memetics.games.chess.game import GAME, MOST_QUIET_PLIES
from memetics.games.chess.inputs import USUAL_BOARD, board_size, side_strategies
from memetics.games.chess.moves import list_moves, mover_of, pieces_left, side_size, target_of
from memetics.games.chess.rules import NO_WINNER, PASS, is_challenge, winner
from memetics.games.chess.scenes import ToldBoard
from memetics.games.faspeel.human_play import StandIn
from memetics.games.interface import Game, Hint, HumanPlay, Piece, Scene, Square

_PERSON, _COMPUTER = range(2)
_BOARD, _OPPONENT = range(2)  # the branches of a game's key
_AUTO, _ASK, _PLAY, _LEAVE, _DELEGATE, _CONTINUE = "auto", "ask", "play", "leave", "delegate", "continue"


class _HumanPlay(HumanPlay):
    """A challenge waits in `_challenge` until it is settled. A round that the person plays is `_round`."""

    def __init__(self, game: Game, size: int, strategies: Sequence[int], key: int, names: Sequence[str]):
        self._game, self._strategies = game, strategies
        self._told = ToldBoard(game, size, 0.0, strategies, key, names, viewer=_PERSON)
        self._challenge: int | None = None
        self._round: StandIn | None = None
        self._asks = True
        self._rounds_played = 0
        self._play_on()

    def scenes(self) -> Sequence[Scene]:
        return (*self._told.scenes, *(self._round.scenes() if self._round else ()))

    def choices(self) -> Mapping[str, str]:
        if self._told.is_over:
            return {}
        if self._challenge is None:
            moves = {word: self._meaning(move) for word, move in self._moves().items()}
            ask = {} if self._asks else {_ASK: "ask me again before each challenge"}
            return moves | {_AUTO: "let my side choose this move"} | ask
        if not self._round:
            return {
                _PLAY: "play this round of Faspeel myself",
                _LEAVE: f"leave it to the piece's agent, who plays {self._plays(self._seats()[_PERSON])}",
                _DELEGATE: "delegate this and all later challenges to the agents",
            }
        if in_round := self._round.choices():
            return {**in_round, _LEAVE: "leave the rest of the round to the piece's agent"}
        return {_CONTINUE: "continue on the board"}

    def choose(self, choice: str) -> None:
        word = "".join(str(choice).lower().replace("-", " ").split())
        self._check(word, choice)
        if self._round:
            self._choose_in_round(self._round, word)
        elif word == _PLAY:
            own, other = (self._strategies[seat] for seat in self._seats())
            title = "Your {} against the black {}".format(*map(self._told.kind_of, self._seats()))
            self._round = StandIn(self._game, own, other, self._told.round_key, title)
        elif self._challenge is not None:
            self._asks = word != _DELEGATE
            self._told.play(self._challenge)
            self._challenge = None
        elif word == _ASK:
            self._asks = True
        else:
            self._make(self._told.usual_move() if word == _AUTO else self._moves()[word])
        self._play_on()

    def arrangements(self) -> Mapping[str, tuple[Piece, ...]]:
        return self._round.arrangements() if self._round else {}

    def paths(self) -> Mapping[str, tuple[Square, Square]]:
        return {word: self._told.path_of(move) for word, move in self._moves().items()}

    def hint(self) -> Hint | None:
        if self._round:
            return self._round.hint()
        if self._challenge is not None:
            return Hint(
                "A round of Faspeel settles a challenge. If both pieces reach "
                f"{self._game.house.target_in_words}, it is a truce and both stay. Otherwise the loser is "
                "taken, even if it was the challenger."
            )
        if self._told.is_over:
            return None
        if any(is_challenge(self._told.board, move) for move in self._moves().values()):
            return Hint(
                "You can challenge, by moving onto a black piece, but you need not. The challenger has no "
                "advantage in the round. Two pieces that have had a truce cannot challenge each other again."
            )
        return Hint(
            "You are White. Pick a piece, and then a square. The computer challenges whenever it can. Taking "
            f"its king wins, and {MOST_QUIET_PLIES} moves in a row with no challenge make a draw."
        )

    def _check(self, word: str, choice: str) -> None:
        if not (choices := self.choices()):
            raise InputError("The game is over.")
        if word in choices:
            return
        moves = self._moves()
        if not moves or not word[1:2].isdecimal():
            raise unknown("choice", choice, choices, "now")
        if from_there := [move for move in moves if move[:2] == word[:2]]:
            raise InputError(
                f"{quoted(choice)} is no move. From {word[:2]} you can play {joined(from_there, 'or')}."
            )
        raise InputError(f"You have no piece on {quoted(word[:2])} that can move.")

    def _moves(self) -> dict[str, int]:
        """Those that the person may make now, by the words for them."""
        told = self._told
        if told.is_over or self._challenge is not None or told.course.side != _PERSON:
            return {}
        moves = told.board.moves[: list_moves(told.board, _PERSON)].tolist()
        return dict(sorted(("".join(square.name for square in told.path_of(move)), move) for move in moves))

    def _meaning(self, move: int) -> str:
        words = self._told.move_in_words(move)
        if is_challenge(self._told.board, move):
            return f"{words} Your piece's agent plays {self._plays(mover_of(move))}."
        return words

    def _plays(self, seat: int) -> str:
        return self._game.write(self._strategies[seat])

    def _seats(self) -> list[int]:
        """Of the two in the challenge, the person's first."""
        assert self._challenge is not None
        return sorted((mover_of(self._challenge), target_of(self._told.board, self._challenge)))

    def _make(self, move: int) -> None:
        if self._asks and is_challenge(self._told.board, move):
            self._challenge = move
            self._told.announce(move)
        else:
            self._told.play(move)

    def _choose_in_round(self, round_: StandIn, word: str) -> None:
        if word not in (_LEAVE, _CONTINUE):
            round_.choose(word)
            return
        assert self._challenge is not None
        self._told.scenes += round_.scenes()
        self._rounds_played += word == _CONTINUE
        round_.hand_back()
        last = round_.table
        if self._told.course.side == _COMPUTER:  # a person has seat 0 in a round, and so must the challenger
            last = last._replace(seat=1 - last.seat)
        self._told.settle(self._challenge, last)
        self._challenge = self._round = None

    def _play_on(self) -> None:
        told = self._told
        while not told.is_over and self._challenge is None and not self._moves():
            self._make(told.usual_move() if told.course.side == _COMPUTER else PASS)
        if told.is_over:
            told.scenes.append(replace(told.scenes[-1], words=self._how_it_went()))

    def _how_it_went(self) -> str:
        board, pieces = self._told.board, side_size(self._told.board)
        result = {_PERSON: "You won", _COMPUTER: "You lost", NO_WINNER: "You drew"}[winner(board)]
        own, other = (pieces_left(board, side) for side in (_PERSON, _COMPUTER))
        words = [f"{result}, with {own} of {counted(pieces, 'piece')} left to the computer's {other}."]
        if challenges := self._told.course.challenges:
            marks = Counter(mark for scene in self._told.scenes for mark in scene.marks)
            ends = [counted(marks[mark], mark) for mark in ("truce", "stand-off") if marks[mark]]
            ends += [f"{counted(marks['taken'], 'piece')} taken"] * bool(marks["taken"])
            words.append(f"{counted(challenges, 'challenge')} ended in {joined(ends)}.")
            words.append(f"You played {counted(self._rounds_played, 'round')} to the end yourself.")
        held = Counter(map(self._game.write, self._strategies[pieces:])).most_common()
        played = [name if len(held) == 1 else f"{name} ({count})" for name, count in held]
        return " ".join([*words, f"The computer's side played {first_few(played, 4)}."])


def sit(
    opponents: str | Sequence[str] = (),
    seed: int | None = None,
    game: Game = GAME,
    *,
    own: str | Sequence[str] = (),
    board: int = USUAL_BOARD,
    names: Sequence[str] = (),
) -> HumanPlay:
    """One board, as White. A side has one strategy, or one for each piece from the king down to the pawns.

    With none, the person's pieces have the game's usual strategy, and the computer's one drawn by lot.
    """
    size, key = board_size(board), address(seed_or_drawn(seed), 0, STANDALONE)
    drawn = game.write(below(branch(key, _OPPONENT), 0, len(game.listed.strategies)))
    strategies = side_strategies(own or game.start, size, game) + side_strategies(
        opponents or drawn, size, game
    )
    if len(names) not in (0, len(strategies)):
        raise InputError(f"There are {len(strategies)} pieces, and {counted(len(names), 'name')}.")
    return _HumanPlay(game, size, strategies, branch(key, _BOARD), names)
