"""Sweeps at work. They belong to the server and not to a tab, so they go on through a reload."""

import atexit
import threading
from pathlib import Path

from solara.server.kernel_context import without_context

from memetics.core.errors import InputError
from memetics.engines.cost import duration_in_words
from memetics.sweeps.browsing import folder_under, own_name
from memetics.sweeps.forecast import forecast
from memetics.sweeps.plan import Plan
from memetics.sweeps.results import Sweep
from memetics.sweeps.running import sweep
from memetics.viz.dashboard.limits import check_live

_MOST_RUNS, _MOST_SECONDS, _MOST_AT_ONCE = 5_000, 900, 3
_REFRESH_SECONDS = 2
_SAVING_SECONDS = 20  # for which a server that is ending waits
_ADVICE = "Use fewer values, replicates or steps. The command line takes larger sweeps, on every core."

_at_work: dict[str, "Running"] = {}
_changing = threading.RLock()


class Running:
    """A sweep on a thread of its own."""

    def __init__(self, name: str, plan: Plan) -> None:
        self.name, self.plan = name, plan
        self.done = self.total = 0  # the total is known once the folder has its first tables
        self.notices: list[str] = []
        self.fault: Exception | None = None
        self.stop, self.ended = threading.Event(), threading.Event()

    def carry_out(self, folder: Path) -> None:
        try:
            _check_small(self.plan, folder)
            sweep(
                self.plan,
                out=folder,
                workers=1,
                progress=self._count,
                stop=self.stop.is_set,
                notify=self.notices.append,
                figures=any((folder / name).exists() for name in Sweep.FIGURES),
                refresh=_REFRESH_SECONDS,
            )
        except Exception as error:
            self.fault = error
        finally:
            with _changing:
                del _at_work[self.name]
            self.ended.set()

    def _count(self, done: int, total: int) -> None:
        self.done, self.total = done, total


def at_work() -> list[Running]:
    """The sweeps that this server is running."""
    with _changing:
        return list(_at_work.values())


def name_for(root: Path, plan: Plan) -> str:
    """The folder of this very design, whether it is running, saved or new."""
    return own_name(root, plan, {running.name: running.plan for running in at_work()})


def set_going(root: Path, plan: Plan, name: str | None = None) -> Running:
    """Start or resume a sweep. Asking for one that is running gives that one."""
    with _changing:
        name = name or name_for(root, plan)
        if name not in _at_work:
            if len(_at_work) >= _MOST_AT_ONCE:
                raise InputError(f"{_MOST_AT_ONCE} sweeps are running. Wait for one, or stop it.")
            folder = folder_under(root, name)
            _at_work[name] = Running(name, plan)
            with without_context():  # or the thread would keep its tab's widgets alive
                threading.Thread(target=_at_work[name].carry_out, args=(folder,), daemon=True).start()
        return _at_work[name]


@atexit.register
def _stop_all() -> None:
    """Let each sweep write its tables, so that the next server lists all its runs."""
    sweeps = at_work()
    for running in sweeps:
        running.stop.set()
    for running in sweeps:
        running.ended.wait(_SAVING_SECONDS)


def _check_small(plan: Plan, folder: Path) -> None:
    if plan.runs > _MOST_RUNS:
        raise InputError(f"The sweep has {plan.runs:,} runs, and this page takes {_MOST_RUNS:,}. {_ADVICE}")
    for _, parameters in plan.each_cell():
        check_live(parameters)
    if (seconds := forecast(plan, folder).seconds) > _MOST_SECONDS:
        raise InputError(f"The sweep would take about {duration_in_words(seconds)}. {_ADVICE}")
