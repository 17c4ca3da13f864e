import numpy as np
import pytest

from memetics.analysis.runs.phases import find_phases


@pytest.mark.parametrize("noise", [0.005, 0.03, 0.1])
def test_noise_is_no_story(noise):
    for seed in range(30):
        assert len(find_phases(0.5 + np.random.default_rng(seed).normal(0, noise, 500))) == 1


def test_a_fall_and_a_recovery_are_found_where_they_are():
    series = np.interp(np.arange(501), [0, 50, 100, 250, 300, 500], [1, 1, 0.3, 0.3, 0.8, 0.8])
    phases = find_phases(series + np.random.default_rng(1).normal(0, 0.02, 501))
    np.testing.assert_allclose([phase.level for phase in phases], [1, 0.3, 0.8], atol=0.02)
    np.testing.assert_allclose([phase[:2] for phase in phases], [(0, 50), (100, 250), (300, 500)], atol=15)


def test_a_collapse_in_one_step_is_kept():
    first, second = find_phases(np.array([1.0] + [0.0] * 400))
    assert first == (0, 0, 1) and second.first <= 3 and second[1:] == (400, 0)


@pytest.mark.parametrize("seed", range(60))
def test_any_series_gives_ordered_phases_whose_means_alternate(seed):
    random = np.random.default_rng(seed)
    series = np.abs(np.cumsum(random.normal(0, 0.04, random.integers(1, 400))) % 2 - 1)
    series[1:][random.random(len(series) - 1) < 0.1] = np.nan
    phases = find_phases(series)
    edges = [edge for phase in phases for edge in phase[:2]]
    changes = np.diff([phase.level for phase in phases])
    assert edges == sorted(edges) and edges[0] == 0 and edges[-1] == len(series) - 1 and len(phases) <= 6
    assert (np.abs(changes) >= 0.05).all() and (changes[1:] * changes[:-1] < 0).all()
    assert all(
        phase.level == pytest.approx(np.nanmean(series[phase.first : phase.last + 1])) for phase in phases
    )


@pytest.mark.parametrize(("boards", "peace", "steps"), [(6, 0.5, 60), (6, 0.85, 200), (12, 0.5, 500)])
def test_the_luck_of_a_few_boards_is_seldom_a_story(boards, peace, steps):
    runs = np.random.default_rng(0).binomial(boards, peace, (100, steps + 1)) / boards
    assert sum(len(find_phases(series, of_sides=True)) > 1 for series in runs) <= 5


@pytest.mark.parametrize("seed", range(10))
def test_a_fall_is_found_through_the_luck_of_a_few_boards(seed):
    series = np.random.default_rng(seed).binomial(6, np.repeat([0.6, 0.05], [150, 51])) / 6
    *_, before, after = find_phases(series, of_sides=True)
    assert before.level > 0.45 and after.level < 0.1 and 145 <= after.first <= 185
