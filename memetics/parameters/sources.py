"""What the `graph` parameter can be: a family, a named graph, a file, a graph object, or a digest of one."""

import os
import re
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from memetics.core.errors import InputError, nearest, quoted, unknown
from memetics.graphs.families import FAMILIES, NAMED_GRAPHS

GRAPH_NAMES = (*FAMILIES, *NAMED_GRAPHS)
HOW_TO_READ = ("society_attr", "societies", "nodes", "columns", "read_as")  # in `load_source`'s order

_REFERENCE = re.compile(r"given:([0-9a-f]{12})(:undivided)?")


class GraphReference(NamedTuple):
    """Stands in a token for a user's own graph."""

    digest: str
    divided: bool  # whether the graph came with its societies

    def __str__(self) -> str:
        return f"given:{self.digest}" + ("" if self.divided else ":undivided")


def read_source(value: Any) -> Any:
    """Check a value of `graph`. No file is touched here."""
    if isinstance(value, os.PathLike):
        return Path(value)
    if isinstance(value, str):
        word = value.strip().lower().replace("_", "-").replace(" ", "-")
        if word in GRAPH_NAMES:
            return word
        if match := _REFERENCE.fullmatch(value):
            return GraphReference(match[1], divided=not match[2])
        if not word or (word.replace("-", "").isalnum() and nearest(word, GRAPH_NAMES)):
            raise unknown("graph family", value, GRAPH_NAMES)
        return Path(value)
    if isinstance(value, GraphReference) or is_loaded(value) or hasattr(value, "is_multigraph"):
        return value
    raise InputError(f"{quoted(value)} is not a graph family, the path of a file or a networkx graph.")


def is_loaded(source: Any) -> bool:
    """Whether this is a SocialGraph. (Importing that class would load NumPy for `--help`.)"""
    return hasattr(source, "ties") and hasattr(source, "society")


def is_family(source: Any) -> bool:
    """Whether the graph is generated from the run's seed."""
    return isinstance(source, str) and source in FAMILIES


def reference_to(source: Any) -> str:
    """A graph that has been loaded, or that needs no loading, as text that holds no path."""
    if is_loaded(source):
        source = GraphReference(source.digest, divided=source.society is not None)
    if not isinstance(source, str | GraphReference):
        raise ValueError("The graph must be loaded first. Call Parameters.loaded().")
    return str(source)


def load_source(
    source: Any,
    society_attr: str | None,
    societies: str | None,
    nodes: Path | None,
    columns: str | None = None,
    read_as: str | None = None,
) -> Any:
    """Turn a file or a networkx graph into a SocialGraph. Anything else stays as it is."""
    if isinstance(source, str | GraphReference) or is_loaded(source):
        return source
    if isinstance(source, Path):
        if source.name.replace("-", "").isalnum() and not source.parent.name and not source.exists():
            raise unknown("graph family or file", source, GRAPH_NAMES)
        from memetics.graphs.files import read_graph

        return read_graph(source, society_attr, societies, nodes, columns, read_as)
    from memetics.graphs.supplied import from_networkx

    graph = from_networkx(source, society_attr, societies)
    idle = [name for name, value in {"nodes": nodes, "columns": columns, "read_as": read_as}.items() if value]
    notices = [f"{name} does not apply with a graph that is not a file, and is ignored." for name in idle]
    return replace(graph, notices=(*graph.notices, *notices))
