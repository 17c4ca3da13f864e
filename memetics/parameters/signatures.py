"""The catalogue in a function's signature and docstring, where `help` and a notebook's completion find it."""

from collections.abc import Callable
from inspect import Parameter, cleandoc, signature
from itertools import groupby
from typing import Any, TypeVar

from memetics.parameters.catalogue import Entry, catalogue

_Function = TypeVar("_Function", bound=Callable[..., Any])


def lists_parameters(function: _Function) -> _Function:
    """Show each parameter that a function takes through its `**`. The function itself is not wrapped."""
    own = signature(function)
    *named, rest = own.parameters.values()
    entries = catalogue().values()
    listed = [
        Parameter(entry.name, Parameter.KEYWORD_ONLY, default=entry.default)
        for entry in entries
        if entry.name not in own.parameters
    ]
    function.__signature__ = own.replace(parameters=[*named, *listed, rest])  # type: ignore[attr-defined]
    groups = (
        "\n".join([f"{group}:", *map(_line, members)])
        for group, members in groupby(entries, lambda entry: entry.group)
    )
    function.__doc__ = "\n\n".join([cleandoc(function.__doc__ or ""), *groups]).lstrip()
    return function


def _line(entry: Entry) -> str:
    choices = f" Choices: {', '.join(entry.choices)}." if entry.choices else ""
    return f"    {entry.name}: {entry.help}{choices}"
