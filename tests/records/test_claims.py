import contextlib
import math
import random

import numpy as np
import pytest

from memetics import InputError, Parameters
from memetics.records.claim_words import sentence
from memetics.records.claims import evaluate, read_claim, settle
from memetics.records.numbers import agrees, read_number, write_number
from memetics.runs.simulate import simulate


@pytest.fixture(scope="module")
def record():
    return simulate(Parameters(seed=3, agents=50, split=0.3, steps=30, start="random")).record()


@pytest.mark.parametrize(
    ("typed", "spelt"),
    [
        ("cooperation@160", "cooperation@160"),
        (" Cooperation @ 160 = 34% ", "cooperation@160=0.34"),
        ("payoff@end=−.50", "payoff@end=-0.50"),
        ("guard/strangers/b@mean:4–9", "guard/b/stranger@4-9"),
        ("deception-a-to-b@peak:100-end", "deception_a_to_b@peak:100-end"),
        ("trust@low-step=12", "trust@low-step=12"),
        ("trust@late", "trust@late"),
    ],
)
def test_a_claim_has_one_spelling(typed, spelt):
    assert str(read_claim(typed)) == spelt
    assert read_claim(spelt) == read_claim(typed)


def test_measures_are_read_from_the_steps_table(record):
    deception = record.steps["deception"]
    assert evaluate("deception@7", record) == deception[7]
    assert evaluate("deception@end", record) == deception[30]
    assert evaluate("deception@5-9", record) == pytest.approx(deception[5:10].mean())
    assert evaluate("deception@mean", record) == pytest.approx(deception.mean())
    assert evaluate("deception@late", record) == pytest.approx(deception[28:].mean())
    assert evaluate("deception@peak", record) == deception.max()
    assert evaluate("deception@low:10-20", record) == deception[10:21].min()
    assert evaluate("deception@peak-step:10-end", record) == deception[10:].idxmax()


def test_a_memes_share_is_a_count_of_agents(record):
    game, memes, society = record.parameters.games[0], record.snapshots[4].memes, record.graph.society
    holds = np.vectorize(lambda strategy: game.write(strategy).startswith("guard"))(memes[:, 0])
    assert evaluate("guard@4", record) == holds.mean()
    assert evaluate("guard/kin@4", record) == holds[:, 0].mean()
    assert evaluate("guard/b@4", record) == holds[society == 1].mean()
    assert evaluate("guard/a/stranger@4", record) == holds[society == 0, 1].mean()


def test_a_share_of_nothing_is_no_claim():
    alone = simulate(Parameters(seed=1, agents=20, steps=2, split=1)).record()
    for claim in ("cooperation_across@peak-step", "guard/b@1", "cooperation_b@mean"):
        assert math.isnan(evaluate(claim, alone))
        with pytest.raises(InputError, match="has no value"):
            settle(claim, alone)


@pytest.mark.parametrize(
    ("claim", "words"),
    [
        ("cooperation_a@3", "Cooperation (both reach ten) among the Pennies was {} at step 3."),
        ("deception_b_to_a@2-6", "Deception of the Pennies by the Nickels averaged {} over steps 2 to 6."),
        ("trust@low-step", "Trust was at its lowest at step {}."),
        (
            "bluff/b/kin@peak",
            "The share of the Nickels with the meme “bluff” towards kin was {} at its peak.",
        ),
    ],
)
def test_a_claim_is_a_plain_sentence(record, claim, words):
    assert sentence(claim, record) == words.format(settle(claim, record).written)


@pytest.mark.parametrize(
    ("claim", "message"),
    [
        ("cooperation", "not a claim"),
        ("cooperaton@3", "Did you mean 'cooperation'"),
        ("cooperation@31", "ends at step 30"),
        ("cooperation@9-3", "backwards"),
        ("cooperation@peek", "Did you mean 'peak'"),
        ("cooperation@peak:3", "two ends"),
        ("cooperation/a@3", "cooperation_a"),
        ("guard/c@3", "society or audience"),
        ("guard/a/b@3", "at most one"),
        ("cooperation@3=0,34", "with a point"),
        ("cooperation@3=7.5", "is wrong. The value is 0"),
    ],
)
def test_a_bad_claim_is_refused_with_its_cause(record, claim, message):
    with pytest.raises(InputError, match=message):
        settle(claim, record)


def test_a_number_is_compared_at_its_written_decimals():
    assert all(agrees(written, 0.3449) for written in ("0.3", "0.34", "0.345", "0.34490"))
    assert not any(agrees(written, 0.3449) for written in ("0.35", "0.340", "0.344", "-0.34"))
    assert agrees("0.12", 0.125) and agrees("0.13", 0.125)
    assert not agrees("0", math.nan)
    assert [write_number(x) for x in (0.125, 0.0312, 0.00123, -0.00001, 0, 12.0)] == [
        "0.13",
        "0.031",
        "0.0012",
        "0.0000",
        "0.00",
        "12.00",
    ]
    assert read_number("34.5%") == "0.345"


def test_mangled_claims_give_a_message_and_never_a_traceback(record):
    lot = random.Random(1)
    good = ["guard/a/kin@peak-step:3-end=12", "cooperation_across@10-20=0.50", "payoff@late=5%"]
    read = 0
    for _ in range(1500):
        text = lot.choice(good)
        at = lot.randrange(len(text))
        text = (
            text[:at] + lot.choice([*"@/:-=.%09 ٣²é\0", "", "end", "9" * 40]) + text[at + lot.randint(0, 3) :]
        )
        with contextlib.suppress(InputError):
            claim = read_claim(text)
            assert read_claim(str(claim)) == claim
            read += evaluate(claim, record) >= 0
    assert read > 50
