"""A run's parameters with one meme taken away."""

import re
from collections import Counter
from typing import Any

from memetics.core.errors import InputError, unknown
from memetics.games.interface import Game
from memetics.parameters.pool import read_pool
from memetics.parameters.schema import Parameters
from memetics.parameters.starts import RANDOM, Mixes, read_mixes, write_mixes

_NEARLY_EVERYONE = 3.99  # a meme's weight at the start is at most 4: two societies, each with two audiences


def without(parameters: Parameters, meme: str) -> Parameters:
    """The same run with a meme out of the pool, also where an event sets another pool."""
    games = parameters.games
    if not any(meme in game.places for game in games):
        raise unknown("meme", meme, [name for game in games for name in game.places], "in this run")
    if not any(meme in _pooled(phase.pool, games) for _, phase in parameters.phases()):
        raise InputError(f"{meme} is not in this run's pool, so it cannot be taken out.")

    def smaller(pool: str | None) -> str:
        return f"{pool or ''},-{meme}".lstrip(",")

    events = [
        event.model_copy(update={"set": event.set | {"pool": smaller(event.set["pool"])}})
        if "pool" in event.set
        else event
        for event in parameters.events
    ]
    return parameters.changed(pool=smaller(parameters.pool), events=events)


def _pooled(pool: str | None, games: tuple[Game, ...]) -> dict[str, int]:
    """Each meme of a pool, and how many its locus has there."""
    return {
        locus.names[meme]: len(memes)
        for game, loci in zip(games, read_pool(pool, games), strict=True)
        for locus, memes in zip(game.loci, loci, strict=True)
        for meme in memes
    }


def removable(parameters: Parameters) -> list[str]:
    """The memes of the pool that are not the only ones at their locus."""
    return [meme for meme, rivals in _pooled(parameters.pool, parameters.games).items() if rivals > 1]


def held_at_start(parameters: Parameters) -> Counter[str]:
    """The memes that the starting mixes name, with their weight there. A `random` start names none."""
    held = Counter[str]()
    for society in range(2):
        held.update(_named_in(parameters.mixes(society), parameters.games))
    return held


def _named_in(mixes: Mixes, games: tuple[Game, ...]) -> Counter[str]:
    named = Counter[str]()
    for number, mix in mixes.items():
        for part in mix:
            for strategy in (part.kin, part.stranger):
                for meme in games[number].memes_of(strategy) if strategy != RANDOM else ():
                    named[meme.name] += part.share  # type: ignore[assignment]
    return named


def planted(parameters: Parameters) -> dict[str, list[int]]:
    """The memes that the plants name, each with the steps at which it is planted."""
    steps: dict[str, list[int]] = {}
    for event in parameters.events:
        mixes = read_mixes(event.plant, parameters.games) if event.plant else {}
        for meme in _named_in(mixes, parameters.games):
            steps[meme] = sorted({*steps.get(meme, ()), event.step})
    return steps


def possible_memes(parameters: Parameters) -> set[str]:
    """Those that an agent can come to hold: from the pool at any step, the start or a plant."""
    pooled = (meme for _, phase in parameters.phases() for meme in _pooled(phase.pool, parameters.games))
    return {*pooled, *held_at_start(parameters), *planted(parameters)}


def knocked_out(parameters: Parameters, meme: str) -> Parameters | None:
    """The same run, in which a meme is never held. None if everyone starts with it, or it has no rival.

    Those who would start with it, or have it planted, get the commonest other meme of its locus instead.
    """
    games, held = parameters.games, held_at_start(parameters)
    (rivals,) = (locus.names for game in games for locus in game.loci if meme in locus.names)
    starters = [name for name, _ in held.most_common() if name in rivals and name != meme]
    pooled = [name for name in _pooled(parameters.pool, games) if name in rivals and name != meme]
    if not pooled or (not starters and held[meme] > _NEARLY_EVERYONE):
        return None
    if any(meme in _pooled(phase.pool, games) for _, phase in parameters.phases()):
        parameters = without(parameters, meme)

    def replaced(text: str) -> str:
        mixes = write_mixes(read_mixes(text, games), games)
        return re.sub(rf"(?<![\w-]){re.escape(meme)}(?![\w-])", [*starters, *pooled][0], mixes)

    starts: dict[str, Any] = {}
    if held[meme]:
        first, second = (replaced(write_mixes(parameters.mixes(society), games)) for society in range(2))
        starts = {"start": first} if first == second else {"start_a": first, "start_b": second}
    events = [
        event.model_copy(update={"plant": replaced(event.plant)}) if event.plant else event
        for event in parameters.events
    ]
    return parameters.changed(events=events, **starts)


def knockout_of(first: Parameters, second: Parameters) -> str | None:
    """The meme whose knocking out makes the second run of the first, if there is one."""
    for meme in possible_memes(first) - possible_memes(second):
        if (side := knocked_out(first, meme)) and side.differences() == second.differences():
            return meme
    return None
