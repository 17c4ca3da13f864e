"""Users' own graphs in a sweep. Each is read once, and from then on is known by its digest."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from memetics.core.errors import InputError
from memetics.parameters.sources import HOW_TO_READ, is_loaded, load_source, reference_to
from memetics.sweeps.plan import Plan

if TYPE_CHECKING:
    from memetics.graphs.social import SocialGraph


def with_graphs_read(plan: Plan, known: Mapping[str, SocialGraph] | None = None) -> Plan:
    """The plan with a reference in place of each graph file or object, and so with no path."""
    graphs = dict(known or {})
    references: dict[tuple[Any, ...], str] = {}

    def reference(values: Mapping[str, Any]) -> str:
        source = values["graph"]
        if isinstance(source, str):
            return source
        if not is_loaded(source) and (varying := plan.vary.keys() & HOW_TO_READ):
            raise InputError(f"{min(varying)} decides how the graph is read. Vary it with [[cases]].")
        key = (source, *map(values.get, HOW_TO_READ))
        if key not in references:
            graph = load_source(*key)
            references[key] = reference_to(graph)
            graphs[references[key]] = graph
        return references[key]

    def resolved(values: Mapping[str, Any], in_force: Mapping[str, Any]) -> dict[str, Any]:
        graph = {"graph": reference({**values, **in_force})} if "graph" in values else {}
        return {name: value for name, value in values.items() if name != "nodes"} | graph

    if "nodes" in plan.vary:
        raise InputError("nodes decides how the graph is read. Vary it with [[cases]].")
    common = plan.base | plan.fixed
    vary = dict(plan.vary)
    if "graph" in vary:
        if any(case.keys() & HOW_TO_READ for case in plan.cases):
            raise InputError("The cases say how the graph is read, so give the graph in each case too.")
        vary["graph"] = tuple(dict.fromkeys(reference(common | {"graph": each}) for each in vary["graph"]))
    own = {} if isinstance(common.get("graph", ""), str) else {"graph": common["graph"]}
    cases = tuple(
        resolved(own | case if case.keys() & HOW_TO_READ else case, common | case) for case in plan.cases
    )
    base = resolved(plan.base, {} if "graph" in plan.fixed else common)
    return replace(plan, base=base, fixed=resolved(plan.fixed, common), vary=vary, cases=cases, graphs=graphs)


def refuse_files(plan: Plan) -> None:
    """Stored data may name a graph only by its family or its digest."""
    if not all(isinstance(graph, str) for graph in _given(plan, "graph")) or any(_given(plan, "nodes")):
        raise InputError("The plan names a file. It may name only a graph family, or a graph by its digest.")


def references_in(plan: Plan) -> list[str]:
    """The references to users' own graphs."""
    return sorted({graph for graph in _given(plan, "graph") if graph.startswith("given:")})


def _given(plan: Plan, name: str) -> Iterator[Any]:
    yield from (values[name] for values in (plan.base, plan.fixed, *plan.cases) if name in values)
    if name in plan.vary:
        yield from plan.vary[name]
        yield from (point[list(plan.vary).index(name)] for point in plan.points or ())


def graph_as_json(graph: SocialGraph) -> str:
    """A graph as a sweep's folder keeps it."""
    society = None if graph.society is None else graph.society.tolist()
    labels = {"names": graph.names, "society_names": graph.society_names}
    return json.dumps({"agents": graph.agents, "ties": graph.ties.tolist(), "society": society, **labels})


def read_kept_graph(path: Path, reference: str) -> SocialGraph:
    """Read what `graph_as_json` wrote. Compiled code trusts a graph's numbers, so all are checked."""
    import numpy as np

    from memetics.graphs.families import MOST_AGENTS
    from memetics.graphs.social import SocialGraph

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
