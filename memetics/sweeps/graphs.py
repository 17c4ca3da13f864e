"""Users' own graphs in a sweep. Each is read once, and from then on is known by its digest."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from memetics.core.errors import InputError
from memetics.graphs.social import SocialGraph
from memetics.parameters.sources import HOW_TO_READ, is_loaded, load_source, reference_to
from memetics.sweeps.plan import Plan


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


def references_in(plan: Plan) -> list[str]:
    """The references to users' own graphs."""
    return sorted({graph for graph in plan.values_of("graph") if graph.startswith("given:")})
