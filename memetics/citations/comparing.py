"""`compare`: two runs side by side, once or over many seeds."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import pandas as pd

from memetics.citations.evidence.interface import Results
from memetics.citations.evidence.trials import MOST_REPLICATES, Trial, new_trial
from memetics.core.errors import InputError, option, quoted
from memetics.dynamics.measures import LENGTH, columns
from memetics.engines.cost import Cost, check_cost, estimate
from memetics.engines.population import check_sides
from memetics.engines.simulation import Progress
from memetics.parameters.tokens import as_texts
from memetics.records.claim_words import meme_in_words, quantity_in_words
from memetics.records.claims import Claim, check_claim, read_claim
from memetics.records.inventions import gathered_locus
from memetics.records.side_measures import is_of_sides
from memetics.records.variant_words import meme_rules
from memetics.records.wording import shortened
from memetics.runs.resolve import resolve, with_graph
from memetics.runs.run_cache import RunCache
from memetics.sweeps.axes import whole_number

_EXTREMES = ("cooperation@low", "deception@peak")
_LONGEST_VALUE = 60


class Row(NamedTuple):
    """One measure on both sides. With replicates, each number is a mean over the seeds."""

    claim: str  # "cooperation@late"
    about: str
    first: float
    second: float
    difference: float  # the second minus the first
    lower: float  # the ends of the difference's paired 95% t interval; NaN without replicates
    upper: float
    seeds: int  # on which both sides have a value


@dataclass(frozen=True)
class Comparison:
    """What `compare` found. `memetics.cite` takes it."""

    differences: dict[str, tuple[str, str]]  # each parameter that differs, with its two values
    rows: tuple[Row, ...]
    replicates: int | None
    token: str
    trial: Trial = field(compare=False)
    bench: RunCache = field(compare=False)  # its runs, so that citing it makes none again

    @property
    def table(self) -> pd.DataFrame:
        """The rows, by claim."""
        return pd.DataFrame(self.rows, columns=Row._fields).set_index("claim")

    def as_dict(self) -> dict[str, Any]:
        """What `memetics compare --json` prints."""
        return {
            "differences": {name: list(both) for name, both in self.differences.items()},
            "replicates": self.replicates,
            "measures": [row._asdict() for row in self.rows],
            "token": self.token,
        }

    def __str__(self) -> str:
        values = [
            [name, *(shortened(text or "-", _LONGEST_VALUE) for text in both)]
            for name, both in self.differences.items()
        ]
        parameters = (
            _aligned([["Parameter", "first", "second"], *values]) if values else ["No parameter differs."]
        )
        header = ["Measure", "first", "second", "difference", *["95% interval", ""] * bool(self.replicates)]
        return "\n".join(
            [*parameters, "", *_aligned([header, *map(self._cells, self.rows)]), "", *self._legend()]
        )

    __repr__ = __str__

    def _cells(self, row: Row) -> list[str]:
        cells = [row.claim, _shown(row.first), _shown(row.second), _shown(row.difference, "+")]
        if not self.replicates:
            return cells
        interval = "-" if math.isnan(row.lower) else f"{_shown(row.lower, '+')} to {_shown(row.upper, '+')}"
        remarks = ["could be chance"] * (row.lower <= 0 <= row.upper and row.lower < row.upper)
        remarks += [f"{row.seeds} of the seeds"] * (row.seeds < self.replicates)
        return [*cells, interval, "; ".join(remarks)]

    def _legend(self) -> Iterator[str]:
        if any(row.claim.endswith("@late") for row in self.rows):
            yield "@late is the mean over the last tenth of the steps."
        yield from (game.caveat for game in self.trial.each_game() if game.caveat)
        yield from meme_rules(self.trial.games)
        yield from self.trial.invented_rules(row.claim for row in self.rows)
        for subject in dict.fromkeys(read_claim(row.claim).subject for row in self.rows):
            if gathered_locus(subject, self.trial.games):
                yield f"{subject} is the share with {meme_in_words(subject, self.trial.games)}."
        if self.replicates:
            yield f"Means over the same {self.replicates:,} seeds on both sides, with paired t intervals."
        else:
            twenty = option("replicates", 20)
            yield f"With single runs a difference may be luck. {twenty} repeats both on 20 seeds."
        yield f"Token: {self.token}"


def compare(
    first: Any,
    second: Any,
    replicates: int | None = None,
    claims: Iterable[str | Claim] | str = (),
    *,
    graph: Any = None,
    nodes: Any = None,
    allow_large: bool = False,
    progress: Progress | None = None,
) -> Comparison:
    """How two runs differ in parameters and measures. Each is a `Run`, a record's folder, an id or a token.

    With `replicates`, both are made on that many seeds, which follow from the first run's seed.
    `claims`, such as "cooperation@160", choose the measures.
    """
    if replicates is not None:
        replicates = whole_number("replicates", replicates, 2, MOST_REPLICATES)
    trial = trial_of([first, second], replicates, graph, nodes, allow_large, progress)
    asked = [read_claim(claim) for claim in ([claims] if isinstance(claims, str) else claims)]
    for claim in asked:
        if claim.written is not None:
            raise InputError(f"Leave the value out of {quoted(claim)}. compare works it out.")
        if ":" in claim.subject:  # a trial would let `first:` or `lower:` through
            check_claim(claim, trial.sides[0])
    questions = list(dict.fromkeys(map(trial.question, map(str, asked or _usual_claims(trial)))))
    cache = RunCache(progress)
    cache.expect(trial.steps())
    results = trial.carry_out(cache, questions)
    rows = [_row(question, trial, results) for question in questions]
    differences = trial.differences()
    texts = (as_texts({name: both[side] for name, both in differences.items()}) for side in range(2))
    return Comparison(
        dict(zip(differences, zip(*(side.values() for side in texts), strict=True), strict=True)),
        tuple(row for row in rows if asked or not (math.isnan(row.first) and math.isnan(row.second))),
        trial.replicates,
        trial.token(results.digest),
        trial,
        cache,
    )


def trial_of(
    runs: list[Any],
    replicates: int | None,
    graph: Any,
    nodes: Any,
    allow_large: bool,
    progress: Progress | None,
) -> Trial:
    """The trial of one or two runs, if it is affordable. Without replicates it holds their records."""
    named = [resolve(run) for run in runs]
    sides = [run.parameters if run.record else with_graph(run.parameters, graph, nodes) for run in named]
    trial = new_trial(sides, replicates)
    for run, side in zip(named, trial.sides, strict=True):
        if not run.record:
            check_sides(side)
    if replicates is not None:
        check_cost(trial.cost(), f"{replicates:,} replicates", allow_large)
        return trial
    costs = (estimate(side) for run, side in zip(named, sides, strict=True) if not run.record)
    check_cost(sum(costs, Cost()), "This run" if len(runs) == 1 else "These runs", allow_large)
    records = (run.made(side, progress) for run, side in zip(named, sides, strict=True))
    return replace(trial, records=tuple(records))


def _usual_claims(trial: Trial) -> list[str]:
    first, second = (columns(side.games) for side in trial.sides)
    of_sides = [name for name in first if is_of_sides(first[name])]
    overall = [name for name in first if not first[name].place]
    shared = [name for name in dict.fromkeys([*of_sides, *overall]) if name in second]
    kept = [name for name in shared if all(name in record.steps for record in trial.records)]
    units = {first[LENGTH].label, second[LENGTH].label} if LENGTH in shared else set()
    return [*(f"{name}@late" for name in kept if name != LENGTH or len(units) == 1), *_EXTREMES]


def _row(question: str, trial: Trial, results: Results) -> Row:
    parts = ("first:", "second:", "", "lower:", "upper:")
    first, second, difference, lower, upper = (results.values[part + question] for part in parts)
    about = quantity_in_words(read_claim(question), trial.worded_games, results.names)
    return Row(
        question, about, first, second, difference, lower, upper, int(results.values[f"seeds:{question}"])
    )


def _shown(value: float, sign: str = "") -> str:
    return "-" if math.isnan(value) else f"{value:{sign}z.3f}"


def _aligned(rows: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip() for row in rows
    ]
