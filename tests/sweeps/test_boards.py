"""Sweeps over chess."""

import networkx as nx
import pytest

import memetics
from memetics.core.errors import InputError
from memetics.parameters.schema import Parameters
from memetics.sweeps.browsing import plan_around
from memetics.sweeps.plotting import overall_results, panel_for, sided_results

CHESS = Parameters(game="chess")


@pytest.mark.parametrize(
    ("vary", "message"),
    [
        ({"board": "2:8:4"}, "can only be 2, 4, 5, 6 or 8, so give a list"),
        ({"board": "2,3"}, "must be 2, 4, 5, 6 or 8"),
        ({"agents": "400,30"}, "With agents = 30: A side has 16 pieces, and there are only 15 agents"),
        ({"mixing": "0.1,0"}, "With mixing = 0: The two sides gather around a tie across the border"),
        ({"split": "0.5,1"}, "With split = 1: Chess is played between two societies"),
    ],
)
def test_a_cell_that_cannot_be_played_is_refused_beforehand(vary, message):
    with pytest.raises(InputError, match=message):
        plan_around(CHESS, vary, 2).check()


def test_an_own_graph_is_checked_for_each_board():
    run = CHESS.changed(graph=nx.barbell_graph(10, 0)).loaded()
    with pytest.raises(InputError, match="With board = 8: A side has 16 pieces, and there are only 10"):
        plan_around(run, {"board": "4,8"}, 2).check()


def test_the_boards_come_first_among_the_results():
    plan = plan_around(Parameters(), {"game": "faspeel,chess"}, 2)
    assert overall_results(plan)[0] == "peace"
    assert {"boards_won_a", "boards_won_b"} < set(sided_results(plan))
    assert panel_for(plan, "boards_won_b")[1:3] == ("boards won", "the Nickels over the Pennies, at the end")


@pytest.mark.slow
def test_the_usual_figure_shows_peace_and_a_row_is_its_run(tmp_path):
    fixed = {"game": "chess", "agents": 40, "steps": 10, "start": "random"}
    vary = {"board": [2, 4], "solidarity": [0, 1]}
    sweep = memetics.sweep(out=tmp_path / "s", vary=vary, fixed=fixed, replicates=1, workers=1, figures=False)
    row = sweep.runs.iloc[-1]
    assert 0 < row.taken == memetics.run(row.token).steps.taken.iloc[-1]
    assert "6 results of a sweep: peace, " in sweep.plot().alt
    assert sweep.plot(measures="peace").axes[0].get_xticks().tolist() == [2, 4]
