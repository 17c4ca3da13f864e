import math

import pytest
from scipy import stats

import memetics
from memetics.citations.citing import citation
from memetics.core.randomness import replicate_seed


def test_two_runs_are_shown_side_by_side(cli, run, gentle, folder):
    result = cli("compare", folder, gentle.token, "--json").json
    assert result["differences"] == {"rivalry_kin": ["0.7", "0.1"]}
    row = next(row for row in result["measures"] if row["claim"] == "cooperation@late")
    first, second = (each.steps["cooperation"].tail(2).mean() for each in (run, gentle))
    assert (row["first"], row["second"], row["difference"]) == pytest.approx((first, second, second - first))
    assert row["lower"] is None
    assert memetics.verify(result["token"]).ok
    assert "may be luck" in cli("compare", folder, gentle.token).out


def test_replicates_give_the_paired_t_interval(run, gentle):
    comparison = memetics.compare(run, gentle, 5, "payoff@10")
    seeds = [replicate_seed(5, k) for k in range(5)]
    first, second = (
        [memetics.run(each, seed=seed).steps["payoff"][10] for seed in seeds] for each in (run, gentle)
    )
    [row] = comparison.rows
    assert (row.lower, row.upper) == pytest.approx(
        tuple(stats.ttest_rel(second, first).confidence_interval())
    )
    assert (row.first, row.seeds) == (pytest.approx(sum(first) / 5), 5)
    assert comparison.table.loc["payoff@10", "difference"] == row.difference


def test_both_sides_get_the_first_runs_seeds(run):
    other_seed = run.token.partition("&digest")[0].replace("seed=5", "seed=6")
    assert memetics.compare(run, other_seed).differences == {"seed": ("5", "6")}
    same = memetics.compare(run, other_seed, 2)
    assert not same.differences and all(row.difference == 0 for row in same.rows)
    assert memetics.verify(same.token).runs == 2


def test_runs_of_different_games_and_lengths_share_some_measures(run):
    matrix = memetics.run(game="matrix", seed=1, agents=20, steps=3)
    rows = {row.claim: row for row in memetics.compare(run, matrix).rows}
    assert math.isnan(rows["lying@late"].second) and rows["lying@late"].first >= 0
    assert rows["payoff@late"].second == matrix.final["payoff"]
    with pytest.raises(memetics.InputError, match="ends at step 3"):
        memetics.compare(run, matrix, claims="payoff@10")


@pytest.mark.parametrize("swap", [False, True])
def test_a_comparison_is_cited_and_verified_in_either_direction(run, gentle, swap):
    comparison = memetics.compare(*([gentle, run] if swap else [run, gentle]), 4, "payoff@late")
    [row] = comparison.rows
    cited = citation(comparison, "payoff@late")
    low, high = sorted(abs(end) for end in (row.lower, row.upper))
    change = f"was {abs(row.difference):.2f} {'lower' if swap else 'higher'}"
    assert f"{change} with rivalry with kin at" in cited.finding
    assert f"over 4 seeds (95% interval {low:.2f} to {high:.2f})" in cited.finding
    report = memetics.verify_text(cited.written())
    assert report.ok and [check.in_sentence for check in report.checks] == [True] * 3
    assert not memetics.verify(cited.token.replace("replicates=4", "replicates=3")).ok


def test_too_few_or_too_many_replicates_are_refused(cli, folder):
    assert "from 2 to" in cli("compare", folder, folder, "--replicates", 1).err
    assert "--allow-large" in cli("compare", folder, folder, "--replicates", 900_000).err


@pytest.mark.parametrize("part", ["first", "second", "lower", "upper"])
def test_one_column_of_a_comparison_is_no_measure(run, gentle, part):
    with pytest.raises(memetics.InputError, match="Did you mean 'cooperation'"):
        memetics.compare(run, gentle, 2, f"{part}:cooperation@end")
