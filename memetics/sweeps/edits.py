"""Tables that their user has edited. The ledger has a hash of each as written, and any other is kept."""

import csv
import hashlib
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from memetics.records.atomic_write import changing, keep_aside
from memetics.sweeps.folder import published_counts
from memetics.sweeps.ledger import Ledger
from memetics.sweeps.plan import Plan, key_of
from memetics.sweeps.results import Sweep
from memetics.sweeps.tables import (
    FAILURE_COLUMNS,
    FAILURES,
    RUNS,
    SENSITIVITY,
    SUMMARY,
    set_aside_notice,
    write_tables,
)

_TABLES = (RUNS, SUMMARY, SENSITIVITY, FAILURES)


@contextmanager
def rewriting(
    folder: Path, ledger: Ledger, notify: Callable[[str], None], names: Sequence[str] = _TABLES
) -> Iterator[None]:
    """Move each edited table out of the way of those that are about to be written."""
    for name in _unknown(folder, ledger, names):
        notify(set_aside_notice(folder / name, keep_aside(folder / name)))
    try:
        yield
    finally:
        ledger.note_written(_hashes(folder, names))


def recognise_tables(folder: Path, plan: Plan, ledger: Ledger) -> None:
    """Memetics 1.0 kept no hashes. Its tables are unedited if the ledger gives the same bytes again."""
    if not (unknown := _unknown(folder, ledger)):
        return
    runs, failed = published_counts(folder)
    if FAILURES in unknown and _has_shape(folder / FAILURES, [*plan.varied, *FAILURE_COLUMNS], failed):
        ledger.note_written({FAILURES: unknown[FAILURES]})
    # A sweep that was killed has more runs in its ledger than in its tables.
    then = ledger.last_of(runs, [key_of(cell) for cell in plan.cells], plan.replicates)
    for last in dict.fromkeys([then, None]):
        if unknown := {name: hash_ for name, hash_ in unknown.items() if name != FAILURES}:
            with tempfile.TemporaryDirectory() as scratch:
                write_tables(Path(scratch), plan, ledger, last)
                if SENSITIVITY in unknown:
                    Sweep(Path(scratch), plan).save_analysis(figures=False)
                ledger.note_written(dict(_hashes(Path(scratch)).items() & unknown.items()))
            unknown = _unknown(folder, ledger)


def _has_shape(path: Path, header: list[str], rows: int) -> bool:
    """The ledger holds no failures, so the most that can be compared is their columns and their number."""
    try:
        with path.open(encoding="utf-8", newline="") as file:
            table = list(csv.reader(file))
    except (UnicodeError, csv.Error):
        return False
    return table[:1] == [header] and [len(row) for row in table[1:]] == [len(header)] * min(rows, len(table))


def _unknown(folder: Path, ledger: Ledger, names: Sequence[str] = _TABLES) -> dict[str, str]:
    written = ledger.written()
    return {name: hash_ for name, hash_ in _hashes(folder, names).items() if hash_ != written.get(name)}


def _hashes(folder: Path, names: Sequence[str] = _TABLES) -> dict[str, str]:
    hashes = {}
    for name in names:
        if (folder / name).is_file():
            with changing(folder / name), (folder / name).open("rb") as file:
                hashes[name] = hashlib.file_digest(file, "sha256").hexdigest()
    return hashes
