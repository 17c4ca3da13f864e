import json
import re
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest

import memetics
from memetics.citations.citing import citation
from memetics.core.errors import worded_for
from memetics.records.folder import save_record
from memetics.runs.simulate import simulate


@pytest.fixture(scope="module")
def claimed(run):
    """A token that claims a value, and that value."""
    return citation(run, "payoff@7", decimals=2).token, run.steps["payoff"][7]


def test_a_token_and_a_record_verify(cli, run, folder):
    for source in (run.token, run.token.replace("&", r"\&") + ".", folder, run.id, folder / "run.json"):
        outcome = cli("verify", source, "--json")
        assert (outcome.code, outcome.json["ok"], outcome.json["checked"]) == (0, True, 1)
    assert memetics.verify(run)


def test_an_essay_reports_each_claim_with_its_line_and_runs_each_run_once(
    cli, tmp_path, run, gentle, claimed
):
    token, value = claimed
    wrong = token.replace(f"={value:.2f}", f"={value + 0.01:.2f}")
    renamed = run.token.replace("&digest", "&names=A,B&digest")
    both = citation(run, "payoff@3", versus=gentle).token
    lines = [f"It was {value:.0%} ({token}).", wrong, renamed, token[:-3], "memetics:v=1&seed=5", both]
    (tmp_path / "essay.md").write_text("\n\n".join(lines), encoding="utf-8")
    outcome = cli("verify", "essay.md", "--json")
    assert (outcome.code, outcome.json["checked"], outcome.json["runs"]) == (1, 5, 2)
    assert [(check["line"], check["status"]) for check in outcome.json["checks"]] == [
        (1, "confirmed"),
        (3, "failed"),
        (5, "confirmed"),
        (7, "failed"),
        (9, "unchecked"),
        (11, "confirmed"),
    ]
    text = cli("verify", "essay.md").out
    assert (
        f"line 3: NOT CONFIRMED. The token claims that payoff was {value + 0.01:.2f} at step 7, "
        f"but payoff was {value:.2f} at step 7." in text
    )
    assert "line 7: NOT CONFIRMED. The token is damaged" in text and "vouches for nothing" in text


@pytest.mark.parametrize("front_end", ["terminal", "python", "page"])
def test_only_the_terminal_gets_advice_for_a_shell(run, front_end):
    own = f"memetics:v=1&seed=1&graph=given:{'0' * 12}&digest={run.digest}"
    for text in ("Nothing.", "memetics:v=1&seed=5", f"memetics:v=1&digest={run.digest}", own):
        with worded_for(front_end):
            said = str(memetics.verify_text(text))
        assert bool(re.search("shell|--|`", said)) == (front_end == "terminal")


@pytest.mark.parametrize("claim", ["payof@7=0.5", "payoff@70=0.5", "payoff@7", "payoff@7=x"])
def test_a_damaged_claim_fails_by_itself(claimed, claim):
    report = memetics.verify(claimed[0].replace("&digest", f"&claim={claim}&digest"))
    assert [check.ok for check in report.checks] == [True, False]


def test_an_essay_with_no_token_is_no_success(cli, tmp_path):
    (tmp_path / "essay.txt").write_text("Memetics: a study.", encoding="utf-8")
    outcome = cli("verify", "essay.txt", "--json")
    assert (outcome.code, outcome.json["ok"], outcome.json["checked"]) == (1, False, 0)
    assert "holds no token" in outcome.json["summary"]
    assert cli("verify", "esay.txt").code == cli("verify", ".").code == 2


def test_text_is_never_taken_for_a_path(folder, tmp_path, run):
    (tmp_path / "essay.md").write_text(run.token, encoding="utf-8")
    assert not memetics.verify_text(str(folder)).checks
    assert not memetics.verify_bytes(str(tmp_path / "essay.md"), b"Nothing.").checks
    named = f"memetics:v=1&seed=1&graph={tmp_path / 'essay.md'}&digest={run.digest}"
    assert not memetics.verify_text(named).ok


def test_the_cost_limit_holds_for_the_whole_essay(cli, tmp_path, run):
    each = [f"memetics:v=1&seed={seed}&agents=100000&digest={run.digest}" for seed in range(30)]
    (tmp_path / "essay.txt").write_text("\n".join(each), encoding="utf-8")
    outcome = cli("verify", "essay.txt")
    assert outcome.code == 2 and "minutes" in outcome.err and "--allow-large" in outcome.err
    with pytest.raises(memetics.InputError, match="the limit here is 5 seconds"):
        memetics.verify_text(each[0], most_seconds=5)


def test_a_large_run_can_be_allowed(run, monkeypatch):
    monkeypatch.setattr("memetics.engines.cost.MOST_SECONDS", 0)
    with pytest.raises(memetics.InputError, match="allow_large"):
        memetics.verify(run.token)
    assert memetics.verify(run.token, allow_large=True).ok


def test_progress_runs_up_to_its_total(run, gentle):
    told = []
    memetics.verify_text(f"{run.token} {gentle.token}", progress=lambda *both: told.append(both))
    assert told == sorted(told) and told[-1] == (42, 42)


def test_a_figure_verifies_by_its_metadata(run, tmp_path):
    figure = run.export(tmp_path / "figure.png", figure="measures", dpi=50)
    assert memetics.verify(figure).ok and memetics.verify_bytes("upload", figure.read_bytes()).ok
    assert "made from" in memetics.verify_bytes("essay.pdf", b"%PDF-1.4").summary
    with pytest.raises(memetics.InputError, match=r"^upload\.png is a damaged"):
        memetics.verify_bytes("upload.png", b"\x89PNG")


def test_a_run_on_a_users_graph_needs_that_graph(cli, tmp_path):
    for name, size in (("mine.csv", 12), ("other.csv", 13)):
        nx.write_edgelist(nx.wheel_graph(size), tmp_path / name, delimiter=",", data=False)
    own = memetics.run(graph="mine.csv", seed=1, steps=3)
    save_record(own.record, "record")
    missing = cli("verify", own.token)
    assert missing.code == 1 and "CANNOT BE CHECKED" in missing.out and "--graph" in missing.out
    other = cli("verify", own.token, "--graph", "other.csv", "--json")
    assert other.code == 1 and other.json["checks"][0]["differs"] == ["graph"]
    assert cli("verify", own.token, "--graph", "other.csv", "--graph", "mine.csv").code == 0
    assert cli("verify", own.token, "--graph", "record").code == cli("verify", "record").code == 0
    assert cli("verify", own.token, "--graph", "nowhere.csv").code == 2
    assert "--graph FILE" in own.cite() and "a graph of the author's own (digest " in own.cite()


def test_a_run_with_own_code_cannot_be_checked(cli):
    game = memetics.FASPEEL.with_meme("aim", "keen", "always wants a match", lambda view: True)
    record = simulate(memetics.Parameters(game=game, seed=1, agents=20, steps=1)).record()
    for source in (record.token, save_record(record, "record")):
        outcome = cli("verify", source)
        assert outcome.code == 1 and "cannot be checked without that code" in outcome.out
    assert "cannot be checked" in cli("cite", "record", "--claim", "keen@1").out


@pytest.mark.parametrize("name", ["steps.csv", "memes.csv", "agents.parquet", "ties.parquet", "run.json"])
def test_an_edited_or_missing_file_is_noticed(cli, folder, name):
    file = folder / name
    file.write_bytes(file.read_bytes().replace(b"0.", b"0.1", 1).replace(b"PAR1", b"PAR2"))
    outcome = cli("verify", folder)
    assert outcome.code == 1 and name in outcome.out
    file.unlink()
    assert cli("verify", folder).code == (2 if name == "run.json" else 1)


def test_an_edit_is_noticed_even_if_every_hash_is_rewritten(run, tmp_path):
    record = run.record
    steps, memes, last = record.steps.copy(), record.memes.copy(), record.snapshots[-1]
    steps.loc[7, "cooperation"] = 0.999
    memes.loc[0, "share"] = 0.999
    forgeries = {
        "cooperation at step 7 is 0.999": {"steps": steps},
        "trust": {"steps": record.steps.drop(columns="trust")},
        "share/a/kin at step 0 is 0.999": {"memes": memes},
        "agents' memes at step 20": {
            "snapshots": (*record.snapshots[:-1], last._replace(memes=0 * last.memes))
        },
        "other moves": {"moves": np.array([[1, 0, 0, 39]], np.int32)},
    }
    for number, (message, changes) in enumerate(forgeries.items()):
        [check] = memetics.verify(save_record(replace(record, **changes), tmp_path / str(number))).checks
        assert not check.ok and message in check.message


def test_a_mismatch_says_what_differs(run, gentle, tmp_path):
    older = {**run.record.libraries, "networkx": "2.8"}
    other_graph = memetics.run(run, seed=6).record.graph
    cases = {
        ("results",): replace(gentle.record, parameters=run.parameters),
        ("results", "library version"): replace(gentle.record, parameters=run.parameters, libraries=older),
        ("graph", "library version"): replace(run.record, graph=other_graph, libraries=older),
    }
    for number, (differs, record) in enumerate(cases.items()):
        [check] = memetics.verify(save_record(record, tmp_path / str(number))).checks
        assert check.differs == differs
        assert ("networkx 2.8" in check.message) == ("library version" in differs)
    assert memetics.verify(replace(run.record, libraries=older)).ok


def test_what_is_from_a_newer_memetics_says_to_upgrade(cli, run, folder):
    manifest = json.loads((folder / "run.json").read_text(encoding="utf-8"))
    (folder / "run.json").write_text(json.dumps(manifest | {"format": 99}), encoding="utf-8")
    assert "upgrade" in cli("verify", folder).err
    [check] = memetics.verify(run.token.replace("v=1", "v=99")).checks
    assert check.status == "unchecked" and "upgrade" in check.message


def test_an_essays_words_cannot_steer_the_terminal(claimed):
    assert "\x1b" not in str(memetics.verify_text(f"It was \x1b[2J quite low ({claimed[0]})."))


def test_a_tilde_is_the_home_folder_for_an_essay_and_a_record(run, folder, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    (tmp_path / "essay.md").write_text(run.token, encoding="utf-8")
    assert memetics.verify("~/essay.md").ok
    assert memetics.run(f"~/runs/{folder.name}").reproduced
