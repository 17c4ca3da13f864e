"""Analyse, Cite and Sweeps, for a run of chess."""

import pytest
from playwright.sync_api import expect

import memetics
from memetics import analyse

pytestmark = pytest.mark.slow

QUERY = "v=1&seed=4&game=chess&board=4&steps=12&agents=32&mixing=0.2&mutation=0.2"


def test_the_pages_lead_with_peace(visit):
    run, page = memetics.run(f"memetics:{QUERY}"), visit(f"analyse?{QUERY}")
    answer = page.get_by_role("region", name="The answer")
    expect(answer.locator(".prose p")).to_have_text(list(analyse.story(run).sentences))
    page.get_by_text("For the game theorist").press("Enter")
    page.get_by_role("button", name="A pair's rounds").press("Enter")
    expect(answer).to_contain_text("nothing of boards or solidarity")

    pages = page.get_by_role("navigation", name="Pages")
    pages.get_by_role("button", name="Cite").click()
    expect(page.get_by_label("Claim")).to_have_value("peace")
    page.locator(".cite .picture").first.wait_for()

    pages.get_by_role("button", name="Sweeps").click()
    expect(page.get_by_label("Values of Board")).to_have_value("2, 4, 5, 6, 8")
    page.get_by_role("button", name="Start the sweep").click()
    expect(page.get_by_label("Line 1")).to_have_value("peace", timeout=90_000)
