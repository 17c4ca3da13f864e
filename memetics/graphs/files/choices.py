"""What a user has said about how a table is to be read."""

from collections.abc import Sequence
from typing import NamedTuple

from memetics.core.errors import InputError, quoted, unknown
from memetics.graphs.layouts import EDGE_LIST, LAYOUTS, TWO_MODE
from memetics.graphs.names import is_whole

Columns = str | Sequence[str | int]

_MOST_DIGITS = 6


class Choices(NamedTuple):
    """Whatever is None is worked out from the table."""

    columns: tuple[int | str, int | str] | None = None  # each a position from 0, or a title
    read_as: str | None = None


NO_CHOICES = Choices()


def read_choices(columns: Columns | None, read_as: str | None) -> Choices:
    """The options `columns` and `read_as`, checked."""
    if read_as is not None:
        word = "-".join(str(read_as).lower().replace("_", " ").split())
        if word not in LAYOUTS:
            raise unknown("kind of table", read_as, LAYOUTS, "for read_as")
        read_as = word
    if columns is None:
        return Choices(None, read_as)
    if read_as not in (None, EDGE_LIST, TWO_MODE):
        raise InputError(f"columns picks two columns of a list of ties. Leave it out to read as {read_as}.")
    given = columns if isinstance(columns, list | tuple) else str(columns).split(",")
    picked = [_position_or_title(str(word).strip()) for word in given]
    if len(picked) != 2 or picked[0] == picked[1] or {"", -1} & {*picked}:
        raise InputError(
            "columns takes two different columns, by title or by number from 1, such as 2,3. "
            f"It cannot be {quoted(columns)}."
        )
    return Choices((picked[0], picked[1]), read_as)


def _position_or_title(word: str) -> int | str:
    return int(word) - 1 if is_whole(word, _MOST_DIGITS) else word
