"""From passages to sightings: each token, its line, and the sentences that rest on it."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from memetics.citations.essays.passages import HIDDEN_LINE, REFERENCE, Passage, coded, lines_in
from memetics.citations.essays.scanning import scan, unescaped
from memetics.core.errors import InputError

MOST_TOKENS = 5_000

_TOKEN = "\x04"  # stands for a token while sentences are split
_MOST_REFERRERS = 20
_FEWEST_WORDS = 4  # with fewer, as in "Source: TOKEN", a sentence is a tag on the one before
_POINTER = re.compile(r"\b(?:check|verify|token)\b", re.IGNORECASE)  # so is "To check it, run TOKEN"

_CLOSERS = rf"[\"'”’»)\]*_`{HIDDEN_LINE}]"
_TAG = rf"\x01[0-9a-f]*+\x02|[(\[]`?{_TOKEN}`?[)\]]"  # after a full stop, these belong to what came before
_SENTENCE_END = re.compile(rf"[.!?…。]{_CLOSERS}*+(?:\s*+(?:{_TAG}){_CLOSERS}*+)*+\s+(?=[^\sa-z])")
_ABBREVIATION = re.compile(r"\b(?:e\.g|i\.e|cf|vs|ca|approx|al|figs?|no|pp?|dr|mrs?|ms|prof)$", re.IGNORECASE)
_ADDRESS = re.compile(r"https?://[^\s\x01\x04]*")


class Sighting(NamedTuple):
    """A token where it stands in an essay."""

    token: str  # it may be damaged
    line: int
    place: str  # "line 12", or in a Word file "paragraph 4"
    sentences: tuple[str, ...] = ()  # those that refer to its note, if it is in one, and then its own
    leading: int = 1  # how many of them stand in the main text


class _Sentence(NamedTuple):
    words: str
    note: str | None  # the coded label of the note that it is in
    before: "_Sentence | None"


def sightings(passages: Iterable[Passage]) -> list[Sighting]:
    """Every token in an essay's passages, in the order of their lines."""
    held: list[tuple[Sighting, _Sentence]] = []
    referrers: dict[str, list[_Sentence]] = defaultdict(list)
    latest: dict[str | None, _Sentence] = {}
    for passage in passages:
        text, tokens = _masked(passage)
        if len(held) + len(tokens) > MOST_TOKENS:
            raise InputError(f"An essay can have at most {MOST_TOKENS:,} tokens. Verify it in parts.")
        note = None if passage.note is None else coded(passage.note)
        ends = _sentence_ends(text)
        sentences = []
        for start, end in zip([0, *ends], [*ends, len(text)], strict=True):
            before = latest.get(note)
            sentence = _Sentence(_words(text[start:end]), note, before and before._replace(before=None))
            sentences.append(sentence)
            if sentence.words:
                latest[note] = sentence
            for label in REFERENCE.findall(text, start, end):
                referrers[label].append(sentence)
        held += [(sighting, sentences[bisect_right(ends, offset)]) for offset, sighting in tokens]
    found: dict[tuple[str, int, tuple[str, ...]], Sighting] = {}
    for sighting, sentence in sorted(held, key=lambda pair: pair[0].line):
        levels = _context(sentence, referrers)
        context = tuple(dict.fromkeys(words for level in levels for words in level))
        seen = sighting._replace(sentences=context, leading=len(next(filter(None, levels), [])))
        # A link whose words are its own target shows one token twice.
        found.setdefault((sighting.token, sighting.line, context[:1]), seen)
    return list(found.values())


def _masked(passage: Passage) -> tuple[str, list[tuple[int, Sighting]]]:
    """The text with one character for each token, and the tokens by the offset of that character."""
    text = unescaped(passage.text)
    prose, tokens = [], []
    line, done, length = passage.line, 0, 0
    for token, start, end in scan(text):
        line += lines_in(text[done:start])
        prose.append(text[done:start] + _TOKEN)
        length += len(prose[-1])
        tokens.append((length - 1, Sighting(token, line, passage.place or f"line {line}")))
        line, done = line + lines_in(text[max(start, done) : end]), end
    return "".join(prose) + text[done:], tokens


def _sentence_ends(text: str) -> list[int]:
    return [
        end.end()
        for end in _SENTENCE_END.finditer(text)
        if not _ABBREVIATION.search(text, max(end.start() - 7, 0), end.start())
    ]


def _words(text: str) -> str:
    text = REFERENCE.sub("", _ADDRESS.sub("", text)).replace(HIDDEN_LINE, "").replace(_TOKEN, "…")
    return " ".join(text.split()) if re.search(r"\w", text) else ""


def _context(sentence: _Sentence, referrers: dict[str, list[_Sentence]]) -> list[list[str]]:
    """A link may stand in a footnote, so references are followed outwards until they reach the main text."""
    levels = [[sentence]]
    seen: set[str] = set()
    while notes := dict.fromkeys(each.note for each in levels[0] if each.note and each.note not in seen):
        seen.update(notes)
        levels.insert(0, [each for note in notes for each in referrers.get(note, ())][:_MOST_REFERRERS])
        if len(levels) > _MOST_REFERRERS:
            break
    return [list(dict.fromkeys(filter(None, map(_with_tag_resolved, level)))) for level in levels]


def _with_tag_resolved(sentence: _Sentence) -> str:
    is_tag = len(sentence.words) < 100 and len(re.findall(r"\w+", sentence.words)) < _FEWEST_WORDS
    is_tag |= sentence.note is None and len(sentence.words) < 100 and bool(_POINTER.search(sentence.words))
    has_number = any(map(str.isdigit, sentence.words[:100]))
    return sentence.before.words if is_tag and not has_number and sentence.before else sentence.words
