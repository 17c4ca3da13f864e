"""What every game must do, a user's own too."""

import subprocess
import sys

import numpy as np
import pytest

import memetics
from memetics import InputError, Parameters
from memetics.core.arithmetic import ONE
from memetics.core.randomness import below, branch
from memetics.games import built_in_games
from memetics.games.encounter import clear, new_encounter, play
from memetics.runs.simulate import simulate


def share_the_pot(seats, dice):
    pot = sum(seat.memes["gift"] == "give" for seat in seats) * dice.choice([1, 2])
    for seat in seats:
        seat.payoff = pot / len(seats) - (seat.memes["gift"] == "give")
        seat.observe("cooperation", seat.memes["gift"] == "give")


LOCI = {"gift": {"give": "pays in", "keep": "keeps its coin"}}
POT = memetics.new_game(
    "The pot",
    loci=LOCI,
    play=share_the_pot,
    payoffs=(-1, 2),
    measures={"cooperation": "gifts"},
    at_tables=True,
)
SLY = memetics.FASPEEL.with_meme(
    "signal", "sly", "lies when behind", lambda view: view.score >= view.other_score
)

every_game = pytest.mark.parametrize(
    "game", [*built_in_games(), POT, SLY], ids=lambda game: game.name + "*" * game.own_code
)


def encounters(game, count=25):
    for key in range(count):
        seats = 2 + key % 7 if game.table_size else 2
        yield key, [below(branch(1, key), seat, len(game.strategies)) for seat in range(seats)]


def outcome(terms, encounter, strategies, key):
    encounter.strategy[: len(strategies)] = strategies
    clear(encounter, len(strategies))
    play(terms, encounter, len(strategies), key)
    return {name: array[: len(strategies)].tolist() for name, array in encounter._asdict().items()}


@every_game
def test_every_strategy_reads_as_it_is_written(game):
    assert [game.read(game.write(number)) for number in range(len(game.strategies))] == list(
        range(len(game.strategies))
    )
    assert all(meme.habit for locus in game.loci for meme in locus.memes)


@every_game
def test_an_encounter_depends_on_its_key_and_seats_alone(game):
    parameters = Parameters(game=game)
    terms, used = game.terms(parameters), new_encounter(len(game.counts))
    for key, strategies in encounters(game):
        fresh = outcome(game.terms(parameters), new_encounter(len(game.counts)), strategies, key)
        assert outcome(terms, used, strategies, key) == fresh


@every_game
def test_outcomes_keep_within_their_bounds(game):
    parameters = Parameters(game=game)
    lowest, highest, unit = game.stakes(parameters)
    for key, strategies in encounters(game):
        result = outcome(game.terms(parameters), new_encounter(len(game.counts)), strategies, key)
        assert all(
            lowest * unit <= value <= highest * unit
            for value in result["cooperative"] + result["competitive"]
        )
        assert set(result["deceived"]) <= ({0, ONE} if game.has_deception else {0})
        totals = dict(zip(game.counts, np.sum(result["counts"], axis=0), strict=True))
        assert all(0 <= totals[measure.count] <= totals[measure.out_of] for measure in game.measures)


@pytest.mark.parametrize("game", built_in_games(), ids=lambda game: game.name)
def test_a_replay_has_a_place_for_every_seat(game):
    for key, strategies in encounters(game, 7):
        scenes = game.replay(
            Parameters(game=game), strategies, key, [f"P{seat}" for seat in range(len(strategies))]
        )
        assert scenes and all(scene.words and len(scene.seats) == len(strategies) for scene in scenes)


@every_game
def test_a_society_can_play_it(game):
    record = simulate(Parameters(game=game, agents=20, board=4, steps=3, seed=1, start="random")).record()
    assert record.steps["cooperation"].between(0, 1).all()
    assert set(record.memes["meme"]) == set(game.places)
    assert (
        record.memes["share"].iloc[-len(game.places) :].tolist()
        != record.memes["share"].iloc[: len(game.places)].tolist()
    )


def test_descriptions_and_the_schema_load_no_numba():
    code = "import sys, memetics; memetics.Parameters(game='both'); print(sys.modules)"
    assert "numba" not in subprocess.check_output([sys.executable, "-c", code], text=True)


def test_an_added_meme_leaves_the_other_strategies_their_numbers():
    assert SLY.strategies[:120] == memetics.FASPEEL.strategies and len(SLY.strategies) == 160


def test_free_riders_take_over_a_game_of_ones_own():
    record = simulate(Parameters(game=POT, agents=60, steps=25, seed=1, mutation=0)).record()
    assert record.steps["cooperation"].iloc[0] > 0.3 and record.steps["cooperation"].iloc[-1] < 0.05
    assert "game=own:the_pot" in record.token


def test_own_code_needs_the_plain_engine():
    with pytest.raises(InputError, match='engine="plain"'):
        simulate(Parameters(game=POT), engine="fast")


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda seats, dice: None, "must give each seat a payoff from 0 to 1, not 'None'"),
        (lambda seats, dice: seats[0].observe("cooperaton", True), "Did you mean 'cooperation'"),
    ],
)
def test_mistakes_in_a_game_of_ones_own_are_named(function, message):
    game = memetics.new_game("Mine", loci=LOCI, play=function, measures={"cooperation": "gifts"})
    with pytest.raises(InputError, match=message):
        simulate(Parameters(game=game, agents=20, steps=1))
