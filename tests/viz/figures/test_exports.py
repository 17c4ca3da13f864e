import io
import zipfile
from xml.etree import ElementTree

import networkx as nx
import pandas as pd
import pytest
from PIL import Image, ImageColor

import memetics
from memetics.records.folder import edited_files
from memetics.viz.figures.exports import export_bytes, record_zip
from memetics.viz.figures.metadata import token_in
from memetics.viz.palette import meme_colour

SCRIPT = "</script><img src=x onerror=hit=1>"


@pytest.fixture(scope="module")
def run():
    graph = nx.relabel_nodes(nx.circulant_graph(20, [1, 2]), {0: SCRIPT, 1: "=1+1", 2: "Zoë\x01", 3: "<!--"})
    nx.set_node_attributes(graph, {node: SCRIPT if n < 10 else "$b" for n, node in enumerate(graph)}, "side")
    events = "2:plant=edge/bluff/believe:count=5:zealots"
    return memetics.run(
        graph=graph, society_attr="side", seed=1, steps=5, shunning=1, mutation=0, events=events
    )


def test_a_gif_has_a_frame_for_each_step_in_the_memes_colours(run, tmp_path):
    path = run.export(tmp_path / "spread.gif", locus="signal", dpi=50)
    assert token_in(path) == [run.token]
    bluff, painted = ImageColor.getrgb(meme_colour(memetics.FASPEEL, "bluff")), []
    with Image.open(path) as gif:
        for frame in range(gif.n_frames):
            gif.seek(frame)
            painted.append(sum(count for count, colour in gif.convert("RGB").getcolors() if colour == bluff))
    assert len(painted) == 6 and painted[2] > painted[1] + 100


@pytest.mark.parametrize(("ending", "read"), [("graphml", nx.read_graphml), ("gexf", nx.read_gexf)])
def test_a_graph_file_has_the_memes_and_ties_of_its_step(run, ending, read):
    data = export_bytes(run.record, ending, step=4)
    graph = read(io.BytesIO(data), node_type=int)
    agents = run.agents.query("step == 4")
    for column in ("society", "kin", "stranger", "zealot"):
        assert [graph.nodes[agent][column] for agent in range(20)] == agents[column].tolist()
    assert [graph.nodes[agent]["kin_signal"] for agent in range(20)] == [
        s.split("/")[1] for s in agents["kin"]
    ]
    ties = sorted(sorted(tie) for tie in graph.edges)
    assert ties == sorted(run.record.ties_at(4).tolist()) != run.record.graph.ties.tolist()
    assert SCRIPT in nx.get_node_attributes(graph, "label").values() and run.digest.encode() in data


def test_gexf_has_the_token_in_its_description_and_the_graph_has_no_name(run):
    root = ElementTree.fromstring(export_bytes(run.record, "gexf"))
    assert run.token in root.findtext("{*}meta/{*}description")
    assert root.find("{*}graph").attrib.keys() == {"defaultedgetype", "mode"}


@pytest.mark.parametrize("kind", ["gexf", "graphml", "gexf of 1.0"])
def test_a_graph_file_verifies_and_opens_as_a_graph(cli, kind):
    run, name = memetics.run(agents=20, steps=2, seed=1), f"graph.{kind.split()[0]}"
    run.export(name)
    if kind == "gexf of 1.0":
        graph = nx.read_gexf(name)
        graph.name = f"Step 2 of {run.token}"
        nx.write_gexf(graph, name)
    outcome = cli("verify", name)
    assert outcome.code == 0 and "Note" not in outcome.out
    assert len(memetics.run(graph=name, steps=0, seed=1).record.graph.ties) == len(run.record.graph.ties)


def test_tables_are_safe_in_a_spreadsheet_and_can_be_of_one_step(run):
    def table(name, **options):
        return pd.read_csv(io.BytesIO(export_bytes(run.record, "csv", table=name, **options)))

    assert {"'=1+1", "Zoë\x01", "4"} <= set(table("agents", step=3)["name"])
    assert (len(table("agents")), len(table("agents", step=3))) == (120, 20)
    assert set(table("memes", step=3)["step"]) == {3}
    assert table("ties", step=4)[["source", "target"]].to_numpy().tolist() == run.record.ties_at(4).tolist()


def test_the_zip_unpacks_to_a_whole_record(run, tmp_path):
    zipfile.ZipFile(io.BytesIO(record_zip(run.record))).extractall(tmp_path)
    assert edited_files(tmp_path / run.id) == []
    assert memetics.run(tmp_path / run.id).reproduced
