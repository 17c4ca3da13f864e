"""HTML, as blogs and word processors write it. Nothing is fetched, and no script is read.

A published page repeats each token wherever it is used. All those places count as one sighting.
"""

import re
from html.parser import HTMLParser
from itertools import count

from memetics.citations.essays.passages import (
    ADDED,
    BREAK,
    HIDDEN_LINE,
    LINK,
    LINK_END,
    TOKEN,
    Passage,
    lines_in,
    may_hold_token,
    raised,
    reference,
    without_marks,
)
from memetics.citations.essays.tags import Doubts
from memetics.core.errors import InputError

_BLOCKS = re.compile(
    "p|div|li|d[td]|h[1-6]|tr|blockquote|pre|aside|section|article|figcaption|footer|header|title|[ou]l|table"
)
_GAPS = {"br": BREAK, "td": " ", "th": " "}
_UNREAD = ("script", "style")
NOTE_ID = re.compile(r"fn|ftn|edn|note|cite|ref|bib|^[0-9a-f-]{36}$", re.IGNORECASE)
_DEEPEST = 200
_CITING = {"memetics-cited", "memetics-live"}
_REPEATING = {"memetics-note", "memetics-curve"}
_ADDED = {"memetics-added", "memetics-note", "memetics-finding"}

# A browser reads the "&deg" of an unescaped "&degree=6" as a degree sign.
_BARE_AMPERSAND = re.compile(r"&(?=[a-z_.]{1,40}=)")
# The parser would search the rest of the page for the end of each tag that has none.
_UNCLOSED = re.compile(r"""<(?:(?=(!--))|(?!(?:[^<>"]|"[^<"]*")*+>))""")
_LINE_FEED_ENTITY = re.compile(r"&(?:#0*10|#x0*a|NewLine);", re.IGNORECASE)


def read_html(text: str) -> list[Passage]:
    """Blocks of text, with the targets of links and the footnotes that links lead to as notes."""
    page = _Page(Doubts(text))
    text = _LINE_FEED_ENTITY.sub(" ", with_ampersands_escaped(text))
    last_closing = text.rfind("-->")
    try:
        page.feed(_UNCLOSED.sub(lambda at: at[0] if at[1] and at.end() <= last_closing else "&lt;", text))
        page.close()
    except (AssertionError, ValueError):  # how the parser refuses a broken "<![" or an endless "&#1111…"
        raise InputError(f"The HTML is damaged at line {page.getpos()[0]}.") from None
    page.end_passage()
    return page.passages


def with_ampersands_escaped(text: str) -> str:
    """HTML in which no key of a token can be taken for an entity."""
    return _BARE_AMPERSAND.sub("&amp;", text)


class _Page(HTMLParser):
    def __init__(self, doubts: Doubts) -> None:
        super().__init__()
        self._doubts = doubts
        self.passages: list[Passage] = []
        self._blocks: list[tuple[str, str | None]] = [("", None)]  # each open tag, and the note it is in
        self._pieces: list[str] = []
        self._first_line = self._line = 1
        self._link = ""  # the references that follow the words of the open link
        self._labels = count()
        self._number: int | None = None  # of the latest item, in a numbered list
        self._is_unread = self._is_raised = self._leads_to_note = False
        self._published: dict[str, str] = {}  # the reference to each token of a published page
        self._token = ""  # the latest of those

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {name: value or "" for name, value in attrs}
        self._is_unread = tag in _UNREAD
        if _BLOCKS.fullmatch(tag):
            self.end_passage()
            self._blocks = [*self._blocks[-_DEEPEST:], (tag, self._blocks[-1][1])]
        if tag in ("ol", "ul", "li"):
            self._number = (
                0 if tag == "ol" else self._number + 1 if tag == "li" and self._number is not None else None
            )
        label = values.get("id") or values.get("name") or ""
        if (
            not self._pieces
            and NOTE_ID.search(label)
            and len(self._blocks) > 1
            and not self._is_labelled(tag)
        ):
            self._blocks[-1] = (self._blocks[-1][0], label)
        classes = set(values.get("class", "").split())
        if classes & _ADDED and _BLOCKS.fullmatch(tag):
            self._blocks[-1] = (tag, f"{ADDED}{next(self._labels)}")
        published = (
            self._refer_to_published(values.pop("data-token", "")) if classes & (_CITING | _REPEATING) else ""
        )
        # A page's description for search engines may be its first lines, cut off in mid-token.
        held = [] if tag == "meta" else [value for value in values.values() if may_hold_token(value)]
        marks = "".join(map(self._aside, dict.fromkeys(held))) + published * bool(classes & _CITING)
        self._is_raised |= tag == "sup"
        self._write(self._doubts.start(tag, self.get_starttag_text() or ""))
        if tag == "a":
            self._end_link()
            target = values.get("href", "").partition("#")[2]
            self._link = marks + (reference(target) if target else "")
            self._leads_to_note = bool(target and not marks)
            self._write(LINK * bool(self._link))
        elif "memetics-finding" in classes and self._token:
            self._link = self._published[self._token]
            self._write(LINK)
        else:
            self._write(_GAPS.get(tag, "") + marks)

    def handle_endtag(self, tag: str) -> None:
        self._is_unread = False
        self._is_raised &= tag != "sup"
        self._write(self._doubts.end(tag))
        tags = [name for name, _ in self._blocks]
        if tag == "a":
            self._end_link()
        elif _BLOCKS.fullmatch(tag):
            self.end_passage()
            if tag in tags[1:]:
                del self._blocks[len(tags) - 1 - tags[::-1].index(tag) :]

    def handle_data(self, data: str) -> None:
        is_note_number = self._leads_to_note and re.fullmatch(r"\s*[\[(]?[0-9]{1,3}[\])]?\s*", data)
        if self._is_repeat(data):
            self._write(TOKEN)
        elif not self._is_unread:
            text = without_marks(data)
            self._write(raised(text) if self._is_raised or is_note_number else text)

    def handle_comment(self, data: str) -> None:
        if may_hold_token(data):
            self._write(self._aside(data))

    def end_passage(self) -> None:
        self._end_link()
        self._is_raised = False
        if self._pieces:
            item = str(self._number or "") if any(tag == "li" for tag, _ in self._blocks) else None
            self.passages.append(
                Passage("".join(self._pieces), self._first_line, self._blocks[-1][1], item=item)
            )
        self._pieces = []

    def _is_labelled(self, tag: str) -> bool:
        """Whether an anchor stands in a note that has its label already."""
        own, outer = self._blocks[-1][1], self._blocks[-2][1]
        return not _BLOCKS.fullmatch(tag) and own != outer

    def _refer_to_published(self, token: str) -> str:
        self._token = token
        if token and token not in self._published:
            self._published[token] = self._aside(token)
        return self._published.get(token, "")

    def _is_repeat(self, text: str) -> bool:
        """Whether this only spells out the token of the link, the note or the figure that it stands in."""
        if not self._token or text != self._token:
            return False
        is_alone = not self._pieces and (self._blocks[-1][1] or "").startswith(ADDED)
        return is_alone or self._published[text] in self._link

    def _end_link(self) -> None:
        marks, self._link, self._leads_to_note = self._link, "", False
        self._write(marks and marks + LINK_END)

    def _aside(self, text: str) -> str:
        label = f"\0{next(self._labels)}"
        self.passages.append(Passage(without_marks(text), self.getpos()[0], label, is_target=True))
        return reference(label)

    def _write(self, text: str) -> None:
        if not (text.strip() if not self._pieces else text):
            return
        line = self.getpos()[0]
        if not self._pieces:
            self._first_line = self._line = line
        self._pieces.append(HIDDEN_LINE * (line - self._line) + text)
        self._line = max(line, self._line) + lines_in(text)
