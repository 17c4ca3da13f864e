"""Write a meme, in a real browser."""

import pytest
from playwright.sync_api import expect

import memetics
from memetics.runs.simulate import simulate
from tests.viz.dashboard.driving import expect_address, expect_step, field, press, run_in_address, wind_to

pytestmark = pytest.mark.slow

LATE = "lie when I have 4, otherwise truth"


def test_a_meme_is_written_judged_planted_and_kept(visit):
    page = visit("?v=1&seed=9&agents=60&target=6")
    wind_to(page, 12)
    expect(page.locator(".legend")).to_contain_text("a round ends at 6 points")
    page.locator(".legend").get_by_role("button", name="clash when behind, otherwise match").click()
    typed, reading = field(page, "Or type the rule"), page.locator(".reading")
    expect(field(page, "Name")).to_have_value("my_guard")
    expect(field(page, "Condition 1 of clause 1")).to_have_value("behind")

    typed.fill("lie when behnd, otherwise truth")
    expect(reading).to_contain_text("Did you mean 'behind'?")
    expect(page.get_by_role("button", name="Plant this meme")).to_be_disabled()
    typed.fill("lie when I have 6, otherwise truth")
    expect(reading).to_contain_text("can never hold")
    field(page, "Number in condition 1 of clause 1").fill("4")
    expect(typed).to_have_value(LATE)
    field(page, "Name").fill("late")
    expect(reading).to_contain_text("late shows the opposite of its Secret when its score is 4 or more")
    before = simulate(memetics.Parameters(seed=9, agents=60, target=6, steps=12))
    payoff = next(row.payoff for row in memetics.prospects(before, LATE).rows if row.meme == "mine")
    expect(page.locator(".fortunes .own")).to_contain_text(f"late{payoff:.3f}")

    press(page, "Plant this meme")
    expect(page.locator(".legend .key").last).to_contain_text(f"late5%{LATE}")
    expect_address(page, "memes=late")
    assert "/late/" in run_in_address(page).parameters.events[-1].plant

    page.reload()
    expect_step(page, 12)
    expect(typed).to_have_value(LATE)
    expect(page.locator(".own-memes")).to_contain_text("late in the pool from step 12")
    page.go_back()
    expect(page.locator(".legend .key")).to_have_count(3)
    expect_step(page, 12)
    assert run_in_address(page).digest == before.digest
