"""The ledger: an SQLite file that takes each run as it finishes. The tables are written from it.

A run is in it whole or not at all, whenever the process dies. Time series wait here until enough have
gathered to make a Parquet file.
"""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from memetics.core.errors import InputError
from memetics.sweeps.outcomes import Outcome

# One process at a time uses it, so the write-ahead log needs no shared memory and works on a network disk.
_SET_UP = """
PRAGMA trusted_schema = OFF;
PRAGMA locking_mode = EXCLUSIVE;
PRAGMA auto_vacuum = FULL;
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS layouts (id INTEGER PRIMARY KEY, names TEXT UNIQUE);
CREATE TABLE IF NOT EXISTS runs (
    cell TEXT, replicate INTEGER, token TEXT, digest TEXT, layout INTEGER, numbers BLOB,
    PRIMARY KEY (cell, replicate)
);
CREATE TABLE IF NOT EXISTS waiting (cell TEXT, replicate INTEGER, shown TEXT, layout INTEGER, series BLOB);
CREATE TABLE IF NOT EXISTS parts (number INTEGER PRIMARY KEY);
"""
# Made only when it is needed, so that a dry run leaves an older ledger as it is.
_WRITTEN = "CREATE TABLE IF NOT EXISTS written (name TEXT PRIMARY KEY, hash TEXT)"


class Entry(NamedTuple):
    """A finished run."""

    replicate: int
    token: str
    digest: str
    names: tuple[str, ...]
    numbers: NDArray[np.float64]


class Series(NamedTuple):
    """A run's measures over time."""

    cell: str
    replicate: int
    shown: dict[str, object]
    columns: dict[str, NDArray[np.float32]]


@contextmanager
def open_ledger(path: Path) -> Iterator["Ledger"]:
    """The ledger at this path, which is made if need be."""
    try:
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(_SET_UP)
            yield Ledger(connection)
    except sqlite3.OperationalError as error:
        raise OSError(f"{path} cannot be written ({error}). The runs in it are safe.") from None
    except sqlite3.DatabaseError as error:
        raise InputError(f"{path} is damaged ({error}). Run the sweep into a new folder.") from None


class Ledger:
    """Runs by cell and replicate. Each is stored with the names of its numbers, which may grow with time."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._database = connection
        layouts = connection.execute("SELECT id, names FROM layouts")
        self._names = {number: tuple(json.loads(names)) for number, names in layouts}
        self._layouts: dict[tuple[str, ...], int] = {}
        self.waiting_bytes: int = self._one("SELECT coalesce(sum(length(series)), 0) FROM waiting")

    def __len__(self) -> int:
        return self._one("SELECT count(*) FROM runs")

    def add(self, cell: str, replicate: int, shown: dict[str, object], outcome: Outcome) -> None:
        """Save a run. It may be there already, if its series was lost."""
        row_layout, series_layout = self._layout(*outcome.names), self._layout("step", *outcome.measures)
        row = (cell, replicate, outcome.token, outcome.digest, row_layout, outcome.numbers.tobytes())
        series = (cell, replicate, json.dumps(shown), series_layout, outcome.series.tobytes())
        with self._database:
            self._database.execute("INSERT OR REPLACE INTO runs VALUES (?, ?, ?, ?, ?, ?)", row)
            self._database.execute("INSERT INTO waiting VALUES (?, ?, ?, ?, ?)", series)
        self.waiting_bytes += outcome.series.nbytes

    def replicates(self, cell: str, below: int) -> list[int]:
        """The replicates of a cell that are done."""
        query = "SELECT replicate FROM runs WHERE cell = ? AND replicate < ?"
        return [replicate for (replicate,) in self._database.execute(query, (cell, below))]

    def entries(self, cell: str, below: int, last: int | None = None) -> Iterator[Entry]:
        """The runs of a cell, by replicate. `last` leaves out those that were added after that row."""
        query = (
            "SELECT replicate, token, digest, layout, numbers FROM runs "
            "WHERE cell = ? AND replicate < ? AND rowid <= coalesce(?, rowid) ORDER BY replicate"
        )
        for replicate, token, digest, layout, numbers in self._database.execute(query, (cell, below, last)):
            yield Entry(replicate, token, digest, self._names[layout], np.frombuffer(numbers, "<f8"))

    def last_of(self, count: int, cells: Iterable[str], below: int) -> int | None:
        """The row that was the last when these cells had `count` runs. None if no run has come since."""
        repeats = Counter(cells)
        query = "SELECT rowid, cell FROM runs WHERE replicate < ? ORDER BY rowid"
        for row, cell in self._database.execute(query, (below,)).fetchall():
            if (count := count - repeats[cell]) < 0:
                return row - 1
        return None

    def lacks(self, name: str) -> bool:
        """Whether some run was stored without this measure."""
        return any(name not in names for names in self._names.values())

    def written(self) -> dict[str, str]:
        """The hash of each table as it was last written."""
        self._database.execute(_WRITTEN)
        return dict(self._database.execute("SELECT name, hash FROM written"))

    def note_written(self, hashes: Mapping[str, str]) -> None:
        """Keep the hashes of tables."""
        with self._database:
            self._database.execute(_WRITTEN)
            self._database.executemany("INSERT OR REPLACE INTO written VALUES (?, ?)", hashes.items())

    @property
    def parts(self) -> int:
        """How many Parquet files have been handed their series."""
        return self._one("SELECT count(*) FROM parts")

    def waiting_runs(self) -> Iterator[tuple[str, int]]:
        """The cell and the replicate of each series that is in no Parquet file yet."""
        return self._database.execute("SELECT cell, replicate FROM waiting")

    def waiting(self) -> Iterator[Series]:
        """The time series that are in no Parquet file yet."""
        for cell, replicate, shown, layout, series in self._database.execute("SELECT * FROM waiting"):
            names = self._names[layout]
            rows = np.frombuffer(series, "<f4").reshape(len(names), -1)
            yield Series(cell, replicate, json.loads(shown), dict(zip(names, rows, strict=True)))

    def waiting_names(self) -> list[str]:
        """Every column of those series."""
        layouts = self._database.execute("SELECT DISTINCT layout FROM waiting ORDER BY layout")
        return list(dict.fromkeys(name for (layout,) in layouts for name in self._names[layout]))

    @contextmanager
    def handing_over(self) -> Iterator[int]:
        """The number of the file for the waiting series. After a crash the same file is written again."""
        number = self.parts + 1
        yield number
        with self._database:
            self._database.execute("INSERT INTO parts VALUES (?)", (number,))
            self._database.execute("DELETE FROM waiting")
        self.waiting_bytes = 0

    def _layout(self, *names: str) -> int:
        if names not in self._layouts:
            text = json.dumps(names)
            with self._database:
                self._database.execute("INSERT OR IGNORE INTO layouts (names) VALUES (?)", (text,))
            number = self._layouts[names] = self._one("SELECT id FROM layouts WHERE names = ?", text)
            self._names[number] = names
        return self._layouts[names]

    def _one(self, query: str, *values: str) -> int:
        return self._database.execute(query, values).fetchone()[0]
