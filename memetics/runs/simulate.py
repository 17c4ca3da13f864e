"""Run parameters to their end, on either engine."""

from memetics.engines.fast import choose_engine
from memetics.engines.simulation import Progress, Simulation
from memetics.parameters.schema import Parameters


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
