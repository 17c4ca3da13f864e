"""The links of a page: to its notes, which are numbered as they are met, within the essay, and outwards."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from bs4 import NavigableString, Tag

from memetics.citations.publishing.paragraphs import BLOCKS, MARK, has_class, new_tag
from memetics.core.errors import quoted

_WEB = re.compile(r"https?://[^\s<>\"“”]*[^\s<>\"“”.,;:!?)\]’']")
_UNSAFE = re.compile(r"(?!https?:|mailto:)[^/?#]*:", re.IGNORECASE)


class Note(NamedTuple):
    """One of the author's footnotes, or the product's note on a token."""

    number: int
    id: str
    way_back: str  # the id of its first mark
    token: str = ""
    footnote: Tag | None = None


def settle_links(parts: list[Tag], page: str, notices: list[str]) -> None:
    """Give the author's anchors ids that no other page has, and drop each link that could lead nowhere."""
    links = [link for part in parts for link in part.find_all("a", href=True)]
    wanted = {unquote(str(link["href"])[1:]) for link in links if str(link["href"]).startswith("#")}
    ids: dict[str, str] = {}
    for tag in (tag for part in parts for tag in part.find_all(id=True)):
        old = str(tag.attrs.pop("id"))
        if old not in ids and (old in wanted or re.fullmatch("h[1-6]", tag.name)):
            tag["id"] = ids[old] = f"{page}-to-" + re.sub(r"[^\w.:-]", "-", old)
    for link in links:
        address = str(link.attrs.pop("href")).strip()
        if address.startswith("#") and unquote(address[1:]) in ids:
            link["href"] = f"#{ids[unquote(address[1:])]}"
        elif _UNSAFE.match(address):
            notices.append(f"The link to {quoted(address)} is left out: it leads to no web page.")
        elif address and not address.startswith("#"):
            link["href"] = address
    for part in parts:
        for link in part.find_all("a"):
            if not link.attrs.keys() - {"title", "lang", "dir"}:
                link.unwrap()
        part.smooth()
        for text in part.find_all(string=True):
            _settle_text(text)
        for table in part.find_all("table"):
            table.wrap(new_tag("div", class_="memetics-table", tabindex="0"))
        for block in part.find_all(BLOCKS):
            if not (block.name in ("td", "th") or block.find_parent("pre")):
                block.insert_after("\n")


def numbered_notes(body: Tag, footnotes: dict[str, Tag], page: str) -> list[Note]:
    """Lead each mark and cited number to its note."""
    notes: dict[tuple[str, str], Note] = {}

    def links_in(part: Tag) -> Iterator[Tag]:
        return (tag for tag in part.find_all("a") if tag.has_attr("data-token") or tag.has_attr("data-note"))

    waiting = list(links_in(body))
    for link in waiting:
        token, label = str(link.get("data-token", "")), str(link.get("data-note", ""))
        if (token, label) not in notes:
            number, footnote = len(notes) + 1, footnotes.get(label)
            link["id"] = f"{page}-at-{number}"
            notes[token, label] = Note(number, f"{page}-note-{number}", str(link["id"]), token, footnote)
            waiting += links_in(footnote) if footnote else ()
        note = notes[token, label]
        link["href"], link["data-note"] = f"#{note.id}", str(note.number)
        if link.parent and has_class(link.parent, MARK):
            link.string, link["aria-label"] = str(note.number), f"Note {note.number}"
    return list(notes.values())


def _settle_text(text: NavigableString) -> None:
    """Each paragraph gets one line, since a blog's editor makes a break of a line's end."""
    if text.find_parent("pre"):
        return
    plain, done = re.sub(r"[ \t\n]+", " ", text), 0
    pieces: list[Tag | str] = []
    for found in _WEB.finditer(plain) if not text.find_parent(("a", "code")) else ():
        pieces += [plain[done : found.start()], new_tag("a", found[0], href=found[0])]
        done = found.end()
    if pieces or plain != text:
        text.replace_with(*pieces, plain[done:])
