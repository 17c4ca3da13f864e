"""Social graphs from files, as people really have them."""

import os
from collections.abc import Sequence

from memetics.graphs.files.choices import Columns, read_choices
from memetics.graphs.files.formats import parse
from memetics.graphs.files.source import load
from memetics.graphs.network import Network
from memetics.graphs.simplifying import social_graph
from memetics.graphs.social import SocialGraph

FilePath = str | os.PathLike[str]


def read_graph(
    path: FilePath,
    society_attr: str | None = None,
    societies: str | Sequence[str] | None = None,
    nodes: FilePath | None = None,
    columns: Columns | None = None,
    read_as: str | None = None,
) -> SocialGraph:
    """Read a network file, a table of ties as text or Excel, or a zipped download of either.

    `society_attr` names the attribute that gives the societies, and `societies` picks two of its values.
    Without it the graph is not yet divided. `nodes` is a table of the agents and their attributes.
    `columns` picks the two columns of a table that are tied, by title or by number from 1. `read_as` says
    what a table is: "edge-list", "adjacency-list", "matrix", "two-mode" or "sif".
    The result's `notices` count whatever was changed on the way in.
    """
    return social_graph(read_network(path, nodes, columns, read_as), society_attr, societies)


def read_graph_bytes(
    name: str,
    data: bytes,
    society_attr: str | None = None,
    societies: str | Sequence[str] | None = None,
    nodes: tuple[str, bytes] | None = None,
    columns: Columns | None = None,
    read_as: str | None = None,
) -> SocialGraph:
    """`read_graph` for a file's name and contents, such as an upload."""
    return social_graph(parse((name, data), nodes, read_choices(columns, read_as)), society_attr, societies)


def read_network(
    path: FilePath, nodes: FilePath | None = None, columns: Columns | None = None, read_as: str | None = None
) -> Network:
    """A file's network with all its attributes, before anything is merged or left out."""
    choices = read_choices(columns, read_as)
    return parse(load(path), None if nodes is None else load(nodes), choices)
