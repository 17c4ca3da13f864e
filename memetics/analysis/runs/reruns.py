"""Experiments on a run: its variants are made on more and more seeds, on every core, until they can tell."""

import math
import threading
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from memetics.analysis.report import Cited
from memetics.citations.evidence.trials import new_trial
from memetics.core.errors import InputError, option
from memetics.core.progress import Progress
from memetics.engines.cost import MOST_MEMORY, MOST_SECONDS, Cost, check_cost, estimate
from memetics.engines.fast import usable_cores
from memetics.parameters.schema import Parameters
from memetics.records.claim_words import as_sentence, quantity_in_words
from memetics.records.claims import Claim, check_claim, read_claim
from memetics.records.numbers import in_hundredths, write_number
from memetics.runs.many_seeds import on_seeds, replicate_seeds, stopping
from memetics.runs.run_cache import Outcome, RunCache

FIRST_SEEDS = 8
FEWEST_TO_TELL = 5  # seeds, below which an unclear difference says nothing
MOST_RUNS = 1_000_000
COMPARED = ("with_it", "without_it", "difference", "low", "high")  # columns for the numbers of an Answer

_USUAL_CORES = 2  # for the limit of time, which must not depend on the machine
_LEAST_GROWTH = 1.25  # fewer new seeds than this are not worth another look

Question = TypeVar("Question", bound=Hashable)


class Answer(NamedTuple):
    """A mean over seeds, or a paired difference, with the sentence and token that `cite` would give."""

    numbers: tuple[float, ...]  # with two sides, each one's mean; then the value and its 95% interval
    cited: Cited


class Reruns:
    """Every side runs on the seeds that follow from the base's, so that any two are paired."""

    def __init__(
        self,
        base: Parameters,
        claims: Collection[Claim],
        most_runs: int,
        progress: Progress | None = None,
        series: Collection[str] = (),
    ) -> None:
        self.base, self.most_runs = base, most_runs
        self.outcomes: dict[Parameters, list[Outcome]] = defaultdict(list)
        self._claims, self._progress, self._left = claims, progress, threading.Event()
        self._workers = usable_cores()
        self._cache = RunCache(stopping(self._left.is_set), series, threads=1)

    @property
    def runs(self) -> int:
        """How many have been made."""
        return sum(map(len, self.outcomes.values()))

    @property
    def most_looks(self) -> int:
        """How often `until_settled` can judge one question."""
        return max(math.ceil(math.log(self.most_runs / 2 / FIRST_SEEDS, 2)), 0) + 2

    def check_cost(self, sides: Sequence[Parameters], allow_large: bool, least: int | None = None) -> None:
        """Refuse what cannot be repeated, or is too large if these sides share the runs evenly.

        With `least`, the limit of runs first comes down to what is not too large, but no further than that.
        """
        if any(side.own_code for side in sides):
            raise InputError("A run with your own code cannot be cited, so compare its variants in a sweep.")
        total = sum(map(estimate, sides), Cost())
        each = Cost(total.repeat_seconds / len(sides) / _USUAL_CORES, total.memory)
        if least and not allow_large:
            self.most_runs = min(self.most_runs, max(int(MOST_SECONDS / each.seconds), least))
        check_cost(
            each * self.most_runs + Cost(total.seconds - total.repeat_seconds), "These reruns", allow_large
        )
        self._workers = max(min(self._workers, int(MOST_MEMORY // total.memory)), 1)

    def check_limit(self, sides: Iterable[Sequence[Parameters]], more: int = 0) -> None:
        """Refuse a limit that leaves no room for a first look at these sides, and for `more` runs."""
        if (least := self._runs_after(sides, FIRST_SEEDS) + more) > self.most_runs:
            raise InputError(
                f"This takes at least {least:,} runs. Give {option('most_runs', least)} or more.",
                parameter="most_runs",
            )

    def extend(self, sides: Iterable[Parameters], count: int) -> None:
        """See that each side has run on its first `count` seeds."""
        seeds, groups = replicate_seeds(self.base, count), defaultdict(list)
        for side in dict.fromkeys(sides):
            groups[len(self.outcomes[side])].append(side)
        try:
            for had, group in groups.items():
                rows = on_seeds(group, seeds[had:], self._outcome, self._report, self._workers)
                for side, column in zip(group, zip(*rows, strict=True), strict=False):
                    self.outcomes[side] += column
        except BaseException:
            self._left.set()
            raise

    def until_settled(
        self,
        sides: Mapping[Question, Sequence[Parameters]],
        is_settled: Callable[[Question, int], bool],
        can_wait: Callable[[Question, int], bool] = lambda question, seeds: False,
    ) -> dict[Question, int]:
        """Double the seeds of each question until it is settled or the runs are spent. Gives their counts.

        Once the runs will not do for all, the questions that `can_wait` make way for the others.
        """
        self.check_limit(sides.values())
        seeds, unsettled, count = dict[Question, int](), dict(sides), FIRST_SEEDS
        for _ in range(self.most_looks):
            self.extend((side for some in unsettled.values() for side in some), count)
            seeds |= dict.fromkeys(unsettled, count)
            unsettled = {key: some for key, some in unsettled.items() if not is_settled(key, count)}
            if self._runs_after(unsettled.values(), 2 * count) > self.most_runs:
                unsettled = {
                    key: some for key, some in unsettled.items() if not can_wait(key, count)
                } or unsettled
            more = range(2 * count, math.ceil(_LEAST_GROWTH * count) - 1, -1)
            count = next((n for n in more if self._runs_after(unsettled.values(), n) <= self.most_runs), 0)
            if not (unsettled and count):
                break
        return seeds

    def values(self, side: Parameters, claim: Claim, seeds: int | None = None) -> NDArray[np.float64]:
        """A claim's value on each seed."""
        return np.array([outcome.values[claim] for outcome in self.outcomes[side][:seeds]])

    def answer(self, sides: Sequence[Parameters], claim: Claim, seeds: int) -> Answer:
        """What one side gives, or the second less the first, over seeds that have been run."""
        trial = new_trial(sides, seeds)
        results = trial.carry_out(self._cache, [str(claim)])
        parts = ("first:", "second:") * trial.is_comparison + ("", "lower:", "upper:")
        values = {f"{part}{claim}": results.values[f"{part}{claim}"] for part in parts}
        if any(map(math.isnan, values.values())):
            quantity = quantity_in_words(claim, trial.games, results.names)
            words = as_sentence([f"too few of these runs have a value for {quantity}"])
            return Answer(tuple(values.values()), Cited(words, trial.token(results.digest)))
        is_share, is_difference = trial.kind(str(claim))
        numbers = tuple(map(possible_difference, values.values()) if is_share else values.values())
        is_telling = numbers == tuple(values.values())  # an interval that no share could fill is not told
        written = {
            question: write_number(value, trial.decimals(question))
            for question, value in list(values.items())[-3 : None if is_telling else -2]
        }
        told = {
            question: in_hundredths(text, is_difference) if is_share else text
            for question, text in written.items()
        }
        return Answer(
            numbers, Cited(as_sentence(trial.clauses(told, results)), trial.token(results.digest, written))
        )

    def _runs_after(self, sides: Iterable[Sequence[Parameters]], count: int) -> int:
        distinct = {side for some in sides for side in some}
        return self.runs + sum(max(count - len(self.outcomes[side]), 0) for side in distinct)

    def _outcome(self, run: Parameters) -> Outcome:
        return self._cache.outcome(run, self._claims)

    def _report(self, done: int, _: int) -> None:
        if self._progress:
            self._progress(self.runs + done, self.most_runs)


def possible_difference(value: float) -> float:
    """An end of an interval, cut to what a difference between two shares can be."""
    return float(np.clip(value, -1, 1))


def read_question(text: str, parameters: Parameters) -> Claim:
    """A claim with no value. A bare measure or meme stands for its mean over the run."""
    claim = read_claim(text if "@" in str(text) else f"{text}@mean")
    if claim.written is not None:
        raise InputError("Leave the value out of the claim. The reruns work it out.")
    check_claim(claim, parameters)
    return claim
