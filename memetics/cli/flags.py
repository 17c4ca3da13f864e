"""The flags that commands share. A parameter's is made from the schema, which checks its value."""

from collections.abc import Callable, Mapping
from itertools import groupby
from typing import Any

import click

from memetics.core.errors import InputError
from memetics.games.interface import Game
from memetics.games.variants import house_rules_of
from memetics.parameters.catalogue import Entry, catalogue, checked
from memetics.parameters.values import as_text

_LISTS = ("events", "memes")
_METAVARS = {"whole": "N", "real": "X", "switch": "on|off", "choice": "NAME", "text": "TEXT"}

threads_option = click.option(
    "--threads", type=int, metavar="N", help="Threads to use. It changes no result."
)
seed_option = click.option("--seed", type=int, help="Repeats a result. Without it one is drawn, and printed.")
slip_option = click.option(
    "--slip", type=float, default=0.0, help="The chance that a Cover lands the wrong way up."
)
_RERUN_OPTIONS = (
    click.option(
        "--graph",
        multiple=True,
        metavar="FILE",
        help="The graph file, or the record, of a run on your own graph. May be repeated.",
    ),
    click.option("--nodes", metavar="FILE", help="The table of nodes that goes with that graph file."),
    click.option("--allow-large", is_flag=True, help="Go ahead even if it would take very long."),
)


class WithParameters(click.Command):
    """A command that takes every parameter as a flag. Its function passes `**flags` to `given`."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        taken = {parameter.name for parameter in self.params}
        self.entries = [entry for entry in catalogue().values() if entry.name not in taken]
        for entry in self.entries:
            bare = {"is_flag": False, "flag_value": "on"} if entry.kind == "switch" else {}
            self.params.append(click.Option([entry.flag], multiple=True, hidden=True, **bare))  # type: ignore[arg-type]
            if entry.kind == "switch":
                self.params.append(click.Option([f"--no-{entry.flag[2:]}"], is_flag=True, hidden=True))

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_options(ctx, formatter)
        for group, entries in groupby(self.entries, lambda entry: entry.group):
            with formatter.section(group):
                formatter.write_dl(
                    [(f"{entry.flag} {_METAVARS[entry.kind]}", _help(entry)) for entry in entries]
                )


def rerun_options(function: Callable[..., Any]) -> Callable[..., Any]:
    """Adds `graph`, `nodes` and `allow_large`, for a command that may have to make a cited run again."""
    for option in reversed(_RERUN_OPTIONS):
        function = option(function)
    return function


def variant_options(*games: Game) -> Callable[[Any], Any]:
    """`--memes`, and a flag for each house rule of these games.

    The command's function gets those that were typed as `variant`, ready for `variant_of(game, **variant)`.
    """
    names = ["memes", *dict.fromkeys(name for game in games for name in house_rules_of(game))]

    def keep(ctx: click.Context, flag: click.Parameter, typed: tuple[str, ...]) -> None:
        values = given({str(flag.name): typed})
        read = {name: getattr(checked(**values), name) for name in values}
        ctx.params.setdefault("variant", {}).update(read)

    def decorate(function: Any) -> Any:
        for entry in map(catalogue().__getitem__, reversed(names)):
            shown: dict[str, Any] = {"metavar": _METAVARS[entry.kind], "help": _help(entry)}
            function = click.option(entry.flag, multiple=True, expose_value=False, callback=keep, **shown)(
                function
            )
        return function

    return decorate


def memes_by_locus(game: Game) -> str:
    """A paragraph of help, with a line for each locus. Its first line keeps click from wrapping it."""
    return "\n".join(["\b", *(f"{locus.name}: {', '.join(locus.names)}" for locus in game.loci)])


def given(flags: Mapping[str, Any]) -> dict[str, Any]:
    """The parameters whose flags were typed. `--events` and `--memes` may be repeated, and no other flag."""
    values = {}
    for name, entry in catalogue().items():
        typed = [*flags.get(name, ()), *(["off"] if flags.get(f"no_{name}") else [])]
        if len(set(typed)) > 1 and name not in _LISTS:
            raise InputError(f"{entry.flag} is given twice, with different values.")
        if typed:
            values[name] = ";".join(typed) if name in _LISTS else typed[0]
    return values


def _help(entry: Entry) -> str:
    notes = [", ".join(entry.choices)] if entry.choices else []
    if entry.kind == "real":
        notes.append(f"{entry.lowest:,.0f} to {entry.highest:,.0f}")
    if entry.default not in (None, ()):
        notes.append(f"default {as_text(entry.default)}")
    return entry.help + (f" [{'; '.join(notes)}]" if notes else "")
