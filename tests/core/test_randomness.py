import math

import numpy as np
import pytest
from scipy import stats

from memetics.core import arithmetic, randomness
from memetics.core.compiling import compiled
from memetics.core.randomness import address, below, branch, branches, few_below, happens, shuffled, uniform


def test_the_mixer_is_splitmix64():
    # The first outputs of the reference generator from the seed 1234567, less their lowest bit.
    published = [6457827717110365317, 3203168211198807973, 9817491932198370423, 4593380528125082431]
    assert [branch(1234567, n) for n in range(4)] == [number >> 1 for number in published]


def test_addresses_are_pinned():
    assert address(0, 0, randomness.GRAPH) == 8032526908892879613
    assert address(2**53 - 1, 500, randomness.PLAY) == 4981293764248807709
    assert randomness.replicate_seed(1, 0) == 123773250013


def _draws(key, counter, x):
    draw = uniform(key, counter)
    fermi = arithmetic.is_below_fermi(draw, -x)
    return (
        branch(key, counter),
        draw,
        below(key, counter, 1000),
        happens(key, counter, 0.3),
        arithmetic.exp(x),
        fermi,
    )


def test_python_numpy_and_compiled_draws_agree():
    fast = compiled(_draws)
    for key in (0, 1, 2**53 - 1, 2**63 - 1, address(7, 3, 2)):
        assert branches(key, 200).tolist() == [branch(key, n) for n in range(200)]
        for counter in range(200):
            assert fast(key, counter, -counter / 37) == _draws(key, counter, -counter / 37)


def test_neighbouring_addresses_are_unrelated():
    draws = np.array([[uniform(address(seed, step, 2), 0) for step in range(100)] for seed in range(100)])
    assert stats.kstest(draws.ravel(), "uniform").pvalue > 0.001
    for one, other in (
        (draws[1:], draws[:-1]),
        (draws[:, 1:], draws[:, :-1]),
        (np.triu(draws, 1), np.triu(draws.T, 1)),
    ):
        both = (one > 0) & (other > 0)
        assert abs(np.corrcoef(one[both], other[both])[0, 1]) < 4 / math.sqrt(both.sum())


def test_a_shuffle_is_a_permutation():
    assert sorted(shuffled(5, 100)) == list(range(100)) != shuffled(5, 100).tolist()


def test_exp_is_close_to_the_real_one_and_never_overflows():
    for x in [*np.linspace(-700, 0, 3001), -1e-300]:
        assert arithmetic.exp(x) == pytest.approx(math.exp(x), rel=1e-12, abs=0)
    assert arithmetic.exp(0.0) == 1
    assert arithmetic.exp(-1e300) == 0


def test_the_fermi_marks_decide_as_the_formula_does():
    for x in [*np.linspace(0, 14, 2003), 40.0, 600.0]:
        chance = 1 / (1 + math.exp(x))
        assert arithmetic.is_below_fermi(chance * (1 - 1e-9), x)
        assert not arithmetic.is_below_fermi(chance * (1 + 1e-9), x)


@pytest.mark.parametrize("bound", [1, 2, 3, 7, 52, 103, 104, 127, 128])
def test_few_below_rounds_as_below_does_at_every_edge(bound):
    edges = (-(-whole * 2**53 // bound) for whole in range(bound + 1))
    bits = [edge + off for edge in edges for off in range(-3, 2) if 0 <= edge + off < 2**53]
    assert [few_below(each << 10, bound) for each in bits] == [int(each * 2.0**-53 * bound) for each in bits]
