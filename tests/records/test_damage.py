"""Records are other people's data: whatever is done to one, it loads or gives one message."""

import copy
import json
import os
import random
import shutil

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import memetics
from memetics.core.errors import InputError
from memetics.records.folder import FILES, MANIFEST, edited_files, load_record, save_record
from memetics.records.summary import summary

NEEDED = [MANIFEST, *FILES[:-1]]
ODD = [None, -1, 0, 2**70, 1.5, float("nan"), True, "", "../x", "\x1b[2J", "\ud800", [], [[]], {}, {"a": 1}]


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    run = memetics.run("karate-club", seed=1, steps=3, start="random", shunning=1, events="1:rivalry=0.2")
    return save_record(run.record, tmp_path_factory.mktemp("original"), lambda record: b"picture")


@pytest.fixture
def folder(original, tmp_path):
    return shutil.copytree(original, tmp_path / "record")


def rewrite(folder, **changes):
    content = json.loads((folder / MANIFEST).read_bytes())
    (folder / MANIFEST).write_text(json.dumps(content | changes), encoding="utf-8")


def places_in(value, path=()):
    items = (
        value.items() if isinstance(value, dict) else enumerate(value[:2]) if isinstance(value, list) else ()
    )
    for key, item in items:
        yield (*path, key)
        yield from places_in(item, (*path, key))


@pytest.mark.parametrize("name", FILES)
def test_an_edited_or_missing_file_is_noticed(folder, name):
    assert edited_files(folder) == []
    (folder / name).write_bytes((folder / name).read_bytes() + b"0")
    assert edited_files(folder) == [name]
    (folder / name).unlink()
    assert edited_files(folder) == [name]


def test_an_edit_to_run_json_is_noticed(folder):
    rewrite(folder)
    assert edited_files(folder) == []
    rewrite(folder, libraries={"numpy": "1.0"})
    assert edited_files(folder) == [MANIFEST]
    with pytest.warns(memetics.Notice, match="run.json"):
        memetics.load(folder)


@pytest.mark.parametrize(
    "change", [{"parameters": {"seed": 2}}, {"digest": "0" * 12}, {"id": "0" * 12}], ids=str
)
def test_run_json_cannot_say_two_things(folder, change):
    rewrite(folder, **change)
    with pytest.raises(InputError, match="do not agree"):
        load_record(folder)


def test_the_line_endings_of_windows_are_no_edit(folder, original):
    for name in NEEDED[:3]:
        (folder / name).write_bytes((folder / name).read_bytes().replace(b"\n", b"\r\n"))
    assert edited_files(folder) == []
    assert load_record(folder).steps.equals(load_record(original).steps)


@pytest.mark.parametrize("change", [{"format": 2, "games": "changed"}, {"dynamics": 999}], ids=str)
def test_a_newer_record_says_to_upgrade(folder, change):
    rewrite(folder, **change)
    with pytest.raises(InputError, match="Please upgrade"):
        load_record(folder)


@pytest.mark.parametrize("name", NEEDED)
def test_a_file_that_is_cut_short_or_missing_is_named(folder, name):
    data = (folder / name).read_bytes()
    for length in (len(data) // 2, 0):
        (folder / name).write_bytes(data[:length])
        with pytest.raises(InputError, match=f"{name} is damaged"):
            load_record(folder)
    (folder / name).unlink()
    with pytest.raises(InputError, match=name):
        load_record(folder)


@pytest.mark.skipif(os.name == "nt", reason="links need privileges there")
@pytest.mark.parametrize("name", NEEDED)
def test_no_link_is_followed(folder, original, name):
    (folder / name).unlink()
    (folder / name).symlink_to(original / name)
    with pytest.raises(InputError, match="not an ordinary file"):
        load_record(folder)


def test_no_path_in_run_json_is_followed(folder):
    (folder.parent / "ties.txt").write_bytes(b"1 2\n")
    rewrite(folder, files={"../ties.txt": ""})
    assert edited_files(folder) == [MANIFEST, *FILES]
    rewrite(folder, token=f"memetics:v=1&seed=1&graph={folder.parent / 'ties.txt'}")
    with pytest.raises(InputError, match="names a file"):
        load_record(folder)


@pytest.mark.parametrize(
    ("name", "column", "value"),
    [
        ("agents.parquet", "copied", 34),
        ("agents.parquet", "step", 2),
        ("agents.parquet", "kin", "share/fib/believe"),
        ("agents.parquet", "society", "c"),
        ("agents.parquet", "society", "b"),
        ("agents.parquet", "payoff", None),
        ("ties.parquet", "target", 34),
        ("ties.parquet", "source", -1),
        ("ties.parquet", "tie", 5),
    ],
)
def test_a_wrong_cell_is_refused(folder, name, column, value):
    table = pq.read_table(folder / name)
    cells = pa.array([value, *table[column].to_pylist()[1:]], table[column].type)
    pq.write_table(table.set_column(table.column_names.index(column), column, cells), folder / name)
    with pytest.raises(InputError, match=name):
        load_record(folder)


@pytest.mark.parametrize("name", ["agents.parquet", "ties.parquet"])
def test_a_table_that_unpacks_too_large_is_never_read(folder, name, monkeypatch):
    table = pq.read_table(folder / name)
    pq.write_table(pa.concat_tables([table] * 50), folder / name)
    read, sizes = pq.ParquetFile.read, []
    monkeypatch.setattr(
        pq.ParquetFile,
        "read",
        lambda file, *a, **k: sizes.append(file.metadata.num_rows) or read(file, *a, **k),
    )
    with pytest.raises(InputError, match="unpacks to more"):
        load_record(folder)
    assert 50 * len(table) not in sizes


@pytest.mark.parametrize("own_game", [False, True])
def test_fuzzed_run_json_loads_or_gives_a_message(folder, own_game):
    if own_game:
        game = memetics.FASPEEL.with_meme("signal", "fib", "always lies", lambda view: False)
        folder = save_record(
            memetics.run(game=game, agents=20, steps=1, seed=1).record, folder.parent / "own"
        )
    content = json.loads((folder / MANIFEST).read_bytes())
    places, chance, refused = list(places_in(content)), random.Random(1), 0
    for _ in range(50):
        *parents, last = chance.choice(places)
        part = damaged = copy.deepcopy(content)
        for key in parents:
            part = part[key]
        part[last] = chance.choice(ODD)
        if chance.random() < 0.2:
            del part[last]
        (folder / MANIFEST).write_text(json.dumps(damaged), encoding="utf-8")
        try:
            assert "\x1b" not in "".join(summary(load_record(folder)))
            assert MANIFEST in edited_files(folder) or damaged == content
        except InputError as error:
            assert str(error).isprintable()
            refused += 1
    assert refused > 20


@pytest.mark.parametrize("name", NEEDED)
def test_changed_bytes_load_or_give_a_message(folder, name):
    data, chance, refused = (folder / name).read_bytes(), random.Random(1), 0
    for _ in range(8):
        damaged = bytearray(data)
        for _ in range(3):
            damaged[chance.randrange(len(data))] = chance.randrange(256)
        (folder / name).write_bytes(damaged)
        try:
            summary(load_record(folder))
        except InputError:
            refused += 1
    assert refused
