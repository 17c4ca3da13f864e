"""`steps.csv` and `memes.csv`. Every float is written in full, so it reads back as the same number."""

import csv
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv as arrow_csv

from memetics.core.errors import InputError, quoted
from memetics.dynamics.measures import STANDARD, WITHIN, columns
from memetics.parameters.schema import SOCIETIES, Parameters
from memetics.records.inventions import Invention
from memetics.records.record import AUDIENCES

_LABELS = ("game", "society", "audience", "locus", "meme")
_LONGEST_ROW = 50_000
_LONGEST_REASON = 120
_RESAVED = "Did a spreadsheet save it? Running the token in run.json makes the record afresh."


def write_csv(table: pd.DataFrame, file: Path | BinaryIO) -> None:
    """A table in UTF-8, with the same bytes on every system. An empty measure is an empty cell."""
    table.to_csv(file, index=False, lineterminator="\n", encoding="utf-8")


def read_steps(path: Path, parameters: Parameters) -> pd.DataFrame:
    """The table of `steps.csv`."""
    rows = parameters.steps + 1
    table = _read(path, rows, {})
    if missing := [name for name in (*STANDARD, "payoff") if name not in table]:
        raise InputError(f"It has no column {missing[0]}.")
    if not np.array_equal(table["step"], np.arange(rows)):
        raise InputError(f"It must have a row for each step from 0 to {parameters.steps}, in order.")
    whole = [name for name in table.columns if name == "step" or name.startswith("copied_")]
    if not (table[whole] % 1 == 0).all(axis=None):
        raise InputError("A count of copies is not a whole number.")
    return table.astype(dict.fromkeys(whole, np.int64)).assign(**_derived_within(table, parameters))


def _derived_within(table: pd.DataFrame, parameters: Parameters) -> dict[str, pd.Series]:
    """Memetics 1.0 kept no counts to pool. A share needs none if no stranger was ever met."""
    derived = {}
    for name, column in columns(parameters.games).items():
        overall = name.removesuffix("_within")
        is_missing = (
            column.place == WITHIN and name not in table and {overall, f"{overall}_across"} <= set(table)
        )
        if is_missing and column.is_share and table[f"{overall}_across"].isna().all():
            derived[name] = table[overall]
    return derived


def read_memes(path: Path, parameters: Parameters, invented: Sequence[Invention] = ()) -> pd.DataFrame:
    """The table of `memes.csv`."""
    memes = {
        (game.name, society, audience, locus.name, meme.label)
        for game in parameters.games
        for locus in game.loci
        for meme in locus.memes
        for society in SOCIETIES
        for audience in AUDIENCES
    }
    steps = parameters.steps + 1
    most_rows = steps * (len(memes) + 4 * len(invented))
    whole = table = _read(path, most_rows, {"step": pa.int64(), **dict.fromkeys(_LABELS, pa.string())})
    if list(table.columns) != ["step", *_LABELS, "share"]:
        raise InputError(f"Its first line must be step,{','.join(_LABELS)},share.")
    if invented:
        is_invented = whole["meme"].isin([each.name for each in invented])
        _check_invented_rows(whole[is_invented], invented, parameters.steps)
        table = whole[~is_invented].reset_index(drop=True)
    each = len(table) // steps
    labels = table[list(_LABELS)]
    first = list(labels.head(each).itertuples(index=False, name=None))
    if strange := set(first) - memes:
        raise InputError(f"This run has no {quoted(','.join(map(str, strange.pop())))}.")
    if not (
        0 < each == len(set(first))
        and np.array_equal(table["step"], np.repeat(np.arange(steps), each))
        and labels.equals(labels.take(np.tile(np.arange(each), steps)).reset_index(drop=True))
    ):
        raise InputError(f"It must list the same memes at each step from 0 to {parameters.steps}, in order.")
    if not whole["share"].between(0, 1).all():
        raise InputError("A share is not a number from 0 to 1.")
    return whole


def _check_invented_rows(rows: pd.DataFrame, invented: Sequence[Invention], steps: int) -> None:
    places = set(rows[["game", "locus", "meme"]].drop_duplicates().itertuples(index=False, name=None))
    if not (
        places == {(each.game, each.locus, each.name) for each in invented}
        and rows["step"].between(0, steps).all()
        and rows["society"].isin(SOCIETIES).all()
        and rows["audience"].isin(AUDIENCES).all()
        and not rows.duplicated(["step", *_LABELS]).any()
    ):
        raise InputError("Its rows of invented memes are not those of this run.")


def _read(path: Path, most_rows: int, types: dict[str, pa.DataType]) -> pd.DataFrame:
    """A table whose other columns are floats. Unlike pandas 2, Arrow reads every float exactly."""
    if path.stat().st_size > (most_rows + 1) * _LONGEST_ROW:
        raise InputError("It is far larger than this run's table can be.")
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            names = next(csv.reader([file.readline(_LONGEST_ROW)]))
    except (UnicodeError, csv.Error):
        raise InputError(f"It is not text in UTF-8. {_RESAVED}") from None
    if names[:1] != ["step"] or len(set(names)) < len(names):
        raise InputError(f"Its first line is not the header, with commas, that it was saved with. {_RESAVED}")
    types = dict.fromkeys(names, pa.float64()) | types
    options = arrow_csv.ConvertOptions(column_types=types, null_values=[""])
    try:
        with path.open("rb") as opened:
            table = arrow_csv.read_csv(opened, arrow_csv.ReadOptions(use_threads=False), None, options)
    except (pa.ArrowException, UnicodeError) as error:
        raise InputError(f"A row cannot be read: {str(error)[:_LONGEST_REASON]!r}. {_RESAVED}") from None
    rows = table.to_pandas()
    if np.isinf(rows.select_dtypes("number")).any(axis=None):
        raise InputError("It holds an infinite number.")
    return rows
