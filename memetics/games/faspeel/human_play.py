"""A person's round against the computer."""

from collections.abc import Mapping, Sequence

from memetics.core.errors import InputError, nearest, quoted, unknown
from memetics.core.inputs import seed_or_drawn
from memetics.core.randomness import STANDALONE, address, below, branch
from memetics.games.faspeel.book import book_of, strategy_in
from memetics.games.faspeel.game import GAME
from memetics.games.faspeel.hints import hint_for
from memetics.games.faspeel.house import HouseRules
from memetics.games.faspeel.inferring_player import hard_opponent, sight_of
from memetics.games.faspeel.inputs import strategy_number
from memetics.games.faspeel.rules import (
    ACTIONS,
    SHUFFLE,
    UNSTACKED,
    Move,
    Table,
    View,
    legal_moves,
    opposite,
    view_of,
)
from memetics.games.faspeel.scenes import FACE_WORDS, YOU, Narrator, message_coins
from memetics.games.faspeel.trace import Round, Turn
from memetics.games.interface import Game, Hint, HumanPlay, Piece, Scene

HARD = "hard"

_PERSON, _COMPUTER = range(2)
_ROUND, _OPPONENT = range(2)  # the branches of a game's key


class _Habitual:
    """An opponent that follows a strategy."""

    def __init__(self, game: Game, number: int, round_key: int, stays_masked: bool = False) -> None:
        self._strategy = strategy_in(book_of(game), number, round_key, _COMPUTER, 0)
        self._name = "" if stays_masked else game.write(number)

    def play(self, played: Round) -> Turn:
        return played.follow(self._strategy)

    def watch(self, turn: Turn) -> None:
        """All that a strategy remembers is kept on the table."""

    def unmask(self) -> str:
        return self._name and f"The computer played {self._name}."


class _Hard:
    """An opponent that reads the person. It is given only what its seat sees."""

    def __init__(self, game: Game) -> None:
        self._player = hard_opponent(game)

    def play(self, played: Round) -> Turn:
        return played.make(self._player.move(view_of(played.table)))

    def watch(self, turn: Turn) -> None:
        self._player.watch(sight_of(turn, _COMPUTER))

    def unmask(self) -> str:
        likeness = GAME.write(self._player.suspect)
        return f"The hard opponent thought your play most like {likeness}."


class _HumanPlay(HumanPlay):
    def __init__(self, opponent: _Habitual | _Hard, key: int, house: HouseRules, title: str = "") -> None:
        self._opponent = opponent
        self._round = Round(key, house)
        self._narrator = Narrator((YOU, "The computer"), self._round.table, _PERSON, title)
        self._play_on()

    def scenes(self) -> Sequence[Scene]:
        return tuple(self._narrator.scenes)

    def choices(self) -> Mapping[str, str]:
        return {word: _meaning(move, view_of(self._round.table)) for word, move in self._moves().items()}

    def choose(self, choice: str) -> None:
        moves, word = self._moves(), "".join(str(choice).lower().split())
        if not moves:
            raise InputError("The game is over.")
        if word not in moves and word in ACTIONS:
            raise InputError(f"You cannot choose {quoted(word)} now. The choices are {', '.join(moves)}.")
        if word not in moves:
            raise unknown("choice", choice, moves, "now")
        self._tell(self._round.make(moves[word]))
        self._play_on()

    def arrangements(self) -> Mapping[str, tuple[Piece, ...]]:
        shuffles = {word: move for word, move in self._moves().items() if move.action == SHUFFLE}
        return {word: message_coins(move.cover, move.secret) for word, move in shuffles.items()}

    def hint(self) -> Hint | None:
        if self._round.finished:
            return None
        table = self._round.table
        secret = table.other.secret if self._narrator.sees_secret(_COMPUTER) else None
        return hint_for(
            view_of(table), table.house, secret, any(turn.action == "bump" for turn in self._round.turns)
        )

    def _moves(self) -> dict[str, Move]:
        moves = () if self._round.finished else legal_moves(view_of(self._round.table))
        return {_word(move): move for move in moves}

    def _tell(self, turn: Turn) -> None:
        self._narrator.tell(turn)
        self._opponent.watch(turn)

    def _play_on(self) -> None:
        if not self._round.finished and self._round.table.seat == _COMPUTER:
            self._tell(self._opponent.play(self._round))
        if self._round.finished:
            self._narrator.end(self._round.table, then=self._opponent.unmask())


class StandIn(_HumanPlay):
    """A round that a person plays in an agent's place, within a longer game. The opponent is never named."""

    def __init__(self, game: Game, own: int, other: int, key: int, title: str) -> None:
        self._agent = strategy_in(book_of(game), own, key, _PERSON, 0)
        super().__init__(_Habitual(game, other, key, stays_masked=True), key, game.house, title)

    @property
    def table(self) -> Table:
        """As it now lies, hidden coins included."""
        return self._round.table

    def hand_back(self) -> None:
        """Let the agent play what is left of the round."""
        while not self._round.finished:
            self._tell(self._round.follow(self._agent))
            self._play_on()


def _word(move: Move) -> str:
    if move.action == SHUFFLE:
        return FACE_WORDS[move.cover][0] + FACE_WORDS[move.secret][0]
    return ACTIONS[move.action]


def _meaning(move: Move, view: View) -> str:
    if move.action == SHUFFLE:
        verb = "stack" if view.secret == UNSTACKED else "shuffle to"
        tells = "the truth" if move.cover == move.secret else "a lie"
        return f"{verb} Cover {FACE_WORDS[move.cover]}, Secret {FACE_WORDS[move.secret]}: {tells}"
    return {
        "near": "move next to the other Show, which can then Bump you",
        "away": "move to the diagonal, where nobody can Bump",
        "bump": f"uncover the other's Secret: a match if it is {FACE_WORDS[view.show]}",
        "flip": f"turn your Show to {FACE_WORDS[opposite(view.show)]}",
    }[ACTIONS[move.action]]


def sit(opponents: Sequence[str] = (), seed: int | None = None, game: Game = GAME) -> HumanPlay:
    """One round against a strategy or "hard". With neither, one is drawn by lot and named at the end."""
    opponents = [opponents] if isinstance(opponents, str) else list(opponents)
    if len(opponents) > 1:
        raise InputError(f"Faspeel is for two players, so give one opponent, not {len(opponents)}.")
    key = address(seed_or_drawn(seed), 0, STANDALONE)
    return _HumanPlay(_opponent(opponents, key, game), branch(key, _ROUND), game.house)


def _opponent(given: Sequence[str], key: int, game: Game) -> _Habitual | _Hard:
    if not given:
        drawn = below(branch(key, _OPPONENT), 0, len(game.listed.strategies))
        return _Habitual(game, drawn, branch(key, _ROUND))
    word = str(given[0]).strip().lower()
    if word == HARD:
        return _Hard(game)
    if "/" not in word and word not in game.places:
        hint = f"Did you mean {HARD!r}?" if nearest(word, [HARD]) else f"Try {HARD} or {GAME.start}."
        raise InputError(f"There is no opponent {quoted(given[0])}. {hint}")
    return _Habitual(game, strategy_number(given[0], game), branch(key, _ROUND))
