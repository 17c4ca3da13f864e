"""`robust`, on claims whose fate is known."""

from itertools import permutations

import pytest

import memetics
from memetics import Parameters, analyse
from memetics.analysis.runs.other_choices import other_choices
from memetics.records.claims import read_claim

DILEMMA = {"game": "matrix", "agents": 100, "steps": 40, "seed": 1, "start": "0.8:cooperate,0.2:defect"}
HARMONY = DILEMMA | {"matrix": "5,3,1,0"}


def choices(*sides):
    return {str(choice): choice for choice in other_choices([Parameters(seed=1, **side) for side in sides])}


def test_each_kind_of_choice_is_tried_and_changes_only_itself():
    found = choices({"agents": 144, "steps": 2})
    names = {"rule", "order", "graph", "agents", "selection", "mutation", "transmission", "invention"}
    assert {choice.parameter for choice in found.values()} == names
    for choice in found.values():
        assert choice.sides[0].differences() == {
            "seed": 1,
            "agents": 144,
            "steps": 2,
            choice.parameter: choice.value,
        }


def test_choices_that_change_nothing_or_are_what_is_compared_are_left_out():
    assert not any("selection" in name for name in choices({"rule": "best"}))
    assert not any("rule" in name for name in choices({}, {"rule": "best"}))
    assert not any("agents" in name or "graph" in name for name in choices({"graph": "karate"}))
    assert {"mutation 0.005", "mutation 0.02"} <= choices({"mutation": 0}).keys()


def test_a_choice_that_does_not_fit_says_why():
    assert "degree" in choices({"degree": 10})["graph lattice"].obstacle
    assert "far longer" in choices({})["rule birth-death"].obstacle


def test_too_few_agents_for_a_side_are_not_tried():
    few, enough = (choices({"game": "chess", "agents": agents, "steps": 2}) for agents in (120, 128))
    assert "A side has 16 pieces" in few["30 agents"].obstacle
    assert enough["32 agents"].sides


def test_random_order_is_too_slow_to_try_in_chess():
    assert "far longer" in choices({"game": "chess"})["order random"].obstacle


def test_a_choice_is_too_slow_whichever_of_two_runs_it_slows():
    slow = {"game": "chess", "agents": 200, "steps": 300}
    for sides in permutations([slow, slow | {"board": 2}]):
        assert "far longer" in choices(*sides)["order random"].obstacle


def test_a_run_with_invention_is_tried_without():
    found = choices({"invention": 0.5, "conditions": "ahead"})
    assert [name for name in found if "invention" in name] == ["invention 0"]
    assert found["invention 0"].sides[0].differences() == {"seed": 1}
    assert not any("invention" in name for name in choices({}, {"invention": 1}))


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        ({"luck": False}, "too many"),
        ({"game": "matrix"}, "No meme can be invented with"),
        ({"mutation": 0}, "with no"),
        ({"events": "5:invention=1"}, "An event sets"),
    ],
)
def test_invention_is_not_tried_where_it_cannot_act(values, reason):
    choice = choices(values)["invention 1"]
    assert reason in choice.obstacle and not choice.sides


def test_a_claim_about_an_invented_meme_is_not_tried_without_invention():
    found = other_choices([Parameters(seed=1, invention=1)], read_claim("always_lie@peak"))
    obstacles = {str(choice): choice.obstacle for choice in found}
    assert "always_lie" in obstacles["invention 0"] and not obstacles["rule best"]


def test_invention_is_tried_if_mutation_begins_later():
    assert choices({"mutation": 0, "events": "5:mutation=0.1"})["invention 1"].sides


def test_it_names_the_choice_under_which_a_claim_fails():
    # Defection pays, so it wins unless agents copy the commonest, whatever it earns.
    found = analyse.robust(memetics.run(**DILEMMA), "cooperation@late<0.5")
    assert found.values["own_settings"] == "holds" and found.values["fails"] == ["rule conform"]
    assert "It does not hold with rule conform." in found.sentences
    token = found.tables["tokens"].set_index("choice").token["rule conform"]
    assert "&rule=conform&" in token and memetics.verify(token).ok


def test_a_false_claim_is_said_to_fail_where_it_started():
    found = analyse.robust(memetics.run(**DILEMMA), "cooperation@late=0.9", within=0.05)
    assert (found.values["at_least"], found.values["at_most"]) == pytest.approx((0.85, 0.95))
    assert found.sentences[0].endswith("is between 85% and 95%.")
    assert found.sentences[1].startswith("It does not hold even under the run's own settings")


def test_a_difference_must_keep_its_direction():
    found = analyse.robust(memetics.run(**DILEMMA), "cooperation@late", memetics.run(**HARMONY))
    table = found.table().set_index("choice")
    assert found.values["at_least"] == pytest.approx(table.value.iloc[0] / 4, abs=0.01)
    assert found.values["fails"] == ["rule conform"] and table.value["rule conform"] == 0
    assert "a quarter of the difference" in found.sentences[1] and "but with matrix 5,3,1,0" in found.caption


def test_seeds_are_added_only_where_it_cannot_tell_and_the_limit_is_kept():
    run = memetics.run(**DILEMMA)
    found = analyse.robust(run, "cooperation@2", within=0.004, most_runs=300)
    table = found.table().set_index("choice")
    assert found.values["runs"] <= 300 and table.seeds["rule conform"] == 8
    assert found.values["cannot_tell"] and (table.seeds[found.values["cannot_tell"]] > 8).all()
    assert any(sentence.startswith("Within the limit of 300 runs") for sentence in found.sentences)
