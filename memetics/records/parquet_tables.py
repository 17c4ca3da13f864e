"""`agents.parquet` and `ties.parquet`. They are written a row group at a time, to need little memory."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from memetics.core.errors import InputError
from memetics.games.interface import Game
from memetics.parameters.schema import SOCIETIES, Parameters
from memetics.records.manifest import GraphFacts
from memetics.records.record import AUDIENCES, Record, Snapshot

_GROUP = 1 << 18  # rows
_TIE_COLUMNS = ("step", "tie", "source", "target")
_MOST_AGENT_ROWS = 1 << 24
_MOST_BYTES = 1 << 31  # of one file, unpacked
_MOST_BYTES_IN_A_ROW = 1000
_SPARE_ROWS = 1 << 14  # allow for the dictionaries of a short table
_MOST_MOVES_IN_A_BYTE = 8


class Agents(NamedTuple):
    """What `agents.parquet` holds."""

    society: NDArray[np.int8]
    names: tuple[str, ...] | None
    snapshots: tuple[Snapshot, ...]


def strategy_columns(games: tuple[Game, ...]) -> Iterator[tuple[str, int, int]]:
    """Each column of strategies, with its game and audience. The plain names are the first game's."""
    for number, game in enumerate(games):
        for audience, name in enumerate(AUDIENCES):
            yield (f"{game.name}_{name}" if number else name), number, audience


def agent_batches(record: Record) -> Iterator[pa.RecordBatch]:
    """The rows of `agents.parquet`: every agent at every step that was kept."""
    agents = record.graph.agents
    together = max(_GROUP // agents, 1)
    for first in range(0, len(record.snapshots), together):
        for start in range(0, agents, _GROUP):
            rows = slice(start, min(start + _GROUP, agents))
            yield _agent_batch(record, record.snapshots[first : first + together], rows)


def tie_batches(record: Record) -> Iterator[pa.RecordBatch]:
    """The rows of `ties.parquet`: every tie at step 0, then a row each time that one moved."""
    ties, moves = record.graph.ties, record.moves
    for start in range(0, max(len(ties), 1), _GROUP):
        ends = ties[start : start + _GROUP]
        numbers = np.arange(start, start + len(ends))
        yield _tie_batch(np.zeros(len(ends)), numbers, *ends.T)
    for start in range(0, len(moves), _GROUP):
        yield _tie_batch(*moves[start : start + _GROUP].T)


def as_frame(batches: Iterable[pa.RecordBatch]) -> pd.DataFrame:
    """Batches as one table, in which words are categories."""
    return pa.Table.from_batches(batches).to_pandas()


def write_parquet(batches: Iterator[pa.RecordBatch], path: Path) -> None:
    """Write each batch as a row group."""
    first = next(batches)
    repetitive = [field.name for field in first.schema if pa.types.is_dictionary(field.type)]
    with (
        path.open("wb") as file,
        pq.ParquetWriter(
            file,
            first.schema,
            compression="zstd",
            use_dictionary=[*repetitive, "step", "payoff"],
            write_statistics=["step"],
        ) as writer,
    ):
        writer.write_batch(first)
        for batch in batches:
            writer.write_batch(batch)


def read_agents(path: Path, parameters: Parameters, facts: GraphFacts) -> Agents:
    """The agents of a record."""
    games, agents = parameters.games, facts.agents
    words = ["society", *(name for name, *_ in strategy_columns(games))] + ["name"] * bool(facts.names_digest)
    types = {"step": pa.int32(), "agent": pa.int32(), "payoff": pa.float64(), "copied": pa.int32()}
    most = min(agents * (parameters.steps + 1), _MOST_AGENT_ROWS)
    table = _read(path, {**types, "zealot": pa.bool_()}, words, most)
    if not len(table) or len(table) % agents:
        raise InputError(f"It must list all {agents:,} agents at each step that it holds.")
    step, agent, payoff, copied, zealot = (
        table[name].to_numpy().reshape(-1, agents) for name in (*types, "zealot")
    )
    steps = step[:, 0]
    in_order = (step == steps[:, None]).all() and (np.diff(steps.astype(np.int64)) > 0).all()
    if not (in_order and steps[0] >= 0 and steps[-1] == parameters.steps and (agent == range(agents)).all()):
        raise InputError(f"Its rows must be in the order of step and agent, up to step {parameters.steps}.")
    _check_range(copied, -1, agents, "an agent that was copied")

    whole = np.int64 if any(game.invents for game in games) else np.int16
    memes = np.zeros((len(steps), agents, len(games), len(AUDIENCES)), whole)
    for name, game, audience in strategy_columns(games):
        strategies, rows = _words(table[name])
        numbers = np.array([games[game].read(strategy) for strategy in strategies], whole)
        memes[:, :, game, audience] = numbers[rows].reshape(-1, agents)
    letters, rows = _words(table["society"][:agents])
    if not set(letters) <= set(SOCIETIES):
        raise InputError("A society must be a or b.")
    society = np.array([SOCIETIES.index(letter) for letter in letters], np.int8)[rows]
    names = None
    if facts.names_digest:
        texts, rows = _words(table["name"][:agents])
        names = tuple(texts[row] for row in rows.tolist())
    return Agents(society, names, tuple(map(Snapshot, steps.tolist(), memes, payoff, copied, zealot)))


def read_ties(
    path: Path, parameters: Parameters, facts: GraphFacts
) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """The ties at step 0, and their moves."""
    most_moves = min(facts.ties * parameters.steps, path.stat().st_size * _MOST_MOVES_IN_A_BYTE)
    table = _read(path, dict.fromkeys(_TIE_COLUMNS, pa.int32()), [], facts.ties + most_moves)
    rows = np.column_stack([table[name].to_numpy() for name in _TIE_COLUMNS])
    first, moves = rows[: facts.ties], rows[facts.ties :]
    if first[:, 0].any() or not np.array_equal(first[:, 1], np.arange(facts.ties)):
        raise InputError(f"It must start with all {facts.ties:,} ties at step 0, in order.")
    _check_range(rows[:, 2:], 0, facts.agents, "an agent")
    _check_range(moves[:, 1], 0, facts.ties, "a tie")
    _check_range(moves[:, 0], 1, parameters.steps + 1, "a step")
    ties = np.ascontiguousarray(first[:, 2:])
    keys = ties[:, 0].astype(np.int64) * facts.agents + ties[:, 1]
    if (rows[:, 2] >= rows[:, 3]).any() or (np.diff(keys) <= 0).any() or (np.diff(moves[:, 0]) < 0).any():
        raise InputError("Its ties must be in order, with the lower agent first and no repeats.")
    return ties, moves.copy()


def _agent_batch(record: Record, snapshots: tuple[Snapshot, ...], rows: slice) -> pa.RecordBatch:
    graph, games, times = record.graph, record.parameters.games, len(snapshots)
    assert graph.society is not None
    agents = np.arange(rows.start, rows.stop, dtype=np.int32)
    # A name from JSON can hold half of a surrogate pair, which UTF-8 cannot.
    names = [name.encode(errors="replace") for name in graph.names[rows]] if graph.names else agents

    def joined(field: str) -> NDArray:
        return np.concatenate([getattr(snapshot, field)[rows] for snapshot in snapshots])

    memes = joined("memes")
    columns = {
        "step": np.repeat(np.array([snapshot.step for snapshot in snapshots], np.int32), len(agents)),
        "agent": np.tile(agents, times),
        "name": _coded(np.tile(agents - rows.start, times), pa.array(names).cast(pa.string())),
        "society": _coded(np.tile(graph.society[rows], times), SOCIETIES),
    }
    for name, number, audience in strategy_columns(games):
        columns[name] = _coded(*strategies_in_words(games[number], memes[:, number, audience]))
    return pa.record_batch({**columns, **{name: joined(name) for name in ("payoff", "copied", "zealot")}})


def strategies_in_words(game: Game, strategies: NDArray) -> tuple[NDArray, list[str]]:
    """The place of each of these in a list, and that list. With invention it has only those that are held."""
    if not game.invents:
        return strategies, list(map(game.write, range(len(game.strategies))))
    held, places = np.unique(strategies, return_inverse=True)
    return places, list(map(game.write, held.tolist()))


def _coded(numbers: NDArray, words: Iterable[str]) -> pa.DictionaryArray:
    return pa.DictionaryArray.from_arrays(numbers.astype(np.int32), words)


def _tie_batch(*columns: NDArray) -> pa.RecordBatch:
    return pa.record_batch([column.astype(np.int32) for column in columns], names=list(_TIE_COLUMNS))


def _read(path: Path, types: dict[str, pa.DataType], words: list[str], most_rows: int) -> pa.Table:
    """The named columns, once the file's own account of its size and types has been checked."""
    types = {**types, **dict.fromkeys(words, pa.dictionary(pa.int32(), pa.string()))}
    try:
        with path.open("rb") as opened:
            file = pq.ParquetFile(opened)
            groups = [file.metadata.row_group(number) for number in range(file.num_row_groups)]
            rows = max(file.metadata.num_rows, sum(abs(group.num_rows) for group in groups))
            most_bytes = min((rows + _SPARE_ROWS) * _MOST_BYTES_IN_A_ROW, _MOST_BYTES)
            if rows > most_rows or sum(abs(group.total_byte_size) for group in groups) > most_bytes:
                raise InputError("It unpacks to more than this run's table can be.")
            schema = file.schema_arrow
            for name, kind in types.items():
                if schema.names.count(name) != 1 or schema.field(name).type != kind:
                    raise InputError(f"It needs a column {name} of the type that it was saved with.")
            table = file.read(list(types), use_threads=False)
            table.validate(full=True)
    except (pa.ArrowException, OSError, UnicodeError):
        raise InputError("It is not a whole Parquet file.") from None
    if any(column.null_count for column in table.columns):
        raise InputError("It has empty cells.")
    return table


def _words(column: pa.ChunkedArray) -> tuple[list[str], NDArray[np.int32]]:
    """A column's distinct words, and the number of each row's word."""
    coded = column.unify_dictionaries().combine_chunks()
    return coded.dictionary.to_pylist(), coded.indices.to_numpy()


def _check_range(numbers: NDArray[np.int32], lowest: int, end: int, what: str) -> None:
    if numbers.size and not lowest <= numbers.min() <= numbers.max() < end:
        raise InputError(f"It names {what} that this run does not have.")
