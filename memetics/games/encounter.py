"""The unit of play: an encounter of a few seats, which needs no society around it."""

from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from memetics.core.compiling import index, method, rule

MOST_SEATS = 8  # at a table. Two sides may have more.
MOST_PAIRS = 1024  # that are played at once
PAIRINGS = 4  # of two seats' societies
WRONGED, WARNED = 1, 2  # the bits of what a seat recalls of the other


class Encounter(NamedTuple):
    """Who sits down and how they fare. Every array has a row for each seat, and is used again and again.

    The caller fills in who sits down and what they recall, and sets the rest to zero with `clear`. The game
    adds to the rest.
    """

    strategy: NDArray[np.int64]
    society: NDArray[np.int64]  # 0 or 1; no meme decides by it
    cooperative: NDArray[np.int64]  # the payoff if rivalry were 0, in units of the game's stakes
    competitive: NDArray[np.int64]  # the payoff if rivalry were 1
    deceived: NDArray[np.int64]  # the chance, out of ONE, that this seat was deceived at least once
    counts: NDArray[np.int64]  # (seat, count). What belongs to no one seat is counted at seat 0.
    recalls: NDArray[np.int64]  # WRONGED and WARNED, of the other seat
    misled: NDArray[np.int64]  # 1 if the other seat misled this one


class Rules(Protocol):
    """A game's rules with their settings. The fast engine needs it to be a named tuple."""

    def play(self, encounter: Encounter, seats: int, key: int) -> None:
        """Play one encounter that is `clear`, with every draw made under `key`."""


@method
def play(rules: Rules, encounter: Encounter, seats: int, key: int) -> None:
    """Play one encounter of any game."""
    rules.play(encounter, seats, key)


def new_encounter(counts: int, seats: int = MOST_SEATS) -> Encounter:
    """Room for one encounter of a game that has this many counts."""
    strategy, society, cooperative, competitive, deceived, recalls, misled = np.zeros((7, seats), np.int64)
    tallies = np.zeros((seats, counts), np.int64)
    return Encounter(strategy, society, cooperative, competitive, deceived, tallies, recalls, misled)


class Pairs(NamedTuple):
    """Many encounters of two, for rules that are quicker at playing them together."""

    seats: Encounter  # pair n has seats 2n and 2n + 1. The counts have two rows for each `pairing_of`.
    keys: NDArray[np.int64]  # (pair)
    ties: NDArray[np.int64]  # (pair), for the caller
    room: Any  # for the rules


@method
def play_pairs(rules: Any, pairs: Pairs, many: int) -> None:
    """What `play` does for each of the first so many pairs."""
    rules.play_pairs(pairs, many)


def new_pairs(counts: int, room: Any) -> Pairs:
    """For a game that has this many counts."""
    seats = new_encounter(counts, 2 * MOST_PAIRS)._replace(counts=np.zeros((2 * PAIRINGS, counts), np.int64))
    return Pairs(seats, np.zeros(MOST_PAIRS, np.int64), np.zeros(MOST_PAIRS, np.int64), room)


@rule
def pairing_of(seats: Encounter, pair: int) -> int:
    """The societies of a pair's two seats, as one number."""
    return index(2 * seats.society[index(2 * pair)] + seats.society[index(2 * pair + 1)])


@rule
def clear(encounter: Encounter, seats: int) -> None:
    """Forget the last outcome."""
    for seat in range(seats):
        encounter.cooperative[seat] = encounter.competitive[seat] = encounter.deceived[seat] = 0
        encounter.misled[seat] = 0
        for count in range(encounter.counts.shape[1]):
            encounter.counts[seat, count] = 0


@rule
def together(own: int, other: int, target: int) -> int:
    """The cooperative worth of two scores, out of `target`."""
    return min(own, other, target)


@rule
def half_wins(own: int, other: int) -> int:
    """The competitive worth of two scores, out of 2."""
    return 2 if own > other else 1 if own == other else 0


@rule
def blend(cooperative: int, competitive: int, rivalry: float) -> int:
    """The payoff: (1 − rivalry) · cooperative + rivalry · competitive."""
    return cooperative + int(rivalry * (competitive - cooperative))


class Expectations(NamedTuple):
    """A two-seat game as a table: `Encounter`'s outcomes, for (first strategy, second strategy, seat).

    The counts may be in any one unit, since measures are ratios of them.
    """

    cooperative: NDArray[np.int64]
    competitive: NDArray[np.int64]
    deceived: NDArray[np.int64]
    counts: NDArray[np.int64]

    def play(self, encounter: Encounter, seats: int, key: int) -> None:
        first, second = encounter.strategy[0], encounter.strategy[1]
        for seat in range(2):
            encounter.cooperative[seat] = self.cooperative[first, second, seat]
            encounter.competitive[seat] = self.competitive[first, second, seat]
            encounter.deceived[seat] = self.deceived[first, second, seat]
            for count in range(self.counts.shape[3]):
                encounter.counts[seat, count] = self.counts[first, second, seat, count]
