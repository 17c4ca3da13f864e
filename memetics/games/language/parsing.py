"""Reading a rule. A mistake gets one message, with the word at fault and the nearest valid one."""

import re
import unicodedata
from collections.abc import Sequence

from memetics.core.errors import InputError, nearest, quoted, suggestion
from memetics.games.language.rules import (
    CHANCE,
    MOST_CHANCES,
    MOST_CLAUSES,
    MOST_CONDITIONS,
    Answer,
    Clause,
    Condition,
    Question,
    Rule,
    Vocabulary,
)

LONGEST_RULE = 600  # characters
_HIGHEST_NUMBER = 1000
_NUMBER = re.compile(r"-?[0-9]*\.?[0-9]+")
_WORD = re.compile(rf"[^\W\d]+|{_NUMBER.pattern}|\S")
_END = ""
_FAMILIAR = {"if": "when", "else": "otherwise", "&": "and", "!": "not", "no": "not", "unless": "when not"}


def words_of(text: str) -> list[str]:
    """A rule's words in lower case, without its commas and any full stop."""
    if len(text) > LONGEST_RULE:
        raise InputError(f"A rule can have at most {LONGEST_RULE} characters, not {len(text):,}.")
    tidy = unicodedata.normalize("NFKC", text).strip().strip("\"'“”‘’").removesuffix(".").lower()
    return [word for word in _WORD.findall(tidy) if word != ","]


def read_rule(text: str, vocabulary: Vocabulary) -> Rule:
    """The rule that a text is."""
    return _Parser(words_of(text), vocabulary).rule()


def read_condition(text: str, vocabulary: Vocabulary) -> Condition:
    """The one condition that a text is, for any locus."""
    return _Parser(words_of(text), vocabulary).lone_condition()


class _Parser:
    def __init__(self, words: Sequence[str], vocabulary: Vocabulary) -> None:
        self._words, self._vocabulary = words, vocabulary
        self._at = 0
        self._first: Answer | None = None

    def rule(self) -> Rule:
        if not self._words:
            raise InputError(f"The rule is empty. {suggestion('', self._answer_words())}")
        clauses: list[Clause] = []
        while not self._take("otherwise"):
            if self._next == _END:
                others = [word for word in self._answer_words() if word != clauses[-1].answer.word]
                raise InputError(
                    f"The rule has no 'otherwise'. End it with what to do in every other case, "
                    f"such as ', otherwise {others[0]}'."
                )
            answer = self._answer(also=("and", "otherwise") if clauses else ())
            if self._next == _END and not clauses:
                return Rule((), answer)
            if self._next == _END:
                raise InputError(f"The last answer has no 'otherwise'. Write 'otherwise {answer.word}'.")
            if not self._take("when"):
                raise self._unexpected(f"after {quoted(answer.word)}", ["when"])
            clauses.append(Clause(answer, self._conditions(answer)))
            if len(clauses) > MOST_CLAUSES:
                raise InputError(f"A rule can have at most {MOST_CLAUSES} clauses before its 'otherwise'.")
        rule = Rule(tuple(clauses), self._answer())
        if self._next != _END:
            raise InputError(
                f"The rule goes on with {quoted(self._next)}, and must end at "
                f"'otherwise {rule.otherwise.word}'."
            )
        if len(rule.chances) > MOST_CHANCES:
            raise InputError(f"A rule can have 'chance' at most {MOST_CHANCES} times.")
        return rule

    def lone_condition(self) -> Condition:
        if not self._words:
            raise InputError("It has no words.")
        loci = (answer.locus for answer in self._vocabulary.answers)
        condition = self._condition(max(loci, key=lambda locus: len(self._vocabulary.questions_at(locus))))
        if self._next != _END:
            raise InputError(f"It goes on with {quoted(self._next)}. Put a comma between conditions.")
        return condition

    @property
    def _next(self) -> str:
        return self._words[self._at] if self._at < len(self._words) else _END

    def _take(self, word: str) -> bool:
        is_next = self._next == word
        self._at += is_next
        return is_next

    def _answer_words(self) -> list[str]:
        first = self._first
        answers = self._vocabulary.answers_at(first.locus) if first else self._vocabulary.answers
        return [answer.word for answer in answers]

    def _answer(self, also: Sequence[str] = ()) -> Answer:
        answer = next((each for each in self._vocabulary.answers if each.word == self._next), None)
        if answer is None:
            raise self._unexpected(
                "as an answer" if not also else "after a condition", [*self._answer_words(), *also]
            )
        self._first = first = self._first or answer
        if answer.locus != first.locus:
            raise InputError(
                f"{quoted(first.word)} is an answer for {first.locus}, and {quoted(answer.word)} for "
                f"{answer.locus}. A meme is for one locus. The answers for {first.locus} are "
                f"{', '.join(self._answer_words())}."
            )
        self._at += 1
        return answer

    def _conditions(self, answer: Answer) -> tuple[Condition, ...]:
        conditions = [self._condition(answer.locus)]
        while self._take("and"):
            conditions.append(self._condition(answer.locus))
            if len(conditions) > MOST_CONDITIONS:
                raise InputError(f"A clause can have at most {MOST_CONDITIONS} conditions.")
        if self._next == "or":
            raise InputError(
                f"There is no 'or'. Give each case its own clause, as in '{answer.word} when "
                f"{conditions[-1]}, {answer.word} when …'."
            )
        return tuple(conditions)

    def _condition(self, locus: str) -> Condition:
        negated = self._take("not")
        phrases = {tuple(_fixed_words(each)): each for each in self._vocabulary.questions}
        said: tuple[str, ...] = ()
        while any(phrase[: len(said) + 1] == (*said, self._next) for phrase in phrases):
            said, self._at = (*said, self._next), self._at + 1
        if not said:
            raise self._unknown_condition(locus, negated)
        following = [phrase[len(said)] for phrase in phrases if phrase[: len(said)] == said != phrase]
        is_slip = following and (_NUMBER.fullmatch(self._next) or nearest(self._next, following))
        if said not in phrases or (is_slip and self._next not in self._answer_words()):
            if not is_slip and not _NUMBER.fullmatch("".join(self._words[self._at + 1 : self._at + 2])):
                raise self._no_such_condition(locus, " ".join((*said, self._next)).strip())
            raise self._unexpected(f"after {quoted(' '.join(said))}", following)
        question = phrases[said]
        if question not in self._vocabulary.questions_at(locus):
            raise InputError(
                f"{quoted(question.words)} can be asked only for {' or '.join(question.loci)}, "
                f"and this meme is for {locus}."
            )
        return Condition(question, self._number(question) if question.takes_number else None, negated)

    def _number(self, question: Question) -> float:
        word, is_chance = self._next, question == CHANCE
        if word in (_END, "%", "and", "otherwise", *self._answer_words()):
            raise InputError(f"A number is missing after {quoted(' '.join(_fixed_words(question)))}.")
        number = float(word) if _NUMBER.fullmatch(word) else -1.0
        self._at += 1
        given = f"not {quoted(word)}"
        if not is_chance:
            if not (number.is_integer() and 0 <= number <= _HIGHEST_NUMBER):
                raise InputError(
                    f"{quoted(question.words)} takes a whole number up to {_HIGHEST_NUMBER:,}, {given}."
                )
            return int(number)
        if not 0 <= number <= 100:
            raise InputError(f"'chance' takes a percentage from 0% to 100%, {given}.")
        if not (self._take("%") or self._take("percent")):
            raise InputError(f"'chance {word}' has no per cent sign. Write it like 'chance 30%'.")
        return round(number, 6) + 0.0

    def _unknown_condition(self, locus: str, negated: bool) -> InputError:
        questions = self._vocabulary.questions_at(locus)
        by_first_word = {_fixed_words(each)[0]: each.words for each in reversed(questions)}
        near = nearest(self._next, [*by_first_word, *["not"] * (not negated)])
        if near is None:
            return self._no_such_condition(locus, self._next)
        meant = quoted(by_first_word.get(near, near))
        return InputError(f"There is no condition {quoted(self._next)}. Did you mean {meant}?")

    def _no_such_condition(self, locus: str, words: str) -> InputError:
        """Offers a condition whose word comes a little later, as in "I am behind", or else all of them."""
        known = [each.words for each in self._vocabulary.questions_at(locus)]
        near = next((word for word in self._words[self._at : self._at + 2] if word in known), None)
        advice = f"Did you mean {quoted(near)}?" if near else f"The conditions are {', '.join(known)}."
        if not words:
            return InputError(f"The rule ends too soon, after {quoted(self._words[-1])}. {advice}")
        return InputError(f"There is no condition {quoted(words)}. {advice}")

    def _unexpected(self, place: str, choices: Sequence[str]) -> InputError:
        word = self._next
        only = choices[0] if len(choices) == 1 else _FAMILIAR.get(word)
        advice = f"Did you mean {quoted(only)}?" if only else suggestion(word, choices)
        if word == _END:
            return InputError(f"The rule ends too soon, after {quoted(self._words[-1])}. {advice}")
        return InputError(f"{quoted(word)} cannot stand {place}. {advice}")


def _fixed_words(question: Question) -> list[str]:
    words = question.words.lower().split()
    return words[:-1] if question.takes_number else words
