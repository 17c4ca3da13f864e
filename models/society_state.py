"""The wiring between Mesa and a `Simulation`: agents, the network, and collected data."""

import inspect
import warnings
from collections.abc import Mapping
from functools import partial
from typing import Any

import mesa
import numpy as np
from mesa.discrete_space import Network

from memetics.core.errors import InputError, Notice
from memetics.core.inputs import whole
from memetics.engines.fast import choose_engine
from memetics.engines.plain import PlainEngine
from memetics.engines.simulation import Simulation
from memetics.models.citizen_state import CitizenState
from memetics.parameters.scenarios import parameters_for
from memetics.parameters.schema import Parameters
from memetics.records.record import Record


class SocietyState(mesa.Model):
    """Agents and the network are made when first asked for, so that a large model costs nothing for them."""

    agent_class: Any

    def __init__(
        self,
        scenario: Any = None,
        *,
        engine: str | None = None,
        threads: int | None = None,
        agent_reporters: Mapping[str, Any] | None = None,
        rng: int | None = None,
        quiet: bool = False,
        **values: Any,
    ) -> None:
        if rng is not None:  # Mesa's name for the seed, which batch_run passes
            if values.get("seed") is not None:
                raise InputError("Give the seed once, as seed or as rng.")
            values["seed"] = rng
        parameters = parameters_for(scenario, **values).loaded()
        self._grid: Network | None = None
        self._registered = 0
        self._citizens: list[CitizenState] | None = []  # Mesa's own set-up must find no agents
        super().__init__(rng=parameters.seed)
        self._citizens = None

        is_plain = choose_engine(parameters, engine, threads) == "plain"
        self.simulation = Simulation(
            parameters, threads=threads, engine=partial(PlainEngine, self) if is_plain else None
        )
        self.games = self.simulation.games
        self.running = parameters.steps > 0
        self._quiet = quiet
        self._said: tuple[str, ...] = ()
        self._give_notices()
        self._measures: dict[str, float] = {}
        self._measured: tuple[int, Parameters] | None = None
        # This plays step 0. Left to a reporter, Mesa 3.5 would wrap a game's own error in one of its own.
        reporters = {name: partial(_report, name) for name in self.measures}
        self.datacollector = mesa.DataCollector(reporters, _agent_reporters(agent_reporters))
        self._collected_is_stale = False
        self.datacollector.collect(self)

    def _advance(self) -> None:
        self._correct_collected()
        self.simulation.advance()
        self._follow_ties()

    @property
    def citizens(self) -> Any:
        """The members of the societies, without any other agent that has been added to the model."""
        return self.agents_by_type[self.agent_class]

    @property
    def in_random_order(self) -> bool:
        """Whether agents imitate one at a time."""
        return self.simulation.engine.settings.random_order

    def learners_by_lot(self) -> Any:
        """The learner of each of a step's single updates."""
        return self.simulation.engine.learners_by_lot()  # type: ignore[attr-defined]

    def intervene(self, event: Any = None, /, **fields: Any) -> None:
        """Add an event now, as in `intervene(set={"rivalry": 0.2})`. See `Simulation.intervene`."""
        self.simulation.intervene(event, **fields)
        self._collected_is_stale = True
        self._give_notices()

    def record(self) -> Record:
        """The run so far. `memetics.Run(model.record())` can plot, save and cite it."""
        return self.simulation.record()

    @property
    def parameters(self) -> Parameters:
        """All that decides the run, interventions included."""
        return self.simulation.parameters

    @property
    def measures(self) -> dict[str, float]:
        """The present step's row of `steps.csv`. An empty measure is NaN."""
        if self._measured != (now := (self.simulation.step, self.parameters)):
            self._measured = now
            measures = self.simulation.history.measures(self.simulation.step)
            self._measures = {name: float(values[0]) for name, values in measures.items()}
        return self._measures

    @property
    def datacollector(self) -> mesa.DataCollector:
        """Has a row of measures for each step from 0."""
        self._correct_collected()
        return self._datacollector

    @datacollector.setter
    def datacollector(self, collector: mesa.DataCollector) -> None:
        self._datacollector, self._collected_is_stale = collector, False

    @property
    def grid(self) -> Network:
        """The social graph. Its nodes are the agents' numbers, and its ties follow shunning."""
        self._populate()
        assert self._grid is not None
        return self._grid

    @property
    def agents(self) -> Any:
        """Every agent, as a Mesa AgentSet."""
        self._populate()
        return super().agents

    @property
    def agents_by_type(self) -> Any:
        self._populate()
        return super().agents_by_type

    @property
    def agent_types(self) -> list[type]:
        self._populate()
        return super().agent_types

    def citizen(self, number: int) -> Any:
        """The agent with this number, counting from 0."""
        citizens = self._populate()
        return citizens[whole("An agent's number", number, 0, len(citizens) - 1)]

    def register_agent(self, agent: mesa.Agent) -> None:
        self._populate()  # so that a user's own agents are numbered after the citizens
        super().register_agent(agent)
        self._registered = agent.unique_id = self._registered + 1
        getattr(mesa.Agent, "_ids", {}).pop(self, None)  # Mesa 3.3 would keep this model alive for ever

    def deregister_agent(self, agent: mesa.Agent) -> None:
        if isinstance(agent, CitizenState):
            raise InputError(
                "The population is fixed. To leave an agent out, remove it from the graph beforehand."
            )
        super().deregister_agent(agent)

    def _give_notices(self) -> None:
        for notice in () if self._quiet else self.simulation.notices:
            if notice not in self._said:
                self._said += (notice,)
                warnings.warn(notice, Notice, stacklevel=3)

    def _populate(self) -> list[CitizenState]:
        if self._citizens is None:
            from memetics.graphs.supplied import to_networkx

            self._citizens = []
            graph = self.simulation.graph
            no_layout = {"layout": None} if "layout" in inspect.signature(Network).parameters else {}
            self._grid = Network(to_networkx(graph), random=self.random, **no_layout)
            self._grid_ties = graph.ties
            for number in range(graph.agents):
                self._citizens.append(self.agent_class(self, number))
                self._citizens[number].cell = self._grid[number]
            self._follow_ties()
        return self._citizens

    def _follow_ties(self) -> None:
        """Move the network's ties to where shunning has put them."""
        ties = self.simulation.engine.state.ties
        if self._grid is None or not len(moved := np.flatnonzero((ties != self._grid_ties).any(axis=1))):
            return
        for one, other in self._grid_ties[moved].tolist():
            self._grid.remove_connection(self._grid[one], self._grid[other])
        for one, other in ties[moved].tolist():
            self._grid.add_connection(self._grid[one], self._grid[other])
        self._grid_ties = ties.copy()

    def _correct_collected(self) -> None:
        """After an intervention the present step is played again, so its collected row is replaced."""
        if self._collected_is_stale:
            self._collected_is_stale = False
            collector = self._datacollector
            for rows in (*collector.model_vars.values(), getattr(collector, "_collection_steps", [])):
                del rows[-1:]
            stamp = next(reversed(collector._agent_records), None)
            collector.collect(self)
            if stamp is not None and (later := next(reversed(collector._agent_records))) != stamp:
                # Mesa moves its clock before it calls `step`, and so has filed the agents a step late.
                collector._agent_records[stamp] = [
                    (stamp, *row[1:]) for row in collector._agent_records.pop(later)
                ]


def _agent_reporters(reporters: Mapping[str, Any] | None) -> dict[str, Any]:
    """Mesa's own reader of a named attribute cannot be pickled, so ours stands in."""
    if reporters is not None and not isinstance(reporters, Mapping):
        raise InputError('Write agent_reporters as columns and what they hold, like {"payoff": "payoff"}.')
    return {
        column: partial(_attribute, reporter) if isinstance(reporter, str) else reporter
        for column, reporter in (reporters or {}).items()
    }


def _attribute(name: str, agent: mesa.Agent) -> Any:
    return getattr(agent, name, None)


def _report(name: str, model: SocietyState) -> float:
    return model.measures[name]
