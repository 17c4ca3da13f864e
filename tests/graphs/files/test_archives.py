import bz2
import gzip
import lzma
import tracemalloc
import zipfile

import pytest

from memetics import InputError
from memetics.graphs.files import archives, source

TIES = "a b\nb c\n"


@pytest.mark.parametrize(
    "files",
    [
        {"ties": TIES},
        {"village.edges": TIES, "readme.html": "<p>A village.</p>"},
        {"village/": "", "village/v.csv": TIES, "__MACOSX/village/._v.csv": "\0", "village/.DS_Store": "\0"},
        {
            "v.gml": 'graph [ edge [ source "a" target "b" ] edge [ source "b" target "c" ] ]',
            "v.txt": "Notes",
        },
        {"v/out.v": TIES, "v/meta.v": "name: v", "v/README.v": "Notes", "v/ent.v.name": "Ann"},
        {"v.csv.gz": gzip.compress(TIES.encode())},
    ],
)
def test_the_network_is_found_in_a_zip(read, pairs, zipped, files):
    assert pairs(read(zipped(files), "download.zip")) == "a-b b-c"


def test_a_workbook_in_a_zip(read, pairs, zipped, workbook):
    assert pairs(read(zipped({"v.xlsx": workbook(Ties=[["a", "b"]])}))) == "a-b"


@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress])
def test_a_tar_file(read, pairs, tarred, pack):
    graph = read(pack(tarred({"v/README": "Notes", "v/out.v": TIES})), "v.tar")
    assert pairs(graph) == "a-b b-c"
    assert "Read 'v/out.v' in 'v.tar'. Did not read 'v/README'." in graph.notices


def test_agents_are_matched_by_their_index_though_their_names_are_numbers_too(read, pairs, zipped):
    size = 300  # longer than the part of a table from which its layout is worked out
    rows = (f'{at},{at + 1},{"ns"[at % 2]},"array([0.5, 1.5])"\n' for at in range(size))
    download = zipped(
        {
            "edges.csv": "# source, target\n" + "".join(f"{at},{at + 1}\n" for at in range(size - 1)),
            "nodes.csv": "# index, name, side, _pos\n" + "".join(rows),
            "gprops.csv": "# prop_name, value\nname,village\n",
        }
    )
    graph = read(download, society_attr="side")
    assert graph.names == tuple(str(at + 1) for at in range(size))
    assert graph.society.tolist() == [0, 1] * (size // 2)
    assert read(download, nodes=download, society_attr="side").digest == graph.digest


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"may.csv": TIES, "june.csv": TIES}, "several files .*'june.csv' and 'may.csv'"),
        ({"readme.txt": "Notes"}, "no file of ties, only 'readme.txt'"),
        ({"v.csv": "a,b\nc\n"}, "Line 2 of 'v.csv'"),
        ({"[Content_Types].xml": "", "word/document.xml": ""}, "not an .xlsx workbook"),
    ],
)
def test_a_zip_that_holds_no_one_network_is_refused(read, zipped, files, message):
    with pytest.raises(InputError, match=message):
        read(zipped(files))


def test_packings_that_are_not_opened_are_named(read, zipped):
    locked = bytearray(zipped({"v.csv": TIES}))
    locked[locked.index(b"PK\x01\x02") + 8] |= 1
    for data, message in (
        (zipped({"inner.zip": zipped({"v.csv": TIES})}), "another archive"),
        (zipped({"v.csv": TIES}, zipfile.ZIP_LZMA), "unusual way"),
        (zipped({"v.csv": TIES})[:-30], "cut short"),
        (bytes(locked), "password"),
        (lzma.compress(TIES.encode()), "packed with xz"),
    ):
        with pytest.raises(InputError, match=message):
            read(data)


def test_a_zip_past_the_limit_is_refused_before_it_is_unpacked(read, zipped, monkeypatch):
    monkeypatch.setattr(source, "MOST_BYTES", 10_000_000)
    honest = zipped({"v.edges": TIES * 1_500_000})
    understated = bytearray(honest)
    size = understated.index(b"PK\x01\x02") + 24
    understated[size : size + 4] = (800).to_bytes(4, "little")
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=r"Once unpacked.*10 MB"):
            read(honest)
        with pytest.raises(InputError, match="damaged"):
            read(bytes(understated))
        assert tracemalloc.get_traced_memory()[1] < 1_000_000
    finally:
        tracemalloc.stop()


def test_too_many_files_are_refused(read, zipped, tarred, monkeypatch):
    monkeypatch.setattr(archives, "MOST_MEMBERS", 2)
    for pack in (zipped, tarred):
        with pytest.raises(InputError, match="more than 2 files"):
            read(pack(dict.fromkeys("abc", TIES)))
