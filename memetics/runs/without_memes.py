"""A run's parameters with one meme taken away."""

import re
from collections import Counter
from typing import Any

from memetics.core.errors import InputError, quoted, unknown
from memetics.games.interface import Game, Meme
from memetics.games.invented_names import rules_named_in
from memetics.games.language.definitions import MOST_MEMES
from memetics.parameters.pool import pools_by_locus
from memetics.parameters.schema import Parameters
from memetics.parameters.starts import memes_named, read_mixes, write_mixes

_NEARLY_EVERYONE = 3.99  # a meme's weight at the start is at most 4: two societies, each with two audiences


def without(parameters: Parameters, meme: str) -> Parameters:
    """The same run with a meme out of the pool, also where an event sets another pool.

    An invented meme becomes a user's own that is out of the pool, which no edit then gives.
    """
    found = _meme_named(meme, parameters)
    if found.name != meme:
        raise InputError(
            f"In this run the rule of {quoted(meme)} is the meme {quoted(found.name)}. Use that name."
        )
    if not _can_mutate_to(found, parameters):
        raise InputError(f"{meme} is not in this run's pool, so it cannot be taken out.")
    memes = {}
    if found.is_invented:
        if not has_room_to_bar(parameters):
            raise InputError(
                f"To take out the invented meme {quoted(meme)}, it must be listed as one of your own, "
                f"and this run has {MOST_MEMES} of those already."
            )
        memes["memes"] = f"{parameters.memes or ''};{meme}={found.sentence}"

    def smaller(pool: str | None) -> str:
        return f"{pool or ''},-{meme}".lstrip(",")

    events = [
        event.model_copy(update={"set": event.set | {"pool": smaller(event.set["pool"])}})
        if "pool" in event.set
        else event
        for event in parameters.events
    ]
    return parameters.changed(pool=smaller(parameters.pool), events=events, **memes)


def edits_rules(parameters: Parameters) -> bool:
    """Whether agents invent memes at any step."""
    return any(game.invents for game in parameters.games) and any(
        phase.invention for _, phase in parameters.phases()
    )


def has_room_to_bar(parameters: Parameters) -> bool:
    """Whether one more meme can be listed as a user's own."""
    return sum(len(game.own_memes) for game in parameters.games) < MOST_MEMES


def _meme_named(name: str, parameters: Parameters) -> Meme:
    games = parameters.games
    for game in games:
        if (meme := game.meme_named(name)) and not meme.gathers:
            return meme
    raise unknown("meme", name, [each for game in games for each in game.listed.places], "in this run")


def _can_mutate_to(meme: Meme, parameters: Parameters) -> bool:
    if meme.is_invented:
        return edits_rules(parameters)
    return any(meme.name in _pooled(phase.pool, parameters.games) for _, phase in parameters.phases())


def _pooled(pool: str | None, games: tuple[Game, ...]) -> dict[str, int]:
    """Each meme of a pool, and how many its locus has there."""
    return {locus.names[meme]: len(memes) for locus, memes in pools_by_locus(pool, games) for meme in memes}


def removable(parameters: Parameters) -> list[str]:
    """The memes of the pool that are not the only ones at their locus."""
    return [meme for meme, rivals in _pooled(parameters.pool, parameters.games).items() if rivals > 1]


def held_at_start(parameters: Parameters) -> Counter[str]:
    """The memes that the starting mixes name, with their weight there. A `random` start names none."""
    held = Counter[str]()
    for society in range(2):
        held.update(memes_named(parameters.mixes(society), parameters.games))
    return held


def planted(parameters: Parameters) -> dict[str, list[int]]:
    """The memes that the plants name, each with the steps at which it is planted."""
    steps: dict[str, list[int]] = {}
    for event in parameters.events:
        mixes = read_mixes(event.plant, parameters.games) if event.plant else {}
        for meme in memes_named(mixes, parameters.games):
            steps[meme] = sorted({*steps.get(meme, ()), event.step})
    return steps


def possible_memes(parameters: Parameters) -> set[str]:
    """Those that an agent can come to hold, but for new inventions: from any pool, the start or a plant."""
    pooled = (meme for _, phase in parameters.phases() for meme in _pooled(phase.pool, parameters.games))
    return {*pooled, *held_at_start(parameters), *planted(parameters)}


def knocked_out(parameters: Parameters, meme: str) -> Parameters | None:
    """The same run, in which a meme is never held. None if everyone starts with it, or it has no rival.

    Those who would start with it, or have it planted, get the commonest other meme of its locus instead.
    An invented one also gives None if the run has no room for one more of a user's own.
    """
    games, held = parameters.games, held_at_start(parameters)
    ((game, (locus, _)),) = ((game, place) for game in games if (place := game.place_of(meme)))

    def is_rival(name: str) -> bool:
        return name != meme and (game.place_of(name) or (None,))[0] == locus

    starters = [name for name, _ in held.most_common() if is_rival(name)]
    pooled = list(filter(is_rival, _pooled(parameters.pool, games)))
    if not pooled or (not starters and held[meme] > _NEARLY_EVERYONE):
        return None
    if _can_mutate_to(found := _meme_named(meme, parameters), parameters):
        if found.is_invented and not has_room_to_bar(parameters):
            return None
        parameters = without(parameters, meme)
        games = parameters.games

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
    own = [meme.name for game in second.games for meme in game.own_memes]
    barred = [name for game in first.games for name in rules_named_in(game, own)]
    for meme in {*possible_memes(first), *barred} - possible_memes(second):
        if (side := knocked_out(first, meme)) and side.differences() == second.differences():
            return meme
    return None
