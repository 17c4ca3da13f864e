"""The Cite page: the present run's citation, its figures and its files."""

from functools import partial

import solara

from memetics.citations.blog import SUBJECTS, Post, blog_post, post_around
from memetics.citations.citing import citation
from memetics.core.errors import InputError
from memetics.dynamics.measures import columns
from memetics.records.citation_formats import STYLES
from memetics.records.claim_words import subject_in_words
from memetics.records.claims import Claim, settle
from memetics.records.queries import headlines
from memetics.records.record import Record
from memetics.records.wording import setting, title
from memetics.viz.dashboard.cite.essays import CheckEssay, OpenToken
from memetics.viz.dashboard.current_record import Extent, use_record
from memetics.viz.dashboard.jobs import Job, Wait
from memetics.viz.dashboard.kit import Field, Form, tag
from memetics.viz.dashboard.parts import (
    Clip,
    Copy,
    Download,
    File,
    Picture,
    Quotation,
    StyleTabs,
    png_address,
    terms,
)
from memetics.viz.dashboard.session import Session, use_session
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
_PICTURE_ENDINGS = {
    "png": "A picture, fine enough for print.",
    "svg": "A drawing for the web.",
    "pdf": "A drawing for LaTeX.",
}
_OTHER_ENDINGS = {
    "gif": ("Animation (GIF)", "The spread, step by step."),
    "html": ("Web page", "One HTML file that plays the run in any browser, with no server."),
    "csv": ("Measures (CSV)", "A row for each step."),
}


class _Desk:
    """What a visitor has chosen, and the picture."""

    def __init__(self, session: Session) -> None:
        self.chosen = solara.Reactive({"when": "end", "steps": "", "style": STYLES[0], "figure": "measures"})
        self.picture: Job[tuple[Record, str, Post]] = Job(session)

    def choose(self, values: dict[str, str]) -> None:
        self.chosen.set(self.chosen.value | values)

    def draw(self, record: Record, figure: str) -> None:
        if self.picture.task or not self.drawn(record, figure):
            self.picture.start("Drawing", lambda _: (record, figure, blog_post(record, figure)))

    def drawn(self, record: Record, figure: str) -> bytes | None:
        found = self.picture.result
        return found[2].png if found and (found[0].token, found[1]) == (record.token, figure) else None

    def close(self) -> None:
        self.picture.close()


@solara.component
def Cite() -> None:
    desk, record = use_session().keep(_Desk), use_record()
    with tag("div", class_="page cite"):
        with tag("div", class_="columns"):
            with tag("div", class_="stack"):
                with tag("section", class_="card", aria_label="The citation"):
                    tag("h2", "Cite this run")
                    if record:
                        tag("p", f"{title(record)}, {setting(record)}.")
                    Extent()
                    if record:
                        _Citation(desk, record)
                if record:
                    _Files(record)
            if record:
                _Figure(desk, record)
        with tag("div", class_="columns"):
            CheckEssay()
            OpenToken()


@solara.component
def _Citation(desk: _Desk, record: Record) -> None:
    chosen, subjects = desk.chosen.value, _subjects(record)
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
        on_change=desk.choose,
    )
    StyleTabs(chosen["style"], lambda style: desk.choose({"style": style}))
    claims, problem = _claims(chosen, record)
    if problem:
        tag("p", problem, class_="problem", role="alert")
        return
    Quotation(citation(record, claims), chosen["style"])


@solara.component
def _Figure(desk: _Desk, record: Record) -> None:
    figure = desk.chosen.value["figure"]
    solara.use_effect(lambda: desk.draw(record, figure), [record.token, figure])
    with tag("section", class_="card", aria_label="The figure"):
        with tag("div", class_="heading"):
            tag("h2", "A figure for an essay")
            Wait(desk.picture)
        Form(
            [Field("figure", "Figure", "choice", figure, choices=tuple(SUBJECTS.items()))],
            on_change=desk.choose,
        )
        if png := desk.drawn(record, figure):
            post = post_around(png, record, figure, _claims(desk.chosen.value, record)[0])
            whole = "The picture, its alt text, the caption and the token, to paste into an editor."
            Copy(
                Clip(
                    "Copy for a blog",
                    post.text(),
                    post.html(png_address(post.png)),
                    about=whole,
                    primary=True,
                ),
                Clip("Copy picture", png=post.png),
                Clip("Copy alt text", post.alt, about="For readers who cannot see the picture."),
                Clip("Copy caption", post.text()),
            )
            Picture(post.png, post.alt)
            tag("p", post.text(), class_="caption")
            Download(
                [
                    File(
                        f"Download {ending.upper()}",
                        f"{record.id}-{figure}.{ending}",
                        partial(export_bytes, record, ending, figure=figure),
                        about,
                    )
                    for ending, about in _PICTURE_ENDINGS.items()
                ]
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
    """What a claim can be about: the overall measures, the memes, and then the measures by place."""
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
    memes = {meme: f"the share of the meme “{meme}”" for game in games for meme in game.places}
    return {_NO_CLAIM: "none: cite only the run"} | overall | memes | placed


def _subject(chosen: dict[str, str], record: Record) -> str:
    if chosen.get("subject") in _subjects(record):
        return chosen["subject"]
    return next((column.name for column in headlines(record, record.parameters.games[0])), _NO_CLAIM)


def _claims(chosen: dict[str, str], record: Record) -> tuple[list[Claim], str]:
    """The chosen claim with its value, or else what is wrong with it."""
    when = chosen["steps"].strip() or "end" if chosen["when"] == _AT_STEP else chosen["when"]
    subject = _subject(chosen, record)
    try:
        return [] if subject == _NO_CLAIM else [settle(f"{subject}@{when}", record)], ""
    except InputError as error:
        return [], str(error)
