"""Random draws by address, so that neither the engine nor the thread count changes a result.

An address is (seed, step, purpose, update, encounter, round) and a counter. A *key* stands for the
first parts of an address: `branch` adds one more part, and a draw is a key and a counter. No draw depends
on which others were made. Under one key, use a number for a branch or for a draw, never for both.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from memetics.core.compiling import compiles_as, rule

# Purposes. These numbers are part of every released run: add new ones, and never change one.
GRAPH = 0
START = 1
PLAY = 2
IMITATE = 3
MUTATE = 4
SHUN = 5
PLANT = 6
FRESH_PLAY = 7
STANDALONE = 8  # games outside a society
REPLICATE = 9  # the seeds of repeated runs

# SplitMix64 (Steele, Lea and Flood 2014), with the constants of David Stafford's "Mix13".
_GAMMA = 0x9E3779B97F4A7C15
_FIRST = 0xBF58476D1CE4E5B9
_SECOND = 0x94D049BB133111EB
_64_BITS = (1 << 64) - 1


def branch(key: int, number: int) -> int:
    """The key of a longer address. Read as a number, it is 63 random bits."""
    z = (int(key) + (int(number) + 1) * _GAMMA) & _64_BITS
    z = ((z ^ (z >> 30)) * _FIRST) & _64_BITS
    z = ((z ^ (z >> 27)) * _SECOND) & _64_BITS
    return (z ^ (z >> 31)) >> 1


def _branch_in_machine_words(key: Any, number: Any) -> Any:
    """For Numba and for arrays, which both make a float of a uint64 combined with an int64."""
    z = np.uint64(key) + np.uint64(number + 1) * np.uint64(_GAMMA)
    z = (z ^ (z >> np.uint64(30))) * np.uint64(_FIRST)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(_SECOND)
    return np.int64((z ^ (z >> np.uint64(31))) >> np.uint64(1))


def branch_each(key: int, numbers: Any) -> Any:
    """`branch` for an array of numbers. Compiled, it takes one."""
    return _branch_in_machine_words(key, numbers)


compiles_as(branch)(lambda key, number: _branch_in_machine_words)
compiles_as(branch_each)(lambda *types: _branch_in_machine_words)


@rule
def address(seed: int, step: int, purpose: int) -> int:
    """The key of everything drawn for one purpose in one step."""
    return branch(branch(branch(0, seed), step), purpose)


@rule
def uniform(key: int, counter: int) -> float:
    """A number from 0 up to but not including 1."""
    return (branch(key, counter) >> 10) * 2.0**-53


@rule
def below(key: int, counter: int, bound: int) -> int:
    """A whole number from 0 up to but not including `bound`."""
    return int(uniform(key, counter) * bound)


@rule
def few_below(drawn: int, bound: int) -> int:
    """What `below` makes of `drawn`, a `branch`, but sooner. The bound is 128 at most."""
    product = (drawn >> 10) * bound
    if (product + 64 ^ product) >> 53:  # so near a whole number that a float may round up to it
        return int((drawn >> 10) * 2.0**-53 * bound)
    return product >> 53


@rule
def happens(key: int, counter: int, chance: float) -> bool:
    """True with the given chance."""
    return chance > 0 and (chance >= 1 or uniform(key, counter) < chance)


def branches(key: int, count: int) -> NDArray[np.int64]:
    """`branch(key, n)` for every n below `count`."""
    return branch_each(key, np.arange(count))


def shuffled(key: int, count: int) -> NDArray[np.intp]:
    """The numbers below `count`, in an order drawn by lot."""
    return np.argsort(branches(key, count), kind="stable")


def replicate_seed(seed: int, replicate: int) -> int:
    """The seed of one of many repeats of a run. It is below 10¹², to keep tokens short."""
    return branch(address(seed, 0, REPLICATE), replicate) % 10**12
