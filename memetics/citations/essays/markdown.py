"""Markdown and plain text."""

import re
from collections.abc import Iterator
from itertools import count
from unicodedata import normalize

from memetics.citations.essays.passages import (
    BREAK,
    DOUBT,
    DOUBT_END,
    Aside,
    Passage,
    closing_brackets,
    hidden,
    lift,
    linked,
    may_hold_token,
    raised,
    reference,
)
from memetics.citations.essays.tags import Doubts

_QUOTE_MARKS = re.compile(r"(?: {0,3}> ?)+")
_DEFINITION = re.compile(r" {0,3}\[([^\[\]]{1,100})\]:")
_NUMBERED_NOTE = re.compile(r" {0,3}\[([0-9]{1,4})\]\s")
_RAISED = re.compile("[⁰¹²³⁴-⁹]+")  # a note's number, as plain text shows it
_SUPERSCRIPT = re.compile(r"<sup>([0-9]{1,4})</sup>|(?<!\[)\^([0-9]{1,4})\^", re.IGNORECASE)
_STRUCK = re.compile(r"(?<![~\\])(~~?)(?=[^\s~])((?:[^~]|(?!\1)~)++)(?<![\s\\])\1")
_ITEM = re.compile(r"\s*(?:[-*+•]|([0-9]{1,3})[.)])\s")
_ONE_LINE_BLOCK = re.compile(r"\s*(?:#{1,6}\s(?:[0-9.]+\s)?|(?=\|)|```|~~~)")
_LINK_TARGET = re.compile(r"\]\(([^()]*)\)")
_LINK_TAG = re.compile(r"<a\s([^<>]*)>((?:[^<]|</?(?:b|i|em|strong|code)>)*+)(?:</a>)?", re.IGNORECASE)
_NAMED_LINK = re.compile(r"(?<!\\)\[([^\[\]^][^\[\]]{0,1000})\]\[([^\[\]^]{1,100})\]")
_TAG = re.compile(r"</?([a-z][a-z0-9]*+)(?:\s[^<>]*)?/?>|<!--(?:(?!<!--).)*?-->", re.IGNORECASE | re.DOTALL)
_TAG_GAPS = {"br": BREAK, "sup": " ", "p": " ", "li": " ", "td": " ", "div": " "}
# Plain text shows any other word between angle brackets.
_HTML = re.compile(
    "|[abipqsu]|[bh]r|em|strong|code|span|su[bp]|del|ins|mark|small|cite|abbr|wbr|font|div|li|[ou]l|t[dhr]|h[1-6]"
    "|table|tbody|thead|center|blockquote|strike|figure|figcaption|details|summary|section|pre"
)
_BRACKETS = re.compile(r"\\?\[([^\[\]]{1,100}?)\\?\]")


def read_markdown(text: str) -> list[Passage]:
    """Paragraphs, list items and table rows, with footnotes, links and numbered references as notes."""
    text = _SUPERSCRIPT.sub(lambda mark: raised(mark[1] or mark[2]), text)
    text = _RAISED.sub(lambda mark: f"[{normalize('NFKC', mark[0])}]", text)
    blocks = list(_blocks(text))
    defined = {block.note for block in blocks if block.note}
    labels, doubts = count(), Doubts(text)
    passages = [
        passage
        for block in blocks
        for part in lift(block, _inline_notes(block.text), labels)
        for passage in lift(part, _link_targets(part.text), labels)
    ]
    return [passage._replace(text=_plain(passage.text, defined, doubts)) for passage in passages]


def _blocks(text: str) -> Iterator[Passage]:
    lines: list[str] = []
    first, note, closed, is_quoted = 1, None, True, False
    item: str | None = None

    def block() -> Passage:
        words = "\n".join(lines)
        return Passage(f"{DOUBT}{words}{DOUBT_END}" if is_quoted else words, first, note, item=item)

    for number, line in enumerate(text.split("\n"), 1):
        line = line[quotes.end() :] if (quotes := _QUOTE_MARKS.match(line)) else line
        definition = _DEFINITION.match(line) or (_NUMBERED_NOTE.match(line) if closed or note else None)
        alone = _ONE_LINE_BLOCK.match(line)
        opening = definition or alone or _ITEM.match(line)
        if line.strip() and (closed or opening):
            yield block()
            # An indented paragraph after a footnote is more of that footnote.
            note = _label(definition[1]) if definition else note if line.startswith(("  ", "\t")) else None
            first, lines, line = number, [], line[opening.end() :] if opening else line
            is_quoted, item = False, opening[1] or "" if opening and opening.re is _ITEM else None
        lines.append(line)
        is_quoted |= bool(quotes and line.strip())
        closed = bool(alone) or not (opening or line.strip())
    yield block()


def _inline_notes(text: str) -> Iterator[Aside]:
    for opening, closing in closing_brackets(text, "[]").items() if "^[" in text else ():
        if opening and text[opening - 1] == "^":
            yield Aside(opening - 1, closing + 1, opening + 1, closing)


def _link_targets(text: str) -> Iterator[Aside]:
    openings = {end: start for start, end in closing_brackets(text, "[]").items()} if "](" in text else {}
    for link in _LINK_TARGET.finditer(text):
        if (start := openings.get(link.start())) is not None:
            yield Aside(start, link.end(), *link.span(1), link=text[start + 1 : link.start()])
    for link in _LINK_TAG.finditer(text):
        yield Aside(*link.span(), *link.span(1), link=link[2])


def _plain(text: str, defined: set[str], doubts: Doubts) -> str:
    def tag(match: re.Match[str]) -> str:
        if may_hold_token(match[0]):
            return f" {match[0].removeprefix('<!--').removesuffix('-->')} "
        name = (match[1] or "").lower()
        marks = (
            doubts.end(name) if match[0].startswith("</") else doubts.start(name, match[0]) if name else ""
        )
        marks += "" if _HTML.fullmatch(name) else DOUBT + DOUBT_END
        return marks + _TAG_GAPS.get(name, "") + hidden(match[0])

    def named_link(match: re.Match[str]) -> str:
        is_link = _label(match[2]) in defined and _label(match[1]) not in defined
        return linked(match[1], _label(match[2])) + hidden(match[2]) if is_link else match[0]

    def brackets(match: re.Match[str]) -> str:
        whole = _label(match[1])
        labels = [whole] if whole in defined else [_label(part) for part in whole.split(",")]
        if not defined.issuperset(labels):
            return match[0]
        is_words = not (whole.startswith("^") or labels[0].isdecimal() or text[match.start() - 1] == "]")
        words = linked(match[1], labels[0]) if is_words else hidden(match[0]) + reference(labels[0])
        return words + "".join(map(reference, labels[1:]))

    text = _TAG.sub(tag, text).replace("\\\n", "\n")
    text = _STRUCK.sub(rf"{DOUBT}\2{DOUBT_END}", text)
    if defined:
        text = _NAMED_LINK.sub(named_link, text)
        text = _BRACKETS.sub(brackets, text)
    return text


def _label(text: str) -> str:
    return " ".join(text.casefold().split())
