from pathlib import Path

import numpy as np
import pytest

import memetics
from memetics.core.randomness import branches
from memetics.games.fysigunkus.book import book_of
from memetics.games.fysigunkus.game import GAME
from memetics.games.fysigunkus.rules import VARIANTS
from memetics.games.fysigunkus.series import OUTCOME, play_each, play_games, win_shares
from memetics.games.fysigunkus.state import new_room

STEADY = "incurious/steady/mind"
NARRATED = ("prudent/rush/hoard", "incurious/steady/help/conceal", "prudent/cash/bury")


@pytest.mark.parametrize("scoring", VARIANTS)
def test_python_and_compiled_agree_under_each_scoring(scoring):
    variant = VARIANTS[scoring]._replace(most_rounds=6)
    for seats in range(2, 9):
        lineups = np.random.default_rng(seats).integers(72, size=(3, seats))
        plain = np.zeros(3, OUTCOME)
        play_each(new_room(), lineups, variant, book_of(GAME), branches(7, 3), plain)
        assert np.array_equal(plain, play_games(lineups, variant, 7))


@pytest.mark.parametrize(("curiosity", "rounds"), [("incurious", 5), ("prudent", 14), ("curious", 48)])
def test_banked_lengths_from_an_independent_trial(curiosity, rounds):
    series = memetics.table([f"{curiosity}/steady/mind"] * 4, seed=1)
    assert series.rounds == pytest.approx(rounds, rel=0.05)
    assert series.finished == pytest.approx(sum(series.wins)) == 1


@pytest.mark.parametrize("seats", range(2, 9))
def test_nobody_wins_the_published_game(seats):
    series = memetics.table([STEADY] * seats, "published", games=20, max_rounds=50, seed=1)
    assert (series.finished, series.rounds, series.held_max, sum(series.wins)) == (0, 50, 8, 0)


def test_a_tie_for_the_win_is_shared():
    shares = win_shares(np.array([[22, 24, 3], [23, 23, 0], [21, 5, 5]]), 22)
    assert shares.tolist() == [[0, 1, 0], [0.5, 0.5, 0], [0, 0, 0]]


def test_the_narrated_round_is_the_first_of_the_first_game():
    series = memetics.table([STEADY] * 3, games=2)
    assert list(series.first_round()[-1].scores) == list(series.outcomes["opening"][0, :3])
    assert memetics.table([STEADY] * 3, games=2, seed=series.seed) == series


def test_a_round_turn_by_turn(cli):
    expected = Path(__file__).with_name("transcript.txt").read_text(encoding="utf-8")
    assert cli("table", *NARRATED, "--seed", 12, "--games", 100, "--show").out == expected


def test_json_is_one_object_also_with_a_narration(cli):
    result = cli("table", STEADY, STEADY, "--scoring", "Fresh_Nine", "--games", 5, "--json", "--show").json
    assert result.keys() >= {"finished", "rounds", "held_mean", "held_max", "wins", "seed", "narration"}
    assert (result["scoring"], len(result["wins"])) == ("fresh-nine", 2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "2 to 8 players, and this table has 0"),
        ([STEADY], "2 to 8 players, and this table has 1"),
        ([STEADY] * 9, "2 to 8 players, and this table has 9"),
        ([STEADY, "share/honest/believe"], "is a Faspeel strategy"),
        ([STEADY, "curios/steady/mind"], "Did you mean 'curious'?"),
        ([STEADY, STEADY, "--scoring", "bank"], "Did you mean 'banked'?"),
        ([STEADY, STEADY, "--games", 0], "games must be a whole number from 1"),
        ([STEADY, STEADY, "--max-rounds", 10**30], "rounds must be a whole number from 1"),
        ([STEADY, STEADY, "--seed", -1], "seed must be a whole number from 0"),
    ],
)
def test_bad_input_gets_one_message(cli, arguments, message):
    outcome = cli("table", *arguments)
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert message in outcome.err


def test_one_string_is_not_read_as_a_list_of_letters():
    with pytest.raises(memetics.InputError, match="list of strategies"):
        memetics.table(STEADY)
