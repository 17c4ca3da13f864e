"""What invention costs, in the processor's time on one thread."""

import multiprocessing
import tracemalloc
from concurrent.futures import ProcessPoolExecutor

from memetics.experiments.benchmarks.engines import DEFAULTS
from memetics.experiments.benchmarks.timing import require, side_by_side
from memetics.experiments.benchmarks.whole_runs import processor_seconds, recorded, stepped, whole_runs
from memetics.parameters.schema import Parameters

_STRETCH = 100  # steps that are timed together


def with_and_without(game: str) -> dict[str, float]:
    """A game's default run and its record, with `invention` 1 and 0."""
    without = DEFAULTS.changed(game=game)
    return whole_runs(5, inventing=without.changed(invention=1), without=without)


def _first_less_second(game: str) -> float:
    brief = DEFAULTS.changed(game=game, steps=2)
    recorded(brief)
    first, second = (processor_seconds(lambda: recorded(brief.changed(invention=1))) for _ in range(2))
    return first - second


def first_run(game: str) -> float:
    """The seconds more that a new process takes over its first run with invention."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_first_less_second, game).result()


def long_run() -> dict[str, float]:
    """The seconds of a step after step 500 and after step 20,000, and how many memes have lived by then."""
    early, late = (stepped(DEFAULTS.changed(invention=1, steps=steps)) for steps in (500, 20_000))
    log = late.history.invented
    assert log is not None
    lived = log.lived
    taken = side_by_side(
        9,
        early=lambda: processor_seconds(early.copy().advance, _STRETCH) / _STRETCH,
        late=lambda: processor_seconds(late.advance, _STRETCH) / _STRETCH,
    )
    require(log.lived > lived, "no new meme arose after step 20,000")
    possible = sum(len(rules.wordings) for rules in late.games[0].lexicon.inventable.values())
    return taken | {"lived": lived, "possible": possible}


def _peak_megabytes(parameters: Parameters) -> float:
    tracemalloc.start()
    try:
        recorded(parameters)
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def ten_times() -> tuple[dict[str, float], dict[str, float]]:
    """The seconds, and the peak of allocated megabytes, of 200 steps among 1,000 and 10,000 agents."""
    small, large = (DEFAULTS.changed(invention=1, steps=200, agents=agents) for agents in (1_000, 10_000))
    taken = whole_runs(3, small=small, large=large)
    return taken, {"small": _peak_megabytes(small), "large": _peak_megabytes(large)}
