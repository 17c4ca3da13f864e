"""The one error and the one warning that users are meant to see, and how each front end words them."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Literal, NamedTuple, Self

_LONGEST_QUOTE = 60
_MOST_CHOICES = 12
_front_end = "python"  # of the whole process, since a new thread would not inherit a context variable
_LABELS = {
    "rivalry_kin": "Rivalry with kin",
    "rivalry_stranger": "Rivalry across",
    "nodes": "Table of agents, if separate",
    "society_attr": "Society attribute",
}


class InputError(ValueError):
    """Bad input. The message names the cause, the place and, if there is one, the nearest valid choice."""

    def __init__(self, *args: object, parameter: str | None = None) -> None:
        super().__init__(*args)
        self.parameter = parameter  # the one at fault, as Python spells it

    def after(self, place: object) -> Self:
        """The same error, with its place said first."""
        return type(self)(f"{place}: {self}", parameter=self.parameter)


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


class Advice(NamedTuple):
    """The same thing in each front end's words. In an f-string it gives those of the present one."""

    terminal: str
    python: str
    page: str

    def __str__(self) -> str:
        return getattr(self, _front_end)

    def after(self, lead: str) -> "Advice":
        """A sentence that ends with these words. Unlike an f-string, it can be a module's constant."""
        return Advice._make(f"{lead} {words}." for words in self)


@contextmanager
def worded_for(front_end: Literal["terminal", "python", "page"]) -> Iterator[None]:
    """Word the messages that are made meanwhile, on any thread, for this front end."""
    global _front_end
    before, _front_end = _front_end, front_end
    try:
        yield
    finally:
        _front_end = before


def label_of(name: str, societies: Sequence[str] = ("first society", "second society")) -> str:
    """A parameter's name as the dashboard's control shows it."""
    if name.endswith(("_a", "_b")):
        return f"{label_of(name[:-2])} ({societies[name.endswith('_b')]})"
    return _LABELS.get(name) or name.replace("_", " ").capitalize()


def called(name: str) -> Advice:
    """A parameter whose value may have come from anywhere: a flag, a file or a token."""
    return Advice(name, name, f"“{label_of(name)}”")


def option(name: str, value: str | int | None = None, quote: bool = False) -> Advice:
    """How to give a parameter, or this value of it. `quote` is for a value that is the user's own text."""
    flag, label = f"--{name.replace('_', '-')}", called(name).page
    if value is None:
        return Advice(flag, f"{name}=", label)
    shown = quoted(value) if quote else repr(value)
    return Advice(f"{flag} {shown if quote else value}", f"{name}={shown}", f"{shown} under {label}")


_COPY = "If it was cut short, copy it again whole."
COPY_WHOLE = Advice(f"{_COPY} In a shell, put it in quotes, or it is cut at &.", _COPY, _COPY)
CITE = Advice("`memetics cite`", "memetics.cite()", "“Cite this run”")
VERIFY = Advice("`memetics verify`", "memetics.verify()", "In a terminal, `memetics verify`")
GO_AHEAD = Advice("add --allow-large", "add allow_large=True", "use a terminal or Python").after(
    "To go ahead,"
)
GIVE_GRAPH = Advice(
    "Give the graph's file, or the run's record, with --graph, and any table of its agents with --nodes.",
    "Give the graph's file, or the run's record, as graph=, and any table of its agents as nodes=.",
    "Upload the graph's file on Watch first.",
)
SHARE_GRAPH = Advice(
    "To publish it so, add --share-graph. Without --graph, its claims are published as not checked.",
    "To publish it so, add share_graph=True. Without graph=, its claims are published as not checked.",
    "To publish it so, tick the box that puts your graph in the page.",
)
CHOOSE_CELL = option("cell").after("Choose it with")._replace(page="Cite that cell on the Sweeps page.")
WHOLE_SWEEP = Advice("--sample all makes", "sample='all' makes", f"{VERIFY.page} can make")
