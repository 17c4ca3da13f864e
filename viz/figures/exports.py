"""A record as one file for other uses: a figure, an animation, a web page, a table or a graph."""

import codecs
import io
import re
import tempfile
import zipfile
from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import Any

import pandas as pd

from memetics.core.errors import InputError, quoted, suggestion, unknown
from memetics.records.atomic_write import AnyPath, write_whole
from memetics.records.chosen import Measures, read_measures
from memetics.records.csv_tables import write_csv
from memetics.records.folder import FILES, MANIFEST, file_to_write, write_files
from memetics.records.inventions import Invention
from memetics.records.parquet_tables import agent_batches, as_frame, tie_batches
from memetics.records.queries import checked_step, find_slot, snapshot_at
from memetics.records.record import Record
from memetics.viz.figures.animation import gif_bytes
from memetics.viz.figures.chosen import chosen_series
from memetics.viz.figures.gephi import graph_bytes
from memetics.viz.figures.runs import alt_text, draw, figure_named, overview_png
from memetics.viz.figures.style import FORMATS, PRINT_DPI, figure_bytes
from memetics.viz.figures.webpage import page_bytes

__all__ = ["ENDINGS", "TABLES", "alt_text", "check_export", "export", "export_bytes", "record_zip"]

_COLOURING = ("locus", "audience")
# Each ending, and the options that it takes.
ENDINGS = {
    "png": ("figure", "measures", "step", *_COLOURING, "dpi"),
    "svg": ("figure", "measures", "step", *_COLOURING),
    "pdf": ("figure", "measures", "step", *_COLOURING),
    "gif": (*_COLOURING, "dpi"),
    "html": _COLOURING,
    "csv": ("table", "measures", "step"),
    "graphml": ("step", *_COLOURING),
    "gexf": ("step", *_COLOURING),
}
TABLES = ("steps", "memes", "agents", "ties", "invented")

_OPTIONS = tuple(dict.fromkeys(option for options in ENDINGS.values() for option in options))
_LOWEST_DPI, _HIGHEST_DPI, _HIGHEST_GIF_DPI = 30, 1200, 300
_FORMULA = re.compile(r"\s*[=+\-@](?!\d+$)|[\t\r]")


def export(record: Record, file: AnyPath, **options: Any) -> Path:
    """Write `export_bytes` to a file, by its ending. An older file stays whole until the new one is."""
    path = check_export(file, **options)
    write_whole(path, export_bytes(record, path.suffix, **options))
    return path


def check_export(file: AnyPath, **options: Any) -> Path:
    """Refuse a file or options that no run could be exported with."""
    path = file_to_write(file, "figure.png")
    _checked(path.suffix, options)
    return path


def export_bytes(record: Record, ending: str, **options: Any) -> bytes:
    """The bytes of a file with one of `ENDINGS`.

    `figure` chooses a figure and `table` a table. `locus` and `audience` choose what colours the agents,
    `step` the moment, and `dpi` how fine a picture is. `measures` are those for a single panel, or a table.
    """
    ending, options = _checked(ending, options)
    if ending in FORMATS:
        dpi = options.pop("dpi", PRINT_DPI)
        return figure_bytes(draw(record, **options), ending, dpi=dpi)
    if ending == "csv":
        return _csv_bytes(record, **options)
    slot = find_slot(record, options.pop("locus", None), options.pop("audience", None))
    if ending == "gif":
        return gif_bytes(record, slot, **options)
    return page_bytes(record, slot) if ending == "html" else graph_bytes(record, slot, ending, **options)


def record_zip(record: Record) -> bytes:
    """A zip file that unpacks to the record's folder, named by its id."""
    buffer = io.BytesIO()
    with (
        tempfile.TemporaryDirectory() as folder,
        zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        write_files(record, Path(folder), overview_png)
        for name in (MANIFEST, *FILES):
            archive.write(Path(folder, name), f"{record.id}/{name}")
    return buffer.getvalue()


def _checked(ending: str, options: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    ending = ending.lower().removeprefix(".")
    if ending not in ENDINGS:
        fault = (
            f"Nothing is exported with the ending {quoted(ending)}." if ending else "The file has no ending."
        )
        raise InputError(f"{fault} {suggestion(ending, ENDINGS)}")
    options = {name: value for name, value in options.items() if value is not None}
    for name in options:
        if name not in _OPTIONS:
            raise unknown("option", name, _OPTIONS)
        if name not in ENDINGS[ending]:
            others = ", ".join(other for other, taken in ENDINGS.items() if name in taken)
            raise InputError(f"{name} does not apply to a {ending} file, only to {others}.")
    highest = _HIGHEST_GIF_DPI if ending == "gif" else _HIGHEST_DPI
    if options.get("dpi", _LOWEST_DPI) not in range(_LOWEST_DPI, highest + 1):
        raise InputError(
            f"dpi is {quoted(options['dpi'])}, but must be a whole number from {_LOWEST_DPI} to {highest}."
        )
    if "measures" in options:
        options["measures"] = read_measures(options["measures"])
    if ending in FORMATS:
        figure_named(options.get("figure"), options)
    if "table" in options:
        options["table"] = str(options["table"]).strip().lower()
        if options["table"] not in TABLES:
            raise unknown("table", options["table"], TABLES)
        if "measures" in options and options["table"] != "steps":
            raise InputError(f"measures does not apply to the table {options['table']}, only to steps.")
        if "step" in options and options["table"] == "invented":
            raise InputError("step does not apply to the table invented, which is about the whole run.")
    return ending, options


def _csv_bytes(
    record: Record, table: str = "steps", step: int | None = None, measures: Measures | None = None
) -> bytes:
    if table == "ties":
        rows = as_frame(tie_batches(record))
        if step is not None:
            rows = rows[rows["step"] <= checked_step(record, step)].drop_duplicates("tie", keep="last")
            rows = rows.sort_values("tie").assign(step=step)
    elif table == "invented":
        memes = [asdict(each) | {"ancestors": " ".join(each.ancestors)} for each in record.invented]
        rows = pd.DataFrame(memes, columns=[field.name for field in fields(Invention)])
    elif table == "agents":
        kept = record if step is None else replace(record, snapshots=(snapshot_at(record, step),))
        rows = as_frame(agent_batches(kept))
    else:
        rows = record.steps if table == "steps" else record.memes
        if measures is not None:
            chosen = {line.name: values for line, values in chosen_series(record, measures).items()}
            rows = rows[["step"]].assign(**chosen)
        rows = rows if step is None else rows[rows["step"] == checked_step(record, step)]
    words = {name: rows[name].map(_no_formula) for name in rows.select_dtypes(exclude=["number", "bool"])}
    buffer = io.BytesIO()
    write_csv(rows.assign(**words).rename(columns=_no_formula), buffer)
    data = buffer.getvalue()
    return data if data.isascii() else codecs.BOM_UTF8 + data  # Excel reads UTF-8 only after this mark


def _no_formula(text: str) -> str:
    """A spreadsheet would run a name such as `=HYPERLINK(…)`. An apostrophe keeps it text."""
    return f"'{text}" if _FORMULA.match(text) else text
