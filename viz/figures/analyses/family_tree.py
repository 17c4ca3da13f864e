"""The family tree of invented memes: a row for each, with its share over time beside its rule."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.transforms import blended_transform_factory

from memetics.analysis.report import Report
from memetics.records.inventions import TAKES_HOLD
from memetics.records.wording import shortened
from memetics.viz.figures.analyses import parts
from memetics.viz.figures.analyses.parts import COLOURS, PLAIN
from memetics.viz.figures.lettering import text_width
from memetics.viz.figures.style import (
    FAINT,
    HEADING_SIZE,
    INK,
    MARGIN,
    MUTED,
    PAPER,
    SMALL_SIZE,
    TITLE_SIZE,
    WIDTH,
    Sheet,
    new_figure,
)

_ROW, _HEAD, _FOOT, _GAP, _LEAST_TIME = 0.135, 0.6, 0.88, 0.1, 3.0  # inches
_LISTED, _TOOK_HOLD = "listed", "took hold"  # the kinds of row that have a band
_NEVER = "never took hold"
_SIZE = SMALL_SIZE - 0.3
_LONGEST_RULE = 90
_HELD = COLOURS[0]
_DASHED = (0, (2.5, 1.5))
_DOT: dict[str, Any] = {"marker": "o", "markersize": 3, "linestyle": "", "markeredgewidth": 0.6, "color": INK}


def family_tree(report: Report) -> Sheet:
    """Each meme hangs from its parent at the step at which it took hold."""
    tree, last = report.tables["tree"], max(report.values["steps"], 1)
    if tree.empty:
        return parts.only_words(report)
    tree = tree.assign(
        y=tree.row + 1.6 * pd.factorize(tree.locus)[0],
        x=tree.took_hold.bfill().astype(float),  # a meme that had not taken hold stands above its one child
        rule=[shortened(rule, _LONGEST_RULE) for rule in tree.rule],
        note=[
            f"{peak:.0%}" if kind == _TOOK_HOLD else f"<{TAKES_HOLD:.0%}" * (kind == _NEVER)
            for kind, peak in zip(tree.kind, tree.peak, strict=True)
        ],
    )
    names = max(text_width(name, _SIZE, "bold") for name in tree.meme) + _GAP
    rules, peaks = max(text_width(rule, _SIZE) for rule in tree.rule), text_width("100%", _SIZE) + _GAP
    words = _GAP + names + peaks + rules
    width, rows = max(WIDTH, 2 * MARGIN + _LEAST_TIME + words), tree.y.max() + 1.4
    height, time = _HEAD + _ROW * rows + _FOOT, width - 2 * MARGIN - words
    figure = new_figure(width, height, layout="none")
    title: dict[str, Any] = {"size": TITLE_SIZE, "weight": "bold", "color": INK, "va": "top"}
    figure.text(MARGIN / width, 1 - 0.1 / height, report.title, **title)
    axes = figure.add_axes((MARGIN / width, _FOOT / height, time / width, _ROW * rows / height))
    axes.set(ylim=(rows - 0.7, -0.7), yticks=[], xlabel="step")
    parts.over_steps(axes, last)
    axes.xaxis.get_major_locator().set_params(nbins=5)  # type: ignore[call-arg]
    axes.tick_params(axis="x", labeltop=True, gridOn=True, grid_color=FAINT, grid_linewidth=0.6)
    _ribbons(axes, tree, report)
    _links(axes, tree, last)
    _words(axes, tree, *(1 + np.cumsum([_GAP, names + peaks - _GAP, _GAP]) / time))
    handles = [
        Patch(
            color=_HELD,
            alpha=0.6,
            linewidth=0,
            label="an invented meme's share of the agents (a full row is all)",
        ),
        Patch(color=PLAIN, alpha=0.6, linewidth=0, label="the same for a meme that is built in, or your own"),
        Line2D([], [], label=f"took hold: reached {TAKES_HOLD:.0%}", **_DOT),
    ]
    if not tree.kind.isin([_LISTED, _TOOK_HOLD]).all():
        handles.append(
            Line2D([], [], markerfacecolor=PAPER, label="a parent that had not taken hold by then", **_DOT)
        )
    foot: dict[str, Any] = {
        "loc": "lower left",
        "bbox_to_anchor": (0.01, 0),
        "bbox_transform": figure.transFigure,
    }
    figure.legend(handles=handles, ncols=2, frameon=False, fontsize=SMALL_SIZE, labelcolor=INK, **foot)
    return figure


def _ribbons(axes: Axes, tree: pd.DataFrame, report: Report) -> None:
    steps = np.arange(0, report.values["steps"] + 1, report.values["window"])
    shares = dict(iter(report.tables["shares"].groupby("meme")))
    for row in tree[tree.kind.isin([_LISTED, _TOOK_HOLD]) & tree.meme.isin(list(shares))].itertuples():
        half = shares[row.meme].set_index("step").share.reindex(steps, fill_value=0).to_numpy() / 2
        colour = PLAIN if row.kind == _LISTED else _HELD
        held = np.convolve(half > 0, np.ones(3))[1:-1] > 0
        axes.fill_between(steps, row.y - half, row.y + half, held, color=colour, alpha=0.6, linewidth=0.2)


def _links(axes: Axes, tree: pd.DataFrame, last: int) -> None:
    by_row, hanging = tree.set_index("row"), tree[tree.hangs_from.notna()]
    starts = tree.x.where(tree.kind != _LISTED, 0)
    axes.hlines(tree.y, starts, last, color=FAINT, linewidth=0.4, zorder=0.6)  # they lead to the words
    latest = hanging.groupby("hangs_from").x.max()
    axes.hlines(by_row.y[latest.index], starts[latest.index - 1], latest, color=MUTED, linewidth=0.5)
    styles: Any = [_DASHED if edits > 1 else "-" for edits in hanging.edits] or "-"
    axes.vlines(
        hanging.x, by_row.y[hanging.hangs_from], hanging.y, MUTED, styles, linewidth=0.5, clip_on=False
    )
    for kinds, face in ((tree.kind == _TOOK_HOLD, INK), (~tree.kind.isin([_LISTED, _TOOK_HOLD]), PAPER)):
        axes.plot(tree.x[kinds], tree.y[kinds], markerfacecolor=face, clip_on=False, **_DOT)


def _words(axes: Axes, tree: pd.DataFrame, name: float, peak: float, rule: float) -> None:
    beside: dict[str, Any] = {
        "transform": blended_transform_factory(axes.transAxes, axes.transData),
        "va": "center",
    }
    for locus, top in tree.groupby("locus").y.min().items():
        axes.text(name, top - 1.15, str(locus), size=HEADING_SIZE, weight="bold", color=INK, **beside)
        axes.text(peak, top - 1.1, "peak", size=_SIZE, color=MUTED, ha="right", **beside)
        axes.text(rule, top - 1.1, "rule", size=_SIZE, color=MUTED, **beside)
    for row in tree.itertuples():
        is_minor = row.kind not in (_LISTED, _TOOK_HOLD)
        look: dict[str, Any] = {"size": _SIZE, "color": MUTED if is_minor else INK, **beside}
        look["style"] = "italic" if is_minor else "normal"
        axes.text(name, row.y, row.meme, weight="bold" if row.kind == _LISTED else "normal", **look)
        axes.text(peak, row.y, row.note, ha="right", **look)
        axes.text(rule, row.y, row.rule, **look)
