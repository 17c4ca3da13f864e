"""A sentence as its words and numbers."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from memetics.citations.essays.passages import TOKEN
from memetics.records.numbers import agrees, decimals_of, write_number

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SPELT = {word: value for value, word in enumerate(_SMALL.split())} | {
    word: 10 * tens for tens, word in enumerate([*_TENS.split(), "hundred"], 2)
}
_IN_A_HUNDRED = r"(?:in|out of) (?:100|a hundred)\b(?![.,][0-9]|[*_`]{0,3} ?(?:%|％|per ?cent))"
_PERCENT = rf"[*_`]{{0,3}}[ -]?(?:(?:percentage )?points?\b|pp\b|%|％|per ?cent\b|pct\b|{_IN_A_HUNDRED})"
_REST_OF_RANGE = r"(?: ?[-–] ?| to | and | or )[+-]?[0-9]{1,3}(?:[.,][0-9]{1,12})?"  # as in "49 to 63%"
_NUMBER = re.compile(
    r"(?P<step>\b(?:step|generation)s? )?(?P<said>"
    r"(?:(?<![\w%)-])(?P<sign>[+-]))?(?<![^\W_])(?<![0-9][.,])"
    r"(?P<digits>(?>[1-9][0-9]{0,2}(?:,[0-9]{3}){1,5}(?![0-9])(?:\.[0-9]{1,12})?"
    r"|[0-9]{1,18}(?:[.,·][0-9]{1,12})?|(?<!\.)\.[0-9]{1,12}))"
    rf"(?!\.?[0-9])(?:(?P<percent>{_PERCENT}|(?={_REST_OF_RANGE}(?P<later>{_PERCENT})))|(?=(?:st|nd|rd|th)?(?![^\W_])))"
    rf"|\b(?:(?P<tens>{_TENS.replace(' ', '|')})[ -])?(?P<word>{'|'.join(_SPELT)})(?P<unit>{_PERCENT})"
    r")(?P<level>[a-z]{0,3} (?:confidence|interval|CI\b))?",
    re.IGNORECASE,
)
_WORD = re.compile(r"[^\W_]+|\.{2,}|[^\s,*_`\\]")  # commas, emphasis and escapes say nothing
_QUOTES = str.maketrans("“”„«»‘’", '"""""\'\'')
_POINTING = (
    "source sources see cf token run this the it here to check verify memetics evidence data link citation "
    "graph file"
)
_POINTER = re.compile(
    rf"(?:[\s,*_`()\[\]<>:;|{TOKEN}↩↑^\ufe0e\ufe0f—–-]|\.(?!\.)"
    rf"|[\"“]{TOKEN}[\"”]|\b(?:{_POINTING.replace(' ', '|')})\b)*+",
    re.IGNORECASE,
)

PERCENT, POINTS = "percent", "points"


class Number(NamedTuple):
    """A number as a sentence gives it."""

    said: str  # "34%"
    value: str  # "0.34"
    is_step: bool  # it follows the word "step"
    unit: str = ""  # PERCENT or POINTS, if it is in hundredths. In "49 to 63%" both are.
    start: int = 0  # its offsets in the sentence
    end: int = 0

    @property
    def is_signed(self) -> bool:
        return self.said[0] in "+-"

    @property
    def is_whole(self) -> bool:
        return "." not in self.value

    def gives(self, written: str, actual: float | None = None) -> bool:
        """Whether it is the written value, or the actual one rounded more finely or more coarsely."""
        # A share that was claimed as a bare 0 or 1 is no warrant for 0% or 100%.
        if Fraction(self.value) == Fraction(written) and (self.is_whole or decimals_of(written)):
            return True
        says_enough = decimals_of(self.value) > decimals_of(written) or (
            not self.is_whole and Fraction(self.value) != 0
        )
        return says_enough and agrees(self.value, float(written) if actual is None else actual)


@lru_cache(maxsize=64)
def numbers_in(sentence: str) -> tuple[Number, ...]:
    """The numbers in a sentence, with percentages as shares. The 95 of "95% interval" is not one."""
    numbers = []
    for match in _NUMBER.finditer(sentence):
        if match["word"]:
            words = (word.casefold() for word in (match["tens"], match["word"]) if word)
            digits = str(sum(_SPELT.get(word, 0) for word in words))
        elif re.match(r"[1-9][0-9]{0,2},[0-9]{3}(?![0-9])", match["digits"]):
            digits = match["digits"].replace(",", "")
        else:
            digits = re.sub("[,·]", ".", match["digits"])
        # In "from 0.2 to 63%" and "from step 60 to 63%", the first number is no percentage.
        opens_range = match["percent"] == "" and not match["step"] and not digits.startswith(("0.", "."))
        shift = 2 if match["word"] or match["percent"] or opens_range else 0
        value = Fraction((match["sign"] or "") + digits) / 10**shift
        if not match["level"]:
            written = write_number(value, decimals_of(digits) + shift)
            after = (match["percent"] or match["later"] or match["unit"] or "").lower()
            unit = "" if not shift else POINTS if "point" in after or "pp" in after else PERCENT
            numbers.append(Number(match["said"], written, bool(match["step"]), unit, *match.span("said")))
    return tuple(numbers)


Word = str | Number


@lru_cache(maxsize=64)
def words_in(text: str) -> tuple[Word, ...]:
    """Every word, number and sign, in lower case. Nothing is left out but commas and emphasis."""
    words: list[Word] = []
    text, done = normalize("NFC", text).translate(_QUOTES), 0
    for number in numbers_in(text):
        words += [*_WORD.findall(text[done : number.start].casefold()), number]
        done = number.end
    return (*words, *_WORD.findall(text[done:].casefold()))


def is_pointer(text: str) -> bool:
    """Whether it does no more than point to a token, as "Source: TOKEN" and "To check it, run TOKEN" do."""
    return bool(_POINTER.fullmatch(text))
