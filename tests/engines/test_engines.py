"""Neither the engine nor the thread count changes a result."""

from itertools import pairwise
from unittest import mock

import networkx as nx
import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from memetics import InputError, Parameters
from memetics.engines import fast, incremental
from memetics.runs.simulate import simulate

shares = st.sampled_from([0.0, 0.3, 0.9, 1.0])
RULES = ["fermi", "best", "proportional", "death-birth", "conform"]
WITH_LONERS = nx.gnm_random_graph(14, 12, seed=1)


@st.composite
def runs(draw, game, random_order, invents=False):
    values = {
        "game": game,
        "seed": draw(st.integers(0, 2**53 - 1)),
        "steps": 2 if random_order and game != "matrix" else 4,
        "agents": 18,
        "split": draw(st.sampled_from([0.5, 0.5, 1.0])),
        "graph": draw(st.sampled_from(["small-world", "scale-free", "random", "lattice", WITH_LONERS])),
        "degree": 4,
        "mixing": 0.3,
        "start": "random",
        "rule": draw(st.sampled_from(RULES + ["birth-death"] * random_order)),
        "order": "random" if random_order else "synchronous",
        "selection": draw(st.sampled_from([0, 1, 1000])),
        "tally": draw(st.sampled_from(["mean", "total"])),
        "transmission": draw(st.sampled_from(["memeplex", "meme"])),
        "rounds": draw(st.integers(1, 2)),
        "table": draw(st.integers(2, 8)),
        "matrix": draw(st.sampled_from(["3,0,5,1", "1,-0.3,1.7,0.1", "1e9,-1e9,3e8,7"])),
        "self_play": draw(st.booleans()),
        # In random order each mix of looked-up and played games compiles apart, so only some are tried.
        "luck": game != "both" if random_order else draw(st.booleans()),
        "events": draw(
            st.lists(
                st.sampled_from(
                    [
                        "0:plant=random:count=4:where=hubs:zealots",
                        "1:rivalry=0.1:mutation=0.5",
                        "1:payoff=2:agents=1,2",
                        "2:plant=random:count=3:where=cluster",
                    ]
                ),
                max_size=3,
            )
        ),
    }
    for name in ("mutation", "openness", "openness_b", "shunning", "rivalry_kin", "rivalry_stranger_a"):
        values[name] = draw(shares)
    if game == "chess":
        values |= {"split": 0.5, "board": draw(st.sampled_from([2, 4])), "solidarity": draw(shares)}
        values |= {"graph": "random", "mixing": draw(st.sampled_from([0.2, 0.7])), "luck": True}
    if invents:
        values["conditions"] = draw(
            st.sampled_from([None, "usual,wronged,warned,chance 40%"][: 1 + (game != "fysigunkus")])
        )
        values["audiences"] = draw(st.sampled_from(["one", "two"]))
        values["events"].append(draw(st.sampled_from(["1:invention=1", "2:invention=0"])))
        values |= {"luck": True, "invention": 0.9, "mutation": 0.9}
    values["slip"] = draw(shares) if values["luck"] else 0
    assume(values["rule"] != "birth-death" or game == "matrix" or values["graph"] is WITH_LONERS)
    return Parameters(**values).loaded()


def assert_engines_agree(parameters):
    plain = simulate(parameters, engine="plain")
    others = [simulate(parameters, threads=1)]
    with mock.patch.dict(fast.GRAIN, dict.fromkeys(fast.GRAIN, 1)):
        others += [simulate(parameters, threads=2), simulate(parameters, threads=3)]
    for other in others:
        assert other.digest == plain.digest
        for name, array in plain.state._asdict().items():
            assert array.tobytes() == getattr(other.state, name).tobytes(), name
        assert np.array_equal(other.history.meme_shares(), plain.history.meme_shares(), equal_nan=True)


@pytest.mark.parametrize(
    ("game", "random_order", "examples"),
    [
        ("faspeel", False, 30),
        ("matrix", False, 25),
        ("fysigunkus", False, 5),
        ("both", False, 4),
        ("matrix", True, 25),
        ("faspeel", True, 6),
        ("both", True, 2),
    ],
)
def test_both_engines_agree_on_any_threads(game, random_order, examples):
    settings(max_examples=examples)(given(runs(game, random_order))(lambda run: assert_engines_agree(run)))()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "random_order", "examples"),
    [("faspeel", False, 25), ("fysigunkus", False, 5), ("both", False, 4), ("faspeel", True, 6)],
)
def test_both_engines_invent_alike_on_any_threads(game, random_order, examples):
    each = given(runs(game, random_order, invents=True))
    settings(max_examples=examples)(each(lambda run: assert_engines_agree(run)))()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("random_order", "invents", "examples"), [(False, False, 12), (False, True, 8), (True, False, 4)]
)
def test_both_engines_play_chess_alike_on_any_threads(random_order, invents, examples):
    each = given(runs("chess", random_order, invents))
    settings(max_examples=examples)(each(lambda run: assert_engines_agree(run)))()


@pytest.mark.parametrize(
    "values",
    [
        {"game": "matrix", "matrix": "1,-0.2,1.1,0", "self_play": True, "tally": "total"},
        {"game": "matrix", "rule": "proportional"},
        {"luck": False, "start": "0.9:share/honest/believe,0.1:edge/bluff/once", "rivalry_stranger_a": 0.2},
    ],
)
def test_books_that_are_kept_from_step_to_step_equal_fresh_ones(values):
    graph = nx.gnm_random_graph(700, 1000, seed=1)  # more than one batch of agents, and some with no tie
    graph.add_node(700)
    events = "0:plant=random:count=20:zealots;6:mutation=0.1"
    parameters = Parameters(graph=graph, steps=12, seed=3, events=events, **values).loaded()
    snapshots = simulate(parameters).record().snapshots
    changed = [(one.memes != other.memes).any(axis=(1, 2)).mean() for one, other in pairwise(snapshots)]
    assert sum(0 < share < incremental.MOST_CHANGED for share in changed) >= 6
    assert_engines_agree(parameters)


def test_the_threaded_path_really_uses_other_threads():
    with (
        mock.patch.dict(fast.GRAIN, dict.fromkeys(fast.GRAIN, 1)),
        mock.patch.object(fast, "wait", wraps=fast.wait) as waits,
    ):
        simulate(Parameters(agents=20, steps=1, seed=1), threads=2)
    assert waits.call_count == 6  # play and settle twice, study and change once


def test_the_digest_notices_a_change():
    base = Parameters(agents=40, steps=6, seed=1, start="random")
    changes = [{}, {"seed": 2}, {"steps": 7}, {"rivalry_kin": 0.7001}, {"shunning": 0.5}, {"rounds": 2}]
    assert len({simulate(base.changed(**change)).digest for change in changes}) == len(changes)


@pytest.mark.parametrize(
    ("options", "message"), [({"engine": "fats"}, "'fast'"), ({"threads": 0}, "threads must")]
)
def test_a_bad_engine_is_refused(options, message):
    with pytest.raises(InputError, match=message):
        simulate(Parameters(), **options)
