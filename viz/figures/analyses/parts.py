"""What the figures of analyses have in common."""

import textwrap
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.image import AxesImage

from memetics.analysis.report import Report
from memetics.viz.figures.style import (
    FAINT,
    INK,
    MARGIN,
    MUTED,
    PAPER,
    SMALL_SIZE,
    TEXT_SIZE,
    TITLE_SIZE,
    WIDTH,
    Sheet,
    centred,
    ink_on,
    key_at_foot,
    new_figure,
)

GOOD, BAD, PLAIN, AMBER = "#1d8a78", "#d1452b", "#8c9199", "#e8962e"
# For the strategies of a small set, in the order given.
COLOURS = ("#3568b0", BAD, GOOD, AMBER, "#6d3d91", "#8fbbd9", "#3b3029", "#e58fb8", "#8a8f2a", "#a8a29b")
ROW = 0.2  # inches for one bar

_KEY: dict[str, Any] = {"frameon": False, "fontsize": TEXT_SIZE - 0.5, "labelcolor": INK}
_KEY_ROW = 0.145  # inches
_TITLE_LETTERS = 68
_MOST_WRITTEN = 10  # rows of a matrix whose cells hold their numbers
_MOST_LABELLED = 30


def titled(report: Report, height: float) -> Sheet:
    """An empty figure under a report's title."""
    figure = new_figure(height=height)
    title = textwrap.fill(report.title, _TITLE_LETTERS)
    figure.suptitle(title, x=MARGIN / WIDTH, ha="left", size=TITLE_SIZE, weight="bold", color=INK)
    figure.get_layout_engine().set(w_pad=MARGIN, h_pad=0.08)  # type: ignore[union-attr, call-arg]
    return figure


def key(axes: Axes, **options: Any) -> None:
    """A quiet legend by a panel."""
    axes.legend(**_KEY | options)


def key_below(figure: Sheet, handles: Sequence[Any], ncols: int, **options: Any) -> None:
    """A quiet legend under all the panels."""
    room = _KEY_ROW * -(-len(handles) // ncols) + 0.1
    key_at_foot(figure, room, handles=handles, ncols=ncols, **_KEY | options)


def rows(axes: Axes, names: Sequence[str]) -> np.ndarray:
    """Make a panel a list of named rows, from the top down, and give their places."""
    places = np.arange(len(names))
    axes.set_yticks(places, list(names))
    axes.set_ylim(max(len(names), 1) - 0.4, -0.6)
    axes.tick_params(axis="y", gridOn=False, labelcolor=INK)
    axes.tick_params(axis="x", gridOn=True, grid_color=FAINT, grid_linewidth=0.6)
    return places


def bars(axes: Axes, names: Sequence[str], values: pd.Series, colours: Any, form: str = "{:+.3f}") -> None:
    """A bar for each name, with its value beside it."""
    drawn = axes.barh(rows(axes, names), values, 0.66, color=colours)
    labels = [form.format(value).replace("-", "−") if value else "0" for value in values]
    axes.bar_label(drawn, labels, padding=3, size=SMALL_SIZE, color=MUTED)
    axes.axvline(0, color=MUTED, linewidth=0.6)
    low, high = min(values.min(), 0), max(values.max(), 0)
    room = 0.22 * (high - low) or 1
    axes.set_xlim(low - room * (low < 0), high + room * (high > 0 or low == 0))


def matrix(
    axes: Axes, values: pd.DataFrame, written: pd.DataFrame, write: Callable[[float], str], **colouring: Any
) -> AxesImage:
    """A square table in colour. A small one also shows the numbers of `written`."""
    if len(values) > _MOST_LABELLED:
        order = _by_family(values.index)
        values = values.iloc[order, order]
    image = axes.imshow(values.to_numpy(float), interpolation="nearest", aspect="auto", **colouring)
    names = list(values.index)
    places = list(np.arange(len(names), dtype=float))
    if len(names) > _MOST_LABELLED:
        families = _families(names, 2)
        families = families if families.nunique() <= _MOST_LABELLED else _families(names, 1)
        groups = families.groupby((families != families.shift()).cumsum())
        names, places = (
            [f"{name}/…" for name in groups.first()],
            [np.mean(at) for at in groups.indices.values()],
        )
        for at in list(groups.indices.values())[1:]:
            for line in (axes.axhline, axes.axvline):
                line(at[0] - 0.5, color=PAPER, linewidth=0.6)
    if len(names) <= _MOST_WRITTEN:
        axes.set_xticks(places, [name.replace("/", "/\n").replace(", ", ",\n") for name in names])
    else:
        axes.set_xticks(places, names, rotation=40, ha="right", rotation_mode="anchor")
    axes.set_yticks(places, names)
    axes.tick_params(length=0, gridOn=False, labelcolor=INK)
    axes.spines["bottom"].set_visible(False)
    if len(values) <= _MOST_WRITTEN:
        colours = image.to_rgba(values.to_numpy(float))
        size = TEXT_SIZE if len(values) < 7 else SMALL_SIZE - 1
        for (row, column), value in np.ndenumerate(written.to_numpy(float)):
            if not np.isnan(value):
                centred(axes, column, row, write(value), size, ink_on(colours[row, column]))
    return image


def _families(strategies: Iterable[str], loci: int) -> pd.Series:
    return pd.Series(["/".join(name.split("/")[:loci]) for name in strategies])


def _by_family(strategies: Iterable[str]) -> np.ndarray:
    """An order that brings kindred strategies together. Those with a user's memes are numbered last."""
    return np.lexsort([pd.factorize(_families(strategies, loci))[0] for loci in (2, 1)])


def colour_scale(figure: Sheet, image: AxesImage, label: str, **options: Any) -> Any:
    """The key to a matrix's colours."""
    scale = figure.colorbar(image, shrink=0.8, aspect=26, pad=0.02, **options)
    scale.set_label(label, size=TEXT_SIZE, color=MUTED)
    scale.ax.tick_params(labelsize=TEXT_SIZE - 0.5, colors=MUTED, gridOn=False)
    for spine in scale.ax.spines.values():
        spine.set_visible(False)
    return scale


def over_steps(axes: Axes, last: float) -> None:
    """Make a panel's base a run's steps."""
    axes.set_xlim(0, max(last, 1))
    axes.xaxis.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]


def only_words(report: Report) -> Sheet:
    """The figure of a report that has nothing to draw."""
    figure = titled(report, 1.3)
    words = textwrap.fill(" ".join(report.sentences), 110)
    figure.text(MARGIN / WIDTH, 0.55, words, size=TEXT_SIZE, color=INK, va="top")
    return figure
