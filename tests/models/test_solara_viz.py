"""The manual's page for Mesa's own viewer, in a real browser."""

import os
import socket
import subprocess
import sys
import time
from contextlib import suppress
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from tests.installing import ROOT
from tests.manual import examples

PATIENCE = 120  # seconds


@pytest.fixture
def viewer(tmp_path):
    (app,) = (text for _, title, text in examples(ROOT / "docs" / "how-to" / "mesa.md") if title == "app.py")
    (tmp_path / "app.py").write_text(app, "utf-8")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    flags = ("--production", "--no-open", "--no-check-version")
    command = [sys.executable, "-m", "solara", "run", "app.py", *flags, "--port", str(port)]
    environment = os.environ | {"SOLARA_TELEMETRY_MIXPANEL_ENABLE": "false"}
    log, address = tmp_path / "server.log", f"http://localhost:{port}/"
    with (
        log.open("wb") as output,
        subprocess.Popen(command, cwd=tmp_path, env=environment, stdout=output, stderr=output) as server,
    ):
        try:
            for _ in range(PATIENCE):
                with suppress(OSError), urlopen(address + "readyz"):
                    break
                assert server.poll() is None, log.read_text("utf-8")
                time.sleep(1)
            yield address
        finally:
            server.terminate()
    assert "Traceback" not in (printed := log.read_text("utf-8")), printed


@pytest.mark.slow
def test_mesas_viewer_draws_steps_and_resets_the_model(viewer, chromium):
    def wait_for_step(step):
        expect(page.get_by_text(f"Step: {step}").or_(page.get_by_text(f"Time: {step}"))).to_be_visible(
            timeout=PATIENCE * 1000
        )

    with chromium.new_page() as page:
        page.route(lambda url: not url.startswith((viewer, "data:", "blob:")), lambda route: route.abort())
        page.goto(viewer)
        wait_for_step(0)
        expect(page.locator("img")).to_have_count(2, timeout=PATIENCE * 1000)
        for step in (1, 2):
            page.get_by_role("button", name="Step").click()
            wait_for_step(step)
        page.get_by_role("button", name="Reset").click()
        wait_for_step(0)
        page.get_by_role("button", name="Step").click()
        wait_for_step(1)
