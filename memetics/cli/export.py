"""`memetics export`: a run or a sweep as a figure, or a run as an animation, a page, a table or a graph."""

from typing import Any

import click

from memetics.cli.output import json_option, print_result, progress_bar
from memetics.core.errors import InputError


@click.command("export")
@click.argument("run")
@click.option(
    "--to", required=True, metavar="FILE", help="It ends in png, svg, pdf, gif, html, csv, graphml or gexf."
)
@click.option(
    "--figure",
    metavar="NAME",
    help="overview (default), measures, societies, memes, graph or spread. "
    "For a sweep: curves, phases, effects or sensitivity.",
)
@click.option(
    "--measures",
    metavar="A,B",
    help="Measures or memes for a single panel, such as cooperation_within,guard/kin.",
)
@click.option("--along", metavar="NAME", help="For a sweep's single panel: the parameter on its axis.")
@click.option("--table", metavar="NAME", help="For csv: steps (default), memes, agents, ties or invented.")
@click.option(
    "--step", type=int, metavar="N", help="The step of a graph, by default the last; or a table's only step."
)
@click.option("--locus", metavar="NAME", help="The locus whose memes colour the agents.")
@click.option(
    "--audience",
    metavar="kin|stranger",
    help="Whom those memes are for. [default kin, stranger in chess, or where an invented meme peaked]",
)
@click.option("--dpi", type=int, metavar="N", help="Dots an inch. [default 300, and 100 for gif]")
@click.option("--graph", metavar="FILE", help="The graph of a token that was run on its author's own.")
@click.option("--nodes", metavar="FILE", help="That graph's table of agents.")
@click.option("--allow-large", is_flag=True, help="Go ahead with a token that asks for a huge run.")
@json_option
def command(
    run: str,
    to: str,
    along: str | None,
    graph: str | None,
    nodes: str | None,
    allow_large: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Save a run as a figure, GIF, web page, table or graph, or a sweep as a figure.

    RUN is a record's folder, its id, a token (in quotes), which is run again, or a sweep's folder.
    """
    from memetics.runs.resolve import is_sweep, record_for
    from memetics.viz.figures.exports import alt_text, check_export, export

    if is_sweep(run):
        from memetics.sweeps.exports import export_sweep
        from memetics.sweeps.results import load_sweep

        sweep = load_sweep(run)
        path, figure = export_sweep(sweep.plot, to, along=along, graph=graph, nodes=nodes, **options)
        facts = {"id": sweep.digest, "token": sweep.token, "alt": figure.alt}
    elif along is not None:
        raise InputError("--along is for a sweep. A run is drawn along its steps.")
    else:
        check_export(to, **options)
        with progress_bar("Steps") as progress:
            record = record_for(run, allow_large, graph, nodes, progress)
        path = export(record, to, **options)
        facts = {"id": record.id, "token": record.token, "alt": alt_text(record, options["measures"])}
    print_result(as_json, {"file": str(path), "bytes": path.stat().st_size, **facts}, f"Wrote {path}")
