import re
from dataclasses import replace
from functools import cache
from urllib.parse import unquote

import numpy as np
import pytest

import memetics
from memetics import InputError, analyse
from memetics.citations.verifying import verify_text
from memetics.records.claims import read_claim

QUICK = {"agents": 60, "steps": 150, "luck": False, "mutation": 0.08}
RUNS = [
    *(QUICK | {"seed": seed} for seed in range(3)),
    {"graph": "karate", "steps": 100, "seed": 2},
    QUICK | {"seed": 1, "rivalry": 0.1, "split": 1},
    QUICK | {"seed": 1, "events": "60:rivalry=0.1;90:plant=share/honest/believe:count=30"},
    {"game": "matrix", "agents": 60, "steps": 60, "seed": 1},
    {"game": "fysigunkus", "agents": 30, "steps": 40, "seed": 1, "mutation": 0.1},
    {"game": "both", "agents": 30, "steps": 40, "seed": 2, "mutation": 0.1},
    QUICK | {"seed": 1, "steps": 0, "start": "random"},
]


@cache
def story_of(number):
    return analyse.story(memetics.run(**RUNS[number]))


@pytest.mark.parametrize("number", range(len(RUNS)))
def test_verify_confirms_every_number_of_a_story(number):
    story = story_of(number)
    report = verify_text(story.markdown(), "markdown")
    assert report.ok and {check.wording for check in report.checks if check.claim} == {"agrees"}, str(report)
    assert "unread" not in {check.wording for check in report.checks}
    uncited = set(story.sentences) - dict(story.citations).keys()
    assert not [words for words in uncited if re.search(r"\d\.\d|%", words) and "steered" not in words]
    for sentence, token in story.citations:
        claims = [read_claim(unquote(text)) for text in re.findall(r"claim=([^&]+)", token)]
        vouched = {
            float(n) for claim in claims for n in (claim.written, claim.first, claim.last) if n is not None
        }
        sentence = re.sub(r"\(.*?\)", "", sentence)  # a measure's label
        numbers = {float(f"{n[:-1]}e-2" if "%" in n else n) for n in re.findall(r"\d+(?:\.\d+)?%?", sentence)}
        assert numbers <= vouched


def made_up(cooperation, bluff=(0,), **values):
    """A run of 90 steps in which cooperation, and the share of bluffers, hold these levels in turn."""
    record = memetics.run(agents=20, steps=89, seed=1, mutation=0, **values).record
    steps = record.steps.assign(cooperation=np.repeat(cooperation, 90 // len(cooperation)))
    memes, bluffers = record.memes.copy(), np.repeat(bluff, 90 // len(bluff))[record.memes.step]
    memes["share"] = np.select(
        [memes.meme == "bluff", memes.meme == "honest"], [bluffers, 1 - bluffers], memes.share
    )
    return replace(record, steps=steps, memes=memes)


def verbs_and_gains(story):
    words = " ".join(story.sentences)
    moves = re.findall(r"Then [\w ]+? (fell|rose) from ([\d.]+)% at step \d+ to ([\d.]+)%", words)
    gains = re.findall(r"kin rose from (\d+)% at step \d+ to (\d+)%", words)
    assert (len(moves) + len(gains), len(gains)) == (
        len(re.findall("fell|rose from", words)),
        words.count("“"),
    )
    assert all((float(new) < float(old)) == (verb == "fell") for verb, old, new in moves)
    verbs = [verb for verb, _, _ in moves]
    return verbs, [(int(old), int(new)) for old, new in gains]


def test_the_verbs_agree_with_the_numbers():
    story = analyse.story(made_up(cooperation=(0.9, 0.2, 0.6), bluff=(0.1, 0.8, 0.3)))
    assert verbs_and_gains(story) == (["fell", "rose"], [(10, 80), (20, 70)])


def test_a_meme_that_spreads_only_after_the_turn_is_not_named_for_it():
    story = analyse.story(made_up(cooperation=(0.9, 0.2, 0.2), bluff=(0, 0, 0.9)))
    assert verbs_and_gains(story) == (["fell"], [])


@pytest.mark.parametrize("number", range(len(RUNS)))
def test_the_verbs_of_a_real_run_follow_its_phases(number):
    story = story_of(number)
    levels = story.tables["phases"].groupby("measure")["mean"].diff().dropna()
    verbs, gains = verbs_and_gains(story)
    assert verbs == ["rose" if change > 0 else "fell" for change in levels]
    assert all(new > old for old, new in gains)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (r"fell from", "rose from"),
        (r"rose from", "fell from"),
        (r"from (\S+) (at step \d+) to (\S+)", r"from \3 \2 to \1"),
        (r"(at step \d+) (to \S+) (at step \d+)", r"\3 \2 \1"),
        (r"(peaked at \S+ at step) ", r"\1 1"),
        (r"peaked( at \S+ at step)", r"bottomed out\1"),
    ],
)
def test_a_change_or_a_peak_that_is_turned_round_never_agrees(old, new):
    altered = [
        f"{re.sub(old, new, words[:-1])} ({token})."
        for number in range(3)
        for words, token in story_of(number).citations
        if re.search(old, words)
    ]
    checks = verify_text("\n\n".join(altered), "markdown").checks
    assert altered and "agrees" not in {check.wording for check in checks}


def test_a_rise_that_is_called_a_fall_contradicts():
    words, token = next(cited for cited in story_of(6).citations if " fell from " in cited.sentence)
    report = verify_text(f"{words[:-1].replace('fell', 'rose')} ({token}).", "markdown")
    assert not report.ok and {check.wording for check in report.checks} == {"contradicts"}


def test_a_changed_number_is_caught():
    essay = story_of(0).markdown()
    assert not verify_text(re.sub(r"(claim=cooperation@[\d-]+=)[\d.]+", r"\g<1>0.01", essay), "markdown").ok


@pytest.mark.parametrize(
    "values",
    [
        {},
        {"start": "spoil/babble/once"},
        {"game": "fysigunkus", "steps": 10},
        {"game": "matrix", "start": "defect"},
    ],
)
def test_it_says_so_when_nothing_happens(values):
    story = analyse.story(memetics.run(**{"agents": 20, "steps": 80, "seed": 1, "mutation": 0} | values))
    assert story.values["nothing_happens"] and story.sentences[0].startswith("Nothing happens")
    assert not re.search("fell|rose|at step", " ".join(story.sentences))


def test_a_change_from_outside_is_not_nothing():
    story = analyse.story(made_up(cooperation=(1, 0.4, 0.4), events="30:slip=0.4"))
    assert not story.values["nothing_happens"] and "Then cooperation fell" in " ".join(story.sentences)
    assert story.tables["phases"].first_step[1] == 30


def test_a_record_whose_numbers_were_edited_gets_no_story(tmp_path):
    memetics.run(**RUNS[-1]).save(tmp_path / "run")
    steps = tmp_path / "run" / "steps.csv"
    steps.write_text(steps.read_text(encoding="utf-8").replace(",0.", ",0.1"), encoding="utf-8")
    with pytest.raises(InputError, match="changed after"):
        analyse.story(tmp_path / "run")


def test_a_users_game_is_told_truly_even_with_no_measures_and_a_borrowed_name():
    def play(seats, dice):
        for seat in seats:
            seat.payoff = 1

    game = memetics.new_game("Faspeel", loci={"prey": {"stag": "", "hare": ""}}, play=play)
    run = memetics.run(game=game, agents=20, steps=2, seed=1)
    assert "Nothing is measured in Faspeel, which has no measures." in memetics.analyse.story(run).sentences
    with pytest.raises(memetics.InputError, match="does not play"):
        memetics.analyse.notation_at(run)
