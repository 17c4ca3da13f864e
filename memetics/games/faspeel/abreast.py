"""Many encounters played abreast, a leg of each in turn, with the very draws of `play_round`.

One round alone keeps the processor waiting for each draw and each look at a table. Abreast they overlap. The
loops of a leg either reckon, without a branch so that vector instructions take several lanes at once, or only
fetch, so that many fetches are under way together.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from memetics.core.compiling import index, rule, vector_rule
from memetics.core.randomness import branch
from memetics.games.encounter import MOST_PAIRS, Pairs, pairing_of
from memetics.games.faspeel.book import Book
from memetics.games.faspeel.booking import add_round, average_rounds
from memetics.games.faspeel.house import HouseRules
from memetics.games.faspeel.legs import (
    Legs,
    after_leg,
    draw_outcome,
    find_leg,
    first_position,
    goes_on,
    is_named,
    make_room_for_legs,
    name_of_leg,
    new_legs,
    player_at,
    slot_of,
    table_at,
)
from memetics.games.faspeel.memes import place_on_page
from memetics.games.faspeel.rounds import BumpCounts, draw_set_up
from memetics.games.faspeel.sheets import Sheets, look_up, make_room_for_sheets, new_sheets, sheet_of

_SHEET_BITS, _COUNT_BITS = 32, 16
_SMALL = 0xFFF  # told that scores fit this, vector instructions multiply them in one go
_SPREAD, _ONES = 0x0000200040008001, 0x0001000100010001  # they turn four bits into four counts


class Rounds(NamedTuple):
    """How far some rounds have come."""

    position: NDArray[np.int64]
    first_counts: NDArray[np.int64]  # four of its BumpCounts
    last_counts: NDArray[np.int64]


class Lanes(NamedTuple):
    """The rounds that are being played. Each has a place in each array."""

    rounds: Rounds
    pair: NDArray[np.int64]
    key: NDArray[np.int64]
    sheets: NDArray[np.int64]  # where those of the two seats start
    leg: NDArray[np.int64]  # the next
    name: NDArray[np.int64]  # of that leg
    fetched: NDArray[np.int64]  # first a place in a table, and then what is there


class Track(NamedTuple):
    """What one thread needs, and keeps for a whole run."""

    legs: Legs
    sheets: Sheets
    lanes: Lanes
    ended: Rounds  # by pair


def new_track(house: HouseRules) -> Track:
    """An empty one."""
    rows = list(np.zeros((12, MOST_PAIRS + 8), np.int64))  # 4 kB apart, they would crowd the cache
    return Track(new_legs(), new_sheets(house), Lanes(Rounds(*rows[:3]), *rows[3:9]), Rounds(*rows[9:]))


@rule
def play_abreast(pairs: Pairs, many: int, book: Book, rounds: int, slip: float) -> None:
    """What `play_rounds` does for each of so many pairs, to the same result."""
    track = pairs.room
    for number in range(rounds):
        _line_up(track, pairs, many, book, number)
        lanes = many
        while lanes:
            _look_for_legs(track, lanes, book, slip > 0)
            if 3 * _run_legs(track.legs, track.lanes, lanes, book.house, slip) <= 2 * lanes:
                lanes = _close_ranks(track.lanes, lanes, track.ended)
        _finish(track.ended, pairs, many, book.house)
    for pair in range(many):
        average_rounds(pairs.seats, 2 * pair, book.house.target, rounds)


@rule
def _line_up(track: Track, pairs: Pairs, many: int, book: Book, number: int) -> None:
    seats, lanes = pairs.seats, track.lanes
    make_room_for_sheets(track.sheets, 2 * many)
    for pair in range(many):
        lanes.pair[pair], lanes.key[pair] = pair, branch(pairs.keys[pair], number)
        lanes.rounds.position[pair] = first_position(draw_set_up(lanes.key[pair], book.house))
        lanes.rounds.first_counts[pair] = lanes.rounds.last_counts[pair] = lanes.sheets[pair] = 0
    for at in range(2 * many):
        pair, seat = at >> 1, at & 1
        start = sheet_of(track.sheets, book, seats.strategy[at], lanes.key[pair], seat, seats.recalls[at])
        lanes.sheets[pair] |= start << _SHEET_BITS * seat


@rule
def _places(lanes: Lanes, lane: int, house: HouseRules) -> tuple[int, int]:
    """Where the sheets have the two seats' answers."""
    position, sheets = lanes.rounds.position[lane], lanes.sheets[lane]
    a, b, is_on = player_at(position, house, 0), player_at(position, house, 1), -int(goes_on(position))
    target, score_a, score_b = house.target & _SMALL, a.score & _SMALL, b.score & _SMALL
    return (
        index((sheets & (1 << _SHEET_BITS) - 1) + place_on_page(target, a.misled, score_a, score_b) & is_on),
        index((sheets >> _SHEET_BITS) + place_on_page(target, b.misled, score_b, score_a) & is_on),
    )


@rule
def _look_for_legs(track: Track, many: int, book: Book, can_slip: bool) -> None:
    lanes = track.lanes
    _find_places(lanes, many, book.house)
    _fetch_answers(track.sheets.answers, lanes, many)
    _name_legs(lanes, many, can_slip)
    _fetch(track.legs.slots, lanes.leg, many)
    if _count_missing(lanes, many):
        _find_legs(track, many, book, can_slip)


@vector_rule
def _find_places(lanes: Lanes, many: int, house: HouseRules) -> None:
    for lane in range(many):
        lanes.fetched[lane], lanes.leg[lane] = _places(lanes, lane, house)


@vector_rule
def _fetch_answers(answers: NDArray[np.int8], lanes: Lanes, many: int) -> None:
    for lane in range(many):
        lanes.fetched[lane], lanes.leg[lane] = (
            answers[index(lanes.fetched[lane])],
            answers[index(lanes.leg[lane])],
        )


@vector_rule
def _fetch(table: NDArray[np.int64], places: NDArray[np.int64], many: int) -> None:
    for lane in range(many):
        places[lane] = table[index(places[lane])]


@vector_rule
def _name_legs(lanes: Lanes, many: int, can_slip: bool) -> None:
    for lane in range(many):
        lanes.name[lane] = name_of_leg(
            lanes.rounds.position[lane], lanes.fetched[lane], lanes.leg[lane], can_slip
        )
        lanes.leg[lane] = slot_of(lanes.name[lane])


@vector_rule
def _count_missing(lanes: Lanes, many: int) -> int:
    """How many rounds that go on have fetched another leg than their own. They are given 0."""
    missing = 0
    for lane in range(many):
        is_right = is_named(lanes.leg[lane], lanes.name[lane])
        lanes.leg[lane] = lanes.leg[lane] & -int(is_right) | int(not goes_on(lanes.rounds.position[lane]))
        missing += int(lanes.leg[lane] == 0)
    return missing


@rule
def _find_legs(track: Track, many: int, book: Book, can_slip: bool) -> None:
    lanes = track.lanes
    if make_room_for_legs(track.legs, many):
        lanes.leg[:] = 0
    for lane in range(many):
        if not lanes.leg[lane] and goes_on(lanes.rounds.position[lane]):
            at_a, at_b = _places(lanes, lane, book.house)
            a, b = look_up(track.sheets, book, at_a), look_up(track.sheets, book, at_b)
            name = name_of_leg(lanes.rounds.position[lane], a, b, can_slip)
            lanes.leg[lane] = find_leg(track.legs, name, book.house)


@rule
def _run_legs(legs: Legs, lanes: Lanes, many: int, house: HouseRules, slip: float) -> int:
    """Gives how many rounds go on."""
    _draw_outcomes(lanes, many, slip)
    _fetch(legs.outcomes, lanes.fetched, many)
    return _advance(lanes, many, house)


@vector_rule
def _draw_outcomes(lanes: Lanes, many: int, slip: float) -> None:
    if slip > 0:
        _draw_each(lanes, many, slip)
    else:
        _draw_each(lanes, many, 0.0)  # knowing that, the compiler drops a draw


@rule
def _draw_each(lanes: Lanes, many: int, slip: float) -> None:
    for lane in range(many):
        lanes.fetched[lane] = draw_outcome(
            lanes.leg[lane], lanes.rounds.position[lane], slip, lanes.key[lane]
        )


@vector_rule
def _advance(lanes: Lanes, many: int, house: HouseRules) -> int:
    rounds, going_on = lanes.rounds, 0
    for lane in range(many):
        position, bits = after_leg(lanes.leg[lane], rounds.position[lane], lanes.fetched[lane], house)
        rounds.position[lane] = position
        rounds.first_counts[lane] += (bits & 15) * _SPREAD & _ONES
        rounds.last_counts[lane] += (bits >> 4 & 15) * _SPREAD & _ONES
        going_on += int(goes_on(position))
    return going_on


@rule
def _close_ranks(lanes: Lanes, many: int, ended: Rounds) -> int:
    """Move the rounds that go on into the first lanes. Gives how many they are."""
    rounds, kept = lanes.rounds, 0
    for lane in range(many):
        pair, to = index(lanes.pair[lane]), index(kept)  # the next overwrites this one, unless it is kept
        kept += int(goes_on(rounds.position[lane]))
        ended.position[pair] = rounds.position[to] = rounds.position[lane]
        ended.first_counts[pair] = rounds.first_counts[to] = rounds.first_counts[lane]
        ended.last_counts[pair] = rounds.last_counts[to] = rounds.last_counts[lane]
        lanes.pair[to], lanes.key[to], lanes.sheets[to] = pair, lanes.key[lane], lanes.sheets[lane]
    return kept


@rule
def _finish(ended: Rounds, pairs: Pairs, many: int, house: HouseRules) -> None:
    for pair in range(many):
        first, last = _four_counts(ended.first_counts[pair]), _four_counts(ended.last_counts[pair])
        tally = BumpCounts(first[0], first[1], first[2], first[3], last[0], last[1], last[2], last[3])
        row = 2 * pairing_of(pairs.seats, pair)
        add_round(pairs.seats, 2 * pair, row, table_at(ended.position[pair] & ~1, house), tally)


@rule
def _four_counts(counts: int) -> tuple[int, int, int, int]:
    most = (1 << _COUNT_BITS) - 1
    return counts & most, counts >> 16 & most, counts >> 32 & most, counts >> 48 & most
