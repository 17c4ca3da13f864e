import numpy as np
import pytest

from memetics import InputError, Parameters, duel, exact_table
from memetics.core.arithmetic import ONE
from memetics.games.faspeel import tables
from memetics.games.faspeel.exact import QUANTITIES, expect
from memetics.games.faspeel.game import GAME
from tests.games.faspeel.reference import strategy, summed

SHARER, BLUFFER = "share/honest/believe", "edge/bluff/believe"
KNOWN = [
    (SHARER, SHARER, {"score_a": 10, "score_b": 10, "bumps": 5, "lies": 0}),
    (
        BLUFFER,
        SHARER,
        {"score_a": 9.062331, "score_b": 9.062331, "win_a": 0.748349, "both_ten": 0.164089}
        | {"together": 0.748027, "bumps": 7.771968, "lies": 5.185284, "deceptions": 5.185284},
    ),
    (BLUFFER, BLUFFER, {"score_a": 10, "score_b": 10, "lies": 5, "deceptions": 5}),
    (BLUFFER, "guard/babble/once", {"win_a": 0.209120, "win_b": 0.445045, "draw": 0.345836}),
    (BLUFFER, "guard/honest/walk", {"stalled": 1, "win_a": 0, "win_b": 0, "draw": 0}),
    (
        SHARER,
        f"{SHARER}/crossed",
        {"score_a": 7.981378, "score_b": 7.981378, "matches": 0, "misunderstandings": 10.641837},
    ),
]


@pytest.mark.parametrize(("a", "b", "values"), KNOWN)
def test_the_reference_values_hold_to_six_places(a, b, values):
    result, table = duel(a, b, exact=True), exact_table()
    assert {name: round(result[name], 6) for name in values} == values
    assert {name: round(table[name][GAME.read(a), GAME.read(b)], 6) for name in values} == values


@pytest.mark.parametrize(
    ("a", "b", "slip"),
    [
        *((a, b, 0.0) for a, b, _ in KNOWN),
        ("guard/babble/once/crossed", "edge/bluff/doubt", 0.2),
        ("spoil/honest/walk", "guard/bluff/ignore", 0.1),
    ],
)
def test_sampled_duels_agree(a, b, slip):
    sample, exact = duel(a, b, rounds=60_000, seed=1, slip=slip), duel(a, b, exact=True, slip=slip)
    for name, mean in exact.means.items():
        assert sample[name] == pytest.approx(mean, abs=4.5 * sample.standard_errors[name] + 1e-4), name


@pytest.mark.parametrize(
    ("a", "b", "slip"),
    [
        ("guard/honest/walk", "edge/bluff/once/crossed", 0.0),
        ("share/honest/once", "share/babble/ignore", 0.3),
    ],
)
def test_the_short_cuts_change_nothing(a, b, slip):
    plain, quick = summed(strategy(a), strategy(b), slip), expect(strategy(a), strategy(b), GAME.house, slip)
    assert quick[:-2] == pytest.approx([plain[name] for name in QUANTITIES[:-2]], abs=1e-11)


def test_python_and_compiled_sums_have_the_same_bits():
    pair = strategy("edge/bluff/once"), strategy("guard/honest/believe/crossed")
    assert expect(*pair, GAME.house, 0.1).tobytes() == tables._expect(*pair, GAME.house, 0.1).tobytes()


def test_the_pairs_filled_in_by_symmetry_are_right():
    table = exact_table()
    for a, b in np.random.default_rng(1).integers(120, size=(8, 2)):
        means = duel(GAME.write(a), GAME.write(b), exact=True).means
        assert {name: values[a, b] for name, values in table.items()} == pytest.approx(means, abs=1e-12)


def test_every_round_ends_one_way_and_mean_scores_are_equal():
    table = exact_table()
    assert table["win_a"] + table["win_b"] + table["draw"] + table["stalled"] == pytest.approx(1)
    assert np.allclose(table["score_a"], table["score_b"], rtol=0, atol=1e-11)


def test_the_payoff_blends_together_and_wins():
    payoffs = tables.payoff_table(0.7)
    assert payoffs[GAME.read(BLUFFER), 0] == pytest.approx(0.3 * 0.748027 + 0.7 * 0.748349, abs=1e-6)
    assert payoffs[0, 0] == pytest.approx(0.3 + 0.7 / 2)


def test_there_are_expectations_only_without_luck():
    assert GAME.expectations(Parameters()) is None
    assert GAME.expectations(Parameters(luck=False)).cooperative[0, 0].tolist() == [ONE, ONE]


@pytest.mark.parametrize("rounds", [1, 2, 5])
def test_more_rounds_give_more_chances_to_be_deceived(rounds):
    """Of two bluffers, the one who does not start makes every Bump and is fooled at each."""
    table = GAME.expectations(Parameters(luck=False, rounds=rounds))
    assert table.deceived[GAME.read(BLUFFER), GAME.read(BLUFFER)].tolist() == [ONE - (ONE >> rounds)] * 2
    assert table.deceived[GAME.read(BLUFFER), GAME.read(SHARER)].tolist() == [0, ONE]


@pytest.fixture
def solves(tmp_path, monkeypatch):
    """Counts how often a table is worked out, with an empty cache and a solver that takes no time."""
    calls = []
    monkeypatch.setattr(tables, "cache_folder", lambda: tmp_path / "cache")
    monkeypatch.setattr(tables, "_quantities", tables._quantities.__wrapped__)
    monkeypatch.setattr(
        tables,
        "solve_table",
        lambda slip, *_: calls.append(slip) or np.full((120, 120, len(QUANTITIES)), slip),
    )
    return calls


def test_a_table_is_kept_for_each_slip_and_text_of_the_rules(solves, monkeypatch):
    assert [exact_table(slip)["draw"][3, 4] for slip in (0.5, 0.25, 0.5)] == [0.5, 0.25, 0.5]
    assert solves == [0.5, 0.25]
    monkeypatch.setattr(tables, "rules_hash", lambda: "edited")
    exact_table(0.5)
    assert solves == [0.5, 0.25, 0.5]


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:999], lambda data: data[:-1] + b"x"])
def test_a_damaged_table_is_replaced(solves, damage):
    exact_table(0.5)
    (path,) = tables.cache_folder().iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert [exact_table(0.5)["draw"][-1, -1] for _ in range(2)] == [0.5, 0.5]
    assert solves == [0.5, 0.5]


def test_a_cache_that_cannot_be_written_is_done_without(solves):
    tables.cache_folder().write_bytes(b"a file where the folder should be")
    assert exact_table(0.5)["draw"][0, 0] == 0.5


def test_the_cache_does_not_grow_for_ever(solves, monkeypatch):
    monkeypatch.setattr("memetics.core.cached_files._MOST_FILES", 2)
    for slip in (0.1, 0.2, 0.3):
        exact_table(slip)
    assert len(list(tables.cache_folder().iterdir())) == 2


@pytest.mark.parametrize("slip", [-0.1, 2, float("nan"), "0.1", None])
def test_a_bad_slip_is_refused(slip):
    with pytest.raises(InputError, match="slip must be a number from 0 to 1"):
        exact_table(slip)
