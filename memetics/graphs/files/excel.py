"""Excel workbooks as tables."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from memetics.core.errors import InputError, quoted
from memetics.graphs.files.archives import ZIP, unzipped
from memetics.graphs.files.headers import Row
from memetics.graphs.files.source import check_bytes
from memetics.graphs.files.table import Table, trimmed
from memetics.graphs.names import as_text

MOST_WORKBOOK_BYTES = 200_000_000  # once unpacked

_MOST_ROWS = 1_048_576  # Excel's own limit
_MOST_CELLS = 30_000_000
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_UNWORKED_FORMULA = re.compile(
    rb'<c r="(\w+)"(?![^<>]*t="str")[^<>]*><f[^<>]*>[^<]*</f>(<v ?/>|<v></v>)?</c>'
)


def is_workbook(data: bytes, place: str) -> bool:
    """Whether the file is to be opened as a workbook."""
    if data.startswith(_OLD_OFFICE):
        raise InputError(f"{place} is an old or password-protected Office file. Save it as .xlsx or CSV.")
    return data.startswith(ZIP)


def open_workbook(data: bytes, place: str) -> dict[str, Table]:
    """The sheets that hold anything, by title. Hidden ones come last."""
    import openpyxl  # slow to import, and seldom needed

    with _refusing_damage(place):
        _inspect(data, place)
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    tables = {}
    for sheet in sorted(book.worksheets, key=lambda sheet: sheet.sheet_state != "visible"):
        sheet_place = f"sheet {quoted(sheet.title)} of {place}"
        if (table := Table(sheet_place, _rows(sheet, sheet_place))).head:
            tables[sheet.title] = table
    if not tables:
        raise InputError(f"{place} is empty.")
    return tables


def _inspect(data: bytes, place: str) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        size = sum(part.file_size for part in parts)
        check_bytes(f"Once unpacked, {place}", size, MOST_WORKBOOK_BYTES, "a workbook")
        for part in parts:
            contents = unzipped(archive, part, place)
            if b"<!ENTITY" in contents:
                raise InputError(f"{place} declares XML entities, which are not read. Save it again as CSV.")
            if formula := _UNWORKED_FORMULA.search(contents):
                raise InputError(
                    f"Cell {formula[1].decode()} of {place} has a formula that was never worked out. "
                    "Open the file in a spreadsheet program and save it again."
                )


def _rows(sheet: Any, place: str) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs state too few rows, and the rest would be lost
    values = sheet.iter_rows(values_only=True)
    cell_count = 0
    for number in range(1, _MOST_ROWS + 2):
        with _refusing_damage(place):
            row = next(values, None)
        if row is None:
            return
        if (cell_count := cell_count + len(row)) > _MOST_CELLS:
            break
        if cells := trimmed([as_text(value) for value in row]):
            yield number, cells
    raise InputError(f"The {place} is past the limit of {_MOST_ROWS:,} rows or {_MOST_CELLS:,} cells.")


@contextmanager
def _refusing_damage(place: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and the like, which are not read
            yield
    except (InputError, MemoryError):
        raise
    except Exception as error:  # openpyxl and zipfile raise a dozen kinds
        raise InputError(f"Cannot read {place}: it is damaged. Save it again, as .xlsx or CSV.") from error
