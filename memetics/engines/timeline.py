"""A run that can be wound to any step, and changed there."""

import math
from collections.abc import Callable, Iterable
from time import monotonic
from typing import Any, NamedTuple

from memetics.engines.simulation import Simulation
from memetics.engines.tracing import Trail, trace_plants, trace_step
from memetics.parameters.events import Event
from memetics.parameters.schema import Parameters
from memetics.parameters.tokens import PREFIX, write_token

_CHECKPOINT_BYTES = 100_000_000
_FEWEST_CHECKPOINTS, _MOST_CHECKPOINTS = 4, 16


class _Checkpoint(NamedTuple):
    simulation: Simulation
    interventions: int  # how many had been made


class Timeline:
    """Interventions belong to their step: winding back past one and going on meets it again."""

    def __init__(self, parameters: Parameters, interventions: Iterable[Event] = ()) -> None:
        self.start = parameters  # without the interventions
        self.plan = parameters  # with them
        self.interventions: list[Event] = []
        self.trail = Trail()
        for event in sorted(interventions, key=lambda event: event.step):
            self.plan = self.plan.with_event(event)
            self.interventions.append(event)
        self._begin()

    def _begin(self) -> None:
        # One thread, to leave room for whatever shows the run, and for other timelines.
        self.simulation = Simulation(self.plan, threads=1)
        size = sum(array.nbytes for array in self.simulation.state)
        self._room = min(max(_CHECKPOINT_BYTES // size, _FEWEST_CHECKPOINTS), _MOST_CHECKPOINTS)
        self._spacing = 8
        self.checkpoints: dict[int, _Checkpoint] = {}
        self._keep_checkpoint()

    @property
    def step(self) -> int:
        return self.simulation.step

    @property
    def query(self) -> str:
        """The permalink's query. Until the first step is taken it names the whole run, with no digest."""
        token = self.simulation.token if self.step else write_token(self.plan)
        return token.removeprefix(PREFIX)

    def seek(self, step: int, seconds: float = math.inf) -> None:
        """Go to a step, forwards or back. It stops short if that takes longer than `seconds`."""
        step, deadline = max(step, 0), monotonic() + seconds
        nearest = max(kept for kept in self.checkpoints if kept <= step)
        if step < self.step or nearest > self.step + 1:
            self._restore(nearest)
        while self.step < step:
            trace = trace_step(self.simulation)
            if self.step > self.trail.last:
                self.trail.note(self.step, trace)
            self._keep_checkpoint()
            if monotonic() > deadline:
                break

    def intervene(self, check: Callable[[Parameters], None] | None = None, /, **fields: Any) -> None:
        """Add an event now, unless `check` refuses the plan. What had followed will be played afresh."""
        event = Event(step=self.step, **fields)
        if check:
            check(self.plan.with_event(event))
        before = self.simulation.strategies.copy()
        self._add(event)
        self.trail.forget_after(self.step)
        self.trail.note(self.step, trace_plants(self.simulation, before))
        self.checkpoints = {step: kept for step, kept in self.checkpoints.items() if step < self.step}
        self._keep_checkpoint()

    def without(self, number: int) -> "Timeline":
        """The same run, back at the step of one of its interventions, which is left out."""
        timeline = Timeline(self.start, self.interventions[:number] + self.interventions[number + 1 :])
        timeline.seek(min(self.step, self.interventions[number].step))
        return timeline

    def _add(self, event: Event) -> None:
        plan = self.plan.with_event(event)
        begins_anew = self.simulation.would_begin_invention(event)
        if not begins_anew:
            self.simulation.intervene(event)
        self.plan = plan
        self.interventions.append(event)
        if begins_anew:  # with the same past, and room for invented memes
            self._begin()
            self.seek(event.step)

    def _restore(self, step: int) -> None:
        checkpoint = self.checkpoints[step]
        self.simulation = checkpoint.simulation.copy()
        for event in self.interventions[checkpoint.interventions :]:
            self.simulation.intervene(event)

    def _keep_checkpoint(self) -> None:
        if self.step % self._spacing or self.step in self.checkpoints:
            return
        self.checkpoints[self.step] = _Checkpoint(self.simulation.copy(), len(self.interventions))
        while len(self.checkpoints) > self._room:
            self._spacing *= 2
            self.checkpoints = {s: kept for s, kept in self.checkpoints.items() if s % self._spacing == 0}
