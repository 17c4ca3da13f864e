"""Numbers with 95% intervals."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from memetics.sweeps.intervals import CONFIDENCE, estimate


class Estimate(NamedTuple):
    """A measured value, and the interval that holds the true one."""

    value: float
    low: float
    high: float

    def against(self, mark: float) -> int:
        """1 if it is clearly above the mark, −1 if clearly below, and 0 if the interval holds the mark."""
        return int(self.low > mark) - int(self.high < mark)

    def plain(self, digits: int = 1) -> str:
        """Written as a number."""
        value, low, high = (f"{number:,.{digits}f}" for number in self)
        return f"{value} ({low} to {high})"

    def percent(self) -> str:
        """A share, written as a percentage."""
        return f"{self.value:.1%} ({100 * self.low:.1f} to {100 * self.high:.1f})"

    def points(self) -> str:
        """A difference of shares, written in percentage points."""
        value, low, high = (f"{100 * number:+.1f}".replace("-", "−") for number in self)
        return f"{value} ({low} to {high})"


def mean(values: NDArray[np.number]) -> Estimate:
    """The mean of one value from each game, with Student's interval."""
    found = estimate(values.tolist())
    return Estimate(found.mean, found.ci_low, found.ci_high)


def share(happened: NDArray[np.bool_]) -> Estimate:
    """The share of games in which something happened. Wilson's interval serves even at 0 and 1."""
    test = stats.binomtest(int(happened.sum()), len(happened))
    return Estimate(float(happened.mean()), *map(float, test.proportion_ci(CONFIDENCE, method="wilson")))
