"""The fields of a plan, each read from the tables of a sweep file and checked by itself."""

from collections.abc import Collection, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from memetics.core.errors import InputError, quoted, unknown
from memetics.core.inputs import HIGHEST_SEED
from memetics.core.text import fault_in_name
from memetics.games.language.definitions import read_definitions
from memetics.parameters.catalogue import catalogue
from memetics.parameters.fields import MOST_STEPS
from memetics.parameters.presets import SCENARIOS
from memetics.parameters.scenarios import parameters_for
from memetics.parameters.schema import Parameters
from memetics.parameters.tokens import PREFIX, read_version
from memetics.parameters.values import tidy_keys
from memetics.parameters.versions import DYNAMICS
from memetics.records.atomic_write import as_path
from memetics.sweeps.axes import MOST_CELLS, Axis, Span, plain_value, read_axis, whole_number
from memetics.sweeps.designs import CASE, DESIGNS, SAMPLED, Cell
from memetics.sweeps.own_names import OwnNames

MOST_RUNS = 1_000_000
_SHARED_KEYS = ("title", "design", "samples", "replicates", "seed", "every", "fixed", "vary", "cases")
FILE_KEYS = (*_SHARED_KEYS, "scenario", "about", "memes")
DATA_KEYS = (*_SHARED_KEYS, "dynamics", "base", "points", "own")
_OTHER_NAMES = {"lhs": "hypercube", "latin": "hypercube", "latin-hypercube": "hypercube"}
_USUAL_REPLICATES, _USUAL_SAMPLED_REPLICATES, _USUAL_SAMPLES, _USUAL_SEED = 10, 2, 64, 1
_LONGEST_NAME = 200


def read_fields(table: dict[str, Any], folder: Path) -> dict[str, Any]:
    """Graphs may still be paths or objects. Relative paths are taken from `folder`."""
    design = _design(table)
    sampled = design in SAMPLED
    base = (
        _scenario(table["scenario"], folder)
        if "scenario" in table
        else read_values("base", table.get("base"))
    )
    own = OwnNames.read(table.get("own", {}))
    fixed = read_values("fixed", table.get("fixed"), folder, own.keywords)
    if "seed" in fixed and table.get("seed", fixed["seed"]) != fixed["seed"]:
        raise InputError("The seed is given twice. Give it once, above the first [table].")
    seeds = (table.get("seed"), fixed.pop("seed", None), base.pop("seed", None), _USUAL_SEED)
    usual_replicates = _USUAL_SAMPLED_REPLICATES if sampled else _USUAL_REPLICATES
    vary = read_axes(table.get("vary"), sampled, folder, own.keywords)
    cases = _cases(table.get("cases", []), folder, own.keywords)
    if shared := plain_value("memes", table.get("memes")):
        add = partial(_with_memes, _with_memes(base.get("memes"), shared))
        cases = tuple(case | {"memes": add(case["memes"])} if "memes" in case else case for case in cases)
        if "memes" in vary:
            vary["memes"] = tuple(dict.fromkeys(map(add, vary["memes"])))
        else:
            fixed["memes"] = add(fixed.get("memes"))
    return {
        "design": design,
        "vary": vary,
        "cases": cases,
        "samples": _samples(design, table),
        "base": base,
        "fixed": fixed,
        "replicates": whole_number("replicates", table.get("replicates", usual_replicates), 1, MOST_RUNS),
        "seed": whole_number("seed", next(seed for seed in seeds if seed is not None), 0, HIGHEST_SEED),
        "every": whole_number("every", table["every"], 1, MOST_STEPS) if "every" in table else 0,
        "title": _name("title", table["title"]) if table.get("title") else "",
        "dynamics": read_version(table.get("dynamics", DYNAMICS)),
        "own": own,
    }


def _with_memes(shared: str | None, memes: str | None) -> str:
    """Both sets of memes. Where they share a name, the rule is that in `memes`."""
    rules = {name: str(rule) for text in (shared, memes) for name, _, rule in read_definitions(text)}
    return plain_value("memes", rules)


def known_keys(table: Mapping[str, Any], keys: tuple[str, ...]) -> dict[str, Any]:
    table = tidy_keys(table)
    for key in table:
        if key not in keys and key in catalogue():
            raise InputError(f"{key} is a parameter, so it belongs under [fixed] or [vary].")
        if key not in keys:
            raise unknown("key", key, keys, "for a sweep")
    return table


def read_table(what: str, table: Any) -> dict[str, Any]:
    if table is not None and not isinstance(table, Mapping):
        raise InputError(f"{what} must be a table of names and values, not {quoted(table)}.")
    return tidy_keys(table or {})


def _parameter_table(what: str, table: Any) -> dict[str, Any]:
    table = read_table(what, table)
    for key in table:
        if key in FILE_KEYS and key not in catalogue():
            raise InputError(
                f"{key} is not a parameter, and is under [{what}]. Move it above the first [table]."
            )
    return table


def names_a_run(text: str) -> bool:
    return text.strip().lower() in SCENARIOS or text.strip().startswith(PREFIX)


def _scenario(scenario: Any, folder: Path) -> dict[str, Any]:
    if isinstance(scenario, str) and not names_a_run(scenario) and Path(scenario).suffix:
        scenario = folder / scenario
    parameters = parameters_for(scenario)
    if parameters.code:
        raise InputError(
            f"The scenario needs its author's {parameters.code}. Give the sweep that code itself."
        )
    given = (name for name in Parameters.model_fields if name in parameters.model_fields_set)
    values = {name: getattr(parameters, name) for name in given}
    return {name: plain_value(name, value) for name, value in values.items() if value is not None}


def read_values(what: str, table: Any, folder: Path = Path(), own: Collection[str] = ()) -> dict[str, Any]:
    values = _parameter_table(what, table)
    return {name: placed(plain_value(name, value, own), folder) for name, value in values.items()}


def placed(value: Any, folder: Path) -> Any:
    return folder / as_path(value) if isinstance(value, Path) else value


def read_axes(table: Any, sampled: bool, folder: Path, own: Collection[str] = ()) -> dict[str, Axis]:
    axes = {
        name: read_axis(name, given, sampled, own) for name, given in _parameter_table("vary", table).items()
    }
    return {
        name: axis if isinstance(axis, Span) else tuple(placed(value, folder) for value in axis)
        for name, axis in axes.items()
    }


def _cases(tables: Any, folder: Path, own: Collection[str]) -> tuple[Cell, ...]:
    if not isinstance(tables, list | tuple) or len(tables) > MOST_CELLS:
        raise InputError(f"cases must be a list of at most {MOST_CELLS:,} tables. Start each with [[cases]].")
    cases: dict[str, Cell] = {}
    for number, table in enumerate(tables, 1):
        try:
            values = read_table("It", table)
            name = _name("name", values.pop("name", None) or values.pop(CASE, number))
            if name in cases:
                raise InputError(f"An earlier case is also named {quoted(name)}.")
            cases[name] = {CASE: name, **read_values("[cases]", values, folder, own)}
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
