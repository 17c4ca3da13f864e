"""`memetics cite`: a citation that a reader can check."""

from typing import Any

import click

from memetics.cli.flags import rerun_options, variant_options
from memetics.cli.output import json_option, print_json, print_notices, progress_bar
from memetics.core.errors import InputError, option
from memetics.games.faspeel.game import FASPEEL

_CLAIMS = """\b
A claim is SUBJECT@WHEN:
  cooperation@160          a measure at a step (or @end)
  guard/kin@end            a meme's share; /a or /b for one society, /kin or /stranger for one audience
                           (with neither, the two audiences are averaged)
  cooperation@450-500      a mean over steps (@mean: the whole run; @late: its last tenth)
  deception@peak           also @low, @peak-step, @low-step, and in a window, @low:100-200
With --duel it is one of the duel's means, such as win_a. --memes and house rules are for --duel.
"""


@click.command(epilog=_CLAIMS)
@click.argument("run", required=False)
@click.option("--style", metavar="NAME", help="markdown (default), link, html, apa, bibtex or csl.")
@click.option(
    "--to", metavar="FILE", help="Write it to this file, in the style of its ending. An older file is kept."
)
@click.option(
    "--claim", "claims", multiple=True, metavar="MEASURE@STEP", help="State this value. May be repeated."
)
@click.option("--decimals", type=int, metavar="N", help="Write claims to so many decimals.")
@click.option("--versus", metavar="RUN", help="Claim how this second run, or cell, differs from the first.")
@click.option("--replicates", type=int, metavar="N", help="Claim the mean over N seeds, with its interval.")
@click.option(
    "--cell", "cells", multiple=True, metavar="NAME=VALUE", help="Cite the mean of this cell of a sweep."
)
@click.option("--duel", nargs=2, metavar="A B", help="Cite a duel of two strategies, in place of a run.")
@click.option("--rounds", type=int, metavar="N", help="Play the duel. Without this it is exact.")
@click.option("--seed", type=int, metavar="S", help="The seed of a played duel.")
@click.option("--slip", type=float, metavar="X", help="The chance, in the duel, that a Cover slips.")
@variant_options(FASPEEL)
@rerun_options
@json_option
def command(
    run: str | None,
    style: str | None,
    to: str | None,
    claims: tuple[str, ...],
    cells: tuple[str, ...],
    duel: tuple[str, str] | None,
    rounds: int | None,
    seed: int | None,
    slip: float | None,
    as_json: bool,
    variant: dict[str, Any],
    **options: Any,
) -> None:
    """Write a citation of a run, a comparison, a duel or a sweep.

    RUN is a record's folder, its id, a token (in quotes) or a sweep's folder.
    """
    from memetics.citations.citing import citation
    from memetics.parameters.tokens import read_parts
    from memetics.records.citation_files import check_citation_file, save_citation, usual_style
    from memetics.records.citation_formats import read_style

    path = None if to is None else check_citation_file(to)
    style = usual_style(path) if style is None else read_style(style)
    if (run is None) == (duel is None):
        raise InputError("Give either a run (a record's folder, its id or its token) or --duel A B.")
    if not duel and (rounds, seed, slip) != (None, None, None):
        raise InputError("--rounds, --seed and --slip go only with --duel.")
    if variant and not duel:
        raise InputError(f"{option(next(iter(variant)))} goes only with --duel. A run brings its own.")
    source = _duel(*duel, rounds, seed, slip or 0.0, variant) if duel else run
    with progress_bar("Steps") as progress:
        cited = citation(source, claims, cell=",".join(cells) or None, progress=progress, **options)
    text = cited.linked_html() if (style, usual_style(path)) == ("link", "html") else cited.written(style)
    kept = save_citation(text, path) if path else None
    print_notices(cited.hints)
    if kept:
        print_notices([f"{path} held something else, which is kept as {kept}."])
    if as_json:
        facts = {"sentence": cited.finding or None, "claims": read_parts(cited.token).claims}
        files = {"file": str(path), "kept": kept and str(kept)} if path else {}
        print_json({"citation": text, "style": style, "token": cited.token, **facts, **files})
    else:
        click.echo(f"Wrote {path}" if path else text)


def _duel(a: str, b: str, rounds: int | None, seed: int | None, slip: float, variant: dict[str, Any]) -> Any:
    from memetics.games.faspeel.duels import duel

    if rounds is None and seed is not None:
        raise InputError("An exact duel has no seed. To play one, give --rounds too.")
    return duel(a, b, 1 if rounds is None else rounds, seed, rounds is None, slip, **variant)
