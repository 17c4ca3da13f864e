"""Whether a claim survives the other choices that a modeller might have made."""

import math
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import pandas as pd

from memetics.analysis.report import Report
from memetics.analysis.runs.other_choices import TOO_SLOW, Choice, other_choices
from memetics.analysis.runs.reruns import FIRST_SEEDS, MOST_RUNS, Reruns, possible_difference, read_question
from memetics.citations.evidence.trials import new_trial
from memetics.core.errors import InputError, quoted
from memetics.core.inputs import whole
from memetics.core.phrases import counted, joined
from memetics.core.progress import Progress
from memetics.dynamics.measures import columns
from memetics.parameters.schema import Parameters
from memetics.records.claim_words import quantity_in_words, values_in_words
from memetics.records.claims import Claim, check_claim, evaluate, is_share
from memetics.records.numbers import read_number, write_number
from memetics.records.record import Record
from memetics.records.wording import caveats, printable, setting
from memetics.runs.resolve import record_for
from memetics.sweeps.intervals import Estimate, estimate

USUAL_RUNS = 500
_OWN_SEEDS = 3 * FIRST_SEEDS  # from which a range is taken, if the claim gives none
_NEAR = 0.1  # of a share, of a run's steps, or of any other value
_KEPT = 1 / 4  # the part of a difference that must be left, for it to hold
_OWN = "its own settings"
_RELATION = re.compile(r"([<>=])=?")


class _Range(NamedTuple):
    """Where a claim holds."""

    low: float
    high: float

    def verdict(self, found: Estimate) -> str:
        if self.low <= found.ci_low and found.ci_high <= self.high:
            return "holds"
        return "fails" if found.ci_high < self.low or found.ci_low > self.high else "cannot tell"

    def in_words(self, unit: str = "") -> str:
        """With a unit, which is "%" or " points", the ends are in hundredths."""
        ends = (100 * end if unit else end for end in self)
        low, high = ((f"{end:z.3g}" if abs(end) < 1000 else f"{end:,.0f}") + unit for end in ends)
        if math.isinf(self.low):
            return f"at most {high}"
        return f"at least {low}" if math.isinf(self.high) else f"between {low} and {high}"


def robust(
    run: Any,
    claim: str | None = None,
    versus: Any = None,
    *,
    within: float | None = None,
    most_runs: int | None = None,
    allow_large: bool = False,
    progress: Progress | None = None,
) -> Report:
    """A claim under each other rule, order, graph, size, selection, mutation, transmission and invention.

    `claim` is a bound, as in "cooperation@low<0.6", or a value that the mean must stay `within`, as in
    "cooperation@low=0.4". With neither, the value is the mean under the run's own settings. With `versus` it
    is about that run less this one, and with no value holds while a quarter of the difference is left.
    """
    limit = USUAL_RUNS if most_runs is None else whole("most_runs", most_runs, 2 * _OWN_SEEDS, MOST_RUNS)
    if within is not None and not (isinstance(within, int | float) and 0 < within < math.inf):
        raise InputError(f"within must be a number above 0, not {quoted(within)}.", parameter="within")
    record = record_for(run, allow_large)
    asked, relation, value = _read(claim, record)
    sides = [record.parameters]
    if versus is not None:
        sides.append(record_for(versus, allow_large).parameters.changed(seed=sides[0].seed))
        check_claim(asked, sides[1])
        if sides[0].differences() == sides[1].differences():
            raise InputError("The two runs differ only in their seeds, so there is nothing to compare.")
    paired, choices = len(sides) > 1, list(other_choices(sides, asked))
    tried = {_OWN: tuple(sides)} | {str(choice): choice.sides for choice in choices if choice.sides}
    reruns = Reruns(sides[0], [asked], limit, progress)
    everyone = [side for some in tried.values() for side in some]
    more = len(sides) * (_OWN_SEEDS - FIRST_SEEDS)
    reruns.check_cost(everyone, allow_large, None if most_runs else FIRST_SEEDS * len(everyone) + more)
    reruns.check_limit(tried.values(), more)

    of_share = is_share(asked, record.parameters.games)

    def found(name: str, seeds: int) -> Estimate:
        first, *second = (reruns.values(side, asked, seeds) for side in tried[name])
        if not second:
            return estimate(first, of_share)
        mean, low, high, count = change = estimate(second[0] - first)
        return (
            Estimate(mean, possible_difference(low), possible_difference(high), count) if of_share else change
        )

    reruns.extend(sides, _OWN_SEEDS)
    holding = _range(asked, relation, value, within, found(_OWN, _OWN_SEEDS), record, paired)

    def is_settled(name: str, seeds: int) -> bool:
        return holding.verdict(found(name, max(seeds, _OWN_SEEDS * (name == _OWN)))) != "cannot tell"

    seeds = reruns.until_settled(tried, is_settled)
    seeds[_OWN] = max(seeds[_OWN], _OWN_SEEDS)
    answers = {name: reruns.answer(tried[name], asked, seeds[name]) for name in tried}
    parameters = {str(choice): choice.parameter for choice in choices}
    estimates = {name: found(name, count) for name, count in seeds.items()}
    table = pd.DataFrame(
        [
            (name, parameters.get(name, ""), holding.verdict(each), seeds[name], *each[:3])
            for name, each in estimates.items()
        ],
        columns=["choice", "parameter", "verdict", "seeds", "value", "low", "high"],
    )
    quantity = printable(quantity_in_words(asked, sides[0].games, record.names))
    if paired:
        quantity = f"the change in {quantity} from the first run to the second"
    by_verdict = {
        verdict: list(table.choice[1:][table.verdict[1:] == verdict])
        for verdict in ("holds", "fails", "cannot tell")
    }
    own, cited = table.verdict[0], answers[_OWN].cited
    bounds = holding.in_words((" points" if paired else "%") * of_share)
    return Report(
        "robust",
        "Does it hold?",
        " ".join([*_caption(record, sides, choices, reruns.runs), *caveats(record)]),
        (
            f"The claim: on average over seeds, {quantity} is {bounds}.",
            *[_whence(paired, holding)] * (not relation),
            *_findings(own, by_verdict, reruns.most_runs),
            cited.sentence,
        ),
        {
            "choices": table,
            "tokens": pd.DataFrame(
                [(name, answer.cited.token) for name, answer in answers.items()], columns=["choice", "token"]
            ),
        },
        {
            "claim": str(asked),
            "quantity": quantity,
            "is_share": of_share,
            "is_difference": paired,
            "range": holding.in_words(),
            "range_as_told": bounds,
            "at_least": holding.low if math.isfinite(holding.low) else None,
            "at_most": holding.high if math.isfinite(holding.high) else None,
            "own_settings": own,
            **{verdict.replace(" ", "_"): names for verdict, names in by_verdict.items()},
            "not_tried": {str(choice): choice.obstacle for choice in choices if choice.obstacle},
            "runs": reruns.runs,
        },
        shown=("choices",),
        token=None if paired else record.token,
        citations=(cited,),
    )


def _read(text: str | None, record: Record) -> tuple[Claim, str, float]:
    """The question, how it relates to a value, and that value."""
    if text is None:
        shares = (name for name, column in columns(record.parameters.games).items() if column.is_share)
        text = f"{next(shares, 'payoff')}@late"
    question, *stated = _RELATION.split(str(text), maxsplit=1)
    asked = read_question(question, record.parameters)
    try:
        return (asked, stated[0], float(read_number(stated[1]))) if stated else (asked, "", math.nan)
    except InputError as error:
        raise InputError(f"In the claim {quoted(text)}: {error}") from None


def _range(
    claim: Claim,
    relation: str,
    value: float,
    within: float | None,
    own: Estimate,
    record: Record,
    paired: bool,
) -> _Range:
    if relation in ("<", ">"):
        return _Range(-math.inf, value) if relation == "<" else _Range(value, math.inf)
    if not relation:
        if math.isnan(own.ci_low):
            quantity = printable(quantity_in_words(claim, record.parameters.games, record.names))
            raise InputError(f"These runs have no value for {quantity}: it is a share of nothing.")
        value = float(write_number(own.mean, 0 if claim.is_step else None))
        if paired and not own.ci_low <= 0 <= own.ci_high and within is None:
            least = float(write_number(_KEPT * value))
            return _Range(least, math.inf) if value > 0 else _Range(-math.inf, least)
        value = 0 if paired and own.ci_low <= 0 <= own.ci_high else value
    of_share = is_share(claim, record.parameters.games)
    if within is None:
        size = abs(value) or abs(evaluate(claim, record))
        within = _NEAR * (record.parameters.steps if claim.is_step else 1 if of_share else size)
    low, high = value - within, value + within
    if of_share and not paired and (low <= 0) != (high >= 1):
        return _Range(-math.inf, high) if low <= 0 else _Range(low, math.inf)
    return _Range(low, high)


def _whence(paired: bool, holding: _Range) -> str:
    """Where a range comes from, if the claim gave none."""
    if paired and math.isinf(holding.high - holding.low):
        return "That is a quarter of the difference under their own settings."
    if paired and holding.low == -holding.high:
        return "That is near 0, since they show no clear difference under their own settings."
    return "That is near its mean under the run's own settings."


def _findings(own: str, by_verdict: dict[str, list[str]], most_runs: int) -> Iterator[str]:
    holds, fails, unclear = by_verdict.values()
    count = len(holds) + len(fails) + len(unclear)
    opening = {
        "holds": "It holds under the run's own settings, and",
        "fails": "It does not hold even under the run's own settings, on other seeds. It holds",
        "cannot tell": "These runs cannot tell whether it holds under the run's own settings. It holds",
    }
    some = "all" if len(holds) == count else f"{len(holds) or 'none'} of"
    yield f"{opening[own]} under {some} {counted(count, 'other choice')}."
    if fails:
        yield f"It does not hold with {joined(fails, 'or')}."
    if unclear:
        yield f"Within the limit of {most_runs:,} runs, it is not clear with {joined(unclear, 'or')}."


def _caption(record: Record, sides: list[Parameters], choices: list[Choice], runs: int) -> Iterator[str]:
    yield f"Repeats of a run of {setting(record)}, with one choice changed at a time, in {runs:,} runs."
    if sides[1:]:
        changes = {name: second for name, (_, second) in new_trial(sides).differences().items()}
        yield f"The second run is the same, but with {values_in_words(changes, record.names)}."
    yield "Each verdict rests on its own 95% interval, so among so many one may be wrong."
    for is_slow, reason in ((False, "it does not fit this run"), (True, "it would take far longer")):
        if left := [
            str(each) for each in choices if each.obstacle and (each.obstacle == TOO_SLOW) == is_slow
        ]:
            yield f"Not tried, since {reason}: {joined(left)}."
    if not any(choice.parameter == "graph" for choice in choices):
        yield "No other graph was tried."
