"""From a sweep file, keywords or stored data to a checked `Plan`."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from memetics.core.errors import InputError, quoted, unknown
from memetics.core.inputs import HIGHEST_SEED
from memetics.core.text import fault_in_name
from memetics.parameters.catalogue import catalogue
from memetics.parameters.fields import MOST_STEPS
from memetics.parameters.files import read_toml
from memetics.parameters.presets import SCENARIOS
from memetics.parameters.scenarios import parameters_for
from memetics.parameters.schema import Parameters
from memetics.parameters.tokens import PREFIX, read_version
from memetics.parameters.values import tidy_keys
from memetics.parameters.versions import DYNAMICS
from memetics.records.atomic_write import as_path
from memetics.sweeps.axes import MOST_CELLS, Axis, Span, plain_value, read_axis, whole_number
from memetics.sweeps.designs import CASE, DESIGNS, SAMPLED, Cell
from memetics.sweeps.graphs import refuse_files, with_graphs_read
from memetics.sweeps.plan import MOST_RUNS, Plan

_SHARED_KEYS = ("title", "design", "samples", "replicates", "seed", "every", "fixed", "vary", "cases")
_FILE_KEYS = (*_SHARED_KEYS, "scenario", "about")
_DATA_KEYS = (*_SHARED_KEYS, "dynamics", "base", "points")
_OTHER_NAMES = {"lhs": "hypercube", "latin": "hypercube", "latin-hypercube": "hypercube"}
_USUAL_REPLICATES, _USUAL_SAMPLED_REPLICATES, _USUAL_SAMPLES, _USUAL_SEED = 10, 2, 64, 1
_LONGEST_NAME = 200


def plan_for(
    source: str | os.PathLike[str] | Plan | Mapping[str, Any] | None = None, /, **settings: Any
) -> Plan:
    """The plan of a sweep file, of the same keys in a dictionary, or of a scenario's name or token.

    `settings` are keys of a sweep file too, and are laid over it. One that is None counts as not given.
    """
    settings = _known({key: value for key, value in settings.items() if value is not None}, _FILE_KEYS)
    if isinstance(source, Plan):
        if not settings:
            return source
        return with_graphs_read(_plan(_laid_over(source.as_data(), settings), Path()), source.graphs)
    if isinstance(source, Parameters) or (isinstance(source, str) and _names_a_run(source)):
        source = {"scenario": source}
    if source is None or isinstance(source, Mapping):
        return with_graphs_read(_plan(_laid_over(_known(source or {}, _FILE_KEYS), settings), Path()))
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
        table = _laid_over(_known(table, _FILE_KEYS), _from_here(settings))
        return with_graphs_read(_plan(table, path.parent))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def plan_from_data(data: Any) -> Plan:
    """See `Plan.from_data`."""
    table = _known(_table("A plan", data), _DATA_KEYS)
    if "dynamics" not in table:
        raise InputError("The plan does not give its dynamics version.")
    plan = _plan(table, Path())
    if (points := table.get("points")) is not None:
        rows = points if isinstance(points, list) and plan.samples else []
        if len(rows) != plan.size or any(not isinstance(r, list) or len(r) != len(plan.vary) for r in rows):
            raise InputError("The plan's points do not fit its design.")
        plan = replace(plan, points=[list(map(plain_value, plan.vary, row)) for row in rows])
    refuse_files(plan)
    return plan


def _plan(table: dict[str, Any], folder: Path) -> Plan:
    """A plan in which graphs may still be paths or objects. Relative paths are taken from `folder`."""
    design = _design(table)
    sampled = design in SAMPLED
    base = _scenario(table["scenario"], folder) if "scenario" in table else _values("base", table.get("base"))
    fixed = _values("fixed", table.get("fixed"), folder)
    if "seed" in fixed and table.get("seed", fixed["seed"]) != fixed["seed"]:
        raise InputError("The seed is given twice. Give it once, above the first [table].")
    seeds = (table.get("seed"), fixed.pop("seed", None), base.pop("seed", None), _USUAL_SEED)
    usual_replicates = _USUAL_SAMPLED_REPLICATES if sampled else _USUAL_REPLICATES
    plan = Plan(
        design=design,
        vary=_axes(table.get("vary"), sampled, folder),
        cases=_cases(table.get("cases", []), folder),
        samples=_samples(design, table),
        base=base,
        fixed=fixed,
        replicates=whole_number("replicates", table.get("replicates", usual_replicates), 1, MOST_RUNS),
        seed=whole_number("seed", next(seed for seed in seeds if seed is not None), 0, HIGHEST_SEED),
        every=whole_number("every", table["every"], 1, MOST_STEPS) if "every" in table else 0,
        title=_name("title", table["title"]) if table.get("title") else "",
        dynamics=read_version(table.get("dynamics", DYNAMICS)),
    )
    _check_names(plan)
    _check_size(plan)
    return plan


def _known(table: Mapping[str, Any], keys: tuple[str, ...]) -> dict[str, Any]:
    table = tidy_keys(table)
    for key in table:
        if key not in keys and key in catalogue():
            raise InputError(f"{key} is a parameter, so it belongs under [fixed] or [vary].")
        if key not in keys:
            raise unknown("key", key, keys, "for a sweep")
    return table


def _table(what: str, table: Any) -> dict[str, Any]:
    if table is not None and not isinstance(table, Mapping):
        raise InputError(f"{what} must be a table of names and values, not {quoted(table)}.")
    return tidy_keys(table or {})


def _parameter_table(what: str, table: Any) -> dict[str, Any]:
    table = _table(what, table)
    for key in table:
        if key in _FILE_KEYS and key != "seed":
            raise InputError(
                f"{key} is not a parameter, and is under [{what}]. Move it above the first [table]."
            )
    return table


def _laid_over(table: dict[str, Any], settings: dict[str, Any]) -> dict[str, Any]:
    """A setting that fixes a parameter stops it from varying, and the reverse."""
    merged = table | settings
    for kind, other in (("fixed", "vary"), ("vary", "fixed")):
        taken = _table(other, settings.get(other))
        kept = {name: value for name, value in _table(kind, table.get(kind)).items() if name not in taken}
        merged[kind] = kept | _table(kind, settings.get(kind))
    return merged


def _from_here(settings: dict[str, Any]) -> dict[str, Any]:
    """Paths in flags and keywords start from the working folder, and not from the sweep file's."""
    here, settings = Path.cwd(), dict(settings)
    if "fixed" in settings:
        settings["fixed"] = _values("fixed", settings["fixed"], here)
    vary = settings["vary"] = _table("vary", settings.get("vary"))
    if "graph" in vary:
        vary |= _axes({"graph": vary["graph"]}, False, here)
    scenario = settings.get("scenario")
    if isinstance(scenario, str | os.PathLike) and not _names_a_run(str(scenario)):
        settings["scenario"] = _placed(Path(scenario), here) if Path(scenario).suffix else scenario
    return settings


def _names_a_run(text: str) -> bool:
    return text.strip().lower() in SCENARIOS or text.strip().startswith(PREFIX)


def _scenario(scenario: Any, folder: Path) -> dict[str, Any]:
    if isinstance(scenario, str) and not _names_a_run(scenario) and Path(scenario).suffix:
        scenario = folder / scenario
    parameters = parameters_for(scenario)
    given = (name for name in Parameters.model_fields if name in parameters.model_fields_set)
    values = {name: getattr(parameters, name) for name in given}
    return {name: plain_value(name, value) for name, value in values.items() if value is not None}


def _values(what: str, table: Any, folder: Path = Path()) -> dict[str, Any]:
    values = _parameter_table(what, table)
    return {name: _placed(plain_value(name, value), folder) for name, value in values.items()}


def _placed(value: Any, folder: Path) -> Any:
    return folder / as_path(value) if isinstance(value, Path) else value


def _axes(table: Any, sampled: bool, folder: Path) -> dict[str, Axis]:
    axes = {name: read_axis(name, given, sampled) for name, given in _parameter_table("vary", table).items()}
    return {
        name: axis if isinstance(axis, Span) else tuple(_placed(value, folder) for value in axis)
        for name, axis in axes.items()
    }


def _cases(tables: Any, folder: Path) -> tuple[Cell, ...]:
    if not isinstance(tables, list | tuple) or len(tables) > MOST_CELLS:
        raise InputError(f"cases must be a list of at most {MOST_CELLS:,} tables. Start each with [[cases]].")
    cases: dict[str, Cell] = {}
    for number, table in enumerate(tables, 1):
        try:
            values = _table("It", table)
            name = _name("name", values.pop("name", None) or values.pop(CASE, number))
            if name in cases:
                raise InputError(f"An earlier case is also named {quoted(name)}.")
            cases[name] = {CASE: name, **_values("[cases]", values, folder)}
        except InputError as error:
            raise InputError(f"Case {number}: {error}") from None
    return tuple(cases.values())


def _name(what: str, value: Any) -> str:
    text = str(value).strip()
    if fault := fault_in_name(text, _LONGEST_NAME):
        raise InputError(f"The {what} {fault}.")
    return text


def _design(table: Mapping[str, Any]) -> str:
    word = str(table.get("design", "cases" if table.get("cases") else "grid"))
    design = word.strip().lower().replace("_", "-").replace(" ", "-")
    design = _OTHER_NAMES.get(design, design)
    if design not in DESIGNS:
        raise unknown("design", word, DESIGNS)
    if (design == "cases") != bool(table.get("cases")):
        raise InputError("[[cases]] go with the design cases and with no other. Leave design out.")
    if design in SAMPLED and not table.get("vary"):
        raise InputError(f"The design {design} needs something to vary.")
    return design


def _samples(design: str, table: Mapping[str, Any]) -> int:
    if design not in SAMPLED:
        if "samples" in table:
            raise InputError(
                f"samples goes with the designs hypercube and sobol, and this design is {design}."
            )
        return 0
    samples = whole_number("samples", table.get("samples", _USUAL_SAMPLES), 2, MOST_CELLS)
    if design == "sobol" and samples.bit_count() != 1:
        lower = 1 << samples.bit_length() - 1
        raise InputError(f"For sobol, samples must be a power of two: {lower} or {2 * lower}, not {samples}.")
    return samples


def _check_names(plan: Plan) -> None:
    if "seed" in plan.varied:
        raise InputError(
            "seed cannot be listed: replicates vary it. Give replicates and one seed, at the top of the file."
        )
    for name in plan.vary:
        if name in plan.fixed or any(name in case for case in plan.cases):
            other = "[fixed]" if name in plan.fixed else "[[cases]]"
            raise InputError(f"{name} is under both [vary] and {other}. Keep one.")


def _check_size(plan: Plan) -> None:
    for count, most, what in ((plan.size, MOST_CELLS, "cells"), (plan.runs, MOST_RUNS, "runs")):
        if count > most:
            raise InputError(
                f"The sweep has {count:,} {what}, and the limit is {most:,}. Use fewer values or replicates, "
                "or sample the space with the design hypercube."
            )
