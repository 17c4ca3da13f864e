"""Names of agents and values of attributes, as text and in order."""

import math
import re
from collections.abc import Sequence
from unicodedata import normalize

import numpy as np

_LONGEST_NUMBER = 30
# Not 1.000, which is a thousand in much of the world.
_WHOLE_WITH_DECIMALS = re.compile(r"-?\d{1,15}\.(00?|0{4,})|\d(\.\d{1,20})?[eE]\+(0\d|1[0-4])", re.ASCII)


def as_text(value: object) -> str:
    """A name or a value as text that is the same in every process. A missing value is empty."""
    if isinstance(value, str):
        return normalize("NFC", value.strip())
    if value is None or type(value).__name__ in ("NAType", "NaTType"):
        return ""
    if isinstance(value, float | np.floating):
        return "" if math.isnan(value) else str(value).removesuffix(".0")
    if isinstance(value, tuple):
        return f"({', '.join(map(as_text, value))})"
    if isinstance(value, frozenset | set):
        return f"{{{', '.join(sorted(map(as_text, value)))}}}"
    return str(value)


def without_zero_decimals(text: str) -> str:
    """7 for 7.0 or 7.000000e+00, as pandas and NumPy write whole numbers. Other text is left as it is."""
    if _WHOLE_WITH_DECIMALS.fullmatch(text) and float(text).is_integer():
        return str(int(float(text)))
    return text


def is_whole(word: str, most_digits: int) -> bool:
    """Whether a word is only the digits 0 to 9, and not too many of them."""
    return word.isascii() and word.isdigit() and len(word) <= most_digits


def name_order(names: Sequence[str]) -> list[int]:
    """The positions of the names once sorted: whole numbers first, by size, then the rest by code point."""
    numbers: list[int] = []
    words: list[int] = []
    for position in sorted(range(len(names)), key=names.__getitem__):
        (numbers if is_whole(names[position], _LONGEST_NUMBER) else words).append(position)
    return sorted(numbers, key=lambda position: int(names[position])) + words
