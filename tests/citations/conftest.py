import pytest

import memetics

SMALL = {"seed": 5, "agents": 40, "steps": 20, "start": "random"}


@pytest.fixture(scope="session")
def run():
    return memetics.run(**SMALL)


@pytest.fixture(scope="session")
def gentle():
    return memetics.run(**SMALL, rivalry_kin=0.1)


@pytest.fixture
def folder(run, tmp_path):
    from memetics.records.folder import save_record

    return save_record(run.record, tmp_path / "runs" / run.id)
