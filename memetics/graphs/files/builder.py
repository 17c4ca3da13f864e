"""Gathers a network from a format that declares its agents."""

from array import array
from collections.abc import Mapping
from typing import Any

import numpy as np

from memetics.core.errors import InputError, quoted
from memetics.core.phrases import counted
from memetics.graphs.files.cells import as_weight
from memetics.graphs.names import as_text
from memetics.graphs.network import Network, check_size, record_attributes

_LABELS = ("label", "name")


class Builder:
    """Takes agents and ties in any order. `where` is the place of each in the file, such as "Line 3"."""

    def __init__(self, place: str) -> None:
        self.place = place
        self.notices: list[str] = []
        self._position: dict[str, int] = {}
        self._declared: set[int] = set()
        self._attributes: dict[str, dict[int, str]] = {}
        self._ends = array("i")
        self._weights = array("d")
        self._directed = 0
        self._boxes: list[tuple[str, object, Mapping[Any, Any]]] = []

    def error(self, where: str, problem: str) -> InputError:
        """The error for a problem at one place in the file."""
        return InputError(f"{where} of {self.place}: {problem}")

    def add_agent(self, where: str, name: object, attributes: Mapping[Any, Any]) -> None:
        """Declare an agent."""
        agent = self._agent(where, name, "a node has no id.")
        if agent in self._declared:
            raise self.error(where, f"a second node has the id {quoted(name)}. Give each its own.")
        self._declared.add(agent)
        record_attributes(self._attributes, agent, attributes)

    def declares(self, name: object) -> bool:
        """Whether an agent has been declared."""
        return self._position.get(as_text(name)) in self._declared

    def add_box(self, where: str, name: object, attributes: Mapping[Any, Any]) -> None:
        """Declare a box that is drawn round agents. It is an agent itself only if it has a tie."""
        self._boxes.append((where, name, attributes))

    def add_tie(
        self, where: str, source: object, target: object, weight: object = None, directed: bool = False
    ) -> None:
        """Add a tie between two ids, which need not be declared yet."""
        self._ends.append(self._agent(where, source, "an edge has no source."))
        self._ends.append(self._agent(where, target, "an edge has no target."))
        check_size(self.place, len(self._position), len(self._ends) // 2)
        self._directed += directed
        if text := as_text(weight):
            self._weights.append(as_weight(text))

    def network(self, all_directed: bool = False) -> Network:
        """All that was gathered."""
        tied = [box for box in self._boxes if as_text(box[1]) in self._position]
        for box in tied:
            self.add_agent(*box)
        if tied:
            self.notices.append(
                f"Kept {counted(len(tied), 'group')} with a tie, as an agent beside its members."
            )
        if untied := len(self._boxes) - len(tied):
            self.notices.append(f"Left out {counted(untied, 'group')} with no tie, but not the members.")
        undeclared = [name for name, agent in self._position.items() if agent not in self._declared]
        if undeclared and self._declared:
            self.notices.append(
                f"Added {counted(len(undeclared), 'agent')} named in a tie but not among the nodes, "
                f"such as {quoted(undeclared[0])}."
            )
        by_lower_case = {name.lower(): values for name, values in self._attributes.items()}
        labels = next((by_lower_case[name] for name in _LABELS if name in by_lower_case), {})
        ends = np.array(self._ends, np.int32).reshape(-1, 2)
        directed = len(ends) if all_directed else self._directed
        ids = list(self._position)
        return Network(
            self.place, ids, ends, self._attributes, dict(labels), directed, self._weights, self.notices
        )

    def _agent(self, where: str, name: object, if_missing: str) -> int:
        if not (text := as_text(name)):
            raise self.error(where, if_missing)
        if text not in self._position:
            check_size(self.place, agents=len(self._position) + 1)
            self._position[text] = len(self._position)
        return self._position[text]
