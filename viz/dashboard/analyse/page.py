"""The Analyse page: every analysis, with its sentences, its figure and its tables."""

from functools import partial
from typing import NamedTuple

import solara

from memetics import analyse
from memetics.analyse import Analysis
from memetics.analysis.writing import cells
from memetics.records.record import Record
from memetics.viz.dashboard.analyse.menu import OFFERS, QUESTIONS, Offer, arguments_for, fields_of
from memetics.viz.dashboard.current_record import Extent, use_record
from memetics.viz.dashboard.jobs import Job, Task, Wait
from memetics.viz.dashboard.kit import Button, Form, tag
from memetics.viz.dashboard.parts import Clip, Copy, Download, File, Picture, Prose, Table, Tabs
from memetics.viz.dashboard.session import Session, use_session
from memetics.viz.figures.style import FORMATS, SCREEN_DPI, figure_bytes

_MOST_ROWS, _MOST_COLUMNS = 200, 30


class _Found(NamedTuple):
    question: tuple[str, str]  # the analysis, and the token of its run if it has one
    analysis: Analysis
    png: bytes


class _Bench:
    """What a visitor has asked, and the answer."""

    def __init__(self, session: Session) -> None:
        self.chosen = solara.Reactive(next(iter(OFFERS)))
        self.values = {name: dict(offer.example) for name, offer in OFFERS.items()}
        self.job: Job[_Found] = Job(session)
        self._asked = ("", "")

    def ask(self, offer: Offer, record: Record | None, values: dict[str, str] | None = None) -> None:
        """Work it out with these values, or with the last ones unless that answer is at hand."""
        question = _question(offer, record)
        is_in_hand = question == self._asked and (self.job.task or self.job.result)
        if (offer.is_about_run and not record) or (values is None and is_in_hand):
            return
        self._asked = question
        values = self.values[offer.name] = self.values[offer.name] if values is None else values

        def work(task: Task) -> _Found:
            given = {"run": record, "progress": task.progress}
            arguments = {name: value for name, value in given.items() if name in offer.arguments}
            analysis = getattr(analyse, offer.name)(**arguments, **arguments_for(offer, values, record))
            task.progress(0, 0)
            return _Found(question, analysis, figure_bytes(analysis.figure(), dpi=SCREEN_DPI))

        self.job.start("Working it out", work, can_stop="progress" in offer.arguments, afresh=True)

    def close(self) -> None:
        self.job.close()


@solara.component
def Analyse() -> None:
    bench, record = use_session().keep(_Bench), use_record()
    offer = OFFERS[bench.chosen.value]
    question, found = _question(offer, record), bench.job.result
    solara.use_effect(lambda: bench.ask(offer, record), [question])
    with tag("div", class_="page analyse"):
        _Menu(bench)
        with tag("div", class_="stack"):
            with tag("section", class_="card", aria_label="The question"):
                with tag("div", class_="heading"):
                    tag("h2", offer.title)
                    Wait(bench.job)
                Prose([offer.about])
                if offer.is_about_run:
                    Extent()
                if fields := fields_of(offer, bench.values[offer.name], record):
                    with tag("div", class_="options"):
                        Form(fields, "Work it out", partial(bench.ask, offer, record)).key(offer.name)
            if found and found.question == question:
                _Answer(found)


@solara.component
def _Menu(bench: _Bench) -> None:
    def item(offer: Offer, class_: str = "item") -> None:
        pressed = str(offer.name == bench.chosen.value).lower()
        Button(offer.title, partial(bench.chosen.set, offer.name), class_, aria_pressed=pressed)

    with tag("nav", class_="card menu", aria_label="Analyses"):
        for name in QUESTIONS:
            item(OFFERS[name], "item question")
        for heading, is_about_run in (("More about this run", True), ("For the game theorist", False)):
            with tag("details"):
                tag("summary", heading)
                with tag("div", class_="items"):
                    for offer in OFFERS.values():
                        if offer.is_about_run == is_about_run and offer.name not in QUESTIONS:
                            item(offer)


@solara.component
def _Answer(found: _Found) -> None:
    analysis = found.analysis
    files = [
        File(f"Figure ({ending.upper()})", f"{analysis.name}.{ending}", partial(analysis.as_bytes, ending))
        for ending in FORMATS
    ]
    with tag("section", class_="card answer", aria_label="The answer"):
        tag("h2", analysis.title)
        Prose(analysis.sentences)
        Picture(found.png, f"{analysis.title}. {analysis.caption}")
        if analysis.lines:
            tag(
                "pre",
                "\n".join(analysis.lines),
                class_="quoted",
                tabindex=0,
                role="region",
                aria_label="A round",
            )
        Copy(
            Clip(
                "Copy as Markdown",
                analysis.markdown(),
                about="The sentences, tables, caption and tokens.",
                primary=True,
            ),
            Clip("Copy picture", png=found.png),
            Clip("Copy caption", " ".join([analysis.caption, *analysis.tokens])),
        )
        Download([*files, File("Text (Markdown)", f"{analysis.name}.md", partial(analysis.as_bytes, "md"))])
    if analysis.tables:
        _Tables(analysis)


@solara.component
def _Tables(analysis: Analysis) -> None:
    chosen, choose = solara.use_state("")
    name = chosen if chosen in analysis.tables else next(iter(analysis.shown or analysis.tables))
    table = analysis.tables[name]
    shown = cells(table.iloc[:_MOST_ROWS, :_MOST_COLUMNS])
    with tag("section", class_="card", aria_label="The tables"):
        Tabs("Table", {each: each.replace("_", " ").capitalize() for each in analysis.tables}, name, choose)
        Table(f"The table {name}", list(map(str, shown.columns)), shown.to_numpy().tolist())
        if len(table) > _MOST_ROWS or table.shape[1] > _MOST_COLUMNS:
            tag("p", f"The file has all {len(table):,} rows and {table.shape[1]:,} columns.", class_="muted")
        Download(
            [File("Table (CSV)", f"{analysis.name}-{name}.csv", partial(analysis.as_bytes, "csv", name))]
        )


def _question(offer: Offer, record: Record | None) -> tuple[str, str]:
    return offer.name, record.token if record and offer.is_about_run else ""
