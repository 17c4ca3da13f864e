"""Passages: an essay's paragraphs and notes as plain text, whatever its format.

A few control characters carry the structure that is left, so a line number can still be worked out.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

HIDDEN_LINE = "\x03"  # a line of the source ended here, and a reader sees nothing
BREAK = "\x0b"  # a reader sees a new line here, and the source has none
TOKEN = "\x04"  # stands for a token, once it has been found
LINK, LINK_END = "\x05", "\x08"  # around the words of a link, and the references that follow them
DOUBT, DOUBT_END = "\x06", "\x07"  # around what is quoted, struck through or hidden, or is not text
ADDED = "\0added "  # starts the label of what `publish` added to an essay
REFERENCE = re.compile("\x01([0-9a-f]*)\x02")

_MARKS = re.compile(r"[\x01-\x08]|\x1b\[[0-9;]*m")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_TOKEN_HINT = re.compile(r"memetics(?::|%3A)|(?:digest|claim|seed)(?:\\?=|%3D)", re.IGNORECASE)


class Passage(NamedTuple):
    """A paragraph, or a note: a footnote, an entry in a bibliography or the target of a link."""

    text: str
    line: int  # where it starts
    note: str | None = None  # the label by which other passages refer to it
    place: str = ""  # in place of "line N", for a format with no lines
    is_target: bool = False  # of a link, and so no prose
    item: str | None = None  # if it is an item of a list: its number, or ""


class Aside(NamedTuple):
    """A note that is written inside its sentence. All four numbers are offsets."""

    start: int
    end: int
    inner_start: int
    inner_end: int
    link: str | None = None  # if the aside is a link's target: the words that stay in the sentence


def without_marks(text: str) -> str:
    """A user's text, with none of the characters that carry structure here, and no terminal's colours."""
    return _MARKS.sub("", text)


def may_hold_token(text: str) -> bool:
    """Whether a link's target or a comment is worth keeping."""
    return bool(_TOKEN_HINT.search(text))


def reference(label: str) -> str:
    """The mark that stands where a sentence refers to a note."""
    return f"\x01{coded(label)}\x02"


def linked(words: str, label: str) -> str:
    """Words that are a link to a note."""
    return f"{LINK}{words}{reference(label)}{LINK_END}"


def raised(text: str) -> str:
    """Superscript. A note's number becomes ¹, and anything else is set apart from what it follows."""
    return text.translate(_RAISED) if re.fullmatch(r"\s*[\[(]?[0-9]{1,4}[\])]?\s*", text) else f" {text}"


def coded(label: str) -> str:
    """A label as it stands in a mark, where nothing can take it for prose."""
    return label.encode(errors="replace").hex()


def lines_in(text: str) -> int:
    """How many lines of the source end in this text."""
    return text.count("\n") + text.count(HIDDEN_LINE)


def hidden(text: str) -> str:
    """What is left of text that a reader does not see."""
    return HIDDEN_LINE * lines_in(text)


def lift(passage: Passage, asides: Iterable[Aside], labels: Iterator[int]) -> list[Passage]:
    """The passage with a reference in place of each aside, then the asides as notes. Nested ones stay."""
    text, line, done = passage.text, passage.line, 0
    kept: list[str] = []
    notes = []
    for aside in sorted(asides):
        if aside.start < done:
            continue
        label, whole = f"\0{next(labels)}", text[aside.start : aside.end]
        first = line + lines_in(text[done : aside.inner_start])
        notes.append(
            Passage(text[aside.inner_start : aside.inner_end], first, label, "", aside.link is not None)
        )
        unseen = HIDDEN_LINE * (lines_in(whole) - lines_in(aside.link or ""))
        mark = reference(label) if aside.link is None else linked(aside.link, label)
        kept += [text[done : aside.start], mark, unseen]
        line, done = line + lines_in(text[done : aside.end]), aside.end
    return [passage._replace(text="".join(kept) + text[done:]), *notes]


def closing_brackets(text: str, pair: str) -> dict[int, int]:
    """For the offset of each opening bracket, that of its closing one. Escaped ones do not count."""
    closing, opened = {}, []
    for mark in re.finditer(rf"\\.|[{re.escape(pair)}]", text):
        if mark[0] == pair[0]:
            opened.append(mark.start())
        elif mark[0] == pair[1] and opened:
            closing[opened.pop()] = mark.start()
    return closing
