"""The verdict on a sentence. Every sentence here, and its label, is model-labelled."""

import html
import re
import shutil
import subprocess
from functools import cache
from unicodedata import normalize

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import memetics
from memetics.citations.blog import post_around
from memetics.citations.citing import citation
from memetics.citations.verifying import verify_text
from memetics.records.citation_formats import STYLES

SMALL = {"seed": 7, "agents": 24, "steps": 12, "start": "random"}
PAIR = ("edge/bluff/believe", "share/honest/believe")
needs_pandoc = pytest.mark.skipif(not shutil.which("pandoc"), reason="needs pandoc")


@cache
def small(**changes):
    return memetics.run(**SMALL | changes)


@cache
def cited(*claims, **options):
    return citation(small(), claims, **options)


def value_of(token):
    return float(re.search(r"claim=[^=]+=([^&]+)", token)[1])


def wordings(text, format="markdown"):
    return [check.wording for check in memetics.verify_text(text, format).checks]


# {v} is the claim's value, {p} the same as a percentage, and {x} another percentage.
ROWS = [
    ("agrees", "trust@7", "Trust was {v:.2f} at step 7"),
    ("agrees", "trust@7", "After 7 steps, trust stood at **{p}**"),
    ("agrees", "trust@end", "Then trust was {p} at the end of the run"),
    ("agrees", "trust@0", "At first, trust was {p} at step 0"),
    ("agrees", "cooperation_b@7", "Among the Nickels cooperation at step 7 was {p}"),
    ("agrees", "lying@peak", "Lying peaked at {p}"),
    ("agrees", "lying@low:2-9", "Over steps 2–9, lying was {p} at its lowest"),
    ("agrees", "lying@peak-step", "Lying peaked at step {v:.0f}"),
    ("agrees", "trust@3-9", "Meanwhile, trust averaged {p} from step 3 to step 9"),
    ("agrees", "guard/kin@end", "At the end, “guard” was held by {p} of agents towards kin"),
    ("contradicts", "trust@7", "Trust was {x} at step 7"),
    ("contradicts", "trust@7", "Trust was {p} at step *8*"),
    ("contradicts", "trust@7", "Trust was {p} after 2 steps"),
    ("contradicts", "trust@3-9", "Trust averaged {p} over steps 3 to 10"),
    ("contradicts", "lying@peak-step", "Lying peaked at step 99"),
    # True, in free words.
    ("unread", "trust@7", "Trust stayed under 99% at step 7"),
    ("unread", "trust@7", "As table 2.1 shows, trust had moved by step 7"),
    ("unread", "trust@7", "Trust was {p} at step 7; lying was 99% at step 7"),
    ("unread", "trust@7", "Trust was {p} at step 7; trust was {x} at step 2"),
    # Misleading.
    ("unread", "trust@7", "Trust was never {p} at step 7"),
    ("unread", "trust@7", "Trust vanished"),
    ("unread", "trust@7", "Lying was {p} at step 7"),
    ("unread", "trust@7", "Trust was {p}"),
    ("unread", "trust@7", "Trust was <{p} at step 7"),
    ("unread", "trust@7", "At first, trust was {p} at step 7"),
    ("unread", "trust@7", "With no mutation, trust was {p} at step 7"),
    ("unread", "trust@7", "Trust was {p} at step 7; no, it was not"),
    ("unread", "trust@7", "Trust across the border was {p} at step 7"),
    ("unread", "trust_a@7", "Trust was {p} at step 7"),
    ("unread", "trust_a@7", "Trust among the Nickels was {p} at step 7"),
    ("unread", "lying@low", "Lying peaked at {p}"),
    ("unread", "lying@peak:2-9", "Lying peaked at {p}"),
    ("unread", "guard/kin@end", "At the end, “edge” was held by {p} of agents towards kin"),
    ("unread", "guard/kin@end", "At the end, “guard” was held by {p} of agents"),
]
PLACEMENTS = ("{0} ({1}).", "{0}.[^{2}]\n\n[^{2}]: {1}", "[{0}]({1}).", "{0} ([source]({1})).")


def rows_as_essay(placement):
    paragraphs = []
    for number, (_, claim, words) in enumerate(ROWS):
        token = cited(claim, decimals=None if "step" in claim else 2).token
        value = value_of(token)
        sentence = words.format(v=value, p=f"{value:.0%}", x=f"{value + 0.03:.0%}")
        paragraphs.append(placement.format(sentence, token, number))
    return "\n\n".join(paragraphs)


@pytest.mark.parametrize("placement", PLACEMENTS)
@pytest.mark.parametrize(
    "to", ["md", *(pytest.param(to, marks=needs_pandoc) for to in ("html", "docx", "tex"))]
)
def test_each_sentence_gets_its_verdict_in_every_format(placement, to, tmp_path):
    source, file = tmp_path / "source.md", tmp_path / f"essay.{to}"
    source.write_text(rows_as_essay(placement), "utf-8")
    if to != "md":
        subprocess.run(["pandoc", source, "-f", "markdown-citations", "-o", file], check=True)
    report = memetics.verify(source if to == "md" else file)
    found = [(check.wording, check.ok, row[2]) for check, row in zip(report.checks, ROWS, strict=True)]
    assert found == [(wording, wording != "contradicts", words) for wording, _, words in ROWS]


CONTEXTS = {
    "markdown": [
        "{s} ({t}), or so they falsely say.",
        "{s} ({t})?",
        "{s} ({t})... Not really.",
        "“{s}” ({t}).",
        'He wrote: "It went well. {s} ({t}). So there."',
        "> {s} ({t}).",
        "It is false that:\n\n{s} ({t}).",
        "These are myths:\n\n- Nobody lied.\n- {s} ({t}).",
        "{s} <not> ({t}).",
        "{t}\n\nThe lost case: it was nil.",
        "~~{s}~~ ({t}).",
        "~~It went well. {s} ({t}). So there.~~",
        "<del>Well. {s} ({t}). So.</del>",
        "{s}. Not so ({t}).",
        "{s}. That is false, check {t}",
        "{s}.[^1]\n\n[^1]: This is refuted by {t}",
        "{s}.[^1] It was nil.[^1]\n\n[^1]: {t}",
        "[It was nil. {s}.]({t})",
        "{s}.\n\n[^lost]: {t}",
    ],
    "html": [
        "<p><s>{s}</s> ({t}).",
        "<blockquote><p>Well.</p><p>{s} ({t}).</p></blockquote>",
        "<p>Myths:</p><ul><li>Nobody lied.</li><li>{s} ({t}).</li></ul>",
        "<p><q>{s}</q> ({t}).",
        '<p><span style="text-decoration: line-through">{s}</span> ({t}).',
        '<style>.b{{text-decoration:line-through}}</style><p><span class="a b">{s}</span> ({t}).',
        "<p><span hidden>{s}</span> ({t}).",
        '<p><img alt="It is false that">{s} ({t}).',
    ],
    "latex": [r"\sout{{Well. {s}}} ({t}).", r"$\neg$ {s} ({t}).", r"\begin{{quote}}{s} ({t}).\end{{quote}}"],
}


@pytest.mark.parametrize(("format", "context"), [(key, each) for key in CONTEXTS for each in CONTEXTS[key]])
def test_what_could_turn_a_sentence_round_leaves_it_unread(format, context):
    one = cited("trust@7")
    sentence, after = one.finding.removesuffix("."), "<p>" if format == "html" else "\n\n"
    sentence = sentence.replace("%", r"\%") if format == "latex" else sentence
    assert wordings(context.format(s=sentence, t=one.token), format) == ["unread"]
    if "lost" not in context:  # and it ends where it ends
        text = f"{context}{after}{{s}} ({{t}}).".format(s=sentence, t=one.token)
        assert wordings(text, format) == ["unread", "agrees"]


@needs_pandoc
@pytest.mark.parametrize(
    "context", ["~~{s}~~ ({t}).", "> {s} ({t}).", "Myths:\n\n- None lied.\n- {s} ({t})."]
)
def test_word_has_struck_and_quoted_sentences_too(context, tmp_path):
    text = context.format(s=cited("trust@7").finding[:-1], t=cited("trust@7").token)
    subprocess.run(["pandoc", "-o", tmp_path / "a.docx"], input=text.encode(), check=True)
    assert memetics.verify(tmp_path / "a.docx").checks[0].wording == "unread"


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("html", "<div>{s}.<sup>2</sup><br><br>Lying rose.<br><sup>2</sup> {t}</div>"),
        ("html", '<p>{s}.<sup>2</sup> Lying rose.<p id="fn2">{t}'),
        ("html", '<p>{s}.<sup><a href="{t}">2</a></sup> Lying rose.'),
        ("markdown", "{s}.<sup>2</sup> Lying rose.\n\n<sup>2</sup> {t}"),
        ("markdown", "{s}.¹² Lying rose.\n\n¹² {t}"),
        ("markdown", "{s} [2]({t})."),
        ("markdown", "{s} [1].\n\nLying rose.\n\n1. {t}"),
        ("html", "<p>{s}.<sup>2</sup> Lying rose.<ol><li>A book.</li><li>{t}</li></ol>"),
        ("html", "<p>{s}.<sup>2</sup> Lying rose.<p>2. {t}"),
        ("markdown", '{s}. To check it, run memetics verify "{t}".'),
        ("markdown", "{s}.\n\nSource: {t}"),
        ("markdown", "Trust was {p} at step 7.[^1] {s}.[^1]\n\n[^1]: {t}"),
        ("markdown", "{s}.[^1]\n\n[^1]: Trust was {p} at step 7 ({t})."),
    ],
)
def test_a_sentence_is_read_however_its_token_is_attached(format, text):
    token = cited("trust@7").token
    right = f"{value_of(token):.0%}"
    for said, wording in ((right, "agrees"), ("99%", "contradicts")):
        assert wordings(text.format(s=f"Trust was {said} at step 7", p=right, t=token), format) == [wording]


def test_an_accent_may_be_saved_as_a_character_of_its_own():
    text = memetics.cite(small(names="Åsa,Ünal"), "markdown", "trust_a@7")
    assert wordings(normalize("NFD", text)) == ["agrees"]


def test_a_sentence_with_tokens_of_two_runs_is_unread():
    one, other = cited("trust@7"), citation(small(seed=6), "lying@7")
    both = f"{one.finding[:-1]} ({one.token}); {{}} ({{}})."
    assert wordings(both.format(other.finding[:-1], other.token)) == ["unread"] * 2
    assert wordings(both.format(cited("lying@7").finding[:-1], cited("lying@7").token)) == ["agrees"] * 2


def test_a_leading_phrase_is_not_read_where_it_might_govern_a_second_clause():
    two = cited("trust_a@7", "lying@7")
    moved = "Among the Pennies, " + two.finding.replace(" among the Pennies", "")
    assert wordings(f"{moved[:-1]} ({two.token}).") == ["unread"] * 2


@cache
def own():
    """One citation of each kind."""
    run, gentle, knocked = small(), small(rivalry_kin=0.1), small(pool="-edge")
    whens = ("7", "end", "3-9", "mean", "late", "peak", "low:2-9", "peak-step", "low-step:4-end")
    subjects = ("cooperation_a", "guard", "bluff/b/kin", "payoff", "stalled_across", "deception_a_to_b")
    each = [f"{subjects[place % len(subjects)]}@{when}" for place, when in enumerate(whens)]
    event = small(events="3:slip=0.1;5:mutation=0.2")
    return [
        *(citation(run, claim) for claim in [*each, "copied_a_to_b@3", "wins_b_across@mean"]),
        citation(run, ["trust@3", "lying_b@peak", "edge/stranger@end"]),
        citation(small(game="both"), ["fysigunkus_lying_a@3", "cooperation@late"]),
        citation(run, ["trust@late", "lying@peak-step"], replicates=3),
        citation(run, "upper:trust@4", replicates=3),
        citation(run, "payoff@late", versus=gentle),
        citation(gentle, ["payoff@late", "first:trust@4"], versus=run, replicates=3),
        citation(run, ["edge@late", "second:edge@2"], versus=knocked, replicates=3),
        citation(knocked, "edge@mean", versus=run),
        citation(run, "trust@end", versus=event),
        citation(memetics.duel(*PAIR, exact=True), ["win_a", "together", "score_b"]),
        citation(memetics.duel(*PAIR, 50, seed=2), "lies"),
    ]


def assert_agrees(citations, style):
    for each in citations:
        report = memetics.verify_text(each.written(style), strict=True)
        assert report.ok and {check.wording for check in report.checks} == {"agrees"}, report
        assert all(check.in_sentence and not check.note for check in report.checks), report


@pytest.mark.parametrize("style", STYLES)
def test_the_products_own_sentences_agree(style):
    assert_agrees(own(), style)


def test_the_means_of_a_sweeps_cells_agree(cli):
    cli("sweep", "--vary", "rivalry=0.2,0.9", "--steps", 6, "--agents", 20, "--start", "random",
        "--replicates", 3, "--workers", 1, "--out", "stakes")  # fmt: skip
    mean = citation("stakes", "cooperation", cell="rivalry=0.2")
    difference = citation("stakes", "deception_peak", cell="rivalry=0.2", versus="rivalry=0.9")
    for style in STYLES:
        assert_agrees([mean, difference], style)
        assert memetics.verify_text(memetics.cite("stakes", style), strict=True).ok
    assert set(wordings(mean.written().replace("over 3 seeds", "over 30 seeds"))) == {"contradicts"}
    assert set(wordings(mean.written().replace(", on average over 3 seeds", ""))) == {"unread"}


@pytest.mark.parametrize("claims", [(), ("trust@7",)])
def test_a_blogs_caption_leaves_nothing_unread(claims):
    post = post_around(b"", small().record, "measures", claims)
    assert memetics.verify_text(post.text(), strict=True).ok
    assert memetics.verify_text(post.html("a.png"), "html", strict=True).ok


SWAPS = [
    ("cooperation", "trust", "lying", "deception", "payoff", "stalling", "truthfulness"),
    ("guard", "bluff", "edge", "honest", "share"),
    ("Pennies", "Nickels", "agents"),
    ("kin", "strangers"),
    ("Faspeel", "Fysigunkus"),
    ("higher", "lower", "upper"),
    ("peak", "lowest"),
    ("with", "without"),
    ("first", "second", "last"),
]
NEGATIONS = ("not", "never", "no", "hardly", "un-", "isn't", "¬", "(not)", "; not")


@st.composite
def altered(draw):
    one = draw(st.sampled_from(own()))
    sentence = one.finding.removesuffix(".")
    kind = draw(st.sampled_from(["number", "word", "negation"]))
    if kind == "number":
        spot = draw(st.sampled_from([*re.finditer(r"\d+(?:\.(\d+))?", sentence)]))
        places, change = len(spot[1] or ""), draw(st.sampled_from([-10, -1, 1, 2, 10, 100]))
        new = f"{float(spot[0]) + change / 10**places:.{places}f}"
    elif kind == "word":
        spots = [
            (spot, other)
            for group in SWAPS
            for spot in re.finditer(rf"\b(?:{'|'.join(group)})\b", sentence, re.IGNORECASE)
            for other in group
            if other.lower() != spot[0].lower()
        ]
        spot, new = draw(st.sampled_from(spots))
    else:
        spot = draw(st.sampled_from([*re.finditer(r"^| |$", sentence)]))
        new = f" {draw(st.sampled_from(NEGATIONS))} "
    return sentence[: spot.start()] + new + sentence[spot.end() :], one.token


@settings(max_examples=120)
@given(altered(), st.sampled_from(PLACEMENTS))
def test_no_alteration_of_the_products_own_sentence_agrees(alteration, placement):
    assert set(wordings(placement.format(*alteration, 1))) <= {"unread", "contradicts"}


def test_a_comparison_may_take_its_sides_in_either_order():
    token = cited("edge@late", versus=small(pool="-edge"), decimals=2).token
    points = round(-100 * value_of(token))
    share = (
        "The share of agents with edge (towards kin and strangers, averaged) over the last tenth of the run"
    )
    for words, wording in {
        f"{points} points lower without the meme “edge” than with it": "agrees",
        f"higher by {points} percentage points with the meme “edge” than without it": "agrees",
        f"{points} points lower with pool share,guard,spoil than with pool as usual": "agrees",
        f"{points} points higher without the meme “edge” than with it": "contradicts",
        f"{points} points lower with the meme “edge” than without it": "contradicts",
        f"{points}% lower without the meme “edge” than with it": "unread",
        f"{points} points lower": "unread",
    }.items():
        assert wordings(f"{share} was {words} ({token}).") == [wording], words


def test_a_knockout_is_said_plainly_where_that_is_true():
    def said(**changes):
        return citation(small(**changes), "trust@3", versus=small(**changes, pool="-honest")).finding

    assert said().endswith(" without the meme “honest” than with it.")
    assert said(start=PAIR[1]).endswith(" with the meme “honest” out of the pool than with it in the pool.")
    assert "with pool " in citation(small(), "trust@3", versus=small(pool="-edge,-guard")).finding


def test_a_linked_number_is_checked_and_its_words_are_not_vouched_for():
    token = cited("trust@7", decimals=2).token
    n = round(100 * value_of(token))
    forms = (
        "[N%]({t})",
        "[0.N]({t})",
        "[**N** per cent]({t})",
        "[N]({t})%",
        "[N%][r]",
        '<a href="{h}">N%</a>',
    )
    for form in forms:
        text = f"Nobody ever saw {form} of it.\n\n" + "[r]: {t}" * ("[r]" in form)
        right, wrong = (
            memetics.verify_text(
                text.replace("N%", f"{m}%")
                .replace("N*", f"{m}*")
                .replace("N]", f"{m}]")
                .format(t=token, h=html.escape(token)),
                "markdown",
            )
            for m in (n, n + 1)
        )
        assert (right.ok, right.checks[0].wording) == (True, "unread"), form
        assert "Number confirmed, words UNREAD" in str(right) and "words around it were not read" in str(
            right
        )
        assert (wrong.ok, wrong.checks[0].wording) == (False, "contradicts"), form
    assert wordings(f"It was [{n}%]({token}), and then [99%]({token}).") == ["contradicts"]
    for unsure in (f"[about {n}%]", f"[{n / 100:.1f}]", f"[{n}]"):
        report = memetics.verify_text(f"It was {unsure}({token}) of it.")
        assert report.ok and "Sentence UNREAD" in str(report), unsure


@needs_pandoc
@pytest.mark.parametrize("to", ["html", "docx", "tex"])
def test_the_link_style_survives_conversion(to, tmp_path):
    step = cited("lying@peak-step")
    texts = [cited("trust@7", "lying@peak-step").written("link"), own()[17].written("link")]
    texts += [
        f"The worst came at [{value_of(step.token) + more:.0f}]({step.token}), sadly." for more in (0, 1)
    ]
    subprocess.run(["pandoc", "-o", tmp_path / f"a.{to}"], input="\n\n".join(texts).encode(), check=True)
    report = memetics.verify(tmp_path / f"a.{to}")
    assert [check.wording for check in report.checks] == ["agrees"] * 6 + ["unread", "contradicts"], report
    assert report.checks[6].sentences[0].linked


def test_interval_ends_that_no_sentence_quotes_are_checked_but_not_printed():
    one = cited("edge@late", versus=small(pool="-edge"), replicates=3, decimals=2)
    [link] = re.findall(r"\[\d+ points\]\([^)]+\)", one.written("link"))
    report = memetics.verify_text(f"Without ambition it sank by {link}.")
    assert [check.ok for check in report.checks] == [True] * 3 and "interval" not in str(report)
    assert "Its direction and the words around it were not read" in str(report)
    assert "upper end" in str(memetics.verify_text(one.written("link")))
    forged = re.sub(r"(upper:edge@late=)[^&]+", r"\g<1>9.99", link)
    assert "was 999 points, but the upper end" in str(memetics.verify_text(f"It sank by {forged}."))
    assert wordings(f"It moved by [+{link[1:]}.") == ["contradicts"] * 3


def test_the_report_shows_an_unread_sentence_at_its_own_line(cli, tmp_path):
    one = cited("trust@7")
    text = f"{one.finding}[^a]\nTrust\nvanished.[^b]\n\n[^a]: {one.token}\n\n[^b]: {one.token}"
    (tmp_path / "essay.md").write_text(text, "utf-8")
    outcome = cli("verify", "essay.md")
    shown = (
        f"line 2: Sentence UNREAD.\n    The essay says: Trust vanished.\n    The token says: {one.finding}\n"
    )
    assert outcome.code == 0 and shown in outcome.out and "Verified" not in outcome.out
    assert "1 agrees, 0 contradict, 1 unread" in outcome.out
    strict = cli("verify", "essay.md", "--strict", "--json")
    assert (strict.code, strict.json["ok"]) == (1, False)
    assert strict.json["wording"] == {"agrees": 1, "contradicts": 0, "unread": 1}
    keys = ("status", "wording", "line", "sentence_line", "sentence", "in_sentence")
    assert [strict.json["checks"][1][key] for key in keys] == [
        "confirmed",
        "unread",
        7,
        2,
        "Trust vanished.",
        False,
    ]
    assert not memetics.verify_bytes("essay.md", text.encode(), strict=True)


def test_a_token_with_no_sentence_has_nothing_unread():
    token = cited("trust@7").token
    for report in (
        memetics.verify(token, strict=True),
        memetics.verify(small(), strict=True),
        memetics.verify_text(f"{token}\n\n{small().token}", strict=True),
    ):
        assert report.summary.startswith("Verified: ") and {check.wording for check in report.checks} == {
            None
        }
    assert wordings(f"Trust was 99% at step 7 ({small().token}).") == ["unread"]


def test_a_sentence_that_repeats_a_false_claim_never_agrees():
    one = cited("trust@7")
    text = one.written("apa").replace(f"{value_of(one.token):.2f}", "0.99")
    text = text.replace(f"was {value_of(one.token):.0%}", "was 99%")
    assert wordings(text) == ["contradicts"]
    assert wordings(one.written("apa").replace("seed=7", "seed=6")) == ["unread"]


def test_a_coarse_claim_shows_the_true_value():
    coarse, true = cited("trust@7", decimals=0), f"{small().steps['trust'][7]:.0%}"
    for report in (memetics.verify(coarse.token), memetics.verify_text(coarse.written())):
        assert report.ok and f"Trust was {true} at step 7" in str(report) and "too coarse" in str(report)
    assert wordings(coarse.written()) == ["unread"]
    assert wordings(f"Trust was {value_of(coarse.token):.0%} at step 7 ({coarse.token}).") == ["contradicts"]


def test_the_link_style_is_html_in_an_html_file(cli, folder, tmp_path):
    cli("cite", folder, "--claim", "trust@7", "--style", "link", "--to", "a.html")
    assert re.match(
        r'<p>Trust was <a href="memetics:[^"]+">\d+%</a>', (tmp_path / "a.html").read_text("utf-8")
    )
    assert cli("verify", "a.html", "--strict").code == 0


@pytest.fixture(scope="module")
def small_run():
    return memetics.run(seed=1, agents=20, steps=4, start="random")


@pytest.mark.parametrize("mark", ["*", "\\*", "†"])
@pytest.mark.parametrize("is_whole_reference", [False, True])
def test_a_claim_in_a_note_that_nothing_leads_to_is_never_verified(small_run, mark, is_whole_reference):
    reference = small_run.cite(claim="cooperation@2").partition("]: ")[2]
    note = reference if is_whole_reference else re.search(r'memetics:[^"]+', reference)[0]
    other = small_run.cite(claim="trust@3")
    report = verify_text(f"Cooperation was 999% at step 2.{mark}\n\n{other}\n\n{mark} {note}\n", "markdown")
    (check,) = (check for check in report.checks if "cooperation" in check.claim)
    assert check.wording == "unread" and "Verified" not in str(report)


def test_a_line_may_end_inside_the_tag_of_a_footnotes_mark(small_run):
    cited = [citation(small_run, claim) for claim in ("cooperation@2", "trust@3")]
    marks = (
        f'{each.finding}<a href="#fn{n}"\nclass="ref"><sup>{n}</sup></a>' for n, each in enumerate(cited, 1)
    )
    notes = (f'<li id="fn{n}">{each.token}</li>' for n, each in enumerate(cited, 1))
    report = verify_text("<p>{}</p>\n<ol>{}</ol>".format("\n".join(marks), "".join(notes)), "html")
    assert [(check.wording, check.sentence_line) for check in report.checks] == [("agrees", 1), ("agrees", 3)]


def test_a_citation_names_fields_societies_and_events_as_the_dashboard_does():
    run = small(rivalry_kin_b=0.3, names="Owls,0", events="3:rivalry_kin=0.2")
    one = citation(run, "trust_b@7")
    assert one.finding == f"Trust among group 0 was {run.steps['trust_b'][7]:.1%} at step 7."
    assert "rivalry with kin (group 0) at 0.3" in one.details
    assert "events (at step 3, rivalry with kin set to 0.2)" in one.details
    assert memetics.verify_text(one.written(), strict=True).ok


def test_the_wording_of_release_1_still_agrees():
    first = small(names="0,1", events="3:rivalry_kin=0.2")
    one = citation(first, "trust_b@7", versus=memetics.run(first, rivalry_stranger=0.1))
    value = value_of(one.token)
    old = (
        f"Trust among the 1 at step 7 was {abs(value):.2f} {'lower' if value < 0 else 'higher'} "
        "with rivalry_stranger 0.1 than with rivalry_stranger 0.9.[^a]\n\n"
        "Seed 7; changed from the defaults: steps 12, agents 24, names 0,1, start random and "
        "events (at step 3, rivalry_kin set to 0.2).[^a]\n\n"
        "The second side is the same but with rivalry_stranger 0.1.[^a]\n\n"
        f"[^a]: {one.token}"
    )
    assert memetics.verify_text(old).wording == {"agrees": 3, "contradicts": 0, "unread": 0}
