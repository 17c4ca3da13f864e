"""Reading who sits at a table."""

from collections.abc import Iterable

from memetics.core.errors import InputError, quoted
from memetics.games import read_strategy
from memetics.games.fysigunkus.house import FEWEST_PLAYERS, MOST_PLAYERS
from memetics.games.interface import Game


def read_strategies(strategies: Iterable[str], game: Game, people: int = 0) -> list[int]:
    """The numbers of strategies given in words, if they and the `people` make a table."""
    if isinstance(strategies, str) or not isinstance(strategies, Iterable):
        raise InputError(f"Give a list of strategies, one for each player, not {quoted(strategies)}.")
    numbers = [read_strategy(str(text), (game,))[1] for text in strategies]
    players = len(numbers) + people
    if not FEWEST_PLAYERS <= players <= MOST_PLAYERS:
        raise InputError(
            f"Fysigunkus is for {FEWEST_PLAYERS} to {MOST_PLAYERS} players, and this table has {players}. "
            f"Give {FEWEST_PLAYERS - people} to {MOST_PLAYERS - people} strategies, such as {game.start}."
        )
    game.house.check_deal(players)
    return numbers
