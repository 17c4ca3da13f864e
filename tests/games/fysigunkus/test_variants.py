"""Fysigunkus with memes written as sentences, and under house rules."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import memetics
from memetics import InputError, Parameters, SocietyModel
from memetics.core.arithmetic import ONE
from memetics.core.errors import Notice
from memetics.engines import fast
from memetics.games.encounter import new_encounter
from memetics.games.fysigunkus import series
from memetics.games.fysigunkus.cards import named
from memetics.games.fysigunkus.game import GAME
from memetics.games.fysigunkus.habits import Offer
from memetics.games.language.answering import answers
from memetics.games.variants import meme_notices, variant_of
from memetics.runs.simulate import simulate
from tests.games.fysigunkus.test_habits import habits, view
from tests.games.language.random_rules import rules

STEADY = "incurious/steady/mind"
LOCI = {"x": "curiosity", "y": "pace", "z": "candour"}
OWN_MEMES = st.fixed_dictionaries({name: rules(GAME.vocabulary, at, 4).map(str) for name, at in LOCI.items()})
HOUSES = st.fixed_dictionaries(
    {"hand": st.integers(3, 12), "prices": st.tuples(*[st.integers(1, 5)] * 3), "goal": st.integers(1, 30)}
).filter(lambda house: min(house["prices"]) <= house["hand"])
SETS = st.lists(st.integers(2, 4), max_size=4)


def one_digest(memes, house, seed, table):
    parameters = Parameters(
        game="fysigunkus",
        seed=seed,
        agents=10,
        degree=4,
        steps=1,
        table=table,
        start="0.5:x/y/hoard/z,0.25:x/y/bury/conceal,0.25:prudent/rush/help/z",
        memes=memes,
        **house,
    )
    plain = SocietyModel(parameters, engine="plain").simulation
    plain.advance(1)
    return plain.digest == simulate(parameters).digest


@pytest.mark.filterwarnings("ignore:In the meme")
@settings(max_examples=6)
@given(OWN_MEMES, HOUSES, st.integers(0, 2**31), st.integers(2, 5))
def test_both_engines_give_one_digest(memes, house, seed, table):
    assert one_digest(memes, house, seed, table)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:In the meme")
@settings(max_examples=30)
@given(OWN_MEMES, HOUSES, st.integers(0, 2**31), st.integers(2, 8))
def test_both_engines_give_one_digest_for_many_more_rules(memes, house, seed, table):
    assert one_digest(memes, house, seed, table)


@settings(max_examples=40)
@given(
    rules(GAME.vocabulary, "curiosity", 4, most_clauses=8, most_chances=0),
    st.lists(
        st.tuples(SETS, SETS, st.integers(1, 5), st.sampled_from("2345JK"), st.booleans()),
        min_size=4,
        max_size=4,
    ),
)
def test_the_book_answers_as_the_rule_reads(rule, situations):
    chooser = habits("x", game=variant_of(GAME, {"x": str(rule)}))
    for own, other, hand, card, is_second in situations:
        laid = "".join(rank * size for rank, size in zip("789A", own, strict=False))
        rival = "".join(rank * size for rank, size in zip("2JQ3", other, strict=False))
        worth, other_worth = len(laid) - 2 * len(own), len(rival) - 2 * len(other)
        facts = {
            "sets": len(own),
            "other_sets": len(other),
            "lead": len(own) - len(other),
            "worth": worth,
            "other_worth": other_worth,
            "worth_lead": worth - other_worth,
            "hand": hand,
            "useful": card in "23456"[:hand],
            "needed": rival.count(card) in (2, 3),
            "second": is_second,
        }
        buys = chooser.buys(view("23456"[:hand], laid, rival), Offer(named(card), is_second, 1, 2))
        assert buys == (answers(rule, GAME.vocabulary, facts, ()) == 0)


def test_buy_after_ahead_is_not_taken_for_a_misspelt_by():
    rule = "pass when ahead, buy when useful, otherwise pass"
    assert Parameters(game="fysigunkus", memes={"x": rule}).memes == f"x={rule}"


def test_each_chance_is_drawn_apart_for_each_round_player_and_place():
    memes = (
        "y=hurry when chance 50% and not chance 20%, otherwise wait; z=lay when chance 40%, otherwise hold"
    )
    game, seen, rounds = variant_of(GAME, memes), view("22"), 1500
    players = [[habits("y", "z", game=game, key=key, seat=seat) for seat in (0, 1)] for key in range(rounds)]
    draws = np.array([(a.hurries(seen), b.hurries(seen), a.lays(seen) > 0) for a, b in players])
    six_errors = 6 / np.sqrt(rounds)
    assert draws.mean(axis=0) == pytest.approx([0.4] * 3, abs=six_errors / 2)
    assert np.corrcoef(draws.T) == pytest.approx(np.eye(3), abs=six_errors)


def outcomes(strategy, **options):
    lineup = [strategy, "prudent/rush/hoard/conceal", "incurious/cash/help"]
    return memetics.table(lineup, games=20, seed=1, **options).outcomes


@pytest.mark.parametrize(
    "meme", [m for at in GAME.loci for m in at.memes if m.sentence], ids=lambda m: m.name
)
def test_a_copy_of_a_built_in_meme_plays_exactly_as_the_original(meme):
    others = {"curiosity": "rush/bury", "pace": "prudent/mind", "candour": "prudent/cash/mind"}
    rest = others[meme.sentence.locus]
    copy = outcomes(f"copy/{rest}", memes={"copy": str(meme.sentence)})
    assert np.array_equal(copy, outcomes(f"{meme.name}/{rest}"))


def test_a_chance_disturbs_no_other_draw():
    memes = "x=hurry when behind and chance 50%, hurry when behind, otherwise wait"
    assert np.array_equal(outcomes("prudent/x/mind", memes=memes), outcomes("prudent/rush/mind"))


def test_a_new_rule_or_house_rule_compiles_nothing():
    def signatures(**values):
        memetics.table([STEADY] * 2, games=1, **values)
        simulate(Parameters(game="fysigunkus", agents=10, degree=4, steps=1, seed=1, **values))
        kernels = [series._play_each, *(each for each in vars(fast).values() if hasattr(each, "signatures"))]
        return [len(kernel.signatures) for kernel in kernels]

    before = signatures()
    assert len(before) > 1
    own = {
        "memes": "x=hold when chance 5% and poorer, otherwise lay",
        "hand": 7,
        "prices": "2,2,4",
        "goal": 5,
    }
    assert signatures(**own) == before


def test_a_society_and_its_replay_follow_the_house_rules():
    parameters = Parameters(game="fysigunkus", hand=12, goal=9, memes="x=hurry when I have 5, otherwise wait")
    (game,), encounter = parameters.games, new_encounter(len(GAME.counts))
    encounter.strategy[:2] = strategies = [game.read("incurious/x/mind"), game.read("curious/steady/mind")]
    game.terms(parameters).play(encounter, 2, 1)
    scenes = game.replay(parameters, strategies, 1, ["Ann", "Bo"])
    assert [len(cards) for cards in scenes[0].seats] == [12, 12]
    results = [max(scene.scores) for scene in scenes if scene.status.startswith("After")]
    assert all(best < 9 for best in results[:-1]) and (results[-1] >= 9 or len(results) == 5)
    lower = min(*scenes[-1].scores, 9)
    assert encounter.cooperative[0] / ONE == pytest.approx(lower / 9)
    assert encounter.counts[0, :2].tolist() == [lower, 9]


def test_every_label_follows_the_house_rules():
    game = variant_of(GAME, hand=7, prices=(2, 4, 5), goal=15)
    assert game.measures[0].label == "near 15 together" and "share of 15" in game.measures[0].meaning
    assert game.caveat == (
        f"{GAME.caveat} Fysigunkus is played under house rules: a hand has 7 cards, the prices are 2,4,5 "
        "and the goal is 15 points."
    )
    card = " ".join(game.rules_in_brief)
    for words in ("with seven cards", "for two cards", "costs four", "third for five", "15 points win"):
        assert words in card
    assert "pay five cards" in dict(game.words)["hurry"] and dict(game.lengths)["full"] == "15 points"
    assert variant_of(GAME, hand=9, prices="1, 2, 3", goal=22) is GAME


def test_a_person_plays_under_house_rules_against_an_own_meme():
    sitting = variant_of(GAME, "x=buy", hand=6, prices="2,4,5", goal=3).sit(["x/steady/mind"], 1)
    assert [len(cards) for cards in sitting.scenes()[0].seats] == [6, 6]
    assert sitting.choices() == {"buy": "buy it for 2 cards", "pass": "see another card for 4 cards"}
    sitting.choose("pass")
    assert sitting.choices()["pass"] == "take the next card unseen for 5 cards"
    while choices := sitting.choices():
        sitting.choose(sitting.hint().choice or next(iter(choices)))
    assert sitting.scenes()[-1].words.startswith("The game is won")
    assert sitting.scenes()[-1].words.endswith("played x/steady/mind.")
    assert 3 <= max(sitting.scenes()[-1].scores) < 3 + 6


def test_a_table_reports_how_long_games_last_and_who_wins(cli):
    words = ["prudent/late/mind", STEADY, "--memes", "late=hurry when I have 3, otherwise wait", "--seed", 1]
    words += ["--hand", 8, "--prices", "1,1,2", "--goal", 10, "--games", 100]
    result, text = cli("table", *words, "--json").json, cli("table", *words, "--show").out
    again = memetics.table(
        result["strategies"], games=100, seed=1, memes=result["memes"], **result["house_rules"]
    )
    rounds, scores = np.sort(again.outcomes["rounds"]), again.outcomes["scores"]
    assert result["house_rules"] == {"hand": 8, "prices": [1, 1, 2], "goal": 10}
    assert result["usual_rounds"] == rounds[[4, 49, 94]].tolist()
    assert result["wins"][0] == pytest.approx(np.mean(np.sign(scores[:, 0] - scores[:, 1]) + 1) / 2)
    assert result["finished"] == 1 and scores.max() < 10 + 8
    assert (
        "the prices are 1,1,2" in text and "“late” has the rule “hurry when I have 3, otherwise wait”" in text
    )
    assert len(text.splitlines()[1].split("holds ")[1].split()) == 8


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"hand": 2}, "nobody could ever have three of a rank"),
        ({"hand": 3, "prices": "4,5,6"}, "every round would end on its first turn"),
        ({"hand": 17, "table": 3}, "a table of 3 needs 54 cards.*Deal at most 16"),
        ({"hand": 13, "table": 5}, "a table of 4 needs 55 cards.*it has 52. Deal at most 12"),
        ({"hand": 13, "table": 3, "events": "1:table=4"}, "a table of 4 needs 55 cards"),
        ({"prices": "1,2"}, "three whole numbers from 1 to 24, such as 1,2,3, not '1,2'"),
        ({"prices": (0, 1, 2)}, "not '0,1,2'"),
        ({"prices": 3}, "not '3'"),
        ({"goal": 0}, "goal must be at least 1"),
        ({"memes": "x=hurry when useful, otherwise wait"}, "'useful' can be asked only for curiosity"),
        ({"memes": "x=hurry when misled, otherwise wait"}, "'misled'"),
        ({"memes": "x=hurry when they worth 2, otherwise wait"}, "The choices are have, are"),
        ({"memes": "x=buy when ahead, otherwise wait"}, "A meme is for one locus"),
        ({"memes": "x=lie"}, "is a Faspeel meme"),
    ],
)
def test_what_cannot_work_is_refused_at_once(values, message):
    with pytest.raises(InputError, match=message):
        Parameters(game="fysigunkus", **values)


def test_a_deal_is_checked_against_those_who_sit_down():
    assert memetics.table([STEADY] * 5, games=1, hand=20).finished
    with pytest.raises(InputError, match="a table of 4 needs 83 cards"):
        memetics.table([STEADY] * 4, hand=20)
    with pytest.raises(InputError, match="a table of 3 needs 63 cards"):
        variant_of(GAME, hand=20).sit()


def test_a_clause_that_the_hand_rules_out_gets_a_notice():
    memes = "x=hurry when I have 4 and I hold 2, otherwise wait"
    with pytest.warns(Notice, match="“hurry when I have 4 and I hold 2” can never hold"):
        memetics.table([STEADY] * 2, games=1, memes=memes)
    assert meme_notices(variant_of(GAME, memes, hand=10)) == []
