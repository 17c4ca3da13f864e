"""Tokens in running text, as editors leave them: escaped, wrapped, linked and punctuated."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from memetics.citations.essays.passages import BREAK, HIDDEN_LINE, without_marks
from memetics.parameters.tokens import ADDED_TO_LINKS, PREFIX

_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\u2061\u2062\u2063\ufeff"
_LOOK_ALIKES = str.maketrans(
    {
        **dict.fromkeys(_INVISIBLE, ""),
        **dict.fromkeys("\u2010\u2011\u2212", "-"),
        **dict.fromkeys("\u2028\u2029\x0c\x85", BREAK),
        **{"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"},
    }
)
_ENTITY = re.compile(r"&(?:amp;)*(?:[a-zA-Z]{2,20}|#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6});")
_ESCAPE = re.compile(r"\\allowbreak(?:\{\}| )?|\\u00([2-7][0-9a-fA-F])|\\{1,4}([!-/:-@\[\]-`{-~])")

_GAP = rf"[\s{HIDDEN_LINE}]"
_START = re.compile(
    rf"(?P<encoded>(?:memetics(?::|%3A)|%3F)v(?:=|%3D)[0-9]+%26[^\s&\"'<>()\[\]`\x01]*)"
    rf"|(?P<prefix>memetics:(?:{_GAP}*(?=v{_GAP}*=)|\??(?=[a-z_.]{{1,40}}=|v\b)))"
    r"|(?<![\w&=.-])(?P<query>)(?=v=[0-9]+&)"
    r"|(?<![\w-])(?P<piece>)(?=digest=[0-9a-f]{12}\b|claim=[\w/]{1,80}@)",
    re.IGNORECASE,
)
_BODY = re.compile(rf"(?:(?!memetics:)[\w.%/:,;=@&+–{HIDDEN_LINE}-])*+", re.IGNORECASE)
_WRAP = re.compile(rf"{_GAP}+")
_DIGEST = re.compile(r"digest=[0-9A-Za-z]{12,}")
_OURS = re.compile(r"&(?:digest|claim|seed)=")
_PUNCTUATION = f".,;:_/–-{HIDDEN_LINE}"


class Found(NamedTuple):
    """A token, and the offsets of the text that it came from."""

    token: str
    start: int
    end: int


def unescaped(text: str) -> str:
    """Text as a reader sees it, with the same number of line endings."""

    def entity(match: re.Match[str]) -> str:
        character = html.unescape(re.sub(r"^&(?:amp;)+(?=.+;)", "&", match[0]))
        return without_marks(character).replace("\n", " ") if len(character) == 1 else match[0]

    text = _ESCAPE.sub(lambda match: chr(int(match[1], 16)) if match[1] else match[2] or "", text)
    # The degree sign is what a browser makes of an unescaped "&degree=".
    return _ENTITY.sub(entity, text).translate(_LOOK_ALIKES).replace("°ree=", "&degree=")


def scan(text: str) -> Iterator[Found]:
    """Each token in unescaped text, and each loose piece of one. A dashboard's link counts as its token."""
    place, is_cut = 0, False
    while start := _START.search(text, place):
        if start["encoded"]:  # a redirecting link holds its target percent-encoded once more
            yield from (Found(found.token, *start.span()) for found in scan(unquote(start[0])))
            place = start.end()
            continue
        query, place = _query_at(text, start.end())
        # A link to another site may have a "v=" too. And a cut token's lost end needs no second report.
        if (start["query"] is not None and not _OURS.search(query)) or (
            start["piece"] is not None and is_cut
        ):
            is_cut = False
            continue
        is_cut = not _DIGEST.search(query)
        yield Found(PREFIX + ADDED_TO_LINKS.sub("", query).replace("–", "-"), start.start(), place)


def _query_at(text: str, start: int) -> tuple[str, int]:
    """A query, and where it ends. One that was wrapped is joined only if that leads to its digest."""
    first = _body_at(text, start)
    pieces, end, tail = [first], start + len(first), ""
    while not _DIGEST.search(tail := tail[-30:] + pieces[-1].replace(HIDDEN_LINE, "")):
        gap = _WRAP.match(text, end)
        piece = _body_at(text, gap.end()) if gap else ""
        if not (gap and piece and _continues(tail, gap[0], piece)):
            first = first.rstrip(_PUNCTUATION)
            return first.replace(HIDDEN_LINE, ""), start + max(len(first), 1)
        pieces.append(piece)
        end = gap.end() + len(piece)
    whole = "".join(pieces).replace(HIDDEN_LINE, "")
    digest_end = next(_DIGEST.finditer(whole)).end()
    has_more = re.match(r"&[\w.]+=", whole[digest_end:])
    query = whole.rstrip(_PUNCTUATION) if has_more else whole[:digest_end]
    return query, end - (len(whole) - len(query))


def _body_at(text: str, start: int) -> str:
    body = _BODY.match(text, start)
    return body[0] if body else ""


def _continues(before: str, gap: str, piece: str) -> bool:
    """After a line's end anything may be more of a token. After a space, only what cannot be prose."""
    if re.search(r"(?<![\w&=.-])v=[0-9]", piece):
        return False
    is_wrapped = "\n" in gap or BREAK in gap
    return is_wrapped or bool(re.search("[=&]", piece) or re.search(r"digest=[0-9a-f]*$", before))
