"""Zip and tar files, as collections of networks give them for download. Nothing is unpacked to disk."""

import io
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import partial

from memetics.core.errors import InputError, quoted
from memetics.core.phrases import first_few
from memetics.graphs.files.agent_table import names_agents
from memetics.graphs.files.source import check_bytes, ending_of, place_of, unpacked

MOST_MEMBERS = 10_000

ZIP = b"PK\x03\x04"
_TAR, _TAR_AT = b"ustar", 257
_TABLES = ("csv", "tsv", "txt", "tab", "dat", "xlsx")
_HIDDEN = re.compile(r"(^|/)(\.[^./]|__MACOSX/|~\$)")
_NOTES = re.compile(r"(read_?me|licen[cs]e|copying|citation|gprops|meta)\b|.*\.(html?|md|pdf|png|jpe?g|ini)$")
_TIES = re.compile(r"^out\.|(?<![a-z])(edges?|edgelist|links|ties|connections)(?![a-z])")


class Archive:
    """The files in an archive, each with a function that unpacks it."""

    def __init__(self, place: str, members: dict[str, Callable[[], bytes]]) -> None:
        self.place = place
        self._members = members
        self._names = sorted(name for name in members if not _HIDDEN.search(name))

    def read(self, name: str) -> bytes:
        """One file's contents."""
        with _refusing_damage(self.place):
            data = unpacked(self._members[name](), place_of(name))
        if open_archive(data, place_of(name)):
            raise InputError(f"{self.place} holds another archive, {quoted(name)}. Unpack it, and give that.")
        return data

    def graph_file(self, graph_endings: Collection[str]) -> str:
        """The one file that holds the ties. A graph format goes before a table, and that before the rest."""
        data = [name for name in self._names if not _NOTES.match(_own_name(name))]
        data = [name for name in data if name != self.agents_file()]
        graphs = [name for name in data if ending_of(name) in graph_endings or _TIES.search(_own_name(name))]
        found = graphs or [name for name in data if ending_of(name) in _TABLES] or data
        if len(found) > 1:
            raise InputError(
                f"{self.place} holds several files that may be the network: {_listed(found)}. "
                "Unpack it, and give one of them."
            )
        if not found:
            only = f", only {_listed(self._names)}" if self._names else ""
            raise InputError(f"{self.place} holds no file of ties{only}.")
        return found[0]

    def agents_file(self) -> str | None:
        """The table of agents, such as nodes.csv or village-nodes.csv, if there is just one."""
        tables = [name for name in self._names if ending_of(name) in _TABLES]
        found = [name for name in tables if any(map(names_agents, re.split(r"[\W_]", _own_name(name))))]
        found = [name for name in found if not _TIES.search(_own_name(name))]
        return found[0] if len(found) == 1 and len(tables) > 1 else None

    def notice(self, ties: str, agents: str | None) -> str:
        """Which files were read, and which were not."""
        unread = [name for name in self._names if name not in (ties, agents)]
        with_agents = f", with the agents of {quoted(agents)}" if agents else ""
        rest = f" Did not read {_listed(unread)}." if unread else ""
        return f"Read {quoted(ties)} in {self.place}{with_agents}.{rest}"


def open_archive(data: bytes, place: str) -> Archive | None:
    """The archive in these bytes. None if they are a workbook, or no archive at all."""
    if data.startswith(ZIP):
        with _refusing_damage(place):
            archive = zipfile.ZipFile(io.BytesIO(data))
        names = archive.namelist()
        if any(name.startswith("xl/") and name.endswith(".xml") for name in names):
            return None
        if {"[Content_Types].xml", "mimetype"} & {*names}:
            raise InputError(f"{place} is a document, but not an .xlsx workbook. Save it as .xlsx or CSV.")
        parts = [part for part in archive.infolist() if not part.filename.endswith("/")]
        _check_count(place, len(parts))
        check_bytes(f"Once unpacked, {place}", sum(part.file_size for part in parts))
        return Archive(place, {part.filename: partial(unzipped, archive, part, place) for part in parts})
    if data.startswith(_TAR, _TAR_AT) and b"\0" in data[:_TAR_AT]:
        with _refusing_damage(place), tarfile.open(fileobj=io.BytesIO(data), mode="r:") as tar:
            spans = {}
            for count, member in enumerate(tar, 1):
                _check_count(place, count)
                if member.isfile():
                    name = member.name.encode(errors="replace").decode()
                    spans[name] = slice(member.offset_data, member.offset_data + member.size)
        return Archive(place, {name: partial(bytes, memoryview(data)[span]) for name, span in spans.items()})
    return None


def unzipped(archive: zipfile.ZipFile, part: zipfile.ZipInfo, place: str) -> bytes:
    """A part of a zip file, and no more of it than the size that it declares."""
    if part.flag_bits & 1:
        raise InputError(f"{place} is locked with a password. Unpack it, and give the file inside.")
    if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # The other methods are unpacked with no bound on their size.
        raise InputError(f"{place} is zipped in an unusual way. Unpack it, and give the file inside.")
    with archive.open(part) as stream:
        return stream.read(part.file_size)


def _check_count(place: str, count: int) -> None:
    if count > MOST_MEMBERS:
        raise InputError(f"{place} holds more than {MOST_MEMBERS:,} files, which is the limit.")


def _own_name(name: str) -> str:
    return name.rpartition("/")[2].lower()


def _listed(names: list[str]) -> str:
    return first_few([quoted(name) for name in names])


@contextmanager
def _refusing_damage(place: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (zipfile.BadZipFile, tarfile.TarError, zlib.error, EOFError, ValueError, RuntimeError) as error:
        raise InputError(f"{place} is damaged or cut short. Get a fresh copy.") from error
