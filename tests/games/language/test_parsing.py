import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memetics.core.errors import InputError
from memetics.games import built_in_games
from memetics.games.language.definitions import define, read_definitions, write_definitions
from memetics.parameters.schema import Parameters
from tests.fuzzing import EFFORT
from tests.games.language.random_rules import rules

VOCABULARIES = [game.vocabulary for game in built_in_games() if game.vocabulary]
ANY_RULE = st.one_of(
    rules(each, locus, highest=1000, most_clauses=8)
    for each in VOCABULARIES
    for locus in dict.fromkeys(answer.locus for answer in each.answers)
)
WORDS = [
    *(answer.word for each in VOCABULARIES for answer in each.answers),
    *(word for each in VOCABULARIES for question in each.questions for word in question.words.split()),
    *[
        "when",
        "otherwise",
        "and",
        "not",
        "or",
        ",",
        ";",
        "=",
        "%",
        "3",
        "-1",
        "0.5",
        "9" * 400,
        "1e9",
        "٣",
        "²",
    ],
]


@settings(max_examples=60 * EFFORT)
@given(ANY_RULE)
def test_a_rule_is_read_back_from_its_text_whatever_the_case_and_spacing(rule):
    for text in (str(rule), str(rule).upper().replace(" ", " \t ").replace(",", "\n") + "."):
        assert define("x", text).rule == rule


@settings(max_examples=80 * EFFORT)
@given(
    st.one_of(st.lists(st.sampled_from(WORDS), max_size=9).map(" ".join), st.text(max_size=20)),
    ANY_RULE,
    st.integers(0, 80),
)
def test_fuzzed_rules_are_read_or_refused(noise, rule, place):
    for text in (noise, str(rule)[:place], str(rule)[:place] + noise + str(rule)[place:]):
        with contextlib.suppress(InputError):
            definitions = read_definitions(f"x={text}")
            assert read_definitions(write_definitions(definitions)) == definitions


@pytest.mark.parametrize(
    ("memes", "message"),
    [
        (
            "x=lie when behnd, otherwise truth",
            "In the meme 'x': There is no condition 'behnd'. Did you mean 'behind'?",
        ),
        ("x=lie when behind, otherwise truht", "'truht' cannot stand as an answer. Did you mean 'truth'?"),
        ("x=beleive", "'beleive' cannot stand as an answer. Did you mean 'believe'?"),
        ("x=lie if behind, otherwise truth", "'if' cannot stand after 'lie'. Did you mean 'when'?"),
        ("x=lie when behind, else truth", "'else' cannot stand after a condition. Did you mean 'otherwise'?"),
        ("x=lie when behind 3, otherwise truth", "'3' cannot stand after 'behind'. Did you mean 'by'?"),
        ("x=lie when behind bye 3, otherwise truth", "Did you mean 'by'?"),
        ("x=lie when I has 3, otherwise truth", "'has' cannot stand after 'i'. Did you mean 'have'?"),
        ("x=lie when I have six, otherwise truth", "'I have N' takes a whole number up to 1,000, not 'six'"),
        ("x=lie when behind, otherwise doubt", "'lie' is an answer for signal, and 'doubt' for trust"),
        ("x=lie when I am behind, otherwise truth", "no condition 'i am'. Did you mean 'behind'?"),
        ("x=doubt when they lied to me, otherwise believe", "misled, chance P%, wronged, warned."),
        ("x=pass when wronged, otherwise buy", "useful, needed, second"),
        ("x=lie when behind by , otherwise truth", "A number is missing after 'behind by'."),
        ("hämnd=lie", "such as 'hamnd'"),
        ("x=lie when behind", "has no 'otherwise'"),
        ("x=lie when behind, truth", "Write 'otherwise truth'"),
        ("x=lie when behind or level, otherwise truth", "There is no 'or'"),
        ("x=lie when chance 0.3, otherwise truth", "'chance 0.3' has no per cent sign"),
        ("x=lie when chance 130%, otherwise truth", "from 0% to 100%, not '130'"),
        ("x=otherwise truth, lie when behind", "goes on with 'lie'"),
        ("x=lie when", "ends too soon, after 'when'"),
        ("x=", "The rule is empty"),
        ("lie", "'lie' has no name"),
        ("x=__import__('os')", "cannot stand as an answer"),
        ("bluff=lie", "'bluff' is taken by a meme of Faspeel"),
        ("cash=lie", "'cash' is taken by a meme of Fysigunkus"),
        ("deception=lie", "'deception' is taken"),
        ("slip=lie", "'slip' is taken by a parameter"),
        ("x=lie;X=truth", "Two memes are named 'x'"),
        ("Late liar=lie", "such as 'late_liar'"),
        ({"x": 3}, "A rule is text"),
        ({f"x{n}": "lie" for n in range(13)}, "at most 12 memes"),
        ("x=" + "lie when level, " * 9 + "otherwise truth", "at most 8 clauses"),
        ("x=lie when " + "level and " * 4 + "level, otherwise truth", "at most 4 conditions"),
        ("x=" + "lie when chance 5%, " * 4 + "otherwise truth", "'chance' at most 3 times"),
        ("x=" + "lie " * 200, "at most 600 characters"),
        ("x=" + "lie " * 100_000, "characters in all"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_mistake_gets_the_word_at_fault_and_the_nearest_valid_one(memes, message):
    with pytest.raises(InputError) as refusal:
        Parameters(memes=memes)
    assert message in str(refusal.value) and refusal.value.parameter == "memes"


def test_memes_have_one_spelling_whatever_their_order():
    one = Parameters(memes={"Late": "LIE when i have 6 otherwise truth", "cold": "doubt"})
    assert one == Parameters(memes="cold = doubt\nlate = lie when I have 6,\n otherwise truth;")
    assert one.memes == "cold=doubt;late=lie when I have 6, otherwise truth"
    assert "bluff,babble,late" in one.stated()["pool"]


def test_a_rule_is_told_in_plain_words():
    rule = define("x", "walk when warned and not ahead, doubt when misled, otherwise believe").rule
    assert rule.plainly == (
        "refuses to play on when this neighbour has lately misled someone they both know and it is not "
        "ahead; failing that, expects the opposite of the other's Cover when it has been misled in this "
        "round; and otherwise believes the other's Cover"
    )


@pytest.mark.parametrize(
    ("rule", "notice"),
    [
        ("lie when ahead and behind, otherwise truth", "“lie when ahead and behind” can never hold."),
        ("lie when I have 10, otherwise truth", "“lie when I have 10” can never hold."),
        ("lie when chance 0%, otherwise truth", "“lie when chance 0%” can never hold."),
        ("lie when ahead, babble when ahead by 2, otherwise truth", "“babble when ahead by 2” never decides"),
        ("lie when level, babble when not level, otherwise truth", "“otherwise truth” is never reached."),
    ],
)
def test_a_clause_that_never_decides_gets_a_notice(rule, notice):
    (told,) = Parameters(memes={"x": rule}).notices()
    assert told.startswith(f"In the meme 'x', {notice}")


def test_whether_a_clause_can_hold_follows_the_target():
    assert not Parameters(
        memes="x=lie when I have 10 and not chance 5%, otherwise truth", target=11
    ).notices()
