"""What every analysis comes to: a few sentences, tables, and plain values."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pandas as pd

MOST_COLUMNS = 6  # of a table that is still worth printing


class Cited(NamedTuple):
    """A sentence, and the token with which `verify` checks its numbers."""

    sentence: str
    token: str


@dataclass(frozen=True, eq=False, repr=False)
class Report:
    """The findings of one analysis."""

    name: str  # of the analysis: "fixation"
    title: str
    caption: str  # what was worked out and under which settings, for a figure or table that stands alone
    sentences: tuple[str, ...]
    tables: Mapping[str, pd.DataFrame]  # the main one first
    values: Mapping[str, Any] = field(default_factory=dict)  # the settings and the headline numbers
    shown: tuple[str, ...] = ()  # the tables that are worth a place beside the sentences
    lines: tuple[str, ...] = ()  # to be shown as they are, in a font of fixed width
    token: str | None = None  # of the run that it is about
    citations: tuple[Cited, ...] = ()

    @property
    def tokens(self) -> list[str]:
        """What vouches for a figure or a table: the run's token, or else the cited ones, less claims."""
        bare = (re.sub("&claim=[^&]*", "", cited.token) for cited in self.citations)
        return [self.token] if self.token else list(bare)


def percent(share: float) -> str:
    """A share as a percentage, which is 0% or 100% only if the share is."""
    if 0 < share < 0.001:
        return "under 0.1%"
    if 0.999 < share < 1:
        return "over 99.9%"
    return f"{share:.1%}".replace(".0%", "%")


def points(difference: float) -> str:
    """A difference between two shares, such as "+3.5 points"."""
    return f"{100 * difference:+z.1f} points"


def chance(probability: float) -> str:
    """Such as "0.25%", or "1 in 12,000" for a small one."""
    if probability >= 0.001:
        return percent(probability) if probability >= 0.1 else f"{100 * probability:.3g}%"
    return f"1 in {float(f'{1 / probability:.2g}'):,.0f}" if probability > 1e-9 else "under 1 in a billion"
