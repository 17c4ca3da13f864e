"""A record as a folder. Records are other people's data: loading runs no code and follows no link."""

import hashlib
import os
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from pathlib import Path

from memetics.core.errors import InputError
from memetics.graphs.social import SocialGraph
from memetics.parameters.schema import Parameters
from memetics.parameters.sources import GraphReference
from memetics.parameters.tokens import write_token
from memetics.records.atomic_write import (
    AnyPath,
    as_path,
    check_replaceable,
    check_writable,
    is_litter,
    whole_folder,
)
from memetics.records.csv_tables import read_memes, read_steps, write_csv
from memetics.records.inventions import check_inventions
from memetics.records.manifest import GraphFacts, Manifest, NewerFormatError, read_manifest, write_manifest
from memetics.records.parquet_tables import agent_batches, read_agents, read_ties, tie_batches, write_parquet
from memetics.records.record import Record

RUNS = Path("runs")
MANIFEST = "run.json"
STEPS, MEMES, AGENTS, TIES, OVERVIEW = FILES = (
    "steps.csv",
    "memes.csv",
    "agents.parquet",
    "ties.parquet",
    "overview.png",
)

_LARGEST_MANIFEST = 1 << 26  # bytes
_LARGEST_FILE = 1 << 34


def save_record(
    record: Record, folder: AnyPath | None = None, overview: Callable[[Record], bytes] | None = None
) -> Path:
    """Save a record in one move that overwrites nothing. Returns its folder.

    The folder is `runs/<id>` unless one is given. `overview` draws the picture; `Run.save` supplies it.
    """
    path = _usual_folder(record) if folder is None else as_path(folder)
    if _holds(path, record):
        return path
    check_folder(path, record.parameters)
    try:
        with whole_folder(path) as draft:
            write_files(record, draft, overview)
    except OSError:
        if _is_free(path):
            raise
        if not _holds(path, record):  # which it does if another process has just saved the same run
            raise _taken(path, "a record with other results or names") from None
    return path


def check_folder(folder: AnyPath | None, parameters: Parameters) -> None:
    """Refuse, before the run, a folder that could not take the record of these loaded parameters."""
    path = RUNS / "record" if folder is None else as_path(folder)
    if folder is None or _is_free(path):
        if os.path.isdir(path) and (path.samefile(".") or os.path.ismount(path)):  # noqa: PTH112
            raise InputError(
                f"A record cannot take the place of {path}. Name a new folder, such as {path / 'run'}."
            )
        check_writable(path)
    elif not is_record(path):
        raise _taken(path, "other files" if path.is_dir() else "a file")
    elif _manifest(path)[0].token.rpartition("&digest=")[0] != write_token(parameters):
        raise _taken(path, "the record of another run")
    elif edited := edited_files(path):
        raise _taken(path, f"this run's record with changes to {', '.join(edited)}")


def write_files(record: Record, folder: Path, overview: Callable[[Record], bytes] | None) -> None:
    """Fill an empty folder. `run.json` comes last, so a folder that was cut short is no record."""
    write_csv(record.steps, folder / STEPS)
    write_csv(record.memes, folder / MEMES)
    write_parquet(agent_batches(record), folder / AGENTS)
    write_parquet(tie_batches(record), folder / TIES)
    if overview:
        (folder / OVERVIEW).write_bytes(overview(record))
    hashes = {name: _hash(folder / name) for name in FILES if (folder / name).exists()}
    (folder / MANIFEST).write_bytes(write_manifest(record, hashes))


def is_record(folder: AnyPath) -> bool:
    """Whether a folder claims to be a record."""
    return os.path.lexists(os.path.expanduser(Path(folder) / MANIFEST))  # noqa: PTH111 (it never raises)


def load_record(folder: AnyPath) -> Record:
    """The record in a folder. `edited_files` says whether it is as it was saved."""
    path = record_folder(folder)
    manifest, _ = _manifest(path)
    facts = manifest.graph
    with _reading(path, MANIFEST):
        parameters = manifest.read_parameters()
        check_inventions(manifest.invented, manifest.inventions_lived, parameters.games, parameters.steps)
    with _reading(path, STEPS) as file:
        steps = read_steps(file, parameters)
    with _reading(path, MEMES) as file:
        memes = read_memes(file, parameters, manifest.invented)
    with _reading(path, AGENTS) as file:
        agents = read_agents(file, parameters, facts)
    with _reading(path, TIES) as file:
        ties, moves = read_ties(file, parameters, facts)
    society_names = tuple(facts.society_names) if facts.society_names else None
    graph = SocialGraph(facts.agents, ties, agents.society, agents.names, society_names)
    with _reading(path, MANIFEST):
        if graph.digest != facts.digest:
            raise InputError(f"Its graph is not the one in {TIES} and {AGENTS}.")
        record = Record(
            _with_graph(parameters, graph).effective(),
            graph,
            manifest.digest,
            steps,
            memes,
            agents.snapshots,
            moves,
            tuple(manifest.notices),
            manifest.libraries,
            manifest.dynamics,
            tuple(manifest.invented),
            manifest.inventions_lived,
        )
        if parameters.seed is None or not manifest.describes(record):
            raise InputError("Its id, token, digest and parameters do not agree.")
    return record


def edited_files(folder: AnyPath) -> list[str]:
    """The files of a record that were changed or removed after it was saved."""
    path = record_folder(folder)
    manifest, intact = _manifest(path)
    edited = [
        name
        for name in FILES
        if manifest.files.get(name) != (_hash(path / name) if _is_own_file(path / name) else None)
    ]
    return edited if intact else [MANIFEST, *edited]


def record_folder(folder: AnyPath) -> Path:
    """The folder of a record, from its own path, that of its `run.json`, or its id."""
    path = as_path(folder)
    path = path.parent if path.name == MANIFEST and not is_record(path) else path
    if not os.path.lexists(path) and is_record(RUNS / path):
        return RUNS / path
    if not is_record(path):
        fault = f"it has no {MANIFEST}" if os.path.lexists(path) else "there is no such folder"
        raise InputError(f"{path} is not a run's record: {fault}.")
    return path


def _manifest(folder: Path) -> tuple[Manifest, bool]:
    with _reading(folder, MANIFEST) as file:
        if file.stat().st_size > _LARGEST_MANIFEST:
            raise InputError(f"It is larger than {_LARGEST_MANIFEST >> 20} MB.")
        return read_manifest(file.read_bytes())


@contextmanager
def _reading(folder: Path, name: str) -> Iterator[Path]:
    """Yields a file's path, and gives whatever goes wrong with it the file's name."""
    path = folder / name
    try:
        if not _is_own_file(path):
            raise InputError("It is not an ordinary file." if os.path.lexists(path) else "It is missing.")
        yield path
    except NewerFormatError as error:
        raise NewerFormatError(f"The record {folder} {error}") from None
    except InputError as error:
        raise InputError(f"{path} is damaged or was edited. {error}") from None
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None


def _is_own_file(path: Path) -> bool:
    """A link could lead out of the record, and a pipe or a vast file could be read for ever."""
    try:
        status = path.lstat()
    except OSError:
        return False
    return stat.S_ISREG(status.st_mode) and status.st_size <= _LARGEST_FILE


def _hash(path: Path) -> str:
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            # Git on Windows changes the line endings of text, which is no edit.
            digest.update(block.replace(b"\r", b"") if path.suffix == ".csv" else block)
    return digest.hexdigest()


def file_to_write(file: AnyPath, example: str) -> Path:
    """The path of a file that a user asks for. It is never one of a record's."""
    path = as_path(file)
    check_replaceable(path, example)
    if path.name.lower() in (MANIFEST, *FILES) and is_record(path.parent):
        raise InputError(f"{path} belongs to a record, which is never changed. Choose another name.")
    return path


def _with_graph(parameters: Parameters, graph: SocialGraph) -> Parameters:
    """Put a supplied graph back in the place of its digest."""
    wanted = parameters.graph
    if not isinstance(wanted, GraphReference):
        return parameters
    supplied = graph if wanted.divided else replace(graph, society=None, society_names=None)
    if supplied.digest != wanted.digest:
        raise InputError(f"Its token names another graph than the one in {TIES}.")
    return parameters.changed(graph=supplied)


def _usual_folder(record: Record) -> Path:
    """`runs/<id>`, or `<id>-2` and so on if that holds something else, such as the run under other names."""
    paths = (RUNS / (record.id if number == 1 else f"{record.id}-{number}") for number in count(1))
    return next(path for path in paths if _is_free(path) or _holds(path, record))


def _is_free(path: Path) -> bool:
    try:
        return all(is_litter(file.name) for file in path.iterdir())
    except OSError:
        return not os.path.exists(path)  # noqa: PTH110 (it never raises)


def _holds(path: Path, record: Record) -> bool:
    try:
        manifest, _ = _manifest(path)
        same = (manifest.token, manifest.graph) == (record.token, GraphFacts.of(record.graph))
        return same and not edited_files(path)
    except InputError:
        return False


def _taken(path: Path, what: str) -> InputError:
    return InputError(
        f"{path} is taken by {what}, and nothing is ever saved over. Choose a new or empty folder."
    )
