"""What chess costs, in the processor's time on one thread."""

from memetics.experiments.benchmarks.engines import DEFAULTS
from memetics.experiments.benchmarks.whole_runs import whole_runs

_CHESS = DEFAULTS.changed(game="chess")


def against_faspeel() -> dict[str, float]:
    """The default run of each."""
    return whole_runs(5, chess=_CHESS, faspeel=DEFAULTS)


def ten_times() -> dict[str, float]:
    """The default run, and the same with ten times the agents."""
    return whole_runs(3, small=_CHESS, large=_CHESS.changed(agents=10 * _CHESS.agents))
