"""From a passage to its sentences: their words, their lines, their links, and whether they are asserted."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from memetics.citations.essays.passages import (
    ADDED,
    DOUBT,
    DOUBT_END,
    HIDDEN_LINE,
    LINK,
    LINK_END,
    TOKEN,
    Passage,
    coded,
    lines_in,
)

Span = tuple[int, int]

_CLOSERS = rf"[\"'”’»)\]*_`{HIDDEN_LINE}{LINK_END}{DOUBT_END}]"
_TAG = rf"\x01[0-9a-f]*+\x02|[(\[]`?{TOKEN}`?[)\]]"  # after a full stop, these belong to what came before
# An ellipsis ends nothing, since what follows it may take the sentence back.
_SENTENCE_END = re.compile(rf"(?<!\.)[.!?。]{_CLOSERS}*+(?:\s*+(?:{_TAG}){_CLOSERS}*+)*+\s+(?=[^\sa-z])")
_ABBREVIATION = re.compile(
    r"\b(?:e\.g|i\.e|cf|vs|viz|ca|approx|al|figs?|no|pp?|dr|mrs?|ms|prof|st|mt)$", re.IGNORECASE
)
_UNSEEN = re.compile(rf"https?://[^\s\x01-\x08]{{0,200}}+(?={TOKEN})|[{HIDDEN_LINE}{DOUBT_END}]")
_PIECE = re.compile(rf"((?:\x01[0-9a-f]*+\x02)++{LINK_END}?|[{LINK}{LINK_END}{DOUBT}]|\s+)")
_VISIBLE = re.compile(rf"(?:[\s{HIDDEN_LINE}{LINK}{DOUBT}{DOUBT_END}]|\x01[0-9a-f]*+\x02)*+")
_QUOTE_MARK = re.compile(
    r"(?P<opens>[«„]|(?<![^\s(\[*_:—\x01-\x08])[\"“'‘](?=\S))|(?P<closes>»|(?<=\S)[\"“”'’](?!\w))"
)


@dataclass(frozen=True, eq=False)
class Sentence:
    """One sentence of an essay. Two with the same words are not the same."""

    text: str  # as a reader sees it, with the mark `TOKEN` for each token
    line: int
    place: str  # "line 12", or in a Word file "paragraph 4"
    note: str | None = None  # the coded label of the note that it is in
    is_prose: bool = True  # the target of a link is none
    is_in_doubt: bool = False  # it is quoted, struck through or hidden, or holds what is not text
    links: dict[str, list[Span]] = field(default_factory=dict)  # by the coded label that they lead to

    @property
    def is_added(self) -> bool:
        """Whether a published page gives it as the product's, and not as the author's."""
        return (self.note or "").startswith(coded(ADDED))

    @property
    def words(self) -> str:
        """For people to read: without its tokens, and the brackets around them."""
        text = re.sub(rf" ?[(\[<][`\"]?{TOKEN}[`\"]?[)\]>]| {TOKEN}(?=\.?$)", "", self.text)
        return text.replace(TOKEN, "…")


def split(passage: Passage, doubts: int = 0, is_led: bool = False) -> Iterator[tuple[int, Sentence]]:
    """Each sentence, after the offset of its end. `doubts` is how many were open before the passage.

    With `is_led`, the first sentence only continues an earlier passage, as after "It is false that:".
    """
    text, line, start = passage.text, passage.line, 0
    note = None if passage.note is None else coded(passage.note)
    quotes = {True: 0, False: 0}  # how many are open, of single and of double marks
    for end in [*_ends(text), len(text)]:
        part = text[start:end]
        lead = _VISIBLE.match(part)
        first = line + lines_in(lead[0] if lead else "")
        words, links = _plain(part)
        is_in_doubt = bool(doubts or (is_led and not start) or DOUBT in part or any(quotes.values()))
        place = passage.place or f"line {first}"
        yield end, Sentence(words, first, place, note, not passage.is_target, is_in_doubt, links)
        for mark in _QUOTE_MARK.finditer(part):
            is_single = mark[0] in "'‘’"
            quotes[is_single] = max(quotes[is_single] + (1 if mark["opens"] else -1), 0)
        line, start, doubts = line + lines_in(part), end, doubts_after(part, doubts)


def doubts_after(text: str, doubts: int) -> int:
    """How many are still open."""
    for mark in re.findall(f"[{DOUBT}{DOUBT_END}]", text):
        doubts = max(doubts + (1 if mark == DOUBT else -1), 0)
    return doubts


def _ends(text: str) -> list[int]:
    return [
        end.end()
        for end in _SENTENCE_END.finditer(text)
        if not _ABBREVIATION.search(text, max(end.start() - 7, 0), end.start())
    ]


def _plain(part: str) -> tuple[str, dict[str, list[Span]]]:
    pieces: list[str] = []
    links: dict[str, list[Span]] = {}
    length, opened = 0, None
    for piece in filter(None, _PIECE.split(_UNSEEN.sub("", part))):
        if piece == LINK:
            opened = length
        elif piece == DOUBT or piece.endswith(LINK_END):
            for label in re.findall("[0-9a-f]+", piece) if opened is not None else ():
                links.setdefault(label, []).append((opened or 0, length))
            opened = None
        elif not (piece[0] == "\x01" or (piece.isspace() and pieces[-1:] in ([], [" "]))):
            pieces.append(" " if piece.isspace() else piece)
            length += len(pieces[-1])
    return "".join(pieces).rstrip(), links
