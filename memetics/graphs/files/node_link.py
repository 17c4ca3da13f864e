"""Node-link JSON, as networkx, D3, Cytoscape, graphology, vis.js and Kumu write it."""

import json
from typing import Any

from memetics.core.errors import InputError
from memetics.graphs.files.builder import Builder
from memetics.graphs.files.source import at_line, check_bytes
from memetics.graphs.names import as_text
from memetics.graphs.network import Network

MOST_JSON_BYTES = 100_000_000  # lower than for other files, because JSON is held in memory whole

_IDS = ("id", "key", "name", "label")
_NESTED = ("data", "attributes", "metadata")


def read_node_link(text: str, place: str) -> Network:
    """The network of a JSON object with a list of nodes and a list of links or edges."""
    check_bytes(place, len(text), MOST_JSON_BYTES, "JSON")
    try:
        return _network(_graph(json.loads(text, object_pairs_hook=_without_lost_lists), place), place)
    except json.JSONDecodeError as error:
        raise at_line(place, error.lineno, f"the JSON is broken or cut short ({error.msg}).") from None
    except RecursionError:
        raise InputError(f"{place} is nested too deeply to be a graph.") from None
    except InputError:
        raise
    except ValueError as error:
        raise InputError(f"{place} cannot be read as JSON: {str(error).partition(':')[0]}.") from None


def _without_lost_lists(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result = dict(pairs)
    if len(result) < len(pairs) and any(isinstance(v, list) and result[k] != v for k, v in pairs):
        raise ValueError("it has two lists under one key")
    return result


def _graph(document: Any, place: str) -> dict[str, Any]:
    """The object that holds the lists, with its keys in lower case."""
    if isinstance(document, list):
        document = {"links": document}
    if isinstance(document, dict):
        outer = {key.lower(): value for key, value in document.items()}
        if isinstance(outer.get("connections"), list) and not outer.keys() & {"links", "edges"}:
            return _from_kumu(outer.get("elements", outer.get("nodes")), outer["connections"])
        for graph in (outer, outer.get("elements"), outer.get("graph")):
            if isinstance(graph, dict) and any(
                isinstance(graph.get(key), list) for key in ("links", "edges")
            ):
                return outer | graph
    raise InputError(
        f"{place} is not node-link JSON, which has a list of 'nodes' and one of 'links' or 'edges', "
        "or Kumu's, which has 'elements' and 'connections'."
    )


def _from_kumu(elements: Any, connections: list[Any]) -> dict[str, Any]:
    """Kumu's connections name an element by its `_id`, its `id` or its label."""
    records = [_flat(element) for element in elements] if isinstance(elements, list) else []
    ids = [_text(_pick(values, "_id", *_IDS)) for values in records]
    known = {
        _text(_pick(values, key)): name
        for key in ("label", "id", "_id")
        for values, name in zip(records, ids, strict=True)
        if _pick(values, key) is not None
    }
    links = [
        [*(known.get(_text(end), _text(end)) for end in ends), weight]
        for *ends, weight in map(_link, connections)
    ]
    nodes = [values | {"id": name} for values, name in zip(records, ids, strict=True)]
    return {"nodes": nodes, "links": links}


def _network(graph: dict[str, Any], place: str) -> Network:
    builder = Builder(place)
    nodes = graph.get("nodes") or []
    if isinstance(nodes, dict):
        nodes = [{**_flat(values), "id": name} for name, values in nodes.items()]
    if not isinstance(nodes, list):
        raise InputError(f"In {place}, 'nodes' must be a list.")
    records = [_flat(node) if isinstance(node, dict) else {"id": node} for node in nodes]
    ids = [_text(_pick(values, *_IDS)) for values in records]
    if not any(ids):
        ids = [str(at) for at in range(len(nodes))]
    for at, (name, values) in enumerate(zip(ids, records, strict=True), 1):
        builder.add_agent(f"Node {at}", name, {_text(key): _text(value) for key, value in values.items()})
    links = [
        _link(link) for key in ("links", "edges") if isinstance(graph.get(key), list) for link in graph[key]
    ]
    # D3's older files give a link's ends as positions in the list of nodes.
    ends = [end for link in links for end in link[:2]]
    could_be_positions = all(type(end) is int and 0 <= end < len(ids) for end in ends)
    by_position = could_be_positions and not {*map(str, ends)} <= {*ids}
    if by_position and any(name.isdigit() for name in ids):
        builder.notices.append("Read the ends of links as positions in the list of nodes, counted from 0.")
    directed = graph.get("directed") is True or _flat(graph.get("options")).get("type") == "directed"
    for at, (source, target, weight) in enumerate(links, 1):
        source, target = (ids[end] if by_position else _text(end) for end in (source, target))
        builder.add_tie(f"Link {at}", source, target, weight, directed)
    return builder.network()


def _link(link: Any) -> tuple[Any, Any, Any]:
    values = (
        dict(zip(("source", "target", "weight"), link, strict=False))
        if isinstance(link, list)
        else _flat(link)
    )
    source, target = (
        _pick(end, *_IDS) if isinstance(end, dict) else end
        for end in (_pick(values, "source", "from"), _pick(values, "target", "to"))
    )
    return source, target, _pick(values, "weight", "value")


def _flat(item: Any) -> dict[str, Any]:
    """An object's values, with those that some programs keep one level down."""
    if not isinstance(item, dict):
        return {}
    nested = [item[key] for key in _NESTED if isinstance(item.get(key), dict)]
    return {key: value for part in (*nested, item) for key, value in part.items() if value not in nested}


def _pick(values: dict[str, Any], *keys: str) -> Any:
    lower = {key.lower(): value for key, value in values.items()}
    return next((lower[key] for key in keys if lower.get(key) is not None), None)


def _text(value: Any) -> str:
    # JSON can spell half of a surrogate pair, which could be neither printed nor saved.
    return as_text(tuple(value) if isinstance(value, list) else value).encode(errors="replace").decode()
