"""The author's footnotes, linked or typed, lifted out of the text."""

import re
from collections.abc import Iterator
from unicodedata import normalize

from bs4 import PageElement, Tag

from memetics.citations.essays.passages import BREAK, may_hold_token
from memetics.citations.essays.web import NOTE_ID
from memetics.citations.publishing.paragraphs import (
    BLOCKS,
    MARK,
    Paragraph,
    is_blank,
    is_raised,
    new_tag,
    paragraphs_in,
    remove,
    remove_block,
    with_its_superscript,
)

_NUMBER = r"\[?[⁰¹²³⁴-⁹]{1,4}+\]?|\[[0-9]{1,4}\]|\^[0-9]{1,4}\^"
_TYPED_MARK = re.compile(rf"(?:{_NUMBER}|\[[0-9]{{1,4}}(?:, ?[0-9]{{1,4}})+\])(?![0-9])")
_OPENING = re.compile(rf"\s*({_NUMBER})[.:]?\s*")
_NUMBERED = re.compile(r"\s*([0-9]{1,3})[.)]?\s+")
_NEW_NOTE = re.compile(rf"{BREAK}\s*(?={_NUMBER})")
_LINKED_MARK = re.compile(r"\s*[\[(]?(?:[0-9⁰¹²³⁴-⁹]{1,4}(?::[0-9]+)?|[ivx]{1,6}|[*†‡])[\])]?\s*")
_WAY_BACK = re.compile(r"[\s↩↑^⤴\ufe0e\ufe0f]*")
_HEADING = re.compile(r"\s*(?:foot|end)?notes:?\s*", re.IGNORECASE)


def new_mark(label: str) -> Tag:
    """The place of a note's number. Until the notes are numbered, `data-note` is its label."""
    return new_tag("sup", new_tag("a", data_note=label), class_=MARK)


def lift_footnotes(body: Tag) -> dict[str, Tag]:
    """Each footnote by its label, with a mark wherever the text or another footnote refers to it."""
    found = _linked(body)
    found |= _typed(body, found)
    notes = {}
    for label, block in found.items():
        notes[label] = new_tag("li", *block.contents)
        remove_block(block)
    while notes and (last := _last_in(body)) is not None and _only_leads_to_notes(last):
        remove_block(last)
    return notes


def _linked(body: Tag) -> dict[str, Tag]:
    order = {id(tag): place for place, tag in enumerate(body.find_all(True))}
    targets = {str(tag["id"]): tag for tag in body.find_all(id=True)}
    notes: dict[str, Tag] = {}
    for link in body.find_all("a", href=True):
        address, _, label = str(link["href"]).partition("#")
        target = targets.get(label)
        if target is None or order[id(target)] < order[id(link)] or not link.parent:
            continue
        is_note = bool(NOTE_ID.search(label)) or (is_raised(link) and not address)
        if is_note and _LINKED_MARK.fullmatch(link.get_text()) and (block := _block_of(target, link)):
            notes[label] = block
            with_its_superscript(link).replace_with(new_mark(label))
    left = {str(tag["id"]) for tag in body.find_all(id=True)}
    for label, block in notes.items():
        _tidy(block, label, left)
    return notes


def _block_of(target: Tag, link: Tag) -> Tag | None:
    """The note that starts at an anchor. Editors put a note of several paragraphs in a block of its own."""
    block = target if target.name in BLOCKS else target.find_parent(BLOCKS)
    outer = block.parent if block and target is not block else None
    if outer and outer.name in ("li", "div", "aside") and len(outer.find_all("a", id=NOTE_ID)) == 1:
        block = block if _holds(outer, link) else outer
    is_fit = block and block.name in ("li", "p", "div", "aside", "dd") and not _holds(block, link)
    return block if is_fit else None


def _holds(block: Tag, node: PageElement) -> bool:
    return any(parent is block for parent in node.parents)


def _tidy(note: Tag, label: str, ids: set[str]) -> None:
    """Remove its own number and its way back, since the page gives it new ones."""
    for link in note.find_all("a", href=re.compile("#.")):
        words = link.get_text()
        is_lost = str(link["href"]).partition("#")[2] not in ids and not may_hold_token(str(link["href"]))
        if (words.strip() and _WAY_BACK.fullmatch(words)) or (is_lost and _LINKED_MARK.fullmatch(words)):
            remove(link)
    first, number = next(paragraphs_in(note), None), rf"\s*(?:{''.join(_numbers(label))})?[.:]\s+"
    if first and (opening := _OPENING.match(first.text) or re.match(number, first.text)):
        first.replace(*opening.span())


def _typed(body: Tag, linked: dict[str, Tag]) -> dict[str, Tag]:
    """A paragraph that starts with ¹ or [1] is the note of that number, and so is an item with a token."""
    _part_at_breaks(body)
    paragraphs = [each for each in paragraphs_in(body) if each.block.name != "pre"]
    marks = [(each, mark) for each in paragraphs for mark in _marks_in(each)]
    wanted = {number for _, mark in marks for number in _numbers(mark[0])}
    labels = {found[1]: label for label in linked if (found := re.fullmatch(r"\D+([0-9]+)", label))}
    notes: dict[str, Tag] = {}
    for number, block, paragraph, end in sorted(_openings(paragraphs), key=lambda each: not each[3]):
        is_taken = any(block is each or _holds(each, block) for each in (*linked.values(), *notes.values()))
        if number in wanted and number not in labels and not is_taken:
            labels[number] = f"typed {number}"
            notes[labels[number]] = block
            paragraph.replace(0, end)
    for paragraph, mark in marks:
        numbers = _numbers(mark[0])
        if all(number in labels for number in numbers) and (nodes := paragraph.nodes(*mark.span())):
            nodes[0].insert_before(*(new_mark(labels[number]) for number in numbers))
            paragraph.replace(len(paragraph.text[: mark.start()].rstrip(" ")), mark.end())
    return notes


def _marks_in(paragraph: Paragraph) -> Iterator[re.Match[str]]:
    opening = _OPENING.match(paragraph.text)
    for mark in _TYPED_MARK.finditer(paragraph.text, opening.end() if opening else 0):
        if not any(node.find_parent(("a", "code")) for node in paragraph.nodes(*mark.span())):
            yield mark


def _openings(paragraphs: list[Paragraph]) -> Iterator[tuple[str, Tag, Paragraph, int]]:
    """What may be a note: its number, its block, its first paragraph and the length of the number there."""
    for paragraph in paragraphs:
        block = paragraph.block
        item = block if block.name == "li" else block.find_parent("li")
        has_token = may_hold_token(str(block)) if block.parent else False
        opening = _OPENING.match(paragraph.text) or (_NUMBERED.match(paragraph.text) if has_token else None)
        if opening and (paragraph.is_whole_block or block.name == "li"):
            yield _numbers(opening[1])[0], block, paragraph, opening.end()
        elif item and item.parent and item.parent.name == "ol" and (has_token or item.has_attr("id")):
            start = str(item.parent.get("start", ""))
            first = int(start) if re.fullmatch("[0-9]{1,4}", start) else 1
            yield str(first + len(item.find_previous_siblings("li"))), item, paragraph, 0


def _part_at_breaks(body: Tag) -> None:
    """A blog's editor may part notes by nothing but line breaks."""
    for paragraph in list(paragraphs_in(body)):
        for gap in reversed(list(_NEW_NOTE.finditer(paragraph.text))) if paragraph.is_whole_block else ():
            line_break = paragraph.nodes(gap.start(), gap.start() + 1)[0]
            if line_break.parent is paragraph.block:
                paragraph.block.insert_after(new_tag("p", *line_break.next_siblings))
                line_break.extract()


def _numbers(mark: str) -> list[str]:
    return re.findall("[0-9]+", normalize("NFKC", mark))


def _last_in(block: Tag) -> Tag | None:
    last = next((child for child in reversed(block.contents) if str(child).strip()), None)
    if isinstance(last, Tag) and last.name in ("div", "section", "article", "footer") and last.find(BLOCKS):
        return _last_in(last)
    return last if isinstance(last, Tag) and last.name in BLOCKS else None


def _only_leads_to_notes(block: Tag) -> bool:
    return (is_blank(block) and not block.find("sup")) or bool(_HEADING.fullmatch(block.get_text()))
