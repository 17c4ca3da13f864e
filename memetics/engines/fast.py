"""The fast engine: compiled loops over arrays, shared between threads."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache

from memetics.core.compiling import compiled
from memetics.core.errors import InputError, unknown
from memetics.core.inputs import whole
from memetics.dynamics import memory, shunning
from memetics.dynamics.bout import ON_TIES, GameBuffers, encounters
from memetics.dynamics.state import State
from memetics.engines import fermi_batch, incremental, kernels, lookup
from memetics.engines.engine import Engine
from memetics.engines.history import Block
from memetics.games.encounter import Expectations
from memetics.parameters.schema import Parameters

ENGINES = ("fast", "plain")
MOST_THREADS = 64
_USUAL_MOST_THREADS = 8

# The fewest items that are worth handing to a thread: each is about half a millisecond of work.
GRAIN = {"agents": 30_000, "recalled": 5_000, "looked up": 80_000, "ties": 2_000, "tables": 60}

_study = compiled(kernels.study_range)
_study_in_passes = compiled(fermi_batch.study_in_passes)
_update_in_random_order = compiled(kernels.update_in_random_order)
_change = compiled(kernels.change_range)
_play = compiled(kernels.play_range)
_look_up = compiled(lookup.look_up_range)
_settle = compiled(kernels.settle_range)
_recall = compiled(memory.recall)
_look_up_steps = compiled(incremental.look_up_steps)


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
        # The rules of a game of one's own are Python, and so then are the two loops that call them.
        is_own = any(game.own_code for game in parameters.games)
        super().__init__(state, parameters, 1 if is_own else thread_count(threads))
        self._is_own = is_own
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
        if settings.random_order:
            update = kernels.update_in_random_order if self._is_own else _update_in_random_order
            update(state, settings, self.game_buffers[0], step)
        elif fermi_batch.can_study_in_passes(state, settings):
            self._share(
                agents, "agents", lambda n, *part: _study_in_passes(state, settings, lots[n], step, *part)
            )
        else:
            self._share(agents, "agents", lambda _, *part: _study(state, settings, step, *part))
        self._share(agents, "agents", lambda _, *part: _change(state, settings, step, *part))

    def play(self, step: int) -> None:
        state, settings, earnings, tallies = self.state, self.settings, self.earnings, self.tallies
        for buffers in self.game_buffers[0]:
            self._play_game(buffers, step)
        self._share(
            len(state.society),
            "agents",
            lambda thread, *part: _settle(state, settings, earnings, tallies[thread], *part),
        )

    def stride(self, first: int, steps: int, block: Block) -> None:
        buffers, *others = self.game_buffers[0]
        if (
            others
            or not isinstance(buffers.rules, Expectations)
            or self.settings.random_order
            or self._worth_sharing()
        ):
            super().stride(first, steps, block)
        else:
            books = incremental.new_books(
                self.state, self.earnings, self.tallies[0], self.numbers[0], self.meetings[0]
            )
            engine = incremental.Incremental(self.state, self.settings, buffers, self.lots[0], books, first)
            _look_up_steps(engine, block, steps)

    def _worth_sharing(self) -> bool:
        return (
            max(
                self._parts(len(self.state.society), "agents"), self._parts(len(self.state.ties), "looked up")
            )
            > 1
        )

    def _play_game(self, buffers: GameBuffers, step: int) -> None:
        looked_up = isinstance(buffers.rules, Expectations)

        def play_part(thread: int, start: int, stop: int) -> None:
            setting = (
                self.state,
                self.settings,
                self.game_buffers[thread][buffers.game],
                self.earnings,
                self.tallies[thread],
            )
            if looked_up:
                _look_up(*setting, self.meetings[thread], thread, start, stop)
            else:
                (kernels.play_range if self._is_own else _play)(*setting, thread, step, start, stop)

        kind = "looked up" if looked_up else "ties" if buffers.table_size == ON_TIES else "tables"
        last = encounters(self.state, self.settings, buffers)
        first = (
            len(self.state.ties) if buffers.side_size else last
        )  # meetings of sides take far longer than ties
        self._share(first, kind, play_part)
        if first < last:
            self._share(
                last - first,
                "tables",
                lambda thread, start, stop: play_part(thread, first + start, first + stop),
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
