"""Memes that are put in place from outside: the starting mix, and plants."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from memetics.core.errors import InputError, quoted, unknown
from memetics.core.randomness import PLANT, START, address, branch, branches, shuffled
from memetics.dynamics.genome import NO_PARENT, ROW, Genome, genome_for, rows_for
from memetics.dynamics.state import KIN, STRANGER, State
from memetics.games.language.wordings import invented_part, listed_part
from memetics.graphs.social import SocialGraph
from memetics.parameters.events import Event
from memetics.parameters.schema import SOCIETIES, Parameters, check_targets
from memetics.parameters.starts import RANDOM, Part, head_counts, read_mixes

PLACES, _MEMES = range(2)  # branches of a start's or a plant's key


def starting_memes(parameters: Parameters, society: NDArray[np.int8]) -> NDArray[np.int16]:
    """Everyone's first memes. Where both societies have one mix, its counts are exact for the whole."""
    assert parameters.seed is not None
    genome = genome_for(parameters.games, parameters.pool, parameters.audiences)
    memes = np.zeros((len(society), rows_for(parameters.games), 2), np.int16)
    mixes = [parameters.mixes(side) for side in range(2)]
    for game in range(len(parameters.games)):
        key = branch(address(parameters.seed, 0, START), game)
        order = shuffled(branch(key, PLACES), len(society))
        if mixes[0][game] == mixes[1][game]:
            groups = [(mixes[0][game], order)]
        else:
            groups = [(mixes[side][game], order[society[order] == side]) for side in range(2)]
        for mix, agents in groups:
            ends = np.cumsum(head_counts(mix, len(agents)))
            for part, chosen in zip(mix, np.split(agents, ends[:-1]), strict=True):
                _give(memes, chosen, game, part, genome, branch(key, _MEMES))
    return memes


def _give(
    memes: NDArray[np.int16], agents: NDArray[np.intp], game: int, part: Part, genome: Genome, key: int
) -> None:
    for audience, strategy in ((KIN, part.kin), (STRANGER, part.stranger))[: genome.audiences]:
        strategies = np.full(len(agents), listed_part(max(strategy, 0)))
        if strategy == RANDOM:
            for locus in np.flatnonzero(genome.game == game).tolist():
                draws = branches(branch(branch(key, audience), locus), len(memes))[agents]
                strategies = genome.changed[
                    locus, strategies, genome.pool[locus, draws % genome.pool_size[locus]]
                ]
        towards = [KIN, STRANGER] if genome.audiences == 1 else [audience]
        memes[agents[:, None], game, towards] = strategies[:, None]
        for written, row in enumerate(filter(None, genome.inventing[genome.game == game, ROW].tolist())):
            invented = invented_part(max(strategy, 0), written)
            memes[agents[:, None], row, towards] = invented
            memes[agents[:, None], row + 1, towards] = NO_PARENT if invented else 0


def plant(state: State, graph: SocialGraph, parameters: Parameters, event: Event, earlier: int) -> None:
    """Carry out a plant, under the parameters now in force. `earlier` plants came before it in its step."""
    assert parameters.seed is not None and event.plant is not None
    key = branch(address(parameters.seed, event.step, PLANT), earlier)
    agents = (
        listed_agents(graph, event) if event.count is None else _placed(state, event, branch(key, PLACES))
    )
    genome = genome_for(parameters.games, parameters.pool, parameters.audiences)
    for game, (part,) in read_mixes(event.plant, parameters.games).items():
        _give(state.memes, agents, game, part, genome, branch(key, _MEMES))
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


def _placed(state: State, event: Event, key: int) -> NDArray[np.intp]:
    """The agents that `where` picks. Equal claims go by lot."""
    agents = shuffled(key, len(state.society))
    if event.society is not None:
        agents = agents[state.society[agents] == SOCIETIES.index(event.society)]
    if event.where == "hubs":
        agents = agents[np.argsort(-np.diff(state.first)[agents], kind="stable")]
    elif event.where == "cluster":
        agents = np.fromiter(islice(_outwards(state, [], agents), event.count), np.intp)
    elif event.where == "border":
        crossing = state.ties[state.society[state.ties[:, 0]] != state.society[state.ties[:, 1]]]
        strangers = np.bincount(crossing.reshape(-1), minlength=len(state.society))
        agents = agents[np.argsort(-strangers[agents], kind="stable")]
        agents = np.fromiter(
            islice(_outwards(state, agents[strangers[agents] > 0], agents), event.count), np.intp
        )
    return agents[: event.count]


def _outwards(state: State, first: Iterable[int], agents: NDArray[np.intp]) -> Iterator[int]:
    """`agents`, nearest to `first` first. Where the ties give out, it starts again from the next in line."""
    waiting = np.zeros(len(state.society), np.bool_)
    waiting[agents] = True
    queue = deque(first)
    waiting[list(queue)] = False
    for restart in (None, *agents):
        if restart is not None and waiting[restart]:
            waiting[restart] = False
            queue.append(restart)
        while queue:
            yield (agent := queue.popleft())
            neighbours = state.neighbour[state.first[agent] : state.first[agent + 1]]
            queue.extend(neighbours[waiting[neighbours]])
            waiting[neighbours] = False
