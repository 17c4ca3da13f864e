"""How well an agent is doing, when another thinks of copying it.

An update rule asks a `PayoffSource`. In synchronous order that remembers the last bout. In random order it
has the agent play fresh games.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from memetics.core.compiling import compiles_as, index, large_rule, method, rule
from memetics.dynamics.bout import (
    ON_TIES,
    GameBuffers,
    earned_by,
    encounter_key,
    encounters,
    kept_payoff,
    play_seated,
    seat_of,
    take_seats,
    tallied,
)
from memetics.dynamics.settings import Settings
from memetics.dynamics.state import NOBODY, State, degree
from memetics.games.encounter import Expectations, blend


class Standing(NamedTuple):
    """An agent's payoff, and how many encounters it comes from."""

    payoff: float
    played: float


class PayoffSource(Protocol):
    """Gives the standing of any agent that has a neighbour."""

    def standing(self, state: State, settings: Settings, agent: int) -> Standing:
        """The agent's standing."""


@method
def standing(payoffs: PayoffSource, state: State, settings: Settings, agent: int) -> Standing:
    """Ask any source."""
    return payoffs.standing(state, settings, agent)


class LastBout(NamedTuple):
    """The payoffs of the last bout."""

    def standing(self, state: State, settings: Settings, agent: int) -> Standing:
        return Standing(float(state.payoff[agent]), float(state.played[agent]))


class FreshGames(NamedTuple):
    """Payoffs from new games. Two agents who meet in one update both see the same encounter."""

    game_buffers: tuple[GameBuffers, ...]
    bout: int  # the key of this update's games

    def standing(self, state: State, settings: Settings, agent: int) -> Standing:
        payoff, played = _over_games(self.game_buffers, state, settings, agent, self.bout)
        if not played:
            return Standing(kept_payoff(state, agent), 0.0)
        return Standing(payoff / (len(self.game_buffers) * settings.unit), played / len(self.game_buffers))


@rule
def _over_two_or_more(
    game_buffers: Any, state: State, settings: Settings, agent: int, bout: int
) -> tuple[float, int]:
    payoff, played = _in_one_game(game_buffers[0], state, settings, agent, bout)
    other_payoff, other_played = _over_games(game_buffers[1:], state, settings, agent, bout)
    return payoff + other_payoff, played + other_played


@rule
def _over_one(
    game_buffers: Any, state: State, settings: Settings, agent: int, bout: int
) -> tuple[float, int]:
    return _in_one_game(game_buffers[0], state, settings, agent, bout)


def _over_games(
    game_buffers: Any, state: State, settings: Settings, agent: int, bout: int
) -> tuple[float, int]:
    return _for_so_many(game_buffers)(game_buffers, state, settings, agent, bout)


# Each game's buffers have a type of their own, so compiled code cannot loop over them, but it can recurse.
@compiles_as(_over_games)
def _for_so_many(game_buffers: Any, *rest: Any) -> Callable[..., tuple[float, int]]:
    return _over_one if len(game_buffers) == 1 else _over_two_or_more


def _in_one_game(
    buffers: GameBuffers, state: State, settings: Settings, agent: int, bout: int
) -> tuple[float, int]:
    return _play_afresh(buffers, state, settings, agent, bout)


@compiles_as(_in_one_game)
def _for_these_rules(buffers: Any, *rest: Any) -> Callable[..., tuple[float, int]]:
    is_table = buffers.types[buffers.fields.index("rules")].instance_class is Expectations
    return _look_up if is_table else _in_one_game


def _look_up(buffers: Any, state: State, settings: Settings, agent: int, bout: int) -> tuple[float, int]:
    """What `_play_afresh` gives when the rules are a table, without seating anyone."""
    table, game, society = buffers.rules, index(buffers.game), index(state.society[agent])
    earned, neighbours = 0, degree(state, agent)
    for choice in range(neighbours + settings.self_play):
        other = index(state.neighbour[index(state.first[agent] + choice)]) if choice < neighbours else agent
        audience = index(society ^ state.society[other])
        own, theirs = index(state.memes[agent, game, audience]), index(state.memes[other, game, audience])
        at = (own, theirs, 0) if agent <= other else (theirs, own, 1)
        earned += blend(table.cooperative[at], table.competitive[at], settings.rivalry[society, audience])
    return tallied(settings, earned, neighbours + settings.self_play), neighbours + settings.self_play


@large_rule
def _play_afresh(
    buffers: GameBuffers, state: State, settings: Settings, agent: int, bout: int
) -> tuple[float, int]:
    """Play all of an agent's encounters in one game. Gives its payoff in fixed point, and their count."""
    on_ties = buffers.table_size == ON_TIES
    earned = played = 0
    more = encounters(state, settings, buffers) - len(state.ties) if buffers.side_size else 0
    for choice in range(degree(state, agent) + more + int(settings.self_play or not on_ties)):
        if choice < degree(state, agent):
            place = state.first[agent] + choice
            number = int(state.tie[place] if on_ties else state.neighbour[place])
        elif more:  # any meeting of sides may have it
            number = len(state.ties) + choice - degree(state, agent)
        else:
            number = agent + (len(state.ties) if on_ties else 0)
        key = encounter_key(bout, buffers, number)
        seats = take_seats(state, buffers, number, key)
        seat = seat_of(buffers, seats, agent)
        if seat != NOBODY:
            audience = play_seated(state, buffers, seats, key)
            earned += earned_by(settings, buffers.encounter, seat, audience)
            played += 1
    return tallied(settings, earned, max(played, 1)), played
