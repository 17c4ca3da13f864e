"""From a sweep file or keywords to a checked `Plan`."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from memetics.core.errors import InputError, quoted, unknown
from memetics.parameters.files import read_toml
from memetics.parameters.presets import SCENARIOS
from memetics.parameters.schema import Parameters
from memetics.records.atomic_write import as_path
from memetics.sweeps.graphs import with_graphs_read
from memetics.sweeps.own_code import OwnCode
from memetics.sweeps.own_names import OwnNames
from memetics.sweeps.plan import Plan
from memetics.sweeps.plan_fields import (
    FILE_KEYS,
    known_keys,
    names_a_run,
    placed,
    read_axes,
    read_table,
    read_values,
)


def plan_for(
    source: str | os.PathLike[str] | Plan | Mapping[str, Any] | None = None,
    own_code: OwnCode | None = None,
    /,
    **settings: Any,
) -> Plan:
    """The plan of a sweep file, of the same keys in a dictionary, or of a scenario's name or token.

    `settings` are keys of a sweep file too, and are laid over it. One that is None counts as not given.
    """
    settings = known_keys({key: value for key, value in settings.items() if value is not None}, FILE_KEYS)
    if own_code:
        settings["own"] = OwnNames.of(own_code)
    plan = _plan(source, settings)
    own_code = own_code or getattr(source, "own_code", None) if plan.own else None
    return plan if own_code is plan.own_code else replace(plan, own_code=own_code)


def _plan(source: Any, settings: dict[str, Any]) -> Plan:
    if isinstance(source, Plan):
        return _read(source.as_data(), settings, known=source.graphs) if settings else source
    if isinstance(source, Parameters) or (isinstance(source, str) and names_a_run(source)):
        source = {"scenario": source}
    if source is None or isinstance(source, Mapping):
        return _read(known_keys(source or {}, FILE_KEYS), settings)
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"{quoted(source)} is not a sweep file, a plan or a scenario.")
    path = as_path(source)
    if not path.suffix and not path.parent.name and not os.path.isfile(path):  # noqa: PTH113 (it never raises)
        raise unknown("sweep file or scenario", source, SCENARIOS)
    if not (table := read_toml(path)):
        raise InputError(
            f'{path} is empty. A sweep file needs at least [vary], and a line like slip = "0:1:5".'
        )
    try:
        return _read(known_keys(table, FILE_KEYS), _from_here(settings), path.parent)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _read(table: dict[str, Any], settings: dict[str, Any], folder: Path = Path(), known: Any = None) -> Plan:
    return with_graphs_read(Plan.from_table(_laid_over(table, settings), folder), known)


def _laid_over(table: dict[str, Any], settings: dict[str, Any]) -> dict[str, Any]:
    """A setting that fixes a parameter stops it from varying, and the reverse."""
    merged = table | settings
    for kind, other in (("fixed", "vary"), ("vary", "fixed")):
        taken = read_table(other, settings.get(other))
        kept = {name: value for name, value in read_table(kind, table.get(kind)).items() if name not in taken}
        merged[kind] = kept | read_table(kind, settings.get(kind))
    return merged


def _from_here(settings: dict[str, Any]) -> dict[str, Any]:
    """Paths in flags and keywords start from the working folder, and not from the sweep file's."""
    here, settings = Path.cwd(), dict(settings)
    if "fixed" in settings:
        settings["fixed"] = read_values(
            "fixed", settings["fixed"], here, settings.get("own", OwnNames()).keywords
        )
    vary = settings["vary"] = read_table("vary", settings.get("vary"))
    if "graph" in vary:
        vary |= read_axes({"graph": vary["graph"]}, False, here)
    scenario = settings.get("scenario")
    if isinstance(scenario, str | os.PathLike) and not names_a_run(str(scenario)):
        settings["scenario"] = placed(Path(scenario), here) if Path(scenario).suffix else scenario
    return settings
