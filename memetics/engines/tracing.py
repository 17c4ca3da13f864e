"""Who got which memes from whom. A run is taken a step at a time, and only looked at.

`trace_step` sees what a step did. `Trail` keeps that by agent, and `follow_strategies` tells it in order.
"""

from collections import deque
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from memetics.core.randomness import IMITATE, address, branch
from memetics.dynamics.genome import whole_strategies
from memetics.dynamics.planting import plant
from memetics.dynamics.settings import CONFORM, Settings
from memetics.dynamics.state import LEARNER, MODEL, NOBODY, State
from memetics.dynamics.update_rules import heeds
from memetics.engines.simulation import Progress, Simulation

_MOST_CHANGES = 1_000_000

Memes = NDArray[Any]  # whole strategies, by (agent, game, audience)

START, COPY, MUTATION, PLANT = "start", "copy", "mutation", "plant"


class Change(NamedTuple):
    """An agent comes to hold another strategy."""

    agent: int
    strategy: int
    cause: str
    # Whom it copied. Under `conform` there is no one model: these are all the neighbours it heeded,
    # in an order drawn by lot.
    models: tuple[int, ...] = ()


class TracedStep(NamedTuple):
    """A step's changes, in batches. Those of one batch happen at once, so none of them sees another."""

    step: int
    batches: list[list[Change]]


class Trace(NamedTuple):
    """What a step did. Each array has a row for each agent, and memes are by (game, audience) within it."""

    model: NDArray[np.int32]  # whom it copied last, or NOBODY
    before: Memes
    taught: Memes  # after imitation
    after: Memes  # after mutation and plants too
    planted: NDArray[np.bool_]  # by game

    def of(self, rows: int | NDArray[np.int32]) -> "Trace":
        """Only these rows, or this one."""
        return Trace._make(array.take(rows, axis=0) for array in self)


def trace_step(simulation: Simulation) -> Trace:
    """Take one step. The trace holds until the next is taken."""
    state = simulation.state
    before = simulation.strategies.copy()
    taught = before.copy()
    simulation.advance()
    taught[state.lessons[:, LEARNER]] = _learned(simulation)  # of a learner's several lessons, the last stays
    return Trace(state.copied, before, taught, simulation.strategies, _planted(simulation))


def trace_plants(simulation: Simulation, before: Memes) -> Trace:
    """What plants have made of the memes `before`, in a step that had been taken already."""
    state = simulation.state
    return Trace(
        np.full_like(state.copied, NOBODY), before, before, simulation.strategies, _planted(simulation)
    )


class Trail:
    """The latest changes of memes. The oldest are forgotten once there are too many."""

    def __init__(self) -> None:
        self.first = 1  # the first step that is remembered
        self.last = 0
        self._steps: deque[tuple[int, NDArray[np.int32], Trace]] = deque()  # with the agents who changed
        self._changes = 0

    def note(self, step: int, trace: Trace) -> None:
        """Take in the latest step, or a plant in it."""
        agents = np.flatnonzero((trace.before != trace.after).any(axis=(1, 2))).astype(np.int32)
        self._steps.append((step, agents, trace.of(agents)))
        self.last = step
        self._changes += len(agents)
        while self._changes > _MOST_CHANGES:
            oldest, agents, _ = self._steps.popleft()
            self._changes -= len(agents)
            self.first = oldest + 1

    def forget_after(self, step: int) -> None:
        """Drop the steps that an intervention has undone."""
        while self._steps and self._steps[-1][0] > step:
            _, agents, _ = self._steps.pop()
            self._changes -= len(agents)
        self.first, self.last = min(self.first, step + 1), step

    def changes(self, agent: int, until: int) -> Iterator[tuple[int, Trace]]:
        """The steps that changed an agent, the latest first, each with the agent's row of its trace."""
        for step, agents, trace in reversed(self._steps):
            row = int(np.searchsorted(agents, agent))
            if step <= until and row < len(agents) and agents[row] == agent:
                yield step, trace.of(row)


def follow_strategies(
    simulation: Simulation, game: int, audience: int, progress: Progress | None = None
) -> Iterator[TracedStep]:
    """Every change of strategy for one game and audience, from step 0, which gives each agent its first."""
    state, steps = simulation.state, simulation.parameters.steps
    held = simulation.strategies[:, game, audience]

    def not_copied(agents: NDArray[np.intp], planted: NDArray[np.bool_], cause: str) -> list[Change]:
        return [Change(n, int(held[n]), PLANT if planted[n, game] else cause) for n in agents.tolist()]

    yield TracedStep(0, [not_copied(np.arange(len(held)), _planted(simulation), START)])
    for step in range(1, steps + 1):
        settings, tied = simulation.engine.settings, state
        if settings.rule == CONFORM:  # shunning may move the ties before the lessons are read
            tied = state._replace(first=state.first.copy(), neighbour=state.neighbour.copy())
        trace = trace_step(simulation)
        held = trace.after[:, game, audience]
        learners, learned = state.lessons[:, LEARNER], _learned(simulation)[:, game, audience]
        copies = [
            Change(int(learners[update]), int(learned[update]), COPY, _models(tied, settings, step, update))
            for update in _telling_lessons(trace.before[:, game, audience], learners, learned)
        ]
        batches = [[copy] for copy in copies] if settings.random_order else [copies]
        others = np.flatnonzero(trace.taught[:, game, audience] != held)
        yield TracedStep(step, [*batches, not_copied(others, trace.planted, MUTATION)])
        if progress:
            progress(step, steps)


def _learned(simulation: Simulation) -> Memes:
    return whole_strategies(simulation.state.learned, len(simulation.games))


def _telling_lessons(strategies: Memes, learners: NDArray[np.int32], learned: Memes) -> list[int]:
    """The updates that changed something, in a step that began with these strategies."""
    order = np.argsort(learners, kind="stable")
    agents, after = learners[order], learned[order]
    again = agents[1:] == agents[:-1]  # in random order an agent can learn several times
    before = strategies[agents]
    before[1:][again] = after[:-1][again]
    return np.sort(order[after != before]).tolist()


def _models(state: State, settings: Settings, step: int, update: int) -> tuple[int, ...]:
    if settings.rule != CONFORM:
        return (int(state.lessons[update, MODEL]),)
    learner, key = int(state.lessons[update, LEARNER]), branch(address(settings.seed, step, IMITATE), update)
    neighbours = state.neighbour[state.first[learner] : state.first[learner + 1]].tolist()
    heeded = [other for other in neighbours if heeds(state, settings, learner, other, key)]
    return tuple(sorted(heeded, key=lambda other: branch(key, len(state.society) + other)))


def _planted(simulation: Simulation) -> NDArray[np.bool_]:
    """Where this step's events planted, by agent and game. They are carried out again, on blank memes."""
    state, step = simulation.state, simulation.step
    plants = [event for event in simulation.parameters.events if event.step == step and event.plant]
    if not plants:
        return np.zeros((len(state.memes), len(simulation.games)), np.bool_)
    blank = state._replace(memes=np.full_like(state.memes, NOBODY), zealot=state.zealot.copy())
    for earlier, event in enumerate(plants):
        plant(blank, simulation.graph, simulation.in_force, event, earlier)
    return blank.memes[:, : len(simulation.games), 0] != NOBODY
