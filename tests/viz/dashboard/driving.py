"""Ways of using the dashboard, for the browser tests."""

import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect

from memetics.parameters.tokens import read_token
from memetics.runs.simulate import simulate

PATIENCE = 60_000  # milliseconds; a game's rules may have to be compiled


@contextmanager
def serving(folder, port=0):
    """A server's address, ending in a slash. It must stop cleanly, and print no traceback."""
    # With automatic collection off, a closed tab's run is never freed by mere luck.
    program = "import gc, runpy; gc.disable(); runpy.run_module('memetics', run_name='__main__')"
    command = [sys.executable, "-c", program, "dashboard", "--port", str(port), "--no-open", "--json"]
    log = folder / "server.log"
    with (
        log.open("wb") as errors,
        subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=errors) as server,
    ):
        try:
            line = server.stdout.readline()
            assert b'"url"' in line, log.read_text(encoding="utf-8")
            yield json.loads(line)["url"]
            if os.name == "posix":
                server.send_signal(signal.SIGINT)
                assert server.wait(30) == 0
        finally:
            server.kill()
    assert "Traceback" not in (printed := log.read_text(encoding="utf-8")), printed


def press(page, name):
    page.locator("main").get_by_role("button", name=name, exact=True).click()


def field(page, label):
    return page.get_by_label(label, exact=True)


def expect_step(page, step):
    expect(page.locator(".stage")).to_have_attribute("data-step", str(step))


def wind_to(page, step):
    """A new run's address comes before its first frame, and a move of the old run's slider is dropped."""
    page.locator(".stage[data-step]").wait_for()
    field(page, "Rewind").fill(str(step))
    try:
        expect(page.locator(".stage")).to_have_attribute("data-step", str(step), timeout=3000)
    except AssertionError:
        field(page, "Rewind").fill(str(step))
        expect_step(page, step)


def reset_with(page, **values):
    for name, value in values.items():
        control = page.locator(f".settings [name={name}]")
        control.select_option(value) if name == "game" else control.fill(value)
    press(page, "Reset")


def expect_address(page, text):
    page.wait_for_function("(text) => location.search.includes(text)", arg=text)


def run_in_address(page):
    """The run that the address bar names, played afresh. It must have the digest that the address gives."""
    token = read_token(urlsplit(page.url).query)
    simulation = simulate(token.parameters)
    assert simulation.digest == token.digest
    return simulation


def expect_refusal(page, text):
    expect(page.locator(".message.error")).to_contain_text(text)
    page.get_by_role("button", name="Dismiss").click()
    expect(page.locator(".message")).to_have_count(0)


def go_to(page, title):
    tab = page.get_by_role("navigation", name="Pages").get_by_role("button", name=title)
    tab.click()
    expect(tab).to_have_attribute("aria-current", "page")
