"""Shunning: an agent who was deceived moves that tie to a neighbour's neighbour."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from memetics.core.arithmetic import ONE
from memetics.core.compiling import rule
from memetics.core.randomness import SHUN, address, below, branch, happens
from memetics.dynamics.memory import forget, remembers
from memetics.dynamics.settings import Settings
from memetics.dynamics.state import NOBODY, State
from memetics.games.interface import Game

_MOVES, _WHERE = range(2)  # the draws of one end of a tie


class Chains(NamedTuple):
    """Each agent's ties as a linked list, since they change as we go. End e of tie t is number 2t + e."""

    head: NDArray[np.int32]  # (agent)
    after: NDArray[np.int32]  # (end)
    seen: NDArray[np.int32]  # (agent): the last search that came across it
    found: NDArray[np.int32]  # the candidates of the present search


def shunned_game(games: tuple[Game, ...]) -> int:
    """The first that is played on ties and has deception. If there is none, nobody shuns."""
    return next((n for n, game in enumerate(games) if game.has_deception and not game.table_size), 0)


def new_chains(state: State) -> Chains:
    """Room for one pass of shunning."""
    head, seen, found = np.full((3, len(state.society)), NOBODY, np.int32)
    return Chains(head, np.full(state.ties.size, NOBODY, np.int32), seen, found)


@rule
def shun(state: State, settings: Settings, chains: Chains, game: int, step: int) -> None:
    """Go through the ties in order, the lower agent first. Call `list_neighbours` afterwards."""
    for end in range(state.ties.size):
        _link(state, chains, end)
    step_key = address(settings.seed, step, SHUN)
    for tie in range(len(state.ties)):
        for side in range(2):
            key = branch(step_key, 2 * tie + side)
            if happens(key, _MOVES, settings.shunning * (state.deceived[game, tie, side] / ONE)):
                candidates = _find_candidates(state, chains, 2 * tie + side)
                if candidates:
                    far_end = 2 * tie + 1 - side
                    _unlink(state, chains, far_end)
                    state.ties[tie, 1 - side] = chains.found[below(key, _WHERE, candidates)]
                    _link(state, chains, far_end)
                    if remembers(state):
                        forget(state, tie)
                    break


@rule
def _agent_at(state: State, end: int) -> int:
    return int(state.ties[end >> 1, end & 1])


@rule
def _link(state: State, chains: Chains, end: int) -> None:
    chains.after[end] = chains.head[_agent_at(state, end)]
    chains.head[_agent_at(state, end)] = end


@rule
def _unlink(state: State, chains: Chains, end: int) -> None:
    before = chains.head[_agent_at(state, end)]
    if before == end:
        chains.head[_agent_at(state, end)] = chains.after[end]
        return
    while chains.after[before] != end:
        before = chains.after[before]
    chains.after[before] = chains.after[end]


@rule
def _find_candidates(state: State, chains: Chains, search: int) -> int:
    """List, once each, the neighbours' neighbours of the agent at end `search` that are new to it."""
    agent = _agent_at(state, search)
    chains.seen[agent] = search
    end = chains.head[agent]
    while end != NOBODY:
        chains.seen[_agent_at(state, end ^ 1)] = search
        end = chains.after[end]

    candidates = 0
    end = chains.head[agent]
    while end != NOBODY:
        onward = chains.head[_agent_at(state, end ^ 1)]
        while onward != NOBODY:
            other = _agent_at(state, onward ^ 1)
            if chains.seen[other] != search:
                chains.seen[other], chains.found[candidates] = search, other
                candidates += 1
            onward = chains.after[onward]
        end = chains.after[end]
    return candidates
