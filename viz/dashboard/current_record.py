"""The visitor's run as a record, which is what gets cited and analysed."""

import solara

from memetics.engines.cost import estimate
from memetics.parameters.tokens import write_token
from memetics.records.record import Record
from memetics.viz.dashboard.jobs import Job, Task, Wait
from memetics.viz.dashboard.kit import Button, tag
from memetics.viz.dashboard.limits import MOST_WAIT
from memetics.viz.dashboard.session import Session, use_session


class Present:
    """The run as far as Watch shows it, or to its end. One that has not begun means the whole of it."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._whole_at = session.remembered("whole run at", -1)  # Watch's step, when the whole was asked for
        self._asked = ""
        self.job: Job[Record] = Job(session)

    @property
    def end(self) -> int:
        """The step at which the record ends."""
        timeline = self._session.timeline
        is_asked = self._whole_at.value == timeline.step
        is_whole = is_asked or (not timeline.step and estimate(timeline.plan).seconds <= MOST_WAIT)
        return max(timeline.plan.steps, timeline.step) if is_whole else timeline.step

    @property
    def wanted(self) -> str:
        """The token of the run that is meant, without its digest."""
        return write_token(self._session.timeline.plan.until(self.end))

    @property
    def record(self) -> Record | None:
        """None while it is being made."""
        record = self.job.result
        return record if self._asked == self.wanted else None

    @property
    def is_settled(self) -> bool:
        """Whether the record has been made, or its making was stopped."""
        return not self.job.task and self._asked == self.wanted

    def choose(self, whole: bool) -> None:
        """Mean the whole run, or the part that Watch shows. Watch stays where it is."""
        self._whole_at.set(self._session.timeline.step if whole else -1)
        self.follow()

    def follow(self) -> None:
        """Make the record, unless it is at hand or under way."""
        if self._asked == self.wanted and (self.job.task or self.job.result):
            return
        self._asked, end, simulation = self.wanted, self.end, self._session.simulation.copy()

        def work(task: Task) -> Record:
            simulation.advance(end - simulation.step, task.progress)
            return simulation.record()

        self.job.start(f"Running to step {end:,}", work, can_stop=True, afresh=True)

    def close(self) -> None:
        self.job.close()


def use_record() -> Record | None:
    """The present run's record, once it is ready."""
    session = use_session()
    present = session.keep(Present)
    solara.use_effect(present.follow, [present.wanted])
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
        if present.is_settled:
            with tag("div", class_="row muted"):
                if reached is None:
                    tag("span", "The run was stopped.")
                elif reached < end:
                    tag("span", f"This ends at step {reached:,} of {end:,}, where Watch stands.")
                if reached is None or reached < end:
                    Button("Use the whole run", lambda: present.choose(whole=True), "link")
                if timeline.step and reached != timeline.step:
                    Button(
                        f"End at step {timeline.step:,}, where Watch stands",
                        lambda: present.choose(whole=False),
                        "link",
                    )
