import networkx as nx
import numpy as np
import pytest

from memetics import FASPEEL, InputError, Parameters, Simulation, duel
from memetics.parameters.scenarios import parameters_for
from memetics.runs.simulate import simulate

BLUFFER, SHARER = "edge/bluff/believe", "share/honest/believe"


def started(**values):
    return Simulation(Parameters(**{"seed": 1, "steps": 20, **values}))


def first_row(simulation):
    return {name: values[0] for name, values in simulation.history.measures().items()}


def holders(simulation, strategy=BLUFFER):
    return np.flatnonzero(simulation.state.memes[:, 0, 0] == FASPEEL.read(strategy))


def test_the_medians_of_twenty_default_runs_lie_in_the_reference_bands():
    found = []
    for seed in range(1, 21):
        history = simulate(Parameters(seed=seed)).history
        measures = history.measures()
        guard = history.meme_shares()[-1, :, 0, list(FASPEEL.places).index("guard")].mean()
        cooperation = measures["cooperation"]
        found.append((measures["deception"].max(), cooperation.min(), cooperation[-50:].mean(), guard))
    bands = [(0.13, 0.72), (0.28, 0.56), (0.82, 0.92), (0.90, 0.99)]
    for median, (low, high) in zip(np.median(found, axis=0), bands, strict=True):
        assert low <= median <= high


def test_measures_across_the_border_are_those_of_the_exact_duel():
    row = first_row(started(start_a=f"{SHARER}+{BLUFFER}", luck=False))
    exact = duel(BLUFFER, SHARER, exact=True)
    exact = exact if isinstance(exact, dict) else exact.means
    assert (row["cooperation_a"], row["cooperation_b"], row["deception_a"], row["deception_b_to_a"]) == (
        1,
        1,
        0,
        0,
    )
    assert row["cooperation_across"] == pytest.approx(0.164089, abs=1e-6)
    assert row["wins_a_across"] == pytest.approx(0.748349, abs=1e-6)
    assert row["deception_a_to_b"] == row["deception_across"] == pytest.approx(5.185284 / 7.771968, abs=1e-6)
    assert row["cooperation"] == pytest.approx(0.85 + 0.15 * 0.164089, abs=1e-6)
    assert row["payoff_across"] == pytest.approx(0.1 * 0.748027 + 0.9 * 0.5, abs=1e-6)
    assert row["wins_b_across"] == pytest.approx(exact["win_b"], abs=1e-6)


def test_each_society_is_paid_by_its_own_rivalry():
    simulation = started(mixing=0, rivalry_kin_a=0.2, rivalry_kin_b=1)
    row = first_row(simulation)
    assert (row["payoff_a"], row["payoff_b"]) == pytest.approx((0.9, 0.5))
    assert np.isnan(row["cooperation_across"])


def test_a_share_of_nothing_is_empty():
    row = first_row(started(game="matrix", split=1, start="0.25:cooperate,0.75:defect", graph="ring"))
    assert row["cooperation"] == row["cooperation_a"] == 0.25
    assert all(np.isnan(row[name]) for name in ("deception", "trust", "cooperation_b", "payoff_across"))


def test_with_both_games_the_payoff_is_the_mean_of_the_two():
    row = first_row(started(game="both", start="random", agents=60))
    assert row["payoff"] == pytest.approx((row["faspeel_payoff"] + row["fysigunkus_payoff"]) / 2)
    assert np.isnan(row["fysigunkus_trust"]) and row["trust"] > 0


def test_a_record_has_a_row_for_each_step_and_shares_that_add_up():
    record = simulate(Parameters(seed=1, steps=9, start=f"0.9:{SHARER},0.1:{BLUFFER}")).record()
    assert record.steps["step"].tolist() == list(range(10))
    totals = record.memes.groupby(["step", "society", "audience", "locus"])["share"].sum()
    assert len(totals) == 10 * 2 * 2 * 4 and np.allclose(totals, 1)
    assert record.memes.query("step == 0 and meme == 'bluff'")["share"].mean() == pytest.approx(0.1)


def test_the_karate_club_is_the_same_by_name_and_from_networkx():
    named = simulate(parameters_for("karate-club", seed=3, steps=30))
    passed = simulate(Parameters(graph=nx.karate_club_graph(), society_attr="club", seed=3, steps=30))
    assert named.digest == passed.digest
    assert (named.graph.agents, len(named.graph.ties), named.names) == (34, 78, ("Mr. Hi", "Officer"))


def test_plants_go_where_they_are_told():
    def planted(where):
        simulation = started(graph="scale-free", events=f"0:plant={BLUFFER}:count=12:where={where}")
        assert len(holders(simulation.copy())) == 12
        return (
            nx.Graph(simulation.state.ties.tolist()),
            holders(simulation).tolist(),
            simulation.state.society,
        )

    graph, hubs, _ = planted("hubs")
    assert min(graph.degree[n] for n in hubs) >= max(graph.degree[n] for n in graph if n not in hubs)
    graph, cluster, society = planted("cluster:society=b")
    assert nx.is_connected(graph.subgraph(cluster)) and society[cluster].all()
    graph, border, society = planted("border")
    assert all(any(society[m] != society[n] for m in graph[n]) for n in border)


def test_agents_can_be_planted_by_name():
    graph = nx.les_miserables_graph()
    simulation = started(graph=graph, events=[{"step": 0, "plant": BLUFFER, "named": ["Javert"]}])
    assert [simulation.graph.name_of(n) for n in holders(simulation)] == ["Javert"]
    with pytest.raises(InputError, match="Did you mean 'Javert'"):
        started(graph=graph, events=f"3:plant={BLUFFER}:named=Javret")


def test_an_intervention_is_the_same_as_a_planned_event():
    live = started(start="random", shunning=0.3)
    live.advance(5)
    live.intervene(set={"rivalry": 0.1})
    live.intervene(plant=BLUFFER, count=30, zealots=True)
    live.intervene(payoff=9, agents=[4])
    live.intervene(plant="random", count=30)
    live.intervene("8:rule=best")
    live.advance(7)
    again = simulate(parameters_for(live.token))
    assert (again.step, again.digest) == (12, live.digest)
    assert again.record().steps.equals(live.record().steps)
    assert live.digest != simulate(live.parameters.changed(events=(), steps=12)).digest
    with pytest.raises(InputError, match="has passed"):
        live.intervene("3:rivalry=0")


def test_a_copy_goes_on_separately():
    simulation = started(start="random", shunning=0.5)
    simulation.advance(4)
    kept = simulation.copy()
    simulation.intervene(plant=BLUFFER, count=100)
    simulation.advance(6)
    kept.advance(6)
    straight = simulate(kept.parameters.changed(steps=10))
    assert kept.digest == straight.digest != simulation.digest
    assert kept.record().memes.equals(straight.record().memes)


def test_a_record_knows_the_ties_of_every_step():
    simulation = started(start="random", shunning=1, agents=40)
    seen = [simulation.state.ties.copy()]
    for _ in range(6):
        simulation.advance()
        seen.append(simulation.state.ties.copy())
    record = simulation.record()
    assert not np.array_equal(seen[0], seen[-1])
    assert all(np.array_equal(record.ties_at(step), ties) for step, ties in enumerate(seen))


@pytest.mark.parametrize("game", ["faspeel", "fysigunkus"])
def test_a_replay_is_the_encounter_that_was_counted(game):
    simulation = started(game=game, start="random", agents=60)
    simulation.advance(2)
    state = simulation.state
    if game == "faspeel":
        told = [
            any("deception" in s.marks for s in simulation.replay(n).scenes) for n in range(len(state.ties))
        ]
        assert told == state.deceived[0].any(axis=1).tolist() and any(told)
    else:
        seated = np.bincount([agent for host in range(60) for agent in simulation.replay(host).agents])
        assert seated.tolist() == state.played.tolist()


def test_snapshots_are_thinned_evenly_and_keep_both_ends():
    record = simulate(Parameters(game="matrix", agents=40_000, graph="ring", steps=101, seed=1)).record()
    assert [snapshot.step for snapshot in record.snapshots] == [*range(0, 101, 4), 101]


@pytest.mark.parametrize("graph", ["small-world", "lattice", nx.path_graph(30)], ids=str)
def test_a_graph_seed_keeps_the_graph_and_nothing_else(graph):
    values = {"agents": 32, "graph": graph, "start": "random"}
    first, again, other = (
        Simulation(Parameters(**values, **seeds))
        for seeds in ({"seed": 1}, {"seed": 1, "graph_seed": 1}, {"seed": 2, "graph_seed": 1})
    )
    assert first.graph.digest == other.graph.digest
    assert first.digest == again.digest != other.digest
