"""A stranger's HTML as a tree that runs nothing, and has no class, style or data of its own."""

import html
import re
from collections import defaultdict
from typing import NamedTuple

import nh3
from bs4 import BeautifulSoup, Comment, Tag

from memetics.citations.essays.passages import may_hold_token, without_marks
from memetics.citations.essays.scanning import scan, unescaped
from memetics.citations.essays.tags import STYLE_RULE
from memetics.citations.publishing.paragraphs import BLOCKS, new_tag
from memetics.core.errors import InputError

_INLINE = "a abbr b br cite code del dfn em i img ins kbd mark q s samp small strong sub sup u var"
_TAGS = {*BLOCKS, *_INLINE.split()}
_ATTRIBUTES = {
    "*": {"id", "lang", "dir"},
    "a": {"href", "title"},
    "abbr": {"title"},
    "img": {"src", "alt", "title", "width"},
    "ol": {"start", "type", "reversed"},
    "td": {"colspan", "rowspan", "align"},
    "th": {"colspan", "rowspan", "align", "scope"},
}
_UNSEEN = {"script", "style", "title", "template", "noscript", "textarea", "select", "noembed", "noframes"}
_UNSHOWN = {
    "svg": "a drawing written in SVG. Save it as a file, and use it as a picture",
    "math": "a formula in MathML. Use a picture of it",
    **dict.fromkeys(("iframe", "object", "embed", "video", "audio"), "embedded media. Link to it instead"),
}
_RENAMED = {"strike": "s", "tt": "code", "center": "div", "main": "div", "nav": "div", "address": "div"}
_LOOKS = {
    "s": re.compile(r"line-through"),
    "strong": re.compile(r"font-weight\s*:\s*(?:bold|[6-9]00)"),
    "em": re.compile(r"font-style\s*:\s*italic"),
    "sup": re.compile(r"vertical-align\s*:\s*super"),
    "sub": re.compile(r"vertical-align\s*:\s*sub"),
}
_HIDING = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden")
_DEEPEST = 100
# nh3 drops an address of any other kind. Each of these is judged later, as a link or as a picture.
_SCHEMES = {"http", "https", "mailto", "memetics", "data", "file", *"abcdefghijklmnopqrstuvwxyz"}


class Essay(NamedTuple):
    """The author's text."""

    body: Tag
    title: str  # it may have none
    language: str


def cleaned(name: str, markup: str, notices: list[str]) -> Essay:
    """What the author's styles hide is left out, and what they strike through or stress stays so."""
    tree = BeautifulSoup(_well_formed(markup), "html.parser")
    looks = _looks_by_class(markup)
    _check_depth(name, tree)
    for comment in tree.find_all(string=lambda text: isinstance(text, Comment)):
        comment.replace_with(*_links_to_tokens(str(comment)), "")
    for tag in tree.find_all(True):
        if not tag.decomposed:
            _simplify(tag, looks, notices)
    safe = nh3.clean(str(tree), _TAGS, attributes=_ATTRIBUTES, link_rel=None, url_schemes=_SCHEMES)
    body = BeautifulSoup(without_marks(safe), "html.parser")
    title = re.search(r"<title[^<>]*>([^<]{1,1000})<", markup, re.IGNORECASE)
    language = re.search(r"""<html[^<>]{0,500}\slang=["']?([A-Za-z0-9-]{2,20})""", markup, re.IGNORECASE)
    return Essay(body, html.unescape(title[1]) if title else "", language[1] if language else "en")


def tokens_in(text: str) -> list[str]:
    """The tokens in an address or a comment."""
    return [found.token for found in scan(unescaped(text))] if may_hold_token(text) else []


def _well_formed(markup: str) -> str:
    """Closes the tags as a browser would, which Python's parser does not."""
    return nh3.clean(
        markup,
        tags={*_TAGS, *_UNSHOWN, *_RENAMED, "span", "font"},
        clean_content_tags=_UNSEEN,
        attributes={"*": {"class", "style", "hidden", "name"}.union(*_ATTRIBUTES.values())},
        generic_attribute_prefixes={"data-"},
        strip_comments=False,
        link_rel=None,
        url_schemes=_SCHEMES,
    )


def _check_depth(name: str, tree: Tag) -> None:
    level = [tree]
    for _ in range(_DEEPEST):
        level = [child for tag in level for child in tag.children if isinstance(child, Tag)]
    if level:
        raise InputError(f"{name} has tags nested over {_DEEPEST} deep. Close the ones that were left open.")


def _looks_by_class(markup: str) -> dict[str, str]:
    looks: dict[str, str] = defaultdict(str)
    for selector, rule in STYLE_RULE.findall(markup) if "<style" in markup.lower() else ():
        for each in selector.split(","):
            if found := re.fullmatch(r"\s*\w*\.([\w-]+)\s*", each):
                looks[found[1]] += f";{rule}"
    return looks


def _simplify(tag: Tag, by_class: dict[str, str], notices: list[str]) -> None:
    looks = ";".join([*(by_class[name] for name in tag.get_attribute_list("class")), str(tag.get("style"))])
    looks = looks.lower()
    if tag.name in _UNSHOWN:
        notices.append(f"The page cannot show {_UNSHOWN[tag.name]}.")
    if tag.name in _UNSHOWN or tag.has_attr("hidden") or _HIDING.search(looks):
        tag.decompose()
        return
    tag.name = _RENAMED.get(tag.name, tag.name)
    for key, value in list(tag.attrs.items()):
        if key not in ("href", "src") and (links := _links_to_tokens(str(value))):
            del tag[key]
            tag.extend(links) if tag.name in BLOCKS else tag.insert_after(*links)
    if tag.name == "a" and tag.has_attr("name"):
        tag["id"] = tag.get("id") or tag["name"]
    if align := re.search(r"text-align\s*:\s*(right|center)", looks):
        tag["align"] = align[1]
    if tag.name in ("b", "strong") and re.search(r"font-weight\s*:\s*(?:normal|400)", looks):
        tag.name = "span"  # Google Docs puts one around all that is copied from it
    for name, look in _LOOKS.items():
        if look.search(looks) and name != tag.name and not tag.find(BLOCKS):
            tag.append(new_tag(name, *tag.contents))
    if tag.name in ("span", "font") and tag.has_attr("id"):
        tag.insert_before(new_tag("a", id=str(tag["id"])))


def _links_to_tokens(text: str) -> list[Tag]:
    return [new_tag("a", href=token) for token in tokens_in(text)]
