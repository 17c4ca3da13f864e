"""What happened in a run, in plain words. Every sentence is worked out from its tables."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING

import numpy as np

from memetics.core.phrases import capital, counted, joined
from memetics.games.interface import Game, Meme
from memetics.records.inventions import TAKES_HOLD, Invention
from memetics.records.numbers import in_hundredths, write_number
from memetics.records.queries import (
    Slot,
    audiences,
    commonest,
    highest_inventions,
    measured,
    round_headlines,
    side_columns,
)
from memetics.records.record import Record
from memetics.records.side_measures import main_side_measure
from memetics.records.variant_words import habit_in_words, invented_rules
from memetics.records.wording import (
    TOWARDS,
    caveats,
    event_in_words,
    measure_as_subject,
    printable,
    setting,
    society_phrase,
    title,
)

if TYPE_CHECKING:
    import pandas as pd

_NOTABLE = 0.1  # a change in a share that is worth a clause
_MOST_EVENTS = 3


def summary(record: Record) -> list[str]:
    """A heading, then a sentence for each main measure, the commonest memes and each event."""
    lines = [f"{title(record)}. {setting(record)}."]
    games = record.parameters.games
    for game in games:
        lead = f"In {game.title}, " if len(games) > 1 else ""
        lines += [printable(capital(lead + sentence)) for sentence in _story(record, game)]
    lines += _inventions(record)
    events, names = record.parameters.events, record.names
    lines += [
        f"At step {event.step}: {event_in_words(event, names, games)}." for event in events[:_MOST_EVENTS]
    ]
    if len(events) > _MOST_EVENTS:
        lines.append(f"And {counted(len(events) - _MOST_EVENTS, 'more event')}.")
    if len(record.moves):
        lines.append(f"Shunning moved a tie {counted(len(record.moves), 'time')}.")
    return lines + caveats(record)


def percent(share: float) -> str:
    """A share as a whole percentage. Only none is 0%, and only all is 100%."""
    text = in_hundredths(write_number(share, 2))
    return "under 1%" if text == "0%" and share else "over 99%" if text == "100%" and share < 1 else text


def _story(record: Record, game: Game) -> Iterator[str]:
    yield from _meetings_of_sides(record, game)
    for column in round_headlines(record, game):
        yield f"{measure_as_subject(column)} {course(record.steps[column.name])}."
    if not measured(record, game):
        yield "nobody had anyone to play with."
    met = audiences(record)
    for audience in met:
        whom = f" {TOWARDS[audience]}" if len(met) > 1 else ""
        yield f"the commonest memes{whom} at the end: {_favourites(record, game, audience)}."


def _meetings_of_sides(record: Record, game: Game) -> Iterator[str]:
    """A step has few of them, so its share is rough, and means are given."""
    columns, steps = side_columns(record, game), record.steps
    if main_side_measure([game]) and not columns:
        yield "no board was played, since no king had enough kin within reach to fill a side."
    for column in (column for column in columns if not column.place):
        gloss = f" (the {column.meaning})" * (column.measure == main_side_measure([game]))
        yield f"{measure_as_subject(column)}{gloss} {_course_by_tenths(steps[column.name])}."
    for _, pair in groupby((column for column in columns if column.place), lambda column: column.measure):
        one, other = pair
        means = (
            f"{percent(steps[column.name].mean())} for {society_phrase(name)}"
            for column, name in zip((one, other), record.names, strict=True)
        )
        yield f"over the whole run, {measure_as_subject(one)} averaged {joined(list(means))}."


def _course_by_tenths(shares: pd.Series) -> str:
    """The first value, and the means of the last tenth and of any tenth that stands out from both ends."""
    tenth, last = (len(shares) - 1) // 10, len(shares) - 1
    means = shares.rolling(max(tenth, 1), min_periods=1).mean().iloc[tenth:].round(12)
    ends = shares.iloc[0], means.iloc[-1]
    if tenth < 2 or np.isnan(ends).any() or shares.min() == shares.max():
        return course(shares)
    turns = [means.idxmax()] * bool(means.max() > max(ends) + _NOTABLE)
    turns += [means.idxmin()] * bool(means.min() < min(ends) - _NOTABLE)
    told = [f"{percent(means[end])} over steps {end - tenth + 1} to {end}" for end in (*sorted(turns), last)]
    return f"began at {percent(ends[0])}, and averaged {joined(told)}"


def course(shares: pd.Series) -> str:
    """The first value, a peak or a low that stands out from both ends, and the last value."""
    values = shares.dropna()
    first, last = values.iloc[0], values.iloc[-1]
    if len(values) == 1:
        return f"was {percent(first)} at step {values.index[0]}"
    turns = []
    if values.max() > max(first, last) + _NOTABLE:
        turns.append((values.idxmax(), f"peaked at {percent(values.max())}"))
    if values.min() < min(first, last) - _NOTABLE:
        turns.append((values.idxmin(), f"fell to {percent(values.min())}"))
    if not turns and percent(first) == percent(last):
        return _range(values.min(), values.max())
    end = "ended at" if values.index[-1] == shares.index[-1] else "was last measured at"
    middle = [f"{words} at step {step}" for step, words in sorted(turns)]
    return joined([f"began at {percent(first)}", *middle, f"{end} {percent(last)}"])


def _range(low: float, high: float) -> str:
    if 0 < high < 0.01:
        return "stayed under 1%"
    if 0.99 < low < 1:
        return "stayed over 99%"
    lowest, highest = (in_hundredths(write_number(end, 2)) for end in (low, high))
    return f"stayed at {lowest}" if lowest == highest else f"stayed between {lowest} and {highest}"


def _favourites(record: Record, game: Game, audience: str) -> str:
    memes = (f"{meme.name} ({percent(share)})" for meme, share in _commonest(record, game, audience))
    return ", ".join(memes) or game.write(0)


def _commonest(record: Record, game: Game, audience: str) -> Iterator[tuple[Meme, float]]:
    for locus in game.loci:
        slot = Slot(game, locus, audience)
        best, share = commonest(record, slot)
        if best or not locus.optional:
            yield slot.meme(best), share


def inventions_counted(record: Record) -> str:
    """How many invented memes lived, and how many took hold."""
    if not (lived := record.inventions_lived):
        return "No meme was invented."
    count = f"{len(record.invented):,}" if record.invented else "none"
    return (
        f"{counted(lived, 'invented meme')} lived, and {count} took hold, "
        f"which is to be held by {TAKES_HOLD:.0%} of the agents at once."
    )


def _inventions(record: Record) -> list[str]:
    """Those with the highest peaks, and the rule of any other that the summary names."""
    games = [game for game in record.parameters.games if game.invents]
    if not games:
        return []
    highest = highest_inventions(record)
    named = [
        meme.name for game in games for to in audiences(record) for meme, _ in _commonest(record, game, to)
    ]
    named += [event.plant or "" for event in record.parameters.events[:_MOST_EVENTS]]
    return [
        inventions_counted(record),
        *(_life(record, each) for each in highest),
        *invented_rules(games, named, without=[each.name for each in highest], plainly=True),
    ]


def _life(record: Record, meme: Invention) -> str:
    whom = f" {TOWARDS[meme.peak_audience]}" if len(audiences(record)) > 1 else ""
    return (
        f"The invented meme “{meme.name}” was first held at step {meme.arose}, and peaked at "
        f"{percent(meme.peak)}{whom} at step {meme.peak_step}. It has the rule “{meme.rule}”. "
        + printable(habit_in_words(meme.habit))
    )
