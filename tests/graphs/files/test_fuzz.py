"""Damaged files give a sound graph or an InputError."""

import bz2
import gzip
import random
import re

import pytest

from memetics import InputError
from memetics.graphs.layouts import LAYOUTS
from tests.fuzzing import EFFORT

ROUNDS = 250 * EFFORT
TIES = 'Title\nSource,Target,Weight,Type\na,b,1,Directed\nb,"c, d",2\n'
SAMPLES = {
    "headed.csv": TIES,
    "bare.txt": "# note\na b 1\nb \"c d\" {'weight': 2}\n#e a\n",
    "named.csv": ";a;b;c\na;0;1;0\nb;1;0;x\nc;NA;1,5;0\n",
    "matrix.txt": "0 1 0 0\n1 0 1 0\n0 1 0 1\n0 0 1 0\n",
    "g.gml": 'graph [ directed 1\nnode [ id 1 label "a&#233;" side 1 ]\nnode [ id 2 side 2 ]\n'
    "edge [ source 1 target 2 value 3 ] ]",
    "g.net": '*Vertices 3 1\n1 "a" 0 0 box side 1\n*Arcs\n1 2 1\n*Edgeslist\n1 2 3\n*Matrix\n1 0\n'
    "*Partition side\n*Vertices 3\n1\n2\n2\n",
    "g.json": '{"directed": true, "nodes": [{"id": "a", "side": 1}, {"data": {"id": "b", "side": [2]}}], '
    '"links": [{"source": 0, "target": 1, "weight": 2}, [1, 0]]}',
    "g.graphml": '<?xml version="1.0" encoding="latin1"?><graphml><key id="s" attr.name="side"><default>1'
    '</default></key><graph><node id="a"><data key="s">2</data></node><edge source="a" target="b"/>'
    "</graph></graphml>",
    "g.gexf": '<gexf><graph><attributes class="node"><attribute id="0" title="side"/></attributes>'
    '<node id="a"><attvalue for="0" value="1"/></node><edge source="a" target="b" weight="2"/>'
    "</graph></gexf>",
    "contacts.tsv": "20\t1\t2\tA\n40\t2\t3\tA\n60\t3\t1\tB\n80\t1\t4\tB\n120\t4\t2\tA\n",
    "out.clubs": "% bip unweighted\n% 3 2 2\n1 1\n1 2\n2 1\n",
    "r_ties.csv": '"","V1","V2"\n"1",11,12\n"2",12,13\n"3",13,11\n',
    "r_matrix.csv": '"","X1","a.b"\n"1",0,1\n"a b",1,0\n',
    "events.csv": ",fair,dance\na,1,1\nb,0,1\nc,x,\n",
    "lists.csv": "a;b\nb;c;d\nc;d;e\nf\n",
    "g.sif": "a\tknows\tb\tc\nb\thelps\tc\nd\n",
    "g.mtx": "%%MatrixMarket matrix coordinate real general\n% c\n3 3 2\n2 1 1.5\n3 1 2e1",
    "array.mtx": "%%MatrixMarket matrix array real symmetric\n2 2\n0\n1\n0\n",
    "bare.mtx": "4 3 2\n2 1\n4 3\n",
    "g.dl": 'dl n=3 nm=1 format=lowerhalf diagonal absent\nlabels:\na,"b c",d\ndata:\n1\n0 1\n',
    "lists.dl": "DL nr=2, nc=2\nformat=edgelist2\nlabels embedded\ndata:\na x 2\nb y\n",
    "named.dl": "DL n=2\nlabels embedded:\ndata:\na b\na 0 1\nb 1 0\n",
    "g.dot": 'strict digraph "g" { /* c */ node [side=1]; x=y; a:p -> {b "c" + "d"} [weight=2]\n'
    "subgraph cluster_e { e [label=<<b>E</b>>, side=2] } }",
    "g.gdf": "nodedef>name VARCHAR,side INT default 1\na,\n'b, c',2\nedgedef>node1,node2,directed BOOLEAN\n"
    "a,'b, c',true\n",
    "g.vna": '*Node data\nID side\na 1\n"b c" 2\n*Node properties\nID x\nd 1\n*Tie data\nfrom to\na "b c"\n',
    "kumu.json": '{"elements": [{"_id": "e", "attributes": {"label": "a", "side": 1}}, {"label": "b"}], '
    '"connections": [{"from": "e", "to": "b"}]}',
    "g.paj": "Title\n*Partition side\n*Vertices 2\n1\n2\n*Network n\n*Vertices 2\n*Edges\n1 2\n",
    "yed.graphml": '<graphml><graph><node id="g" yfiles.foldertype="group"><graph><node id="a"/></graph>'
    '</node><edge source="a" target="b"/></graph></graphml>',
}
SCRAPS = [
    *' \t\n,;"#[]{}<>*-01\\é²\u200b',
    "",
    "null",
    "1e999",
    "nan",
    "9" * 5000,
    "&#0;",
    '""',
    "id",
    "{}",
    "[]",
]


def damaged(text, lot):
    pieces = re.findall(r'"\w+"|<[^<>]*>|\w+|\W', text) if lot.random() < 0.5 else re.findall(r"\w+|\W", text)
    for _ in range(lot.choice([1, 1, 2, 5])):
        at = lot.randrange(len(pieces) + 1)
        pieces[at : at + lot.choice([0, 1, 1, 1, 4, 99])] = [
            lot.choice(lot.choice([SCRAPS, pieces or SCRAPS]))
        ]
    return "".join(pieces)


def check(read, *arguments, **options):
    try:
        graph = read(*arguments, **options)
    except InputError:
        return
    assert len(graph.names) == graph.agents > graph.ties.max()
    assert (graph.ties[:, 0] < graph.ties[:, 1]).all()


@pytest.mark.parametrize("name", SAMPLES)
def test_damaged_text(read, name):
    assert len(read(SAMPLES[name], name).ties)
    lot = random.Random(name)
    for _ in range(ROUNDS):
        check(read, damaged(SAMPLES[name], lot), name, society_attr=lot.choice([None, "side"]))


@pytest.mark.parametrize("name", [name for name in SAMPLES if name.endswith(("csv", "tsv", "txt", "sif"))])
def test_damaged_tables_read_in_any_way(read, name):
    lot = random.Random(name)
    ways = [{"read_as": layout} for layout in LAYOUTS]
    ways += [{"columns": columns} for columns in ("1,2", "3,2", "V1,3", "Target,Source")]
    for _ in range(ROUNDS // 2):
        check(read, damaged(SAMPLES[name], lot), name, **lot.choice(ways))


def test_damaged_tables_of_agents(read):
    lot = random.Random(1)
    for _ in range(ROUNDS):
        people = damaged('People\nId,Label,side\na,A,1\nb,B,2\n"c, d",C,2\ne,E,1\n', lot)
        check(read, TIES, nodes=people, society_attr=lot.choice([None, "side"]))


def test_damaged_bytes(read, workbook, zipped, tarred):
    lot = random.Random(2)
    files = {"edges.csv": TIES, "nodes.csv": "id,side\na,1\n"}
    packed = gzip.compress(TIES.encode(), mtime=0), bz2.compress(TIES.encode()), zipped(files), tarred(files)
    for sound in (workbook(Ties=[["a", "b"]]), TIES.encode("utf-16"), *packed):
        for _ in range(ROUNDS // 10):
            data = bytearray(sound)
            data[lot.randrange(min(len(data), lot.choice([600, len(data)])))] = lot.randrange(256)
            check(read, bytes(data))
