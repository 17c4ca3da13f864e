"""Runs with their graph and record, timed in the processor's time on one thread."""

from collections.abc import Callable
from functools import partial
from time import process_time
from typing import Any

from memetics.engines.simulation import Simulation
from memetics.experiments.benchmarks.timing import seconds, side_by_side
from memetics.parameters.schema import Parameters


def processor_seconds(work: Callable[..., Any], *arguments: Any) -> float:
    return seconds(partial(work, *arguments), process_time)


def stepped(parameters: Parameters) -> Simulation:
    simulation = Simulation(parameters, threads=1)
    simulation.advance(parameters.steps)
    return simulation


def recorded(parameters: Parameters) -> None:
    stepped(parameters).record()


def whole_runs(repeats: int, **runs: Parameters) -> dict[str, float]:
    for run in runs.values():
        recorded(run.changed(steps=2))
    timers = {name: partial(processor_seconds, recorded, run) for name, run in runs.items()}
    return side_by_side(repeats, **timers)
