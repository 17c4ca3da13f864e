"""Figures of experiments on a run: a row with an interval for each variant that was run."""

import textwrap

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from memetics.analysis.readable import verdict_in_words
from memetics.analysis.report import Report, points
from memetics.viz.figures.analyses import parts
from memetics.viz.figures.analyses.parts import AMBER, BAD, COLOURS, GOOD, PLAIN, ROW
from memetics.viz.figures.style import INK, MUTED, PAPER, SMALL_SIZE, Sheet, centred, heading

_LABEL_LETTERS = 80
_PARTS = {
    "needs": BAD,
    "may_need": AMBER,
    "added_to_by": AMBER,
    "softened_by": COLOURS[0],
    "came_along": INK,
    "not_needed": INK,
    "changed_before": PLAIN,
    "cannot_tell": PLAIN,
}
_HOLDING = {"holds": GOOD, "fails": BAD, "cannot tell": PLAIN}


def knockout(report: Report) -> Sheet:
    """The difference that taking each meme away makes, with its interval and each pair of runs."""
    found, pairs = report.tables["memes"], report.tables["pairs"]
    figure = parts.titled(report, 1.5 + 1.4 * ROW * len(found))
    axes, is_share = figure.add_subplot(), report.values["is_share"]
    _label(axes, f"change in {report.values['quantity']}", is_share)
    places = parts.rows(axes, [_taken_out(meme, report) for meme in found.meme])
    axes.axvline(0, color=MUTED, linewidth=0.8)
    for place, row in zip(places, found.itertuples(), strict=True):
        differences = pairs.difference[pairs.meme == row.meme]
        axes.plot(
            differences, np.full(len(differences), place), "|", color=PLAIN, markersize=9, markeredgewidth=0.7
        )
        colour = COLOURS[0] if row.low > 0 or row.high < 0 else INK
        change = points(row.difference) if is_share else f"{row.difference:+.3f}"
        _interval(axes, place, (row.low, row.difference, row.high), colour, change)
    heading(axes, "The mean with its 95% interval, and a tick for each seed")
    return figure


def _taken_out(meme: str, report: Report) -> str:
    if meme in report.values["planted"]:
        return f"{meme} only as planted"
    return f"{meme} only from the start" if meme in report.values["held_at_start"] else f"without {meme}"


def why(report: Report) -> Sheet:
    """For each turn that was tested, what the loss of each meme does to it."""
    table = report.tables["memes"]
    if table.empty:
        return parts.only_words(report)
    counts = table.groupby("turn").size()
    figure = parts.titled(report, 0.7 + 0.95 * len(counts) + ROW * len(table))
    panels = figure.subplots(len(counts), squeeze=False, height_ratios=list(counts + 1))[:, 0]
    for axes, (number, found) in zip(panels, table.groupby("turn"), strict=True):
        turn = report.values["turns"][number - 1]
        places = parts.rows(axes, [f"without {meme}" for meme in found.meme])
        axes.axvline(0, color=MUTED, linewidth=0.8)
        axes.axvline(-turn["size"], color=MUTED, linewidth=0.8, linestyle=":")
        for place, row in zip(places, found.itertuples(), strict=True):
            words, colour = verdict_in_words(row.verdict), _PARTS[row.verdict]
            axes.plot([row.strict_low, row.strict_high], [place, place], color=colour, linewidth=0.7)
            _interval(axes, place, (row.low, row.difference, row.high), colour, words)
        heading(axes, f"The {turn['direction']} from step {turn['first_step']} to step {turn['last_step']}")
        _label(axes, f"change in {turn['quantity']}", is_share=True)
    key = "\nThick: 95% interval. Thin: the stricter one of the verdict. Dotted: the whole turn is gone."
    axes.set_xlabel(axes.get_xlabel() + key)
    return figure


def robust(report: Report) -> Sheet:
    """The claim's value under each choice, against the range in which the claim holds."""
    found, values = report.tables["choices"], report.values
    figure = parts.titled(report, 1.6 + ROW * len(found))
    axes = figure.add_subplot()
    _label(axes, values["quantity"], values["is_share"], values["is_difference"])
    places = parts.rows(axes, list(found.choice))
    for place, row in zip(places, found.itertuples(), strict=True):
        _interval(axes, place, (row.low, row.value, row.high), _HOLDING[row.verdict], row.verdict)
    for place in places[1:][found.parameter.to_numpy()[1:] != found.parameter.to_numpy()[:-1]]:
        axes.axhline(place - 0.5, color=PLAIN, linewidth=0.3)
    bounds = (values["at_least"], values["at_most"])
    axes.update_datalim([(bound, 0) for bound in bounds if bound is not None])
    axes.margins(x=0.08)
    limits = axes.get_xlim()
    low, high = (limit if bound is None else bound for bound, limit in zip(bounds, limits, strict=True))
    axes.axvspan(low, high, color=GOOD, alpha=0.12, linewidth=0)
    axes.set_xlim(limits)
    heading(axes, f"Means with 95% intervals. The claim is shaded: {values['range_as_told']}")
    return figure


def _label(axes: Axes, quantity: str, is_share: bool, is_difference: bool = True) -> None:
    """Name the base. A share is in per cent, and a difference of shares in points."""
    axes.set_xlabel(textwrap.fill(quantity + ", in points" * (is_share and is_difference), _LABEL_LETTERS))
    if is_share:
        axes.xaxis.set_major_formatter(PercentFormatter(1, symbol="" if is_difference else "%"))


def _interval(axes: Axes, place: int, numbers: tuple[float, float, float], colour: str, words: str) -> None:
    low, middle, high = numbers
    axes.plot([low, high], [place, place], color=colour, linewidth=2.2, solid_capstyle="butt")
    axes.plot(middle, place, "o", color=colour, markerfacecolor=PAPER if colour in (INK, PLAIN) else colour)
    ink = MUTED if colour in (INK, PLAIN) else colour
    centred(axes, 1.01, place, words, SMALL_SIZE, ink, ha="left", transform=axes.get_yaxis_transform())
