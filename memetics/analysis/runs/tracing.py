"""Who got which strategy from whom. A run is repeated a step at a time, and only looked at."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from memetics.analysis.runs.sources import repeat
from memetics.core.errors import InputError, unknown
from memetics.core.randomness import IMITATE, address, branch
from memetics.dynamics.planting import plant
from memetics.dynamics.settings import CONFORM, Settings
from memetics.dynamics.state import LEARNER, MODEL, NOBODY, State
from memetics.dynamics.update_rules import heeds
from memetics.engines.simulation import Progress, Simulation
from memetics.records.queries import audiences
from memetics.records.record import AUDIENCES, Record
from memetics.runs.resolve import MismatchError, mismatch_in_words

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


def audience_number(record: Record, audience: str) -> int:
    """The number of an audience that this run has."""
    word = str(audience).strip().lower().removesuffix("s")
    if word not in AUDIENCES:
        raise unknown("audience", audience, AUDIENCES)
    if word not in audiences(record):
        raise InputError("This run has one society, and so no strangers. Its only audience is kin.")
    return AUDIENCES.index(word)


def conforms(record: Record) -> bool:
    """Whether the rule is ever `conform`, under which a copy has no one model."""
    return any(phase.rule == "conform" for _, phase in record.parameters.phases())


def trace_changes(
    record: Record, game: int, audience: int, allow_large: bool = False, progress: Progress | None = None
) -> Iterator[TracedStep]:
    """Every change to the agents' strategies for one game and audience. Step 0 gives each its first."""
    simulation = repeat(record, allow_large)
    state, steps = simulation.state, record.parameters.steps
    held = state.memes[:, game, audience]  # a view, which follows the run
    planted = _planted(simulation, game)
    starts = [
        Change(agent, strategy, PLANT if planted[agent] else START)
        for agent, strategy in enumerate(held.tolist())
    ]
    yield TracedStep(0, [starts])
    for step in range(1, steps + 1):
        before, settings = held.copy(), simulation.engine.settings
        ties_before = (
            state._replace(first=state.first.copy(), neighbour=state.neighbour.copy())
            if settings.rule == CONFORM
            else state
        )
        simulation.advance()
        learned = state.learned[:, game, audience]
        copies = [
            Change(
                int(state.lessons[update, LEARNER]),
                int(learned[update]),
                COPY,
                _models(ties_before, settings, step, update),
            )
            for update in _follow_lessons(before, state.lessons[:, LEARNER], learned)
        ]
        planted = _planted(simulation, game)
        others = [
            Change(agent, int(held[agent]), PLANT if planted[agent] else MUTATION)
            for agent in np.flatnonzero(held != before).tolist()
        ]
        batches = [[copy] for copy in copies] if settings.random_order else [copies]
        yield TracedStep(step, [*batches, others])
        if progress:
            progress(step, steps)
    if simulation.digest != record.digest:
        raise MismatchError(mismatch_in_words(record.digest, simulation.digest))


def _follow_lessons(
    strategies: NDArray[np.int16], learners: NDArray[np.int32], learned: NDArray[np.int16]
) -> list[int]:
    """Bring `strategies` up to the end of a step's lessons. Gives the updates that changed something."""
    order = np.argsort(learners, kind="stable")
    agents, after = learners[order], learned[order]
    again = agents[1:] == agents[:-1]  # in random order an agent can learn several times
    before = strategies[agents]
    before[1:][again] = after[:-1][again]
    last = np.append(~again, True)
    strategies[agents[last]] = after[last]
    return np.sort(order[after != before]).tolist()


def _models(state: State, settings: Settings, step: int, update: int) -> tuple[int, ...]:
    if settings.rule != CONFORM:
        return (int(state.lessons[update, MODEL]),)
    learner, key = int(state.lessons[update, LEARNER]), branch(address(settings.seed, step, IMITATE), update)
    neighbours = state.neighbour[state.first[learner] : state.first[learner + 1]].tolist()
    heeded = [other for other in neighbours if heeds(state, settings, learner, other, key)]
    return tuple(sorted(heeded, key=lambda other: branch(key, len(state.society) + other)))


def _planted(simulation: Simulation, game: int) -> NDArray[np.bool_]:
    """In whom this step's events planted a strategy of a game. They are carried out again, on blank memes."""
    state, parameters, step = simulation.state, simulation.parameters, simulation.step
    plants = [event for event in parameters.events if event.step == step and event.plant]
    if not plants:
        return np.zeros(len(state.society), np.bool_)
    blank = state._replace(memes=np.full_like(state.memes, NOBODY), zealot=state.zealot.copy())
    for earlier, event in enumerate(plants):
        plant(blank, simulation.graph, simulation.in_force, event, earlier)
    return blank.memes[:, game, 0] != NOBODY
