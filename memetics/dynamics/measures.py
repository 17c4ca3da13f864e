"""The measures: the columns of `steps.csv`, worked out from a run's tallies."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np
from numpy.typing import NDArray

from memetics.dynamics.state import KIN, STRANGER
from memetics.dynamics.tally import EARNED, HOW_MANY, Tally
from memetics.games.interface import BY_SOCIETY, ONCE, Game, Measure

# Every run has these columns, empty where its game has no such measure.
STANDARD = ("cooperation", "lying", "deception", "misunderstanding", "truthfulness", "trust", "stalled")

WITHIN = "within"  # the place of both societies' kin together. Records and sweeps of Memetics 1.0 lack it.
LENGTH = "length"  # of a game. They lack this too.

_ALL = slice(None)
# Each place's suffix, and the (society, audience) of the seats that count there.
_PLACES: dict[str, tuple[int | slice, int | slice]] = {
    "": (_ALL, _ALL),
    "_a": (0, KIN),
    "_b": (1, KIN),
    "_across": (_ALL, STRANGER),
    "_within": (_ALL, KIN),
}
_SIDED = {"deceives": ("deception_a_to_b", "deception_b_to_a"), "wins": ("wins_a_across", "wins_b_across")}
_PAYOFF = ("payoff", "mean payoff of the agents who played")
_ENCOUNTER_PAYOFFS = {
    "_across": ("payoff", "mean payoff from one encounter across the border"),
    "_within": ("payoff", "mean payoff from one encounter within a society"),
}
# By the count that a game has besides its rounds: the words, and whether it is taken per player or per round.
_LENGTHS = {
    "bumps": ("Bumps in a round", "mean number of Bumps in a round", False),
    "turns": ("turns each in a game", "mean number of turns that a player takes in a game", True),
}
_COPIES = ("copied across", "memeplexes copied across the border in this step")

Numbers = NDArray[np.float64]


Parts = tuple[NDArray[np.int64], NDArray[np.int64] | None]


@dataclass(frozen=True)
class Ratio:
    """One sum of a tally's numbers over another, or with no other a count."""

    parts: Callable[[Tally], Parts]  # those to sum, with the step as their first axis
    in_units: bool = False  # it is a payoff in fixed point

    def __call__(self, tallies: Tally, units: Numbers) -> Numbers:
        part, whole = self.parts(tallies)
        if whole is None:
            return part.astype(np.float64)
        above, below = (numbers.sum(axis=tuple(range(1, numbers.ndim))) for numbers in (part, whole))
        ratio = np.divide(above, below, out=np.full(len(below), np.nan), where=below != 0)
        return ratio / units if self.in_units else ratio


@dataclass(frozen=True)
class Column:
    """One column of `steps.csv`."""

    name: str
    measure: str  # without the game's prefix or the place: "deception"
    place: str  # "" for overall, "a", "b", "across", "within", "a_to_b" or "b_to_a"
    game: Game | None  # None if it belongs to no one game
    label: str
    meaning: str
    is_share: bool
    compute: Ratio | None  # None if it is always empty with this game


@lru_cache(maxsize=16)
def columns(games: tuple[Game, ...]) -> dict[str, Column]:
    """Every column by name. With several games the plain names are the first game's."""
    found: list[Column] = []
    for number, game in enumerate(games):
        found += _game_columns(game, number, f"{game.name}_" if number else "")
    found += _payoff_columns("payoff", None, len(games))
    if len(games) > 1:
        for number, game in enumerate(games):
            found += _payoff_columns(f"{game.name}_payoff", game, number)
    for side, place in enumerate(("a_to_b", "b_to_a")):
        found.append(
            Column(f"copied_{place}", "copied", place, None, *_COPIES, False, Ratio(partial(_copies, side)))
        )
    # Last, so that the others keep their positions. An own game's measure keeps its name.
    named = {column.name: column for column in found if column.place != WITHIN}
    named |= {column.name: column for column in found if column.name not in named}
    taken = {*named, *(meme for game in games for meme in game.places)}
    lengths = (column for number in range(len(games)) for column in _length_columns(games, number))
    return named | {column.name: column for column in lengths if column.name not in taken}


def later_columns(games: tuple[Game, ...]) -> dict[str, list[str]]:
    """The columns that older tables lack. Each group came at once, and goes by one that every run has."""
    every = columns(games).values()
    return {
        "payoff_within": [column.name for column in every if column.place == WITHIN],
        f"{LENGTH}_across": [each.name for each in every if each.measure == LENGTH and not each.is_share],
    }


def measure(
    games: tuple[Game, ...], tallies: Tally, units: Numbers, only: Collection[str] = ()
) -> dict[str, Numbers]:
    """Every column or `only` some, for tallies whose first axis is the step. A share of nothing is NaN."""
    return {
        name: column.compute(tallies, units) if column.compute else np.full(len(units), np.nan)
        for name, column in columns(games).items()
        if not only or name in only
    }


def _game_columns(game: Game, number: int, prefix: str) -> Iterator[Column]:
    own = {measure.name: measure for measure in game.measures}
    for name in dict.fromkeys([*STANDARD, *own, *_SIDED]):
        found = own.get(name)
        words = (found.label, found.meaning) if found else (name, f"not measured in {game.title}")
        if name in _SIDED:
            places: list[tuple[str, str, tuple, tuple]] = [
                (column, ("a_to_b", "b_to_a")[side], (side, STRANGER), _PLACES["_across"])
                for side, column in enumerate(_SIDED[name])
            ]
        elif found and found.reported == BY_SOCIETY:
            sides = zip("ab", ("a_to_b", "b_to_a"), strict=True)
            places = [
                (f"{name}_{letter}", place, (side, STRANGER), _PLACES["_across"])
                for side, (letter, place) in enumerate(sides)
            ]
        elif found and found.reported == ONCE:
            places = [(name, "", _PLACES["_across"], _PLACES["_across"])]
        else:
            places = [(name + suffix, suffix[1:], seats, seats) for suffix, seats in _PLACES.items()]
        for column, place, counted, among in places:
            compute = Ratio(partial(_share, game, number, found, counted, among)) if found else None
            yield Column(prefix + column, name, place, game, *words, True, compute)


def _payoff_columns(name: str, game: Game | None, number: int) -> Iterator[Column]:
    for suffix, (society, audience) in _PLACES.items():
        if suffix in _ENCOUNTER_PAYOFFS:
            words = _ENCOUNTER_PAYOFFS[suffix]
            compute = Ratio(partial(_encounter_payoff, number if game else _ALL, audience), in_units=True)
        else:
            words, compute = _PAYOFF, Ratio(partial(_payoff, number, society), in_units=True)
        yield Column(name + suffix, "payoff", suffix[1:], game, *words, False, compute)


def _length_columns(games: tuple[Game, ...], number: int) -> Iterator[Column]:
    game = games[number]
    count = next((name for name in _LENGTHS if {name, "rounds"} <= {*game.counts}), "")
    label, meaning, is_per_seat = _LENGTHS.get(count, (LENGTH, f"not measured in {game.title}", False))
    for suffix, seats in _PLACES.items():
        compute = Ratio(partial(_length, game, number, count, is_per_seat, seats)) if count else None
        name = f"{game.name}_" * bool(number) + LENGTH + suffix
        yield Column(name, LENGTH, suffix[1:], game, label, meaning, False, compute)


def _length(game: Game, number: int, count: str, is_per_seat: bool, seats: tuple, tallies: Tally) -> Parts:
    society, audience = seats
    counts = tallies.counts[:, number, society, audience]
    rounds = counts[..., game.counts.index("rounds")]
    whole = tallies.seats[:, number, society, audience, HOW_MANY] if is_per_seat else rounds
    return counts[..., game.counts.index(count)], whole


def _share(game: Game, number: int, of: Measure, counted: tuple, among: tuple, tallies: Tally) -> Parts:
    counts = tallies.counts[:, number]
    return counts[:, *counted, game.counts.index(of.count)], counts[:, *among, game.counts.index(of.out_of)]


def _payoff(number: int, society: int | slice, tallies: Tally) -> Parts:
    players = tallies.players[:, number, society]
    return players[..., EARNED], players[..., HOW_MANY]


def _encounter_payoff(number: int | slice, audience: int | slice, tallies: Tally) -> Parts:
    seats = tallies.seats[:, number, :, audience]
    return seats[..., EARNED], seats[..., HOW_MANY]


def _copies(side: int, tallies: Tally) -> Parts:
    return tallies.copies[:, side, 1 - side], None
