"""How a finding is stated: every number is computed, and every claim in words is checked."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import pandas as pd

from memetics.analysis.report import Report
from memetics.analysis.writing import markdown_table
from memetics.core.phrases import joined
from memetics.experiments.stale_prose import StaleProseError
from memetics.sweeps.intervals import Estimate, estimate
from memetics.viz.figures.style import Sheet


class Finding(NamedTuple):
    """A question, its answer, and the evidence."""

    question: str
    answer: str  # in a sentence or two
    figure: Sheet
    shows: str  # the figure in a sentence, for those who cannot see it
    table: Sequence[Sequence[str]]  # its first row is the header
    notes: str  # paragraphs
    robustness: Mapping[str, Report]  # what `robust` found, by the claim in words
    tokens: Sequence[str] = ()  # of the figure, if it is not drawn from the sweeps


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


def share_rows(runs: pd.DataFrame, results: Sequence[str], cells: Mapping[str, str]) -> list[tuple[str, ...]]:
    """A table's row for each label and its query, with each result as a percentage."""
    return [
        (label, *(percent(share(runs, name, where)) for name in results)) for label, where in cells.items()
    ]


def percent(found: Estimate) -> str:
    """Such as "34% (28–40)". A narrow interval gets a decimal."""
    decimals = int(found.ci_high - found.ci_low < 0.02)
    mean, low, high = (f"{100 * number:.{decimals}f}" for number in found[:3])
    return f"{mean}% ({low}–{high})"


def points(found: Estimate) -> str:
    """A difference of shares, such as "−4 points (−9 to +1)"."""
    mean, low, high = (f"{round(100 * number):+}".replace("-", "−") for number in found[:3])
    return f"{mean} point{'s' * (mean[1:] != '1')} ({low} to {high})"


def table(rows: Sequence[Sequence[str]]) -> str:
    return markdown_table(rows, rule="---")


def where_it_holds(report: Report) -> str:
    """What `robust` found, for a claim that must hold under its own settings."""
    values = report.values
    expect(values["own_settings"] == "holds", f"{values['quantity']} is {values['range']}")
    holds, fails, unclear = (values[verdict] for verdict in ("holds", "fails", "cannot_tell"))
    sentences = [f"Holds under {len(holds)} of {len(holds) + len(fails) + len(unclear)} other choices."]
    sentences += [f"Fails with {joined(fails)}."] * bool(fails)
    sentences += [f"Unclear with {joined(unclear)}."] * bool(unclear)
    sentences += [f"Not tried with {joined(list(values['not_tried']))}."] * bool(values["not_tried"])
    return " ".join(sentences)


def needs(report: Report, turn: int) -> list[str]:
    """The memes that `why` found a turn to need."""
    turns = report.values["turns"]
    return turns[turn]["needs"] if turn < len(turns) else []
