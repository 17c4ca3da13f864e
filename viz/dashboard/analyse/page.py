"""The Analyse page: every analysis, with its sentences, its figure and its tables."""

from collections.abc import Mapping, Sequence
from functools import partial

import pandas as pd
import solara

from memetics.analyse import Analysis
from memetics.analysis.readable import readable, table_title
from memetics.analysis.writing import as_markdown
from memetics.viz.dashboard.analyse.forms import fields_of
from memetics.viz.dashboard.analyse.hints import hints
from memetics.viz.dashboard.analyse.menu import OFFERS, QUESTIONS, Offer
from memetics.viz.dashboard.analyse.state import AnalyseState, Found, question_of
from memetics.viz.dashboard.analyse.subject import Subject
from memetics.viz.dashboard.current_record import Extent, use_record
from memetics.viz.dashboard.jobs import Wait
from memetics.viz.dashboard.kit import Button, Form, tag
from memetics.viz.dashboard.parts import Clip, Copy, Download, File, Picture, Prose, Table, Tabs
from memetics.viz.dashboard.session import use_session
from memetics.viz.figures.style import FORMATS

_MOST_ROWS, _MOST_COLUMNS = 200, 30
_ROUND = "One round in the designer's notation, with the score after each bump"


@solara.component
def Analyse() -> None:
    session, record = use_session(), use_record()
    state, timeline, simulation = session.keep(AnalyseState), session.timeline, session.simulation
    subject = Subject(timeline.plan, timeline.step, simulation.graph.sizes, simulation.names, record)
    offer, senses = state.offer, hints(timeline.plan.games)
    question, found, obstacle = question_of(offer, subject), state.job.result, offer.obstacle(subject.plan)
    solara.use_effect(lambda: state.follow(subject), [question])
    found = found if found and found.question == question else None
    with tag("div", class_="page analyse"):
        _Menu(state, subject)
        with tag("div", class_="stack"):
            with tag("section", class_="card", aria_label="The question"):
                with tag("div", class_="heading"):
                    tag("h2", offer.title)
                    Wait(state.job)
                Prose([offer.about], senses)
                if obstacle:
                    tag("p", obstacle, class_="standing")
                elif offer.is_about_run:
                    Extent()
                if not obstacle and (record or not offer.is_about_run):
                    _question_form(state, offer, subject, is_idle=not (found or state.job.task))
            if found:
                _Answer(state, found, senses)


def _question_form(state: AnalyseState, offer: Offer, subject: Subject, is_idle: bool) -> None:
    if fields := fields_of(offer, subject, state.values(offer, subject)):
        ask, fill = partial(state.ask, offer, subject), partial(state.fill, offer, subject)
        with tag("div", class_="options"):
            Form(fields, "Work it out", ask, fill).key(offer.name)
    if offer.is_slow and is_idle:
        tag("p", "This repeats the run many times, so it waits until you press Work it out.", class_="muted")


@solara.component
def _Menu(state: AnalyseState, subject: Subject) -> None:
    first = solara.use_memo(lambda: state.offer, [])

    def item(offer: Offer, class_: str = "item") -> None:
        obstacle, pressed = offer.obstacle(subject.plan), str(offer is state.offer).lower()
        barred = {"disabled": True, "title": obstacle} if obstacle else {}
        Button(offer.title, partial(state.choose, offer, subject), class_, aria_pressed=pressed, **barred)

    def group(heading: str, offers: Sequence[Offer]) -> None:
        obstacles = [offer.obstacle(subject.plan) for offer in offers]
        with tag("details", open=first in offers):
            tag("summary", heading)
            with tag("div", class_="items"):
                for obstacle in sorted(dict.fromkeys(obstacles), key=bool):
                    for offer in offers:
                        if offer.obstacle(subject.plan) == obstacle:
                            item(offer)
                    if obstacle:
                        tag("p", obstacle, class_="obstacle")

    others = [offer for offer in OFFERS.values() if offer.name not in QUESTIONS]
    with tag("nav", class_="card menu", aria_label="Analyses"):
        for name in QUESTIONS:
            item(OFFERS[name], "item question")
        group("More about this run", [offer for offer in others if offer.is_about_run])
        group("For the game theorist", [offer for offer in others if not offer.is_about_run])


@solara.component
def _Answer(state: AnalyseState, found: Found, senses: Mapping[str, str]) -> None:
    analysis, name = found.analysis, state.table(found.analysis)
    in_view = readable(analysis, name, analysis.tables[name].iloc[:_MOST_ROWS, :_MOST_COLUMNS])
    files = [
        File(f"Figure ({ending.upper()})", f"{analysis.name}.{ending}", partial(analysis.as_bytes, ending))
        for ending in FORMATS
    ]
    text = File("Text (Markdown)", f"{analysis.name}.md", partial(analysis.as_bytes, "md", name))
    with tag("section", class_="card answer", aria_label="The answer"):
        tag("h2", analysis.title)
        if found.standing:
            tag("p", " ".join(found.standing), class_="standing")
        Prose(analysis.sentences, senses)
        Picture(found.png, f"{analysis.title}. {analysis.caption}")
        if analysis.lines:
            tag("p", f"{_ROUND}:", class_="muted")
            lines = "\n".join(analysis.lines)
            tag("pre", lines, class_="quoted", tabindex=0, role="region", aria_label="A round")
        Copy(
            Clip(
                "Copy as Markdown",
                as_markdown(analysis, [in_view]),
                about="The sentences, the table in view, the caption and the tokens.",
                primary=True,
            ),
            Clip("Copy picture", png=found.png),
            Clip("Copy caption", " ".join([analysis.caption, *analysis.tokens])),
        )
        Download([*files, text])
    _tables(state, analysis, name, in_view, senses)


def _tables(
    state: AnalyseState, analysis: Analysis, name: str, in_view: pd.DataFrame, senses: Mapping[str, str]
) -> None:
    rows, columns = analysis.tables[name].shape
    titles = {each: table_title(each, analysis.name) for each in analysis.tables}
    with tag("section", class_="card", aria_label="The tables"):
        Tabs("Table", titles, name, partial(state.show_table, analysis))
        Table(titles[name], list(in_view.columns), in_view.to_numpy().tolist(), senses)
        if rows > _MOST_ROWS or columns > _MOST_COLUMNS:
            tag("p", f"The files have all {rows:,} rows and {columns:,} columns.", class_="muted")
        Download(
            [File("Table (CSV)", f"{analysis.name}-{name}.csv", partial(analysis.as_bytes, "csv", name))]
        )
