"""The panels of a sweep's figures: a curve with its band, a phase diagram, and bars of sensitivity.

A table of estimates has a column for each parameter, and then `mean`, `ci_low` and `ci_high`.
"""

import textwrap
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, to_hex, to_rgb
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator, PercentFormatter

from memetics.core.phrases import capital
from memetics.records.wording import shortened
from memetics.viz.figures.style import (
    FAINT,
    HEADING_SIZE,
    INK,
    MUTED,
    PAPER,
    SMALL_SIZE,
    TEXT_SIZE,
    centred,
    ink_on,
)

_MOST_MARKED, _MOST_NAMED = 21, 24
_MOST_WRITTEN = (7, 9)  # columns and rows of a phase diagram whose cells still have room for a number


class Panel(NamedTuple):
    """One result, and how it is shown."""

    result: str
    name: str
    note: str
    colour: str
    is_share: bool


def title_panels(grid: Sequence[Axes], panels: Sequence[Panel], letters: int = 30) -> None:
    """Over each panel a bold name and a grey note, with `letters` in a line. The names stand level."""
    notes = [textwrap.wrap(panel.note, letters, max_lines=3, placeholder="…") for panel in panels]
    room = 4 + 9.5 * max(map(len, notes))  # points
    for axes, panel, note in zip(grid, panels, notes, strict=False):
        name = capital(panel.name)
        axes.set_title(name, loc="left", y=1, pad=room + 4, size=HEADING_SIZE, weight="bold", color=INK)
        place: dict[str, Any] = {
            "xy": (0, 1),
            "xycoords": "axes fraction",
            "xytext": (0, room),
            "textcoords": "offset points",
        }
        axes.annotate("\n".join(note), va="top", size=SMALL_SIZE, color=MUTED, in_layout=False, **place)


def is_curve(values: pd.Series) -> bool:
    """Whether a parameter's values lie along a line, and are not just names."""
    return pd.api.types.is_numeric_dtype(values) and bool(values.notna().all())


def share_scale(axes: Axes, upright: bool = True) -> None:
    """Show the whole range from 0% to 100%."""
    axis = axes.yaxis if upright else axes.xaxis
    (axes.set_ylim if upright else axes.set_xlim)(-0.03, 1.03)
    axis.set_ticks([0, 0.25, 0.5, 0.75, 1] if upright else [0, 0.5, 1])
    axis.set_major_formatter(PercentFormatter(1, decimals=0))


def parameter_scale(axes: Axes, name: str, log: bool = False, most_ticks: int = 4) -> None:
    """Label the horizontal axis."""
    axes.set_xlabel(name)
    if log:
        axes.set_xscale("log")
        low, high = axes.get_xlim()
        axes.xaxis.set_major_locator(LogLocator(subs=(1,) if high > 150 * low else (1, 3), numticks=6))
        axes.xaxis.set_minor_locator(NullLocator())
    else:
        axes.xaxis.set_major_locator(MaxNLocator(most_ticks, steps=[1, 2, 2.5, 5, 10]))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: written(value)))


def curve(axes: Axes, table: pd.DataFrame, x: str, colour: str, **look: Any) -> None:
    """Means along a parameter, in their band."""
    table = table.sort_values(x)
    axes.fill_between(table[x], table["ci_low"], table["ci_high"], color=colour, alpha=0.17, linewidth=0)
    look = {"marker": "o", "markersize": 2.8 if len(table) <= _MOST_MARKED else 0, "linewidth": 1.4} | look
    axes.plot(table[x], table["mean"], color=colour, **look)
    axes.update_datalim([(value, 0) for value in table[x]], updatey=False)  # also where it has no value


def dots(
    axes: Axes, table: pd.DataFrame, y: str, order: Sequence[Any], colour: str, shift: float = 0, **look: Any
) -> None:
    """A row for each named value: its mean, on the line of its interval."""
    rows = pd.Index(order).get_indexer(table[y]) + shift
    axes.hlines(rows, table["ci_low"], table["ci_high"], color=colour, linewidth=1.3, alpha=0.55)
    axes.plot(table["mean"], rows, color=colour, marker=look.get("marker", "o"), markersize=4, linestyle="")
    name_rows(axes, order)


def name_rows(axes: Axes, names: Sequence[Any]) -> None:
    """Rows from the top down, with rules that run upright. Only the first panel of a line shows the names."""
    every = -(-len(names) // (2 * _MOST_NAMED))
    axes.set_yticks(range(0, len(names), every), [_wrapped(name) for name in names[::every]])
    axes.set_ylim(len(names) - 0.5, -0.5)
    spec = axes.get_subplotspec()
    axes.tick_params(axis="y", gridOn=False, labelcolor=INK, labelleft=spec is None or spec.is_first_col())
    axes.tick_params(axis="x", gridOn=True, grid_color=FAINT, grid_linewidth=0.6)


def phase_diagram(axes: Axes, table: pd.DataFrame, x: str, y: str, panel: Panel) -> None:
    """A cell for each pair of values, darker where the mean is higher."""
    across, up = (
        sorted(table[n].unique()) if is_curve(table[n]) else list(table[n].unique()) for n in (x, y)
    )
    means = np.full((len(up), len(across)), np.nan)
    means[pd.Index(up).get_indexer(table[y]), pd.Index(across).get_indexer(table[x])] = table["mean"]
    dark = to_hex(0.45 * np.array(to_rgb(panel.colour)))  # type: ignore[arg-type]
    ramp = LinearSegmentedColormap.from_list("", [(0, "#f6f5f1"), (0.7, panel.colour), (1, dark)])
    limits: dict[str, Any] = {"vmin": 0, "vmax": 1} if panel.is_share else {}
    gap = 0.5 if max(means.shape) <= _MOST_MARKED else 0
    mesh = axes.pcolormesh(np.ma.masked_invalid(means), cmap=ramp, edgecolors=PAPER, linewidth=gap, **limits)
    for axis, values, room in ((axes.xaxis, across, 6), (axes.yaxis, up, 11)):
        every = -(-len(values) // (room if is_curve(pd.Series(values)) else _MOST_NAMED))
        axis.set_ticks(np.arange(0, len(values), every) + 0.5, [_wrapped(value) for value in values[::every]])
    axes.tick_params(axis="both", gridOn=False, length=0)
    axes.tick_params(axis="x", labelrotation=0 if is_curve(table[x]) else 90)
    axes.spines["bottom"].set_visible(False)
    axes.set(xlabel=x, ylabel=y)
    if len(across) > _MOST_WRITTEN[0] or len(up) > _MOST_WRITTEN[1]:
        _colour_key(axes, mesh, panel.is_share)
        return
    for (row, column), mean in np.ndenumerate(means):
        if not np.isnan(mean):
            words = f"{mean:.0%}" if panel.is_share else f"{mean:.3g}"
            ink = ink_on(ramp(mesh.norm(mean)))
            centred(axes, column + 0.5, row + 0.5, words, SMALL_SIZE - 0.6, ink, in_layout=False)


def index_bars(axes: Axes, indices: pd.DataFrame, order: Sequence[str], colour: str) -> None:
    """For each parameter its total index, and under it, darker, the part that is its alone."""
    rows = pd.Index(order).get_indexer(indices["parameter"])
    for kind, shift, alpha in (("total", -0.18, 0.38), ("first", 0.18, 1.0)):
        axes.barh(rows + shift, indices[kind], 0.36, color=colour, alpha=alpha, linewidth=0)
        axes.hlines(
            rows + shift, indices[f"{kind}_ci_low"], indices[f"{kind}_ci_high"], color=INK, linewidth=0.6
        )
    if indices.empty:
        centred(axes, 0.5, 0.5, "did not vary,\nor too few runs", TEXT_SIZE, MUTED, transform=axes.transAxes)
    elif indices["chance"].notna().all():
        axes.axvline(indices["chance"].iloc[0], color=MUTED, linewidth=0.8, linestyle=(0, (1, 1.5)))
    name_rows(axes, order)
    axes.set_xticks([0, 0.5, 1], ["0", "0.5", "1"])


def _colour_key(axes: Axes, mesh: Any, is_share: bool) -> None:
    assert axes.figure is not None
    key = axes.figure.colorbar(mesh, cax=axes.inset_axes((1.03, 0, 0.04, 1)))
    key.outline.set_visible(False)  # type: ignore[operator]
    key.ax.tick_params(length=0, pad=2, labelsize=SMALL_SIZE, colors=MUTED)
    if is_share:
        key.set_ticks([0, 0.5, 1], labels=["0%", "50%", "100%"])


def written(value: Any) -> str:
    """A value as a short label."""
    if isinstance(value, str):
        return value or "none"
    return "none" if pd.isna(value) else f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.3g}"


def _wrapped(value: Any) -> str:
    """A label on two lines at most. A long one is broken after a colon, a comma or a space."""
    label = shortened(written(value), 64)
    breaks = [place + 1 for place, letter in enumerate(label) if letter in ":,+ "]
    if len(label) <= 30 or not breaks:
        return label
    middle = min(breaks, key=lambda place: abs(2 * place - len(label)))
    return f"{label[:middle].rstrip()}\n{label[middle:]}"
