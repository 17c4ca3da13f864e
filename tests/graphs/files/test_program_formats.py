"""The files of other network programs: Matrix Market, UCINET DL, DOT, GDF, VNA, Kumu, Pajek and yEd."""

import io

import networkx as nx
import pytest
import scipy.io

from memetics import InputError
from memetics.graphs.supplied import from_networkx

BANNER = "%%MatrixMarket matrix coordinate pattern symmetric\n"
YED = (
    '<node id="{0}" yfiles.foldertype="group"><data><y:NodeLabel>{0}</y:NodeLabel></data>'
    "<graph>{1}</graph></node>"
)


@pytest.mark.parametrize("symmetry", ["general", "symmetric"])
@pytest.mark.parametrize("as_matrix", [nx.to_scipy_sparse_array, nx.to_numpy_array])
def test_what_scipy_writes(read, as_matrix, symmetry):
    graph = nx.gnm_random_graph(12, 15, seed=1)
    scipy.io.mmwrite(stream := io.BytesIO(), as_matrix(graph), symmetry=symmetry)
    social = read(stream.getvalue())
    assert social.digest == from_networkx(graph).digest
    assert "direction" not in " ".join(social.notices)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("g.mtx", BANNER + "% a note\n4 4 2\n2 1\n\n% more\n3 2"),
        ("g.txt", "From a collection\n" + BANNER[1:].lower() + "4 4 2\n2 1 1\n3 2 1 "),
        ("g.mtx", "4 4 2\n2 1\n3 2\n"),
        ("g.txt", "% no banner\n4 4 2\n2 1\n3 2\n"),
        ("g.dl", "DL N = 4\nData:\n0 1 0 0 1 0\n1 0 0 1 0 0 0 0 0 0\n"),
        ("g.dl", "dl n 4\nformat = upperhalf\ndiagonal absent\ndata:\n1 0 0\n1 0\n0\n"),
        ("g.txt", "A title\ndl n=4 format=lh\ndata:\n0\n1 0\n0 1 0\n0 0 0 0\n"),
        ("g.txt", "dl\nformat=edgelist1 n=4 nm=2\nmatrix labels:\nx y\ndata:\n1,2,0.5\n!\n2 3\n"),
        ("g.dl", "dl n=4, format=nodelist1\ndata:\n2 1 3\n4\n"),
    ],
)
def test_formats_that_number_their_agents(read, pairs, name, text):
    graph = read(text, name)
    assert (pairs(graph), graph.agents) == ("1-2 2-3", 4)


@pytest.mark.parametrize(
    "text",
    [
        'dl n=4\nlabels:\n"a z",b,c\nd\ndata:\n0 1 0 0\n1 0 1 0\n0 1 0 0\n0 0 0 0\n',
        'DL N=4\nROW LABELS:\n"a z" b c d\nCOLUMN LABELS:\n"a z" b c d\nDATA:\n0 1 0 0 0 0 1 0' + " 0" * 8,
        'dl n=4 labels embedded\ndata:\nd c b "a z"\nb 0 1 0 1\nc 0 0 1 0\nd 0 0 0 0\n"a z" 0 0 1 0\n',
        'dl n=4 format=nodelist1\nlabels embedded:\ndata:\nb "a z" c\nB c\nd\n',
        'graph{"a z"--b--c;d}',
        '// A village\nstrict digraph "v" {\n graph [size="7,7"]; rankdir=LR\n'
        ' b:port:n -> {"a" + " z" c}\n d }',
        '/* graph x */\ngraph v\n{ 1 [label="a\\nz"]; 2 [label=<<i>b</i>>]\n'
        "# line\n2 -- 1, c [weight=2][x=y]; d }",
        "nodedef>name VARCHAR,label VARCHAR(9)\n1,'a z'\n2,\"b\"\nc\nd,\n"
        "edgedef>node1 VARCHAR,node2\n1,2\n2,c\n",
        "A title\nNODEDEF> name\na z\nb\nc\nd\n\n"
        "EDGEDEF> node1;node2;color default '1,2'\na z;b\nb;c;'0;0'\n",
        '*node data\nid\n"a z"\nb\n*Node properties\nID x\nb 1\nd 2\n*tie data\nFROM TO\n"a z" b\nb,c\n'
        "*Tie properties\nfrom to color\nb d 1\n",
        '{"elements": [{"label": "a z"}, {"id": 7, "label": "b"}, {"_id": "e", "attributes": {"label": "c"}},'
        ' {"label": "d"}], "connections": [{"from": "a z", "to": "b"}, {"from": 7, "to": "e"}]}',
        'A title\n\n*Vertices 4\n1 "a z"\n2 b\n3 c\n4 d\n*Edges\n1 2\n2 3\n',
        'graph [ node [ id 9 label "box" isGroup 1 ] node [ id 1 label "a z" gid 9 ] node [ id 2 label "d" ]'
        ' edge [ source 1 target "b" ] edge [ source "b" target "c" ] ]',
    ],
)
def test_formats_that_name_their_agents(read, pairs, text):
    graph = read(text)
    assert (pairs(graph), sorted(graph.names)) == ("a z-b b-c", ["a z", "b", "c", "d"])


@pytest.mark.parametrize(
    ("attribute", "text"),
    [
        ("side", "graph { node [side=n]; a; { node [side=s]; b }; a -- b -- c }"),
        ("cluster", "graph { subgraph cluster_n { a c } subgraph cluster_s { b } a -- b }"),
        ("side", "nodedef>name,side VARCHAR default 'n'\na\nb,s\nc,\nedgedef>node1,node2\na,b\n"),
        ("side", "*Node data\nID side\na n\nb s\nc n\n*Tie data\nfrom to\na b\n"),
        (
            "side",
            '{"elements": [{"label": "a", "Side": "n"}, {"label": "b", "attributes": {"Side": "s"}}, '
            '{"label": "c", "Side": "n"}], "connections": [{"from": "a", "to": "b"}]}',
        ),
        ("side", "*Partition side\n*Vertices 3\n1\n2\n1\n*Network n\n*Vertices 3\n*Edges\n1 2\n"),
        (
            "group",
            "<graphml><graph>"
            + YED.format("n", '<node id="a"/><node id="c"/>')
            + YED.format("s", '<node id="b"/>')
            + '<edge source="a" target="b"/></graph></graphml>',
        ),
    ],
)
def test_attributes_give_societies(read, attribute, text):
    assert read(text, society_attr=attribute).society.tolist() == [0, 1, 0]


def test_a_box_with_a_tie_is_an_agent(read):
    boxes = YED.format("n", '<node id="a"/>') + YED.format("s", '<node id="b"/>')
    graph = read(f'<graphml><graph>{boxes}<edge source="n" target="b"/></graph></graphml>')
    assert graph.names == ("a", "b", "n")
    assert "Left out 1 group with no tie" in " ".join(graph.notices)


def test_a_matrix_that_is_not_square_has_two_modes(read, pairs):
    text = BANNER.replace("symmetric", "general") + "1 2 2\n1 1\n1 2\n"
    assert pairs(read(text)) == "left 1-right 1 left 1-right 2"
    text = "dl nr=1 nc=2 format=nodelist2\nrow labels:\nAnn\ncol labels:\nfair mass\ndata:\n1 1 2\n"
    assert pairs(read(text)) == "Ann-fair Ann-mass"


@pytest.mark.parametrize(
    ("name", "text", "options"),
    [
        ("g.mtx", "1 2\n2 3\n", {}),
        ("g.mtx", "3 3 2\n1 2 1\n2 3 1\n", {"read_as": "edge-list"}),
        ("g.txt", "3 3 9\n1 2 1\n2 3 1\n", {}),
    ],
)
def test_an_edge_list_is_not_taken_for_matrix_market(read, pairs, name, text, options):
    graph = read(text, name, **options)
    assert pairs(graph) == "1-2 2-3" and "Matrix Market" not in " ".join(graph.notices)


def test_an_agent_may_be_called_graph(read, pairs):
    assert pairs(read("graph theory {}\ngraph paper {'weight': 2}\n")) == "graph-paper graph-theory"


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("g.mtx", BANNER + "3 3 1\n2 1 x", "Line 3 .*'2 1 x'"),
        ("g.mtx", BANNER + "3 3 1\n2 1.5\n", "Line 3 .*'2 1.5'"),
        ("g.mtx", BANNER + "%\n3 3 1\n4 1\n", "Line 4 .*rows run from 1 to 3"),
        ("g.mtx", BANNER + "3 3 1\n2 1\n3 1\n", "Line 4 .*not as many"),
        ("g.mtx", BANNER + "3 3 9\n2 1\n", "cut short"),
        ("g.mtx", BANNER + "2 1\n", "must count its rows"),
        ("g.mtx", BANNER + "2000001 2000001 1\n2 1\n", "2,000,000 agents"),
        ("g.dl", "dl n=2\ndata:\n0 1\n1\n", "ends early"),
        ("g.dl", "dl n=2\ndata:\n0 1\n1 0\n1\n", "Line 5 .*go on"),
        ("g.dl", "dl n=2\nlabels:\nAnn Lee, Bo\ndata:\n0 1 1 0\n", "3 labels for 2 agents"),
        ("g.dl", "dl n=2 format=edgelist1\ndata:\n1 3\n", "Line 3 .*'3' is not among"),
        ("g.dl", "dl n=2 format=blockmatrix\ndata:\n", "'blockmatrix' .*is not read"),
        ("g.dl", "dl n=2\n0 1\n1 0\n", "Line 2 .*'data:'"),
        ("g.dl", "dl n=2000001\ndata:\n", "2,000,000 agents"),
        ("g.dot", "graph {\na -- b\n", "Line 3 .*end of the file"),
        ("g.dot", 'graph {\na -- "b\n}', "Line 2 .*never closed"),
        ("g.dot", "graph { a -- b }\ngraph { }", "Line 2 .*second graph"),
        ("g.dot", "graph " + "{" * 200, "nested"),
        ("g.gdf", "nodedef>name\nLee, Ann\n", "Line 2 .*2 cells"),
        ("g.gdf", "a,b\n", "Line 1 .*'nodedef>'"),
        ("g.gdf", 'nodedef>\n""\n', "Line 2 .*no id"),
        ("g.vna", "*Tie data\na b\n", "Line 2 .*'from to'"),
        ("g.vna", "*Node data\nID\nAnn Lee\n", "Line 3 .*2 values"),
        ("g.vna", "*Node data\nID\n*Tie dta\n", r"Line 3 .*Did you mean '\*tie data'"),
        ("g.paj", "*Partition p\n*Vertices 2\n1\n1\n*Network n\n*Vertices 1\n", "Line 4 .*no vertex '2'"),
    ],
)
def test_broken_files_are_refused_with_their_place(read, name, text, message):
    with pytest.raises(InputError, match=message):
        read(text, name)


def test_ties_between_whole_groups_are_counted_before_they_are_made(read):
    group = "{" + " ".join(map(str, range(5000))) + "}"
    with pytest.raises(InputError, match="20,000,000 ties"):
        read(f"graph {{ {group} -- {group} }}")
