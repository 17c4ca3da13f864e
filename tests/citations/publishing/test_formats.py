import base64
import io
import zipfile

import pytest
from bs4 import BeautifulSoup
from PIL import Image

import memetics

WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def text_of(page):
    return " ".join(str(page.select_one(".memetics-text").decode_contents()).split())


def test_markdown_keeps_its_parts_and_numbers_its_footnotes(published):
    text = (
        "---\ntitle: 'A <b>'\nlang: sv\n---\n"
        "See [there](#the-end)[^b] and https://example.org/a.[^a]\n\n"
        "| x |\n|--:|\n| 1 |\n\n## The end\n\n```\na\n\n[1] b\n```\n\n"
        "[^a]: First.\n[^b]: Second.\n\n    More."
    )
    made, page = published(text)
    assert (page.title.text, page.h1.text, page.html["lang"]) == ("A <b>", "A <b>", "sv")
    there, second, web, first = page.select(".memetics-text a")
    assert page.find(id=there["href"][1:]).text == "The end" and web["href"] == "https://example.org/a"
    notes = [(mark.text, page.find(id=mark["href"][1:]).text.split()[:-1]) for mark in (second, first)]
    assert notes == [("1", ["Second.", "More."]), ("2", ["First."])]
    assert (page.td["align"], page.pre.text) == ("right", "a\n\n[1] b\n")
    assert made.notices == ("essay.md holds no token, so nothing was checked.",)


def test_plain_text_keeps_its_angle_brackets(published):
    _, page = published("A title\n\n    If a <b and c> d [1], so [7].\n\n[1] Mine.", "essay.txt")
    assert page.h1.text == "A title" and page.p.text == "If a <b and c> d1, so [7]."


def test_looks_that_bear_on_meaning_are_kept(published):
    style = "<style>.a{font-weight:700}p.b,.c{display:none}</style>"
    body = '<p><span class="a">Bold</span> <i style="text-decoration:line-through">no</i>'
    body += "<p class=b>Private<!-- x -->"
    assert text_of(published(style + body, "a.html")[1]) == "<p><strong>Bold</strong> <i><s>no</s></i></p>"


def test_an_essay_brings_no_script_and_forges_no_verdict(published):
    text = (
        '<p onclick="x()" style="color:red" class="memetics-finding" data-verdict="confirmed" id="a">One'
        '<script>x()</script> <a href="java\nscript:x()">two</a> <a href="data:text/html,x">three</a>'
        '<a class="memetics-cited" data-claim="trust@1" data-note="1">9%</a></p><style>*{color:red}</style>'
        '<section class="memetics-check"><button>Go</button><div role="status">1 of 1</div></section>'
        '<svg onload="x()"><script>x()</script></svg><iframe srcdoc="x"></iframe><base href="//example.org">'
    )
    made, page = published(text, "a.html")
    assert text_of(page) == "<p>One two three9%</p> <section>Go<div>1 of 1</div> </section>"
    assert "x()" not in made.html and len(made.notices) == 4


def test_pictures_come_only_from_the_essays_folder(tmp_path):
    folder = tmp_path / "essay"
    (folder / "in").mkdir(parents=True)
    Image.new("RGB", (2, 2), "red").save(inside := folder / "in" / "a b.png")
    Image.new("RGB", (3, 3), "blue").save(outside := tmp_path / "secret.png")
    (folder / "link.png").symlink_to(outside)
    (folder / "keys.png").write_text("no picture", "utf-8")
    left_out = {
        "../secret.png": "outside the essay's folder",
        "%2e%2e/secret.png": "outside the essay's folder",
        str(outside): "outside the essay's folder",
        outside.as_uri(): "outside the essay's folder",
        "link.png": "outside the essay's folder",
        "keys.png": "is not a PNG",
        "gone.png": "no such file",
        "https://example.org/a.png": "fetches nothing",
    }
    essay = folder / "a.md"
    essay.write_text(" ".join(f"![It](<{name}>)" for name in ["in/a%20b.png", *left_out]), "utf-8")
    made = memetics.publish(essay)
    (picture,) = BeautifulSoup(made.html, "html.parser")("img")
    assert base64.b64decode(picture["src"].removeprefix("data:image/png;base64,")) == inside.read_bytes()
    assert all(why in notice for why, notice in zip(left_out.values(), made.notices[:-1], strict=True))
    uploaded = memetics.publish_bytes(str(essay), essay.read_bytes())
    assert "<img" not in uploaded.html and uploaded.html.count("[Picture: It]") == 9


def test_word_keeps_a_simple_link_and_leaves_out_hidden_text(published, claim):
    def run(text, looks=""):
        return f'<w:r><w:rPr>{looks}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'

    target = claim[0].replace("&", "&amp;")
    field = f"""<w:fldSimple w:instr='HYPERLINK "{target}"'>{run(claim[1])}</w:fldSimple>"""
    body = run("It was ") + run("private ", "<w:vanish/>") + run("not ", "<w:dstrike/>") + field
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(
            "word/document.xml", f"<w:document {WORD}><w:body><w:p>{body}</w:p></w:body></w:document>"
        )
    _, page = published(file.getvalue(), "a.docx")
    assert (page.p.text, page.s.text, page.p.a["data-token"]) == (f"It was not {claim[1]}", "not ", claim[0])


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.md", b" \n", "has no text"),
        ("a.pdf", b"%PDF-1.4", "is a PDF"),
        ("a.tex", b"\\section{A}", "is LaTeX"),
        ("a.docx", b"PK\x03\x04 no more", "damaged Word file"),
        ("a.html", b"<div>" * 200 + b"a", "nested over 100 deep"),
    ],
)
def test_what_is_no_essay_is_refused(name, data, message):
    with pytest.raises(memetics.InputError, match=message):
        memetics.publish_bytes(name, data)
