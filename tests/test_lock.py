"""What the lock installs on machines other than this one."""

import json
import tomllib

import pytest
from packaging.markers import Marker
from packaging.specifiers import SpecifierSet
from packaging.tags import compatible_tags, cpython_tags, mac_platforms
from packaging.utils import parse_wheel_filename

from tests.installing import ROOT, needs_uv, uv

pytestmark = needs_uv


def manylinux(machine):
    glibcs = ["1", "2010", "2014", *(f"_2_{minor}" for minor in range(5, 29))]
    return [f"manylinux{glibc}_{machine}" for glibc in glibcs]


# sys_platform, platform_system, platform_machine, and the wheels that fit.
MACHINES = {
    "Windows": ("win32", "Windows", "AMD64", ["win_amd64"]),
    "Intel Mac": ("darwin", "Darwin", "x86_64", list(mac_platforms((12, 0), "x86_64"))),
    "ARM Mac": ("darwin", "Darwin", "arm64", list(mac_platforms((12, 0), "arm64"))),
    "Linux": ("linux", "Linux", "x86_64", manylinux("x86_64")),
    "ARM Linux": ("linux", "Linux", "aarch64", manylinux("aarch64")),
}


def pythons(versions):
    """The minor numbers of the released Pythons that uv offers, among `versions`."""
    offered = json.loads(uv("python", "list", "--only-downloads", "--output-format", "json"))
    released = [python for python in offered if python["version"].replace(".", "").isdigit()]
    return {
        python["version_parts"]["minor"]
        for python in released
        if python["implementation"] == "cpython" and python["version"] in SpecifierSet(versions)
    }


def picked_pythons():
    return pythons((ROOT / ".python-versions").read_text("utf-8").splitlines()[-1].removeprefix("cpython"))


def locked(*options):
    return tomllib.loads(uv("export", "--frozen", "--no-emit-project", "--format", "pylock.toml", *options))


def without_a_wheel(lock, machine, minor):
    sys_platform, system, processor, platforms = MACHINES[machine]
    environment = {
        "os_name": "nt" if system == "Windows" else "posix",
        "sys_platform": sys_platform,
        "platform_system": system,
        "platform_machine": processor,
        "python_version": f"3.{minor}",
        "python_full_version": f"3.{minor}.99",
    }
    fitting = {
        *cpython_tags((3, minor), [f"cp3{minor}"], platforms),
        *compatible_tags((3, minor), f"cp3{minor}", platforms),
    }
    return [
        package["name"]
        for package in lock["packages"]
        if "marker" not in package or Marker(package["marker"]).evaluate(environment)
        if not any(
            fitting & parse_wheel_filename(wheel["url"].rpartition("/")[2])[3]
            for wheel in package.get("wheels", [])
        )
    ]


@pytest.mark.parametrize("machine", MACHINES)
def test_the_lock_has_a_wheel_for_everything(machine):
    lock = locked("--all-extras", "--group", "dev")
    minors = picked_pythons() if machine == "Intel Mac" else pythons(lock["requires-python"])
    lacking = {minor: without_a_wheel(lock, machine, minor) for minor in minors}
    assert lacking and not any(lacking.values()), lacking


def test_uv_is_kept_from_later_pythons_only_while_intel_macs_lack_wheels():
    assert "numba" in without_a_wheel(locked(), "Intel Mac", max(picked_pythons()) + 1)


def test_a_user_gets_no_development_tools():
    names = {package["name"] for package in locked()["packages"]}
    assert "numba" in names and not names & {"dask", "egttools", "mypy", "playwright", "pytest", "ruff"}
