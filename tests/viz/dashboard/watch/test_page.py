"""The Watch page, in a real browser. Opening a tab is the slow part, so each test does several things."""

import json
import re
import time
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import numpy as np
import pytest
from playwright.sync_api import expect

from memetics.engines.simulation import Simulation
from memetics.parameters.presets import DEFAULT_SCENARIO
from memetics.parameters.schema import Parameters
from memetics.parameters.tokens import read_token
from memetics.viz.glossary import glossary
from memetics.viz.palette import meme_colour
from tests.viz.dashboard.driving import (
    expect_address,
    expect_refusal,
    expect_step,
    field,
    press,
    reset_with,
    run_in_address,
    wind_to,
)

pytestmark = pytest.mark.slow

MARKUP = "<img src=x onerror=alert(1)>"
# How many of a canvas's pixels are painted, or have just this colour.
PIXELS = """(canvas, colour) => {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const wanted = colour && [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  let count = 0;
  for (let at = 0; at < data.length; at += 4) {
    count += data[at + 3] > 0 && (!wanted || wanted.every((c, i) => data[at + i] === c));
  }
  return count;
}"""


def fetch(address, **headers):
    with build_opener(ProxyHandler({})).open(Request(address, headers=headers)) as response:
        return response.read()


def test_play_advances_and_fills_the_charts_and_after_a_reset_runs_the_new_population(visit):
    page = visit()
    expect(page.get_by_text(f"Seed {DEFAULT_SCENARIO.seed}, a typical seed")).to_be_visible()
    expect_step(page, 0)
    for part in page.locator(".chart, .graph, .legend, .headline, .transport").all():
        expect(part).to_be_in_viewport(ratio=0.99)
    assert page.locator(".chart").count() == 8
    page.get_by_role("heading", name="Truthfulness").hover()
    expect(page.get_by_role("tooltip")).to_have_text(glossary(Parameters().games)["truthfulness"])

    charts = page.locator(".curves canvas, .shares canvas").all()
    before = [chart.evaluate(PIXELS, "") for chart in charts]
    field(page, "Speed").select_option("Fast")
    press(page, "Play")
    page.wait_for_function("+document.querySelector('.stage').dataset.step > 20")
    paused = page.evaluate(
        "document.querySelector('.playing').click(), +document.querySelector('.stage').dataset.step"
    )
    page.wait_for_timeout(400)
    assert int(page.locator(".stage").get_attribute("data-step")) - paused <= 1
    assert all(chart.evaluate(PIXELS, "") > old for chart, old in zip(charts, before, strict=True))

    reset_with(page, agents="60")
    expect_step(page, 0)
    page.get_by_text("More settings").click()
    page.get_by_text("The run", exact=True).click()
    reset_with(page, steps="12")
    expect(page.locator(".counter")).to_have_text("Step 0 of 12")
    press(page, "Play")
    expect_address(page, "steps=12&agents=60&digest=")
    simulation = run_in_address(page)
    cooperation = simulation.history.measures()["cooperation_a"][-1]
    expect(page.locator(".readings b").first).to_have_text(f"{cooperation:.0%}")

    press(page, "Scenarios")
    expect(page.locator(".scenarios")).to_contain_text(DEFAULT_SCENARIO.about)
    press(page, "The karate club")
    expect_address(page, "graph=karate")


def test_a_run_with_interventions_and_a_rewind_is_the_one_that_its_token_repeats(visit, cli):
    page = visit("?v=1&seed=4&agents=60&steps=40&start=random")
    wind_to(page, 30)
    press(page, "Compare")
    press(page, "Pin this run")
    wind_to(page, 11)
    press(page, "Intervene")
    field(page, "New value").fill("0.1")
    press(page, "Change it now")
    expect_address(page, "11:rivalry_kin=0.1")
    wind_to(page, 20)
    page.get_by_role("application").press("Enter")
    expect(page.get_by_text("In Agent 0.")).to_be_visible()
    field(page, "Signal").select_option("bluff")
    field(page, "As zealots").check()
    press(page, "Plant it now")
    expect(page.locator(".timeline .event")).to_have_count(2)
    expect(page.locator(".curves .event")).to_have_count(8)
    wind_to(page, 3)
    wind_to(page, 40)
    expect_address(page, "steps=40")
    query = urlsplit(page.url).query
    assert "20:plant=share/bluff/believe:agents=0:zealots" in query
    assert cli("run", f"memetics:{query}", "--json").json["digest"] == read_token(query).digest

    expect(page.locator(".curves .chart").first).to_have_attribute("data-rows", "41,41")
    press(page, "Compare")
    painted = page.locator(".curves canvas").first.evaluate(PIXELS, "")
    press(page, "Does it hold on 20 seeds?")
    expect(page.locator(".panel")).to_contain_text(
        re.compile(r"than in the pinned run on \d+ of the 20 seeds")
    )
    expect(page.locator(".chart-key")).to_contain_text("other seeds")
    assert page.locator(".curves canvas").first.evaluate(PIXELS, "") > 2 * painted

    pages = page.get_by_role("navigation")
    pages.get_by_role("button").last.click()
    expect(page.locator(".stage")).to_have_count(0)
    assert urlsplit(page.url).query == query
    pages.get_by_role("button", name="Watch").click()
    expect_step(page, 40)
    press(page, "Intervene")
    page.get_by_role("button", name="Undo").last.click()
    expect_step(page, 20)
    assert len(run_in_address(page).parameters.events) == 1

    page.reload()
    expect_step(page, 20)
    expect(page.locator(".message")).to_have_count(0)


def test_vuetify_restyles_nothing_in_either_theme(visit):
    page = visit()
    play = page.get_by_role("button", name="Play", exact=True)
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        expect(play).to_have_css(
            "background-color", play.evaluate("play => getComputedStyle(play).borderColor")
        )
        expect(page.locator(".masthead p")).to_have_css("margin-bottom", "0px")


def test_a_click_on_an_agent_or_a_tie_tells_what_was_counted(visit):
    page = visit("?v=1&seed=2&agents=2&graph=complete&mutation=0&start_a=edge/bluff/believe&selection=0")
    simulation = Simulation(read_token(urlsplit(page.url).query).parameters)
    expect(page.locator(".graph")).to_have_attribute("data-deceived", "1")
    graph = page.get_by_role("application")
    assert graph.evaluate(PIXELS, meme_colour(simulation.games[0], "edge")) > 50
    box = graph.bounding_box()
    middle = (box["height"] + 20) / 2
    graph.click(position={"x": box["width"] / 2, "y": middle})
    scenes = simulation.replay(0).scenes
    expect(page.locator(".board .turn")).to_have_text(scenes[0].words)
    press(page, "Next lie")
    expect(page.locator(".board .turn")).to_contain_text(next(s.words for s in scenes if "lie" in s.marks))
    expect(page.locator(".board .mark.false").first).to_have_text("lie")
    expect(page.locator(".board [data-shape=coin]")).to_have_count(6)

    graph.click(position={"x": 24, "y": middle})
    panel = page.locator(".panel")
    expect(panel).to_contain_text(f"It earned {simulation.state.payoff[0]:.2f}")
    for meme in simulation.games[0].memes_of(simulation.state.memes[0, 0, 0]):
        expect(panel).to_contain_text(f"{meme.name} {meme.habit}")
    first = simulation.state.memes[0].copy()
    while np.array_equal(simulation.state.memes[0], first) and simulation.step < 20:
        simulation.advance()
    wind_to(page, simulation.step)
    expect(panel).to_contain_text(f"Step {simulation.step}: copied Agent 1 and took up “share” and “honest”.")


def test_a_click_picks_the_very_tie_that_the_pointer_names(visit):
    page = visit("?v=1&seed=9&mixing=0.5")
    expect_step(page, 0)
    box = page.get_by_role("application").bounding_box()
    for down in range(0, 40, 5):  # between pixels, where the ties that cross the border lie thickest
        page.mouse.move(box["x"] + box["width"] / 2 + 0.7, int(box["y"] + box["height"] / 2) + down + 0.9)
        named = page.locator(".pointed").inner_text().removesuffix(": click to replay")
        page.mouse.down()
        page.mouse.up()
        expect(page.locator(".panel h2")).to_have_text(named)


def test_every_game_one_society_and_shunning(visit):
    page = visit("?v=1&seed=1&agents=40&shunning=1&start=random")
    wind_to(page, 6)
    assert len(run_in_address(page).history.moves) > 0
    for game, replay, shape in [
        ("fysigunkus", "Replay the table", "card"),
        ("both", "Against", "coin"),
        ("matrix", "Against", "card"),
    ]:
        press(page, "Set up")
        reset_with(page, game=game)
        expect_address(page, f"game={game}")
        expect_step(page, 0)  # the address comes before the new run's first frame
        wind_to(page, 2)
        run_in_address(page)
        page.get_by_role("application").press("Enter")
        page.get_by_role("button", name=replay).first.click()
        expect(page.locator(f".board [data-shape={shape}]").first).to_be_visible()
        if game == "both":
            press(page, "Fysigunkus")
            expect(page.locator(".keys")).to_contain_text("incurious")

    press(page, "Set up")
    page.get_by_text("More settings").click()
    page.get_by_text("The societies", exact=True).click()
    reset_with(page, split="1")
    expect_address(page, "split=1")
    wind_to(page, 2)
    press(page, "payoff")
    expect(page.locator(".keys")).to_contain_text(re.compile("payoff from 0 to [1-5]"))
    expect(page.locator(".shares .chart")).to_have_count(1)
    assert "NaN" not in page.locator("main").inner_text()


def test_bad_seeds_and_uploads_get_a_message_and_names_stay_text(visit):
    page = visit("?v=1&seed=1&agents=10000000")
    expect_refusal(page, "“Agents” must be at most")
    for seed, message in [
        ("abc", "must be a whole number"),
        ("-1", "must be at least 0"),
        ("", "seed is empty"),
    ]:
        reset_with(page, seed=seed)
        expect_refusal(page, message)
    reset_with(page, seed="7", agents="500000")
    expect_refusal(page, "a live page takes 100,000 at most")

    def upload(name, data):
        page.get_by_text("Your own graph").evaluate("(summary) => (summary.parentElement.open = true)")
        field(page, "Graph file").set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})
        press(page, "Use this graph")

    upload("broken.graphml", b"<graphml><graph><node")
    expect_refusal(page, "broken.graphml")
    ties = f"source,target\n{MARKUP},b\nb,c\nc,d\nd,{MARKUP}\n".encode()
    upload("ties.csv", ties)
    expect_address(page, "graph=given:")
    wind_to(page, 2)
    page.get_by_role("application").press("Enter")
    expect(page.locator(".panel h2")).to_have_text(MARKUP)
    page.get_by_role("button", name="Against").first.click()
    expect(page.locator(".board .name").first).to_have_text(MARKUP)
    assert page.locator(".memetics img").count() == 0


def test_bad_links_get_a_message_and_leave_the_page_alive(visit, dashboard_folder):
    (dashboard_folder / "private.txt").write_text("a b\nb c\n", encoding="utf-8")
    for link, message in [
        ("?v=1&seed=7&rivalry_k", "cut short"),
        ("?v=1&seed=7&graph=private.txt", "It names a file"),
        ("?v=1&seed=7&steps=2&digest=000000000000", "does not match its token"),
    ]:
        page = visit(link)
        expect_refusal(page, message)
        wind_to(page, 3)
        assert run_in_address(page).graph.agents == Parameters().agents


def test_two_visitors_share_nothing_and_a_closed_tab_frees_its_run(visit, dashboard):
    def expect_runs(count, seconds=30):
        deadline = time.monotonic() + seconds
        while (runs := json.loads(fetch(f"{dashboard}status"))["runs"]) != count:
            assert time.monotonic() < deadline, f"The server holds {runs} runs."
            time.sleep(0.05)

    one, other = visit(), visit()
    reset_with(one, seed="5", agents="80")
    expect_address(one, "agents=80")
    wind_to(one, 4)
    wind_to(other, 1)
    expect(field(other, "Agents")).to_have_value("400")
    assert [run_in_address(page).graph.agents for page in (one, other)] == [80, 400]
    press(other, "Play")
    expect_runs(2, 150)  # an earlier test's tab may have vanished without saying so
    with other.expect_event("close"):
        other.close(run_before_unload=True)
    expect_runs(1)
    wind_to(one, 5)


def test_a_tab_that_is_left_while_playing_logs_no_error(visit):
    page, errors = visit(), []
    page.on("pageerror", lambda error: errors.append(str(error)))
    expect_step(page, 0)
    page.evaluate("dispatchEvent(new Event('beforeunload'))")  # on which Solara hangs up
    press(page, "Play")  # as a frame that was already under way would
    page.wait_for_timeout(300)
    assert errors == []


def test_keyboard_alone_in_dark_mode_at_phone_width(visit):
    page = visit(viewport={"width": 360, "height": 700}, color_scheme="dark")
    expect_step(page, 0)

    def tab_to(selector):
        for _ in range(80):
            page.keyboard.press("Tab")
            if page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
                return
        pytest.fail(f"Tab never reaches {selector}.")

    tab_to(".transport .play + button")
    page.keyboard.press("Enter")
    expect_step(page, 1)
    tab_to(".timeline input")
    page.keyboard.press("ArrowLeft")
    expect_step(page, 0)
    tab_to("[role=application]")
    page.keyboard.press("Space")
    page.wait_for_function("+document.querySelector('.stage').dataset.step > 1")
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".panel h2")).to_have_text(re.compile(r"Agent [1-9]\d*"))
    expect(page.locator(".panel h2")).to_be_in_viewport()
    tab_to(".panel li > .link:first-child")
    page.keyboard.press("Enter")

    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    expect(page.locator(".scene")).to_have_css("background-color", "rgb(29, 32, 38)")
    expect(page.locator(".headline h2")).to_have_css("color", "rgb(232, 230, 225)")


def test_the_server_is_for_this_machine_s_own_pages(dashboard, dashboard_folder):
    assert urlsplit(dashboard).hostname == "localhost"
    assert "Anyone who can reach" not in (dashboard_folder / "server.log").read_text(encoding="utf-8")
    for headers in ({"Origin": "http://another.invalid"}, {"Host": "another.invalid"}):
        with pytest.raises(HTTPError, match="403"):
            fetch(dashboard, **headers)


def test_an_uploaded_table_says_which_columns_it_took_and_takes_others(visit):
    page = visit("?v=1&seed=2&agents=20")
    page.get_by_text("Your own graph").click()
    loans = b"Ann,Flo,1,1\nBo,Flo,1,2\nCy,Flo,2,2\n"
    field(page, "Graph file").set_input_files({"name": "loans.csv", "mimeType": "text/csv", "buffer": loans})
    press(page, "Use this graph")
    expect(page.get_by_text("Took columns 1 and 2 as the ties")).to_contain_text("“Columns” chooses")
    field(page, "Columns").fill("3,4")
    field(page, "Read as").select_option("two-mode")
    press(page, "Use this graph")
    expect(page.get_by_text("with 2 agents of one kind and 2 of another")).to_be_visible()
    expect_address(page, "read_as=two-mode")


def test_a_step_that_takes_long_says_so_until_it_comes(visit):
    page = visit("?v=1&seed=1&agents=20")
    expect_step(page, 0)
    page.evaluate(
        """() => {
          const send = WebSocket.prototype.send, held = [];
          WebSocket.prototype.send = function (data) { held.push([this, data]); };
          window.release = () => {
            WebSocket.prototype.send = send;
            for (const [socket, data] of held) socket.send(data);
          };
        }"""
    )
    press(page, "Step")
    expect(page.locator(".busy")).to_contain_text("Still working")
    page.evaluate("release()")
    expect_step(page, 1)
    expect(page.locator(".busy")).to_be_empty()
