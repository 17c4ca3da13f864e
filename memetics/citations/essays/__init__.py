"""Essays: finding the tokens in other people's writing, and the sentences that they stand behind.

A reader for each format gives `passages`, `splitting` makes sentences of them, `finding` ties each token to
its sentences, and `prose` reads their words and numbers.
"""

import re
from collections.abc import Callable
from pathlib import Path, PurePath

from memetics.citations.essays.csl import is_csl, read_csl
from memetics.citations.essays.finding import Sighting, sightings
from memetics.citations.essays.latex import read_latex
from memetics.citations.essays.markdown import read_markdown
from memetics.citations.essays.passages import Passage, without_marks
from memetics.citations.essays.web import read_html
from memetics.citations.essays.word import read_docx
from memetics.core.errors import InputError, unknown
from memetics.core.text import decode

LARGEST_FILE = 100_000_000  # bytes
LONGEST_TEXT = 50_000_000  # characters

_READERS: dict[str, Callable[[str], list[Passage]]] = {
    "markdown": read_markdown,
    "text": read_markdown,  # plain text has the same paragraphs, lists and [1] notes
    "html": read_html,
    "latex": read_latex,
}
_ENDINGS = {
    **dict.fromkeys((".md", ".markdown", ".qmd", ".rmd"), "markdown"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **dict.fromkeys((".tex", ".ltx", ".bib", ".bbl"), "latex"),
}
_LIKE_HTML = re.compile(
    r"\s*<(?:!doctype|\?xml|html|head|body|article|section|div|p|h[1-6])\b", re.IGNORECASE
)
_LIKE_LATEX = re.compile(r"\\(?:documentclass|begin|section|footnote|texttt|url|href)\*?[\[{]|\\verb\W")
_OLD_WORD = b"\xd0\xcf\x11\xe0"


def tokens_in_text(text: str, format: str | None = None) -> list[Sighting]:
    """Every token in markdown, html, latex or plain text. With no `format`, the text itself decides."""
    if len(text) > LONGEST_TEXT:
        raise InputError(f"An essay can have at most {LONGEST_TEXT:,} characters, not {len(text):,}.")
    text = without_marks(text.replace("\r\n", "\n").replace("\r", "\n"))
    if format and format not in _READERS:
        raise unknown("format", format, _READERS)
    format = format or format_of("", text)
    return sightings(read_csl(text) if format == "csl" else _READERS[format](text))


def format_of(name: str, text: str) -> str:
    """One of markdown, html, latex, csl and text: by the ending of a file's name, or else by the text."""
    if format := _ENDINGS.get(PurePath(name).suffix.lower()):
        return format
    if is_csl(text):
        return "csl"
    return "html" if _LIKE_HTML.match(text) else "latex" if _LIKE_LATEX.search(text) else "text"


def is_word(data: bytes) -> bool:
    """Whether a file is to be read as .docx."""
    return data.startswith(b"PK\x03\x04")


def tokens_in_file(name: str, data: bytes) -> list[Sighting]:
    """Every token in a file's content. The name gives the format, and is never opened."""
    check_size(name, len(data))
    if is_word(data):
        return sightings(read_docx(data, name))
    if data.startswith(_OLD_WORD):
        raise InputError(f"{name} is an old or a locked Word file. Save it as .docx, with no password.")
    return tokens_in_text(decode(data, name), _ENDINGS.get(PurePath(name).suffix.lower()))


def read_essay(file: Path) -> bytes:
    """A file's content, unless it is too large."""
    try:
        check_size(str(file), file.stat().st_size)
        return file.read_bytes()
    except OSError as error:
        raise InputError(f"{file} cannot be read: {error.strerror}.") from None


def check_size(name: str, size: int) -> None:
    """Refuse a file that is too large to be an essay."""
    if size > LARGEST_FILE:
        raise InputError(f"{name} has {size // 10**6:,} MB, and the limit is {LARGEST_FILE // 10**6} MB.")
