"""Arithmetic that gives the same bits on every machine and in both engines."""

import numpy as np

from memetics.core.compiling import index, rule

ONE = 1 << 30  # payoffs and chances are summed as whole numbers of 1/ONE

_LN_2 = 0.6931471805599453
_SLICES = 32  # of each halving
_LOWEST = -700.0


def _series(x: float) -> float:
    total = 1.0
    for term in range(24, 0, -1):
        total = 1.0 + total * x / term
    return total


_HALVINGS = np.ldexp(1.0, -np.arange(1024))
_SLICE_VALUES = np.array([_series(-n * _LN_2 / _SLICES) for n in range(_SLICES)])


@rule
def exp(x: float) -> float:
    """e to the x, for x of 0 or less, to a relative 1e-12. Libraries' versions differ in the last bit."""
    if x < _LOWEST:
        return 0.0
    slices = index(int(0.5 - x * (_SLICES / _LN_2)))
    r = x + slices * (_LN_2 / _SLICES)
    square = r * r
    rest = (1.0 + r) + square * ((1 / 2 + r * (1 / 6)) + square * (1 / 24 + r * (1 / 120)))
    return float(_HALVINGS[slices >> 5] * _SLICE_VALUES[slices & (_SLICES - 1)]) * rest


@rule
def _fermi(x: float) -> float:
    odds = exp(-x)
    return odds / (1.0 + odds)


_MARKS_PER_UNIT = 64
_LAST_MARK = 12
_FERMI_MARKS = np.array(
    [*(_fermi(n / _MARKS_PER_UNIT) for n in range(_LAST_MARK * _MARKS_PER_UNIT + 1)), 0.0]
)


@rule
def is_below_fermi(draw: float, x: float) -> bool:
    """Whether draw < 1 / (1 + exp(x)), for x of 0 or more. The marks beside x nearly always tell."""
    mark = index(int(min(x, _LAST_MARK) * _MARKS_PER_UNIT))
    below_lower, below_upper = draw < _FERMI_MARKS[mark + 1], draw < _FERMI_MARKS[mark]
    return below_lower if below_lower == below_upper else draw < _fermi(x)


@rule
def fixed(numerator: int, denominator: int) -> int:
    """A fraction in fixed point, rounded to the nearest. The numerator must be below 2³²."""
    return (numerator * ONE + denominator // 2) // denominator
