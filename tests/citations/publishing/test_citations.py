import html
import shutil
import subprocess

import networkx as nx
import pytest

import memetics
from memetics.citations.essays import tokens_in_text
from memetics.citations.publishing import NotPublishedError

SAID = "Cooperation was NUMBER at step 10"
FORMS = [
    ("md", "It fell to [NUMBER](TOKEN), alas."),
    ("md", "It fell to [**NUMBER**][a], alas.\n\n[a]: TOKEN"),
    ("md", "It fell to [NUMBER](WRAPPED), alas."),
    ("md", f"{SAID} (`TOKEN`)."),
    ("md", f"{SAID} WRAPPED."),
    ("md", f"{SAID} <TOKEN>."),
    ("md", f"{SAID} (http://localhost:8765/?QUERY)."),
    ("md", f"{SAID}<!-- TOKEN -->."),
    ("md", f"{SAID}.\n\nSource: TOKEN"),
    ("md", f"{SAID}.^[See TOKEN.] So."),
    ("md", f"{SAID}.[^a]\n\n[^a]: A small run, I admit.\n\n    See [it](TOKEN)."),
    ("md", f"{SAID}.[[1]](TOKEN)"),
    ("md", f"{SAID} [1].\n\n[1]: TOKEN"),
    ("md", f"{SAID}.[^a]\n\n[^a]: So I found. TOKEN"),
    ("html", f'<p>{SAID}.<a href="#fn1">1</a><h2>Notes</h2><p><a id="fn1"></a>1. ESCAPED'),
    ("md", f"{SAID}.^1^\n\n1. TOKEN"),
    ("md", f"> {SAID} (TOKEN)."),
    ("md", f"- ~~{SAID} (TOKEN).~~"),
    ("txt", f"Title\n\nOne [1]. {SAID} [2].\n\n[1] Mine.\n[2] TOKEN"),
    ("txt", f"{SAID}.¹\n\n¹ TOKEN"),
    ("html", '<p>It fell to <a href="TOKEN">NUMBER</a>, alas.'),
    ("html", f"<p>{SAID} (<code>BROKEN</code>).</p>"),
    ("html", f"<div>{SAID}.<sup>1</sup><br><br><sup>1</sup> ESCAPED</div>"),
    (
        "html",
        f'<p>{SAID}.<sup id="fnref1"><a href="#fn1">1</a></sup><section><hr><ol>'
        '<li id="fn1"><p>ESCAPED <a href="#fnref1">↩</a></ol></section>',
    ),
    (
        "html",
        f'<p>{SAID}.<sup><a href="#ftnt1" id="ftnt_ref1">[1]</a></sup><hr>'
        '<div><p><a href="#ftnt_ref1" id="ftnt1">[1]</a><span> ESCAPED</span></p></div>',
    ),
]


def filled(text, claim):
    token, number = claim
    forms = {
        "NUMBER": number,
        "TOKEN": token,
        "QUERY": token.removeprefix("memetics:"),
        "ESCAPED": html.escape(token),
        "WRAPPED": f"{token[:30]}\n{token[30:]}",
        "BROKEN": f"{html.escape(token[:20])}<wbr><b>{html.escape(token[20:])}</b>",
    }
    for word, value in forms.items():
        text = text.replace(word, value)
    return text


def verdicts(report):
    return sorted(
        (each.token, each.claim, each.status, each.wording) for each in report.checks
    ), report.wording


@pytest.mark.parametrize(("ending", "text"), FORMS, ids=range(len(FORMS)))
def test_a_number_is_tied_to_its_claim_and_keeps_its_verdict(published, claim, ending, text):
    made, page = published(filled(text, claim), f"essay.{ending}", fragment=True)
    (number,) = page.select("a[data-claim]")
    assert (number["data-token"], number.text, number["data-claim"]) == (*claim, "cooperation@10")
    finding = page.find(id=number["href"][1:]).select_one(".memetics-finding")
    assert finding.text == f"Cooperation (both reach ten) was {claim[1]} at step 10."
    assert "↩" not in page.select_one(".memetics-text").text and not page.select("hr") and not made.notices
    assert verdicts(memetics.verify_text(made.html)) == verdicts(made.report)


@pytest.mark.parametrize(
    "to",
    [
        "md",
        *(
            pytest.param(
                to,
                marks=[
                    pytest.mark.slow,
                    pytest.mark.skipif(not shutil.which("pandoc"), reason="needs pandoc"),
                ],
            )
            for to in ("html", "docx")
        ),
    ],
)
def test_every_style_is_published_with_the_games_source_once(published, run, gentle, to):
    citations = [
        run.cite("markdown", ["deception@peak", "cooperation@low-step"]),
        run.cite("apa", "trust@5"),
        run.cite("link", "guard/kin@end"),
        memetics.cite(run, "markdown", "trust@late", versus=gentle),
        gentle.cite("markdown"),
    ]
    text = "\n\n".join(citations).encode()
    if to != "md":
        command = ["pandoc", "-f", "markdown-citations", "-t", to, "-o", "-"]
        text = subprocess.run(command, input=text, capture_output=True, check=True).stdout
    made, page = published(text, f"essay.{to}")
    asked = ["deception@peak", "cooperation@low-step", "trust@5", "guard/kin@end", "trust@late"]
    assert [number["data-claim"] for number in page.select("a[data-claim]")] == asked
    assert [curve["data-claim"] for curve in page.select(".memetics-curve")] == asked
    assert page.text.count("How to Play Faspeel") == 1 and not page.select(".memetics-footnote")
    assert verdicts(memetics.verify_text(made.html)) == verdicts(made.report)
    assert made.report.wording == {"agrees": 5, "contradicts": 0, "unread": 0}


def test_an_altered_page_does_not_verify(published, claim):
    token, number = claim
    made, _ = published(f"It fell to {number}, alas ({token}).")
    for old, new, fault in [
        (f">{number}<", ">1%<", "sentence"),
        (f"was {number} at", "was 1% at", "sentence"),
        (f"{token[-12:]}</code>", f"{'0' * 12}</code>", "results"),
        (f'{token[-12:]}"></div>', f'{"0" * 12}"></div>', "results"),
    ]:
        report = memetics.verify_text(made.html.replace(old, new))
        assert [check.differs for check in report.checks if not check.ok] == [(fault,)]
    reworded = memetics.verify_text(made.html.replace(f"was {number} at", f"was never {number} at"))
    assert reworded.wording["unread"] == made.report.wording["unread"] + 1


def test_what_was_not_checked_is_said_to_the_author_and_on_the_page(published, claim):
    text = (
        f"It fell to [{claim[1]}]({claim[0]}).\n\nSo [it goes](memetics:v=1&seed=2).\n\n[unused]: {claim[0]}0"
    )
    with pytest.raises(NotPublishedError, match=r"line 5: NOT CONFIRMED. The token is damaged"):
        published(text)
    text = text.removesuffix("0").replace(f"[unused]: {claim[0]}", "[unused]: memetics:v=1&seed=3")
    made, page = published(text)
    assert "line 1: Number confirmed, words UNREAD" in str(made) and "line 3: CANNOT BE CHECKED" in str(made)
    assert made.notices == ("The token at line 5 is left out: it is in nothing that the page shows.",)
    unread, unchecked = (each.text for each in page.select(".memetics-verdict"))
    assert unread.endswith("were not read.") and unchecked.startswith("This could not be checked.")
    assert len(page.select(".memetics-finding")) == 1
    assert "confirmed 1 claim. 1 citation could not be checked" in page.select_one(".memetics-check").text
    with pytest.raises(NotPublishedError, match="3 citations did not pass"):
        published(text, strict=True)


def test_the_command_refuses_and_never_loses_a_file(cli, no_engine, claim, tmp_path):
    essay, page = tmp_path / "essay.md", tmp_path / "essay.html"
    essay.write_text(f"\nIt fell to [1%]({claim[0]}).", "utf-8")
    page.write_text("<p>Mine", "utf-8")
    refused = cli("publish", essay)
    assert (
        refused.code == 1 and "line 2: NOT CONFIRMED" in refused.out and "says 1% in place of" in refused.out
    )
    assert "is the essay itself" in cli("publish", page).err
    assert page.read_text("utf-8") == "<p>Mine"
    essay.write_text(f"It fell to [{claim[1]}]({claim[0]}).", "utf-8")
    assert "kept as" in cli("publish", essay).err
    assert cli("publish", essay, "--json").json["notices"] == []
    assert [file.read_text("utf-8") for file in tmp_path.glob("*.kept-*")] == ["<p>Mine"]
    assert cli("verify", page).code == 0
    (blog := tmp_path / "blog.html").write_text("<p>Mine" + page.read_text("utf-8"), "utf-8")
    assert "kept as" in cli("publish", essay, "--to", blog).err
    assert "is a published page already" in cli("publish", page, "--to", "again.html").err


@pytest.mark.slow
def test_a_private_graph_goes_into_a_page_only_with_leave():
    graph = nx.relabel_nodes(nx.cycle_graph(12), "Member {}".format)
    essay = memetics.run(graph=graph, seed=1, steps=5).cite("markdown", "trust@3").encode()
    with pytest.raises(memetics.InputError, match=r"its agents' names.*share_graph=True"):
        memetics.publish_bytes("a.md", essay, graph=graph)
    assert "own graph, which was not given" in memetics.publish_bytes("a.md", essay).html
    shared = memetics.publish_bytes("a.md", essay, graph=graph, share_graph=True)
    assert shared.report.ok and "publication only" not in shared.html and not shared.notices


@pytest.mark.parametrize(
    ("before", "is_read"), [("Here are all 40 of them.", False), ("Cooperation was 3% at step 10.", True)]
)
def test_a_figure_answers_only_for_a_share_that_stands_before_it(run, before, is_read):
    (sighting,) = tokens_in_text(f"{before}\n\n{run.token}\n", "markdown")
    assert (before in [sentence.text for sentence in sighting.sentences]) == is_read
