"""Matrix Market, read by SciPy. The lines are checked first, since some faults crash its reader."""

import io
import re

import numpy as np

from memetics.core.errors import InputError, option, quoted
from memetics.graphs.files.matrix import one_way_if_symmetric
from memetics.graphs.files.source import at_line
from memetics.graphs.files.two_mode import with_two_modes
from memetics.graphs.names import is_whole
from memetics.graphs.network import Network, check_size

_BANNER = re.compile(r"\s*%+[ \t]*MatrixMarket[ \t]+matrix\b(.*)", re.IGNORECASE)
_COMMENT = re.compile(r"^[ \t]*[%#].*", re.MULTILINE)
_FIRST_LINE = re.compile(r"\S.*")
_SIZE = re.compile(
    r"(?:[ \t]*+(?:[%#].*)?\n)*+[ \t]*(\d{1,15})[ \t]+(\d{1,15})[ \t]+(\d{1,15})[ \t]*\n", re.A
)
_NUMBER = r"-?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,2})?"
_PAIR = r"\d{1,15}[ \t]+\d{1,15}"
_ENTRIES = {"coordinate": rf"{_PAIR}(?:[ \t]+{_NUMBER})*", "array": rf"{_NUMBER}(?:[ \t]+{_NUMBER})?"}
_SYMMETRIES = ("skew-symmetric", "symmetric", "hermitian")


def lacks_only_its_banner(text: str, is_named_so: bool) -> bool:
    """Whether the first line is a size. Unless the file is named .mtx, it must count the other lines too."""
    if not (size := _SIZE.match(text)):
        return False
    rows, columns, entries = map(int, size.groups())
    if not is_named_so and (rows != columns or rows < 3):
        return False
    lines = _FIRST_LINE.findall(_COMMENT.sub("", text[size.end() :]))
    is_narrower = bool(lines) and len(lines[0].split()) == 2
    return len(lines) == entries or (is_named_so and (is_narrower or rows == columns > 2))


def read_matrix_market(text: str, place: str, two_mode: bool = False) -> Network:
    """The network of a Matrix Market text. A matrix that is not square has two modes."""
    from scipy.io import mmread  # slow to import, and seldom needed
    from scipy.sparse import coo_array

    banner = match[1].lower() if (match := _BANNER.match(text)) else ""
    kind = "array" if "array" in banner else "coordinate"
    text = _COMMENT.sub("", text).replace(",", " ").replace(";", " ")
    rows, columns, start = _size(text, place, kind)
    _check_entries(text, start, place, kind)
    first = _FIRST_LINE.search(text, start)
    field = "real" if kind == "array" or (first and len(first[0].split()) > 2) else "pattern"
    # Ties listed one way round need no mirroring, but half of an array needs its other half.
    symmetry = next((word for word in _SYMMETRIES if word in banner and kind == "array"), "general")
    if symmetry != "general" and rows != columns:
        raise InputError(f"{place} says that it is {symmetry}, but it is not square.")
    try:
        head = f"%%MatrixMarket matrix {kind} {field} {symmetry}\n"
        matrix = coo_array(mmread(io.BytesIO(f"{head}{text}\n".encode())))
    except (ValueError, OverflowError) as error:
        raise _explained(error, place, rows, columns) from None
    ends = np.column_stack([matrix.row, matrix.col]).astype(np.int32)
    network = Network(place, _numbers(rows), ends, weights=matrix.data)
    if not match:
        network.notices.append(
            f"Read {place} as Matrix Market, whose first line is its size. "
            f"If that is a tie, give {option('read_as', 'edge-list')}."
        )
    if two_mode or rows != columns:
        return with_two_modes(network, _numbers(columns))
    is_one_way = kind == "coordinate" and any(word in banner for word in _SYMMETRIES)
    return network if is_one_way else one_way_if_symmetric(network)


def _numbers(count: int) -> list[str]:
    return list(map(str, range(1, count + 1)))


def _size(text: str, place: str, kind: str) -> tuple[int, int, int]:
    """The numbers of rows and columns, and where the entries start."""
    line = _FIRST_LINE.search(text)
    words = line[0].split() if line else []
    are_counts = all(is_whole(word, most_digits=15) for word in words)
    if not line or not are_counts or len(words) != (2 if kind == "array" else 3):
        wanted = "rows and columns" if kind == "array" else "rows, columns and entries"
        raise InputError(f"The first line of {place} after its comments must count its {wanted}.")
    rows, columns, *entries = map(int, words)
    stated = entries[0] if entries else rows * columns // 2
    check_size(place, max(rows, columns), stated // 2)
    if not rows * columns or stated > text.count("\n", line.end()) * (1 if entries else 2):
        raise InputError(
            f"{place} has fewer entries than its size, {quoted(line[0])}, says. Is it cut short?"
        )
    return rows, columns, line.end()


def _check_entries(text: str, start: int, place: str, kind: str) -> None:
    no_entry = re.compile(rf"\n(?![ \t]*+(?:{_ENTRIES[kind]})?[ \t]*+$)(.*)", re.M | re.A)
    if fault := no_entry.search(text, start):
        wanted = "a number" if kind == "array" else "a row, a column and perhaps a value"
        line = text.count("\n", 0, fault.end()) + 1
        raise at_line(place, line, f"expected {wanted}, but found {quoted(fault[1])}.")


def _explained(error: Exception, place: str, rows: int, columns: int) -> InputError:
    words = str(error)
    if "out of bounds" in words:
        problem = f"rows run from 1 to {rows:,} and columns from 1 to {columns:,}."
    elif "Too many" in words or "Truncated" in words:
        problem = "the entries are not as many as its size says. Correct the size, or get a fresh copy."
    else:
        problem = "an entry lacks the value that the first one has, or its size cannot be read."
    line = re.match(r"Line (\d+)", words)
    return at_line(place, int(line[1]) - 1, problem) if line else InputError(f"In {place}, {problem}")
