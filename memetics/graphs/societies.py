"""Societies from an attribute of the agents."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from memetics.core.errors import Advice, InputError, called, label_of, nearest, option, quoted
from memetics.core.phrases import counted
from memetics.graphs.names import as_text, name_order, without_zero_decimals
from memetics.graphs.network import Network

LEFT_OUT = -1
_MOST_LISTED = 12
_PICK_TWO = Advice(
    *option("societies", "X,Y").after("Pick two with")[:2],
    page=f"Type two of them under “{label_of('societies')}”, with a comma between them.",
)


def society_attributes(network: Network) -> dict[str, dict[str, int]]:
    """The attributes that could give societies, each with its values and how many agents have them."""
    tallies = {
        name: _tally(values)
        for name, values in sorted(network.attributes.items())
        if name not in network.disputed
    }
    return {
        name: tally
        for name, tally in tallies.items()
        if len(tally) == 2 or (2 < len(tally) <= _MOST_LISTED and max(tally.values()) > 1)
    }


def listed(tally: Mapping[str, int]) -> str:
    """Such as "'c' (49), 'l' (43)", commonest first."""
    commonest = Counter(tally).most_common(_MOST_LISTED)
    more = f" and {len(tally) - _MOST_LISTED:,} more" if len(tally) > _MOST_LISTED else ""
    return ", ".join(f"{quoted(value)} ({count:,})" for value, count in commonest) + more


def choose_societies(
    network: Network, attribute: str, picked: str | Sequence[str] | None, notices: list[str]
) -> tuple[NDArray[np.int8], tuple[str, ...]]:
    """Each agent's society (0, 1 or LEFT_OUT), and the names of both societies, even if one is empty."""
    if not network.attributes:
        raise InputError(
            f"There is no attribute {quoted(attribute)} in {network.place}: its agents have none. "
            f"Attributes can come from a table of agents, given as {option('nodes')}."
        )
    attribute = _find(as_text(attribute), network.attributes, "attribute", f"in {network.place}")
    if attribute in network.disputed:
        raise InputError(network.disputed[attribute])
    values = _in_one_case(network.attributes[attribute], notices)
    tally = _tally(values)
    place = f"attribute {quoted(attribute)} in {network.place}"
    if picked is not None:
        names = _picked_values(picked, tally, place)
    elif len(tally) > 2:
        raise InputError(
            f"The {place} has {len(tally):,} values: {listed(tally)}. {_PICK_TWO}",
            parameter="societies",
        )
    elif missing := [name for agent, name in enumerate(network.ids) if agent not in values]:
        raise InputError(
            f"The {place} is missing for {counted(len(missing), 'agent')}, such as {quoted(min(missing))}. "
            f"Fill it in, or leave them out with {option('societies', ','.join(tally), quote=True)}."
        )
    else:
        names = tuple(tally)
    if len(names) == 1:
        notices.append(f"There is one society only, {quoted(names[0])}.")
    number = {name: society for society, name in enumerate(names)}
    society = np.full(len(network.ids), LEFT_OUT, np.int8)
    society[list(values)] = [number.get(value, LEFT_OUT) for value in values.values()]
    return society, names if len(names) == 2 else (names[0], f"not {names[0]}")


def _tally(values: Mapping[int, str]) -> dict[str, int]:
    counts = Counter(values.values())
    names = list(counts)
    return {names[position]: counts[names[position]] for position in name_order(names)}


def _in_one_case(values: dict[int, str], notices: list[str]) -> dict[int, str]:
    """Read "North" and "north" as one value, unless they are the only two."""
    tally = Counter(_tally(values))
    usual: dict[str, str] = {}
    for value, _ in tally.most_common():
        usual.setdefault(value.casefold(), value)
    if len(tally) <= 2 or len(usual) == len(tally):
        return values
    changed = sum(count for value, count in tally.items() if usual[value.casefold()] != value)
    notices.append(f"Read {counted(changed, 'value')} as the commoner spelling in another letter case.")
    return {agent: usual[value.casefold()] for agent, value in values.items()}


def _picked_values(picked: str | Sequence[str], tally: Mapping[str, int], place: str) -> tuple[str, ...]:
    words = _split(picked, tally) if isinstance(picked, str) else [as_text(word) for word in picked]
    names = tuple(_find(word, tally, "value", f"of the {place}") for word in words)
    if not 1 <= len(names) <= 2 or len(set(names)) < len(names):
        raise InputError(
            f"{called('societies')} takes two different values, with a comma between them. "
            f"The {place} has {listed(tally)}."
        )
    return names


def _split(picked: str, values: Collection[str]) -> list[str]:
    """Split "X,Y" at the comma that leaves two values, since a value may hold commas of its own."""
    parts = picked.split(",")
    for comma in range(1, len(parts)):
        pair = [as_text(",".join(parts[:comma])), as_text(",".join(parts[comma:]))]
        if all(word in values for word in pair):
            return pair
    return [as_text(picked)] if as_text(picked) in values else [as_text(part) for part in parts]


def _find(word: str, choices: Collection[str], kind: str, place: str) -> str:
    if word in choices:
        return word
    alike = [choice for choice in choices if choice.casefold() == without_zero_decimals(word).casefold()]
    if len(alike) == 1:
        return alike[0]
    near = nearest(word, choices)
    some = ", ".join(map(quoted, sorted(choices)[:_MOST_LISTED]))
    more = " and more" if len(choices) > _MOST_LISTED else ""
    advice = f"Did you mean {quoted(near)}?" if near else f"The choices are {some}{more}."
    raise InputError(f"There is no {kind} {quoted(word)} {place}. {advice}")
