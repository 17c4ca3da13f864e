"""Invented memes on Watch, in a real browser."""

from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.viz.dashboard.driving import expect_address, expect_step, field, press, run_in_address, wind_to

pytestmark = pytest.mark.slow


def test_invention_begins_in_play_and_is_announced_copied_and_planted(visit):
    page = visit("?v=1&seed=9&agents=20&degree=4&target=4&mutation=0.2&steps=2000")
    story = page.locator(".news .story")
    press(page, "Play")
    expect(page.locator(".stage")).not_to_have_attribute("data-step", "0")
    field(page, "Invention").fill("1")
    page.get_by_role("button", name="Or go on with them from here").dblclick()
    expect(story).to_contain_text("It came from")  # among 20 agents, every invention takes hold
    press(page, "Pause")

    expect_address(page, "invention=1")
    end = run_in_address(page).parameters.events[0].step + 30
    wind_to(page, end)
    expect_address(page, f"steps={end}&")
    run = run_in_address(page)
    assert len(run.parameters.events) == 1
    first, *_, last = inventions = run.history.invented.inventions()
    expect(story).to_contain_text(f"{last.name} took hold")
    expect(story).to_contain_text(f"at step {last.took_hold}. It {last.habit}. It came from “{last.parent}”")
    wind_to(page, first.took_hold - 1)
    expect(story).to_be_hidden()
    wind_to(page, last.took_hold)
    expect_address(page, f"steps={last.took_hold}&")
    page.reload()
    expect_step(page, last.took_hold)
    expect(page.locator(".news")).to_contain_text(f"{len(inventions)} of {len(inventions)}")

    press(page, "Who has it")
    run = run_in_address(page)
    game, held = run.games[0], run.strategies[:, 0, int(last.audience != "kin")].tolist()
    holders = Counter(game.memes_of(each)[game.place_of(last.name)[0]].name for each in held)
    expect(page.locator(".legend")).to_contain_text("%")
    keys = dict(text.split() for text in page.locator(".legend .key").all_inner_texts() if text)
    named = {name: f"{5 * holders[name]}%" for name in keys if name != "other"}
    rest = sum(count for name, count in holders.items() if name not in named)
    assert keys == named | {"other": f"{5 * rest}%"} and not keys.keys() <= {*game.places, "other"}

    story.dblclick()
    expect(field(page, "Or type the rule")).to_have_value(last.rule)
    expect(page.locator(".reading")).to_contain_text(f"it is the invented meme “{last.name}”")
    press(page, "Plant this meme")
    expect_address(page, "plant=")
    after = run_in_address(page)
    assert last.name in after.parameters.events[-1].plant and not after.parameters.memes
    assert after.history.digest(last.took_hold - 1) == run.history.digest(last.took_hold - 1)

    press(page, "Family tree")
    expect(page.locator("main")).to_contain_text("The family tree of invented memes")
