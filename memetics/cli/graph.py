"""`memetics graph`: how a graph file is read."""

from collections.abc import Iterator
from typing import Any

import click

from memetics.cli.output import json_option, print_notices, print_result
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
    print_notices(() if as_json else summary["notices"])
    print_result(as_json, summary, *_report(summary, seed))


def _report(summary: dict[str, Any], seed: int) -> Iterator[str]:
    from memetics.graphs.societies import listed

    agents, ties = summary["agents"], summary["ties"]
    origin = f"a bisection with seed {seed}" if summary["bisected"] else "the attribute"
    sizes = " and ".join(f"{quoted(name)} ({size:,})" for name, size in summary["societies"].items())
    yield f"{counted(agents, 'agent')} and {counted(ties, 'tie')}, a mean degree of {2 * ties / agents:.1f}."
    yield f"Societies, from {origin}: {sizes}."
    yield f"Mixing, the share of ties that cross between them: {summary['mixing']:.3f}."
    if summary["bisected"] and summary["attributes"]:
        yield "With --society-attr, the societies could come from:"
        for name, tally in summary["attributes"].items():
            yield f"  {quoted(name)}: {listed(tally)}"
