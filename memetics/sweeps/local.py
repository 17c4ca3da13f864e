"""Running a sweep on this machine: in this process, or in workers that are replaced if they die."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple

import cloudpickle

from memetics.core.errors import InputError, option
from memetics.parameters.schema import Parameters
from memetics.runs.many_seeds import Stop, stopping
from memetics.sweeps import worker
from memetics.sweeps.designs import Cell
from memetics.sweeps.outcomes import Failure, Outcome, OwnRun, attempt

MOST_WORKERS = 1024
PATIENCE = 0.2  # seconds between looks at whether to stop

_TRIES = 2
_QUEUED = 4  # for each worker, so that none waits while tables are written
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class Job(NamedTuple):
    """A run that is still to do."""

    cell: Cell
    replicate: int
    parameters: Parameters
    every: int
    own: OwnRun | None = None

    def packed(self) -> bytes:
        """For a worker. A script's or a notebook's code goes by value, as it cannot be imported."""
        try:
            return cloudpickle.dumps((self.parameters, self.every, self.own))
        except Exception as error:
            raise InputError(
                f"Your code cannot be sent to workers ({type(error).__name__}: {error}). "
                "With workers=1 it need not be."
            ) from None


Finished = Generator[tuple[Job, Outcome | Failure], None, None]
Stopped = Callable[[], bool]


def in_this_process(jobs: Iterable[Job], stopped: Stopped) -> Finished:
    """One run after another."""
    look = stopping(stopped)
    with suppress(Stop):
        for job in jobs:
            look(0, 0)
            yield job, attempt(job.parameters, job.every, look, job.own)


def in_processes(jobs: Iterator[Job], stopped: Stopped, count: int, prepare: Callable[[], None]) -> Finished:
    """Runs in the order in which they finish. `prepare` is called while the workers start."""
    waiting: SimpleQueue[Job | None] = SimpleQueue()
    finished: SimpleQueue[Any] = SimpleQueue()
    workers: list[_Worker] = []
    try:
        workers.extend(_Worker(waiting, finished) for _ in range(count))
        prepare()
        out = 0
        while not stopped():
            for job in islice(jobs, _QUEUED * count - out):
                waiting.put(job)
                out += 1
            if not out:
                return
            with suppress(Empty):
                answer = finished.get(timeout=PATIENCE)
                if isinstance(answer, Exception):
                    raise answer
                out -= 1
                yield answer
    finally:
        for each in workers:
            each.dismiss()
            waiting.put(None)
        for each in workers:
            each.join()


class _Worker(threading.Thread):
    """Feeds one process with runs. A run whose process dies is tried once more in a new one."""

    _process: subprocess.Popen[bytes]
    _ready: bool

    def __init__(self, waiting: SimpleQueue[Job | None], finished: SimpleQueue[Any]) -> None:
        super().__init__(daemon=True)
        self._waiting, self._finished = waiting, finished
        self._lock = threading.Lock()
        self._dismissed = False
        self._launch()
        self.start()

    def dismiss(self) -> None:
        with self._lock:
            self._dismissed = True
            self._process.kill()

    def run(self) -> None:
        try:
            while job := self._waiting.get():
                self._finished.put((job, self._do(job)))
        except Stop:
            pass
        except Exception as error:
            self._finished.put(error)
        finally:
            self._bury()

    def _do(self, job: Job) -> Outcome | Failure:
        packed = job.packed()
        for _ in range(_TRIES):
            try:
                self._ready = self._ready or bool(self._receive())
                worker.send(self._process.stdin, packed)
                return self._receive()
            except (EOFError, OSError, pickle.UnpicklingError):
                code, started = self._bury(), self._ready
                with self._lock:
                    if self._dismissed:
                        raise Stop from None
                    self._launch()
        if not started:
            alone = option("workers", 1)
            raise OSError(f"A worker could not start (exit code {code}). With {alone} none is needed.")
        return Failure(f"Its worker died twice, with exit code {code}. It may have run out of memory.")

    def _receive(self) -> Any:
        assert self._process.stdout is not None
        return pickle.load(self._process.stdout)

    def _launch(self) -> None:
        self._ready = False
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", worker.__name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | _ONE_THREAD | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            start_new_session=True,  # Ctrl-C is for the sweep, which then dismisses its workers
        )

    def _bury(self) -> int:
        for pipe in filter(None, (self._process.stdin, self._process.stdout)):
            with suppress(OSError):
                pipe.close()
        return self._process.wait()
