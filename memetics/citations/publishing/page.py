"""The page as text: one element that holds the essay with its style and scripts, and a document around it."""

import html
import re
from collections.abc import Iterable, Sequence

from bs4 import Tag

from memetics import __version__
from memetics.citations.evidence.interface import source_of
from memetics.citations.publishing.notes import ADDED
from memetics.citations.publishing.paragraphs import new_tag
from memetics.citations.verifying.report import AGREES, UNCHECKED, UNREAD, Verification
from memetics.core.phrases import counted, joined
from memetics.games.interface import Game
from memetics.viz.page.document import note_script, style

_ROOT = re.compile(rb'<div class="memetics-essay" id="memetics-[0-9a-f]{8}"')


def holds_page(data: bytes) -> bool:
    """Whether a published essay is anywhere in this."""
    return bool(_ROOT.search(data))


def is_page(data: bytes) -> bool:
    """Whether it is a page or a fragment, and nothing else."""
    is_whole = re.match(rb'<!doctype html>\s<html lang="[\w-]+" class="memetics-page">', data)
    return len(_ROOT.findall(data)) == 1 and bool(is_whole or _ROOT.match(data))


def root(page: str, language: str, parts: Iterable[Tag | str], is_fragment: bool) -> str:
    """The element that can be pasted into another page. Its parts are markup."""
    lines = [
        f'<div class="memetics-essay" id="{page}" lang="{html.escape(language)}">',
        f"<style>{style(is_fragment)}</style>",
        f"<script>{note_script()}</script>",
        *map(str, parts),
        "</div>",
    ]
    # A blog's editor would make a paragraph of a blank line.
    pieces = re.split(r"(<pre\b.*?</pre>)", "\n".join(lines), flags=re.DOTALL)
    return "".join(each if place % 2 else re.sub(r"\n\s+", "\n", each) for place, each in enumerate(pieces))


def notes_section(items: Sequence[Tag]) -> Tag | str:
    """The endnotes."""
    notes = new_tag("ol", *(each for item in items for each in ("\n", item)))
    heading = new_tag("h2", "Notes", class_=ADDED)
    return new_tag("section", heading, notes, class_="memetics-notes") if items else ""


def check_section(report: Verification, explanation: Sequence[str]) -> Tag:
    """What was found at publication, and the place of the reader's own check."""
    return new_tag(
        "section",
        new_tag("h2", "Checking the numbers"),
        new_tag("p", " ".join(what_was_checked(report))),
        new_tag("button", "Check these numbers", type="button", hidden=""),
        new_tag("p", role="status"),
        new_tag("ul"),
        *(new_tag("p", sentence) for sentence in explanation),
        class_=f"memetics-check {ADDED}",
        lang="en",
    )


def colophon(games: Iterable[Game]) -> Tag:
    """The software, and each game's source."""
    words = " ".join([f"Published with Memetics {__version__}.", *dict.fromkeys(map(source_of, games))])
    return new_tag("footer", new_tag("p", words), class_=f"memetics-colophon {ADDED}", lang="en")


def what_was_checked(report: Verification) -> list[str]:
    """Sentences for a reader. A claim that is cited twice counts once."""
    checks = {(check.token, check.claim): check for check in report.checks if check.is_listed}.values()
    claims = sum(check.ok and bool(check.claim) for check in checks)
    bare = sum(check.ok and not check.claim for check in checks)
    unchecked = sum(check.status == UNCHECKED for check in checks)
    agreeing, unread = report.wording[AGREES], report.wording[UNREAD]
    found = [f"confirmed {counted(claims, 'claim')}"] * bool(claims)
    found += [f"repeated {counted(bare, 'citation')} with no claim"] * bool(bare)
    sentences = {
        f"At publication, Memetics {joined(found)}.": found,
        f"{counted(unchecked, 'citation')} could not be checked, and the notes say why.": unchecked,
        f"{counted(agreeing, 'citing sentence')} agreed word for word.": agreeing,
        f"{counted(unread, 'citing sentence')} in the author’s own words went unread.": unread,
        "The rest of the essay was not checked.": True,
    }
    return [sentence for sentence, count in sentences.items() if count]
