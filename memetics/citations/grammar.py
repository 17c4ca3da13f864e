"""The grammar of a cited sentence: patterns made from what a token claims, and matching words to them.

A pattern holds nothing but the token's own facts, and a match uses up every word that it passes. So a
sentence that matches says what the token says, and no more. Only numbers and a direction can match wrongly.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from memetics.citations.essays.passages import TOKEN
from memetics.citations.essays.prose import PERCENT, POINTS, Number, Word, words_in
from memetics.citations.essays.scanning import unescaped
from memetics.records.numbers import agrees, decimals_of, in_hundredths, negated, write_number
from memetics.records.wording import printable


class Slip(NamedTuple):
    """Where a sentence departs from its token."""

    said: str
    meant: str
    is_wrong: bool = True  # if not, it is only too rough to vouch for


@dataclass(frozen=True)
class Value:
    """The place of a claimed number."""

    written: str
    actual: float
    is_share: bool = False
    is_difference: bool = False
    is_coarse: bool = False  # it is written too roughly to mean anything

    @property
    def unit(self) -> str:
        """Of its hundredths. "5% higher" might be a ratio, so a difference of shares is in points."""
        return "" if not self.is_share else POINTS if self.is_difference else PERCENT

    def opposite(self) -> Value:
        """The same with the other sign."""
        return replace(self, written=negated(self.written), actual=-self.actual)

    def slips(self, said: str, value: str) -> tuple[Slip, ...]:
        """None if a number is the claimed one, or the true one to more decimals."""
        is_same = Fraction(value) == Fraction(self.written) and not self.is_coarse
        if not agrees(value, self.actual):
            meant = write_number(self.actual, max(decimals_of(value), decimals_of(self.written)))
            is_padded = is_same and agrees(self.written, self.actual)  # 40.0% for a claim of 0.40
            if self.is_share and not said[-1].isdigit():
                meant = in_hundredths(meant, self.is_difference)
            return (Slip(said, meant, not is_padded),)
        if is_same or (decimals_of(value) > decimals_of(self.written) and not self.is_coarse):
            return ()
        return (Slip(said, self.written, False),)


@dataclass(frozen=True)
class Whole:
    """The place of a step's number, or of a count of seeds or rounds."""

    number: int


@dataclass(frozen=True)
class Direction:
    """The place of a word for up or down."""

    is_lower: bool
    is_clear: bool  # a difference that is written as 0 has no sure direction
    words: tuple[str, str] = ("higher", "lower")


class Either:
    """Any one of several patterns."""

    def __init__(self, *options: Pattern) -> None:
        self.options = options


Pattern = str | Value | Whole | Direction | Either | tuple["Pattern", ...]
Match = tuple[int, tuple[Slip, ...]]  # where it ends, and what is amiss on the way


class Clause(NamedTuple):
    """A subject and a predicate, with phrases that each stand once: before, between or after the two."""

    subject: Pattern
    predicate: Pattern
    phrases: tuple[Pattern, ...] = ()
    interval: Pattern | None = None  # it may follow the predicate


class Statement(NamedTuple):
    """Every way to state one claim."""

    value: Value
    clauses: tuple[Clause, ...]
    opening: Pattern = ()  # with which a sentence must start, for all its clauses
    is_at_first: bool = False  # it is about the start of a run


def perhaps(*pattern: Pattern) -> Either:
    """A pattern that may be left out."""
    return Either(pattern, ())


def matches(pattern: Pattern, words: Sequence[Word], at: int) -> Iterator[Match]:
    """Each way in which the words from `at` on begin with a pattern."""
    word = words[at] if at < len(words) else ""
    if isinstance(pattern, str):
        fixed = spelt(pattern)
        if tuple(map(_spelling, words[at : at + len(fixed)])) == fixed:
            yield at + len(fixed), ()
    elif isinstance(pattern, Either):
        for option in pattern.options:
            yield from matches(option, words, at)
    elif isinstance(pattern, tuple):
        found: list[Match] = [(at, ())]
        for part in pattern:
            found = [
                (end, slips + more) for start, slips in found for end, more in matches(part, words, start)
            ]
        yield from found
    elif isinstance(pattern, Direction):
        meant = pattern.words[pattern.is_lower]
        if word in pattern.words:
            yield at + 1, (Slip(f"“{word}”", f"“{meant}”", pattern.is_clear),) * (word != meant)
    elif not isinstance(word, Number):
        return
    elif isinstance(pattern, Whole):
        if word.is_whole and not word.is_signed:
            yield at + 1, (Slip(word.said, str(pattern.number)),) * (int(word.value) != pattern.number)
    elif word.unit in ("", pattern.unit):
        yield at + 1, pattern.slips(word.said, word.value)


def clause_matches(clause: Clause, words: Sequence[Word], at: int, may_lead: bool) -> Iterator[Match]:
    """The same for a clause. Unless `may_lead`, no phrase stands before the subject."""

    def rest(
        start: int,
        slips: tuple[Slip, ...],
        core: tuple[Pattern, ...],
        phrases: tuple[Pattern, ...],
        last: Pattern | None,
    ) -> Iterator[Match]:
        if not (core or phrases):
            yield start, slips
        for end, more in matches(core[0], words, start) if core else ():
            yield from rest(end, slips + more, core[1:], phrases, last)
        for place, phrase in enumerate(phrases) if may_lead or len(core) < 2 else ():
            for end, more in matches(phrase, words, start):
                yield from rest(end, slips + more, core, phrases[:place] + phrases[place + 1 :], last)
        for end, more in matches(last, words, start) if last is not None and not core else ():
            yield from rest(end, slips + more, core, phrases, None)

    return rest(at, (), (clause.subject, clause.predicate), clause.phrases, clause.interval)


@lru_cache(maxsize=4096)
def spelt(text: str) -> tuple[str, ...]:
    """Plain text as the words that an essay's reader would find in it."""
    plain = TOKEN.join(printable(part) for part in unescaped(text).split(TOKEN))
    return tuple(map(_spelling, words_in(" ".join(plain.split()))))


def _spelling(word: Word) -> str:
    return word if isinstance(word, str) else word.said.casefold()
