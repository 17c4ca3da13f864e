import pytest
from playwright.sync_api import expect

import memetics

pytestmark = pytest.mark.slow


def test_a_sweep_s_measures_are_picked_for_one_panel(visit, dashboard_folder, tmp_path):
    sweep = memetics.sweep(
        out=dashboard_folder / "contact",
        title="Contact",
        fixed={"agents": 20, "steps": 4, "start": "random"},
        vary={"mixing": [0.1, 0.25, 0.4], "slip": [0, 0.15]},
        replicates=2,
        workers=1,
        figures=False,
    )
    page = visit("sweeps")
    page.get_by_role("button", name="Mixing 0.1, 0.25, 0.4").click()
    panel = page.get_by_role("region", name="A figure for an essay")

    def shows(**chosen):
        expect(panel.locator("img")).to_have_attribute("alt", sweep.plot(**chosen).alt)

    shows(measures="cooperation_within,cooperation_across")
    panel.get_by_label("Line 2").select_option("Deception")
    shows(measures="cooperation_within,deception_across")
    panel.get_by_label("Where (2)").select_option("among the Pennies, at its peak")
    panel.get_by_label("Along").select_option("Slip")
    chosen = {"measures": "cooperation_within,deception_a_peak", "along": "slip"}
    shows(**chosen)
    page.reload()
    shows(**chosen)
    with page.expect_download() as download:
        panel.get_by_role("button", name="Download SVG").click()
    assert download.value.path().read_bytes() == sweep.export(tmp_path / "a.svg", **chosen).read_bytes()
