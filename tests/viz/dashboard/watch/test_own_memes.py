"""Writing a meme on Watch, as far as it needs no browser."""

import numpy as np
import pytest

from memetics.core.errors import InputError
from memetics.engines.timeline import Timeline
from memetics.games.language.definitions import define
from memetics.parameters.events import read_events
from memetics.parameters.schema import Parameters
from memetics.runs import editing
from memetics.runs.editing import Opening
from memetics.viz.dashboard.address import read_address, write_address
from memetics.viz.dashboard.play.position import Deal
from memetics.viz.dashboard.play.settings import new_deal
from memetics.viz.dashboard.session import Arrival, Session
from memetics.viz.dashboard.watch.draft import read_draft
from memetics.viz.dashboard.watch.state import Watching
from memetics.viz.dashboard.watch.words import events_as_listed
from memetics.viz.dashboard.watch.writing import Writing
from memetics.viz.drawing.description import describe
from memetics.viz.glossary import glossary
from memetics.viz.palette import meme_colour

LATE = "lie when I have 2, otherwise truth"
SMALL = {"seed": 1, "agents": 40, "steps": 20, "target": 3, "mutation": 0.3}


def session_at(step, interventions=None, **values):
    session = Session(Opening(Parameters(**SMALL | values), step, interventions=read_events(interventions)))
    session.arrive(Arrival("/", "", "", {}, []))
    return session


def plant(session, name, text=LATE):
    writing = session.keep(Writing)
    writing.edit(None, {"edit": 1, "name": name, "text": text})
    writing.plant()
    return writing


def story(timeline, steps):
    """Everyone's strategies in words, and payoffs, at each step."""
    told = []
    for step in range(steps):
        timeline.seek(step)
        state, game = timeline.simulation.state, timeline.simulation.games[0]
        told.append(([*map(game.write, state.memes.reshape(-1).tolist())], state.payoff.tolist()))
    return told


def pools(session, name):
    return [step for step in range(21) if name in editing.pool_of(session.timeline.plan.at(step))]


@pytest.mark.parametrize(
    ("values", "did"),
    [
        ({}, None),
        (
            {
                "start": "random",
                "pool": "-guard",
                "events": "2:pool=share,spoil;4:pool=;15:pool=honest,bluff",
            },
            None,
        ),
        ({"memes": "zed=promise when chance 50%, otherwise truth", "start": "random"}, "3:pool=-babble"),
        ({"audiences": "one", "shunning": 0.5}, "3:plant=random:count=20"),
        ({"game": "both", "memes": "abe=pass"}, None),
    ],
)
def test_a_plant_leaves_the_past_as_it_was_and_the_address_holds_it(values, did):
    session = session_at(8, did, **values)
    before = session.timeline
    plant(session, "late")
    after, game = session.timeline, session.simulation.games[0]
    assert session.message.value is None and after.step == 8
    holds = [["late" in game.write(each) for each in row] for row in after.simulation.state.memes[:, 0]]
    assert np.sum(holds, axis=0).min() >= 2
    assert pools(session, "late") == [*range(8, 21)]
    opened = read_address(write_address(after, None))
    again = Timeline(opened.parameters, opened.interventions)
    again.seek(opened.step)
    assert (opened.notices, again.plan, again.simulation.digest) == ((), after.plan, after.simulation.digest)
    assert story(after, 8) == story(before, 8)


def test_a_meme_for_cards_leaves_the_past_as_it_was():
    session = session_at(4, game="fysigunkus", hand=7, memes="zed=buy when chance 50%, otherwise pass")
    before = session.timeline
    plant(session, "abel", "buy when useful and not ahead, otherwise pass")
    assert session.timeline.plan.events[-1].plant.startswith("abel/")
    assert story(session.timeline, 4) == story(before, 4)


def test_a_past_that_does_change_is_told():
    values = {"rule": "conform", "start": "random", "memes": "zed=lie;yon=babble", "agents": 200}
    session = session_at(8, **values)
    plant(session, "abel")
    assert session.message.value.text.startswith("This has changed the run's past, from step 1.")


def test_one_undo_takes_back_a_plant_with_its_place_in_the_pool_and_reset_keeps_the_meme():
    session = session_at(8)
    untouched, watching = session.timeline, session.keep(Watching)
    watching.edit({"mutation": "0.1"})
    plant(session, "late")
    assert watching.edits == {"mutation": "0.1"}
    assert events_as_listed(session.timeline.plan, session.simulation.names) == [
        "Step 8: “late” joins the pool.",
        f"Step 8: plant {session.timeline.interventions[1].plant} in 2 agents in a cluster.",
    ]
    session.timeline.seek(12)
    plant(session, "abel", "babble when ahead, otherwise truth")
    watching.undo(session.timeline.interventions[1])
    assert (session.timeline.step, pools(session, "late"), pools(session, "abel")) == (
        8,
        [],
        [*range(12, 21)],
    )
    assert story(session.timeline, 12) == story(untouched, 12)
    watching.reset()
    assert [meme.name for meme in session.simulation.games[0].own_memes] == ["abel", "late"]
    assert not session.timeline.plan.events and pools(session, "abel") == []


def test_a_meme_can_be_let_in_from_the_start_and_removed_without_a_trace():
    session = session_at(8, "2:rivalry=0.2", pool="-guard")
    plan = session.timeline.plan
    writing = plant(session, "late")
    writing.remove("late")
    assert (session.timeline.plan, session.timeline.step) == (plan, 8)
    writing.plant()
    writing.start_with("late")
    assert (pools(session, "late"), session.timeline.step) == ([*range(21)], 0)
    assert [bool(event.plant) for event in session.timeline.plan.events] == [False, True]


def test_a_meme_that_the_run_starts_with_is_not_removed():
    run = Opening(Parameters(memes={"late": LATE}, start_b="edge/late/once"))
    with pytest.raises(InputError, match="starts with 'late'"):
        editing.without_meme(run, "late")
    assert editing.with_meme(run, define("late", LATE)) == run


def test_a_changed_rule_is_a_new_meme_and_a_copy_gets_a_free_name():
    writing = plant(session_at(0), "late")
    writing.edit(None, {"edit": 2, "name": "late", "text": "lie"})
    assert (writing.name, writing.reading.fault) == ("late2", "")
    writing.edit(None, {"edit": 3, "name": "late", "text": "lie"})
    assert writing.reading.fault.startswith("Your meme 'late' has another rule.")
    writing.edit(None, {"edit": 4, "name": "x", "text": "lie wen"})
    assert (str(writing.last_rule), writing.reading.meme) == ("lie", None)
    writing.copy("guard")
    assert (writing.name, writing.text) == ("my_guard", "clash when behind, otherwise match")
    assert writing.reading.notices == ("This is the rule of “guard”.",)


@pytest.mark.parametrize(
    ("name", "text", "values", "told"),
    [
        ("x", "lie when behnd, otherwise truth", {}, "Did you mean 'behind'?"),
        ("edge", "lie", {}, "is taken by a meme of Faspeel"),
        ("seed", "lie", {}, "is taken by a parameter"),
        (" ", "lie", {}, "Give it a name"),
        ("x", "lie" * 300, {}, "at most 600 characters"),
        ("x", "lie when wronged, otherwise truth", {"events": "5:luck=off"}, "remembers who misled whom"),
        ("x", "lie when I have 3, otherwise truth", {"target": 3}, "can never hold"),
    ],
)
def test_a_mistake_or_an_idle_clause_is_told(name, text, values, told):
    reading = read_draft(name, text, Parameters(**values))
    assert told in (reading.fault or reading.notices[0]) and (reading.meme is None) == bool(reading.fault)


def test_another_game_leaves_own_memes_behind_and_says_so():
    session = session_at(0, memes={"late": LATE})
    watching = session.keep(Watching)
    watching.edit({"game": "matrix"})
    watching.reset()
    assert session.timeline.start.memes is None and "“late”" in session.message.value.text


def test_twelve_rivals_have_twelve_colours_and_longer_names_move_none():
    names, known = [f"m{'x' * length}" for length in range(12)], {}
    for count in range(1, 13):
        game = Parameters(memes=dict.fromkeys(names[:count], "doubt")).games[0]
        colours = {name: meme_colour(game, name) for name in game.loci[2].names}
        assert known.items() <= colours.items() and len(set(colours.values())) == 5 + count
        known = colours


def test_a_dealt_game_of_cards_keeps_its_house_rules():
    deal = new_deal({}, session_at(0, game="fysigunkus", prices="1,1,2").simulation)
    assert Deal.unpacked(deal.packed()).game.house.prices == (1, 1, 2)


def test_the_stage_the_glossary_and_a_dealt_game_follow_the_run():
    simulation = session_at(0, memes={"late": LATE}, audiences="one").simulation
    described, game = describe(simulation), simulation.games[0]
    assert not described["hasAudiences"] and "ends at 3 points" in described["games"][0]["houseRules"]
    assert described["games"][0]["charts"][0]["note"] == "both reach 3"
    assert [meme["rule"] for meme in described["games"][0]["loci"][1]["memes"]][1::2] == ["promise", LATE]
    assert glossary([game])["guard"].endswith("Its rule is “clash when behind, otherwise match”.")
    deal = new_deal({"against": "chosen", "faspeel_signal": "late"}, simulation)
    assert deal.game is game and game.write(deal.opponents[0].strategy) == "share/late/believe"
    assert Deal.unpacked(deal.packed()) == deal
