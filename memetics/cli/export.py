"""`memetics export`: a run as a figure, an animation, a web page, a table or a graph."""

from typing import Any

import click

from memetics.cli.output import json_option, print_result, progress_bar


@click.command("export")
@click.argument("run")
@click.option(
    "--to", required=True, metavar="FILE", help="It ends in png, svg, pdf, gif, html, csv, graphml or gexf."
)
@click.option(
    "--figure", metavar="NAME", help="overview (default), measures, societies, memes, graph or spread."
)
@click.option("--table", metavar="NAME", help="For csv: steps (default), memes, agents or ties.")
@click.option(
    "--step", type=int, metavar="N", help="The step of a graph, by default the last; or a table's only step."
)
@click.option("--locus", metavar="NAME", help="The locus whose memes colour the agents.")
@click.option("--audience", metavar="kin|stranger", help="Whose games those memes are for. [default kin]")
@click.option("--dpi", type=int, metavar="N", help="Dots an inch. [default 300, and 100 for gif]")
@click.option("--graph", metavar="FILE", help="The graph of a token that was run on its author's own.")
@click.option("--nodes", metavar="FILE", help="That graph's table of agents.")
@click.option("--allow-large", is_flag=True, help="Go ahead with a token that asks for a huge run.")
@json_option
def command(
    run: str,
    to: str,
    graph: str | None,
    nodes: str | None,
    allow_large: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Save a run as a figure, GIF, web page, table or graph.

    RUN is a record's folder, its id, or a token (in quotes), which is run again.
    """
    from memetics.runs.resolve import record_for
    from memetics.viz.figures.exports import alt_text, check_export, export

    check_export(to, **options)
    with progress_bar("Steps") as progress:
        record = record_for(run, allow_large, graph, nodes, progress)
    path = export(record, to, **options)
    facts = {"file": str(path), "bytes": path.stat().st_size, "id": record.id, "token": record.token}
    print_result(as_json, facts | {"alt": alt_text(record)} if as_json else {}, f"Wrote {path}")
