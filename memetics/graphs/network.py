"""A network as its owner gave it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from memetics.core.errors import InputError
from memetics.graphs.families import MOST_AGENTS, MOST_TIES
from memetics.graphs.names import as_text, without_zero_decimals


@dataclass
class Network:
    """Agents and ties in any order, with whatever directions, weights and repeats they came with."""

    place: str  # what messages call it
    ids: list[str]
    ends: NDArray[np.int32]  # (tie, 2), as positions in `ids`
    attributes: dict[str, dict[int, str]] = field(default_factory=dict)  # name, then position, to value
    labels: dict[int, str] = field(default_factory=dict)  # names to show in place of ids
    directed: int = 0  # how many ties have a direction
    weights: Sequence[float] | NDArray[np.float64] = ()  # of the ties that have one
    notices: list[str] = field(default_factory=list)
    disputed: dict[str, str] = field(default_factory=dict)  # attributes given two values, and where


def check_size(place: str, agents: int = 0, ties: int = 0) -> None:
    """Refuse a network that is past the limits."""
    for count, most, things in ((agents, MOST_AGENTS, "agents"), (ties, MOST_TIES, "ties")):
        if count > most:
            raise InputError(f"{place} has more than {most:,} {things}, which is the limit.")


def record_attributes(
    attributes: dict[str, dict[int, str]], agent: int, values: Mapping[Any, Any] | Iterable[tuple[Any, Any]]
) -> None:
    """Note an agent's attributes as text. An empty value is no value."""
    for name, value in values.items() if isinstance(values, Mapping) else values:
        if text := as_text(value):
            attributes.setdefault(as_text(name), {})[agent] = without_zero_decimals(text)
