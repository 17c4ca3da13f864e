"""`memetics graph`: how a graph file is read."""

from typing import Any

import click

from memetics.cli.output import json_option, print_json, print_notices
from memetics.core.errors import quoted
from memetics.core.inputs import HIGHEST_SEED
from memetics.core.phrases import counted
from memetics.graphs.layouts import LAYOUTS


@click.command("graph")
@click.argument("file")
@click.option(
    "--society-attr", metavar="NAME", help="The attribute of the agents that gives their societies."
)
@click.option("--societies", metavar="X,Y", help="Two of that attribute's values. Other agents are left out.")
@click.option("--nodes", metavar="FILE", help="A table of the agents and their attributes.")
@click.option("--columns", metavar="X,Y", help="The two columns that are tied, by title or by number from 1.")
@click.option("--read-as", metavar="NAME", help=f"What the table is: {', '.join(LAYOUTS)}.")
@click.option(
    "--seed",
    type=click.IntRange(0, HIGHEST_SEED),
    metavar="N",
    default=0,
    show_default=True,
    help="The seed of the bisection that makes the societies when no attribute does.",
)
@json_option
def command(file: str, seed: int, as_json: bool, **how: str | None) -> None:
    """Say how a graph file is read, before you run on it.

    FILE is an edge list, a contact list, an adjacency list or a matrix, as text, CSV or Excel. Or it is
    GraphML, GEXF, GML, Pajek, JSON, Matrix Market, UCINET DL, DOT, GDF, VNA or SIF. It may be zipped.
    """
    from memetics.graphs.summary import summarise_file

    summary = summarise_file(file, seed=seed, **how)
    if as_json:
        print_json(summary)
        return
    print_notices(summary["notices"])
    _print_summary(summary, seed)


def _print_summary(summary: dict[str, Any], seed: int) -> None:
    from memetics.graphs.societies import listed

    agents, ties = summary["agents"], summary["ties"]
    origin = f"a bisection with seed {seed}" if summary["bisected"] else "the attribute"
    sizes = " and ".join(f"{quoted(name)} ({size:,})" for name, size in summary["societies"].items())
    click.echo(
        f"{counted(agents, 'agent')} and {counted(ties, 'tie')}, a mean degree of {2 * ties / agents:.1f}."
    )
    click.echo(f"Societies, from {origin}: {sizes}.")
    click.echo(f"Mixing, the share of ties that cross between them: {summary['mixing']:.3f}.")
    if summary["bisected"] and summary["attributes"]:
        click.echo("With --society-attr, the societies could come from:")
        for name, tally in summary["attributes"].items():
            click.echo(f"  {quoted(name)}: {listed(tally)}")
