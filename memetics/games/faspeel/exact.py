"""The exact expectations of a round: the same rules, summed over chance.

Scores never fall, so probability can be pushed forward in their order. Scores at which both players' memes
answer alike make one *standing*, and the play from one Bump to the next is worked out once for each standing.

The turn limit plays no part. Answers change only at a Bump, so strategies reach the next in six turns at most
(a shuffle and a flip each, a move Near and the Bump), and a round has fewer Bumps than twice the target.
Where a clash may score nothing, the limit is so high that the chance of reaching it is negligible.

Only + − × are used, in a fixed order, so every machine gets the same bits.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from memetics.core.compiling import large_rule, rule
from memetics.games.faspeel.book import page_size
from memetics.games.faspeel.house import HouseRules
from memetics.games.faspeel.memes import (
    BABBLE,
    Strategy,
    answer_on,
    answers_of,
    decide,
    place_on_page,
    remember,
    withdraws,
)
from memetics.games.faspeel.rounds import NO_BUMPS, BumpCounts, Ending, count_bump, ending_of
from memetics.games.faspeel.rules import (
    BUMP,
    EVERY_LUCK,
    Player,
    Table,
    act,
    chance_of,
    every_set_up,
    scores_below,
    seated,
    showing,
    view_of,
)

# What `expect` gives. The last two are the chances that a seat gets through the round undeceived.
QUANTITIES = (*Ending._fields, *BumpCounts._fields, "undeceived_a", "undeceived_b")
_FIRST_TALLY = len(Ending._fields)
_FIRST_UNDECEIVED = _FIRST_TALLY + len(BumpCounts._fields)

_SET_UPS = 8
_PLAYER_CODES = 2 * 3 * 3 * 3 * 2 * 2
_NEGLIGIBLE = 2.0**-80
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
    starts: list[int]  # where the legs of each (position, standing) start, and lastly where they end


@rule
def answers_at(strategy: Strategy, score: int, other_score: int) -> int:
    """All that a strategy's memes answer at these scores, misled or not, as one number of 12 bits."""
    packed = 0
    for misled in (False, True):
        place = place_on_page(strategy.target, misled, score, other_score)
        for page in (strategy.aim, strategy.signal, strategy.trust):
            packed = 4 * packed + answer_on(page, strategy.answers, place)
    return packed


@large_rule
def _standings(a: Strategy, b: Strategy, standing: NDArray[np.int64]) -> list[tuple[int, int]]:
    """Fill in the standing of each pair of scores, and give a pair for each standing.

    Behind, level and ahead are always kept apart, and come first. That fixes the order of every sum.
    """
    pairs = [(0, 1), (0, 0), (1, 0)] if a.target > 1 else [(0, 0)]
    kinds = [_kind(a, b, score_a, score_b) for score_a, score_b in pairs]
    for score_a in range(a.target):
        for score_b in range(a.target):
            kind = _kind(a, b, score_a, score_b)
            if kind not in kinds:
                kinds.append(kind)
                pairs.append((score_a, score_b))
            standing[score_a, score_b] = kinds.index(kind)
    return pairs


@large_rule
def _kind(a: Strategy, b: Strategy, score_a: int, score_b: int) -> int:
    lead = 0 if score_a < score_b else 1 if score_a == score_b else 2
    return (answers_at(a, score_a, score_b) << 14) + (answers_at(b, score_b, score_a) << 2) + lead


@large_rule
def _temper(strategy: Strategy, house: HouseRules) -> tuple[bool, bool]:
    """Whether being misled ever changes an answer, and whether the strategy always babbles."""
    answers, half = strategy.answers, page_size(house) // 2
    minds, babbles = False, True
    for place in range(half):
        for page in (strategy.aim, strategy.signal, strategy.trust):
            minds = minds or answer_on(page, answers, place) != answer_on(page, answers, half + place)
        for misled in (0, half):
            babbles = babbles and answer_on(strategy.signal, answers, misled + place) == BABBLE
    return minds, babbles


@rule
def with_scores(table: Table, score_a: int, score_b: int) -> Table:
    """The table with these scores for seats 0 and 1."""
    mover, other = table.mover, table.other
    own, others = (score_a, score_b) if table.seat == 0 else (score_b, score_a)
    mover, other = (
        showing(mover, mover.show, own - mover.score),
        showing(other, other.show, others - other.score),
    )
    return Table(mover, other, table.near, table.seat, table.house)


@rule
def _code(player: Player) -> int:
    message = ((player.cover + 1) * 3 + player.meant + 1) * 3 + player.secret + 1
    return ((message * 2 + player.show) * 2 + player.misled) * 2 + player.babbled


@rule
def _until_bump(
    start: Table, a: Strategy, b: Strategy, tempers: tuple[tuple[bool, bool], ...], slip: float
) -> list[tuple[float, Table, BumpCounts]]:
    """Every way to the table after the next Bump, or to a withdrawal, with its chance and its tally."""
    ends = []
    waiting, one, two = [(1.0, start)], answers_of(a, start, 0), answers_of(b, start, 1)
    while len(waiting):
        so_far, table = waiting.pop()
        mover, other = (one, two) if table.seat == 0 else (two, one)
        view, tally = view_of(table), NO_BUMPS
        if withdraws(mover, view):
            ends.append((so_far, table, tally))
            continue
        move = decide(mover, view)
        minds, babbles = tempers[table.seat]
        if move.action == BUMP:
            tally = count_bump(tally, table, mover, other)
            if minds:  # for the rest, it would only double the states
                table = remember(mover, table)
        own_slip = 0.0 if babbles else slip  # a fair toss that may slip is still a fair toss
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
def _chain(
    a: Strategy, b: Strategy, house: HouseRules, standings: list[tuple[int, int]], slip: float
) -> Chain:
    """Find every position that this pair can reach. The set-ups come first."""
    positions, tempers = every_set_up(house), (_temper(a, house), _temper(b, house))
    # 0 until a position is found, since no Bump leads to a set-up.
    numbers = np.zeros((2, _PLAYER_CODES, _PLAYER_CODES), np.int16)
    legs, starts = [], [0]
    done = 0
    while done < len(positions):
        for score_a, score_b in standings:
            for chance, after, tally in _until_bump(
                with_scores(positions[done], score_a, score_b), a, b, tempers, slip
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
def _flow(
    chain: Chain, standing: NDArray[np.int64], ends: NDArray[np.float64], visits: NDArray[np.float64]
) -> None:
    """Push the probability through a round. Fills in where it ends, and how often each state is met."""
    target, standings = len(standing), standing.max() + 1
    positions = len(visits) // standings
    mass = np.zeros((target, target, positions, 3))
    for position in range(_SET_UPS):
        for part in range(3):
            mass[0, 0, position, part] = 1 / _SET_UPS
    for score_a in range(target):
        for score_b in range(target):
            left = 1.0
            while left > _NEGLIGIBLE:  # once, unless a Bump can score nothing
                left = 0.0
                for position in range(positions):
                    if mass[score_a, score_b, position, _ALL]:
                        state = position * standings + standing[score_a, score_b]
                        visits[state] += mass[score_a, score_b, position, _ALL]
                        left += _push(chain, state, mass, ends, score_a, score_b, position)


@rule
def _push(
    chain: Chain,
    state: int,
    mass: NDArray[np.float64],
    ends: NDArray[np.float64],
    score_a: int,
    score_b: int,
    position: int,
) -> float:
    """Move one state's probability along its legs. Gives how much of it stays at the same scores."""
    here = mass[score_a, score_b, position, _ALL]
    undeceived_a = mass[score_a, score_b, position, _UNDECEIVED_A]
    undeceived_b = mass[score_a, score_b, position, _UNDECEIVED_B]
    for part in range(3):
        mass[score_a, score_b, position, part] = 0
    staying = 0.0
    for number in range(chain.starts[state], chain.starts[state + 1]):
        leg = chain.legs[number]
        a, b = score_a + leg.points_a, score_b + leg.points_b
        into, at = (ends, 0) if leg.position == _STALL or max(a, b) >= len(mass) else (mass, leg.position)
        into[a, b, at, _ALL] += leg.chance * here
        into[a, b, at, _UNDECEIVED_A] += 0.0 if leg.tally.deceptions_by_b else leg.chance * undeceived_a
        into[a, b, at, _UNDECEIVED_B] += 0.0 if leg.tally.deceptions_by_a else leg.chance * undeceived_b
        if leg.position != _STALL and not leg.points_a + leg.points_b:
            staying += leg.chance * here
    return staying


def expect(a: Strategy, b: Strategy, house: HouseRules, slip: float) -> NDArray[np.float64]:
    """The expectation of each of QUANTITIES, in one round between two strategies that have no Python."""
    standing, scores = np.zeros((house.target, house.target), np.int64), scores_below(house)
    chain = _chain(a, b, house, _standings(a, b, standing), slip)
    ends, visits = np.zeros((scores, scores, 1, 3)), np.zeros(len(chain.starts) - 1)
    _flow(chain, standing, ends, visits)
    means, any_table = np.zeros(len(QUANTITIES)), every_set_up(house)[0]
    for score_a in range(scores):
        for score_b in range(scores):
            if ends[score_a, score_b, 0, _ALL]:
                for place, value in enumerate(ending_of(with_scores(any_table, score_a, score_b))):
                    means[place] += ends[score_a, score_b, 0, _ALL] * value
                means[_FIRST_UNDECEIVED] += ends[score_a, score_b, 0, _UNDECEIVED_A]
                means[_FIRST_UNDECEIVED + 1] += ends[score_a, score_b, 0, _UNDECEIVED_B]
    for state in range(len(visits)):
        for number in range(chain.starts[state], chain.starts[state + 1]):
            leg = chain.legs[number]
            for place, value in enumerate(leg.tally):
                means[_FIRST_TALLY + place] += visits[state] * leg.chance * value
    return means
