"""Small pieces of English, which every layer needs for its sentences."""

from collections.abc import Iterable, Sequence

_SPELT = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def counted(count: int, thing: str) -> str:
    """Such as "1 tie" or "1,200 ties"."""
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def spelt(count: int, thing: str = "") -> str:
    """Such as "nine", "one card" or "12 cards"."""
    text = counted(count, thing) if thing else f"{count:,}"
    return text.replace(str(count), _SPELT[count], 1) if count < len(_SPELT) else text


def joined(items: Sequence[str], word: str = "and") -> str:
    """Such as "a, b and c"."""
    return f" {word} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def first_few(things: Iterable[object], most: int = 5) -> str:
    """Such as "a, b and 7 more"."""
    items = list(map(str, things))
    return joined(items if len(items) <= most else [*items[: most - 1], f"{len(items) - most + 1:,} more"])


def capital(words: str) -> str:
    """The first letter in upper case, and the rest as it was."""
    return words[:1].upper() + words[1:]
