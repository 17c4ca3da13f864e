"""`why`, on runs whose causes are known."""

import threading
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

import memetics
from memetics import Parameters, analyse
from memetics.analysis.runs import reruns
from memetics.analysis.runs.causes import Case, KnockOuts, cases_in
from memetics.analysis.runs.phases import Phase
from memetics.analysis.runs.turns import Turn
from memetics.dynamics.measures import columns
from memetics.runs.many_seeds import Stop
from memetics.runs.without_memes import knocked_out

DILEMMA = {"game": "matrix", "agents": 60, "steps": 60, "start": "cooperate", "mutation": 0.05}
SMALL = {"agents": 60, "steps": 40, "luck": False}
HONEST, BLUFFER = "share/honest/believe", "edge/bluff/believe"


def held(parameters):
    memes = memetics.run(parameters).memes
    return set(memes.meme[memes.share > 0])


@pytest.mark.parametrize("seed", range(3))
def test_the_fall_in_a_prisoners_dilemma_needs_defectors(seed):
    found = analyse.why(memetics.run(**DILEMMA, seed=seed))
    fall = found.values["turns"][0]
    assert (fall["direction"], fall["needs"]) == ("fall", ["defect"])
    assert found.values["untested"] == ["cooperate"] and found.values["runs"] < 50
    assert "only of runs with the same settings" in found.caption


def test_each_row_is_what_its_token_gives_and_its_verdict_rests_on_a_wider_interval():
    found = analyse.why(memetics.run(**DILEMMA, seed=1))
    (row,), (token,) = found.table().itertuples(), found.tables["tokens"].token
    assert memetics.verify(token).ok and f"replicates={row.seeds}&" in token
    sides = (memetics.run(**DILEMMA, seed=1, pool=pool) for pool in (None, "-defect"))
    (compared,) = memetics.compare(*sides, row.seeds, found.values["turns"][0]["claim"]).rows
    assert (row.difference, row.low, row.high) == (compared.difference, compared.lower, compared.upper)
    assert row.strict_low < row.low < row.high < row.strict_high


def test_a_turn_that_an_event_makes_is_blamed_on_no_meme():
    # Among these memes cooperation is whole until the coins begin to slip.
    run = memetics.run(**SMALL, seed=1, pool="share,guard,honest,believe,straight", events="20:slip=0.5")
    (fall,) = analyse.why(run).values["turns"]
    assert fall["claim"] and not fall["needs"] and not fall["may_need"]


def test_it_says_when_it_cannot_tell_and_keeps_to_its_limit():
    found = analyse.why(memetics.run(**SMALL | {"steps": 150}, seed=1, mutation=0.08), most_runs=100)
    assert found.values["runs"] <= 100 and set(found.table().seeds) == {reruns.FIRST_SEEDS}
    assert found.values["turns"][0]["cannot_tell"] and "The limit was 100 runs" in found.sentences[-1]


def test_a_meme_that_only_changes_where_a_later_turn_starts_is_not_said_to_hold_it_back():
    fall, rise = (Case(None, Turn(Phase(0, 0, old), Phase(1, 1, new)), []) for old, new in ((1, 0), (0, 1)))
    fall.start, fall.end, rise.start, rise.end, rise.earlier = "first", "low", "low", "late", [fall]
    levels = {
        "all": {"first": 1.0, "low": 0.4, "late": 0.7},
        "flatter": {"first": 1.0, "low": 0.65, "late": 0.8},
        "steeper": {"first": 1.0, "low": 0.4, "late": 0.9},
    }
    made_up = SimpleNamespace(
        base="all",
        most_looks=1,
        until_settled=lambda *_: {},
        values=lambda side, claim, seeds: np.full(seeds, levels[side][claim]),
    )
    trial = KnockOuts(made_up, [fall, rise], {"one": "flatter", "other": "steeper"})
    assert [trial.verdict(rise, meme, 8) for meme in ("one", "other")] == ["changed_before", "softened_by"]


def test_the_main_fall_and_the_lasting_recovery_are_taken_apart_from_lesser_turns():
    record = memetics.run(agents=20, steps=99, seed=1, mutation=0).record
    steps = record.steps.assign(cooperation=np.repeat([1, 0.7, 0.9, 0.3, 0.8], 20))
    _, _, fall, rise = cases_in(replace(record, steps=steps), columns(record.parameters.games)["cooperation"])
    assert (fall.earlier, fall.origin.level, rise.earlier) == ([], 1, [fall])


def test_a_run_with_no_turn_costs_no_reruns():
    found = analyse.why(memetics.run(**SMALL, seed=1, mutation=0))
    assert (found.values["turns"], found.values["runs"]) == ([], 0) and "no clear turn" in found.sentences[0]


def test_a_turn_that_other_seeds_do_not_take_gets_no_cause():
    record = memetics.run(**SMALL, seed=1, mutation=0).record
    made_up = replace(record, steps=record.steps.assign(cooperation=np.where(record.steps.step < 20, 1, 0.2)))
    found = analyse.why(made_up)
    assert found.values["turns"][0]["needs"] == [] and "no cause is named" in found.sentences[0]


@pytest.mark.parametrize(
    "values",
    [
        {"start_b": BLUFFER},
        {"start": f"0.5:{HONEST},0.5:{HONEST}+{BLUFFER}"},
        {"start": "random"},
        {"events": f"3:plant={BLUFFER}:count=9;5:pool=share,edge"},
        {"game": "both", "start_a": BLUFFER, "steps": 2},
    ],
    ids=str,
)
def test_a_meme_that_is_knocked_out_is_never_held_and_the_others_still_are(values):
    parameters = Parameters(**SMALL | {"steps": 8, "seed": 1, "mutation": 0.3} | values)
    assert "edge" in held(parameters)
    assert {"edge", "bluff"} & held(knocked_out(parameters, "edge")) == {"bluff"}


def test_what_everyone_starts_with_cannot_be_knocked_out():
    assert knocked_out(Parameters(seed=1, start_b=BLUFFER), "believe") is None


def test_the_answer_is_the_same_on_any_number_of_cores(monkeypatch):
    run, answers = memetics.run(**SMALL, seed=2, mutation=0.2), []
    for cores in (1, 4):
        monkeypatch.setattr(reruns, "usable_cores", lambda cores=cores: cores)
        answers.append(analyse.why(run, most_runs=120).data())
    assert answers[0] == answers[1] and answers[0]["tables"]["memes"]


def test_it_reports_progress_and_leaves_no_work_behind_when_stopped(monkeypatch):
    monkeypatch.setattr(reruns, "usable_cores", lambda: 3)
    before, seen = set(threading.enumerate()), []

    def progress(done, total):
        seen.append((done, total))
        if done >= 20:
            raise Stop

    with pytest.raises(Stop):
        analyse.why(memetics.run(**SMALL, seed=2, mutation=0.2), progress=progress)
    assert seen == sorted(seen) and seen[-1] == (20, 250)
    for thread in set(threading.enumerate()) - before:
        thread.join(60)
        assert not thread.is_alive()


@pytest.mark.slow
def test_the_default_fall_needs_edge_and_the_recovery_guard():
    found = analyse.why("memetics:v=1&seed=9")
    assert [(turn["direction"], turn["needs"][0]) for turn in found.values["turns"]] == [
        ("fall", "edge"),
        ("rise", "guard"),
    ]
    assert not any("bluff" in turn["needs"] for turn in found.values["turns"])
