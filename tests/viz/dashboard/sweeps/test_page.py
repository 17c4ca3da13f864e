import re

import pytest
from filelock import FileLock
from playwright.sync_api import expect

import memetics
from memetics import InputError, Parameters
from memetics.sweeps.browsing import find_sweeps, landscape, load_sweep_under, plan_around

pytestmark = pytest.mark.slow

SMALL = "sweeps?v=1&seed=1&steps=8&agents=30&mutation=0.3"


def small_sweep(folder, **settings):
    fixed = {"agents": 20, "steps": 4, "mutation": 0.4}
    return memetics.sweep(out=folder, fixed=fixed, workers=1, figures=False, **settings)


def start(page, **fields):
    for name, value in fields.items():
        page.locator(f"[name={name}]").fill(value)
    page.get_by_role("button", name="Start the sweep").click()


def test_a_sweep_is_run_and_a_cell_is_watched_by_keyboard(visit, dashboard_folder):
    small_sweep(dashboard_folder / "old" / "curve", vary={"slip": [0, 0.1, 0.2]}, title="<i>Slips</i>")
    page = visit(SMALL)
    page.get_by_label("Folder").select_option("old/curve")
    expect(page.get_by_role("heading", name="<i>Slips</i>")).to_be_visible()
    expect(page.locator(".diagram.curve .spot")).to_have_count(3)

    start(page, x_rivalry="0:2:3")
    expect(page.locator(".message")).to_contain_text("The range of rivalry")
    start(page, x_rivalry="0:1:3", y_mixing="0, 0.4")
    cells = page.locator(".diagram.grid .spot")
    expect(cells).to_have_count(6)
    runs = memetics.load_sweep(dashboard_folder / page.get_by_label("Folder").input_value()).runs
    cell = runs[(runs.rivalry == 0.5) & (runs.mixing == 0.4)]

    quoted = page.get_by_role("region", name="Citation", exact=True)
    expect(quoted).to_contain_text("&sweep=grid&")
    page.locator("[name=cited]").select_option("rivalry 0.5 and mixing 0.4")
    expect(quoted).to_contain_text(f"claim=cooperation@late={cell.cooperation.mean():.2f}")
    assert memetics.verify_text(quoted.inner_text()).ok

    cells.first.press("ArrowRight")
    page.keyboard.press("ArrowUp")
    focused = page.locator(".spot:focus")
    expect(focused).to_have_text(f"{cell.cooperation.mean():.0%}")
    expect(focused).to_have_accessible_name(re.compile("^rivalry 0.5, mixing 0.4: cooperation"))
    page.keyboard.press("Enter")
    typical = cell.loc[(cell.cooperation - cell.cooperation.mean()).abs().idxmin()]
    expect(page).to_have_url(re.compile(rf"/\?.*digest={typical.digest}$"))


def test_a_sweep_stops_by_its_button_and_with_its_tab(visit, dashboard_folder):
    page = visit("sweeps?v=1&seed=1&steps=300&agents=200")
    start(page, replicates="900")
    expect(page.locator(".message")).to_contain_text("21,600 runs, and this page takes 5,000")
    start(page, replicates="100")
    expect(page.locator(".wait")).to_contain_text([re.compile(r"[1-9]\d* of 2,400")])
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_text("Unfinished")).to_be_visible()
    folder = dashboard_folder / page.get_by_label("Folder").input_value()
    stopped_at = memetics.load_sweep(folder).done

    start(page)
    expect(page.locator(".wait")).to_contain_text([re.compile(rf"…(?!{stopped_at} )\d+ of 2,400")])
    page.goto("about:blank")
    with FileLock(folder / ".lock", timeout=60):
        assert 0 < stopped_at < memetics.load_sweep(folder).done < 2400


def test_nothing_outside_the_folder_is_offered_or_read(tmp_path):
    root, outside = tmp_path / "root", tmp_path / "outside"
    for folder in (outside, root / "a" / "b", root / "patched"):
        small_sweep(folder, vary={"slip": [0, 0.1]}, replicates=1)
    (root / "patched" / "runs.csv").unlink()
    try:
        (root / "link").symlink_to(outside, target_is_directory=True)
        (root / "patched" / "runs.csv").symlink_to(outside / "runs.csv")
    except OSError:
        pytest.skip("This system makes no links.")
    assert find_sweeps(root) == ["a/b", "patched"]
    assert load_sweep_under(root, "a/b").done == 2
    for name in ("link", "../outside", str(outside), "patched"):
        with pytest.raises(InputError, match="leads out of the folder"):
            load_sweep_under(root, name)
    with pytest.raises(InputError, match="names a file"):
        plan_around(Parameters(seed=1), {"graph": f"ring, {outside / 'runs.csv'}"}, 1)


@pytest.mark.parametrize(
    "design",
    [
        {"vary": {"rivalry": [0, 1], "tally": ["mean", "total"], "degree": [2, 4]}},
        {"cases": [{"name": "calm"}, {"name": "noisy", "slip": 0.2}], "vary": {"self_play": [False, True]}},
        {"design": "hypercube", "samples": 4, "vary": {"rivalry": "0:1", "slip": "0:0.3"}},
    ],
)
def test_a_landscape_agrees_with_the_summary(tmp_path, design):
    sweep = small_sweep(tmp_path / "sweep", replicates=3, **design)
    spots = landscape(sweep, "payoff").spots
    assert [spot.estimate.mean for spot in spots] == pytest.approx(sweep.summary["payoff"].tolist())
    payoffs = dict(zip(sweep.runs.token, sweep.runs.payoff, strict=True))
    for spot in spots:
        assert payoffs[spot.tokens["lowest"]] <= spot.estimate.mean <= payoffs[spot.tokens["highest"]]
