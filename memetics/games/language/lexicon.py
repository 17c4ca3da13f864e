"""Every meme that a game's agents can invent, numbered beforehand.

Rules are short and the conditions few, so there are only some thousands. A run therefore keeps no list of
those that have lived, and an invention's number does not depend on who thought of it, or when.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from hashlib import blake2b
from itertools import product
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from memetics.games.language.answering import Facts, answer_alike, answers, falls_of_chance, holds
from memetics.games.language.naming import name_of
from memetics.games.language.rules import CHANCE, Clause, Condition, Rule, Vocabulary
from memetics.games.language.wordings import (
    ANSWERS,
    FIRST_INVENTED,
    MOST_ASKED,
    NO_CLAUSE,
    NO_WORDING,
    WORDINGS,
    as_part,
    invented_part,
    listed_part,
    parts_of,
    wording_of,
)
from memetics.games.loci import Locus, Meme


class _Game(Protocol):
    """What a lexicon reads of the `Game` that has it."""

    vocabulary: Vocabulary | None
    conditions: tuple[Condition, ...] | None
    house: Any
    loci: tuple[Locus, ...]
    strategies: tuple[tuple[int, ...], ...]
    numbers: dict[tuple[int, ...], int]


class _Cases(NamedTuple):
    """One situation of each kind that the conditions can tell apart."""

    facts: Facts
    draws: NDArray[np.float64]  # (a rule's first, second or third draw; case), from 0 to 100


class Inventable:
    """The distinct rules of one locus, shortest first. Their numbers start at FIRST_INVENTED."""

    def __init__(self, vocabulary: Vocabulary, house: Any, conditions: tuple[Condition, ...], locus: str):
        self._vocabulary, self._house, self._conditions = vocabulary, house, conditions
        self.answers = vocabulary.answers_at(locus)
        self.askable = [
            n for n, each in enumerate(conditions) if each.question in vocabulary.questions_at(locus)
        ]
        self._cases = _cases_of(vocabulary, house, conditions)
        self._numbers: dict[bytes, int] = {}
        self.wordings: list[int] = []  # the shortest of each
        self.meanings = np.zeros(WORDINGS, np.int16)  # the number of every wording's meme
        for _, _, wording, behaviour in sorted(self._every_wording()):
            number = self._numbers.setdefault(behaviour, FIRST_INVENTED + len(self.wordings))
            self.meanings[wording] = number
            if number == FIRST_INVENTED + len(self.wordings):
                self.wordings.append(wording)

    def rule(self, number: int) -> Rule:
        """A meme's shortest wording."""
        *clauses, last = parts_of(self.wordings[number - FIRST_INVENTED])
        return Rule(tuple(self._clause(each) for each in clauses if each != NO_CLAUSE), self.answers[last])

    def number_of(self, rule: Rule) -> int | None:
        """The meme that answers as a rule does in every situation, if there is one."""
        drawn = [draws / 100 < chance for draws, chance in zip(self._cases.draws, rule.chances, strict=False)]
        number = self._numbers.get(_fingerprint(answers(rule, self._vocabulary, self._cases.facts, drawn)))
        is_same = number and answer_alike(rule, self.rule(number), self._vocabulary, self._house)
        return number if is_same else None

    def cut_down(self, rule: Rule) -> int:
        """What an edit of a longer rule starts from: its first two clauses with a condition to keep."""
        askable = {self._conditions[number]: number for number in self.askable}
        clauses = [
            kept[0] * ANSWERS + self.answers.index(answer)
            for answer, conditions in rule.clauses
            if (kept := [askable[each] for each in conditions if each in askable])
        ]
        first, second = (*clauses, NO_CLAUSE, NO_CLAUSE)[:2]
        return int(self.meanings[wording_of(first, second, self.answers.index(rule.otherwise))])

    @cached_property
    def named(self) -> dict[str, int]:
        numbers = range(FIRST_INVENTED, FIRST_INVENTED + len(self.wordings))
        return {name_of(self.rule(number), self._vocabulary): number for number in numbers}

    def _clause(self, clause: int) -> Clause:
        return Clause(self.answers[clause % ANSWERS], (self._conditions[clause // ANSWERS],))

    def _every_wording(self) -> Iterable[tuple[int, int, int, bytes]]:
        """How many clauses and letters each has, and then itself and its behaviour."""
        known = range(len(self.answers))
        clauses = [condition * ANSWERS + answer for condition in self.askable for answer in known]
        letters = {NO_CLAUSE: 0} | {clause: len(str(self._clause(clause))) for clause in clauses}
        endings = list(product([NO_CLAUSE, *clauses], known))
        by_draw = [
            np.array(
                [np.where(self._holds(second, draw), second % ANSWERS, last) for second, last in endings],
                np.int8,
            )
            for draw in range(2)
        ]
        for first in (NO_CLAUSE, *clauses):
            draws = first != NO_CLAUSE and self._conditions[first // ANSWERS].question == CHANCE
            behaviours = np.where(self._holds(first, 0), np.int8(first % ANSWERS), by_draw[draws])
            for (second, last), behaviour in zip(endings, behaviours, strict=True):
                if first != NO_CLAUSE or second == NO_CLAUSE:
                    length = letters[first] + letters[second] + len(self.answers[last].word)
                    count = (first != NO_CLAUSE) + (second != NO_CLAUSE)
                    yield count, length, wording_of(first, second, last), _fingerprint(behaviour)

    def _holds(self, clause: int, draw: int) -> NDArray[np.bool_]:
        if clause == NO_CLAUSE:
            return np.zeros(self._cases.draws.shape[1], np.bool_)
        condition = self._conditions[clause // ANSWERS]
        if condition.question == CHANCE:
            return np.asarray(holds(condition, self._cases.draws[draw] < condition.number))
        return np.asarray(holds(condition, self._cases.facts[condition.question.fact]))


class Lexicon:
    """A game's memes by number, listed or invented, and its strategies that hold invented ones."""

    def __init__(self, game: _Game) -> None:
        assert game.vocabulary and game.conditions is not None
        self._game, self._vocabulary = game, game.vocabulary
        self.inventable = {  # by the number of each locus that has a language
            place: _inventable(game.vocabulary, game.house, game.conditions, locus.name)
            for place, locus in enumerate(game.loci)
            if locus.memes[-1].gathers
        }
        # For each such locus, the invented meme that each listed one equals, if it does.
        self.twins = {
            place: [meme.sentence and rules.number_of(meme.sentence) for meme in game.loci[place].memes]
            for place, rules in self.inventable.items()
        }

    def meme(self, locus: int, number: int) -> Meme:
        if number < FIRST_INVENTED:
            return self._game.loci[locus].memes[number]
        rule = self.inventable[locus].rule(number)
        return Meme(name_of(rule, self._vocabulary), rule.plainly, sentence=rule, is_invented=True)

    def place_of(self, name: str) -> tuple[int, int] | None:
        """The locus and number of the meme that an invention of this name is. It may be a listed one."""
        for locus, rules in self.inventable.items():
            if {answer.word for answer in rules.answers} & set(name.split("_")) and name in rules.named:
                return locus, self._listed_if_possible(locus, rules.named[name])
        return None

    def meme_like(self, rule: Rule) -> Meme | None:
        """The meme that this rule would be if it were invented, unless it cannot be."""
        locus = [each.name for each in self._game.loci].index(rule.locus)
        number = self.inventable[locus].number_of(rule)
        return None if number is None else self.meme(locus, self._listed_if_possible(locus, number))

    def strategy_of(self, memes: Sequence[int]) -> int:
        """The number of the strategy that has these memes."""
        loci = zip(self._game.loci, memes, strict=True)
        listed = self._game.numbers[tuple(min(meme, len(locus.memes) - 1) for locus, meme in loci)]
        return listed + sum(
            as_part(memes[locus], n)
            for n, locus in enumerate(self.inventable)
            if memes[locus] >= FIRST_INVENTED
        )

    def memes_in(self, strategies: Any) -> NDArray[np.int64]:
        """The number of the meme at each locus, on a last axis, for one strategy or an array of them."""
        strategies = np.asarray(strategies, np.int64)
        memes: NDArray[np.int64] = self._listed[listed_part(strategies)].copy()
        for n, locus in enumerate(self.inventable):
            memes[..., locus] = np.maximum(memes[..., locus], invented_part(strategies, n))
        return memes

    @cached_property
    def wordings(self) -> NDArray[np.int32]:
        """By (locus with a language, meme): the wording that is played, or that an edit starts from."""
        most = max(len(rules.wordings) for rules in self.inventable.values())
        table = np.full((len(self.inventable), FIRST_INVENTED + most), NO_WORDING, np.int32)
        for row, (locus, rules) in zip(table, self.inventable.items(), strict=True):
            row[FIRST_INVENTED:][: len(rules.wordings)] = rules.wordings
            for number, meme in enumerate(self._game.loci[locus].memes):
                if meme.sentence:
                    row[number] = row[self.twins[locus][number] or rules.cut_down(meme.sentence)]
        return table

    @cached_property
    def asking(self) -> list[Rule]:
        """A rule for each condition's number, which gives a locus's first answer just when that holds.

        The number that stands for no clause is among them, and never holds.
        """
        yes, no = self._vocabulary.answers[:2]
        rules = [Rule((Clause(yes, (condition,)),), no) for condition in self._game.conditions or ()]
        return rules + [Rule((), no)] * (MOST_ASKED + 1 - len(rules))

    @cached_property
    def _listed(self) -> NDArray[np.int64]:
        return np.array(self._game.strategies, np.int64)

    def _listed_if_possible(self, locus: int, number: int) -> int:
        return self.twins[locus].index(number) if number in self.twins[locus] else number


_inventable = lru_cache(maxsize=24)(Inventable)


@lru_cache(maxsize=4)
def _cases_of(vocabulary: Vocabulary, house: Any, conditions: tuple[Condition, ...]) -> _Cases:
    situations = vocabulary.situations(house)
    kinds = np.zeros(np.broadcast_shapes(*map(np.shape, situations.values())), np.int64)
    for each in conditions:
        if each.question != CHANCE:
            kinds = 2 * kinds + holds(each, situations[each.question.fact])
    examples = np.unique(kinds, return_index=True)[1]
    falls = falls_of_chance(each.number or 0 for each in conditions if each.question == CHANCE)
    example, *draws = (axis.reshape(-1) for axis in np.meshgrid(examples, falls, falls, [0.0]))
    facts = {name: np.broadcast_to(values, kinds.shape).flat[example] for name, values in situations.items()}
    return _Cases(facts, np.array(draws))


def _fingerprint(behaviour: NDArray[np.int8]) -> bytes:
    return blake2b(behaviour.tobytes(), digest_size=16).digest()
