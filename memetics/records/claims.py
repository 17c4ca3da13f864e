"""Claims: one number from a run, such as `cooperation@160=0.34`.

SUBJECT@WHEN[=VALUE]
SUBJECT   a column of steps.csv, or a meme's share: guard, guard/a, guard/kin or guard/a/kin
          It may be an invented meme, or other_aim and the like for all the invented memes of a locus.
WHEN      one step: 160 or end
          a mean: 450-500, mean (of the whole run) or late (of its last tenth)
          peak, low, peak-step or low-step, each also in a window: low:100-200
"""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from memetics.core.errors import InputError, nearest, quoted, unknown
from memetics.dynamics.measures import columns
from memetics.games import built_in_games
from memetics.games.interface import Game
from memetics.games.language.definitions import names_like_inventions
from memetics.games.loci import OTHER
from memetics.parameters.schema import SOCIETIES, Parameters
from memetics.records.inventions import TAKES_HOLD
from memetics.records.numbers import agrees, decimals_of, in_hundredths, read_number, write_number
from memetics.records.queries import Slot, meme_numbers
from memetics.records.record import AUDIENCES, Record
from memetics.records.side_measures import is_of_sides

if TYPE_CHECKING:
    import pandas as pd

_EXAMPLES = "cooperation@160, deception@peak, cooperation@450-500 or guard/kin@end"
_WHEN = re.compile(r"(?:([a-z][a-z-]*):?)?(?:([0-9]{1,9})(?:-([0-9]{1,9}|end))?)?")
_STATISTICS = ("mean", "peak", "low", "peak-step", "low-step")
_UNLIKE = 0.1  # a gap between the audiences' shares that is worth a hint


@dataclass(frozen=True)
class Claim:
    """A number that a run yields, and perhaps the value that someone wrote for it. `str` gives its text."""

    subject: str  # a column of steps.csv, or a meme
    statistic: str  # "at" one step, or "mean", "late", "peak", "low", "peak-step" or "low-step"
    first: int | None = None  # None is the start, and for "at" the end
    last: int | None = None  # None is the end. A window includes both of its ends.
    society: str | None = None  # of a meme: "a" or "b"
    audience: str | None = None  # of a meme: "kin" or "stranger"
    written: str | None = None

    def __str__(self) -> str:
        subject = "/".join(filter(None, (self.subject, self.society, self.audience)))
        if self.statistic == "at":
            when = "end" if self.first is None else str(self.first)
        elif self.first is None and self.last is None:
            when = self.statistic
        else:
            window = f"{self.first or 0}-{'end' if self.last is None else self.last}"
            when = window if self.statistic == "mean" else f"{self.statistic}:{window}"
        return f"{subject}@{when}" + ("" if self.written is None else f"={self.written}")

    @property
    def is_mean(self) -> bool:
        return self.statistic in ("mean", "late")

    @property
    def is_peak(self) -> bool:
        """Whether it is about a peak, or the step of one."""
        return self.statistic.startswith("peak")

    @property
    def is_step(self) -> bool:
        """Whether its value is the number of a step."""
        return self.statistic.endswith("-step")

    @property
    def is_whole(self) -> bool:
        """Whether its value is a step or a count."""
        return self.is_step or (self.subject.startswith("copied_") and not self.is_mean)

    def window(self, steps: int) -> tuple[int, int]:
        """The first and last step that it looks at, in a run of so many steps."""
        if self.statistic == "at":
            return (steps, steps) if self.first is None else (self.first, self.first)
        if self.statistic == "late":
            return steps + 1 - max(steps // 10, 1), steps
        return self.first or 0, steps if self.last is None else self.last


def read_claim(text: str | Claim) -> Claim:
    """Read a claim's text. Whether it fits a run is for `check_claim` to say."""
    if isinstance(text, Claim):
        return text
    asked, equals, written = "".join(str(text).lower().replace("–", "-").split()).partition("=")
    subject, _, when = asked.partition("@")
    name, *qualifiers = subject.split("/")
    match = _WHEN.fullmatch(when)
    if not (name and when and match):
        raise InputError(f"{quoted(text)} is not a claim. Write one like {_EXAMPLES}.")
    try:
        return Claim(
            name.replace("-", "_"),
            *_read_when(*match.groups()),
            *read_qualifiers(qualifiers),
            read_number(written) if equals else None,
        )
    except InputError as error:
        raise InputError(f"In the claim {quoted(text)}: {error}") from None


def check_claim(claim: Claim, parameters: Parameters, invented: Sequence[str] = ()) -> None:
    """Refuse a claim about a measure, a meme or a step that a run does not have.

    The names of the `invented` memes that took hold are offered for a misspelt one.
    """
    games = parameters.games
    place = f"in the claim {quoted(claim)}"
    if claim.subject in columns(games):
        if claim.society or claim.audience:
            raise InputError(
                f"Only a meme takes a society or an audience, {place}. "
                "A measure's own name says where, as in cooperation_a or cooperation_across."
            )
    elif meme := next(filter(None, (game.meme_named(claim.subject) for game in games)), None):
        if meme.name != claim.subject:
            raise InputError(f"In this run that rule is the meme {quoted(meme.name)}. Use that name {place}.")
    else:
        raise unknown_subject(claim.subject, games, place, invented)
    if (step := max(claim.window(parameters.steps))) > parameters.steps:
        raise InputError(f"The run ends at step {parameters.steps}, so there is no step {step} {place}.")


def subjects(games: tuple[Game, ...]) -> list[str]:
    """Every measure and every listed meme."""
    return [*columns(games), *(meme for game in games for meme in game.places)]


def unknown_subject(
    name: str, games: tuple[Game, ...], place: str = "", invented: Sequence[str] = ()
) -> InputError:
    """The error for what is neither a measure nor a meme of these games."""
    for game in built_in_games():
        if (column := columns((game,)).get(name)) and is_of_sides(column):
            subject = f"{quoted(name)} {place}".strip()
            return InputError(
                f"{subject} is measured only in {game.title}, and the game is {games[0].title}."
            )
    if not names_like_inventions(name):
        return unknown("measure or meme", name, [*subjects(games), *invented], place)
    invents = any(game.invents for game in games)
    why = "No rule that this run can invent has that name" if invents else "This run has no invention"
    return InputError(
        f"{f'There is no meme {quoted(name)} {place}'.strip()}. {why}.{_did_you_mean(name, invented)}"
    )


def _did_you_mean(name: str, invented: Sequence[str]) -> str:
    return f" Did you mean {quoted(match)}?" if (match := nearest(name, invented)) else ""


def hint_on(claim: Claim, record: Record) -> str:
    """What else may be meant, if an invented meme never took hold, or an average hides unlike audiences."""
    games, invented = record.parameters.games, [each.name for each in record.invented]
    if claim.subject in columns(games):
        return ""
    if claim.subject not in (*subjects(games), *invented):
        meant = _did_you_mean(claim.subject, invented)
        return f"The meme {quoted(claim.subject)} never took hold in this run.{meant}"
    if claim.audience or claim.is_step:
        return ""
    apart = [replace(claim, audience=audience, written=None) for audience in AUDIENCES]
    shares = [evaluate(each, record) for each in apart]
    if not abs(shares[0] - shares[1]) >= _UNLIKE:
        return ""
    kin, stranger = (
        f"{each} is {in_hundredths(write_number(share, 2))}"
        for each, share in zip(apart, shares, strict=True)
    )
    return (
        f"{replace(claim, written=None)} averages kin and strangers. For one audience, {kin} and {stranger}."
    )


def is_share(claim: Claim, games: tuple[Game, ...]) -> bool:
    """Whether its value lies between 0 and 1. A meme's does, unless a step is asked for."""
    column = columns(games).get(claim.subject)
    return not claim.is_step and (column is None or column.is_share)


def evaluate(claim: str | Claim, record: Record) -> float:
    """The claim's value in a run. It is NaN if the measure is empty there."""
    claim = read_claim(claim)
    check_claim(claim, record.parameters, [each.name for each in record.invented])
    return _statistic(claim, series_in(claim, record))


def evaluate_tables(claim: Claim, steps: pd.DataFrame, memes: pd.DataFrame, sizes: tuple[int, int]) -> float:
    """The same from a run's two tables and the sizes of its societies, for a claim that has been checked."""
    return _statistic(claim, series_of(claim, steps, memes, sizes))


def _statistic(claim: Claim, series: NDArray[np.float64]) -> float:
    first, last = claim.window(len(series) - 1)
    values = series[first : last + 1]
    present = values[~np.isnan(values)]
    if not len(present):
        return math.nan
    if claim.statistic in ("at", "mean", "late"):
        return math.fsum(present) / len(present)
    place = int(np.nanargmax(values) if claim.is_peak else np.nanargmin(values))
    return float(first + place if claim.is_step else values[place])


def series_in(claim: Claim, record: Record) -> NDArray[np.float64]:
    """The claim's subject at every step. An invented meme that has no rows is counted among the agents."""
    if claim.subject not in {each.name for each in record.invented}:
        for game in record.parameters.games:
            if claim.subject not in game.places and (place := game.place_of(claim.subject)):
                return _counted_series(claim, record, Slot(game, game.loci[place[0]]), place[1])
    return series_of(claim, record.steps, record.memes, record.graph.sizes)


def _counted_series(claim: Claim, record: Record, slot: Slot, meme: int) -> NDArray[np.float64]:
    if len(record.snapshots) < len(record.steps):
        raise InputError(
            f"The meme {quoted(claim.subject)} never held {TAKES_HOLD:.0%} of an audience, and this run is "
            "too large for its agents to be kept at every step. So its record counts it only among "
            f"“{OTHER}”."
        )
    assert record.graph.society is not None
    among = np.isin(
        record.graph.society, [n for n, side in enumerate(SOCIETIES) if claim.society in (None, side)]
    )
    slots = [slot._replace(audience=each) for each in AUDIENCES if claim.audience in (None, each)]
    holders = [
        sum(np.count_nonzero(meme_numbers(record, each, snapshot)[among] == meme) for each in slots)
        for snapshot in record.snapshots
    ]
    return np.array(holders) / (int(among.sum()) * len(slots) or np.nan)


def series_of(
    claim: Claim, steps: pd.DataFrame, memes: pd.DataFrame, sizes: tuple[int, int]
) -> NDArray[np.float64]:
    """The same from a run's two tables, which must have the subject."""
    if claim.subject in steps.columns:
        return steps[claim.subject].to_numpy(float)
    rows = memes[memes["meme"] == claim.subject]
    if rows.empty and claim.subject.startswith(f"{OTHER}_"):
        rows = memes[memes["locus"] == claim.subject.removeprefix(f"{OTHER}_")]
        listed = takewhile(lambda name: name != OTHER, rows["meme"])  # they come first
        rows = rows[~rows["meme"].isin(list(listed))]
    if rows.empty:
        raise InputError(
            f"This record was saved before Memetics measured {claim.subject}, which cannot be worked out "
            "from its tables. Give its token in place of the record, and the run is made again."
        )
    return _meme_series(claim, rows, len(steps), sizes)


def settle(claim: str | Claim, record: Record, decimals: int | None = None) -> Claim:
    """The claim with its value written in. A value that was written already must be right."""
    claim = read_claim(claim)
    written = settled_value(claim, claim.written, evaluate(claim, record), 0 if claim.is_whole else decimals)
    return replace(claim, written=written)


def settled_value(claim: object, written: str | None, value: float, decimals: int | None) -> str:
    """The value to write for a claim of any kind."""
    if math.isnan(value):
        raise InputError(f"{quoted(claim)} has no value: that measure is empty there, as a share of nothing.")
    if written is None:
        return write_number(value, decimals)
    if not agrees(written, value):
        raise InputError(
            f"{quoted(claim)} is wrong. The value is {write_number(value, decimals_of(written))}."
        )
    return written


def _read_when(word: str | None, first: str | None, last: str | None) -> tuple[str, int | None, int | None]:
    if word in ("end", "late"):
        if first is not None:
            raise InputError(f"{quoted(word)} takes no steps after it.")
        return "at" if word == "end" else word, None, None
    if word is not None and word not in _STATISTICS:
        raise unknown("statistic", word, (*_STATISTICS, "end", "late"))
    if first is None:
        return str(word), None, None
    if last is None:
        if word:
            raise InputError(f"A window has two ends, as in {word}:100-200.")
        return "at", int(first), None
    if last != "end" and int(last) < int(first):
        raise InputError(f"The window runs backwards. Write {last}-{first}.")
    return word or "mean", int(first), None if last == "end" else int(last)


def read_qualifiers(words: list[str]) -> tuple[str | None, str | None]:
    """The society and the audience among the words that follow a meme."""
    words = [word.replace("strangers", "stranger") for word in words]
    for word in words:
        if word not in (*SOCIETIES, *AUDIENCES):
            raise unknown("society or audience", word, (*SOCIETIES, *AUDIENCES))
    societies, audiences = ([word for word in words if word in kind] for kind in (SOCIETIES, AUDIENCES))
    if len(societies) > 1 or len(audiences) > 1:
        raise InputError("A meme takes at most one society and one audience, as in guard/a/kin.")
    return next(iter(societies), None), next(iter(audiences), None)


def _meme_series(claim: Claim, rows: pd.DataFrame, steps: int, sizes: tuple[int, int]) -> NDArray[np.float64]:
    """Worked out from whole numbers of holders, so that equal shares are equal to the last bit."""
    holders, slots = np.zeros(steps), 0
    for society, size in zip(SOCIETIES, sizes, strict=True):
        for audience in AUDIENCES:
            if size and claim.society in (None, society) and claim.audience in (None, audience):
                cell = rows[(rows["society"] == society) & (rows["audience"] == audience)]
                np.add.at(holders, cell["step"].to_numpy(), np.rint(cell["share"].to_numpy(float) * size))
                slots += size
    return holders / (slots or np.nan)
