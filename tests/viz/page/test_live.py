"""Live figures and curves in a browser show Python's numbers, and Python repeats what a reader makes."""

import re

import networkx as nx
import pytest
from playwright.sync_api import expect

import memetics
from memetics.citations.citing import citation
from memetics.engines.browser import pack
from memetics.records.claims import evaluate
from memetics.records.summary import percent
from memetics.viz.page.live import figure, stored

pytestmark = pytest.mark.slow

SMALL = {"agents": 40, "steps": 30, "seed": 1, "start": "random"}
SCRIPT = "</script><img src=x onerror=hit=1>"
COMMON, RARE = "lie_japu", "lie_luju"


@pytest.fixture
def visit(chromium):
    """Opens a file, for a reader who wants no motion. The page may fetch nothing, and raise no error."""
    faults = []
    options = {
        "offline": True,
        "reduced_motion": "reduce",
        "permissions": ["clipboard-read", "clipboard-write"],
    }
    with chromium.new_context(**options) as context:

        def opened(path):
            page = context.new_page()
            page.on("pageerror", lambda error: faults.append(error))
            page.on("request", lambda asked: asked.url.startswith("http") and faults.append(asked.url))
            page.goto(path.as_uri())
            return page

        yield opened
    assert faults == []


@pytest.fixture(params=["made", "stored"])
def export(request, tmp_path, monkeypatch):
    """Where no engine can be built, a page has stored frames."""

    def fail(*arguments):
        raise RuntimeError("No engine.")

    if request.param == "stored":
        monkeypatch.setattr(pack, "engine_for", fail)
    return lambda run, **options: run.export(tmp_path / "run.html", **options)


def go_to(page, frame):
    page.get_by_role("slider", name="Step", exact=True).fill(str(frame))


def reading(page, title):
    return page.get_by_role("figure", name=title, exact=True).locator(".readings")


def first_agent(page):
    page.get_by_role("application").press("ArrowRight")
    return page.locator(".pointed")


def readers_token(page):
    expect(command := page.locator(".repeat code")).to_contain_text("digest=", timeout=30_000)
    return re.fullmatch('memetics run "(.*)"', command.text_content())[1]


def test_an_exported_page_plays_its_run_and_names_stay_text(visit, export):
    graph = nx.relabel_nodes(nx.circulant_graph(20, [1, 2]), {0: SCRIPT, 3: "<!--"})
    nx.set_node_attributes(graph, {node: SCRIPT if n < 10 else "$b" for n, node in enumerate(graph)}, "side")
    events = "2:plant=edge/bluff/doubt:count=5:zealots"
    run = memetics.run(
        graph=graph, society_attr="side", seed=1, steps=5, shunning=1, mutation=0, events=events
    )
    page = visit(export(run, locus="signal"))
    expect(page.locator(".keys")).to_contain_text("honest100%")
    go_to(page, 4)
    agents = run.agents.query("step == 4")
    expect(page.locator(".keys")).to_contain_text(
        f"bluff{percent(agents['kin'].str.contains('bluff').mean())}"
    )
    expect(reading(page, "Trust")).to_have_text(percent(run.steps["trust"][4]))
    expect(page.locator(".latest")).to_have_text("Step 2: edge/bluff/doubt planted in 5 zealots")
    expect(first_agent(page)).to_contain_text(f"{agents['name'].iloc[0]}: {agents['kin'].iloc[0]}")
    page.get_by_role("button", name="Play").click()
    expect(page.locator(".counter")).to_have_text("Step 5 of 5")
    page.get_by_role("button", name="aim", exact=True).press("Enter")
    expect(page.locator(".keys")).to_contain_text("edge")
    expect(page.get_by_role("button", name="aim", exact=True)).to_be_focused()
    expect(page.locator("p.problem")).to_have_text("")
    assert SCRIPT in agents["name"].tolist() and "</script><img" in page.locator("h2").inner_text()
    assert (page.locator("img").count(), page.evaluate("window.hit")) == (0, None)


def test_an_invented_meme_is_named_once_it_has_taken_hold(visit, export):
    events = [
        {"step": 2, "plant": f"share/{meme}/believe", "agents": agents, "zealots": True}
        for meme, agents in ((COMMON, list(range(30))), (RARE, [39]))
    ]
    run = memetics.run(agents=40, steps=4, seed=1, mutation=0, rule="conform", events=events)
    page = visit(export(run, locus="signal"))
    expect(page.locator(".keys")).to_contain_text("honest100%")
    go_to(page, 2)
    for words in (f"{COMMON}75%", "honest23%", "other3%"):
        expect(page.locator(".keys")).to_contain_text(words)
    expect(page.locator(".keys")).not_to_contain_text(RARE)
    expect(first_agent(page)).to_contain_text(f"share/{COMMON}/believe")


def test_a_long_run_with_own_code_plays_a_sample_and_counts_all(visit, tmp_path, monkeypatch):
    class Own(memetics.Citizen):
        def settle(self):
            super().settle()

    for name, value in {"MOST_AGENTS": 10, "_MOST_FRAMES": 9, "_MOST_ROWS": 20}.items():
        monkeypatch.setattr(stored, name, value)
    run = memetics.run(agent_class=Own, **SMALL | {"agents": 20})
    page = visit(run.export(tmp_path / "run.html", locus="aim"))
    for frame, step in ((3, 12), (8, 30)):
        go_to(page, frame)
        expect(page.locator(".counter")).to_have_text(f"Step {step} of 30")
        expect(reading(page, "Cooperation")).to_have_text(percent(run.steps["cooperation"][step]))
        share = run.agents.query(f"step == {step}")["kin"].str.contains("edge").mean()
        expect(page.locator(".keys")).to_contain_text(f"edge{percent(share)}")
    expect(page.get_by_text("The picture shows 10 agents")).to_be_visible()
    expect(page.get_by_text("Try it yourself")).to_have_count(0)


def test_python_repeats_a_readers_token(visit, tmp_path, cli):
    page = visit(memetics.run(**SMALL, rivalry_kin=0.55).export(tmp_path / "run.html"))
    page.get_by_text("Try it yourself").click()
    page.get_by_role("slider", name="Rivalry with kin").press("ArrowLeft")
    page.get_by_role("checkbox", name="bluff").uncheck()
    page.get_by_label("The planted aim").select_option(label="spoil")
    page.get_by_label("Which agents").select_option("hubs")
    page.get_by_role("button", name="Plant", exact=True).dblclick()
    page.get_by_role("button", name="Toss the coins anew").dblclick()
    token = readers_token(page)
    page.get_by_role("button", name="Copy the token").click()
    expect(page.get_by_text("Copied.", exact=True)).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == token

    assert cli("run", token).code == 0
    assert "1 confirmed" in cli("verify", "run.html").out
    run = memetics.run(token)
    made = run.record.parameters
    assert run.reproduced and (made.rivalry_kin, made.pool, made.graph_seed) == (0.5, "honest,babble", 1)
    assert [(each.plant, each.where) for each in made.events] == [("spoil/honest/believe", "hubs")]
    go_to(page, 30)
    expect(reading(page, "Cooperation")).to_have_text(percent(run.steps["cooperation"][30]))
    expect(page.get_by_role("figure", name="Cooperation", exact=True)).to_have_attribute("data-rows", "31,31")

    page.get_by_role("button", name="Back to the author’s run").click()
    expect(page.get_by_role("checkbox", name="bluff")).to_be_checked()
    expect(page.get_by_role("figure", name="Cooperation", exact=True)).to_have_attribute("data-rows", "31,0")


def late(run, measure):
    return percent(evaluate(f"{measure}@late", run.record))


def test_a_reader_of_chess_moves_solidarity_and_is_told_how_peace_fared(visit, tmp_path):
    authors = memetics.run("peace", steps=200, seed=895704118)
    (tmp_path / "essay.md").write_text(authors.token, "utf-8")
    memetics.publish(tmp_path / "essay.md", tmp_path / "essay.html")
    page = visit(tmp_path / "essay.html")
    expect(page.locator(".charts")).to_contain_text("with strangers")
    page.get_by_text("Try it yourself").click()
    page.get_by_role("slider", name="Solidarity").press("Home")
    run = memetics.run(readers_token(page))
    assert run.reproduced and run.record.parameters.solidarity == 0
    assert late(run, "peace") != late(authors, "peace")
    expect(page.locator(".outcome")).to_have_text(
        f"Peace, averaged over steps 181 to 200: {late(run, 'peace')} in your run, 88% in the author’s."
    )
    page.get_by_role("button", name="Back to the author’s run").click()
    expect(page.locator(".outcome")).to_have_text("")

    expect(averaging := page.get_by_text("each point after step 0 is the mean of 2 steps")).to_be_hidden()
    expect(page.get_by_text("Peace is the share of boards")).to_be_visible()
    page.emulate_media(media="print")
    expect(averaging).to_be_visible()


def test_a_long_run_says_which_steps_it_shows_and_averages_them_all(visit, tmp_path, monkeypatch):
    monkeypatch.setattr(figure, "_MOST_ROWS", 150)
    authors = memetics.run(**SMALL | {"steps": 1050}, mutation=0.1, events="5:plant=random:count=3")
    (tmp_path / "essay.md").write_text(authors.token, "utf-8")
    memetics.publish(tmp_path / "essay.md", tmp_path / "essay.html")
    page = visit(tmp_path / "essay.html")
    expect(page.get_by_text("The charts show one step in every 7.")).to_be_visible()
    for words in ("Each point after step 0 is the mean of 2 steps.", "Upright dashes mark events."):
        expect(page.get_by_text(words)).to_have_count(1)
        expect(page.get_by_text(words)).to_be_hidden()
    page.get_by_text("Try it yourself").click()
    expect(page.get_by_role("slider", name="Solidarity")).to_have_count(0)
    page.get_by_role("slider", name="Rivalry with kin").press("Home")
    yours, theirs = (late(run, "cooperation") for run in (memetics.run(readers_token(page)), authors))
    expect(page.locator(".outcome")).to_have_text(
        f"Cooperation, averaged over steps 946 to 1,050: {yours} in your run, {theirs} in the author’s."
    )


def test_an_essay_draws_its_curves_and_a_link_changes_its_figure(visit, tmp_path):
    small = SMALL | {"start": "share/honest/believe"}
    run, changed = memetics.run(**small), memetics.run(**small, pool="honest", mutation=0.03)
    other = memetics.run(**small | {"agents": 50})
    peak = citation(run, "cooperation@low")
    compared = citation(run, "cooperation@10-20", versus=memetics.run(**small, pool="honest"), replicates=3)
    essay = [
        f"It has [a low point]({peak.token}), and [a difference]({compared.token}).",
        run.token,
        f"Now [take away the lies]({changed.token}), unlike [a larger town]({other.token}).",
    ]
    (tmp_path / "essay.md").write_text("\n\n".join(essay), "utf-8")
    memetics.publish(tmp_path / "essay.md", tmp_path / "essay.html")
    page = visit(tmp_path / "essay.html")

    page.get_by_role("link", name="a low point").click()
    expect(point := page.locator(".curve .point")).to_have_count(1, timeout=30_000)
    left = float(point.evaluate("point => point.style.left")[:-1])
    assert left == pytest.approx(100 * run.steps["cooperation"].idxmin() / 30, abs=0.01)
    page.get_by_role("link", name="a difference").click()
    expect(page.locator(".memetics-opened .level")).to_have_count(2, timeout=30_000)
    expect(page.locator(".memetics-opened .readings")).to_contain_text("honest")

    page.get_by_role("button", name="signal", exact=True).click()
    page.get_by_role("link", name="take away the lies").click()
    assert memetics.run(readers_token(page)).token == changed.token
    expect(page.get_by_role("button", name="signal", exact=True)).to_have_attribute("aria-pressed", "false")
    page.get_by_role("link", name="a larger town").click()
    expect(page.locator(".memetics-opened")).to_contain_text(other.token)

    expect(still := page.locator(".memetics-still img")).to_be_hidden()
    page.emulate_media(media="print")
    expect(still).to_be_visible()
    expect(page.locator(".player")).to_be_hidden()
