"""Every symmetric Nash equilibrium of a small game, also where ties make whole segments and faces of them.

The equilibria are faces of the polyhedron {(x, v): x is a mix, and no strategy earns more than v against x}.
So it is enough to find that polyhedron's corners, and to see which of them share a face.
A larger game has too many corners for that, and gets one equilibrium.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from memetics.analysis.exact.lemke_howson import lemke_howson
from memetics.analysis.exact.payoffs import TIE, Numbers, Payoffs

MOST_STRATEGIES = 10  # n strategies make C(2n, n) systems of equations

STABLE, NEUTRAL, UNSTABLE = "evolutionarily stable", "neutrally stable", "can be invaded"
_SAME_SHARE = 1e-9


class Corner(NamedTuple):
    """An equilibrium that is no mixture of others in its set."""

    shares: Numbers
    payoff: float
    best_replies: NDArray[np.bool_]
    stability: str


def equilibrium_sets(payoffs: Payoffs) -> list[list[Corner]]:
    """The largest convex sets of equilibria, each by its corners. A set of one is an isolated equilibrium."""
    table = payoffs.scaled
    corners = []
    for shares in filter(payoffs.is_equilibrium, _corners(table)):
        earned = table @ shares
        replies = earned >= earned.max() - TIE
        payoff = float(shares @ payoffs.table @ shares)
        corners.append(Corner(shares, payoff, replies, stability(table, shares, replies)))
    fitting = nx.empty_graph(len(corners))
    fitting.add_edges_from(
        (i, j) for (i, one), (j, other) in combinations(enumerate(corners), 2) if _share_a_face(one, other)
    )
    return [[corners[i] for i in clique] for clique in sorted(map(sorted, nx.find_cliques(fitting)))]


def one_equilibrium(payoffs: Payoffs) -> Numbers | None:
    """An equilibrium of a set of any size, or None if the mix that was found fails the check of its gap.

    Rounding can leave a trace of a strategy in the mix. That is left out, unless the equilibrium needs it.
    """
    found = lemke_howson(payoffs.scaled)
    tidy = np.where(found > _SAME_SHARE, found, 0.0)
    return next(filter(payoffs.is_equilibrium, (tidy / tidy.sum(), found)), None)


def stability(table: Numbers, shares: Numbers, best_replies: NDArray[np.bool_]) -> str:
    """Maynard Smith's second condition, against every mix of best replies.

    A mix y gains on the equilibrium x if (y − x)·A(y − x) > 0. The sign is the same along a ray from x, so
    the faces that do not hold x are enough, and their highest value is at a stationary point of one of them.
    """
    away = np.eye(len(shares)) - shares[:, None]
    form = away.T @ (table + table.T) / 2 @ away
    highest = -np.inf
    for size in range(1, best_replies.sum() + 1):
        faces = np.array(list(combinations(np.flatnonzero(best_replies), size)))
        faces = faces[(shares[faces] > 0).sum(axis=1) < np.count_nonzero(shares)]
        mixes, _ = _equalising(form, faces, faces)
        highest = np.einsum("mi,ij,mj->m", mixes, form, mixes).max(initial=highest)
    return STABLE if highest < -TIE else NEUTRAL if highest <= TIE else UNSTABLE


def rest_points(payoffs: Payoffs) -> Numbers:
    """The isolated mixes within which all who are present earn the same, pure strategies included."""
    table = payoffs.scaled
    found = [_equalising(table, faces, faces)[0] for faces in _subsets(len(table))]
    return _distinct(np.concatenate(found))


def _share_a_face(one: Corner, other: Corner) -> bool:
    return bool(one.best_replies[other.shares > 0].all() and other.best_replies[one.shares > 0].all())


def _subsets(strategies: int) -> Iterator[NDArray[np.intp]]:
    for size in range(1, strategies + 1):
        yield np.array(list(combinations(range(strategies), size)))


def _corners(table: Numbers) -> Numbers:
    found = []
    for subsets in _subsets(len(table)):
        used, tied = np.repeat(subsets, len(subsets), axis=0), np.tile(subsets, (len(subsets), 1))
        mixes, solved = _equalising(table, tied, used)
        earned = mixes @ table.T
        best = earned >= earned.max(axis=1, keepdims=True) - TIE
        must_be_best = np.concatenate([used[solved], tied[solved]], axis=1)
        found.append(mixes[np.take_along_axis(best, must_be_best, axis=1).all(axis=1)])
    return _distinct(np.concatenate(found))


def _equalising(
    table: Numbers, tied: NDArray[np.intp], used: NDArray[np.intp]
) -> tuple[Numbers, NDArray[np.intp]]:
    """The mixes of all of a row of `used` against which that row of `tied` earn the same, and which rows.

    A row is left out if it has no such mix, or many.
    """
    count, size = used.shape
    systems = np.ones((count, size, size))
    block = table[tied[:, :, None], used[:, None, :]]
    systems[:, 1:] = block[:, 1:] - block[:, :1]
    rows = np.flatnonzero(np.linalg.svd(systems, compute_uv=False)[:, -1] > TIE)
    weights = np.linalg.solve(systems[rows], np.eye(size)[0])
    mixes = np.zeros((len(rows), len(table)))
    np.put_along_axis(mixes, used[rows], weights, axis=1)
    inside = (weights > _SAME_SHARE).all(axis=1)
    return mixes[inside], rows[inside]


def _distinct(mixes: Numbers) -> Numbers:
    kept: list[Numbers] = []
    for mix in mixes:
        if not kept or np.abs(np.array(kept) - mix).max(axis=1).min() > _SAME_SHARE:
            kept.append(mix)
    return np.array(kept)
