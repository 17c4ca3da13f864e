"""A rule as data, and its two wordings: as it is typed, and in plain words."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from memetics.core.phrases import joined

MOST_CLAUSES = 8
MOST_CONDITIONS = 4  # in one clause
MOST_CHANCES = 3  # in one rule


class Answer(NamedTuple):
    """What a rule can tell a player to do."""

    word: str
    locus: str
    plainly: str  # to follow a meme's name: "aims for a match"


class Question(NamedTuple):
    """What a condition can ask: whether a fact, times `sign`, is at least N, or 1 if it has no N.

    With a sign of 0 it asks whether the fact is 0.
    """

    words: str  # with N for a whole number: "ahead by N"
    fact: str
    if_so: str  # in plain words, with {} for the number
    if_not: str
    sign: int = 1
    loci: tuple[str, ...] = ()  # if only some can ask it

    @property
    def takes_number(self) -> bool:
        return self.words.endswith((" N", " P%"))


CHANCE = Question(
    "chance P%",
    "chance",
    "a draw with a chance of {}% came up for this round",
    "a draw with a chance of {}% did not come up for this round",
)


class Vocabulary(NamedTuple):
    """A game's words for the one grammar."""

    answers: tuple[Answer, ...]
    questions: tuple[Question, ...]
    # (the house rules) -> each fact's value in every situation that can arise, as arrays that broadcast
    situations: Callable[[Any], Mapping[str, Any]]
    remembered: tuple[str, ...] = ()  # the facts that come from earlier steps
    usual_conditions: tuple[str, ...] = ()  # what an invented rule may ask. Cited runs rest on this list.

    def answers_at(self, locus: str) -> tuple[Answer, ...]:
        """An answer's number is its place here."""
        return tuple(answer for answer in self.answers if answer.locus == locus)

    def questions_at(self, locus: str) -> tuple[Question, ...]:
        return tuple(each for each in self.questions if not each.loci or locus in each.loci)


class Condition(NamedTuple):
    question: Question
    number: float | None = None
    negated: bool = False

    def __str__(self) -> str:
        words = self.question.words.replace(" N", f" {self._shown}").replace(" P%", f" {self._shown}%")
        return f"not {words}" if self.negated else words

    @property
    def plainly(self) -> str:
        return (self.question.if_not if self.negated else self.question.if_so).format(self._shown)

    @property
    def _shown(self) -> str:
        return "" if self.number is None else f"{self.number:.6f}".rstrip("0").rstrip(".")


class Clause(NamedTuple):
    answer: Answer
    conditions: tuple[Condition, ...]

    def __str__(self) -> str:
        return f"{self.answer.word} when {' and '.join(map(str, self.conditions))}"


class Rule(NamedTuple):
    """The first clause whose conditions all hold decides. `str` gives its one spelling."""

    clauses: tuple[Clause, ...]
    otherwise: Answer

    def __str__(self) -> str:
        last = f"otherwise {self.otherwise.word}" if self.clauses else self.otherwise.word
        return ", ".join([*map(str, self.clauses), last])

    @property
    def locus(self) -> str:
        return self.otherwise.locus

    @property
    def conditions(self) -> tuple[Condition, ...]:
        return tuple(condition for clause in self.clauses for condition in clause.conditions)

    @property
    def chances(self) -> tuple[float, ...]:
        """The chance of each draw, from 0 to 1, in the order in which they are written."""
        return tuple((each.number or 0) / 100 for each in self.conditions if each.question == CHANCE)

    def asks(self, *facts: str) -> bool:
        """Whether any condition is about one of these facts."""
        return any(condition.question.fact in facts for condition in self.conditions)

    @property
    def plainly(self) -> str:
        """What a holder does, to follow the meme's name."""
        if not self.clauses:
            return f"always {self.otherwise.plainly}"
        cases = [
            f"{clause.answer.plainly} when {joined([each.plainly for each in clause.conditions])}"
            for clause in self.clauses
        ]
        pause = ";" if len(cases) > 1 else ","
        return f"{'; failing that, '.join(cases)}{pause} and otherwise {self.otherwise.plainly}"
