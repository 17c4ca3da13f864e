"""When two invented rules are one meme, what it is called, and that it plays as its text says."""

from collections import Counter
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memetics import InputError, Parameters
from memetics.games.encounter import new_encounter
from memetics.games.faspeel.tables import exact_pair
from memetics.games.language.definitions import define, names_like_inventions
from memetics.games.language.parsing import read_rule
from memetics.games.language.wordings import FIRST_INVENTED, NO_CLAUSE, edited, parts_of, wording_of

# Each condition as Python, of (score, other score, misled, wronged, the clause's draw from 0 to 100).
MEANINGS = {
    "ahead": lambda me, you, *_: me > you,
    "not ahead": lambda me, you, *_: me <= you,
    "behind": lambda me, you, *_: me < you,
    "level": lambda me, you, *_: me == you,
    "ahead by 2": lambda me, you, *_: me - you >= 2,
    "I have 3": lambda me, *_: me >= 3,
    "I have 20": lambda me, *_: me >= 20,
    "misled": lambda me, you, misled, *_: misled,
    "wronged": lambda me, you, misled, wronged, draw: wronged,
    "chance 30%": lambda *facts: facts[-1] < 30,
    "not chance 60%": lambda *facts: facts[-1] >= 60,
}
VALUES = {"invention": 1, "conditions": ",".join(MEANINGS), "target": 5}
SIGNALS = ["truth", "lie", "promise", "babble"]
CARDS = {"game": "fysigunkus", "invention": 1, "conditions": "usual,chance 40%,not chance 70%,not useful"}

clauses = st.tuples(st.sampled_from(SIGNALS), st.sampled_from(list(MEANINGS)))
rules = st.tuples(st.lists(clauses, max_size=2), st.sampled_from(SIGNALS))


def text_of(rule):
    found, last = rule
    return ", ".join([f"{a} when {c}" for a, c in found] + [f"otherwise {last}" if found else last])


def behaviour(rule):
    def answer(situation, draws):
        draws = iter(draws)
        for word, condition in rule[0]:
            if MEANINGS[condition](*situation, next(draws) if "chance" in condition else 0):
                return word
        return rule[1]

    situations = product(range(5), range(5), (0, 1), (0, 1))
    return [answer(each, draws) for each in situations for draws in product((10, 45, 80), repeat=2)]


def meme_of(rule):
    (game,) = Parameters(**VALUES).games
    return game.lexicon.meme_like(read_rule(text_of(rule), game.vocabulary))


def rule_of(meme):
    found = [(answer.word, str(condition)) for answer, (condition,) in meme.sentence.clauses]
    return found, meme.sentence.otherwise.word


@settings(max_examples=120)
@given(rules, st.data())
def test_two_rules_are_one_meme_exactly_when_they_answer_alike(one, data):
    found, last = one
    near = [(found[::-1], last), (found[:1], last), (found[1:], last), (found[:1] * 2, last)]
    other = data.draw(rules | st.sampled_from(near))
    assert (meme_of(one).name == meme_of(other).name) == (behaviour(one) == behaviour(other))
    shown = rule_of(meme_of(one))
    assert behaviour(shown) == behaviour(one)
    assert (len(shown[0]), len(text_of(shown))) <= (len(found), len(text_of(one)))


@pytest.mark.slow
def test_the_lexicon_has_each_behaviour_once():
    every = [(answer, condition) for answer in SIGNALS for condition in MEANINGS]
    lists = [(), *product(every), *product(every, every)]
    distinct = {tuple(behaviour(rule)) for rule in product(lists, SIGNALS)}
    assert len(Parameters(**VALUES).games[0].lexicon.inventable[1].wordings) == len(distinct)


@pytest.mark.parametrize(
    ("values", "rule", "name", "shortest"),
    [
        (
            {},
            "match when ahead, match when level, otherwise clash",
            "guard",
            "clash when behind, otherwise match",
        ),
        (
            {},
            "lie when ahead, lie when behind, otherwise truth",
            "truth_dodo",
            "truth when level, otherwise lie",
        ),
        ({}, "lie when misled, otherwise lie", "always_lie", "lie"),
        ({"memes": "liar=lie when level, otherwise lie"}, "lie", "liar", "lie when level, otherwise lie"),
        (
            {"conditions": "level, I have 25", "target": 30},
            "truth when level, otherwise lie",
            "truth_dodo",
            None,
        ),
        (
            {"conditions": "level, I have 25", "target": 30},
            "lie when I have 25, otherwise truth",
            "lie_nanu25",
            None,
        ),
        ({"game": "fysigunkus"}, "lay when behind, hold when I have 1, otherwise lay", "conceal", None),
    ],
)
def test_a_meme_has_one_name(values, rule, name, shortest):
    (game,) = Parameters(invention=1, **values).games
    meme = game.lexicon.meme_like(read_rule(rule, game.vocabulary))
    assert (meme.name, game.meme_named(name)) == (name, meme)
    assert shortest in (None, str(meme.sentence))


@pytest.mark.parametrize(
    "rule", ["lie when I have 5, otherwise truth", "lie when ahead and chance 99%, otherwise truth"]
)
def test_a_rule_that_needs_other_words_is_no_invention(rule):
    (game,) = Parameters(invention=1).games
    assert game.lexicon.meme_like(read_rule(rule, game.vocabulary)) is None


@pytest.mark.parametrize("chance", [7, 8, 28, 29, 55])
def test_a_rule_with_any_whole_chance_is_known_as_an_invention(chance):
    (game,) = Parameters(invention=1, conditions=f"chance {chance}%").games
    rule = read_rule(f"lie when chance {chance}%, otherwise truth", game.vocabulary)
    assert game.lexicon.meme_like(rule).sentence == rule


def test_no_two_inventions_share_a_name_and_each_can_name_a_meme_of_ones_own():
    inventable = [
        rules
        for game in Parameters(game="both", invention=1, conditions="usual,chance 50%,chance 5%").games
        for rules in game.lexicon.inventable.values()
    ]
    names = [name for rules in inventable for name in rules.named]
    assert len({*names}) == sum(len(rules.wordings) for rules in inventable)
    assert names_like_inventions(" ".join(names)) == names
    assert define(max(names, key=len), "lie")


@pytest.mark.parametrize("values", [VALUES, CARDS], ids=["faspeel", "fysigunkus"])
@settings(max_examples=12)
@given(st.data())
def test_an_invented_rule_that_is_typed_back_in_plays_the_same(values, data):
    inventing = Parameters(**values)
    (game,) = inventing.games
    lexicon, seats = game.lexicon, []
    for _ in range(2):
        memes = [0] * len(game.loci)
        for locus, rules in lexicon.inventable.items():
            memes[locus] = FIRST_INVENTED + data.draw(st.integers(0, len(rules.wordings) - 1))
        seats.append(lexicon.strategy_of(memes))
    typed = {meme.name: str(meme.sentence) for n in seats for meme in game.memes_of(n) if meme.is_invented}
    written = inventing.changed(invention=0, conditions=None, memes=typed)
    outcomes = []
    for parameters in (inventing, written):
        (played,) = parameters.games
        outcomes.append([])
        for key in range(12 if game.name == "faspeel" else 2):
            encounter = new_encounter(len(played.counts))
            encounter.strategy[:2] = seats if played is game else [played.read(game.write(n)) for n in seats]
            encounter.recalls[:2] = key % 2, key % 3
            played.terms(parameters).play(encounter, 2, key)
            outcomes[-1] += np.concatenate([part.reshape(-1) for part in encounter[1:]]).tolist()
    assert not written.games[0].invents
    assert outcomes[0] == outcomes[1]


def test_an_invented_meme_has_the_exact_values_of_its_rule():
    rule = "lie when chance 30%, promise when not chance 60%, otherwise truth"
    (game,) = Parameters(**VALUES | {"target": 3}).games
    name = game.lexicon.meme_like(read_rule(rule, game.vocabulary)).name
    (written,) = Parameters(target=3, memes={name: rule}).games
    one, other = (
        exact_pair(each, each.read(f"edge/{name}/believe"), each.read("share/honest/once"), 0)
        for each in (game, written)
    )
    assert one == pytest.approx(other) and one["lies"] > 0


def test_each_possible_kind_of_edit_is_as_likely_as_any_other():
    old, new = 4 * 0 + 1, [4 * 2, 4 * 2 + 1]  # of two answers, with only the third condition askable
    found = Counter(parts_of(edited(wording_of(old, NO_CLAUSE, 0), 2, 0b100, key)) for key in range(4000))
    expected = {
        (old, NO_CLAUSE, 1): 1 / 4,
        (NO_CLAUSE, NO_CLAUSE, 0): 1 / 4,
        **{(clause, NO_CLAUSE, 0): 1 / 8 for clause in new},
        **{(*pair, 0): 1 / 16 for clause in new for pair in ((old, clause), (clause, old))},
    }
    assert {edit: count / 4000 for edit, count in found.items()} == pytest.approx(expected, abs=0.035)
    assert {parts_of(edited(wording_of(old, 0, 0), 2, 0b100, key)) for key in range(300)} == {
        (old, 0, 1),
        (old, NO_CLAUSE, 0),
        (0, NO_CLAUSE, 0),
        *((clause, 0, 0) for clause in new),
        *((old, clause, 0) for clause in new),
    }


def test_a_longer_rule_is_cut_down_before_it_is_edited():
    (game,) = Parameters(game="fysigunkus", invention=1).games
    locus, prudent = game.places["prudent"]
    rules = game.lexicon.inventable[locus]
    start = rules.rule(rules.meanings[game.lexicon.wordings[locus, prudent]])
    assert str(start) == "pass when I hold 4, otherwise buy"


@pytest.mark.parametrize(
    ("given", "spelt"),
    [
        ("Misled; AHEAD by 2, misled", "ahead by 2,misled"),
        (["wronged", "usual"], "usual,wronged"),
        (Parameters(invention=1).stated()["conditions"], None),
    ],
)
def test_conditions_have_one_spelling(given, spelt):
    assert Parameters(invention=1, conditions=given).differences().get("conditions") == spelt


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"conditions": "ahead, mislead"}, "In the condition 'mislead'.*Did you mean 'misled'"),
        ({"conditions": "ahead and misled"}, "Put a comma between conditions"),
        ({"conditions": "chance 2.5%"}, "only whole numbers up to 99"),
        ({"conditions": "useful"}, "no condition 'useful'"),
        (
            {"conditions": ",".join(f"I have {n}" for n in range(25))},
            "at most 24 conditions in a game, not 25",
        ),
        ({"conditions": 3}, "must be conditions with commas"),
        ({"luck": False}, "luck off, every pair"),
        ({"memes": "always_lie=babble when level, otherwise lie"}, "belongs to the rule “lie”"),
        ({"start": "edge/other_signal/believe"}, "no Faspeel meme 'other_signal'"),
    ],
)
def test_a_fault_is_named(values, message):
    with pytest.raises(InputError, match=message):
        Parameters(invention=1, **values)
