"""A bout: who sits down with whom, what each earns, and how earnings become payoffs.

A game is played either on ties or at tables. On ties, encounter t is tie t, and with `self_play` each
agent's game with itself is numbered after the ties. At tables, encounter h is the table that agent h hosts.
Where strangers meet as two sides, those meetings follow the ties, and no tie across the border plays.
"""

from math import floor, isnan
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from memetics.core.compiling import index, rule
from memetics.core.randomness import PLAY, address, below, branch
from memetics.dynamics.genome import strategy_of
from memetics.dynamics.settings import Settings
from memetics.dynamics.sides import meetings_of_sides, muster
from memetics.dynamics.state import KIN, LEARNER, MODEL, NOBODY, STRANGER, State, degree
from memetics.dynamics.tally import EARNED, HOW_MANY, Tally
from memetics.games.encounter import MOST_SEATS, Encounter, Rules, blend, clear, new_encounter, play
from memetics.games.interface import Game
from memetics.parameters.schema import Parameters

ON_TIES = 0
_SEATING, _PLAYING = range(2)  # branches of an encounter's key


class GameBuffers(NamedTuple):
    """One game, ready to be played by one thread."""

    rules: Rules
    game: int
    table_size: int  # or ON_TIES
    side_size: int  # or 0, if strangers play as kin do
    has_deception: bool
    remembers: bool  # one of its memes asks about earlier steps
    encounter: Encounter
    agent: NDArray[np.int64]  # (seat)
    tie: NDArray[np.int64]  # (seat): a guest's tie to the host


class Earnings(NamedTuple):
    """Earnings so far in a bout. Each thread has its own rows, so that none waits for another."""

    earned: NDArray[np.int64]  # (thread, game, agent)
    tables: NDArray[np.int64]  # (thread, game, agent): at how many encounters it sat
    on_ties: NDArray[np.bool_]  # (game): if so, an agent's count of games follows from its degree


def buffers_for(parameters: Parameters) -> tuple[GameBuffers, ...]:
    """Buffers for each game. Where nothing is left to chance, the rules are a table of outcomes."""
    return tuple(_buffers(parameters, number, game) for number, game in enumerate(parameters.games))


def _buffers(parameters: Parameters, number: int, game: Game) -> GameBuffers:
    side_size = game.side_size(parameters) if game.side_size else 0
    seats = max(MOST_SEATS, 2 * side_size)
    return GameBuffers(
        rules=game.expectations(parameters) or game.terms(parameters),
        game=number,
        table_size=game.table_size(parameters) if game.table_size else ON_TIES,
        side_size=side_size,
        has_deception=game.has_deception,
        remembers=game.recalls(),
        encounter=new_encounter(len(game.counts), seats),
        agent=np.zeros(seats, np.int64),
        tie=np.zeros(seats, np.int64),
    )


def new_earnings(parameters: Parameters, agents: int, threads: int) -> Earnings:
    """Empty earnings."""
    shape = (threads, len(parameters.games), agents)
    on_ties = np.array([not (game.table_size or game.side_size) for game in parameters.games])
    return Earnings(np.zeros(shape, np.int64), np.zeros(shape, np.int64), on_ties)


@rule
def bout_key(settings: Settings, step: int) -> int:
    """The key of a step's ordinary bout."""
    return branch(address(settings.seed, step, PLAY), 0)


@rule
def encounter_key(bout: int, buffers: GameBuffers, number: int) -> int:
    """The key of one encounter of a bout."""
    return branch(branch(bout, buffers.game), number)


@rule
def playing_key(key: int) -> int:
    """The key that the game itself is given."""
    return branch(key, _PLAYING)


@rule
def encounters(state: State, settings: Settings, buffers: GameBuffers) -> int:
    """How many encounters a bout of this game has."""
    if buffers.table_size != ON_TIES:
        return len(state.society)
    if buffers.side_size:
        return len(state.ties) + meetings_of_sides(state, buffers.side_size)
    return len(state.ties) + (len(state.society) if settings.self_play else 0)


@rule
def take_seats(state: State, buffers: GameBuffers, number: int, key: int) -> int:
    """Put an encounter's agents in their seats. Gives how many sat down, which is 0 if it is not held."""
    if buffers.table_size != ON_TIES:
        return _invite(state, buffers, number, branch(key, _SEATING))
    if number < len(state.ties):
        buffers.agent[0], buffers.agent[1] = state.ties[number, 0], state.ties[number, 1]
        if buffers.remembers:
            for seat in range(2):
                buffers.encounter.recalls[seat] = state.recalls[number, seat]
        is_across = buffers.side_size and state.society[buffers.agent[0]] != state.society[buffers.agent[1]]
        return 0 if is_across else 2
    if buffers.side_size:
        return muster(state, buffers.agent, buffers.side_size, branch(key, _SEATING))
    buffers.encounter.recalls[0] = buffers.encounter.recalls[1] = 0
    buffers.agent[0] = buffers.agent[1] = number - len(state.ties)
    return 2 if degree(state, buffers.agent[0]) else 0


@rule
def _invite(state: State, buffers: GameBuffers, host: int, key: int) -> int:
    neighbours = degree(state, host)
    if not neighbours:
        return 0
    buffers.agent[0] = host
    seats, draws = 1, 0
    while seats < min(buffers.table_size, neighbours + 1):
        place = state.first[host] + below(key, draws, neighbours)
        draws += 1
        if seat_of(buffers, seats, state.neighbour[place]) == NOBODY:
            buffers.agent[seats], buffers.tie[seats] = state.neighbour[place], state.tie[place]
            seats += 1
    return seats


@rule
def seat_of(buffers: GameBuffers, seats: int, agent: int) -> int:
    """Where an agent sits, or NOBODY."""
    for seat in range(seats):
        if buffers.agent[seat] == agent:
            return seat
    return NOBODY


@rule
def choose_strategies(state: State, buffers: GameBuffers, seats: int) -> int:
    """Give each seat its agent's strategy for this company. Gives the audience: KIN only if all are kin."""
    audience = KIN
    for seat in range(seats):
        buffers.encounter.society[seat] = state.society[buffers.agent[seat]]
        if buffers.encounter.society[seat] != buffers.encounter.society[0]:
            audience = STRANGER
    for seat in range(seats):
        buffers.encounter.strategy[seat] = strategy_of(
            state.memes, len(state.deceived), buffers.agent[seat], buffers.game, audience
        )
    return audience


@rule
def play_seated(state: State, buffers: GameBuffers, seats: int, key: int) -> int:
    """Let those who are seated play. Gives the audience."""
    audience = choose_strategies(state, buffers, seats)
    clear(buffers.encounter, seats)
    play(buffers.rules, buffers.encounter, seats, playing_key(key))
    return audience


@rule
def earned_by(settings: Settings, encounter: Encounter, seat: int, audience: int) -> int:
    """What a seat earned, in fixed point."""
    rivalry = settings.rivalry[encounter.society[seat], audience]
    return blend(int(encounter.cooperative[seat]), int(encounter.competitive[seat]), rivalry)


@rule
def hold_encounter(
    state: State,
    settings: Settings,
    buffers: GameBuffers,
    earnings: Earnings,
    tally: Tally,
    thread: int,
    number: int,
    bout: int,
) -> int:
    """Seat, play and book one encounter of a bout. Gives how many seats earned from it."""
    key = encounter_key(bout, buffers, number)
    seats = take_seats(state, buffers, number, key)
    if not seats:
        if buffers.side_size and number < len(state.ties):  # shunning may just have moved it across
            state.deceived[buffers.game, number, 0] = state.deceived[buffers.game, number, 1] = 0
        return 0
    audience = play_seated(state, buffers, seats, key)
    encounter, game = buffers.encounter, index(buffers.game)
    alone = buffers.agent[0] == buffers.agent[1]
    for seat in range(1 if alone else seats):
        agent, society = index(buffers.agent[seat]), index(encounter.society[seat])
        earned = earned_by(settings, encounter, seat, audience)
        earnings.earned[thread, game, agent] += earned
        if buffers.table_size != ON_TIES or buffers.side_size:
            earnings.tables[thread, game, agent] += 1
        tally.seats[game, society, audience, HOW_MANY] += 1
        tally.seats[game, society, audience, EARNED] += earned
        for count in range(encounter.counts.shape[1]):
            tally.counts[game, society, audience, count] += encounter.counts[seat, count]
    leaves_marks = not alone and (buffers.table_size != ON_TIES or number < len(state.ties))
    if buffers.has_deception and leaves_marks:
        _mark_deceived(state, buffers, number, seats)
    if buffers.remembers and leaves_marks:
        for seat in range(2):
            state.misled[number, seat] = encounter.misled[seat]
    return 1 if alone else seats


@rule
def _mark_deceived(state: State, buffers: GameBuffers, number: int, seats: int) -> None:
    deceived = buffers.encounter.deceived
    if buffers.table_size == ON_TIES:
        state.deceived[buffers.game, number, 0], state.deceived[buffers.game, number, 1] = (
            deceived[0],
            deceived[1],
        )
        return
    for place in range(state.first[number], state.first[number + 1]):
        seat = seat_of(buffers, seats, state.neighbour[place])
        end = 0 if number < state.neighbour[place] else 1
        state.deceived[buffers.game, state.tie[place], end] = (
            0 if seat == NOBODY else max(deceived[0], deceived[seat])
        )


@rule
def tallied(settings: Settings, earned: int, played: int) -> float:
    """The payoff of one game, still in fixed-point units, from what was earned in so many encounters."""
    return float(earned) if settings.total else float(earned) / played


@rule
def settle(state: State, settings: Settings, earnings: Earnings, tally: Tally, agent: int) -> None:
    """End a bout for one agent: empty its earnings into its payoff, and count it."""
    society, games = index(state.society[agent]), len(tally.census)
    count_memes(state.memes, tally, agent, society, 1)
    count_lesson(state, tally, agent)  # there are as many lessons as agents
    if not degree(state, agent):
        state.payoff[agent], state.played[agent] = np.nan, 0
        return

    payoff, all_played = 0.0, 0
    for game in range(games):
        played = degree(state, agent) + int(settings.self_play)
        if not earnings.on_ties[game]:
            played = _take_out(earnings.tables, game, agent)
        part = tallied(settings, _take_out(earnings.earned, game, agent), max(played, 1))
        payoff += part
        all_played += played
        if games > 1:
            _count_player(tally, game, society, part)
    if not all_played:
        state.payoff[agent], state.played[agent] = kept_payoff(state, agent), 0
        return
    _count_player(tally, games, society, payoff / games)
    state.payoff[agent], state.played[agent] = payoff / (games * settings.unit), all_played / games


@rule
def kept_payoff(state: State, agent: int) -> float:
    """Of one who has only strangers for neighbours, and was on no side: its last, or at first 0."""
    return 0.0 if isnan(state.payoff[agent]) else float(state.payoff[agent])


@rule
def _take_out(amounts: NDArray[np.int64], game: int, agent: int) -> int:
    total = 0
    for thread in range(len(amounts)):
        total += int(amounts[thread, game, agent])
        amounts[thread, game, agent] = 0
    return total


@rule
def count_memes(memes: NDArray[np.int16], tally: Tally, agent: int, society: int, times: int) -> None:
    """Put an agent's strategies in the census, or with `times` of −1 take them out."""
    for game in range(len(tally.census)):
        for audience in range(2):
            tally.census[game, society, audience, index(memes[agent, game, audience])] += times


@rule
def count_lesson(state: State, tally: Tally, update: int) -> None:
    """Count a lesson's copy, if it had one, by the societies of its model and its learner."""
    # Without a branch: half of the lessons have no model, so the processor could not guess which way it goes.
    model, learner = state.lessons[update, MODEL], state.lessons[update, LEARNER]
    source, target = state.society[max(model, 0)], state.society[max(learner, 0)]
    tally.copies[index(source), index(target)] += int(model != NOBODY)


@rule
def _count_player(tally: Tally, game: int, society: int, payoff: float) -> None:
    tally.players[game, society, HOW_MANY] += 1
    tally.players[game, society, EARNED] += rounded(payoff)


@rule
def rounded(payoff: float) -> int:
    """A payoff in fixed-point units, as the whole number that is tallied."""
    return floor(payoff + 0.5)
