"""A figure for an essay, of the measures or memes that the visitor chooses from the open sweep."""

import solara

from memetics.citations.blog import Post, sweep_post
from memetics.core.errors import InputError
from memetics.records.chosen import Line, in_one_unit
from memetics.sweeps.one_panel import offered_lines, sweep_line
from memetics.sweeps.plotting import apart_results, axes_of, board_results, house_results
from memetics.viz.dashboard.choices import Choices
from memetics.viz.dashboard.jobs import Wait, use_job
from memetics.viz.dashboard.kit import Field, Form, tag
from memetics.viz.dashboard.picker import Picker, Posting, picked
from memetics.viz.dashboard.session import use_session
from memetics.viz.dashboard.sweeps.sweep_state import Opened
from memetics.viz.figures.style import figure_bytes


@solara.component
def SweepFigure(opened: Opened) -> None:
    sweep, job = opened.sweep, use_job()

    def look() -> None:
        job.start(
            "Reading", lambda _: (opened.name, offered_lines(sweep.plan, sweep.read_runs, sweep.lacking))
        )

    solara.use_effect(look, [opened.name, sweep.done])
    with tag("div", class_="stack", role="region", aria_label="A figure for an essay"):
        tag("h2", "A figure for an essay")
        if not job.result or job.result[0] != opened.name:
            Wait(job)
        elif lines := job.result[1]:
            _Panel(opened, lines)
        else:
            tag("p", "There is no finished run to draw yet.", class_="muted")


@solara.component
def _Panel(opened: Opened, lines: list[Line]) -> None:
    sweep, job, choices = opened.sweep, use_job(), Choices(use_session(), "sweeps.figure")
    plan, texts, moment = sweep.plan, choices.texts, (opened.name, sweep.done)
    usual = board_results(plan)[:1] or house_results(plan)[:1]
    usual = usual or apart_results(plan, ["cooperation"], sweep.lacking)
    usual = usual or ["cooperation", "deception_peak"]
    measures, axes = picked(texts.get("measures", ""), lines, usual), axes_of(plan)
    along = texts["along"] if texts.get("along") in axes else None
    question, problem = (moment, measures, along), ""
    try:
        in_one_unit(sweep_line(plan, name) for name in measures)
    except InputError as error:
        problem = str(error)

    def work(_: object) -> tuple[object, Post]:
        return question, sweep_post(sweep, measures, along)

    def ask() -> None:
        if not problem:
            job.start("Drawing", work)

    def make(ending: str) -> bytes:
        return figure_bytes(sweep.plot(measures=measures, along=along), ending)

    solara.use_effect(ask, [question])
    Picker(lines, measures, lambda names: choices.change({"measures": names}))
    if len(axes) > 1:
        about = "The parameter along the figure. The caption says what becomes of the others."
        labels = tuple((name, opened.words.label(name)) for name in axes)
        with tag("div", class_="picker"):
            Form(
                [Field("along", "Along", "choice", along or axes[0], about, labels)],
                on_change=choices.change,
            )
    if problem:
        tag("p", problem, class_="problem", role="alert")
    elif job.result and job.result[0] == question:
        Posting(job.result[1], f"{sweep.path.name}-figure", make)
    else:
        Wait(job)
