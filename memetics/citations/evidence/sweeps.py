"""A sweep as evidence. It is checked by a sample of its runs."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from memetics.citations.evidence.by_key import values_by_key
from memetics.citations.evidence.interface import Evidence, Results
from memetics.core.errors import CHOOSE_CELL, WHOLE_SWEEP, InputError, quoted
from memetics.core.phrases import counted, joined
from memetics.engines.cost import Cost, estimate
from memetics.games.interface import Game
from memetics.parameters.schema import Parameters
from memetics.parameters.sources import reference_to
from memetics.records.claim_words import values_in_words
from memetics.records.variant_words import meme_rules
from memetics.records.wording import parameter_in_words
from memetics.runs.resolve import MismatchError, with_graph
from memetics.runs.run_cache import RunCache
from memetics.sweeps.graphs import references_in
from memetics.sweeps.plan import Plan
from memetics.sweeps.plotting import societies_of
from memetics.sweeps.tables import digest_of
from memetics.sweeps.tokens import sample_of, sweep_pairs, unchecked_outcomes

_MOST_ESTIMATES = 200
_CELL_SECONDS = 20e-6  # to lay out one cell of a design


@dataclass(frozen=True)
class SweepEvidence(Evidence):
    """A finished sweep."""

    plan: Plan
    sample: int
    whole: str
    version: int
    recorded: str | None = None  # the sample's digest, if the folder is at hand and nothing need be run
    is_full: bool = False

    @property
    def games(self) -> tuple[Game, ...]:
        played = sorted(
            (game for games in self.plan.variants for game in games), key=lambda game: game.invents
        )
        return tuple({game.name: game for game in played}.values())

    def pairs(self) -> list[tuple[str, str]]:
        return sweep_pairs(self.plan, self.sample, self.whole)

    def name(self, digest: str) -> str:
        return f"sweep {self.whole}" + (f", “{self.plan.title}”" if self.plan.title else "")

    def settings(self, by_key: bool = False) -> str:
        plan, names = self.plan, societies_of(self.plan)
        axes = [name if by_key else parameter_in_words(name, names) for name in plan.vary]
        varied = joined([f"{len(plan.cases)} cases"] * bool(plan.cases) + axes) or "nothing but the seed"
        fixed = {name: value for name, value in (plan.base | plan.fixed).items() if name not in plan.vary}
        check = f"A check repeats {self._share_in_words(self.sample)}.{unchecked_outcomes(plan)}"
        own = f"Own code: {plan.own}."
        values = values_by_key(fixed) if by_key else values_in_words(fixed, names)
        changed = f"changed from the defaults: {values}" if fixed else "all else as default"
        played = (game for games in plan.variants for game in games)
        rules = "".join(f"{rule} " for rule in meme_rules(played)) * ("memes" in plan.varied)
        return (
            f"{counted(plan.runs, 'run')} in a {plan.design} design: {counted(plan.size, 'cell')} "
            f"over {varied}, each on {counted(plan.replicates, 'seed')} drawn from seed {plan.seed}; "
            f"{changed}. {rules}{own if plan.own.code else check}"
        )

    def question(self, text: str) -> str:
        raise InputError(f"A claim such as {quoted(text)} is about one cell of a sweep. {CHOOSE_CELL}")

    def cost(self) -> Cost:
        places = self._places()
        some = places[:: max(len(places) // _MOST_ESTIMATES, 1)]
        cost = sum((estimate(self._parameters(place)) for place in some), Cost())
        others = cost.repeat_seconds * (len(places) - len(some)) / max(len(some), 1)
        return Cost(cost.seconds + others + self.plan.size * _CELL_SECONDS, cost.memory)

    def steps(self) -> int:
        return sum(self._parameters(place).steps + 1 for place in self._places())

    def has_own_graph(self) -> bool:
        return bool(references_in(self.plan))

    def with_graph(self, graph: Any, nodes: Any = None) -> Self:
        plan = self.plan
        for place in self._places() if self.has_own_graph() else ():
            found = with_graph(replace(self, plan=plan)._parameters(place), graph, nodes).graph
            if not isinstance(found, str) and reference_to(found) not in plan.graphs:
                plan = plan.with_graph(found)
        return replace(self, plan=plan)

    def in_full(self) -> Self:
        return replace(self, is_full=True)

    def carry_out(self, cache: RunCache, questions: Collection[str]) -> Results:
        digests = {place: cache.outcome(self._parameters(place)).digest for place in self._places()}
        if len(digests) == self.plan.runs and (whole := digest_of(digests.values())) != self.whole:
            raise MismatchError(
                f"The results differ: the token gives {self.whole} as the digest of all the sweep's runs, "
                f"and making them again gives {whole}."
            )
        return Results(
            self.recorded or digest_of(digests[place] for place in sample_of(self.plan, self.sample)), {}
        )

    def clauses(self, written: Mapping[str, str], results: Results) -> list[str]:
        return []

    def confirmation(self, digest: str) -> str:
        made = self.plan.runs if self.is_full else self.sample
        rest = f" The others were not checked, and the token fixes its sample. {WHOLE_SWEEP} every run."
        words = f"The sweep gave the same results again in {self._share_in_words(made)}."
        return words + rest * (made < self.plan.runs) + unchecked_outcomes(self.plan)

    def _share_in_words(self, made: int) -> str:
        runs = counted(self.plan.runs, "run")
        return f"all of its {runs}" if made == self.plan.runs else f"a sample of {made:,} of its {runs}"

    def _places(self) -> list[int]:
        if self.recorded:
            return []
        return list(range(self.plan.runs)) if self.is_full else sample_of(self.plan, self.sample)

    def _parameters(self, place: int) -> Parameters:
        cell, replicate = divmod(place, self.plan.replicates)
        return self.plan.parameters(self.plan.cells[cell], replicate)
