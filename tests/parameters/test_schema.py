import numpy as np
import pytest

from memetics import InputError, Parameters
from memetics.parameters.catalogue import catalogue
from memetics.parameters.fields import Fields
from memetics.parameters.starts import head_counts
from memetics.parameters.versions import DEFAULTS, DYNAMICS

BLUFFER = "edge/bluff/believe"


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"rivalry_kinn": 0.2}, "no parameter 'rivalry_kinn'. Did you mean 'rivalry_kin'"),
        ({"start": "edge/blufff/believe"}, "start: There is no Faspeel meme 'blufff'.*Did you mean 'bluff'"),
        ({"start": "edge/bluff"}, "no meme for trust"),
        ({"start": "edge/share/bluff/once"}, "two memes for aim"),
        ({"start": "incurious/steady/help"}, "is a Fysigunkus strategy, and the game is Faspeel"),
        ({"start": f"0.5:{BLUFFER},0.3:random"}, "add up to 0.8"),
        ({"start": f"{BLUFFER},random"}, "add up to 2"),
        ({"start": f"-1:{BLUFFER},2:random"}, "'-1'.*is not a share"),
        ({"start": f"0,5:{BLUFFER},0,5:random"}, "Write shares like 0.25"),
        ({"pool": "gaurd"}, "Did you mean 'guard'"),
        ({"pool": "-straight,-crossed"}, "No meme is left for code"),
        ({"game": "faspel"}, "Did you mean 'faspeel'"),
        ({"graph": "smallworld"}, "Did you mean 'small-world'"),
        ({"rule": "fermy"}, "rule cannot be 'fermy'. Did you mean 'fermi'"),
        ({"mutation": float("nan")}, "mutation must be a finite number"),
        ({"mutation": "0,5"}, "mutation must be a number, written like 0.25"),
        ({"selection": "inf"}, "selection must be a finite number"),
        ({"rivalry": 2}, "^rivalry must be at most 1, not '2'"),
        ({"agents": -5}, "agents must be at least 2"),
        ({"agents": 10**7}, "agents must be at most 2,000,000"),
        ({"agents": 10.5}, "agents must be a whole number"),
        ({"agents": True}, "agents must be a number"),
        ({"seed": 2**53}, "seed must be at most"),
        ({"luck": "maybe"}, "luck must be on or off"),
        ({"matrix": "1,2,3"}, "matrix must be four numbers"),
        ({"matrix": "1,2,3,nan"}, "matrix must be a finite number"),
        ({"names": "One"}, "names must be two different names"),
        ({"agents": 10, "degree": 20}, "degree"),
        ({"split": 0.1, "mixing": 0.9}, "mixing"),
        ({"graph": "complete", "agents": 10**6}, "ties"),
        ({"events": "600:rivalry=0.2"}, "step 600: The run ends at step 500"),
        ({"events": "5:agents=20"}, "agents cannot change in mid-run"),
        ({"events": "5:start=random"}, "start cannot change in mid-run"),
        ({"events": "5:rivalri=0.1"}, "Did you mean 'rivalry'"),
        ({"events": "5:mutation=7"}, "step 5: mutation must be at most 1"),
        ({"events": f"5:plant={BLUFFER}:count=401"}, "401 agents, and there are only 400"),
        ({"events": f"5:plant={BLUFFER}:count=201:society=b"}, "society b has only 200"),
        ({"events": f"5:plant={BLUFFER}:agents=400"}, "no agent 400"),
        ({"events": f"5:plant={BLUFFER}"}, "Say in whom"),
        ({"events": f"5:plant={BLUFFER}:count=2:where=hub"}, "Did you mean 'hubs'"),
        ({"events": [{"step": 1, "plnt": BLUFFER}]}, "Event 1: .*Did you mean 'plant'"),
        ({"events": f"5:plant={BLUFFER}:count=2:where=border", "split": 1}, "no border"),
    ],
)
def test_bad_values_get_one_message(values, message):
    with pytest.raises(InputError, match=message):
        Parameters(**values)


def test_values_may_be_typed_in_many_ways():
    typed = Parameters(
        **{"Rivalry-Kin": " 0.25 ", "agents": np.int64(100), "luck": "OFF", "rule": "Death_Birth"},
        start="10%: Believe / Edge / Bluff , 90%:share/honest/believe/straight",
        graph="Small World",
        degree="6",
    )
    start = f"0.1:{BLUFFER},0.9:share/honest/believe"
    assert typed == Parameters(rivalry_kin=0.25, agents=100, luck=False, rule="death-birth", start=start)


def test_every_parameter_has_help_and_a_default_in_the_table():
    assert DEFAULTS[DYNAMICS].keys() == Fields.model_fields.keys()
    for entry in catalogue().values():
        assert entry.help.endswith(".")
        has_range = entry.lowest is not None and entry.highest is not None
        assert has_range + bool(entry.only_numbers) == (entry.kind in ("whole", "real"))


def test_a_shorthand_yields_to_the_parameter_itself_but_not_to_an_earlier_layer():
    parameters = Parameters(rivalry=0.1, rivalry_stranger=0.5, rivalry_kin_b=0.3)
    assert [parameters.for_society("rivalry_kin", side) for side in (0, 1)] == [0.1, 0.3]
    assert parameters.rivalry_stranger == 0.5
    assert parameters.changed(rivalry=0.2) == Parameters(rivalry=0.2)


@pytest.mark.parametrize(
    ("setting", "ignored"),
    [
        ({"split": 1}, {"mixing": 0.3}),
        ({"split": 1}, {"start_b": BLUFFER}),
        ({"graph": "complete"}, {"mixing": 0.3}),
        ({"graph": "ring"}, {"rewiring": 0.3}),
        ({"graph": "karate"}, {"agents": 50}),
        ({"game": "matrix"}, {"rivalry": 0.3}),
        ({"game": "fysigunkus"}, {"shunning": 0.3}),
        ({}, {"table": 4}),
        ({}, {"self_play": True}),
        ({"rule": "best"}, {"selection": 3}),
        ({"luck": False}, {"rounds": 3}),
    ],
)
def test_what_does_not_apply_gets_a_notice_and_is_left_out(setting, ignored):
    parameters = Parameters(**setting, **ignored)
    (notice,) = parameters.notices()
    assert notice.startswith(f"{next(iter(ignored))} does not apply")
    assert parameters.differences() == Parameters(**setting).differences()
    assert not Parameters(**setting).notices()


def test_an_event_can_make_a_parameter_apply():
    parameters = Parameters(rule="best", selection=3, events="10:rule=fermi")
    assert not parameters.notices()
    assert (parameters.at(9).rule, parameters.at(10).rule, parameters.effective().selection) == (
        "best",
        "fermi",
        3,
    )


def test_events_read_alike_from_text_json_and_tables():
    tables = [
        {"step": 9, "plant": BLUFFER, "count": 3, "zealots": True},
        {"step": 2, "set": {"rivalry": 0.2}},
    ]
    text = f"9:plant={BLUFFER}:count=3:zealots; 2:rivalry=0.2"
    json = '[{"step": 2, "set": {"rivalry": 0.2}}, {"step": 9, "plant": "%s", "count": 3, "zealots": true}]'
    assert Parameters(events=tables) == Parameters(events=text) == Parameters(events=json % BLUFFER)


def test_with_both_games_a_start_sets_the_game_whose_memes_it_names():
    stated = Parameters(game="both", start="curious/rush/mind").stated()
    assert stated["start"] == "share/honest/believe,curious/rush/mind"
    mixes = Parameters(game="both", start=f"random,{BLUFFER}").mixes()
    assert [part.kin >= 0 for (part,) in mixes.values()] == [True, False]


def test_a_pool_keeps_drops_and_adds_memes():
    assert Parameters(pool="-guard").pool == "share,edge,spoil"
    assert Parameters(pool=["spoil", "share"]).stated()["pool"].startswith("spoil,share,honest,bluff,babble")
    assert "bury" not in Parameters(game="fysigunkus").stated()["pool"]
    assert "bury" in Parameters(game="fysigunkus", pool="+bury").stated()["pool"]


def test_mixes_are_counted_by_largest_remainder():
    mix = Parameters(start=f"0.26:{BLUFFER},0.37:spoil/bluff/once,0.37:guard/bluff/once").mixes()[0]
    assert head_counts(mix, 10) == (2, 4, 4)
    assert head_counts(mix, 4) == (1, 2, 1)
