"""Ties across the border, made by swaps that leave every agent's degree as it was."""

import numpy as np
from numpy.typing import NDArray

from memetics.core.errors import InputError
from memetics.core.randomness import branch, branches, shuffled
from memetics.graphs.ties import Ties, tie_codes

Agents = NDArray[np.int32]

# Branches of the mixing key. These numbers, like the rounds, are part of every released run.
_PICK_A, _PICK_B, _TURN, _EXCHANGE, _DEAL = range(5)
_EXCHANGE_ROUNDS = 60


def mix(ties_a: Ties, ties_b: Ties, swaps: int, key: int) -> Ties:
    """All the ties, after `swaps` pairs such as a₁–a₂ and b₁–b₂ have become a₁–b₁ and a₂–b₂."""
    if not swaps:
        return np.concatenate([ties_a, ties_b])
    ties_a = ties_a[shuffled(branch(key, _PICK_A), len(ties_a))]
    ties_b = ties_b[shuffled(branch(key, _PICK_B), len(ties_b))]
    turned = branches(branch(key, _TURN), swaps) % 2 == 1
    ends_a = ties_a[:swaps].ravel()
    ends_b = np.where(turned[:, None], ties_b[:swaps, ::-1], ties_b[:swaps]).ravel()
    crossing = _by_exchange(ends_a, ends_b, branch(key, _EXCHANGE))
    if crossing is None:
        crossing = _by_dealing(ends_a, ends_b, branch(key, _DEAL))
    return np.concatenate([ties_a[swaps:], ties_b[swaps:], crossing])


def _by_exchange(ends_a: Agents, ends_b: Agents, key: int) -> Ties | None:
    """Join the ends as they lie. A tie that comes out twice exchanges an end with another, drawn by lot.

    Gives up when the border is too crowded for luck to find room.
    """
    room = int(np.count_nonzero(np.bincount(ends_a))) * int(np.count_nonzero(np.bincount(ends_b)))
    if 2 * len(ends_a) > room:
        return None
    ends_b = ends_b.copy()
    for attempt in range(_EXCHANGE_ROUNDS):
        codes = tie_codes(ends_a, ends_b)
        order = np.argsort(codes, kind="stable")
        taken = codes[order]
        repeats = order[1:][taken[1:] == taken[:-1]]
        if not len(repeats):
            return np.column_stack([ends_a, ends_b])
        partners = branches(branch(key, attempt), len(repeats)) % len(codes)
        uses = np.bincount(np.concatenate([repeats, partners]))
        allowed = (uses[repeats] == 1) & (uses[partners] == 1)
        for one, other in ((repeats, partners), (partners, repeats)):
            new = tie_codes(ends_a[one], ends_b[other])
            allowed &= taken.take(np.searchsorted(taken, new), mode="clip") != new
        repeats, partners = repeats[allowed], partners[allowed]
        ends_b[repeats], ends_b[partners] = ends_b[partners], ends_b[repeats]
    return None


def _by_dealing(ends_a: Agents, ends_b: Agents, key: int) -> Ties:
    """Tie each agent of one side to those of the other with the most ends left.

    This is Ryser's construction, which succeeds whenever the ends can be joined at all.
    """
    (few, wanted), (many, left) = sorted(
        (np.unique(ends, return_counts=True) for ends in (ends_a, ends_b)), key=lambda side: len(side[0])
    )
    dealt = []
    for turn, agent in enumerate(shuffled(branch(key, 0), len(few)), 1):
        chosen = np.lexsort((branches(branch(key, turn), len(many)), -left))[: wanted[agent]]
        if len(chosen) < wanted[agent] or not left[chosen].all():
            raise InputError(
                f"This mixing needs {len(ends_a):,} ties across the border, and with this seed the hubs have "
                "too few strangers to tie to. Lower mixing or degree, or add agents."
            )
        left[chosen] -= 1
        dealt.append(np.column_stack([np.full(len(chosen), few[agent]), many[chosen]]))
    return np.concatenate(dealt)
