"""Word's .docx, read from memory. It has no lines, so a place is a paragraph or a note."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from itertools import count
from xml.etree.ElementTree import Element, ParseError

from defusedxml.ElementTree import fromstring

from memetics.citations.essays.passages import (
    BREAK,
    DOUBT,
    DOUBT_END,
    LINK,
    LINK_END,
    REFERENCE,
    Passage,
    coded,
    raised,
    reference,
    without_marks,
)
from memetics.core.errors import InputError

_LARGEST_PART = 50_000_000  # bytes, unpacked
_MOST_MARGINS = 100
_BODY = re.compile(r"word/document\d*\.xml")
_MARGIN = re.compile(r"word/(header|footer)\d*\.xml")
_NOTES = ("footnote", "endnote", "comment")
_CHARACTERS = {"tab": " ", "br": BREAK, "cr": BREAK, "noBreakHyphen": "-", "p": " "}
_UNSEEN = ("del", "moveFrom", "Fallback", "pPr", "rPr")
_NOT_TEXT = ("sym", "drawing", "pict", "object", "oMath")
_UNSAID = ("strike", "dstrike", "vanish")
QUOTE_STYLE = re.compile("quot|block ?text|zitat|citat", re.IGNORECASE)
DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    ParseError,
    ValueError,
    EOFError,
    RuntimeError,
    LookupError,
    OSError,
)


def read_docx(data: bytes, name: str) -> list[Passage]:
    """Paragraphs, with footnotes, endnotes, comments and the targets of links as notes."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return _Document(archive, name).passages()
    except InputError:
        raise
    except DAMAGE:
        raise damaged(name) from None


def damaged(name: str) -> InputError:
    """The error for any of `DAMAGE`."""
    return InputError(f"{name} is a damaged Word file. Open it, and save it again as .docx.")


class _Document:
    def __init__(self, archive: zipfile.ZipFile, name: str) -> None:
        self._archive, self._name = archive, name
        self._room = _LARGEST_PART
        self._labels = count()
        self._links: dict[str, str] = {}  # of the part that is being read
        self._fields: list[str] = []  # the instruction of each open field, such as HYPERLINK "…"
        self._asides: list[tuple[str, str]] = []  # of the paragraph that is being read

    def passages(self) -> list[Passage]:
        parts = self._archive.namelist()
        if not (body := next(filter(_BODY.fullmatch, parts), None)):
            raise InputError(f"{self._name} is not a Word document. Save the essay as .docx, HTML or text.")
        found = []
        for number, paragraph in enumerate(_paragraphs(self._open(body)), 1):
            found += self._read(paragraph, Passage("", number, None, f"paragraph {number}"))
        referred = {label: passage.line for passage in found for label in REFERENCE.findall(passage.text)}
        last = found[-1].line if found else 1
        for kind in _NOTES:
            notes = self._open(f"word/{kind}s.xml") if f"word/{kind}s.xml" in parts else ()
            for note in notes:
                label = f"{kind} {_attribute(note, 'id')}"
                line = referred.get(coded(label))
                blank = Passage("", line or last, label, f"{kind} to paragraph {line}" if line else kind)
                found += [part for paragraph in _paragraphs(note) for part in self._read(paragraph, blank)]
        for margin in [*filter(None, map(_MARGIN.fullmatch, parts))][:_MOST_MARGINS]:
            for paragraph in _paragraphs(self._open(margin[0])):
                found += self._read(paragraph, Passage("", last, None, margin[1]))
        return found

    def _open(self, part: str) -> Element:
        relations = f"word/_rels/{part.removeprefix('word/')}.rels"
        links = self._xml(relations) if relations in self._archive.namelist() else ()
        self._links = {link.get("Id", ""): link.get("Target", "") for link in links}
        return self._xml(part)

    def _xml(self, part: str) -> Element:
        with self._archive.open(part) as file:
            content = file.read(self._room + 1)
        self._room -= len(content)
        if self._room < 0:
            raise InputError(f"{self._name} unpacks to more than {_LARGEST_PART // 10**6} MB of text.")
        return fromstring(content)

    def _read(self, paragraph: Element, blank: Passage) -> list[Passage]:
        self._asides = []
        text = "".join(piece for child in paragraph for piece in self._pieces(child))
        if QUOTE_STYLE.search(_looks(paragraph).get("pStyle", "")):
            text = f"{DOUBT}{text}{DOUBT_END}"
        asides = [blank._replace(text=target, note=label, is_target=True) for label, target in self._asides]
        return [blank._replace(text=text, item="" if "numPr" in _looks(paragraph) else None), *asides]

    def _pieces(self, element: Element) -> Iterator[str]:
        """Word may split a word into several runs, so they are joined with nothing between."""
        tag = _tag(element)
        if tag in _UNSEEN:
            return
        looks = _looks(element) if tag == "r" else {}
        is_in_doubt = tag in _NOT_TEXT or any(
            looks.get(look, "0") not in ("0", "false", "off") for look in _UNSAID
        )
        yield DOUBT * is_in_doubt + LINK * (tag in ("hyperlink", "fldSimple"))
        if tag == "t":
            yield without_marks(element.text or "").replace("\n", BREAK)
        elif tag.endswith("Reference"):
            yield reference(f"{tag.removesuffix('Reference')} {_attribute(element, 'id')}")
        elif tag == "instrText" and self._fields:
            self._fields[-1] += element.text or ""
        elif tag == "fldChar" and _attribute(element, "fldCharType") == "begin":
            self._fields.append("")
        elif tag == "fldChar" and _attribute(element, "fldCharType") == "separate":
            yield LINK
        elif tag == "fldChar" and _attribute(element, "fldCharType") == "end" and self._fields:
            yield self._aside(self._fields.pop())
        yield _CHARACTERS.get(tag, "")
        inner = "".join(piece for child in element for piece in self._pieces(child))
        yield (
            raised(inner) if looks.get("vertAlign") == "superscript" and not REFERENCE.match(inner) else inner
        )
        yield DOUBT_END * is_in_doubt
        if tag == "hyperlink":
            yield self._aside(self._links.get(_attribute(element, "id"), ""))
        elif tag == "fldSimple":
            yield self._aside(_attribute(element, "instr"))

    def _aside(self, text: str) -> str:
        label = f"\0{next(self._labels)}"
        self._asides.append((label, without_marks(text).replace("\n", BREAK)))
        return reference(label) + LINK_END


def _looks(element: Element) -> dict[str, str]:
    """The properties of a run or a paragraph, with their values."""
    lists = (child for child in element if _tag(child) == f"{_tag(element)}Pr")
    return {_tag(look): _attribute(look, "val") for looks in lists for look in looks}


def _paragraphs(element: Element) -> Iterator[Element]:
    for child in element:
        if _tag(child) == "p":
            yield child
        elif _tag(child) not in _UNSEEN:
            yield from _paragraphs(child)


def _tag(element: Element) -> str:
    """Without its namespace, of which Word has two."""
    return element.tag.rpartition("}")[2]


def _attribute(element: Element, name: str) -> str:
    return next((value for key, value in element.items() if key.rpartition("}")[2] == name), "")
