import networkx as nx
import pytest

import memetics
from memetics import InputError
from memetics.graphs.supplied import from_networkx, named_graph, to_networkx


def path_with(*sides):
    graph = nx.path_graph(len(sides))
    nx.set_node_attributes(graph, dict(enumerate(sides)), "side")
    return graph


def test_the_karate_club():
    club = named_graph("karate")
    assert (club.agents, len(club.ties), club.society_names) == (34, 78, ("Mr. Hi", "Officer"))
    assert (club.society.sum(), club.mixing, club.notices) == (17, 11 / 78, ())
    assert club.digest == from_networkx(nx.karate_club_graph(), "club").digest == "742a4bb2baac"
    assert named_graph("karate", societies="Officer,Mr. Hi").society.tolist() == (1 - club.society).tolist()


def test_every_change_is_counted():
    graph = nx.MultiDiGraph([("b", "a"), ("a", "b"), ("a", "b"), ("c", "c")])
    graph.add_edge("b", 10, weight=-2)
    graph.add_edge(9, 10, weight=3)
    social = from_networkx(graph)
    assert social.names == ("9", "10", "a", "b", "c")
    assert social.ties.tolist() == [[0, 1], [1, 3], [2, 3]]
    assert social.society is None
    assert social.notices == (
        "Ignored the directions of 6 ties.",
        "Merged 1 tie given in both directions.",
        "Ignored the weights of 2 ties. That includes 1 of zero or less, kept as ties like the rest.",
        "Merged 1 repeated tie.",
        "Dropped 1 self-tie.",
        "Kept 1 agent with no tie. Such agents play no games.",
    )


@pytest.mark.parametrize(
    ("sides", "picked", "society", "names"),
    [
        ("yxy", None, [1, 0, 1], ("x", "y")),
        ([10, 9.0, 10], None, [1, 0, 1], ("9", "10")),
        ([1.0, 2.0, 3.0], [2, "1.0"], [1, 0], ("2", "1")),
        (["North", "north ", "South"], None, [0, 0, 1], ("North", "South")),
        ("aAa", None, [1, 0, 1], ("A", "a")),
        ("xyz", "Y, x", [1, 0], ("y", "x")),
        (["Paris, TX", "Rome", None], "Paris, TX,Rome", [0, 1], ("Paris, TX", "Rome")),
        ("xxx", None, [0, 0, 0], ("x", "not x")),
    ],
)
def test_societies_come_from_an_attribute(sides, picked, society, names):
    graph = from_networkx(path_with(*sides), "Side", picked)
    assert (graph.society.tolist(), graph.society_names) == (society, names)


@pytest.mark.parametrize(
    ("graph", "attribute", "picked", "message"),
    [
        (path_with(*"xyzz"), "side", None, r"3 values: 'z' \(2\), 'x' \(1\), 'y' \(1\).*societies='X,Y'"),
        (path_with(*"xy"), "sied", None, "Did you mean 'side'"),
        (path_with("north", "south"), "side", "nort,south", "Did you mean 'north'"),
        (path_with(*"xy"), "side", "x,x", "two different"),
        (path_with(*"xy"), None, "x,y", "society_attr"),
        (path_with("x", "y", float("nan")), "side", None, "missing for 1 agent, such as '2'"),
        (path_with(*"xzy"), "side", "x,y", "no ties among"),
        (nx.path_graph(3), "side", None, "have none"),
        (nx.empty_graph(3), None, None, "no ties"),
        (nx.Graph(), None, None, "no ties"),
        ([(1, 2)], None, None, "networkx graph"),
    ],
)
def test_what_cannot_be_settled_is_refused(graph, attribute, picked, message):
    with pytest.raises(InputError, match=message):
        from_networkx(graph, attribute, picked)


def test_plain_objects_keep_their_order():
    assert from_networkx(nx.path_graph([object() for _ in range(3)])).names == ("0", "1", "2")


def test_there_and_back():
    club = named_graph("karate")
    assert from_networkx(to_networkx(club), "society").digest == club.digest


def test_a_run_on_one_society_of_a_graph_can_be_saved(tmp_path):
    with pytest.warns(memetics.Notice):
        run = memetics.run(graph=nx.karate_club_graph(), society_attr="club", societies="Officer", steps=1)
    assert memetics.load(run.save(tmp_path / "run")).record.names == ("Officer", "not Officer")


def test_a_graph_file_is_given_by_its_path():
    with pytest.raises(InputError, match="not the path of a file"):
        memetics.read_graph(nx.path_graph(3))
