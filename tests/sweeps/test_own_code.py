"""Sweeps of a user's own game, model, agents, rule and outcomes."""

import json
import math
import subprocess
import sys
import threading

import pandas as pd
import pytest

import memetics
from memetics import InputError
from memetics.core.randomness import replicate_seed


def hunt(seats, dice):
    together = all(seat.memes["prey"] == "big_stag" for seat in seats)
    for seat in seats:
        seat.payoff = 0.5 if seat.memes["prey"] == "hare" else float(together)
        seat.observe("feasts", together)


def stag_hunt(**more):
    prey = {"big_stag": "hunts the stag", "hare": "hunts the hare", **more}
    return memetics.new_game("Stag hunt", loci={"prey": prey}, play=hunt, measures={"feasts": "stags caught"})


class Fined(memetics.SocietyModel):
    def __init__(self, fine=0.0, label="none", agents=7, **values):
        self.fine, self.label, self.paid = fine, label, 0.0
        super().__init__(agents=agents, **values)

    def step(self):
        super().step()
        for agent in self.agents:
            if agent.number % 2:
                agent.payoff -= self.fine
                self.paid += self.fine


class Other(Fined):
    pass


PAID = {"paid": lambda model: model.paid}
SIZE = {"size": lambda model: len(model.agents)}


def statuses(source):
    return {check.status for check in memetics.verify(source).checks}


def test_a_models_keyword_varies_and_its_runs_are_those_made_by_hand(small):
    result = small(model=Fined, vary={"fine": [0.0, 0.5]}, fixed={"start": "random"}, outcomes=PAID)
    assert list(result.runs["paid"]) == [0, 0, 50, 50]
    assert list(result.summary["paid"]) == list(result.summary["paid_ci_high"]) == [0, 50]
    model = Fined(fine=0.5, agents=20, steps=10, start="random", seed=replicate_seed(1, 1))
    model.run_model()
    assert result.runs["digest"].iloc[3] == model.simulation.digest
    opened = memetics.load_sweep(result.folder)
    assert opened.runs.equals(result.runs) and opened.token == result.token
    assert set(opened.series["fine"]) == {0, 0.5}
    assert opened.plot("paid").axes[0].lines
    assert repr(opened.plan) == "<Plan: grid over fine; 2 cells, 2 replicates; model=Fined, outcomes=paid>"


@pytest.mark.parametrize(
    ("design", "values"),
    [
        ({"vary": {"fine": "0:1:3"}}, [0, 0.5, 1]),
        ({"cases": [{"fine": 2}, {"label": "x"}], "fixed": {"fine": 1}}, [2, 1]),
        ({"vary": {"fine": "0:1"}, "design": "hypercube", "samples": 2}, None),
    ],
)
def test_a_models_keyword_goes_in_any_design(small, design, values):
    result = small(model=Fined, outcomes={"seen": lambda model: model.fine}, replicates=1, **design)
    runs = memetics.load_sweep(result.folder).runs
    assert runs["fine"].nunique() == len(runs) > 1
    assert list(runs["seen"]) == pytest.approx(list(runs["fine"])) == (values or list(runs["fine"]))


def test_an_own_game_is_swept_and_opens_without_its_code(small):
    game = stag_hunt()
    result = small(game=game, vary={"mixing": [0.0, 0.3]}, fixed={"start": "0.6:big_stag,0.4:hare"})
    values = {"agents": 20, "steps": 10, "mixing": 0.3, "start": "0.6:big_stag,0.4:hare"}
    run = memetics.run(game=game, seed=replicate_seed(1, 1), **values)
    opened = memetics.load_sweep(result.folder)
    assert opened.runs["digest"].iloc[3] == run.digest
    assert opened.runs["feasts"].iloc[3] == pytest.approx(run.final["feasts"])
    assert len(opened.plot(["feasts", "meme_big_stag_kin_a"]).axes) >= 2
    with pytest.raises(InputError, match="other memes"):
        small(game=stag_hunt(berries="picks berries"), vary={"mixing": [0.0]})


def test_an_agent_class_and_a_rule_reach_the_runs(small):
    class Marked(memetics.Citizen):
        pass

    marked = {"marked": lambda model: all(isinstance(agent, Marked) for agent in model.agents)}
    fixed = {"start": "random", "mutation": 0}
    result = small(agent_class=Marked, rule=lambda agent: None, outcomes=marked, fixed=fixed)
    assert list(result.runs["marked"]) == [1, 1]
    assert list(result.runs["copied_a_to_b_peak"]) == [0, 0]
    assert all("code=own:" in token for token in result.runs["token"])


@pytest.mark.parametrize("own", [{"model": Fined}, {"game": stag_hunt()}, {"rule": lambda agent: None}])
def test_own_code_cannot_be_checked(small, own):
    result = small(vary={"mixing": [0.0, 0.3]}, **own)
    assert result.finished and "&code=own:" in result.token
    assert statuses(result.token) == statuses(result.folder) == {"unchecked"}
    assert "cannot be checked" in memetics.cite(result.folder)
    with pytest.raises(InputError, match="Cite the whole sweep"):
        memetics.cite(result, claims="payoff", cell="mixing=0")


def test_own_outcomes_leave_the_rest_checkable(small):
    plain = small(out="plain", vary={"rivalry": [0, 1]})
    result = small(vary={"rivalry": [0, 1]}, outcomes={"bluff": SIZE["size"]})
    assert result.runs.drop(columns="bluff").equals(plain.runs)
    for source in (result.token, result.folder):
        report = memetics.verify(source)
        assert report.ok and "own outcomes (bluff) cannot be checked" in str(report)
    assert memetics.verify_text(memetics.cite(result, claims="cooperation", cell="rivalry=0")).ok
    with pytest.raises(InputError, match="no token can vouch"):
        memetics.cite(result, claims="bluff", cell="rivalry=0")


def test_it_resumes_only_with_the_same_code(small, cli):
    own = {"model": Fined, "outcomes": PAID}
    first = small(vary={"fine": [0.1]}, **own)
    for other, words in (
        ({}, "holds none of it"),
        (own | {"model": Other}, "other code .model=Other"),
        (own | {"outcomes": SIZE}, "other code"),
    ):
        with pytest.raises(InputError, match=f"own code .model=Fined, outcomes=paid.*{words}"):
            small(vary={"fine": [0.1]}, **other)
    with pytest.raises(InputError, match="holds none of it"):
        small(first.folder, out="copy")
    assert "holds none of it" in cli("sweep", "--out", str(first.folder)).err
    assert small(replicates=3, **own).computed == 1
    assert small(first.plan, replicates=4).computed == 1
    stored = json.loads((first.folder / "sweep.json").read_bytes())["plan"]["own"]
    assert stored == {"model": "Fined", "keywords": ["fine", "label"], "outcomes": ["paid"]}


class Closed(memetics.SocietyModel):
    def __init__(self, fine):
        super().__init__()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"model": dict}, "subclass of memetics.SocietyModel"),
        ({"agent_class": Fined}, "subclass of memetics.Citizen"),
        ({"model": Closed}, "Closed cannot be made"),
        ({"model": Fined, "vary": {"fin": [1]}}, "fine"),
        ({"model": Fined, "vary": {"fine": [object()]}}, "finite number, a switch or text"),
        ({"model": Fined, "vary": {"fine": "a:b:3"}}, "must be numbers"),
        ({"outcomes": [len]}, "Write outcomes like"),
        ({"outcomes": {"two words": len}}, "cannot name an outcome"),
        ({"outcomes": {"cooperation": len}}, "another column cooperation"),
        ({"outcomes": {"a": len, "a_n": len}}, "another column a_n"),
        ({"rule": len, "vary": {"rule": ["best"]}}, "cannot also be"),
        ({"rule": "best"}, "belongs under"),
        ({"vary": {"game": [stag_hunt()]}}, "one game of your own"),
    ],
)
def test_bad_own_code_is_refused_before_any_run(small, tmp_path, options, words):
    with pytest.raises(InputError, match=words):
        small(**options)
    assert not (tmp_path / "out").exists()


def test_an_outcome_that_is_no_number_fails_its_run_and_an_empty_one_does_not(small):
    failed = small(outcomes={"word": lambda model: "many"})
    assert failed.failed == 2 and "The outcome word must be a finite number" in failed.failures["error"][0]
    assert list(small(out="empty", outcomes={"gap": lambda model: math.nan}).summary["gap_n"]) == [0]


def test_code_that_cannot_travel_says_what_to_do(small):
    lock = threading.Lock()
    with pytest.raises(InputError, match="workers=1"):
        small(outcomes={"held": lambda model: lock.locked()}, workers=2)


SCRIPT = """
import memetics

def play(seats, dice):
    for seat in seats:
        seat.payoff = dice.random()

class Counted(memetics.SocietyModel):
    def __init__(self, start_at=0, **values):
        self.start_at = start_at
        super().__init__(**values)

game = memetics.new_game("Lottery", loci={"luck": {"up": "hopes", "down": "fears"}}, play=play)
for workers in (1, 2):
    memetics.sweep(
        out=f"with-{workers}", workers=workers, figures=False, game=game, model=Counted, replicates=2,
        rule=lambda agent: agent.neighbours[0], outcomes={"count": lambda model: model.start_at + 1},
        vary={"start_at": [1, 2]}, fixed={"agents": 20, "steps": 5},
    )
"""


@pytest.mark.slow
def test_a_script_gives_the_same_bytes_on_several_workers(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT, encoding="utf-8")
    subprocess.run([sys.executable, "script.py"], cwd=tmp_path, check=True)
    alone, shared = (tmp_path / f"with-{workers}" / "runs.csv" for workers in (1, 2))
    assert alone.read_bytes() == shared.read_bytes()
    assert list(pd.read_csv(shared)["count"]) == [2, 2, 3, 3]


def test_a_sweep_passes_on_once_what_its_models_warn_of(tmp_path):
    class Late(memetics.SocietyModel):
        def step(self):
            super().step()
            self.citizen(0).payoff = 0

    said, fixed = [], {"agents": 20, "steps": 2, "order": "random", "luck": False}
    options = {"replicates": 2, "workers": 1, "figures": False, "notify": said.append}
    memetics.sweep(out=tmp_path / "late", model=Late, vary={"rivalry": [0, 1]}, fixed=fixed, **options)
    assert sum("sways nobody" in notice for notice in said) == 1
