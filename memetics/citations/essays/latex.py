"""LaTeX and BibTeX. Macros are not expanded, and no other file is followed."""

import re
from collections.abc import Iterator
from itertools import count

from memetics.citations.essays.passages import (
    BREAK,
    DOUBT,
    DOUBT_END,
    HIDDEN_LINE,
    Aside,
    Passage,
    closing_brackets,
    hidden,
    lift,
    lines_in,
    may_hold_token,
    reference,
)

_DEEPEST_NOTE = 4
_OPTIONS = r"\*?(?:\[[^\[\]]*\]){0,2}"

# An escape is matched first, so that \% starts no comment. Nor does the %2B of a token in \url.
_COMMENT = re.compile(r"\\[\\%]|%(?![0-9A-F]{2})([^\n]*)(?:\n[ \t]*|\Z)")
_VERBATIM = re.compile(r"\\(?:verb\*?|lstinline|url|path)([^\w\s{\[\\])((?:(?!\1)[^\n])*+)\1")
_ASIDE = re.compile(rf"\\(footnote|endnote|sidenote|marginpar|thanks|href){_OPTIONS}\s*(?=\{{)")
_CITE = re.compile(rf"\\[a-zA-Z]{{0,8}}[cC]ite[a-z]{{0,8}}{_OPTIONS}\{{([^{{}}]*)\}}")
_FOOTNOTE_MARK = re.compile(rf"\\footnotemark{_OPTIONS}")
_PARAGRAPH = re.compile(
    rf"\\bibitem{_OPTIONS}\{{(?P<key>[^{{}}]*)\}}|(?P<text>\\footnotetext){_OPTIONS}"
    rf"|[\n{HIDDEN_LINE}][ \t]*\n|\\(?:par|item|(?:sub)*section|chapter)\b"
    r"|\\(?:begin|end)\{(?:document|abstract|itemize|enumerate|figure|table|center|thebibliography)\}"
    r"|(?:(?<=\}),\s*+|^[ \t]*+)(?:howpublished|note|title|key)\s*+=\s*+(?=\{)|(?<=\}),(?=\s*+(?:\}|\Z))"
)
_HEADING = re.compile(r"\\(?:(?:sub)*section|chapter)\*?\{[^{}]*\}")
_QUOTATION = re.compile(r"\\(begin|end)\{(?:quote|quotation|displayquote|comment)\}")
_UNSEEN = re.compile(r"\\(?:label|[hv]space\*?|includegraphics(?:\[[^\[\]]*\])?)\{[^{}]*\}|\\-")
# Any other macro may print something, such as a sign, or strike something out.
_HARMLESS = re.compile(
    "emph|text(?:bf|it|tt|sf|sc|rm|sl|up|normal)?|math(?:rm|bf|it)|underline|[mh]box|(?:nolink)?url|path|caption"
    "|(?:allow|line|no|page)break|seqsplit|noindent|centering|maketitle|newblock|tightlist|protect|relax|small"
    "|footnotesize|(?:bf|md)series|itshape|ttfamily|em|bf|it|tt"
)
_MACRO = re.compile(r"\\([a-zA-Z]+)|\\.", re.DOTALL)
_QUOTE_MARK = re.compile(r"\\symbol\{34\}|``|''")
_MARKUP = re.compile(r"\\([a-zA-Z]+)(?:\{\}| +|(?=\W))?|\\.|[{}$~]", re.DOTALL)
_SPELT = {
    "textunderscore": "_",
    "textampersand": "&",
    "textpercent": "%",
    "percent": "%",
    "textless": "<",
    "textgreater": ">",
    "textbar": "|",
    "textbraceleft": "{",
    "textbraceright": "}",
    "textasciitilde": "~",
    "textasciicircum": "^",
    "textbackslash": "\\",
    "slash": "/",
    "textslash": "/",
    "newline": BREAK,
    "textsuperscript": " ",
    "\\\\": BREAK,
    "~": " ",
    "\\,": " ",
    "\\ ": " ",
    **dict.fromkeys(("{", "}", "$", "\\(", "\\)", "\\@", "\\/"), ""),
}


def read_latex(text: str) -> list[Passage]:
    """Paragraphs, with footnotes, links and the entries of a bibliography as notes."""
    text = _COMMENT.sub(_comment, _VERBATIM.sub(lambda match: f" {match[2]} ", text))
    text = _QUOTATION.sub(lambda at: rf"\par {DOUBT}" if at[1] == "begin" else rf"{DOUBT_END}\par ", text)
    text = _HEADING.sub(r"\g<0>\\par ", text)
    marks, labels = count(), count()
    text = _FOOTNOTE_MARK.sub(lambda match: reference(f"mark {next(marks)}") + hidden(match[0]), text)
    passages = [Passage(text, 1)]
    for _ in range(_DEEPEST_NOTE):
        passages = [part for passage in passages for part in lift(passage, _asides(passage.text), labels)]
    texts = count()
    return [
        paragraph._replace(text=_plain(paragraph.text))
        for passage in passages
        for paragraph in _paragraphs(passage, texts)
    ]


def _comment(match: re.Match[str]) -> str:
    if match[1] is None:
        return match[0]
    return f" {match[0][1:]}" if may_hold_token(match[1]) else hidden(match[0])


def _asides(text: str) -> Iterator[Aside]:
    commands = list(_ASIDE.finditer(text))
    closing = closing_brackets(text, "{}") if commands else {}
    done = 0
    for command in commands:
        if command.start() >= done and (end := closing.get(command.end())):
            done = (closing.get(end + 1, end) if command[1] == "href" else end) + 1
            link = text[end + 1 : done] if command[1] == "href" else None
            yield Aside(command.start(), done, command.end() + 1, end, link)


def _paragraphs(passage: Passage, texts: Iterator[int]) -> Iterator[Passage]:
    text, line, note, start = passage.text, passage.line, passage.note, 0
    item: str | None = None
    for gap in _PARAGRAPH.finditer(text):
        yield passage._replace(text=text[start : gap.start()], line=line, note=note, item=item)
        line, start = line + lines_in(text[start : gap.end()]), gap.end()
        note = f"mark {next(texts)}" if gap["text"] else gap["key"] or passage.note
        item = "" if gap[0] == "\\item" else None
    yield passage._replace(text=text[start:], line=line, note=note, item=item)


def _plain(text: str) -> str:
    def citation(match: re.Match[str]) -> str:
        return "".join(reference(key.strip()) for key in match[1].split(",")) + hidden(match[0])

    def markup(match: re.Match[str]) -> str:
        return _SPELT.get(match[1], "") if match[1] else _SPELT.get(match[0], match[0])

    text = _UNSEEN.sub(lambda match: hidden(match[0]), _CITE.sub(citation, text))
    return _MARKUP.sub(markup, _with_doubts(_QUOTE_MARK.sub('"', text)))


def _with_doubts(text: str) -> str:
    """Marks around each macro whose effect is not known, and its argument."""
    unknown = [
        at for at in _MACRO.finditer(text) if at[1] and not (at[1] in _SPELT or _HARMLESS.fullmatch(at[1]))
    ]
    closing = closing_brackets(text, "{}") if unknown else {}
    marks = [(at.start(), DOUBT) for at in unknown]
    marks += [(closing.get(at.end(), at.end() - 1) + 1, DOUBT_END) for at in unknown]
    pieces, done = [], 0
    for offset, mark in sorted(marks):
        pieces += [text[done:offset], mark]
        done = offset
    return "".join(pieces) + text[done:]
