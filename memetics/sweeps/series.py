"""The time series of all runs: a folder of Parquet files that reads as one table."""

import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from memetics.core.errors import Notice, unknown
from memetics.records.atomic_write import whole_file
from memetics.sweeps.designs import CASE
from memetics.sweeps.ledger import Ledger, Series
from memetics.sweeps.parts import column_label, open_part, part_path, parts_in, stray_notices
from memetics.sweeps.plan import Plan, key_of

PART_BYTES = 64_000_000  # of waiting series, which make one file

_GROUP_ROWS, _GROUP_RUNS = 16_384, 256  # at most so many are in memory at once
_KEYS = ("cell", "replicate", "step")


def write_part(folder: Path, plan: Plan, ledger: Ledger) -> None:
    """Move the waiting series out of the ledger, into a new file."""
    if not ledger.waiting_bytes:
        return
    varied = [
        (name, pa.float64() if plan.is_numeric(name) else pa.string()) for name in plan.varied if name != CASE
    ]
    measures = [(name, pa.float32()) for name in ledger.waiting_names() if name != "step"]
    schema = pa.schema(
        [("cell", pa.string()), *varied, ("replicate", pa.int32()), ("step", pa.int32()), *measures]
    )
    schema = schema.with_metadata(column_label(schema))
    with (
        ledger.handing_over() as number,
        whole_file(part_path(folder, number)) as file,
        pq.ParquetWriter(
            file, schema, compression="zstd", compression_level=1, write_page_checksum=True
        ) as writer,
    ):
        for group in _in_groups(ledger.waiting()):
            writer.write_table(pa.table([_column(group, field) for field in schema], schema=schema))


def _in_groups(runs: Iterator[Series]) -> Iterator[list[Series]]:
    group, rows = [], 0
    for run in runs:
        group.append(run)
        rows += len(run.columns["step"])
        if rows >= _GROUP_ROWS or len(group) == _GROUP_RUNS:
            yield group
            group, rows = [], 0
    if group:
        yield group


def _column(group: list[Series], field: Any) -> Any:
    lengths = [len(run.columns["step"]) for run in group]
    if field.type == pa.float32() or field.name == "step":
        empty = np.full(max(lengths), np.nan, np.float32)
        parts = [run.columns.get(field.name, empty[:rows]) for run, rows in zip(group, lengths, strict=True)]
        return pa.array(np.concatenate(parts)).cast(field.type)
    labels = [({"cell": run.cell, "replicate": run.replicate} | run.shown).get(field.name) for run in group]
    return pa.array(labels, field.type).take(np.repeat(np.arange(len(group)), lengths))


def read_series(folder: Path, plan: Plan, measures: Sequence[str] | None = None) -> pd.DataFrame:
    """The varied values, replicate, step and measures of the plan's runs, in the order of `runs.csv`."""
    for notice in stray_notices(folder):
        warnings.warn(notice, Notice, stacklevel=3)
    parts, known = [], dict.fromkeys(_KEYS)
    seen: set[tuple[str, int]] = set()
    for path in parts_in(folder):
        with open_part(path) as file:
            names = [name for name in file.schema_arrow.names if name not in plan.varied]
            known |= dict.fromkeys(names)
            table = file.read([name for name in names if not measures or name in (*_KEYS, *measures)])
            part = table.replace_schema_metadata().to_pandas()
            part = part.astype({"cell": "str", "replicate": "int64", "step": "int64"})
        runs = set(part.loc[part["step"] == 0, ["cell", "replicate"]].itertuples(index=False, name=None))
        if twice := runs & seen:  # a lost part has come back, after its runs were made again
            part = part[~pd.MultiIndex.from_frame(part[["cell", "replicate"]]).isin(twice)]
        seen |= runs
        parts.append(part)
    if not parts:
        return pd.DataFrame(columns=[*plan.varied, *_KEYS[1:], *(measures or ())])
    for name in measures or ():
        if name not in known:
            raise unknown("measure", name, known, "in the time series")
    series = pd.concat(parts, ignore_index=True)
    cells = pd.DataFrame(
        [[key_of(cell), *plan.shown(cell)] for cell in plan.cells], columns=["cell", *plan.varied]
    )
    series = cells.reset_index().merge(series[series["replicate"] < plan.replicates], on="cell")
    return series.sort_values(["index", "replicate", "step"], ignore_index=True).drop(
        columns=["index", "cell"]
    )
