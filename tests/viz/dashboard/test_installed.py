import json
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.installing import LAST_COMMIT, needs_uv, uv

pytestmark = [pytest.mark.slow, needs_uv]

IS_PAINTED = "c => c.getContext('2d').getImageData(0, 0, c.width, c.height).data.some(Boolean)"


@pytest.fixture
def dashboard(tmp_path, monkeypatch):
    """The dashboard as `uv tool install` gives it: with no lock, and under the user's `.local`."""
    local = tmp_path / ".local"
    monkeypatch.setenv("PYTHONUSERBASE", str(local))
    monkeypatch.setenv("UV_TOOL_DIR", str(local / "share/uv/tools"))
    monkeypatch.setenv("UV_TOOL_BIN_DIR", str(local / "bin"))
    if sys.platform != "win32":  # nothing may be fetched
        monkeypatch.setenv("MEMETICS_SCRIPTS_URL", (tmp_path / "absent.whl").as_uri())
    uv("tool", "install", "--python", sys.executable, LAST_COMMIT)
    command = [local / "bin/memetics", "dashboard", "--port", "0", "--no-open", "--json"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE) as server:
        try:
            yield json.loads(server.stdout.readline())["url"]
        finally:
            server.kill()


def test_the_dashboard_draws_after_uv_tool_install(visit):
    canvas = visit().locator("canvas").first
    expect(canvas).to_be_visible()
    canvas.page.wait_for_function(IS_PAINTED, arg=canvas.element_handle())
