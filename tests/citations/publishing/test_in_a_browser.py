import re

import pytest
from playwright.sync_api import expect

import memetics
from memetics.experiments.essay import ESSAY

pytestmark = pytest.mark.slow

NAME = "<img src=x onerror=alert(1)>"
HOSTILE = """<style>html { font-size: 40px } body { font: 30px cursive; text-transform: uppercase }
#post * { color: red !important; margin: 30px !important; display: block !important;
  font-size: 9px !important }
#post li::before { content: "X" !important }</style>"""
LOOKS = """(elements) => elements.flatMap((each) => [null, "::before"].map((part) => {
  const style = getComputedStyle(each, part);
  return ["color", "font", "marginTop", "display", "textTransform", "content"]
    .map((key) => style[key]).join();
}))"""


@pytest.fixture(scope="module")
def essay():
    run = memetics.run(seed=5, agents=40, steps=20, start="random", names=f"{NAME},</script>")
    cited = run.cite("markdown", "cooperation_a@10")
    return f"# Title\n\nOne.[^a] <script>alert(1)</script>\n\n{cited}\n\n{run.token}\n\n[^a]: Mine.".encode()


@pytest.fixture
def visit(chromium, tmp_path):
    contexts, mishaps = [], []

    def open_page(text, **options):
        (file := tmp_path / f"{len(contexts)}.html").write_text(text, "utf-8")
        contexts.append(chromium.new_context(viewport={"width": 360, "height": 700}, offline=True, **options))
        page = contexts[-1].new_page()
        page.on(
            "request", lambda it: it.url.startswith(("blob:", "data:", file.as_uri())) or mishaps.append(it)
        )
        for event in ("dialog", "pageerror", "console"):
            page.on(event, lambda it: mishaps.append(it))
        page.goto(file.as_uri())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert mishaps == []


def test_a_number_opens_in_place_and_is_an_endnote_without_scripts(visit, essay):
    made = memetics.publish_bytes("a.md", essay)
    page = visit(made.html)
    page.evaluate("addEventListener('memetics-opened', (event) => (window.told = event.target.className))")
    number, opened = page.locator("a[data-claim]"), page.locator(".memetics-text .memetics-opened")
    number.dblclick()
    expect(opened).to_contain_text(NAME)
    assert page.evaluate("[told, document.documentElement.scrollWidth]") == ["memetics-note", 360]
    page.locator(".memetics-mark a").click()
    expect(opened).to_contain_text("Mine.")
    page.keyboard.press("Escape")
    expect(opened).to_have_count(0)
    expect(page.locator(".memetics-notes li").last).to_contain_text(NAME)
    page.get_by_role("button", name="Check these numbers").click()
    expect(page.locator(".memetics-check [role=status]")).to_have_text("2 of 2 confirmed.", timeout=60_000)

    page = visit(made.html, java_script_enabled=False)
    page.locator("a[data-claim]").click()
    expect(page.locator(".memetics-note:target")).to_be_in_viewport()
    expect(page.locator("figure.memetics-live img")).to_be_visible()
    expect(page.get_by_role("button")).to_have_count(0)
    assert [each.status for each in memetics.verify_text(made.html).checks] == ["confirmed"] * 2


def test_a_link_that_a_blog_has_tagged_is_confirmed(visit, claim):
    token, number = claim
    page = visit(memetics.publish_bytes("a.md", f"It was [{number}]({token}&ref=blog).".encode()).html)
    page.get_by_role("button", name="Check these numbers").click()
    expect(page.locator(".memetics-check [role=status]")).to_have_text("1 of 1 confirmed.", timeout=60_000)


def test_the_button_is_dim_while_it_checks(visit, essay):
    button = visit(memetics.publish_bytes("a.md", essay).html).locator(".memetics-check > button")
    assert button.evaluate("(it) => (it.click(), getComputedStyle(it).opacity)") == "0.5"
    expect(button).to_have_css("opacity", "1", timeout=60_000)


def test_a_fragment_and_a_blog_leave_each_other_alone(visit, essay):
    fragment = memetics.publish_bytes("a.md", essay, fragment=True).html
    blog = "<!doctype html><meta charset=utf-8>{}<div id=own><h1>A</h1><p><a href=#>b</a></div>"
    blog += "<div id=post>{}</div>"
    alone, among, bare = (
        visit(blog.format(*each)) for each in (("", fragment), (HOSTILE, fragment), (HOSTILE, ""))
    )
    ours, theirs = ".memetics-essay :not(style, script, [style], svg, svg *)", "html, body, #own *"
    assert among.locator(ours).evaluate_all(LOOKS) == alone.locator(ours).evaluate_all(LOOKS)
    assert among.locator(theirs).evaluate_all(LOOKS) == bare.locator(theirs).evaluate_all(LOOKS)
    assert "\n\n" not in fragment


def test_the_introduction_is_small_and_its_readers_confirm_every_number(visit):
    made = memetics.publish_bytes("essay.md", ESSAY.read_bytes())
    assert len(made.html.encode()) < 1_000_000 and not made.notices
    page = visit(made.html, reduced_motion="reduce")
    assert made.summary in made.html
    expect(page.get_by_role("button", name="aim", exact=True, pressed=True)).to_have_count(4)
    page.get_by_role("link", name="take away the ambition").click()
    expect(page.locator(".latest", has_text="Your run: “edge” out of the pool")).to_be_in_viewport()
    expect(page.locator(".repeat code", has_text="pool=share,guard,spoil&digest=")).to_have_count(
        1, timeout=60_000
    )
    page.get_by_role("button", name="Check these numbers").click()
    status = page.locator(".memetics-check [role=status][data-verdict][aria-busy=false]")
    status.wait_for(timeout=600_000)
    tokens = set(re.findall(r"memetics:v=[^\s)>]+", ESSAY.read_text("utf-8")))
    numbers = sum(token.count("claim=") or 1 for token in tokens)
    assert numbers > 10
    expect(status).to_have_text(f"{numbers} of {numbers} confirmed.")
