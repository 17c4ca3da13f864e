"""Running uv, for the tests of what gets installed."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
LAST_COMMIT = f"git+{ROOT.as_uri()}"

needs_uv = pytest.mark.skipif(not shutil.which("uv") and not os.environ.get("CI"), reason="It needs uv.")


def uv(*arguments):
    done = subprocess.run(["uv", *map(str, arguments)], cwd=ROOT, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout
