"""Run parameters to their end, on either engine."""

from typing import Any

from memetics.engines.fast import FastEngine, choose_engine
from memetics.engines.simulation import Progress, Simulation
from memetics.parameters.schema import Parameters


def simulate(
    parameters: Parameters,
    *,
    engine: str | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
    **own: Any,
) -> Simulation:
    """A simulation that has taken all its steps. `own` may give the model an `agent_class` and a `rule`."""
    if choose_engine(parameters, engine, threads) == "fast" and not own:
        simulation = Simulation(parameters, threads=threads)
        assert isinstance(simulation.engine, FastEngine)
        with simulation.engine.compiling_ahead():
            simulation.advance(parameters.steps, progress)
        return simulation
    from memetics.models.society import SocietyModel  # Mesa is slow to import

    model = SocietyModel(parameters, engine=engine, threads=threads, quiet=not own, **own)
    for done in range(parameters.steps):
        model.step()
        if progress:
            progress(done + 1, parameters.steps)
    return model.simulation
