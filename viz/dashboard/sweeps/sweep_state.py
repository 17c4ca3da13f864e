"""A visitor's sweeps: those that were found, the one that is open, and the one that is being run."""

from pathlib import Path
from typing import Any, NamedTuple

import solara

from memetics.core.errors import InputError, unknown
from memetics.engines.cost import duration_in_words
from memetics.sweeps.browsing import (
    Landscape,
    find_sweeps,
    folder_under,
    landscape,
    load_sweep_under,
    plan_around,
    usual_name,
)
from memetics.sweeps.forecast import forecast
from memetics.sweeps.outcomes import result_columns
from memetics.sweeps.plan import Plan
from memetics.sweeps.plotting import overall_results
from memetics.sweeps.results import Sweep
from memetics.sweeps.running import sweep
from memetics.viz.dashboard.jobs import Job, Task
from memetics.viz.dashboard.limits import check_live
from memetics.viz.dashboard.session import Message, Session

NOTHING = "nothing"

_MOST_RUNS, _MOST_SECONDS = 5_000, 900
_ADVICE = "Use fewer values, replicates or steps. `memetics sweep` takes larger ones, on every core."


class Opened(NamedTuple):
    """A sweep, and one of its results."""

    name: str
    sweep: Sweep
    result: str
    land: Landscape
    results: list[str]  # those that have a value in some run


class SweepState:
    """Only the folder in which the dashboard was started is read or written."""

    def __init__(self, session: Session) -> None:
        self._session, self._root = session, Path()
        self.found: Job[list[str]] = Job(session)
        self.opened: Job[Opened] = Job(session)
        self.running: Job[list[str]] = Job(session)
        self.view: solara.Reactive[dict[str, str]] = solara.Reactive({})
        self.draft = solara.Reactive({"x": "rivalry", "y": "mixing", "replicates": "3"})

    def search(self, then_open: str = "") -> None:
        def open_one(names: list[str]) -> None:
            if then_open or (names and not self.opened.result and not self.opened.task):
                self.open(then_open or names[0])

        self.found.start("Looking for sweeps", lambda _: find_sweeps(self._root), open_one)

    def open(self, name: str, result: str = "") -> None:
        if not name:
            return
        names, before = self.found.result or [], self.opened.result

        def work(_: Task) -> Opened:
            if name not in names:
                raise unknown("sweep", name, names)
            if result and before and before.name == name:
                return before._replace(result=result, land=landscape(before.sweep, result))
            found = load_sweep_under(self._root, name)
            overall = overall_results(found.plan)
            filled = found.read_runs(overall)[overall].notna().any()
            useful = [each for each in overall if filled[each]] or overall
            memes = [each for each in result_columns(found.plan.games) if each.startswith("meme_")]
            results = useful + [each for each in memes if each.count("_") == 2]
            return Opened(name, found, results[0], landscape(found, results[0]), results)

        if not result:
            self.view.set({})
        self.opened.start(f"Reading {name}", work, afresh=not result)

    def run(self, values: dict[str, Any]) -> None:
        self._session.message.set(None)
        with self._session.reporting():
            if self.running.task:
                raise InputError("A sweep is running. Wait for it, or stop it.")
            plan = self._plan(values)
            name = usual_name(plan)

            def work(task: Task) -> list[str]:
                folder, notices = folder_under(self._root, name), list[str]()
                _check_small(plan, folder)
                sweep(
                    plan,
                    out=folder,
                    workers=1,
                    progress=task.report,
                    stop=task.stop.is_set,
                    notify=notices.append,
                    figures=False,
                )
                return notices

            def show(notices: list[str]) -> None:
                if notices:
                    self._session.message.set(Message(" ".join(notices), "notice"))
                self.search(name)

            self.running.start("Running the sweep", work, show, can_stop=True)

    def close(self) -> None:
        for job in (self.found, self.opened, self.running):
            job.close()

    def _plan(self, values: dict[str, Any]) -> Plan:
        names = [values[axis] for axis in "xy" if values[axis] != NOTHING]
        if len(set(names)) < len(names):
            raise InputError(f"Both axes are {names[0]}. Choose two different parameters, or only one.")
        vary = {name: values[f"{axis}_{name}"] for axis, name in zip("xy", names, strict=False)}
        steps = {} if "steps" in vary else {"steps": values["steps"]}
        return plan_around(self._session.timeline.plan, vary, values["replicates"], **steps)


def _check_small(plan: Plan, folder: Path) -> None:
    if plan.runs > _MOST_RUNS:
        raise InputError(f"The sweep has {plan.runs:,} runs, and this page takes {_MOST_RUNS:,}. {_ADVICE}")
    for _, parameters in plan.each_cell():
        check_live(parameters)
    if (seconds := forecast(plan, folder).seconds) > _MOST_SECONDS:
        raise InputError(f"The sweep would take about {duration_in_words(seconds)}. {_ADVICE}")
