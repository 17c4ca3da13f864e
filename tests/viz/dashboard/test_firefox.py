"""The main path in Firefox: play, intervene, reload, go Back, cite, analyse and play a game."""

from urllib.parse import urlsplit

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

from memetics.parameters.tokens import read_token
from tests.viz.dashboard.driving import PATIENCE

pytestmark = pytest.mark.slow


def test_the_main_path(firefox, dashboard, cli, tmp_path):
    until = WebDriverWait(firefox, PATIENCE / 1000, 0.1, [StaleElementReferenceException]).until

    def button(label):
        return until(lambda _: firefox.find_element(By.XPATH, f"//button[normalize-space()='{label}']"))

    def wait_for(text, selector="main"):
        until(lambda _: text in firefox.find_element(By.CSS_SELECTOR, selector).text)

    firefox.get(f"{dashboard}?v=1&seed=4&steps=12&start=random")
    wait_for("Step 0 of 12")
    (ring := tmp_path / "ring.csv").write_text("".join(f"{n},{(n + 1) % 30}\n" for n in range(30)), "utf-8")
    firefox.find_element(By.CSS_SELECTOR, ".own-graph summary").click()
    firefox.find_element(By.NAME, "file").send_keys(str(ring))
    button("Use this graph").click()
    wait_for("In use: ring.csv")
    button("Play").click()
    wait_for("Step 12 of 12")
    button("Intervene").click()
    webdriver.ActionChains(firefox).double_click(button("Plant it now")).perform()
    wait_for("Step 12: plant")
    firefox.refresh()
    wait_for("Step 12: plant")
    token = read_token(urlsplit(firefox.current_url).query)
    assert len(token.parameters.events) == 1
    assert cli("run", firefox.current_url, "--graph", ring, "--json").json["digest"] == token.digest

    button("Cite").click()
    wait_for(token.digest, "[aria-label=Citation]")
    until(lambda _: firefox.find_element(By.CSS_SELECTOR, "img.picture").get_property("naturalWidth"))
    button("Analyse").click()
    wait_for("Copy as Markdown")
    button("Try a game").click()
    wait_for("You", ".board")
    for _ in range(3):
        firefox.back()
    wait_for("Step 12 of 12")
    button("Undo").click()
    until(lambda _: "events" not in firefox.current_url)
