import hashlib
import re
import shutil
import threading
import tomllib
from fnmatch import fnmatch
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, HTTPServer
from io import BytesIO
from pathlib import Path
from urllib.parse import urljoin, urlsplit
from zipfile import ZipFile

import pytest

from memetics.core.errors import InputError
from memetics.viz.dashboard import scripts
from memetics.viz.dashboard.scripts import FONTS, SCRIPTS, solara_scripts, widget_settings

FILES = {name: f"the text of {name}".encode() for name in (*SCRIPTS, FONTS.replace("*", "roboto"))}


def zipped(files):
    with ZipFile(data := BytesIO(), "w") as wheel:
        for name, content in files.items():
            wheel.writestr(f"solara_assets.data/data/share/solara/cdn/{name}", content)
    return data.getvalue()


WHEEL = zipped(FILES | {"unused@1/unused.js": b"unused"})


class Index(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked += 1
        status, body, length = self.server.answer
        if status:
            self.send_response(status)
            self.send_header("content-length", str(length))
            self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def index(monkeypatch, tmp_path):
    """A package index on this machine, and an empty cache."""
    with HTTPServer(("127.0.0.1", 0), Index) as server:
        server.asked, server.answer = 0, (200, WHEEL, len(WHEEL))
        server.url = f"http://127.0.0.1:{server.server_port}/assets.whl"
        monkeypatch.setenv("MEMETICS_SCRIPTS_URL", server.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(scripts, "WHEEL_SHA256", hashlib.sha256(WHEEL).hexdigest())
        monkeypatch.setattr(scripts, "user_cache_path", lambda *_, **__: tmp_path / "cache")
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.fixture
def install(monkeypatch, tmp_path):
    """Puts a package with these data files ahead of the real one, and gives its prefix."""

    def put(package, files, site="lib/python3.13/site-packages"):
        prefix = tmp_path / ".local/share/uv/tools/memetics"
        for name, content in {f"{site}/{package}-1.dist-info/METADATA": b"Version: 1", **files}.items():
            (prefix / name).parent.mkdir(parents=True, exist_ok=True)
            (prefix / name).write_bytes(content)
        monkeypatch.syspath_prepend(prefix / site)
        return prefix

    return put


@pytest.fixture
def without_assets(monkeypatch):
    real = scripts.metadata.distribution
    monkeypatch.setattr(
        scripts.metadata, "distribution", lambda name: real("absent" if name == "solara-assets" else name)
    )


def as_installed(files):
    return {f"share/solara/cdn/{name}": content for name, content in files.items()}


@pytest.mark.parametrize("site", ["lib/python3.13/site-packages", "Lib/site-packages", "."])
def test_installed_scripts_are_found_beside_their_package(index, install, site):
    install("solara_assets", as_installed(FILES), site)
    assert solara_scripts() == FILES and index.asked == 0


@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_bytes(b"")], ids=["lost", "empty"])
def test_a_damaged_installation_is_made_good(index, install, damage):
    damage(install("solara_assets", as_installed(FILES)) / "share/solara/cdn" / SCRIPTS[1])
    assert solara_scripts() == FILES and index.asked == 1


def test_scripts_are_fetched_once(index, without_assets, capsys):
    assert solara_scripts() == FILES and "Fetching" in capsys.readouterr().err
    assert solara_scripts() == FILES and capsys.readouterr().err == ""
    assert index.asked == 1


def test_a_damaged_copy_is_fetched_again(index, without_assets):
    solara_scripts()
    scripts.kept_wheel().write_bytes(WHEEL[:-9])
    assert solara_scripts() == FILES and scripts.kept_wheel().read_bytes() == WHEEL


def test_a_cache_that_cannot_be_written_costs_only_a_notice(index, without_assets, capsys):
    scripts.kept_wheel().parent.write_text("a file, where the folder should be")
    assert solara_scripts() == FILES and "cannot be written" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ((404, b"", 0), "Not Found"),
        ((200, WHEEL[:100], len(WHEEL)), "cut short"),
        ((200, b"<h1>Log in to the hotel's network</h1>", 38), "another file"),
        ((None, b"", 0), "closed connection"),
        ((None, b"no HTTP", 0), "no HTTP"),
    ],
    ids=["refused", "cut", "portal", "dropped", "garbled"],
)
def test_a_failed_download_stops_the_command_with_advice_that_works(
    index, without_assets, cli, answer, cause
):
    index.answer = answer
    outcome = cli("dashboard", "--port", 0, "--no-open")
    assert outcome.code == 2 and outcome.out == ""
    assert cause in outcome.err and index.url in outcome.err and str(scripts.kept_wheel()) in outcome.err
    assert not list(scripts.kept_wheel().parent.iterdir())
    scripts.kept_wheel().write_bytes(WHEEL)
    assert solara_scripts() == FILES and index.asked == 1


def test_widgets_scripts_are_found_beside_their_package_or_asked_for(install):
    prefix = install("ipyvue", {"share/jupyter/nbextensions/jupyter-vue/extension.js": b"script"})
    assert str(prefix / "share/jupyter") in widget_settings()["JUPYTER_PATH"]
    shutil.rmtree(prefix / "share")
    with pytest.raises(InputError, match="reinstall-package ipyvue"):
        widget_settings()


def test_the_wheel_that_is_fetched_is_the_one_that_is_locked():
    lock = tomllib.loads((Path(__file__).parents[3] / "uv.lock").read_text("utf-8"))
    (wheel,) = next(package["wheels"] for package in lock["package"] if package["name"] == "solara-assets")
    assert (wheel["url"], wheel["size"]) == (scripts.WHEEL_URL, scripts.WHEEL_BYTES)
    assert wheel["hash"] == f"sha256:{scripts.WHEEL_SHA256}"


def test_the_list_is_what_the_pages_ask_for(visit):
    # The server has nothing but the list, so any browser test that asks for more fails on its 404.
    page = visit()
    tabs = page.get_by_role("navigation", name="Pages").get_by_role("button")
    for tab in tabs.all():
        tab.click()
        tab.and_(page.locator("[aria-current=page]")).wait_for()
    addresses = page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
    asked = {urlsplit(address).path.partition("/_solara/cdn/")[2]: address for address in addresses}
    assert tabs.count() > 1 and {name for name in asked if name and not fnmatch(name, FONTS)} == set(SCRIPTS)
    fonts = {
        urljoin(address, font)
        for name, address in asked.items()
        if name.endswith(".css")
        for font in re.findall(r"\w+\.woff2", page.request.get(address).text())
    }
    assert {page.request.get(font).status for font in fonts} == {200}


@pytest.mark.parametrize(
    "name", ["mermaid@10.8.0/package.json", "../../pyproject.toml", "", "requirejs@2.3.6"]
)
def test_nothing_off_the_list_is_served(dashboard, name):
    connection = HTTPConnection(urlsplit(dashboard).netloc)
    connection.request("GET", f"/_solara/cdn/{name}")
    assert connection.getresponse().status == 404
    connection.close()


def test_a_visit_by_number_prints_no_warning_about_cookies(dashboard, dashboard_folder):
    connection = HTTPConnection("127.0.0.1", urlsplit(dashboard).port)
    connection.request("GET", "/")
    assert "samesite=lax" in connection.getresponse().headers["set-cookie"].lower()
    connection.close()
    assert "samesite" not in (dashboard_folder / "server.log").read_text(encoding="utf-8")
