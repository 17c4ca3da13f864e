"""Memes that are put in place from outside: the starting mix and plants, each as a list of placings."""

from collections.abc import Iterator
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from memetics.core.compiling import compiled
from memetics.core.errors import InputError, quoted, unknown
from memetics.core.randomness import PLANT, START, shuffled
from memetics.dynamics.genome import genome_for, rows_for
from memetics.dynamics.placing import (
    ANY_SOCIETY,
    LISTED,
    LOT,
    PLACES,
    WHERE,
    Placing,
    give,
    key_of,
    line_up,
    new_line,
)
from memetics.dynamics.state import State
from memetics.graphs.social import SocialGraph
from memetics.parameters.events import Event
from memetics.parameters.schema import SOCIETIES, Parameters, check_targets
from memetics.parameters.starts import head_counts, read_mixes

_line_up = compiled(line_up)


def starting_placings(parameters: Parameters, sizes: tuple[int, int]) -> Iterator[Placing]:
    """One for each part of a mix. Where both societies have one mix, its counts are exact for the whole."""
    mixes = [parameters.mixes(side) for side in range(2)]
    for game in range(len(parameters.games)):
        is_shared = mixes[0][game] == mixes[1][game]
        for society, size in [(ANY_SOCIETY, sum(sizes))] if is_shared else enumerate(sizes):
            counts = head_counts(mix := mixes[society][game], size)
            for part, many, end in zip(mix, counts, accumulate(counts), strict=True):
                yield Placing(
                    START, 0, game, LOT, society, end - many, many, game, part.kin, part.stranger, False
                )


def plant_placings(parameters: Parameters, event: Event, earlier: int, listed: int) -> Iterator[Placing]:
    """One for each game that a plant names. `earlier` plants came before it in its step."""
    assert event.plant is not None
    where, many = (LISTED, listed) if event.count is None else (WHERE.index(event.where), event.count)
    society = SOCIETIES.index(event.society) if event.society else ANY_SOCIETY
    for game, (part,) in read_mixes(event.plant, parameters.games).items():
        yield Placing(PLANT, event.step, earlier, where, society, 0, many, game, *part[1:], event.zealots)


def starting_memes(parameters: Parameters, society: NDArray[np.int8]) -> NDArray[np.int16]:
    """Everyone's first memes."""
    assert parameters.seed is not None
    genome = genome_for(parameters.games, parameters.pool, parameters.audiences)
    memes = np.zeros((len(society), rows_for(parameters.games), 2), np.int16)
    in_b = int(np.count_nonzero(society))
    for placing in starting_placings(parameters, (len(society) - in_b, in_b)):
        if not placing.first:
            line = _by_lot(society, placing, parameters.seed)
        give(memes, genome, line[placing.first :][: placing.many], placing, parameters.seed)
    return memes


def _by_lot(society: NDArray[np.int8], placing: Placing, seed: int) -> NDArray[np.intp]:
    """What `line_up` comes to when nobody has a claim, with nothing to compile."""
    line = shuffled(key_of(placing, seed, PLACES), len(society))
    return line if placing.society == ANY_SOCIETY else line[society[line] == placing.society]


def plant(state: State, graph: SocialGraph, parameters: Parameters, event: Event, earlier: int) -> None:
    """Carry out a plant, under the parameters now in force. `earlier` plants came before it in its step."""
    assert parameters.seed is not None
    genome, agents = (
        genome_for(parameters.games, parameters.pool, parameters.audiences),
        listed_agents(graph, event),
    )
    for placing in plant_placings(parameters, event, earlier, len(agents)):
        if placing.where == LOT:
            agents = _by_lot(state.society, placing, parameters.seed)[: placing.many]
        elif placing.where != LISTED:
            _line_up(state, line := new_line(graph.agents), placing, parameters.seed)
            agents = line.agents[: placing.many]
        give(state.memes, genome, agents, placing, parameters.seed)
    state.zealot[agents] = event.zealots


def check_event(graph: SocialGraph, event: Event) -> None:
    """Refuse an event whose agents this graph does not have."""
    try:
        check_targets(event, graph.sizes)
        listed_agents(graph, event)
    except InputError as error:
        raise error.after(f"The event at step {event.step}") from None


def listed_agents(graph: SocialGraph, event: Event) -> NDArray[np.intp]:
    """The agents that an event gives by number or by name."""
    agents = list(event.agents)
    for name in event.named:
        if not (found := graph.agents_named(name)):
            raise unknown("agent named", name, map(graph.name_of, range(min(graph.agents, 10_000))))
        if len(found) > 1:
            raise InputError(f"Several agents are named {quoted(name)}. Give the one you mean by its number.")
        agents += found
    return np.array(agents, np.intp)
