"""What a graph file holds, in a few figures."""

from collections.abc import Sequence
from typing import Any

from memetics.graphs.files import FilePath, read_network
from memetics.graphs.simplifying import social_graph
from memetics.graphs.societies import society_attributes


def summarise_file(
    path: FilePath,
    society_attr: str | None = None,
    societies: str | Sequence[str] | None = None,
    nodes: FilePath | None = None,
    seed: int = 0,
    columns: str | None = None,
    read_as: str | None = None,
) -> dict[str, Any]:
    """What `memetics graph` prints. With no `society_attr`, the graph is cut in half with this seed."""
    network = read_network(path, nodes, columns, read_as)
    graph = social_graph(network, society_attr, societies)
    if society_attr is None:
        from memetics.graphs.bisection import divide  # loads Numba and SciPy, which reading does not need

        graph = divide(graph, 0.5, seed)
    names = graph.society_names or ("a", "b")
    return {
        "agents": graph.agents,
        "ties": len(graph.ties),
        "societies": {name: size for name, size in zip(names, graph.sizes, strict=True) if size},
        "bisected": society_attr is None,
        "mixing": graph.mixing,
        "attributes": society_attributes(network),
        "digest": graph.digest,
        "notices": list(graph.notices),
    }
