import io
import zipfile
from pathlib import Path

import pytest

import memetics
from memetics import InputError
from memetics.citations.verifying import verify_bytes
from memetics.viz.figures.exports import record_zip

pytestmark = pytest.mark.usefixtures("cli")  # for its empty working folder


@pytest.fixture(scope="module")
def files():
    record = memetics.run(seed=1, agents=20, steps=3).record
    with zipfile.ZipFile(io.BytesIO(record_zip(record))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def test_a_zipped_record_is_verified_like_its_folder(files):
    Path("run.zip").write_bytes(zipped(files | {"notes.txt": b"mine"}))
    assert "agree, number for number" in str(memetics.verify("run.zip"))
    cut = {name: data[:-40] if name.endswith("steps.csv") else data for name, data in files.items()}
    report = verify_bytes("run.zip", zipped(cut))
    assert not report.ok and f"{Path('run.zip', 'steps.csv')} is damaged" in str(report)


def test_a_zip_that_is_not_one_whole_record_says_so(files):
    for data, message in (
        (zipped({"notes.txt": b"mine"}), "holds no run's record"),
        (zipped(files | {"other/run.json": b"{}"}), "holds 2 records"),
        (zipped(files).replace(b"step,cooperation", b"step,Cooperation"), "damaged or a locked zip"),
    ):
        with pytest.raises(InputError, match=message):
            verify_bytes("run.zip", data)
