"""What "Try it yourself" offers for one run, as data for trying.js."""

from collections.abc import Mapping
from typing import Any

from memetics.core.errors import label_of
from memetics.engines.browser.knobs import add_knobs
from memetics.engines.browser.pack import Pack
from memetics.parameters.catalogue import catalogue
from memetics.parameters.pool import pool_names
from memetics.parameters.schema import Parameters
from memetics.parameters.values import as_text
from memetics.records.record import Record
from memetics.records.wording import PLANTED, society_label

_TENTHS = [tenths / 10 for tenths in range(11)]
_KNOBS: dict[str, list[Any]] = {
    "rivalry_kin": _TENTHS,
    "rivalry_stranger": _TENTHS,
    "solidarity": _TENTHS,
    "selection": [0.0, 0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0],
    "mutation": [0.0, 0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1],
    "invention": _TENTHS[1:],
    "slip": [0.0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5],
    "openness": _TENTHS,
    "shunning": [0.0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0],
}
_NEED_STRANGERS = ("rivalry_stranger", "openness")


def choices_for(pack: Pack, record: Record, others: Mapping[str, Parameters]) -> dict[str, Any]:
    """Among them are the `links`: for each of the other runs that the knobs can make, how they then stand."""
    parameters, has_border = record.parameters, all(record.graph.sizes)
    own = _settings(parameters)
    compared = {token: _changes(parameters, other) for token, other in others.items()}
    wanted = {token: changes for token, changes in compared.items() if changes is not None}
    values = {name: each for name, each in _KNOBS.items() if has_border or name not in _NEED_STRANGERS}
    for changes in wanted.values():
        values |= {name: [*values.get(name, ()), changes[name]] for name in changes if name in catalogue()}
    values = {name: [*each, own[name]] for name, each in values.items() if own[name] is not None}
    offered = add_knobs(pack, parameters, {name: sorted(set(each)) for name, each in values.items()})
    societies = [society_label(name) for name in record.names]
    return {
        "knobs": [
            {"name": name, "label": label_of(name, societies), "help": catalogue()[name].help}
            | {"own": as_text(own[name]), "values": offered[name]}
            for name in values
            if as_text(own[name]) in offered.get(name, ())
        ],
        "pools": {name: {"own": own[name], "values": each} for name, each in offered.items() if ":" in name},
        "strategies": [game.listed.strategies for game in parameters.games],
        "places": {where: words for where, words in PLANTED.items() if has_border or where != "border"},
        "hasOwnGraph": not isinstance(parameters.graph, str),
        "links": {
            token: {name: as_text(value) for name, value in changes.items()}
            for token, changes in wanted.items()
            if all(as_text(value) in offered.get(name, ()) for name, value in changes.items())
        },
    }


def _settings(parameters: Parameters) -> dict[str, Any]:
    """By knob: each parameter's value, and the pool at each locus."""
    pool = pool_names(parameters.pool, parameters.games)
    loci = (locus for game in parameters.games for locus in game.loci)
    return {name: getattr(parameters, name) for name, entry in catalogue().items() if not entry.sets} | {
        f"pool:{locus.name}": ",".join(name for name in pool if name in locus.names) for locus in loci
    }


def _changes(parameters: Parameters, other: Parameters) -> dict[str, Any] | None:
    """The knobs that make the other run of this one, unless it differs in more than they can change."""
    one, two = parameters.differences(), other.differences()
    names = {name for name in one | two if one.get(name) != two.get(name)} - other.ignored().keys()
    before, after = _settings(parameters), _settings(other)
    if not all(
        catalogue()[name].changeable and (after[name] is not None or name == "pool") for name in names
    ):
        return None
    if parameters.changed(**{name: after[name] for name in names}).differences() != two:
        return None
    return {
        name: value
        for name, value in after.items()
        if name != "pool" and name.partition(":")[0] in names and value != before[name]
    }
