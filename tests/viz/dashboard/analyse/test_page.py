import threading
from types import SimpleNamespace

import pytest
import solara
from playwright.sync_api import expect

import memetics
from memetics import InputError, analyse
from memetics.viz.dashboard.analyse.menu import OFFERS, arguments_for, fields_of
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
    assert page.locator(".picture").evaluate("picture => picture.naturalWidth") > 500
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


def test_a_page_compares_only_with_a_token():
    record = memetics.run(f"memetics:{QUERY}").record
    with pytest.raises(InputError, match="takes a run's token"):
        arguments_for(OFFERS["robust"], {"versus": "runs/another"}, record)


def test_every_analysis_is_offered_and_every_control_explains_itself():
    presenter = analyse.story.__code__  # every analysis is wrapped in the same way
    functions = {name for name, each in vars(analyse).items() if getattr(each, "__code__", None) is presenter}
    assert OFFERS.keys() == functions
    for offer in OFFERS.values():
        assert all(field.help for field in fields_of(offer, {})), offer.name
        assert arguments_for(offer, offer.example).keys() == offer.example.keys()


@pytest.mark.parametrize(
    ("values", "complaint"),
    [({"agents": "1e9"}, "whole number"), ({"agents": "99999"}, "10,000"), ({"slip": "x"}, "a number")],
)
def test_bad_numbers_are_named(values, complaint):
    with pytest.raises(InputError, match=complaint):
        arguments_for(OFFERS["fixation"], values)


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
