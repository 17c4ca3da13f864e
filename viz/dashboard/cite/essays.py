"""Other people's citations: opening a token, and checking an essay."""

from functools import partial
from typing import Any

import solara

from memetics.citations.essays import tokens_in_text
from memetics.citations.verifying import Check, Verification, verify_bytes, verify_text
from memetics.citations.verifying.report import UNREAD
from memetics.core.errors import InputError
from memetics.parameters.sources import is_loaded
from memetics.parameters.tokens import PREFIX, read_token
from memetics.runs.resolve import seeded, token_of
from memetics.viz.dashboard.jobs import Job, Task, Wait
from memetics.viz.dashboard.kit import Button, Field, Form, tag
from memetics.viz.dashboard.parts import Clip, Copy, terms
from memetics.viz.dashboard.session import Session, use_session

MOST_SECONDS = 600
_CHECKS_AT_ONCE = 50
_LONGEST_KEPT = 100_000  # characters of an essay that outlast a reload


def own_graph(session: Session) -> Any:
    """The visitor's own graph, if one is open on Watch."""
    graph = session.timeline.plan.graph
    return graph if is_loaded(graph) else None


class _Checker:
    """The latest essay's report."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.job: Job[tuple[str, Verification]] = Job(session)
        self._kept = session.remembered("cite.essay", "")
        self.text = kept if isinstance(kept := self._kept.peek(), str) else ""
        self.shown = solara.Reactive(_CHECKS_AT_ONCE)

    def keep_text(self, values: dict[str, Any]) -> None:
        self.text = values.get("essay", "")
        self._kept.set(self.text if len(self.text) <= _LONGEST_KEPT else "")

    def check_text(self, values: dict[str, Any]) -> None:
        self.keep_text(values)
        with self._session.reporting():
            if not self.text.strip():
                raise InputError("Paste an essay's text first.")
            self._start("the pasted text", partial(verify_text, self.text))

    def check_file(self, values: dict[str, Any]) -> None:
        with self._session.reporting():
            if not isinstance(values.get("file"), tuple):
                raise InputError("Choose a file first.")
            self._start(values["file"][0], partial(verify_bytes, *values["file"]))

    def close(self) -> None:
        self.job.close()

    def _start(self, name: str, verify: partial[Verification]) -> None:
        graph = own_graph(self._session)

        def work(task: Task) -> tuple[str, Verification]:
            return name, verify(graph=graph, most_seconds=MOST_SECONDS, progress=task.progress)

        self._session.message.set(None)
        self.shown.set(_CHECKS_AT_ONCE)
        self.job.start(f"Checking {name}", work, can_stop=True, afresh=True)


@solara.component
def CheckEssay() -> None:
    checker = use_session().keep(_Checker)
    with tag("section", class_="card", aria_label="Check an essay"):
        tag("h2", "Check an essay")
        tag(
            "p",
            "Every run that it cites is made again, and each claim is compared with the result. A sentence "
            "in free words is unread: it is shown beside what its token says, for you to judge.",
        )
        Form(
            [Field("essay", "Its text, with its tokens", "lines", checker.text)],
            "Check the text",
            checker.check_text,
            checker.keep_text,
        )
        formats = (
            "Word (.docx), Markdown, HTML, LaTeX or plain text. A figure, or a record (zip), will also do."
        )
        Form([Field("file", "Or its file", "file", help=formats)], "Check the file", checker.check_file)
        Wait(checker.job)
        if result := checker.job.result:
            _Findings(checker, *result)


@solara.component
def _Findings(checker: _Checker, name: str, report: Verification) -> None:
    shown = checker.shown.value
    checks = report.listed
    if len(checks) > _CHECKS_AT_ONCE:
        checks.sort(key=lambda check: (check.ok, check.wording != UNREAD))
    with tag("div", class_="stack findings", role="region", aria_label=f"The check of {name}"):
        tag("h3", report.summary, class_=report.outcome, role="status")
        with tag("ol"):
            for check in checks[:shown]:
                Verdict(check)
        if len(checks) > shown:
            Button(
                f"Show more of the other {len(checks) - shown:,}",
                lambda: checker.shown.set(shown + _CHECKS_AT_ONCE),
                "link",
            )
        Copy(Clip("Copy the report", str(report)))


@solara.component
def Verdict(check: Check) -> None:
    """One check, as an item of a list."""
    session = use_session()
    with tag("li", class_=check.outcome):
        with tag("div", class_="row"):
            tag("b", check.heading.capitalize())
            tag("span", check.where, class_="muted")
            if _names_a_run(check.token):
                Button("Watch this run", lambda: session.watch(check.token), "link")
        if check.sayings:
            with tag("dl"):
                for who, what in check.sayings:
                    with tag("div"):
                        tag("dt", who, class_="muted")
                        tag("dd", what)
        else:
            tag("p", check.message)
        if check.note:
            tag("p", check.note, class_="muted")


@solara.component
def OpenToken() -> None:
    session = use_session()

    def open_run(values: dict[str, Any]) -> None:
        with session.reporting():
            session.watch(_token_in(values.get("token", "")))

    with tag("section", class_="card"):
        tag("h2", "Open a cited run")
        tag("p", "Paste a token, a permalink or a whole citation, and watch the very run that it names.")
        field = Field("token", "Token", help=terms()["token"], placeholder=f"{PREFIX}v=1&seed=7")
        Form([field], "Open the run", open_run, draft="token")


def _token_in(text: str) -> str:
    token = next((found.token for found in tokens_in_text(text)), None) or token_of(text)
    if token is None:
        raise InputError(f"There is no token in that text. A token starts with {PREFIX}v=.")
    return token


def _names_a_run(token: str) -> bool:
    try:
        seeded(read_token(token).parameters)
    except InputError:
        return False
    return True
