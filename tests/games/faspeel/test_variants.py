"""Faspeel with memes written as sentences, and under house rules."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import memetics
from memetics import FASPEEL, Parameters, SocietyModel, best_player, duel, exact_table
from memetics.core.errors import InputError
from memetics.engines import fast
from memetics.games.faspeel.book import ways_to_play
from memetics.games.faspeel.exact import QUANTITIES, expect
from memetics.games.variants import variant_of
from memetics.runs.simulate import simulate
from tests.games.faspeel.reference import summed
from tests.games.language.random_rules import FASPEEL_HOUSES, rules

LATE = "lie when I have 6, otherwise truth"
LOCI = {"x": "aim", "y": "signal", "z": "trust"}
OWN_MEMES = st.fixed_dictionaries(
    {name: rules(FASPEEL.vocabulary, locus, 4, most_chances=1).map(str) for name, locus in LOCI.items()}
)
STRATEGIES = st.tuples(
    *(st.sampled_from([name, name, *FASPEEL.loci[place].names]) for place, name in enumerate(LOCI)),
    st.sampled_from(["straight", "crossed"]),
).map("/".join)


@pytest.mark.parametrize(
    ("a", "b", "values", "means"),
    [
        (
            "edge/x/believe",
            "guard/honest/once",
            {"memes": {"x": LATE}},
            (0.482096, 0.416144, 0, 0.866532, 6.173429),
        ),
        (
            "edge/x/believe",
            "share/honest/believe",
            {"memes": {"x": "lie when chance 30%, otherwise truth"}},
            (0.482311, 0.166300, 0, 0.900368, 6.209003),
        ),
        (
            "share/x/y",
            "edge/bluff/believe",
            {
                "memes": "x=babble when not level, otherwise truth;"
                "y=walk when behind by 3 and misled, otherwise believe"
            },
            (0.296404, 0.421046, 0.282550, 0.555453, 6.372290),
        ),
        (
            "edge/bluff/believe",
            "share/honest/believe",
            {"target": 15, "match_points": 3, "tails_points": 2},
            (0.627774, 0.372226, 0, 0.779303, 11.773085),
        ),
    ],
)
def test_exact_values_are_those_of_a_separate_solver(a, b, values, means):
    result = duel(a, b, exact=True, **values)
    assert [result[name] for name in ("win_a", "win_b", "stalled", "together", "bumps")] == pytest.approx(
        means, abs=5e-7
    )


@pytest.mark.slow
@settings(max_examples=40)
@given(OWN_MEMES, FASPEEL_HOUSES, STRATEGIES, STRATEGIES, st.sampled_from([0.0, 0.2]))
def test_exact_values_agree_with_sampled_rounds(memes, house, a, b, slip):
    exact = duel(a, b, exact=True, slip=slip, memes=memes, **house)
    sampled = duel(a, b, rounds := 40_000, 1, slip=slip, memes=memes, **house)
    for name, mean in sampled.items():
        # Six standard errors, and room for an outcome that is too rare to have been sampled.
        assert mean == pytest.approx(exact[name], abs=6 * sampled.standard_errors[name] + 100 / rounds), name


@pytest.mark.filterwarnings("ignore:In the meme")
@settings(max_examples=8)
@given(OWN_MEMES, FASPEEL_HOUSES, st.integers(0, 2**31))
def test_both_engines_give_one_digest(memes, house, seed):
    parameters = Parameters(
        seed=seed, agents=16, degree=4, steps=3, start="random", slip=0.1, memes=memes, **house
    )
    plain = SocietyModel(parameters, engine="plain").simulation
    plain.advance(3)
    assert plain.digest == simulate(parameters).digest


def test_the_solver_follows_a_player_who_babbles_and_then_speaks():
    game = variant_of(FASPEEL, "x=babble when level, lie when behind, otherwise truth", target=3)
    a, b = (ways_to_play(game, game.read(text))[0][0] for text in ("edge/x/once", "guard/x/believe"))
    plain = summed(a, b, 0.2, game.house)
    assert expect(a, b, game.house, 0.2)[:-2] == pytest.approx(
        [plain[name] for name in QUANTITIES[:-2]], abs=1e-11
    )


def test_a_message_that_was_stacked_as_babble_is_no_lie():
    result = duel(
        "share/x/believe", "share/x/believe", exact=True, memes="x=babble when level, otherwise truth"
    )
    assert result.lies == 0 and result.truths < result.bumps


def test_a_clash_may_score_nothing():
    """Two spoilers always clash, and only two tails score: a point takes four Bumps."""
    result = duel(*["spoil/honest/believe"] * 2, exact=True, target=1, clash_points=0, tails_points=1)
    assert (result.bumps, result.stalled) == pytest.approx((4, 0), abs=1e-12)


@pytest.mark.parametrize(
    "meme", [meme for locus in FASPEEL.loci[:3] for meme in locus.memes], ids=lambda m: m.name
)
def test_a_copy_of_a_built_in_meme_plays_exactly_as_the_original(meme):
    others = {"aim": "bluff/once", "signal": "edge/once", "trust": "edge/bluff"}[meme.sentence.locus]
    original, copy = (
        duel(f"{name}/{others}", "guard/bluff/once", 20, 1, slip=0.1, memes={"copy": str(meme.sentence)})
        for name in (meme.name, "copy")
    )
    assert copy.means == original.means


def test_a_society_with_a_copy_in_place_of_the_original_has_the_same_history():
    run = {"seed": 3, "agents": 40, "steps": 20, "mutation": 0.2}
    copy = memetics.run(**run, memes="fib=promise", pool="honest,fib,babble")
    assert copy.steps.equals(memetics.run(**run).steps)


@pytest.mark.slow
def test_a_table_mixes_the_falls_of_a_chance_as_a_duel_does():
    values = {"memes": "x=lie when chance 30% and behind, otherwise truth; y=promise", "target": 4}
    game, table = variant_of(FASPEEL, **values), exact_table(0.1, **values)
    for a, b in [("edge/x/once", "guard/x/believe/crossed"), ("guard/y/once", "edge/x/walk")]:
        means = {name: means[game.read(a), game.read(b)] for name, means in table.items()}
        assert means == pytest.approx(duel(a, b, exact=True, slip=0.1, **values).means, abs=1e-12)


def test_the_best_player_earns_what_it_promises_against_a_sentence_under_house_rules():
    game = variant_of(
        FASPEEL, "x=lie when I have 2, otherwise truth; y=lie when chance 5%, otherwise truth", target=4
    )
    best = best_player("edge/x/once", 1.0, game=game)
    means = summed(best, ways_to_play(game, game.read("edge/x/once"))[0][0], house=game.house)
    assert means["win_a"] + means["draw"] / 2 == pytest.approx(best.value, abs=1e-11)
    with pytest.raises(InputError, match="draws that the other player does not see"):
        best_player("edge/y/once", 1.0, game=game)


def test_a_new_rule_or_house_rule_compiles_nothing():
    simulate(Parameters(seed=1, agents=20, steps=1))
    compiled = len(fast._play.signatures)
    memes = {"x": "walk when chance 5% and behind by 2, otherwise doubt", "y": LATE}
    assert np.isfinite(
        simulate(Parameters(seed=1, agents=20, steps=1, memes=memes, target=23)).state.payoff
    ).all()
    assert len(fast._play.signatures) == compiled


def test_memes_in_python_play_beside_sentences_and_under_house_rules():
    game = FASPEEL.with_meme("signal", "coded", "lies from 3 points on", lambda view: view.score < 3)
    memes = {"said": "lie when I have 3, otherwise truth"}
    coded, said = (
        duel(f"edge/{name}/once", "guard/bluff/once", 50, 1, game=game, memes=memes, target=7).means
        for name in ("coded", "said")
    )
    assert coded == said and coded["lies"] > 0


def test_every_label_follows_the_house_rules():
    (game,) = Parameters(target=15, match_points=3).games
    told = " ".join(
        [game.about, *game.rules_in_brief, str(game.words), str([m.label for m in game.measures])]
    )
    assert "both reach 15" in told and "both score 3" in told and " ten" not in told and "10" not in told
    assert game.caveat.endswith("house rules: a round ends at 15 points and a match gives each 3 points.")
    assert Parameters(target=10).games == (FASPEEL,) and not FASPEEL.caveat


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"match_points": 0}, "could never end"),
        ({"clash_points": 0, "tails_points": 0}, "could never end"),
        ({"target": 0}, "must be at least 1"),
        ({"target": 101}, "must be at most 100"),
        ({"events": "5:target=3"}, "cannot change in mid-run"),
        ({"memes": "x=doubt when wronged, otherwise believe", "luck": False}, "nothing to remember"),
        ({"memes": "x=lie", "game": "matrix"}, "'x' is a Faspeel meme"),
    ],
)
def test_what_cannot_be_played_is_refused_at_once(values, message):
    with pytest.raises(InputError, match=message):
        Parameters(**values)


def test_a_table_that_would_be_too_large_is_refused_at_once():
    memes = {f"x{n}": f"match when I have {n}, otherwise clash" for n in range(1, 13)}
    with pytest.raises(InputError, match="would take too long"):
        exact_table(memes=memes, target=100)
