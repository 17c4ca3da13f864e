"""One symmetric Nash equilibrium of a game of any size, by the symmetric Lemke–Howson method.

For positive payoffs A, take weights z ≥ 0 with slacks w = 1 − Az ≥ 0. If each strategy lacks either weight
or slack, and z is not 0, then z is in proportion to an equilibrium. The method walks from z = 0 along edges
on which only one strategy has both, and that path can end nowhere but at an equilibrium.

It pivots in whole numbers, because with floats the many ties among strategies lead to singular bases.
"""

from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from memetics.analysis.exact.payoffs import TIE, Numbers

_UNIT = round(10 / TIE)  # so that rounding the payoffs adds at most a tenth of a tie to the gap


def lemke_howson(table: Numbers) -> Numbers:
    """The shares of an equilibrium, for payoffs from 0 to 1. It starts at the best reply to an even mix."""
    size = len(table)
    whole = np.rint(table * _UNIT).astype(np.int64) + 1
    # Columns: the slacks, the weights, and the values of the variables in `basis`, all times `divisor`.
    tableau = np.hstack([np.eye(size, dtype=np.int64), whole, np.ones((size, 1), np.int64)]).astype(object)
    basis, divisor = list(range(size)), 1
    first = int(whole.sum(axis=1).argmax())
    entering = size + first
    while True:
        row = _leaving_row(tableau, entering)
        kept, pivot = tableau[row], tableau[row, entering]
        tableau = (tableau * pivot - np.outer(tableau[:, entering], kept)) // divisor  # leaves no remainder
        tableau[row], divisor = kept, pivot
        leaving, basis[row] = basis[row], entering
        if leaving % size == first:
            break
        entering = (leaving + size) % (2 * size)
    values = np.zeros(2 * size, object)
    values[basis] = tableau[:, -1]
    return (values[size:] / values[size:].sum()).astype(float)


def _leaving_row(tableau: NDArray[np.object_], entering: int) -> int:
    """The row whose variable reaches 0 first. Ties are broken lexicographically, so no path can cycle."""
    rows = [row for row, rate in enumerate(tableau[:, entering]) if rate > 0]
    for column in (-1, *reversed(range(len(tableau)))):
        ratios = [Fraction(tableau[row, column], tableau[row, entering]) for row in rows]
        least = min(ratios)
        rows = [row for row, ratio in zip(rows, ratios, strict=True) if ratio == least]
        if len(rows) == 1:
            break
    return rows[0]
