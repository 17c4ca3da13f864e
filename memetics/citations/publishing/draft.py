"""An essay on its way to a page: first before its tokens are checked, and then with what they say."""

from collections import defaultdict
from copy import copy
from pathlib import Path
from typing import Any

from bs4 import Tag

from memetics.citations.essays.finding import Sighting
from memetics.citations.essays.passages import may_hold_token
from memetics.citations.publishing.cited import (
    CITED,
    Backings,
    drop_references,
    link_numbers,
    lone_tokens,
    mark_tokens,
)
from memetics.citations.publishing.cleaning import cleaned
from memetics.citations.publishing.footnotes import lift_footnotes
from memetics.citations.publishing.linking import Note, numbered_notes, settle_links
from memetics.citations.publishing.notes import footnote, is_one_run, live_figure, token_note, why_unchecked
from memetics.citations.publishing.page import check_section, colophon, notes_section, root
from memetics.citations.publishing.paragraphs import MARK, is_blank, new_tag
from memetics.citations.publishing.pictures import embed_pictures
from memetics.citations.publishing.repeats import Repeats, repeats_for
from memetics.citations.verifying.report import Check, Verification
from memetics.core.errors import InputError
from memetics.viz.page.document import document

MOST_FIGURES = 30


class Draft:
    """`page` is the id of the page's root, with which all its other ids start."""

    def __init__(self, name: str, markup: str, folder: Path | None, page: str, notices: list[str]) -> None:
        self._name, self._page, self._notices = name, page, notices
        self._body, self._title, self._language = cleaned(name, markup, notices)
        if is_blank(self._body):
            raise InputError(f"{name} has no text to publish.")
        embed_pictures(self._body, folder, notices)
        self._footnotes = lift_footnotes(self._body)
        for part in self._parts:
            mark_tokens(part)
        self._backings: Backings = {}
        self._notes: list[Note] = []
        self._repeats: Repeats | None = None

    def sightings(self) -> list[Sighting]:
        """The tokens that the page will show."""
        return [Sighting(str(link["data-token"]), 0, "") for link in self._cited_links()]

    def finish(self, backings: Backings, graph: Any, nodes: Any) -> None:
        """Tie the numbers to their claims, draw the figures and number the notes."""
        body, footnotes, self._backings = self._body, self._footnotes, backings
        drop_references(body, footnotes, backings)
        link_numbers(body, footnotes, backings)
        lone = [(block, token) for block, token in lone_tokens(body) if is_one_run(backings[token])]
        if len(lone) > MOST_FIGURES:
            raise InputError(
                f"{self._name} has {len(lone):,} tokens that stand alone, each of which would be a figure. "
                f"The limit is {MOST_FIGURES}."
            )
        for block, token in lone:
            if backing := backings[token]:
                block.replace_with(live_figure(token, backing))
        settle_links(self._parts, self._page, self._notices)
        self._notes = numbered_notes(body, footnotes, self._page)
        for link in self._cited_links():
            if not backings[str(link["data-token"])]:
                link["class"] = f"{CITED} memetics-unchecked"
        live, cited = [token for _, token in lone], [note.token for note in self._notes if note.token]
        unchecked = {token: why_unchecked(token) for token in cited if not backings[token]}
        self._repeats = repeats_for(cited, live, graph, nodes, unchecked) if cited or live else None

    @property
    def unrepeated(self) -> dict[str, str]:
        """For each token that was confirmed and that the page's own check leaves out, why."""
        why = self._repeats.unrepeated if self._repeats else {}
        return {token: words for token, words in why.items() if self._backings[token]}

    def written(self, report: Verification, untitled: str, is_fragment: bool) -> str:
        """The page, which gives the verdicts of this report."""
        checks: dict[str, list[Check]] = defaultdict(list)
        for check in report.checks:
            checks[check.token].append(check)
        repeats, why = self._repeats, self.unrepeated
        items = [
            token_note(note, self._backings[note.token], checks[note.token], why.get(note.token, ""))
            if note.token
            else footnote(note)
            for note in self._notes
        ]
        shown = (self._backings.get(token) for token in checks)
        parts = [
            f'<div class="memetics-text">\n{str(self._body).strip()}\n</div>',
            check_section(report, repeats.explanation) if repeats else "",
            notes_section(items),
            colophon(game for each in shown if each for game in each.evidence.each_game()),
            repeats.markup if repeats else "",
        ]
        text = root(self._page, self._language, parts, is_fragment)
        return f"{text}\n" if is_fragment else document(self._heading() or untitled, self._language, text)

    @property
    def _parts(self) -> list[Tag]:
        return [self._body, *self._footnotes.values()]

    def _cited_links(self) -> list[Tag]:
        return [link for part in self._parts for link in part(class_=CITED)]

    def _heading(self) -> str:
        heading = copy(self._body.h1) if self._body.h1 else new_tag("h1", self._title)
        for mark in heading(class_=MARK):
            mark.extract()
        words = " ".join(heading.get_text().split())
        return "" if may_hold_token(words) else words
