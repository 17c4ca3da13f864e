"""The parts of Watch that need no browser."""

import re
import socket
from itertools import combinations

import networkx as nx
import numpy as np
import pytest

from memetics.core.errors import InputError
from memetics.engines.population import build_graph
from memetics.engines.simulation import Simulation
from memetics.games import built_in_games
from memetics.parameters.catalogue import catalogue
from memetics.parameters.presets import SCENARIOS
from memetics.parameters.schema import Parameters
from memetics.runs.other_seeds import OtherSeeds
from memetics.runs.simulate import simulate
from memetics.viz.dashboard.opening import from_scenario, scenario_of
from memetics.viz.dashboard.watch.headline import headline
from memetics.viz.dashboard.watch.settings import controls, edited
from memetics.viz.glossary import glossary
from memetics.viz.layout import positions
from memetics.viz.palette import meme_colour


def lightness(colour):
    channels = np.array([int(colour[i : i + 2], 16) for i in (1, 3, 5)]) / 255
    return 116 * (((channels + 0.055) / 1.055) ** 2.4 @ (0.2126, 0.7152, 0.0722)) ** (1 / 3) - 16


@pytest.mark.parametrize("game", built_in_games(), ids=lambda game: game.name)
def test_memes_differ_in_grey_and_every_term_has_a_sentence(game):
    terms = glossary([game])
    for locus in game.loci:
        greys = [lightness(meme_colour(game, name)) for name in locus.names]
        assert min(abs(one - other) for one, other in combinations(greys, 2)) > 9
        assert all(meme.habit in terms[meme.name] for meme in locus.memes)
    assert all(measure.meaning in terms[measure.name] for measure in game.measures)
    assert catalogue().keys() <= terms.keys()


@pytest.mark.parametrize("graph", ["small-world", "ring", "lattice", "scale-free", "random", "karate"])
def test_societies_lie_apart_and_neighbours_near(graph):
    parameters = Parameters(seed=1, graph=graph)
    social = build_graph(parameters)
    places, society = positions(social, parameters), social.society
    assert places.dtype == np.float32 and places.min() >= 0 and places.max() <= 1
    assert len(np.unique(places, axis=0)) == social.agents
    assert places[society == 0, 0].max() < places[society == 1, 0].min()
    ties, island = social.ties[(society[social.ties] == 0).all(axis=1)], places[society == 0]
    tied = np.linalg.norm(places[ties[:, 0]] - places[ties[:, 1]], axis=1).mean()
    assert tied < 0.85 * np.linalg.norm(island[:, None] - island, axis=2).mean()
    assert (positions(social, parameters) == places).all()


@pytest.mark.parametrize("graph", [nx.path_graph(2), nx.star_graph(610), nx.empty_graph(610)], ids=len)
def test_odd_graphs_have_finite_places(graph):
    graph.add_edge(0, 1)
    parameters = Parameters(seed=1, graph=graph).loaded()
    assert np.isfinite(positions(build_graph(parameters), parameters)).all()


@pytest.mark.parametrize("name", SCENARIOS)
def test_every_scenario_is_fit_to_watch_and_is_recognised(name):
    parameters = from_scenario(name).parameters
    assert (scenario_of(parameters).name, parameters.seed) == (name, SCENARIOS[name].seed)


def test_every_parameter_that_names_no_file_has_a_control_that_reads_back():
    parameters = Parameters(seed=5, luck=False, rivalry_kin_a=0.1)
    fields = controls(parameters, {}, ("Owls", "Larks"))
    wanted = {name for name, entry in catalogue().items() if not entry.sets}
    assert {field.name for field in fields} == wanted - {
        "nodes",
        "society_attr",
        "societies",
        "columns",
        "read_as",
        "memes",
        "events",
    }
    words = {field.label: field.help for field in fields}
    assert words["Rivalry across (Larks)"] == "The rivalry of Larks with Owls."
    assert not re.search(r"ociet\w+ [ab]\b|_| [ab]\.", str(words))
    assert Parameters(**{field.name: field.value for field in fields}) == parameters


@pytest.mark.parametrize("name", ["graph", "nodes"])
def test_no_typed_value_names_a_file(name, tmp_path):
    (path := tmp_path / "ties.txt").write_text("a b\nb c\n", encoding="utf-8")
    with pytest.raises(InputError, match="There is no"):
        edited(Parameters(seed=1), {name: str(path)})


def test_another_game_leaves_the_old_game_s_memes_behind():
    assert edited(Parameters(seed=1, start="edge/bluff/believe"), {"game": "matrix"}).start is None


def test_the_headline_names_the_meme_that_spreads_with_its_true_share():
    events = "5:plant=share/bluff/believe:count=30:zealots"
    simulation = simulate(Parameters(seed=1, agents=60, steps=5, mutation=0, events=events))
    title, detail, meme = headline(simulation)
    assert title.startswith("“bluff” is spreading") and "from 0% to 50% in 5 steps" in detail
    assert meme == (1, 0, pytest.approx(0.5))
    state = simulation.state
    borders = [(i, j) for tie in state.ties for i, j in (tie, tie[::-1]) if state.zealot[i] > state.zealot[j]]
    holders, others = state.payoff[np.array(borders)].mean(axis=0)
    assert f"holders earn {holders:.2f} and their other neighbours {others:.2f}" in detail
    calm = headline(simulate(Parameters(seed=1, agents=60, steps=5, mutation=0)))
    assert calm.title == "Cooperation is steady at 100%."


def headline_of(monkeypatch, memes, measures):
    """The headline of 20 steps in which only these shares move, in straight lines through their values."""
    simulation = simulate(Parameters(seed=1, agents=20, steps=20, mutation=0))
    shares, series = simulation.history.meme_shares(0).copy(), dict(simulation.history.measures(0))

    def line(values):
        return np.interp(range(21), np.linspace(0, 20, len(values)), values)

    for meme, values in memes.items():
        shares[..., list(simulation.games[0].places).index(meme)] = line(values)[:, None, None]
    series |= {name: line(values) for name, values in measures.items()}
    monkeypatch.setattr(simulation.history, "meme_shares", lambda start: shares[start:])
    monkeypatch.setattr(simulation.history, "measures", lambda start, only: series)
    return headline(simulation)


@pytest.mark.parametrize(("bluff", "named"), [((0.2, 0.9, 0.7), "edge"), ((0.2, 0.5, 0.7), "bluff")])
def test_the_headline_does_not_call_a_meme_spreading_once_it_recedes(monkeypatch, bluff, named):
    found = headline_of(monkeypatch, {"bluff": bluff, "edge": (0.1, 0.3)}, {})
    assert found.title.startswith(f"“{named}” is spreading")


@pytest.mark.parametrize(("deception", "verb"), [((0.1, 0.7, 0.4), "fallen"), ((0.1, 0.3, 0.4), "risen")])
def test_the_headline_follows_a_measure_that_has_turned_back(monkeypatch, deception, verb):
    assert headline_of(monkeypatch, {}, {"deception": deception}).title == f"Deception has {verb} to 40%."


def test_other_seeds_give_the_band_and_the_count_of_twenty_plain_runs():
    baseline = Parameters(seed=1, agents=40, steps=4, start="random")
    plan = baseline.changed(rivalry=0)
    seeds = OtherSeeds(plan, 4, baseline)
    seeds.worker.join()
    ours, theirs = (
        np.array(
            [simulate(run.changed(seed=seed)).history.measures()["cooperation"] for seed in range(2, 22)]
        )
        for run in (plan, baseline)
    )
    assert seeds.band["cooperation"] == pytest.approx(np.percentile(ours, (10, 90), axis=0))
    higher = (ours[:, -1] > theirs[:, -1]).sum()
    assert f"higher than in the other on {higher} of the 20" in seeds.verdict("the other")


def test_other_seeds_judge_only_the_steps_after_an_intervention():
    baseline = Parameters(seed=1, agents=20, steps=20)
    seeds = OtherSeeds(baseline.changed(events="20:plant=spoil/bluff/believe:count=10:zealots"), 20, baseline)
    seeds.worker.join()
    assert seeds.verdict("the other").startswith("Over steps 21 to 22,")
    assert "lower on 20" in seeds.verdict("the other")


def test_the_headline_says_what_may_carry_a_meme_that_does_not_pay():
    simulation, endings = Simulation(from_scenario("fall-and-recovery").parameters), set()
    for _ in range(200):
        simulation.advance()
        if found := re.search(
            r"earn (\S+) and their other neighbours (\d\.\d\d)(.*)", headline(simulation).detail
        ):
            assert (found[3] == ".") == (float(found[1]) > float(found[2]))
            endings.add(found[3][:18])
    assert endings == {".", ": it may be riding", ": it may have paid"}


def test_a_steady_headline_tells_of_deception_too(monkeypatch):
    title = headline_of(monkeypatch, {}, {"deception": (0.125, 0.125)}).title
    assert title == "Cooperation is steady at 100%, with deception at 13%."


def test_other_seeds_stop_when_told_and_refuse_what_is_too_long():
    seeds = OtherSeeds(Parameters(seed=1), 5000)
    seeds.stop()
    seeds.worker.join()
    assert not seeds.band
    with pytest.raises(InputError, match="too long"):
        OtherSeeds(Parameters(seed=1, agents=50_000), 500)


def test_a_busy_port_gets_a_message(cli):
    with socket.create_server(("localhost", 0)) as taken:
        outcome = cli("dashboard", "--no-open", "--port", taken.getsockname()[1])
    assert outcome.code == 2 and re.match(r"memetics: Port \d+ is in use", outcome.err)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["fall-and-recovry"], "Did you mean 'fall-and-recovery'"),
        (["--agents", "1000000"], "a live page takes 100,000 at most"),
        (["--steps", "20000"], "a live page takes 10,000 at most"),
        (["--rounds", "10000"], "too slow for a live page"),
        (["--graph", "complete", "--agents", "5000"], "too large for a live page"),
        (["memetics:v=1&seed=1&agents=50000&steps=9000&digest=000000000000"], "too long for a live page"),
    ],
)
def test_the_command_refuses_before_it_serves(cli, arguments, message):
    outcome = cli("dashboard", "--no-open", *arguments)
    assert outcome.code == 2 and message in outcome.err
