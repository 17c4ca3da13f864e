"""Fixation: many small runs, each stopped once one strategy is left."""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from memetics.core.compiling import compiled, rule
from memetics.core.errors import InputError, quoted
from memetics.core.inputs import whole
from memetics.core.randomness import START, address, branch, replicate_seed, shuffled
from memetics.dynamics import memory
from memetics.dynamics.bout import Earnings, GameBuffers, encounters
from memetics.dynamics.placing import PLACES
from memetics.dynamics.planting import starting_memes
from memetics.dynamics.schedule import NoEvents, hold_bout, take_step
from memetics.dynamics.settings import Settings
from memetics.dynamics.state import State, new_state
from memetics.dynamics.tally import Tally
from memetics.engines import kernels
from memetics.engines.engine import Engine
from memetics.engines.fast import thread_count
from memetics.engines.kernels import ORIGIN
from memetics.engines.population import build_graph
from memetics.engines.simulation import Progress
from memetics.graphs.social import SocialGraph
from memetics.parameters.scenarios import parameters_for
from memetics.parameters.schema import Parameters
from memetics.parameters.starts import RANDOM, check_one_audience, read_mixes

MOST_TRIALS = 10_000_000
UNDECIDED = -1

_BATCH_AGENTS = 1 << 14  # trials times agents in one compiled call, which Ctrl-C cannot interrupt

# Called as entry points, the kernels come from the fast engine's cache and are not compiled again.
_update_in_random_order = compiled(kernels.update_in_random_order)
_play = compiled(kernels.play_range)
_settle = compiled(kernels.settle_range)
_study = compiled(kernels.study_range)
_change = compiled(kernels.change_range)
_remember = compiled(memory.remember)
_recall = compiled(memory.recall)


@dataclass(frozen=True, eq=False)
class Fixation:
    """How each trial ended. Trial k is the ordinary run on `graph` with the seed `seeds[k]`."""

    parameters: Parameters
    graph: SocialGraph
    seeds: NDArray[np.int64]  # (trial)
    steps: NDArray[np.int64]  # (trial): the step at which it stopped
    winners: NDArray[np.int16]  # (trial, audience): the number of the last strategy, or UNDECIDED

    @property
    def trials(self) -> int:
        """How many trials there were."""
        return len(self.seeds)

    @property
    def undecided(self) -> int:
        """How many trials still had several strategies after `steps` steps."""
        return int(np.count_nonzero(self.winners[:, 0] == UNDECIDED))

    def won(self, strategy: str) -> NDArray[np.bool_]:
        """For each trial, whether a strategy, or KIN+STRANGER, took over."""
        part, *others = read_mixes(str(strategy), self.parameters.games)[0]
        if others or RANDOM in (part.kin, part.stranger):
            raise InputError(f"Name one strategy, not {quoted(strategy)}.")
        if self.parameters.audiences == "one":
            check_one_audience(str(strategy), self.parameters.games)
        return np.all(self.winners == (part.kin, part.stranger), axis=1)

    def chance(self, strategy: str) -> float:
        """The share of all trials in which a strategy took over. An undecided trial is won by none."""
        return float(self.won(strategy).mean())

    def interval(self, strategy: str) -> tuple[float, float]:
        """Wilson's 95% interval for that chance."""
        from scipy.stats import binomtest

        low, high = binomtest(int(self.won(strategy).sum()), self.trials).proportion_ci(method="wilson")
        return float(low), float(high)

    def __repr__(self) -> str:
        return f"<Fixation: {self.trials:,} trials, {self.undecided:,} undecided>"


def fixation(
    parameters: Parameters | str,
    trials: int,
    *,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Fixation:
    """Repeat a run on one graph, each time until all agents hold the same memes or `steps` are taken.

    `parameters` may also be a scenario's name, a file or a token. Trial k has the seed
    `replicate_seed(seed, k)`, which also places the starting mix.
    """
    trials = whole("trials", trials, 1, MOST_TRIALS)
    parameters = parameters_for(parameters).loaded().effective()
    _check(parameters)
    graph = build_graph(parameters)
    size = max(_BATCH_AGENTS // graph.agents, 1)
    batches = (range(first, min(first + size, trials)) for first in range(0, trials, size))
    endings = []
    pool = ThreadPoolExecutor(thread_count(threads))
    try:
        for ending in pool.map(partial(_run_batch, parameters, graph), batches):
            endings.append(ending)
            if progress:
                progress(min(len(endings) * size, trials), trials)
    finally:
        pool.shutdown(cancel_futures=True)
    seeds, steps, winners = map(np.concatenate, zip(*endings, strict=True))
    return Fixation(parameters, graph, seeds, steps, winners)


def _check(parameters: Parameters) -> None:
    if parameters.own_code or len(parameters.games) > 1:
        raise InputError("Fixation needs one built-in game: matrix, faspeel or fysigunkus.")
    if parameters.games[0].side_size:
        raise InputError(
            f"Fixation is for games on ties or at tables, and in {parameters.games[0].title} two sides meet "
            "on a board. To see whether a strategy takes over, start a sweep with it and with mutation=0."
        )
    for name in ("mutation", "shunning"):
        if value := getattr(parameters, name):
            raise InputError(f"Fixation needs {name}=0, and it is {value:g}.")
    if parameters.games[0].invents:
        raise InputError("Fixation takes no invention. Give an invented meme's rule as a meme of your own.")
    if parameters.events:
        raise InputError("Fixation takes no events. Put the newcomers in start, as in 0.1:ONE,0.9:OTHER.")
    parts = [part for society in range(2) for part in parameters.mixes(society)[0]]
    if any(RANDOM in (part.kin, part.stranger) for part in parts):
        raise InputError("Fixation needs a start that is not random, such as 0.1:ONE,0.9:OTHER.")


class _Endings(NamedTuple):
    seeds: NDArray[np.int64]
    steps: NDArray[np.int64]
    winners: NDArray[np.int16]


class _Trial(NamedTuple):
    """An engine for one trial. Random order is given `fresh`, and synchronous order `bout`.

    Numba compiles only what is given. A bout that would feed only the measures, and no memory, is not
    played.
    """

    state: State
    settings: Settings
    fresh: tuple[GameBuffers, ...] | None
    bout: tuple[GameBuffers, Earnings, Tally] | None
    marks: NDArray[np.int32]

    def remember(self, step: int) -> None:
        if memory.remembers(self.state):
            _remember(self.state, step)

    def recall(self, step: int) -> None:
        if memory.remembers(self.state):
            _recall(self.state, self.settings, self.marks, step, ORIGIN, len(self.state.society))

    def learn(self, step: int) -> None:
        _learn(self.state, self.settings, self.fresh, self.bout, step)

    def shun(self, step: int) -> None:
        pass

    def play(self, step: int) -> None:
        _play_bout(self.state, self.settings, self.bout, step)


@rule
def _learn(state: State, settings: Settings, fresh: Any, bout: Any, step: int) -> None:
    if fresh is not None:
        _update_in_random_order(state, settings, fresh, step)
    if bout is not None and not settings.random_order:
        _study(state, settings, step, ORIGIN, len(state.society))
        _change(state, settings, step, ORIGIN, len(state.society))


@rule
def _play_bout(state: State, settings: Settings, bout: Any, step: int) -> None:
    if bout is not None and not _all_alike(state):
        buffers, earnings, tally = bout
        last = encounters(state, settings, buffers)
        _play(state, settings, buffers, earnings, tally, ORIGIN, step, ORIGIN, last)
        _settle(state, settings, earnings, tally, ORIGIN, len(state.society))


def _run_batch(parameters: Parameters, graph: SocialGraph, trials: range) -> _Endings:
    assert parameters.seed is not None and graph.society is not None
    seeds = [replicate_seed(parameters.seed, trial) for trial in trials]
    starts = _starts(parameters, graph.society, seeds)
    engine = Engine(new_state(graph, starts[0].copy(), parameters.games), parameters)
    endings = _Endings(
        np.array(seeds, np.int64),
        np.zeros(len(seeds), np.int64),
        np.full((len(seeds), 2), UNDECIDED, np.int16),
    )
    game_buffers, bout = (
        engine.game_buffers[0],
        (engine.game_buffers[0][0], engine.earnings, engine.tallies[0]),
    )
    fresh = game_buffers if engine.settings.random_order else None
    needs_bouts = fresh is None or memory.remembers(engine.state)
    shared = _Trial(engine.state, engine.settings, fresh, bout if needs_bouts else None, engine.marks[0])
    _compiled_trials(shared, starts, parameters.steps, endings)
    return endings


def _starts(parameters: Parameters, society: NDArray[np.int8], seeds: list[int]) -> NDArray[np.int16]:
    """`starting_memes` for each seed. Dealing one start out afresh is far quicker than making each."""
    keys: Any = np.array([[branch(branch(address(seed, 0, START), 0), PLACES)] for seed in seeds])
    places = shuffled(keys, len(society))
    if parameters.mixes(0) != parameters.mixes(1):
        places = np.take_along_axis(places, np.argsort(society[places], kind="stable"), axis=1)
    first = starting_memes(parameters.model_copy(update={"seed": seeds[0]}), society)
    return np.ascontiguousarray(first[places[0]][np.argsort(places)])


def _take_trials(shared: _Trial, starts: NDArray[np.int16], most_steps: int, endings: _Endings) -> None:
    state = shared.state
    for trial in range(len(starts)):
        settings = Settings(endings.seeds[trial], *shared.settings[1:])
        engine = _Trial(state, settings, shared.fresh, shared.bout, shared.marks)
        for tie in range(len(state.recalls)):
            memory.forget(state, tie)
        kernels.copy_into(state.memes, starts[trial])
        step: Any = ORIGIN
        hold_bout(engine, step)
        while step < most_steps and not _all_alike(state):
            step += 1
            take_step(engine, NoEvents(), step)
        endings.steps[trial] = step
        if _all_alike(state):
            for audience in range(2):
                endings.winners[trial, audience] = state.memes[0, 0, audience]


@rule
def _all_alike(state: State) -> bool:
    for agent in range(len(state.society)):
        for audience in range(2):
            if state.memes[agent, 0, audience] != state.memes[0, 0, audience]:
                return False
    return True


_compiled_trials = compiled(_take_trials)
