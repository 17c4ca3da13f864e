"""The paragraphs of a tree as plain text, in which any span can be cut out or wrapped."""

import re
from collections.abc import Iterator

from bs4 import BeautifulSoup, NavigableString, PageElement, Tag

from memetics.citations.essays.passages import BREAK, raised, reference

_BLOCKS = (
    "article aside blockquote caption dd details div dl dt figcaption figure footer h1 h2 h3 h4 h5 h6 header "
    "hr li ol p pre section summary table tbody td tfoot th thead tr ul"
)
BLOCKS = _BLOCKS.split()
MARK = "memetics-mark"  # the class of a note's raised number

_PICTURE = "\ufffc"
_MAKER = BeautifulSoup("", "html.parser")


def new_tag(name: str, /, *children: PageElement | str, **attributes: str) -> Tag:
    """An element, whose strings are text. `class_` is its class, and `data_token` is `data-token`."""
    spelt = {key.rstrip("_").replace("_", "-"): value for key, value in attributes.items()}
    tag = _MAKER.new_tag(name, attrs=spelt)
    tag.extend(list(children))
    return tag


def has_class(node: PageElement, name: str) -> bool:
    """Whether it is an element of that class."""
    return isinstance(node, Tag) and name in " ".join(node.get_attribute_list("class")).split()


def is_raised(link: Tag) -> bool:
    """Whether it holds a superscript, or stands in one."""
    return bool(link.find("sup") or link.find_parent("sup"))


def with_its_superscript(link: Tag) -> Tag:
    """The superscript that holds nothing but this link, or else the link."""
    parent = link.parent
    return parent if parent and parent.name == "sup" and parent.get_text() == link.get_text() else link


class Paragraph:
    """Text with no block in it. A picture, a break and a raised number are each one piece."""

    def __init__(self, block: Tag, nodes: list[PageElement]) -> None:
        self.block = block
        self._pieces = [(node, _text_of(node)) for node in nodes]
        self.text = "".join(text for _, text in self._pieces)

    @property
    def is_whole_block(self) -> bool:
        return self.block.name in ("p", "div") and not self.block.find(BLOCKS)

    def places(self) -> Iterator[tuple[int, PageElement]]:
        """Each piece, after its offset."""
        at = 0
        for node, text in self._pieces:
            yield at, node
            at += len(text)

    def nodes(self, start: int, end: int) -> list[PageElement]:
        """The pieces of a span. Text is parted at its ends."""
        for bound in (start, end):
            for place, (at, node) in enumerate(self.places()):
                text = self._pieces[place][1]
                if isinstance(node, NavigableString) and node.parent and at < bound < at + len(text):
                    halves = [NavigableString(text[: bound - at]), NavigableString(text[bound - at :])]
                    node.replace_with(*halves)
                    self._pieces[place : place + 1] = [(half, str(half)) for half in halves]
                    break
        return [node for at, node in self.places() if start <= at < end and node.parent]

    def replace(self, start: int, end: int, new: Tag | None = None) -> None:
        """Put an element, or nothing, in the place of a span. Offsets stay as they were."""
        nodes = self.nodes(start, end)
        if new is not None and nodes:
            link = nodes[0].find_parent("a")
            link.insert_after(new) if link else nodes[0].insert_before(new)
        for node in nodes:
            remove(node)


def paragraphs_in(block: Tag) -> Iterator[Paragraph]:
    """In the order of reading. Those with nothing to see are left out."""
    nodes: list[PageElement] = []
    for node in [*_pieces_in(block), None]:
        if node is None or (isinstance(node, Tag) and node.name in BLOCKS):
            if (paragraph := Paragraph(block, nodes)).text.strip():
                yield paragraph
            nodes = []
            yield from paragraphs_in(node) if node else ()
        else:
            nodes.append(node)


def remove(node: PageElement) -> None:
    """Take a node out, and with it the emphasis or the link that held nothing else."""
    parent = node.parent
    node.extract()
    if parent and parent.parent and parent.name not in BLOCKS and not parent.contents:
        remove(parent)


def remove_block(block: Tag) -> None:
    """Take a block out, and with it the list or the section that held nothing else."""
    parent = block.parent
    block.extract()
    if parent and parent.parent and parent.name not in ("td", "th") and is_blank(parent):
        remove_block(parent)


def is_blank(tag: Tag) -> bool:
    """Whether it has no text, picture or note's mark."""
    return not (tag.get_text().strip() or tag.find("img") or tag.find("a", href=True) or tag.find("figure"))


def _pieces_in(tag: Tag) -> Iterator[PageElement]:
    for child in list(tag.children):
        if isinstance(child, Tag) and child.name not in BLOCKS and not _is_one_piece(child):
            yield from _pieces_in(child)
        else:
            yield child


def _is_one_piece(tag: Tag) -> bool:
    is_number = tag.name == "sup" and re.fullmatch(r"\s*\[?[0-9]{1,4}\]?\s*", tag.get_text())
    return tag.name in ("br", "img") or has_class(tag, MARK) or bool(is_number and not tag.find("a"))


def _text_of(node: PageElement) -> str:
    if not isinstance(node, Tag):
        return str(node)
    if has_class(node, MARK):
        return reference("")
    return {"br": BREAK, "img": _PICTURE}.get(node.name) or raised(node.get_text())
