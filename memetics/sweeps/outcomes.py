"""One run of a sweep, boiled down to a row and a time series. This is all that a worker does."""

import math
import pickle
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from memetics.core.progress import Progress
from memetics.dynamics.measures import columns
from memetics.engines.simulation import Simulation
from memetics.games import games_named
from memetics.games.interface import Game
from memetics.parameters.schema import Parameters
from memetics.runs.many_seeds import mean, run_to_end
from memetics.sweeps.own_code import OwnCode

MEME_COLUMN = re.compile(r"^meme_(\w+)_(kin|stranger)(?:_([ab]))?$")

ENDINGS = ("", "_peak", "_low")  # of a measure's results

_USUAL_ROWS = 1000  # a longer run's time series is thinned to this
_PLACES = [(audience, place) for audience in ("kin", "stranger") for place in ("", "_a", "_b")]


class Outcome(NamedTuple):
    """What is kept of a run."""

    token: str
    digest: str
    names: tuple[str, ...]  # of the numbers
    measures: tuple[str, ...]
    numbers: NDArray[np.float64]
    series: NDArray[np.float32]  # (column, row): the step, and then each measure
    notices: tuple[str, ...] = ()  # about its author's code


class OwnRun(NamedTuple):
    """What a run needs of its author's code, beside its parameters."""

    code: OwnCode
    keywords: dict[str, Any]


class Failure(NamedTuple):
    """Why a run gave no outcome."""

    error: str


@lru_cache(maxsize=16)
def outcome_names(games: tuple[Game, ...]) -> dict[str, bool]:
    """The columns of `runs.csv` that hold results, and whether each is a share."""
    measures = {
        name + ending: column.is_share for name, column in columns(games).items() for ending in ENDINGS
    }
    memes = (meme for game in games for locus in game.loci for meme in locus.names)
    return measures | {
        f"meme_{meme}_{audience}{place}": True for meme in memes for audience, place in _PLACES
    }


def games_of(choice: str | Game) -> tuple[Game, ...]:
    """The games that a value of `game` stands for."""
    return (choice,) if isinstance(choice, Game) else games_named(choice)


def result_columns(variants: Iterable[tuple[Game, ...]]) -> dict[str, bool]:
    """`outcome_names` for a sweep whose runs play any of these."""
    return {name: share for games in variants for name, share in outcome_names(games).items()}


def kept_steps(steps: int, every: int = 0) -> NDArray[np.intp]:
    """The steps in a run's time series. The first and the last are always there."""
    return np.append(np.arange(0, steps, every or max(math.ceil(steps / _USUAL_ROWS), 1)), steps)


def outcome_of(
    parameters: Parameters, every: int = 0, progress: Progress | None = None, own: OwnRun | None = None
) -> Outcome:
    """Run on one thread. Sums are exact before they are divided, so every machine gets the same numbers."""
    if own is None:
        return _boiled_down(run_to_end(parameters, progress, threads=1), every)
    model = own.code.finished_model(parameters, own.keywords)
    outcome = _boiled_down(model.simulation, every)
    numbers = np.append(outcome.numbers, list(own.code.measure(model))).astype("<f8")
    notices = tuple(notice for notice in model.notices if notice not in model.simulation.notices)
    return outcome._replace(names=(*outcome.names, *own.code.outcomes), numbers=numbers, notices=notices)


def attempt(
    parameters: Parameters, every: int, progress: Progress | None = None, own: OwnRun | None = None
) -> Outcome | Failure:
    """A run's outcome, or what it raised."""
    try:
        return outcome_of(parameters, every, progress, own)
    except Exception as error:
        return Failure(f"{type(error).__name__}: {error}")


def attempt_packed(packed: bytes, graph: Any = None) -> Outcome | Failure:
    """The same in a worker, for what `Job.packed` gave. A large `graph` may travel apart from it."""
    try:
        parameters, every, own = pickle.loads(packed)
    except Exception as error:
        return Failure(f"A worker cannot load your code. {type(error).__name__}: {error}")
    if graph is not None:
        parameters = parameters.changed(graph=graph)
    return attempt(parameters, every, None, own)


def _boiled_down(simulation: Simulation, every: int) -> Outcome:
    by_name = simulation.history.measures()
    measures = np.array(list(by_name.values()))
    tenth = max(simulation.step // 10, 1)
    late = [mean(row) for row in measures[:, -tenth:].tolist()]
    extremes = np.fmax.reduce(measures, axis=1), np.fmin.reduce(measures, axis=1)
    numbers = np.append(np.column_stack([late, *extremes]), list(_meme_shares(simulation, tenth)))
    steps = kept_steps(simulation.step, every)
    series = np.vstack([steps, measures[:, steps]]).astype("<f4")
    names = tuple(outcome_names(simulation.games))
    return Outcome(simulation.token, simulation.digest, names, tuple(by_name), numbers.astype("<f8"), series)


def _meme_shares(simulation: Simulation, last: int) -> Iterator[float]:
    assert simulation.graph.society is not None
    sizes = np.bincount(simulation.graph.society, minlength=2)
    shares = np.nan_to_num(simulation.history.meme_shares(-last))
    holders = np.rint(shares * sizes[:, None, None]).astype(np.int64).sum(axis=0)
    in_a, in_b = sizes.tolist()
    for of_a, of_b in holders.transpose(2, 1, 0).reshape(-1, 2).tolist():
        for held, among in ((of_a + of_b, in_a + in_b), (of_a, in_a), (of_b, in_b)):
            yield held / (among * last) if among else math.nan
