"""Networks with two kinds of agent, such as people and clubs, in which every tie joins one of each."""

from dataclasses import replace

import numpy as np

from memetics.graphs.network import Network, check_size


def with_two_modes(network: Network, second_ids: list[str]) -> Network:
    """The network whose ties start at its own ids and end at these. Each agent's kind is its `mode`."""
    first, second = network.ids, second_ids
    check_size(network.place, agents=len(first) + len(second))
    notice = (
        f"Read {network.place} as a two-mode network, with {len(first):,} agents of one kind and "
        f"{len(second):,} of another. The attribute 'mode' tells them apart."
    )
    if not set(first).isdisjoint(second):
        first, second = [f"left {name}" for name in first], [f"right {name}" for name in second]
        notice += " Since the two kinds share names, they are called 'left …' and 'right …'."
    return replace(
        network,
        ids=first + second,
        ends=network.ends + np.array([0, len(first)], np.int32),
        attributes={"mode": dict(enumerate("1" * len(first) + "2" * len(second)))},
        directed=0,
        notices=[*network.notices, notice],
    )


def with_columns_apart(network: Network) -> Network:
    """An edge list's network as two modes, so that a name in both columns stands for two agents."""
    (left, starts), (right, ends) = (np.unique(column, return_inverse=True) for column in network.ends.T)
    pairs = np.column_stack([starts, ends]).astype(np.int32)
    first = replace(network, ids=[network.ids[agent] for agent in left], ends=pairs)
    return with_two_modes(first, [network.ids[agent] for agent in right])
