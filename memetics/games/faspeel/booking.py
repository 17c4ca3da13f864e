"""How rounds enter an encounter: its payoffs, its marks and its counts."""

from memetics.core.arithmetic import ONE
from memetics.core.compiling import index, rule
from memetics.games.encounter import Encounter
from memetics.games.faspeel.game import COUNTS
from memetics.games.faspeel.rounds import BumpCounts, ending_of
from memetics.games.faspeel.rules import Table, seated

ROUNDS, BOTH_TEN, STALLED, WINS, BUMPS, LIES, DECEPTIONS, MISUNDERSTANDINGS, TRUTHS, BELIEFS = range(
    len(COUNTS)
)


@rule
def add_round(encounter: Encounter, first: int, row: int, table: Table, tally: BumpCounts) -> None:
    """Add a round to the seat `first` and the next, and to that `row` of counts and the next.

    The seats' payoffs are sums until `average_rounds`.
    """
    a, b, ending = index(first), index(first + 1), ending_of(table)
    counts, of_b = encounter.counts[index(row)], encounter.counts[index(row + 1)]
    counts[ROUNDS] += 1
    counts[BOTH_TEN] += ending.both_ten
    counts[STALLED] += ending.stalled
    counts[WINS] += ending.win_a
    of_b[WINS] += ending.win_b
    counts[BUMPS] += tally.bumps
    counts[LIES] += tally.lies
    counts[DECEPTIONS] += tally.deceptions_by_a
    of_b[DECEPTIONS] += tally.deceptions_by_b
    counts[MISUNDERSTANDINGS] += tally.misunderstandings
    counts[TRUTHS] += tally.truths
    counts[BELIEFS] += tally.beliefs
    encounter.cooperative[a] += ending.together
    encounter.competitive[a] += 2 * ending.win_a + ending.draw
    encounter.competitive[b] += 2 * ending.win_b + ending.draw
    encounter.deceived[a] |= ONE * (tally.deceptions_by_b > 0)
    encounter.deceived[b] |= ONE * (tally.deceptions_by_a > 0)
    encounter.misled[a] |= seated(table)[0].misled
    encounter.misled[b] |= seated(table)[1].misled


@rule
def average_rounds(encounter: Encounter, first: int, target: int, rounds: int) -> None:
    """Turn the sums of the seat `first` and the next into their mean payoffs."""
    a, b = index(first), index(first + 1)
    encounter.cooperative[a] = encounter.cooperative[b] = _share(encounter.cooperative[a], target * rounds)
    encounter.competitive[a] = _share(encounter.competitive[a], 2 * rounds)
    encounter.competitive[b] = _share(encounter.competitive[b], 2 * rounds)


@rule
def _share(part: int, whole: int) -> int:
    """`fixed`, by the quicker division of floats. That has the same whole part for a `whole` below 2²²."""
    return int((int(part) * ONE + (whole >> 1)) / whole)
