"""TOML files of settings, as people save them."""

import re
import tomllib
from pathlib import Path
from typing import Any

from memetics.core.errors import InputError, quoted
from memetics.core.text import decode
from memetics.parameters.catalogue import catalogue
from memetics.parameters.values import tidy_keys

LARGEST_FILE = 2_000_000  # bytes

_HINTS = (
    (r"[“”‘’]", 'Use straight quotes (") and not curly ones.'),
    (r"=\s*-?\d+,\d+\s*(#|$)", "Write a decimal with a point, as in 0.25."),
    (r"=\s*-?\.\d", "Put a 0 before the decimal point, as in 0.25."),
    (r"=\s*(True|False|TRUE|FALSE)\b", "Write true and false in lower case."),
    (r'=\s*".*\\', "Write a path with forward slashes, or in single quotes."),
    (r"=\s*[^\s\d\"'\[{+-]|=\s*\d+[,:/]", 'Put text in quotes, as in graph = "ring".'),
    (r"^[^=\[]*$", "A line must be name = value, or start with # if it is a comment."),
)


def read_toml(path: Path) -> dict[str, Any]:
    """A file's table, with its top-level keys as the schema spells them."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"{path} cannot be read: {getattr(error, 'strerror', None) or error}.") from None
    if len(data) > LARGEST_FILE:
        raise InputError(
            f"{path} is larger than {LARGEST_FILE // 10**6} MB, the limit for a file of settings."
        )
    text = decode(data, path).replace("\N{NO-BREAK SPACE}", " ")
    try:
        return _with_memes_checked(tidy_keys(tomllib.loads(text)))
    except tomllib.TOMLDecodeError as error:
        raise InputError(_explained(str(error), text, path)) from None
    except InputError as error:
        raise error.after(path) from None
    except (RecursionError, ValueError):
        raise InputError(f"{path} has a number that is too long, or brackets that nest too deeply.") from None


def _with_memes_checked(table: dict[str, Any]) -> dict[str, Any]:
    """TOML takes every line below `[memes]` for a part of it, where a reader sees another setting."""
    memes = table.get("memes")
    for key, value in tidy_keys(memes).items() if isinstance(memes, dict) else ():
        if key in catalogue() or not isinstance(value, str):
            raise InputError(
                f"{quoted(key)} is under [memes], where each line is a meme's own name and its rule in "
                "quotes. If it is a setting, move it above the first [table]."
            )
    return table


def _explained(complaint: str, text: str, place: Path) -> str:
    lines = text.rstrip().split("\n")
    cause, _, position = complaint.rpartition(" (at ")
    found = re.match(r"line (\d+)", position)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    line = lines[number - 1].strip()
    hints = (hint for pattern, hint in _HINTS if re.search(pattern, line[:1000]))
    hint = "It is given twice." if "overwrite" in cause else next(hints, f"{cause}.")
    return f"{place}, line {number}: {quoted(line)} cannot be read. {hint}"
