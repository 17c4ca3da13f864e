"""The figures of one run. Each takes a record and returns a figure with its caption and token."""

from collections.abc import Mapping

import numpy as np

from memetics.core.errors import InputError, unknown
from memetics.records.chosen import Measures
from memetics.records.queries import (
    Slot,
    audiences,
    find_slot,
    meme_shares,
    nearest_snapshot,
    snapshot_at,
    society_sizes,
)
from memetics.records.record import Record, Snapshot
from memetics.records.summary import summary
from memetics.viz.figures.chosen import chosen_alt_text, chosen_figure
from memetics.viz.figures.network import graph_row
from memetics.viz.figures.page import Page
from memetics.viz.figures.style import SCREEN_DPI, Sheet, figure_bytes
from memetics.viz.figures.timelines import headline_rows, measure_grid, meme_rows

# Each figure, and the options that it takes.
FIGURES = {
    "overview": ("locus", "audience"),
    "measures": ("measures",),
    "societies": (),
    "memes": (),
    "graph": ("step", "locus", "audience"),
    "spread": ("locus", "audience"),
}
_NOTABLE_SURGE = 0.15
_MOST_INVENTED = 6  # bands at one locus, in the figure that shows only memes
_MOST_AGENTS_IN_OVERVIEW = 5_000  # for its pictures of the graph


def draw(
    record: Record,
    figure: str | None = None,
    *,
    step: int | None = None,
    locus: str | None = None,
    audience: str | None = None,
    measures: Measures | None = None,
) -> Sheet:
    """One of `FIGURES`: by default the overview, or the graph if a `step` is given.

    `locus` and `audience` choose what colours the agents. `measures` are those to show in a single panel.
    """
    figure = figure_named(figure, {"step": step, "locus": locus, "audience": audience, "measures": measures})
    if measures is not None:
        return chosen_figure(record, measures)
    page, games = Page(record), record.parameters.games
    if figure == "overview":
        _overview(page, find_slot(record, locus, audience))
    elif figure == "graph":
        graph_row(page, find_slot(record, locus, audience), [snapshot_at(record, step)])
    elif figure == "spread":
        slot = find_slot(record, locus, audience)
        moments = _moments(record, slot, 6)
        graph_row(page, slot, moments, across=min(len(moments), 2))
    else:
        rows = [(audience, side) for side in society_sizes(record) for audience in audiences(record)]
        for game in games:
            if figure == "measures":
                headline_rows(page, game, height=3.0 / len(games) ** 0.5)
            elif figure == "societies":
                measure_grid(page, game)
            else:
                meme_rows(page, game, rows, height=0.95 if len(rows) > 1 else 1.6, most=_MOST_INVENTED)
    return page.finish()


def figure_named(name: str | None, options: Mapping[str, object]) -> str:
    """Check a figure's name, and that it takes the options that were given. They may imply the name."""
    usual = "overview" if options.get("step") is None else "graph"
    figure = str(name or (usual if options.get("measures") is None else "measures")).strip().lower()
    if figure not in FIGURES:
        raise unknown("figure", name, FIGURES)
    for other in ("graph", "measures"):
        for option in FIGURES[other]:
            if options.get(option) is not None and option not in FIGURES[figure]:
                raise InputError(
                    f"{option} does not apply to the figure {figure}. It does to the figure {other}."
                )
    return figure


def overview_png(record: Record) -> bytes:
    """The `overview.png` of a record's folder."""
    return figure_bytes(draw(record), dpi=SCREEN_DPI)


def alt_text(record: Record, measures: Measures | None = None) -> str:
    """What a run's figures show, for readers who cannot see them."""
    if measures is not None:
        return chosen_alt_text(record, measures)
    return " ".join(["Charts of a simulated society over time.", *summary(record)])


def _overview(page: Page, slot: Slot) -> None:
    record = page.record
    games = record.parameters.games
    for game in games:
        headline_rows(page, game, height=1.9 if len(games) == 1 else 1.3)
        meme_rows(
            page, game, [(audience, None) for audience in audiences(record)], 0.75 if len(games) == 1 else 0.6
        )
    if record.graph.agents <= _MOST_AGENTS_IN_OVERVIEW:
        moments = _moments(record, slot, 3)
        shares = meme_shares(record, slot)
        surges = shares - np.maximum(shares[0], shares[-1])
        if record.steps["deception"].max() > _NOTABLE_SURGE:
            moments[1:-1] = [nearest_snapshot(record, int(record.steps["deception"].idxmax()))]
        elif surges.max() > _NOTABLE_SURGE:  # a meme that came and went is best seen at its height
            moments[1:-1] = [nearest_snapshot(record, int(surges.max(axis=1).argmax()))]
        moments = list({moment.step: moment for moment in moments}.values())
        graph_row(page, slot, moments, across=max(len(moments), 2))


def _moments(record: Record, slot: Slot, count: int) -> list[Snapshot]:
    """The first step, the last, and those between that divide the change in a slot's shares evenly."""
    shares = meme_shares(record, slot)
    coarse = np.unique(np.linspace(0, len(shares) - 1, 40).round().astype(int))
    change = np.abs(np.diff(shares[coarse], axis=0)).sum(axis=1) + 1e-6
    travelled = np.r_[0, change.cumsum()]
    steps = np.interp(np.linspace(0, travelled[-1], count), travelled, coarse)
    return list({(kept := nearest_snapshot(record, step)).step: kept for step in steps}.values())
