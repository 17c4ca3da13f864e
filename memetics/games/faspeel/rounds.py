"""A round between two strategies, with its draws and with what an onlooker counts at each Bump."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from memetics.core.compiling import rule
from memetics.core.randomness import branch, happens
from memetics.games.encounter import half_wins, together
from memetics.games.faspeel.house import HouseRules
from memetics.games.faspeel.memes import (
    BELIEVE,
    IGNORE,
    Answers,
    Strategy,
    answers_of,
    decide,
    in_code,
    predicted,
    remember,
    stance,
    withdraws,
)
from memetics.games.faspeel.rules import (
    BUMP,
    SET_UP_TURNS,
    Luck,
    Move,
    Table,
    act,
    is_match,
    is_over,
    most_turns,
    seated,
    set_up,
    simply,
    view_of,
)


class BumpCounts(NamedTuple):
    """Counts of Bumps."""

    bumps: int
    matches: int
    lies: int
    deceptions_by_a: int  # by seat 0
    deceptions_by_b: int
    misunderstandings: int
    truths: int  # the Cover was true, read in its owner's code
    beliefs: int  # the bumper took the Cover at its word


class Ending(NamedTuple):
    """How a round ended for seats a and b."""

    score_a: int
    score_b: int
    win_a: int
    win_b: int
    draw: int
    stalled: int
    both_ten: int  # both reached the target
    together: int  # out of the target


NO_BUMPS = BumpCounts(0, 0, 0, 0, 0, 0, 0, 0)
_STALL = -1  # in place of an action


@rule
def draw_set_up(key: int, house: HouseRules) -> Table:
    """The start of the round that is played under `key`."""
    tosses = branch(key, 0)
    return set_up(tosses & 1, tosses >> 1 & 1, tosses >> 2 & 1, house)


@rule
def draw_luck(key: int, turn: int, slip: float) -> Luck:
    """The luck of one turn of that round. Turns 0 and 1 are the set-up's."""
    tosses = branch(key, 2 * turn + 1)
    return Luck(tosses & 1, tosses >> 1 & 1, happens(key, 2 * turn + 2, slip))


@rule
def count_bump(tally: BumpCounts, table: Table, bumper: Answers, bumpee: Answers) -> BumpCounts:
    """The tally with the Bump that the mover is about to make."""
    view, message = view_of(table), table.other
    taken = stance(bumper, view)
    speaks = not message.babbled
    lie = speaks and in_code(bumpee.code, message.meant) != message.secret
    fooled = taken != IGNORE and predicted(bumper, view) != message.secret
    garbled = bumper.code != bumpee.code or message.cover != message.meant
    return BumpCounts(
        tally.bumps + 1,
        tally.matches + is_match(table.mover, message),
        tally.lies + lie,
        tally.deceptions_by_a + (lie and fooled and table.seat == 1),
        tally.deceptions_by_b + (lie and fooled and table.seat == 0),
        tally.misunderstandings + (fooled and speaks and garbled and not lie),
        tally.truths + (in_code(bumpee.code, message.cover) == message.secret),
        tally.beliefs + (taken == BELIEVE),
    )


@rule
def play_round(
    a: Strategy, b: Strategy, house: HouseRules, slip: float, key: int
) -> tuple[Table, BumpCounts]:
    """The last table of a round, and its tally. The round is stalled unless that table `is_over`."""
    table, tally = draw_set_up(key, house), NO_BUMPS
    turn = 0
    while not is_over(table):
        one, two = answers_of(a, table, 0), answers_of(b, table, 1)
        mover, other = (one, two) if table.seat == 0 else (two, one)
        table, turn, move = _until_bump(table, mover, other, slip, key, turn)
        if move.action == _STALL:
            break
        bumper, bumpee = (one, two) if table.seat == 0 else (two, one)
        tally = count_bump(tally, table, bumper, bumpee)
        table = act(remember(bumper, table), move, draw_luck(key, turn, slip))
        turn += 1
    return table, tally


@rule
def _until_bump(
    table: Table, mover: Answers, other: Answers, slip: float, key: int, turn: int
) -> tuple[Table, int, Move]:
    """The table and the turn at which someone is about to Bump, or the round stalls."""
    while True:  # With a turn for each in one pass, compiled code need not swap them, which is slow.
        move = _next_move(mover, table, turn)
        if move.action == BUMP or move.action == _STALL:
            return table, turn, move
        table = act(table, move, draw_luck(key, turn, slip))
        move = _next_move(other, table, turn + 1)
        if move.action == BUMP or move.action == _STALL:
            return table, turn + 1, move
        table = act(table, move, draw_luck(key, turn + 1, slip))
        turn += 2


@rule
def _next_move(mover: Answers, table: Table, turn: int) -> Move:
    view = view_of(table)
    is_stalled = turn == last_turn(table.house) or withdraws(mover, view)
    return simply(_STALL) if is_stalled else decide(mover, view)


@rule
def last_turn(house: HouseRules) -> int:
    """The turn at which a round stalls."""
    return SET_UP_TURNS + most_turns(house)


@rule
def ending_of(table: Table) -> Ending:
    """What a round's last table comes to. Nobody wins or draws a stalled round."""
    a, b = seated(table)
    over = is_over(table)
    halves = half_wins(a.score, b.score)
    shared = together(a.score, b.score, table.house.target)
    return Ending(
        a.score,
        b.score,
        int(over and halves == 2),
        int(over and halves == 0),
        int(over and halves == 1),
        int(not over),
        int(shared == table.house.target),
        shared,
    )


def reported(values: Mapping[str, Any], target: int) -> dict[str, Any]:
    """What a duel reports, from the fields of an Ending and a BumpCounts. They may be means, or arrays."""
    shown = {name: values[name] for name in (*Ending._fields, *BumpCounts._fields)}
    shown["together"] = values["together"] / target
    shown["deceptions"] = values["deceptions_by_a"] + values["deceptions_by_b"]
    return shown
