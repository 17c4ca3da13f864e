from itertools import product

import numpy as np
import pytest
from scipy.optimize import nnls

from memetics import FASPEEL, InputError, analyse
from memetics.analysis.exact.equilibria import replicator_path
from memetics.analysis.exact.nash import NEUTRAL, STABLE, UNSTABLE, equilibrium_sets
from memetics.analysis.exact.payoffs import Payoffs, payoffs_among


def sets_of(table):
    table = np.array(table, float)
    return equilibrium_sets(
        Payoffs(FASPEEL, tuple(range(len(table))), table, float(np.ptp(table)) or 1.0, {})
    )


def described(table):
    return [[(tuple(c.shares.round(9)), c.stability) for c in corners] for corners in sets_of(table)]


def grid(strategies, parts):
    return np.array([mix for mix in product(range(parts + 1), repeat=strategies) if sum(mix) == parts])


THIRDS = (round(1 / 3, 9),) * 3


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ([[3, 0], [5, 1]], [[((0, 1), STABLE)]]),
        ([[3, 1], [4, 0]], [[((0.5, 0.5), STABLE)]]),
        ([[4, 0], [3, 3]], [[((1, 0), STABLE)], [((0, 1), STABLE)], [((0.75, 0.25), UNSTABLE)]]),
        ([[1, 1], [1, 1]], [[((1, 0), NEUTRAL), ((0, 1), NEUTRAL)]]),
        ([[1, 0], [0, 0]], [[((1, 0), STABLE)], [((0, 1), UNSTABLE)]]),
        ([[0, -1, 1], [1, 0, -1], [-1, 1, 0]], [[(THIRDS, NEUTRAL)]]),
        ([[0, -1, 2], [2, 0, -1], [-1, 2, 0]], [[(THIRDS, STABLE)]]),
        ([[0, -2, 1], [1, 0, -2], [-2, 1, 0]], [[(THIRDS, UNSTABLE)]]),
    ],
)
def test_textbook_games(table, expected):
    assert described(table) == expected


def test_a_strategy_that_repels_each_mutant_alone_can_fall_to_a_mix_of_them():
    assert described([[1, 1, 1], [1, 0, 3], [1, 3, 0]])[0] == [((1, 0, 0), UNSTABLE)]


@pytest.mark.parametrize("seed", range(40))
def test_the_sets_hold_just_the_equilibria_of_games_full_of_ties(seed):
    size = 3 + seed % 2
    table = np.random.default_rng(seed).integers(0, 3, (size, size))
    sets = [np.array([corner.shares for corner in corners]) for corners in sets_of(table)]
    for mix in [
        *(corner for corners in sets for corner in corners),
        *(corners.mean(axis=0) for corners in sets),
    ]:
        assert (table @ mix).max() == pytest.approx(mix @ table @ mix)
    for mix in grid(size, 12):
        if (table @ mix).max() * 12 == mix @ table @ mix:
            assert min(nnls(corners.T, mix / 12)[1] for corners in sets) < 1e-9


@pytest.mark.parametrize("seed", range(40))
def test_stability_agrees_with_trying_mutants(seed):
    table = np.random.default_rng(seed).integers(0, 3, (3, 3))
    mutants = grid(3, 30) / 30
    for corner in (corner for corners in sets_of(table) for corner in corners):
        away = mutants[(mutants[:, ~corner.best_replies] == 0).all(axis=1)] - corner.shares
        away = away[np.abs(away).max(axis=1) > 1e-9]
        gain = np.einsum("mi,ij,mj->m", away, table, away).max(initial=-1)
        assert corner.stability == (UNSTABLE if gain > 1e-9 else NEUTRAL if gain > -1e-9 else STABLE)


def test_a_faspeel_continuum_ends_where_the_bluffer_breaks_even():
    strategies = ["share/honest/believe", "guard/bluff/once", "edge/bluff/believe"]
    found = analyse.equilibria(strategies)
    corners = found.table().query("set == 1")[strategies].to_numpy()
    earned = analyse.table(strategies).table().to_numpy() @ corners[1]
    assert corners[0].tolist() == [0, 1, 0] and 0 < corners[1, 0] < 1
    np.testing.assert_allclose(earned, 0.65)
    assert "continuum" in found.sentences[0]


@pytest.mark.parametrize("rivalry", [0, 0.2, 0.45, 0.7, 0.9, 1])
def test_real_differences_between_payoffs_are_far_from_what_counts_as_a_tie(rivalry):
    payoffs = payoffs_among(rivalry=rivalry)
    gains = np.abs(payoffs.table - np.diag(payoffs.table))
    assert not ((gains > payoffs.tie / 100) & (gains < payoffs.tie * 100)).any()


def test_among_all_strategies_it_says_that_only_pure_equilibria_were_looked_for():
    found, table = analyse.equilibria(), analyse.table().table()
    assert list(found.table().strategy) == [
        name for name in table if table[name].max() <= table[name][name] + 1e-12
    ]
    assert not found.values["complete"] and "not looked for" in found.sentences[-1]


def test_the_flow_follows_the_logistic_curve_when_the_advantage_is_constant():
    path = analyse.flow(matrix="1,1,2,2", start="0.99,0.01", time=10).table()
    np.testing.assert_allclose(path.defect, 1 / (1 + 99 * np.exp(-path.time)), rtol=1e-8)


def test_the_flow_keeps_to_its_orbit_in_rock_paper_scissors():
    table = np.array([[0.0, -1, 1], [1, 0, -1], [-1, 1, 0]])
    path = replicator_path(table, np.array([0.8, 0.15, 0.05]), np.linspace(0, 100, 50))
    np.testing.assert_allclose(path.prod(axis=1), 0.006, rtol=1e-6)
    assert np.ptp(path[:, 0]) > 0.5


@pytest.mark.parametrize("kind", [np.int64, np.float32])
def test_the_time_of_a_flow_may_be_a_numpy_number_but_no_switch(kind):
    found, plain = (analyse.flow(matrix="3,0,5,1", time=time) for time in (kind(10), 10))
    assert found.data() == plain.data()
    with pytest.raises(InputError, match="time must be a number"):
        analyse.flow(matrix="3,0,5,1", time=True)


def test_a_strategy_that_is_absent_stays_absent():
    assert (analyse.flow(matrix="3,0,5,1", start=[1, 0]).table().cooperate == 1).all()


@pytest.mark.parametrize(
    "options", [{"start": "0.5"}, {"start": "a,b"}, {"start": [2, -1]}, {"time": 0}, {"time": 1e99}]
)
def test_a_bad_start_or_time_is_refused(options):
    with pytest.raises(InputError, match=next(iter(options))):
        analyse.flow(matrix="3,0,5,1", **options)
