"""Trials: one run or two to compare, each on one seed or on many.

    memetics:v=1&seed=7&claim=cooperation@160=0.40&digest=…                 a run
    memetics:v=1&seed=7&replicates=20&…                                     the mean over 20 seeds
    memetics:v=1&seed=7&versus.rivalry_kin=0.2&replicates=20&…              the second minus the first

A question may start with `first:` or `second:` for one side of a comparison, and with `lower:` or `upper:`
for an end of the 95% interval.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from memetics import __version__
from memetics.citations.evidence.by_key import values_by_key
from memetics.citations.evidence.claim_patterns import (
    WAS,
    interval,
    is_at_first,
    of_one_run,
    of_two_claims,
    quantities,
)
from memetics.citations.evidence.interface import Evidence, Results, digest_of
from memetics.citations.grammar import Clause, Direction, Either, Pattern, Statement, Value, Whole
from memetics.core.errors import InputError, quoted
from memetics.core.phrases import counted
from memetics.dynamics.measures import columns
from memetics.engines.cost import Cost, estimate
from memetics.games.interface import Game
from memetics.parameters.catalogue import catalogue
from memetics.parameters.schema import Parameters
from memetics.parameters.tokens import Parts, as_texts, parameter_texts, run_id, single_values
from memetics.parameters.versions import DEFAULTS, DYNAMICS
from memetics.records.claim_words import clause, knockout_in_words, quantity_in_words, values_in_words
from memetics.records.claims import Claim, check_claim, hint_on, is_share, read_claim
from memetics.records.numbers import negated
from memetics.records.record import Record
from memetics.records.variant_words import in_common
from memetics.records.wording import names_in
from memetics.runs.many_seeds import on_seeds, replicate_seeds
from memetics.runs.resolve import seeded, with_graph
from memetics.runs.run_cache import Outcome, RunCache
from memetics.runs.without_memes import knockout_of
from memetics.sweeps.axes import whole_number
from memetics.sweeps.intervals import estimate as mean_of

MOST_REPLICATES = 1_000_000
SIDES = ("first", "second")
ENDS = ("lower", "upper")

_VERSUS = "versus."


@dataclass(frozen=True)
class Trial(Evidence):
    """With `replicates`, every side is run on the same seeds, which follow from the first side's seed."""

    sides: tuple[Parameters, ...]
    replicates: int | None = None
    version: int = DYNAMICS
    records: tuple[Record, ...] = field(default=(), compare=False)  # if the runs have been made already

    @property
    def games(self) -> tuple[Game, ...]:
        return tuple(dict.fromkeys(game for side in self.sides for game in side.games))

    @cached_property
    def worded_games(self) -> tuple[Game, ...]:
        """The first side's games, with labels that are true on both sides."""
        return tuple(in_common(game, self.games) for game in self.sides[0].games)

    @property
    def is_comparison(self) -> bool:
        return len(self.sides) == 2

    @property
    def is_one_run(self) -> bool:
        return not (self.is_comparison or self.replicates)

    @property
    def made_with(self) -> str:
        return self.records[0].libraries.get("memetics", __version__) if self.records else __version__

    def pairs(self) -> list[tuple[str, str]]:
        pairs = list(parameter_texts(self.sides[0], self.version).items())
        if self.is_comparison:
            changes = as_texts({name: second for name, (_, second) in self.differences().items()})
            pairs += [(_VERSUS + key, text) for key, text in (changes or dict(pairs[:1])).items()]
        return pairs + ([("replicates", str(self.replicates))] if self.replicates else [])

    def differences(self) -> dict[str, tuple[Any, Any]]:
        """Each parameter in which the two sides differ, and its two values."""
        defaults = DEFAULTS[self.version]
        first, second = (defaults | self.sides[side].differences(self.version) for side in (0, -1))
        return {name: (first[name], second[name]) for name in defaults if first[name] != second[name]}

    def name(self, digest: str) -> str:
        if self.is_one_run:
            return f"run {run_id(self.sides[0], digest)}"
        return f"{'comparison' if self.is_comparison else 'set of runs'} {digest}"

    def settings(self, by_key: bool = False) -> str:
        changes = self.sides[0].differences(self.version)
        seed = changes.pop("seed")
        seeds = f"Seed {seed}"
        if self.replicates:
            seeds = f"{counted(self.replicates, 'seed')} drawn from seed {seed}"
        values = self._values_in_words(changes, by_key)
        changed = f"changed from the defaults: {values}" if changes else "all else as default"
        second = f" The second side is the same {self._side_in_words(1, by_key, 'but ')}."
        return f"{seeds}; {changed}.{second * self.is_comparison}"

    def question(self, text: str) -> str:
        part, claim = split_question(text)
        if part in SIDES and not self.is_comparison:
            raise InputError(f"{quoted(text)} asks for one side of a comparison, and this is none.")
        if part in ENDS and (self.replicates or 0) < 2:
            raise InputError(f"{quoted(text)} asks for an interval, which needs two or more replicates.")
        having = [any(game.place_of(claim.subject) for game in side.games) for side in self.sides]
        if any(having) and not all(having):
            raise InputError(
                f"Only the {SIDES[having.index(True)]} run has the meme {quoted(claim.subject)}, "
                "so its share cannot be compared. Compare a measure, or give both runs the meme."
            )
        for side in self.sides:
            check_claim(claim, side, [each.name for record in self.records for each in record.invented])
        return _joined(part, claim)

    def companions(self, question: str) -> list[str]:
        has_interval = (self.replicates or 0) > 1 and not split_question(question)[0]
        return [f"{end}:{question}" for end in ENDS if has_interval]

    def decimals(self, question: str) -> int | None:
        return (1 if self.replicates else 0) if split_question(question)[1].is_whole else None

    def cost(self) -> Cost:
        return sum(map(estimate, () if self.records else self.sides), Cost()) * (self.replicates or 1)

    def steps(self) -> int:
        return 0 if self.records else sum(side.steps + 1 for side in self.sides) * (self.replicates or 1)

    def has_own_graph(self) -> bool:
        return not all(isinstance(side.graph, str) for side in self.sides)

    def with_graph(self, graph: Any, nodes: Any = None) -> Self:
        return replace(self, sides=tuple(with_graph(side, graph, nodes) for side in self.sides))

    def announce(self, cache: RunCache, questions: Collection[str]) -> None:
        for side in self.sides:
            cache.want(side, self._claims_for(questions))

    def carry_out(self, cache: RunCache, questions: Collection[str]) -> Results:
        claims = self._claims_for(questions)
        if self.records:
            rows = [[Outcome.of(record, claims) for record in self.records]]
        elif self.replicates:
            seeds = replicate_seeds(self.sides[0], self.replicates)
            rows = on_seeds(self.sides, seeds, lambda side: cache.outcome(side, claims))
        else:
            rows = [[cache.outcome(side, claims) for side in self.sides]]
        values = {
            _joined(part, claim): value
            for claim in claims
            for part, value in _summary(
                [[outcome.values[claim] for outcome in row] for row in rows], self._is_share(claim)
            ).items()
        }
        digests = [outcome.digest for row in rows for outcome in row]
        names = self.sides[0].names
        return Results(
            digests[0] if self.is_one_run else digest_of(digests),
            values,
            names if names != DEFAULTS[DYNAMICS]["names"] else rows[0][0].graph_names or names,
        )

    def clauses(self, written: Mapping[str, str], results: Results) -> list[str]:
        paired = {
            end
            for question in written
            if self._has_interval(question, written)
            for end in self.companions(question)
        }
        return [self._clause(question, written, results) for question in written if question not in paired]

    def statement(self, question: str, written: Mapping[str, str], results: Results) -> Statement:
        (part, claim), side = split_question(question), self.sides[0]
        value, nouns = (
            self.value(question, written[question], results),
            quantities(claim, side, results.names, self.worded_games),
        )
        ends = None
        if self._has_interval(question, written):
            low, high = (self.value(end, written[end], results) for end in self.companions(question))
            is_lower = self.is_comparison and value.written.startswith("-")
            ends = interval(high.opposite(), low.opposite()) if is_lower else interval(low, high)
        if self.is_one_run:
            values = {
                split_question(each)[1]: self.value(each, text, results) for each, text in written.items()
            }
            when = _step_of(claim)
            is_implied = when and when not in values and when in self._claims_for([question])
            step = results.values.get(str(when), math.nan) if is_implied else math.nan
            clauses = [
                *of_one_run(
                    claim, side, results.names, value, None if math.isnan(step) else Whole(int(step))
                ),
                *of_two_claims(claim, side, results.names, values),
            ]
        elif part in ENDS:
            clauses = [Clause((self._end_in_words(part), noun), (WAS, value), where) for noun, where in nouns]
        else:
            clauses = [
                Clause(noun, predicate, (*where, *sides, *self._over_seeds(claim, results)), ends)
                for noun, where in nouns
                for predicate, sides in self._predicates(part, value)
            ]
        return Statement(value, tuple(clauses), is_at_first=is_at_first(claim, side.steps))

    def kind(self, question: str) -> tuple[bool, bool]:
        part, claim = split_question(question)
        return is_share(claim, self.sides[0].games), self.is_comparison and part not in SIDES

    def hints(self, questions: Iterable[str]) -> list[str]:
        if len(self.records) != 1:
            return []
        return [hint for each in questions if (hint := hint_on(split_question(each)[1], self.records[0]))]

    def _claims_for(self, questions: Collection[str]) -> set[Claim]:
        """In a single run, a sentence about a meme's peak or low may give its step too."""
        claims = {split_question(question)[1] for question in questions}
        if not self.is_one_run:
            return claims
        measures = columns(self.sides[0].games)
        return claims | {step for each in claims if each.subject not in measures and (step := _step_of(each))}

    def _is_share(self, claim: Claim) -> bool:
        return self.kind(str(claim)) == (True, False)

    def _has_interval(self, question: str, written: Mapping[str, str]) -> bool:
        return bool(ends := self.companions(question)) and all(end in written for end in ends)

    def _clause(self, question: str, written: Mapping[str, str], results: Results) -> str:
        (part, claim), value = split_question(question), written[question]
        if self.is_one_run:
            return clause(replace(claim, written=value), self.sides[0], results.names)
        quantity = quantity_in_words(claim, self.worded_games, results.names)
        if part in ENDS:
            return f"{self._end_in_words(part)} {quantity} was {value}"
        is_lower = self.is_comparison and not part and value.startswith("-")
        if part in SIDES:
            words = f"{quantity} was {value} {self.sides_in_words()[SIDES.index(part)]}"
        elif self.is_comparison:
            change = f"{value.removeprefix('-')} {'lower' if is_lower else 'higher'}"
            _, second, than_first, _ = self.sides_in_words()
            words = f"{quantity} was {change} {second} than {than_first}"
        else:
            words = f"{quantity} was {value}"
        if self.replicates:
            counted_in = int(results.values[_joined("seeds", claim)])
            some = "" if counted_in == self.replicates else f"the {counted_in:,} with a value among "
            words += f", on average over {some}{counted(self.replicates, 'seed')}"
        if not self._has_interval(question, written):
            return words
        ends = [written[end] for end in self.companions(question)]
        low, high = map(negated, ends[::-1]) if is_lower else ends
        return f"{words} (95% interval {low} to {high})"

    def _end_in_words(self, end: str) -> str:
        of = "the difference in" if self.is_comparison else "the mean of"
        return f"the {end} end of the 95% interval for {of}"

    def sides_in_words(self) -> tuple[str, str, str, str]:
        """Each side, and then each as it is called after "than"."""
        knockout = knockout_in_words(*self.sides) if self.differences().keys() == {"pool"} else None
        if not knockout and (meme := knockout_of(*self.sides)):
            return f"with the meme “{meme}”", f"without the meme “{meme}”", "with it", "without it"
        return knockout or self._sides_by_values()

    def _sides_by_values(self, by_key: bool = False) -> tuple[str, str, str, str]:
        first, second = self._side_in_words(0, by_key), self._side_in_words(1, by_key)
        return first, second, first, second

    def _side_in_words(self, side: int, by_key: bool, but: str = "") -> str:
        values = {name: both[side] for name, both in self.differences().items()}
        return f"{but}with {self._values_in_words(values, by_key)}" if values else f"in the {SIDES[side]} run"

    def _values_in_words(self, values: Mapping[str, Any], by_key: bool) -> str:
        names = names_in(self.sides[0].differences(self.version))
        return values_by_key(values) if by_key else values_in_words(values, names)

    def _over_seeds(self, claim: Claim, results: Results) -> tuple[Pattern, ...]:
        """The phrase that a mean must have, if this is one."""
        if not self.replicates:
            return ()
        counted_in = int(results.values[_joined("seeds", claim)])
        some = () if counted_in == self.replicates else ("the", Whole(counted_in), "with a value among")
        return (("on average over", some, Whole(self.replicates), Either("seeds", "seed")),)

    def _predicates(self, part: str, value: Value) -> Iterator[tuple[Pattern, tuple[Pattern, ...]]]:
        """What can be said of a mean, a side or a difference, each with the phrase that it needs."""
        if not self.is_comparison:
            yield (WAS, value), ()
            return
        is_lower, is_clear = value.written.startswith("-"), float(value.written) != 0
        size = value.opposite() if is_lower else value
        for sides in dict.fromkeys(
            [self.sides_in_words(), self._sides_by_values(), self._sides_by_values(by_key=True)]
        ):
            if part:
                yield (WAS, value), (sides[SIDES.index(part)],)
                continue
            for one, other in ((1, 0), (0, 1)):
                direction = Direction(is_lower == bool(one), is_clear)
                change = Either((size, direction), (direction, "by", size))
                yield ("was", change, sides[one], "than", Either(sides[other], sides[other + 2])), ()


def new_trial(sides: Sequence[Parameters], replicates: object = None, version: int = DYNAMICS) -> Trial:
    """A checked trial. With replicates, the first side's seed stands for all."""
    if replicates is None:
        return Trial(tuple(map(seeded, sides)), None, version)
    count = whole_number("replicates", replicates, 1, MOST_REPLICATES)
    return Trial(tuple(side.changed(seed=seeded(sides[0]).seed) for side in sides), count, version)


def read_trial(parts: Parts) -> Trial:
    """The trial that a token names."""
    values = single_values(parts.pairs)
    replicates = values.pop("replicates", None)
    first = {key: text for key, text in values.items() if not key.startswith(_VERSUS)}
    changes = {key.removeprefix(_VERSUS): text for key, text in values.items() if key.startswith(_VERSUS)}
    if replicates and changes.get("seed", first.get("seed")) != first.get("seed"):
        raise InputError("With replicates both sides have the same seeds, so versus.seed cannot differ.")
    shortened = {name for key in changes.keys() & catalogue().keys() for name in catalogue()[key].sets}
    second = {key: text for key, text in first.items() if key not in shortened} | changes
    sides = [parts.parameters(side) for side in ([first, second] if changes else [first])]
    return new_trial(sides, replicates, parts.version)


def split_question(question: str) -> tuple[str, Claim]:
    part, colon, rest = question.partition(":")
    part = part.strip().lower()
    return (part, read_claim(rest)) if colon and part in (*SIDES, *ENDS) else ("", read_claim(question))


def _joined(part: str, claim: Claim) -> str:
    return f"{part}:{claim}" if part else str(claim)


def _step_of(claim: Claim) -> Claim | None:
    return replace(claim, statistic=f"{claim.statistic}-step") if claim.statistic in ("peak", "low") else None


def _summary(rows: list[list[float]], is_share: bool) -> dict[str, float]:
    """From each seed's value on each side: the means, and a t interval, paired if there are two sides.

    A seed on which either side is empty is left out.
    """
    full = [row for row in rows if not any(map(math.isnan, row))]
    mean, lower, upper, seeds = mean_of((row[1] - row[0] if row[1:] else row[0] for row in full), is_share)
    sides = {
        name: mean_of(column).mean
        for name, column in zip(SIDES, zip(*(full or rows), strict=True), strict=False)
    }
    return {"": mean, "lower": lower, "upper": upper, "seeds": seeds, **sides}
