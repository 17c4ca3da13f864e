"""The built-in games. A new one is a folder here with a `game.py`, and a line in `_CHOICES`."""

from functools import cache
from importlib import import_module

from memetics.core.errors import InputError, quoted
from memetics.games.interface import Game

# Each value of the `game` parameter, and the games that it plays.
_CHOICES = {
    "faspeel": ("faspeel",),
    "fysigunkus": ("fysigunkus",),
    "both": ("faspeel", "fysigunkus"),
    "matrix": ("matrix",),
    "chess": ("chess",),
}

CHOICES = tuple(_CHOICES)


@cache
def games_named(choice: str) -> tuple[Game, ...]:
    """The games that a value of the `game` parameter stands for."""
    return tuple(import_module(f"{__name__}.{name}.game").GAME for name in _CHOICES[choice])


@cache
def built_in_games() -> tuple[Game, ...]:
    """Each built-in game once."""
    return tuple(dict.fromkeys(game for choice in CHOICES for game in games_named(choice)))


def read_strategy(text: str, games: tuple[Game, ...]) -> tuple[int, int]:
    """Which of `games` a strategy belongs to, and its number there. Says so if it is another game's."""
    words = {word.strip() for word in text.lower().split("/")}
    best = max(games, key=lambda game: sum(bool(game.place_of(word)) for word in words))
    if not any(map(best.place_of, words)):
        for other in built_in_games():
            if words <= other.places.keys():
                raise InputError(
                    f"{quoted(text)} is a {other.title} strategy, and the game is {best.title}. "
                    f"A {best.title} strategy is {best.pattern}, such as {best.write(0)}."
                )
    return games.index(best), best.read(text)
