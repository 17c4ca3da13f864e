"""Societies whose strangers meet as two sides."""

from collections import Counter

import networkx as nx
import numpy as np
import pytest

from memetics import InputError, Parameters, Simulation
from memetics.dynamics import bout
from memetics.dynamics.sides import muster
from memetics.runs.simulate import simulate


def societies(ties, in_b):
    graph = nx.Graph()
    graph.add_nodes_from(range(max(map(max, ties)) + 1))
    graph.add_edges_from(ties)
    nx.set_node_attributes(graph, {node: "ab"[node in in_b] for node in graph}, "side")
    return {"game": "chess", "graph": graph, "society_attr": "side", "seed": 1}


def test_a_side_is_its_king_and_then_its_nearest_kin():
    simulation = Simulation(Parameters(game="chess", agents=120, degree=4, seed=1))
    state, seated, kings = simulation.engine.state, np.zeros(32, np.int64), Counter()
    kin = nx.Graph([(a, b) for a, b in state.ties.tolist() if state.society[a] == state.society[b]])
    for key in range(150):
        if muster(state, seated, 16, key):
            kings[tuple(seated[::16].tolist())] += 1
            for society, side in enumerate(seated.reshape(2, 16).tolist()):
                distance = nx.shortest_path_length(kin, side[0])
                assert [distance[agent] for agent in side] == sorted(distance.values())[:16]
                assert len({*side}) == 16 and {*state.society[side]} == {society}
    across = {(a, b) for a, b in state.ties.tolist() if state.society[a] != state.society[b]}
    assert len(across) / 2 < len(kings) and kings.keys() <= across


def test_those_equally_near_take_their_pieces_by_lot():
    stars = [(0, n) for n in range(1, 10)] + [(10, n) for n in range(11, 20)] + [(0, 10)]
    state = Simulation(Parameters(**societies(stars, range(10, 20)), board=4)).engine.state
    seated, queens = np.zeros(16, np.int64), set()
    for key in range(120):
        muster(state, seated, 8, key)
        queens.add(int(seated[1]))
    assert queens == {*range(1, 10)}


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"board": 3}, "board must be 2, 4, 5, 6 or 8, not '3'"),
        ({"agents": 30}, "A side has 16 pieces, and there are only 15 agents among the Pennies"),
        ({"split": 1}, "between two societies"),
        ({"mixing": 0}, "a tie across the border, and this graph has none"),
        ({"events": "3:board=4"}, "board cannot change in mid-run"),
    ],
)
def test_what_cannot_be_played_is_refused(values, message):
    with pytest.raises(InputError, match=message):
        Simulation(Parameters(game="chess", seed=1, **values))


@pytest.mark.slow
@pytest.mark.parametrize("board", [2, 4, 5, 6, 8])
def test_among_honest_sharers_nobody_is_ever_taken(board):
    steps = simulate(Parameters(game="chess", board=board, mutation=0, steps=20, seed=1)).record().steps
    assert (steps[["peace", "truces"]] == 1).all(axis=None)
    assert (steps[["taken", "boards_won_a", "boards_won_b"]] == 0).all(axis=None)


@pytest.mark.slow
def test_a_board_that_cannot_be_filled_is_not_played():
    ties = [(n, n + 1) for n in range(7)] + [(n, n + 1) for n in range(9, 15)] + [(0, 8)]
    simulation = simulate(Parameters(**societies(ties, range(8, 16)), board=4, steps=3))
    assert simulation.record().steps["peace"].isna().all() and not simulation.replay(len(ties)).agents
    assert simulation.payoff_of(8) == 0 < simulation.payoff_of(0)


@pytest.mark.slow
def test_a_payoff_is_the_mean_over_ties_with_kin_and_boards():
    simulation = simulate(Parameters(game="chess", board=4, agents=70, start="random", steps=2, seed=1))
    state, settings, (buffers,) = (
        simulation.state,
        simulation.engine.settings,
        simulation.engine.game_buffers[0],
    )
    earned, kinds = [[] for _ in range(70)], Counter()
    for number in range(bout.encounters(state, settings, buffers)):
        key = bout.encounter_key(bout.bout_key(settings, 2), buffers, number)
        if seats := bout.take_seats(state, buffers, number, key):
            audience = bout.play_seated(state, buffers, seats, key)
            kinds[seats, audience] += 1
            for seat in range(seats):
                earned[buffers.agent[seat]].append(
                    bout.earned_by(settings, buffers.encounter, seat, audience) / settings.unit
                )
    assert kinds == {(2, 0): len(state.ties) - state.border[0], (16, 1): 70 // 16}
    assert state.payoff == pytest.approx(list(map(np.mean, earned)))
