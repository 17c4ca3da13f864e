"""Notes' numbers, and footnotes that were typed by hand, so that no link leads to them."""

import re
from collections.abc import Iterable, Iterator
from unicodedata import normalize

from memetics.citations.essays.passages import (
    BREAK,
    HIDDEN_LINE,
    LINK,
    LINK_END,
    Passage,
    lines_in,
    may_hold_token,
    reference,
)

_RAISED = "[⁰¹²³⁴-⁹]{1,4}+"
_NUMBER = rf"\[?{_RAISED}\]?|\[[0-9]{{1,4}}\]"
_GAP = rf"[ \t\n{HIDDEN_LINE}]*+"
_BLANK = rf"[\s{HIDDEN_LINE}]*+"  # a line may end inside a tag
_LINKED_NUMBER = re.compile(
    rf"(?:{LINK}{_BLANK}(?:{_NUMBER}|\([0-9⁰¹²³⁴-⁹]{{1,3}}\)){_BLANK}"
    rf"|(?<=[^\W\d]|[.,;:)”]){LINK}{HIDDEN_LINE}*+[0-9]{{1,3}}{HIDDEN_LINE}*+)"
    rf"((?:\x01[0-9a-f]*+\x02)++){LINK_END}(?!\.?[0-9]|%)"
)
_NEW_PARAGRAPH = re.compile(rf"{BREAK}{_GAP}(?:{BREAK}|(?={_NUMBER}))")
_OPENING = re.compile(rf"[\s{HIDDEN_LINE}]*+({_NUMBER})[.:]?")
_NUMBERED = re.compile(r"\s*+([0-9]{1,3})[.)]?\s")
_MARK = re.compile(rf"(?:{_NUMBER})(?![0-9])")


def with_notes_tied(passages: Iterable[Passage]) -> list[Passage]:
    """A paragraph that starts with ¹ or [1] becomes a note, and that number elsewhere refers to it."""
    tied, labels = [], {}
    for passage in passages:
        for part in _paragraphs(passage._replace(text=_LINKED_NUMBER.sub(_without_number, passage.text))):
            if not part.is_target and (opening := _OPENING.match(part.text)):
                number = _digits(opening[1])
                text = part.text[: opening.start(1)] + part.text[opening.end() :]
                part = part._replace(text=text, note=passage.note or f"\0typed {number}")
                labels[number] = str(part.note)
            elif numbered := re.fullmatch(r"[A-Za-z_:-]+([0-9]{1,4})", part.note or ""):
                labels.setdefault(numbered[1], numbered[0])
            tied.append(part)
    # A number that is still without its note may lead to an item of a numbered list.
    wanted = {_digits(mark) for part in tied for mark in _MARK.findall(part.text)} - labels.keys()
    for place, part in enumerate(tied) if wanted else ():
        typed = None if part.item else _NUMBERED.match(part.text)
        number = typed[1] if typed else part.item or ""
        if number in wanted and part.note is None and may_hold_token(part.text):
            labels[number] = f"\0typed {number}"
            text = part.text.replace(typed[0].strip(), "", 1) if typed else part.text
            tied[place] = part._replace(text=text, note=labels[number])

    def refer(mark: re.Match[str]) -> str:
        return reference(labels[number]) if (number := _digits(mark[0])) in labels else mark[0]

    return [part._replace(text=_MARK.sub(refer, part.text)) for part in tied] if labels else tied


def _without_number(link: re.Match[str]) -> str:
    return link[1] + HIDDEN_LINE * lines_in(link[0])


def _paragraphs(passage: Passage) -> Iterator[Passage]:
    """A blog's editor may part paragraphs, and notes, by nothing but line breaks."""
    line, start = passage.line, 0
    for gap in _NEW_PARAGRAPH.finditer(passage.text):
        yield passage._replace(text=passage.text[start : gap.start()], line=line)
        line, start = line + lines_in(passage.text[start : gap.end()]), gap.end()
    yield passage._replace(text=passage.text[start:], line=line)


def _digits(mark: str) -> str:
    return normalize("NFKC", mark).strip("[]")
