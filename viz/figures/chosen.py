"""A single panel of the measures or memes that a user chose."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import Any

import pandas as pd

from memetics.core.errors import InputError
from memetics.core.phrases import capital
from memetics.records.chosen import (
    SHARE,
    Line,
    Measures,
    heading_and_labels,
    in_one_unit,
    line_for,
    meanings_of,
    read_measures,
)
from memetics.records.claims import series_in
from memetics.records.inventions import gathered_locus
from memetics.records.record import Record
from memetics.records.side_measures import is_of_sides
from memetics.records.summary import course
from memetics.records.wording import setting, shortened, title
from memetics.viz.figures.page import RIGHT, Page
from memetics.viz.figures.style import LINE_STYLES, MUTED, Sheet
from memetics.viz.figures.timelines import LEFT, name_ends, plot_steps, share_axis, timeline
from memetics.viz.palette import PLACE_COLOURS, measure_colour, meme_colour

HEIGHT = 3.0  # inches

_LABEL_ROOM = 1.65
_SPARE = ("#8c9199", "#6d3d91", "#2b2f36", "#c76a9f", "#8a8f2a", "#3d8fc9")  # none is a society's
# Dashes break up on a jagged line, so lines differ by weight first.
_STROKES = ((2.0, "-"), (1.0, "-"), *((1.1, style) for style in LINE_STYLES[1:5]))


def chosen_series(record: Record, measures: Measures) -> dict[Line, pd.Series]:
    """Each chosen line's value at every step."""
    games, found = record.parameters.games, {}
    for line in in_one_unit(line_for(name, games, record.names) for name in read_measures(measures)):
        assert line.claim is not None
        found[line] = pd.Series(series_in(line.claim, record))
        if found[line].isna().all():
            raise InputError(f"This run never had occasion to measure {line}.", parameter="measures")
    return found


def chosen_figure(record: Record, measures: Measures) -> Sheet:
    """The chosen lines along a run's steps, each named at its end."""
    series = chosen_series(record, measures)
    lines = list(series)
    heading, labels = heading_and_labels(lines)
    page = Page(record, heading, f"{title(record)}, {setting(record)}")
    page.notes[:0] = meanings_of(lines)
    width = RIGHT - LEFT - (_LABEL_ROOM if len(lines) > 1 else 0.15)
    axes = timeline(page, LEFT, page.top + 0.15, width, HEIGHT, numbered=True)
    page.write(LEFT + width / 2, page.top + HEIGHT + 0.43, "step", color=MUTED, ha="center")
    page.top += HEIGHT + 0.5
    ends = []
    for number, (line, label, colour) in enumerate(zip(lines, labels, line_colours(lines), strict=True)):
        weight, style = _STROKES[number]
        look: dict[str, Any] = {"color": colour, "linewidth": weight, "linestyle": style}
        of_sides = bool(line.column and is_of_sides(line.column))
        ends.append(
            (plot_steps(page, axes, series[line].to_numpy(), of_sides, **look), end_label(label), look)
        )
    if lines[0].unit == SHARE:
        share_axis(axes, (0, 0.25, 0.5, 0.75, 1))
    if len(lines) > 1:
        name_ends(axes, HEIGHT, ends)
    figure = page.finish()
    figure.alt = chosen_alt_text(record, measures)
    return figure


def chosen_alt_text(record: Record, measures: Measures) -> str:
    """What `chosen_figure` shows, for readers who cannot see it."""
    series = chosen_series(record, measures)
    heading, _ = heading_and_labels(list(series))
    return " ".join([f"{heading}, over time.", f"{title(record)}. {setting(record)}.", *_courses(series)])


def line_colours(lines: Sequence[Line]) -> list[str]:
    """The colours that the lines have in other figures. One that is taken gives way to a spare one."""
    by_place = len({line.noun for line in lines}) == 1 < len(lines)
    colours = [_colour(line, by_place) for line in lines]
    spare = (colour for colour in _SPARE if colour not in colours)
    return [next(spare) if colour in colours[:number] else colour for number, colour in enumerate(colours)]


def end_label(label: str) -> str:
    """A line's name, as it fits beside the panel."""
    return "\n".join(textwrap.wrap(shortened(label, 60), 21, max_lines=3, placeholder="…"))


def _colour(line: Line, by_place: bool) -> str:
    if line.column is None:
        if line.game and line.claim and gathered_locus(line.claim.subject, (line.game,)):
            return _SPARE[0]  # the grey of its band is too pale for a line
        return meme_colour(line.game, line.claim.subject) if line.game and line.claim else PLACE_COLOURS[""]
    if (by_place and line.column.place != "within") or (line.column.place and is_of_sides(line.column)):
        return PLACE_COLOURS[line.column.place]
    return measure_colour(line.column.measure)


def _courses(series: dict[Line, pd.Series]) -> Iterator[str]:
    for line, values in series.items():
        if line.unit == SHARE:
            yield f"{capital(str(line))} {course(values)}."
        else:
            first, last = values.dropna().iloc[[0, -1]]
            yield (
                f"{capital(str(line))} began at {first:.3g} and ended at {last:.3g}, "
                f"and lay between {values.min():.3g} and {values.max():.3g}."
            )
