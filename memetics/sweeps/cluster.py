"""Running a sweep on Dask distributed. Workers get all they need over the wire, graphs included."""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from queue import Empty, SimpleQueue
from typing import Any

from memetics.core.errors import InputError, quoted
from memetics.parameters import versions
from memetics.parameters.sources import is_loaded, reference_to
from memetics.sweeps.local import PATIENCE, Finished, Job, Stopped
from memetics.sweeps.outcomes import Failure, Outcome, attempt_packed

_ADDRESS = re.compile(r"([a-z]+://)?[^\s/]+:[0-9]{1,5}")
_EXAMPLE = "tcp://127.0.0.1:8786"
_CONNECT_SECONDS = 5
_CENSUS_SECONDS = 2
_QUEUED = 3  # for each thread of the cluster
_KEPT = "The finished runs are saved, and the same command resumes."
_GONE = f"The scheduler has gone. {_KEPT}"


@contextmanager
def connected(address: str) -> Iterator[Any]:
    """A client of the scheduler, whose present workers all have our dynamics version."""
    try:
        from distributed import Client
    except ImportError:
        raise InputError('A scheduler needs Dask. Add it with: pip install "dask[distributed]"') from None
    if not _ADDRESS.fullmatch(address := str(address).strip()):
        raise InputError(f"{quoted(address)} is not a scheduler's address. Write it like {_EXAMPLE}.")
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError, OverflowError):
        raise InputError(
            f"No Dask scheduler answers at {quoted(address)}. Start one with `dask scheduler`, and give the "
            f"address that it prints, such as {_EXAMPLE}."
        ) from None
    try:
        _check_workers(client)
        yield client
    finally:
        with suppress(OSError):
            client.close(timeout=_CONNECT_SECONDS)


def on_cluster(jobs: Iterator[Job], stopped: Stopped, client: Any, notify: Callable[[str], None]) -> Finished:
    """Runs in the order in which they finish. Dask gives a dead worker's runs to another."""
    finished: SimpleQueue[Any] = SimpleQueue()
    out: dict[Any, Job] = {}
    graphs: dict[str, Any] = {}
    threads, counted = None, -float("inf")
    while not stopped():
        if time.monotonic() - counted > _CENSUS_SECONDS:
            before, threads, counted = threads, _threads(client), time.monotonic()
            if not threads and before != 0:
                notify("The scheduler has no workers. Waiting for one: start it with `dask worker ADDRESS`.")
        for job in islice(jobs, max(_QUEUED * (threads or 1) - len(out), 0)):
            future = _submit(client, job, graphs)
            out[future] = job
            future.add_done_callback(finished.put)
        if not out:
            return
        with suppress(Empty):
            future = finished.get(timeout=PATIENCE)
            yield out.pop(future), _result(client, future)


def _submit(client: Any, job: Job, graphs: dict[str, Any]) -> Any:
    parameters, graph = job.parameters, None
    _check_connection(client)
    if is_loaded(parameters.graph):
        # A task, unlike scattered data, stays with the scheduler and so outlives any worker.
        reference = reference_to(parameters.graph)
        if reference not in graphs:
            graphs[reference] = client.submit(_hold, parameters.graph, pure=False)
        parameters, graph = parameters.changed(graph=reference), graphs[reference]
    arguments = (versions.DYNAMICS, job._replace(parameters=parameters).packed(), graph)
    return client.submit(_run, *arguments, pure=False, priority=-job.replicate)


def _hold(graph: Any) -> Any:
    return graph


def _run(dynamics: int, packed: bytes, graph: Any) -> Outcome | Failure:
    if dynamics != versions.DYNAMICS:  # a worker that joined after the sweep began
        raise _refusal("A worker", versions.DYNAMICS, dynamics)
    return attempt_packed(packed, graph)


def _result(client: Any, future: Any) -> Outcome | Failure:
    from distributed import KilledWorker

    try:
        return future.result()
    except KilledWorker:
        return Failure("Each worker that tried it died. It may have run out of memory.")
    except InputError:
        raise
    except Exception as error:
        _check_connection(client)
        raise ConnectionError(
            f"The cluster could not do a run ({type(error).__name__}: {error}). Its scheduler and each "
            f"worker need this Memetics. {_KEPT}"
        ) from None


def _threads(client: Any) -> int:
    _check_connection(client)
    try:
        return sum(client.nthreads().values())
    except OSError:
        raise ConnectionError(_GONE) from None


def _check_connection(client: Any) -> None:
    if client.status != "running":
        raise ConnectionError(_GONE)


def _check_workers(client: Any) -> None:
    def dynamics() -> int | None:  # nested, so that it travels by value to a worker that lacks Memetics
        try:
            from memetics.parameters.versions import DYNAMICS
        except ImportError:
            return None
        return DYNAMICS

    for address, theirs in client.run(dynamics, on_error="ignore").items():
        if theirs != versions.DYNAMICS:
            raise _refusal(f"The worker at {address}", theirs, versions.DYNAMICS)


def _refusal(worker: str, theirs: int | None, ours: int) -> InputError:
    has = "no Memetics" if theirs is None else f"dynamics version {theirs}"
    return InputError(
        f"{worker} has {has}, and the sweep needs dynamics version {ours}. Install this Memetics there, "
        "or stop that worker."
    )
