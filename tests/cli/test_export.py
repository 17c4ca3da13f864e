import os
from pathlib import Path

import pytest

import memetics
from memetics.records.folder import edited_files, save_record
from memetics.viz.figures.metadata import token_in


@pytest.fixture
def run(cli):
    run = memetics.run(seed=7, agents=30, steps=4)
    save_record(run.record)
    return run


def test_a_folder_an_id_and_a_token_give_one_file(cli, run):
    for number, source in enumerate((f"runs/{run.id}", run.id, run.token)):
        result = cli("export", source, "--to", f"new/{number}.SVG", "--step", 2, "--json").json
        assert token_in(result["file"]) == [run.token]
    assert len({file.read_bytes() for file in Path("new").iterdir()}) == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("x.pgn", "Did you mean 'png'"),
        ("x", "no ending"),
        ("runs", "is a folder"),
        ("x.png --figure meme", "Did you mean 'memes'"),
        ("x.png --locus singal", "Did you mean 'signal'"),
        ("x.png --audience strangers", "Did you mean 'stranger'"),
        ("x.png --step 5", "from 0 to 4"),
        ("x.png --figure measures --step 1", "step does not apply"),
        ("x.png --dpi 100000", "from 30 to 1200"),
        ("x.html --figure graph", "only to png, svg, pdf"),
        ("x.csv --table agent", "Did you mean 'agents'"),
        ("x.csv --step -1", "from 0 to 4"),
    ],
)
def test_bad_input_gets_a_message_and_no_file(cli, run, arguments, message):
    code, _, err = cli("export", run.id, "--to", *arguments.split())
    assert code == 2 and message in err
    assert list(Path().iterdir()) == [Path("runs")]


def test_a_records_own_file_is_not_replaced(cli, run):
    code, _, err = cli("export", run.id, "--to", f"runs/{run.id}/steps.csv", "--table", "memes")
    assert code == 2 and "belongs to a record" in err
    assert edited_files(run.id) == []


def test_an_older_file_stays_whole_until_the_new_one_is(cli, run, monkeypatch):
    def interrupted(descriptor):
        raise KeyboardInterrupt

    Path("x.csv").write_bytes(b"mine")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", interrupted)
        assert cli("export", run.id, "--to", "x.csv").code == 130
    assert Path("x.csv").read_bytes() == b"mine" and len(list(Path().iterdir())) == 2
    assert cli("export", run.id, "--to", "x.csv").code == 0
    assert Path("x.csv").read_bytes() == Path("runs", run.id, "steps.csv").read_bytes()


def test_edited_numbers_are_not_exported_under_the_token(cli, run):
    steps = Path("runs", run.id, "steps.csv")
    steps.write_bytes(steps.read_bytes().replace(b"\n0,1.0,", b"\n0,0.5,"))
    code, _, err = cli("export", run.id, "--to", "x.png")
    assert code == 2 and "steps.csv" in err and not Path("x.png").exists()
