"""What a reader may change in a packed run. Each choice is worked out here, as edits to the engine's data.

So the page need not know what a parameter means. Edits of two knobs never meet, and can be combined.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, combinations
from typing import Any

import numpy as np

from memetics.core.errors import InputError
from memetics.engines.browser.pack import Pack, phases_of, token_pairs
from memetics.parameters.catalogue import catalogue
from memetics.parameters.pool import read_pool
from memetics.parameters.schema import Parameters
from memetics.parameters.values import as_text

_MOST_EDITS = 2_000  # of one choice
_MOST_IN_A_POOL = 6  # a locus with more memes has too many subsets

Edit = tuple[
    tuple[Any, ...], int | None, Any
]  # the way to a value, its place if it is an array's, and the new one


def add_knobs(
    pack: Pack, parameters: Parameters, values: Mapping[str, Iterable[Any]]
) -> dict[str, list[str]]:
    """Offer these values of these parameters, and every pool. Gives the choices that could be offered.

    A choice is a value as a token writes it. The knob `pool:LOCUS` has the memes' names, with commas. A
    parameter that is ignored, or that would change the graph, the games or the start, is left out.
    """
    parameters = parameters.effective()
    run, ignored = pack.runs[pack.add_run(parameters)], parameters.ignored()
    offers = {
        name: {as_text(value): {name: value} for value in each}
        for name, each in values.items()
        if name not in ignored and _keeps_the_run(name, parameters)
    }
    knobs: dict[str, dict[str, Any]] = run.setdefault("knobs", {})
    for name, choices in (offers | _pools(parameters)).items():
        made = {text: _choice(pack, parameters, changes) for text, changes in choices.items()}
        kept = {text: choice for text, choice in made.items() if choice}
        others = {_place(edit) for key, knob in knobs.items() if key != name for edit in _edits(knob)}
        if len(kept) > 1 and others.isdisjoint(map(_place, _edits(kept))):
            knobs[name] = kept
    games = [game.listed for game in parameters.games]
    usual = _pool_by_locus(parameters.changed(pool=None))
    run["pool"] = {
        f"pool:{name}": {"own": ",".join(memes), "usual": ",".join(usual[name])}
        for name, memes in _pool_by_locus(parameters).items()
    }
    run["strategies"] = [list(map(game.write, range(len(game.strategies)))) for game in games]
    return {name: list(knob) for name, knob in knobs.items()}


def _keeps_the_run(name: str, parameters: Parameters) -> bool:
    """`slip` with luck off would need a table of exact values for each choice."""
    return (
        catalogue()[name].changeable and name not in ("luck", "pool") and (name != "slip" or parameters.luck)
    )


def _pool_by_locus(parameters: Parameters) -> dict[str, list[str]]:
    pools = zip(parameters.games, read_pool(parameters.pool, parameters.games), strict=True)
    return {
        locus.name: [locus.names[meme] for meme in memes]
        for game, pool in pools
        for locus, memes in zip(game.loci, pool, strict=True)
    }


def _pools(parameters: Parameters) -> dict[str, dict[str, dict[str, Any]]]:
    """Every subset of each locus's memes. Those of the author's pool come first, in its order."""
    pool, knobs = _pool_by_locus(parameters), {}
    for locus in (locus for game in parameters.games for locus in game.listed.loci):
        memes = list(dict.fromkeys([*pool[locus.name], *locus.names]))
        subsets = (each for size in range(len(memes)) for each in combinations(memes, size + 1))
        knobs[f"pool:{locus.name}"] = {
            ",".join(each): {"pool": ",".join(chain(*(pool | {locus.name: each}).values()))}
            for each in (subsets if len(memes) <= _MOST_IN_A_POOL else ())
        }
    return knobs


def _choice(pack: Pack, parameters: Parameters, changes: Mapping[str, Any]) -> dict[str, Any] | None:
    try:
        changed = parameters.changed(**changes)
    except InputError:
        return None
    kept = changed.effective()
    if (kept.games, kept.events) != (parameters.games, parameters.events):
        return None
    edits = list(_differences(tuple(phases_of(parameters)), tuple(phases_of(changed)), ()))
    before, after = token_pairs(parameters), token_pairs(kept)
    pairs = {
        key: after.get(key)
        for key in before | after
        if before.get(key) != after.get(key) and key != "pool" and key not in kept.ignored()
    }
    laid_out = [(way, at, value if at is not None else pack.laid_out(value)) for way, at, value in edits]
    return {"edits": laid_out, "pairs": pairs} if len(edits) <= _MOST_EDITS else None


def _differences(old: Any, new: Any, way: tuple[Any, ...]) -> Iterator[Edit]:
    if old is new:
        return
    if isinstance(old, tuple):
        for name, one, other in zip(getattr(old, "_fields", range(len(old))), old, new, strict=True):
            yield from _differences(one, other, (*way, name))
    elif isinstance(old, np.ndarray):
        yield from ((way, place, new.flat[place].item()) for place in np.flatnonzero(old != new).tolist())
    elif old != new:
        yield way, None, new


def _edits(knob: Mapping[str, Any]) -> Iterator[Edit]:
    return (edit for choice in knob.values() for edit in choice["edits"])


def _place(edit: Edit) -> tuple[Any, ...]:
    return edit[:2]
