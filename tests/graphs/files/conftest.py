import io
import tarfile
import zipfile

import openpyxl
import pytest

from memetics.graphs.files import read_graph_bytes


@pytest.fixture
def read():
    """Reads a text, or bytes, as a file of the given name."""

    def call(contents, name="ties.txt", nodes=None, **options):
        def as_bytes(contents):
            return contents.encode() if isinstance(contents, str) else contents

        return read_graph_bytes(
            name, as_bytes(contents), nodes=None if nodes is None else ("people", as_bytes(nodes)), **options
        )

    return call


@pytest.fixture
def pairs():
    """A graph's ties by name, such as "a-b b-c"."""
    return lambda graph: " ".join(sorted("-".join(sorted(map(graph.name_of, tie))) for tie in graph.ties))


@pytest.fixture
def workbook():
    """The bytes of a workbook with the given sheets."""

    def make(**sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        book.save(stream := io.BytesIO())
        return stream.getvalue()

    return make


@pytest.fixture
def zipped():
    """The bytes of a zip file with the given texts, by name."""

    def make(files, method=zipfile.ZIP_DEFLATED):
        with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
            for name, contents in files.items():
                archive.writestr(zipfile.ZipInfo(name), contents, method)
        return stream.getvalue()

    return make


@pytest.fixture
def tarred():
    """The bytes of a tar file with the given texts, by name."""

    def make(files):
        with tarfile.open(fileobj=(stream := io.BytesIO()), mode="w") as archive:
            for name, text in files.items():
                member = tarfile.TarInfo(name)
                member.size = len(text.encode())
                archive.addfile(member, io.BytesIO(text.encode()))
        return stream.getvalue()

    return make
