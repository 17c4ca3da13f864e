"""Checks on single numbers that a function takes outside the parameter schema."""

import secrets
from numbers import Integral, Real

from memetics.core.errors import InputError, quoted

HIGHEST_SEED = 2**53 - 1
_DRAWN_SEEDS = 10**9


def share(name: str, value: float) -> float:
    """A number from 0 to 1."""
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 <= float(value) <= 1:
        raise InputError(f"{name} must be a number from 0 to 1, not {quoted(value)}.", parameter=name)
    return float(value) + 0.0  # never -0.0


def whole(name: str, value: int, lowest: int, highest: int) -> int:
    """A whole number in a range."""
    if isinstance(value, bool) or not isinstance(value, Integral) or not lowest <= value <= highest:
        raise InputError(
            f"{name} must be a whole number from {lowest:,} to {highest:,}, not {quoted(value)}.",
            parameter=name,
        )
    return int(value)


def seed_or_drawn(seed: int | None) -> int:
    """The seed that was given, or else a fresh one."""
    return secrets.randbelow(_DRAWN_SEEDS) if seed is None else whole("seed", seed, 0, HIGHEST_SEED)
