"""The fast engine's loop for a game that can play many ties at once."""

import threading
from functools import lru_cache
from typing import Any

from memetics.core.compiling import index, large_rule, rule
from memetics.dynamics.bout import Earnings, GameBuffers, bout_key, earned_by, encounter_key, playing_key
from memetics.dynamics.genome import strategy_of
from memetics.dynamics.settings import Settings
from memetics.dynamics.state import State
from memetics.dynamics.tally import EARNED, HOW_MANY, Tally
from memetics.games.encounter import MOST_PAIRS, PAIRINGS, Pairs, new_pairs, play_pairs
from memetics.games.interface import Game


def pairs_for(game: Game) -> Pairs:
    """Empty buffers for a game that has `room_for_pairs`."""
    assert game.room_for_pairs
    return new_pairs(len(game.counts), game.room_for_pairs(game))


class _Kept(threading.local):
    """What the rules have worked out serves every later run on the same thread."""

    def __init__(self) -> None:
        self.pairs_for = lru_cache(maxsize=2)(pairs_for)


this_thread = _Kept()


@large_rule
def play_ties(
    state: State,
    settings: Settings,
    buffers: GameBuffers,
    earnings: Earnings,
    tally: Tally,
    pairs: Pairs,
    thread: int,
    step: int,
    start: int,
    stop: int,
) -> None:
    """What `play_range` does for ties, to the same result."""
    bout = bout_key(settings, step)
    for first in range(start, stop, MOST_PAIRS):
        many = _seat(state, buffers, pairs, bout, first, min(first + MOST_PAIRS, stop))
        play_pairs(buffers.rules, pairs, many)
        _book(state, settings, buffers, pairs, earnings, tally, index(thread), many)
    counts: Any = pairs.seats.counts
    for row in range(2 * PAIRINGS):
        sides = row >> 2, row >> 1 & 1
        for count in range(counts.shape[1]):
            tally.counts[buffers.game, sides[row & 1], sides[0] ^ sides[1], count] += counts[row, count]
            counts[row, count] = 0


@rule
def _seat(state: State, buffers: GameBuffers, pairs: Pairs, bout: int, start: int, stop: int) -> int:
    """Gives how many pairs sat down."""
    seats, game, many = pairs.seats, index(buffers.game), 0
    for number in range(start, stop):
        tie, pair = index(number), index(many)
        agents = index(state.ties[tie, 0]), index(state.ties[tie, 1])
        audience = index(state.society[agents[0]] ^ state.society[agents[1]])
        if buffers.side_size and audience:
            state.deceived[game, tie, 0] = state.deceived[game, tie, 1] = 0
            continue
        for end in range(2):
            seat = 2 * pair + end
            seats.society[seat] = state.society[agents[end]]
            seats.strategy[seat] = strategy_of(state.memes, len(state.deceived), agents[end], game, audience)
            seats.recalls[seat] = state.recalls[tie, end] if buffers.remembers else 0
        pairs.ties[pair], pairs.keys[pair] = tie, playing_key(encounter_key(bout, buffers, tie))
        many += 1
    for outcomes in (seats.cooperative, seats.competitive, seats.deceived, seats.misled):
        outcomes[:] = 0
    return many


@rule
def _book(
    state: State,
    settings: Settings,
    buffers: GameBuffers,
    pairs: Pairs,
    earnings: Earnings,
    tally: Tally,
    thread: int,
    many: int,
) -> None:
    seats, game = pairs.seats, index(buffers.game)
    for pair in range(many):
        tie, audience = index(pairs.ties[pair]), index(seats.society[2 * pair] ^ seats.society[2 * pair + 1])
        for end in range(2):
            seat = 2 * pair + end
            agent, society = index(state.ties[tie, end]), index(seats.society[seat])
            earned = earned_by(settings, seats, seat, audience)
            earnings.earned[thread, game, agent] += earned
            if buffers.side_size:
                earnings.tables[thread, game, agent] += 1
            tally.seats[game, society, audience, HOW_MANY] += 1
            tally.seats[game, society, audience, EARNED] += earned
            state.deceived[game, tie, end] = seats.deceived[seat]
            if buffers.remembers:
                state.misled[tie, end] = seats.misled[seat]
