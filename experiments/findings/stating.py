"""How a finding is stated: every number is computed, and every claim in words is checked."""

from typing import Any, NamedTuple

import pandas as pd

from memetics.sweeps.intervals import Estimate, estimate
from memetics.viz.figures.style import Sheet


class Finding(NamedTuple):
    """A question, and its answer in a paragraph and a figure."""

    question: str
    paragraph: str
    figure: Sheet
    shows: str  # the figure in a sentence, for those who cannot see it


class StaleProseError(Exception):
    """The numbers have changed, and a sentence about them is no longer true."""


def expect(holds: Any, claim: str) -> None:
    """Check a claim that the prose makes in words."""
    if not holds:
        raise StaleProseError(f"The findings say that {claim}, and the numbers no longer do. Reword them.")


def by_replicate(runs: pd.DataFrame, result: str, where: str) -> pd.Series:
    """Each replicate's mean of a result, over the cells that fit a query."""
    return runs.query(where).groupby("replicate")[result].mean()


def share(runs: pd.DataFrame, result: str, where: str) -> Estimate:
    """A share over some cells."""
    return estimate(by_replicate(runs, result, where), is_share=True)


def change(runs: pd.DataFrame, result: str, before: str, after: str) -> Estimate:
    """The difference between two sets of cells, seed by seed."""
    return estimate(by_replicate(runs, result, after) - by_replicate(runs, result, before))


def percent(found: Estimate) -> str:
    """Such as "34% (28–40)". A narrow interval gets a decimal."""
    decimals = int(found.ci_high - found.ci_low < 0.02)
    mean, low, high = (f"{100 * number:.{decimals}f}" for number in found[:3])
    return f"{mean}% ({low}–{high})"


def points(found: Estimate) -> str:
    """A difference of shares, such as "−4 points (−9 to +1)"."""
    mean, low, high = (f"{round(100 * number):+}".replace("-", "−") for number in found[:3])
    return f"{mean} points ({low} to {high})"
