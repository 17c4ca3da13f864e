"""Markdown and plain text."""

import re
from collections.abc import Iterator
from itertools import count
from unicodedata import normalize

from memetics.citations.essays.passages import (
    BREAK,
    Aside,
    Passage,
    closing_brackets,
    hidden,
    lift,
    may_hold_token,
    reference,
)

_QUOTE_MARKS = re.compile(r"(?: {0,3}> ?)+")
_DEFINITION = re.compile(r" {0,3}\[([^\[\]]{1,100})\]:")
_NUMBERED_NOTE = re.compile(r" {0,3}\[([0-9]{1,4})\]\s")
_RAISED = re.compile("[⁰¹²³⁴-⁹]+")  # a note's number, as plain text shows it
_ITEM = re.compile(r"\s*(?:[-*+•]|[0-9]{1,3}[.)])\s")
_ONE_LINE_BLOCK = re.compile(r"\s*(?:#{1,6}\s(?:[0-9.]+\s)?|(?=\|)|```|~~~)")
_LINK_TARGET = re.compile(r"\]\(([^()]*)\)")
_LINK_TAG = re.compile(r"<a\s([^<>]*)>([^<]*)(?:</a>)?", re.IGNORECASE)
_TAG = re.compile(r"</?([a-z][a-z0-9]*+)(?:\s[^<>]*)?/?>|<!--(?:(?!<!--).)*?-->", re.IGNORECASE | re.DOTALL)
_TAG_GAPS = {"br": BREAK, "sup": " ", "p": " ", "li": " ", "td": " ", "div": " "}
_BRACKETS = re.compile(r"\\?\[([^\[\]]{1,100}?)\\?\]")


def read_markdown(text: str) -> list[Passage]:
    """Paragraphs, list items and table rows, with footnotes, links and numbered references as notes."""
    text = _RAISED.sub(lambda mark: f"[{normalize('NFKC', mark[0])}]", text)
    blocks = list(_blocks(text))
    defined = {block.note for block in blocks if block.note}
    labels = count()
    passages = [
        passage
        for block in blocks
        for part in lift(block, _inline_notes(block.text), labels)
        for passage in lift(part, _link_targets(part.text), labels)
    ]
    return [passage._replace(text=_plain(passage.text, defined)) for passage in passages]


def _blocks(text: str) -> Iterator[Passage]:
    lines: list[str] = []
    first, note, closed = 1, None, True
    for number, line in enumerate(text.split("\n"), 1):
        line = line[quotes.end() :] if (quotes := _QUOTE_MARKS.match(line)) else line
        definition = _DEFINITION.match(line) or (_NUMBERED_NOTE.match(line) if closed or note else None)
        alone = _ONE_LINE_BLOCK.match(line)
        opening = definition or alone or _ITEM.match(line)
        if line.strip() and (closed or opening):
            yield Passage("\n".join(lines), first, note)
            # An indented paragraph after a footnote is more of that footnote.
            note = _label(definition[1]) if definition else note if line.startswith(("  ", "\t")) else None
            first, lines, line = number, [], line[opening.end() :] if opening else line
        lines.append(line)
        closed = bool(alone) or not (opening or line.strip())
    yield Passage("\n".join(lines), first, note)


def _inline_notes(text: str) -> Iterator[Aside]:
    for opening, closing in closing_brackets(text, "[]").items() if "^[" in text else ():
        if opening and text[opening - 1] == "^":
            yield Aside(opening - 1, closing + 1, opening + 1, closing)


def _link_targets(text: str) -> Iterator[Aside]:
    for link in _LINK_TARGET.finditer(text):
        yield Aside(link.start() + 1, link.end(), *link.span(1))
    for link in _LINK_TAG.finditer(text):
        yield Aside(*link.span(), *link.span(1), kept=link[2])


def _plain(text: str, defined: set[str]) -> str:
    def tag(match: re.Match[str]) -> str:
        if may_hold_token(match[0]):
            return f" {match[0]} "
        return _TAG_GAPS.get((match[1] or "").lower(), "") + hidden(match[0])

    def brackets(match: re.Match[str]) -> str:
        whole = _label(match[1])
        labels = [whole] if whole in defined else [_label(part) for part in whole.split(",")]
        if not defined.issuperset(labels):
            return match[0]
        is_words = not (whole.startswith("^") or labels[0].isdecimal() or text[match.start() - 1] == "]")
        return (match[1] if is_words else hidden(match[0])) + "".join(map(reference, labels))

    text = _TAG.sub(tag, text).replace("\\\n", "\n")
    return _BRACKETS.sub(brackets, text) if defined else text


def _label(text: str) -> str:
    return " ".join(text.casefold().split())
