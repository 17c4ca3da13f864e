import numpy as np
import pytest

from memetics import InputError, best_player
from memetics.games.faspeel.game import GAME
from memetics.games.faspeel.inferring_player import InferringPlayer, hard_opponent, sight_of
from memetics.games.faspeel.rounds import ending_of
from memetics.games.faspeel.rules import view_of
from memetics.games.faspeel.tables import payoff_table
from memetics.games.faspeel.trace import Round
from tests.games.faspeel.reference import STRATEGIES, strategy, summed


def payoff(ending, rivalry):
    return (1 - rivalry) * ending["together"] / 10 + rivalry * (ending["win_a"] + ending["draw"] / 2)


def played(reader, opponent, key):
    """One round, in which the reader is given nothing but what its seat sees."""
    game = Round(key, GAME.house)
    while not game.finished:
        turn = game.make(reader.move(view_of(game.table))) if game.table.seat == 0 else game.follow(opponent)
        reader.watch(sight_of(turn, 0))
    return game


def test_no_strategy_does_better_against_any_opponent():
    values = [best_player(GAME.write(number), 0.7).value for number in range(120)]
    assert (values >= payoff_table(0.7).max(axis=0) - 1e-12).all()


def test_with_no_rivalry_it_gets_everything_from_a_sharer():
    assert best_player("share/honest/believe", 0).value == 1


@pytest.mark.parametrize(("against", "rivalry"), [("guard/babble/once", 0.7), ("edge/bluff/walk/crossed", 1)])
def test_its_plan_is_worth_its_value_within_the_turn_limit(against, rivalry):
    best = best_player(against, rivalry)
    assert payoff(summed(best, strategy(against)), rivalry) == pytest.approx(best.value, abs=1e-11)


def test_simulated_play_reaches_its_value():
    against = "edge/babble/once/crossed"
    rounds = (
        played(InferringPlayer([GAME.read(against)], 0.7), strategy(against), key) for key in range(400)
    )
    payoffs = [payoff(ending_of(game.table)._asdict(), 0.7) for game in rounds]
    assert np.mean(payoffs) == pytest.approx(best_player(against, 0.7).value, abs=4 * np.std(payoffs) / 20)


def test_watching_is_as_good_as_seeing_the_secret():
    for number, opponent in enumerate(STRATEGIES):
        best, reader = best_player(GAME.write(number), 0.7), InferringPlayer([number], 0.7)
        for turn in played(InferringPlayer([number], 0.7), opponent, number).turns:
            if turn.seat == 0 and turn.number:
                assert reader.move(view_of(turn.before)) == best.move(turn.before)
            reader.watch(sight_of(turn, 0))


def test_the_hard_opponent_beats_a_strategy_that_it_was_not_told():
    wins = [
        ending_of(played(hard_opponent(), strategy("edge/bluff/believe"), key).table).win_a
        for key in range(12)
    ]
    assert np.mean(wins) > 0.5


def test_bad_input_is_refused():
    with pytest.raises(InputError, match="rivalry must be"):
        best_player("share/honest/believe", 1.5)
    with pytest.raises(InputError, match="written in words"):
        best_player(3, 1)
