"""An essay's tokens as the page shows them: cited numbers, marks and the places of live figures."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from bs4 import NavigableString, Tag

from memetics.citations.essays.passages import REFERENCE, TOKEN, Passage, may_hold_token
from memetics.citations.essays.prose import is_pointer, numbers_in
from memetics.citations.essays.scanning import scan, unescaped
from memetics.citations.essays.splitting import Sentence, split
from memetics.citations.evidence.interface import source_of
from memetics.citations.grammar import Value
from memetics.citations.publishing.cleaning import tokens_in
from memetics.citations.publishing.footnotes import new_mark
from memetics.citations.publishing.paragraphs import (
    MARK,
    Paragraph,
    has_class,
    is_blank,
    is_raised,
    new_tag,
    paragraphs_in,
    remove,
    remove_block,
    with_its_superscript,
)
from memetics.citations.verifying.reading import read_link
from memetics.citations.verifying.sentences import Backing

CITED = "memetics-cited"

Backings = Mapping[str, Backing | None]

_SPELT_OUT = "memetics-token"
_ADDRESS_BEFORE = re.compile(r"(?:https?://\S{0,200})?\Z")
_OPENED = re.compile(r"\s*[(\[<]\s*\Z")
_CLOSED = re.compile(r"\s*[)\]>]")
_AFTER_WORDS = re.compile(r"(?<=[\w%)])\s+\Z")
_AT_END = re.compile(r"\s*(?:\.(?:\s|$)|$)")
_BRACKETED_MARK = re.compile(r"\s*(?:\[[0-9]{1,4}\]|\([0-9]{1,3}\)|[⁰¹²³⁴-⁹]{1,4})?\s*")
_PLAIN_NUMBER = re.compile(
    r"(?:step )?[+-]?[0-9]+(?:\.[0-9]+)?(?: ?%| per ?cent|(?: percentage)? points?)?[.,;:]?", re.IGNORECASE
)
_NEAR = 250  # letters before a token that decide how it is shown


def mark_tokens(part: Tag) -> None:
    """Turn each token into a link that carries it. One that only stands by is shown as a note's mark."""
    for link in part.find_all("a", href=True):
        tokens, words = tokens_in(str(link["href"])), link.get_text()
        if tokens and tokens_in(words):
            link.unwrap()
        elif tokens and _is_mark(link):
            with_its_superscript(link).replace_with(*map(_token_mark, tokens))
        elif tokens:
            link.attrs = _carrying(tokens[0])
            link.insert_after(*map(_token_mark, tokens[1:]), "")
    for paragraph in list(paragraphs_in(part)):
        if may_hold_token(unescaped(paragraph.text)):
            _mark_in_text(paragraph)


def lone_tokens(body: Tag) -> Iterator[tuple[Tag, str]]:
    """Each paragraph that is nothing but a token, outside any list, table or quotation."""
    for code in body.find_all(class_=_SPELT_OUT):
        block, token = code.find_parent(("p", "pre", "div")), code.get_text()
        is_alone = block and block.get_text().strip() == token and not block.find(("img", "sup"))
        if block and is_alone and not code.find_parent(("li", "table", "blockquote", "figure", "s", "del")):
            yield block, token


def drop_references(body: Tag, footnotes: dict[str, Tag], backings: Backings) -> None:
    """Take out what the page says itself: a game's source, and each footnote that is just a citation."""
    parts = [body, *footnotes.values()]
    replaced = {}
    for label, footnote in list(footnotes.items()):
        tokens = {str(link["data-token"]) for link in footnote.find_all(class_=CITED)}
        if len(tokens) == 1 and _is_only_citation(footnote, backings.get(token := tokens.pop())):
            del footnotes[label]
            replaced[label] = token
    for link in (link for part in parts for link in part("a", {"data-note": True})):
        if (label := str(link["data-note"])) in replaced:
            link.attrs = _carrying(replaced[label])
    games = (game for each in backings.values() if each for game in each.evidence.each_game())
    for source in {source_of(game) for game in games if game.source}:
        pattern = re.compile(
            re.escape(source).replace('"', '["“”]').replace("'", "['’]").replace(r"\ ", r"\s+")
        )
        for paragraph in [each for part in parts for each in paragraphs_in(part)]:
            for found in pattern.finditer(paragraph.text):
                paragraph.replace(*found.span())
                if paragraph.is_whole_block and is_blank(paragraph.block):
                    remove_block(paragraph.block)


def link_numbers(body: Tag, footnotes: dict[str, Tag], backings: Backings) -> None:
    """Make a link of each number that gives a claim, in the sentences that rest on the claim's token."""
    within = {label: [each["data-token"] for each in note(class_=CITED)] for label, note in footnotes.items()}
    for part in (body, *footnotes.values()):
        before: tuple[Paragraph, int, int] | None = None
        for paragraph in list(paragraphs_in(part)):
            links = [(at, link) for at, node in paragraph.places() if (link := _link_at(node))]
            start = 0
            for end, sentence in split(Passage(paragraph.text, 1)):
                is_pointing = is_pointer(_without_tokens(sentence))
                span = before if is_pointing else (paragraph, start, end)
                for link in {id(link): link for at, link in links if start <= at < end}.values():
                    own = [link["data-token"]] if link.has_attr("data-token") else None
                    for token in map(str, own or within.get(str(link.get("data-note")), [])):
                        if span and (backing := backings.get(token)):
                            _link_in(*span, link, token, backing)
                before, start = None if is_pointing else span, end


def _carrying(token: str) -> dict[str, Any]:
    return {"class": CITED, "data-token": token}


def _token_mark(token: str) -> Tag:
    mark = new_mark("")
    assert mark.a is not None
    mark.a.attrs = _carrying(token)
    return mark


def _is_mark(link: Tag) -> bool:
    words = link.get_text()
    is_raised_number = words.strip().isdecimal() and is_raised(link)
    return is_raised_number or bool(_BRACKETED_MARK.fullmatch(words) and not link.find("img"))


def _mark_in_text(paragraph: Paragraph) -> None:
    nodes = [node for _, node in paragraph.places()]
    for place, node in enumerate(nodes):
        if isinstance(node, NavigableString):
            nodes[place] = NavigableString(re.sub(r"\S+", _as_read, node))
            node.replace_with(nodes[place])
    paragraph = Paragraph(paragraph.block, nodes)
    text = paragraph.text
    for token, start, end in scan(text):
        start = _start_of(_ADDRESS_BEFORE, text, start)
        nodes = paragraph.nodes(start, end)
        code = nodes[0].find_parent(("code", "pre")) if nodes else None
        is_in_command = code is not None and len(code.get_text().strip()) > end - start
        opened, gap = _start_of(_OPENED, text, start), _start_of(_AFTER_WORDS, text, start)
        is_led_to = is_pointer(" ".join(text[max(start - _NEAR, 0) : start].split()[-1:]))
        if not is_in_command and 0 < opened < start and (closed := _CLOSED.match(text, end)):
            paragraph.replace(opened, closed.end(), _token_mark(token))
        elif not (is_in_command or is_led_to) and gap < start and _AT_END.match(text, end):
            paragraph.replace(gap, end, _token_mark(token))
        else:
            link = new_tag("a", new_tag("code", token, class_=_SPELT_OUT))
            link.attrs = _carrying(token)
            paragraph.replace(start, end, link)


def _as_read(word: re.Match[str]) -> str:
    return unescaped(word[0]) if re.search("[=&]", word[0]) else word[0]


def _start_of(pattern: re.Pattern[str], text: str, end: int) -> int:
    found = pattern.search(text, max(end - _NEAR, 0), end)
    return found.start() if found else end


def _without_tokens(sentence: Sentence) -> str:
    return re.sub(r"memetics:[^\s\"”)\]]*[^\s\"”)\].,]", TOKEN, sentence.text)


def _is_only_citation(footnote: Tag, backing: Backing | None) -> bool:
    if backing is None or footnote.find(("img", "s", "del", "blockquote")):
        return False
    if footnote.find("a", href=True) or footnote.find("a", {"data-note": True}):
        return False
    sentences = (each for part in paragraphs_in(footnote) for _, each in split(Passage(part.text, 1)))
    texts = map(_without_tokens, sentences)
    return all(is_pointer(text) or backing.is_reference(Sentence(text, 1, "")) for text in texts)


def _link_at(node: object) -> Tag | None:
    if isinstance(node, Tag) and has_class(node, MARK):
        return node.a
    return node.find_parent(class_=CITED) if isinstance(node, NavigableString | Tag) else None


def _link_in(paragraph: Paragraph, start: int, end: int, link: Tag, token: str, backing: Backing) -> None:
    """`link` is what cites the token in this sentence. If it is only a mark, the numbers take its place."""
    is_mark = link.parent is not None and has_class(link.parent, MARK)
    if not (is_mark or link.find(class_=_SPELT_OUT)):
        link.attrs |= _claim_in(link.get_text(), backing.values)
        return
    text, values = _readable(paragraph.text)[start:end], dict(backing.values)
    for number in numbers_in(text):
        fitting = {key: value for key, value in values.items() if not (number.is_step and value.is_share)}
        read = read_link(text, (number.start, number.end), fitting)
        if not read or read.slips or (number.is_step and "-step" not in read.question):
            continue
        nodes = paragraph.nodes(start + number.start, start + number.end)
        if nodes and not any(node.find_parent(("a", "code")) for node in nodes):
            new = new_tag("a", words := paragraph.text[start + number.start : start + number.end])
            new.attrs = _carrying(token) | _claim_in(words, {read.question: values[read.question]})
            paragraph.replace(start + number.start, start + number.end, new)
            del values[read.question]
    if is_mark and link.parent and link.has_attr("data-token") and len(values) < len(backing.values):
        _remove_mark(link.parent, paragraph)


def _claim_in(words: str, values: Mapping[str, Value]) -> dict[str, Any]:
    """The page's own check reads a number only in digits, and with its unit."""
    text = _readable(words).strip()
    read = read_link(text, (0, len(text)), values) if _PLAIN_NUMBER.fullmatch(text) else None
    return {"data-claim": read.question} if read and not read.slips else {}


def _remove_mark(mark: Tag, sentence: Paragraph) -> None:
    """A mark that follows words of its own, as in "Source: ¹", stays."""
    if any(node is mark for _, node in sentence.places()):
        remove(mark)


def _readable(text: str) -> str:
    """Of the same length, with no digits but those that a reader sees, and with plain spaces and signs."""
    return re.sub(r"\s", " ", REFERENCE.sub(lambda mark: " " * len(mark[0]), text)).replace("−", "-")
