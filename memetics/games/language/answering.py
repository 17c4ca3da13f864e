"""What a rule answers, in many situations at once."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product, zip_longest
from typing import Any

import numpy as np
from numpy.typing import NDArray

from memetics.games.language.rules import CHANCE, Condition, Rule, Vocabulary

Facts = Mapping[str, Any]  # whole numbers, or arrays of them that broadcast together


def holds(condition: Condition, fact: Any) -> Any:
    """Whether a condition holds when its fact has this value. A `chance` has 1 if it came up."""
    question = condition.question
    least = 1 if condition.number is None or question == CHANCE else condition.number
    return (question.sign * fact >= least if question.sign else fact == 0) != condition.negated


def deciding_clause(rule: Rule, facts: Facts, draws: Sequence[Any]) -> NDArray[np.intp]:
    """The number of the clause that decides, where `otherwise` comes last. Each chance has a draw."""
    shape, drawn = np.broadcast_shapes(*map(np.shape, facts.values())), iter(draws)
    deciding = np.full(shape, len(rule.clauses))
    for number, clause in enumerate(rule.clauses):
        is_open = deciding == len(rule.clauses)
        for each in clause.conditions:
            is_open &= holds(each, next(drawn) if each.question == CHANCE else facts[each.question.fact])
        deciding[is_open] = number
    return deciding


def answers(rule: Rule, vocabulary: Vocabulary, facts: Facts, draws: Sequence[Any]) -> NDArray[np.int8]:
    """The answer in each situation, by its number at the rule's locus."""
    known = vocabulary.answers_at(rule.locus)
    given = [known.index(answer) for answer in (*(clause.answer for clause in rule.clauses), rule.otherwise)]
    return np.array(given, np.int8)[deciding_clause(rule, facts, draws)]


def every_draw(rule: Rule) -> Iterator[tuple[tuple[int, ...], float]]:
    """Each way in which the rule's draws can fall, in binary order, with its probability."""
    for draws in product((0, 1), repeat=len(rule.chances)):
        probability = 1.0
        for drawn, chance in zip(draws, rule.chances, strict=True):
            probability *= chance if drawn else 1 - chance
        yield draws, probability


def falls_of_chance(chances: Iterable[float], certainty: float = 100) -> list[float]:
    """A value of a draw for each way in which it can lie among these chances. Below one, that comes up."""
    return sorted({0.0, *chances} - {certainty})


def answer_alike(one: Rule, other: Rule, vocabulary: Vocabulary, house: Any) -> bool:
    """Whether two rules of a locus give the same answer in every situation, given the same draws."""
    situations = vocabulary.situations(house)
    for falls in product(
        *(falls_of_chance(pair, 1) for pair in zip_longest(one.chances, other.chances, fillvalue=0.0))
    ):
        first, second = (
            answers(
                rule,
                vocabulary,
                situations,
                [fall < chance for fall, chance in zip(falls, rule.chances, strict=False)],
            )
            for rule in (one, other)
        )
        if not np.array_equal(first, second):
            return False
    return True


def idle_clauses(rule: Rule, situations: Facts) -> list[str]:
    """A sentence for each part of a rule that never decides."""
    deciders = _deciders(rule, situations)
    found = []
    for number, clause in enumerate(rule.clauses):
        if number not in deciders:
            can_hold = 0 in _deciders(Rule((clause,), rule.otherwise), situations)
            why = "never decides, since an earlier clause always does" if can_hold else "can never hold"
            found.append(f"“{clause}” {why}.")
    if len(rule.clauses) not in deciders:
        found.append(f"“otherwise {rule.otherwise.word}” is never reached.")
    return found


def _deciders(rule: Rule, situations: Facts) -> set[int]:
    possible = (draws for draws, probability in every_draw(rule) if probability)
    return {
        int(number) for draws in possible for number in np.unique(deciding_clause(rule, situations, draws))
    }
