"""Records, citations and comparisons of runs with a user's memes and house rules."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import memetics
from memetics.core.errors import InputError
from memetics.dynamics.measures import measure
from memetics.dynamics.state import KIN, STRANGER
from memetics.dynamics.tally import HOW_MANY, tally_width, view_tally
from memetics.games import games_named
from memetics.records.citation_formats import STYLES
from memetics.records.folder import save_record

pytestmark = pytest.mark.usefixtures("cli")  # for its empty working folder

RULE = "lie when chance 30%, babble when behind by 2, otherwise truth"
MEMES = {"late": RULE, "a": "doubt", "mean": "clash", "x_2": "walk when misled, otherwise ignore"}
SMALL = {"agents": 20, "steps": 3, "seed": 1}
ENDINGS = {"html": "html", "bibtex": "bib", "csl": "json", "apa": "txt"}
HOUSE = "Faspeel is played under house rules: a round ends at 6 points."


@pytest.fixture(scope="module")
def own():
    return memetics.run(
        **SMALL, memes=MEMES, target=6, mutation=0, start_a="mean/late/a", start_b="share/late/x_2"
    )


def verified(text, ending="md"):
    path = Path(f"essay.{ending}")
    path.write_text(text, encoding="utf-8")
    return memetics.verify(path, strict=True)


def test_it_saves_opens_and_repeats(own):
    stored = memetics.load(save_record(own.record, "saved"))
    assert stored.token == own.token == memetics.run(own.token).token
    assert memetics.verify("saved").ok
    assert {HOUSE, f"The meme “late” has the rule “{RULE}”."} <= set(str(stored.summary()).splitlines())


@pytest.mark.parametrize("style", STYLES)
def test_claims_on_its_memes_are_cited_and_verified(own, style):
    claims = ["late@late", "a/a/kin@0", "mean@mean", "x_2/b@0", "length@end"]
    text = memetics.cite(own, style, claims)
    assert HOUSE in text
    assert "babble when behind by 2, otherwise truth" in text
    report = verified(text, ENDINGS.get(style, "md"))
    assert report.ok, str(report)
    assert {"a/a/kin@0=1.00", "x_2/b@0=1.00"} <= {check.claim for check in report.checks}


@pytest.mark.parametrize(
    ("ending", "form"),
    [
        ("tex", r"It ran.\footnote{{\url{{{}}}}}"),
        ("tex", r"It ran.\footnote{{\verb|{}|}}"),
        ("html", '<p>It <a href="{}">ran</a>.</p>'),
        ("txt", "It ran; see {}; and so on."),
    ],
)
def test_its_token_is_found_whole(own, ending, form):
    (check,) = verified(form.format(own.token), ending).checks
    assert check.token == own.token


def test_a_comparison_says_nothing_that_holds_on_one_side_only():
    first, second = memetics.run(**SMALL), memetics.run(**SMALL, target=6, memes="x=lie")
    text = memetics.cite(first, claims="cooperation@end", versus=second)
    assert "Cooperation (both reach the target) at the last step" in text
    assert "with the meme “x” (lie) and target 6 than with only the built-in memes and target 10" in text
    assert text.count("Source of Faspeel") == 1
    assert verified(text).ok
    assert "A house rule of Faspeel varies here: target." in str(memetics.compare(first, second))
    with pytest.raises(InputError, match="Only the second run has the meme 'x'"):
        memetics.compare(first, second, claims="x@end")


@pytest.mark.parametrize("how", [{"exact": True}, {"rounds": 20, "seed": 1}])
def test_a_duel_is_cited_with_its_memes_and_house_rules(how):
    result = memetics.duel("edge/late/a", "share/honest/believe", memes=MEMES, target=6, **how)
    text = memetics.cite(result, claims=["both_ten", "together"])
    for words in ("both reach 6", HOUSE, f"“{RULE}”"):
        assert words in text
    assert verified(text).ok
    assert not verified(text.replace("&target=6", "")).ok


def test_the_command_cites_such_a_duel(cli):
    flags = ("--memes", "x=lie", "--target", 2, "--claim", "bumps", "--to", "duel.md")
    cli("cite", "--duel", "share/x/believe", "share/honest/believe", *flags)
    assert "&memes=x=lie&target=2&claim=bumps=" in Path("duel.md").read_text(encoding="utf-8")


def test_a_record_with_memes_in_python_and_in_sentences_opens():
    game = memetics.FASPEEL.with_meme("aim", "keen", "aims for a match", lambda view: True)
    run = memetics.run(**SMALL, game=game, memes="x=lie", target=6, start="keen/x/believe")
    stored = memetics.load(save_record(run.record, "saved"))
    assert (stored.token, str(stored.summary())) == (run.token, str(run.summary()))


def test_length_is_bumps_in_a_round_or_turns_for_each_seat():
    games = games_named("both")
    tally = view_tally(np.zeros((1, tally_width(games)), np.int64), games)
    for audience, count, whole in ((KIN, 12, 2), (STRANGER, 8, 3)):
        tally.counts[0, 0, 0, audience, [*map(games[0].counts.index, ("bumps", "rounds"))]] = count, whole
        tally.counts[0, 1, 0, audience, games[1].counts.index("turns")] = 10 * count
        tally.seats[0, 1, 0, audience, HOW_MANY] = whole
    found = measure(games, tally, np.ones(1))
    assert [found[name] for name in ("length", "length_a", "fysigunkus_length")] == [4, 6, 40]


def test_a_record_without_length_is_verified_and_compared():
    run = memetics.run(**SMALL)
    steps = run.steps.drop(columns=run.steps.filter(like="length").columns)
    save_record(replace(run.record, steps=steps), "old")
    assert memetics.verify("old").ok
    assert "length@late" not in memetics.compare("old", run).table.index
    assert "length@late" in memetics.compare(run, run).table.index


@pytest.mark.parametrize("name", ["length", "length_a", "copied_a_to_b"])
def test_no_meme_takes_the_name_of_a_column(name):
    with pytest.raises(InputError, match="is taken"):
        memetics.run(**SMALL, memes={name: "lie"})
