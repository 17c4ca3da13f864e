"""The one error and the one warning that users are meant to see, and helpers for wording them."""

from collections.abc import Iterable
from difflib import get_close_matches

_LONGEST_QUOTE = 60
_MOST_CHOICES = 12


class InputError(ValueError):
    """Bad input. The message names the cause, the place and, if there is one, the nearest valid choice."""


class Notice(UserWarning):
    """Something was ignored or changed, or is not as it was saved."""


def quoted(value: object) -> str:
    """A user's value, cut short and with control characters made visible."""
    text = str(value)
    return repr(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…")


def nearest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that `word` most looks like, if any does."""
    by_lower_case = {choice.lower(): choice for choice in choices}
    matches = get_close_matches(word[:_LONGEST_QUOTE].lower(), by_lower_case, n=1, cutoff=0.6)
    return by_lower_case[matches[0]] if matches else None


def suggestion(word: str, choices: Iterable[str]) -> str:
    """A sentence that offers the nearest choice, or lists the choices when none is near."""
    choices = list(choices)
    if match := nearest(word, choices):
        return f"Did you mean {quoted(match)}?"
    more = f" and {len(choices) - _MOST_CHOICES} more" if len(choices) > _MOST_CHOICES else ""
    return f"The choices are {', '.join(choices[:_MOST_CHOICES])}{more}."


def unknown(kind: str, word: object, choices: Iterable[str], place: str = "") -> InputError:
    """The error for a misspelt name, such as `unknown("meme", "blufff", memes, "in start")`."""
    where = f" {place}" if place else ""
    return InputError(f"There is no {kind} {quoted(word)}{where}. {suggestion(str(word), choices)}")
