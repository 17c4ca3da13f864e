"""Numbers as an essay writes them. A written number is right if the true one rounds to it."""

import math
import re
from fractions import Fraction

from memetics.core.errors import InputError, quoted

MOST_DECIMALS = 12

_WRITTEN = re.compile(rf"([+-]?)([0-9]{{0,20}})(?:\.([0-9]{{1,{MOST_DECIMALS}}}))?(%?)")
_FLOAT_ERROR = Fraction(1, 10**14)


def read_number(text: str) -> str:
    """A claimed value in its one spelling, with its decimals kept: "34%" is "0.34", and ".50" is "0.50"."""
    match = _WRITTEN.fullmatch(text.strip().replace("−", "-"))
    if not match or not (match[2] or match[3]):
        raise InputError(f"{quoted(text)} is not a value. Write it like 0.34, with a point.")
    shift = 2 if match[4] else 0
    decimals = len(match[3] or "") + shift
    if decimals > MOST_DECIMALS:
        raise InputError(f"{quoted(text)} has too many decimals. The most is {MOST_DECIMALS}.")
    return write_number(Fraction(match[0].removesuffix("%")) / 10**shift, decimals)


def write_number(value: float | Fraction, decimals: int | None = None) -> str:
    """A value rounded for a sentence: to two decimals, or up to four if it is small. A half goes up."""
    if decimals is None:
        size = abs(float(value))
        decimals = 2 if size == 0 or size >= 0.095 else 3 if size >= 0.0095 else 4
    exact = value if isinstance(value, Fraction) else Fraction(repr(float(value)))
    units = math.floor(abs(exact) * 10**decimals + Fraction(1, 2))
    whole, part = divmod(units, 10**decimals)
    return f"{'-' * (exact < 0 < units)}{whole}" + (f".{part:0{decimals}d}" if decimals else "")


def decimals_of(written: str) -> int:
    """How many digits follow the point."""
    return len(written.partition(".")[2])


def negated(written: str) -> str:
    """A written number with the other sign. Zero has none."""
    return written[1:] if written.startswith("-") else "-" * bool(re.search("[1-9]", written)) + written


def in_hundredths(written: str, is_difference: bool = False) -> str:
    """A share as "34%", or a difference of shares as "34 points". Under two decimals, it stays as it is."""
    if decimals_of(written) < 2:
        return written
    number = write_number(Fraction(written) * 100, decimals_of(written) - 2)
    return number + ("%" if not is_difference else " point" if number.lstrip("-") == "1" else " points")


def agrees(written: str, value: float) -> bool:
    """Whether a value rounds to what is written, at the written decimals. A half may go either way."""
    if not math.isfinite(value):
        return False
    half = Fraction(1, 2 * 10 ** decimals_of(written))
    return abs(Fraction(written) - Fraction(value)) <= half + _FLOAT_ERROR
