"""A mean with its 95% interval."""

import math
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

CONFIDENCE = 0.95


class Estimate(NamedTuple):
    """A mean over `n` runs. With one run the interval is empty, and with none the mean is too."""

    mean: float
    ci_low: float
    ci_high: float
    n: int


def estimate(values: Iterable[float], is_share: bool = False, confidence: float = CONFIDENCE) -> Estimate:
    """Student's t interval over the values that are not empty. That of a share is cut at 0 and 1."""
    present = [value for value in values if not math.isnan(value)]
    count = len(present)
    mean = math.fsum(present) / count if count else math.nan
    if count < 2:
        return Estimate(mean, math.nan, math.nan, count)
    variance = math.fsum((value - mean) ** 2 for value in present) / (count - 1)
    reach = students_t(count - 1, confidence) * math.sqrt(variance / count)
    if is_share:
        return Estimate(mean, max(mean - reach, 0.0), min(mean + reach, 1.0), count)
    return Estimate(mean, mean - reach, mean + reach, count)


@cache
def students_t(freedom: int, confidence: float) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(freedom, (1 + confidence) / 2))
