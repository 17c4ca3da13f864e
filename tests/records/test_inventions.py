import csv
import io
import re
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest

import memetics
from memetics import InputError
from memetics.citations.citing import citation
from memetics.records.claims import evaluate
from memetics.records.folder import load_record, save_record
from memetics.records.queries import Slot, find_slot, meme_shares, memes_held, with_inventions
from memetics.records.summary import summary
from memetics.records.zipped import unpack_record
from memetics.viz.figures.exports import export_bytes, record_zip
from memetics.viz.figures.runs import draw

COMMON, RARE = "lie_japu", "lie_luju"
RULES = {COMMON: "lie when misled, otherwise truth", RARE: "lie when they have 4, otherwise truth"}


def planted(meme, agents):
    return {"step": 2, "plant": f"share/{meme}/believe", "agents": list(agents), "zealots": True}


@pytest.fixture(scope="module")
def record():
    """From step 2, 30 of 40 agents hold one invented meme and 1 holds another. Nobody learns."""
    events = [planted(COMMON, range(30)), planted(RARE, [39])]
    return memetics.run(agents=40, steps=4, seed=1, mutation=0, rule="conform", events=events).record


def test_the_summary_counts_names_and_spells_out_what_was_invented(record):
    text = " ".join(summary(record))
    assert "2 invented memes lived, and 1 took hold" in text
    assert f"towards kin at the end: share (100%), {COMMON} (" in text
    assert f"“{COMMON}” was first held at step 2" in text
    assert all(f"the rule “{rule}”" in text for rule in RULES.values())
    assert "An agent with it shows the opposite of its Secret when it has been misled in this round" in text
    assert "when the other's score is 4 or more" in text


@pytest.fixture(scope="module")
def among_strangers():
    """At its last step, 30 of 40 agents hold an invented meme, towards strangers alone."""
    event = planted(COMMON, range(30)) | {"plant": f"share/honest/believe+share/{COMMON}/believe"}
    return memetics.run(agents=40, steps=2, seed=1, mutation=0, events=[event])


def test_a_picture_is_of_the_audience_with_which_an_invention_spread(among_strangers):
    for locus, audience, shown in (
        (None, None, "stranger"),
        (COMMON, None, "stranger"),
        (COMMON, "kin", "kin"),
    ):
        slot = find_slot(among_strangers.record, locus, audience)
        assert (slot.locus.name, slot.audience) == ("signal", shown)


def test_a_key_has_room_for_what_the_summary_names(record):
    (game,) = record.parameters.games
    assert COMMON in with_inventions(record, Slot(game, game.loci[1]), most=0).locus.names


def test_an_average_of_unlike_audiences_gets_a_hint(among_strangers):
    hint = f"{COMMON}/kin@2 is 0% and {COMMON}/stranger@2 is 75%."
    assert citation(among_strangers, f"{COMMON}@2").hints[0].endswith(hint)
    assert not citation(among_strangers, [f"{COMMON}/stranger@2", f"{COMMON}@1", "cooperation@2"]).hints
    with pytest.raises(InputError, match=f"is wrong.*{hint}"):
        citation(among_strangers, f"{COMMON}@2=75%")


def test_a_misspelt_invention_is_offered_one_that_took_hold(among_strangers):
    for name in ("lie_tovu", "lie_jap"):
        with pytest.raises(InputError, match=f"Did you mean '{COMMON}'"):
            citation(among_strangers, f"{name}@peak")
    assert citation(among_strangers, f"{RARE}@peak").hints[0].endswith(f"Did you mean '{COMMON}'?")


@pytest.mark.slow
@pytest.mark.parametrize("claims", [["peak"], ["peak", "peak-step"]])
@pytest.mark.parametrize(
    ("words", "wording"),
    [
        ("The invented meme {} peaked at 75% towards strangers at step 2", "agrees"),
        ("The meme “{}” peaked at 75% towards strangers", "agrees"),
        ("The meme {} peaked at 70% towards strangers at step 2", "contradicts"),
        ("The meme {} peaked at 75% towards strangers at step 1", "contradicts"),
        ("The meme {} peaked at 75% towards kin at step 2", "unread"),
        ("The meme {} peaked at 75% at step 2", "unread"),
        ("The meme {} never peaked at 75% towards strangers", "unread"),
    ],
)
def test_a_meme_may_be_the_subject_of_its_peak(among_strangers, claims, words, wording):
    token = citation(among_strangers, [f"{COMMON}/stranger@{each}" for each in claims]).token
    assert memetics.verify_text(f"{words.format(COMMON)} ({token}).").checks[0].wording == wording


def test_a_meme_that_never_took_hold_is_counted_among_the_agents(record):
    assert evaluate(f"{RARE}@1", record) == 0
    assert evaluate(f"{RARE}@2", record) == 1 / 40
    assert evaluate(f"{RARE}/b/kin@2", record) == 1 / 20
    assert evaluate(f"{RARE}/a@2", record) == 0
    with pytest.raises(InputError, match="too large for its agents"):
        evaluate(f"{RARE}@2", replace(record, snapshots=record.snapshots[::2]))


def test_a_claim_about_other_has_every_invented_meme_of_its_locus(record):
    assert evaluate("other_signal@2", record) == 31 / 40
    assert evaluate("other_aim@peak", record) == 0


def test_a_picture_names_what_took_hold_or_was_asked_for(record):
    for asked, named, holders in (("signal", [COMMON], [30, 1]), (RARE, [COMMON, RARE], [30, 1, 0])):
        slot = find_slot(record, asked)
        assert list(slot.locus.names[3:-1]) == named
        assert (
            np.bincount(memes_held(record, slot, record.snapshots[2]), minlength=3 + len(holders))[
                3:
            ].tolist()
            == holders
        )
    assert meme_shares(record, find_slot(record, "signal"))[2, 3:].tolist() == [30 / 40, 1 / 40]


@pytest.mark.slow
@pytest.mark.parametrize("figure", ["memes", "graph"])
def test_a_figure_gives_the_rule_of_each_invented_meme_that_it_names(record, figure):
    sheet = draw(record, figure, **({"locus": "signal"} if figure == "graph" else {}))
    texts = {text.get_text() for text in sheet.texts}
    assert {COMMON, RULES[COMMON], "other"} <= texts
    assert RARE not in texts
    assert any(text.startswith("An agent with it shows the opposite of its Secret") for text in texts)
    assert "“Other” gathers every invented meme that it does not name" in sheet.caption


@pytest.mark.slow
def test_one_panel_shows_an_invented_meme_and_gives_its_rule(record):
    sheet = draw(record, measures=f"{COMMON},other_signal")
    assert [line.get_ydata()[2] for line in sheet.axes[0].lines[1:3]] == [30 / 40, 31 / 40]
    assert RULES[COMMON] in sheet.caption


def test_graphs_and_tables_give_the_rules(record):
    graph = nx.read_graphml(io.BytesIO(export_bytes(record, "graphml", step=2)))
    first, last = graph.nodes["0"], graph.nodes["39"]
    assert (first["kin_signal"], first["kin_signal_rule"]) == (COMMON, RULES[COMMON])
    assert (last["kin_signal"], last["kin_signal_rule"]) == ("other", RULES[RARE])
    assert RARE in last["kin"]
    (row,) = csv.DictReader(io.StringIO(export_bytes(record, "csv", table="invented").decode()))
    assert (row["name"], row["rule"], row["took_hold"]) == (COMMON, RULES[COMMON], "2")


@pytest.mark.slow
def test_a_folder_and_a_zip_open_whole(tmp_path):
    start = f"share/{COMMON}/believe"
    made = memetics.run(agents=40, steps=20, seed=1, invention=1, mutation=0.3, start=start).record
    (tmp_path / "unzipped").mkdir()
    unpack_record("run.zip", record_zip(made), tmp_path / "unzipped")
    for source in (save_record(made, tmp_path / "run"), tmp_path / "unzipped"):
        loaded = memetics.load(source).record
        assert (loaded.invented, loaded.inventions_lived) == (made.invented, made.inventions_lived)
        assert loaded.memes.equals(made.memes)
        assert all(
            np.array_equal(a.memes, b.memes) for a, b in zip(loaded.snapshots, made.snapshots, strict=True)
        )
    assert memetics.verify(tmp_path / "run").ok


@pytest.mark.slow
@pytest.mark.parametrize("change", [{"rule": "lie"}, {"peak": 7}, {"peak_audience": "cats"}, {"arose": 9}])
def test_an_impossible_invention_is_refused(record, tmp_path, change):
    save_record(replace(record, invented=(replace(record.invented[0], **change),)), tmp_path / "run")
    with pytest.raises(InputError, match=rf"run\.json is damaged.*{COMMON}"):
        load_record(tmp_path / "run")


def test_verify_finds_a_forged_account_of_an_invention(record, tmp_path):
    save_record(replace(record, invented=(replace(record.invented[0], arose=1),)), tmp_path / "run")
    (check,) = memetics.verify(tmp_path / "run").checks
    assert not check.ok
    assert "another account of the invented memes" in check.message


@pytest.mark.slow
@pytest.mark.parametrize("replicates", [None, 2])
def test_a_citation_gives_the_rule_and_verifies(record, replicates):
    claims = [f"{RARE}/kin@2", "other_signal/kin@2"]
    text = memetics.cite(record.token, "markdown", claims, replicates=replicates, decimals=3)
    assert f"with the meme “{RARE}” towards kin" in text.replace("\\", "")
    assert re.search(r"any invented signal meme towards kin.{0,12} was 77\.5%", text)
    assert RULES[RARE] in text
    report = memetics.verify_text(text, strict=True)
    assert report.ok
    assert f"The token's invented meme “{RARE}” has the rule “{RULES[RARE]}”" in report.checks[0].note
    assert not memetics.verify_text(text.replace("77.5%", "75.0%")).ok


def test_only_a_run_with_invention_has_invented_memes(record):
    plain = memetics.run(agents=40, steps=4, seed=1)
    with pytest.raises(InputError, match="has no invention"):
        evaluate(f"{COMMON}@end", plain.record)
    with pytest.raises(InputError, match="No rule that this run can invent"):
        evaluate("lie_tovu@end", record)
    with pytest.raises(InputError, match="Only the second run has the meme"):
        memetics.compare(plain, memetics.Run(record), claims=f"{COMMON}@end")


@pytest.mark.slow
def test_a_sweep_from_no_invention_plots_resumes_and_verifies(cli):
    start = ("--agents", 40, "--steps", 10, "--mutation", 0.5, "--conditions", "usual,wronged", "--seed", 1)
    assert (
        cli("sweep", "--vary", "invention=0", *start, "--replicates", 2, "--workers", 1, "--out", "s").code
        == 0
    )
    assert (
        cli("sweep", "--vary", "invention=0,1", *start, "--replicates", 2, "--workers", 1, "--out", "s").code
        == 0
    )
    sweep = memetics.load_sweep("s")
    shares = sweep.runs["meme_other_aim_kin"]
    assert shares.isna().tolist() == [True, True, False, False]
    assert sweep.plot(measures="other_aim/kin").alt.startswith("Any invented aim meme")
    cited = memetics.cite("s", "markdown", "meme_other_aim_kin", cell="invention=1", decimals=4)
    assert f"other_aim/kin@late={shares.mean():.4f}" in cited
    assert "conditions for invented rules (the usual ones and “wronged”)" in cited
    assert memetics.verify_text(cited + "\n\n" + memetics.cite("s")).ok
    assert memetics.verify("s").ok
