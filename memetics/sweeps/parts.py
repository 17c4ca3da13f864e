"""The files of `series.parquet`: which are its parts, which of those are sound, and which runs they hold."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from memetics.core.errors import InputError, quoted
from memetics.core.phrases import first_few
from memetics.records.atomic_write import is_draft, is_litter

SERIES = "series.parquet"
REMEDY = "Running the sweep again makes those runs again."

_PART = re.compile(r"[0-9]{5,}\.parquet")
_COLUMNS = b"memetics.columns"


class DamagedPartError(InputError):
    """A part is not as it was written."""


class Survey(NamedTuple):
    """What reading every part finds."""

    runs: defaultdict[str, set[int]]  # the replicates of each cell
    damaged: list[Path]


def part_path(folder: Path, number: int) -> Path:
    """The file of a part."""
    return folder / SERIES / f"{number:05}.parquet"


def parts_in(folder: Path) -> list[Path]:
    """The parts, in order."""
    return sorted(path for path in (folder / SERIES).glob("*") if _PART.fullmatch(path.name))


def stray_notices(folder: Path) -> list[str]:
    """What is to be said of the files that are no parts, such as the copies that sync tools make."""
    names = (path.name for path in (folder / SERIES).glob("*"))
    strays = sorted(name for name in names if not (_PART.fullmatch(name) or is_draft(name)))
    if not strays:
        return []
    advice = "" if all(map(is_litter, strays)) else " Other programs may count a copy's rows twice."
    listed = first_few([quoted(name) for name in strays])
    return [f"In {folder / SERIES}, what the sweep did not write is ignored: {listed}.{advice}"]


def column_label(schema: Any) -> dict[bytes, bytes]:
    """Metadata with a hash of the columns' names and types, which Parquet's own checksums do not cover."""
    columns = ",".join(f"{field.name}:{field.type}" for field in schema)
    return {_COLUMNS: hashlib.sha256(columns.encode()).hexdigest().encode()}


@contextmanager
def open_part(path: Path) -> Iterator[Any]:
    """A part as Arrow's `ParquetFile`. A fault in what is read from it is reported as damage."""
    try:
        if not path.is_file():
            raise ValueError("not a file")
        with path.open("rb") as opened, pq.ParquetFile(opened, page_checksum_verification=True) as file:
            labels = file.metadata.metadata or {}
            if _COLUMNS in labels and labels[_COLUMNS] != column_label(file.schema_arrow)[_COLUMNS]:
                raise ValueError("its columns are not those that were written")
            yield file
    except (pa.ArrowException, OSError, ValueError, KeyError, TypeError) as error:
        if isinstance(error, OSError) and error.errno:  # the system's refusal says nothing of the content
            raise InputError(f"{path} cannot be read: {error.strerror}.") from None
        if isinstance(error, MemoryError):
            raise
        raise DamagedPartError(f"{path} is damaged ({quoted(error)}). {REMEDY}") from None


def survey(folder: Path, known: int | None = None) -> Survey:
    """Read every part. Only the runs in the first `known` count: a later part may yet be written over."""
    found = Survey(defaultdict(set), [])
    for path in parts_in(folder):
        try:
            runs = _runs_in(path)
        except DamagedPartError:
            found.damaged.append(path)
            continue
        if known is None or int(path.stem) <= known:
            for cell, replicate in runs:
                found.runs[cell].add(replicate)
    return found


def _runs_in(path: Path) -> list[tuple[str, int]]:
    runs: list[tuple[str, int]] = []
    with open_part(path) as file:
        for group in range(file.num_row_groups):
            rows = file.read_row_group(group)
            first = rows.select(["cell", "replicate"]).filter(rows["step"].to_numpy() == 0)
            runs += zip(*first.to_pydict().values(), strict=True)
    return runs
