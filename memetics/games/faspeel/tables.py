"""The exact outcome of every pair of strategies, worked out once and kept."""

import hashlib
import os
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import combinations_with_replacement
from pathlib import Path
from typing import Any
from uuid import uuid4

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

from memetics.core.arithmetic import ONE
from memetics.core.compiling import compiled, rules_hash
from memetics.core.errors import InputError
from memetics.core.inputs import share
from memetics.games.encounter import Expectations
from memetics.games.faspeel.encounters import game_in
from memetics.games.faspeel.exact import QUANTITIES, expect
from memetics.games.faspeel.game import COUNTS, GAME
from memetics.games.faspeel.memes import CROSSED, STRAIGHT, Strategy
from memetics.games.faspeel.rounds import reported
from memetics.games.faspeel.rules import TARGET
from memetics.games.interface import GameValues

_SIZE = len(GAME.strategies)
_SHAPE = (_SIZE, _SIZE, len(QUANTITIES))
_STORED = np.dtype("<f8")
_MOST_FILES = 64  # of 2 MB each; a sweep over slip could otherwise fill a disk
_OTHER_SEAT = {"_a": "_b", "_b": "_a"}
_SEATS_SWAPPED = [QUANTITIES.index(name[:-2] + _OTHER_SEAT.get(name[-2:], name[-2:])) for name in QUANTITIES]

_expect = compiled(expect, allocates=True)


def exact_table(slip: float = 0.0) -> dict[str, NDArray[np.float64]]:
    """Each of a duel's means for every pair: `table["win_a"][a, b]`, with numbers from `GAME.read`."""
    return {name: np.array(values) for name, values in reported(_quantities(share("slip", slip))).items()}


def payoff_table(rivalry: float, slip: float = 0.0) -> NDArray[np.float64]:
    """The expected payoff of the row's strategy in a round against the column's."""
    rivalry, table = share("rivalry", rivalry), exact_table(slip)
    return (1 - rivalry) * table["together"] + rivalry * (table["win_a"] + table["draw"] / 2)


def expectations(parameters: GameValues) -> Expectations | None:
    """The table that stands in for played rounds when luck is off."""
    if parameters.luck:
        return None
    if game_in(parameters).own_code:
        raise InputError(
            "Exact expectations cover only Faspeel's built-in memes. Leave luck on with your own."
        )
    return _expectations(float(parameters.slip), int(parameters.rounds))


@lru_cache(maxsize=4)
def _expectations(slip: float, rounds: int) -> Expectations:
    mean = _quantities(slip)
    nothing = np.zeros((_SIZE, _SIZE))
    # The seats of each count are those that `terms` uses.
    counts = {name: (mean[name], nothing) for name in COUNTS if name in mean} | {
        "rounds": (nothing + 1, nothing),
        "wins": (mean["win_a"], mean["win_b"]),
        "deceptions": (mean["deceptions_by_a"], mean["deceptions_by_b"]),
    }
    return Expectations(
        cooperative=_seats(*[mean["together"] / TARGET] * 2),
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
def _quantities(slip: float) -> Mapping[str, NDArray[np.float64]]:
    path = cache_folder() / f"faspeel-{rules_hash()}-{slip!r}.table"
    values = _load(path)
    if values is None:
        values = solve_table(slip)
        _save(path, values)
    return {name: values[:, :, place] for place, name in enumerate(QUANTITIES)}


def solve_table(slip: float) -> NDArray[np.float64]:
    """Solves a quarter of the pairs. Swapping the seats, or reversing both codes, gives the rest."""
    strategies = [Strategy(*memes) for memes in GAME.strategies]
    twins = [
        GAME.numbers[one._replace(code=STRAIGHT if one.code == CROSSED else CROSSED)] for one in strategies
    ]
    values = np.full(_SHAPE, np.nan)
    for a, b in combinations_with_replacement(range(_SIZE), 2):
        if np.isnan(values[a, b, 0]):
            means = _expect(strategies[a], strategies[b], slip)
            values[b, a] = values[twins[b], twins[a]] = means[_SEATS_SWAPPED]
            values[a, b] = values[twins[a], twins[b]] = means
    return values


def cache_folder() -> Path:
    """Where tables are kept. Anything in it may be deleted at any time."""
    return user_cache_path("memetics", appauthor=False)


def _checksum(path: Path, data: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + data).digest()


def _load(path: Path) -> NDArray[np.float64] | None:
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    checksum, data = stored[:32], stored[32:]
    return np.frombuffer(data, _STORED).reshape(_SHAPE) if checksum == _checksum(path, data) else None


def _save(path: Path, values: NDArray[np.float64]) -> None:
    """Keep a table if that can be done. If not, it is only worked out again."""
    data = values.astype(_STORED).tobytes()
    draft = path.with_suffix(f".{uuid4().hex}.table")
    with suppress(OSError):
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(_checksum(path, data) + data)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
        for old in sorted(path.parent.glob("faspeel-*.table"), key=os.path.getmtime)[:-_MOST_FILES]:
            old.unlink()
