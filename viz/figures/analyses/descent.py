"""Figures of who got what from whom: an outbreak's tree, and the Muller plot."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgb
from matplotlib.lines import Line2D
from matplotlib.ticker import PercentFormatter
from numpy.typing import NDArray
from scipy.ndimage import distance_transform_edt

from memetics.analysis.report import Report
from memetics.games import built_in_games
from memetics.games.variants import variant_of
from memetics.parameters.schema import SOCIETIES
from memetics.records.wording import shortened, society_label
from memetics.viz.figures.analyses import parts
from memetics.viz.figures.analyses.parts import COLOURS
from memetics.viz.figures.lettering import text_width
from memetics.viz.figures.style import (
    FAINT,
    INK,
    LINE_STYLES,
    MUTED,
    PAPER,
    SMALL_SIZE,
    WIDTH,
    Sheet,
    centred,
    heading,
    ink_on,
)
from memetics.viz.palette import SOCIETY_COLOURS, meme_colour

_MOST_VECTOR_CASES = 5_000
_KEY_COLUMNS, _KEY_SIZE = 4, SMALL_SIZE - 0.3
_KEY_MARK = 0.2  # inches
# Towards white, or if negative towards black.
_TINTS = (0.0, 0.45, -0.3, 0.22, 0.65, -0.15, 0.55, -0.45, 0.33)
_COLUMNS, _ROWS = 400, 220  # of the grid on which a place is found for each band's number


def outbreak(report: Report) -> Sheet:
    """The tree, the number of holders, and the reproduction number, over the same steps."""
    tree, holders, windows = (report.tables[name] for name in ("tree", "holders", "reproduction"))
    if tree.empty:
        return parts.only_words(report)
    figure = parts.titled(report, 6.4)
    top, middle, bottom = figure.subplots(3, 1, sharex=True, height_ratios=(3.4, 1.2, 1))
    last = int(holders.step.max())
    _tree(top, tree, last)

    handles = []
    for society, name, colour, style in zip(
        SOCIETIES, report.values["names"], SOCIETY_COLOURS, LINE_STYLES, strict=False
    ):
        if society in holders:
            look = {"color": colour, "linestyle": style, "linewidth": 1.3}
            handles += middle.plot(
                holders.step, holders[society], label=shortened(society_label(name)), **look
            )
    everyone = middle.fill_between(holders.step, holders.all_outbreaks, color=FAINT, label="all outbreaks")
    middle.set_ylim(bottom=0)
    middle.yaxis.get_major_locator().set_params(integer=True, nbins=4)
    heading(middle, "Holders")
    crossing = [
        Line2D([], [], marker="o", markersize=3, linestyle="", color=INK, label="caught across the border")
    ]
    parts.key_below(figure, handles=[*handles, everyone, *crossing * bool(tree.crossed.any())], ncols=4)

    middles, open_ = (
        (windows.first_step + windows.last_step.clip(upper=tree.caught.max())) / 2,
        windows.still_holding > 0,
    )
    bottom.axhline(1, color=MUTED, linewidth=0.7, linestyle=":")
    bottom.plot(middles, windows.reproduction_number, color=INK, linewidth=1)
    faces = list(np.where(open_, PAPER, INK))
    bottom.scatter(
        middles,
        windows.reproduction_number,
        14,
        faces,
        edgecolors=INK,
        linewidths=0.8,
        zorder=3,
        clip_on=False,
    )
    bottom.set(ylim=(0, max(2, 1.15 * windows.reproduction_number.max())), xlabel="step")
    heading(bottom, "Reproduction number" + " (hollow: a lower bound)" * bool(open_.any()))
    parts.over_steps(bottom, last)
    first, end = tree.caught.min(), tree.lost.fillna(last).max()
    room = max(0.04 * (end - first), 1)
    bottom.set_xlim(max(first - room, -room / 4), min(end + room, max(last, 1)))
    return figure


def _tree(axes: Axes, tree: pd.DataFrame, last: int) -> None:
    children = defaultdict(list)
    for case, parent in zip(tree.case[1:], tree.parent[1:], strict=True):
        children[parent].append(case)
    row_of: dict[int, int] = {}
    waiting = [tree.case[0]]
    while waiting:  # the latest child stands next to its parent, so that no lines cross
        row_of[case := waiting.pop()] = len(row_of)
        waiting += children[case]
    rows, caught = tree.case.map(row_of).to_numpy(float), tree.caught.to_numpy(float)
    above = tree.parent.fillna(tree.case).map(row_of).to_numpy(float)
    ends = np.maximum(tree.lost.fillna(last).to_numpy(float), caught + 0.2)
    width = float(np.clip(200 / len(tree), 0.45, 2.2))
    many = len(tree) > _MOST_VECTOR_CASES
    links = np.stack([caught, above, caught, rows], axis=1).reshape(-1, 2, 2)
    spells = np.stack([caught, rows, ends, rows], axis=1).reshape(-1, 2, 2)
    colours = [SOCIETY_COLOURS[SOCIETIES.index(society)] for society in tree.society]
    axes.add_collection(
        LineCollection(list(links), colors="#b4b9c0", linewidths=min(width, 0.6) * 0.7, rasterized=many)
    )
    axes.add_collection(LineCollection(list(spells), colors=colours, linewidths=width, rasterized=many))
    crossed = tree.crossed.to_numpy()
    axes.scatter(caught[crossed], rows[crossed], 4 * width**2, INK, linewidths=0, zorder=3, rasterized=many)
    axes.plot(
        caught[0],
        0,
        "*",
        color=colours[0],
        markersize=10,
        markeredgecolor=INK,
        markeredgewidth=0.5,
        clip_on=False,
    )
    axes.set(ylim=(len(tree) * 1.02, -1 - len(tree) * 0.03), yticks=[])
    heading(axes, "Each case is a line, and hangs from the case it was caught from")


def muller(report: Report) -> Sheet:
    """Each lineage's share, inside its parent's."""
    lineages, by_step = report.tables["lineages"], report.tables["shares"]
    steps, shares = by_step.step.to_numpy(), by_step.drop(columns="step").to_numpy()
    if len(steps) == 1:
        steps, shares = np.arange(2), shares.repeat(2, axis=0)
    colours = [FAINT, *_lineage_colours(report)]
    labels = [
        f"{lineage} {strategy}" for lineage, strategy in zip(lineages.lineage, lineages.strategy, strict=True)
    ]
    key_columns = _columns_for(labels) if report.values["invented"] else _KEY_COLUMNS
    figure = parts.titled(report, 4.3 + 0.15 * -(-len(lineages) // key_columns))
    axes = figure.add_subplot(xlabel="step", ylim=(0, 1))
    seen = np.zeros((_ROWS, _COLUMNS), int)
    heights, columns = (np.arange(_ROWS)[:, None] + 0.5) / _ROWS, np.linspace(0, steps[-1], _COLUMNS)
    for lineage, lower, upper in nested_bands(shares, [0, *lineages.parent.fillna(0)]):
        alive = np.convolve(upper - lower > 1e-12, np.ones(3))[1:-1] > 0
        axes.fill_between(
            steps, lower, upper, alive, facecolor=colours[lineage], edgecolor=PAPER, linewidth=0.25
        )
        seen[(heights >= np.interp(columns, steps, lower)) & (heights < np.interp(columns, steps, upper))] = (
            lineage
        )
    handles = []
    for lineage, label in zip(lineages.lineage, labels, strict=True):
        room = distance_transform_edt(np.pad(seen == lineage, 1))[1:-1, 1:-1]
        row, column = divmod(int(room.argmax()), _COLUMNS)
        if room.max() >= 2.8:
            size, ink = SMALL_SIZE + 1.5 * (room.max() > 8), ink_on(colours[lineage])
            centred(axes, columns[column], heights[row, 0], str(lineage), size, ink, va="center_baseline")
        handles.append(Line2D([], [], marker="s", linestyle="", color=colours[lineage], label=label))
    parts.over_steps(axes, steps[-1])
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    if handles:
        spacing = {
            "handletextpad": 0,
            "columnspacing": 0.6,
            "labelspacing": 0.4,
            "fontsize": _KEY_SIZE,
        }
        parts.key_below(figure, handles=handles, ncols=key_columns, **spacing)
    return figure


def _columns_for(labels: list[str]) -> int:
    """How many fit across the page. Invented memes have long names."""
    widest = max(text_width(label, _KEY_SIZE) for label in labels) + _KEY_MARK
    return max(min(int(WIDTH / widest), _KEY_COLUMNS), 1)


def nested_bands(shares: NDArray[np.float64], parents: list[int]) -> Iterator[tuple[int, NDArray, NDArray]]:
    """Each lineage with the lower and upper edge of it and all its descendants, parents first.

    `shares` is (step, lineage), and lineage 0 holds all. A lineage's own share lies around its children.
    """
    totals = shares.copy()
    for lineage in range(len(parents) - 1, 0, -1):
        totals[:, parents[lineage]] += totals[:, lineage]
    lowers = {0: np.zeros(len(shares))}
    for lineage in range(len(parents)):
        edge = lowers[lineage]
        yield lineage, edge, edge + totals[:, lineage]
        children = [child for child in range(1, len(parents)) if parents[child] == lineage]
        for child in children:
            lowers[child] = edge + shares[:, lineage] / (len(children) + 1)
            edge = lowers[child] + totals[:, child]


def _lineage_colours(report: Report) -> Iterator[tuple[float, ...]]:
    """The hue is that of a strategy's newest invented meme, or else its first meme. Each has its own tint."""
    lineages, values = report.tables["lineages"], report.values
    games = [variant_of(game, values["memes"]) for game in built_in_games() if game.name == values["game"]]
    hues = {meme: meme_colour(game, meme) for game in games for meme in (*game.places, *values["invented"])}
    families = defaultdict(list)
    ages = {name: place for place, name in enumerate(values["invented"], 1)}
    telling = {each: max(each.split("/"), key=lambda meme: ages.get(meme, 0)) for each in lineages.strategy}
    for strategy, meme in telling.items():
        families[meme].append(strategy)
    for strategy in lineages.strategy:
        first = telling[strategy]
        hue = np.array(to_rgb(hues.get(first) or COLOURS[list(families).index(first) % len(COLOURS)]))
        tint = _TINTS[families[first].index(strategy) % len(_TINTS)]
        yield tuple(hue + abs(tint) * ((tint > 0) - hue))
