"""What `verify` found, as plain data and in words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from itertools import groupby
from typing import Any

from memetics.core.phrases import counted, joined
from memetics.records.wording import printable

CONFIRMED, FAILED, UNCHECKED = "confirmed", "failed", "unchecked"
AGREES, CONTRADICTS, UNREAD = "agrees", "contradicts", "unread"

_VERDICTS = {CONFIRMED: "Confirmed", FAILED: "NOT CONFIRMED", UNCHECKED: "CANNOT BE CHECKED"}
_WORST_FIRST = (CONTRADICTS, UNREAD, AGREES)


@dataclass(frozen=True)
class Reading:
    """The verdict on one sentence that rests on a token."""

    wording: str  # "agrees", "contradicts" or "unread"
    text: str  # the author's words, so show them only as text
    line: int
    place: str
    linked: tuple[str, ...] = ()  # the numbers in it that are links to the token, and are right


def worst(readings: Iterable[Reading]) -> Reading:
    """The first with the worst verdict."""
    return min(readings, key=lambda reading: _WORST_FIRST.index(reading.wording))


@dataclass(frozen=True)
class Check:
    """The verdict on one claim, on a token that has none, or on a record."""

    status: str  # "confirmed", "failed" or "unchecked"
    message: str  # in plain words. It may quote the essay, so show it only as text.
    token: str = ""
    line: int | None = None  # of the token. In a Word file, the number of the paragraph.
    place: str = ""  # "line 12", "paragraph 4", or the name of a record's file
    claim: str | None = None  # "cooperation@160=0.34"
    actual: float | None = None  # the value that running it again gave
    in_sentence: bool | None = None  # whether the number is anywhere in its sentence; None if it has none
    note: str = ""  # more about the claim or its sentence
    differs: tuple[str, ...] = ()  # of "results", "graph", "library version", "files", "claim", "sentence"
    wording: str | None = None  # "agrees", "contradicts" or "unread"; None if no sentence rests on the token
    sentence: str = ""  # the author's, of which `wording` speaks
    sentence_line: int | None = None
    sentences: tuple[Reading, ...] = field(default=(), repr=False)  # all on it. `sentence` is the worst.
    token_says: str = field(default="", repr=False)  # in the product's words, if the token is right
    is_listed: bool = field(default=True, repr=False)  # not so a right interval's end that no sentence quotes

    @property
    def ok(self) -> bool:
        return self.status == CONFIRMED

    @property
    def verdict(self) -> str:
        """The status in words."""
        return _VERDICTS[self.status]

    @property
    def outcome(self) -> str:
        """The status, or "unread" for a confirmed token whose sentence is."""
        return UNREAD if self.ok and self.wording == UNREAD else self.status

    @property
    def shown(self) -> list[Reading]:
        """The sentences that someone must read beside what the token says, the worst first."""
        if not self._is_about_sentence:
            return []
        doubtful = (reading for reading in self.sentences if reading.wording != AGREES and reading.text)
        return sorted(doubtful, key=lambda reading: reading.wording != self.wording)

    @property
    def heading(self) -> str:
        """Both verdicts in words."""
        if self.outcome != UNREAD:
            return self.verdict
        is_linked = self.shown and all(reading.linked for reading in self.shown)
        return "Number confirmed, words UNREAD" if is_linked else "Sentence UNREAD"

    @property
    def where(self) -> str:
        """The place to look at: the sentence's, unless it has none or the token itself is at fault."""
        return worst(self.sentences).place if self._is_about_sentence else self.place

    @property
    def _is_about_sentence(self) -> bool:
        return bool(self.sentences) and (self.ok or self.differs == ("sentence",))

    @property
    def sayings(self) -> list[tuple[str, str]]:
        """Who says what: each sentence that is shown, and then the token."""
        essay = [
            (f"And at {reading.place}" if number else "The essay says", reading.text)
            for number, reading in enumerate(self.shown)
        ]
        return [*essay, ("The token says", self.token_says)] if essay else []

    def __str__(self) -> str:
        first = f"{self.where + ': ' if self.where else ''}{self.heading}."
        more = [f"{who}: {what}" for who, what in self.sayings] + [f"Note: {self.note}"] * bool(self.note)
        return "\n    ".join(map(printable, [first if self.shown else f"{first} {self.message}", *more]))


@dataclass(frozen=True)
class Verification:
    """Every check, in the order of the essay. It is true if there is at least one, and all are confirmed.

    If it is `strict`, no sentence may be unread either.
    """

    checks: tuple[Check, ...]
    runs: int = 0  # how many were made again
    nothing_found: str = ""  # what to say if there are no checks
    scope: str = ""  # what was left unchecked
    strict: bool = False

    @property
    def ok(self) -> bool:
        is_confirmed = bool(self.checks) and all(check.ok for check in self.checks)
        return is_confirmed and not (self.strict and self.wording[UNREAD])

    @property
    def outcome(self) -> str:
        """One of "confirmed", "failed", or "unread" if it passes with sentences that were not read."""
        return FAILED if not self.ok else UNREAD if self.wording[UNREAD] else CONFIRMED

    @property
    def checked(self) -> int:
        """How many checks reached a verdict, either way."""
        return sum(check.status != UNCHECKED for check in self.checks)

    @property
    def wording(self) -> dict[str, int]:
        """How many sentences have each verdict. One with several tokens has the worst of theirs."""
        sentences: dict[tuple[str, str], Reading] = {}
        for reading in (reading for check in self.checks for reading in check.sentences):
            key = (reading.place, reading.text)
            sentences[key] = worst([sentences.get(key, reading), reading])
        count = Counter(reading.wording for reading in sentences.values())
        return {wording: count[wording] for wording in (AGREES, CONTRADICTS, UNREAD)}

    @property
    def listed(self) -> list[Check]:
        """The checks for people to read, in order. A token's claims share one entry beside a sentence."""
        entries = []
        listed = (check for check in self.checks if check.is_listed)
        for (_, shown), group in groupby(listed, key=lambda check: (check.token, check.shown)):
            checks = list(group)
            notes = " ".join(dict.fromkeys(check.note for check in checks if check.note))
            says = " ".join(check.token_says for check in checks)
            entries += [replace(checks[0], token_says=says, note=notes)] if shown else checks
        if not any(check.sentences for check in entries):
            return entries
        return sorted(
            entries, key=lambda check: (check._is_about_sentence and check.sentence_line) or check.line or 0
        )

    @property
    def summary(self) -> str:
        """The outcome in a sentence or two."""
        if not self.checks:
            return printable(self.nothing_found)
        count, wording = Counter(check.status for check in self.checks if check.is_listed), self.wording
        parts = [f"{count[status]:,} {words.lower()}" for status, words in _VERDICTS.items() if count[status]]
        made = f", after making {counted(self.runs, 'run')} again" if self.runs else ""
        opening = {CONFIRMED: "Verified", FAILED: "Not verified"}.get(
            self.outcome, f"Tokens confirmed, but {counted(wording[UNREAD], 'sentence')} unread"
        )
        said = [f"{opening}: {joined(parts)}{made}."]
        if any(wording.values()):
            agree, contradict = (
                f"{wording[verb]:,} {verb if wording[verb] == 1 else verb[:-1]}"
                for verb in (AGREES, CONTRADICTS)
            )
            said.append(f"Sentences: {agree}, {contradict}, {wording[UNREAD]:,} unread.")
        if wording[UNREAD]:
            said.append(
                "A strict check lets none be unread."
                if self.strict
                else "Read each unread one beside what its token says."
            )
        return " ".join([*said, self.scope]).strip()

    def as_dict(self) -> dict[str, Any]:
        """What `memetics verify --json` prints."""
        checks = [{"ok": check.ok, **asdict(check)} for check in self.checks]
        return {
            "ok": self.ok,
            "checked": self.checked,
            "runs": self.runs,
            "wording": self.wording,
            "strict": self.strict,
            "summary": self.summary,
            "checks": checks,
        }

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        return "\n".join([*map(str, self.listed), self.summary])

    __repr__ = __str__
