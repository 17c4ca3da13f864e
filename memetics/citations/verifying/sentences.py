"""The verdict on an essay's wording: whether each sentence says what its tokens say.

It agrees only if the grammar accounts for every word. It contradicts only if that same reading, or a number
that is a link, is surely wrong. Any other sentence is unread, and nothing is guessed about it.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from memetics.citations.essays.finding import Sighting
from memetics.citations.essays.passages import Passage
from memetics.citations.essays.prose import is_pointer, numbers_in
from memetics.citations.essays.rule_sentences import GIVES_RULE, gives_rule
from memetics.citations.essays.splitting import Sentence, Span, split
from memetics.citations.evidence.interface import Evidence, Results
from memetics.citations.grammar import Slip, Statement, Value, spelt
from memetics.citations.verifying.meme_rules import rule_slips
from memetics.citations.verifying.reading import LinkedNumber, read_link, read_sentence
from memetics.citations.verifying.report import AGREES, CONTRADICTS, FAILED, UNREAD, Check, Reading, worst
from memetics.core.phrases import joined
from memetics.games.interface import Game
from memetics.records.citation_formats import HOW_TO_CHECK
from memetics.records.numbers import decimals_of, in_hundredths, write_number
from memetics.records.wording import shortened

_MOST_CLAIMS = 100  # of a sentence that is read
_LONGEST = 20_000  # characters of one
_LONGEST_QUOTE = 1000
_MOST_RULES = 100  # sentences that give one, beside one token
_MOST_RULE_TEXT = 100_000  # characters of such sentences that are compared, in one essay
_VERSION = re.compile(r"\bMemetics[*_]* [0-9][\w.+]*\w|Computer simulation")
_IN_DOUBT = "It is quoted, struck through or hidden, follows a colon, or holds something other than text."
_STRAY = "No sentence was found that rests on this token. If it is in a note, mark that with a number."


@dataclass(frozen=True)
class Backing:
    """What a token that repeated has to say."""

    evidence: Evidence
    results: Results
    written: dict[str, str]  # its claims' values, by question

    @cached_property
    def values(self) -> dict[str, Value]:
        return {
            question: self.evidence.value(question, text, self.results)
            for question, text in self.written.items()
        }

    @cached_property
    def ends(self) -> set[str]:
        """The questions that only give the interval of another of its claims."""
        return {end for question in self.written for end in self.evidence.companions(question)}

    @cached_property
    def details(self) -> set[tuple[str, ...]]:
        """The sentences of its citation's reference."""
        passages = (Passage(self.evidence.details(by_key, self.written), 1) for by_key in (False, True))
        return {spelt(sentence.words) for passage in passages for _, sentence in split(passage)}

    @cached_property
    def finding(self) -> str:
        """Its claims as one sentence, with the true value in place of one that is too coarse."""
        evidence = self.evidence
        written = {
            question: write_number(value.actual, evidence.decimals(question))
            if value.is_coarse
            else value.written
            for question, value in self.values.items()
        }
        return evidence.finding(written, self.results) if written else ""

    def is_own_finding(self, sentence: Sentence) -> bool:
        """Whether it is the finding in a published page's note, word for word."""
        if not sentence.is_added or sentence.is_in_doubt or len(sentence.text) > _LONGEST:
            return False
        return any(spelt(sentence.words) == spelt(own.words) for _, own in split(Passage(self.finding, 1)))

    @property
    def keys(self) -> list[str]:
        """Its claims, in a form that is the same in any token."""
        return [f"{self.results.digest} {question}" for question in self.written]

    def rule_sentences(self, sighting: Sighting) -> list[Sentence]:
        """Those that give a meme's rule in its token's note, or in a paragraph that names its run."""
        title = self.evidence.title(self.results.digest)
        found = (
            sentence
            for block in sighting.blocks
            if block.is_note or _is_reference_to(title, block.sentences[:_MOST_RULES])
            for sentence in block.rules
        )
        return list(islice(found, _MOST_RULES))

    def is_reference(self, sentence: Sentence) -> bool:
        """Whether it is part of the citation's own reference, which states no claim."""
        is_short = len(sentence.text) < _LONGEST
        return is_short and (self.is_named_by(sentence) or spelt(sentence.words) in self.details)

    def is_named_by(self, sentence: Sentence) -> bool:
        """Whether it is only a label, such as "Memetics 1.0.0, Faspeel run 3f9a1c2e7b4d: TOKEN"."""
        words = spelt(_VERSION.sub("", sentence.text))
        title = spelt(self.evidence.title(self.results.digest))
        return is_pointer(" ".join(words[len(title) :] if words[: len(title)] == title else words))


class _Verdict(NamedTuple):
    """On one sentence, for one token."""

    wording: str
    wrong: tuple[Slip, ...] = ()
    links: tuple[LinkedNumber, ...] = ()  # those that are right
    note: str = ""


class Wording:
    """Reads the sentences of one essay. A token that did not repeat has no backing."""

    def __init__(self, cited: Iterable[tuple[Sighting, Backing | None]]) -> None:
        self._backings: dict[Sentence, list[Backing | None]] = defaultdict(list)
        self._read: dict[tuple[Sentence, str], dict[str, tuple[Slip, ...]] | None] = {}
        self._stated_somewhere: set[str] = set()  # the claims that some sentence rests on, with their digests
        self._games: dict[Sentence, dict[Game, None]] = defaultdict(dict)  # of the tokens beside a rule
        self._rules: dict[tuple[str, tuple[Game, ...]], tuple[Slip, ...] | None] = {}
        self._rule_text = 0
        for sighting, backing in cited:
            if backing:
                for sentence in (*backing.rule_sentences(sighting), *filter(gives_rule, sighting.sentences)):
                    self._games[sentence] |= dict.fromkeys(backing.evidence.games)
            if backing and not all(map(backing.is_reference, sighting.sentences)):
                self._stated_somewhere.update(backing.keys)
            for sentence in sighting.sentences:
                self._backings[sentence].append(backing)

    def judged(self, checks: Iterable[Check], sighting: Sighting, backing: Backing | None) -> Iterator[Check]:
        """A token's checks, each with the verdict on its sentences. The worst of them counts."""
        verdicts = {
            sentence: self._verdict(sentence, links, backing)
            for sentence, links in sighting.sentences.items()
            if not (backing and len(sentence.text) < _LONGEST and backing.is_named_by(sentence))
        }
        for sentence in backing.rule_sentences(sighting) if backing else ():
            if backing and sentence not in verdicts and (verdict := self._on_rules(sentence, backing)):
                verdicts[sentence] = verdict
        for check in checks:
            is_stated = bool(verdicts) if backing is None else self._stated_somewhere.issuperset(backing.keys)
            if check.claim and sighting.is_among_text and not is_stated:
                reading = Reading(UNREAD, "", sighting.line, sighting.place)
                note = f"{check.note} {_STRAY}".strip()
                yield replace(check, wording=UNREAD, sentences=(reading,), in_sentence=False, note=note)
            elif verdicts:
                yield _with_verdicts(check, verdicts, backing)
            else:
                yield check

    def _verdict(self, sentence: Sentence, spans: Sequence[Span], backing: Backing | None) -> _Verdict:
        if backing is None or len(sentence.text) > _LONGEST:
            return _Verdict(UNREAD)
        on_rules = self._on_rules(sentence, backing) if sentence in self._games else None
        if on_rules and on_rules.wording != UNREAD:
            return on_rules
        stated = self._stated(sentence, sentence.text)
        for start, end in spans if stated is None else ():
            if re.fullmatch(r"[0-9]{1,3}\.?", sentence.text[start:]):  # a last link may be a note's number
                stated = self._stated(sentence, sentence.text[:start])
                spans = [span for span in spans if stated is None or span != (start, end)]
        links = [link for span in spans if (link := read_link(sentence.text, span, backing.values))]
        slips = [slip for link in links for slip in link.slips]
        own = (each for question, each in (stated or {}).items() if question in backing.written)
        slips = [*(slip for each in own for slip in each), *slips]
        right = tuple(link for link in links if not link.slips)
        if wrong := {slip.said: slip for slip in reversed(slips) if slip.is_wrong}:
            return _Verdict(CONTRADICTS, tuple(reversed(wrong.values())))
        if slips:
            return _Verdict(
                UNREAD, note=f"{slips[0].said} was not checked: it is not exactly the claim, or is too rough."
            )
        if sentence.is_in_doubt:
            return _Verdict(UNREAD, links=right, note=_IN_DOUBT)
        is_right = not any(stated.values()) if stated else spelt(sentence.words) in backing.details
        return _Verdict(AGREES if is_right else UNREAD, links=right)

    def _on_rules(self, sentence: Sentence, backing: Backing) -> _Verdict | None:
        """None for settings whose rules are right, since the rest of that sentence is not read."""
        if sentence.is_in_doubt or len(sentence.text) > _LONGEST:
            return _Verdict(UNREAD, note=_IN_DOUBT * sentence.is_in_doubt)
        slips: tuple[Slip, ...] | None = ()
        if spelt(sentence.words) not in backing.details:
            if (key := (sentence.words, tuple(self._games[sentence]))) not in self._rules:
                self._rule_text += len(sentence.words)
                self._rules[key] = rule_slips(*key) if self._rule_text <= _MOST_RULE_TEXT else None
            slips = self._rules[key]
        if slips is None:
            return _Verdict(UNREAD)
        if slips:
            return _Verdict(CONTRADICTS, slips)
        return _Verdict(AGREES) if GIVES_RULE.search(sentence.text.replace("*", "")) else None

    def _stated(self, sentence: Sentence, text: str) -> dict[str, tuple[Slip, ...]] | None:
        if (sentence, text) not in self._read:
            statements = {} if sentence.is_in_doubt else _statements(self._backings[sentence])
            self._read[sentence, text] = read_sentence(text, statements)
        return self._read[sentence, text]


def _is_reference_to(title: str, paragraph: Sequence[Sentence]) -> bool:
    """Whether it has this title, or is the `note` of a BibTeX or CSL entry, which has none."""
    if any(title in each.text for each in paragraph):
        return True
    return paragraph[-1].text.startswith(HOW_TO_CHECK) and not any(
        "Memetics" in each.text for each in paragraph
    )


def _statements(backings: Sequence[Backing | None]) -> dict[str, Statement]:
    """None unless a sentence's tokens all name the same runs, since no clause says which run it is about."""
    first = backings[0]
    if first is None or any(each is None or each.evidence is not first.evidence for each in backings):
        return {}
    written = {question: value for each in backings if each for question, value in each.written.items()}
    if len(written) > _MOST_CLAIMS:
        return {}
    return {question: first.evidence.statement(question, written, first.results) for question in written}


def _with_verdicts(check: Check, verdicts: dict[Sentence, _Verdict], backing: Backing | None) -> Check:
    readings = tuple(
        Reading(
            each.wording,
            shortened(sentence.words, _LONGEST_QUOTE),
            sentence.line,
            sentence.place,
            tuple(link.said for link in each.links),
        )
        for sentence, each in verdicts.items()
    )
    reading = worst(readings)
    verdict = list(verdicts.values())[readings.index(reading)]
    question, _, written = (check.claim or "").partition("=")
    notes = [check.note, verdict.note]
    check = replace(
        check, wording=reading.wording, sentence=reading.text, sentence_line=reading.line, sentences=readings
    )
    if backing and question in backing.values:
        value = backing.values[question]
        link = next((link for link in verdict.links if link.question == question), None)
        is_given = bool(link) or any(_gives(sentence, value) for sentence in verdicts)
        is_quoted = any(_gives(sentence, value, exactly=True) for sentence in verdicts)
        is_end = question in backing.ends
        check = replace(check, in_sentence=is_given, is_listed=is_quoted or not (is_end and check.ok))
        if link and reading.wording == UNREAD:
            notes.append(
                f"The linked number {link.said} is right. "
                f"{'Its direction and the' if link.is_size else 'The'} words around it were not read."
            )
        elif not is_given and check.is_listed and reading.wording != CONTRADICTS:
            is_share = value.is_share and decimals_of(written) > 1
            other = (
                f" (or {in_hundredths(written.removeprefix('-'), value.is_difference)})" if is_share else ""
            )
            notes.append(f"The number {written}{other} is not in its sentence.")
    check = replace(check, note=" ".join(filter(None, notes)))
    if reading.wording != CONTRADICTS or not check.ok:
        return check
    slips = joined([f"{slip.said} in place of {slip.meant}" for slip in verdict.wrong[:3]])
    fault = f"The token is right, but its sentence says {slips}."
    message, note = f"{fault} {check.message}", f"{fault} {check.note}".strip()
    return replace(check, status=FAILED, message=message, note=note, differs=("sentence",))


def _gives(sentence: Sentence, value: Value, exactly: bool = False) -> bool:
    """Whether the number is anywhere in a sentence, which says nothing of what the sentence makes of it."""
    sizes = (value, value.opposite()) if value.is_difference else (value,)
    return any(
        (not each.slips(number.said, number.value) if exactly else number.gives(each.written, each.actual))
        and not (number.is_step and value.is_share)
        for number in numbers_in(sentence.text[:_LONGEST])
        for each in sizes
    )
