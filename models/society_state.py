"""The wiring between Mesa and a `Simulation`: agents, the network, collected data and the engine."""

import sys
import warnings
from collections.abc import Callable, Iterator
from copy import deepcopy
from functools import partial, wraps
from types import FrameType
from typing import Any, Self

import mesa

from memetics.core.errors import InputError, Notice, quoted
from memetics.core.inputs import whole
from memetics.dynamics.measures import columns
from memetics.engines.fast import choose_engine
from memetics.engines.plain import PlainEngine
from memetics.engines.simulation import Simulation
from memetics.models.citizen_state import CitizenState
from memetics.models.collecting import Reporters, collect_again, new_collector
from memetics.models.grid import Grid, refuse_edit
from memetics.models.overrides import AGENT_VERBS, MODEL_VERBS, OWN_VALUES, is_authors, overridden
from memetics.models.parameter_attributes import ParameterAttributes
from memetics.parameters.scenarios import parameters_for
from memetics.parameters.schema import Parameters
from memetics.parameters.signatures import lists_parameters
from memetics.records.record import Record

_FIXED = "The population is fixed. To add or leave out a citizen, change the graph beforehand."
_FRESH_GAMES = (
    "In random order agents are judged by fresh games, so a payoff that is set {} sways nobody. "
    "Override Citizen.settle, which also ends those games."
)


class SocietyState(ParameterAttributes, mesa.Model):
    """Agents and the network are made when first asked for, so that a large model costs nothing for them."""

    agent_class: Any
    _is_populating = False

    def __init_subclass__(cls, **options: Any) -> None:
        """Step 0 waits for the end of the outermost `__init__`, since a subclass's verbs may need it all."""
        super().__init_subclass__(**options)
        build = cls.__init__

        @wraps(build)
        def build_and_start(self: SocietyState, *arguments: Any, **values: Any) -> None:
            build(self, *arguments, **values)
            if type(self) is cls:
                self._start()

        cls.__init__ = build_and_start  # type: ignore[method-assign]

    @lists_parameters
    def __init__(
        self,
        scenario: Any = None,
        *,
        engine: str | None = None,
        threads: int | None = None,
        agent_class: type | None = None,
        model_reporters: Reporters = None,
        agent_reporters: Reporters = None,
        rng: int | None = None,
        quiet: bool = False,
        **kwargs: Any,  # Mesa 3.3's viewer takes no other name
    ) -> None:
        if type(scenario).__module__.startswith("mesa."):  # Mesa's own, which SolaraViz passes on a reset
            rng, scenario = scenario.rng if rng is None and "seed" not in kwargs else rng, None
        if rng is not None:  # Mesa's name for the seed, which batch_run passes
            if kwargs.get("seed") is not None:
                raise InputError("Give the seed once, as seed or as rng.")
            kwargs["seed"] = rng
        own_rule = kwargs.pop("rule") if callable(kwargs.get("rule")) else None
        parameters = parameters_for(scenario, **kwargs).loaded()
        if agent_class or own_rule or is_authors(type(self)):
            parameters = parameters.with_code(None)  # the code that it asks for is at hand
        self._grid: Grid | None = None
        self._registered = 0
        self._citizens: list[Any] | None = []  # Mesa's own set-up must find no agents
        super().__init__(rng=parameters.seed)
        self._citizens = None
        self._quiet, self._said, self._asked_engine = quiet, dict[str, None](), engine
        self._measured: tuple[object, dict[str, float]] = None, {}
        self._datacollector = new_collector(columns(parameters.games), model_reporters, agent_reporters)
        self._owed: str | None = "first row"  # what the collector lacks
        self.games = parameters.effective().games
        self.running = parameters.steps > 0
        self.own_rule: Callable[[Any], Any] | None = None
        self.agent_class = agent_class or self.agent_class

        is_plain = choose_engine(parameters, engine, threads) == "plain"
        self.simulation = Simulation(
            parameters, threads=threads, engine=partial(PlainEngine, self) if is_plain else None
        )
        self.simulation.may_drop_events = True
        self._heed_overrides()
        for name, value in self._declared_parameters():
            setattr(self, name, value)
        if own_rule:
            self.rule = own_rule
        self._say(*self.simulation.notices)

    def __repr__(self) -> str:
        return repr(self.simulation).replace("Simulation", type(self).__name__, 1)

    def __copy__(self) -> Self:
        """A model of its own, since two cannot share one run."""
        return deepcopy(self)

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "steps" and not _is_library(sys._getframe(1)) and "simulation" in vars(self):
            self._say(
                "model.steps is Mesa's count of steps taken. For the run's length, give steps= at first."
            )
        elif name == "agent_class":
            if not (isinstance(value, type) and issubclass(value, CitizenState)):
                raise InputError(f"agent_class must be a subclass of memetics.Citizen, not {quoted(value)}.")
            if vars(self).get("_citizens"):
                raise InputError("The agents have been made. Give agent_class when you make the model.")
        elif name in MODEL_VERBS and "simulation" in vars(self):
            self.use_own_code(f"model.{name}")
        super().__setattr__(name, value)

    def intervene(self, event: Any = None, /, **fields: Any) -> None:
        """Add an event now, as in `intervene(set={"rivalry": 0.2})`. See `Simulation.intervene`."""
        before = self.simulation.in_force
        self.simulation.intervene(event, **fields)
        self._note_change(sets_payoff="payoff" in fields)
        if before is not self.simulation.in_force:
            self._say(*self.simulation.notices)

    def record(self) -> Record:
        """The run so far. `memetics.Run(model.record())` can plot, save and cite it."""
        return self.simulation.record()

    def use_own_code(self, name: str) -> None:
        """Run the agents' own verbs from now on, and let the token say that its author's code was used."""
        if self._asked_engine == "fast":
            raise InputError(f'The fast engine would pass over {name}. Leave out engine="fast".')
        if is_authors(type(self)):
            self.simulation.note_code(type(self).__name__)
        self.simulation.note_code(name)
        if not isinstance(self.simulation.engine, PlainEngine):
            self.simulation.use_engine(partial(PlainEngine, self))

    @property
    def parameters(self) -> Parameters:
        """All that decides the run, interventions included."""
        return self.simulation.parameters

    @property
    def notices(self) -> list[str]:
        """All that it has warned of, or would have if it were not `quiet`."""
        return list(self._said)

    @property
    def measures(self) -> dict[str, float]:
        """The last whole step's row of `steps.csv`. An empty measure is NaN."""
        history = self.simulation.history
        if not history.length:  # a verb asks, during step 0
            return dict.fromkeys(columns(self.games), float("nan"))
        if self._measured[0] != (now := (history.digest(), self.simulation.in_force)):
            self._measured = now, {name: float(row[0]) for name, row in history.measures(-1).items()}
        return self._measured[1]

    @property
    def datacollector(self) -> mesa.DataCollector:
        """Has a row of measures for each step from 0."""
        self._bring_collector_up_to_date()
        return self._datacollector

    @datacollector.setter
    def datacollector(self, collector: mesa.DataCollector) -> None:
        self._datacollector, self._owed = collector, None

    @property
    def grid(self) -> Grid:
        """The social graph. Its nodes are the agents' numbers, and its ties follow shunning."""
        self._populate()
        assert self._grid is not None
        self._grid.follow(self.simulation.engine.state.ties)
        return self._grid

    @grid.setter
    def grid(self, grid: Any) -> None:
        refuse_edit()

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

    @property
    def citizens(self) -> Any:
        """The members of the societies, without any other agent that has been added to the model."""
        return self.agents_by_type[self.agent_class]

    def citizen(self, number: int) -> Any:
        """The agent with this number, counting from 0."""
        citizens = self._populate()
        return citizens[whole("An agent's number", number, 0, len(citizens) - 1)]

    @property
    def in_random_order(self) -> bool:
        """Whether agents imitate one at a time."""
        return self.simulation.engine.settings.random_order

    def learners_by_lot(self) -> Iterator[Any]:
        """The learner of each of a step's single updates."""
        return self._acting().learners_by_lot()

    def register_agent(self, agent: mesa.Agent) -> None:
        citizens = self._populate()  # so that a user's own agents are numbered after the citizens
        if isinstance(agent, CitizenState):
            if len(citizens) == self.simulation.graph.agents:
                raise InputError(_FIXED)
            citizens.append(agent)
        super().register_agent(agent)
        self._registered = agent.unique_id = self._registered + 1
        getattr(mesa.Agent, "_ids", {}).pop(self, None)  # Mesa 3.3 would keep this model alive for ever

    def deregister_agent(self, agent: mesa.Agent) -> None:
        if isinstance(agent, CitizenState):
            raise InputError(_FIXED)
        super().deregister_agent(agent)

    def _start(self) -> None:
        if "simulation" not in vars(self):
            raise InputError(f"{type(self).__name__}.__init__ must call super().__init__().")
        self._heed_overrides()
        if overridden(self.agent_class, ["step"]) and not overridden(type(self), ["step"]):
            self._say(
                f"Nothing calls {self.agent_class.__name__}.step. Override one of the verbs "
                f'({", ".join(AGENT_VERBS)}), or call self.citizens.do("step") in your model\'s step.'
            )
        if is_authors(self.agent_class):
            self._populate()  # its __init__ may set what step 0 is played with
        self.simulation.advance(0)  # left to a reporter, Mesa 3.5 would wrap an error in one of its own
        self._bring_collector_up_to_date()

    def _advance(self) -> None:
        self._heed_overrides()
        self._bring_collector_up_to_date()
        self.simulation.advance()
        if self._grid is not None:
            self._grid.follow(self.simulation.engine.state.ties)

    def _acting(self) -> PlainEngine:
        engine = self.simulation.engine
        if not (isinstance(engine, PlainEngine) and engine.is_acting):
            raise InputError(
                "The verbs run only inside a step. To change when, override the model's agents_learn or "
                "agents_play, and let super().step() call them."
            )
        return engine

    def _populate(self) -> list[Any]:
        if self._citizens is None:
            self._citizens = []
            self._grid = Grid(self.simulation.graph, self.random)
            self._is_populating = True
            for number in range(self.simulation.graph.agents):
                self.agent_class(self, number)
            self._is_populating = False
        return self._citizens

    def _heed_overrides(self) -> None:
        for owner, names in ((type(self), MODEL_VERBS), (self.agent_class, (*AGENT_VERBS, *OWN_VALUES))):
            if overridden(owner, names):
                self.use_own_code(owner.__name__)
        if self.in_random_order and overridden(type(self), ["agents_play"]):
            self._say(_FRESH_GAMES.format("in agents_play"))
        if self.own_rule:
            given = self.simulation.in_force.differences()
            for name in (name for name in given if name.startswith(("selection", "openness"))):
                self._say(f"With a rule of your own, {name} has no effect unless the rule reads it.")

    def _note_change(self, sets_payoff: bool = False) -> None:
        """Something was set by hand between two steps."""
        if self.simulation.engine.is_acting:
            return
        self._owed = self._owed or "last row"
        self._say(*self.simulation.code_notices)
        if sets_payoff and self.in_random_order:
            self._say(_FRESH_GAMES.format("between steps"))

    def _bring_collector_up_to_date(self) -> None:
        if self._owed and not self.simulation.engine.is_acting:
            owed, self._owed = self._owed, None
            if owed == "first row":
                self._datacollector.collect(self)
            else:
                collect_again(self._datacollector, self, self.simulation.step)

    def _say(self, *notices: str) -> None:
        """Warn once of each, in the name of the nearest caller outside Memetics."""
        for notice in notices:
            is_new, self._said[notice] = notice not in self._said, None
            if is_new and not self._quiet:
                level = 1
                while _is_library(sys._getframe(level)):
                    level += 1
                warnings.warn(notice, Notice, stacklevel=level + 1)


def _is_library(frame: FrameType) -> bool:
    return frame.f_globals.get("__name__", "").startswith(("memetics.", "mesa."))
