"""A round as a chain of legs, each of which the rules work out once and a table then holds.

A leg is the turns up to and including the next Bump, or the next turn that uses luck. Its course depends only
on the coins and on what the two players' memes answer, and not on the scores or on who the players are. So a
default run needs some 35,000 of them.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from memetics.core.compiling import index, large_rule, rule
from memetics.games.faspeel.house import HouseRules
from memetics.games.faspeel.memes import Answers, decide, remember, withdraws
from memetics.games.faspeel.rounds import NO_BUMPS, count_bump, draw_luck, last_turn
from memetics.games.faspeel.rules import BUMP, Luck, Player, Table, act, chance_of, seated, view_of

# A position is a whole number. From its lowest bit it has the coins, the two scores, who has been misled,
# whether the round has stalled, and the turn. An outcome has the new coins, the points, who was misled, and
# then a bit for each count of a Bump.
_PLAYER_BITS, _SCORE_BITS = 8, 9
_SCORES_AT = 2 * _PLAYER_BITS + 2
_MISLED_AT = _SCORES_AT + 2 * _SCORE_BITS
_TURN_AT = _COUNTS_AT = _MISLED_AT + 3
_COINS, _MISLED, _STALLED = (1 << _SCORES_AT) - 1, 3 << _MISLED_AT, 4 << _MISLED_AT
# A score is counted from the target below this, so that it sets this bit when it reaches the target.
_AT_TARGET = 1 << _SCORE_BITS - 1
_BOTH_SCORES = (1 | 1 << _SCORE_BITS) << _SCORES_AT

_ANSWER_BITS = 7
_NAME_BITS = 2 * _ANSWER_BITS + _SCORES_AT + 1
_SLOT_BITS, _ROW_BITS, _TURN_BITS = 19, 18, 3
_NEVER = (1 << _TURN_BITS) - 1  # in place of the turns before a leg's last: the round stalls
_TOSSES = 4  # the outcomes in a row. With slips, a leg has two rows.
_NO_LUCK = Luck(0, 0, False)


class Legs(NamedTuple):
    """The legs that have been needed so far. It starts afresh when it is full."""

    slots: NDArray[np.int64]  # a hash table of legs: each one's name, row and turns before the last
    outcomes: NDArray[np.int64]  # (row, tosses), flat
    rows: NDArray[np.int64]  # how many are in use


def new_legs() -> Legs:
    """An empty table, for one thread and one set of house rules."""
    sizes = 1 << _SLOT_BITS, _TOSSES << _ROW_BITS, 1
    return Legs._make(np.zeros(size, np.int64) for size in sizes)


@rule
def first_position(table: Table) -> int:
    """A round's first table as a number."""
    return _as_outcome(table) + _no_points(table.house)


@rule
def _no_points(house: HouseRules) -> int:
    return (_AT_TARGET - house.target) * _BOTH_SCORES


@rule
def _as_outcome(table: Table) -> int:
    a, b = seated(table)
    coins = ((_coins_of(a) << _PLAYER_BITS | _coins_of(b)) * 2 + table.near) * 2 + table.seat
    return (2 * b.misled + a.misled) << _MISLED_AT | (b.score << _SCORE_BITS | a.score) << _SCORES_AT | coins


@rule
def _coins_of(player: Player) -> int:
    stack = ((player.cover + 1) * 4 + player.meant + 1) * 4 + player.secret + 1
    return (stack * 2 + player.show) * 2 + player.babbled


@rule
def table_at(position: int, house: HouseRules) -> Table:
    a, b = player_at(position, house, 0), player_at(position, house, 1)
    near = position & 2 != 0
    return Table(b, a, near, 1, house) if position & 1 else Table(a, b, near, 0, house)


@rule
def player_at(position: int, house: HouseRules, seat: int) -> Player:
    coins, misled = position >> 2 + _PLAYER_BITS * (1 - seat), position >> _MISLED_AT + seat & 1 != 0
    score = (position >> _SCORES_AT + _SCORE_BITS * seat & 2 * _AT_TARGET - 1) - _AT_TARGET + house.target
    cover, meant, secret = (coins >> 6 & 3) - 1, (coins >> 4 & 3) - 1, (coins >> 2 & 3) - 1
    return Player(coins >> 1 & 1, cover, meant, secret, score, misled, coins & 1 != 0)


@rule
def goes_on(position: int) -> bool:
    """Whether the round is neither over nor stalled."""
    return position & (_AT_TARGET * _BOTH_SCORES | _STALLED) == 0


@rule
def as_number(answers: Answers) -> int:
    """It is from 1 to 127."""
    return (((4 + answers.trust) * 4 + answers.signal) * 2 + answers.aim) * 2 + answers.code


@rule
def _answers_in(number: int) -> Answers:
    return Answers(number >> 1 & 1, number >> 2 & 3, number >> 4 & 3, number & 1)


@rule
def name_of_leg(position: int, answers_a: int, answers_b: int, can_slip: bool) -> int:
    """All that the leg from a position depends on. The answers are numbers."""
    return ((answers_a << _ANSWER_BITS | answers_b) << _SCORES_AT | position & _COINS) * 2 + can_slip


@rule
def hashed(number: int, bits: int) -> int:
    """So many bits, from the number's lowest 32. Vector instructions can multiply those."""
    return ((number & 0xFFFFFFFF) * 0x61C88647 & 0xFFFFFFFF) >> 32 - bits


@rule
def slot_of(name: int) -> int:
    """Where to look first for a leg."""
    return hashed(name >> 1, _SLOT_BITS)


@rule
def is_named(leg: int, name: int) -> bool:
    return leg >> _ROW_BITS + _TURN_BITS & (1 << _NAME_BITS) - 1 == name


@rule
def make_room_for_legs(legs: Legs, more: int) -> bool:
    """Forget all the legs, unless so many more fit beside them. Says whether it did."""
    is_full = legs.rows[0] + 2 * more > 1 << _ROW_BITS
    if is_full:
        legs.slots[:] = legs.rows[0] = 0
    return is_full


@rule
def draw_outcome(leg: int, position: int, slip: float, key: int) -> int:
    """Where the table has the outcome of a leg, in the round that has this key."""
    return _place_of(leg, draw_luck(key, _last_turn_of(leg, position), slip))


@rule
def after_leg(leg: int, position: int, outcome: int, house: HouseRules) -> tuple[int, int]:
    """The next position, and a bit for each count of the leg's Bump."""
    turn, scores = _last_turn_of(leg, position), position & (1 << _MISLED_AT) - 1 - _COINS
    after = turn + 1 << _TURN_AT | position & _MISLED | scores + (outcome & (1 << _COUNTS_AT) - 1)
    is_run = goes_on(position) & (leg & _NEVER != _NEVER) & (turn < last_turn(house))
    return (after, outcome >> _COUNTS_AT & 255) if is_run else (position | _STALLED, 0)


@rule
def _last_turn_of(leg: int, position: int) -> int:
    return (position >> _TURN_AT & 0xFFFFFF) + (leg & _NEVER)


@rule
def _place_of(leg: int, luck: Luck) -> int:
    row = leg >> _TURN_BITS & (1 << _ROW_BITS) - 1
    return index((row + luck.slips) * _TOSSES + luck.toss + 2 * luck.other_toss)


@large_rule
def find_leg(legs: Legs, name: int, house: HouseRules) -> int:
    """The leg with this name, worked out if it is new. It is then at hand."""
    first = slot = slot_of(name)
    while legs.slots[slot] and not is_named(legs.slots[slot], name):
        slot = slot + 1 & (1 << _SLOT_BITS) - 1
    leg = legs.slots[slot]
    if not leg:
        leg = (name << _ROW_BITS | legs.rows[0]) << _TURN_BITS
        leg |= _work_out(legs.outcomes, leg, name, house)
        legs.rows[0] += 1 + (name & 1)
    legs.slots[slot] = legs.slots[first]
    legs.slots[first] = leg
    return leg


@rule
def _work_out(outcomes: NDArray[np.int64], leg: int, name: int, house: HouseRules) -> int:
    """Play a leg by the rules, from scores of 0, and write its outcomes. Gives the turns before its last.

    Each player shuffles and flips once at most, so with the step that brings them near they are five at most.
    """
    can_slip, players = name & 1, name >> _SCORES_AT + 1
    a, b = _answers_in(players >> _ANSWER_BITS), _answers_in(players)
    table = table_at(name >> 1 & _COINS | _no_points(house), house)
    for turn in range(_NEVER):
        mover, other = (a, b) if table.seat == 0 else (b, a)
        if withdraws(mover, view_of(table)):
            break
        move, counts = decide(mover, view_of(table)), 0
        if move.action == BUMP:
            for number, count in enumerate(count_bump(NO_BUMPS, table, mover, other)):
                counts |= count << _COUNTS_AT + number
            table = remember(mover, table)
        elif chance_of(_NO_LUCK, table, move, can_slip / 2) == 1:
            table = act(table, move, _NO_LUCK)
            continue
        for number in range(_TOSSES << can_slip):
            luck = Luck(number & 1, number >> 1 & 1, number >> 2 != 0)
            outcomes[_place_of(leg, luck)] = counts | _as_outcome(act(table, move, luck))
        return turn
    return _NEVER
