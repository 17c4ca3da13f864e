import pytest

import memetics

SWEEP_FILE = """\
replicates = 6
seed = 5

[fixed]
agents = 40
steps = 30

[vary]
rivalry = { from = 0.0, to = 1.0, count = 3 }
mixing = [0.0, 0.2]
"""


@pytest.fixture(scope="session")
def sweep_file(tmp_path_factory):
    """A sweep of 36 small runs."""
    path = tmp_path_factory.mktemp("plan") / "sweep.toml"
    path.write_text(SWEEP_FILE, encoding="utf-8")
    return path


@pytest.fixture(scope="session")
def reference(sweep_file, tmp_path_factory):
    """That sweep, done in one go in this process."""
    return memetics.sweep(sweep_file, out=tmp_path_factory.mktemp("reference"), workers=1, figures=False)


@pytest.fixture
def same_as_reference(reference):
    def check(folder):
        for name in ("runs.csv", "summary.csv", "sweep.json"):
            assert (folder / name).read_bytes() == (reference.folder / name).read_bytes(), name
        assert memetics.load_sweep(folder).series.equals(reference.series)

    return check


@pytest.fixture
def small(tmp_path):
    """Runs a sweep of tiny societies in this process."""

    def run(source=None, out="out", fixed=(), **options):
        usual = {"workers": 1, "figures": False, "replicates": 2}
        fixed = {"agents": 20, "steps": 10, **dict(fixed)}
        return memetics.sweep(source, out=tmp_path / out, fixed=fixed, **usual | options)

    return run
