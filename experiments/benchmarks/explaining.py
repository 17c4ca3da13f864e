"""What `why` costs on the default run, in default runs."""

from time import perf_counter, process_time

from memetics.analysis.runs.why import why
from memetics.parameters.presets import DEFAULT_SCENARIO
from memetics.parameters.schema import Parameters
from memetics.runs.many_seeds import on_seeds, run_to_end
from memetics.runs.simulate import simulate

_SEEDS = range(20)


def measure() -> dict[str, float]:
    """Seconds: of `why` by the clock and on all processors, and of a default run, before and after it."""
    record = simulate(Parameters(seed=DEFAULT_SCENARIO.seed)).record()
    before = _run_seconds(record.parameters)
    clock, processors = perf_counter(), process_time()
    why(record)
    taken = {"clock": perf_counter() - clock, "processors": process_time() - processors}
    return taken | {"run": (before + _run_seconds(record.parameters)) / 2}


def _run_seconds(parameters: Parameters) -> float:
    start = process_time()
    on_seeds([parameters], _SEEDS, lambda run: run_to_end(run, threads=1).digest)
    return (process_time() - start) / len(_SEEDS)
