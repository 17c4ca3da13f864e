"""The other choices that a modeller might have made, one at a time."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from memetics.core.errors import InputError
from memetics.engines.cost import estimate
from memetics.graphs.families import FAMILIES
from memetics.parameters.catalogue import catalogue
from memetics.parameters.schema import Parameters
from memetics.parameters.versions import DEFAULTS, DYNAMICS

TOO_SLOW = "It would take far longer than the run itself."

_MOST_SLOWER = 20  # birth-death plays everyone's games afresh for each update, and is often slower still
_QUICK = 1.0  # seconds, within which a run is tried however much slower it is
# How far each number is moved, down and up.
_FACTORS = {"agents": 4, "selection": 3, "mutation": 4}
_PARAMETERS = ("rule", "order", "graph", "agents", "selection", "mutation", "transmission")
_SPARSE_GRAPHS = [family for family in FAMILIES if family != "complete"]  # that one would change the degree


class Choice(NamedTuple):
    """One value of one parameter, and the runs with it. If it cannot be had, `obstacle` says why."""

    parameter: str
    value: Any
    sides: tuple[Parameters, ...] = ()
    obstacle: str = ""

    def __str__(self) -> str:
        if self.parameter == "agents":
            return f"{self.value:,} agents"
        return (
            f"{self.parameter} {self.value:g}"
            if self.parameter in _FACTORS
            else f"{self.parameter} {self.value}"
        )


def other_choices(sides: Sequence[Parameters]) -> Iterator[Choice]:
    """Each that changes these runs. A parameter in which they differ is what they compare, and stays."""
    for name in _PARAMETERS:
        if len({str(side.differences().get(name)) for side in sides}) == 1:
            for value in _values(name, sides[0]):
                try:
                    changed = tuple(side.changed(**{name: value}) for side in sides)
                except InputError as error:
                    yield Choice(name, value, obstacle=str(error))
                    continue
                if estimate(changed[0]).seconds > max(_MOST_SLOWER * estimate(sides[0]).seconds, _QUICK):
                    yield Choice(name, value, obstacle=TOO_SLOW)
                elif changed[0].differences() != sides[0].differences():
                    yield Choice(name, value, changed)


def _values(name: str, run: Parameters) -> Sequence[Any]:
    if name == "graph":
        return _SPARSE_GRAPHS if run.graph in FAMILIES else ()
    if name not in _FACTORS:
        return catalogue()[name].choices
    value, factor = getattr(run, name), _FACTORS[name]
    if name == "agents":
        return value // factor, value * factor
    usual = DEFAULTS[DYNAMICS][name]
    low, high = (value / factor, value * factor) if value else (usual / factor, usual)
    return float(f"{low:.2g}"), min(float(f"{high:.2g}"), catalogue()[name].highest or high)
