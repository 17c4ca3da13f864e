"""Whatever an impatient visitor does, the work stays, and every page means the same run."""

import os
import random
import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from memetics.parameters.tokens import read_token
from memetics.viz.dashboard.address import read_address
from tests.viz.dashboard.driving import (
    PATIENCE,
    expect_address,
    expect_refusal,
    expect_step,
    field,
    go_to,
    press,
    run_in_address,
    serving,
    wind_to,
)

pytestmark = pytest.mark.slow

SMALL = "?v=1&seed=4&agents=40&steps=30&start=random"
TIES = b"Source,Target\n1,2\n2,3\n3,4\n4,1\n4,5\n5,6\n"
PEOPLE = b"Id,Name,Party\n1,Ann,c\n2,Bo,c\n3,Cy,l\n4,Di,l\n5,Ed,l\n6,Flo,n\n"


def events(page):
    return page.locator(".panel .facts li")


def work_in_address(page):
    return read_address(page.evaluate("location.search.slice(1) + location.hash"))


def cited(page):
    text = page.get_by_role("region", name="Citation", exact=True).inner_text()
    return read_token(re.search(r"memetics:v=\S+?digest=[0-9a-f]{12}", text)[0])


def choose_file(page, label, name, data):
    field(page, label).set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})


def test_a_reload_keeps_later_events_undo_the_pin_and_the_seeds_and_back_undoes_a_reset(visit):
    page = visit(SMALL)
    wind_to(page, 12)
    press(page, "Intervene")
    field(page, "Aim").select_option("spoil")
    field(page, "As zealots").check()
    page.get_by_role("button", name="Plant it now").dblclick()
    wind_to(page, 24)
    wind_to(page, 6)
    press(page, "trust")
    press(page, "Compare")
    press(page, "Pin it without the interventions")
    press(page, "Does it hold on 20 seeds?")
    verdict = page.get_by_text("than in the pinned run").inner_text()
    page.reload()
    expect(page.get_by_text(verdict)).to_be_visible()
    expect(page.locator(".counter")).to_have_text("Step 6 of 30")
    expect(page.get_by_role("button", name="trust", exact=True)).to_have_attribute("aria-pressed", "true")
    press(page, "Intervene")
    expect(events(page)).to_have_text([re.compile("Step 12: plant spoil.*Undo")])
    expect(field(page, "Aim")).to_have_value("spoil")
    expect(field(page, "As zealots")).to_be_checked()

    expect(visit(page.url.split("/", 3)[3]).locator(".timeline .event")).to_have_count(1)  # the address alone
    page.bring_to_front()
    go_to(page, "Cite")
    press(page, "Use the whole run")
    expect(page.get_by_role("region", name="Citation", exact=True)).to_contain_text("12:plant")
    page.go_back()
    press(page, "Undo")
    expect(events(page)).to_have_count(0)
    page.go_forward()
    expect(page.get_by_role("region", name="Citation", exact=True)).not_to_contain_text("12:plant")
    assert cited(page).parameters.steps == 30

    go_to(page, "Watch")
    press(page, "Plant it now")
    expect_address(page, "6:plant")
    press(page, "Set up")
    page.locator(".settings [name=agents]").fill("20")
    expect(page.get_by_role("button", name="Start again with these settings")).to_be_visible()
    page.reload()
    press(page, "Reset")
    expect_address(page, "agents=20")
    assert not work_in_address(page).plan.events
    page.go_back()
    expect_step(page, 6)
    assert len(run_in_address(page).parameters.events) == 1


def test_an_uploaded_graph_outlasts_a_reload_and_its_link_waits_in_another_browser(visit, chromium):
    page = visit(SMALL)
    page.get_by_text("Your own graph").click()
    choose_file(page, "Graph file", "ties.csv", TIES)
    choose_file(page, "Table of agents, if separate", "people.csv", PEOPLE)
    field(page, "Society attribute").fill("Party")
    press(page, "Compare")
    press(page, "Set up")
    page.get_by_text("Your own graph").click()
    press(page, "Use this graph")
    expect_refusal(page, "Type two of them under “Societies”")
    field(page, "Societies").fill("c,l")
    press(page, "Use this graph")
    expect_address(page, "graph=given:")
    wind_to(page, 3)
    link = page.url
    page.reload()
    expect_step(page, 3)
    page.get_by_role("application").press("Enter")
    expect(page.locator(".panel h2")).to_have_text("Ann")
    expect(page.locator(".panel h2")).to_be_focused()
    assert page.url == link and not page.locator(".message").count()

    with chromium.new_context() as elsewhere:
        (other := elsewhere.new_page()).goto(link, timeout=PATIENCE)
        expect_refusal(other, "Upload its file")
        other.get_by_text("Your own graph").click()
        choose_file(other, "Graph file", "ties.csv", TIES)
        choose_file(other, "Table of agents, if separate", "wrong.csv", b"x")
        other.get_by_role("button", name="Remove this file").last.click()
        assert field(other, "Table of agents, if separate").input_value() == ""
        assert other.url == link
        choose_file(other, "Table of agents, if separate", "people.csv", PEOPLE)
        press(other, "Use this graph")
        expect_step(other, 3)
        expect(other).to_have_url(link)
        other.close(run_before_unload=True)


def test_a_stopped_server_is_told_of_and_a_restarted_one_goes_on(chromium, tmp_path):
    with chromium.new_context() as profile:
        profile.set_default_timeout(PATIENCE)
        page = profile.new_page()
        with serving(tmp_path) as address:
            page.goto(address + SMALL.replace("30", "3000"))
            wind_to(page, 5)
            press(page, "Intervene")
            press(page, "Plant it now")
            press(page, "Play")
            expect(page.locator(".stage")).not_to_have_attribute("data-step", "5")
        expect(page.get_by_text("The connection to Memetics is lost")).to_be_visible()
        expect(page.locator(".transport .play")).to_have_text("Play")
        with serving(tmp_path, urlsplit(address).port):
            expect(page.locator(".lost")).to_have_count(0)
            expect(events(page)).to_have_text([re.compile("Step 5: plant.*Undo")])
            wind_to(page, 9)
            assert len(run_in_address(page).parameters.events) == 1


def test_headline_legend_and_charts_show_one_moment_while_it_plays(visit):
    page = visit("?v=1&seed=7&steps=150")
    expect_step(page, 0)
    press(page, "overall")
    field(page, "Speed").select_option("Fast")
    page.get_by_role("button", name="signal", exact=True).focus()
    seen = page.evaluate("""async () => {
      const text = (selector, within = document) => within.querySelector(selector).textContent;
      const all = (selector, read) => Object.fromEntries([...document.querySelectorAll(selector)].map(read));
      const seen = [];
      document.querySelector(".play").click();
      while (document.querySelector(".playing")) {
        await new Promise(requestAnimationFrame);
        seen.push({
          headline: text(".headline"),
          whom: text("[aria-label=Audience] [aria-pressed=true]"),
          legend: all(".key", (key) => [text("b", key), text(".muted", key)]),
          charts: all(".curves .chart", (chart) => [chart.ariaLabel.toLowerCase(), text(".readings", chart)]),
          focus: document.activeElement.textContent,
        });
      }
      return seen;
    }""")
    memes, measures = [], []
    for screen in seen:
        meme = re.match(
            r"“(\w+)” is spreading.*Its use with (\w+) went from \S+ to (\S+)", screen["headline"]
        )
        if meme and meme[1] in screen["legend"] and meme[2] == screen["whom"]:
            memes.append((meme[3], screen["legend"][meme[1]]))
        if measure := re.search(r"(\w+) (?:has \w+ to|is steady at) (\S+%)", screen["headline"]):
            measures.append((measure[2], screen["charts"][measure[1].lower()]))
    for pairs in (memes, measures):
        assert len(set(pairs)) > 5 and all(told == shown for told, shown in pairs)
    assert {screen["focus"] for screen in seen} == {"signal"}


class Walker:
    """Makes moves, and keeps its own account of what they should leave."""

    def __init__(self, page, seed):
        self.page, self.random = page, random.Random(seed)
        self.step, self.events, self.is_pinned = 0, [], False

    def push(self, name, which=0):
        button = self.page.locator("main").get_by_role("button", name=name, exact=True).nth(which)
        button.click(click_count=self.random.choice([1, 2]))

    def play(self):
        self.push("Play")
        self.page.wait_for_function(f"+document.querySelector('.stage').dataset.step > {self.step}")
        press(self.page, "Pause")
        self.page.wait_for_timeout(300)
        self.step = int(self.page.locator(".stage").get_attribute("data-step"))
        wind_to(self.page, self.step)  # in case a frame was still under way

    def rewind(self):
        self.step = self.random.randrange(40)
        wind_to(self.page, self.step)

    def intervene(self):
        self.page.wait_for_timeout(600)  # or it would be the last one's double
        field(self.page, "New value").fill(str(self.random.randrange(100) / 100))
        self.push(self.random.choice(["Plant it now", "Change it now"]))
        self.events = sorted([*self.events, self.step])

    def undo(self):
        if self.events:
            self.push("Undo", which := self.random.randrange(len(self.events)))
            self.step = min(self.step, self.events.pop(which))

    def pin(self):
        press(self.page, "Compare")
        self.push("Unpin" if self.is_pinned else "Pin this run")
        self.is_pinned = not self.is_pinned
        press(self.page, "Intervene")

    def reload(self):
        self.page.reload()

    def change_page(self):
        go_to(self.page, self.random.choice(["Try a game", "Sweeps"]))
        self.page.go_back()

    def check(self, cli):
        page = self.page
        expect_step(page, self.step)
        expect(events(page)).to_have_text([re.compile(f"Step {step}: .*Undo") for step in self.events])
        expect(page.get_by_text("pinned run", exact=True)).to_have_count(int(self.is_pinned))
        work, digest = work_in_address(page), cli("run", page.url, "--json").json["digest"]
        assert (work.step, [event.step for event in work.plan.events]) == (self.step, self.events)
        assert (work.pin is not None, work.digest) == (self.is_pinned, digest if self.step else None)
        go_to(page, "Cite")
        expect(page.get_by_role("region", name="Citation", exact=True)).to_contain_text(digest)
        expect(page.locator(".message")).to_have_count(0)
        go_to(page, "Watch")
        expect_step(page, self.step)


def test_a_random_walk_over_the_controls(visit, cli):
    walker = Walker(
        visit("?v=1&seed=4&agents=40&steps=300&start=random"), seed=int(os.environ.get("MEMETICS_WALK", 1))
    )
    press(walker.page, "Intervene")
    moves = ["play", "rewind", "intervene", "intervene", "undo", "pin", "reload", "change_page"] * 2
    walker.random.shuffle(moves)
    for move in moves:
        print(move)
        getattr(walker, move)()
        walker.check(cli)
