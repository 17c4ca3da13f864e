"""Many rounds between two strategies, outside any society."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from memetics.core.compiling import compiled
from memetics.core.errors import InputError, quoted
from memetics.core.inputs import seed_or_drawn, share, whole
from memetics.core.phrases import counted
from memetics.core.progress import Progress
from memetics.core.randomness import STANDALONE, address, branch
from memetics.games.faspeel.book import Book, book_of, strategy_in
from memetics.games.faspeel.game import DUEL_ROUNDS, GAME, Faspeel
from memetics.games.faspeel.inputs import strategy_number
from memetics.games.faspeel.rounds import BumpCounts, Ending, ending_of, play_round, reported
from memetics.games.faspeel.scenes import narrate
from memetics.games.faspeel.tables import exact_pair
from memetics.games.faspeel.trace import Turn, trace
from memetics.games.interface import Game, Scene
from memetics.games.invented_names import variant_for

MOST_ROUNDS = 1_000_000_000
_MOST_IN_PYTHON = 5_000  # so few rounds are over sooner than the rules can be compiled
_BATCH = 50_000  # between batches, Python can show progress and hear Ctrl-C
_FIELDS = (*Ending._fields, *BumpCounts._fields)


@dataclass(frozen=True)
class Duel(Mapping[str, float]):
    """What came of a duel. Each mean is also an attribute and an item: `result.win_a`, `result["win_a"]`."""

    a: str
    b: str
    rounds: int | None  # None if the means are exact
    seed: int
    slip: float
    means: dict[str, float]  # for one round
    standard_errors: dict[str, float] = field(repr=False)  # 0 if exact, and NaN after a single round
    game: Game = field(repr=False, compare=False)

    def __repr__(self) -> str:
        rounds = "exact" if self.rounds is None else counted(self.rounds, "round")
        return f"<Duel of {self.a} and {self.b}, {rounds}: scores {self.score_a:.2f} and {self.score_b:.2f}>"

    def __getitem__(self, name: str) -> float:
        return self.means[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.means)

    def __len__(self) -> int:
        return len(self.means)

    def __getattr__(self, name: str) -> float:
        if name not in vars(self).get("means", ()):
            raise AttributeError(f"A duel has no {name!r}.")
        return self.means[name]

    def summary(self) -> dict[str, Any]:
        """The settings and the means, as plain data."""
        exact = self.rounds is None
        settings = {"a": self.a, "b": self.b, "exact": exact, "rounds": self.rounds, "slip": self.slip}
        return settings | {
            "seed": None if exact else self.seed,
            **self.means,
            "standard_errors": self.standard_errors,
        }

    def turns(self, number: int = 0) -> list[Turn]:
        """One of the duel's rounds, turn by turn, counting from 0. For an exact duel it is a sample."""
        key = branch(address(self.seed, 0, STANDALONE), number)
        return trace(self.game.read(self.a), self.game.read(self.b), key, self.slip, self.game)

    def scenes(self, number: int = 0) -> list[Scene]:
        """The same round in words, with the board after each turn."""
        return narrate(self.turns(number), ("A", "B"))


def duel(
    a: str,
    b: str,
    rounds: int = DUEL_ROUNDS,
    seed: int | None = None,
    exact: bool = False,
    slip: float = 0.0,
    *,
    game: Game = GAME,
    memes: Any = None,
    progress: Progress | None = None,
    **house: Any,
) -> Duel:
    """Play Faspeel between two strategies, such as "edge/bluff/believe", and give the means for a round.

    With `exact`, chance is summed over and no rounds are played. `memes` and house rules, such as
    `target=15`, are given as to a run, and `game` may be Faspeel with memes in Python. Nobody is wronged or
    warned. An invented meme needs only its name. `progress` is called with (rounds done, rounds).
    """
    if not isinstance(game, Faspeel):
        raise InputError(f"A duel is played in Faspeel, not in {quoted(getattr(game, 'title', game))}.")
    game = variant_for(game, (a, b), memes, **house)
    numbers = strategy_number(a, game), strategy_number(b, game)
    rounds, seed, slip = whole("rounds", rounds, 1, MOST_ROUNDS), seed_or_drawn(seed), share("slip", slip)
    if exact:
        means = exact_pair(game, *numbers, slip)
        errors = dict.fromkeys(means, 0.0)
    else:
        player = _play_each if not game.own_code and rounds > _MOST_IN_PYTHON else play_each
        key = address(seed, 0, STANDALONE)
        means, errors = _sample(player, book_of(game), *numbers, slip, key, rounds, progress)
    a, b = map(game.write, numbers)
    return Duel(a, b, None if exact else rounds, seed, slip, means, errors, game)


def play_each(book: Book, a: int, b: int, slip: float, key: int, first: int, rows: NDArray[np.int64]) -> None:
    """Play a round for each row, from round number `first` on, and write its Ending and BumpCounts there."""
    for row in range(len(rows)):
        own_key = branch(key, first + row)
        one, two = strategy_in(book, a, own_key, 0, 0), strategy_in(book, b, own_key, 1, 0)
        table, tally = play_round(one, two, book.house, slip, own_key)
        ending = ending_of(table)
        for place in range(len(ending)):
            rows[row, place] = ending[place]
        for place in range(len(tally)):
            rows[row, len(ending) + place] = tally[place]


_play_each = compiled(play_each)


def _sample(
    player: Callable[..., None],
    book: Book,
    a: int,
    b: int,
    slip: float,
    key: int,
    rounds: int,
    progress: Progress | None,
) -> tuple[dict[str, float], dict[str, float]]:
    """The means of played rounds, and their standard errors."""
    totals = np.zeros(len(_FIELDS), np.int64)
    origin: dict[
        str, float
    ] = {}  # the first round. Measured from it, what never varies has an error of just 0.
    squares: dict[str, float] = {}
    for first in range(0, rounds, _BATCH):
        rows = np.zeros((min(_BATCH, rounds - first), len(_FIELDS)), np.int64)
        player(book, a, b, slip, key, first, rows)
        totals += rows.sum(axis=0)
        for name, values in reported(dict(zip(_FIELDS, rows.T, strict=True)), book.house.target).items():
            start = origin.setdefault(name, float(values[0]))
            squares[name] = squares.get(name, 0.0) + float(np.square(values - start).sum())
        if progress:
            progress(first + len(rows), rounds)
    means = reported(
        {name: int(total) / rounds for name, total in zip(_FIELDS, totals, strict=True)}, book.house.target
    )
    spreads = {
        name: max(0.0, squares[name] / rounds - (mean - origin[name]) ** 2) for name, mean in means.items()
    }
    return means, {
        name: (spread / (rounds - 1)) ** 0.5 if rounds > 1 else np.nan for name, spread in spreads.items()
    }
