"""A person's game as the page shows it, and as the browser keeps it."""

import json
import secrets
import sys
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from memetics.core.errors import unknown
from memetics.core.inputs import whole
from memetics.engines.opponents import Opponent, Side, sit_against
from memetics.games import built_in_games
from memetics.games.interface import Game, Hint, HumanPlay, Piece, Scene, Square
from memetics.games.language.conditions import write_conditions
from memetics.games.variants import house_rules_of, variant_of, with_invention

GAMES = {game.name: game for game in built_in_games() if game.sit}
GO_ON = "next round"

_MOST_DEAL_BYTES = 100_000


class Deal(NamedTuple):
    """All that decides a game, besides the person's choices."""

    game: Game
    opponents: Sequence[Opponent]
    length: str | None
    seed: int
    side: Side | None = None

    @property
    def names(self) -> list[str]:
        """By seat, as the scenes call them."""
        if self.side:
            return ["You", "The computer"]
        seats = [f"Player {seat}" if self.game.table_size else "The computer" for seat in range(2, 10)]
        pairs = zip(seats, self.opponents, strict=False)
        return ["You", *(f"{seat} ({one.name})" if one.name else seat for seat, one in pairs)]

    def packed(self) -> str:
        """Digits that give nothing away at a glance. They are no cipher."""
        memes = {meme.name: str(meme.sentence) for meme in self.game.own_memes}
        changes = {"memes": memes, **house_rules_of(self.game), **({"side": self.side} if self.side else {})}
        facts = [self.game.name, self.opponents, self.length, self.seed, changes]
        if self.game.invents:
            facts.append(write_conditions((self.game,), in_full=True))
        return zlib.compress(json.dumps(facts).encode()).hex()

    @classmethod
    def unpacked(cls, digits: str) -> "Deal":
        """The inverse of `packed`."""
        text = zlib.decompressobj().decompress(bytes.fromhex(digits), _MOST_DEAL_BYTES)
        name, seats, length, seed, *changes = json.loads(text)
        variant = dict(*changes[:1])
        board, pieces = variant.pop("side", (None, ()))
        game = with_invention(variant_of(GAMES[name], **variant), *changes[1:])
        opponents = _seated(seats, game)
        if not opponents or seed is None:
            raise ValueError("The deal is left to chance.")
        return cls(game, opponents, length, seed, Side(board, _seated(pieces, game)) if pieces else None)


def _seated(seats: Any, game: Game) -> list[Opponent]:
    return [
        Opponent(None if number is None else _checked(number, game), str(who), str(origin))
        for number, who, origin in seats
    ]


def _checked(strategy: Any, game: Game) -> int:
    return game.read(game.write(whole("strategy", strategy, 0, sys.maxsize)))


@dataclass(frozen=True, eq=False)
class Position:
    """A game as it stands between two choices. It stops at the end of a round, until the person goes on."""

    deal: Deal
    moves: tuple[str, ...]
    scenes: Sequence[Scene]
    told: int  # how many of the scenes came before the last choice
    choices: Mapping[str, str]
    arrangements: Mapping[str, tuple[Piece, ...]]
    paths: Mapping[str, tuple[Square, Square]]
    hint: Hint | None
    _play: HumanPlay
    turn: str = field(default_factory=lambda: secrets.token_hex(4))  # so that an old choice is known as old

    @classmethod
    def first(cls, deal: Deal) -> "Position":
        """The game at the person's first choice."""
        play = sit_against(deal.game, deal.opponents, deal.seed, deal.length, deal.side)
        return cls._of(deal, play, (), 0)

    @classmethod
    def resumed(cls, saved: Any) -> "Position | None":
        """The inverse of `saved`, found by playing the game again. None if it cannot be played."""
        try:
            position = cls.first(Deal.unpacked(saved["deal"]))
            for move in filter(None, saved["moves"].split(",")):
                position = position.after(move)
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError, zlib.error):
            return None
        return position

    def saved(self) -> dict[str, str]:
        """What the browser keeps."""
        return {"deal": self.deal.packed(), "moves": ",".join(self.moves)}

    def after(self, choice: str) -> "Position":
        """The next position. This one can then be shown, but not played from."""
        if choice not in self.choices:
            raise unknown("choice", choice, self.choices, "now")
        if choice != GO_ON:
            self._play.choose(choice)
        return self._of(self.deal, self._play, (*self.moves, choice), len(self.scenes))

    @classmethod
    def _of(cls, deal: Deal, play: HumanPlay, moves: tuple[str, ...], told: int) -> "Position":
        scenes = play.scenes()
        for number in range(told, len(scenes)):
            if scenes[number].between_rounds:
                go_on, hint = {GO_ON: "deal again"}, Hint(scenes[number].between_rounds, GO_ON)
                return cls(deal, moves, scenes[: number + 1], told, go_on, {}, {}, hint, play)
        return cls(
            deal, moves, scenes, told, play.choices(), play.arrangements(), play.paths(), play.hint(), play
        )
