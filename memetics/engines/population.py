"""From parameters to a graph with two societies."""

from memetics.core.errors import GIVE_GRAPH, InputError, called
from memetics.core.phrases import counted
from memetics.graphs.families import society_sizes, swap_count, tie_count, usual_degree
from memetics.graphs.social import SocialGraph
from memetics.parameters.schema import Parameters
from memetics.parameters.sources import GraphReference, is_family
from memetics.records.record import society_names
from memetics.records.wording import society_phrase


def build_graph(parameters: Parameters) -> SocialGraph:
    """The graph of a run whose parameters are loaded. A supplied graph with no societies is bisected."""
    graph = _divided_graph(parameters)
    for game in parameters.games:
        if game.side_size:
            names = society_names(parameters, graph)
            _check_sides(game.title, game.side_size(parameters), graph.sizes, bool(graph.mixing), names)
    return graph


def check_sides(parameters: Parameters) -> None:
    """Refuse beforehand what `build_graph` would for the sake of a game's sides. No family is generated."""
    for game in parameters.games:
        if game.side_size:
            p = parameters.effective()
            if not is_family(p.graph):
                build_graph(p)
                return
            sizes = society_sizes(p.agents, p.split)
            ties = sum(tie_count(p.graph, size, p.degree or usual_degree(p.graph)) for size in sizes)
            is_tied = p.graph == "complete" or swap_count(ties, p.mixing) > 0
            _check_sides(game.title, game.side_size(p), sizes, is_tied, p.names)


def _check_sides(
    title: str, side_size: int, sizes: tuple[int, int], is_tied: bool, names: tuple[str, ...]
) -> None:
    if not (smaller := min(sizes)):
        raise InputError(
            f"{title} is played between two societies, and this run has only one.", parameter="split"
        )
    if smaller < side_size:
        raise InputError(
            f"A side has {side_size} pieces, and there are only {counted(smaller, 'agent')} among "
            f"{society_phrase(names[sizes.index(smaller)])}. Use more agents, or a smaller "
            f"{called('board')}.",
            parameter="board",
        )
    if not is_tied:
        raise InputError(
            "The two sides gather around a tie across the border, and this graph has none. "
            f"Raise {called('mixing')}, or give a graph in which the societies are tied.",
            parameter="mixing",
        )


def _divided_graph(parameters: Parameters) -> SocialGraph:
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
