"""Whether an essay's sentence gives the number that its token claims.

A sentence with no such number ("about a third") gets a note, as does one that says more than its tokens.
One that gives another number in its place, or another step, fails.
"""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from memetics.citations.essays.finding import Sighting
from memetics.citations.essays.prose import Number, numbers_in
from memetics.citations.evidence.interface import Evidence
from memetics.citations.verifying.report import FAILED, Check
from memetics.core.phrases import joined
from memetics.records.numbers import decimals_of, write_number
from memetics.records.wording import shortened

_LONGEST_QUOTE = 160
_MOST_NUMBERS = 200  # that are read of one sentence
_STEM = 5  # letters, so that "mutate" names mutation and "cooperated" names cooperation
_DIRECTIONS = {
    "higher": r"\b(?:higher|more|greater|above|rose|raise[sd]?|increase[sd]?)\b",
    "lower": r"\b(?:lower|less|fewer|below|fell|lower(?:s|ed)|reduce[sd]?)\b",
}


@dataclass
class Expected:
    """The numbers that one sentence has good reason to hold: those of all its claims, and their settings."""

    values: set[tuple[str, float]] = field(default_factory=set)  # as written, and as found
    settings: dict[float, set[str]] = field(default_factory=dict)  # with the stems of their names
    steps: set[float] = field(default_factory=set)
    subjects: set[str] = field(default_factory=set)  # the stems of what is claimed
    measures: set[str] = field(default_factory=set)  # what else might have been
    _explained: dict[Number, bool] = field(default_factory=dict)

    def add(self, claims: Iterable[tuple[str, str]], values: Mapping[str, float], evidence: Evidence) -> None:
        """Take in one token's questions and written values."""
        self.measures.update(measure.name for game in evidence.games for measure in game.measures)
        for name, value in evidence.numbers():
            self.settings.setdefault(value, set()).update(_stems(name))
            if name.startswith(("events", "versus.events")):
                self.steps.add(value)
        last_steps = {value for name, value in evidence.numbers() if name == "steps"}
        for question, written in claims:
            subject, _, when = question.partition("@")
            self.subjects |= _stems(subject)
            self.steps |= _steps_in(question) | (last_steps if when.endswith(("end", "late")) else set())
            if when == "late":
                self.steps.update(last + 1 - max(last // 10, 1) for last in last_steps)
            related = (
                values.get(f"{side}:{question}", math.nan) for side in ("first", "second", "lower", "upper")
            )
            self.values.add((written.removeprefix("-"), abs(values[question])))
            self.values.update(
                (write_number(abs(value)), abs(value)) for value in related if math.isfinite(value)
            )

    def explains(self, number: Number, sentence: str) -> bool:
        """A setting counts only if the sentence names it, or a rivalry of 0.9 would excuse any 90%."""
        number = _unsigned(number)
        if number not in self._explained:
            value = float(number.value)
            self._explained[number] = (
                (number.is_step and value in self.steps)
                or (not number.is_step and bool(self.settings.get(value, set()) & _stems(sentence)))
                or any(_gives(number, *each, is_signed=True) for each in self.values)
            )
        return self._explained[number]


def with_sentence(check: Check, sighting: Sighting, expected: Mapping[str, Expected]) -> Check:
    """A check, with what its sentences say. A footnote that is used twice must be right both times."""
    sentences, is_signed = sighting.sentences, "versus." not in sighting.token
    if check.claim is None or check.actual is None:
        return _with_excess(check, sentences[0], expected[sentences[0]]) if sentences else check
    first = _with_first(check, sentences, expected, is_signed)
    others = (_with_first(check, [each], expected, is_signed) for each in sentences[1 : sighting.leading])
    return next((each for each in (first, *others) if not each.ok), first)


def _with_first(
    check: Check, sentences: Sequence[str], expected: Mapping[str, Expected], is_signed: bool
) -> Check:
    """The first sentence with a number decides. Unless `is_signed`, "0.3 lower" may stand for -0.3."""
    assert check.claim is not None and check.actual is not None
    question, _, written = check.claim.partition("=")
    actual = check.actual if check.ok else float(written)
    for sentence in sentences:
        numbers, known = numbers_in(sentence)[:_MOST_NUMBERS], expected[sentence]
        steps = [number for number in numbers if number.is_step]
        if _steps_in(question) and steps and not any(known.explains(step, sentence) for step in steps):
            check = _contradicted(check, steps)
        if any(_gives(number, written, actual, is_signed) for number in numbers):
            check = _with_excess(replace(check, in_sentence=True), sentence, known)
            return check if is_signed else _with_direction(check, question, written, sentence)
        rivals = [n for n in numbers if _could_be(n, question, written) and not known.explains(n, sentence)]
        if rivals and check.ok:
            return _lacking(_contradicted(check, rivals), written, sentence)
    return _lacking(check, written, sentences[0] if sentences else "")


def _contradicted(check: Check, numbers: Sequence[Number]) -> Check:
    if not check.ok:
        return check
    message = f"The token is right, but its sentence says {_listed(numbers)}. {check.message}"
    return replace(check, status=FAILED, message=message, differs=("sentence",))


def _with_excess(check: Check, sentence: str, known: Expected) -> Check:
    """Note the shares, steps and measures in a sentence that none of its tokens vouches for."""
    if not check.ok:
        return check
    numbers, stems = numbers_in(sentence)[:_MOST_NUMBERS], _stems(sentence)
    stated = [n for n in numbers if not n.is_whole or (n.is_step and check.claim)]
    loose = [n for n in stated if not known.explains(n, sentence)]
    notes = [f"Its sentence says {_listed(loose)}, which no token claims, so that was not checked."] * bool(
        loose
    )
    named = sorted(name for name in known.measures if re.search(rf"\b{name}\b", sentence, re.IGNORECASE))
    if check.claim and named and not stems & known.subjects:
        notes.append(f"Its sentence speaks of {joined(named)}, but the claim is {check.claim}.")
    return replace(check, note=" ".join(notes))


def _with_direction(check: Check, question: str, written: str, sentence: str) -> Check:
    """Only a note, since the sentence may take the two sides in the other order."""
    found, opposite = ("lower", "higher") if written.startswith("-") else ("higher", "lower")
    is_said = {way: re.search(words, sentence, re.IGNORECASE) for way, words in _DIRECTIONS.items()}
    if not check.ok or ":" in question.partition("@")[0] or is_said[found] or not (said := is_said[opposite]):
        return check
    note = f"Its sentence says “{said[0]}”, and the token finds the second side {found}. See that they agree."
    return replace(check, note=f"{check.note} {note}".strip())


def _listed(numbers: Sequence[Number]) -> str:
    return joined(["step " * number.is_step + number.said for number in numbers[:3]])


def _stems(text: str) -> set[str]:
    return {word.removesuffix("s")[:_STEM] for word in re.findall("[a-z]{3,}", text.lower())}


def _steps_in(question: str) -> set[float]:
    return set(map(float, re.findall("[0-9]+", question.partition("@")[2])))


def _gives(number: Number, written: str, actual: float, is_signed: bool) -> bool:
    if number.is_step and "." in written:
        return False
    if is_signed:
        return number.gives(written, actual)
    return _unsigned(number).gives(written.removeprefix("-"), abs(actual))


def _could_be(number: Number, question: str, written: str) -> bool:
    """Whether a reader would take this number for the claimed one."""
    if "-step" in question:
        return number.is_step
    return not number.is_whole and ("." in written or "copied_" not in question)


def _unsigned(number: Number) -> Number:
    return number._replace(value=number.value.removeprefix("-"))


def _lacking(check: Check, written: str, sentence: str) -> Check:
    is_share = decimals_of(written) > 0 and abs(Fraction(written)) <= 1
    percent = f" (or {write_number(Fraction(written) * 100, max(decimals_of(written) - 2, 0))}%)" * is_share
    where = (
        f"in its sentence: “{shortened(sentence, _LONGEST_QUOTE)}”" if sentence else "in any sentence by it."
    )
    return replace(check, in_sentence=False, note=f"The number {written}{percent} is not {where}")
