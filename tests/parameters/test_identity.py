"""Different runs have different ids, and what decides nothing stays out of them."""

import networkx as nx
import pytest

import memetics
from memetics import InputError, Parameters
from memetics.graphs.supplied import from_networkx
from memetics.parameters.tokens import write_token

BLUFFER = "edge/bluff/believe"
HURRIER = "curious/rush/mind"


def planted(nodes, **whom):
    event = {"step": 0, "plant": BLUFFER, **whom}
    return memetics.run(graph=nx.path_graph(nodes), steps=1, seed=1, events=[event])


def test_graphs_alike_but_for_their_names_do_not_share_an_id_if_a_name_matters():
    second, first = planted("abcd", named="b"), planted("bcde", named="b")
    assert second.digest != first.digest and second.id != first.id
    assert second.token == planted("abcd", agents=1).token == planted([5, 6, 7, 8], named=[6]).token


def test_a_name_given_in_mid_run_is_cited_by_number():
    model = memetics.SocietyModel(graph=nx.path_graph("abcd"), seed=1)
    model.intervene(plant=BLUFFER, named="b")
    model.step()
    assert model.record().token == planted("abcd", agents=1).token
    with pytest.raises(InputError, match="no agent named 'z'"):
        model.intervene(plant=BLUFFER, named="z")


@pytest.mark.parametrize(
    ("idle", "values"),
    [
        ({"rivalry_kin": 0.3}, {"rivalry_kin_a": 0.1, "rivalry_kin_b": 0.2}),
        ({"rivalry_kin": 0.3}, {"rivalry_kin_b": 0.2, "split": 0}),
        ({"openness": 0.3}, {"openness_a": 0, "openness_b": 0.2}),
        ({"start": "random"}, {"start_a": BLUFFER, "start_b": "guard/honest/once"}),
        ({"society_attr": "club"}, {"graph": from_networkx(nx.karate_club_graph())}),
    ],
)
def test_a_value_that_reaches_nobody_gets_a_notice_and_stays_out_of_the_token(idle, values):
    given = Parameters(**idle, **values)
    assert [notice.split()[0] for notice in given.notices()] == list(idle)
    assert write_token(given) == write_token(Parameters(**values))


@pytest.mark.parametrize(
    "values",
    [
        {"rivalry_kin": 0.3, "rivalry_kin_a": 0.1},
        {"rivalry_kin": 0.3, "rivalry_kin_a": 0.1, "rivalry_kin_b": 0.2, "events": "5:rivalry_kin_b="},
        {"game": "both", "start": HURRIER, "start_a": BLUFFER, "start_b": BLUFFER},
    ],
)
def test_a_value_that_reaches_somebody_is_kept(values):
    given = Parameters(**values)
    assert not given.notices() and {"rivalry_kin", "start"} & given.differences().keys()


def test_naming_one_games_usual_start_changes_no_token():
    assert Parameters(game="both", start=f"share/honest/believe,{HURRIER}").start == HURRIER
    assert Parameters(game="both", start="random,share/honest/believe").start == "share/honest/believe,random"


@pytest.mark.parametrize(("value", "shown"), [(None, "'None'"), ([20], r"'\[20\]'")])
def test_a_value_of_the_wrong_kind_is_shown_as_it_was_given(value, shown):
    with pytest.raises(InputError, match=f"agents must be a whole number, not {shown}"):
        Parameters(agents=value)


def test_no_more_events_can_be_added_than_a_token_can_hold(monkeypatch):
    monkeypatch.setattr("memetics.parameters.schema.MOST_EVENTS", 2)
    simulation = memetics.Simulation(Parameters(agents=20, seed=1))
    with pytest.raises(InputError, match="at most 2 events"):
        for agent in range(3):
            simulation.intervene(plant=BLUFFER, agents=[agent])
