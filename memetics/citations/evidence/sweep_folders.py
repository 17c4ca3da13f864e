"""From a sweep's folder to what is cited of it: the whole sweep, a cell's mean, or two cells compared."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from memetics.citations.evidence.interface import Evidence, digest_of
from memetics.citations.evidence.sweeps import SweepEvidence
from memetics.citations.evidence.trials import Trial, new_trial
from memetics.core.errors import InputError, option, quoted, unknown
from memetics.core.phrases import joined
from memetics.games.interface import Game
from memetics.parameters.values import as_text, tidy_keys
from memetics.records.claim_words import values_in_words
from memetics.sweeps.axes import plain_value
from memetics.sweeps.designs import CASE
from memetics.sweeps.outcomes import MEME_COLUMN
from memetics.sweeps.plan import Plan, in_words
from memetics.sweeps.plotting import societies_of
from memetics.sweeps.results import Sweep, load_sweep
from memetics.sweeps.tables import SUMMARY
from memetics.sweeps.tokens import usual_sample

Choice = Mapping[str, Any] | str

_NEXT_VALUE = re.compile(r",\s*(?=[A-Za-z_-]+\s*=)")
_MOST_LISTED = 12


class CitedSweep(NamedTuple):
    """The evidence, the digest that the folder gives for it, and the claims in the grammar of a run."""

    evidence: Evidence
    digest: str | None
    claims: list[str]


@dataclass(frozen=True)
class _CellTrial(Trial):
    """A cell's runs, or two cells'. Its token is that of any such trial, but its name says which they are."""

    cells: str = ""

    def name(self, digest: str) -> str:
        return f"{super().name(digest)}, {self.cells}"


def sweep_at(source: Any) -> Sweep:
    """A sweep, or the one in a folder."""
    return source if isinstance(source, Sweep) else load_sweep(source)


def cited_sweep(source: Any, cell: Choice | None, versus: Choice | None, claims: list[str]) -> CitedSweep:
    """`versus` names a second cell by the values in which it differs from the first."""
    sweep = sweep_at(source)
    plan = sweep.plan
    if not sweep.finished:
        raise InputError(f"The sweep has {sweep.done:,} of its {plan.runs:,} runs. Finish it, then cite it.")
    digests = sweep.digests
    if cell is None and versus is None and not claims:
        size, sampled = usual_sample(plan, digests)
        return CitedSweep(SweepEvidence(plan, size, sweep.digest, plan.dynamics, sampled), None, [])
    if plan.own.code or any(claim.partition("=")[0].strip() in plan.own.outcomes for claim in claims):
        raise InputError(
            f"That mean comes from own code ({plan.own}), so no token can vouch for it. "
            f"Cite the whole sweep, and take the number from its {SUMMARY}."
        )
    chosen = _read_choice(plan, cell or {})
    cells = [_cell_number(plan, chosen)]
    if versus is not None:
        cells.append(_cell_number(plan, chosen | _read_choice(plan, versus)))
    sides = [plan.parameters(plan.cells[number]).changed(seed=plan.seed) for number in cells]
    recorded = (
        digests[n * plan.replicates + replicate] for replicate in range(plan.replicates) for n in cells
    )
    trial = new_trial(sides, plan.replicates, plan.dynamics)
    named = " against ".join(_cell_in_words(plan, number) for number in reversed(cells))
    trial = _CellTrial(trial.sides, trial.replicates, trial.version, cells=f"{named} in sweep {sweep.digest}")
    return CitedSweep(trial, digest_of(recorded), [_as_claim(claim, sides[0].games) for claim in claims])


def _varied_values(plan: Plan, number: int) -> dict[str, Any]:
    return {name: value for name, value in plan.cells[number].items() if name == CASE or name in plan.vary}


def _cell_in_words(plan: Plan, number: int) -> str:
    values = _varied_values(plan, number)
    return f"the cell with {values_in_words(values, societies_of(plan))}" if values else "the only cell"


def _read_choice(plan: Plan, choice: Choice) -> dict[str, Any]:
    if not isinstance(choice, Mapping):
        pairs = [part.partition("=") for part in _NEXT_VALUE.split(str(choice))]
        if not all(equals for _, equals, _ in pairs):
            raise InputError(f"{quoted(choice)} is not a cell. Write it like {_example(plan)}.")
        choice = {name: value.strip() for name, _, value in pairs}
    values = tidy_keys(choice)
    for name in values:
        if name not in plan.varied:
            raise unknown("varied parameter", name, plan.varied, "in this sweep")
    return {name: str(value) if name == CASE else plain_value(name, value) for name, value in values.items()}


def _cell_number(plan: Plan, chosen: Mapping[str, Any]) -> int:
    fitting = list(enumerate(plan.cells))
    for name, value in chosen.items():
        values = list(dict.fromkeys(as_text(cell.get(name)) for _, cell in fitting))
        fitting = [(number, cell) for number, cell in fitting if cell.get(name) == value]
        if not fitting:
            listed = joined(values[:_MOST_LISTED] + ["more"] * (len(values) > _MOST_LISTED))
            raise InputError(f"No cell has {in_words(chosen)}. The values of {name} are {listed}.")
    if len(fitting) > 1:
        example = option("cell", _example(plan))
        raise InputError(f"{len(fitting):,} cells would fit. Choose one, as in {example}.", parameter="cell")
    return fitting[0][0]


def _example(plan: Plan) -> str:
    return ",".join(f"{name}={as_text(value)}" for name, value in _varied_values(plan, 0).items())


def _as_claim(text: str, games: tuple[Game, ...]) -> str:
    """A column of `summary.csv` as a claim. What is a claim already stays as it is."""
    column, equals, written = text.strip().partition("=")
    if "@" in column:
        return text
    if meme := MEME_COLUMN.fullmatch(column):
        column = "/".join(filter(None, meme.groups()))
    subject, _, ending = column.rpartition("_")
    is_extreme = ending in ("peak", "low") and not any(column in game.places for game in games)
    return (f"{subject}@{ending}" if is_extreme else f"{column}@late") + equals + written
