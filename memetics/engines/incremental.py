"""Many steps of one looked-up game, in synchronous order, in one compiled call.

Few agents change their memes in a step. So a bout's earnings and counts are kept for the next, and only the
ties of those agents are looked up again. They are whole numbers, so the result is that of a fresh bout.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from memetics.core.compiling import index, large_rule, rule
from memetics.dynamics.bout import (
    Earnings,
    GameBuffers,
    count_lesson,
    count_memes,
    encounters,
    rounded,
    tallied,
)
from memetics.dynamics.schedule import NoEvents, take_step
from memetics.dynamics.settings import Settings
from memetics.dynamics.state import State, degree
from memetics.dynamics.tally import EARNED, HOW_MANY, Tally
from memetics.engines.kernels import copy_into
from memetics.engines.lookup import Meetings, book_meetings, look_up_range, meet, meet_itself
from memetics.engines.strides import learn_together, report

MOST_CHANGED = 0.25  # of the agents. Each tie of theirs is looked up twice, so past this a fresh bout wins.


class Books(NamedTuple):
    """The books of the last bout. The first four are the engine's, and are handed back empty."""

    earnings: Earnings
    tally: Tally
    numbers: NDArray[np.int64]  # the row of which the tally is a view
    meetings: Meetings
    memes: NDArray[np.int16]  # those with which the bout was booked
    changed: NDArray[np.int32]  # room to list the agents who now hold others


def new_books(
    state: State, earnings: Earnings, tally: Tally, numbers: NDArray[np.int64], meetings: Meetings
) -> Books:
    """Books around an engine's empty books."""
    room = np.empty_like(state.memes), np.empty(len(state.society), np.int32)
    return Books(earnings, tally, numbers, meetings, *room)


class Incremental(NamedTuple):
    """An engine for the steps from `first` on."""

    state: State
    settings: Settings
    buffers: GameBuffers
    studying: Any
    books: Books
    first: int

    def remember(self, step: int) -> None:
        pass

    def recall(self, step: int) -> None:
        pass

    def learn(self, step: int) -> None:
        learn_together(self.state, self.settings, self.studying, step)

    def shun(self, step: int) -> None:
        pass

    def play(self, step: int) -> None:
        state, settings, books, agents = self.state, self.settings, self.books, len(self.state.society)
        changed = _list_changed(state, books) if step > self.first else agents
        if changed > MOST_CHANGED * agents:
            _book_afresh(state, settings, self.buffers, books)
        else:
            _book_changes(state, settings, self.buffers, books, changed)
        _pay(state, settings, books)
        _count_lessons(state, books.tally)


def look_up_steps(engine: Incremental, block: Any, steps: int) -> None:
    """What `Engine.stride` does, to the same result."""
    for row in range(steps):
        take_step(engine, NoEvents(), engine.first + row)
        report(engine.state, engine.books.numbers, block, row)
    _empty(engine.books)


@rule
def _empty(books: Books) -> None:
    books.numbers[:] = 0
    books.earnings.earned[0, 0, :] = 0


@rule
def _list_changed(state: State, books: Books) -> int:
    now, booked, changed = state.memes.flat, books.memes.flat, 0
    for agent in range(len(state.society)):
        books.changed[index(changed)] = agent  # the next one overwrites it, unless this one counts
        changed += int((now[2 * agent] != booked[2 * agent]) | (now[2 * agent + 1] != booked[2 * agent + 1]))
    return changed


@large_rule
def _book_afresh(state: State, settings: Settings, buffers: GameBuffers, books: Books) -> None:
    _empty(books)
    last = encounters(state, settings, buffers)
    look_up_range(state, settings, buffers, books.earnings, books.tally, books.meetings, 0, 0, last)
    for agent in range(len(state.society)):
        count_memes(state.memes, books.tally, agent, index(state.society[agent]), 1)
    copy_into(books.memes, state.memes)


@large_rule
def _book_changes(state: State, settings: Settings, buffers: GameBuffers, books: Books, changed: int) -> None:
    met = 0
    for number in range(changed):
        agent = index(books.changed[number])
        met = _book_agent(state, settings, buffers, books, met, agent, -1)
        copy_into(books.memes[agent], state.memes[agent])
        met = _book_agent(state, settings, buffers, books, met, agent, 1)
    book_meetings(settings, buffers, books.tally, books.meetings, met)


@rule
def _book_agent(
    state: State, settings: Settings, buffers: GameBuffers, books: Books, met: int, agent: int, times: int
) -> int:
    """Book an agent's memes and games, or with `times` of −1 take them out. `met` is as for `meet`."""
    earned = books.earnings.earned[0, 0]
    count_memes(books.memes, books.tally, agent, index(state.society[agent]), times)
    for place in range(state.first[agent], state.first[agent + 1]):
        tie = index(state.tie[index(place)])
        met = meet(state, settings, buffers, books.memes, earned, books.meetings, met, tie, times)
    if settings.self_play:
        meet_itself(state, settings, buffers, books.memes, earned, books.tally, agent, times)
    return met


@large_rule
def _pay(state: State, settings: Settings, books: Books) -> None:
    """The payoffs of `settle`, with the earnings left full. Local sums let several agents go at once."""
    earned = books.earnings.earned[0, 0]
    players = players_b = total = total_b = 0
    for agent in range(len(state.society)):
        plays, in_b = int(degree(state, agent) > 0), state.society[agent]
        played = degree(state, agent) + int(settings.self_play)
        payoff = tallied(settings, earned[agent], max(played, 1))
        state.payoff[agent], state.played[agent] = payoff / settings.unit if plays else np.nan, played * plays
        players, players_b = players + plays, players_b + plays * in_b
        total, total_b = total + rounded(payoff), total_b + rounded(payoff) * in_b
    of_all_games = books.tally.players[1]
    of_all_games[0, HOW_MANY], of_all_games[0, EARNED] = players - players_b, total - total_b
    of_all_games[1, HOW_MANY], of_all_games[1, EARNED] = players_b, total_b


@large_rule
def _count_lessons(state: State, tally: Tally) -> None:
    tally.copies[:, :] = 0
    for update in range(len(state.society)):
        count_lesson(state, tally, update)
