"""One real `memetics dashboard` server and one Chromium, shared by all browser tests."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.viz.dashboard.driving import PATIENCE, serving

LAPTOP = {"width": 1366, "height": 768}

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def dashboard_folder(tmp_path_factory):
    """The server's working folder. Like many a user's, it has a models.py and a viz.py of its own."""
    folder = tmp_path_factory.mktemp("dashboard")
    for name in ("models.py", "viz.py"):
        (folder / name).write_text("raise RuntimeError('This is the user’s module.')", encoding="utf-8")
    return folder


@pytest.fixture(scope="session")
def dashboard(chromium, dashboard_folder):
    with serving(dashboard_folder) as address:
        yield address


@pytest.fixture(scope="session")
def browser_profile(chromium):
    """Tabs share one profile, as a person's do, so that scripts are fetched and compiled once."""
    profile = chromium.new_context(viewport=LAPTOP, permissions=["clipboard-read", "clipboard-write"])
    profile.set_default_timeout(PATIENCE)
    return profile


@pytest.fixture
def visit(browser_profile, dashboard):
    """`visit("cite?v=1&seed=7")` opens a tab. A console error or a request to another host fails the test."""
    pages, faults = [], []

    def check_local(request):
        if urlsplit(request.url).netloc not in ("", urlsplit(dashboard).netloc):
            faults.append(f"Not local: {request.url}")

    def open_tab(address="", viewport=LAPTOP, color_scheme="light"):
        pages.append(page := browser_profile.new_page())
        page.set_viewport_size(viewport)
        page.emulate_media(color_scheme=color_scheme)
        page.on("request", check_local)
        page.on("websocket", check_local)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.goto(dashboard + address)
        page.get_by_role("navigation", name="Pages").wait_for()
        return page

    yield open_tab
    seen = faults.copy()
    for page in pages:
        if not page.is_closed():
            page.close(run_before_unload=True)
    assert not seen
