import io
import json

import networkx as nx
import pandas as pd
import pytest

import memetics
from memetics import analyse
from memetics.cli.analyse import command
from memetics.viz.figures.metadata import token_in

THREE = ["share/honest/believe", "guard/bluff/once", "edge/bluff/believe"]
RUN = "memetics:v=1&seed=1&agents=30&steps=20&mutation=0.2&luck=off"
CALLS = [
    ["story", RUN],
    ["why", RUN, "--most-runs", "100"],
    ["robust", RUN, "--claim", "cooperation@low<0.9", "--most-runs", "180"],
    ["outbreak", RUN, "bluff", "--audience", "stranger"],
    ["muller", RUN],
    [
        "family-tree",
        "memetics:v=1&seed=1&agents=30&steps=4&mutation=0.2&start=edge/lie_luju/believe",
        "signal",
    ],
    ["well-mixed", RUN, "--replicates", "2"],
    ["knockout", RUN, "once", "--replicates", "2"],
    ["notation", RUN, "--step", "5"],
    ["immunomemes", "any", "--host", THREE[0]],
    ["table", "--rivalry", "0.3"],
    ["replies", THREE[0]],
    ["exploit", THREE[0]],
    ["alike", *THREE[:2]],
    ["equilibria", *THREE],
    ["flow", *THREE],
    ["fixation", "--matrix", "3,0,5,1", "--agents", "20"],
    ["shares", *THREE],
]


def test_every_analysis_is_tried():
    assert {call[0] for call in CALLS} == set(command.commands)


@pytest.mark.parametrize("call", CALLS, ids=lambda call: call[0])
def test_each_analysis_gives_data_a_figure_a_table_and_text_with_its_caption(cli, tmp_path, call):
    found = cli("analyse", *call, "--json", "--to", "a.svg", "--to", "a.csv", "--to", "a.md")
    assert found.code == 0, found.err
    data = found.json
    table = pd.read_csv(tmp_path / "a.csv")
    assert table.caption[0].startswith(data["caption"]) and len(table) == len(
        next(iter(data["tables"].values()))
    )
    for file in ("a.svg", "a.md"):
        assert data["caption"][:20] in (tmp_path / file).read_text(encoding="utf-8")


def test_the_command_prints_what_python_finds(cli):
    found = analyse.fixation(THREE, selection=2)
    assert cli("analyse", "fixation", *THREE, "--selection", 2).out.startswith(found.text())
    printed = cli("analyse", "fixation", *THREE, "--selection", 2, "--json").json
    assert printed == json.loads(json.dumps(found.data(), allow_nan=False)) | {"saved": []}


def test_a_named_table_is_printed_in_full(cli):
    assert cli("analyse", "table", "--table", "ranking").out.count("/crossed") > 60


def test_a_figure_of_a_run_carries_its_token(tmp_path):
    story = analyse.story(RUN)
    assert story.token in token_in(story.save(tmp_path / "story.SVG"))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (["stroy", RUN], "Did you mean 'story'"),
        (["story", "nowhere"], "no file or folder"),
        (["table", "share/honest/beleive"], "Did you mean 'believe'"),
        (["table", "--rivalry", "7"], "from 0 to 1"),
        (["table", "--to", "a.doc"], "must end in"),
        (["table", "--table", "payofs", "--to", "a.png"], "Did you mean 'payoffs'"),
        (["table", "cooperate", "defect"], "--matrix"),
        (["notation", *THREE[:2], "--step", "3"], "--step is for a run"),
        (["notation", THREE[0]], "two strategies"),
        (["notation", "memetics:v=1&seed=1&game=matrix&steps=0"], "is for Faspeel"),
        (["muller", RUN + "&split=1", "--audience", "stranger"], "one society"),
        (["family-tree", RUN], "Make one with --invention 1"),
        (["why", RUN, "--measure", "decepton"], "Did you mean 'deception'"),
        (["why", RUN, "--most-runs", "40"], "Give --most-runs"),
        (["robust", RUN, "--claim", "cooperation@low<half"], "In the claim"),
        (["robust", RUN, "--versus", RUN.replace("seed=1", "seed=2")], "only in their seeds"),
        (["robust", RUN, "--within", "0"], "above 0"),
        (["robust", RUN.replace("=30", "=3000"), "--most-runs", "1000000"], "--allow-large"),
        (["knockout", RUN.replace("=30", "=3000"), "--replicates", "10000"], "--allow-large"),
    ],
)
def test_bad_input_gets_one_message_and_leaves_nothing(cli, tmp_path, call, words):
    found = cli("analyse", *call)
    assert found.code == 2 and words in found.err and not found.out and not list(tmp_path.iterdir())


def test_users_names_stay_text():
    graph = nx.relabel_nodes(nx.cycle_graph(6), lambda n: f"=<b>$x|{n}\x1b")
    run = memetics.run(graph=graph, names="<i>,*b*", steps=3, seed=1, luck=False)
    found = analyse.outbreak(run, "honest")
    assert pd.read_csv(io.BytesIO(found.as_bytes("csv"))).name.str.startswith("'=").all()
    assert "<b>" not in found._repr_html_() and r"=\<b>\$x\|" in found.markdown("tree")
    assert "\x1b" not in found.text("tree") and "<i>" not in analyse.story(run)._repr_html_()
