"""Finding the header of an edge list."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from memetics.graphs.files.cells import column_key, is_comment, is_time

Row = tuple[int, list[str]]  # a line's number and its cells

_LOWEST_HEADER = 50
_END_TITLES = (
    ("source", "target"),
    ("from", "to"),
    ("src", "dst"),
    ("src", "dest"),
    ("src", "tgt"),
    ("source", "destination"),
    ("origin", "destination"),
    ("ego", "alter"),
    ("sender", "receiver"),
    ("sender", "recipient"),
)
_LAST_RESORT = (("start", "end"),)  # more often a contact's times than its agents
_SUFFIXES = ("", "id", "node", "nodeid", "name")
_NUMBERED_TITLE = re.compile(
    r"(node|vertex|id|agent|person|participant|actor|user|name|character)(\d+|[a-z])"
)
_MADE_UP_TITLE = re.compile(r"(V|X|Var|Column ?|col_?|)(\d+)", re.ASCII | re.IGNORECASE)
_YEAR = re.compile(r"1\d\d\d|20\d\d")

WEIGHT_TITLES = ("weight", "weights", "value", "strength", "count", "freq")


class Header(NamedTuple):
    """Where an edge list's header is, and which column holds what."""

    line: int
    titles: list[str]
    source: int
    target: int
    weight: int | None = None
    kind: int | None = None  # Gephi's column that says Directed or Undirected

    @classmethod
    def of(cls, line: int, titles: list[str], ends: tuple[int, int]) -> "Header":
        """The header whose ties are in these two columns."""
        keys = ["" if at in ends else column_key(title) for at, title in enumerate(titles)]
        return cls(line, titles, *ends, _column(keys, WEIGHT_TITLES), _column(keys, ("type",)))


def find_header(rows: list[Row]) -> Header | None:
    """The first row with titles such as Source and Target."""
    for at, (line, cells) in enumerate(rows[:_LOWEST_HEADER]):
        keys = [column_key(cell) for cell in cells]
        if not any(keys[:1]) and "#" in cells[:1] and not _fits_under(cells, rows[at + 1 : at + 2]):
            continue
        if ends := _likeliest_ends(keys, rows[:at], rows[at + 1 :]):
            if _is_a_title(ends, rows[at + 1 :]):
                continue
            if _used_as_names([cells[end] for end in ends], ends, rows):
                return None
            return Header.of(line, cells, ends)
    return None


def are_made_up(titles: list[str]) -> bool:
    """Whether a program counted the titles off, as in V1, V2 or 0, 1. Row numbers may come before them."""
    if titles[:1] in ([""], ["X"], ["Unnamed: 0"]):
        titles = titles[1:]
    if titles[-1:] == ["Freq"]:
        titles = titles[:-1]
    if len(titles) < 2 or not (first := _MADE_UP_TITLE.fullmatch(titles[0])) or first[2] not in ("0", "1"):
        return False
    return titles == [f"{first[1]}{int(first[2]) + at}" for at in range(len(titles))]


def _likeliest_ends(keys: list[str], above: list[Row], below: list[Row]) -> tuple[int, int] | None:
    """Of the pairs of titles that could head a tie's ends, the first that does not head its times."""
    numbered = _numbered_ends(keys, above + below)
    pairs = [*_titled_ends(keys, _END_TITLES), *filter(None, [numbered]), *_titled_ends(keys, _LAST_RESORT)]

    def heads(ends: tuple[int, int], is_like: Callable[[str], object]) -> bool:
        cells = [cells[end] for _, cells in below for end in ends if end < len(cells) and cells[end]]
        return bool(cells) and all(map(is_like, cells))

    pairs = [ends for ends in pairs if len(keys) < 4 or not heads(ends, is_time)]
    are_years = len(pairs) > 1 and keys[pairs[0][0]] == "from" and heads(pairs[0], _YEAR.fullmatch)
    return pairs[are_years] if pairs else None


def _fits_under(titles: list[str], rows: list[Row]) -> bool:
    """Whether a "#" heads a column of row numbers, and does not start a comment."""
    return all(len(cells) == len(titles) and cells[0] in ("0", "1") for _, cells in rows)


def _is_a_title(ends: tuple[int, int], below: list[Row]) -> bool:
    """Whether the words head no columns, as in "Letters from home to town"."""
    return (
        max(ends) > 1 and bool(below) and sum(len(cells) > max(ends) for _, cells in below) < len(below) / 2
    )


def _titled_ends(keys: list[str], titles: Iterable[tuple[str, str]]) -> Iterator[tuple[int, int]]:
    for source, target in titles:
        for suffix in _SUFFIXES:
            if source + suffix in keys and target + suffix in keys:
                yield keys.index(source + suffix), keys.index(target + suffix)


def _numbered_ends(keys: list[str], other_rows: list[Row]) -> tuple[int, int] | None:
    """Titles such as Node 1 and Node 2, unless other rows show that the agents are named like that."""
    stems = [match[1] if (match := _NUMBERED_TITLE.fullmatch(key)) else None for key in keys]
    ends = [column for column, stem in enumerate(stems) if stem]
    if len(ends) != 2 or stems[ends[0]] != stems[ends[1]] or not other_rows:
        return None
    others = (column_key(cell) for _, cells in other_rows for cell in cells[: ends[1] + 1])
    are_names = any(match[1] == stems[ends[0]] for match in map(_NUMBERED_TITLE.fullmatch, others) if match)
    return None if are_names else (ends[0], ends[1])


def _used_as_names(titles: list[str], ends: tuple[int, int], rows: list[Row]) -> bool:
    """Whether the titles are agents, as when a network of words ties "from" to "to" halfway down."""
    pairs = [
        [cells[end] for end in ends]
        for _, cells in rows
        if len(cells) > max(ends) and not is_comment(cells[0])
    ]
    return (
        bool(pairs) and pairs[0] != titles and any(pair != titles and {*pair} & {*titles} for pair in pairs)
    )


def _column(keys: list[str], titles: tuple[str, ...]) -> int | None:
    return next((keys.index(title) for title in titles if title in keys), None)
