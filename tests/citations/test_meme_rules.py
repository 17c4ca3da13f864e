"""A citation's account of a meme's rule is read."""

from functools import cache

import pytest

import memetics
from memetics.games.language.definitions import define

pytestmark = pytest.mark.slow

RULE = "lie when misled, otherwise truth"
SMALL = {"seed": 1, "agents": 20, "steps": 2}


@cache
def cited(kind, style="markdown", rule=RULE):
    if kind == "invented":
        return memetics.cite(memetics.run(**SMALL, invention=1), style, "lie_japu/kin@end")
    if kind == "own":
        return memetics.cite(memetics.run(**SMALL, memes={"sly": rule}), style, "sly/kin@end")
    duel = memetics.duel("edge/sly/believe", "share/honest/believe", 20, seed=1, memes={"sly": rule})
    return memetics.cite(duel, style, "win_a")


def outcome(text):
    report = memetics.verify_text(text)
    return "contradicts" if report.wording["contradicts"] else report.outcome


@pytest.mark.parametrize("kind", ["invented", "own", "duel"])
@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        (RULE, "confirmed"),
        ("truth when not misled, otherwise lie", "confirmed"),
        ("promise when misled, otherwise truth", "contradicts"),
        ("doubt", "contradicts"),
        ("fib now and then", "unread"),
    ],
)
def test_a_rule_in_a_footnote_is_held_against_the_tokens(kind, rule, expected):
    assert RULE in cited(kind)
    assert outcome(cited(kind).replace(RULE, rule)) == expected


@pytest.mark.parametrize("kind", ["invented", "own"])
@pytest.mark.parametrize("style", ["link", "html", "apa", "bibtex", "csl"])
def test_so_it_is_in_every_style(kind, style):
    text = cited(kind, style)
    assert outcome(text) == "confirmed"
    assert outcome(text.replace(RULE, "babble")) == "contradicts"


@pytest.mark.parametrize("style", ["markdown", "link"])
def test_two_citations_may_give_one_name_different_rules(style):
    assert outcome(f"{cited('own', style)}\n\n{cited('own', style, 'lie')}") == "confirmed"


def test_a_denied_rule_is_unread():
    assert outcome(cited("invented").replace("The invented meme", "No invented meme")) == "unread"


def test_the_same_odds_by_other_draws_do_not_contradict():
    rule = "lie when chance 30%, otherwise truth"
    text = cited("own", rule=rule)
    assert outcome(text.replace(rule, "truth when chance 70%, otherwise lie")) == "unread"
    assert outcome(text.replace(rule, "lie when chance 70%, otherwise truth")) == "contradicts"


def test_a_promise_reads_well_before_its_condition():
    habit = define("x", "promise when I have 4, otherwise truth").rule.plainly
    assert habit.startswith("promises a match (true or not) when its score is 4 or more")
