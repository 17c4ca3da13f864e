"""The analyses of runs with invented memes."""

from functools import cache

import pytest

import memetics
from memetics import InputError, Parameters, analyse
from memetics.analysis.runs.family_tree import grow
from memetics.records.inventions import Invention
from memetics.runs.without_memes import knocked_out, knockout_of, without

pytestmark = pytest.mark.slow

NAME, RULE = "lie_luju", "lie when they have 4, otherwise truth"
SENTENCE = f"The invented meme “{NAME}” has the rule “{RULE}”."
HABIT = (
    "An agent with it shows the opposite of its Secret when the other's score is 4 or more, and otherwise "
    "shows its true Secret."
)
BUSY = {"seed": 1, "agents": 40, "steps": 40, "mutation": 0.3, "invention": 1}
STILL = {"seed": 1, "agents": 20, "steps": 6, "mutation": 0, "selection": 0}
RUNS = {
    "faspeel": {},
    "both": {"game": "both", "steps": 12},
    "one society": {"split": 1, "audiences": "one"},
    "by an event": {"invention": 0, "events": "10:invention=1"},
}


@cache
def busy(name="faspeel"):
    return memetics.run(**BUSY | RUNS[name])


def inventing(name, took_hold, *ancestors):
    return Invention(name, "faspeel", "signal", "", "", 0, took_hold, "kin", 0.1, 0, "kin", ancestors)


def outline(branches):
    return [(each.meme, each.kind, each.edits, *outline(each.children)) for each in branches]


def test_two_memes_that_were_edited_into_each_other_make_no_loop():
    invented = [inventing("b", 5, "a", "x", "honest"), inventing("a", 9, "b"), inventing("p", 9)]
    a = ("a", "took hold later", 1, ("b", "took hold", 1, ("a", "took hold", 1)))
    assert outline(grow(invented, {"a", "b", "p"}, Parameters().games[0])) == [
        ("honest", "listed", 1, ("x", "never took hold", 1, a)),
        ("p", "took hold", 1),
    ]


def test_a_meme_whose_parent_is_left_out_hangs_from_the_nearest_that_is_drawn():
    invented = [inventing("a", 1, "x", "honest"), inventing("b", 2, "a"), inventing("c", 3, "bluff")]
    assert outline(grow(invented, {"b"}, Parameters().games[0])) == [
        ("honest", "listed", 1, ("b", "took hold", 3))
    ]


@pytest.mark.parametrize("run", RUNS)
def test_the_tree_hangs_each_meme_that_took_hold_from_its_parent(run):
    found, invented = analyse.family_tree(busy(run), most=300), busy(run).invented
    tree = found.table().set_index("row")
    held = tree[tree.kind == "took hold"]
    told = zip(held.meme, tree.meme[held.hangs_from], held.rule, held.peak, strict=True)
    assert invented and set(told) == {(each.name, each.parent, each.rule, each.peak) for each in invented}
    highest = found.tables["shares"].groupby("meme").share.max()
    assert list(highest[held.meme]) == pytest.approx(list(held.peak))
    assert set(tree.kind[tree.hangs_from.isna()]) == {"listed"}


def test_a_tree_of_the_most_held_says_what_it_leaves_out():
    found = analyse.family_tree(busy(), "Signal", most=2)
    every = sum(each.locus == "signal" for each in busy().invented)
    assert (found.table().kind == "took hold").sum() == 2 and len(found.table("invented")) == every
    assert f"leaves out {every - 2}." in found.caption and found.as_bytes("svg")
    with pytest.raises(InputError, match="no locus 'code' at which this run can invent"):
        analyse.family_tree(busy(), "code")


def test_a_tree_tells_the_highest_peak_and_lists_it_first():
    found, highest = analyse.family_tree(busy()), max(busy().invented, key=lambda each: each.peak)
    assert found.table("invented").peak.is_monotonic_decreasing
    assert f"“{highest.name}”, with the rule “{highest.rule}”. An agent with it" in " ".join(found.sentences)


def test_a_meme_stands_for_its_locus_and_is_drawn_with_its_descent():
    meme = min(busy().invented, key=lambda each: each.peak)
    found = analyse.family_tree(busy(), meme.name, most=1)
    assert found.values["loci"] == [meme.locus]
    assert list(found.table().meme[found.table().kind == "took hold"]) == [meme.name]
    assert found.sentences[2].endswith(f"{meme.parent} → {meme.name}.")
    assert analyse.family_tree(busy(), "bluff").values["loci"] == ["signal"]
    with pytest.raises(InputError, match=f"Did you mean '{meme.name}'"):
        analyse.family_tree(busy(), meme.name + "x")


def test_a_tree_with_nothing_in_it_says_so():
    found = analyse.family_tree(memetics.run(**STILL, invention=1))
    assert found.sentences[0].startswith("No invented meme ever reached 5%") and found.as_bytes("svg")


@pytest.mark.parametrize("run", RUNS)
def test_an_outbreak_of_an_invented_meme_has_the_holders_that_the_record_has(run):
    meme = next(each for each in busy(run).invented if each.peak_audience == "kin")
    found = analyse.outbreak(busy(run), meme.name)
    assert found.table("holders").all_outbreaks[meme.peak_step] == round(meme.peak * BUSY["agents"])
    assert set(found.table("outbreaks").cause) == {"invention"} and meme.rule in found.caption
    assert not analyse.outbreak(busy(run)).values["meme"].startswith("other")


def test_only_an_edit_to_an_invented_meme_is_told_as_an_invention():
    assert set(analyse.outbreak(busy(), "honest").table("outbreaks").cause) <= {"start", "mutation"}
    planted = memetics.run(**STILL, events=f"2:plant=edge/{NAME}/believe:count=3")
    assert set(analyse.outbreak(planted, f"{NAME}/edge").table("outbreaks").cause) == {"plant"}
    found = analyse.muller(busy())
    born = found.table()[found.table().cause == "invention"]
    assert len(born) and all(set(each.split("/")) & set(found.values["invented"]) for each in born.strategy)
    with pytest.raises(InputError, match="no meme 'other_aim'"):
        analyse.outbreak(busy(), "other_aim")


def test_a_story_names_an_invented_meme_with_its_rule_and_is_confirmed(tmp_path):
    found = analyse.story(memetics.run(**STILL, events=f"2:plant=share/{NAME}/believe:count=20"))
    assert found.sentences.count(f"{SENTENCE} {HABIT}") == 1 and not any(
        "other_" in each for each in found.sentences
    )
    assert memetics.verify(found.save(tmp_path / "story.md")).ok


def test_nothing_happens_where_everyone_keeps_an_invented_meme():
    run = memetics.run(**STILL, start=f"share/{NAME}/believe")
    assert analyse.story(run).values["nothing_happens"]
    planted = memetics.run(**STILL, events=f"2:plant=share/{NAME}/believe:count=20")
    assert not any("no meme gains" in each for each in analyse.story(planted).sentences)


def test_a_run_without_an_invented_meme_is_the_same_until_it_would_have_arisen():
    base, meme = busy().record.parameters, max(busy().invented, key=lambda each: each.arose)
    side = knocked_out(base, meme.name)
    run = memetics.run(side)
    assert run.memes.share[run.memes.meme == meme.name].max() == 0
    assert run.steps[: meme.arose].equals(busy().steps[: meme.arose])
    assert knockout_of(base, side) == meme.name


@pytest.mark.parametrize("invention", [0, 1])
def test_those_who_would_start_with_an_invented_meme_get_another(invention):
    start = f"0.5:share/{NAME}/believe,0.5:share/always_lie/believe"
    side = knocked_out(Parameters(seed=1, start=start, invention=invention), NAME)
    assert "always_lie" in side.start and NAME not in side.start


def test_an_invented_meme_that_cannot_be_taken_out_is_refused_with_the_reason():
    own = {f"mine{number}": f"lie when I have {number}, otherwise promise" for number in range(12)}
    with pytest.raises(InputError, match="has 12 of those already"):
        without(Parameters(invention=1, memes=own), NAME)
    with pytest.raises(InputError, match="is the meme 'honest'"):
        without(Parameters(invention=1), "always_truth")


def test_why_finds_that_a_fall_needs_the_invented_meme_that_was_planted():
    spoiler = "clash_nawu"  # clash when level, otherwise match
    values = {"seed": 1, "agents": 20, "steps": 20, "mutation": 0.001, "invention": 1}
    run = memetics.run(**values, events=f"10:plant={spoiler}/honest/believe:count=20")
    found = analyse.why(run)
    assert found.values["turns"][0]["needs"] == [spoiler]
    assert found.values["takes_hold_on"] == {spoiler: 16} and "can still be invented" in found.caption
    assert f"without the meme “{spoiler}”" in found.citations[0].sentence.lower()
    assert memetics.verify(found.citations[0].token).ok


def test_a_knockout_of_an_invented_meme_leaves_none_of_it(tmp_path):
    name = busy().invented[0].name
    found = analyse.knockout(busy(), name, claim=f"{name}@peak", replicates=3)
    assert found.table().without_it[0] == 0 and "can still be invented" in found.caption
    assert memetics.verify(found.save(tmp_path / "knockout.md")).ok


def test_a_steps_rounds_are_played_by_the_invented_memes_themselves():
    start = {"start": f"edge/{NAME}/believe"}
    invented, own = memetics.run(**STILL | start), memetics.run(**STILL | start, memes={NAME: RULE})
    assert analyse.notation_at(invented).table().equals(analyse.notation_at(own).table())


def test_the_equations_do_not_cover_invention_and_the_run_is_stirred():
    found = analyse.well_mixed(busy(), replicates=1)
    assert found.sentences[-1].endswith("do not cover invented memes.") and "stirred" in found.table()


def test_its_name_is_enough_to_bring_an_invented_meme_into_exact_play():
    one, other = f"edge/{NAME}/believe", "share/honest/believe"
    given = memetics.duel(one, other, seed=1, exact=True, memes={NAME: RULE})
    assert memetics.duel(one, other, seed=1, exact=True) == given
    assert analyse.table([one, other]).values["memes"] == {NAME: RULE}
    assert RULE in analyse.exploit(iter([one]), target=5).caption
    assert memetics.duel(one, other, 1, memes={NAME: "lie"}).game.own_memes[0].sentence.clauses == ()
    cards = busy("both").record.parameters.games[1]
    locus, rules = next(iter(cards.lexicon.inventable.items()))
    name, *_ = (name for name in rules.named if cards.meme_named(name).is_invented)
    memes = cards.start.split("/")
    seated = "/".join([*memes[:locus], name, *memes[locus + 1 :]])
    assert list(memetics.table([seated, cards.start], games=1, seed=1).memes) == [name]
    with pytest.raises(InputError, match="no Faspeel meme 'lie_zazu'"):
        memetics.duel("edge/lie_zazu/believe", other)
