"""The fast engine's loops for a game whose rules are `Expectations`, where a bout only looks things up."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from memetics.core.compiling import index, large_rule, rule
from memetics.dynamics.bout import Earnings, GameBuffers
from memetics.dynamics.settings import Settings
from memetics.dynamics.state import KIN, State, degree
from memetics.dynamics.tally import EARNED, HOW_MANY, Tally
from memetics.games.encounter import blend

# A kind's entries. The last two have one for each seat.
_HAS_MET, _TIMES, _EARNED, _DECEIVED, _WIDTH = 0, 1, 2, 4, 6


class Meetings(NamedTuple):
    """The kinds of pair that have met in a bout. Each is worked out and counted only once."""

    kinds: NDArray[np.int64]  # (place): both agents' strategies and societies, as one number
    entries: NDArray[np.int64]  # _WIDTH for each kind


class _Pair(NamedTuple):
    first: int  # the strategies
    second: int
    side: int  # the societies
    other_side: int


def new_meetings(strategies: int) -> Meetings:
    """Room for a game with so many strategies."""
    kinds = 4 * strategies**2
    return Meetings(np.zeros(kinds, np.int64), np.zeros(_WIDTH * kinds, np.int64))


@large_rule
def look_up_range(
    state: State,
    settings: Settings,
    buffers: GameBuffers,
    earnings: Earnings,
    tally: Tally,
    meetings: Meetings,
    thread: int,
    start: int,
    stop: int,
) -> None:
    """What `play_range` does, to the same result."""
    earned, ties, met = earnings.earned[thread, index(buffers.game)], len(state.ties), 0
    for tie in range(start, min(stop, ties)):
        met = meet(state, settings, buffers, state.memes, earned, meetings, met, index(tie), 1)
    book_meetings(settings, buffers, tally, meetings, met)
    for agent in range(max(start, ties) - ties, stop - ties):
        meet_itself(state, settings, buffers, state.memes, earned, tally, agent, 1)


@rule
def meet(
    state: State,
    settings: Settings,
    buffers: GameBuffers,
    memes: NDArray[np.int16],
    earned: NDArray[np.int64],
    meetings: Meetings,
    met: int,
    tie: int,
    times: int,
) -> int:
    """Pay a tie's two agents, or with `times` of −1 take that back. Gives how many kinds have met by now."""
    table: Any = buffers.rules
    game, strategies, entries = index(buffers.game), len(table.counts), meetings.entries
    one, other = index(state.ties.flat[2 * tie]), index(state.ties.flat[2 * tie + 1])
    side, other_side = index(state.society[one]), index(state.society[other])
    audience = side ^ other_side
    kind = (memes[one, game, audience] * strategies + memes[other, game, audience]) * 4
    kind += side * 2 + other_side
    at = index(kind * _WIDTH)
    if not entries[at + _HAS_MET]:
        meetings.kinds[met], entries[at + _HAS_MET] = kind, 1
        met += 1
        pair = _pair_of(kind, strategies)
        for seat in range(2):
            entries[at + _EARNED + seat] = _earnings(settings, table, pair, seat)
            entries[at + _DECEIVED + seat] = table.deceived[pair.first, pair.second, seat]
    entries[at + _TIMES] += times
    earned[one] += times * entries[at + _EARNED]
    earned[other] += times * entries[at + _EARNED + 1]
    if buffers.has_deception and times > 0:
        for seat in range(2):
            state.deceived[game, tie, seat] = entries[at + _DECEIVED + seat]
    return met


@rule
def book_meetings(
    settings: Settings, buffers: GameBuffers, tally: Tally, meetings: Meetings, met: int
) -> None:
    """Move the meetings into a tally."""
    table: Any = buffers.rules
    for kind in meetings.kinds[:met]:
        at = kind * _WIDTH
        for seat in range(2):
            _book(
                settings,
                buffers,
                tally,
                _pair_of(kind, len(table.counts)),
                seat,
                meetings.entries[at + _TIMES],
            )
        meetings.entries[at + _TIMES] = meetings.entries[at + _HAS_MET] = 0


@rule
def meet_itself(
    state: State,
    settings: Settings,
    buffers: GameBuffers,
    memes: NDArray[np.int16],
    earned: NDArray[np.int64],
    tally: Tally,
    agent: int,
    times: int,
) -> None:
    """Pay and book an agent's game with itself, or take that back."""
    if degree(state, agent):
        own, side = index(memes[agent, buffers.game, KIN]), index(state.society[agent])
        earned[agent] += times * _book(settings, buffers, tally, _Pair(own, own, side, side), 0, times)


@rule
def _pair_of(kind: int, strategies: int) -> _Pair:
    return _Pair((kind >> 2) // strategies, (kind >> 2) % strategies, (kind >> 1) & 1, kind & 1)


@rule
def _earnings(settings: Settings, table: Any, pair: _Pair, seat: int) -> int:
    rivalry = settings.rivalry[pair.other_side if seat else pair.side, pair.side ^ pair.other_side]
    at = pair.first, pair.second, seat
    return blend(table.cooperative[at], table.competitive[at], rivalry)


@rule
def _book(settings: Settings, buffers: GameBuffers, tally: Tally, pair: _Pair, seat: int, times: int) -> int:
    """Count one seat of a pair that met so many times. Gives what it earned each time."""
    table: Any = buffers.rules
    society, audience = pair.other_side if seat else pair.side, pair.side ^ pair.other_side
    earned = _earnings(settings, table, pair, seat)
    tally.seats[buffers.game, society, audience, HOW_MANY] += times
    tally.seats[buffers.game, society, audience, EARNED] += times * earned
    for count in range(table.counts.shape[3]):
        tally.counts[buffers.game, society, audience, count] += (
            times * table.counts[pair.first, pair.second, seat, count]
        )
    return earned
