"""What `verify` found, as plain data and in words."""

from __future__ import annotations

from collections import Counter
from dataclasses import asdict, dataclass
from typing import Any

from memetics.core.phrases import counted, joined
from memetics.records.wording import printable

CONFIRMED, FAILED, UNCHECKED = "confirmed", "failed", "unchecked"

_VERDICTS = {CONFIRMED: "Confirmed", FAILED: "NOT CONFIRMED", UNCHECKED: "CANNOT BE CHECKED"}


@dataclass(frozen=True)
class Check:
    """The verdict on one claim, on a token that has none, or on a record."""

    status: str  # "confirmed", "failed" or "unchecked"
    message: str  # in plain words. It may quote the essay, so show it only as text.
    token: str = ""
    line: int | None = None  # in a Word file, the number of the paragraph
    place: str = ""  # "line 12", "paragraph 4", or the name of a record's file
    claim: str | None = None  # "cooperation@160=0.34"
    actual: float | None = None  # the value that running it again gave
    in_sentence: bool | None = None  # whether the essay's sentence gives the number; None outside an essay
    note: str = ""  # what the sentence lacks, or says beyond its tokens
    differs: tuple[str, ...] = ()  # of "results", "graph", "library version", "files", "claim", "sentence"

    @property
    def ok(self) -> bool:
        return self.status == CONFIRMED

    @property
    def verdict(self) -> str:
        """The status in words."""
        return _VERDICTS[self.status]

    def __str__(self) -> str:
        words = printable(f"{self.place + ': ' if self.place else ''}{self.verdict}. {self.message}")
        return words + (f"\n    Note: {printable(self.note)}" if self.note else "")


@dataclass(frozen=True)
class Verification:
    """Every check, in the order of the essay. It is true if there is at least one, and all are confirmed."""

    checks: tuple[Check, ...]
    runs: int = 0  # how many were made again
    nothing_found: str = ""  # what to say if there are no checks
    scope: str = ""  # what was left unchecked

    @property
    def ok(self) -> bool:
        return bool(self.checks) and all(check.ok for check in self.checks)

    @property
    def checked(self) -> int:
        """How many checks reached a verdict, either way."""
        return sum(check.status != UNCHECKED for check in self.checks)

    @property
    def summary(self) -> str:
        """The outcome in a sentence or two."""
        if not self.checks:
            return printable(self.nothing_found)
        count = Counter(check.status for check in self.checks)
        parts = [f"{count[status]:,} {words.lower()}" for status, words in _VERDICTS.items() if count[status]]
        made = f", after making {counted(self.runs, 'run')} again" if self.runs else ""
        lacking = sum(check.ok and check.in_sentence is False for check in self.checks)
        notes = f" For {counted(lacking, 'claim')}, the sentence does not give the number." * bool(lacking)
        if any(check.ok and check.note and check.in_sentence is not False for check in self.checks):
            notes += " Some sentences say more than their tokens do: see the notes."
        return (
            f"{'Verified' if self.ok else 'Not verified'}: {joined(parts)}{made}.{notes} {self.scope}".strip()
        )

    def as_dict(self) -> dict[str, Any]:
        """What `memetics verify --json` prints."""
        checks = [{"ok": check.ok, **asdict(check)} for check in self.checks]
        return {
            "ok": self.ok,
            "checked": self.checked,
            "runs": self.runs,
            "summary": self.summary,
            "checks": checks,
        }

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        return "\n".join([*map(str, self.checks), self.summary])

    __repr__ = __str__
