import contextlib
import html
import io
import random
import zipfile
from urllib.parse import quote

import pytest

from memetics import InputError
from memetics.citations.essays import tokens_in_file, tokens_in_text
from memetics.citations.essays.prose import numbers_in

QUERY = (
    "v=1&seed=7&degree=4&rivalry_kin=0.2&start=share/honest/believe%2Bedge/bluff/once"
    "&claim=payoff@3-9=0.34&digest=9c41e07a55d2"
)
TOKEN = "memetics:" + QUERY
ENTITIES = html.escape(TOKEN)
LATEX = TOKEN.replace("&", r"\&").replace("_", r"\_").replace("%", r"\%")
SAID = "It fell to 34%"


def wrapped(text, width, gap="\n"):
    return gap.join(text[start : start + width] for start in range(0, len(text), width))


FORMS = [
    ("text", f"{SAID} {TOKEN}."),
    ("text", f"{SAID} ({TOKEN}), and more."),
    ("text", f"{SAID}. [{TOKEN}] Next, 9%."),
    ("text", f"{SAID}.\n\nSource: {TOKEN}"),
    ("text", f"{SAID}, e.g. Smith's “{TOKEN}”—so."),
    ("text", f"{SAID} M{TOKEN[1:]};"),
    ("text", f"{SAID} {LATEX}"),
    ("text", f"It fell to \x1b[1m34%\x1b[0m \x1b[32m{TOKEN}\x1b[0m"),
    ("text", f"{SAID} {html.escape(ENTITIES)}"),
    ("text", f"{SAID} {TOKEN.replace('&deg', '°')}"),
    ("text", f"{SAID} {TOKEN.replace('ff', 'ﬀ').replace('-', '–')}"),
    ("text", f"{SAID} " + wrapped(TOKEN, 5, "\u00ad\u200b")),
    ("text", f"{SAID} {TOKEN.replace('&', '& ')}"),
    ("text", f"{SAID} http://localhost:8765/?{QUERY}&utm_source=blog."),
    ("markdown", f"[{SAID}](http://localhost:8765/?{QUERY}&ref=blog.example&mc_cid=1)."),
    ("text", f"{SAID} https://example.org/url?q={quote('http://localhost/?' + QUERY, safe=':/')}&sa=D"),
    ("text", f"{SAID} [1]. Next, 9%.\n\n[1] A run with 8%: {TOKEN}"),
    *(("text", f"{SAID}\n" + wrapped(TOKEN, width, "\n    ")) for width in (9, 10, 17, 40, 72, 125)),
    ("markdown", f"> {SAID}\n> " + wrapped(TOKEN, 50, "\n> ")),
    ("markdown", f"Before, 9%. [{SAID}.]({TOKEN} 'a run') Next, 8%."),
    ("markdown", f"{SAID} [{TOKEN}](<{TOKEN}>)."),
    ("markdown", f"**{SAID}** <{TOKEN}>"),
    ("markdown", f"{SAID} _{TOKEN}_ and `more`"),
    ("markdown", f"{SAID} " + "".join("\\" + c if c in "_.-&=" else c for c in TOKEN)),
    ("markdown", f"Before, 9%. {SAID}.[^a] Next, 8%.\n\n[^a]: A run, with 7%.\n\n    See [it]({TOKEN})."),
    (
        "markdown",
        f"Before, 9%. {SAID} in [this run][Run 1].\n\n[run 1]: {TOKEN}\n[other]: https://example.org",
    ),
    ("markdown", f"{SAID}.^[A run [with] 7%. See {TOKEN}.] Next, 8%."),
    ("markdown", f'{SAID} in <a href="{ENTITIES}">this run</a>.'),
    ("markdown", f"{SAID}<!-- {TOKEN} -->."),
    ("markdown", f"- Before, 9%\n- {SAID} {TOKEN}\n- Next, 8%"),
    ("markdown", f"| Before | 9% |\n| {SAID} | {TOKEN} |"),
    ("html", f"<p>Before, 9%<p>It fell to <b>34</b>&#37; (<code>{ENTITIES}</code>).</p>"),
    ("html", f"<p>{SAID} {TOKEN}"),
    ("html", f'<p><a class=x\nhref="{TOKEN}">{SAID}.</a> Next, 8%.</p>'),
    (
        "html",
        f"<p>{SAID} "
        + "<wbr><span>".join(map(html.escape, wrapped(TOKEN, 7).split()))
        + "<script>memetics:v=2</script>",
    ),
    (
        "html",
        f'<p>{SAID}.<sup id="fnref1"><a href="#fn1">1</a></sup> Next, 8%.'
        f'<ol><li id="fn1"><p>With 7%. See {ENTITIES} <a href="#fnref1">↩</a></li></ol>',
    ),
    (
        "html",
        f'<p>{SAID}<a href="#ftnt1" id="ftnt_ref1">[1]</a>.'
        f'<div><p><a href="#ftnt_ref1" id="ftnt1">[1]</a> {ENTITIES} has 7%</p></div>',
    ),
    ("latex", rf"It fell to $34\%$ (\texttt{{{LATEX}}})."),
    ("latex", rf"It fell to 34\,\% \url{{{TOKEN}}}. % or 9"),
    ("latex", rf"It fell to \emph{{34\%}} \verb|{TOKEN}|."),
    ("latex", rf"Before, 9\%. \href{{{LATEX}}}{{It fell to 34\%.}} Next, 8\%."),
    ("latex", rf"It fell to 34\%.\footnote{{With {{7\%}}. See \href{{{TOKEN}}}{{it}}.}} Next, 8\%."),
    ("latex", rf"It fell to 34\%~\cite[p.~2]{{a, b}}.\bibitem{{b}} With 7\%, {LATEX}."),
    ("latex", rf"It fell to 34\%.\footnotemark{{}} Next, 8\%. \footnotetext{{With 7\%, {LATEX}}}"),
    (
        "latex",
        r"It fell to 34\% " + LATEX.replace(r"\_", r"\textunderscore ").replace(r"\&", "\\-{\\&}%\n  "),
    ),
]


@pytest.mark.parametrize(("format", "text"), FORMS, ids=range(len(FORMS)))
def test_a_token_survives_and_is_tied_to_its_sentence(format, text):
    [found] = tokens_in_text(text, format)
    assert found.token == TOKEN
    assert [number.value for number in numbers_in(next(iter(found.sentences)).text)] == ["0.34"]


@pytest.mark.parametrize(
    ("name", "text", "lines"),
    [
        (
            "a.md",
            f"# Title\n\nOne\ntwo {TOKEN}\n[x\ny](\n{TOKEN}) {TOKEN[:20]}\n{TOKEN[20:]} Then. More {TOKEN}",
            [4, 7, 8],
        ),
        ("a.txt", f"One[^n]\r\n\r\n\r\n[^n]: A\r\n  {TOKEN}", [5]),
        (
            "a.html",
            f"<html>\n<p\nclass=a>One<!--\n-->\n<b>{ENTITIES}</b>\n<p><a href='{TOKEN}'>\nx</a>",
            [5, 6],
        ),
        (
            "a.tex",
            f"% note\nOne\\footnote{{a\n\nb {LATEX}}} %\n{LATEX}\n\n\\section{{X}}\n{LATEX}",
            [4, 5, 8],
        ),
    ],
)
def test_each_token_has_its_line(name, text, lines):
    for encoding in ("utf-8-sig", "utf-16"):
        assert [found.line for found in tokens_in_file(name, text.encode(encoding))] == lines


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Cut: memetics:v=1&seed=7&dig\nand more words", ["memetics:v=1&seed=7&dig"]),
        ("Cut: memetics:v=1&seed=7.\nNext\nline", ["memetics:v=1&seed=7"]),
        (f"memetics:v=1&seed=7\n{TOKEN}", ["memetics:v=1&seed=7", TOKEN]),
        (f"{TOKEN},{TOKEN.replace('7', '8')}", [TOKEN, TOKEN.replace("7", "8")]),
        ("Lost its head: ed=7&digest=9c41e07a55d2", ["memetics:digest=9c41e07a55d2"]),
        ("memetics:seed=7&digest=9c41e07a55d2", ["memetics:seed=7&digest=9c41e07a55d2"]),
        (f"{TOKEN}&claim=trust@1=0.5.", [f"{TOKEN}&claim=trust@1=0.5"]),
        ("Memetics: a laboratory. See https://example.org/a.css?v=1&x=2 and memetics:", []),
    ],
)
def test_what_is_damaged_is_kept_and_what_is_no_token_is_not(text, tokens):
    assert [found.token for found in tokens_in_text(text)] == tokens


def docx(body, **parts):
    spaces = 'xmlns:w="urn:w" xmlns:r="urn:r"'
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", f"<w:document {spaces}><w:body>{body}</w:body></w:document>")
        for name, content in parts.items():
            path = "_rels/document.xml.rels" if name == "links" else f"{name}.xml"
            archive.writestr(f"word/{path}", f"<root {spaces}>{content}</root>")
    return file.getvalue()


def runs(*texts):
    return "".join(f"<w:r><w:t>{html.escape(text)}</w:t></w:r>" for text in texts)


def field(kind):
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'


OPENING = f"<w:p>{runs('Title')}</w:p><w:p>{runs('Before, 9%. It fell to 3', '4%')}"
SPLIT = "<w:proofErr/><w:r><w:softHyphen/></w:r><w:del><w:r><w:t>x</w:t></w:r></w:del>".join(
    map(runs, wrapped(TOKEN, 6).split())
)
INSTRUCTION = "".join(
    f"<w:r><w:instrText>{html.escape(part)}</w:instrText></w:r>"
    for part in ('HYPERLINK "' + TOKEN[:30], TOKEN[30:] + '"')
)
WORD_FILES = [
    ("paragraph 2", docx(f"{OPENING}{runs(' ')}{SPLIT}</w:p>")),
    (
        "paragraph 2",
        docx(
            f'{OPENING}<w:hyperlink r:id="r1">{runs(" here")}</w:hyperlink></w:p>',
            links=f'<Relationship Id="r1" Target="{ENTITIES}"/>',
        ),
    ),
    (
        "paragraph 2",
        docx(f"{OPENING}{field('begin')}{INSTRUCTION}{field('separate')}{runs(' here')}{field('end')}</w:p>"),
    ),
    (
        "footnote to paragraph 2",
        docx(
            f'{OPENING}{runs(".")}<w:r><w:footnoteReference w:id="5"/></w:r>{runs(" Next, 8%.")}</w:p>',
            footnotes=f'<w:footnote w:id="5"><w:p>{runs("With 7%: ")}{SPLIT}</w:p></w:footnote>',
        ),
    ),
]


@pytest.mark.parametrize(("place", "data"), WORD_FILES, ids=range(len(WORD_FILES)))
def test_a_token_is_found_in_a_word_file(place, data):
    [found] = tokens_in_file("essay.docx", data)
    assert (found.token, found.line, found.place) == (TOKEN, 2, place)
    assert [number.value for number in numbers_in(next(iter(found.sentences)).text)] == ["0.34"]


def test_files_that_are_no_essay_are_refused(monkeypatch):
    entity = io.BytesIO()
    with zipfile.ZipFile(entity, "w") as archive:
        archive.writestr("word/document.xml", '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>')
    monkeypatch.setattr("memetics.citations.essays.word._LARGEST_PART", 1000)
    for data, message in [
        (entity.getvalue(), "damaged Word file"),
        (docx("")[:60], "damaged Word file"),
        (docx("<w:p/>" * 1000), "unpacks to more than"),
        (b"\xd0\xcf\x11\xe0 old", "Save it as .docx"),
        (b"\0\0\0\1\2\3" * 9, "not text"),
        (f"{TOKEN}\n".encode() * 5001, "at most 5,000 tokens"),
    ]:
        with pytest.raises(InputError, match=message):
            tokens_in_file("essay", data)


@pytest.mark.parametrize(
    ("sentence", "values"),
    [
        ("0.34, .5 and 34%", ["0.34", "0.5", "0.34"]),
        ("34.5 per cent, 7 percent, 0,34 or 12 percentage points", ["0.345", "0.07", "0.34", "0.12"]),
        ("Thirty-four percent of 1,200 in two runs", ["0.34", "1200"]),
        ("from 49 to 63%, or 5–7%", ["0.49", "0.63", "0.05", "0.07"]),
        ("-0.3 over steps 450-500 (95% interval)", ["-0.3", "450", "500"]),
        ("Both reach ten in 100% of rounds, or 34 in a hundred", ["1.00", "0.34"]),
        ("Memetics 1.0.0, run 3f9a1c and 12ab", []),
    ],
)
def test_numbers_are_read_as_essays_write_them(sentence, values):
    assert [number.value for number in numbers_in(sentence)] == values


def test_mangled_essays_give_sightings_or_a_message():
    lot = random.Random(2)
    pieces = [
        *"\\{}[]()<>&%^|\n\"'\x01\x02\x03\x04\ud800İ",
        "\n\n",
        "<![",
        "<!--",
        "&#1;",
        "&#10;",
        "[^a]",
        r"\footnote{",
        r"\verb",
        "memetics:",
        "9" * 5000,
    ]
    for _ in range(700):
        format, text = lot.choice(FORMS)
        for _ in range(lot.randint(1, 4)):
            at = lot.randrange(len(text))
            text = text[:at] + lot.choice(pieces) + text[at + lot.randint(0, 3) :]
        with contextlib.suppress(InputError):
            for found in tokens_in_text(text, lot.choice([format, format, "html", "latex", None])):
                assert found.token.startswith("memetics:") and 1 <= found.line <= text.count("\n") + 1
                assert all(
                    number.value for sentence in found.sentences for number in numbers_in(sentence.text)
                )
    for _ in range(300):
        data = bytearray(lot.choice(WORD_FILES)[1])
        data[lot.randrange(4, len(data))] = lot.randrange(256)
        with contextlib.suppress(InputError):
            assert len(tokens_in_file("essay.docx", bytes(data))) <= 1
