"""A visitor's sweeps: those that were found, the one that is open, and those that are running."""

import threading
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

import solara

from memetics.core.errors import InputError
from memetics.records.wording import PLACES
from memetics.sweeps.browsing import Landscape, Listed, landscape, list_sweep, list_sweeps, load_sweep_under
from memetics.sweeps.folder import last_written
from memetics.sweeps.outcomes import MEME_COLUMN, result_columns
from memetics.sweeps.plan import Plan
from memetics.sweeps.plotting import board_results, house_results, overall_results, sided_results
from memetics.sweeps.results import Sweep
from memetics.sweeps.wording import replicates_in_words
from memetics.viz.dashboard.choices import Choices
from memetics.viz.dashboard.jobs import Job, Task
from memetics.viz.dashboard.session import Message, Session
from memetics.viz.dashboard.sweeps.background import Running, at_work, name_for, set_going
from memetics.viz.dashboard.sweeps.words import SweepWords

_LOOK_SECONDS = 0.1
_OF_ANY_SWEEP = ("result", "pick", "style")  # the choices that stay when another sweep is opened


class Opened(NamedTuple):
    """A sweep, and one of its results."""

    name: str
    sweep: Sweep
    result: str
    land: Landscape
    results: list[str]  # those that have a value in some run
    words: SweepWords
    replicates: str  # how many its cells have, in words


class SweepState:
    """Only the folder in which the dashboard was started is read or written."""

    def __init__(self, session: Session) -> None:
        self._session, self._root = session, Path()
        self._is_closed = False
        self._listing = threading.RLock()
        self.listed: solara.Reactive[list[Listed] | None] = solara.Reactive(None)
        self.searching: Job[None] = Job(session)
        self.opened: Job[Opened] = Job(session)
        self.following: solara.Reactive[dict[str, Job[None]]] = solara.Reactive({})  # by the sweep's name
        self.view, self.draft = Choices(session, "sweeps.view"), Choices(session, "sweeps.form")

    def search(self) -> None:
        """List the sweeps, and open the one that was open, or else the latest."""

        def work(_: Task) -> None:
            running = at_work()
            with self._listing:
                self.listed.set(found := list_sweeps(self._root))
            for each in running:
                self._follow(each)
            names = [each.name for each in found if each.plan]
            if (last := self.view.texts.get("sweep")) in names:
                self._read(str(last))
            elif names:
                self.open(names[0])

        self.searching.start("Looking for sweeps", work)

    def open(self, name: str) -> None:
        if name != (view := self.view.texts).get("sweep"):
            self.view.replace({key: view[key] for key in _OF_ANY_SWEEP if key in view} | {"sweep": name})
        self._read(name)

    def choose(self, texts: Mapping[str, str]) -> None:
        """Change how the open sweep is shown."""
        self.view.change(texts)
        if "result" in texts and (opened := self.opened.result):
            self._read(opened.name)

    def start(self, plan: Plan) -> None:
        """Run a design in a folder of its own, and open it. One that was run before is not run again."""
        name = name_for(self._root, plan)
        if (before := list_sweep(self._root, name)) and before.is_finished and not self.progress_of(name):
            self._relist(name)
            self.open(name)
            self._session.message.set(Message("This very sweep has been run, so it is opened.", "notice"))
        else:
            self._follow(set_going(self._root, plan), then_open=True)

    def resume(self, name: str) -> None:
        """Go on with a sweep, by the design that its folder holds now."""
        self._session.message.set(None)
        with self._session.reporting():
            if not (now := self._relist(name)):
                raise InputError("This sweep's folder has been moved or deleted.")
            if not now.plan:
                raise InputError(now.fault)
            self._follow(set_going(self._root, now.plan, name), then_open=True)

    def progress_of(self, name: str) -> Job[None] | None:
        """The job that shows a sweep's progress, if it is running."""
        return self.following.value.get(name)

    def close(self) -> None:
        """The sweeps that are running go on."""
        self._is_closed = True
        self.opened.close()
        for job in (self.searching, *self.following.peek().values()):
            job.close()

    def _read(self, name: str) -> None:
        before, wanted = self.opened.result, self.view.texts.get("result")

        def work(_: Task) -> Opened:
            found = load_sweep_under(self._root, name)
            measures = _measures_of(found)
            runs = found.read_runs([*measures, "digest"])
            found.digests = list(runs["digest"])  # so that all is of one moment, even if it is running
            useful = [each for each in measures if runs[each].notna().any()] or measures
            memes = filter(None, map(MEME_COLUMN.fullmatch, result_columns(found.plan.variants)))
            results = useful + [meme[0] for meme in memes if not meme[3]]
            result = str(wanted) if wanted in results else _first_result(found.plan, results)
            words, replicates = SweepWords(found.plan), replicates_in_words(found.plan, runs)
            return Opened(name, found, result, landscape(found, result), results, words, replicates)

        self.opened.start("Reading the sweep", work, afresh=not before or before.name != name)

    def _relist(self, name: str) -> Listed | None:
        """Bring one line of the list up to date, in its place. A new sweep comes first."""
        with self._listing:
            now = list_sweep(self._root, name)
            lines: dict[str, Listed | None] = {each.name: each for each in self.listed.peek() or ()}
            lines = lines | {name: now} if name in lines else {name: now} | lines
            self.listed.set([each for each in lines.values() if each])
            return now

    def _follow(self, running: Running, then_open: bool = False) -> None:
        if self.progress_of(running.name):
            if then_open and running.total:
                self.open(running.name)
            return
        job: Job[None] = Job(self._session)
        self.following.set(self.following.peek() | {running.name: job})
        job.start("Running", partial(self._report, running, then_open), can_stop=True)

    def _report(self, running: Running, then_open: bool, task: Task) -> None:
        """Show a sweep's progress and its tables as they grow, and pass on a press of Stop."""
        name, has_ended, shown = running.name, False, None
        while not has_ended:
            has_ended = running.ended.wait(_LOOK_SECONDS)
            if self._is_closed:
                return
            if task.stop.is_set():
                running.stop.set()
            task.report(running.done, running.total)
            written = last_written(self._root / name)
            if running.total and (has_ended or written != shown):
                self._relist(name)
                if (then_open and not shown) or self.view.texts.get("sweep") == name:
                    self.open(name)
                shown = written
        self.following.set({other: job for other, job in self.following.peek().items() if other != name})
        if running.fault:
            raise running.fault
        if running.notices:
            self._session.message.set(Message(" ".join(running.notices), "notice"))


def _measures_of(sweep: Sweep) -> list[str]:
    """Each overall result, and after it its forms within the societies and across the border. Then wins."""
    forms = (
        form
        for name in overall_results(sweep.plan)
        for form in (name, *(f"{name}_{place}" for place in PLACES))
    )
    names = dict.fromkeys([*forms, *sided_results(sweep.plan)])
    return [name for name in names if name in sweep.plan.results and name not in sweep.lacking]


def _first_result(plan: Plan, results: list[str]) -> str:
    """Pooled with the games across the border, a measure would move with mixing even if nothing else did."""
    first = next(
        (name for name in (*board_results(plan), *house_results(plan)) if name in results), results[0]
    )
    within = f"{first}_within"
    return within if "mixing" in plan.varied and within in results else first
