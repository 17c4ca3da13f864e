from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from matplotlib.colors import to_rgba
from matplotlib.text import Text

import memetics
from memetics.games import games_named
from memetics.records.folder import save_record
from memetics.records.queries import find_slot
from memetics.viz.figures.network import Map, graph_row
from memetics.viz.figures.page import Page
from memetics.viz.figures.runs import FIGURES, alt_text
from memetics.viz.figures.style import figure_bytes
from memetics.viz.palette import meme_colour

EVENTS = "2:rivalry=0.2;3:plant=edge/bluff/believe:count=3:zealots"


def words_in(figure):
    return " ".join(" ".join(text.get_text() for text in figure.findobj(Text)).split())


@pytest.fixture(scope="module")
def run():
    return memetics.run(seed=1, agents=40, steps=6, start="random", shunning=1, events=EVENTS)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("values", "figures"),
    [
        ({"game": "matrix", "agents": 20, "split": 0, "steps": 0}, FIGURES),
        (
            {"graph": nx.path_graph(["$a", "b$^{"]), "names": "$x^{$," + "W" * 40, "steps": 1},
            ["overview", "graph"],
        ),
    ],
    ids=["no steps in one society", "two agents with awkward names"],
)
def test_odd_runs_are_drawn(values, figures):
    run = memetics.run(seed=1, **values)
    for name in figures:
        figure = run.plot(name)
        assert figure_bytes(figure, dpi=40).startswith(b"\x89PNG")
        assert figure.tokens == (run.token,)


def test_the_measures_are_the_tables_own_numbers_with_events_marked(run):
    figure = run.plot("measures")
    (axes,) = figure.axes
    drawn = [line.get_ydata() for line in axes.lines]
    for name in ("cooperation", "deception", "truthfulness", "trust"):
        assert any(np.array_equal(values, run.steps[name]) for values in drawn)
        assert name in words_in(figure)
    assert "(both reach ten)" in words_in(figure)
    assert [segment[0, 0] for segment in axes.collections[0].get_segments()] == [2, 3]
    assert "Step 3: edge/bluff/believe planted in 3 zealots." in figure.caption


def test_both_games_are_shown_with_their_caveat():
    run = memetics.run(game="both", seed=1, agents=20, steps=2)
    figure = run.plot("measures")
    assert "near 22 together" in words_in(figure) and "both reach ten" in words_in(figure)
    assert "banked variant" in figure.caption and "banked variant" in alt_text(run.record)


def test_the_graph_shows_each_agents_meme_and_follows_shunning(run):
    record = run.record
    (panel,) = graph_row(Page(record), find_slot(record, "signal", "stranger"), record.snapshots[5:6])
    points, agents = Map(record).points, run.agents.query("step == 5")
    bluffers = agents["stranger"].str.contains("bluff").to_numpy(bool)
    np.testing.assert_array_equal(panel.agents[1].get_xydata(), points[bluffers])
    np.testing.assert_array_equal(panel.zealots.get_xydata(), points[agents["zealot"]])
    assert not np.array_equal(record.ties_at(5), record.graph.ties)
    np.testing.assert_array_equal(panel.ties.get_xydata().reshape(-1, 3, 2)[:, :2], points[record.ties_at(5)])


def test_a_large_graph_is_painted_as_pixels():
    run = memetics.run(
        game="matrix", seed=1, agents=12_000, graph="ring", steps=0, start_a="defect", start_b="cooperate"
    )
    figure = run.plot("graph")
    image = np.asarray(figure.axes[0].images[0].get_array())
    for half, meme in zip(np.array_split(image, 2, axis=1), ("defect", "cooperate"), strict=True):
        colour = np.rint(np.multiply(to_rgba(meme_colour(run.parameters.games[0], meme)), 255))
        assert (half[half[..., 3] > 0] == colour).all()
    assert "too many to draw" in figure.caption


def test_a_game_with_only_its_own_measures_is_drawn_from_its_record(tmp_path):
    (matrix,) = games_named("matrix")
    giving = memetics.Measure("giving", "gifts", "share of plays that give", "cooperations", "plays")
    game = replace(matrix, name="gifts", title="Gifts", measures=(giving,), caveat="It is a toy.")
    run = memetics.load(save_record(memetics.run(game=game, seed=1, agents=20, steps=2).record, tmp_path))
    figure = run.plot()
    assert "giving (gifts)" in words_in(figure) and "cooperation" not in words_in(figure)
    assert figure.caption == "It is a toy."
