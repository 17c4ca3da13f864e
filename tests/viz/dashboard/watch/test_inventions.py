"""Invented memes in the dashboard, as far as they need no browser."""

from collections import Counter

import numpy as np
import pytest

import memetics
from memetics.engines.simulation import Simulation
from memetics.games.faspeel.tables import exact_pair
from memetics.games.language.definitions import define
from memetics.parameters.schema import Parameters
from memetics.runs.editing import first_difference
from memetics.viz.dashboard.play.position import Deal, Position
from memetics.viz.dashboard.play.settings import new_deal
from memetics.viz.dashboard.watch.headline import headline
from memetics.viz.dashboard.watch.inventions import InventionFeed
from memetics.viz.dashboard.watch.news import announcement, difference
from memetics.viz.dashboard.watch.state import INTERVENE, Watching
from memetics.viz.dashboard.watch.words import gains_in_words
from memetics.viz.dashboard.watch.writing import Writing
from memetics.viz.drawing.description import MOST_SHOWN
from tests.viz.dashboard.watch.test_own_memes import SMALL, plant, session_at

SLY = "lie when ahead, otherwise promise"


def name_of(rule):
    return Parameters(invention=1, **SMALL).games[0].lexicon.meme_like(define("x", rule).rule).name


def planted(count=40, **values):
    """A run in which nothing happens, until SLY is planted at step 2."""
    event = f"2:plant=share/{name_of(SLY)}/believe:count={count}"
    simulation = Simulation(Parameters(**SMALL | {"mutation": 0, "events": event} | values))
    simulation.advance(2)
    return simulation


@pytest.mark.parametrize(
    ("child", "words"),
    [
        ("lie when ahead, otherwise truth", "and has “otherwise truth” instead of “otherwise promise”"),
        (f"truth when misled, {SLY}", "and adds “truth when misled”"),
        ("promise", "and drops “lie when ahead”"),
        ("lie when behind, otherwise promise", "and has “lie when behind” instead of “lie when ahead”"),
        ("promise when behind, otherwise lie", f"whose rule is “{SLY}”"),
    ],
)
def test_a_rule_is_told_apart_from_its_parent(child, words):
    assert difference(define("x", SLY).rule, define("x", child).rule) == words


def test_a_parent_of_one_word_is_told_by_what_it_does():
    assert (
        difference(define("x", "truth").rule, define("x", "lie").rule) == "which always shows its true Secret"
    )


def test_a_planted_invention_is_named_in_the_news_and_the_headline():
    simulation, name = planted(), name_of(SLY)
    title, detail = announcement(*simulation.history.invented.inventions(), simulation)
    assert title == "took hold with kin at step 2."
    assert detail == f"It {define('x', SLY).rule.plainly}. It was planted."
    told = headline(simulation)
    assert told.title.startswith(f"“{name}” is spreading") and "from 0% to 100%" in told.detail
    simulation.advance(25)
    assert f"All agents play share/{name}/believe" in headline(simulation).detail
    held = simulation.strategies[0]
    calmer = np.full_like(held, simulation.games[0].read(f"spoil/{name}/believe"))
    assert gains_in_words(simulation.games, held, calmer) == "“spoil”"


def test_the_most_held_are_shown_and_alike_however_a_step_is_reached():
    simulation = Simulation(Parameters(**SMALL | {"invention": 1, "mutation": 1, "start": "random"}))
    game, feed, known, rows, were_cut = simulation.games[0], InventionFeed(), [], [], False
    for step in range(40):
        simulation.advance(int(step > 0))
        told, holdings = feed.rows(simulation, step)
        known += [each["name"] for each in told["newMemes"]]
        rows += holdings.tolist()
        held = Counter(game.memes_of(each)[1].name for each in simulation.strategies[:, 0, 0].tolist())
        counts = sorted((count for name, count in held.items() if name in known), reverse=True)
        shown = Counter()
        for _, meme, _, audience, holders in holdings.tolist():
            if not audience and game.place_of(known[meme])[0] == 1:
                shown[known[meme]] += holders
        assert sorted(shown.values(), reverse=True) == counts[:MOST_SHOWN]
        assert all(held[name] == count for name, count in shown.items())
        were_cut |= len(counts) > MOST_SHOWN
    assert were_cut
    told, holdings = InventionFeed().rows(simulation, 0)
    assert [each["name"] for each in told["newMemes"]] == known and holdings.tolist() == rows
    again = feed.rows(simulation, 30)[0]["news"]
    assert again == [each for each in told["news"] if each["step"] >= 30]


def test_a_plant_is_shown_before_it_takes_hold():
    told, holdings = InventionFeed().rows(planted(count=1), 0)
    assert [each["name"] for each in told["newMemes"]] == [name_of(SLY)] and not told["news"]
    assert holdings[:, [0, 4]].tolist() == [[2, 1], [2, 1]]


def test_an_inventable_rule_is_planted_under_its_name_and_leaves_the_past():
    session, name = session_at(8, invention=1), name_of(SLY)
    before, untouched = session.simulation.history.digest(7), session.simulation.copy()
    writing = plant(session, "mine", "promise when not ahead, otherwise lie")
    assert name in writing.reading.notices[-1]
    assert f"/{name}/" in session.timeline.interventions[0].plant and not session.timeline.plan.memes
    assert session.simulation.history.digest(7) == before
    writing.copy(name)
    assert (writing.name, writing.text) == (name, SLY)
    plant(session, name, "lie when ahead and misled, lie when I have 2 and behind, otherwise truth")
    assert session.timeline.plan.memes.startswith("mine=")
    assert first_difference(untouched, session.simulation) is None
    session.keep(Writing).remove("mine")
    assert len(session.timeline.interventions) == 1


def test_invention_begins_from_the_settings_in_mid_run():
    session = session_at(5)
    watching, before = session.keep(Watching), session.simulation.history.digest(4)
    watching.edit({"invention": "0.5", "agents": "50"})
    assert not watching.can_change_now
    watching.edit({"agents": "40"})
    assert watching.can_change_now
    watching.change_now()
    assert (session.simulation.in_force.invention, watching.edits, watching.panel) == (0.5, {}, INTERVENE)
    assert session.simulation.history.digest(4) == before


def test_a_game_against_an_invented_meme_outlasts_a_reload():
    simulation = planted()
    deal = new_deal({"against": "agent"}, simulation)
    again = Deal.unpacked(Position.first(deal).saved()["deal"])
    assert again.game.write(again.opponents[0].strategy) == f"share/{name_of(SLY)}/believe"
    assert not new_deal({"against": "hard"}, simulation).game.invents


@pytest.mark.slow
@pytest.mark.parametrize("is_invented", [True, False])
def test_prospects_are_against_the_invented_memes_that_are_held(is_invented):
    simulation, sly = planted(rivalry=0), name_of(SLY)
    game, lie = simulation.games[0], name_of("lie when misled, otherwise truth")
    found = memetics.prospects(simulation, "lie when misled, otherwise truth", lie if is_invented else "mine")
    payoffs = {row.meme: row.payoff for row in found.rows}
    assert payoffs.keys() == {*game.listed.loci[1].names, sly, found.meme}
    for row, meme in ((found.meme, lie), (sly, sly), ("honest", "honest")):
        pair = exact_pair(game, *(game.read(f"share/{each}/believe") for each in (meme, sly)), 0.0)
        assert payoffs[row] == pytest.approx(pair["together"])
