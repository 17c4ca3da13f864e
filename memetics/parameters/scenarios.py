"""Where a run's parameters come from: a named scenario, a scenario file or a token."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from memetics.core.errors import InputError, quoted, unknown
from memetics.graphs.layouts import EDGE_LIST
from memetics.parameters.files import read_toml
from memetics.parameters.presets import SCENARIOS
from memetics.parameters.schema import Parameters, overlay
from memetics.parameters.sources import GraphReference, read_source
from memetics.parameters.tokens import PREFIX, read_token
from memetics.parameters.values import tidy_keys

_FIRST_COLUMNS = (
    "The cited run took the first two columns of this file as its ties, so this run does too. "
    "The file looks like something else, and the cited run may rest on a misreading."
)
_NOTES = ("title", "about")  # keys of a scenario file that are for its readers


def parameters_for(
    scenario: str | os.PathLike[str] | Parameters | None = None, /, **values: Any
) -> Parameters:
    """The parameters of a scenario's name, a TOML file or a token, with `values` laid over them."""
    if isinstance(scenario, Parameters) or (
        isinstance(scenario, str) and scenario.strip().startswith(PREFIX)
    ):
        return _laid_over(
            scenario if isinstance(scenario, Parameters) else read_token(scenario).parameters, values
        )
    if scenario is None:
        return Parameters(**values)
    if not isinstance(scenario, str | os.PathLike):
        raise InputError(
            f"{quoted(scenario)} is not a scenario's name, a file or a token. Give parameters by name."
        )
    name = str(scenario).strip().lower()
    if isinstance(scenario, str) and name in SCENARIOS:
        return Parameters(**SCENARIOS[name].values).changed(**values)
    path = Path(scenario)
    if not path.suffix and not path.parent.name and not os.path.isfile(path):  # noqa: PTH113 (it never raises)
        raise unknown("scenario", scenario, SCENARIOS)
    return _from_file(path, values)


def beside(folder: Path, values: Mapping[str, Any]) -> dict[str, Any]:
    """Values from a file, with its relative paths taken from that file's own folder."""
    values = dict(values)
    if isinstance(values.get("graph"), str) and isinstance(graph := read_source(values["graph"]), Path):
        values["graph"] = folder / graph
    if isinstance(values.get("nodes"), str):
        values["nodes"] = folder / values["nodes"]
    return values


def _from_file(path: Path, overrides: Mapping[str, Any]) -> Parameters:
    values = {key: value for key, value in read_toml(path).items() if key not in _NOTES}
    if not values:
        raise InputError(f"{path} sets no parameter. Write a line such as rivalry = 0.2.")
    try:
        base = str(values.pop("scenario", "")).strip()
        if base and base.lower() not in SCENARIOS and not base.startswith(PREFIX):
            raise unknown("scenario", base, SCENARIOS)
        first = parameters_for(base or None)
        values = beside(path.parent, values)
    except InputError as error:
        raise error.after(path) from None
    try:
        parameters = _laid_over(first, values)
    except InputError as error:
        # The file may be incomplete by itself, such as an event past a last step that a flag raises.
        try:
            return _laid_over(first, overlay(values, tidy_keys(overrides)))
        except InputError:
            raise error.after(path) from None
    return _laid_over(parameters, overrides)


def _laid_over(parameters: Parameters, values: Mapping[str, Any]) -> Parameters:
    """A token that names a graph by its digest takes that very graph, and no other."""
    changed = parameters.changed(**values) if values else parameters
    wanted = parameters.graph
    if isinstance(wanted, GraphReference) and not isinstance(changed.graph, str | GraphReference):
        return _with_cited_graph(changed, wanted.digest)
    return changed


def _with_cited_graph(parameters: Parameters, digest: str) -> Parameters:
    """A token may have been cited when the first two columns of every table were taken as its ties."""
    try:
        loaded = parameters.loaded()
        if loaded.graph.digest == digest:
            return loaded
        refusal: InputError = DifferentGraphError(
            f"The run was made on a graph with the digest {digest}, and this graph has "
            f"{loaded.graph.digest}. Its agents, ties or societies differ."
        )
    except InputError as error:
        refusal = error
    with suppress(InputError):
        graph = parameters.changed(columns="1,2", read_as=EDGE_LIST).loaded().graph
        if graph.digest == digest:
            graph = replace(graph, notices=(_FIRST_COLUMNS, *graph.notices))
            return parameters.changed(graph=graph, nodes=None).loaded()
    raise refusal


class DifferentGraphError(InputError):
    """The graph that was given is not the one that a token names."""
