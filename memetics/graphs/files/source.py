"""A file's bytes, within the limit on size."""

import bz2
import gzip
import io
import os
import re
import zlib
from collections.abc import Iterator
from pathlib import Path

from memetics.core.errors import InputError, nearest, quoted

MOST_BYTES = 400_000_000

File = tuple[str, bytes]  # a name and contents

_GZIP = b"\x1f\x8b"
_BZIP2 = re.compile(rb"BZh\d1AY&SY")
_OTHER_PACKINGS = {
    b"\x28\xb5\x2f\xfd": "Zstandard",
    b"\xfd7zXZ": "xz",
    b"7z\xbc\xaf": "7-Zip",
    b"Rar!\x1a": "RAR",
}
_CHUNK = 1 << 20


def place_of(name: str) -> str:
    """What messages call a file. Its folder is left out, since notices are kept in records."""
    return quoted(name.replace("\\", "/").rpartition("/")[2])


def ending_of(name: str) -> str:
    """Such as "csv" for Ties.CSV.gz."""
    return name.lower().removesuffix(".gz").removesuffix(".bz2").rpartition(".")[2]


def load(path: str | os.PathLike[str]) -> File:
    """A file's name and contents."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"{quoted(path)} is not the path of a file.")
    file = Path(os.path.expanduser(path))  # noqa: PTH111 (Path.expanduser raises for an unknown user)
    place = place_of(file.name)
    try:
        if file.is_dir():
            raise InputError(f"{quoted(path)} is a folder. Name the graph file inside it.")
        check_bytes(place, file.stat().st_size)
        data = bytearray()
        with file.open("rb") as stream:
            while chunk := stream.read(_CHUNK):  # a pipe has no size to check beforehand
                data += chunk
                check_bytes(place, len(data))
    except FileNotFoundError:
        raise InputError(f"There is no file {str(file)!r}.{_similar_file(file)}") from None
    except OSError as error:
        raise InputError(f"{place} cannot be read: {error.strerror}.") from None
    return file.name, bytes(data)


def check_bytes(place: str, size: int, most: int | None = None, kind: str = "a graph file") -> None:
    """Refuse a file that is past the limit."""
    most = most or MOST_BYTES
    if size > most:
        raise InputError(f"{place} holds more than {most / 1e6:g} MB, which is the limit for {kind}.")


def unpacked(data: bytes, place: str) -> bytes:
    """The contents, unpacked if they are packed with gzip or bzip2."""
    check_bytes(place, len(data))
    for sign, packing in _OTHER_PACKINGS.items():
        if data.startswith(sign):
            raise InputError(f"{place} is packed with {packing}. Unpack it, or get it as a zip file.")
    if not (data.startswith(_GZIP) or _BZIP2.match(data)):
        return data
    try:
        # Measured first and thrown away, so that a file that expands hugely costs no memory.
        size = 0
        with (gzip if data.startswith(_GZIP) else bz2).open(io.BytesIO(data)) as stream:
            while chunk := stream.read(_CHUNK):
                size += len(chunk)
                check_bytes(f"Once unpacked, {place}", size)
            stream.seek(0)
            return stream.read()
    except (OSError, EOFError, zlib.error):
        raise InputError(f"{place} is packed, but damaged or cut short. Get a fresh copy.") from None


def lines_of(text: str, place: str) -> Iterator[str]:
    """The lines, split a part at a time so that they are never all in memory."""
    start = 0
    while start < len(text):
        stop = len(text) if len(text) - start <= _CHUNK else text.rfind("\n", start, start + _CHUNK) + 1
        if not stop:
            line = text.count("\n", 0, start) + 1
            raise at_line(place, line, f"it is longer than {_CHUNK:,} characters, which is the limit.")
        yield from text[start:stop].removesuffix("\n").split("\n")
        start = stop


def at_line(place: str, line: int, problem: str) -> InputError:
    """The error for a problem on one line."""
    return InputError(f"Line {line} of {place}: {problem}")


def _similar_file(file: Path) -> str:
    try:
        near = nearest(file.name, sorted(other.name for other in file.parent.iterdir()))
    except OSError:
        return ""
    return f" Did you mean {quoted(near)}?" if near else ""
