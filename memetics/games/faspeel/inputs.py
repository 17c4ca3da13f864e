"""Reading a Faspeel strategy that a user gives."""

from memetics.core.errors import InputError, quoted
from memetics.games import read_strategy
from memetics.games.faspeel.game import GAME
from memetics.games.interface import Game


def strategy_number(text: str, game: Game = GAME) -> int:
    """The number of a strategy that is written in words."""
    if not isinstance(text, str):
        raise InputError(f"A strategy is written in words, such as {GAME.start!r}, not {quoted(text)}.")
    return read_strategy(text, (game,))[1]
