import json
import shutil
import subprocess
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

import memetics
from memetics.citations.citing import citation
from memetics.records.citation_formats import STYLES

NAME = "<b>&}%$*_`[x](y)~\\"
FILES = {
    "markdown": "a.md",
    "link": "a.md",
    "html": "a.html",
    "apa": "a.txt",
    "bibtex": "a.bib",
    "csl": "a.json",
}


@pytest.fixture(scope="module")
def named():
    return memetics.run(seed=5, agents=40, steps=20, start="random", degree=4, names=(NAME, "Ünal"))


class Shown(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.text, self.tags = "", set()
        self.feed(page)

    def handle_data(self, data):
        self.text += data

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("claims", [(), ("cooperation_a@3", "guard/a@peak-step")])
def test_a_citation_says_what_was_run_and_verifies_as_it_stands(named, style, claims):
    text = memetics.cite(named, style, claims)
    for fact in (memetics.__version__, "How to Play Faspeel", "Seed 5", "agents 40", "memetics verify"):
        assert fact in text
    for report in (memetics.verify_bytes(FILES[style], text.encode()), memetics.verify_text(text)):
        assert report.ok and report.checked == max(len(claims), 1), report
        assert [check.in_sentence for check in report.checks] == ([True] * len(claims) or [None])
        # Plain text has no escapes, so a name that is markup is not read as it was written.
        assert report.summary.startswith("Verified: ") == (style != "apa"), report


def test_a_users_text_stays_text_in_every_style(named):
    cited = citation(named, "cooperation_a@3")
    rendered = (MarkdownIt().render(cited.written(style)) for style in ("markdown", "link"))
    for page in (*rendered, cited.written("html"), cited.linked_html()):
        assert Shown(page).text.count(NAME) == 2
        assert Shown(page).tags <= {"p", "em", "cite", "code", "a"}
    bibtex = cited.written("bibtex")
    assert r"\textless{}b\textgreater{}\&\textbraceright{}\%\$*\_" in bibtex
    assert bibtex.count("{") == bibtex.count("}")
    [item] = json.loads(cited.written("csl"))
    assert "<b>" not in item["note"] and NAME in item["note"].replace("\u2060", "")
    assert not item.keys() & {"author", "DOI", "URL"}


def test_bibtex_has_the_token_where_styles_print_it(named):
    cited = citation(named, "cooperation_a@3")
    [line] = [line for line in cited.written("bibtex").splitlines() if "digest" in line]
    assert line.startswith("  howpublished = ")
    assert memetics.verify_bytes("a.bib", line.encode()).ok
    as_in_1_0 = cited.written("bibtex").replace("},\n  note = {", ". ").replace("howpublished", "note")
    assert memetics.verify_bytes("a.bib", as_in_1_0.encode()).ok


@pytest.mark.skipif(not shutil.which("pandoc"), reason="needs pandoc")
def test_the_token_survives_pandocs_citeproc(named, tmp_path):
    file = tmp_path / "runs.bib"
    file.write_text(memetics.cite(named, "bibtex", "cooperation_a@3"), "utf-8")
    page = subprocess.run(["pandoc", file, "--citeproc", "--to", "html"], capture_output=True, check=True)
    report = memetics.verify_bytes("essay.html", page.stdout)
    assert report.ok and [check.in_sentence for check in report.checks] == [True]


def test_the_token_carries_the_value_that_the_sentence_gives(cli, run, folder):
    value = f"{run.steps['cooperation'][7]:.4f}"
    for source in (
        folder,
        run.id,
        run.id[:5],
        folder / "run.json",
        run.token,
        f"http://localhost:1/?{run.token[9:]}",
    ):
        cited = cli("cite", source, "--claim", "cooperation@7", "--decimals", 4, "--json").json
        assert cited["sentence"] == f"Cooperation (both reach ten) was {float(value):.2%} at step 7."
        assert cited["token"] == run.token.replace("&digest", f"&claim=cooperation@7={value}&digest")
    assert cli("cite", cited["token"], "--json").json["sentence"] == cited["sentence"]


def test_a_citation_of_the_card_game_names_its_variant():
    text = memetics.cite(memetics.run(game="fysigunkus", seed=1, agents=20, steps=1), "apa")
    assert "banked variant" in text and "concealed pair" in text


def test_a_duel_is_cited_exactly_or_as_played(cli):
    pair = ("edge/bluff/believe", "share/honest/believe")
    exact = cli("cite", "--duel", *pair, "--claim", "win_a", "--decimals", 6, "--json").json
    assert exact["claims"] == ["win_a=0.748349"]
    played = memetics.duel(*pair, 50, seed=2, slip=0.1)
    cited = citation(played, "lies")
    assert f"&rounds=50&seed=2&slip=0.1&claim=lies={played.lies:.2f}&" in cited.token
    assert memetics.verify(exact["token"]).ok and memetics.verify_text(cited.written()).ok
    assert memetics.verify(cited.token.replace("seed=2", "seed=3")).checks[0].differs == ("results",)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--style", "bibtext"], "Did you mean 'bibtex'"),
        (["--claim", "cooperation@99"], "ends at step 20"),
        (["--claim", "cooperation@3=0.123456"], "is wrong"),
        (["--claim", "lower:cooperation@3"], "needs two or more replicates"),
        (["--claim", "first:cooperation@3"], "this is none"),
        (["--cell", "mixing=0"], "does not apply"),
        (["--seed", "3"], "only with --duel"),
        (["--decimals", "40"], "from 0 to 12"),
        (["--replicates", "1000000"], "--allow-large"),
    ],
)
def test_bad_input_gets_one_message(cli, folder, arguments, message):
    outcome = cli("cite", folder, *arguments)
    assert outcome.code == 2 and message in outcome.err


def test_what_would_not_verify_is_not_cited(cli, run, folder):
    assert "results differ" in cli("cite", run.token.replace("seed=5", "seed=6")).err
    assert "no seed" in cli("cite", "memetics:v=1").err
    assert f"Did you mean '{run.id}'" in cli("cite", "x" + run.id[1:]).err
    with (folder / "steps.csv").open("a", encoding="utf-8") as file:
        file.write("\n")
    assert "changed after the run was saved" in cli("cite", folder).err


def test_the_softwares_own_citation_names_this_version(pytestconfig):
    text = (pytestconfig.rootpath / "CITATION.cff").read_text(encoding="utf-8")
    assert f"\nversion: {memetics.__version__}\n" in text
