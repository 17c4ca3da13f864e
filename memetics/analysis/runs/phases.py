"""The phases of a share over time: the levels between which it rises and falls by more than its noise."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

SMALLEST_TURN = 0.1
_MOST_PHASES = 6
_SMOOTHING = 100  # a step is averaged with a hundredth of the run on either side
_NOISES = 4  # a turn must be this many times the noise from one step to the next
_STEADY = 0.05  # a share of a few boards is averaged over enough steps to bring its noise down to this
_STEADIED_NOISES = 7  # and a turn must be this many times what is left
_MEAN_STEP = 2 / np.pi**0.5  # the mean size of the first differences of white noise
_NEAR = 0.15  # a level lasts while the share is within this part of the swing to or from it
_SPREAD_OF_BENDS = 0.6745 * 6**0.5  # the median size of the second differences of white noise


class Phase(NamedTuple):
    """Steps over which a share stays near one level."""

    first: int
    last: int
    level: float  # its mean over them


def find_phases(series: NDArray[np.float64], of_sides: bool = False) -> list[Phase]:
    """Levels that are in turn higher and lower. A series with no turn is one phase. NaN is an empty step.

    A measure `of_sides` counts a few boards a step. Its noise may span the scale, so means are judged.
    """
    filled = pd.Series(series).interpolate(limit_direction="both").to_numpy()
    smooth = _smoothed(filled)
    noise = np.median(np.abs(np.diff(filled, 2))) / _SPREAD_OF_BENDS if len(filled) > 5 else 0.0
    least = max(SMALLEST_TURN, _NOISES * noise)
    if of_sides and len(filled) > 5:
        noise = max(noise, np.abs(np.diff(filled)).mean() / _MEAN_STEP)  # most steps may be alike
        if reach := int((noise / _STEADY) ** 2 / 2):
            width = 2 * max(reach, len(filled) // _SMOOTHING) + 1
            smooth = pd.Series(filled).rolling(width, min_periods=1, center=True).mean().to_numpy()
            least = max(SMALLEST_TURN, _STEADIED_NOISES * noise / min(width, len(filled)) ** 0.5)
    while len(turns := _turns(smooth, least)) > 1:
        phases = [_phase(series, *window) for window in _windows(smooth, turns)]
        # The means that will be quoted must bear out the turns that were found in the smoothed series.
        changes = np.diff([phase.level for phase in phases]) * np.sign(np.diff(smooth[turns]))
        if len(phases) <= _MOST_PHASES and (changes >= SMALLEST_TURN / 2).all():
            return phases
        least *= 1.1
    return [_phase(series, 0, len(series) - 1)]


def _phase(series: NDArray[np.float64], first: int, last: int) -> Phase:
    return Phase(first, last, float(pd.Series(series[first : last + 1]).mean()))


def _smoothed(series: NDArray[np.float64]) -> NDArray[np.float64]:
    """A moving mean whose window narrows towards step 0, so that a quick first change is kept."""
    steps = np.arange(len(series))
    reach = np.minimum(len(series) // _SMOOTHING, steps)
    firsts, ends = steps - reach, np.minimum(steps + reach + 1, len(series))
    sums = np.concatenate([[0], np.cumsum(series)])
    return (sums[ends] - sums[firsts]) / (ends - firsts)


def _turns(series: NDArray[np.float64], least: float) -> list[int]:
    """The steps of the highs and lows, in turn, between which the series moves by `least` or more."""
    turns: list[int] = []
    high = low = direction = 0
    for step, value in enumerate(series):
        high, low = step if value > series[high] else high, step if value < series[low] else low
        if direction >= 0 and series[high] - value >= least:
            turns.append(high)
            direction, low = -1, step
        elif direction <= 0 and value - series[low] >= least:
            turns.append(low)
            direction, high = 1, step
    return [*turns, high if direction > 0 else low]


def _windows(series: NDArray[np.float64], turns: list[int]) -> list[tuple[int, int]]:
    firsts, lasts = [0], []
    for one, other in pairwise(turns):
        gone = (series[one : other + 1] - series[one]) / (series[other] - series[one])
        arrival = int(np.argmax(gone >= 1 - _NEAR))
        lasts.append(one + int(np.flatnonzero(gone[:arrival] <= _NEAR)[-1]))
        firsts.append(one + arrival)
    return list(zip(firsts, [*lasts, len(series) - 1], strict=True))
