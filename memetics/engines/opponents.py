"""Whom a person can play against: strategies, a game's hard player, or agents of a running society."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from memetics.core.errors import InputError, called, quoted, unknown
from memetics.core.inputs import seed_or_drawn, whole
from memetics.core.phrases import counted
from memetics.core.randomness import STANDALONE, address
from memetics.dynamics.sides import muster
from memetics.engines.simulation import Simulation
from memetics.games.interface import Game, HumanPlay
from memetics.games.language.conditions import write_conditions
from memetics.games.variants import house_rules_of, own_rules_of, variant_of, with_invention
from memetics.parameters.catalogue import checked
from memetics.records.record import AUDIENCES
from memetics.records.wording import TOWARDS, society_phrase

HARD = "hard"

_MOST_SUGGESTED = 10_000
_MOST_MUSTERS = 1_000


class Opponent(NamedTuple):
    """One seat of the computer's, or one piece of either side."""

    strategy: int | None  # None for the hard player, who has no memes
    name: str = ""  # of the agent that it is
    origin: str = ""  # "of the Pennies, at step 40, towards kin"


class Side(NamedTuple):
    """What a person commands, in a game of two sides."""

    board: int  # one of `game.boards`
    pieces: Sequence[Opponent]


def sit_against(
    game: Game,
    opponents: Sequence[Opponent],
    seed: int | None = None,
    length: str | None = None,
    side: Side | None = None,
) -> HumanPlay:
    """A person's game against these. It is a full one, unless `length` names another of `game.lengths`."""
    if game.sit is None:
        raise InputError(f"A person cannot play {game.title}.")
    options: dict[str, object] = {**game.of_length(length)}
    if side:
        seats = [*side.pieces, *opponents]
        names = [one.name for one in seats] if all(one.name for one in seats) else []
        options |= game.of_side(side.board, _written(game, side.pieces)) | {"names": names}
    return game.sit(_written(game, opponents), seed, **options)


def _written(game: Game, seats: Sequence[Opponent]) -> list[str]:
    return [HARD if one.strategy is None else game.write(one.strategy) for one in seats]


def as_played_in(simulation: Simulation, game: Game) -> Game:
    """A built-in game with the run's house rules and memes, if the run plays it or one with its memes."""
    played = next((each for each in simulation.games if each.family == game.family), game)
    if played.name == game.name:
        return played
    variant = variant_of(game, own_rules_of(played), **house_rules_of(played))
    return with_invention(variant, write_conditions((played,), in_full=True) if played.invents else None)


def can_play(simulation: Simulation, game: Game) -> bool:
    """Whether the run's agents have strategies for this game."""
    return _place_of(simulation, game) is not None


def _place_of(simulation: Simulation, game: Game) -> int | None:
    """Which of the run's games is this one, or lends or borrows its memes."""
    for place, each in enumerate(simulation.games):
        is_related = each.family == game.family and each.name != game.name
        if each is game or (is_related and (each.loci, each.conditions) == (game.loci, game.conditions)):
            return place
    return None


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
    if audience not in AUDIENCES:
        raise unknown("audience", audience, AUDIENCES)
    if len(agents) > count:
        raise InputError(f"{len(agents)} agents are named, and the table has room for {count}.")
    state, names = simulation.state, simulation.graph.names
    chosen = [_agent_number(simulation, agent) for agent in agents]
    for agent in chosen:
        if chosen.count(agent) > 1:
            who = quoted(names[agent]) if names else f"Agent {agent}"
            raise InputError(f"{who} is named more than once, and can take only one seat.")
    others = sorted(set(range(len(state.society))).difference(chosen))
    if count > len(chosen) + len(others):
        raise InputError(f"This run has only {len(state.society)} agents.")
    chosen += secrets.SystemRandom().sample(others, count - len(chosen))
    return _as_they_are(simulation, game, chosen, audience)


def sides_from_society(
    simulation: Simulation, game: Game, board: int, society: int = 0, seed: int | None = None
) -> tuple[Side, list[Opponent]]:
    """The side of society 0 or 1, and the other's. As in a run, they gather at a tie across the border."""
    if not (game.side_size and game.boards):
        raise InputError(f"{game.title} is not played between two sides.")
    society, seed = whole("society", society, 0, 1), seed_or_drawn(seed)
    state, size = simulation.state, game.side_size(checked(board=board))  # type: ignore[arg-type]
    crossing = np.flatnonzero(np.not_equal(*state.society[state.ties.T]))
    if not len(crossing):
        raise InputError("The two sides gather around a tie across the border, and this run has none.")
    seated = np.zeros((2, size), np.int64)
    for tie in np.random.default_rng(seed).permutation(crossing)[:_MOST_MUSTERS]:
        around_it = state._replace(border=np.array([1, tie], np.int32))
        if muster(around_it, seated.ravel(), size, address(seed, 0, STANDALONE)):
            own, other = (
                _as_they_are(simulation, game, seated[side].tolist(), "stranger")
                for side in (society, 1 - society)
            )
            return Side(board, own), other
    raise InputError(
        f"A side has {size} pieces, and no tie across the border was found whose ends can each gather "
        f"{counted(size - 1, 'more agent')} from their kin. Choose a smaller {called('board')}."
    )


def _as_they_are(simulation: Simulation, game: Game, agents: Sequence[int], audience: str) -> list[Opponent]:
    if (place := _place_of(simulation, game)) is None:
        raise InputError(f"The agents of this run do not play {game.title}.")
    state, strategies, names = simulation.state, simulation.strategies, simulation.graph.names
    when = f"at step {simulation.step}, {TOWARDS[audience]}"
    return [
        Opponent(
            int(strategies[agent, place, AUDIENCES.index(audience)]),
            names[agent] if names else f"Agent {agent}",
            f"of {society_phrase(simulation.names[state.society[agent]])}, {when}",
        )
        for agent in agents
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
