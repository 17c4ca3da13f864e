"""Slow work, on a thread of its own, so that the page still answers."""

import logging
import threading
from collections.abc import Callable
from time import monotonic
from typing import Any, Generic, TypeVar

import solara

from memetics.core.errors import InputError
from memetics.runs.many_seeds import Stop
from memetics.viz.dashboard.kit import Button, tag
from memetics.viz.dashboard.session import Message, Session, use_session

T = TypeVar("T")

_REPORT_SECONDS = 0.25


class Task:
    """One piece of work, as the work itself sees it."""

    def __init__(self, doing: str, can_stop: bool, changed: Callable[[], None]) -> None:
        self.doing, self.can_stop = doing, can_stop
        self.done = self.total = 0
        self.stop = threading.Event()
        self._changed = changed
        self._reported = monotonic()

    def report(self, done: int, total: int) -> None:
        """Move the bar."""
        self.done, self.total = done, total
        if monotonic() - self._reported > _REPORT_SECONDS and not self.stop.is_set():
            self._reported = monotonic()
            self._changed()

    def progress(self, done: int, total: int) -> None:
        """Move the bar, and leave the work if it was told to stop."""
        if self.stop.is_set():
            raise Stop
        self.report(done, total)


class Job(Generic[T]):
    """Does one task at a time, and keeps the latest result. A new task stops the one before."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._task: Task | None = None
        self._result: T | None = None
        self._fault: Message | None = None
        self._revision = solara.Reactive(0)
        self._turn = threading.Lock()  # held while working, so that impatient clicks pile up no work
        self._handover = threading.Lock()

    @property
    def task(self) -> Task | None:
        """What is being done. A component that reads this or `result` is drawn again when they change."""
        self._revision.get()
        return self._task

    @property
    def result(self) -> T | None:
        self._revision.get()
        return self._result

    def start(
        self,
        doing: str,
        work: Callable[[Task], T],
        then: Callable[[T], object] | None = None,
        *,
        can_stop: bool = False,
        afresh: bool = False,
    ) -> None:
        """Begin. The old result stands until there is a new one, unless the task starts `afresh`."""
        with self._handover:
            self.close()
            self._task = task = Task(doing, can_stop, self._changed)
            self._result = None if afresh else self._result
        if self._fault and self._session.message.peek() == self._fault:
            self._session.message.set(None)
        self._changed()
        threading.Thread(target=self._carry_out, args=(task, work, then), daemon=True).start()

    def stop(self) -> None:
        """Ask the present task to stop. It may be a later one than the page has yet shown."""
        if task := self._task:
            task.stop.set()

    def close(self) -> None:
        """Stop the task, and ignore whatever comes of it."""
        if task := self._task:
            self._task = None
            task.stop.set()

    def _carry_out(self, task: Task, work: Callable[[Task], T], then: Callable[[T], object] | None) -> None:
        result, fault = None, None
        with self._turn:
            try:
                task.progress(0, 0)
                result = work(task)
            except Stop:
                pass
            except (InputError, OSError) as error:
                fault = Message(str(error))
            except Exception as error:
                logging.getLogger(__name__).exception("%s failed.", task.doing)
                fault = Message(f"{task.doing} failed, through a fault in Memetics: {error!r}.")
        with self._handover:
            if self._task is not task:
                return
            self._result = self._result if result is None else result
            self._task = None
        if fault:
            self._fault = fault
            self._session.message.set(fault)
        if then and result is not None:
            then(result)
        self._changed()

    def _changed(self) -> None:
        self._revision.set(self._revision.peek() + 1)


def use_job() -> Job[Any]:
    """A job that stops when its component leaves the page."""
    session = use_session()
    job: Job[Any] = solara.use_memo(lambda: Job(session), [])
    solara.use_effect(lambda: job.close, [])
    return job


@solara.component
def Wait(job: Job[Any]) -> None:
    """What a job is doing, with a bar, and a button if it can be stopped."""
    task = job.task
    with tag("div", class_="wait", role="status"):
        if task:
            tag("span", f"{task.doing}…")
            filled: dict[str, Any] = {"value": task.done, "max": task.total} if task.total else {}
            tag("progress", aria_label=task.doing, **filled)
            if task.total:
                tag("span", f"{task.done:,} of {task.total:,}", class_="muted", aria_hidden="true")
            if task.can_stop:
                Button("Stop", job.stop)
