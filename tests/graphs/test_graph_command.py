from pathlib import Path

import pytest

import memetics


@pytest.fixture
def village(cli):
    Path("ties.csv").write_text("from,to\nAnn,Bo\nBo,Cy\nCy,Di\nBo,Cy\n", encoding="utf-8")
    Path("people.csv").write_text("id,side\nAnn,n\nBo,n\nCy,n\nDi,\x1b[31ms\n", encoding="utf-8")


def test_it_reports_a_file(cli, village):
    result = cli("graph", "ties.csv", "--nodes", "people.csv", "--society-attr", "side", "--json").json
    assert (result["agents"], result["ties"], result["mixing"]) == (4, 3, 1 / 3)
    assert result["societies"] == {"n": 3, "\x1b[31ms": 1}
    assert result["notices"] == ["Merged 1 repeated tie."]


def test_it_bisects_and_offers_attributes(cli, village):
    outcome = cli("graph", "ties.csv", "--nodes", "people.csv", "--seed", 3)
    assert "bisection with seed 3: 'a' (2) and 'b' (2)" in outcome.out
    assert r"'side': 'n' (3), '\x1b[31ms' (1)" in outcome.out
    assert "Merged 1 repeated tie" in outcome.err


def test_flags_choose_how_a_table_is_read(cli):
    Path("clubs.csv").write_text("year,club,member\n1990,1,1\n1991,1,2\n", encoding="utf-8")
    flags = "--columns", "member,club", "--read-as", "two-mode", "--society-attr", "mode"
    assert cli("graph", "clubs.csv", *flags, "--json").json["societies"] == {"1": 2, "2": 1}
    vary = "--vary", "rivalry=0,1", "--replicates", 2, "--steps", 2, "--workers", 1
    assert cli("sweep", "--graph", "clubs.csv", *flags, *vary, "--out", "swept").code == 0
    assert [graph.agents for graph in memetics.load_sweep("swept").plan.graphs.values()] == [3]


@pytest.mark.parametrize(("file", "message"), [("tie.csv", "Did you mean 'ties.csv'"), (".", "folder")])
def test_a_wrong_path_exits_2(cli, village, file, message):
    outcome = cli("graph", file)
    assert outcome.code == 2
    assert message in outcome.err
