"""Every analysis, with a user's own memes and under house rules."""

import re

import numpy as np
import pytest
from matplotlib.text import Text

import memetics
from memetics import InputError, analyse
from memetics.analysis.exact.mean_field import MeanField
from memetics.analysis.runs.well_mixed import StirredEngine
from memetics.cli.analyse import command
from memetics.runs.many_seeds import run_to_end

LATE = "lie when I have 1, otherwise truth"
VARIANT = {"memes": {"late": LATE}, "target": 3}
FLAGS = ["--memes", f"late={LATE}", "--target", 3]
CHANCY = {"memes": {"some": "promise when chance 30%, otherwise truth"}, "target": 2}
HOUSE_RULE = "a round ends at 3 points"
THREE = ["edge/late/believe", "share/honest/believe", "guard/bluff/once"]
RUN = {"seed": 1, "agents": 30, "steps": 10, "mutation": 0.2, **VARIANT}
EXACT = {
    "table": THREE,
    "replies": THREE[:1],
    "exploit": THREE[:1],
    "immunomemes": THREE[:1],
    "alike": THREE,
    "equilibria": THREE,
    "flow": THREE,
    "fixation": THREE,
    "shares": THREE,
    "notation": [*THREE[:2], "--rounds", 5],
}
OF_RUNS = {
    "story": {},
    "why": {"most_runs": 150},
    "robust": {"claim": "late@late<0.9", "most_runs": 190},
    "outbreak": {"meme": "late"},
    "muller": {},
    "family_tree": {},
    "well_mixed": {"replicates": 2},
    "knockout": {"memes": "late", "replicates": 2},
    "notation_at": {},
}


def words_in(figure):
    return " ".join(" ".join(text.get_text() for text in figure.findobj(Text)).split())


def test_every_analysis_is_tried():
    assert {name.replace("-", "_") for name in command.commands} == {*EXACT, *OF_RUNS} - {"notation_at"}


@pytest.mark.parametrize("name", EXACT)
def test_an_exact_analysis_takes_the_flags_and_tells_of_them(cli, name):
    found = cli("analyse", name, *EXACT[name], *FLAGS, "--json").json
    for words in (found["caption"], " ".join(found["sentences"])):
        assert HOUSE_RULE in words and f"“late” has the rule “{LATE}”" in words and "wronged" not in words
    assert found["values"]["memes"] == {"late": LATE} and found["values"]["house_rules"]["target"] == 3


@pytest.mark.slow
@pytest.mark.parametrize("name", OF_RUNS)
def test_an_analysis_of_a_run_with_grudges_and_one_audience_tells_of_its_rules(name):
    memes = {"late": LATE, "sore": "doubt when wronged, otherwise believe"}
    run = memetics.run(
        **RUN | {"memes": memes, "audiences": "one", "invention": float(name == "family_tree")}
    )
    found = getattr(analyse, name)(run, **OF_RUNS[name])
    words = words_in(found.figure())
    assert HOUSE_RULE in words and all(rule in words for rule in memes.values())
    assert not re.search("towards kin(?! and strangers)|reach ten", " ".join([words, *found.sentences]))


@pytest.mark.slow
def test_a_step_of_a_run_has_the_rounds_that_were_played_with_memory():
    start = {"start": "edge/bluff/sore", "memes": "sore=walk when wronged, otherwise believe", "mutation": 0}
    run = memetics.run(**RUN | start | {"steps": 1})
    first, second = (analyse.notation_at(run, step).values for step in (0, 1))
    assert first["stalled"] == 0 < second["stalled"]
    assert second["stalled"] / second["rounds"] == pytest.approx(run.record.steps.stalled[1])

    found = analyse.well_mixed(run, replicates=2)
    stirred = run_to_end(run.parameters, engine=StirredEngine).history.measures()
    assert not stirred["stalled"].any() and "nobody is wronged or warned" in found.caption
    assert not found.values["predicted"] and "memes that remember" in found.sentences[-1]


@pytest.mark.slow
def test_the_prediction_follows_own_memes_and_one_audience():
    """With no selection, a share 1/4 of mutations is at the signal, and half of those bring `late`."""
    values = RUN | {"pool": "edge,honest,late,believe,straight", "start": "edge/honest/believe"}
    run = memetics.run(**values | {"selection": 0, "mutation": 1, "steps": 1, "audiences": "one"})
    field = MeanField(run.parameters, run.record.graph)
    field.advance()
    late = run.parameters.games[0].read("edge/late/believe")
    assert field.shares[:, late, late] == pytest.approx(1 / 8)
    assert np.trace(field.shares[0]) == pytest.approx(1)
    assert analyse.well_mixed(run, replicates=0).values["predicted"]


@pytest.mark.slow
def test_the_story_of_one_audience_and_an_own_meme_is_verified(tmp_path):
    run = memetics.run(**RUN | {"audiences": "one", "events": "5:plant=edge/late/once:count=25"})
    story = analyse.story(run)
    assert any("the meme “late” rose" in sentence for sentence in story.sentences)
    assert memetics.verify(story.save(tmp_path / "story.md")).ok


def test_a_few_strategies_have_the_payoffs_of_their_duels_and_of_the_whole_table():
    few = [*THREE[1:], "edge/bluff/doubt", "edge/some/believe", "guard/bluff/once/crossed"]
    table = analyse.table(few, rivalry=1, **CHANCY).table()
    duel = memetics.duel(few[3], few[0], exact=True, **CHANCY)
    assert table.loc[few[3], few[0]] == pytest.approx(duel.win_a + duel.draw / 2)
    assert np.allclose(table, analyse.table(rivalry=1, **CHANCY).table().loc[few, few], rtol=0, atol=1e-12)


def test_a_few_strategies_are_solved_where_the_whole_table_is_too_large():
    rule = "{0} when chance 10% and ahead, {0} when chance 20% and behind, {0} when chance 30% and level"
    answers = {"a1": ("match", "clash"), "s1": ("lie", "truth"), "t1": ("doubt", "ignore")}
    memes = {name: f"{rule.format(one)}, otherwise {other}" for name, (one, other) in answers.items()}
    with pytest.raises(InputError, match="fewer memes"):
        analyse.table(memes=memes, target=3)
    found = analyse.table("a1/honest/believe share/honest/believe", memes=memes, target=3)
    assert "“a1”" in found.caption and "“s1”" not in found.caption


@pytest.mark.slow
def test_a_copy_of_a_built_in_meme_is_its_like_and_protects_as_much():
    variant = {"memes": {"wary": "doubt when misled, otherwise believe"}, "target": 3}
    found = analyse.alike("edge/bluff/wary edge/bluff/once edge/bluff/believe", **variant)
    assert found.values["groups"] == [["edge/bluff/wary", "edge/bluff/once"]]
    protection = analyse.immunomemes(**variant).table().set_index("meme").protection
    assert protection["wary"] == pytest.approx(protection["once"]) and protection["wary"] != 0


def test_best_play_is_left_out_only_against_chances():
    found = analyse.exploit("edge/some/believe edge/bluff/believe", **CHANCY)
    rows = found.data()["tables"]["exploitability"]
    assert [row["best_player_payoff"] for row in rows] == [
        memetics.best_player("edge/bluff/believe", 0.7, **CHANCY).value,
        None,
    ]
    assert rows[1]["best_reply_payoff"] > 0 and "against edge/some/believe cannot be worked" in found.text()
    alone = analyse.exploit("edge/some/believe", **CHANCY)
    assert "nan" not in alone.text() and "the best of the 160" in words_in(alone.figure())


def test_an_exact_value_says_that_nothing_is_remembered_and_which_clause_is_idle():
    memes = {"sore": "doubt when wronged, walk when I have 5, otherwise believe"}
    found = analyse.table("edge/bluff/sore edge/bluff/believe", memes=memes, target=3)
    assert np.ptp(found.table().to_numpy()) == 0
    assert "nobody is wronged or warned" in found.caption and "can never hold" in found.sentences[-1]


def test_the_equilibrium_of_many_follows_the_target():
    assert "both players reach 3 in" in analyse.equilibria(**VARIANT).text()


def test_rounds_without_a_turn_are_told_as_such():
    found = analyse.notation("edge/bluff/out", THREE[1], rounds=4, memes="out=walk")
    assert found.values["stalled"] == 4 and "No turn is ever taken" in words_in(found.figure())
    assert found.markdown() and found.as_bytes("csv", "transitions")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (["table", "--matrix", "3,0,5,1", "--target", 4], "A matrix game has no house rules"),
        (["table", "edge/lat/believe", *FLAGS], "Did you mean 'late'"),
        (["table", "--match-points", 0], "could never end"),
        (["notation", "memetics:v=1&seed=1&steps=0", "--target", 4], "--target is for two strategies"),
        (["notation", THREE[0], *FLAGS], "Give two strategies"),
    ],
)
def test_bad_input_gets_one_message(cli, call, words):
    found = cli("analyse", *call)
    assert found.code == 2 and words in found.err


def test_a_duel_tells_what_is_in_force(cli):
    call = ["duel", *THREE[:2], "--exact", *FLAGS, "--memes", "idle=walk when I have 3, otherwise doubt"]
    found = cli(*call)
    assert HOUSE_RULE in found.out and LATE in found.out and "both reach 3" in found.out
    assert "can never hold" in found.err and "Neither strategy holds the meme 'idle'" in found.err
    data = cli(*call, "--json").json
    again = memetics.duel(data["a"], data["b"], exact=True, memes=data["memes"], **data["house_rules"])
    assert data["win_a"] == again.win_a != memetics.duel(*THREE[:2], exact=True, memes=data["memes"]).win_a
