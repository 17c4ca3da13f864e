"""Whom a person can play against: strategies, a game's hard player, or agents of a running society."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from memetics.core.errors import InputError, quoted, unknown
from memetics.engines.simulation import Simulation
from memetics.games.interface import Game, HumanPlay
from memetics.records.record import AUDIENCES
from memetics.records.wording import TOWARDS

HARD = "hard"

_MOST_SUGGESTED = 10_000


class Opponent(NamedTuple):
    """One seat of the computer's."""

    strategy: int | None  # None for the hard player, who has no memes
    name: str = ""  # of the agent that it is
    origin: str = ""  # "of the Pennies, at step 40, towards kin"


def sit_against(
    game: Game, opponents: Sequence[Opponent], seed: int | None = None, length: str | None = None
) -> HumanPlay:
    """A person's game against these. It is a full one, unless `length` names another of `game.lengths`."""
    if game.sit is None:
        raise InputError(f"A person cannot play {game.title}.")
    strategies = [HARD if one.strategy is None else game.write(one.strategy) for one in opponents]
    return game.sit(strategies, seed, **game.of_length(length))


def by_lot(game: Game, count: int = 1) -> list[Opponent]:
    """Strategies drawn from those that leave every optional locus at its first meme."""
    plain = [
        number
        for number, memes in enumerate(game.listed.strategies)
        if not any(meme and locus.optional for locus, meme in zip(game.loci, memes, strict=True))
    ]
    return [Opponent(secrets.choice(plain)) for _ in range(count)]


def from_society(
    simulation: Simulation, game: Game, agents: Sequence[str] = (), count: int = 1, audience: str = "kin"
) -> list[Opponent]:
    """Agents with the memes that they now have for an audience. Seats that `agents` leaves go by lot."""
    if game not in simulation.games:
        raise InputError(f"The agents of this run do not play {game.title}.")
    if audience not in AUDIENCES:
        raise unknown("audience", audience, AUDIENCES)
    if len(agents) > count:
        raise InputError(f"{len(agents)} agents are named, and the table has room for {count}.")
    state, strategies, names = simulation.state, simulation.strategies, simulation.graph.names
    chosen = [_agent_number(simulation, agent) for agent in agents]
    for agent in chosen:
        if chosen.count(agent) > 1:
            who = quoted(names[agent]) if names else f"Agent {agent}"
            raise InputError(f"{who} is named more than once, and can take only one seat.")
    others = sorted(set(range(len(state.society))).difference(chosen))
    if count > len(chosen) + len(others):
        raise InputError(f"This run has only {len(state.society)} agents.")
    chosen += secrets.SystemRandom().sample(others, count - len(chosen))
    when = f"at step {simulation.step}, {TOWARDS[audience]}"
    return [
        Opponent(
            int(strategies[agent, simulation.games.index(game), AUDIENCES.index(audience)]),
            names[agent] if names else f"Agent {agent}",
            f"of the {simulation.names[state.society[agent]]}, {when}",
        )
        for agent in chosen
    ]


def _agent_number(simulation: Simulation, agent: str) -> int:
    names, size = simulation.graph.names or (), simulation.graph.agents
    if names.count(text := str(agent).strip()) > 1:
        raise InputError(f"Several agents are named {quoted(text)}. Give the one you mean by its number.")
    if text in names:
        return names.index(text)
    number = text.lower().removeprefix("agent").strip()
    if number.isdecimal() and len(number) < 10 and int(number) < size:
        return int(number)
    if names:
        raise unknown("agent named", text, names[:_MOST_SUGGESTED])
    raise InputError(f"There is no agent {quoted(text)}. Agents are numbered from 0 to {size - 1}.")
