"""The graph with its memes, for networkx and Gephi."""

import io
import math
from typing import Any
from xml.etree.ElementTree import SubElement

import networkx as nx
from networkx.readwrite.gexf import GEXFWriter

from memetics.parameters.schema import SOCIETIES
from memetics.records.parquet_tables import strategies_in_words, strategy_columns
from memetics.records.queries import Slot, meme_numbers, memes_held, snapshot_at, with_inventions
from memetics.records.record import AUDIENCES, Record, Snapshot
from memetics.records.wording import caveats, printable
from memetics.viz.layout import positions
from memetics.viz.palette import meme_colour

_DOT = 10.0  # Gephi's usual size of a node


def graph_with_memes(record: Record, step: int | None = None) -> nx.Graph:
    """Nodes are the agents' numbers. Each has its name, society, strategies, memes, payoff and zealotry."""
    snapshot, graph, games = snapshot_at(record, step), record.graph, record.parameters.games
    assert graph.society is not None
    societies = [printable(name) for name in record.names]
    columns: dict[str, list[Any]] = {
        "label": [printable(graph.name_of(agent)) for agent in range(graph.agents)],
        "society": [SOCIETIES[side] for side in graph.society.tolist()],
        "society_name": [societies[side] for side in graph.society.tolist()],
    }
    for name, number, audience in strategy_columns(games):
        game = games[number]
        places, words = strategies_in_words(game, snapshot.memes[:, number, audience])
        columns[printable(name)] = [words[place] for place in places.tolist()]
        for locus in game.loci:
            slot = with_inventions(record, Slot(game, locus, AUDIENCES[audience]))
            held, column = memes_held(record, slot, snapshot).tolist(), printable(f"{name}_{locus.name}")
            columns[column] = [slot.locus.memes[place].label for place in held]
            if locus.memes[-1].gathers:
                columns[f"{column}_rule"] = _rules(record, slot, snapshot)
    columns["zealot"] = snapshot.zealot.tolist()

    result = nx.Graph(token=record.token, step=snapshot.step)
    if caveat := " ".join(caveats(record)):
        result.graph["caveat"] = caveat
    for agent, payoff in enumerate(snapshot.payoff.tolist()):
        result.add_node(agent, **{name: values[agent] for name, values in columns.items()})
        if not math.isnan(payoff):
            result.nodes[agent]["payoff"] = payoff
    result.add_edges_from(record.ties_at(snapshot.step).tolist())
    return result


def _rules(record: Record, slot: Slot, snapshot: Snapshot) -> list[str]:
    """Each agent's own rule, also where its meme is among "other"."""
    numbers = meme_numbers(record, slot, snapshot).tolist()
    rules = {number: str(slot.meme(number).sentence or "") for number in set(numbers)}
    return [rules[number] for number in numbers]


def graph_bytes(record: Record, slot: Slot, ending: str, step: int | None = None) -> bytes:
    """A GraphML or GEXF file, with the agents placed and coloured as in the figures."""
    graph, slot = graph_with_memes(record, step), with_inventions(record, slot)
    places = (positions(record.graph, record.parameters) - 0.5) * 5 * _DOT * math.sqrt(len(graph))
    colours = [bytes.fromhex(meme_colour(slot.game, name)[1:]) for name in slot.locus.names]
    held = memes_held(record, slot, snapshot_at(record, step))
    for agent, (x, y) in enumerate(places.astype(float).round(2).tolist()):
        colour = dict(zip("rgb", colours[held[agent]], strict=True))
        if ending == "gexf":
            look = {"viz": {"color": colour, "position": {"x": x, "y": y, "z": 0.0}, "size": _DOT}}
        else:
            look = {**colour, "x": x, "y": y, "size": _DOT}  # type: ignore[dict-item]
        graph.nodes[agent].update(look)
    buffer = io.BytesIO()
    if ending == "gexf":
        description = " ".join([f"Step {graph.graph['step']} of {record.token}", *caveats(record)])
        _gexf_writer(graph, description).write(buffer)
    else:
        nx.write_graphml_xml(graph, buffer, named_key_ids=True)
    return buffer.getvalue()


def _gexf_writer(graph: nx.Graph, description: str) -> GEXFWriter:
    """networkx writes no description, and gives the graph a name, which the schema forbids."""
    writer = GEXFWriter(graph)
    SubElement(writer.xml.find("meta"), "description").text = description
    writer.graph_element.attrib.pop("name", None)
    return writer
