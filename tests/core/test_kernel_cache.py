"""Each new kernel of one function starts with nothing in memory, as in a new process."""

import errno
import os
import runpy
import shutil

import pytest
from numba.core import caching

from memetics.core import kernel_cache
from memetics.core.compiling import compiled


def flipped(data):
    middle = len(data) // 2
    return data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1 :]


DAMAGE = {
    "empty": lambda path: path.write_bytes(b""),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:-50]),
    "garbage": lambda path: path.write_bytes(bytes(range(256))),
    "one bit": lambda path: path.write_bytes(flipped(path.read_bytes())),
    "missing": lambda path: path.unlink(),
}


@pytest.fixture
def triple(tmp_path, monkeypatch):
    monkeypatch.setattr(kernel_cache, "_said", set())
    monkeypatch.setattr(caching.config, "CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    (tmp_path / "trial.py").write_text("def triple(x):\n    return 3 * x\n", "utf-8")
    function = runpy.run_path(str(tmp_path / "trial.py"))["triple"]
    function.__globals__["__name__"] = kernel_cache.__name__  # a module of Memetics that can be imported
    return function


def compiles(function, number=2):
    kernel = compiled(function)
    assert kernel(number) == 3 * number
    return bool(kernel.stats.cache_misses)


@pytest.mark.parametrize("ending", ["nbi", "nbc"])
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_compiled_again_and_mended(triple, tmp_path, ending, damage):
    assert compiles(triple)
    [file] = tmp_path.rglob(f"*.{ending}")
    DAMAGE[damage](file)
    assert [compiles(triple), compiles(triple)] == [True, False]


def test_an_old_index_never_leads_to_another_kernel(triple, tmp_path):
    compiles(triple, 0.5)
    [index] = tmp_path.rglob("*.nbi")
    old = index.read_bytes()
    index.unlink()
    compiles(triple, 2)
    index.write_bytes(old)
    assert compiles(triple, 0.5)


def test_a_folder_that_vanishes_or_a_lock_that_cannot_be_had_costs_nothing(triple, tmp_path):
    kernel = compiled(triple)
    shutil.rmtree(tmp_path / "cache")
    assert kernel(2) == 6
    lock = next(tmp_path.rglob("*.nbi")).with_name("triple.lock")
    lock.unlink(missing_ok=True)
    lock.mkdir()
    assert not compiles(triple)


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS, errno.EACCES])
def test_a_cache_that_cannot_be_written_is_mentioned_once(triple, monkeypatch, capsys, code):
    def refuse(*_):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, "replace", refuse)
    assert compiles(triple) and compiles(triple)
    assert capsys.readouterr().err.count(os.strerror(code)) == 1


def test_with_no_place_for_a_cache_it_runs_and_says_so_once(triple, monkeypatch, capsys):
    def refuse(*_, **__):
        raise PermissionError

    monkeypatch.setattr(os, "makedirs", refuse)
    assert compiles(triple) and compiles(triple)
    [line] = capsys.readouterr().err.splitlines()
    assert "no place for a cache" in line and "NUMBA_CACHE_DIR" in line
