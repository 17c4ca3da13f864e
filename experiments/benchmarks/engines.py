"""The fast engine against the plain one, and against itself."""

import multiprocessing
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any

import numpy as np

from memetics.engines.simulation import Simulation
from memetics.experiments.benchmarks.timing import require, run_python, seconds, side_by_side
from memetics.models.society import SocietyModel
from memetics.parameters.schema import Parameters
from memetics.runs.many_seeds import run_to_end

DEFAULTS = Parameters(seed=1)


def _timer(parameters: Parameters, threads: int = 1) -> Callable[[], float]:
    """Times all the steps of a run, each time from the same step 0. The graph is built once, untimed."""
    start = Simulation(parameters, threads=threads)
    start.copy().advance(min(parameters.steps, 2))
    return lambda: seconds(partial(start.copy().advance, parameters.steps))


def against_plain(game: str, steps: int) -> dict[str, float]:
    """The first steps of a default run on both engines."""
    parameters = DEFAULTS.changed(game=game, steps=steps)
    fast, plain = _timer(parameters), SocietyModel(parameters, engine="plain").simulation
    before = side_by_side(fast=fast)["fast"]
    taken = seconds(partial(plain.advance, steps))
    require(plain.digest == run_to_end(parameters).digest, "the engines disagree")
    return {"plain": taken, "fast": (before + side_by_side(fast=fast)["fast"]) / 2}


def luck() -> dict[str, float]:
    """The default run with luck on and off."""
    mixed = DEFAULTS.changed(start="random", steps=0, rounds=100)
    played, expected = (run_to_end(mixed.changed(luck=luck)).state.payoff for luck in (True, False))
    require(bool(np.abs(played - expected).max() < 0.1), "played payoffs are far from their expectations")
    return side_by_side(9, on=_timer(DEFAULTS), off=_timer(DEFAULTS.changed(luck=False)))


_SIX_MEMES = {
    "closer": "clash when ahead by 3 and I have 7, match when they have 8, otherwise match",
    "spite": "clash when behind by 2, clash when chance 10%, otherwise match",
    "late": "lie when I have 6, otherwise truth",
    "fib": "lie when chance 30%, babble when not level and misled, otherwise truth",
    "sore": "walk when behind by 3 and misled, otherwise believe",
    "shy": "ignore when level, doubt when behind, otherwise believe",
}


def own_memes() -> dict[str, float]:
    """The default run, the same with six memes of a user's own, and with one that asks `warned`."""
    six, warned = _SIX_MEMES, {"gossip": "doubt when warned, otherwise believe"}
    runs = {"default": DEFAULTS, "six": DEFAULTS.changed(memes=six), "warned": DEFAULTS.changed(memes=warned)}
    return side_by_side(9, **{name: _timer(run) for name, run in runs.items()})


_WIDE = DEFAULTS.changed(agents=100_000, steps=20, start="random")
_worker: dict[str, Any] = {}


def _prepare_worker(barrier: Any) -> None:
    _worker.update(barrier=barrier, timer=_timer(_WIDE))


def _time_in_worker(_: int) -> float:
    _worker["barrier"].wait()
    return float(_worker["timer"]())


def threads() -> dict[str, float]:
    """One run on one thread and on two, and one run in each of two processes at once."""
    require(len({run_to_end(_WIDE, threads=n).digest for n in (1, 2)}) == 1, "the threads changed the result")
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(2, context, _prepare_worker, (context.Barrier(2),)) as pool:
        timers = {"one": _timer(_WIDE), "two": _timer(_WIDE, 2)}
        return side_by_side(7, **timers, processes=lambda: max(pool.map(_time_in_worker, range(2))))


def scale() -> dict[str, float]:
    """Seconds for each tie in each step, in a small population and a large one."""
    sizes = {"small": 10_000, "large": 1_000_000}
    runs = {name: DEFAULTS.changed(agents=agents, steps=5, start="random") for name, agents in sizes.items()}
    taken = side_by_side(3, **{name: _timer(run) for name, run in runs.items()})
    return {name: taken[name] / (3 * run.agents * run.steps) for name, run in runs.items()}


def long_run() -> dict[str, float]:
    """Peak megabytes of the default command, and of one ten times as long."""
    command = partial(run_python, "-m", "memetics", "run", "--seed", "1", "--steps")
    command("5000")
    return {"short": command("500").megabytes, "long": command("5000").megabytes}
