"""What summaries and figures read off a record's tables. No game is known by name."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from memetics.core.errors import InputError, option, quoted, unknown
from memetics.dynamics.measures import STANDARD, Column, columns
from memetics.games.interface import Game, Locus, Meme
from memetics.parameters.schema import SOCIETIES
from memetics.records.inventions import Invention
from memetics.records.record import AUDIENCES, Record, Snapshot
from memetics.records.side_measures import audience_behind, is_of_sides

if TYPE_CHECKING:
    import pandas as pd

# Cooperation can be high while signals mean nothing, so it is never shown alone.
_HEADLINES = ("cooperation", "deception", "truthfulness", "trust")
_NOTABLE_LYING = 0.1
MOST_POINTS = 1000
_MOST_IN_A_PICTURE = 4  # invented memes
_MOST_IN_A_SUMMARY = 3
_NOTABLE_INVENTION = 0.25  # the peak from which one is what a picture shows


class Slot(NamedTuple):
    """One locus of one game, for one audience."""

    game: Game
    locus: Locus
    audience: str = AUDIENCES[0]

    @property
    def number(self) -> int:
        """The place of its locus in the game."""
        return [locus.name for locus in self.game.loci].index(self.locus.name)

    def meme(self, number: int) -> Meme:
        """The meme that one of `meme_numbers` stands for."""
        return self.game.lexicon.meme(self.number, number) if self.game.invents else self.locus.memes[number]


def society_sizes(record: Record) -> dict[int, int]:
    """The size of each society that has any agents, by its number."""
    return {side: size for side, size in enumerate(record.graph.sizes) if size}


def audiences(record: Record) -> tuple[str, ...]:
    """The audiences that agents can meet. One society has no strangers."""
    return AUDIENCES[: len(society_sizes(record))]


def measured(record: Record, game: Game) -> list[Column]:
    """The columns that say something about a game in this run, with its payoff."""
    games = record.parameters.games
    return [
        column
        for column in columns(games).values()
        if (column.game is game or (len(games) == 1 and column.measure == "payoff"))
        and column.name in record.steps
        and record.steps[column.name].notna().any()
    ]


def headlines(record: Record, game: Game) -> list[Column]:
    """The few overall shares to look at first: those of any sides, with deception, or those of the rounds."""
    of_sides = [column for column in side_columns(record, game) if not column.place]
    of_rounds = round_headlines(record, game)
    deception = [column for column in of_rounds if column.measure == "deception"]
    return (of_sides + deception if of_sides else of_rounds)[: len(_HEADLINES)]


def side_columns(record: Record, game: Game) -> list[Column]:
    """What was measured where two sides met."""
    return list(filter(is_of_sides, measured(record, game)))


def round_headlines(record: Record, game: Game) -> list[Column]:
    """The main overall shares of a game's rounds: the usual ones that it has, then its own."""
    overall = {
        column.measure: column
        for column in measured(record, game)
        if column.is_share and not column.place and not is_of_sides(column)
    }
    own = [name for name in overall if name not in STANDARD]
    order = dict.fromkeys([*_HEADLINES, "lying", *own])
    return [overall[name] for name in order if name in overall][: len(_HEADLINES)]


def highest_inventions(record: Record) -> list[Invention]:
    """The few with the highest peaks, which a summary tells of."""
    return sorted(record.invented, key=lambda each: -each.peak)[:_MOST_IN_A_SUMMARY]


def commonest(record: Record, slot: Slot) -> tuple[int, float]:
    """The number and the share of the meme with the most holders at the end."""
    holders = np.bincount(meme_numbers(record, slot, record.snapshots[-1]))
    return int(holders.argmax()), holders.max() / record.graph.agents


def with_inventions(record: Record, slot: Slot, most: int | None = None, among: Collection[str] = ()) -> Slot:
    """The slot with its invented memes that took hold, or the `most` that were held most, before "other".

    They are counted towards its own audience, or `among` these. Those that a summary names come first, and
    are there even if they are more than `most`.
    """
    rows = _invented_rows(record, slot, among)
    if rows.empty:
        return slot
    *listed, other = (meme for meme in slot.locus.memes if not meme.is_invented)
    holders = rows["share"] * rows["society"].map(dict(zip(SOCIETIES, record.graph.sizes, strict=True)))
    ranked = holders.groupby(rows["meme"]).sum().sort_values(ascending=False, kind="stable")
    ends = (commonest(record, slot._replace(audience=to))[0] for to in among or [slot.audience])
    named = {each.name for each in highest_inventions(record)} | {slot.meme(each).name for each in ends}
    named &= set(ranked.index)
    shown = named.union(
        [name for name in ranked.index if name not in named][: most and max(most - len(named), 0)]
    )
    invented = (slot.game.meme_named(each.name) for each in record.invented if each.name in shown)
    return slot._replace(locus=replace(slot.locus, memes=(*listed, *filter(None, invented), other)))


def meme_shares(record: Record, slot: Slot, society: int | None = None) -> NDArray[np.float64]:
    """Shares by (step, meme), in one society or among all agents. "Other" has what the slot does not name."""
    steps, listed = len(record.steps), record.meme_rows[0]
    by_step = listed["share"].to_numpy().reshape(steps, -1)
    sizes = society_sizes(record) if society is None else {society: 1}
    weights = {letter: sizes.get(side, 0) for side, letter in enumerate(SOCIETIES)}
    numbers = {meme.label: number for number, meme in enumerate(slot.locus.memes)}
    shares = np.zeros((steps, len(numbers)))
    rows = listed.head(by_step.shape[1]).to_numpy().tolist()
    for place, (_, game, letter, audience, locus, meme, _) in enumerate(rows):
        if (game, audience, locus) == (slot.game.name, slot.audience, slot.locus.name) and meme in numbers:
            shares[:, numbers[meme]] += by_step[:, place] * weights[letter]
    if len(found := _invented_rows(record, slot)):
        memes = found["meme"].map(numbers).fillna(len(numbers) - 1).to_numpy(int)
        np.add.at(
            shares,
            (found["step"].to_numpy(), memes),
            (found["share"] * found["society"].map(weights)).to_numpy(float),
        )
    return shares / sum(sizes.values())


def _invented_rows(record: Record, slot: Slot, among: Collection[str] = ()) -> pd.DataFrame:
    rows = record.meme_rows[1]
    if not len(rows):
        return rows
    return rows[(rows["locus"] == slot.locus.name) & rows["audience"].isin(among or [slot.audience])]


def meme_numbers(record: Record, slot: Slot, snapshot: Snapshot) -> NDArray[np.int64]:
    """The number of each agent's meme in a slot, as `place_of` gives it. Nothing is gathered."""
    game = slot.game
    strategies = snapshot.memes[:, record.parameters.games.index(game), AUDIENCES.index(slot.audience)]
    memes = game.lexicon.memes_in(strategies) if game.invents else np.array(game.strategies)[strategies]
    return memes[:, slot.number]


def memes_held(record: Record, slot: Slot, snapshot: Snapshot) -> NDArray[np.int64]:
    """The place of each agent's meme in a slot. "Other" has what the slot does not name."""
    numbers = meme_numbers(record, slot, snapshot)
    if not slot.game.invents:
        return numbers
    held, rows = np.unique(numbers, return_inverse=True)
    places = {slot.game.place_of(name): place for place, name in enumerate(slot.locus.names)}
    return np.array([places.get((slot.number, meme), len(places) - 1) for meme in held.tolist()])[rows]


def find_slot(record: Record, locus: str | None = None, audience: str | None = None) -> Slot:
    """The slot that a user names, by its locus or by one of its memes. By default, the most telling one.

    It has the few invented memes that were held most, and the one that was named. With no audience, a slot
    that is chosen for an invented meme is towards those with whom that peaked. Any other is towards kin,
    or in a game with boards towards strangers, since a board plays those memes.
    """
    if invention := _invention_to_show(record, locus, audience):
        locus, audience = invention.name, audience or invention.peak_audience
    if audience and (audience := str(audience).strip().lower()) not in AUDIENCES:
        raise unknown("audience", audience, AUDIENCES)
    slots = [
        Slot(game, slot, audience or _usual_audience(record, game))
        for game in record.parameters.games
        for slot in game.loci
    ]
    if locus is None:
        return _most_telling(record, [with_inventions(record, slot, _MOST_IN_A_PICTURE) for slot in slots])
    word, loci = str(locus).strip().lower(), {slot.locus.name.lower(): slot for slot in slots}
    if word in loci:
        return with_inventions(record, loci[word], _MOST_IN_A_PICTURE)
    for slot in slots:
        if (place := slot.game.place_of(word)) and place[0] == slot.number:
            slot = with_inventions(record, slot, _MOST_IN_A_PICTURE)
            if (meme := slot.meme(place[1])).name in slot.locus.names:
                return slot
            *others, other = slot.locus.memes
            return slot._replace(locus=replace(slot.locus, memes=(*others, meme, other)))
    raise unknown("locus", locus, loci, "in this run")


def checked_step(record: Record, step: object) -> int:
    """A step that the run has."""
    last = record.parameters.steps
    if isinstance(step, bool) or not isinstance(step, int | np.integer) or not 0 <= step <= last:
        raise InputError(f"There is no step {quoted(step)}. This run goes from 0 to {last}.")
    return int(step)


def snapshot_at(record: Record, step: int | None = None) -> Snapshot:
    """The agents at a step, by default the last. A step that a large run did not keep is refused."""
    if step is None:
        return record.snapshots[-1]
    nearest = nearest_snapshot(record, checked_step(record, step))
    if nearest.step != step:
        raise InputError(
            f"This run is too large for its agents to be kept at every step. The nearest to {step} is "
            f"{nearest.step}. For step {step} itself, run its token again with {option('steps', step)}."
        )
    return nearest


def nearest_snapshot(record: Record, step: float) -> Snapshot:
    """The agents at the kept step that is nearest to this one."""
    return min(record.snapshots, key=lambda snapshot: abs(snapshot.step - step))


def thinned(snapshots: Sequence[Snapshot], most: int) -> list[Snapshot]:
    """Evenly spaced snapshots from the first, and the last."""
    stride = max(-(-(len(snapshots) - 1) // max(most - 1, 1)), 1)
    return [*snapshots[:-1:stride], snapshots[-1]]


def window_of(steps: int, points: int = MOST_POINTS) -> int:
    """How many steps make one point of a chart. A long run has more steps than a page has dots."""
    return max(-(-steps // points), 1)


def window_means(
    values: NDArray[np.float64], points: int = MOST_POINTS
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Step 0, then the last step and the mean of each window. The first axis of `values` is the step."""
    starts = np.r_[0, 1 : len(values) : window_of(len(values) - 1, points)]
    known = np.add.reduceat(~np.isnan(values), starts, dtype=float)
    means = np.add.reduceat(np.nan_to_num(values), starts) / np.where(known > 0, known, np.nan)
    return np.r_[starts[1:], len(values)] - 1.0, means


def _usual_audience(record: Record, game: Game) -> str:
    return next(map(audience_behind, side_columns(record, game)), AUDIENCES[0])


def _invention_to_show(record: Record, locus: str | None, audience: str | None) -> Invention | None:
    """The one that is named, or else the one that spread furthest, if it spread far."""
    met = [each for each in record.invented if each.peak_audience in audiences(record)]
    if locus is not None:
        return next((each for each in met if each.name == str(locus).strip().lower()), None)
    spread = (
        each
        for each in met
        if each.peak >= _NOTABLE_INVENTION and each.took_hold and audience in (None, each.peak_audience)
    )
    return max(spread, key=lambda each: each.peak, default=None)


def _most_telling(record: Record, slots: list[Slot]) -> Slot:
    """The slot with the meme that follows lying, if there was much, and else the one that moved most."""
    shares = [meme_shares(record, slot) for slot in slots]
    lying = record.steps.get("lying", record.steps["step"] * 0).fillna(0).to_numpy()
    if lying.max() < _NOTABLE_LYING:
        scores = [np.ptp(share, axis=0).max() for share in shares]
    else:
        scores = [_correlations(share, lying).max() for share in shares]
    return slots[int(np.argmax(scores))]


def _correlations(shares: NDArray[np.float64], measure: NDArray[np.float64]) -> NDArray[np.float64]:
    together = ((shares - shares.mean(axis=0)) * (measure - measure.mean())[:, None]).mean(axis=0)
    return together / (shares.std(axis=0) * measure.std() + 1e-12)
