"""Runs in which agents invent memes."""

from collections import Counter

import numpy as np
import pytest

import memetics
from memetics import InputError, Parameters, Simulation, SocietyModel
from memetics.engines.timeline import Timeline
from memetics.records.claims import evaluate
from memetics.records.queries import Slot, meme_shares, memes_held, with_inventions
from memetics.runs.simulate import simulate

BUSY = {"agents": 60, "steps": 70, "seed": 3, "mutation": 0.3, "invention": 0.8}  # longer than a block


@pytest.fixture(scope="module")
def record():
    return simulate(Parameters(**BUSY, events="20:plant=edge/always_lie/believe:count=9")).record()


def holders_by_step(record):
    """From the agents' own strategies: for each step, a count by (meme, audience)."""
    (game,) = record.parameters.games
    return [
        Counter(
            (meme.name, audience)
            for n, audience in enumerate(("kin", "stranger"))
            for strategy in snapshot.memes[:, 0, n].tolist()
            for meme in game.memes_of(strategy)
            if meme.is_invented
        )
        for snapshot in record.snapshots
    ]


def test_a_record_lists_just_those_that_held_a_twentieth_of_an_audience(record):
    steps = holders_by_step(record)
    most = [{name: max(step[name, "kin"], step[name, "stranger"]) for name, _ in step} for step in steps]
    expected = {
        name: (
            min(n for n, step in enumerate(most) if name in step),
            min(n for n, step in enumerate(most) if step.get(name, 0) >= 3),
            max(step.get(name, 0) for step in most) / 60,
        )
        for name in {name for step in most for name, holders in step.items() if holders >= 3}
    }
    assert {each.name: (each.arose, each.took_hold, each.peak) for each in record.invented} == expected
    assert len({name for step in most for name in step}) > len(expected) > 1
    for each in record.invented[:3]:
        assert evaluate(f"{each.name}/{each.peak_audience}@{each.peak_step}", record) == each.peak


def test_the_table_gathers_the_rest_as_other(record):
    (game,), shown = record.parameters.games, {each.name for each in record.invented}
    rest = [
        sum(count for (name, _), count in step.items() if name not in shown)
        for step in holders_by_step(record)
    ]
    assert np.allclose(record.memes.query("meme == 'other'").groupby("step")["share"].sum() * 30, rest)
    assert np.allclose(record.memes.groupby(["step", "society", "audience", "locus"])["share"].sum(), 1)
    slot = with_inventions(record, Slot(game, game.loci[1]), most=2)
    held = [np.bincount(memes_held(record, slot, snapshot), minlength=6) for snapshot in record.snapshots]
    assert np.allclose(meme_shares(record, slot) * 60, held)


def test_a_parent_is_the_meme_that_was_edited():
    values = {"selection": 0, "mutation": 1, "invention": 1, "start": "guard/bluff/once"}
    invented = simulate(Parameters(agents=20, steps=1, seed=1, **values)).record().invented
    parents = {"aim": "guard", "signal": "bluff", "trust": "once"}
    assert invented and all(each.ancestors == (parents[each.locus],) for each in invented)


def test_a_saved_record_and_a_token_repeat_the_run(record, tmp_path):
    memetics.Run(record).save(tmp_path / "run")
    for again in (memetics.load(tmp_path / "run").record, memetics.run(record.token).record):
        assert (again.digest, again.invented) == (record.digest, record.invented)
        assert again.memes.equals(record.memes)
        assert all(
            np.array_equal(a.memes, b.memes) for a, b in zip(again.snapshots, record.snapshots, strict=True)
        )


def test_a_rewind_and_an_intervention_give_the_planned_run(record):
    timeline = Timeline(Parameters(**BUSY))
    timeline.seek(40)
    timeline.seek(20)
    timeline.intervene(plant="edge/always_lie/believe", count=9)
    timeline.seek(70)
    again = timeline.simulation.record()
    assert (again.token, again.invented) == (record.token, record.invented)


def test_invention_that_begins_later_leaves_the_past_alone():
    values = BUSY | {"invention": 0, "steps": 12}
    planned, without = (
        Simulation(Parameters(**values, events="6:invention=1")),
        Simulation(Parameters(**values)),
    )
    for simulation in (planned, without):
        simulation.advance(5)
    assert planned.token == without.token
    assert planned.record().memes.equals(without.record().memes)
    with pytest.raises(InputError, match="Plan the event from the start"):
        without.intervene(set={"invention": 1})
    timeline = Timeline(Parameters(**values))
    timeline.seek(6)
    timeline.intervene(set={"invention": 1})
    timeline.seek(12)
    planned.advance(7)
    assert timeline.simulation.token == planned.token and planned.history.invented.lived


def test_an_event_that_sets_invention_to_nought_does_not_turn_it_on():
    assert not Parameters(events="2:invention=0", luck=False).games[0].invents


def test_conditions_without_invention_are_ignored():
    parameters = Parameters(agents=20, steps=3, seed=1, conditions="misled")
    assert "no invention" in parameters.notices()[0]
    assert simulate(parameters).token == simulate(parameters.changed(conditions=None)).token


def test_an_edit_never_gives_a_meme_that_the_pool_leaves_out():
    values = BUSY | {"steps": 30, "mutation": 1, "memes": "always_lie=lie"}
    for pool, is_held in (("-always_lie,-bluff", False), (None, True)):
        record = simulate(Parameters(**values, pool=pool).changed(invention=1)).record()
        assert all((evaluate(f"{name}@peak", record) > 0) == is_held for name in ("always_lie", "bluff"))


def test_conformists_tell_invented_memes_apart():
    start = "0.3:share/always_lie/believe,0.3:share/truth_dodo/believe,0.4:share/honest/believe"
    values = {
        "graph": "complete",
        "agents": 10,
        "split": 1,
        "rule": "conform",
        "mutation": 0,
        "steps": 1,
        "seed": 1,
    }
    for mix, winner in (
        (start, "honest"),
        (start.replace("0.3", "0.5", 1).replace("0.3", "0.1"), "always_lie"),
    ):
        assert evaluate(f"{winner}@end", simulate(Parameters(**values, start=mix)).record()) == 1


def test_a_mesa_agent_shows_and_takes_an_invented_meme():
    model = SocietyModel(agents=20, seed=1, invention=1)
    model.citizen(0).stranger = "edge/always_lie/always_walk"
    model.citizen(1).memes = model.citizen(0).memes
    assert model.citizen(1).memes == "share/honest/believe+edge/always_lie/always_walk"
