"""Tables that pass for a plain edge list, and are something else."""

import random

import networkx as nx
import pandas as pd
import pytest

import memetics
from memetics import InputError
from memetics.graphs.supplied import from_networkx

RING = [(11, 12), (12, 13), (13, 11), (13, 14), (14, 12)]
RING_PAIRS = "11-12 11-13 12-13 12-14 13-14"


def lines(form, rows=RING):
    return "".join(form.format(*row, at=at, time=3600 + 20 * at) + "\n" for at, row in enumerate(rows, 1))


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        (lines("{time} {} {}"), "2 and 3"),
        (lines("{time}\t{}\t{}\t1A\t1B"), "2 and 3"),
        (lines("{time},{},{}", RING[::-1]), "2 and 3"),
        (lines("{at}.5;{};{}"), "2 and 3"),
        (lines("2021-05-0{at} 10:00 {} {}"), "3 and 4"),
        (lines("170000000{at} {} {}"), "2 and 3"),
        ("t i j\n" + lines("{at} {} {}"), "2 and 3"),
        ("when,who,whom\n" + lines("0{at}/05/2021,{},{}"), "2 and 3"),
        ("start,end,person1,person2\n" + lines("{time},{time},{},{}"), "3 and 4"),
        ("from,to,ego,alter\n" + lines("199{at},2020,{},{}"), "3 and 4"),
        ("from,to,who,whom\n" + lines("2021-05-0{at},2021-06-01,{},{}"), "3 and 4"),
        ('"","V1","V2"\n' + lines('"{at}",{},{}'), "2 and 3"),
        ('"V1" "V2"\n' + lines('"{at}" {} {}'), "2 and 3"),
        (",V1,V2\n-,-,-\n" + lines("{at},{},{}"), "2 and 3"),
        (pd.DataFrame(RING).to_csv(), "2 and 3"),
        ("V1,V2,V3\n" + lines("{},{},2"), "1 and 2"),
        (lines("{},knows,{}"), "1 and 3"),
        (lines("{} {} 7"), "1 and 2"),
        ("Source,Target,Note\n" + lines("{},{},old"), "1 and 2"),
    ],
)
def test_the_tied_columns_are_found_and_named(read, pairs, text, columns):
    graph = read(text)
    assert pairs(graph) == RING_PAIRS
    assert any(f"Took columns {columns}" in notice and "columns=" in notice for notice in graph.notices)


@pytest.mark.parametrize("header", ['"V1","V2"', "v2,v1", "X1,X2", "0,1", "Column1,Column2"])
def test_titles_that_a_program_made_up_are_no_agents(read, pairs, header):
    assert pairs(read(f"{header}\nAnn,Bo\nBo,Cy\n")) == "Ann-Bo Bo-Cy"


@pytest.mark.parametrize(("text", "ties"), [("V1,V2\nV2,V3\n", "V1-V2 V2-V3"), ("0,1\n2,3\n", "0-1 2-3")])
def test_agents_may_be_named_like_such_titles(read, pairs, text, ties):
    assert pairs(read(text)) == ties


def test_a_long_contact_list_whose_times_run_through_its_ids(read):
    lot = random.Random(1)
    contacts = [lot.sample(range(100, 160), 2) for _ in range(3000)]
    text = "".join(f"{at // 3} {one} {other}\n" for at, (one, other) in enumerate(contacts))
    assert read(text).digest == from_networkx(nx.Graph(contacts)).digest


@pytest.mark.parametrize("spacing", [1, 10])
@pytest.mark.parametrize("seed", range(5))
def test_weights_are_not_taken_for_agents(read, seed, spacing):
    lot = random.Random(seed)
    for graph in (
        nx.star_graph(300),
        nx.random_labeled_tree(9, seed=seed),
        nx.complete_bipartite_graph(6, 80),
    ):
        graph = nx.relabel_nodes(graph, lambda node: spacing * node)
        text = "".join(f"{one} {other} {lot.randint(1, 9)}\n" for one, other in graph.edges)
        assert read(text).digest == from_networkx(graph).digest


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("x,Ann,y,Bo\nx,Bo,y,Cy\n", "2,4"),
        ("x Ann Bo\ny Bo Cy old friends\n", (3, 2)),
        ("Loans\nNote,Lender,Debtor\nx,Ann,Bo\ny,Bo,Cy\n", "lender, DEBTOR"),
        ("Source,Target,Via\nAnn,x,Bo\nBo,x,Cy\n", "1,via"),
        ("id,boss,worker\n1,Ann,Bo\n2,Bo,Cy\n", "2,3"),
        ('"lender" "debtor"\n"1" "Ann" "Bo"\n"2" "Bo" "Cy"\n', "lender,debtor"),
    ],
)
def test_columns_chooses(read, pairs, text, columns):
    assert pairs(read(text, columns=columns)) == "Ann-Bo Bo-Cy"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"columns": "1,4"}, "no column 4 .*which has 3"),
        ({"columns": "lendr,debtor"}, "no column 'lendr' .*Did you mean 'Lender'"),
        ({"columns": "1,lender"}, "column 1 .*twice"),
        ({"columns": "0,1"}, "by number from 1"),
        ({"columns": "2"}, "two different columns"),
        ({"columns": "1,2", "read_as": "matrix"}, "Leave it out"),
        ({"read_as": "adjacency"}, "Did you mean 'adjacency-list'"),
        ({"read_as": "matrix"}, "is no matrix"),
    ],
)
def test_a_choice_that_does_not_fit_is_refused(read, options, message):
    with pytest.raises(InputError, match=message):
        read("Lender,Debtor,Note\nAnn,Bo,x\nBo,Cy,paid\n", **options)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("n.csv", "a;b\nb;c;d\nc;d;e\nf\n"),
        ("n.csv", "Who knows whom,,\na,b,\nb,c,d\nc,d,e\nf,,\n"),
        ("n.txt", "# written by networkx\nf\na b\nb c d\nc d e\nd\ne\n"),
        ("n.adjlist", "f\na: b\nb: c d\nc: d e\n"),
        ("n.csv", "Name,Friend 1,Friend 2\na,b,\nb,c,d\nc,d,e\nf,,\n"),
        ("n.txt", "a: b\nb: c, d\nc: d, e, b\nf:\n"),
        ("n.sif", "a pp b\nb pp c d\nc pd d e\nf\n"),
        ("n.txt", "a\tis kin to\tb\nb\thelps\tc\nb\thelps\td\nc\thelps\td\nc\thelps\te\nf\n"),
    ],
)
def test_lists_of_neighbours(read, pairs, name, text):
    graph = read(text, name)
    assert (pairs(graph), graph.agents) == ("a-b b-c b-d c-d c-e", 6)
    assert "such as 'f', as an agent" in " ".join(graph.notices)


def test_a_tab_lets_sif_have_spaces_in_names(read, pairs):
    assert pairs(read("Old Quay\nTop End\nMill Lane\tpp\tOld Quay\n", "n.sif")) == "Mill Lane-Old Quay"


@pytest.mark.parametrize("separator", " ,\t")
def test_what_networkx_writes_as_an_adjacency_list(read, separator):
    graph = nx.barabasi_albert_graph(40, 3, seed=1)
    assert read("\n".join(nx.generate_adjlist(graph, separator))).digest == from_networkx(graph).digest


@pytest.mark.parametrize(
    ("text", "message", "readings"),
    [
        (
            "a,b,c\nb,c,d\n",
            "read_as='adjacency-list'.*columns='1,2'",
            [({"read_as": "adjacency-list"}, "a-b a-c b-c b-d"), ({"columns": "1,2"}, "a-b b-c")],
        ),
        (
            "a pp b c\nb pp c\n",
            "read_as='sif'",
            [({"read_as": "SIF"}, "a-b a-c b-c"), ({"columns": "1,3"}, "a-b b-c")],
        ),
        (
            ",x,y\na,0,1\nb,1,0\n",
            "read_as='matrix'.*read_as='two-mode'",
            [({"read_as": "matrix"}, "a-b"), ({"read_as": "two mode"}, "a-y b-x")],
        ),
        (
            "1 0 0 1\n0 1 1 0\n",
            "read_as='two-mode'",
            [({"read_as": "two-mode"}, "left 0-right 0 left 0-right 3 left 1-right 1 left 1-right 2")],
        ),
        ("Ann Lee Bo Ray\nBo Ray Cy\nCy Ann Lee\n", "double quotes", []),
    ],
)
def test_a_table_that_can_be_read_in_two_ways_is_refused_until_one_is_chosen(
    read, pairs, text, message, readings
):
    with pytest.raises(InputError, match=message):
        read(text)
    for options, expected in readings:
        assert pairs(read(text, **options)) == expected


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("1 2 3\n2 3 4\n3 4 1\n4 1 2\n", "read_as='adjacency-list'"),
        ("user,film\n1,2\n2,2\n2,3\n", "read_as='two-mode'"),
        ("1 2 3\n1 3 4\n1 4 2\n1 5 2\n", "columns='2,3' takes those"),
        ("time,a,b\n0,1,2\n0,2,-1\n0,3,1\n", "If it stands for nobody"),
        ("4 3\n1 2\n2 3\n3 4\n", "If it counts the agents and the ties"),
        ("0 1 2\n1 0 3\n2 3 0\n", "read_as='edge-list'"),
    ],
)
def test_a_lesser_doubt_is_named_with_its_remedy(read, text, doubt):
    assert doubt in " ".join(read(text).notices)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("% bip unweighted\n% 3 2 2\n1 1 \n1 2 \n2 1 \n", {}),
        ("% bip positive\n1 1 1\n1 2 1\n2 1 1\n", {}),
        ("user,film\n1,1\n1,2\n2,1\n", {"read_as": "two-mode"}),
        ("%%MatrixMarket matrix coordinate pattern general\n2 2 3\n1 1\n1 2\n2 1\n", {"read_as": "two-mode"}),
        ("dl nr=2 nc=2\ndata:\n1 1\n1 0\n", {}),
    ],
)
def test_two_modes_that_are_numbered_by_themselves(read, pairs, text, options):
    graph = read(text, society_attr="mode", **options)
    assert pairs(graph) == "left 1-right 1 left 1-right 2 left 2-right 1"
    assert (graph.society.tolist(), graph.mixing) == ([0, 0, 1, 1], 1)


@pytest.mark.parametrize(
    "text",
    [
        ",fair,mass\nAnn,1,1\nBo,0,1\nCy,0,0\n",
        "Who went\nName;fair;mass\nAnn;x;x\nBo;;x\nCy;;\n",
        "Name,fair,mass\nAnn,2,5\nBo,0,1\nCy,0,0\n",
        '"fair" "mass"\n"Ann" 1 1\n"Bo" 0 1\n"Cy" 0 0\n',
    ],
)
def test_a_matrix_of_people_by_events(read, pairs, text):
    graph = read(text, society_attr="mode")
    assert (pairs(graph), graph.society.tolist()) == ("Ann-fair Ann-mass Bo-mass", [0, 0, 0, 1, 1])


@pytest.mark.parametrize("index", [True, False])
@pytest.mark.parametrize("header", [True, False])
def test_what_pandas_writes_as_a_matrix_of_numbered_agents(read, header, index):
    graph = nx.relabel_nodes(nx.gnm_random_graph(12, 20, seed=1), lambda node: 3 * node)
    assert (
        read(nx.to_pandas_adjacency(graph).to_csv(header=header, index=index)).digest
        == from_networkx(graph).digest
    )


def test_what_pandas_writes_as_a_crosstab_or_with_its_index(read):
    people = pd.DataFrame([(f"p{at % 20}", f"q{at % 13}") for at in range(60)], columns=["person", "event"])
    assert (
        read(pd.crosstab(people.person, people.event).to_csv()).digest
        == from_networkx(nx.Graph(people.values.tolist())).digest
    )
    friends = people.replace("q", "p", regex=True)
    expected = from_networkx(nx.Graph(friends.values.tolist())).digest
    assert read(friends.assign(n=range(60, 0, -1)).to_csv()).digest == expected
    crosstab = pd.crosstab(friends.person, friends.event).to_csv()
    with pytest.raises(InputError, match="read_as='matrix'"):
        read(crosstab)
    assert read(crosstab, read_as="matrix").digest == expected


def test_totals_are_no_agent(read):
    with pytest.raises(InputError, match="'Total', which is no agent"):
        read(",fair,mass\nAnn,1,1\nBo,0,1\nTotal,1,2\n")


@pytest.mark.parametrize(
    ("top", "names"),
    [
        ('"","V1","V2","V3"', ("1", "2", "3")),
        ('"","V1","V2","V3"', ("a", "b", "c")),
        ('"","X7","X8","X9"', ("7", "8", "9")),
        ('"","Ann.Lee","Bo.s","X.c"', ("Ann Lee", "Bo's", "~c")),
        ('"V1","V2","V3"', ("1", "2", "3")),
    ],
)
def test_a_matrix_whose_column_titles_r_made_up_or_changed(read, top, names):
    rows = (f'"{name}",{row}' for name, row in zip(names, ("0,1,0", "1,0,1", "0,1,0"), strict=True))
    graph = read("\n".join([top, *rows]))
    assert (graph.names, graph.ties.tolist()) == (names, [[0, 1], [1, 2]])


def test_a_nodexl_workbook(read, pairs, workbook):
    book = workbook(
        Edges=[[None, None, "Do Not Edit"], ["Vertex 1", "Vertex 2", "ID"], ["User1", "User2", 3]],
        Vertices=[
            [None, "Layout"],
            ["Vertex", "X", "ID", "Side"],
            ["User1", 0, 3, "n"],
            ["User2", 5, 4, None],
            ["User2", 9, 5, "s"],
        ],
    )
    graph = read(book, society_attr="side")
    assert (pairs(graph), graph.society.tolist()) == ("User1-User2", [0, 1])
    with pytest.raises(InputError, match=r"Line 5 .*also on line 4, with another 'X'"):
        read(book, society_attr="x")


def test_a_token_keeps_how_its_file_was_read(tmp_path):
    (path := tmp_path / "loans.csv").write_text("x,Ann,y,Bo\nx,Bo,y,Cy\n", encoding="utf-8")
    with pytest.warns(memetics.core.errors.Notice, match="Took columns 2 and 4"):
        run = memetics.run(graph=path, columns="2,4", steps=2, seed=1)
    assert run.record.graph.names == ("Ann", "Bo", "Cy")
    assert memetics.verify(run.token, graph=path).ok


@pytest.mark.filterwarnings("ignore::memetics.core.errors.Notice")
def test_a_run_cited_on_the_first_two_columns_of_a_contact_list_still_repeats(tmp_path):
    (path := tmp_path / "contacts.txt").write_text(lines("{time} {} {}"), encoding="utf-8")
    cited = memetics.run(graph=memetics.read_graph(path, columns="1,2"), steps=2, seed=1)
    assert "columns" not in cited.token
    with pytest.warns(memetics.core.errors.Notice, match="may rest on a misreading"):
        again = memetics.run(cited.token, graph=path)
    assert again.reproduced and again.token == cited.token


def test_choices_that_cannot_apply_get_a_notice(read):
    assert "Ignored columns" in read("graph { a -- b }", columns="1,2").notices[0]
    assert "columns does not apply" in memetics.Parameters(columns="1,2").notices()[0]
    loaded = memetics.Parameters(graph=nx.path_graph(3), read_as="matrix").loaded()
    assert "read_as does not apply" in loaded.graph.notices[0]
