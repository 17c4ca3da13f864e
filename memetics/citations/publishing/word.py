"""Word's .docx as HTML. Comments, deleted and hidden text are left out, and no linked file is read."""

import io
import re
import zipfile
from xml.dom.minidom import Document, Element

import mammoth
from defusedxml.minidom import parseString

from memetics.citations.essays import check_size
from memetics.citations.essays.word import DAMAGE, QUOTE_STYLE, damaged
from memetics.core.errors import InputError

_STORY = re.compile(r"word/(?:document\d*|footnotes|endnotes)\.xml")
_STYLES = """
p.Title => h1:fresh
p[style-name='Title'] => h1:fresh
p[style-name='Subtitle'] => p:fresh > em
p.Quote => blockquote > p:fresh
p[style-name='Source Code'] => pre:separator('\\n')
r[style-name='Verbatim Char'] => code
r[style-name='Emphasis'] => em
u => u
"""
_LEFT_OUT = {"oMath": "an equation", "chart": "a chart", "relIds": "a diagram"}


def word_as_html(name: str, data: bytes, notices: list[str]) -> str:
    """Its pictures are embedded."""
    try:
        result = mammoth.convert_to_html(
            _simplified(name, data, notices), style_map=_STYLES, include_embedded_style_map=False
        )
    except InputError:
        raise
    except (*DAMAGE, AttributeError, SyntaxError, TypeError):
        raise damaged(name) from None
    if any("external image" in each.message for each in result.messages):
        notices.append("A picture that Word only links to is left out. Insert it into the document.")
    return result.value


def _simplified(name: str, data: bytes, notices: list[str]) -> io.BytesIO:
    """The same document, in those of Word's forms that mammoth reads."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(copy, "w") as archive:
        check_size(f"{name}, unpacked,", sum(part.file_size for part in source.infolist()))
        for part in dict.fromkeys(source.namelist()):
            content = source.read(part)
            if part.endswith((".xml", ".rels")):
                document = parseString(content)
                if _STORY.fullmatch(part):
                    _simplify(document, notices)
                    content = document.toxml("utf-8")
            archive.writestr(part, content)
    return copy


def _simplify(document: Document, notices: list[str]) -> None:
    for element in document.getElementsByTagName("*"):
        tag, value = element.localName, element.getAttribute("w:val")
        is_on = value not in ("0", "false", "off")
        if tag == "vanish" and is_on and isinstance(looks := element.parentNode, Element):
            if isinstance(run := looks.parentNode, Element) and run.localName == "r":
                run.childNodes[:] = []
        elif tag == "dstrike" and is_on:
            document.renameNode(element, str(element.namespaceURI), "w:strike")
        elif tag == "pStyle" and QUOTE_STYLE.search(value):
            element.setAttribute("w:val", "Quote")
        elif tag == "fldSimple":
            _spell_out(document, element)
        elif tag in _LEFT_OUT:
            notices.append(f"The page cannot show {_LEFT_OUT[tag]} from Word. Insert it as a picture.")


def _spell_out(document: Document, field: Element) -> None:
    """Put the runs of a complex field in the place of a simple one."""
    parent = field.parentNode
    assert isinstance(parent, Element)

    def add(tag: str, kind: str = "") -> None:
        run, mark = (document.createElementNS(field.namespaceURI, f"w:{each}") for each in ("r", tag))
        if kind:
            mark.setAttributeNS(field.namespaceURI, "w:fldCharType", kind)
        else:
            mark.appendChild(document.createTextNode(field.getAttribute("w:instr")))
        run.appendChild(mark)
        parent.insertBefore(run, field)

    add("fldChar", "begin")
    add("instrText")
    add("fldChar", "separate")
    for child in list(field.childNodes):
        parent.insertBefore(child, field)
    add("fldChar", "end")
    parent.removeChild(field)
