"""The model extends as Mesa models do, and nothing that its author sets is passed over in silence."""

import copy
import pickle

import mesa
import networkx as nx
import numpy as np
import pandas as pd
import pytest

import memetics
from memetics import Citizen, InputError, Notice, SocietyModel
from memetics.engines.fast import FastEngine
from memetics.models.overrides import AGENT_VERBS

BLUFFER, HONEST = "edge/bluff/believe", "share/honest/believe"
SMALL = {"agents": 24, "steps": 4, "seed": 7, "start": "random", "luck": False}
ORDERS = ["synchronous", "random"]


def finished(model=SocietyModel, **values):
    model = model(**SMALL | values)
    model.run_model()
    return model


def digest(**values):
    return finished(**values).simulation.digest


class Fined(Citizen):
    def settle(self):
        super().settle()
        if "bluff" in self.kin:
            self.payoff -= 5


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("verb", AGENT_VERBS)
def test_each_verb_really_runs_and_calling_the_usual_one_changes_nothing(verb, order):
    calls = []

    def noted(self, *arguments):
        calls.append(self.number)
        return getattr(Citizen, verb)(self, *arguments)

    assert digest(agent_class=type("Noted", (Citizen,), {verb: noted}), order=order) == digest(order=order)
    assert len(calls) >= SMALL["agents"] * SMALL["steps"]


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("verb", ["study", "choose_model", "adopt"])
def test_agents_who_do_not_learn_keep_their_memes(verb, order):
    stubborn = type("Stubborn", (Citizen,), {verb: lambda self, *_: None})
    model = SocietyModel(**SMALL, agent_class=stubborn, mutation=0, order=order)
    before = model.agents.get("memes")
    model.run_model()
    assert model.agents.get("memes") == before
    assert model.record().steps[["copied_a_to_b", "copied_b_to_a"]].sum().sum() == 0


@pytest.mark.parametrize("game", ["faspeel", "fysigunkus"])
@pytest.mark.parametrize("verb", ["play", "settle"])
def test_agents_who_do_not_play_or_settle_are_still_counted(verb, game):
    idle = type("Idle", (Citizen,), {verb: lambda self, *_: None})
    model = finished(agent_class=idle, game=game, steps=1, quiet=True)
    assert set(model.agents.get("payoff")) == {0}
    assert np.allclose(
        model.record().memes.groupby(["step", "society", "audience", "locus"])["share"].sum(), 1
    )


@pytest.mark.parametrize("order", ORDERS)
def test_a_fine_sways_imitation_in_either_order_and_shows_in_the_measures(order):
    values = {"rule": "best", "mutation": 0, "order": order, "start": f"0.5:{BLUFFER},0.5:{HONEST}"}
    model = SocietyModel(**SMALL | values, agent_class=Fined)
    assert model.measures["payoff"] == pytest.approx(np.mean(model.agents.get("payoff")))
    assert model.measures["payoff"] == pytest.approx(SocietyModel(**SMALL | values).measures["payoff"] - 2.5)
    for _ in range(4):
        honest = model.agents.select(lambda agent: agent.kin == HONEST)
        model.step()
        assert set(honest.get("kin")) == {HONEST}
    assert len(model.agents.select(lambda agent: agent.kin == BLUFFER)) < 12


def look_around(agent):
    assert all(other.payoff is not None for other in (agent, *agent.neighbours))


@pytest.mark.parametrize("order", ORDERS)
def test_payoffs_can_pass_between_neighbours(order):
    class Giving(Citizen):
        def settle(self):
            self.payoff -= 1
            self.neighbours[0].payoff += 1

    values = {"rule": look_around, "order": order}
    giving, usual = finished(agent_class=Giving, **values, quiet=True), finished(**values, quiet=True)
    assert giving.agents.get("payoff") != usual.agents.get("payoff")
    assert giving.agents.agg("payoff", sum) == pytest.approx(usual.agents.agg("payoff", sum))


def test_memes_that_a_verb_sets_are_counted():
    class Converted(Citizen):
        def settle(self):
            super().settle()
            self.memes = BLUFFER

    memes = finished(agent_class=Converted, steps=1).record().memes
    assert (memes.query("meme == 'bluff'")["share"] == 1).all()


def copy_the_best(agent):
    best = max(agent.neighbours, key=lambda other: other.payoff)
    return best if best.payoff > agent.payoff else None


@pytest.mark.parametrize("order", ORDERS)
def test_a_rule_of_ones_own_sees_the_payoffs_that_the_built_in_ones_see(order):
    # Neighbours of different degrees never earn the same total here, unless they hold the same memes.
    values = {"game": "matrix", "matrix": "1,0.001,1.414,0.0173", "tally": "total", "mutation": 0}
    values |= {"graph": nx.barabasi_albert_graph(24, 2, seed=1), "split": 1, "order": order, "quiet": True}
    own, built_in = finished(rule=copy_the_best, **values), finished(rule="best", **values)
    assert (
        own.agents.get("kin")
        == built_in.agents.get("kin")
        != SocietyModel(**SMALL | values).agents.get("kin")
    )


def test_a_rule_can_be_swapped_in_mid_run():
    model = SocietyModel(**SMALL, rule="conform", mutation=0)
    model.rule = lambda agent: agent.model.citizen(0)
    model.step()
    assert set(model.agents.get("memes")) == {model.citizen(0).memes}
    model.rule = "fermi"
    assert (model.rule, model.own_rule) == ("fermi", None)


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize(
    ("name", "value"),
    [("rivalry", 0.1), ("rivalry_stranger", 0.1), ("selection", 0), ("mutation", 0.5), ("openness", 0)],
)
def test_a_value_that_every_agent_has_of_its_own_acts_as_the_parameter(name, value, order):
    expected = digest(order=order, **{name: value})
    assert expected != digest(order=order)
    assert digest(order=order, agent_class=type("Own", (Citizen,), {name: value})) == expected
    model = SocietyModel(**SMALL, order=order)
    model.agents.set(name, value)
    model.run_model()
    assert model.simulation.digest == expected


def test_one_agents_rivalry_changes_only_its_own_payoff():
    model = SocietyModel(**SMALL)
    before = model.agents.get("payoff")
    assert (model.citizen(3).rivalry_kin, model.citizen(3).rivalry) == (0.7, None)
    model.citizen(3).rivalry = 0
    before[3] = SocietyModel(**SMALL, rivalry=0).citizen(3).payoff
    assert model.agents.get("payoff") == before


def test_agents_with_only_attributes_of_their_own_stay_fast_and_citable():
    class Named(Citizen):
        def __init__(self, model, number):
            super().__init__(model, number)
            self.age = 20 + number
            if number < 3:
                self.memes, self.zealot = BLUFFER, True

    model = finished(agent_class=Named, agent_reporters={"age": "age"})
    assert isinstance(model.simulation.engine, FastEngine) and model.citizen(2).kin == BLUFFER
    assert model.datacollector.get_agent_vars_dataframe()["age"].max() == 43
    assert memetics.verify(model.record().token).ok


class Fining(SocietyModel):
    def __init__(self, fine=0.1, **values):
        super().__init__(model_reporters={"fines": "fines"}, **values)
        self.fine, self.fines = fine, 0

    def step(self):
        super().step()
        for agent in self.agents:
            agent.payoff -= self.fine * agent.number
        self.fines += 1


def test_a_subclass_that_sets_every_payoff_at_every_step_runs_to_its_end(monkeypatch):
    citable = finished(Fining, steps=12)
    assert memetics.verify(citable.record().token).ok
    monkeypatch.setattr("memetics.engines.simulation.MOST_EVENTS", 100)
    with pytest.warns(Notice, match="cannot be checked without your code"):
        model = finished(Fining, steps=12)
    assert model.simulation.digest == citable.simulation.digest != digest(steps=12)
    assert model.parameters.code and not model.parameters.events
    assert model.datacollector.get_model_vars_dataframe()["fines"].tolist() == list(range(13))


@pytest.mark.slow
def test_so_it_does_at_the_usual_size():
    model = Fining(seed=1, quiet=True)
    model.run_model()
    assert model.steps == 500 and "code=own:" in model.record().token


def edited_by_hand():
    model = SocietyModel(**SMALL)
    state = model.simulation.state
    model.step()
    state.payoff[:5] = 9
    model.run_model()
    return model


class Idle(SocietyModel):
    def agents_learn(self, step):
        pass


@pytest.mark.parametrize(
    ("make", "name"),
    [
        (lambda: finished(agent_class=Fined), "Fined"),
        (lambda: finished(rule=copy_the_best), "copy_the_best"),
        (lambda: finished(Idle), "Idle"),
        (edited_by_hand, "edits"),
    ],
)
def test_a_run_on_its_authors_code_says_so_and_cannot_be_checked(cli, make, name):
    run = memetics.Run(make().record())
    assert f"&code=own:{name}&" in run.token
    assert memetics.load(run.save("own")).token == run.token
    for source in (run.token, "own"):
        said = cli("verify", source).out.lower()
        assert "cannot be checked" in said and "not confirmed" not in said
    assert "memetics verify" not in run.cite(claim="cooperation@2")
    for source in (run, run.token, "own"):
        with pytest.raises(InputError, match="code"):
            memetics.run(source)


def test_run_takes_the_same_code_as_the_model():
    values = {"agent_class": Fined, "rule": copy_the_best}
    run = memetics.run(**SMALL, **values)
    assert run.digest == digest(**values) and memetics.run(run, **values).reproduced


def test_a_verb_that_is_assigned_counts_as_overridden(monkeypatch):
    model = SocietyModel(**SMALL, mutation=0)
    memes = model.agents.get("memes")
    model.agents.set("study", lambda step: None)
    model.run_model()
    assert model.agents.get("memes") == memes
    monkeypatch.setattr(Citizen, "study", lambda self, step: None)
    assert finished(mutation=0).agents.get("memes") == memes


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda model: pickle.loads(pickle.dumps(model))])
def test_an_extended_model_can_be_cloned(clone):
    model = SocietyModel(**SMALL | {"luck": True}, agent_class=Fined, rule=copy_the_best, shunning=1)
    model.step()
    twin = clone(model)
    twin.run_model()
    model.run_model()
    assert twin.record().token == model.record().token


def test_a_parameter_that_is_set_as_an_attribute_takes_effect():
    model = SocietyModel(**SMALL)
    model.step()
    model.rivalry = 0
    model.mutation += 0.1
    model.run_model()
    assert (model.rivalry, model.rivalry_kin) == (0, 0)
    assert model.simulation.digest == digest(events=f"1:rivalry=0;1:mutation={0.02 + 0.1}")
    assert memetics.verify(model.record().token).ok


def test_so_does_one_that_a_subclass_declares():
    class Calm(SocietyModel):
        selection = 1

        def __init__(self, **values):
            self.rivalry = 0
            super().__init__(**values)
            self.mutation = 0.3

    assert finished(Calm).simulation.digest == digest(selection=1, rivalry=0, mutation=0.3)


@pytest.mark.parametrize(
    ("act", "notice"),
    [
        (lambda model: setattr(model, "mixing", 0.4), "Give mixing= when you make the model"),
        (lambda model: setattr(model, "table", pd.DataFrame()), "kept as an attribute of your own"),
        (lambda model: setattr(model, "table", 4), "table does not apply"),
        (
            lambda model: setattr(model.citizen(0), "selection", 1),
            "selection does not apply with the rule best",
        ),
        (lambda model: setattr(model.citizen(0), "payoff", 1), "Override Citizen.settle"),
        (
            lambda _: finished(agent_class=type("A", (Citizen,), {"step": lambda self: 0})),
            "Nothing calls A.step",
        ),
    ],
)
def test_what_cannot_take_effect_is_said(act, notice):
    model = SocietyModel(**SMALL, rule="best", order="random")
    with pytest.warns(Notice, match=notice) as said:
        act(model)
    assert said[0].filename == __file__


def with_verb(verb, act):
    return lambda _: finished(agent_class=type("Odd", (Citizen,), {verb: act}))


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda model: model.grid.add_connection(model.grid[0], model.grid[9]), "graph=G"),
        (lambda model: model.grid.G.remove_edges_from([(0, 1)]), "graph=G"),
        (lambda model: model.grid[0].connect(model.grid[9]), "graph=G"),
        (lambda model: setattr(model, "grid", None), "graph=G"),
        (lambda model: setattr(model, "rivalry", 2), "rivalry must"),
        (lambda model: setattr(model.citizen(0), "rivalry", 2), "from 0 to 1"),
        (lambda model: setattr(model.citizen(0), "payoff", float("nan")), "payoff"),
        (lambda model: model.citizen(0).study(1), "only inside a step"),
        (lambda model: Citizen(model, 0), "population is fixed"),
        (lambda _: finished(agent_class=mesa.Agent), "subclass of memetics.Citizen"),
        (lambda _: finished(agent_class=Fined, engine="fast"), "would pass over Fined"),
        (lambda _: finished(rule=lambda agent: agent.number), "must give the agent to copy"),
        (lambda _: finished(model_reporters={"trust": "trust"}), "already a measure"),
        (lambda _: finished(agent_class=Fined).simulation.copy(), "deepcopy"),
        (lambda _: type("Z", (Citizen,), {"zealot": True}), "would hide"),
        (lambda _: memetics.Parameters(rule=copy_the_best), "no parameter"),
        (with_verb("play", lambda self, step: setattr(self, "payoff", 1)), "Set payoffs in settle"),
        (with_verb("study", lambda self, step: self.play(step)), "agents_play"),
        (with_verb("adopt", lambda self: setattr(self.model, "rivalry", 0)), "middle of a step"),
    ],
)
def test_what_would_be_lost_is_refused_with_its_remedy(misuse, message):
    model = SocietyModel(**SMALL)
    token = model.simulation.token
    with pytest.raises(InputError, match=message):
        misuse(model)
    assert model.simulation.token == token


def test_the_remedy_for_editing_the_grid_works():
    graph = SocietyModel(**SMALL).grid.G.copy()
    graph.add_edge(0, 23)
    model = SocietyModel(graph=graph, society_attr="society", seed=1)
    assert model.citizen(23) in model.citizen(0).neighbours and model.citizen(23).society == "b"


def test_a_simulation_of_a_game_of_ones_own_can_be_copied():
    game = memetics.FASPEEL.with_meme("signal", "late", "lies late", lambda view: view.score < 6)
    values = SMALL | {"game": game, "luck": True}
    simulation = memetics.Simulation(memetics.Parameters(**values))
    simulation.advance(2)
    twin = simulation.copy()
    twin.advance(2)
    assert twin.digest == digest(**values) != simulation.digest


def test_a_model_has_a_short_repr():
    assert repr(Fining(**SMALL)) == "<Fining: Faspeel among 24 agents, seed 7, step 0>"


def test_a_fine_that_random_order_passes_over_is_said():
    class Late(SocietyModel):
        def agents_play(self, step):
            super().agents_play(step)

    with pytest.warns(Notice, match="set in agents_play sways nobody"):
        Late(**SMALL, order="random")
    assert Late(**SMALL).notices == []


def test_what_a_rule_of_ones_own_replaces_is_said():
    with pytest.warns(Notice, match="selection has no effect unless the rule reads it"):
        SocietyModel(**SMALL, rule=copy_the_best, selection=1)
    assert SocietyModel(**SMALL, rule=copy_the_best).notices == []


def test_mesas_count_of_steps_is_not_taken_for_the_runs_length():
    model = finished()
    assert model.notices == []
    with pytest.warns(Notice, match="give steps="):
        model.steps = 10


def test_a_token_names_each_piece_of_code_and_its_record_repeats_with_them(tmp_path):
    class Town(SocietyModel):
        agent_class = Fined

    run = memetics.Run(finished(Town, rule=copy_the_best).record())
    assert "&code=own:Town,Fined,copy_the_best&" in run.token
    loaded = memetics.load(run.save(tmp_path / "run"))
    assert memetics.run(loaded, agent_class=Fined, rule=copy_the_best).digest == run.digest
    (again := Town(loaded.parameters, rule=copy_the_best)).run_model()
    assert again.record().token == run.token


def test_a_shallow_copy_is_a_run_of_its_own():
    model = SocietyModel(**SMALL)
    (twin := copy.copy(model)).run_model()
    assert (model.simulation.step, twin.simulation.digest) == (0, digest())
