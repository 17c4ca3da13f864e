"""A user's own graph, as a sweep's folder keeps it."""

import json
from pathlib import Path

import numpy as np

from memetics.core.errors import InputError
from memetics.graphs.families import MOST_AGENTS
from memetics.graphs.social import SocialGraph
from memetics.parameters.sources import reference_to


def graph_file(folder: Path, reference: str) -> Path:
    """Where the graph with this reference is kept, if it is."""
    return folder / "graphs" / f"{reference.split(':')[1]}.json"


def graph_as_json(graph: SocialGraph) -> str:
    """A graph as a sweep's folder keeps it."""
    society = None if graph.society is None else graph.society.tolist()
    labels = {"names": graph.names, "society_names": graph.society_names}
    return json.dumps({"agents": graph.agents, "ties": graph.ties.tolist(), "society": society, **labels})


def read_kept_graph(path: Path, reference: str) -> SocialGraph:
    """Read what `graph_as_json` wrote. Compiled code trusts a graph's numbers, so all are checked."""
    try:
        data = json.loads(path.read_bytes())
        agents, ties = int(data["agents"]), np.array(data["ties"], np.int32).reshape(-1, 2)
        society = None if data["society"] is None else np.array(data["society"], np.int8)
        names, sides = (tuple(map(str, data[key] or ())) or None for key in ("names", "society_names"))
        graph = SocialGraph(agents, ties, society, names, sides)
        lower, higher = ties.astype(np.int64).T
        sound = (
            2 <= agents <= MOST_AGENTS
            and ((lower >= 0) & (lower < higher) & (higher < agents)).all()
            and (np.diff(lower * agents + higher) > 0).all()
            and (society is None or (society.shape == (agents,) and np.isin(society, (0, 1)).all()))
            and (names is None or len(names) == agents)
            and (sides is None or len(sides) <= 2)
        )
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
        sound = False
    if not sound or reference_to(graph) != reference:
        raise InputError(f"{path} is damaged: it is not the graph that the sweep was made on.")
    return graph
