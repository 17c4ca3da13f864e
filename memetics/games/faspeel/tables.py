"""The exact outcome of every pair of strategies, worked out once and kept."""

import hashlib
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement, product
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from memetics.core.arithmetic import ONE
from memetics.core.cached_files import cache_folder, load_checked, save_checked
from memetics.core.compiling import compiled, rules_hash
from memetics.core.errors import InputError
from memetics.core.inputs import share
from memetics.games.encounter import Expectations
from memetics.games.faspeel.book import book_of, ways_to_play
from memetics.games.faspeel.encounters import game_in
from memetics.games.faspeel.exact import QUANTITIES, expect
from memetics.games.faspeel.game import COUNTS, GAME
from memetics.games.faspeel.memes import CROSSED, STRAIGHT, Strategy
from memetics.games.faspeel.rounds import reported
from memetics.games.interface import Game, GameValues
from memetics.games.variants import variant_of

_MOST_WAYS = 1_100  # of playing, in one table: that is 175 MB
_MOST_WORK = 4e7  # pairs to solve, times the pairs of scores: some minutes
_WITH_IDLE_BUMPS = 15  # times the work, where a Bump may score nothing
_MOST_WORK_IN_PYTHON = 2_000  # so little is over sooner than the solver can be compiled
_STORED = np.dtype("<f8")
_OTHER_SEAT = {"_a": "_b", "_b": "_a"}
_SEATS_SWAPPED = [QUANTITIES.index(name[:-2] + _OTHER_SEAT.get(name[-2:], name[-2:])) for name in QUANTITIES]

_expect = compiled(expect, allocates=True)


def exact_table(
    slip: float = 0.0, *, game: Game = GAME, among: tuple[int, ...] = (), memes: Any = None, **house: Any
) -> dict[str, NDArray[np.float64]]:
    """Each of a duel's means for every pair: `table["win_a"][a, b]`, with numbers from `GAME.read`.

    `memes` and house rules, such as `target=15`, are given as to a run. With `among`, only the
    strategies with those numbers are solved, and stand in that order.
    """
    game = variant_of(game, memes, **house)
    means = reported(_quantities(share("slip", slip), game, among), game.house.target)
    return {name: np.array(values) for name, values in means.items()}


def payoff_table(
    rivalry: float, slip: float = 0.0, game: Game = GAME, among: tuple[int, ...] = ()
) -> NDArray[np.float64]:
    """The expected payoff of the row's strategy in a round against the column's."""
    rivalry, table = (
        share("rivalry", rivalry),
        reported(_quantities(share("slip", slip), game, among), game.house.target),
    )
    payoffs: NDArray[np.float64] = (1 - rivalry) * table["together"] + rivalry * (
        table["win_a"] + table["draw"] / 2
    )
    return payoffs


def exact_pair(game: Game, a: int, b: int, slip: float, *, compiles: bool = False) -> dict[str, float]:
    """A duel's means for one pair, with no table. Whoever will ask for many pairs says that it `compiles`."""
    pairs = list(product(_ways(game, a), _ways(game, b)))
    work = _checked_work(len(pairs), game)
    solve = _expect if compiles or work > _MOST_WORK_IN_PYTHON else expect
    means = np.zeros(len(QUANTITIES))
    for (one, chance), (other, other_chance) in pairs:
        means += chance * other_chance * solve(one, other, game.house, slip)
    return reported(dict(zip(QUANTITIES, means.tolist(), strict=True)), game.house.target)


def expectations(parameters: GameValues) -> Expectations | None:
    """The table that stands in for played rounds when luck is off."""
    if parameters.luck:
        return None
    if game_in(parameters).own_code:
        raise InputError("Exact expectations do not cover memes in Python. Leave luck on with your own.")
    return _expectations(float(parameters.slip), int(parameters.rounds), game_in(parameters))


@lru_cache(maxsize=4)
def _expectations(slip: float, rounds: int, game: Game) -> Expectations:
    mean = _quantities(slip, game, ())
    nothing = np.zeros((len(game.strategies),) * 2)
    # The seats of each count are those that `terms` uses.
    counts = {name: (mean[name], nothing) for name in COUNTS if name in mean} | {
        "rounds": (nothing + 1, nothing),
        "wins": (mean["win_a"], mean["win_b"]),
        "deceptions": (mean["deceptions_by_a"], mean["deceptions_by_b"]),
    }
    return Expectations(
        cooperative=_seats(*[mean["together"] / game.house.target] * 2),
        competitive=_seats(*(mean[win] + mean["draw"] / 2 for win in ("win_a", "win_b"))),
        deceived=_seats(*(1 - _power(mean[spared], rounds) for spared in ("undeceived_a", "undeceived_b"))),
        counts=np.stack([_seats(*counts[name]) for name in COUNTS], axis=-1),
    )


def _seats(first: Any, second: Any) -> NDArray[np.int64]:
    return np.rint(np.stack([first, second], axis=-1) * ONE).astype(np.int64)


def _power(base: NDArray[np.float64], exponent: int) -> NDArray[np.float64]:
    """By multiplying, because `**` differs in its last bit from one machine to another."""
    result = np.ones_like(base)
    for bit in f"{exponent:b}":
        result = result * result * base if bit == "1" else result * result
    return result


@lru_cache(maxsize=4)
def _quantities(slip: float, game: Game, among: tuple[int, ...]) -> Mapping[str, NDArray[np.float64]]:
    mixes = [_ways(game, number) for number in among or range(len(game.strategies))]
    ways = list({way[:4]: way for mix in mixes for way, _ in mix}.values())
    if len(ways) > _MOST_WAYS:
        raise InputError(
            f"With every fall of their chances, these memes make {len(ways):,} ways to play, and a table of "
            f"exact values takes at most {_MOST_WAYS:,}. Use fewer memes or fewer chances."
        )
    _checked_work(len(ways) ** 2 // 4, game)
    contents = repr((game.house, [way[:4] for way in ways])).encode() + book_of(game).answers.tobytes()
    path = (
        cache_folder() / f"faspeel-{rules_hash()}-{hashlib.sha256(contents).hexdigest()[:12]}-{slip!r}.table"
    )
    values = _load(path, len(ways))
    if values is None:
        values = solve_table(slip, game, ways)
        if not among:  # many small tables would crowd out the whole ones
            save_checked(path, values.astype(_STORED).tobytes(), "faspeel-*.table")
    if game.own_memes or len(ways) < len(mixes):
        numbers = {way[:4]: number for number, way in enumerate(ways)}
        for _ in range(2):  # mix the rows, and then the columns
            rows = [sum(chance * values[numbers[way[:4]]] for way, chance in mix) for mix in mixes]
            values = np.stack(rows, axis=1)
    return {name: values[:, :, place] for place, name in enumerate(QUANTITIES)}


def solve_table(slip: float, game: Game = GAME, ways: Sequence[Strategy] = ()) -> NDArray[np.float64]:
    """Solves a quarter of the pairs. Swapping the seats, or reversing both codes, gives the rest."""
    ways = ways or [_ways(game, number)[0][0] for number in range(len(game.strategies))]
    numbers = {way[:4]: number for number, way in enumerate(ways)}
    twins = [numbers.get((*way[:3], STRAIGHT if way.code == CROSSED else CROSSED)) for way in ways]
    values = np.full((len(ways), len(ways), len(QUANTITIES)), np.nan)
    for a, b in combinations_with_replacement(range(len(ways)), 2):
        if np.isnan(values[a, b, 0]):
            means = _expect(ways[a], ways[b], game.house, slip)
            mirrored = twins[a], twins[b]
            one, other = (a, b) if None in mirrored else mirrored
            values[b, a] = values[other, one] = means[_SEATS_SWAPPED]
            values[a, b] = values[one, other] = means
    return values


def _ways(game: Game, number: int) -> list[tuple[Strategy, float]]:
    if any(meme.rule for meme in game.memes_of(number)):
        raise InputError("Exact values do not cover memes in Python. Play rounds with your own.")
    if any(meme.gathers for meme in game.memes_of(number)):
        raise InputError("“Other” stands for many invented memes, and has no exact values. Name one of them.")
    return ways_to_play(game, number)


def _checked_work(pairs: int, game: Game) -> int:
    work: int = pairs * game.house.target**2
    work *= 1 if game.house.clash_points and game.house.tails_points else _WITH_IDLE_BUMPS
    if work > _MOST_WORK:
        raise InputError(
            f"Exact values for {pairs:,} pairs, at a target of {game.house.target}, would take too long. "
            "Use a lower target, fewer memes or fewer chances."
        )
    return work


def _load(path: Path, size: int) -> NDArray[np.float64] | None:
    data = load_checked(path)
    return None if data is None else np.frombuffer(data, _STORED).reshape(size, size, -1)
