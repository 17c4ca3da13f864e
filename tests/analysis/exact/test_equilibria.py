from itertools import product

import numpy as np
import pytest
from scipy.optimize import nnls

from memetics import FASPEEL, InputError, analyse
from memetics.analysis.exact import nash
from memetics.analysis.exact.equilibria import replicator_path
from memetics.analysis.exact.nash import NEUTRAL, STABLE, UNSTABLE, equilibrium_sets, one_equilibrium
from memetics.analysis.exact.payoffs import Payoffs, payoffs_among
from memetics.games.faspeel.tables import expectations
from memetics.parameters.schema import Parameters


def payoffs_of(table):
    table = np.array(table, float)
    return Payoffs(FASPEEL, tuple(range(len(table))), table, float(np.ptp(table)) or 1.0, {})


def sets_of(table):
    return equilibrium_sets(payoffs_of(table))


def gap_of(table, shares):
    assert shares.min() >= 0 and shares.sum() == pytest.approx(1, abs=1e-14)
    return max(row @ shares for row in table) - shares @ table @ shares


def shares_in(found):
    return found.table("mix").set_index("strategy").share.reindex(found.values["strategies"], fill_value=0)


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
    assert "continuum" in found.sentences[0] and "gap" in found.sentences[-1]
    assert found.table().gap.between(0, 1e-12).all()


@pytest.mark.parametrize("rivalry", [0, 0.2, 0.45, 0.7, 0.9, 1])
def test_real_differences_between_payoffs_are_far_from_what_counts_as_a_tie(rivalry):
    payoffs = payoffs_among(rivalry=rivalry)
    gains = np.abs(payoffs.table - np.diag(payoffs.table))
    assert not ((gains > payoffs.tie / 100) & (gains < payoffs.tie * 100)).any()


def test_among_all_strategies_it_lists_the_pure_equilibria_and_says_that_others_may_exist():
    found, table = analyse.equilibria(), analyse.table().table()
    assert list(found.table().strategy) == [
        name for name in table if table[name].max() <= table[name][name] + 1e-12
    ]
    assert list(found.table()) == ["strategy", "payoff", "invaders_after_drift", "neutral", "gap"]
    assert not found.values["complete"] and "Other equilibria may exist" in found.sentences[-1]


def awkward_table(kind, random):
    size = random.integers(2, 26)
    table, copies = random.normal(size=(size, size)), random.integers(0, size // 3 + 1, size)
    ties = random.integers(0, 3, (size, size))
    return {
        "random": table,
        "zero-sum": table - table.T,
        "ties": ties,
        "tournament": np.sign(ties - ties.T),
        "copies": table[np.ix_(copies, copies)],
        "near copies": table[np.ix_(copies, copies)] + 1e-13 * table,
        "low rank": table[:, :2] @ table[:2],
        "flat": np.ones((size, size)),
    }[kind]


@pytest.mark.parametrize(
    "kind", ["random", "zero-sum", "ties", "tournament", "copies", "near copies", "low rank", "flat"]
)
def test_every_table_gets_an_equilibrium(kind):
    for seed in range(40):
        table = awkward_table(kind, np.random.default_rng(seed))
        assert gap_of(table, one_equilibrium(payoffs_of(table))) <= 1e-12 * np.ptp(table), seed


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    ("core", "expected"),
    [
        ([[0, -1, 1], [1, 0, -1], [-1, 1, 0]], [1 / 3] * 3),
        ([[0, -1, 2], [1, 0, -3], [-2, 3, 0]], [1 / 2, 1 / 3, 1 / 6]),
    ],
)
def test_rock_paper_scissors_is_found_among_dominated_strategies(core, expected, seed):
    random = np.random.default_rng(seed)
    best = np.hstack([core, random.normal(size=(3, 27))])
    table = np.vstack([best, best[random.integers(0, 3, 27)] - random.uniform(0.01, 1, (27, 30))])
    order = random.permutation(30)
    shares = one_equilibrium(payoffs_of(table[np.ix_(order, order)]))
    np.testing.assert_allclose(shares, np.pad(expected, (0, 27))[order], rtol=1e-11)


@pytest.mark.parametrize(("rivalry", "slip"), [(0, 0), (0.2, 0), (0.7, 0), (0.9, 0), (1, 0), (0.9, 0.05)])
def test_all_of_faspeel_gets_an_equilibrium_and_its_measures(rivalry, slip):
    found = analyse.equilibria(rivalry=rivalry, slip=slip)
    table, shares = analyse.table(rivalry=rivalry, slip=slip).table().to_numpy(), shares_in(found).to_numpy()
    assert gap_of(table, shares) <= 1e-12
    assert shares_in(found).filter(like="crossed").sum() <= 0.5
    assert found.values["gap"] == pytest.approx(gap_of(table, shares), abs=1e-15)
    assert found.values["payoff"] == pytest.approx(shares @ table @ shares)
    assert found.table("outcome").gap[0] == found.values["gap"] and "gap is" in found.sentences[1]
    counts = expectations(Parameters(luck=False, slip=slip)).counts.sum(axis=2)
    count = dict(zip(FASPEEL.counts, np.einsum("i,ijc,j->c", shares, counts, shares), strict=True))
    assert found.values["cooperation"] == pytest.approx(count["both_ten"] / count["rounds"], abs=1e-6)
    assert found.values["deception"] == pytest.approx(count["deceptions"] / count["bumps"], abs=1e-6)


def test_where_no_strategy_is_an_equilibrium_the_mix_is_told_and_drawn():
    found = analyse.equilibria(rivalry=0.9)
    assert found.table().empty and len(found.values["mix"]) > 1
    (axes,) = found.figure().axes
    assert [bar.get_width() for bar in axes.patches] == list(found.values["mix"].values())
    assert all(name in found.sentences[0] for name in found.values["mix"])
    assert found.data() == analyse.equilibria(rivalry=0.9).data()


def test_a_part_of_faspeel_in_any_order_gets_an_equilibrium_of_that_part():
    names = list(np.random.default_rng(1).permutation(payoffs_among().names)[:11])
    found = analyse.equilibria(names, rivalry=0.9)
    assert gap_of(analyse.table(names, rivalry=0.9).table().to_numpy(), shares_in(found).to_numpy()) <= 1e-12


def test_a_tiny_share_is_kept_only_if_the_equilibrium_needs_it(monkeypatch):
    assert analyse.equilibria(matrix=[0, 1e-10, 1, 0]).values["mix"]["cooperate"] == pytest.approx(
        1e-10, 0.01
    )
    monkeypatch.setattr(nash, "lemke_howson", lambda table: np.array([1e-13, 1 - 1e-13]))
    assert one_equilibrium(payoffs_of([[3, 0], [5, 1]])).tolist() == [0, 1]


def test_a_mix_that_fails_the_check_is_not_reported(monkeypatch):
    monkeypatch.setattr(nash, "lemke_howson", lambda table: np.full(len(table), 1 / len(table)))
    monkeypatch.setattr(nash, "_corners", lambda table: np.array([[0.5, 0.5]]))
    for found in analyse.equilibria(rivalry=0.9), analyse.equilibria(matrix="3,1,4,0.5"):
        assert "failed the check" in found.sentences[0] and not found.shown
        assert found.values["mix"] == {} and found.values["gap"] is None
        assert not found.figure().axes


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
