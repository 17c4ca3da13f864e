"""A citation, and the six styles in which it is written. In each, a user's text stays text."""

import hashlib
import html
import json
import re
from collections.abc import Callable
from dataclasses import dataclass

from memetics.core.errors import unknown

_MARKDOWN_MARKS = re.compile(r"[\\`*\[\]<>&$~|^{}@]|(?<![^\W_])_|_(?![^\W_])")
_LATEX = str.maketrans(
    {
        **{mark: f"\\{mark}" for mark in "&%$#_"},
        # BibTeX counts braces even after a backslash, so those go by name.
        "{": r"\textbraceleft{}",
        "}": r"\textbraceright{}",
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': "''",
        "“": "``",
        "”": "''",
    }
)
HOW_TO_CHECK = "To check it, give its token, or this text as a file,"
_WORD_JOINER = "\u2060"


@dataclass(frozen=True)
class Citation:
    """What a citation says, in plain text."""

    title: str  # "Faspeel run 3f9a1c2e7b4d"
    version: str  # of Memetics
    details: str  # sentences: the game and its source, and what was changed from the defaults
    token: str  # with the claims
    finding: str = ""  # one sentence that gives each claim's value
    needs: str = ""  # what `memetics verify` needs besides the token: " --graph FILE"
    is_checkable: bool = True
    links: tuple[tuple[str, str], ...] = ()  # the finding in pieces, each with the token it links to, or ""
    hints: tuple[str, ...] = ()  # for its author, and no part of it

    @property
    def key(self) -> str:
        """A label that no other citation has."""
        return "memetics-" + hashlib.sha256(self.token.encode()).hexdigest()[:8]

    def written(self, style: str = "markdown") -> str:
        """The citation in one of `STYLES`."""
        return _WRITERS[read_style(style)](self)

    def linked_html(self) -> str:
        """The style `link` in HTML, for a web page or a word processor."""
        paragraphs = _with_links(self, html.escape, _html_code, '<a href="{1}">{0}</a>', html.escape)
        return "\n".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)


def read_style(style: str) -> str:
    """Check the name of a style."""
    if (word := str(style).strip().lower()) not in _WRITERS:
        raise unknown("style", style, STYLES)
    return word


_Escape = Callable[[str], str]


def _how_to_check(citation: Citation, code: _Escape, holds_token: bool = True) -> str:
    if not citation.is_checkable:
        token = f": {code(citation.token)}" if holds_token else ""
        return f"It used its author's own code, so its token cannot be checked{token}."
    if holds_token:
        return "To check it, run " + code(f'memetics verify "{citation.token}"{citation.needs}') + "."
    return f"{HOW_TO_CHECK} to {code('memetics verify' + citation.needs)}."


def _finding_with_token(citation: Citation, escape: _Escape, code: _Escape) -> str:
    return f"{escape(citation.finding.removesuffix('.'))} ({code(citation.token)})."


def _markdown_text(text: str) -> str:
    return _MARKDOWN_MARKS.sub(
        lambda mark: html.escape(mark[0]) if mark[0] in "<>&" else "\\" + mark[0], text
    )


def _html_code(text: str) -> str:
    return f'<code style="overflow-wrap: anywhere">{html.escape(text, quote=False)}</code>'


def _with_links(citation: Citation, escape: _Escape, code: _Escape, link: str, target: _Escape) -> list[str]:
    """The finding, whose numbers are links, and the reference. With no finding, the title is the link."""

    def piece(words: str, token: str) -> str:
        return link.format(escape(words), target(token)) if token else escape(words)

    finding = "".join(piece(*each) for each in citation.links)
    reference = (
        f"Memetics {escape(citation.version)}, {piece(citation.title, '' if finding else citation.token)}. "
        f"{escape(citation.details)} {_how_to_check(citation, code, holds_token=False)}"
    )
    return [finding, reference] if finding else [reference]


def _link(citation: Citation) -> str:
    return "\n\n".join(_with_links(citation, _markdown_text, "`{}`".format, "[{}]({})", str))


def _markdown(citation: Citation) -> str:
    escape = _markdown_text
    reference = (
        f"*Memetics* {escape(citation.version)}, {escape(citation.title)}. {escape(citation.details)} "
        + _how_to_check(citation, "`{}`".format)
    )
    if not citation.finding:
        return reference
    return f"{escape(citation.finding)}[^{citation.key}]\n\n[^{citation.key}]: {reference}"


def _html(citation: Citation) -> str:
    code = _html_code
    finding = f"<p>{_finding_with_token(citation, html.escape, code)}</p>\n" if citation.finding else ""
    return (
        f'{finding}<p class="memetics-citation"><cite>Memetics</cite> {html.escape(citation.version)}, '
        f"{html.escape(citation.title)}. {html.escape(citation.details)} "
        f"{_how_to_check(citation, code, not finding)}</p>"
    )


def _apa(citation: Citation) -> str:
    """A work with no author goes by its title, and one with no date has "n.d."."""
    finding = f"{_finding_with_token(citation, str, str)}\n\n" if citation.finding else ""
    return (
        f"{finding}Memetics: {citation.title} (Version {citation.version}) [Computer simulation]. (n.d.). "
        f"{citation.details} {_how_to_check(citation, str, not finding)}"
    )


def _bibtex(citation: Citation) -> str:
    def escape(text: str) -> str:
        return re.sub(r"-(?=-)", "-{}", re.sub(r'(?<!\S)"', "“", text).translate(_LATEX))

    def code(text: str) -> str:
        typed = re.sub("``|''", r"\\symbol{34}", escape(text))
        return r"\texttt{" + re.sub(r"(\\&|[/,;=])", r"\1\\allowbreak{}", typed) + "}"

    # Most CSL styles print how a work was published, and few print its note. Braces keep the token's case.
    token = f" ({{{code(citation.token)}}})"
    finding = f". {escape(citation.finding.removesuffix('.'))}" if citation.finding else ""
    note = f"{escape(citation.details)} {_how_to_check(citation, code, holds_token=False)}"
    fields = {
        "key": "Memetics",
        "title": f"{{{escape(citation.title)}}}",
        "howpublished": f"Computer simulation, Memetics {escape(citation.version)}{finding}{token}",
        "note": note.removesuffix("."),
    }
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items())
    return f"@misc{{{citation.key},\n{lines}}}"


def _csl(citation: Citation) -> str:
    def escape(text: str) -> str:
        # CSL takes <b> and a few other tags as markup, and has no escape. An unseen character spoils the tag.
        return text.replace("<", "<" + _WORD_JOINER)

    how = _how_to_check(citation, str, holds_token=False)
    item = {
        "id": citation.key,
        "type": "software",
        "title": f"Memetics: {escape(citation.title)}",
        "version": citation.version,
        # Most styles print the genre and leave out the note. The span stops them from adding capitals.
        "genre": f'Computer simulation (<span class="nocase">{citation.token}</span>)',
        "note": escape(" ".join(filter(None, [citation.finding, citation.details, how]))),
    }
    return json.dumps([item], indent=2, ensure_ascii=False)


_WRITERS = {"markdown": _markdown, "link": _link, "html": _html, "apa": _apa, "bibtex": _bibtex, "csl": _csl}
STYLES = tuple(_WRITERS)
