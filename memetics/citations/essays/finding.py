"""From passages to sightings: each token, its line, and the sentences that rest on it."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import NamedTuple

from memetics.citations.essays.notes import with_notes_tied
from memetics.citations.essays.passages import HIDDEN_LINE, LINK, LINK_END, TOKEN, Passage, lines_in
from memetics.citations.essays.prose import is_pointer, numbers_in
from memetics.citations.essays.rule_sentences import gives_rule
from memetics.citations.essays.scanning import scan, unescaped
from memetics.citations.essays.splitting import Sentence, Span, doubts_after, split
from memetics.core.errors import InputError

MOST_TOKENS = 5_000
MOST_REFERENCES = 50_000  # from a sentence to a token

_MARK = re.compile(rf"[{LINK}{LINK_END}]|\x01([0-9a-f]*)\x02")
_LONE_TOKEN = re.compile(rf"[`<]?{TOKEN}[`>]?|\x01[0-9a-f]*\x02")  # on a page it is a mark


class Block(NamedTuple):
    """A note, or a paragraph of the main text."""

    is_note: bool
    sentences: list[Sentence]
    rules: list[Sentence]  # those of them that give a meme's rule


class Sighting(NamedTuple):
    """A token where it stands in an essay."""

    token: str  # it may be damaged
    line: int
    place: str  # "line 12", or in a Word file "paragraph 4"
    # Those that refer to its note and then its own, each with the words in it that are a link to the token.
    sentences: Mapping[Sentence, tuple[Span, ...]] = MappingProxyType({})
    is_among_text: bool = False  # its essay has sentences, whether or not any is found to rest on it
    # Those that give a rule, of its notes, the paragraphs that rest on it and the paragraph after each.
    blocks: tuple[Block, ...] = ()


class _Essay:
    def __init__(self) -> None:
        self.held: list[tuple[Sighting, Sentence]] = []
        self.before: dict[Sentence, Sentence] = {}  # for each that only points: the last that says something
        self.latest: dict[str | None, Sentence] = {}  # by note
        self.lone: set[Sentence] = set()  # the paragraphs that are nothing but a token
        self._referrers: dict[str, dict[Sentence, None]] = defaultdict(dict)
        self._doubts: dict[str | None, int] = defaultdict(int)
        self._references = 0
        self._is_led: dict[str | None, bool] = defaultdict(bool)  # by note: a colon governs what follows
        self._was_item = False
        self._notes: dict[str, Block] = {}
        self._paragraphs: list[Block] = []
        self._paragraph_of: dict[Sentence, int] = {}

    def read(self, passage: Passage) -> None:
        text, tokens = _masked(passage)
        if len(self.held) + len(tokens) > MOST_TOKENS:
            raise InputError(f"An essay can have at most {MOST_TOKENS:,} tokens. Verify it in parts.")
        is_item = passage.item is not None
        is_led = self._is_led[passage.note] and (is_item or not self._was_item)
        parts = split(passage._replace(text=text), self._doubts[passage.note], is_led)
        ends, sentences = zip(*parts, strict=True)
        self._add_to_block(sentences)
        whole = " ".join(sentence.text for sentence in sentences) or text
        if passage.note is None and not is_item and _LONE_TOKEN.fullmatch(whole):
            self.lone.add(sentences[0])
        if sentences[0].text and not passage.is_target:
            leads = sentences[-1].text.rstrip("*_").endswith(":") and _says_something(sentences[-1])
            self._is_led[passage.note] = leads or (is_led and is_item)
            self._was_item = is_item and not leads if passage.note is None else self._was_item
        self._doubts[passage.note] = doubts_after(text, self._doubts[passage.note])
        for sentence in sentences:
            if _says_something(sentence):
                self.latest[sentence.note] = sentence
            elif sentence.note in self.latest:
                self.before[sentence] = self.latest[sentence.note]
        opened = None
        for mark in _MARK.finditer(text):
            if mark[1] is None:
                opened = mark.start() if mark[0] == LINK else None
                continue
            first, last = (bisect_right(ends, at) for at in (opened or 0, mark.start()))
            covered = sentences[last if opened is None else first : last + 1]  # a link may hold several
            self._referrers[mark[1]].update(dict.fromkeys(covered))
            opened = None
        self.held += [(sighting, sentences[bisect_right(ends, offset)]) for offset, sighting in tokens]

    def _add_to_block(self, sentences: tuple[Sentence, ...]) -> None:
        if (note := sentences[0].note) is not None:
            block = self._notes.setdefault(note, Block(True, [], []))
        else:
            self._paragraph_of |= dict.fromkeys(sentences, len(self._paragraphs))
            self._paragraphs += [block := Block(False, [], [])] * bool(sentences[0].text)
        block.sentences.extend(sentences)
        block.rules.extend(filter(gives_rule, sentences))

    def blocks_near(self, levels: list[list[Sentence]]) -> tuple[Block, ...]:
        """Where a reference to a token may give a meme's rule."""
        sentences = [sentence for level in levels for sentence in level]
        notes = dict.fromkeys(each.note for each in sentences if each.note is not None)
        places = {self._paragraph_of[each] + on for each in sentences if each.note is None for on in (0, 1)}
        paragraphs = (self._paragraphs[place] for place in sorted(places) if place < len(self._paragraphs))
        return tuple(block for block in (*map(self._notes.__getitem__, notes), *paragraphs) if block.rules)

    def levels(self, sentence: Sentence) -> list[list[Sentence]]:
        """A link may stand in a footnote, so references are followed outwards, as far as the main text."""
        levels = [[sentence]]
        seen: set[str] = set()
        while notes := dict.fromkeys(each.note for each in levels[-1] if each.note and each.note not in seen):
            seen.update(notes)
            levels.append([each for note in notes for each in self._referrers.get(note, ())])
            self._references += len(levels[-1])
            if self._references > MOST_REFERENCES:
                raise InputError(
                    f"An essay can refer to its tokens at most {MOST_REFERENCES:,} times. Verify it in parts."
                )
        return [level for level in reversed(levels) if level]


def sightings(passages: Iterable[Passage]) -> list[Sighting]:
    """Every token in an essay's passages, in the order of their lines."""
    essay = _Essay()
    for passage in with_notes_tied(passages):
        essay.read(passage)
    held = [(seen, essay.levels(own)) for seen, own in sorted(essay.held, key=lambda pair: pair[0].line)]
    cited = {sentence for _, levels in held for level in levels for sentence in level}
    found: dict[tuple[str, int, Sentence | None], Sighting] = {}
    for sighting, levels in held:
        note = levels[-1][0].note or ""
        sentences: dict[Sentence, tuple[Span, ...]] = {}
        for level in levels:
            for sentence in level:
                if _says_something(sentence):
                    sentences[sentence] = tuple(sentence.links.get(note, ()))
                elif level is levels[0] or sentence.note is None:  # as in "Source: TOKEN"
                    before = essay.before.get(sentence)
                    is_figure = sentence in essay.lone and "claim" not in sighting.token
                    if before and before not in cited and (not is_figure or _gives_a_share(before)):
                        sentences[before] = ()
        # A link whose words are its own target shows one token twice.
        key = (sighting.token, sighting.line, next(iter(sentences), None))
        for sentence, links in found[key].sentences.items() if key in found else ():
            sentences[sentence] = links + sentences.get(sentence, ())
        found[key] = sighting._replace(
            sentences=sentences, is_among_text=None in essay.latest, blocks=essay.blocks_near(levels)
        )
    return list(found.values())


def _says_something(sentence: Sentence) -> bool:
    return sentence.is_prose and not is_pointer(sentence.text)


def _gives_a_share(sentence: Sentence) -> bool:
    """A reader would take the token after such a sentence for its evidence."""
    return not all(number.is_whole for number in numbers_in(sentence.text))


def _masked(passage: Passage) -> tuple[str, list[tuple[int, Sighting]]]:
    """The text with one character for each token, and the tokens by the offset of that character."""
    text = unescaped(passage.text)
    prose, tokens = [], []
    line, done, length = passage.line, 0, 0
    for token, start, end in scan(text):
        line += lines_in(text[done:start])
        tokens.append(
            (length + len(text[done:start]), Sighting(token, line, passage.place or f"line {line}"))
        )
        wraps = lines_in(text[max(start, done) : end])
        prose.append(text[done:start] + TOKEN + HIDDEN_LINE * wraps)
        line, done, length = line + wraps, end, length + len(prose[-1])
    return "".join(prose) + text[done:], tokens
