"""An essay of any format as HTML, which is not yet safe to show."""

import html
import re

from markdown_it import MarkdownIt
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin

from memetics.citations.essays import format_of, is_word
from memetics.citations.essays.passages import without_marks
from memetics.citations.essays.scanning import scan
from memetics.citations.essays.web import with_ampersands_escaped
from memetics.citations.publishing.word import word_as_html
from memetics.core.errors import InputError
from memetics.core.text import decode

_FRONT_MATTER = re.compile(r"\A\s*---\n([\w-]+:.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_FIELD = re.compile(r"""^(title|subtitle|author|date|lang):[ \t]*(["']?)(\S.*?)\2[ \t]*$""", re.MULTILINE)
_NOTE_LINE = re.compile(r"(?<=[^\n])\n(?= {0,3}(?:\[[^\[\]\n]{1,100}\]:|\[[0-9]{1,4}\]\s|[⁰¹²³⁴-⁹]))")
_NUMBERED_TARGET = re.compile(r"^ {0,3}\[([0-9]{1,4})\]:\s*<?(?:memetics|https?):", re.MULTILINE)
_NUMBERED_LINK = re.compile(r"(?<![\[\]\\`])\[([0-9]{1,4})\](?![:(\[\]`])")
_FENCED = re.compile(r"(^(?:```|~~~).*?^(?:```|~~~))", re.MULTILINE | re.DOTALL)
_TITLE_LINE = re.compile(r"\A\s*([^\W_][^\n\[\]=<>]{0,100}(?<![\s.,:;⁰¹²³⁴-⁹]))[ \t]*\n\s*\n")
_WRAPPED = 120  # letters of a line, at most, if an editor broke the lines and not the author
_FORMATS = "An essay to publish is Markdown, HTML, Word (.docx) or plain text."


def as_html(name: str, data: bytes, notices: list[str]) -> str:
    """The name gives only the format."""
    if is_word(data):
        return word_as_html(name, data, notices)
    text = without_marks(decode(data, name))
    format = format_of(name, text)
    if format == "html":
        return with_ampersands_escaped(text)
    if format in ("latex", "csl"):
        raise InputError(f"{name} is {'LaTeX' if format == 'latex' else 'a bibliography'}. {_FORMATS}")
    head, text = _front_matter(text)
    return head + with_ampersands_escaped(_rendered(text, is_plain=format == "text"))


def check_format(name: str, data: bytes) -> None:
    """Refuse what looks like text and is none."""
    for opening, kind in ((b"%PDF", "a PDF"), (b"{\\rtf", "RTF")):
        if data.startswith(opening):
            raise InputError(f"{name} is {kind}. {_FORMATS}")


def _front_matter(text: str) -> tuple[str, str]:
    if not (found := _FRONT_MATTER.match(text)):
        return "", text
    fields = {key: html.escape(value) for key, _, value in _FIELD.findall(found[1]) if value[0] not in "|>[{"}
    byline = ", ".join(fields[key] for key in ("author", "date") if key in fields)
    parts = {
        '<html lang="{}">': fields.get("lang"),
        "<h1>{}</h1>": fields.get("title"),
        "<p><em>{}</em></p>": fields.get("subtitle"),
        "<p>{}</p>": byline,
    }
    return "".join(form.format(words) for form, words in parts.items() if words), text[found.end() :]


def _rendered(text: str, is_plain: bool) -> str:
    text = _with_tokens_joined(text)
    # Markdown would run a note into the line before it.
    parts = _FENCED.split(text)
    parts[::2] = (_NOTE_LINE.sub("\n\n", part) for part in parts[::2])
    # And it would drop the brackets that make a note's mark of a link such as [1].
    defined = set(_NUMBERED_TARGET.findall(text))
    parts[::2] = (
        _NUMBERED_LINK.sub(lambda link: rf"[\[{link[1]}\]]{link[0]}" if link[1] in defined else link[0], part)
        for part in parts[::2]
    )
    text = "".join(parts)
    lines = (line for line in text.split("\n") if "memetics:" not in line)
    keeps_breaks = is_plain and max(map(len, lines), default=0) > _WRAPPED
    markdown = MarkdownIt("commonmark", {"typographer": True, "breaks": keeps_breaks})
    markdown.enable(["table", "strikethrough", "smartquotes"])
    markdown.use(footnote_plugin).use(deflist_plugin).use(anchors_plugin, max_level=6)
    # A token must stay as it was written, and cleaning judges every address.
    vars(markdown).update(normalizeLink=str, normalizeLinkText=str, validateLink=bool)
    if is_plain:
        markdown.disable("code")
        text = _TITLE_LINE.sub(r"# \1\n\n", text)
        text = re.sub(r"<(?!/?(?:sup|a)\b|[a-z]+:)", "&lt;", text)
    return markdown.render(text)


def _with_tokens_joined(text: str) -> str:
    """Markdown would not take a link's target that is wrapped over lines."""
    pieces, done = [], 0
    for token, start, end in scan(text):
        if start >= done and "\n" in text[start:end] and "".join(text[start:end].split()) == token:
            pieces += [text[done:start], token]
            done = end
    return "".join(pieces) + text[done:]
