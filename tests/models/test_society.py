import copy
import gc
import pickle
import weakref

import mesa
import networkx as nx
import pandas as pd
import pytest
from mesa.discrete_space import Network

import memetics
from memetics import InputError, SocietyModel
from memetics.parameters.scenarios import parameters_for
from memetics.runs.simulate import simulate

BLUFFER = "edge/bluff/believe"


def small(**values):
    return SocietyModel(**{"agents": 30, "steps": 6, "seed": 7, "start": "random", **values})


def assert_collected_as_recorded(model):
    recorded = model.record().steps.drop(columns="step").astype(float)
    pd.testing.assert_frame_equal(model.datacollector.get_model_vars_dataframe(), recorded)


def test_it_is_a_mesa_model_with_agents_on_a_network():
    model = small()
    model.run_model()
    assert isinstance(model, mesa.Model) and isinstance(model.grid, Network)
    assert (model.steps, model.running, len(model.agents)) == (6, False, 30)
    for agent in model.agents:
        assert isinstance(agent, mesa.Agent) and agent.unique_id == agent.number + 1
        assert {other.number for other in agent.neighbours} == set(model.grid.G[agent.number])
        assert agent.copied is None or agent.copied in agent.neighbours
    assert model.agents.agg("payoff", sum) / 30 == pytest.approx(model.measures["payoff"])
    assert len(model.agents.select(lambda agent: agent.society == "a")) == 15
    assert_collected_as_recorded(model)


@pytest.mark.parametrize("engine", ["plain", "fast"])
def test_what_is_set_by_hand_is_recorded_so_that_the_run_repeats(engine):
    model = small(engine=engine)
    model.step()
    agent = model.citizen(3)
    stranger = agent.stranger
    agent.kin = BLUFFER
    agent.zealot = True
    model.citizen(4).payoff = 50
    assert (agent.kin, agent.stranger, model.citizen(4).payoff) == (BLUFFER, stranger, 50)
    model.run_model()
    assert agent.kin == BLUFFER
    assert simulate(parameters_for(model.record().token)).digest == model.record().digest
    assert_collected_as_recorded(model)


def test_a_payoff_set_by_hand_sways_imitation():
    model = small(rule="best", mutation=0)
    star = model.citizen(0)
    star.payoff = 2
    model.step()
    assert all(other.copied is star for other in star.neighbours)


def test_a_bad_meme_changes_nothing():
    model = small()
    token = model.simulation.token
    with pytest.raises(InputError, match="Did you mean 'bluff'"):
        model.citizen(0).memes = "edge/bluf/believe"
    assert model.simulation.token == token


def test_the_network_follows_shunning():
    model = small(shunning=1)
    before = set(model.grid.G.edges)
    model.run_model()
    expected = nx.Graph(model.simulation.state.ties.tolist())
    assert nx.utils.edges_equal(model.grid.G.edges, expected.edges) and set(model.grid.G.edges) != before
    for number in expected:
        assert {other.number for other in model.citizen(number).neighbours} == set(expected[number])


def test_agent_reporters_collect_each_agent_at_each_step():
    model = small(agent_reporters={"kin": "kin"})
    model.run_model()
    assert model.datacollector.get_agent_vars_dataframe().shape == (7 * 30, 1)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda model: pickle.loads(pickle.dumps(model))])
def test_a_model_can_be_cloned(clone):
    model = small(game="both")
    model.step()
    twin = clone(model)
    twin.run_model()
    model.run_model()
    assert twin.simulation.digest == model.simulation.digest


def test_a_model_with_agents_is_freed():
    model = small()
    assert model.agents
    ghost = weakref.ref(model)
    del model
    gc.collect()
    assert ghost() is None


def test_agents_are_collected_as_they_were_set_by_hand():
    model = small(agent_reporters={"kin": "kin"}, start=None, mutation=0, rule="conform")
    model.step()
    model.citizen(0).kin = BLUFFER
    model.step()
    kin = model.datacollector.get_agent_vars_dataframe()["kin"].xs(1, level="AgentID")
    assert kin.to_dict() == {0: "share/honest/believe", 1: BLUFFER, 2: "share/honest/believe"}


def test_a_model_with_agent_reporters_can_be_pickled():
    twin = pickle.loads(pickle.dumps(small(agent_reporters={"kin": "kin"})))
    twin.step()
    assert twin.datacollector.get_agent_vars_dataframe()["kin"].iloc[-1] == twin.citizen(29).kin


@pytest.mark.parametrize("engine", ["plain", "fast"])
def test_a_users_own_agents_stand_by_with_ids_of_their_own(engine):
    model, alone = small(engine=engine), small()
    watchers = [mesa.Agent(model), mesa.Agent(model)]
    model.step()
    alone.step()
    assert [agent.unique_id for agent in (model.citizen(0), *watchers)] == [1, 31, 32]
    assert model.simulation.digest == alone.simulation.digest


def test_what_is_ignored_is_said_once():
    with pytest.warns(memetics.Notice) as said:
        model = small(split=1, mixing=0.3)
        model.intervene(set={"table": 4})
        model.citizen(0).kin = BLUFFER
        small(slip=0.1, game="matrix", quiet=True)
        memetics.run(agents=20, steps=0, table=4, engine="plain")
    assert [str(one.message).split()[0] for one in said] == ["mixing", "table", "table"]
    assert {one.filename for one in said} == {__file__}


def test_the_measures_follow_the_simulation():
    model = small(start=None)
    assert model.measures["deception"] == 0
    model.simulation.intervene(plant=BLUFFER, count=30)
    assert model.measures["deception"] == 1


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda model: model.citizen(30), "from 0 to 29"),
        (lambda model: model.citizen(-1), "from 0 to 29"),
        (lambda model: model.simulation.advance(1.5), "whole number"),
        (lambda model: model.simulation.replay(0, game=1), "game must be"),
        (lambda model: model.simulation.replay(0.5), "no encounter"),
        (lambda model: model.intervene("0:rivalry=0.1", count=3), "not both ways"),
        (lambda model: model.intervene("0:rivalry=0.1;1:plant=edge/bluf/once:count=1"), "mean 'bluff'"),
        (lambda model: memetics.Simulation("karate-club"), "takes Parameters"),
        (lambda model: small(agent_reporters=["kin"]), "agent_reporters"),
    ],
)
def test_misuse_is_explained_and_changes_nothing(misuse, message):
    model = small()
    token = model.simulation.token
    with pytest.raises(InputError, match=message):
        misuse(model)
    assert model.simulation.token == token


def test_a_model_with_own_memes_and_house_rules_survives_pickling_and_repeats_from_its_token():
    memes = {"late": "lie when I have 2, otherwise truth", "sore": "walk when wronged, otherwise believe"}
    model = SocietyModel(memes=memes, target=4, start="random", agents=20, steps=4, seed=1)
    model.step()
    model = pickle.loads(pickle.dumps(model))
    model.citizen(0).kin = "edge/late/sore"
    assert (model.citizen(0).kin, model.target) == ("edge/late/sore", 4)
    model.run_model()
    assert memetics.run(model.simulation.token, engine="plain").digest == model.simulation.digest
