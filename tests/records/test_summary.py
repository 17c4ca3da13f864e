from dataclasses import replace

import numpy as np
import pytest

import memetics
from memetics.core.errors import InputError
from memetics.records.queries import find_slot, meme_shares, memes_held, snapshot_at, thinned, window_means
from memetics.records.summary import percent, summary

NONE = np.nan


@pytest.fixture(scope="module")
def record():
    mix = "0.75:share/honest/believe,0.25:edge/bluff/believe"
    return memetics.run(seed=1, agents=48, split=0.25, steps=4, start_a=mix, mutation=0).record


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ([1, 0.5, 0.2, 0.6, 0.8], "began at 100%, fell to 20% at step 2 and ended at 80%"),
        (
            [0.5, 0.9, 0.5, 0.1, 0.4],
            "began at 50%, peaked at 90% at step 1, fell to 10% at step 3 and ended at 40%",
        ),
        ([0.5, 0.55, 0.5, 0.5, 0.5], "stayed between 50% and 55%"),
        ([0, 0.004, 0, 0, 0], "stayed under 1%"),
        ([0, 0, 0, 0, 0], "stayed at 0%"),
        ([1, 0.7, NONE, NONE, NONE], "began at 100% and was last measured at 70%"),
        ([NONE, NONE, 0.3, NONE, NONE], "was 30% at step 2"),
    ],
)
def test_a_measure_is_told_from_its_column(record, values, words):
    edited = replace(record, steps=record.steps.assign(cooperation=values))
    assert summary(edited)[1] == f"Cooperation (both reach ten) {words}."


def test_only_none_and_all_are_0_and_100_percent():
    assert list(map(percent, [0, 0.001, 0.5, 0.999, 1])) == ["0%", "under 1%", "50%", "over 99%", "100%"]


def test_each_game_is_told_in_its_own_words():
    both = memetics.run(
        game="both", seed=1, agents=20, steps=2, events="1:plant=edge/bluff/doubt:count=2:zealots"
    )
    assert "In Fysigunkus, cooperation (near 22 together)" in both.summary()
    assert "At step 1: edge/bluff/doubt planted in 2 zealots." in both.summary()
    assert "banked variant" in both.summary()
    matrix = memetics.run(game="matrix", seed=1, agents=20, split=1, steps=2, start="defect", mutation=0)
    assert summary(matrix.record)[1:] == [
        "Cooperation stayed at 0%.",
        "The commonest memes at the end: defect (100%).",
    ]


def test_shares_are_weighted_by_the_sizes_of_the_societies(record):
    slot = find_slot(record, "Bluff")
    assert meme_shares(record, slot, 0)[0].tolist() == [0.75, 0.25, 0]
    assert meme_shares(record, slot)[0].tolist() == [45 / 48, 3 / 48, 0]
    held = memes_held(record, slot, snapshot_at(record))
    assert meme_shares(record, slot)[-1] == pytest.approx(np.bincount(held, minlength=3) / 48)


def test_a_step_that_was_not_kept_names_the_nearest(record):
    sparse = replace(record, snapshots=tuple(thinned(record.snapshots, 2)))
    assert [snapshot.step for snapshot in sparse.snapshots] == [0, 4]
    with pytest.raises(InputError, match="nearest to 3 is 4"):
        snapshot_at(sparse, 3)


def test_a_long_run_is_shown_in_means_that_skip_empty_steps():
    values = np.arange(2001.0)
    values[[1, 3, 4]] = NONE
    steps, means = window_means(values)
    np.testing.assert_array_equal(steps[[0, 1, 2, 3, -1]], [0, 2, 4, 6, 2000])
    np.testing.assert_array_equal(means[[0, 1, 2, 3, -1]], [0, 2, NONE, 5.5, 1999.5])
