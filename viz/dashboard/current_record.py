"""The visitor's run as a record, which is what gets cited and analysed."""

import solara

from memetics.engines.cost import estimate
from memetics.records.record import Record
from memetics.viz.dashboard.jobs import Job, Task, Wait
from memetics.viz.dashboard.kit import Button, tag
from memetics.viz.dashboard.limits import MOST_WAIT
from memetics.viz.dashboard.session import Session, use_session


class Present:
    """The run as far as Watch shows it, or to its end. One that has not begun means the whole of it."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._asked = ""
        self.job: Job[Record] = Job(session)

    @property
    def record(self) -> Record | None:
        """None while it is being made."""
        record = self.job.result
        return record if self._asked == self._session.timeline.query else None

    def follow(self) -> None:
        """Make the record, unless the run is as it was."""
        timeline = self._session.timeline
        if self._asked != timeline.query:
            is_whole = not timeline.step and estimate(timeline.plan).seconds <= MOST_WAIT
            self.reach(timeline.plan.steps if is_whole else timeline.step)

    def reach(self, step: int) -> None:
        """Take a copy of the run on to a step. Watch stays where it is."""
        self._asked, simulation = self._session.timeline.query, self._session.simulation.copy()

        def work(task: Task) -> Record:
            simulation.advance(step - simulation.step, task.progress)
            return simulation.record()

        self.job.start(f"Running to step {step:,}", work, can_stop=True, afresh=True)

    def close(self) -> None:
        self.job.close()


def use_record() -> Record | None:
    """The present run's record, once it is ready."""
    session = use_session()
    present = session.keep(Present)
    solara.use_effect(present.follow, [session.timeline.query])
    return present.record


@solara.component
def Extent() -> None:
    """How much of the run is meant, and the way to mean more or less of it."""
    session = use_session()
    present, timeline = session.keep(Present), session.timeline
    record, end = present.record, timeline.plan.steps
    reached = record.parameters.steps if record else None
    with tag("div", class_="extent"):
        Wait(present.job)
        if not present.job.task:
            with tag("div", class_="row muted"):
                if reached is None:
                    tag("span", "The run was stopped.")
                elif reached < end:
                    tag("span", f"This ends at step {reached:,} of {end:,}, where Watch stands.")
                if reached is None or reached < end:
                    Button("Use the whole run", lambda: present.reach(max(end, timeline.step)), "link")
                if timeline.step and reached != timeline.step:
                    Button(
                        f"End at step {timeline.step:,}, where Watch stands",
                        lambda: present.reach(timeline.step),
                        "link",
                    )
