"""Writes the pages that are made from the code: `uv run python docs/generate.py`."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path

import click

from memetics.cli import memetics
from memetics.games import built_in_games, games_named
from memetics.games.interface import Game
from memetics.parameters.catalogue import Entry, catalogue
from memetics.parameters.presets import SCENARIOS
from memetics.parameters.values import as_text
from memetics.viz.glossary import GENERAL, game_terms

NOTE = "<!-- Made by docs/generate.py. Edit the source, not this page. -->"
# Options that many commands have, which the table of commands leaves to one sentence.
SHARED_OPTIONS = ("--json", "--allow-large", "--graph", "--nodes", "--memes")
HOUSE_RULES = tuple(
    f"--{entry.name.replace('_', '-')}" for entry in catalogue().values() if entry.group == "House rules"
)


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    cells = [header, ["---"] * len(header), *rows]
    escaped = ([cell.replace("|", "\\|").replace("<id>", "&lt;id&gt;") for cell in row] for row in cells)
    return "\n".join(f"| {' | '.join(row)} |" for row in escaped)


def allowed(entry: Entry) -> str:
    if entry.only_numbers:
        return ", ".join(map(str, entry.only_numbers))
    if entry.kind in ("whole", "real"):
        return f"{entry.lowest:,.0f} to {entry.highest:,.0f}"
    return "on, off" if entry.kind == "switch" else ", ".join(entry.choices)


def commands(group: click.Group, name: str) -> Iterator[tuple[str, str, str]]:
    context = click.Context(group)
    for word in group.list_commands(context):
        command = group.get_command(context, word)
        assert command is not None
        if isinstance(command, click.Group):
            yield from commands(command, f"{name} {word}")
            continue
        arguments = [p.make_metavar(context) for p in command.params if isinstance(p, click.Argument)]
        flags = [p.opts[0] for p in command.params if isinstance(p, click.Option) and not p.hidden]
        options = [f"`{flag}`" for flag in flags if flag not in SHARED_OPTIONS + HOUSE_RULES]
        yield f"`{' '.join([name, word, *arguments])}`", command.get_short_help_str(200), " ".join(options)


def reference() -> list[str]:
    parts = [
        "# Reference",
        "## Commands",
        "`--help` after a command explains all its options. The table leaves out those that many share: "
        f"{', '.join(f'`{flag}`' for flag in SHARED_OPTIONS)} and the [house rules](#house-rules). "
        "`--json` leaves stdout to a single JSON object. "
        "The exit code is 0 when done, 1 if a check or a run failed, 2 for bad input, and 130 after Ctrl-C.",
        table(("Command", "Does", "Options"), commands(memetics, "memetics")),
        "## Named scenarios",
        table(
            ("Name", "A typical run", "Differs from the defaults in"),
            [
                (
                    f"`{s.name}`",
                    s.about,
                    " ".join(f"`{key}={as_text(value)}`" for key, value in s.values.items()),
                )
                for s in SCENARIOS.values()
            ],
        ),
        "## Parameters",
        "The names are the same in Python, scenario files and the dashboard. As flags they take hyphens: "
        "`--rivalry-kin 0.2`. [The model](../explanation/model.md) says exactly what they do.",
    ]
    for group, entries in groupby(catalogue().values(), lambda entry: entry.group):
        rows = [(f"`{entry.name}`", as_text(entry.default), allowed(entry), entry.help) for entry in entries]
        parts += [f"### {group}", table(("Name", "Default", "Allowed", "Meaning"), rows)]
    return parts


def words_and_measures(game: Game) -> list[tuple[str, str]]:
    return game_terms(game)[: 1 + len(game.words) + len(game.measures)]


def own_terms(game: Game) -> list[tuple[str, str]]:
    """Without its loci and memes, which its own page has, or the terms of the game that it borrows from."""
    borrowed = game_terms(games_named(game.borrows)[0]) if game.borrows else []
    return [term for term in words_and_measures(game) if term not in borrowed]


def glossary() -> list[str]:
    sections = {"Societies and runs": list(GENERAL.items())} | {
        g.title: own_terms(g) for g in built_in_games()
    }
    parts = [
        "# Glossary",
        "The dashboard shows these sentences on hover. Parameters are in the [reference](reference.md), and "
        "memes on the pages of [Faspeel](faspeel.md#the-memes) and [Fysigunkus](fysigunkus.md#memes).",
    ]
    for title, terms in sections.items():
        parts += [f"## {title}", table(("Term", "Meaning"), terms)]
    return parts


def pages() -> dict[str, str]:
    """Each page's path in docs/, and text."""
    return {
        f"reference/{page.__name__}.md": "\n\n".join([NOTE, *page()]) + "\n" for page in (reference, glossary)
    }


if __name__ == "__main__":
    for file, text in pages().items():
        (Path(__file__).parent / file).write_text(text, encoding="utf-8", newline="\n")
