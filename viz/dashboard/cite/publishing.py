"""Publishing an essay that a visitor uploads."""

from pathlib import PurePath
from typing import Any, NamedTuple

import solara

from memetics.citations.publishing import NotPublishedError, publish_bytes
from memetics.citations.verifying import Check
from memetics.core.errors import InputError
from memetics.viz.dashboard.cite.essays import MOST_SECONDS, Verdict, own_graph
from memetics.viz.dashboard.jobs import Job, Task, Wait
from memetics.viz.dashboard.kit import Field, Form, tag
from memetics.viz.dashboard.parts import Clip, Copy, Download, File
from memetics.viz.dashboard.session import Session, use_session

_FRAGMENT = "fragment"
_FORMS = (("page", "A whole web page"), (_FRAGMENT, "A fragment to paste into a blog’s HTML editor"))
_SHARE = "Put my graph in the page, with its agents’ names"
_MOST_CHECKS = 50


class _Outcome(NamedTuple):
    """A page, or why there is none."""

    heading: str
    checks: list[Check]
    remarks: tuple[str, ...] = ()
    name: str = ""
    html: str = ""
    is_fragment: bool = False


class _Publisher:
    """The latest essay's page."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.job: Job[_Outcome] = Job(session)

    def publish(self, values: dict[str, Any]) -> None:
        with self._session.reporting():
            if not isinstance(values.get("essay"), tuple):
                raise InputError("Choose an essay’s file first.")
            (name, data), is_fragment = values["essay"], values.get("form") == _FRAGMENT
            options = {
                "fragment": is_fragment,
                "graph": own_graph(self._session),
                "share_graph": values.get("share") == "on",
            }

            def work(task: Task) -> _Outcome:
                try:
                    made = publish_bytes(
                        name, data, most_seconds=MOST_SECONDS, progress=task.progress, **options
                    )
                except NotPublishedError as error:
                    return _Outcome(str(error).partition("\n")[0], error.faults)
                file = PurePath(name).stem + ("-fragment" if is_fragment else "-published") + ".html"
                remarks = (*made.notices, f"The page tells its readers: {made.summary}")
                return _Outcome(
                    f"The page of {name} is ready.", made.doubts, remarks, file, made.html, is_fragment
                )

            self._session.message.set(None)
            self.job.start(f"Publishing {name}", work, can_stop=True, afresh=True)

    def close(self) -> None:
        self.job.close()


@solara.component
def PublishEssay() -> None:
    session = use_session()
    publisher = session.keep(_Publisher)
    with tag("section", class_="card", aria_label="Publish an essay"):
        tag("h2", "Publish an essay")
        tag(
            "p",
            "It is checked, and then becomes one file that needs no server. A reader can open each cited "
            "number, and make its runs again. Nothing is put on the web until you put it there.",
        )
        formats = "Word (.docx), Markdown, HTML or plain text. Only pictures inside the file are kept."
        names = "Anyone who has the page can then read the graph’s ties and its agents’ names."
        fields = [
            Field("essay", "The essay to publish", "file", help=formats),
            Field("form", "Make", "choice", _FORMS[0][0], choices=_FORMS),
            Field("share", _SHARE, "switch", "off", names, hidden=own_graph(session) is None),
        ]
        Form(fields, "Publish", publisher.publish)
        Wait(publisher.job)
        if outcome := publisher.job.result:
            _Result(outcome)


@solara.component
def _Result(outcome: _Outcome) -> None:
    with tag("div", class_="stack findings", role="region", aria_label="The publication"):
        tag("h3", outcome.heading, class_="" if outcome.html else "failed", role="status")
        if outcome.is_fragment:
            Copy(Clip("Copy the fragment", outcome.html, primary=True))
        if outcome.html:
            label = f"Download the {'fragment' if outcome.is_fragment else 'page'}"
            Download([File(label, outcome.name, outcome.html.encode)])
        for remark in outcome.remarks:
            tag("p", remark)
        with tag("ol"):
            for check in outcome.checks[:_MOST_CHECKS]:
                Verdict(check)
        if (more := len(outcome.checks) - _MOST_CHECKS) > 0:
            tag("p", f"“Check an essay” lists the other {more:,}.", class_="muted")
