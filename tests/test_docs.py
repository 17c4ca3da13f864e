"""The manual's examples run, its links lead somewhere, and its generated pages are current."""

import re
import runpy
from pathlib import Path

import pytest

from tests.manual import FENCE, examples, run_examples

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@pytest.mark.filterwarnings("ignore::memetics.Notice")
@pytest.mark.parametrize(
    "page",
    [
        pytest.param(
            page, id=page.name, marks=[pytest.mark.slow] * (page.stem in ("analysis", "publishing", "sweeps"))
        )
        for page in PAGES[1:]
        if examples(page)
    ],
)
def test_examples_run(page, cli):
    run_examples(page, cli)


def test_commands_mean_the_same_in_powershell():
    manual = "\n".join(page.read_text("utf-8") for page in PAGES)
    commands = re.findall(r"(?:^|`|\$ )(?:uv run )?(memetics [^`#\n]*)", manual, re.MULTILINE)
    assert len(commands) > len(PAGES)
    bare = [re.sub(r'"[^"$]*"|\\\|', "", command) for command in commands]
    assert [command for command in bare if re.search(r"[<>|&;$(){}]| @|\\$", command)] == []


def test_a_fine_and_a_rule_each_take_under_twenty_five_lines():
    fine, rule, *_ = (text for _, _, text in examples(ROOT / "docs" / "how-to" / "extending.md"))
    assert "agent_class=" in fine and "rule=" in rule
    assert max(len(fine.splitlines()), len(rule.splitlines())) < 25


def test_a_meme_and_a_game_each_take_under_forty_lines():
    lengths = [len(text.splitlines()) for _, _, text in examples(ROOT / "docs" / "how-to" / "own-games.md")]
    assert len(lengths) == 2 and max(lengths) < 40


def anchors(page):
    """Those of its headings, as GitHub spells them."""
    headings = re.findall(r"^#+ (.+)", FENCE.sub("", page.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    file, _, anchor = link.partition("#")
    target = page.parent / file if file else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_their_anchors_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", FENCE.sub("", page.read_text("utf-8")))
    links = {link for link in re.findall(r"\]\(([^)\s]+)", prose) if ":" not in link}
    assert links or page.name != "README.md"
    assert [link for link in links if not leads_somewhere(page, link)] == []


def test_the_readme_starts_with_three_short_pages_for_an_essayist():
    first = re.findall(r"\]\((docs/[^)#]+\.md)", PAGES[0].read_text("utf-8"))[:3]
    assert [Path(page).parent.name for page in first] == ["tutorial", "how-to", "how-to"]
    assert max(len((ROOT / page).read_text("utf-8").split()) for page in first) < 900


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if page.relative_to(ROOT).as_posix() not in readme] == []


def test_generated_pages_are_current():
    for name, text in runpy.run_path(str(ROOT / "docs" / "generate.py"))["pages"]().items():
        assert (ROOT / "docs" / name).read_text("utf-8") == text, "Run docs/generate.py."
