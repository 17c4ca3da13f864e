"""A sweep's CSV files. They are written a cell at a time, with the same bytes on every system."""

import csv
import hashlib
import io
import math
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pandas as pd

from memetics.core.errors import InputError, quoted
from memetics.parameters.values import as_text
from memetics.records.atomic_write import whole_file
from memetics.sweeps.intervals import estimate
from memetics.sweeps.later_results import later_results, not_in_ledger
from memetics.sweeps.ledger import Ledger
from memetics.sweeps.outcomes import result_columns
from memetics.sweeps.plan import Plan, key_of

RUNS, SUMMARY, FAILURES, SENSITIVITY = "runs.csv", "summary.csv", "failures.csv", "sensitivity.csv"
RUN_COLUMNS = ("replicate", "seed", "token", "digest")
FAILURE_COLUMNS = ("replicate", "seed", "token", "error")
ESTIMATE_ENDINGS = ("", "_ci_low", "_ci_high", "_n")

_TEXT_COLUMNS = ("token", "digest", "error", "measure", "parameter")
_WHOLE_COLUMNS = ("replicate", "seed", "runs", "samples")
_OTHER_COLUMNS = ("cell", "step", "index")  # of the time series, as it is read
# A spreadsheet would read text that starts so as a formula. An apostrophe before it keeps it text.
_GUARDED = tuple("=+-@\t\r'")


def check_columns(plan: Plan) -> None:
    """Refuse an outcome, or a varied keyword of a model's own, whose name the tables have for another use."""
    if own := [*plan.own.outcomes, *(name for name in plan.own.keywords if name in plan.varied)]:
        yielding = set(later_results(plan))  # an outcome may be older than the measure of its name
        built_in = result_columns(plan.variants)
        results = [*(name for name in built_in if name not in yielding), *plan.own.outcomes]
        estimates = (name + ending for name in results for ending in ESTIMATE_ENDINGS)
        uses = Counter([*plan.varied, *_TEXT_COLUMNS, *_WHOLE_COLUMNS, *_OTHER_COLUMNS, *estimates])
        for name in own:
            if uses[name] > 1:
                raise InputError(f"The sweep's tables have another column {name}. Choose another name.")


def write_tables(folder: Path, plan: Plan, ledger: Ledger, last: int | None = None) -> tuple[int, str]:
    """Write `runs.csv` and `summary.csv`. Gives the number of runs in them, and their digest.

    With `last`, they are as they were when that was the ledger's last row.
    """
    lacking = not_in_ledger(plan, ledger)
    shares = {name: is_share for name, is_share in plan.results.items() if name not in lacking}
    summary_header = [*plan.varied, "runs", *(name + end for name in shares for end in ESTIMATE_ENDINGS)]
    digest, count = hashlib.sha256(), 0
    with (
        csv_file(folder / RUNS, [*plan.varied, *RUN_COLUMNS, *shares]) as write_run,
        csv_file(folder / SUMMARY, summary_header) as write_cell,
    ):
        for cell in plan.cells:
            labels, rows = plan.shown(cell), array("d")
            for entry in ledger.entries(key_of(cell), plan.replicates, last):
                by_name = dict(zip(entry.names, entry.numbers.tolist(), strict=True))
                numbers = [by_name.get(name, math.nan) for name in shares]
                seed = plan.seed_of(entry.replicate)
                write_run([*labels, entry.replicate, seed, entry.token, entry.digest], numbers)
                digest.update(entry.digest.encode())
                rows.extend(numbers)
            runs = len(rows) // len(shares)
            by_column = (estimate(rows[n :: len(shares)], share) for n, share in enumerate(shares.values()))
            write_cell([*labels, runs], [number for each in by_column for number in each])
            count += runs
    return count, digest.hexdigest()[:12]


def set_aside_notice(table: Path, kept: Path) -> str:
    """What is said when an edited table makes way for a new one."""
    return f"{table} was changed after the sweep wrote it, so it is kept as {kept.name}."


def digest_of(digests: Iterable[str]) -> str:
    """A sweep's digest, from those of its runs in the order of `runs.csv`."""
    return hashlib.sha256("".join(digests).encode()).hexdigest()[:12]


@contextmanager
def csv_file(path: Path, header: Sequence[str]) -> Iterator[Callable[..., None]]:
    """Yields a function that takes a row's labels, which are written exactly, and then its results."""
    with whole_file(path) as file, io.TextIOWrapper(file, "utf-8", "replace", newline="") as text:
        writer = csv.writer(text, lineterminator="\n")
        writer.writerow(header)

        def write(labels: Iterable[Any], results: Iterable[float] = ()) -> None:
            writer.writerow([*map(_label, labels), *("" if math.isnan(x) else f"{x:.12g}" for x in results)])

        yield write


def _label(value: Any) -> str:
    return f"'{value}" if isinstance(value, str) and value.startswith(_GUARDED) else as_text(value)


def read_header(path: Path) -> list[str]:
    """A table's columns, or none if it cannot be read, which `read_table` explains."""
    try:
        return list(pd.read_csv(path, nrows=0, encoding="utf-8-sig").columns) if path.is_file() else []
    except (ValueError, OSError):
        return []


def read_table(
    path: Path, plan: Plan, needed: Sequence[str], only: Iterable[str] | None = None
) -> pd.DataFrame:
    """A table, which may be anyone's. It must have the `needed` columns, and `only` leaves others out."""
    texts = [*_TEXT_COLUMNS, *(name for name in plan.varied if not plan.is_numeric(name))]
    types = dict.fromkeys([*texts, *plan.varied], "str") | dict.fromkeys(_WHOLE_COLUMNS, "int64")
    wanted = None if only is None else {*needed, *only}
    try:
        if not path.is_file():
            raise InputError("It is missing")
        options: dict[str, Any] = {"encoding": "utf-8-sig", "keep_default_na": False, "index_col": False}
        header = pd.read_csv(path, nrows=0, **options).columns
        if missing := [name for name in needed if name not in header]:
            raise InputError(f"It has no column {quoted(missing[0])} between commas")
        table = pd.read_csv(
            path,
            dtype=defaultdict(lambda: "float64", types),
            na_values={name: [""] for name in header if name not in texts},
            usecols=None if wanted is None else [name for name in header if name in wanted],
            **options,
        )
        for name in filter(plan.is_numeric, table.columns.intersection(plan.varied)):
            table[name] = table[name].map(float).astype(float)  # pandas itself may miss by the last digit
    except (ValueError, OverflowError, OSError) as error:
        cause = (
            error if isinstance(error, InputError) else f"It cannot be read ({quoted(str(error).strip())})"
        )
        raise InputError(f"{path}: {cause}. Running the sweep again writes it afresh.") from None
    for name in table.columns.intersection(texts):
        table[name] = table[name].fillna("").str.removeprefix("'")
    whole = [
        name
        for name in plan.varied
        if name in table and plan.kind_of(name) == "whole" and _is_whole(table[name])
    ]
    # pandas keeps each column that it read apart, and a copy joins them, so that adding one is quick.
    return table.astype(dict.fromkeys(whole, "int64")).copy()


def _is_whole(column: pd.Series) -> bool:
    return bool((column % 1 == 0).all())
