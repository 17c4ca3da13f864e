import re

import pytest

from memetics.engines.opponents import Opponent
from memetics.viz.dashboard.play.position import GAMES, GO_ON, Deal, Position

CARDS = Deal(GAMES["fysigunkus"], [Opponent(5, "Ann, Ω", "of the Pennies"), Opponent(40)], "short", 7)
COINS = Deal(GAMES["faspeel"], [Opponent(None)], None, 7)


def positions(deal):
    yield (now := Position.first(deal))
    while now.choices:
        yield (now := now.after(next(iter(now.choices))))


def test_a_game_waits_at_a_rounds_end_and_skips_no_scene():
    every = list(positions(CARDS))
    waits = [now for now in every if GO_ON in now.choices]
    assert [(now.scenes[-1].status, list(now.choices)) for now in waits] == [
        ("After round 1", [GO_ON]),
        ("After round 2", [GO_ON]),
    ]
    assert [scene for now in every for scene in now.scenes[now.told :]] == list(every[-1].scenes)


@pytest.mark.parametrize("deal", [CARDS, COINS], ids=["cards", "coins"])
def test_a_saved_game_goes_on_where_it_was(deal):
    every = list(positions(deal))
    for now in (every[0], every[3], *(one for one in every if GO_ON in one.choices), every[-1]):
        again = Position.resumed(now.saved())
        assert (again.deal, again.scenes, again.choices) == (deal, now.scenes, now.choices)
        assert re.fullmatch("[0-9a-f]+", now.saved()["deal"])


@pytest.mark.parametrize(
    "saved",
    [
        {},
        None,
        "text",
        {"deal": "zz", "moves": ""},
        {"deal": CARDS.packed()[:40], "moves": ""},
        {"deal": CARDS.packed(), "moves": "bump"},
        {"deal": CARDS.packed(), "moves": [1]},
        *(
            {"deal": CARDS._replace(**change).packed(), "moves": ""}
            for change in (
                {"opponents": [Opponent(-1)]},
                {"opponents": [Opponent(None)]},
                {"opponents": []},
                {"length": "long"},
                {"seed": None},
                {"seed": "7"},
            )
        ),
    ],
)
def test_what_is_no_saved_game_is_not_resumed(saved):
    assert Position.resumed(saved) is None
