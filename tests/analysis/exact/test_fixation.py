from fractions import Fraction

import numpy as np
import pytest
from scipy.stats import binomtest

from memetics import InputError, Parameters, Simulation, analyse
from memetics.analysis.exact.fixation import log_stationary

THREE = ["share/honest/believe", "edge/bluff/believe", "guard/babble/once"]
COMPLETE = {"graph": "complete", "split": 1, "order": "random", "luck": False}


@pytest.mark.parametrize(("strategies", "agents", "selection"), [(THREE, 400, 0.01), (None, 30, 0.1)])
def test_chances_and_shares_agree_with_egttools_at_weak_selection(strategies, agents, selection):
    egttools = pytest.importorskip("egttools")
    table = np.ascontiguousarray(analyse.table(strategies).table())
    game = egttools.games.Matrix2PlayerGameHolder(len(table), table)
    if strategies:
        evolver = egttools.analytical.PairwiseComparison(agents, game)
        transitions, chances = evolver.calculate_transition_and_fixation_matrix_sml(selection)
    else:
        # A larger set, against its other implementation.
        some = np.arange(0, 120, 7)
        strategies = list(analyse.table().table().index[some])
        evolver = egttools.analytical.StochDynamics(len(some), table[np.ix_(some, some)], agents)
        transitions, chances = evolver.transition_and_fixation_matrix(selection)
        transitions = transitions.T
    shares = egttools.utils.calculate_stationary_distribution(transitions.T)

    settings = {"agents": agents, "selection": selection}
    rivals = ~np.eye(len(strategies), dtype=bool)
    ours = analyse.fixation(strategies, **settings).table().to_numpy()
    np.testing.assert_allclose(ours.T[rivals], chances[rivals], rtol=1e-9)
    np.testing.assert_allclose(analyse.shares(strategies, **settings).values["shares"], shares, rtol=1e-9)


@pytest.mark.parametrize(("mutant", "resident"), [(THREE[1], THREE[0]), (THREE[0], THREE[2])])
def test_a_simulation_on_a_complete_graph_fixes_as_often(mutant, resident):
    start = f"0.125:{mutant},0.875:{resident}"
    parameters = Parameters(**COMPLETE, agents=8, mutation=0, start=start)
    fixed, trials = 0, 250
    for seed in range(trials):
        simulation = Simulation(parameters.changed(seed=seed), snapshots=False, threads=1)
        while np.ptp(held := simulation.state.memes[:, 0, 0]):
            simulation.advance(5)
        fixed += simulation.games[0].write(held[0]) == mutant
    chance = analyse.fixation([mutant, resident], agents=8).table().loc[mutant, resident]
    interval = binomtest(fixed, trials).proportion_ci(0.99)
    assert interval.low < chance < interval.high


def test_a_simulation_with_rare_mutation_spends_its_time_as_predicted():
    strategies = [
        f"{aim}/{signal}/believe" for aim in ("share", "guard", "edge") for signal in ("honest", "bluff")
    ]
    pool = "share,guard,edge,honest,bluff,believe,straight"
    simulation = Simulation(
        Parameters(**COMPLETE, agents=4, mutation=0.02, pool=pool, seed=1), snapshots=False
    )
    simulation.advance(45_000)
    predicted = analyse.shares(strategies, agents=4, mutants="meme").tables["memes"].share.to_numpy()
    batches = simulation.history.meme_shares(1)[:, 0, 0].reshape(15, -1, len(predicted)).mean(axis=1)
    margin = 3 * batches.std(axis=0, ddof=1) / np.sqrt(len(batches)) + 1e-12
    assert (np.abs(batches.mean(axis=0) - predicted) <= margin).all()
    assert abs(predicted[0] - 1 / 3) > margin[0]  # so drift alone would not have passed


def test_strong_selection_neither_overflows_nor_loses_the_small_chances():
    # With equal gains from switching, the chance is (1 − r) / (1 − r^N), r = exp(−selection · advantage).
    found = analyse.fixation(matrix="1,1,2,2", agents=1000, selection=1e6).tables["log10_chances"]
    assert found.loc["defect", "cooperate"] == 0
    assert found.loc["cooperate", "defect"] == pytest.approx(-999e6 / np.log(10), rel=1e-12)
    with np.errstate(over="raise", invalid="raise", divide="raise"):
        shares = analyse.shares(selection=1e6).tables["shares"].set_index("strategy")
    assert shares.share.sum() == pytest.approx(1) and np.isfinite(shares.log10_share).all()
    assert shares.share["guard/bluff/once"] == pytest.approx(
        shares.share["guard/bluff/once/crossed"], rel=1e-6
    )


def test_strategies_that_behave_alike_are_neutral_at_any_selection():
    chances = analyse.fixation("share/honest/believe share/bluff/believe", selection=1e6).table()
    np.testing.assert_allclose(chances, 1 / 400, rtol=1e-12)


def test_the_stationary_law_is_that_of_the_spanning_trees():
    rates = [[Fraction(1, 10**power) for power in row] for row in ((0, 200, 3), (150, 0, 290), (1, 100, 0))]
    weights = [
        rates[j][i] * rates[k][i] + rates[j][k] * rates[k][i] + rates[k][j] * rates[j][i]
        for i, j, k in ((0, 1, 2), (1, 2, 0), (2, 0, 1))
    ]
    found = np.exp(log_stationary(np.log(np.array(rates, float))))
    np.testing.assert_allclose(found, [float(weight / sum(weights)) for weight in weights], rtol=1e-11)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"strategies": THREE, "mutants": "meme"}, "No chain of single memes"),
        ({"mutants": "memes"}, "Did you mean 'meme'"),
        ({"agents": 1_000_000}, "at most 20,833 agents"),
        ({"agents": 1}, "agents"),
        ({"selection": -1}, "selection"),
        ({"strategies": THREE[:1]}, "at least 2"),
        ({"strategies": THREE + THREE[:1]}, "given twice"),
        ({"matrix": "3,0,5,1", "rivalry": 0.5}, "no rivalry"),
    ],
)
def test_bad_input_is_refused(options, words):
    with pytest.raises(InputError, match=words):
        analyse.shares(**options)
