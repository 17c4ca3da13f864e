"""Panels that run along the steps: measures as lines, and meme shares as bands."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from memetics.core.phrases import capital
from memetics.dynamics.measures import WITHIN, Column
from memetics.games.interface import Game, Locus
from memetics.records.queries import (
    MOST_POINTS,
    Slot,
    measured,
    meme_shares,
    round_headlines,
    side_columns,
    society_sizes,
    window_means,
    window_of,
    with_inventions,
)
from memetics.records.side_measures import is_of_sides
from memetics.records.wording import (
    PLACES,
    TOWARDS,
    across_in_words,
    event_in_words,
    measure_name,
    shortened,
    society_label,
)
from memetics.viz.figures.lettering import text_width
from memetics.viz.figures.page import LINE, RIGHT, Page, columns_across
from memetics.viz.figures.style import INK, LINE_STYLES, MUTED, SMALL_SIZE, TEXT_SIZE, centred, ink_on
from memetics.viz.palette import PLACE_COLOURS, measure_colour, meme_colour

LEFT = 0.58  # inches: room for the percentages
_MOST_NUMBERED_EVENTS = 6
_LOCI_IN_A_ROW = 4
_LABEL_ROOM = 1.4
_MOST_INVENTED = 3  # bands at one locus
_NARROW = 2.0
_POINTS_OF_SIDES = 100  # a step has few boards, so its own share would be mostly noise
_HATCHES = ("", "", "////", "...", "\\\\\\\\", "---", "|||")
# Dashes break up on a jagged line, so lines differ by weight first.
_HEADLINE_LOOKS = ((2.0, "-"), (1.0, "-"), (1.0, LINE_STYLES[1]), (1.1, LINE_STYLES[2]))
_PLACE_LOOKS: dict[str, dict[str, Any]] = {
    "a": {"linewidth": 2.0, "alpha": 0.6},
    "across": {"linestyle": LINE_STYLES[2]},
}

Numbers = NDArray[np.float64]


def headline_rows(page: Page, game: Game, height: float) -> None:
    """A game's main measures: a panel for any boards, and one for its rounds."""
    if not side_columns(page.record, game):
        headline_row(page, game, height)
        return
    headline_row(page, game, 0.8 * height)
    page.heading(of_game(page, game, "how they played"), "rounds between kin and in challenges")
    _named_lines(page, round_headlines(page.record, game), 0.6 * height)


def headline_row(page: Page, game: Game, height: float = 1.9) -> Axes:
    """The first of those panels."""
    record = page.record
    if of_sides := side_columns(record, game):
        page.heading(of_game(page, game, "the boards"))
        page.note(f"{capital(measure_name(of_sides[0]))} is the {of_sides[0].meaning}.")
        return _named_lines(page, of_sides, height)
    page.heading(of_game(page, game, "how they played"))
    overall = [column for column in measured(record, game) if not column.place]
    return _named_lines(page, round_headlines(record, game) or overall[: len(_HEADLINE_LOOKS)], height)


def _named_lines(page: Page, shown: Sequence[Column], height: float) -> Axes:
    """Measures in one panel, each named at its end."""
    axes = timeline(page, LEFT, page.top, RIGHT - LEFT - _LABEL_ROOM, height, numbered=True)
    if all(column.is_share for column in shown):
        share_axis(axes, (0, 0.25, 0.5, 0.75, 1))
    page.write(RIGHT - _LABEL_ROOM + 0.37, page.top + height + 0.105, "step", color=MUTED)
    page.top += height + 0.25
    ends = []
    for number, column in enumerate(shown):
        if column.place:
            society = society_label(page.record.names[column.place.startswith("b")])
            name, look = (
                f"{shortened(measure_name(column), 19)}:\n{shortened(society, 19)}",
                _look(column.place),
            )
            look |= {"linewidth": 0.8, "alpha": 1}
        else:
            name = "\n(".join(shortened(part, 19) for part in measure_name(column).split(" (", 1))
            weight, style = _HEADLINE_LOOKS[number % len(_HEADLINE_LOOKS)]
            look = {"color": measure_colour(column.measure), "linewidth": weight, "linestyle": style}
        ends.append((_line(page, axes, column, zorder=max(5 - number, 2), **look), name, look))
    name_ends(axes, height, ends)
    if not shown:
        axes.text(0.5, 0.6, "Nobody played", transform=axes.transAxes, ha="center", color=MUTED)
    return axes


def measure_grid(page: Page, game: Game) -> None:
    """A small panel for each of a game's measures: within each society, and across the border."""
    record, height = page.record, 0.9
    both = len(society_sizes(record)) > 1
    of_sides = side_columns(record, game)
    chosen = [column for column in measured(record, game) if bool(column.place) == both]
    chosen = of_sides + [column for column in chosen if column.place != WITHIN and column not in of_sides]
    groups = [list(group) for _, group in groupby(chosen, lambda column: column.measure)]
    if not groups:
        return
    page.heading(of_game(page, game, "each measure"))
    if both:
        names = zip(("a", "b", "across"), (*map(society_label, record.names), PLACES["across"]), strict=True)
        page.top += page.key(
            LEFT, page.top - 0.04, RIGHT - LEFT, [(name, _look(place)) for place, name in names]
        )
    lefts, width = columns_across(min(len(groups), 2), LEFT, 0.5)
    for first in range(0, len(groups), len(lefts)):
        for left, group in zip(lefts, groups[first:], strict=False):
            name = measure_name(group[0])
            if group[0].place == "a_to_b" and not is_of_sides(group[0]):
                name = group[0].measure + " across the border"
            page.write(left, page.top + 0.08, shortened(name, 44), weight="bold", size=TEXT_SIZE - 0.5)
            axes = timeline(page, left, page.top + 0.2, width, height)
            if group[0].is_share:
                share_axis(axes, (0, 0.5, 1))
            else:
                axes.yaxis.set_major_locator(MaxNLocator(3))
            for column in group:
                _line(page, axes, column, **_look(column.place))
        page.top += height + 0.47
    page.note_on_drawing("Steps run along the bottom.")
    if of_sides:
        page.note(f"{across_in_words([game])} The payoff there is that of a whole board.")


def meme_rows(
    page: Page,
    game: Game,
    rows: Sequence[tuple[str, int | None]],
    height: float = 0.8,
    most: int = _MOST_INVENTED,
) -> None:
    """A column of banded shares for each locus, and a row for each audience and society (None for all).

    At each locus, the `most` invented memes that were held most have bands of their own.
    """
    met = {audience for audience, _ in rows}
    slots = [with_inventions(page.record, Slot(game, locus), most, met) for locus in game.loci]
    for slot in slots:
        page.explain(slot)
    societies = [society_label(name) for name in page.record.names]
    whom = f", {TOWARDS[rows[0][0]]}" if len(rows) == 1 else ""
    page.heading(of_game(page, game, "who holds which meme"), f"share of agents{whom}, step by step")
    lefts, width = columns_across(min(len(game.loci), _LOCI_IN_A_ROW), LEFT + 0.25 * (len(rows) > 1), 0.2)
    for first in range(0, len(game.loci), len(lefts)):
        loci = list(zip(lefts, (slot.locus for slot in slots[first:]), strict=False))
        keys = []
        for left, locus in loci:
            page.write(left, page.top + 0.04, shortened(locus.name, 20), weight="bold")
            swatches = [(meme.label, _band_look(game, locus, n)) for n, meme in enumerate(locus.memes)]
            keys.append(page.key(left, page.top + 0.12, width + 0.06, swatches))
        page.top += max(keys) + 0.17
        for row, (audience, society) in enumerate(rows):
            if len(rows) > 1:
                whose = "" if society is None else shortened(societies[society], 13) + "\n"
                words = (whose or "towards\n") + TOWARDS[audience].replace("towards ", "to " if whose else "")
                page.write(
                    0.29, page.top + height / 2, words, rotation=90, ha="center", va="center", size=7.5
                )
            for left, locus in loci:
                axes = timeline(page, left, page.top, width, height, labelled=row == len(rows) - 1)
                _bands(page, axes, Slot(game, locus, audience), society, width, height)
                share_axis(axes, (0, 0.5, 1) if left == lefts[0] else (), room=0)
            page.top += height + 0.13
        page.top += 0.12


def timeline(
    page: Page,
    left: float,
    top: float,
    width: float,
    height: float,
    labelled: bool = True,
    numbered: bool = False,
) -> Axes:
    """An empty panel over the run's steps, with its events marked."""
    axes, steps = page.panel(left, top, width, height), page.record.parameters.steps
    axes.set_xlim((0, steps) if steps else (-1, 1))
    ticks = _step_ticks(steps, width) if labelled else []
    axes.set_xticks(ticks, [f"{tick:,}" for tick in ticks])
    if ticks and ticks[-1] == steps > 0 and not numbered:
        axes.get_xticklabels()[-1].set_horizontalalignment("right")
    _mark_events(page, axes, numbered)
    return axes


def of_game(page: Page, game: Game, words: str) -> str:
    """A heading that names its game if the run has several."""
    return f"{shortened(game.title)}: {words}" if len(page.record.parameters.games) > 1 else words


def _step_ticks(steps: int, width: float) -> list[int]:
    if width < _NARROW:
        return sorted({0, 0 if steps % 2 else steps // 2, steps})
    locator = MaxNLocator(int(width * 1.8), integer=True, steps=[1, 2, 2.5, 5, 10])
    return [int(tick) for tick in locator.tick_values(0, steps or 1) if 0 <= tick <= steps]


def _mark_events(page: Page, axes: Axes, numbered: bool) -> None:
    events = page.record.parameters.events
    steps = sorted({event.step for event in events})
    if not steps:
        return
    along = axes.get_xaxis_transform()
    if len(steps) > _MOST_NUMBERED_EVENTS:
        axes.vlines(steps, 0.95, 1, transform=along, color=INK, linewidth=0.5, zorder=6)
        page.note_on_drawing(f"Ticks along the top mark {len(events):,} events.")
        return
    axes.vlines(steps, 0, 1, transform=along, color=INK, linewidth=0.6, linestyle=(0, (2, 2)), zorder=6)
    page.note_on_drawing("Upright dashes mark events.")
    for step, group in groupby(events, lambda event: event.step):
        told = "; ".join(
            event_in_words(event, page.record.names, page.record.parameters.games) for event in group
        )
        page.note(f"Step {step}: {shortened(told, 140)}.")
    if numbered:
        axes.plot(steps, [1.02] * len(steps), "v", transform=along, color=INK, ms=3.5, clip_on=False)


def share_axis(axes: Axes, ticks: Sequence[float], room: float = 0.02) -> None:
    """Make the upright axis run from 0% to 100%."""
    axes.set_ylim(-room, 1 + room)
    axes.set_yticks(ticks, [f"{tick:.0%}" for tick in ticks])


def _look(place: str) -> dict[str, Any]:
    return {"color": PLACE_COLOURS[place], "linewidth": 0.8} | _PLACE_LOOKS.get(place.split("_")[0], {})


def _averaged(page: Page, values: Numbers, of_sides: bool = False) -> tuple[Numbers, Numbers]:
    """Steps and values to draw. A run with only step 0 is stretched across the panel."""
    points = _POINTS_OF_SIDES if of_sides else MOST_POINTS
    if (window := window_of(len(values) - 1, points)) > 1:
        lead = "For the boards, each" if of_sides else "Each"
        page.note_on_drawing(f"{lead} point after step 0 is the mean of {window:,} steps.")
    return (
        window_means(values, points)
        if len(values) > 1
        else (np.array([-1.0, 1.0]), np.repeat(values, 2, axis=0))
    )


def _line(page: Page, axes: Axes, column: Column, **look: Any) -> float:
    return plot_steps(page, axes, page.record.steps[column.name].to_numpy(float), is_of_sides(column), **look)


def plot_steps(page: Page, axes: Axes, values: Numbers, of_sides: bool = False, **look: Any) -> float:
    """Draw a value for each step, with a dot where it has no neighbour to join. Returns the last."""
    steps, values = _averaged(page, values, of_sides)
    known = np.pad(~np.isnan(values), 1)
    alone = known[1:-1] & ~known[:-2] & ~known[2:]
    dots = {"marker": "o", "markevery": alone, "ms": 1.5, "clip_on": False}
    axes.plot(steps, values, solid_joinstyle="round", **look, **(dots if alone.any() else {}))
    return float(values[known[1:-1]][-1])


def name_ends(axes: Axes, height: float, ends: list[tuple[float, str, dict[str, Any]]]) -> None:
    """Each line's name beside its end, pushed apart where they would overlap."""
    low, high = axes.get_ylim()
    ends = sorted(ends, key=lambda end: end[0])
    halves = np.array([name.count("\n") + 1.1 for _, name, _ in ends]) * LINE / height / 2
    places = [(value - low) / (high - low) for value, *_ in ends]
    for n in range(1, len(ends)):
        places[n] = max(places[n], places[n - 1] + halves[n - 1] + halves[n])
    ceiling = 1.04
    for n in reversed(range(len(ends))):
        places[n] = min(places[n], ceiling - halves[n])
        ceiling = places[n] - halves[n]
    for place, (value, name, look) in zip(places, ends, strict=True):
        level = (value - low) / (high - low)
        beside: dict[str, Any] = {"transform": axes.transAxes, "clip_on": False}
        axes.plot([1.004, 1.024], [level, place], color=MUTED, linewidth=0.35, **beside)
        axes.plot([1.028, 1.064], [place, place], solid_capstyle="butt", **beside, **look)
        axes.text(1.072, place, name, va="center", size=TEXT_SIZE, color=INK, **beside)


def _band_look(game: Game, locus: Locus, number: int) -> dict[str, Any]:
    """Hatches part the bands where colours cannot, as in grey."""
    colour = meme_colour(game, locus.names[number])
    tint = 0.62 * np.array(to_rgb(colour)) + 0.38
    hatch = "" if locus.memes[number].gathers else _HATCHES[number % len(_HATCHES)]
    return {"facecolor": colour, "edgecolor": tuple(tint), "hatch": hatch, "linewidth": 0}


def _bands(page: Page, axes: Axes, slot: Slot, society: int | None, width: float, height: float) -> None:
    steps, shares = _averaged(page, meme_shares(page.record, slot, society))
    tops = shares.cumsum(axis=1)
    # Each band is painted down to the floor, over the one before, so that no seam shows.
    for number, name in reversed(list(enumerate(meme.label for meme in slot.locus.memes))):
        look = _band_look(slot.game, slot.locus, number)
        colour = look["facecolor"]
        axes.fill_between(steps, tops[:, number], zorder=2, **look)
        span = (text_width(name, SMALL_SIZE) + 0.06) / width
        if spot := _roomiest(
            steps, tops[:, number] - shares[:, number], tops[:, number], span, 0.11 / height
        ):
            plate = {"facecolor": colour, "linewidth": 0, "pad": 0.8}
            centred(axes, *spot, name, SMALL_SIZE, ink_on(colour), bbox=plate, zorder=7)


def _roomiest(
    steps: Numbers, floor: Numbers, top: Numbers, span: float, needed: float
) -> tuple[float, float] | None:
    """The middle of the tallest box of this width that lies within a band, if a label fits it."""
    grid = np.linspace(steps[0], steps[-1], 200)
    size = max(int(span * len(grid)), 1)
    if size > len(grid):
        return None
    floors, tops = (
        np.lib.stride_tricks.sliding_window_view(np.interp(grid, steps, edge), size) for edge in (floor, top)
    )
    low, high = floors.max(axis=1), tops.min(axis=1)
    best = int(np.argmax(high - low - 0.02 * np.abs(np.linspace(-1, 1, len(low)))))
    return (
        (grid[best + size // 2], (low[best] + high[best]) / 2) if high[best] - low[best] >= needed else None
    )
