import json
import os
import shutil
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from memetics.cli import main
from memetics.engines import fast

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _spare_compiling(request, monkeypatch):
    """The quick tier plays one tie at a time. tests/engines/test_pairs.py holds the other loops to that."""
    if not request.node.get_closest_marker("slow"):
        monkeypatch.setattr(fast, "is_worth_using", lambda *arguments: False)


class Outcome(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs the `memetics` command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def call(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Outcome(stop.value.code, *capsys.readouterr())

    return call


@pytest.fixture(scope="session")
def chromium():
    """Each browser imports its own driver, so that the stored runs can be tested where there is none."""
    from playwright.sync_api import sync_playwright

    from memetics.experiments.benchmarks.browser import NO_CHROMIUM, launch_chromium

    with sync_playwright() as playwright:
        if (browser := launch_chromium(playwright)) is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_CHROMIUM)
        with browser:
            yield browser


@pytest.fixture(scope="module")
def firefox():
    from selenium import webdriver

    browser, driver = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    if not (browser and driver):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "It needs Firefox and geckodriver on the PATH."
        )
    options = webdriver.FirefoxOptions()
    options.binary_location = browser
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as window:
        window.set_window_size(1366, 900)
        yield window


def pytest_make_parametrize_id(val, argname):
    """Compressed bytes hold the time of day, and the workers must all collect the same ids."""
    return argname if isinstance(val, bytes) else None
