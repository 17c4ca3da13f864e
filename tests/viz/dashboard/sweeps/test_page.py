import re

import pytest
from playwright.sync_api import expect

import memetics

pytestmark = pytest.mark.slow

SMALL = "sweeps?v=1&seed=1&steps=8&agents=30&mutation=0.3"


def small_sweep(folder, **settings):
    fixed = {"agents": 20, "steps": 4, "mutation": 0.4}
    return memetics.sweep(out=folder, fixed=fixed, workers=1, figures=False, **settings)


def lines(page):
    return page.get_by_role("region", name="Your sweeps").get_by_role("listitem")


def start(page, **fields):
    for name, value in fields.items():
        page.locator(f"[name={name}]").fill(value)
    page.get_by_role("button", name="Start the sweep").click()


def test_a_sweep_is_run_and_a_cell_is_watched_by_keyboard(visit, dashboard_folder):
    small_sweep(dashboard_folder / "old" / "curve", vary={"slip": [0, 0.1, 0.2]}, title="<i>Slips</i>")
    page = visit(SMALL)
    page.get_by_role("button", name="Slip 0, 0.1, 0.2").click()
    expect(page.get_by_role("heading", name="<i>Slips</i>")).to_be_visible()
    expect(page.locator(".diagram.curve .spot")).to_have_count(3)

    start(page, x_rivalry="0:2:3")
    expect(page.locator(".message")).to_contain_text("The range of “Rivalry”: “Rivalry” must be at most 1")
    start(page, x_rivalry="0:1:3", y_mixing="0, 0.4")
    cells = page.locator(".diagram.grid .spot")
    expect(cells).to_have_count(6)
    line = lines(page).filter(has_text="Rivalry 0, 0.5, 1")
    expect(line).to_contain_text("Finished: 18 runs")
    runs = memetics.load_sweep(dashboard_folder / line.get_attribute("data-folder")).runs
    cell = runs[(runs.rivalry == 0.5) & (runs.mixing == 0.4)]

    quoted = page.get_by_role("region", name="Citation", exact=True)
    expect(quoted).to_contain_text("&sweep=grid&")
    page.locator("[name=cited]").select_option(label="the mean with rivalry 0.5 and mixing 0.4")
    expect(quoted).to_contain_text(f"claim=cooperation_within@late={cell.cooperation_within.mean():.2f}")
    expect(quoted).to_contain_text(re.compile("the cell with rivalry 0.5 and mixing 0.4", re.I))
    assert memetics.verify_text(quoted.inner_text()).ok

    cells.first.press("ArrowRight")
    page.keyboard.press("ArrowUp")
    focused = page.locator(".spot:focus")
    expect(focused).to_have_text(f"{cell.cooperation_within.mean():.0%}")
    expect(focused).to_have_accessible_name(re.compile("^Rivalry 0.5, Mixing 0.4: cooperation"))
    page.keyboard.press("Enter")
    typical = cell.loc[(cell.cooperation_within - cell.cooperation_within.mean()).abs().idxmin()]
    expect(page).to_have_url(re.compile(rf"/\?.*digest={typical.digest}$"))


def test_a_second_design_is_a_second_sweep_and_a_double_click_starts_one(visit, dashboard_folder):
    page = visit(f"{SMALL}&slip=0.11&names=Ants,Bees")
    mine = lines(page).filter(has_text="slip 0.11")
    page.get_by_label("Vary", exact=True).select_option(label="Rivalry with kin")
    page.get_by_label("And", exact=True).select_option("nothing")
    expect(page.locator("[name=y_mixing]")).to_have_count(0)
    start(page, x_rivalry_kin=" , ")
    expect(page.locator(".message")).to_contain_text("“Rivalry with kin” has no values to try")

    page.get_by_label("Values of Rivalry with kin").fill("0, 0.5, 0.9,")
    page.get_by_role("button", name="Start the sweep").dblclick()
    expect(mine).to_contain_text(["Finished: 9 runs"])
    expect(page.locator(".message.error")).to_have_count(0)
    first = dashboard_folder / mine.get_attribute("data-folder")
    table = (first / "runs.csv").read_bytes()

    start(page, x_rivalry_kin="0.6, 0.7")
    expect(mine).to_contain_text(["Finished: 6 runs", "Finished: 9 runs"])
    expect(mine.get_by_role("button")).to_have_text(
        ["Rivalry with kin 0.6, 0.7", "Rivalry with kin 0, 0.5, 0.9"]
    )
    expect(mine.first).to_contain_text(re.compile(r"\d+ \w+ \d{4}, \d\d:\d\d"))
    expect(page.locator(".spot")).to_have_count(2)
    assert (first / "runs.csv").read_bytes() == table
    assert "_" not in page.locator("main").inner_text().partition("Cite this sweep")[0]
    offered = page.locator("[name=x] option").all_inner_texts()
    assert "Rivalry with kin (Bees)" in offered
    assert not [label for label in offered if re.search(r"_|\b[ab]$", label)]

    start(page, x_rivalry_kin="0, 0.5, 0.9")
    expect(page.locator(".message")).to_contain_text("has been run")
    expect(page.locator(".spot")).to_have_count(3)
    expect(mine).to_have_count(2)

    page.get_by_label("Vary", exact=True).select_option(label="Rivalry with kin (Bees)")
    start(page, x_rivalry_kin_b="2")
    expect(page.locator(".message")).to_contain_text("“Rivalry with kin (Bees)” must be at most 1")


def test_an_unfinished_sweep_states_its_replicates_and_resumes_by_its_own_design(visit, dashboard_folder):
    done, folder = [0], dashboard_folder / "halted"
    options = {"progress": lambda count, _: done.append(count), "stop": lambda: done[-1] >= 4}
    small_sweep(folder, vary={"selection": [1, 2, 3]}, replicates=4, **options)
    page = visit(SMALL)
    line = lines(page).filter(has_text="halted")
    expect(line).to_contain_text("Unfinished: 4 of 12 runs")
    line.get_by_role("button", name="Selection 1, 2, 3").click()
    expect(page.get_by_text("Means over 1 to 2 of 4 replicates")).to_be_visible()
    line.get_by_role("button", name="Resume").click()
    expect(line).to_contain_text("Finished: 12 runs")
    expect(page.get_by_text("Means over 4 replicates")).to_be_visible()
    assert memetics.load_sweep(folder).summary["runs"].tolist() == [4, 4, 4]


def test_a_sweep_goes_on_through_a_reload_until_it_is_stopped(visit, dashboard_folder):
    page = visit("sweeps?v=1&seed=1&steps=500&agents=400")
    start(page, replicates="900")
    expect(page.locator(".message")).to_contain_text("21,600 runs, and this page takes 5,000")
    start(page, replicates="50")
    line = lines(page).filter(has_text="50 replicates")
    expect(line.locator(".wait")).to_contain_text(re.compile(r"[1-9]\d* of 1,200"))
    page.reload()
    line.get_by_role("button", name="Stop").click()
    expect(line.get_by_role("button", name="Resume")).to_be_visible()
    done = memetics.load_sweep(dashboard_folder / line.get_attribute("data-folder")).done
    expect(line).to_contain_text(f"Unfinished: {done} of 1,200 runs")
    expect(page.get_by_text(f"Unfinished: the diagram has {done} of 1,200 runs")).to_be_visible()


def test_the_open_sweep_its_view_and_the_form_outlast_a_reload(visit, dashboard_folder):
    small_sweep(dashboard_folder / "kept", vary={"degree": [2, 4]}, replicates=2)
    small_sweep(dashboard_folder / "later", vary={"degree": [2, 4, 6]}, replicates=1)
    page = visit(SMALL)
    page.get_by_role("button", name="kept Degree 2, 4").click()
    expect(page.locator(".spot")).to_have_count(2)
    page.get_by_label("Values of Rivalry").fill("0.25, 0.75")
    page.get_by_label("Show", exact=True).select_option("payoff")
    page.locator("[name=cited]").select_option(label="the mean with degree 4")
    quoted = page.get_by_role("region", name="Citation", exact=True)
    expect(quoted).to_contain_text(re.compile("the cell with degree 4.*claim=payoff@late"))
    page.get_by_role("button", name="APA").click()
    expect(quoted).to_contain_text("[Computer simulation]")
    before = quoted.inner_text()
    page.reload()
    expect(quoted).to_have_text(before)
    expect(page.get_by_label("Values of Rivalry")).to_have_value("0.25, 0.75")


def test_a_sweep_of_memes_and_a_house_rule_is_shown_and_cited(visit, dashboard_folder):
    rule = "lie when chance 30%, otherwise truth"
    vary = {"target": [4, 8], "memes": [f"x_2={rule}", "wary=doubt"]}
    small_sweep(dashboard_folder / "house", vary=vary, replicates=2, title="Under house rules")
    page = visit(SMALL)
    lines(page).filter(has_text="Under house rules").get_by_role("button").first.click()
    expect(page.get_by_role("heading", name="Under house rules")).to_be_visible()
    expect(page.locator("[name=result]")).to_have_value("length")
    expect(page.get_by_text("A house rule of Faspeel varies here: target.").first).to_be_visible()
    page.locator("[name=result]").select_option("wins_a_across")
    page.locator("[name=result]").select_option("meme_x_2_kin")
    page.locator("[name=cited]").select_option(label=f"the mean with target 8 and the meme “x_2” ({rule})")
    quoted = page.get_by_role("region", name="Citation", exact=True)
    expect(quoted).to_contain_text("claim=x_2/kin@late=")
    assert memetics.verify_text(quoted.inner_text()).ok

    cite = visit(
        "cite?v=1&seed=1&steps=4&agents=20&target=6&memes=x_2=lie%20when%20chance%2030%25,otherwise%20truth"
    )
    cite.get_by_label("Claim").select_option("x_2")
    quoted = cite.get_by_role("region", name="Citation", exact=True)
    expect(quoted).to_contain_text("claim=x_2@")
    expect(quoted).to_contain_text("a round ends at 6 points")
    assert memetics.verify_text(quoted.inner_text()).ok
