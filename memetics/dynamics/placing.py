"""The rules by which memes are put in place from outside: who gets them, and which."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from memetics.core.compiling import index, large_rule, rule
from memetics.core.randomness import address, branch, branch_each
from memetics.core.sorting import sort_by_keys, sort_by_lot
from memetics.dynamics.genome import NO_PARENT, ROW, Genome
from memetics.dynamics.state import State, degree
from memetics.games.language.wordings import invented_part, listed_part

WHERE = ("lot", "hubs", "cluster", "border", "listed")
LOT, HUBS, CLUSTER, BORDER, LISTED = range(len(WHERE))
ANY_SOCIETY = -1
PLACES, _MEMES = range(2)  # branches of a placing's key


class Placing(NamedTuple):
    """One game's strategies for some agents: a part of a starting mix, or a plant."""

    purpose: int  # this and the next two are the address of its draws
    step: int
    number: int
    where: int
    society: int
    first: int  # it goes to those who stand in line from here, `many` of them
    many: int
    game: int
    kin: int  # below 0, each meme is drawn from the pool
    stranger: int
    zealots: bool


class Line(NamedTuple):
    """Agents in the order in which they get a placing, and room to work that out."""

    agents: NDArray[np.int64]
    spare: NDArray[np.int64]
    keys: NDArray[np.int64]  # (agent)


def new_line(agents: int) -> Line:
    return Line._make(np.zeros((3, agents), np.int64))


@rule
def key_of(placing: Placing, seed: int, part: int) -> int:
    return branch(branch(address(seed, placing.step, placing.purpose), placing.number), part)


@large_rule
def line_up(state: State, line: Line, placing: Placing, seed: int) -> None:
    """Put first in line the agents that `where` picks. Equal claims go by lot."""
    sort_by_lot(line.agents, line.keys, line.spare, key_of(placing, seed, PLACES))
    candidates = 0
    for place in range(len(line.agents)):
        agent = index(line.agents[place])
        if placing.society == ANY_SOCIETY or state.society[agent] == placing.society:
            line.agents[candidates], line.keys[agent] = agent, -_claim(state, agent, placing.where)
            candidates += 1
    sort_by_keys(line.agents[:candidates], line.keys, line.spare)
    if placing.where == CLUSTER or placing.where == BORDER:
        _spread_outwards(state, line, candidates, placing.many)


@rule
def _claim(state: State, agent: int, where: int) -> int:
    """Of a hub, its neighbours, and on the border, the strangers among them."""
    if where != BORDER:
        return degree(state, agent) if where == HUBS else 0
    strangers = 0
    for place in range(state.first[agent], state.first[agent + 1]):
        strangers += int(state.society[state.neighbour[place]] != state.society[agent])
    return strangers


@rule
def _spread_outwards(state: State, line: Line, candidates: int, many: int) -> None:
    """From those with a claim, to their neighbours. Where the ties give out, go on with the next in line."""
    queue, waits, queued = line.spare, line.keys, 0
    while queued < candidates and line.keys[line.agents[queued]]:
        queue[queued] = line.agents[queued]
        queued += 1
    waits[:] = 0
    for place in range(queued, candidates):
        waits[line.agents[place]] = 1
    visited = in_line = 0
    while queued < many:
        if visited == queued:
            queued = _enqueue(line, queued, index(line.agents[in_line]))
            in_line += 1
        else:
            for place in range(state.first[queue[visited]], state.first[queue[visited] + 1]):
                queued = _enqueue(line, queued, index(state.neighbour[place]))
            visited += 1
    for place in range(many):
        line.agents[place] = queue[place]


@rule
def _enqueue(line: Line, queued: int, agent: int) -> int:
    if not line.keys[agent]:
        return queued
    line.spare[queued], line.keys[agent] = agent, 0
    return queued + 1


@rule
def give(memes: NDArray[np.int16], genome: Genome, agent: Any, placing: Placing, seed: int) -> None:
    """Give an agent a placing's strategies. In Python, `agent` may be an array of many."""
    key = key_of(placing, seed, _MEMES)
    for audience in range(genome.audiences):
        whole, written = placing.stranger if audience else placing.kin, 0
        strategy: Any = listed_part(max(whole, 0))
        reached = range(audience, audience + 3 - genome.audiences)  # with one audience, both
        for locus in range(len(genome.game)):
            if genome.game[locus] == placing.game and whole < 0:
                draw = branch_each(branch(branch(key, audience), locus), agent)
                strategy = genome.changed[locus, strategy, genome.pool[locus, draw % genome.pool_size[locus]]]
            if genome.game[locus] == placing.game and genome.inventing[locus, ROW]:
                row, invented = genome.inventing[locus, ROW], invented_part(max(whole, 0), written)
                for towards in reached:
                    memes[agent, row, towards] = invented
                    memes[agent, row + 1, towards] = NO_PARENT if invented else 0
                written += 1
        for towards in reached:
            memes[agent, placing.game, towards] = strategy
