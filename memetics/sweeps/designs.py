"""Designs: which combinations of values a sweep runs.

Sampled points come from our own addressed draws, so a seed gives the same points for ever.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import prod
from typing import Any

from memetics.core.randomness import REPLICATE, address, below, branch, shuffled
from memetics.sweeps.axes import Axis, value_at

DESIGNS = ("grid", "cases", "hypercube", "sobol")
SAMPLED = ("hypercube", "sobol")
CASE = "case"  # the key, and the column, of a case's name

Cell = dict[str, Any]

_BITS = 30


def count_cells(design: str, axes: Mapping[str, Axis], cases: int, samples: int) -> int:
    """The size of a design, without making it."""
    if design in SAMPLED:
        return samples * (len(axes) + 2 if design == "sobol" else 1)
    return max(cases, 1) * prod(len(axis) for axis in axes.values())


def crossed(cases: Sequence[Cell], axes: Mapping[str, Axis]) -> Iterator[Cell]:
    """Each case with every combination of the axes. The last axis changes fastest."""
    for case, *values in product(cases or [{}], *axes.values()):
        yield {**case, **dict(zip(axes, values, strict=True))}


def sampled_points(design: str, axes: Mapping[str, Axis], samples: int, seed: int) -> Iterator[list[Any]]:
    """A value for each axis, point by point."""
    key = address(seed, 1, REPLICATE)  # the replicates' seeds have step 0
    for positions in (_saltelli if design == "sobol" else _hypercube)(len(axes), samples, key):
        yield [value_at(name, axis, at) for (name, axis), at in zip(axes.items(), positions, strict=True)]


def _hypercube(axes: int, samples: int, key: int) -> Iterator[Sequence[float]]:
    """Each axis is cut into as many equal strips as there are samples, and each strip holds one point."""

    def positions(order_key: int, offset_key: int) -> list[float]:
        strips = shuffled(order_key, samples).tolist()
        return [(strip + below(offset_key, strip, 2**_BITS) / 2**_BITS) / samples for strip in strips]

    return zip(*(positions(branch(key, 2 * n), branch(key, 2 * n + 1)) for n in range(axes)), strict=True)


def _saltelli(axes: int, samples: int, key: int) -> Iterator[Sequence[float]]:
    """For each sample: a point A, A with each coordinate in turn taken from B, and B. SALib reads this order.

    A and B are the halves of a point of the plain Sobol sequence under a random digital shift. More samples
    leave the earlier ones as they were.
    """
    from scipy.stats import qmc

    shift = [below(key, n, 2**_BITS) for n in range(2 * axes)]
    sequence = qmc.Sobol(2 * axes, scramble=False, bits=_BITS).random(samples)
    for point in (((sequence * 2**_BITS).astype(int) ^ shift) / 2**_BITS).tolist():
        a, b = point[:axes], point[axes:]
        yield a
        yield from ([*a[:n], b[n], *a[n + 1 :]] for n in range(axes))
        yield b
