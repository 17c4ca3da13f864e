import subprocess
import sys
import tomllib
from pathlib import Path

import memetics

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
NOT_SHIPPED = ("benchmarks", "critique", "essay", "findings", "regenerate")


def test_every_package_is_shipped_under_the_one_name():
    found = {
        ".".join(["memetics", *(part for part in path.relative_to(ROOT).parts[:-1] if part != "memetics")])
        for top in ("memetics", "models", "viz", "experiments")
        for path in (ROOT / top).rglob("*.py")
    }
    shipped = {name for name in found if not set(name.split(".")) & set(NOT_SHIPPED)}
    assert shipped <= set(PROJECT["tool"]["setuptools"]["packages"])
    assert not any(
        set(name.split(".")) & set(NOT_SHIPPED) for name in PROJECT["tool"]["setuptools"]["packages"]
    )


def test_the_version_is_the_same_everywhere():
    assert PROJECT["project"]["version"] == memetics.__version__


def test_every_public_name_loads():
    assert all(getattr(memetics, name) is not None for name in memetics.__all__)


def test_help_imports_neither_mesa_nor_numba():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "memetics", "--help"],
        capture_output=True,
        text=True,
        check=True,
    )
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.splitlines()}
    assert "click" in imported and "dashboard" in done.stdout
    assert not imported & {"mesa", "numba", "numpy", "pandas", "matplotlib", "solara"}


def test_ci_runs_the_readmes_command():
    (line,) = (line for line in (ROOT / "README.md").read_text("utf-8").splitlines() if "pytest" in line)
    assert line.partition("#")[0].strip() in (ROOT / ".ci/run").read_text("utf-8").splitlines()
