"""Files that only save time. One that is missing, damaged or cannot be written is worked out again."""

import hashlib
import os
from contextlib import suppress
from itertools import accumulate
from pathlib import Path
from uuid import uuid4

from platformdirs import user_cache_path

_MOST_BYTES = 500_000_000  # of one kind. A sweep over slip could otherwise fill a disk.
_MOST_FILES = 64
_CHECKSUM_BYTES = 32


def cache_folder() -> Path:
    """Where they are kept. Anything in it may be deleted at any time."""
    return user_cache_path("memetics", appauthor=False)


def load_checked(path: Path) -> bytes | None:
    """What was saved, if it is still that."""
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    data = stored[_CHECKSUM_BYTES:]
    return data if stored[:_CHECKSUM_BYTES] == _checksum(path, data) else None


def save_checked(path: Path, data: bytes, kind: str) -> None:
    """Keep a file if that can be done, and drop the oldest that match `kind` if they are too many."""
    draft = path.with_suffix(f".{uuid4().hex}{path.suffix}")
    with suppress(OSError):
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(_checksum(path, data) + data)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
        newest_first = sorted(path.parent.glob(kind), key=os.path.getmtime, reverse=True)
        for number, size in enumerate(accumulate(old.stat().st_size for old in newest_first)):
            if number >= _MOST_FILES or size > _MOST_BYTES:
                newest_first[number].unlink()


def _checksum(path: Path, data: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + data).digest()
