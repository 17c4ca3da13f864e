"""The boards of a game whose strangers meet as two sides, on Watch."""

import numpy as np
import pytest
from playwright.sync_api import expect

from memetics.engines.simulation import Simulation
from memetics.engines.timeline import Timeline
from memetics.parameters.schema import Parameters
from memetics.viz.dashboard.watch import boards as boards_module
from memetics.viz.dashboard.watch.boards import Boards, PreviewFeed
from memetics.viz.dashboard.watch.description import describe
from memetics.viz.dashboard.watch.headline import headline
from memetics.viz.dashboard.watch.settings import controls, edited
from tests.viz.dashboard.driving import expect_address, expect_step, field, press, run_in_address

SMALL = Parameters(game="chess", board=4, agents=64, seed=3, start="random")


def test_the_board_is_a_choice_that_only_chess_shows():
    def board(edits):
        return next(each for each in controls(Parameters(seed=1), edits, "AB") if each.name == "board")

    shown = board({"game": "chess"})
    assert board({}).hidden and not shown.hidden and (shown.kind, shown.fold) == ("choice", "")
    assert [value for value, _ in shown.choices] == ["2", "4", "5", "6", "8"]


def test_own_memes_and_the_start_go_along_from_faspeel_to_chess():
    start = Parameters(seed=1, memes={"sly": "lie when behind, otherwise truth"}, start="edge/sly/believe")
    chess = edited(start, {"game": "chess"})
    assert (chess.memes, chess.start) == (start.memes, start.start)
    assert not edited(start, {"game": "fysigunkus"}).memes


@pytest.mark.slow
def test_peace_leads_the_charts_and_the_headline():
    run = Simulation(SMALL.changed(start="share/honest/believe", mutation=0))
    run.advance(10)
    run.intervene(plant="spoil/honest/believe", agents=list(range(64)))
    run.advance(15)
    peace = run.history.measures()["peace"]
    assert peace[-1] < peace[6:].mean()
    assert headline(run).title.startswith(f"Peace averages {int(100 * peace[6:].mean() + 0.5001)}%, and ")
    assert describe(run)["games"][0]["charts"][0]["columns"] == {"": "peace"}


@pytest.mark.slow
def test_an_agent_s_boards_are_found_or_else_counted(monkeypatch):
    boards = Boards(Simulation(SMALL), 0)
    seated = [boards.replay(board).agents for board in range(boards.count)]
    for agent in range(64):
        assert boards.of(agent) == ({n: each for n, each in enumerate(seated) if agent in each}, 0)
    monkeypatch.setattr(boards_module, "_MOST_SEATS_SEARCHED", 16)
    assert boards.of(seated[-1][0]).unfound == sum(seated[-1][0] in each for each in seated[1:])


@pytest.mark.slow
def test_the_board_in_view_waits_while_the_run_moves_and_catches_up_at_rest(monkeypatch):
    monkeypatch.setattr(boards_module, "monotonic", lambda: 0.0)
    feed = PreviewFeed(timeline := Timeline(SMALL))
    assert feed.news(0, is_moving=True)["preview"]["step"] == 0
    timeline.seek(2)
    assert not feed.news(0, is_moving=True)
    assert feed.news(0, is_moving=False)["preview"]["step"] == 2
    assert not feed.news(0, is_moving=False)
    timeline.intervene(set={"slip": 0.5})
    assert feed.news(0, is_moving=False)


@pytest.mark.slow
def test_a_board_is_clicked_in_play_replayed_opened_and_pointed_at(visit):
    liars = "memes=liar%3Dlie&start=share/liar/believe"
    page = visit(f"?v=1&game=chess&board=4&agents=64&seed=3&{liars}&mutation=0&steps=5000")
    heading, panel = page.locator(".preview header"), page.locator(".panel")
    field(page, "Next board").click()
    expect(heading).to_contain_text("Board 2 of 4")
    press(page, "Play")
    expect(heading).not_to_contain_text("step 0")
    page.locator(".preview .pointing").hover()
    step = int(heading.locator(".muted").inner_text().split()[1].replace(",", ""))
    page.locator(".preview .pointing").dblclick()
    expect(panel).to_contain_text(f"counted at step {step}.")
    expect_step(page, step)
    expect_address(page, f"steps={step}&")

    run = run_in_address(page)
    replay = run.replay(len(run.state.ties) + 1)
    challenges = [scene for scene in replay.scenes if scene.inner]
    expect(page.locator(".preview p")).to_have_text(replay.scenes[-1].words)
    expect(panel.locator("button.challenge")).to_have_count(len(challenges))
    expect(panel.get_by_text("Their memes with strangers.")).to_have_count(2)
    for selector, mark in ((".lied", "lie"), ("[data-ending=truce]", "truce")):
        expect(panel.locator(f"button{selector}")).to_have_count(sum(mark in s.marks for s in challenges))

    panel.locator("button.challenge").last.dblclick()
    press(page, "Next")
    page.reload()
    expect(panel.locator(".turn")).to_contain_text(challenges[-1].inner[1].words)
    press(page, "‹ Back to the board")
    expect(panel.locator(".turn")).to_contain_text(challenges[-1].words)

    graph = page.locator(".graph")
    page.locator(".preview .pointing").focus()
    page.keyboard.press("ArrowUp")
    seat = int(page.locator(".preview .is-pointed").get_attribute("data-player"))
    expect(graph).to_have_attribute("data-spotlit", str(replay.agents[seat]))
    panel.locator("[data-player='11']").hover()
    expect(graph).to_have_attribute("data-spotlit", str(replay.agents[11]))

    press(page, f"Agent {replay.agents[0]}")
    expect(panel).to_contain_text("Board 2, as king")
    ties = run.state.ties[(run.state.ties == replay.agents[0]).any(axis=1)]
    with_kin = int(np.sum(np.ptp(run.state.society[ties], axis=1) == 0))
    expect(panel.get_by_role("button", name="Against")).to_have_count(with_kin)
