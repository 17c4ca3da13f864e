"""Stable sorts for rules, which can make no arrays. In Python they are NumPy's."""

import numpy as np
from numpy.typing import NDArray

from memetics.core.compiling import compiles_as, large_rule, rule
from memetics.core.randomness import branch, shuffled

Numbers = NDArray[np.int64]


def sort_by_keys(items: Numbers, keys: Numbers, spare: Numbers) -> None:
    """Put items in the order of `keys[item]`. Equal ones keep theirs."""
    items[:] = items[np.argsort(keys[items], kind="stable")]


def sort_by_lot(items: Numbers, keys: Numbers, spare: Numbers, key: int) -> None:
    """Fill `items` with what `shuffled` gives."""
    items[:] = shuffled(key, len(items))


@large_rule
def _merge_sort(items: Numbers, keys: Numbers, spare: Numbers) -> None:
    width = 1
    while width < len(items):
        for start in range(0, len(items), 2 * width):
            middle, end = min(start + width, len(items)), min(start + 2 * width, len(items))
            left, right = start, middle
            for place in range(start, end):
                if right == end or (left < middle and keys[items[left]] <= keys[items[right]]):
                    spare[place], left = items[left], left + 1
                else:
                    spare[place], right = items[right], right + 1
        for place in range(len(items)):
            items[place] = spare[place]
        width *= 2


@rule
def _draw_and_sort(items: Numbers, keys: Numbers, spare: Numbers, key: int) -> None:
    for item in range(len(items)):
        items[item], keys[item] = item, branch(key, item)
    _merge_sort(items, keys, spare)


compiles_as(sort_by_keys)(lambda *types: lambda items, keys, spare: _merge_sort(items, keys, spare))
compiles_as(sort_by_lot)(
    lambda *types: lambda items, keys, spare, key: _draw_and_sort(items, keys, spare, key)
)
