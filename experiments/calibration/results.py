"""What a calibration found, as data, tables and figures."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from memetics.experiments.calibration.cases import Case, Check
from memetics.records.atomic_write import AnyPath, as_path
from memetics.viz.figures.calibration import fixation_figure, levels_figure
from memetics.viz.figures.style import SCREEN_DPI, save_figure

HEADER = ("Check", "Published", "Passes within", "Ours (95% interval)", "Result")


@dataclass(frozen=True, eq=False)
class Result:
    """One check, and our value for it with a 95% interval."""

    case: Case
    check: Check
    ours: float
    low: float
    high: float
    undecided: int = 0  # fixation trials that reached the last step
    course: NDArray[np.float64] | None = field(default=None, repr=False)  # mean cooperation at each step

    @property
    def ok(self) -> bool:
        """Whether it passed. An undecided trial could have gone either way, so it fails the check."""
        return self.check.target.is_met_by(self.ours) and not self.undecided

    def __repr__(self) -> str:
        label, published, _, ours, verdict = self.cells()
        return f"<Result {self.case.name}, {label}: published {published}, ours {ours}, {verdict}>"

    def cells(self) -> tuple[str, ...]:
        """The texts under `HEADER`."""
        target = self.check.target
        digits = 4 if self.check.is_fixation else 3
        ours, low, high, lowest, highest = (
            f"{number:.{digits}f}" for number in (self.ours, self.low, self.high, target.low, target.high)
        )
        verdict = ("pass" if self.ok else "FAIL") + (
            f", {self.undecided:,} undecided" if self.undecided else ""
        )
        return self.check.label, target.words, f"{lowest} to {highest}", f"{ours} ({low} to {high})", verdict

    def as_dict(self) -> dict[str, Any]:
        """The result as plain data."""
        target = self.check.target
        return {
            "case": self.case.name,
            "source": self.case.source,
            "check": self.check.label,
            "measure": "fixation" if self.check.is_fixation else "cooperation",
            "published": target.words,
            "published_value": target.value,
            "pass_low": target.low,
            "pass_high": target.high,
            "ours": self.ours,
            "low": self.low,
            "high": self.high,
            "repeats": self.check.repeats,
            "undecided": self.undecided,
            "ok": self.ok,
            "parameters": self.check.parameters.stated(),
        }


@dataclass(frozen=True)
class Calibration:
    """The results of all the checks that were run."""

    results: tuple[Result, ...]
    quick: bool

    @property
    def ok(self) -> bool:
        """Whether every check passed."""
        return all(result.ok for result in self.results)

    @property
    def table(self) -> pd.DataFrame:
        """A row for each check."""
        return pd.DataFrame(result.as_dict() for result in self.results).drop(columns="parameters")

    def as_dict(self) -> dict[str, Any]:
        """Everything as plain data."""
        return {"ok": self.ok, "quick": self.quick, "checks": [result.as_dict() for result in self.results]}

    def rows(self) -> list[tuple[str, ...]]:
        """A row of text for each check. The first of a case has that case's name and source."""
        rows, before = [], None
        for result in self.results:
            case = result.case
            rows.append((*(("", "") if case == before else (case.name, case.source)), *result.cells()))
            before = case
        return rows

    def save_figures(self, folder: AnyPath) -> list[Path]:
        """Write a figure of the levels and one of the fixation chances, of those that were run."""
        table = self.table.assign(course=[result.course for result in self.results])
        drawn = (("levels", "cooperation", levels_figure), ("fixation", "fixation", fixation_figure))
        paths = []
        for name, measure, draw in drawn:
            if len(rows := table[table["measure"] == measure]):
                paths.append(as_path(folder) / f"calibration-{name}.png")
                save_figure(draw(rows), paths[-1], dpi=SCREEN_DPI)
        return paths

    def __repr__(self) -> str:
        lines = [("Case", *HEADER), *((name, *cells) for name, _, *cells in self.rows())]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        table = ("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
        passed = sum(result.ok for result in self.results)
        size = " These are the small versions." if self.quick else ""
        return "\n".join([*table, "", f"Passed: {passed} of {len(self.results)}.{size}"])
