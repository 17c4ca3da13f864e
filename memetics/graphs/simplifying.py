"""How a network becomes a social graph. Every change is counted in a notice."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from memetics.core.errors import InputError, called
from memetics.core.phrases import counted
from memetics.graphs.names import name_order
from memetics.graphs.network import Network, check_size
from memetics.graphs.social import SocialGraph
from memetics.graphs.societies import LEFT_OUT, choose_societies
from memetics.graphs.ties import Ties, distinct, in_order, tie_codes


def social_graph(
    network: Network, society_attr: str | None = None, societies: str | Sequence[str] | None = None
) -> SocialGraph:
    """The network as a simple graph, with its agents in the order of their ids."""
    check_size(network.place, len(network.ids), len(network.ends))
    if not len(network.ends):
        raise InputError(f"{network.place} has no ties, so no agent would have anyone to play with.")
    notices = list(network.notices)
    ties = _simplify(network, notices)
    order = np.array(name_order(network.ids))
    society = society_names = None
    if society_attr is not None:
        society, society_names = choose_societies(network, society_attr, societies, notices)
        order = order[society[order] != LEFT_OUT]
        society = society[order]
    elif societies is not None:
        raise InputError(
            f"{called('societies')} picks values of an attribute. Name it with {called('society_attr')}."
        )
    ties = _renumber(network, ties, order, notices)
    if alone := len(order) - int(np.count_nonzero(np.bincount(ties.ravel()))):
        notices.append(f"Kept {counted(alone, 'agent')} with no tie. Such agents play no games.")
    names = tuple(network.labels.get(agent) or network.ids[agent] for agent in order.tolist())
    ids = tuple(network.ids[agent] for agent in order.tolist()) if network.labels else ()
    return SocialGraph(len(order), ties, society, names, society_names, tuple(notices), ids)


def _simplify(network: Network, notices: list[str]) -> Ties:
    ends = network.ends[network.ends[:, 0] != network.ends[:, 1]]
    if not len(ends):
        raise InputError(f"{network.place} has no ties, apart from those of an agent to itself.")
    ties = in_order(ends)
    both_ways = len(distinct(tie_codes(*ends.T))) - len(ties)
    if network.directed:
        notices.append(f"Ignored the directions of {counted(network.directed, 'tie')}.")
    if both_ways:
        notices.append(f"Merged {counted(both_ways, 'tie')} given in both directions.")
    weights = np.asarray(network.weights, float)
    if (weights != 1).any():
        low = int((weights <= 0).sum())
        kept = f" That includes {low:,} of zero or less, kept as ties like the rest." if low else ""
        notices.append(f"Ignored the weights of {counted(len(weights), 'tie')}.{kept}")
    if repeats := len(ends) - len(ties) - both_ways:
        notices.append(f"Merged {counted(repeats, 'repeated tie')}.")
    if self_ties := len(network.ends) - len(ends):
        notices.append(f"Dropped {counted(self_ties, 'self-tie')}.")
    return ties


def _renumber(network: Network, ties: Ties, order: NDArray[np.intp], notices: list[str]) -> Ties:
    number = np.full(len(network.ids), LEFT_OUT, np.int32)
    number[order] = np.arange(len(order))
    ends = number[ties]
    if left_out := len(number) - len(order):
        ends = ends[(ends != LEFT_OUT).all(axis=1)]
        if not len(ends):
            raise InputError(f"{network.place} has no ties among the agents of the chosen societies.")
        lost = counted(len(ties) - len(ends), "tie")
        notices.append(f"Left out {counted(left_out, 'agent')} in neither society, and their {lost}.")
    return in_order(ends)
