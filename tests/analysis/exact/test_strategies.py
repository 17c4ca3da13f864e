import numpy as np
import pytest

from memetics import InputError, analyse, duel

HONEST, BLUFFER = "share/honest/believe", "edge/bluff/believe"


def payoff(a, b, rivalry=0.7, slip=0.0):
    means = duel(a, b, exact=True, slip=slip)
    return (1 - rivalry) * means.together + rivalry * (means.win_a + means.draw / 2)


def test_the_table_holds_the_payoffs_of_exact_duels():
    table = analyse.table(rivalry=0.4).table()
    assert table.shape == (120, 120)
    assert table.loc[BLUFFER, HONEST] == pytest.approx(0.6 * 0.748027 + 0.4 * 0.748349, abs=1e-6)
    assert table.loc[HONEST, BLUFFER] == pytest.approx(payoff(HONEST, BLUFFER, 0.4))


def test_strategies_may_be_written_as_people_type_them():
    table = analyse.table(" Believe / SHARE / honest,edge/bluff/believe/straight ").table()
    assert list(table) == [HONEST, BLUFFER]


def test_a_strategy_of_another_game_is_named_as_such():
    with pytest.raises(InputError, match="Fysigunkus strategy"):
        analyse.replies("incurious/steady/help")


def test_bluffers_invade_honest_sharers_only_when_rivalry_is_high():
    assert BLUFFER in analyse.replies(HONEST).values["invaders"]
    assert BLUFFER not in analyse.replies(HONEST, rivalry=0.2).values["invaders"]
    found = analyse.replies(HONEST, rivalry=0)
    assert found.values["invaders"] == [] and HONEST in found.values["best_replies"]
    assert "Nash equilibrium" in " ".join(found.sentences)


@pytest.mark.parametrize(
    ("matrix", "fate"),
    [
        ("3,0,5,1", "invades"),
        ("3,0,3,1", "invades after drift"),
        ("3,1,3,1", "drifts"),
        ("3,2,3,1", "is repelled"),
    ],
)
def test_a_tie_is_settled_by_the_second_condition(matrix, fate):
    assert analyse.replies("cooperate", matrix=matrix).table().fate.tolist() == [fate]


def test_strategies_are_alike_just_when_their_rows_and_columns_are():
    groups = analyse.alike().values["groups"]
    table = analyse.table(rivalry=0.618).table()
    profiles = {name: (*table[name].round(10), *table.loc[name].round(10)) for name in table}
    assert [HONEST, "share/bluff/believe"] in groups
    assert all(len({profiles[name] for name in group}) == 1 for group in groups)
    assert len(set(profiles.values())) == 120 - sum(len(group) - 1 for group in groups)


def test_within_a_small_set_more_are_alike():
    found = analyse.alike([HONEST, "guard/honest/once"])
    assert found.values["kinds"] == 1


def test_the_best_player_does_at_least_as_well_as_the_best_reply():
    found = analyse.exploit([HONEST, BLUFFER, "guard/bluff/walk", "spoil/babble/ignore"]).table()
    assert (found.best_player_payoff >= found.best_reply_payoff - 1e-12).all()
    np.testing.assert_allclose(found.exploitability, found.best_player_payoff - found.against_itself)
    for row in found.itertuples():
        assert row.best_reply_payoff == pytest.approx(payoff(row.best_reply, row.strategy))


def test_protection_is_the_fall_in_the_invaders_advantage():
    def advantage(aim):
        host = f"{aim}/honest/believe"
        return payoff(BLUFFER, host) - payoff(host, host)

    guard = analyse.immunomemes(BLUFFER, HONEST).table().set_index("meme").loc["guard"]
    assert guard.advantage_with == pytest.approx(advantage("guard"))
    assert guard.over_first == pytest.approx(advantage("share") - advantage("guard"))
    others = np.mean([advantage(aim) for aim in ("share", "edge", "spoil")])
    assert guard.protection == pytest.approx(others - advantage("guard"))


def test_no_host_is_safer_from_the_strongest_invader_than_from_a_given_one():
    strongest, given = (
        analyse.immunomemes(who).table().set_index("meme").sort_index() for who in ("any", BLUFFER)
    )
    assert (strongest.advantage_with >= np.maximum(given.advantage_with, 0)).all()
