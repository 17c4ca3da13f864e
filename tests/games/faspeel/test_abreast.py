"""Rounds that are played abreast, from the table of legs, are the very rounds that the rules play."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memetics import Parameters
from memetics.core.compiling import compiled
from memetics.engines.pairs import pairs_for
from memetics.games.encounter import new_encounter
from memetics.games.faspeel import legs, sheets
from memetics.games.faspeel.abreast import play_abreast
from memetics.games.faspeel.encounters import play_rounds, terms
from memetics.games.faspeel.house import HIGHEST

MEMES = {
    "closer": "clash when ahead by 1 and chance 50%, match when wronged, otherwise match",
    "fib": "lie when chance 30%, babble when not level and misled, otherwise truth",
    "sore": "walk when behind by 3 and misled, ignore when warned, otherwise doubt",
}
points = st.sampled_from([0, 1, 2, 3, HIGHEST])
houses = st.fixed_dictionaries(
    {
        "target": st.sampled_from([1, 3, 10, HIGHEST]),
        "match_points": points.filter(bool),
        "clash_points": points,
        "tails_points": points.filter(bool),
        "slip": st.sampled_from([0, 0.3, 1]),
        "rounds": st.integers(1, 2),
    }
)


def assert_plays_as_the_rules(abreast, singly, values, seed, many, prepare=lambda room: None):
    parameters = Parameters(memes=MEMES, **values)
    (game,), rules, lots = parameters.games, terms(parameters), np.random.default_rng(seed)
    pairs = pairs_for(game)
    seats = pairs.seats
    for _ in range(2):  # the second finds the tables filled
        seats.strategy[:] = lots.integers(len(game.strategies), size=len(seats.strategy))
        seats.recalls[:] = lots.integers(4, size=len(seats.recalls))
        pairs.keys[:] = lots.integers(2**63, size=len(pairs.keys))
        for outcomes in (seats.cooperative, seats.competitive, seats.deceived, seats.misled, seats.counts):
            outcomes[:] = 0
        abreast(pairs, many, *rules)
        counts = 0
        for pair in range(many):
            one, own = new_encounter(len(game.counts), 2), slice(2 * pair, 2 * pair + 2)
            one.strategy[:], one.recalls[:] = seats.strategy[own], seats.recalls[own]
            singly(one, *rules, int(pairs.keys[pair]))
            for name in ("cooperative", "competitive", "deceived", "misled"):
                assert getattr(seats, name)[own].tolist() == getattr(one, name).tolist(), name
            counts = counts + one.counts
        assert seats.counts[:2].tolist() == counts.tolist()
        prepare(pairs.room)


@settings(max_examples=12)
@given(houses.filter(lambda house: house["target"] < HIGHEST), st.integers(0, 2**32))
def test_in_python(values, seed):
    assert_plays_as_the_rules(play_abreast, play_rounds, values, seed, 12)


def test_full_tables_are_begun_afresh():
    def fill(room):
        room.legs.rows[0], room.sheets.used[0] = (1 << legs._ROW_BITS) - 1, sheets._MOST_SHEETS

    assert_plays_as_the_rules(play_abreast, play_rounds, {"slip": 0.1}, 1, 20, fill)


@pytest.mark.slow
def test_compiled():
    abreast, singly = compiled(play_abreast), compiled(play_rounds)

    @settings(max_examples=60)
    @given(houses, st.integers(0, 2**32), st.sampled_from([1, 7, 333, 1024]))
    def agree(values, seed, many):
        assert_plays_as_the_rules(abreast, singly, values, seed, many)

    agree()
