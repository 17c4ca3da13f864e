"""A sweep's folder: whose it is, who may write in it, and `sweep.json`, which describes it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from memetics.core.errors import InputError, quoted
from memetics.records.atomic_write import check_writable, is_draft, is_litter, whole_file
from memetics.records.kept_graphs import graph_as_json, graph_file, read_kept_graph
from memetics.records.record import installed_libraries
from memetics.runs.resolve import SWEEP_MANIFEST, is_sweep, sweep_folder
from memetics.sweeps.graphs import references_in
from memetics.sweeps.own_names import OwnNames
from memetics.sweeps.plan import Plan
from memetics.sweeps.plan_fields import read_table
from memetics.sweeps.tables import RUNS

FORMAT = 1
MANIFEST, LEDGER = SWEEP_MANIFEST, "ledger.sqlite"

_KIND = "memetics sweep"
_LOCK = ".lock"
_LARGEST_MANIFEST = 100_000_000  # bytes


def read_plan(folder: Path) -> Plan:
    """The plan that a folder holds, with its graphs. The folder may be anyone's."""
    if not is_sweep(folder):
        raise InputError(f"{folder} is not a sweep's folder: it has no {MANIFEST}.")
    path = folder / MANIFEST
    try:
        plan = Plan.from_data(_read_manifest(path).get("plan"))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    for reference in references_in(plan):
        if (kept := graph_file(folder, reference)).is_file():
            plan = plan.with_graph(read_kept_graph(kept, reference))
    return plan


def read_own_names(folder: Path) -> OwnNames:
    """What `read_plan` would give as `own`, without laying out the design."""
    path = sweep_folder(folder) / MANIFEST
    try:
        return OwnNames.read(read_table("A plan", _read_manifest(path).get("plan")).get("own", {}))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def published_counts(folder: Path) -> tuple[int, int]:
    """How many runs and how many failures the tables had when they were last written."""
    manifest = _read_manifest(folder / MANIFEST)
    runs, failed = (count if isinstance(count := manifest.get(key), int) else 0 for key in ("runs", "failed"))
    return runs, failed


def last_written(folder: Path) -> datetime | None:
    """When the tables were last written, in local time. None if there is no sweep."""
    try:
        return datetime.fromtimestamp((folder / MANIFEST).stat().st_mtime).astimezone()
    except (OSError, ValueError, OverflowError):
        return None


def is_left_open(folder: Path) -> bool:
    """Whether the sweep is running or was killed, so that its ledger may have runs that its tables lack."""
    return (folder / f"{LEDGER}-wal").exists()


def write_manifest(folder: Path, plan: Plan, **facts: Any) -> None:
    """Write `sweep.json`, and a copy of each of the user's own graphs."""
    manifest = {"kind": _KIND, "format": FORMAT, **facts, "libraries": installed_libraries()}
    with whole_file(folder / MANIFEST) as file:
        file.write(json.dumps(manifest | {"plan": plan.as_data(points=True)}, indent=1).encode() + b"\n")
    for reference, graph in plan.graphs.items():
        if not (kept := graph_file(folder, reference)).exists():
            with whole_file(kept) as file:
                file.write(graph_as_json(graph).encode())


def check_folder(folder: Path, plan: Plan) -> Plan | None:
    """Refuse a folder that holds anything but this sweep. Gives the plan that it holds, if any."""
    check_writable(folder)
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. A sweep needs a folder.")
    names = (path.name for path in folder.glob("*"))
    others = sorted(
        name for name in names if not (name.startswith(_LOCK) or is_draft(name) or is_litter(name))
    )
    if not is_sweep(folder):
        if others:
            raise InputError(
                f"{folder} holds {quoted(others[0])} and is no sweep. Choose a new or empty folder."
            )
        return None
    earlier = read_plan(folder)
    if differences := plan.differences(earlier):
        raise InputError(
            f"{folder} holds a different sweep: {'; '.join(differences)}. Choose another folder."
        )
    if (folder / RUNS).exists() and not (folder / LEDGER).exists():
        raise InputError(
            f"{folder} has lost its {LEDGER}, so it can be read but not resumed. Choose another folder."
        )
    if link := next((path for path in (*folder.glob("*"), *folder.glob("*/*")) if path.is_symlink()), None):
        raise InputError(f"{link} is a link, and a sweep writes only inside its own folder. Remove the link.")
    return earlier


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other sweeps out. The system lifts the lock when this process ends, however it ends."""
    folder.mkdir(parents=True, exist_ok=True)
    try:
        held = FileLock(folder / _LOCK).acquire(timeout=0)
    except Timeout:
        raise InputError(
            f"Another sweep is at work in {folder}. Wait for it, or choose another folder."
        ) from None
    with held:
        yield


def _read_manifest(path: Path) -> dict[str, Any]:
    try:
        if path.stat().st_size > _LARGEST_MANIFEST:
            raise ValueError("it is too large")
        manifest = json.loads(path.read_bytes())
    except (OSError, ValueError, RecursionError) as error:
        raise InputError(f"It cannot be read as JSON ({quoted(error)}).") from None
    if (
        not isinstance(manifest, dict)
        or manifest.get("kind") != _KIND
        or not isinstance(manifest.get("format"), int)
    ):
        raise InputError("It does not describe a sweep of Memetics.")
    if manifest["format"] > FORMAT:
        raise InputError(f"It has format {manifest['format']}, which needs a newer Memetics. Please upgrade.")
    return manifest
