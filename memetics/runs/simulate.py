"""Run parameters to their end, on either engine."""

from memetics.core.errors import unknown
from memetics.engines.fast import thread_count
from memetics.engines.simulation import Progress, Simulation
from memetics.parameters.schema import Parameters

ENGINES = ("fast", "plain")


def choose_engine(parameters: Parameters, engine: str | None, threads: int | None) -> str:
    """Check a choice of engine. None is the fast one, unless a user's own code needs the plain one."""
    engine = engine or ("plain" if parameters.own_code else "fast")
    if engine not in ENGINES:
        raise unknown("engine", engine, ENGINES)
    thread_count(threads)
    return engine


def simulate(
    parameters: Parameters,
    *,
    engine: str | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Simulation:
    """A simulation that has taken all its steps. Its `record()` is the result."""
    if choose_engine(parameters, engine, threads) == "plain":
        from memetics.models.society import SocietyModel

        simulation = SocietyModel(parameters, engine="plain", quiet=True).simulation
    else:
        simulation = Simulation(parameters, threads=threads)
    simulation.advance(parameters.steps, progress)
    return simulation
