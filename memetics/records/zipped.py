"""A record in a zip file, which may be anyone's. Only a record's own files are ever unpacked."""

import io
import shutil
import zipfile
import zlib
from pathlib import Path, PurePosixPath

from memetics.core.errors import InputError
from memetics.records.folder import FILES, MANIFEST

_LARGEST = 1 << 30  # bytes, once unpacked
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError, OSError)


def holds_record(data: bytes) -> bool:
    """Whether these are the bytes of a zip file with a `run.json` in it."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return bool(_record_folders(archive))
    except _DAMAGE:
        return False


def unpack_record(name: str, data: bytes, folder: Path) -> None:
    """Put the files of the one record in a zip file into a folder."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            inside, *others = _record_folders(archive)
            if others:
                raise InputError(f"{name} holds {len(others) + 1:,} records. Unpack it, and check each.")
            wanted = {str(inside / file): file for file in (MANIFEST, *FILES)}
            members = [member for member in archive.infolist() if member.filename in wanted]
            if sum(member.file_size for member in members) > _LARGEST:
                raise InputError(f"{name} holds over {_LARGEST >> 30} GB. Unpack it, and check its folder.")
            for member in members:
                with archive.open(member) as packed, (folder / wanted[member.filename]).open("wb") as file:
                    shutil.copyfileobj(packed, file)
    except InputError:
        raise
    except _DAMAGE:
        raise InputError(f"{name} is a damaged or a locked zip file.") from None


def _record_folders(archive: zipfile.ZipFile) -> list[PurePosixPath]:
    return [path.parent for path in map(PurePosixPath, archive.namelist()) if path.name == MANIFEST]
