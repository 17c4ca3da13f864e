"""The name of an invented meme, such as `lie_bafu`. It follows from the rule, and no two rules share one.

It is the first answer, and then two syllables for each clause, which spell its condition and the next answer.
Names are cited, so nothing here may change, and a vocabulary may only grow at its end.
"""

from functools import cache

from memetics.games.language.rules import Answer, Condition, Rule, Vocabulary

_OPENINGS = [consonant + vowel for consonant in "bdfjlmnrstvw" for vowel in "aeiou"]
# Few English words end in one of these.
_ENDINGS = [consonant + vowel for consonant in "bdfhjklmnprstvw" for vowel in "aiou"]
_QUESTIONS, _ANSWERS = 24, 4  # room for so many
_LARGE = 17  # a number from here up follows in digits
_SCRAMBLE = 2227  # it shares no factor with 60, and makes similar rules sound unlike


def name_of(rule: Rule, vocabulary: Vocabulary) -> str:
    """The name of a rule that has one condition in each clause."""
    if not rule.clauses:
        return f"always_{rule.otherwise.word}"
    following = (*(clause.answer for clause in rule.clauses[1:]), rule.otherwise)
    sounds = (
        _sound(clause.conditions[0], answer, vocabulary)
        for clause, answer in zip(rule.clauses, following, strict=True)
    )
    return f"{rule.clauses[0].answer.word}_{''.join(sounds)}"


@cache
def _sound(condition: Condition, following: Answer, vocabulary: Vocabulary) -> str:
    number = int(condition.number or 0)
    asked = min(number, _LARGE) * _QUESTIONS + vocabulary.questions.index(condition.question)
    spelt = (2 * asked + condition.negated) * _ANSWERS + vocabulary.answers_at(following.locus).index(
        following
    )
    first, second = divmod((spelt + 1) * _SCRAMBLE % (len(_OPENINGS) * len(_ENDINGS)), len(_ENDINGS))
    return _OPENINGS[first] + _ENDINGS[second] + str(number) * (number >= _LARGE)
