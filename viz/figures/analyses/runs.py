"""Figures of measures over a run's steps."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from memetics.analysis.report import Report
from memetics.core.phrases import capital
from memetics.viz.figures.analyses import parts
from memetics.viz.figures.analyses.parts import AMBER, BAD, COLOURS, PLAIN
from memetics.viz.figures.style import (
    INK,
    LINE_STYLES,
    MUTED,
    PAPER,
    TEXT_SIZE,
    Sheet,
    centred,
    heading,
)
from memetics.viz.palette import measure_colour

_SOCIETIES = {
    "on_graph": ("repeats on the graph", COLOURS[0], LINE_STYLES[0]),
    "stirred": ("repeats, stirred", AMBER, LINE_STYLES[3]),
    "prediction": ("well-mixed prediction", BAD, LINE_STYLES[1]),
    "run": ("this run", INK, LINE_STYLES[0]),
}


def story(report: Report) -> Sheet:
    """For each game, its first measure with the phases marked, and the others under it."""
    steps, phases, labels = report.tables["steps"], report.tables["phases"], report.values["labels"]
    firsts, panels = set(phases.measure), list[list[str]]()
    for before, name in zip([None, *labels], labels, strict=False):
        panels += [[]] * (name in firsts or before in firsts)
        panels[-1].append(name)
    if not panels:
        return parts.only_words(report)
    figure = parts.titled(report, 0.9 + 1.75 * len(panels))
    dots = {"marker": "o" if len(steps) == 1 else "", "clip_on": False}
    for axes, names in zip(
        figure.subplots(len(panels), sharex=True, squeeze=False)[:, 0], panels, strict=True
    ):
        for name, style in zip(names, LINE_STYLES, strict=False):
            look = {"color": measure_colour(name.rpartition("_")[2]), "linestyle": style, "linewidth": 1.1}
            axes.plot(steps.step, steps[name], label=labels[name], **look, **dots)
        for phase in phases[phases.measure == names[0]].itertuples():
            axes.axvspan(phase.first_step, phase.last_step, color=PLAIN, alpha=0.13, linewidth=0)
            axes.hlines(phase.mean, phase.first_step, phase.last_step, color=INK, linewidth=1.4, zorder=3)
            middle = np.clip((phase.first_step + phase.last_step) / 2, 0.03 * len(steps), 0.97 * len(steps))
            height = phase.mean + (-0.16 if phase.mean > 0.5 else 0.16)
            box = {"facecolor": PAPER, "edgecolor": "none", "pad": 1, "alpha": 0.8}
            centred(axes, middle, height, f"{phase.mean:.0%}", TEXT_SIZE, INK, bbox=box)
        for step in report.values["events"]:
            axes.axvline(step, color=MUTED, linewidth=0.7, linestyle=":")
        if names[0] in firsts:
            heading(axes, f"{capital(labels[names[0]])}, with each phase and its mean")
        else:
            parts.key(axes, loc="lower left", bbox_to_anchor=(0, 1), ncols=3, borderaxespad=0, borderpad=0.2)
        _shares_over_steps(axes, steps.step.max())
    axes.set_xlabel("step" + " (a dotted line is an event)" * bool(report.values["events"]))
    return figure


def well_mixed(report: Report) -> Sheet:
    """A panel for each measure, with the run, its repeats and the prediction."""
    steps, labels = report.tables["steps"], report.values["labels"]
    figure = parts.titled(report, 1.2 + 1.8 * len(labels))
    for axes, measure in zip(
        figure.subplots(len(labels), sharex=True, squeeze=False)[:, 0], labels, strict=True
    ):
        for society, (label, colour, style) in _SOCIETIES.items():
            curve = steps[(steps.measure == measure) & (steps.society == society)]
            if len(curve):
                axes.fill_between(
                    curve.step, curve.lowest, curve.highest, color=colour, alpha=0.16, linewidth=0
                )
                width = 0.7 if society == "run" else 1.4
                axes.plot(
                    curve.step, curve["mean"], color=colour, linestyle=style, linewidth=width, label=label
                )
        heading(axes, capital(labels[measure]))
        _shares_over_steps(axes, steps.step.max())
    axes.set_xlabel("step")
    parts.key_below(figure, handles=axes.get_lines(), ncols=4)
    return figure


def _shares_over_steps(axes: Axes, last: float) -> None:
    axes.set_ylim(0, 1.02)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    parts.over_steps(axes, last)
