"""From parameters to a graph with two societies."""

from memetics.core.errors import GIVE_GRAPH, InputError
from memetics.graphs.families import usual_degree
from memetics.graphs.social import SocialGraph
from memetics.parameters.schema import Parameters
from memetics.parameters.sources import GraphReference, is_family


def build_graph(parameters: Parameters) -> SocialGraph:
    """The graph of a run whose parameters are loaded. A supplied graph with no societies is bisected."""
    from memetics.graphs.generate import generate
    from memetics.graphs.supplied import named_graph

    p, graph = parameters, parameters.graph
    seed = p.seed if p.graph_seed is None else p.graph_seed
    assert seed is not None
    if is_family(graph):
        return generate(graph, p.agents, p.split, p.degree or usual_degree(graph), p.rewiring, p.mixing, seed)
    if isinstance(graph, GraphReference):
        raise InputError(f"This run needs the graph with the digest {graph.digest}. {GIVE_GRAPH}")
    if isinstance(graph, str):
        graph = named_graph(graph, p.society_attr, p.societies)
    if graph.society is not None:
        return graph
    from memetics.graphs.bisection import divide  # it loads SciPy

    return divide(graph, p.split, seed)
