"""A sweep as evidence. Its token holds the whole plan, and is checked by a sample of the runs.

    memetics:v=1&sweep=grid&seed=1&replicates=20&steps=300&vary.mixing=0,0.15&sample=12&whole=…&digest=…

`digest` is that of the sample, which is spread evenly over the plan. `whole` is that of every run.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Self

from memetics.citations.evidence.interface import Evidence, Results
from memetics.core.advice import CHOOSE_CELL, WHOLE_SWEEP
from memetics.core.errors import InputError, quoted
from memetics.core.phrases import counted, joined
from memetics.engines.cost import Cost, estimate
from memetics.games import games_named
from memetics.games.interface import Game
from memetics.parameters.schema import Parameters
from memetics.parameters.sources import reference_to
from memetics.parameters.tokens import Parts, single_values
from memetics.parameters.values import as_text
from memetics.records.claim_words import values_in_words
from memetics.runs.resolve import MismatchError, with_graph
from memetics.runs.run_cache import RunCache
from memetics.sweeps.axes import Axis, Span, is_numeric, read_axis, whole_number
from memetics.sweeps.designs import CASE
from memetics.sweeps.graphs import references_in
from memetics.sweeps.plan import Plan
from memetics.sweeps.tables import digest_of

USUAL_SAMPLE = 12

_SETTINGS = ("seed", "replicates", "samples")
_CASE_KEY = re.compile(r"(case[0-9]{1,6})(?:\.(.*))?")
_MOST_ESTIMATES = 200
_CELL_SECONDS = 20e-6  # to lay out one cell of a design
_LONGEST_LIST = 3  # of values that are written out even though they are evenly spaced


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
        return tuple(dict.fromkeys(game for choice in self.plan.games for game in games_named(choice)))

    def pairs(self) -> list[tuple[str, str]]:
        plan = self.plan
        values: list[tuple[str, Any]] = [
            ("sweep", plan.design),
            ("seed", plan.seed),
            ("replicates", plan.replicates),
        ]
        values += [("samples", plan.samples)] if plan.samples else []
        values += [*((f"base.{name}", value) for name, value in plan.base.items()), *plan.fixed.items()]
        for number, case in enumerate(plan.cases, 1):
            values += [(f"case{number}" + f".{name}" * (name != CASE), value) for name, value in case.items()]
        values += [
            (f"vary.{name}", text) for name, axis in plan.vary.items() for text in _axis_texts(name, axis)
        ]
        return [
            (key, as_text(value)) for key, value in (*values, ("sample", self.sample), ("whole", self.whole))
        ]

    def name(self, digest: str) -> str:
        return f"sweep {self.whole}" + (f", “{self.plan.title}”" if self.plan.title else "")

    def settings(self) -> str:
        plan = self.plan
        varied = (
            joined([f"{len(plan.cases)} cases"] * bool(plan.cases) + list(plan.vary))
            or "nothing but the seed"
        )
        fixed = {name: value for name, value in (plan.base | plan.fixed).items() if name not in plan.vary}
        changed = f"changed from the defaults: {values_in_words(fixed)}" if fixed else "all else as default"
        return (
            f"{counted(plan.runs, 'run')} in a {plan.design} design: {counted(plan.size, 'cell')} "
            f"over {varied}, each on {counted(plan.replicates, 'seed')} drawn from seed {plan.seed}; "
            f"{changed}. A check repeats {self._share_in_words(self.sample)}."
        )

    def question(self, text: str) -> str:
        raise InputError(
            f"A claim such as {quoted(text)} is about one cell of a sweep. {CHOOSE_CELL.terminal}"
        )

    def cost(self) -> Cost:
        places = self._places()
        some = places[:: max(len(places) // _MOST_ESTIMATES, 1)]
        cost = sum((estimate(self._parameters(place)) for place in some), Cost())
        return Cost(
            cost.seconds * len(places) / max(len(some), 1) + self.plan.size * _CELL_SECONDS, cost.memory
        )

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
        rest = f" The others were not checked, and the token fixes its sample. {WHOLE_SWEEP.terminal}"
        words = f"The sweep gave the same results again in {self._share_in_words(made)}."
        return words + rest * (made < self.plan.runs)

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


def sample_of(plan: Plan, size: int) -> list[int]:
    """The rows of `runs.csv` that a token vouches for: the first, the last, and others evenly between."""
    return [number * (plan.runs - 1) // max(size - 1, 1) for number in range(size)]


def read_sweep(parts: Parts) -> SweepEvidence:
    """The sweep that a token names."""
    values = single_values(pair for pair in parts.pairs if not pair[0].startswith("vary."))
    sample, whole = values.pop("sample", None), values.pop("whole", "")
    data: dict[str, Any] = {"dynamics": parts.version, "design": values.pop("sweep", None)}
    data |= {name: values.pop(name) for name in _SETTINGS if name in values}
    cases: dict[str, dict[str, str]] = {}
    for key, value in values.items():
        if case := _CASE_KEY.fullmatch(key):
            cases.setdefault(case[1], {})[case[2] or CASE] = value
        else:
            data.setdefault("base" if key.startswith("base.") else "fixed", {})[key.removeprefix("base.")] = (
                value
            )
    plan = Plan.from_data(data | {"cases": list(cases.values()), "vary": _axes(parts.pairs)})
    if not re.fullmatch("[0-9a-f]{12}", whole):
        raise InputError("A sweep's token needs whole=, with the 12 digits of the digest of all its runs.")
    return SweepEvidence(plan, whole_number("sample", sample, 1, plan.runs), whole, parts.version)


def _axes(pairs: Iterable[tuple[str, str]]) -> dict[str, Any]:
    axes: dict[str, list[str]] = {}
    for key, value in pairs:
        if key.startswith("vary."):
            axes.setdefault(key.removeprefix("vary."), []).append(value)
    return {name: texts[0] if is_numeric(name) and len(texts) == 1 else texts for name, texts in axes.items()}


def _axis_texts(name: str, axis: Axis) -> Iterator[str]:
    """Numbers as one list or range. Other values may hold commas, so each has a key of its own."""
    if isinstance(axis, Span):
        yield f"{as_text(axis.first)}:{as_text(axis.last)}" + ":log" * (axis.scale == "log")
    elif not is_numeric(name):
        yield from map(as_text, axis)
    else:
        yield _as_range(name, axis) or as_text(axis)


def _as_range(name: str, values: tuple[Any, ...]) -> str | None:
    text = f"{as_text(values[0])}:{as_text(values[-1])}:{len(values)}"
    with suppress(InputError):
        if len(values) > _LONGEST_LIST and read_axis(name, text, sampled=False) == values:
            return text
    return None
