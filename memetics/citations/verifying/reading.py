"""Reading one sentence against its claims: by the grammar, and by the numbers that are links."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from memetics.citations.essays.passages import TOKEN
from memetics.citations.essays.prose import POINTS, Number, Word, is_pointer, numbers_in, words_in
from memetics.citations.essays.splitting import Span
from memetics.citations.grammar import Slip, Statement, Value, clause_matches, matches
from memetics.records.numbers import decimals_of, write_number

_BRACKETED = re.compile(rf"[(\[<][^()\[\]]{{0,60}}{TOKEN}[^()\[\]]{{0,20}}[)\]>]")
_AROUND_NUMBER = re.compile(r"([\s*_`]*+(?:step\s)?)(.*?)[\s*_`.,;:]*", re.IGNORECASE)


class _Parse(NamedTuple):
    """One way to take a clause."""

    question: str
    end: int
    slips: tuple[Slip, ...]

    @property
    def is_wrong(self) -> bool:
        return any(slip.is_wrong for slip in self.slips)


class LinkedNumber(NamedTuple):
    """A number that is the text of a link, held against the claims of the link's token."""

    said: str
    question: str  # the claim that it gives, or else the token's first
    slips: tuple[Slip, ...]
    is_size: bool  # it has no sign, and the claim is a difference


def read_sentence(text: str, statements: Mapping[str, Statement]) -> dict[str, tuple[Slip, ...]] | None:
    """The claims that a sentence states, each with its slips, or None if a word is not accounted for."""
    if not statements:
        return None
    words = words_in(_BRACKETED.sub(lambda found: " " if is_pointer(found[0]) else found[0], text))
    lead = next((end for way in ("Then", "Meanwhile", "At first") for end, _ in matches(way, words, 0)), 0)
    openings = matches(next(iter(statements.values())).opening, words, lead)
    at, opening_slips = next(openings, (None, ()))
    clauses: list[list[_Parse]] = []
    while at is not None:
        if not (found := _parses(words, at, statements, is_first=not clauses)):
            return None
        best = min(found, key=lambda parse: (parse.is_wrong, len(parse.slips)))
        clauses.append([parse for parse in found if parse.end == best.end])
        at = None if _is_tail(words, best.end) else best.end + 1
    # A clause cannot contradict a claim that another clause states rightly: it is about something else.
    right = {parse.question for found in clauses for parse in found if not parse.slips}
    stated: list[_Parse] = []
    for found in clauses:
        if not (fitting := [parse for parse in found if not parse.slips or parse.question not in right]):
            return None
        stated.append(min(fitting, key=lambda parse: (parse.is_wrong, len(parse.slips))))
    if not stated or (words[:2] == ("at", "first") and not statements[stated[0].question].is_at_first):
        return None
    slips = dict.fromkeys((parse.question for parse in stated), opening_slips)
    for parse in stated:
        slips[parse.question] += parse.slips
    return slips


def read_link(text: str, link: Span, values: Mapping[str, Value]) -> LinkedNumber | None:
    """None unless the link's text is a number. Its unit, or its sign, may stand just outside the link."""
    inner = _AROUND_NUMBER.fullmatch(text, *link) if link[1] - link[0] < 100 else None
    if not (inner and inner[2] and values):
        return None
    start, end = inner.span(2)
    number = next((each for each in numbers_in(text) if each.start <= start and end <= each.end), None)
    if number is None:
        return None
    tried = [_against(number, question, value) for question, value in values.items()]
    return min(tried, key=lambda each: [slip.is_wrong for slip in each.slips])


def _against(number: Number, question: str, value: Value) -> LinkedNumber:
    is_size = value.is_difference and not number.is_signed
    value = value.opposite() if is_size and value.written.startswith("-") else value
    slips = value.slips(number.said, number.value)
    is_unit_unsure = number.unit == POINTS or (number.unit and number.said[-1].isdigit())
    if slips and is_unit_unsure and not value.is_share:  # a score of "7 points", or "113 and 40%"
        slips = value.slips(
            number.said, write_number(Fraction(number.value) * 100, decimals_of(number.value) - 2)
        )
    if value.is_share and number.is_whole:  # it may be a note's number, or so many in a hundred
        slips = tuple(slip._replace(is_wrong=False) for slip in slips)
    return LinkedNumber(number.said, question, slips, is_size)


def _parses(
    words: Sequence[Word], at: int, statements: Mapping[str, Statement], is_first: bool
) -> list[_Parse]:
    """A phrase before the subject might govern later clauses too, so only a lone clause may have one."""
    return [
        _Parse(question, end, slips)
        for question, statement in statements.items()
        for clause in statement.clauses
        for may_lead in ((False, True) if is_first else (False,))
        for end, slips in clause_matches(clause, words, at, may_lead)
        if _is_tail(words, end) or (words[end] == ";" and not may_lead)
    ]


def _is_tail(words: Sequence[Word], at: int) -> bool:
    """Whether nothing is left but the full stop, the token and words that point to it."""
    rest = [word if isinstance(word, str) else word.said for word in words[at : at + 30]]
    return len(rest) < 30 and is_pointer(" ".join(rest).replace(f'" {TOKEN} "', TOKEN))
