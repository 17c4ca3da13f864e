"""A chess run in summaries, records, claims and comparisons."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import memetics
from memetics.core.errors import InputError
from memetics.engines.cost import estimate
from memetics.parameters.schema import Parameters
from memetics.records.claim_words import quantity_in_words, values_in_words
from memetics.records.claims import check_claim, read_claim
from memetics.records.summary import _course_by_tenths

WAR = {"game": "chess", "agents": 40, "board": 4, "steps": 20, "seed": 1, "mutation": 0}
WAR |= {"start_a": "edge/bluff/believe", "start_b": "share/honest/believe", "mixing": 0.2}


@pytest.fixture(scope="module")
def war():
    return memetics.run(**WAR)


@pytest.mark.parametrize(
    ("claim", "words"),
    [
        ("peace@late", "peace over the last tenth of the run"),
        ("taken@5", "the share of pieces taken at step 5"),
        ("truces@low", "the low point of the share of truces"),
        ("boards_won_b@mean", "the share of boards won by the Nickels over the whole run"),
    ],
)
def test_claims_in_words(claim, words):
    run = Parameters(game="chess")
    assert quantity_in_words(read_claim(claim), run.games, run.names) == words


def test_a_claim_about_boards_in_another_game_names_the_game_that_has_them():
    with pytest.raises(InputError, match="is measured only in Chess, and the game is Faspeel"):
        check_claim(read_claim("peace@late"), Parameters())


def test_an_own_meme_is_named_once_though_two_games_take_it():
    run = Parameters(memes={"late": "lie when behind, otherwise truth"})
    values = {"memes": run.memes, "pool": Parameters().stated()["pool"]}
    assert values_in_words(values).endswith(" and “late” kept out of the pool")
    assert values_in_words(values).count("“late”") == 2


def test_a_summary_tells_a_war_between_two_times_of_peace_and_no_stray_step():
    peace = np.ones(101)
    peace[41:51], peace[70], peace[91:] = 0.2, 0, 0.8
    assert _course_by_tenths(pd.Series(peace)) == (
        "began at 100%, and averaged 20% over steps 41 to 50 and 80% over steps 91 to 100"
    )


@pytest.mark.parametrize(("board", "times"), [(2, 1.2), (4, 1.2), (5, 1.7), (6, 1.7), (8, 2.2)])
def test_the_estimate_follows_the_measured_cost_of_each_board(board, times):
    chess, faspeel = (estimate(Parameters(**run)).seconds for run in ({"game": "chess", "board": board}, {}))
    assert chess / faspeel == pytest.approx(times, abs=0.1)


def test_the_estimate_grows_with_the_square_of_the_agents_only_in_random_order():
    def growth(order):
        small, large = (estimate(Parameters(game="chess", agents=n, order=order)) for n in (10_000, 100_000))
        return large.seconds / small.seconds

    assert growth("random") > 80 and growth("synchronous") < 11


@pytest.mark.parametrize(
    ("change", "message"),
    [("agents=20", "only 10 agents among the Pennies"), ("mixing=0.0001", "this graph has none")],
)
def test_a_comparison_that_cannot_seat_a_side_is_refused_before_any_run(change, message):
    token, steps = "memetics:v=1&seed=1&game=chess", []
    with pytest.raises(InputError, match=message):
        memetics.compare(token, f"{token}&{change}", 3, progress=lambda *done: steps.append(done))
    assert not steps


@pytest.mark.slow
def test_the_summary_leads_with_peace(war):
    lines, steps = war.summary().splitlines(), war.steps
    assert lines[1].startswith("Peace (the share of boards on which nobody is taken) ")
    assert lines[2].startswith("The share of pieces taken began at ")
    assert lines[2].endswith(f"{100 * steps.taken[-2:].mean():.0f}% over steps 19 to 20.")
    assert lines[3].startswith("The share of truces ")
    assert steps.boards_won_a.mean() != steps.boards_won_b.mean()
    a, b = (f"{steps[name].mean():.0%}" for name in ("boards_won_a", "boards_won_b"))
    assert lines[4].endswith(f"boards won averaged {a} for the Pennies and {b} for the Nickels.")


@pytest.mark.slow
def test_a_run_in_which_no_side_can_be_filled_says_so():
    graph = nx.complete_bipartite_graph(8, 8)
    run = memetics.run(game="chess", board=4, graph=graph, society_attr="bipartite", steps=2, seed=1)
    assert "No board was played" in run.summary()


@pytest.mark.slow
def test_a_record_opens_as_it_was_saved_and_is_verified(war, tmp_path):
    again = memetics.load(war.save(tmp_path / "war"))
    assert again.steps.equals(war.steps) and again.summary() == war.summary()
    assert memetics.verify(tmp_path / "war").ok


@pytest.mark.slow
@pytest.mark.parametrize("claim", ["peace@late", "taken@peak", "truces@3", "boards_won_a@mean"])
def test_verify_reads_the_sentence_of_a_claim(war, claim, tmp_path):
    cited = war.cite("markdown", claim)
    (tmp_path / "essay.md").write_text(str(cited), encoding="utf-8")
    checks = [check for check in memetics.verify(tmp_path / "essay.md").checks if check.claim]
    assert [(check.ok, check.wording) for check in checks] == [(True, "agrees")]


@pytest.mark.slow
def test_a_comparison_leads_with_the_boards(war):
    rows = memetics.compare(war, memetics.run(**WAR, solidarity=1)).rows
    subjects = [row.claim.removesuffix("@late") for row in rows[:5]]
    assert subjects == ["peace", "taken", "truces", "boards_won_a", "boards_won_b"]
    assert rows[1].first == pytest.approx(war.steps.taken[-2:].mean())
