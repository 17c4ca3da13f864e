"""A graph that a visitor has uploaded, in the form in which the browser keeps it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from memetics.graphs.files import read_graph_bytes
from memetics.graphs.social import SocialGraph
from memetics.parameters.sources import HOW_TO_READ

SETTINGS = tuple(name for name in HOW_TO_READ if name != "nodes")


class Upload(NamedTuple):
    files: Sequence[tuple[str, bytes]]  # the name and bytes of the graph's file, and of any table of agents
    settings: Mapping[str, Any]

    def without_table(self) -> "Upload":
        """Only the graph's layout is kept, since the other settings may name the table's columns."""
        return Upload(self.files[:1], {"read_as": self.settings.get("read_as")})

    def read(self) -> SocialGraph:
        (name, data), *table = self.files
        settings = {key: self.settings.get(key) for key in SETTINGS}
        return read_graph_bytes(name, data, nodes=table[0] if table else None, **settings)
