"""A run in progress: its steps, its events, and the way to its record."""

from __future__ import annotations

import copy
import math
import zlib
from bisect import bisect_left
from collections.abc import Callable, Mapping
from functools import partial, reduce
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from memetics.core.errors import InputError, called, option, quoted
from memetics.core.inputs import whole
from memetics.core.progress import Progress
from memetics.dynamics import bout
from memetics.dynamics.genome import whole_strategies
from memetics.dynamics.planting import check_event, listed_agents, plant, starting_memes
from memetics.dynamics.schedule import hold_bout, take_step
from memetics.dynamics.state import State, copy_of, new_state
from memetics.engines.engine import Engine
from memetics.engines.fast import FastEngine
from memetics.engines.history import History
from memetics.engines.population import build_graph
from memetics.engines.when_to_compile import expect_rounds
from memetics.games.interface import Scene
from memetics.games.language.definitions import names_like_inventions
from memetics.graphs.social import SocialGraph
from memetics.parameters.events import MOST_EVENTS, Event, read_events
from memetics.parameters.fields import MOST_STEPS
from memetics.parameters.schema import Parameters
from memetics.parameters.tokens import OwnCodeError, write_token
from memetics.parameters.values import tidy_keys
from memetics.records.record import Record, Snapshot, society_names


class Replay(NamedTuple):
    """An encounter of the last bout, told again."""

    agents: tuple[int, ...]  # by seat
    strategies: tuple[int, ...]
    scenes: list[Scene]
    is_sample: bool  # with luck off the expectation was counted, and this is one way it could have gone

    def __repr__(self) -> str:
        return f"<Replay among agents {self.agents}: {len(self.scenes):,} scenes>"


class Simulation:
    """A society that can be advanced, changed in mid-run and copied. Step 0 is played when first needed.

    It needs no Mesa: `SocietyModel` is the Mesa model around it.
    """

    may_drop_events = False  # whether a run with too many events goes on uncitably, rather than refusing them

    def __init__(
        self,
        parameters: Parameters,
        *,
        threads: int | None = None,
        snapshots: bool = True,
        engine: Callable[[State, Parameters], Engine] | None = None,
    ) -> None:
        if not isinstance(parameters, Parameters):
            raise InputError(f"Simulation takes Parameters(seed=7) or the like, not {quoted(parameters)}.")
        if parameters.code:
            raise OwnCodeError(
                f"The run used its author's own code ({parameters.code}). Make it again with that code."
            )
        self._asked = parameters.loaded()
        self._rests_on_code = False
        self.code_notices: tuple[str, ...] = ()  # why its token can no longer repeat it
        self._payoffs_set: dict[int, float] = {}  # in this step, so that they outlast its being played again
        self._seal: int | None = None  # a checksum of the state, once that has been handed out
        self._effective: Parameters | None = None
        self.games = self.parameters.games
        self.graph: SocialGraph = build_graph(self.parameters)
        assert self.graph.society is not None
        for event in self.parameters.events:
            check_event(self.graph, event)
        self.step = 0
        self.in_force = self.parameters.at(-1)
        self._state = new_state(self.graph, starting_memes(self.in_force, self.graph.society), self.games)
        self.engine = (engine or partial(FastEngine, threads=threads))(self._state, self.in_force)
        self._history = History(self.games, self.graph, snapshots)
        self._block = self._history.new_block(self._state)
        self._bout_is_due = True
        self._plants_in_step = 0
        self.happen(0)

    def __repr__(self) -> str:
        games = " and ".join(game.title for game in self.games)
        size, seed = self.graph.agents, self.in_force.seed
        return f"<Simulation: {games} among {size:,} agents, seed {seed}, step {self.step:,}>"

    @property
    def parameters(self) -> Parameters:
        """All that decides the run, interventions included, and nothing that is ignored."""
        if self._effective is None:
            self._effective = self._asked.effective()
        return self._effective

    @property
    def rests_on_code(self) -> bool:
        """Whether its author's own code has had a hand in it."""
        return self._rests_on_code

    @property
    def notices(self) -> tuple[str, ...]:
        """What was ignored, or changed on the way in."""
        return (*self._asked.notices(), *self.graph.notices, *self.code_notices)

    @property
    def names(self) -> tuple[str, ...]:
        """What societies a and b are called."""
        return society_names(self._asked, self.graph)

    @property
    def state(self) -> State:
        """The arrays of the present step. After a change that skips `intervene`, no token repeats the run."""
        self._finish_step()
        if self._seal is None:
            self._seal = _checksum(self._state)
        return self._state

    @property
    def strategies(self) -> NDArray[Any]:
        """By (agent, game, audience), the numbers that a game's `write` takes, invented memes included."""
        return whole_strategies(self.state.memes, len(self.games))

    @property
    def history(self) -> History:
        """The steps so far."""
        self._finish_step()
        return self._history

    @property
    def digest(self) -> str:
        """The digest of the run if it ended here."""
        return self.history.digest()

    @property
    def token(self) -> str:
        """The token of the run if it ended here."""
        self._check_seal()
        return write_token(self._asked.until(self.step), self.digest)

    def advance(self, steps: int = 1, progress: Progress | None = None) -> None:
        """Take steps, even past the `steps` parameter."""
        steps = whole("steps", steps, 0, MOST_STEPS - self.step)
        if self.engine.is_acting:
            raise InputError("A verb cannot take a step. Do it in the model's step.")
        if steps > 1:  # whoever takes one step at a time is watching, and should not meet a wait
            expect_rounds(steps * len(self._state.ties) * self.in_force.rounds)
        self._finish_step()
        start, end = self.step, self.step + steps
        while self.step < end:
            self._check_seal()
            self._payoffs_set = {}
            quiet = min(self._next_event_step(end + 1) - 1, end) - self.step
            quiet = min(quiet, len(self._block.tallies), self.engine.longest_stride)
            if quiet and not self.engine.settings.shunning:
                self.engine.stride(self.step + 1, quiet, self._block)
                self._history.add(self._block, quiet, self._state, self.engine.settings.unit)
                self.step += quiet
                self._plants_in_step = 0
            else:
                self._take_eventful_step()
            self._reseal()
            if progress:
                progress(self.step - start, steps)

    def intervene(self, event: Event | Mapping[str, Any] | str | None = None, /, **fields: Any) -> None:
        """Add an event now, as in `intervene(set={"rivalry": 0.2})`, or one for a later step.

        The present step's bout is played again, so the run is just as if the event had been planned.
        """
        if event is None or isinstance(event, Mapping):
            event = {"step": self.step, **(event or {}), **fields}
        elif fields:
            raise InputError("Give an event either whole or by keywords, and not both ways at once.")
        events = read_events(event)
        for added in events:
            if added.step < self.step:
                raise InputError(f"Step {added.step} has passed. The run is at step {self.step}.")
            check_event(self.graph, added)
            if self.would_begin_invention(added):
                raise InputError(
                    f"A run that began without {called('invention')} has no room for invented memes. "
                    f"Plan the event from the start, as in {option('events', str(added))}."
                )
        if len(events) > 1:  # a fault in a later one must leave the earlier ones undone
            reduce(Parameters.with_event, events, self._asked)
        self._check_seal()
        for added in events:
            if added.set and self.engine.is_acting:
                raise InputError(
                    "A parameter cannot change in the middle of a step. Set it in the model's step."
                )
            if added.step == self.step and not added.set and not self._keeps_events():
                self._happen_now(self.in_force.with_event(added).events[0])
                continue
            self._asked, self._effective = self._asked.with_event(added), None
            added = _events_at(self._asked, added.step)[-1]
            if added.step == self.step:
                self._happen_now(added)
            elif added.set:
                self._use(self.parameters.at(self.step))

    def would_begin_invention(self, event: Event) -> bool:
        """Whether an event brings invented memes to a run that has no room for them."""
        if any(game.invents for game in self.games) or not (
            "invention" in tidy_keys(event.set) or names_like_inventions(event.plant or "")
        ):
            return False
        return any(game.invents for game in self._asked.with_event(event).effective().games)

    def payoff_of(self, agent: int) -> float:
        """An agent's payoff, or NaN if it played nothing."""
        self._finish_step()
        return self.engine.payoff_of(agent)

    def set_payoff(self, agent: int, payoff: float) -> None:
        """What `intervene(payoff=payoff, agents=[agent])` does, but quick enough for every agent and step."""
        if isinstance(payoff, Real) and math.isfinite(payoff) and not self._keeps_events():
            self._put_payoffs({agent: float(payoff)})
        else:
            self.intervene(payoff=payoff, agents=[agent])

    def note_code(self, name: str) -> None:
        """Let the token say that the run rests on its author's code. It lists each piece by name."""
        if (noted := self._asked.with_code(f"{self._asked.code or ''},{name}")).code != self._asked.code:
            self._asked, self._effective, self._rests_on_code = noted, None, True

    def use_engine(self, engine: Callable[[State, Parameters], Engine]) -> None:
        """Go on with another engine."""
        self.engine = engine(self._state, self.in_force)

    def play_again(self) -> None:
        """Forget the present step's bout. It is played when it is next needed."""
        if not self._bout_is_due and not self.engine.is_acting:
            self._history.drop_last()
            self._bout_is_due = True

    def copy(self) -> Simulation:
        """A run on the fast engine that goes on separately from here. Keep one to rewind to."""
        self._check_seal()
        if self._asked.code and not isinstance(self.engine, FastEngine):
            raise InputError("This run needs its agents. Copy the whole model, with copy.deepcopy(model).")
        history, twin = self.history, copy.copy(self)
        twin._state, twin._history = copy_of(self._state), history.copy()
        twin._payoffs_set, twin._seal = dict(self._payoffs_set), None
        twin._block = twin._history.new_block(twin._state)
        twin.engine = FastEngine(twin._state, self.in_force, self.engine.threads)
        return twin

    def replay(self, number: int, game: int = 0) -> Replay:
        """The very encounter that was counted in this step: a tie's, or the table that an agent hosts.

        Where strangers meet as two sides, those meetings are numbered after the ties.
        """
        game = whole("game", game, 0, len(self.games) - 1)
        state, settings, buffers = self.state, self.engine.settings, self.engine.game_buffers[0][game]
        if not isinstance(number, int | np.integer) or not 0 <= number < bout.encounters(
            state, settings, buffers
        ):
            raise InputError(f"There is no encounter {number} in this step.")
        key = bout.encounter_key(bout.bout_key(settings, self.step), buffers, number)
        seats = bout.take_seats(state, buffers, number, key)
        bout.choose_strategies(state, buffers, seats)
        agents, strategies = (
            tuple(buffers.agent[:seats].tolist()),
            tuple(buffers.encounter.strategy[:seats].tolist()),
        )
        names = [self.graph.names[agent] if self.graph.names else f"Agent {agent}" for agent in agents]
        of_sides = buffers.side_size and number >= len(state.ties)
        tell = self.games[game].replay_sides if of_sides else self.games[game].replay
        past = (
            {"recalls": buffers.encounter.recalls[:seats].tolist()}
            if buffers.remembers and not of_sides
            else {}
        )
        scenes = (
            tell(self.in_force, strategies, bout.playing_key(key), names, **past) if tell and seats else []
        )
        return Replay(
            agents, strategies, scenes, "luck" in self.games[game].parameters and not self.in_force.luck
        )

    def record(self) -> Record:
        """The run so far, as plain data."""
        history, state = self.history, self._state
        self._check_seal()
        snapshots = history.snapshots[:]
        if not snapshots or snapshots[-1].step != self.step:
            last = (
                whole_strategies(state.memes, len(self.games)).copy(),
                state.payoff.copy(),
                state.copied.copy(),
                state.zealot.copy(),
            )
            snapshots.append(Snapshot(self.step, *last))
        parameters = self._asked.until(self.step).effective()
        return Record(
            parameters=parameters,
            graph=self.graph,
            digest=self.digest,
            steps=history.steps_table(),
            memes=history.memes_table(parameters.games),
            snapshots=tuple(snapshots),
            moves=np.concatenate([np.zeros((0, 4), np.int32), *history.moves]),
            notices=self.notices,
            invented=history.invented.inventions() if history.invented else (),
            inventions_lived=history.invented.lived if history.invented else 0,
        )

    def _take_eventful_step(self) -> None:
        self.step += 1
        self._plants_in_step = 0
        before = self._state.ties.copy() if self.engine.settings.shunning else None
        take_step(self.engine, self, self.step)
        if before is not None:
            self._history.add_moves(self.step, before, self._state.ties)
        self._book_bout()

    def _finish_step(self) -> None:
        if self._bout_is_due:
            self._check_seal()
            self._bout_is_due = False
            hold_bout(self.engine, self.step)
            self._book_bout()
            self._reseal()

    def _book_bout(self) -> None:
        self.engine.report(self._block, 0)
        self._history.add(self._block, 1, self._state, self.engine.settings.unit)
        self._state.payoff[list(self._payoffs_set)] = list(self._payoffs_set.values())

    def happen(self, step: int) -> None:
        """Carry out a step's planned events. The schedule calls this."""
        for event in _events_at(self.parameters, step):
            if event.set:
                self._use(self.in_force.changed(**event.set))
            elif event.plant:
                self._plant(event)
            else:
                self._payoffs_set |= self._payoffs_in(event)

    def _happen_now(self, event: Event) -> None:
        if event.payoff is not None:
            self._put_payoffs(self._payoffs_in(event))
            return
        self.play_again()
        if event.set:
            self._use(self.parameters.at(self.step))
        else:
            self._plant(event)
            self._reseal()

    def _put_payoffs(self, payoffs: dict[int, float]) -> None:
        self._finish_step()
        for agent, payoff in payoffs.items():
            self.engine.set_payoff(agent, payoff)
        if not self.engine.is_acting:
            self._payoffs_set |= payoffs
        self._reseal()

    def _keeps_events(self) -> bool:
        """Whether a change to some agents goes into the token. None does in a run that rests on code."""
        if self.engine.is_acting:
            self.note_code(self._asked.code or "verb")
        elif self.may_drop_events and not self._asked.code and len(self._asked.events) >= MOST_EVENTS:
            self._asked = self._asked.without_events_by_hand(self.step)
            self._lose_token(
                f"Agents were set by hand {MOST_EVENTS:,} times, which is all that a token holds."
            )
        return not self._asked.code

    def _check_seal(self) -> None:
        if self._seal is not None and not self._asked.code and self._seal != _checksum(self._state):
            self._lose_token("The arrays of the state were changed by hand.")

    def _reseal(self) -> None:
        if self._seal is not None and not self._asked.code:
            self._seal = _checksum(self._state)

    def _lose_token(self, cause: str) -> None:
        self.note_code("edits")
        self.code_notices = (f"{cause} The run goes on, but it cannot be checked without your code.",)

    def _use(self, parameters: Parameters) -> None:
        self.in_force = parameters
        self.engine.configure(parameters)

    def _plant(self, event: Event) -> None:
        plant(self._state, self.graph, self.in_force, event, self._plants_in_step)
        self._plants_in_step += 1

    def _payoffs_in(self, event: Event) -> dict[int, Any]:
        return dict.fromkeys(listed_agents(self.graph, event).tolist(), event.payoff)

    def _next_event_step(self, otherwise: int) -> int:
        events = self._asked.events
        following = bisect_left(events, self.step + 1, key=lambda event: event.step)
        return events[following].step if following < len(events) else otherwise


def _checksum(state: State) -> int:
    return zlib.crc32(state.payoff.data, zlib.crc32(state.memes.data, zlib.crc32(state.zealot.data)))


def _events_at(parameters: Parameters, step: int) -> tuple[Event, ...]:
    first, last = (
        bisect_left(parameters.events, at, key=lambda event: event.step) for at in (step, step + 1)
    )
    return parameters.events[first:last]
