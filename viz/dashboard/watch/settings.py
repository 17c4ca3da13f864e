"""Controls made from the catalogue of parameters, and the parameters made from what was typed in them."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from memetics.core.errors import InputError, label_of, unknown
from memetics.core.phrases import joined
from memetics.games import CHOICES, games_named
from memetics.games.language.definitions import Definition, read_definitions, write_definitions
from memetics.parameters.catalogue import Entry, catalogue
from memetics.parameters.schema import Parameters
from memetics.parameters.sources import HOW_TO_READ
from memetics.parameters.values import as_text
from memetics.viz.dashboard.kit import Field

MAIN = (
    "game",
    "board",
    "solidarity",
    "seed",
    "agents",
    "rivalry_kin",
    "rivalry_stranger",
    "mixing",
    "mutation",
    "invention",
)
_OWN_GRAPH = "your own"
_OF_A_FAMILY = ("start", "start_a", "start_b", "pool", "conditions")


def text_of(parameters: Parameters, name: str) -> str:
    """A value as it is typed. A shorthand has one only if all that it stands for agree."""
    if parts := catalogue()[name].sets:
        texts = {text_of(parameters, part) for part in parts}
        return texts.pop() if len(texts) == 1 else ""
    value = getattr(parameters, name)
    if name == "graph" and not isinstance(value, str):
        return _OWN_GRAPH
    return as_text(value)


def help_of(entry: Entry, societies: Sequence[str]) -> str:
    """A parameter's line of help, with the societies by their names."""
    text = entry.help.replace("societies a and b", "the two societies")
    return re.sub(r"society ([ab])\b", lambda match: societies[match[1] == "b"], text)


def listed_values(entry: Entry) -> tuple[str, ...]:
    """All that a parameter can be, if it has no range."""
    return entry.choices or tuple(map(str, entry.only_numbers))


def control_for(entry: Entry, value: str, societies: Sequence[str], **more: Any) -> Field:
    """The control of one parameter."""
    is_share = entry.kind == "real" and (entry.lowest, entry.highest) == (0, 1)
    label = {"game": _game_title, "board": lambda size: f"{size} × {size}"}.get(entry.name, str)
    listed = listed_values(entry)
    choices = tuple((each, label(each)) for each in dict.fromkeys((*listed, value)) if listed)
    kind = "share" if is_share else "choice" if choices else "switch" if entry.kind == "switch" else "text"
    return Field(
        entry.name, label_of(entry.name, societies), kind, value, help_of(entry, societies), choices, **more
    )


def controls(parameters: Parameters, edits: Mapping[str, str], societies: Sequence[str]) -> list[Field]:
    """The main controls, then the rest in their groups. Those that have no effect are hidden."""
    ignored = parameters.ignored()
    with suppress(InputError):
        ignored = edited(parameters, edits).ignored()
    stated = parameters.stated()
    names = [name for name in dict.fromkeys((*MAIN, *catalogue())) if _has_control(name)]
    return [
        control_for(
            catalogue()[name],
            edits.get(name, text_of(parameters, name)),
            societies,
            placeholder=as_text(stated.get(_in_place_of(name))),
            fold="" if name in MAIN else catalogue()[name].group,
            hidden=name in ignored,
        )
        for name in names
    ]


def real_edits(parameters: Parameters, edits: Mapping[str, str]) -> dict[str, str]:
    """The edits that differ from the parameters."""
    for name in edits:
        if not _has_control(name):
            raise unknown("control", name, filter(_has_control, catalogue()))
    return {name: text for name, text in edits.items() if text != text_of(parameters, name)}


def edited(parameters: Parameters, edits: Mapping[str, str]) -> Parameters:
    """The parameters with a visitor's edits. No edit can name a file."""
    changes: dict[str, Any] = real_edits(parameters, edits)
    if "seed" in changes and not changes["seed"].strip():
        raise InputError("The seed is empty. Type a whole number, such as 7, or press New seed.")
    left_behind = [*HOW_TO_READ] if "graph" in changes else []
    if "game" in changes:
        is_akin = _families(changes["game"]) == _families(parameters.game)
        left_behind += ["events", *(() if is_akin else _OF_A_FAMILY)]
        changes["memes"] = write_definitions(_memes_for(changes["game"], parameters))
    result = parameters.changed(**{**dict.fromkeys(left_behind), **changes})
    if isinstance(result.graph, Path):
        raise unknown("graph family", changes["graph"], catalogue()["graph"].choices)
    return result.effective()


def memes_left_behind(parameters: Parameters, edits: Mapping[str, str]) -> list[str]:
    """The user's memes that the edits' game cannot take, each in quotes."""
    kept = _memes_for(edits.get("game", parameters.game), parameters)
    return [f"“{meme.name}”" for meme in read_definitions(parameters.memes) if meme not in kept]


def _memes_for(game: str, parameters: Parameters) -> list[Definition]:
    return [meme for meme in read_definitions(parameters.memes) if meme.game in _families(game)]


def _families(choice: str) -> list[str]:
    return [game.family for game in games_named(choice)] if choice in CHOICES else []


def _game_title(choice: str) -> str:
    return joined([game.title for game in games_named(choice)]) if choice in CHOICES else choice


def _in_place_of(name: str) -> str:
    """The parameter whose value holds while this one is empty."""
    return name[:-2] if name.endswith(("_a", "_b")) else name if name in ("start", "degree") else ""


def _has_control(name: str) -> bool:
    """How a file is read comes with its upload, `nodes` is a path, and events and memes have their panels."""
    return (
        name in catalogue() and not catalogue()[name].sets and name not in (*HOW_TO_READ, "events", "memes")
    )
