"""A sweep's chosen measures or memes in a single panel, along one of its parameters."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from typing import TYPE_CHECKING

import pandas as pd

from memetics.core.errors import InputError, quoted, unknown
from memetics.core.phrases import capital, joined
from memetics.games.language.definitions import names_like_inventions
from memetics.records.chosen import (
    MOST_LINES,
    SHARE,
    Line,
    Measures,
    heading_and_labels,
    in_one_unit,
    line_for,
    meanings_of,
    meme_variants,
    read_measures,
)
from memetics.records.claims import subjects
from memetics.records.record import AUDIENCES
from memetics.records.summary import percent
from memetics.sweeps import plotting
from memetics.sweeps.outcomes import MEME_COLUMN
from memetics.sweeps.plan import Plan

if TYPE_CHECKING:
    from memetics.viz.figures.style import Sheet
    from memetics.viz.figures.sweeps import Strand

_MOST_TOLD = 6  # values of a line, in the alt text


def sweep_line(plan: Plan, name: str) -> Line:
    """A column of `runs.csv`, or a meme as a claim names it."""
    if name in plan.own.outcomes:
        return Line(name, name.replace("_", " "), (), "an outcome of your own")
    name = name if name in plan.results else name.lower().replace("-", "_")
    if meme := MEME_COLUMN.fullmatch(name):
        name = "/".join(filter(None, meme.groups()))
    ending = plotting.ending_of(name) if name in plan.results else ""
    name, choices = name.removesuffix(ending), plan.variants
    games = next((games for games in choices if name.partition("/")[0] in subjects(games)), None)
    if games is None and names_like_inventions(name):
        raise InputError(
            f"A sweep keeps no share of one invented meme, such as {quoted(name)}, but only of all at a "
            "locus, such as other_signal. A claim about one cell can name it.",
            parameter="measures",
        )
    if games is None:
        known = [*(subject for games in choices for subject in subjects(games)), *plan.results]
        raise unknown("measure or meme", name, dict.fromkeys(known), "in this sweep")
    line = line_for(name, games, plotting.societies_of(plan))
    line = line._replace(name=line.name + ending, phrases=(*line.phrases, plotting.WHEN[ending]))
    if not line.column:  # its rule may differ from cell to cell, and the caption gives each
        return line._replace(meanings=line.meanings[:1]) if _is_rewritten(plan, name) else line
    return line._replace(gloss="", meanings=()) if len(plan.games) > 1 else line


def _is_rewritten(plan: Plan, name: str) -> bool:
    memes = (meme for games in plan.variants for game in games for meme in game.own_memes)
    return len({meme.sentence for meme in memes if meme.name == name.partition("/")[0]}) > 1


def offered_lines(plan: Plan, read_runs: plotting.ReadRuns, lacking: Collection[str]) -> list[Line]:
    """The lines that have a value in some run."""
    measures = [name for name in plan.results if name not in lacking and not MEME_COLUMN.fullmatch(name)]
    has_value = read_runs(measures)[measures].notna().any()
    if not (names := [name for name in measures if has_value[name]]):
        return []
    for games in plan.variants:
        names += meme_variants(games, bool(has_value.get("payoff_across")))
    return [sweep_line(plan, name) for name in dict.fromkeys(names)]


def one_panel(
    plan: Plan,
    read_runs: plotting.ReadRuns,
    measures: Measures,
    along: str | None,
    token: str | None,
) -> Sheet:
    """See `Sweep.plot`. A second parameter gets a line for each value, if there is room for them."""
    from memetics.viz.figures import sweeps as figures
    from memetics.viz.figures.chosen import line_colours

    lines = in_one_unit(sweep_line(plan, name) for name in read_measures(measures))
    runs, axes = _with_lines(read_runs, lines), plotting.axes_of(plan)
    x = _checked_axis(along, axes)
    others = [name for name in axes if name != x]
    is_split = len(others) == 1 and not plan.samples and runs[others[0]].nunique() * len(lines) <= MOST_LINES
    groups = list(runs.groupby(others[0], sort=False, dropna=False)) if is_split else [(None, runs)]
    heading, labels = heading_and_labels(lines)
    is_share = lines[0].unit == SHARE
    strands = []
    for number, (line, label, colour) in enumerate(zip(lines, labels, line_colours(lines), strict=True)):
        for level, (value, rows) in enumerate(groups):
            words = [label] * (len(lines) > 1)
            words += [plotting.level_in_words(plan, others[0], value)] if is_split else []
            table = plotting.effect(plan, rows.assign(cell="all runs"), x, line.name, line.unit == SHARE)
            look = figures.line_look(level if is_split else number)
            look |= {"colour": colour} if len(lines) > 1 or not is_split else {}
            strands.append(figures.Strand(", ".join(words), plotting.labelled(plan, table), look))
    by = f"{plotting.games_in_words(plan)}{f', by {plotting.axis_in_words(plan, x)}' * bool(axes)}"
    figure = figures.single(heading, plan.title or by, strands, is_share, plotting.is_logarithmic(plan, x))
    over = ["replicates", *(f"all values of {plotting.axis_in_words(plan, name)}" for name in others)]
    shown = f"Means over {joined(over[:1] if is_split else over)}{plotting.intervals_in_words(plan, runs)}."
    shown += " A sampled range is cut into strips with equally many samples." * bool(plan.samples)
    figure.sign(token, " ".join([*meanings_of(lines), shown, plotting.facts_in_words(plan, runs)]))
    figure.alt = " ".join([f"{heading}. {by}.", *_courses(strands, is_share)])
    return figure


def _with_lines(read_runs: plotting.ReadRuns, lines: Sequence[Line]) -> pd.DataFrame:
    """The runs, with a column for each line."""
    sources = {line.name: _sources(line) for line in lines}
    runs = read_runs(list(dict.fromkeys(name for names in sources.values() for name in names)))
    runs = runs.assign(**{name: runs[names].mean(axis=1) for name, names in sources.items()})
    for line in lines:
        if runs[line.name].isna().all():
            raise InputError(f"No run of this sweep had occasion to measure {line}.", parameter="measures")
    return runs


def _sources(line: Line) -> list[str]:
    if line.column or not (claim := line.claim):
        return [line.name]
    audiences = [claim.audience] if claim.audience else AUDIENCES
    return ["_".join(filter(None, ["meme", claim.subject, each, claim.society])) for each in audiences]


def _checked_axis(along: str | None, axes: Sequence[str]) -> str:
    if along is None:
        return next(iter(axes), "cell")
    if not axes:
        raise InputError("This sweep varies nothing, so there is nothing to draw along.", parameter="along")
    if (name := str(along).strip().replace("-", "_")) not in axes:
        raise unknown("varied parameter", along, axes, "in this sweep")
    return name


def _courses(strands: Sequence[Strand], is_share: bool) -> Iterator[str]:
    """Each line's values, or those at its ends and its extremes."""
    from memetics.viz.figures.sweeps_panels import is_curve, written

    for label, table, _ in strands:
        x, rows = table.columns[0], table.dropna(subset="mean")
        rows = rows.sort_values(x) if is_curve(table[x]) else rows
        if len(rows) > _MOST_TOLD:
            kept = [rows.index[0], rows["mean"].idxmin(), rows["mean"].idxmax(), rows.index[-1]]
            rows = rows[rows.index.isin(kept)]
        told = [
            f"{percent(mean) if is_share else f'{mean:.3g}'}" + f" at {written(value)}" * (x != "cell")
            for value, mean in zip(rows[x], rows["mean"], strict=True)
        ]
        yield f"{capital(label) or 'The mean'}: {joined(told) or 'no value'}."
