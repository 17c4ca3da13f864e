import random

import networkx as nx
import pytest

from memetics import InputError, Parameters
from memetics.engines.cost import check_affordable, duration_in_words, estimate, size_in_words
from memetics.graphs.families import shortcut_draws


def seconds(**values):
    return estimate(Parameters(**values)).seconds


@pytest.mark.parametrize(
    "values",
    [
        {"agents": 4000},
        {"steps": 5000},
        {"rounds": 10},
        {"game": "fysigunkus"},
        {"order": "random"},
        {"rule": "birth-death"},
        {"graph": "complete"},
        {"target": 100, "match_points": 1},
        {"events": "1:rounds=10"},
        {"events": "0:rule=birth-death"},
    ],
)
def test_what_makes_a_run_slower_raises_its_estimate(values):
    assert seconds(**values) > 5 * seconds()


def test_looking_at_neighbours_counts_on_a_dense_graph():
    dense = {"graph": "complete", "luck": False}
    assert seconds(**dense, rule="conform") > 5 * seconds(**dense)
    assert seconds(**dense, shunning=0.5) > 5 * seconds(**dense)


def test_an_exact_table_grows_with_the_square_of_the_target_and_of_the_ways_to_play():
    def solving(**values):
        cost = estimate(Parameters(luck=False, **values))
        return cost.seconds - cost.repeat_seconds

    assert solving() == 0 and solving(target=40) == pytest.approx(4 * solving(target=20))
    fib = "fib=lie when chance 30%, otherwise truth"  # two ways, beside the three signals
    assert solving(target=20, memes=fib) == pytest.approx((5 / 3) ** 2 * solving(target=20))
    with pytest.raises(InputError, match=r"about \d+ minutes"):
        check_affordable(Parameters(luck=False, target=100, clash_points=0, steps=0))


def test_runs_that_share_an_exact_table_pay_for_it_once():
    one, other = (estimate(Parameters(luck=False, target=target)) for target in (30, 31))
    assert (one + one).seconds == pytest.approx((one * 2).seconds)
    assert (one * 100).seconds == pytest.approx(one.seconds + 99 * seconds(luck=False))
    assert (one + other).seconds == pytest.approx(one.seconds + other.seconds)


def test_large_hands_of_cheap_cards_take_longer():
    assert seconds(game="fysigunkus", hand=12, prices="1,1,1") > 2 * seconds(game="fysigunkus")


def test_an_event_counts_only_from_its_step():
    assert seconds(events="499:rounds=100") < 2 * seconds() < seconds(events="400:rounds=100")


def test_a_users_graph_counts_by_its_own_size():
    large = Parameters(graph=nx.complete_graph(200)).loaded()
    assert estimate(large).seconds > 10 * seconds()


@pytest.mark.parametrize("degree", [20, 50, 58])
def test_a_small_world_is_priced_by_the_draws_that_networkx_makes(degree):
    class Counting(random.Random):
        draws = 0

        def choice(self, among):
            self.draws += 1
            return super().choice(among)

    dice = Counting(1)
    nx.watts_strogatz_graph(60, degree, 1, dice)
    assert 0.5 < shortcut_draws(60, degree, 1) / dice.draws < 2


def test_the_dense_corners_cost_more_for_each_tie():
    def building(**values):
        return seconds(agents=4000, steps=0, **values)

    assert building(graph="regular", degree=1000, mixing=0) > 3 * building(
        graph="random", degree=1000, mixing=0
    )
    assert building(graph="ring", degree=980, mixing=1) > 5 * building(graph="ring", degree=980, mixing=0)
    assert building(graph="random", degree=1990) < building(graph="random", degree=1000)


def test_a_token_with_no_room_for_shortcuts_is_refused_before_its_graph_is_built(cli, monkeypatch):
    def stop(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(nx, "watts_strogatz_graph", stop)
    token = "memetics:v=1&seed=1&agents=1000&degree=498&rewiring=1&steps=0&digest=0123456789ab"
    refused = cli("verify", token)
    assert refused.code == 2 and "about 70 seconds" in refused.err and "--allow-large" in refused.err
    assert cli("verify", token, "--allow-large").code == 130


def test_a_huge_run_is_refused_with_its_cost_unless_it_is_allowed():
    check_affordable(Parameters(agents=100_000))
    huge = Parameters(agents=2_000_000, steps=1_000_000)
    with pytest.raises(InputError, match=r"about \d+ days and .* GB of memory.*allow_large=True"):
        check_affordable(huge)
    check_affordable(huge, allow_large=True)


def test_costs_are_said_in_round_numbers():
    assert [duration_in_words(s) for s in (0.01, 73, 610, 9000, 1e9)] == [
        "1 second",
        "73 seconds",
        "10 minutes",
        "2 hours",
        "32 years",
    ]
    assert [size_in_words(b) for b in (1234, 1.54e9, 123e6)] == ["1.2 kB", "1.5 GB", "120 MB"]


def test_invention_costs_a_quarter_more_time_and_more_memory():
    plain, inventing = (estimate(Parameters(steps=100_000, invention=share)) for share in (0, 1))
    assert inventing.seconds / plain.seconds == pytest.approx(1.25, abs=0.01)
    assert inventing.memory - plain.memory > 100_000 * 40 * 8
