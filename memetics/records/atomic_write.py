"""Files and folders that appear whole or not at all: each is written under a hidden name, then renamed."""

import os
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from memetics.core.errors import InputError, quoted

_UNFINISHED = ".memetics-unfinished-"
_ABANDONED_AFTER = 24 * 60 * 60  # seconds; a younger draft may belong to a process that is still writing
_LITTER = (".ds_store", ".directory", ".localized", "desktop.ini", "icon\r", "thumbs.db")
_UNSAVED, _UNCHANGED = "Nothing was saved", "The file is left as it was"
_CLOSE_IT = "If another program has it open, close it and run the command again"

AnyPath = str | os.PathLike[str]


def as_path(path: AnyPath) -> Path:
    """A user's path, with `~` read as the home folder."""
    if not isinstance(path, str | os.PathLike) or not str(path).strip() or "\0" in str(path):
        raise InputError(f"{quoted(path)} is not the path of a file or a folder.")
    return Path(os.path.expanduser(path))  # noqa: PTH111 (it never raises)


def check_writable(path: Path) -> None:
    """Refuse a place where nothing can be made, before work is spent on it. Nothing is left behind."""
    try:
        with suppress(FileNotFoundError, NotADirectoryError):
            path.stat()
        real = _real(path)
        nearest = next(parent for parent in (*real.parents, real) if parent.exists())
        if not nearest.is_dir():
            raise InputError(f"{path} cannot be made, because {nearest} is a file.")
        probe = _draft_in(nearest)
        try:
            (probe / real.relative_to(nearest)).mkdir(parents=True)
        finally:
            shutil.rmtree(probe, ignore_errors=True)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}. Choose another place.") from None


def check_replaceable(path: Path, example: str) -> None:
    """Refuse a path at which no file can be written. `example` is a file's name, for the message."""
    check_writable(path)
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name a file, such as {path / example}.")
    if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
        raise InputError(f"{path} is read-only, or no ordinary file. Choose another name.")


@contextmanager
def whole_folder(path: Path) -> Iterator[Path]:
    """Yields a draft to fill, which becomes the folder `path`. Only an empty folder is ever replaced."""
    real = _real(path)
    with _draft_beside(real, path) as draft:
        draft.mkdir()
        yield draft
        for file in draft.iterdir():
            _flush(file)
        with suppress(OSError):  # Windows renames onto nothing that exists, not even an empty folder
            if all(is_litter(file.name) for file in real.iterdir()):
                for file in real.iterdir():
                    file.unlink()
            real.rmdir()
        draft.rename(real)


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """Yields a file to fill, which takes the place of `path` only once it is complete."""
    real = _real(path)
    with _draft_beside(real, path) as draft:
        with draft.open("xb") as file:
            yield file
        _flush(draft)
        with suppress(FileNotFoundError):
            shutil.copymode(real, draft)
        with changing(path):
            draft.replace(real)


def write_whole(path: Path, data: bytes) -> None:
    """The same for bytes that are at hand."""
    with whole_file(path) as file:
        file.write(data)


def keep_aside(path: Path) -> Path:
    """Give a file the first free name such as `essay.kept-1.md`, to make way for a new one."""
    file = _real(path) if path.is_symlink() else path
    names = (file.with_name(f"{file.stem}.kept-{number}{file.suffix}") for number in count(1))
    with changing(path):
        return file.rename(next(name for name in names if not os.path.lexists(name)))


def remove_file(path: Path) -> None:
    """Remove a file, if it is there."""
    with changing(path):
        path.unlink(missing_ok=True)


def is_draft(name: str) -> bool:
    """Whether this is a file or a folder that is being written, or was when its process died."""
    return name.startswith(_UNFINISHED)


def is_litter(name: str) -> bool:
    """Whether this is a file that a system leaves in folders unasked."""
    return name.startswith("._") or name.lower() in _LITTER


@contextmanager
def changing(path: Path) -> Iterator[None]:
    """Word the failure to get at a file.

    One that is there resists mostly because it is open: on Windows, a spreadsheet holds its file.
    """
    try:
        yield
    except OSError as error:
        advice = f". {_CLOSE_IT}" if isinstance(error, PermissionError) else ""
        raise _worded(error, _UNCHANGED + advice, path) from error


@contextmanager
def _draft_beside(real: Path, shown: Path) -> Iterator[Path]:
    draft = _draft_in(real.parent)
    try:
        real.parent.mkdir(parents=True, exist_ok=True)
        _remove_abandoned(real.parent)
        yield draft
    except OSError as error:
        if str(error.strerror).endswith((_UNSAVED, _UNCHANGED, _CLOSE_IT)):  # it names its own file
            raise
        raise _worded(error, _UNSAVED, shown) from error
    finally:
        _remove(draft)


def _worded(error: OSError, outcome: str, path: Path) -> OSError:
    cause = os.strerror(error.errno) if error.errno else str(error)
    return OSError(error.errno, f"{cause}. {outcome}", str(path))


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _draft_in(folder: Path) -> Path:
    return folder / (_UNFINISHED + secrets.token_hex(6))


def _flush(file: Path) -> None:
    with file.open("rb+") as opened:
        os.fsync(opened.fileno())


def _remove_abandoned(folder: Path) -> None:
    for draft in folder.glob(_UNFINISHED + "*"):
        with suppress(OSError):
            if time.time() - draft.lstat().st_mtime > _ABANDONED_AFTER:
                _remove(draft)


def _remove(draft: Path) -> None:
    shutil.rmtree(draft, ignore_errors=True)
    with suppress(OSError):
        draft.unlink()
