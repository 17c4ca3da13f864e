"""The figures of a sweep. Each takes a table of estimates for each of its panels."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from memetics.records.wording import shortened
from memetics.viz.figures import sweeps_panels as draw
from memetics.viz.figures.chosen import HEIGHT, end_label
from memetics.viz.figures.lettering import words_of, wrapped
from memetics.viz.figures.style import (
    INK,
    LINE_STYLES,
    MARGIN,
    MARKERS,
    MUTED,
    TEXT_SIZE,
    TITLE_SIZE,
    WIDTH,
    Sheet,
    key_at_foot,
    new_figure,
)
from memetics.viz.figures.sweeps_panels import Panel
from memetics.viz.figures.timelines import name_ends

LINE_COLOURS = ("#3568b0", "#c9741c", "#1d8a78", "#6d3d91", "#d1452b", "#5f6670")

_MOST_POINTS = 2000
_TALLEST_PANEL = 7.0  # inches


class Strand(NamedTuple):
    """One line of a single panel."""

    label: str
    table: pd.DataFrame
    look: dict[str, Any]  # as `line_look` gives it


def sheet_of_panels(title: str, count: int, height: float, most_across: int = 3) -> tuple[Sheet, list[Axes]]:
    """A titled figure with this many panels, each `height` inches tall with its labels."""
    rows = -(-count // most_across)
    across = -(-count // rows)
    figure = new_figure(height=0.55 + rows * height)
    figure.suptitle(shortened(title, 72), x=0.012, ha="left", size=TITLE_SIZE, weight="bold", color=INK)
    figure.set_layout_engine("constrained", h_pad=0.07, w_pad=0.08)
    grid = figure.add_gridspec(rows, across)
    return figure, [figure.add_subplot(grid[number]) for number in range(count)]


def add_key(figure: Sheet, handles: Sequence[Any], labels: Sequence[str]) -> None:
    """A key under the panels."""
    labels = [shortened(label, 90) for label in labels]
    across = max(min(len(labels), 100 // (max(map(len, labels)) + 8)), 1)
    room = 0.1 + 0.17 * -(-len(labels) // across)  # inches
    figure.set_figheight(figure.get_figheight() + room)
    look = {"ncols": across, "frameon": False, "fontsize": TEXT_SIZE, "handlelength": 2.6}
    key = key_at_foot(figure, room, handles, [" "] * len(labels), **look)
    for text, label in zip(key.get_texts(), labels, strict=True):  # given directly, "_a" would be left out
        text.set(text=label, color=INK)


def line_look(number: int) -> dict[str, Any]:
    """How the lines of one panel differ, also without colour."""
    return {"colour": LINE_COLOURS[number], "linestyle": LINE_STYLES[number], "marker": MARKERS[number]}


def add_line_key(figure: Sheet, labels: Sequence[str]) -> None:
    """The key to lines that have `line_look`."""
    looks = [line_look(number) for number in range(len(labels))]
    add_key(
        figure, [Line2D([], [], color=look.pop("colour"), markersize=3.5, **look) for look in looks], labels
    )


def curves(
    title: str, tables: Sequence[pd.DataFrame], panels: Sequence[Panel], logs: Collection[str] = ()
) -> Sheet:
    """Each result along the tables' first parameter, with a line for each value of a second."""
    x, *second = _parameters(tables[0])
    lines = list(tables[0].groupby(second, sort=False, dropna=False)) if second else []
    figure, grid = sheet_of_panels(title, len(panels), 0.75 + _height(tables[0][x], 1.4, len(lines)))
    for axes, table, panel in zip(grid, tables, panels, strict=True):
        order = list(table[x].unique())
        if not lines:
            _estimates(axes, table, order, panel.colour)
        for number, (_, rows) in enumerate(lines):
            shift = 0.6 * (number - (len(lines) - 1) / 2) / len(lines)
            _estimates(axes, table.loc[rows.index], order, shift=shift, **line_look(number))
        _scales(axes, table, panel.is_share, x in logs)
    draw.title_panels(grid, panels)
    if lines:
        prefix = "" if second == ["case"] else f"{second[0]}: "
        add_line_key(figure, [prefix + draw.written(value) for (value,), _ in lines])
    return figure


def single(title: str, subtitle: str, strands: Sequence[Strand], is_share: bool, log: bool) -> Sheet:
    """Several results in one panel, along the first column of their tables."""
    values = pd.concat([strand.table.iloc[:, 0] for strand in strands])
    height, lines = (
        _height(values, HEIGHT, len(strands)),
        wrapped(words_of(title), TITLE_SIZE, WIDTH - 2 * MARGIN, "bold"),
    )
    figure = new_figure(height=height + 0.85 + 0.2 * len(lines))
    figure.set_layout_engine("constrained", h_pad=0.07, w_pad=MARGIN)
    look: dict[str, Any] = {"ha": "left", "size": TITLE_SIZE, "weight": "bold", "color": INK}
    heading = figure.suptitle("\n".join([*lines, " "]), x=MARGIN / WIDTH, **look)
    axes, ends = figure.add_subplot(), []
    under: dict[str, Any] = {"xy": (0, 0), "xycoords": heading, "va": "bottom", "in_layout": False}
    axes.annotate(shortened(subtitle, 110), size=TEXT_SIZE, color=MUTED, annotation_clip=False, **under)
    for number, (label, table, look) in enumerate(strands):
        shift = 0.6 * (number - (len(strands) - 1) / 2) / len(strands)
        _estimates(axes, table, list(values.unique()), shift=shift, **look)
        if draw.is_curve(values) and not (known := table.dropna(subset="mean")).empty:
            last = known.sort_values(known.columns[0])["mean"].iloc[-1]
            ends.append((last, end_label(label), {"color": look["colour"], "linestyle": look["linestyle"]}))
    _scales(axes, values.to_frame(), is_share, log, 10)
    if len(strands) > 1 and ends and not any(name.endswith("…") for _, name, _ in ends):
        name_ends(axes, height, ends)
    elif len(strands) > 1:
        looks: list[dict[str, Any]] = [
            strand.look | ({} if ends else {"linestyle": ""}) for strand in strands
        ]
        marks = [Line2D([], [], color=look.pop("colour"), markersize=4, **look) for look in looks]
        add_key(figure, marks, [strand.label for strand in strands])
    return figure


def phases(title: str, tables: Sequence[pd.DataFrame], panels: Sequence[Panel]) -> Sheet:
    """Each result over the plane of two parameters."""
    x, y = _parameters(tables[0])
    if not draw.is_curve(tables[0][x]) and draw.is_curve(tables[0][y]):
        x, y = y, x
    turned = 0 if draw.is_curve(tables[0][x]) else 0.04 * min(tables[0][x].astype(str).str.len().max(), 30)
    figure, grid = sheet_of_panels(title, len(panels), 0.8 + turned + max(_height(tables[0][y], 1.55), 0.9))
    for axes, table, panel in zip(grid, tables, panels, strict=True):
        draw.phase_diagram(axes, table, x, y, panel)
        if not axes.get_subplotspec().is_first_col():  # type: ignore[union-attr]
            axes.set(ylabel="", yticks=[])
    draw.title_panels(grid, panels)
    return figure


def effects(
    title: str,
    tables: Mapping[str, Sequence[pd.DataFrame]],
    panels: Sequence[Panel],
    runs: pd.DataFrame | None = None,
    logs: Collection[str] = (),
) -> Sheet:
    """A line of panels for each parameter. If `runs` are given, each is a faint point."""
    figure, grid = sheet_of_panels(title, len(tables) * len(panels), 1.45, len(panels))
    points = None if runs is None else runs.iloc[:: -(-len(runs) // _MOST_POINTS)]
    for row, (name, line) in enumerate(tables.items()):
        for axes, table, panel in zip(grid[row * len(panels) :], line, panels, strict=False):
            if points is not None and draw.is_curve(table[name]):
                axes.plot(
                    points[name], points[panel.result], ".", color=MUTED, alpha=0.45, markersize=2.5, mew=0
                )
            _estimates(axes, table, list(table[name]), panel.colour)
            _scales(axes, table, panel.is_share, name in logs)
    draw.title_panels(grid, panels, _letters(panels))
    return figure


def sensitivity(title: str, indices: pd.DataFrame, panels: Sequence[Panel]) -> Sheet:
    """Bars of Sobol's indices, with the parameters that matter most at the top."""
    order = list(indices.groupby("parameter")["total"].mean().sort_values(ascending=False).index) or [" "]
    figure, grid = sheet_of_panels(title, len(panels), 1.0 + 0.32 * max(len(order), 3), 4)
    for axes, panel in zip(grid, panels, strict=True):
        draw.index_bars(axes, indices[indices["measure"] == panel.result], order, panel.colour)
        axes.set(xlabel="share of variance", xlim=(0, 1.05 * max([1, *indices["total"], *indices["first"]])))
    draw.title_panels(grid, panels, _letters(panels))
    handles: list[Any] = [Patch(color=MUTED, alpha=0.38, linewidth=0), Patch(color=MUTED, linewidth=0)]
    labels = ["with its interactions", "by itself"]
    if indices["chance"].notna().any():
        handles.append(Line2D([], [], color=MUTED, linewidth=0.8, linestyle=(0, (1, 1.5))))
        labels.append("chance alone")
    add_key(figure, handles, labels)
    return figure


def _letters(panels: Sequence[Panel]) -> int:
    """How many fit over each of these panels, side by side."""
    return 30 if len(panels) < 4 else 22


def _parameters(table: pd.DataFrame) -> list[str]:
    return list(table.columns[: list(table.columns).index("mean")])


def _height(values: pd.Series, usual: float, lines: int = 1) -> float:
    if draw.is_curve(values):
        return usual
    return min(max(values.nunique() * max(0.26, 0.09 * lines), 0.6), _TALLEST_PANEL)


def _estimates(
    axes: Axes, table: pd.DataFrame, order: list[Any], colour: str, shift: float = 0, **look: Any
) -> None:
    name = table.columns[0]
    if draw.is_curve(pd.Series(order)):
        draw.curve(axes, table, name, colour, **look)
    else:
        draw.dots(axes, table, name, order, colour, shift, **look)


def _are_few_and_whole(values: Sequence[float]) -> bool:
    """Then each has room for a tick, and none is put at a number that the parameter may not take."""
    gaps = np.diff(values)
    return len(gaps) > 0 and pd.api.types.is_integer(values[0]) and bool(6 * gaps.min() >= gaps.sum())


def _scales(axes: Axes, table: pd.DataFrame, is_share: bool, log: bool, most_ticks: int = 4) -> None:
    name = table.columns[0]
    upright = draw.is_curve(table[name])
    if upright:
        draw.parameter_scale(axes, name, log, most_ticks)
        if not log and _are_few_and_whole(values := sorted(set(table[name]))):
            axes.set_xticks(values)
    elif name not in ("case", "cell") and axes.get_subplotspec().is_first_col():  # type: ignore[union-attr]
        axes.set_ylabel(name)
    if is_share:
        draw.share_scale(axes, upright)
