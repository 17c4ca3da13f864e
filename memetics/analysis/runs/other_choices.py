"""The other choices that a modeller might have made, one at a time."""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any, NamedTuple

from memetics.core.errors import InputError, called
from memetics.engines.cost import estimate
from memetics.engines.population import build_graph
from memetics.graphs.families import FAMILIES
from memetics.parameters.catalogue import catalogue
from memetics.parameters.schema import Parameters
from memetics.parameters.versions import DEFAULTS, DYNAMICS
from memetics.records.claims import Claim, check_claim

TOO_SLOW = "It would take far longer than the run itself."

_MOST_SLOWER = 20  # birth-death plays everyone's games afresh for each update, and is often slower still
_QUICK = 1.0  # seconds, within which a run is tried however much slower it is
# How far each number is moved, down and up.
_FACTORS = {"agents": 4, "selection": 3, "mutation": 4}
_PARAMETERS = ("rule", "order", "graph", "agents", "selection", "mutation", "transmission", "invention")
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
        return f"{self.parameter} {self.value:{'' if isinstance(self.value, str) else 'g'}}"


def other_choices(sides: Sequence[Parameters], claim: Claim | None = None) -> Iterator[Choice]:
    """Each that changes these runs. A parameter in which they differ is what they compare, and stays."""
    for name in _PARAMETERS:
        if len({str(side.differences().get(name)) for side in sides}) == 1:
            for value in _values(name, sides[0]):
                try:
                    changed = tuple(side.changed(**{name: value}) for side in sides)
                    if claim:  # with no invention, there may be no such meme
                        check_claim(claim, changed[0])
                    if name == "graph" or (name == "agents" and value < sides[0].agents):
                        _check_room(changed)
                except InputError as error:
                    yield Choice(name, value, obstacle=str(error))
                    continue
                if name == "invention" and (obstacle := _against_invention(changed)):
                    yield Choice(name, value, obstacle=obstacle)
                elif _seconds(changed) > max(_MOST_SLOWER * _seconds(sides), _QUICK):
                    yield Choice(name, value, obstacle=TOO_SLOW)
                elif changed[0].differences() != sides[0].differences():
                    yield Choice(name, value, changed)


def _seconds(runs: Sequence[Parameters]) -> float:
    return fmean(estimate(run).seconds for run in runs)


def _check_room(runs: Sequence[Parameters]) -> None:
    """Only the graph can tell whether two sides can be formed."""
    for run in runs:
        if any(game.side_size for game in run.games):
            build_graph(run)


def _against_invention(sides: Sequence[Parameters]) -> str:
    """Why a change of `invention` would tell nothing about these runs, if it would not."""
    for side in sides:
        if why := side.ignored().get("invention"):
            return f"No meme can be invented with {why}."
        if any("invention" in event.set for event in side.events):
            return f"An event sets {called('invention')}."
    if not any(phase.mutation for side in sides for _, phase in side.phases()):
        return f"No meme can be invented with no {called('mutation')}."
    return ""


def _values(name: str, run: Parameters) -> Sequence[Any]:
    if name == "invention":
        return (0 if run.invention else 1,)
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
