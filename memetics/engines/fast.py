"""The fast engine: compiled loops over arrays, shared between threads."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from typing import Any

import numpy as np
from numba import typeof

from memetics.core.compiling import compiled
from memetics.core.errors import InputError, unknown
from memetics.core.inputs import whole
from memetics.core.kernel_cache import is_compiled
from memetics.dynamics import memory, shunning
from memetics.dynamics.bout import ON_TIES, Earnings, GameBuffers, encounters
from memetics.dynamics.settings import Settings
from memetics.dynamics.state import State
from memetics.dynamics.tally import Tally
from memetics.engines import fermi_batch, incremental, kernels, lookup, strides
from memetics.engines.engine import Engine
from memetics.engines.history import Block
from memetics.engines.pairs import play_ties, this_thread
from memetics.engines.when_to_compile import in_another_process, is_compiling_elsewhere, is_worth_using
from memetics.games.encounter import Expectations
from memetics.parameters.schema import Parameters

ENGINES = ("fast", "plain")
MOST_THREADS = 64
_USUAL_MOST_THREADS = 8

# The fewest items that are worth handing to a thread: each is about half a millisecond of work.
GRAIN = {
    "agents": 30_000,
    "recalled": 5_000,
    "looked up": 80_000,
    "paired": 5_000,
    "ties": 2_000,
    "tables": 60,
}

_study = compiled(kernels.study_range)
_study_in_passes = compiled(fermi_batch.study_in_passes)
_update_in_random_order = compiled(kernels.update_in_random_order)
_change = compiled(kernels.change_range)
_play = compiled(kernels.play_range)
_play_ties = compiled(play_ties)
_look_up = compiled(lookup.look_up_range)
_settle = compiled(kernels.settle_range)
_recall = compiled(memory.recall)
_look_up_steps = compiled(incremental.look_up_steps)
_play_steps = compiled(strides.play_steps)
_NO_BLOCK = Block(
    np.zeros((0, 0), np.int64), np.zeros((0, 0, 0, 0), np.int16), np.zeros((0, 0)), np.zeros((0, 0), np.int32)
)


def usable_cores() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def thread_count(threads: int | None) -> int:
    """Check a number of threads. None is one for each processor, up to eight."""
    if threads is None:
        return min(usable_cores(), _USUAL_MOST_THREADS)
    return whole("threads", threads, 1, MOST_THREADS)


def choose_engine(parameters: Parameters, engine: str | None, threads: int | None) -> str:
    """Check a choice of engine. None is the fast one, unless a user's own code needs the plain one."""
    engine = engine or ("plain" if parameters.own_code else "fast")
    if engine not in ENGINES:
        raise unknown("engine", engine, ENGINES)
    if engine == "fast" and any(game.own_code for game in parameters.games):
        raise InputError('Your own game or meme is plain Python, so it needs engine="plain".')
    thread_count(threads)
    return engine


def is_cold() -> bool:
    """Whether no bout has been compiled yet, though there is a cache to keep it in."""
    return not any(hasattr(each, "has_no_cache") or is_compiled(each) for each in (_settle, _play_steps))


def _compile(signatures: dict[str, tuple[Any, ...]]) -> None:
    for name, types in signatures.items():
        globals()[name].compile(types)


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """One for each process, since threads do not survive a fork."""
    return ThreadPoolExecutor(MOST_THREADS, "memetics")


class FastEngine(Engine):
    """Gives the plain engine's results, bit for bit."""

    longest_stride = 64
    _move_ties = staticmethod(compiled(shunning.shun))
    _remember = staticmethod(compiled(memory.remember))

    def __init__(self, state: State, parameters: Parameters, threads: int | None = None) -> None:
        self._is_own = any(game.own_code for game in parameters.games)
        super().__init__(state, parameters, 1 if self._is_own else thread_count(threads))
        self.lots = [fermi_batch.new_lots() for _ in range(self.threads)]

    def configure(self, parameters: Parameters) -> None:
        super().configure(parameters)
        # The room grows with the square of the strategies, so a game that is played is given none.
        tables = [each.rules for each in self.game_buffers[0] if isinstance(each.rules, Expectations)]
        strategies = max((len(table.counts) for table in tables), default=0)
        self.meetings = [lookup.new_meetings(strategies) for _ in range(self.threads)]

    def recall(self, step: int) -> None:
        state, settings, marks, agents = self.state, self.settings, self.marks, len(self.state.society)
        if memory.remembers(state):
            self._share(agents, "recalled", lambda n, *part: _recall(state, settings, marks[n], step, *part))

    def learn(self, step: int) -> None:
        state, settings, lots, agents = self.state, self.settings, self.lots, len(self.state.society)
        if self._is_in_python:
            return super().learn(step)
        if settings.random_order:
            _update_in_random_order(state, settings, self.game_buffers[0], step)
        elif fermi_batch.can_study_in_passes(state, settings):
            self._share(
                agents, "agents", lambda n, *part: _study_in_passes(state, settings, lots[n], step, *part)
            )
        else:
            self._share(agents, "agents", lambda _, *part: _study(state, settings, step, *part))
        self._share(agents, "agents", lambda _, *part: _change(state, settings, step, *part))

    def play(self, step: int) -> None:
        state, settings, earnings, tallies = self.state, self.settings, self.earnings, self.tallies
        if self._is_in_python:
            super().play(step)
        elif engine := self._paired():
            _play_steps(engine, _NO_BLOCK, step, 0)
        else:
            for buffers in self.game_buffers[0]:
                self._play_game(buffers, step)
            self._share(
                len(state.society),
                "agents",
                lambda thread, *part: _settle(state, settings, earnings, tallies[thread], *part),
            )

    def stride(self, first: int, steps: int, block: Block) -> None:
        state, buffers = self.state, self.game_buffers[0][0]
        if engine := self._paired():
            _play_steps(engine, block, first, steps)
        elif isinstance(buffers.rules, Expectations) and self._can_stride("looked up"):
            books = incremental.new_books(
                state, self.earnings, self.tallies[0], self.numbers[0], self.meetings[0]
            )
            looking = incremental.Incremental(state, self.settings, buffers, self._studying(), books, first)
            _look_up_steps(looking, block, steps)
        else:
            super().stride(first, steps, block)

    def compiling_ahead(self) -> AbstractContextManager[Any]:
        """With nothing compiled, a second processor takes the other loops while this one takes the game."""
        if self.threads == 1 or self._is_in_python or self.settings.random_order or not is_cold():
            return nullcontext()
        state, settings, range_ = self.state, self.settings, (0, 0)
        calls: dict[str, tuple[Any, ...]] = {"_settle": (self.earnings, self.tallies[0])}
        if fermi_batch.can_study_in_passes(state, settings):
            calls["_study_in_passes"] = self.lots[0], 0
        calls["_change"] = (0,)
        types = {name: tuple(map(typeof, (state, settings, *own, *range_))) for name, own in calls.items()}
        return in_another_process(_compile, types)

    @property
    def _is_in_python(self) -> bool:
        return self._is_own or is_compiling_elsewhere()

    def _paired(self) -> strides.Paired | None:
        buffers = self.game_buffers[0][0]
        is_simple = not (buffers.side_size or buffers.remembers) and self._can_stride("paired")
        if not (is_simple and self._has_pairs(buffers)):
            return None
        books = this_thread.pairs_for(self.games[0]), self.earnings, self.tallies[0], self.numbers[0]
        engine = strides.Paired(self.state, self.settings, buffers, self._studying(), *books)
        kinds = type(buffers.rules), type(engine.studying)
        return engine if is_worth_using(_play_steps, kinds, engine, _NO_BLOCK, 0, 0) else None

    def _has_pairs(self, buffers: GameBuffers) -> bool:
        return bool(self.games[buffers.game].room_for_pairs) and not isinstance(buffers.rules, Expectations)

    def _can_stride(self, kind: str) -> bool:
        """Whether there is one game, in synchronous order, and too little of it to share between threads."""
        parts = self._parts(len(self.state.society), "agents"), self._parts(len(self.state.ties), kind)
        return len(self.games) == max(parts) == 1 and not (self.settings.random_order or self._is_in_python)

    def _studying(self) -> fermi_batch.Lots | strides.OneByOne:
        is_usual = fermi_batch.can_study_in_passes(self.state, self.settings)
        return self.lots[0] if is_usual else strides.OneByOne()

    def _play_game(self, buffers: GameBuffers, step: int) -> None:
        state, settings, game, paired = self.state, self.settings, buffers.game, 0

        def setting(thread: int) -> tuple[State, Settings, GameBuffers, Earnings, Tally]:
            return state, settings, self.game_buffers[thread][game], self.earnings, self.tallies[thread]

        def in_pairs(thread: int) -> tuple[Any, ...]:
            return *setting(thread), this_thread.pairs_for(self.games[game]), thread, step

        if isinstance(buffers.rules, Expectations):
            return self._share(
                encounters(state, settings, buffers),
                "looked up",
                lambda n, *part: _look_up(*setting(n), self.meetings[n], n, *part),
            )
        if self._has_pairs(buffers) and is_worth_using(
            _play_ties, (type(buffers.rules),), *in_pairs(0), 0, 0
        ):
            paired = len(state.ties)
            self._share(paired, "paired", lambda n, *part: _play_ties(*in_pairs(n), *part))
        if others := encounters(state, settings, buffers) - paired:
            self._share(
                others,
                "ties" if buffers.table_size == ON_TIES and not paired else "tables",
                lambda n, start, stop: _play(*setting(n), n, step, paired + start, paired + stop),
            )

    def _parts(self, items: int, kind: str) -> int:
        return max(1, min(self.threads, items // GRAIN[kind]))

    def _share(self, items: int, kind: str, work: Callable[[int, int, int], None]) -> None:
        """Call `work(thread, start, stop)` on as many threads as pay."""
        parts = self._parts(items, kind)
        if parts == 1:
            work(0, 0, items)
            return
        bounds = [items * part // parts for part in range(parts + 1)]
        others = [_pool(os.getpid()).submit(work, n, bounds[n], bounds[n + 1]) for n in range(1, parts)]
        try:
            work(0, 0, bounds[1])
        finally:
            wait(others)
        for other in others:
            other.result()
