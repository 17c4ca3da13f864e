"""Citing the sweep that is open: all of it, or one cell's mean."""

import solara

from memetics.citations.citing import citation
from memetics.records.citation_formats import STYLES, Citation
from memetics.sweeps.browsing import Spot
from memetics.sweeps.designs import CASE
from memetics.sweeps.plan import key_of
from memetics.viz.dashboard.choices import Choices
from memetics.viz.dashboard.jobs import Task, Wait, use_job
from memetics.viz.dashboard.kit import Field, Form, tag
from memetics.viz.dashboard.parts import Quotation, StyleTabs
from memetics.viz.dashboard.sweeps.sweep_state import Opened

_WHOLE = "the whole sweep"


@solara.component
def CiteSweep(opened: Opened, spots: list[Spot], view: Choices) -> None:
    """A cell's claim is about the result in view. Its runs are made again, as a reader's check will."""
    job, sweep = use_job(), opened.sweep
    chosen, style = view.texts.get("cited", _WHOLE), view.texts.get("style", "")
    style = style if style in STYLES else STYLES[0]
    cells = {key_of(spot.values) + str(spot.values.get(CASE, "")): spot.values for spot in spots}
    chosen = chosen if chosen in cells else _WHOLE
    question = (sweep.token, chosen, opened.result)

    def work(task: Task) -> tuple[object, Citation]:
        if chosen == _WHOLE:
            return question, citation(sweep)
        return question, citation(sweep, opened.result, cell=cells[chosen], progress=task.progress)

    def ask() -> None:
        if sweep.finished:
            job.start("Working out the citation", work, can_stop=True, afresh=True)

    solara.use_effect(ask, [question])
    with tag("div", class_="stack", role="region", aria_label="Cite this sweep"):
        with tag("div", class_="heading"):
            tag("h2", "Cite this sweep")
            Wait(job)
        if not sweep.finished:
            tag("p", "A sweep can be cited once it is finished.", class_="muted")
            return
        about = "For a cell, the citation states the mean of what the diagram shows, with its 95% interval."
        means = {
            key: f"the mean with {opened.words.cell(values) or 'these settings'}"
            for key, values in cells.items()
        }
        choices = ((_WHOLE, _WHOLE), *means.items())
        Form([Field("cited", "Cite", "choice", chosen, about, choices)], on_change=view.change)
        StyleTabs(style, lambda style: view.change({"style": style}))
        if job.result and job.result[0] == question:
            Quotation(job.result[1], style)
