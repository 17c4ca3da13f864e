"""Equilibria, and the replicator flow on a line or in a triangle."""

from itertools import combinations, cycle

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from matplotlib.ticker import PercentFormatter
from scipy.spatial import ConvexHull

from memetics.analysis.exact.nash import NEUTRAL, STABLE, UNSTABLE
from memetics.analysis.exact.payoffs import Numbers
from memetics.analysis.report import Report
from memetics.viz.figures.analyses import parts
from memetics.viz.figures.analyses.parts import AMBER, COLOURS, PLAIN, ROW
from memetics.viz.figures.style import (
    INK,
    LINE_STYLES,
    MUTED,
    PAPER,
    SMALL_SIZE,
    TEXT_SIZE,
    Sheet,
    heading,
    ink_on,
)

_CORNERS = np.array([[0, 0], [1, 0], [0.5, 3**0.5 / 2]])
_FILLS = {STABLE: INK, NEUTRAL: PLAIN, UNSTABLE: PAPER}
_CONTINUUM, _PATH = AMBER, "#6d3d91"
_MOST_ROWS = 30
_OUTCOME_FORMS = {"payoff": ".3f", "cooperation": ".1%", "deception": ".1%", "gap": "z.3f"}


def equilibria(report: Report) -> Sheet:
    """Each equilibrium as a bar of its shares, if all of them are known."""
    if not report.values["complete"]:
        return _some_equilibria(report)
    every, names = report.tables["equilibria"], report.values["strategies"]
    found = every.head(_MOST_ROWS)
    figure = parts.titled(report, 1.9 + 1.3 * ROW * len(found))
    axes, cut = figure.add_subplot(), _cut(every)
    in_continuum = every.groupby("set").set.transform("size") > 1
    labels = [
        f"number {row.set}{', a corner' * bool(in_continuum[row.Index])}: {row.stability}"
        for row in found.itertuples()
    ]
    places, lefts = parts.rows(axes, labels), found[names].cumsum(axis=1) - found[names]
    for name, colour in zip(names, COLOURS, strict=False):
        drawn = axes.barh(places, found[name], 0.7, lefts[name], color=colour, label=name, edgecolor=PAPER)
        written = [f"{share:.0%}" * (share > 0.06) for share in found[name]]
        axes.bar_label(drawn, written, label_type="center", size=SMALL_SIZE, color=ink_on(colour))
    axes.set(xlim=(0, 1), xlabel=f"share{cut}")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    parts.key_below(figure, axes.containers, ncols=3)
    return figure


def _cut(table: pd.DataFrame) -> str:
    return f" (the first {_MOST_ROWS} of {len(table)} rows)" * (len(table) > _MOST_ROWS)


def _some_equilibria(report: Report) -> Sheet:
    """The shares of the mix that was found, above the payoffs of the pure equilibria."""
    tables = {name: report.tables[name] for name in ("mix", "equilibria") if len(report.tables[name])}
    if not tables:
        return parts.only_words(report)
    heights = [1.3 * ROW * min(len(table), _MOST_ROWS) for table in tables.values()]
    figure = parts.titled(report, 1.1 + 0.8 * len(tables) + sum(heights))
    panels = figure.subplots(len(tables), squeeze=False, height_ratios=heights)[:, 0]
    for axes, (name, table) in zip(panels, tables.items(), strict=True):
        found = table.head(_MOST_ROWS)
        if name == "mix":
            parts.bars(axes, found.strategy, found.share, COLOURS[2], "{:.1%}")
            axes.xaxis.set_major_formatter(PercentFormatter(1))
            outcome = report.tables["outcome"].iloc[0].dropna()
            told = ", ".join(f"{key} {value:{_OUTCOME_FORMS[str(key)]}}" for key, value in outcome.items())
            axes.set(xlabel=f"share{_cut(table)}\nThis society has {told}.", xlim=(0, 1.1))
            heading(axes, "One equilibrium of the whole set")
        else:
            parts.bars(axes, found.strategy, found.payoff, COLOURS[0], "{:.3f}")
            axes.set_xlabel(f"payoff among its own kind{_cut(table)}")
            heading(axes, "Strategies that are equilibria by themselves")
    return figure


def flow(report: Report) -> Sheet:
    """The path over time, beside the whole flow if there are two or three strategies."""
    names, path = report.values["strategies"], report.tables["path"]
    figure = parts.titled(report, 4.4 if len(names) == 3 else 3.5)
    if len(names) > 3:
        axes = figure.add_subplot()
        parts.key(axes, handles=_over_time(axes, path, names), loc="upper left", bbox_to_anchor=(1, 1))
        return figure
    whole, over_time = figure.subplots(1, 2, width_ratios=(5, 3))
    (_triangle if len(names) == 3 else _line)(whole, report.tables["payoffs"].to_numpy(), names)
    corners = _CORNERS if len(names) == 3 else np.array([[1, 0], [0, 0]])
    handles = _mark_rests(whole, report, corners)
    if len(names) == 3:
        x, y = (path[names].to_numpy() @ corners).T
        handles += whole.plot(
            x,
            y,
            color=_PATH,
            linewidth=1.5,
            marker="D",
            markersize=4,
            markevery=[0],
            label="the path, from its start",
        )
    parts.key_below(figure, handles=handles + _over_time(over_time, path, names), ncols=3)
    return figure


def _velocities(table: Numbers, shares: Numbers) -> Numbers:
    earned = shares @ table.T
    return shares * (earned - (shares * earned).sum(axis=-1, keepdims=True))


def _line(axes: Axes, table: Numbers, names: list[str]) -> None:
    first = np.linspace(0, 1, 201)
    speed = _velocities(table, np.column_stack([first, 1 - first]))[:, 0].round(12)
    axes.axhline(0, color=MUTED, linewidth=0.8)
    axes.plot(first, speed, color=COLOURS[0])
    for sign, marker in ((1, ">"), (-1, "<")):
        places = first[10::20][np.sign(speed[10::20]) == sign]
        axes.plot(places, 0 * places, marker, color=MUTED, markersize=4)
    axes.set(xlabel=f"share of {names[0]}", xlim=(-0.03, 1.03))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    heading(axes, "Growth of the first strategy's share")


def _triangle(axes: Axes, table: Numbers, names: list[str]) -> None:
    x, y = np.meshgrid(np.linspace(0, 1, 160), np.linspace(0, _CORNERS[2, 1], 140))
    shares = np.stack([x, y, np.ones_like(x)], axis=-1) @ np.linalg.inv(
        np.column_stack([_CORNERS, np.ones(3)])
    )
    moving = (_velocities(table, shares) @ _CORNERS).round(13)
    outline = axes.add_patch(Polygon(_CORNERS, facecolor="#f4f5f7", edgecolor=INK, linewidth=0.8))
    outside = (shares < 0).any(axis=-1)
    if moving[~outside].any():
        u, v = (np.ma.array(moving[..., axis], mask=outside) for axis in range(2))
        axes.streamplot(
            x, y, u, v, density=1.1, color=PLAIN, linewidth=0.55, arrowsize=0.7
        ).lines.set_clip_path(outline)
    for one, other in combinations(np.eye(3), 2):
        for part in (0.25, 0.75):
            here = part * one + (1 - part) * other
            if (along := (_velocities(table, here) @ _CORNERS).round(13)).any():
                tip = here @ _CORNERS + 0.02 * along / np.hypot(*along)
                axes.annotate(
                    "", tip, here @ _CORNERS, arrowprops={"arrowstyle": "-|>", "color": INK, "linewidth": 0.5}
                )
    for name, colour, place, side in zip(
        names,
        COLOURS,
        ((-0.05, -0.06), (1.05, -0.06), (0.5, 0.92)),
        ("left", "right", "center"),
        strict=False,
    ):
        axes.text(*place, name, ha=side, va="center", size=TEXT_SIZE - 0.5, weight="bold", color=colour)
    axes.set(xlim=(-0.05, 1.05), ylim=(-0.09, 0.95), aspect="equal")
    axes.set_axis_off()


def _mark_rests(axes: Axes, report: Report, corners: Numbers) -> list[Line2D]:
    """Mark the equilibria and the other rest points. Gives what the key must explain."""
    names, found = report.values["strategies"], report.tables["equilibria"]
    handles: dict[str, Line2D] = {}

    def mark(label: str, points: Numbers, **look: object) -> None:
        (handles[label],) = axes.plot(*points.T, label=label, zorder=4, **look)  # type: ignore[arg-type]

    for _, members in found.groupby("set"):
        points = members[names].to_numpy() @ corners
        if len(points) > 2:
            points = points[np.append(order := ConvexHull(points).vertices, order[0])]
            axes.fill(*points.T, color=_CONTINUUM, alpha=0.25)
        if len(points) > 1:
            mark("continuum: each mix is an equilibrium", points, color=_CONTINUUM, linewidth=3.5)
    dots = {"linestyle": "", "marker": "o", "markeredgecolor": INK}
    rests = report.tables["rest_points"].to_numpy()
    others = rests[np.abs(rests[:, None] - found[names].to_numpy()).max(axis=2).min(axis=1) > 1e-6]
    if len(others):
        mark(
            "at rest, but no equilibrium",
            others @ corners,
            markersize=3.5,
            color=PAPER,
            **dots | {"marker": "s"},
        )
    for stability, members in found.groupby("stability"):
        label = f"equilibrium: {stability}"
        mark(label, members[names].to_numpy() @ corners, markersize=7, color=_FILLS[str(stability)], **dots)
    return list(handles.values())


def _over_time(axes: Axes, path: pd.DataFrame, names: list[str]) -> list[Line2D]:
    leaders = set(path[names].max().nlargest(len(COLOURS)).index)
    looks = zip(COLOURS, cycle(LINE_STYLES))
    for name in names:
        if name in leaders:
            colour, style = next(looks)
            axes.plot(path.time, path[name], color=colour, linestyle=style, linewidth=1.4, label=name)
        else:
            axes.plot(path.time, path[name], color=PLAIN, linewidth=0.4, zorder=1)
    axes.set(xlim=(0, path.time.max()), ylim=(0, 1.02), xlabel="time")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    heading(axes, "Shares along the path")
    return [line for line in axes.get_lines() if line.get_label() in leaders]
