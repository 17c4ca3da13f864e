import threading
from types import SimpleNamespace

import pytest
import solara
from playwright.sync_api import expect

import memetics
from memetics import analyse
from memetics.viz.dashboard.analyse.menu import OFFERS
from memetics.viz.dashboard.jobs import Job
from memetics.viz.dashboard.parts import explained, terms

pytestmark = pytest.mark.slow

QUERY = "v=1&seed=4&steps=12&agents=30&mutation=0.2"
PHONE = {"width": 375, "height": 700}


def test_a_run_and_strategies_are_analysed_on_a_dark_phone(visit):
    page = visit(f"analyse?{QUERY}", PHONE, "dark")
    sentences = page.get_by_role("region", name="The answer").locator(".prose p")
    expect(sentences).to_have_text(list(analyse.story(memetics.run(f"memetics:{QUERY}")).sentences))

    expect(page.get_by_role("navigation", name="Analyses").get_by_role("button")).to_have_text(
        ["What happened?", "Why?", "Does it hold?"]
    )
    page.get_by_text("For the game theorist").press("Enter")
    page.get_by_role("button", name="Fixation").press("Enter")
    page.get_by_label("Strategies").fill("share/honest/believe, edge/blufff/believe")
    page.get_by_role("button", name="Work it out").click()
    expect(page.locator(".message")).to_contain_text("Did you mean 'bluff'?")
    pair = "share/honest/believe, edge/bluff/believe"
    page.get_by_label("Strategies").fill(pair)
    page.get_by_label("Agents").fill("50")
    page.get_by_label("Agents").press("Enter")
    expected = analyse.fixation(pair, agents=50)
    expect(sentences).to_have_text(list(expected.sentences))
    expect(page.locator(".message")).to_have_count(0)
    assert page.locator(".picture").bounding_box()["width"] >= 700
    with page.expect_download() as download:
        page.get_by_role("button", name="Table (CSV)").click()
    assert download.value.path().read_bytes() == expected.as_bytes("csv", next(iter(expected.shown), None))

    for name, ready in (
        ("Analyse", ".analyse table"),
        ("Try a game", ".play .told"),
        ("Sweeps", ".sweeps form"),
        ("Cite", ".cite .picture"),
    ):
        page.get_by_role("navigation", name="Pages").get_by_role("button", name=name).click()
        page.locator(f".page{ready}").first.wait_for()
        assert page.locator(".page").evaluate("page => page.scrollWidth") <= PHONE["width"], name


def test_why_and_whether_it_holds_are_answered_as_in_python_and_can_be_stopped(visit):
    run = memetics.run(f"memetics:{QUERY}")
    page = visit(f"analyse?{QUERY}")
    sentences = page.get_by_role("region", name="The answer").locator(".prose p")
    page.get_by_role("button", name="Why?").dblclick()
    expect(sentences).to_have_text(list(analyse.why(run).sentences))

    page.get_by_role("button", name="Does it hold?").click()
    page.get_by_label("Most runs").fill("5000")
    page.get_by_role("button", name="Work it out").click()
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_role("progressbar", name="Working it out")).to_have_count(0)
    page.get_by_label("Claim", exact=True).select_option(label="stays below")
    page.get_by_role("button", name="Work it out").click()
    expect(page.locator(".message")).to_contain_text("Give the level")
    page.get_by_label("Per cent").fill("95")
    page.get_by_label("Most runs").fill("200")
    page.get_by_role("button", name="Work it out").click()
    expect(sentences).to_have_text(list(analyse.robust(run, "cooperation@low<0.95", most_runs=200).sentences))


def test_a_reload_keeps_the_question_and_starts_no_long_work(visit):
    page = visit(f"analyse?{QUERY}")
    sentences = page.get_by_role("region", name="The answer").locator(".prose p")
    page.get_by_text("More about this run").click()
    page.get_by_role("button", name="Without a meme").click()
    page.get_by_label("Memes").fill("guard")
    page.get_by_label("Replicates").fill("3")
    page.get_by_label("Measure").select_option(label="The meme “bluff”")
    page.get_by_role("button", name="Work it out").click()
    expected = analyse.knockout(f"memetics:{QUERY}", "guard", claim="bluff@mean", replicates=3)
    expect(sentences).to_have_text(list(expected.sentences))
    page.get_by_role("button", name="Each seed").click()
    expect(page.get_by_role("columnheader", name="Seed")).to_be_visible()
    page.wait_for_function("JSON.stringify(sessionStorage).includes('pairs')")

    page.reload()
    expect(sentences).to_have_text(list(expected.sentences))
    expect(page.get_by_role("button", name="Each seed")).to_have_attribute("aria-pressed", "true")
    page.get_by_role("button", name="Copy as Markdown").click()
    expect(page.get_by_text("Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == expected.markdown("pairs")

    page.get_by_label("Replicates").fill("47")
    page.wait_for_function("JSON.stringify(sessionStorage).match(/replicates\\W+47/)")
    page.reload()
    expect(page.get_by_text("it waits until you press")).to_be_visible()
    expect(page.get_by_label("Replicates")).to_have_value("47")
    expect(page.get_by_role("button", name="Without a meme")).to_be_visible()
    expect(page.get_by_role("progressbar", name="Working it out")).to_have_count(0)


def test_the_menu_and_the_answers_follow_the_runs_game(visit):
    page = visit("analyse?v=1&seed=1&steps=3&agents=20&game=matrix&matrix=4,0,6,1")
    page.get_by_text("For the game theorist").click()
    expect(page.get_by_role("button", name="Lookalikes")).to_be_disabled()
    expect(page.get_by_text("Only for Faspeel, and this run plays a matrix game.").last).to_be_visible()
    page.get_by_role("button", name="Payoff table").click()
    expect(page.get_by_role("region", name="Payoffs").get_by_role("cell")).to_have_text(
        ["cooperate", "4.0000", "0.0000", "defect", "6.0000", "1.0000"]
    )


def test_every_analysis_is_offered():
    presenter = analyse.story.__code__  # every analysis is wrapped in the same way
    functions = {name for name, each in vars(analyse).items() if getattr(each, "__code__", None) is presenter}
    assert OFFERS.keys() == functions


def test_terms_are_explained_once_and_no_text_is_lost():
    text = "A run's share of agents with edge/bluff/believe and “guard”, and/or other agents."
    phrase = explained(text, terms(), set())
    assert "".join(piece for piece, _ in phrase) == text
    assert [piece for piece, tip in phrase if tip] == ["agents", "edge/bluff/believe", "guard"]


def test_a_job_drops_stale_work_and_survives_a_fault():
    session = SimpleNamespace(message=solara.Reactive(None))
    job, begun, seen = Job(session), threading.Event(), []

    def endless(task):
        begun.set()
        while True:
            task.stop.wait(0.01)
            task.progress(0, 1)

    def finished(start):
        before = set(threading.enumerate())
        start()
        for thread in set(threading.enumerate()) - before:
            thread.join(60)

    job.start("Waiting", endless, seen.append)
    begun.wait(60)
    finished(lambda: job.start("Dividing", lambda _: 1 / 0, seen.append))
    assert session.message.value.text.startswith("Dividing failed")
    finished(lambda: job.start("Adding", lambda _: 1 + 1, seen.append))
    assert (seen, job.result, job.task, session.message.value) == ([2], 2, None, None)
