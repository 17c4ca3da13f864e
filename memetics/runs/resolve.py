"""From what a user calls a run (a record's folder, its id or its token) to the run itself."""

from __future__ import annotations

import os
import re
import warnings
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from memetics.core.errors import COPY_WHOLE, GIVE_GRAPH, VERIFY, InputError, Notice, quoted, suggestion
from memetics.core.phrases import joined
from memetics.engines.cost import check_affordable
from memetics.engines.simulation import Progress
from memetics.parameters.presets import SCENARIOS
from memetics.parameters.scenarios import DifferentGraphError, parameters_for
from memetics.parameters.schema import Parameters
from memetics.parameters.sources import GraphReference, is_loaded
from memetics.parameters.tokens import PREFIX, read_token
from memetics.records.atomic_write import as_path
from memetics.records.folder import MANIFEST, OVERVIEW, RUNS, edited_files, is_record, load_record
from memetics.records.kept_graphs import graph_file, read_kept_graph
from memetics.records.record import Record, installed_libraries
from memetics.runs.simulate import simulate

SWEEP_MANIFEST = "sweep.json"


class MismatchError(InputError):
    """A token was run again, and gave other results than those it vouches for."""


class MissingGraphError(InputError):
    """A token names a user's graph by its digest, and no graph was given."""


class NamedRun(NamedTuple):
    """The run that a user named. That of a token has not been made yet, and so has no record."""

    parameters: Parameters
    digest: str | None
    record: Record | None = None

    def made(self, parameters: Parameters, progress: Progress | None) -> Record:
        """Its record. If it has none, `parameters` (its own, with their graph) must give its digest."""
        record = self.record or simulate(parameters, progress=progress).record()
        if self.digest not in (None, record.digest):
            raise MismatchError(mismatch_in_words(str(self.digest), record.digest))
        return record


def resolve(source: Any, intact: bool = True) -> NamedRun:
    """What a Run, a model, a token, a record's folder or an id under runs/ names. Nothing is run.

    With `intact`, a folder is refused if its numbers were changed after it was saved.
    """
    if text := token_of(source):
        return NamedRun(*read_token(text)[:2])
    if (record := record_of(source)) is None:
        folder = find_folder(source)
        if intact and (edited := [name for name in edited_files(folder) if name != OVERVIEW]):
            raise InputError(
                f"{joined(edited)} in {folder} changed after the run was saved. {VERIFY} says how. "
                "Use the run's token instead, from its run.json."
            )
        record = load_record(folder)
    return NamedRun(record.parameters, record.digest, record)


def record_for(
    run: Any,
    allow_large: bool = False,
    graph: Any = None,
    nodes: Any = None,
    progress: Progress | None = None,
    intact: bool = True,
) -> Record:
    """The record of whatever `resolve` takes. A token is run again.

    A token of a run on your own graph needs that `graph`: its file, a networkx graph or a record's folder.
    """
    if (named := resolve(run, intact)).record:
        return named.record
    parameters = with_graph(seeded(named.parameters), graph, nodes)
    check_affordable(parameters, allow_large)
    return named.made(parameters, progress)


def is_run(scenario: Any) -> bool:
    """Whether a scenario is an earlier run, and not a name, a file or parameters."""
    if isinstance(scenario, str | os.PathLike) and not token_of(scenario):
        return scenario not in SCENARIOS and (is_record(scenario) or is_record(RUNS / scenario))
    return bool(token_of(scenario) or record_of(scenario))


def is_sweep(source: Any) -> bool:
    """Whether this is a `Sweep`, or the path of a sweep's folder or of its sweep.json."""
    if not isinstance(source, str | os.PathLike):
        return hasattr(source, "plan") and hasattr(source, "read_runs")
    return os.path.isfile(sweep_folder(source) / SWEEP_MANIFEST)  # noqa: PTH113 (it never raises)


def sweep_folder(source: str | os.PathLike[str]) -> Path:
    """A sweep's folder, from its own path or that of its sweep.json."""
    path = Path(os.path.expanduser(source))  # noqa: PTH111 (it never raises)
    return path.parent if path.name == SWEEP_MANIFEST else path


def record_of(source: Any) -> Record | None:
    """The record of a Record, a Run, a Simulation or a SocietyModel, and None for anything else."""
    source = getattr(source, "simulation", source)
    record = getattr(source, "record", source)
    record = record() if callable(record) else record
    return record if isinstance(record, Record) else None


def token_of(source: Any) -> str | None:
    """The token that a text is, also if it is a dashboard's link, and None for anything else."""
    if not isinstance(source, str):
        return None
    text = source.strip().strip("\"'`<>").replace("&amp;", "&")
    if text.lower().startswith(PREFIX):
        return PREFIX + text[len(PREFIX) :]
    if re.match(r"https?://[^\s?\[\]]*\?v=|\?v=", text, re.IGNORECASE | re.ASCII):
        return PREFIX + urlsplit(text[text.index("?") :]).query
    return None


def find_folder(source: Any) -> Path:
    """The folder that a path names, or that of an id (or its first digits) under runs/."""
    if not isinstance(source, str | os.PathLike) or not str(source).strip():
        raise InputError(f"{quoted(source)} is not a run. Give a record's folder, its id or its token.")
    path = as_path(source)
    if os.path.isdir(path):  # noqa: PTH112 (it never raises)
        return path
    if os.path.isfile(path):  # noqa: PTH113
        if path.name == MANIFEST:
            return path.parent
        raise InputError(f"{path} is a file. Give a record's folder, its id or its token.")
    saved = sorted(folder.name for folder in RUNS.glob("[!.]*") if folder.is_dir())
    name = str(source).strip().lower()
    matches = [id_ for id_ in saved if id_ == name or (len(name) >= 4 and id_.startswith(name))]
    if name not in matches and (copies := [id_ for id_ in matches if _is_copy(id_, matches)]):
        notice = f"In {RUNS}, what looks like a copy is ignored: {', '.join(map(quoted, copies))}."
        warnings.warn(notice, Notice, stacklevel=2)
        matches = [id_ for id_ in matches if id_ not in copies]
    if len(matches) > 1 and name not in matches:
        raise InputError(
            f"Several runs start with {quoted(name)}: {', '.join(matches[:5])}. Type more of it."
        )
    if matches:
        return RUNS / matches[0]
    hint = (
        suggestion(path.name, saved)
        if saved
        else f"A token starts with {PREFIX}, and needs quotes in a shell."
    )
    raise InputError(f"There is no file or folder {quoted(source)}, and no such run under {RUNS}/. {hint}")


def _is_copy(name: str, others: list[str]) -> bool:
    """Such as `ID (1)` or `ID-LAPTOP` beside `ID`, as sync tools make them. `ID-2` is a run of its own."""
    return any(re.fullmatch(re.escape(other) + r"(?: |-(?!\d+$)|\.sync).*", name) for other in others)


def seeded(parameters: Parameters) -> Parameters:
    """A token's parameters, if they name one run."""
    if parameters.seed is None:
        raise InputError(f"The token has no seed, so it names no one run. {COPY_WHOLE}")
    return parameters


def with_graph(parameters: Parameters, graph: Any, nodes: str | os.PathLike[str] | None = None) -> Parameters:
    """A token's parameters, with the graph that they name by its digest. `graph` may be a list to try."""
    wanted = parameters.graph
    if not isinstance(wanted, GraphReference):
        return parameters
    refusal: InputError = MissingGraphError(
        f"It was run on its author's own graph, with the digest {wanted.digest}, and cannot be checked "
        f"without it. {GIVE_GRAPH}"
    )
    for offered in graphs_offered(graph):
        try:
            return parameters_for(parameters, graph=_graph_in(offered, wanted), nodes=nodes).loaded()
        except DifferentGraphError as error:
            refusal = error
        except InputError as error:
            if not isinstance(refusal, DifferentGraphError):
                refusal = MissingGraphError(f"The graph that was given cannot be read for this run. {error}")
    raise refusal


def graphs_offered(graph: Any) -> list[Any]:
    """None, one graph or several, as a list. A path that leads nowhere is refused."""
    graphs = list(graph) if isinstance(graph, list | tuple) else [] if graph is None else [graph]
    for path in graphs:
        if isinstance(path, str | os.PathLike) and not os.path.exists(as_path(path)):  # noqa: PTH110
            raise InputError(f"There is no graph file or record {quoted(path)}.")
    return graphs


def mismatch_in_words(claimed: str, found: str) -> str:
    """Why a token's digest is not that of its results."""
    here = installed_libraries()
    libraries = ", ".join(f"{name} {here[name]}" for name in ("memetics", "networkx", "numba", "numpy"))
    return (
        f"The results differ: the token's digest is {claimed}, and running it again gives {found}. "
        f"Either the token was altered, or the libraries installed here ({libraries}) compute it "
        "differently. A token does not hold its author's versions, so only the run's record can name a "
        "library that differs. Ask the author for the record, and verify that."
    )


def _graph_in(offered: Any, wanted: GraphReference) -> Any:
    if is_sweep(offered):
        if (kept := graph_file(sweep_folder(getattr(offered, "path", offered)), str(wanted))).is_file():
            return read_kept_graph(kept, str(wanted))
        raise DifferentGraphError(f"That sweep holds no graph with the digest {wanted.digest}.")
    if isinstance(offered, str | os.PathLike):
        path = as_path(offered)
        offered = load_record(path) if is_record(path) else path
    if (record := record_of(offered)) is None:
        return offered
    return record.parameters.graph if is_loaded(record.parameters.graph) else record.graph
