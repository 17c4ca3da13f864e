import re
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memetics import InputError
from memetics.graphs.families import FAMILIES, check_family, society_sizes, torus_sides


@pytest.mark.parametrize(
    ("agents", "split", "sizes"),
    [(400, 0.5, (200, 200)), (5, 0.5, (3, 2)), (100, 0.145, (15, 85)), (9, 1, (9, 0)), (9, 0, (0, 9))],
)
def test_society_a_is_rounded_half_up(agents, split, sizes):
    assert society_sizes(agents, split) == sizes


def test_a_torus_is_as_square_as_it_can_be():
    assert [torus_sides(size) for size in (200, 9, 22, 7)] == [(10, 20), (3, 3), None, None]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("smallworld", 400, 0.5, 6, 0.1), "Did you mean 'small-world'"),
        (("ring", 400, 0.5, 5, 0.1), "even degree.*4 or 6"),
        (("lattice", 400, 0.5, 7, 0.1), "nearest is 8"),
        (("lattice", 101, 1, 4, 0), "torus.*agents 100"),
        (("small-world", 10, 0.5, 6, 0.1), "degree 4, or agents 14"),
        (("regular", 9, 1, 3, 0), "odd.*degree 2, or agents 8"),
        (("random", 400, 0.9, 6, 0.5), "at most 0.2"),
        (("random", 400, 0.5, 6, float("nan")), "mixing is nan"),
        (("random", 400, float("nan"), 6, 0), "split is nan"),
        (("complete", 1_000_000, 0.5, 6, 0), "agents to 6,325"),
        (("ring", 1_000_000, 0.5, 100, 0), "limit is 20,000,000.*degree 40"),
        (("ring", 2_000_001, 0.5, 2, 0), "from 2 to 2,000,000"),
    ],
)
def test_an_impossible_graph_is_refused_with_the_nearest_possible(arguments, message):
    with pytest.raises(InputError, match=message):
        check_family(*arguments)


@given(st.sampled_from(FAMILIES), st.integers(2, 60), st.sampled_from([0.1, 0.5, 0.7, 1]), st.integers(1, 12))
def test_what_a_refusal_offers_works(family, agents, split, degree):
    try:
        check_family(family, agents, split, degree, 0)
    except InputError as error:
        for name, value in re.findall(r"(degree|agents) (\d+)", str(error).partition("that works is")[2]):
            given = {"agents": agents, "degree": degree, name: int(value)}
            check_family(family, given["agents"], split, given["degree"], 0)


def test_a_refusal_offers_both_a_degree_and_a_size():
    with pytest.raises(InputError, match=r"that works is degree 4, or agents 14"):
        check_family("small-world", 10, 0.5, 6, 0)


def test_checking_loads_no_heavy_library():
    code = "import sys, memetics.graphs.families, memetics.core.text; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"numpy", "networkx", "numba"}.isdisjoint(loaded)
