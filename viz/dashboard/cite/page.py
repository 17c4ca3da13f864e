"""The Cite page: the present run's citation, its figures and its files."""

import math
import re
from collections.abc import Collection
from functools import partial
from typing import NamedTuple

import solara

from memetics.citations.blog import SUBJECTS, blog_post, post_around
from memetics.citations.citing import citation
from memetics.core.errors import InputError
from memetics.dynamics.measures import columns
from memetics.records.chosen import Line, line_for, meme_variants
from memetics.records.citation_formats import STYLES
from memetics.records.claim_words import subject_in_words
from memetics.records.claims import Claim, evaluate, settle
from memetics.records.queries import headlines
from memetics.records.record import Record
from memetics.records.wording import setting, title
from memetics.viz.dashboard.choices import Choices
from memetics.viz.dashboard.cite.essays import CheckEssay, OpenToken
from memetics.viz.dashboard.cite.publishing import PublishEssay
from memetics.viz.dashboard.current_record import Extent, use_record
from memetics.viz.dashboard.jobs import Job, Wait
from memetics.viz.dashboard.kit import Field, Form, tag
from memetics.viz.dashboard.parts import Download, File, Quotation, StyleTabs, terms
from memetics.viz.dashboard.picker import Picker, Posting, picked
from memetics.viz.dashboard.session import Session, use_session
from memetics.viz.figures.chosen import chosen_series
from memetics.viz.figures.exports import export_bytes, record_zip

_NO_CLAIM, _AT_STEP = "none", "step"
_MOMENTS = {
    "end": "at the last step",
    _AT_STEP: "at a step, or over some steps",
    "peak": "at its peak",
    "low": "at its lowest",
    "peak-step": "the step of its peak",
    "low-step": "the step of its lowest",
    "late": "over the last tenth of the run",
    "mean": "over the whole run",
}
_OTHER_ENDINGS = {
    "gif": ("Animation (GIF)", "The spread, step by step."),
    "html": ("Web page", "One HTML file that plays the run in any browser, with no server."),
    "csv": ("Measures (CSV)", "A row for each step."),
}


_OWN_CHOICE = "chosen"
_FIGURES = {_OWN_CHOICE: "The measures or memes that you choose, in one panel", **SUBJECTS}
_USUAL = {"subject": "", "when": "end", "steps": "", "style": STYLES[0], "figure": "measures", "measures": ""}
_ALLOWED: dict[str, Collection[str]] = {"when": _MOMENTS, "style": STYLES, "figure": _FIGURES}
_STEPS = re.compile(r"([0-9]{1,9})(?:\s*(?:-|–|to)\s*([0-9]{1,9}|end))?")


class _Drawing(NamedTuple):
    """Which figure of which run."""

    token: str
    figure: str
    measures: tuple[str, ...] | None


class _CiteState:
    """What a visitor has chosen, and the picture."""

    def __init__(self, session: Session) -> None:
        self._choices = Choices(session, "cite")
        self.picture: Job[tuple[_Drawing, bytes]] = Job(session)

    @property
    def chosen(self) -> dict[str, str]:
        texts = {name: text for name, text in self._choices.texts.items() if name in _USUAL}
        return _USUAL | {name: text for name, text in texts.items() if text in _ALLOWED.get(name, [text])}

    def choose(self, values: dict[str, str]) -> None:
        self._choices.replace(self.chosen | values)

    def draw(self, record: Record, asked: _Drawing) -> None:
        def work(_: object) -> tuple[_Drawing, bytes]:
            return asked, blog_post(record, asked.figure, measures=asked.measures).png

        if self.picture.task or not self.drawn(asked):
            self.picture.start("Drawing", work)

    def drawn(self, asked: _Drawing) -> bytes | None:
        found = self.picture.result
        return found[1] if found and found[0] == asked else None

    def close(self) -> None:
        self.picture.close()


@solara.component
def Cite() -> None:
    state, record = use_session().keep(_CiteState), use_record()
    with tag("div", class_="page cite"):
        with tag("div", class_="columns"):
            with tag("div", class_="stack"):
                with tag("section", class_="card", aria_label="The citation"):
                    tag("h2", "Cite this run")
                    if record:
                        tag("p", f"{title(record)}, {setting(record)}.")
                    Extent()
                    if record:
                        _Citation(state, record)
                if record:
                    _Files(record)
            if record:
                _Figure(state, record)
        with tag("div", class_="columns"):
            CheckEssay()
            with tag("div", class_="stack"):
                PublishEssay()
                OpenToken()


@solara.component
def _Citation(state: _CiteState, record: Record) -> None:
    chosen, subjects = state.chosen, _subjects(record)
    subject = _subject(chosen, record)
    has_claim, by_step = subject != _NO_CLAIM, chosen["when"] == _AT_STEP
    about = "A number from the run. The citation states it, and anyone can check it from the token."
    Form(
        [
            Field("subject", "Claim", "choice", subject, about, tuple(subjects.items())),
            Field(
                "when", "When", "choice", chosen["when"], "", tuple(_MOMENTS.items()), hidden=not has_claim
            ),
            Field(
                "steps",
                "Step",
                value=chosen["steps"],
                help="One step, or the first and the last of those to average.",
                placeholder="such as 20, or 20-40",
                hidden=not (has_claim and by_step),
            ),
        ],
        on_change=state.choose,
    )
    StyleTabs(chosen["style"], lambda style: state.choose({"style": style}))
    claims, problem = _claims(chosen, record)
    if problem:
        tag("p", problem, class_="problem", role="alert")
        return
    Quotation(citation(record, claims), chosen["style"])


@solara.component
def _Figure(state: _CiteState, record: Record) -> None:
    chosen, problem = state.chosen, ""
    lines = solara.use_memo(lambda: _lines(record), [record.token])
    asked = _Drawing(record.token, chosen["figure"], None)
    if chosen["figure"] == _OWN_CHOICE:
        first = [column.name for column in headlines(record, record.parameters.games[0])]
        usual = [name + place for name in first[:1] for place in ("_within", "_across")]
        is_pooled = all(record.graph.sizes) and {*usual} <= {line.name for line in lines}
        measures = picked(chosen["measures"], lines, usual if is_pooled else first[:2])
        asked = _Drawing(record.token, "measures", tuple(measures))
        try:
            chosen_series(record, measures)
        except InputError as error:
            problem = str(error)
    solara.use_effect(lambda: None if problem else state.draw(record, asked), [asked])
    with tag("section", class_="card", aria_label="The figure"):
        with tag("div", class_="heading"):
            tag("h2", "A figure for an essay")
            Wait(state.picture)
        Form(
            [Field("figure", "Figure", "choice", chosen["figure"], choices=tuple(_FIGURES.items()))],
            on_change=state.choose,
        )
        if asked.measures:
            Picker(lines, asked.measures, lambda names: state.choose({"measures": names}))
        if problem:
            tag("p", problem, class_="problem", role="alert")
        elif png := state.drawn(asked):
            Posting(
                post_around(png, record, asked.figure, _claims(chosen, record)[0], asked.measures),
                f"{record.id}-{chosen['figure']}",
                partial(export_bytes, record, figure=asked.figure, measures=asked.measures),
            )


@solara.component
def _Files(record: Record) -> None:
    files = [
        File(label, f"{record.id}.{ending}", partial(export_bytes, record, ending), about)
        for ending, (label, about) in _OTHER_ENDINGS.items()
    ]
    with tag("section", class_="card"):
        tag("h2", "Download the run")
        Download(
            [*files, File("Record (zip)", f"{record.id}.zip", partial(record_zip, record), terms()["record"])]
        )


def _subjects(record: Record) -> dict[str, str]:
    """What a claim can be about: the user's memes, the measures overall and by place, and all memes."""
    games = record.parameters.games
    known = [column for column in columns(games).values() if record.steps[column.name].notna().any()]
    overall, placed = (
        {
            c.name: subject_in_words(Claim(c.name, "at"), games, record.names)
            for c in known
            if bool(c.place) is side
        }
        for side in (False, True)
    )
    memes = {
        name: str(line_for(name, games, record.names))
        for name in meme_variants(games, all(record.graph.sizes), record.invented)
    }
    own = {meme.name: memes[meme.name] for game in games for meme in game.own_memes}
    return {_NO_CLAIM: "none: cite only the run"} | own | overall | placed | memes


def _subject(chosen: dict[str, str], record: Record) -> str:
    if chosen.get("subject") in _subjects(record):
        return chosen["subject"]
    return next((column.name for column in headlines(record, record.parameters.games[0])), _NO_CLAIM)


def _claims(chosen: dict[str, str], record: Record) -> tuple[list[Claim], str]:
    """The chosen claim with its value, or else what is wrong with it."""
    subject, when, end = _subject(chosen, record), chosen["when"], record.parameters.steps
    if subject == _NO_CLAIM:
        return [], ""
    if when == _AT_STEP:
        typed = chosen["steps"].strip().lower()
        if not (found := _STEPS.fullmatch(str(end) if typed in ("", "end") else typed)):
            return [], "“Step” takes one step, such as 20, or the first and the last, such as 20-40."
        steps = sorted(end if text == "end" else int(text) for text in filter(None, found.groups()))
        if steps[-1] > end:
            return [], f"The run ends at step {end:,}, so there is no step {steps[-1]:,}."
        when = "-".join(map(str, steps)) if typed else "end"
    if math.isnan(evaluate(f"{subject}@{when}", record)):
        return [], f"There was no occasion to measure {_subjects(record)[subject]} then."
    return [settle(f"{subject}@{when}", record)], ""


def _lines(record: Record) -> list[Line]:
    """What a single panel can show of this run."""
    games, has_border = record.parameters.games, all(record.graph.sizes)
    measures = [
        name
        for name, column in columns(games).items()
        if record.steps[name].notna().any() and (has_border or not column.place)
    ]
    return [
        line_for(name, games, record.names)
        for name in (*measures, *meme_variants(games, has_border, record.invented))
    ]
