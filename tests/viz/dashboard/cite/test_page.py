import html
import io
import json
import re
import zipfile

import pytest
from PIL import Image
from playwright.sync_api import expect

import memetics
from memetics.citations.blog import SUBJECTS, blog_post
from memetics.citations.verifying import verify_text
from memetics.viz.figures.runs import FIGURES, alt_text

pytestmark = pytest.mark.slow

MARKUP = "<img src=x onerror=alert(1)>"
QUERY = "v=1&seed=5&steps=6&agents=30&names=%3Cimg%20src=x%20onerror=alert%281%29%3E,Others"
READ_CLIPBOARD = """async (type) => {
  let blob;
  for (const end = Date.now() + 30000; !blob?.size && Date.now() < end; ) {
    await new Promise((resume) => setTimeout(resume, 30));
    blob = await navigator.clipboard.read().then(([item]) => item.getType(type)).catch(() => null);
  }
  return type === "image/png" ? (await createImageBitmap(blob)).width : blob.text();
}"""


def copied(page, label, kind="text/plain"):
    page.evaluate("navigator.clipboard.writeText('')")
    page.get_by_role("button", name=label).click()
    return page.evaluate(READ_CLIPBOARD, kind)


def downloaded(page, label):
    button = page.get_by_role("button", name=label)
    with page.expect_download() as download:
        button.click()
    return download.value.path().read_bytes()


def test_citing_copying_and_downloading(visit, tmp_path):
    run, page = memetics.run(f"memetics:{QUERY}"), visit(f"cite?{QUERY}")
    citation = page.get_by_role("region", name="Citation", exact=True)
    page.get_by_label("Claim").select_option("bluff")
    page.get_by_label("When").select_option("step")
    page.get_by_label("Step", exact=True).fill("7")
    expect(page.locator(".cite p.problem:visible")).to_contain_text("The run ends at step 6")
    page.get_by_label("Step", exact=True).fill("2-4")
    for style in ("Link", "HTML", "APA", "BibTeX", "CSL", "Markdown"):
        page.get_by_role("group", name="Style").get_by_role("button", name=style).click()
        expect(citation).to_have_text(run.cite(style.lower(), "bluff@2-4"))
    assert copied(page, "Copy citation") == run.cite("markdown", "bluff@2-4")

    post = blog_post(run, "measures", ["bluff@2-4"])
    pasted = copied(page, "Copy for a blog", "text/html")
    assert re.search(r'<img src="data:image/png;base64,[^"]{9999}', pasted)
    assert post.alt in html.unescape(pasted)
    assert pasted.count('<img src="') == 1
    (check,) = verify_text(pasted, "html").checks
    assert (check.ok, check.wording, check.token) == (True, "agrees", post.token)
    assert copied(page, "Copy picture", "image/png") == Image.open(io.BytesIO(post.png)).width
    expect(page.get_by_role("region", name="The citation")).to_contain_text("<img src=x")
    assert page.locator("main img").count() == 1

    assert run.digest.encode() in downloaded(page, "Download SVG")
    assert Image.open(io.BytesIO(downloaded(page, "Animation"))).n_frames == 7
    assert run.digest.encode() in downloaded(page, "Web page")
    record = downloaded(page, "Record")
    page.get_by_label("Or its file").set_input_files({"name": "run.zip", "mimeType": "", "buffer": record})
    page.get_by_role("button", name="Check the file").click()
    expect(page.locator(".findings h3")).to_contain_text("Verified: 1 confirmed")
    zipfile.ZipFile(io.BytesIO(record)).extractall(tmp_path)
    assert json.loads((tmp_path / run.id / "run.json").read_bytes())
    assert memetics.load(tmp_path / run.id).digest == run.digest


def test_the_measures_of_one_panel_are_picked_and_outlast_a_reload(visit, tmp_path):
    run, page = memetics.run(f"memetics:{QUERY}"), visit(f"cite?{QUERY}")
    picture = page.locator("main img")

    def shows(measures):
        expect(picture).to_have_attribute("alt", alt_text(run.record, measures))

    page.locator("[name=figure]").select_option("chosen")
    shows("cooperation_within,cooperation_across")
    page.get_by_label("Add a line").select_option("Payoff")
    expect(page.locator(".cite p.problem:visible")).to_contain_text("one axis cannot show both")
    page.get_by_label("Line 3").select_option("The meme “bluff”")
    page.get_by_label("Where (3)").select_option("among the Others, towards strangers")
    shows("cooperation_within,cooperation_across,bluff/b/stranger")
    page.get_by_label("Line 2").select_option("None: remove this line")
    shows("cooperation_within,bluff/b/stranger")
    page.get_by_label("Claim").select_option("trust within the societies")
    page.get_by_role("group", name="Style").get_by_role("button", name="APA").click()
    citation = page.get_by_role("region", name="Citation", exact=True)
    expect(citation).to_have_text(run.cite("apa", "trust_within@end"))

    page.reload()
    shows("cooperation_within,bluff/b/stranger")
    expect(citation).to_have_text(run.cite("apa", "trust_within@end"))
    made = run.export(tmp_path / "a.svg", measures="cooperation_within,bluff/b/stranger")
    assert downloaded(page, "Download SVG") == made.read_bytes()


def test_checking_an_essay_and_opening_its_run(visit):
    run, page = memetics.run(seed=2, steps=5, agents=30), visit(f"cite?{QUERY}")
    true = run.cite("apa", "cooperation@3").splitlines()[0]
    false = re.sub(r"(cooperation@3=)[\d.]+", r"\g<1>0.01", true)
    essay = f"A title {MARKUP}\n\n{true}\n\n{false}\n"
    verdicts = page.locator(".findings li")

    page.get_by_label("Its text").fill(essay)
    page.get_by_role("button", name="Check the text").click()
    expect(verdicts).to_have_text([re.compile("^Confirmed *line 3"), re.compile("^Not confirmed *line 5")])

    token = re.search(r"memetics:[^)]+", true)[0]
    page.get_by_label("Its text").fill(f"{true}\n\nIt never fell, 1 < 2 &lt;b&gt;.[^a]\n\n[^a]: {token}")
    page.get_by_role("button", name="Check the text").click()
    expect(verdicts).to_have_text([re.compile("^Confirmed"), re.compile("^Sentence unread *line 3")])
    expect(verdicts.last.locator("dd")).to_have_text(
        ["It never fell, 1 < 2 <b>.", re.compile("^Cooperation")]
    )
    green, *others = page.locator(".findings :is(li b, h3)").evaluate_all(
        "([summary, first, last]) => [first, last, summary].map((each) => getComputedStyle(each).color)"
    )
    assert green not in others

    def upload(name, data):
        page.get_by_label("Or its file").set_input_files({"name": name, "mimeType": "", "buffer": data})
        page.get_by_role("button", name="Check the file").click()

    upload(f"{MARKUP}.docx", b"PK\x03\x04 and no more")
    expect(page.locator(".message")).to_contain_text(MARKUP)
    upload("essay.txt", true.encode("utf-16"))
    expect(page.locator(".findings h3")).to_contain_text("Verified: 1 confirmed")
    expect(page.locator(".message")).to_have_count(0)

    page.get_by_label("Token", exact=True).fill("models.py")
    page.get_by_role("button", name="Open the run").click()
    expect(page.locator(".message")).to_contain_text("There is no token in that text")
    page.get_by_label("Token", exact=True).fill(true)
    page.get_by_role("button", name="Open the run").click()
    expect(page).to_have_url(re.compile(rf"/\?v=1&seed=2.*digest={run.digest}$"))


def test_every_figure_has_words_for_a_blog():
    assert SUBJECTS.keys() == FIGURES.keys()


def test_publishing_an_essay(visit):
    run, page = memetics.run(seed=2, steps=5, agents=30), visit(f"cite?{QUERY}")
    true, result = run.cite("link", "cooperation@3"), page.get_by_role("region", name="The publication")

    def upload(text):
        file = {"name": "mine.md", "mimeType": "", "buffer": text.encode()}
        page.get_by_label("The essay to publish").set_input_files(file)
        page.get_by_role("button", name="Publish", exact=True).click()

    upload(re.sub(r"\[\d+%\]", "[1%]", true))
    expect(result).to_contain_text("mine.md is not published")
    expect(result.get_by_role("button", name="Download")).to_have_count(0)
    upload(f"![A](a.png) {true}")
    expect(result).to_contain_text("The picture 'a.png' is left out", timeout=120_000)
    assert memetics.verify_bytes("a.html", downloaded(page, "Download the page")).ok
