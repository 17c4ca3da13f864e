"""Windows, as it comes, allows a path of 259 characters. These tests install its wheels, and measure."""

import os
import subprocess
import sys
import tomllib
from pathlib import PureWindowsPath

import pytest

from memetics.viz.dashboard.scripts import kept_wheel
from tests.installing import LAST_COMMIT, ROOT, needs_uv, uv

pytestmark = [pytest.mark.slow, needs_uv]

LIMIT = 259
HOME = PureWindowsPath("C:/Users", "n" * 20)
UV_CACHE = HOME / "AppData/Local/uv/cache"
PROJECT = HOME / "OneDrive/Documents/memetics-main/memetics-main"  # as Explorer unpacks a ZIP file
ENVIRONMENTS = (
    PROJECT / ".venv",
    HOME / "AppData/Roaming/uv/data/tools/memetics",
    UV_CACHE / "builds-v0/.tmp123456",
    UV_CACHE / "archive-v0" / ("i" * 21),  # uvx's
)
# A file is written under a longer name first.
PYTHON_DRAFT = "." + "9" * 15
NUMBA_DRAFT = ".99.nbc.tmp." + "f" * 16

# Prints where Numba keeps each kernel, in every module of the package.
KERNELS = """
import gc, importlib, pkgutil, memetics
from numba.core.dispatcher import Dispatcher
for module in pkgutil.walk_packages(memetics.__path__, "memetics."):
    if not module.name.endswith("__main__"):
        importlib.import_module(module.name)
for kernel in gc.get_objects():
    if issubclass(type(kernel), Dispatcher) and kernel.py_func.__module__.startswith("memetics."):
        name = kernel._cache._impl.filename_base
        print(kernel.py_func.__module__, kernel.stats.cache_path, name, sep="\\t")
"""


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """Holds `site` and uv's `cache`, with the lock's Windows wheels and the package built from git."""
    folder = tmp_path_factory.mktemp("windows")
    uv("export", "--frozen", "--all-extras", "--no-emit-project", "--no-hashes", "-o", folder / "locked.txt")
    uv(
        *("pip", "install", "--python-platform", "x86_64-pc-windows-msvc", "--python-version", "3.13"),
        *("--target", folder / "site", "--cache-dir", folder / "cache", "--no-compile-bytecode"),
        "--config-settings-package=memetics:--build-option=--keep-temp",
        *("-r", folder / "locked.txt", f"memetics @ {LAST_COMMIT}"),
        *tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["build-system"]["requires"],
    )
    return folder


def files_in(folder):
    return [path.relative_to(folder) for path in folder.rglob("*") if path.is_file()]


def assert_short(paths):
    longest = max(map(str, paths), key=len)
    print(len(longest), longest)
    assert len(longest) <= LIMIT, longest


def test_installed_files_and_their_bytecode(installed):
    files = files_in(installed / "site")
    files += [
        file.parent / "__pycache__" / f"{file.stem}.cpython-313.pyc{PYTHON_DRAFT}"
        for file in files
        if file.suffix == ".py"
    ]
    files = [file if file.parts[0] in ("share", "etc") else "Lib/site-packages" / file for file in files]
    assert_short(environment / file for environment in ENVIRONMENTS for file in files)


def test_uvs_cache_and_the_build(installed):
    files = files_in(installed / "cache")
    built = [file.as_posix().partition("/build/")[2] for file in files if "checkouts" in file.parts]
    assert any(file.startswith("bdist.") for file in built)
    assert_short([*(UV_CACHE / file for file in files), *(PROJECT / "build" / file for file in built)])


def test_numbas_cache(tmp_path):
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    printed = subprocess.check_output([sys.executable, "-c", KERNELS], env=environment, encoding="utf-8")
    paths = []
    for module, folder, name in (line.split("\t") for line in printed.splitlines()):
        beside = PureWindowsPath(*module.split(".")[:-1], "__pycache__", name + NUMBA_DRAFT)
        paths += [PROJECT / beside, *(place / "Lib/site-packages" / beside for place in ENVIRONMENTS)]
        paths.append(HOME / "AppData/Local/numba/Cache" / PureWindowsPath(folder).name / beside.name)
    assert_short(paths)


def test_the_fetched_scripts():
    assert_short([HOME / "AppData/Local/memetics/Cache" / kept_wheel().name])
