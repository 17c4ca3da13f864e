"""The exact expectations of a round: the same rules, summed over chance.

Every Bump raises a score, so a round never returns to a state that followed a Bump, and probability can be
pushed forward in order of the scores. A built-in meme sees the scores only as behind, level or ahead,
so the play from one Bump to the next is worked out once for each of those three.

The turn limit plays no part. Built-in strategies reach a Bump in six turns at most (a shuffle and a flip
each, a move Near and the Bump), and a round has 19 Bumps at most.

Only + − × are used, in a fixed order, so every machine gets the same bits.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from memetics.core.compiling import large_rule, rule
from memetics.games.faspeel.memes import BABBLE, ONCE, WALK, Strategy, decide, remember, withdraws
from memetics.games.faspeel.rounds import NO_BUMPS, BumpCounts, Ending, count_bump, ending_of
from memetics.games.faspeel.rules import (
    BUMP,
    EVERY_LUCK,
    EVERY_SET_UP,
    SCORES,
    TARGET,
    Player,
    Table,
    act,
    chance_of,
    seated,
    showing,
    view_of,
)

# What `expect` gives. The last two are the chances that a seat gets through the round undeceived.
QUANTITIES = (*Ending._fields, *BumpCounts._fields, "undeceived_a", "undeceived_b")
_FIRST_TALLY = len(Ending._fields)
_FIRST_UNDECEIVED = _FIRST_TALLY + len(BumpCounts._fields)

LEADS = ((0, 1), (0, 0), (1, 0))  # scores that stand for behind, level and ahead
_PLAYER_CODES = 2 * 3 * 3 * 3 * 2
_STALL = -1
_ALL, _UNDECEIVED_A, _UNDECEIVED_B = range(3)  # the probability of a state, and two parts of it


class Leg(NamedTuple):
    """One way in which play can go from a position through the next Bump, or to a stall."""

    chance: float
    position: int  # where it leads, or _STALL
    points_a: int
    points_b: int
    tally: BumpCounts


class Chain(NamedTuple):
    """The legs out of every position. A position is a table without its scores."""

    legs: list[Leg]
    starts: list[int]  # where the legs of each (position, lead) start, and lastly where they end


@rule
def lead_of(score: int, other_score: int) -> int:
    """The place in LEADS that stands for these scores."""
    return 0 if score < other_score else 1 if score == other_score else 2


@rule
def with_scores(table: Table, score_a: int, score_b: int) -> Table:
    """The table with these scores for seats 0 and 1."""
    mover, other = table.mover, table.other
    own, others = (score_a, score_b) if table.seat == 0 else (score_b, score_a)
    mover, other = (
        showing(mover, mover.show, own - mover.score),
        showing(other, other.show, others - other.score),
    )
    return Table(mover, other, table.near, table.seat)


@rule
def _code(player: Player) -> int:
    message = ((player.cover + 1) * 3 + player.meant + 1) * 3 + player.secret + 1
    return (message * 2 + player.show) * 2 + player.misled


@rule
def _until_bump(start: Table, a: Strategy, b: Strategy, slip: float) -> list[tuple[float, Table, BumpCounts]]:
    """Every way to the table after the next Bump, or to a withdrawal, with its chance and its tally."""
    ends = []
    waiting = [(1.0, start)]
    while len(waiting):
        so_far, table = waiting.pop()
        mover, other = (a, b) if table.seat == 0 else (b, a)
        view, tally = view_of(table), NO_BUMPS
        if withdraws(mover, view):
            ends.append((so_far, table, tally))
            continue
        move = decide(mover, view)
        if move.action == BUMP:
            tally = count_bump(tally, table, mover, other)
            if mover.trust == ONCE or mover.trust == WALK:  # for the rest, it would only double the states
                table = remember(mover, table)
        own_slip = 0.0 if mover.signal == BABBLE else slip  # a fair toss that may slip is still a fair toss
        for luck in EVERY_LUCK:
            chance = so_far * chance_of(luck, table, move, own_slip)
            if chance > 0:
                after = act(table, move, luck)
                if move.action == BUMP:
                    ends.append((chance, after, tally))
                else:
                    waiting.append((chance, after))
    return ends


@large_rule
def _chain(a: Strategy, b: Strategy, slip: float) -> Chain:
    """Find every position that this pair can reach. The set-ups come first."""
    positions = list(EVERY_SET_UP)
    numbers = np.zeros(
        (2, _PLAYER_CODES, _PLAYER_CODES), np.int16
    )  # 0 until found: no Bump leads to a set-up
    legs, starts = [], [0]
    done = 0
    while done < len(positions):
        for score_a, score_b in LEADS:
            for chance, after, tally in _until_bump(
                with_scores(positions[done], score_a, score_b), a, b, slip
            ):
                one, two = seated(after)
                place = after.seat, _code(one), _code(two)
                if tally.bumps and numbers[place] == 0:
                    numbers[place] = len(positions)
                    positions.append(after)
                position = int(numbers[place]) if tally.bumps else _STALL
                legs.append(Leg(chance, position, one.score - score_a, two.score - score_b, tally))
            starts.append(len(legs))
        done += 1
    return Chain(legs, starts)


@large_rule
def _flow(chain: Chain, ends: NDArray[np.float64], visits: NDArray[np.float64]) -> None:
    """Push the probability through a round. Fills in where it ends, and how often each state is met."""
    positions = len(visits) // len(LEADS)
    mass = np.zeros((TARGET, TARGET, positions, 3))
    for position in range(len(EVERY_SET_UP)):
        for part in range(3):
            mass[0, 0, position, part] = 1 / len(EVERY_SET_UP)
    for score_a in range(TARGET):
        for score_b in range(TARGET):
            for position in range(positions):
                here = mass[score_a, score_b, position, _ALL]
                if here == 0:
                    continue
                undeceived_a = mass[score_a, score_b, position, _UNDECEIVED_A]
                undeceived_b = mass[score_a, score_b, position, _UNDECEIVED_B]
                state = position * len(LEADS) + lead_of(score_a, score_b)
                visits[state] += here
                for number in range(chain.starts[state], chain.starts[state + 1]):
                    leg = chain.legs[number]
                    a, b = score_a + leg.points_a, score_b + leg.points_b
                    into, at = (
                        (ends, 0) if leg.position == _STALL or max(a, b) >= TARGET else (mass, leg.position)
                    )
                    into[a, b, at, _ALL] += leg.chance * here
                    into[a, b, at, _UNDECEIVED_A] += (
                        0.0 if leg.tally.deceptions_by_b else leg.chance * undeceived_a
                    )
                    into[a, b, at, _UNDECEIVED_B] += (
                        0.0 if leg.tally.deceptions_by_a else leg.chance * undeceived_b
                    )


def expect(a: Strategy, b: Strategy, slip: float) -> NDArray[np.float64]:
    """The expectation of each of QUANTITIES, in one round between two built-in strategies."""
    chain = _chain(a, b, slip)
    ends, visits = np.zeros((SCORES, SCORES, 1, 3)), np.zeros(len(chain.starts) - 1)
    _flow(chain, ends, visits)
    means = np.zeros(len(QUANTITIES))
    for score_a in range(SCORES):
        for score_b in range(SCORES):
            for place, value in enumerate(ending_of(with_scores(EVERY_SET_UP[0], score_a, score_b))):
                means[place] += ends[score_a, score_b, 0, _ALL] * value
            means[_FIRST_UNDECEIVED] += ends[score_a, score_b, 0, _UNDECEIVED_A]
            means[_FIRST_UNDECEIVED + 1] += ends[score_a, score_b, 0, _UNDECEIVED_B]
    for state in range(len(visits)):
        for number in range(chain.starts[state], chain.starts[state + 1]):
            leg = chain.legs[number]
            for place, value in enumerate(leg.tally):
                means[_FIRST_TALLY + place] += visits[state] * leg.chance * value
    return means
