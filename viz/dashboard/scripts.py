"""Other projects' scripts, styles and fonts that the pages load: from the installation, or fetched once.

Solara's come in the package solara-assets, whose paths are too long to install on Windows. There its wheel is
kept whole in the user's cache, and never unpacked.
"""

import fnmatch
import hashlib
import os
import ssl
import sys
from contextlib import suppress
from http.client import HTTPException
from importlib import metadata
from io import BytesIO
from pathlib import Path
from urllib.request import urlopen
from zipfile import ZipFile

import certifi
from platformdirs import user_cache_path

from memetics.core.errors import InputError
from memetics.records.atomic_write import whole_file

WHEEL_URL = (
    "https://files.pythonhosted.org/packages/6f/b8/cde6a4e1e0bf678f687d8665f02ac2098ad78bbd87e823ea208a199653d6/"
    "solara_assets-1.58.1-py3-none-any.whl"
)
WHEEL_SHA256 = "b7297bbf12d5d670324b3e813efb9e0dd8807adfa256db06ceeef18c5140d160"
WHEEL_BYTES = 58_277_050

_APP = "@widgetti/solara-vuetify-app@10.1.1/dist"
SCRIPTS = (
    "requirejs@2.3.6/require.js",
    f"{_APP}/solara-vuetify-app8.min.js",
    f"{_APP}/main8.css",
    f"{_APP}/fonts.css",
)
FONTS = f"{_APP}/*.woff2"  # all of them, since a browser asks for one only when some text needs it

_FOLDER = "share/solara/cdn"
_WIDGETS = {"anywidget": "anywidget", "ipyvue": "jupyter-vue", "ipyvuetify": "jupyter-vuetify"}
_PATIENCE = 30  # seconds of silence from the server


def solara_scripts() -> dict[str, bytes]:
    """Each of the SCRIPTS and FONTS, by its name."""
    if prefix := _prefix_of("solara-assets", f"{_FOLDER}/{SCRIPTS[0]}"):
        folder = prefix / _FOLDER
        with suppress(OSError):
            fonts = [font.relative_to(folder).as_posix() for font in folder.glob(FONTS)]
            installed = {name: (folder / name).read_bytes() for name in (*SCRIPTS, *fonts)}
            if all(installed.values()):
                return installed
    with ZipFile(BytesIO(_wheel())) as wheel:
        members = {member.partition(f"{_FOLDER}/")[2]: member for member in wheel.namelist()}
        return {name: wheel.read(members[name]) for name in (*SCRIPTS, *fnmatch.filter(members, FONTS))}


def widget_settings() -> dict[str, str]:
    """The environment variables that lead Jupyter to the widgets' own scripts, ahead of any others."""
    prefixes = []
    for package, name in _WIDGETS.items():
        if not (prefix := _prefix_of(package, f"share/jupyter/nbextensions/{name}/extension.js")):
            raise InputError(
                f"The dashboard cannot start, because the scripts of the package {package} are missing. "
                f"Install it again, as with `uv sync --reinstall-package {package}`."
            )
        prefixes.append(prefix)
    return {
        variable: os.pathsep.join(str(prefix / folder) for prefix in dict.fromkeys(prefixes))
        for variable, folder in (("JUPYTER_PATH", "share/jupyter"), ("JUPYTER_CONFIG_PATH", "etc/jupyter"))
    }


def kept_wheel() -> Path:
    """Where the fetched wheel is kept. One may be put there by hand."""
    return user_cache_path("memetics", appauthor=False) / WHEEL_URL.rpartition("/")[2]


def _prefix_of(package: str, file: str) -> Path | None:
    """The folder under which a package's data `file` was installed: its site-packages, or one above."""
    try:
        site = Path(str(metadata.distribution(package).locate_file("")))
    except metadata.PackageNotFoundError:
        return None
    return next((folder for folder in (site, *site.parents[:3]) if (folder / file).is_file()), None)


def _wheel() -> bytes:
    path = kept_wheel()
    with suppress(OSError):
        if _is_the_wheel(wheel := path.read_bytes()):
            return wheel
    wheel = _fetch(os.environ.get("MEMETICS_SCRIPTS_URL") or WHEEL_URL)
    try:
        with whole_file(path) as file:
            file.write(wheel)
    except OSError:
        print(f"Notice: {path} cannot be written, so the next start will fetch it again.", file=sys.stderr)
    return wheel


def _fetch(url: str) -> bytes:
    print(f"Fetching the dashboard's scripts, once ({WHEEL_BYTES / 1e6:.0f} MB).", file=sys.stderr)
    trusted = ssl.create_default_context()
    trusted.load_verify_locations(certifi.where())  # a new Windows holds only a few roots of its own
    try:
        with urlopen(url, timeout=_PATIENCE, context=trusted) as response:
            wheel = response.read(WHEEL_BYTES + 1)
        if _is_the_wheel(wheel):
            return wheel
        cause = "what came was cut short, or is another file"
    except (OSError, HTTPException, ValueError) as error:
        cause = str(getattr(error, "reason", error)).rstrip(".")
    with suppress(OSError):
        kept_wheel().parent.mkdir(parents=True, exist_ok=True)  # for a user who follows this advice
    raise InputError(
        f"The dashboard's scripts could not be fetched: {cause}. Connect to the internet and start it again. "
        f"Or download {url} in a browser, on any machine, and save it as {kept_wheel()}"
    )


def _is_the_wheel(data: bytes) -> bool:
    return hashlib.sha256(data).hexdigest() == WHEEL_SHA256
