"""How a new meme would fare, checked against what the engine pays."""

import numpy as np
import pytest

import memetics
from memetics.games.faspeel.tables import exact_pair
from memetics.runs import prospects as module
from memetics.runs.prospects import Prospect, Prospects

LATE = "lie when I have 2, otherwise truth"
SMALL = {"seed": 3, "agents": 30, "target": 3, "luck": False, "mixing": 0.3, "rivalry_kin_a": 0.2}
MIXED = "0.5:share/honest/believe+edge/bluff/once,0.5:guard/babble/doubt"


def society(**values):
    return memetics.Simulation(memetics.Parameters(**values))


def by_name(found):
    return {row.meme: row for row in found.rows}


@pytest.mark.slow
def test_a_payoff_is_what_the_engine_pays_each_agent_who_alone_takes_the_meme_up():
    simulation = society(**SMALL, start=MIXED)
    digest, found = simulation.digest, memetics.prospects(simulation, LATE, "late")
    assert found.is_exact and simulation.digest == digest
    known = society(**SMALL, start=MIXED, memes={"late": LATE})
    game, degrees = known.games[0], np.diff(known.state.first)
    for meme in ("late", "bluff"):
        earned = []
        for agent, held in enumerate(known.state.memes[:, 0].tolist()):
            aims_and_trusts = (game.write(strategy).split("/")[::2] for strategy in held)
            twin = known.copy()
            twin.intervene(plant="+".join(f"{a}/{meme}/{t}" for a, t in aims_and_trusts), agents=[agent])
            earned.append(twin.state.payoff[agent])
        assert by_name(found)[meme].payoff == pytest.approx(np.average(earned, weights=degrees), abs=1e-6)
    assert [row.payoff for row in found.rows] == sorted((row.payoff for row in found.rows), reverse=True)


def test_each_audience_has_the_duel_s_payoff_at_its_rivalry():
    values = {"seed": 1, "agents": 20, "target": 3, "rivalry_kin": 0, "rivalry_stranger": 1}
    row = by_name(memetics.prospects(society(**values, start="edge/honest/believe"), LATE, "late"))["late"]
    game = memetics.Parameters(target=3, memes={"late": LATE}).games[0]
    means = exact_pair(game, game.read("edge/late/believe"), game.read("edge/honest/believe"), 0.0)
    assert row.with_kin == pytest.approx(means["together"])
    assert row.with_strangers == pytest.approx(means["win_a"] + means["draw"] / 2)


def test_too_many_pairs_are_sampled_and_labelled_so(monkeypatch):
    simulation = society(seed=1, agents=200, target=3, start="random")
    whole = memetics.prospects(simulation, LATE)
    monkeypatch.setattr(module, "_MOST_WORK", 100 * 2 * 4 * 9)
    part = memetics.prospects(simulation, LATE)
    assert (whole.is_exact, part.is_exact) == (True, False) and part.notes[0].startswith("Sampled")
    for meme, row in by_name(part).items():
        assert row.payoff == pytest.approx(by_name(whole)[meme].payoff, abs=0.08)


def test_a_meme_that_remembers_is_judged_as_if_nobody_were_wronged():
    found = memetics.prospects(society(seed=1, agents=20, target=3), "walk when wronged, otherwise believe")
    assert by_name(found)["mine"].payoff == by_name(found)["believe"].payoff
    assert found.notes[-1] == "“mine” is judged as if nobody were wronged or warned."


@pytest.mark.slow
def test_at_card_tables_the_held_meme_earns_what_the_society_earns_and_a_copy_the_same():
    simulation = society(seed=1, game="fysigunkus", agents=100, mutation=0, selection=0, start="random")
    game = simulation.games[0]
    held = game.memes_of(game.read(game.start))[0]
    simulation.intervene(plant=game.start, count=100)
    found = memetics.prospects(simulation, str(held.sentence))
    rows = by_name(found)
    assert not found.is_exact and found.notes[0].startswith("Sampled")
    assert rows["mine"][1:] == rows[held.name][1:] and len({row.payoff for row in found.rows}) > 2
    simulation.advance(30)
    assert rows["mine"].payoff == pytest.approx(simulation.history.measures()["payoff"].mean(), abs=0.03)


def test_the_verdict_calls_a_gap_within_the_margin_no_gap():
    rows = [("a", 0.6, 0.01), ("b", 0.52, 0.03), ("mine", 0.5, 0), ("c", 0.48, 0.01)]
    found = Prospects("mine", 0, tuple(Prospect(m, p, p, p, margin) for m, p, margin in rows), False, ())
    assert found.verdict == "It would earn more than “c”; about as much as “b”; less than “a”."


@pytest.mark.parametrize(
    ("values", "message"),
    [({"game": "matrix"}, "does not play"), ({"memes": "mine=lie"}, "with another rule")],
)
def test_a_meme_that_the_run_cannot_take_is_refused(values, message):
    with pytest.raises(memetics.InputError, match=message):
        memetics.prospects(society(seed=1, agents=20, **values), LATE)
