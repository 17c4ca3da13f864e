"""What a visitor has asked on the Analyse page, and the answer."""

import threading
from collections.abc import Hashable, Mapping
from typing import NamedTuple

from memetics import analyse
from memetics.analyse import Analysis
from memetics.core.errors import InputError
from memetics.viz.dashboard.analyse.forms import arguments_for, by_its_label, fields_of
from memetics.viz.dashboard.analyse.menu import OFFERS, Offer
from memetics.viz.dashboard.analyse.subject import Subject, standing
from memetics.viz.dashboard.choices import Choices
from memetics.viz.dashboard.jobs import Job, Task
from memetics.viz.dashboard.session import Session
from memetics.viz.figures.style import SCREEN_DPI, figure_bytes

_MOST_KEPT = 12
_LONGEST_REMEMBERED = 4000  # letters of one field


class Found(NamedTuple):
    """An answer, ready to show."""

    question: Hashable
    analysis: Analysis
    png: bytes
    standing: list[str]


_slow_answers: dict[Hashable, Found] = {}  # the latest, for any tab, so that a reload finds its own again
_keeping = threading.Lock()


def question_of(offer: Offer, subject: Subject) -> Hashable:
    """What an answer depends on, apart from its form."""
    if offer.is_about_run:
        return offer.name, subject.record and subject.record.token, subject.names
    return offer.name, subject.plan, subject.step, subject.sizes, subject.names


class AnalyseState:
    """The analysis, the forms and the tables in view are remembered."""

    def __init__(self, session: Session) -> None:
        self.job: Job[Found] = Job(session)
        self._chosen = session.remembered("analyse.chosen", "")
        self._forms = Choices(session, "analyse.forms")
        self._tables = Choices(session, "analyse.tables")
        self._asked: Hashable = None
        self._wanted = ""  # the analysis that was pressed, until it starts

    @property
    def offer(self) -> Offer:
        return OFFERS.get(str(self._chosen.value)) or next(iter(OFFERS.values()))

    def choose(self, offer: Offer, subject: Subject) -> None:
        self._wanted = offer.name
        self._chosen.set(offer.name)
        self.follow(subject)

    def values(self, offer: Offer, subject: Subject) -> dict[str, str]:
        """What has been typed or picked in a form."""
        start, forms = _form_name(offer, subject), self._forms.texts
        return {key.removeprefix(start): text for key, text in forms.items() if key.startswith(start)}

    def fill(self, offer: Offer, subject: Subject, values: Mapping[str, str]) -> None:
        start = _form_name(offer, subject)
        before = {field.name: field.value for field in fields_of(offer, subject, self.values(offer, subject))}
        changes = {
            start + name: text[:_LONGEST_REMEMBERED]
            for name, text in values.items()
            if before.get(name, text) != text
        }
        self._forms.change(changes)

    def table(self, analysis: Analysis) -> str:
        """The name of the table in view."""
        chosen = self._tables.texts.get(analysis.name, "")
        return chosen if chosen in analysis.tables else next(iter(analysis.shown or analysis.tables))

    def show_table(self, analysis: Analysis, name: str) -> None:
        self._tables.change({analysis.name: name})

    def follow(self, subject: Subject) -> None:
        """Answer the chosen question, unless that is in hand, or is slow and nobody has just asked for it."""
        offer = self.offer
        if offer.is_about_run and not subject.record:
            return
        is_wanted, self._wanted = self._wanted == offer.name, ""
        if question_of(offer, subject) == self._asked and (self.job.task or self.job.result):
            return
        may_start = is_wanted or not offer.is_slow or self._key(offer, subject) in _slow_answers
        if may_start and not offer.obstacle(subject.plan):
            self.ask(offer, subject)
        else:
            self.job.stop()

    def ask(self, offer: Offer, subject: Subject, values: Mapping[str, str] | None = None) -> None:
        """Work it out, with these values in its form."""
        self.fill(offer, subject, values or {})
        self._asked, key = question_of(offer, subject), self._key(offer, subject)
        values = self.values(offer, subject) | dict(values or {})

        def work(task: Task) -> Found:
            found = _slow_answers.get(key) or find(offer, subject, values, task)
            if offer.is_slow:
                _keep(key, found)
            return found

        self.job.start("Working it out", work, can_stop="progress" in offer.arguments, afresh=True)

    def close(self) -> None:
        self.job.close()

    def _key(self, offer: Offer, subject: Subject) -> Hashable:
        fields = fields_of(offer, subject, self.values(offer, subject))
        return question_of(offer, subject), tuple(field.value for field in fields)


def find(offer: Offer, subject: Subject, values: Mapping[str, str], task: Task) -> Found:
    """Carry out an analysis with a form's values."""
    given = {"run": subject.record, "progress": task.progress}
    given = {name: value for name, value in given.items() if name in offer.arguments}
    arguments = arguments_for(offer, subject, values)
    try:
        analysis = getattr(analyse, offer.name)(**given, **arguments)
    except InputError as error:
        raise by_its_label(error) from None
    task.progress(0, 0)
    png = figure_bytes(analysis.figure(), dpi=SCREEN_DPI)
    return Found(question_of(offer, subject), analysis, png, standing(offer, subject, arguments))


def _keep(key: Hashable, found: Found) -> None:
    with _keeping:
        _slow_answers[key] = found
        if len(_slow_answers) > _MOST_KEPT:
            del _slow_answers[next(iter(_slow_answers))]


def _form_name(offer: Offer, subject: Subject) -> str:
    """Each game has its own forms, since their memes differ."""
    return f"{offer.game_in(subject.plan).name}.{offer.name}."
