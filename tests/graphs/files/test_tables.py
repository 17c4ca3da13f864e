import gzip

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memetics import InputError
from memetics.graphs.files import read_graph_bytes
from memetics.graphs.supplied import from_networkx

TIES = "Source,Target\nAnn,Bo\nBo,Cy\n"


@pytest.mark.parametrize(
    "text",
    [
        TIES,
        "Ann Bo\nBo\tCy",
        "Ann|Bo\r\n\r\nBo|Cy\r\n",
        "\ufeffWho knows whom;;\r;;\rFROM;TO;Weight\rAnn;Bo;1,5\r;;\rBo ;Cy;2\r",
        "Exported:,today\nweight,target,source\n1,Bo,Ann\n1,Cy,Bo\n",
        "from,to\n-,-\nAnn,Bo\nBo,Cy\n",
        "sep=:\nAnn:Bo\nBo:Cy\n",
        ",source,target\n0,Ann,Bo\n1,Bo,Cy\n",
        "#,source,target\n1,Ann,Bo\n2,Bo,Cy\n",
        '"from" "to"\n"1" "Ann" "Bo"\n"2" "Bo" "Cy"\n',
        ",Title\n,Node 1,Node 2\n,Ann,Bo\n,Bo,Cy\n",
        'Source,Target,Note\nAnn,Bo,"two\nlines"\nSource,Target,Note\nBo,Cy\n',
        "# Source Target\n#note\n% more\nAnn Bo # old friends\nBo Cy\n",
        "Ann Bo {'weight': 2, 'since': 1990}\nBo Cy {}\n",
        "Ann Bo 1,5\nBo Cy 2,5\n",
        "Boss,Worker,Years\nAnn,Bo,3\nBo,Cy,4\n",
        "Ann,Bo,friend\nBo,Cy,foe\n",
        "Letters from home to town\nAnn,Bo\nBo,Cy\n",
        "People of the old village\nAnn Bo\nBo Cy\n",
        "```csv\nAnn,Bo\nBo,Cy\n```\n",
        "Ann,Bo\nBO,Cy\nBo\u200b,Ann\n",
        TIES.encode("utf-16"),
        gzip.compress(TIES.encode()),
    ],
)
def test_an_edge_list_reads_the_same_however_it_is_saved(read, pairs, text):
    graph = read(text)
    assert pairs(graph) == "Ann-Bo Bo-Cy"
    assert graph.digest == read(TIES).digest


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("C# Java\nF# C#\n", "C#-F# C#-Java"),
        ("#one #two\n#two three\n", "#one-#two #two-three"),
        ("from,to\n#one,two\n", "#one-two"),
        ("NA,007\n007,7\nnull,7\n", "007-7 007-NA 7-null"),
        ("1.0,2\n2.000000e+00,1E+01\n", "1-2 10-2"),
        ("1;1.000\n1;2\n", "1-1.000 1-2"),
        ('"Lee, Ann",Bo Ray\nBo Ray,Cy\n', "Bo Ray-Cy Bo Ray-Lee, Ann"),
        ('"Mill Lane" Quay\nQuay "Top End"\n', "Mill Lane-Quay Quay-Top End"),
        ("node1,node2\nnode3,node4\n", "node1-node2 node3-node4"),
        ("go,from\nfrom,to\nto,bed\n", "bed-to from-go from-to"),
        ("1 2 1\n2 3 1\n3 1 1\n", "1-2 1-3 2-3"),
        ("aB,ab\nab,Ab\n", "Ab-ab aB-ab"),
        ("Zoe\u0308,a\nZoë,b\n", "Zoë-a Zoë-b"),
    ],
)
def test_names_stay_names(read, pairs, text, expected):
    assert pairs(read(text)) == expected


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        ("Title\n" + TIES, "Skipped 1 line of 'ties.txt' above the table, at line 1: 'Title'"),
        ("a b\n# x\n# y\n", "Skipped 2 lines of 'ties.txt' as comment, from line 2"),
        ('from,to,note\na,b,"x\nb,c,y\nc,d,"z"\n', "one cell in 1 row of 'ties.txt', first at line 2"),
        (TIES + TIES, "repeat the header"),
        ("Boss,Worker\na,b\nb,c\n", "If it is a header"),
        ("Boss,Worker\n1,2\n2,3\n", "under the header 'Boss Worker'"),
        ("1 2 1 1999\n2 3 1 2004\n3 4 1 2005\n4 5 1 2006\n5 6 1 2007\n", "ignored more on 5 lines"),
        ("Source,Target,Type\na,b,Directed\nb,c,Undirected\n", "directions of 1 tie."),
        ("a b 0\nb c 2\n", "weights of 2 ties. That includes 1 of zero or less"),
        ("Ann,Bo\nAnn,Cy\nann,Di\n", "'ann' into 'Ann'"),
        ("Ann,Bo\nBo.,Cy\n", "nearly the same, such as 'Bo' and 'Bo.'"),
        (",a,b\na,NA,1\nb,1,NA\n", "2 missing values"),
        (",a,b,c\na,0,1,0\nb,0,0,1\nc,1,0,0\n", "directions of 3 ties"),
    ],
)
def test_nothing_is_changed_in_silence(read, text, notice):
    assert notice in " ".join(read(text).notices)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "is empty"),
        ("Source,Target\n", "no ties"),
        ("# only this\n", "no ties"),
        ("a a\n", "no ties"),
        (TIES + "Di\n", "Line 4 .*both ends"),
        (TIES + "Lee, Ann,Bo\n", "Line 4 .*3 cells"),
        ('from,to,note\na,b,"open\nb,c,x\n', "Line 2 .*never closed"),
        ('from,to\na,"b\nb,c"\nc,d\n', "Line 2 .*stray quote"),
        ("Ann Bo\nBo Mill Lane\n", "Line 2 .*not clear"),
        ("1 2 3 4\n2 5\n1 6 7\n", "Line 1 .*not clear"),
        ("Id,Side\nAnn,north\n", "table of agents"),
        ("Target,Weight\nAnn,2\n", "both ends"),
        (",a,b\na,0,1\nbb,1,0\n", "Line 3 .*Did you mean 'b'"),
        (",a,b,c\na,0,1,1\nb,1,0,0\n", "2 rows and 3 columns"),
        (",a,a\na,0,1\na,1,0\n", "name of its own"),
        ("0 1 0 0\n1 0 1\n0 1 0 1\n0 0 1 0\n", "Line 2 .*3 entries"),
        (",a,b,c\na,0,1,0\nb,1,0,?\nc,0,1,0\n", r"Line 3 .*'\?' is not a number"),
        ("a,b,c,\n0,1,0,a\n1,0,1,b\n0,1,0,c\n", "like an adjacency matrix"),
    ],
)
def test_what_is_unclear_is_refused_with_its_place(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        ",a,b,c\na,0,1,0\nb,1,0,1\nc,0,1,0\n",
        "Who likes whom\n\nName;a;b;c\nc;;x;\na;-;x;\nb;x;-;x\n",
        "a b c\na 0 0,5 0\nb 0,5 0 2\nc 0 2 0\n",
        "a,b,c\n0,1,0\n1,0,1\n0,1,0\n",
        "a,0,1,0\nb,1,0,1\nc,0,1,0\n",
        "\ta\tb\tc\na\nb\t1\nc\t0\t1\n",
    ],
)
def test_matrices(read, pairs, text):
    graph = read(text)
    assert pairs(graph) == "a-b b-c"
    assert "direction" not in " ".join(graph.notices)


@settings(max_examples=40)
@given(st.integers(3, 11), st.integers(0, 999), st.sampled_from(",;\t "), st.sampled_from([1, 7]))
def test_small_matrices_and_edge_lists_of_numbers_are_told_apart(size, seed, separator, weight):
    graph = nx.gnm_random_graph(size, size, seed)
    nx.set_edge_attributes(graph, weight, "weight")
    matrix = nx.to_pandas_adjacency(graph, dtype=int)
    for names in (True, False):
        text = matrix.to_csv(sep=separator, header=names, index=names)
        assert read_graph_bytes("m", text.encode()).digest == from_networkx(graph).digest
    text = "\n".join(nx.generate_edgelist(graph, separator, ["weight"]))
    assert read_graph_bytes("e", text.encode()).digest == from_networkx(nx.Graph(graph.edges)).digest


@pytest.mark.parametrize(
    "people",
    [
        "Id,Side\nAnn,n\nBo,n\nCy,s\nDi,s\n",
        "The village\n\nSIDE;Who\nN;ann\nn;Bo\ns;Cy\ns;Di\nn;Bo\n",
        "Exported,today\nid,name,side\n1,Ann,n\n2,Bo,n\n3,Cy,s\n4,Di,s\n",
        "#,name,side\n1,Ann,n\n2,Bo,n\n3,Cy,s\n4,Di,s\n",
        '"name" "side"\n"1" "Di" "s"\n"2" "Cy" "s"\n"3" "Bo" "n"\n"4" "Ann" "n"\n',
    ],
)
def test_a_table_of_agents_gives_societies_and_agents_with_no_tie(read, people):
    graph = read(TIES, nodes=people, society_attr="side")
    assert (graph.names, graph.society.tolist()) == (("Ann", "Bo", "Cy", "Di"), [0, 0, 1, 1])


def test_gephis_labels_become_names(read, pairs):
    assert pairs(read("Source,Target\n0,1\n", nodes="Id,Label\n1,Bo\n0,Ann\n")) == "Ann-Bo"


def test_a_table_of_agents_needs_no_header(read):
    assert read(TIES, nodes="Ann n\nBo n\nCy s\n", society_attr="column 2").society.tolist() == [0, 0, 1]


@pytest.mark.parametrize(
    ("people", "message"),
    [
        ("id,side\nAnn,n\nBo,s\n", "missing for 1 agent, such as 'Cy'"),
        ("id,side\nAnn,n\nAnn,s\n", "Line 3 .*also on line 2"),
        ("id,side\nAnn,n\n,s\n", "Line 3 .*names no agent"),
        ("id,side\nX,n\nY,s\n", "No column"),
        ("id,side,Side\nAnn,n,s\n", "same title"),
        (TIES, "lists ties"),
    ],
)
def test_a_table_of_agents_that_does_not_fit_is_refused(read, people, message):
    with pytest.raises(InputError, match=message):
        read(TIES, nodes=people, society_attr="side")


def test_a_workbook_may_hold_notes_ties_and_agents(read, pairs, workbook):
    book = workbook(
        Notes=[["Collected in May"]],
        Ties=[["Village"], [], [None, "From", "To"], [None, 1, "Bo"], [None, 1.0, "007"]],
        Nodes=[["Id", "Side"], ["1", "n"], ["Bo", "n"], ["007", "s"]],
    )
    graph = read(book, "village.xlsx", society_attr="side")
    assert (pairs(graph), graph.mixing) == ("007-1 1-Bo", 0.5)
    assert "Did not read sheet 'Notes' of 'village.xlsx'." in graph.notices
    assert read(book, "village.xlsx", nodes=book, society_attr="side").digest == graph.digest


def test_a_formula_with_no_value_is_not_taken_for_a_blank(read, workbook):
    with pytest.raises(InputError, match=r"Cell A2 .*formula"):
        read(workbook(Ties=[["a", "b"], ["=B1", "=A1"]]))
