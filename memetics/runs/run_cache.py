"""Each distinct run is made once, and only its digest and the numbers that were asked for are kept."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from memetics.dynamics.measures import columns
from memetics.engines.simulation import Progress
from memetics.parameters.schema import Parameters
from memetics.parameters.tokens import parameter_texts
from memetics.records.claims import Claim, evaluate, evaluate_tables
from memetics.records.record import Record
from memetics.runs.many_seeds import Measures, run_to_end


class Outcome(NamedTuple):
    """What is kept of one run."""

    digest: str
    values: dict[Claim, float]
    graph_names: tuple[str, ...] | None  # what its graph calls the societies
    series: Measures | None = None  # the measures that the cache was asked to keep

    @classmethod
    def of(cls, record: Record, claims: Collection[Claim]) -> Outcome:
        """The outcome of a run that has been made already."""
        values = {claim: evaluate(claim, record) for claim in claims}
        return cls(record.digest, values, record.graph.society_names)


class RunCache:
    """`progress` is told the steps done and the steps in all, which `expect` adds up beforehand."""

    def __init__(
        self, progress: Progress | None = None, series: Collection[str] = (), threads: int | None = None
    ) -> None:
        self.progress, self._series, self._threads = progress, series, threads
        self.runs = 0  # how many were made
        self._done = self._expected = 0
        self._wanted: dict[object, set[Claim]] = defaultdict(set)
        self._outcomes: dict[object, Outcome] = {}

    def expect(self, steps: int) -> None:
        """Add work to the progress bar's total."""
        self._expected += steps

    def advance(self, steps: int) -> None:
        """Count work as done."""
        self._done += steps
        self._report(0)

    def want(self, parameters: Parameters, claims: Collection[Claim]) -> None:
        """Have these claims evaluated whenever these parameters are run, with any seed."""
        self._wanted[_all_but_seed(parameters)].update(claims)

    def outcome(self, parameters: Parameters, claims: Collection[Claim] = ()) -> Outcome:
        """Make a run, unless it has been made."""
        unseeded = _all_but_seed(parameters)
        key = (unseeded, parameters.seed)
        if key not in self._outcomes or not self._outcomes[key].values.keys() >= set(claims):
            self._outcomes[key] = self._run(parameters, self._wanted[unseeded].union(claims))
        self.advance(parameters.steps + 1)
        return self._outcomes[key]

    def _run(self, parameters: Parameters, claims: Collection[Claim]) -> Outcome:
        self.runs += 1
        simulation = run_to_end(parameters, lambda done, _: self._report(done), threads=self._threads)
        history, measures = simulation.history, columns(simulation.games)
        steps = history.steps_table() if claims or self._series else None
        asked = {claim.subject for claim in claims if claim.subject not in measures}
        invented = sorted(asked.difference(*(game.places for game in simulation.games)))
        memes = history.memes_table(also=invented) if asked else None
        values = {claim: evaluate_tables(claim, steps, memes, simulation.graph.sizes) for claim in claims}
        series = {name: steps[name].to_numpy(float, copy=True) for name in self._series if steps is not None}
        return Outcome(simulation.digest, values, simulation.graph.society_names, series)

    def _report(self, more: int) -> None:
        if self.progress:
            self.progress(self._done + more, max(self._expected, self._done + more))


def _all_but_seed(parameters: Parameters) -> object:
    """All that decides a run but its seed."""
    texts = parameter_texts(parameters)
    return parameters.games, *(pair for pair in texts.items() if pair[0] not in ("seed", "names"))
