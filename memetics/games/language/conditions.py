"""The parameter `conditions`: what an invented rule may ask, such as `ahead, behind by 2, misled`."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from memetics.core.errors import InputError, quoted
from memetics.games.interface import Game
from memetics.games.language.parsing import LONGEST_RULE, read_condition
from memetics.games.language.rules import Condition, Vocabulary

USUAL = "usual"  # each game's own list
_MOST_IN_A_GAME = 24  # `wordings.MOST_ASKED` has room for no more
_HIGHEST_NUMBER = 99


def listed_conditions(value: Any) -> str | None:
    """Text with commas, from such text or from a list."""
    if isinstance(value, list | tuple) and all(isinstance(item, str) for item in value):
        value = ",".join(value)
    if value is not None and not isinstance(value, str):
        raise InputError(f"must be conditions with commas between them, not {quoted(value)}")
    if value and len(value) > LONGEST_RULE:
        raise InputError(f"can have at most {LONGEST_RULE} characters, not {len(value):,}")
    return ",".join(filter(None, map(str.strip, re.split(r"[,;\n]", (value or "").lower())))) or None


@lru_cache(maxsize=32)
def read_conditions(text: str, games: tuple[Game, ...]) -> tuple[tuple[Condition, ...] | None, ...]:
    """Those that each game has words for, in an order of their own. A game with no language has None."""
    vocabularies = [game.vocabulary for game in games if game.vocabulary]
    found: dict[Vocabulary, set[Condition]] = {vocabulary: set() for vocabulary in vocabularies}
    for item in text.split(","):
        faults = []
        for vocabulary in vocabularies:
            try:
                words = vocabulary.usual_conditions if item == USUAL else (item,)
                found[vocabulary] |= {_checked(read_condition(each, vocabulary)) for each in words}
            except InputError as error:
                faults.append(error)
        if faults and len(faults) == len(vocabularies):
            raise InputError(f"In the condition {quoted(item)}: {faults[0]}", parameter="conditions")
    if (most := max(map(len, found.values()), default=0)) > _MOST_IN_A_GAME:
        raise InputError(
            f"Inventions can use at most {_MOST_IN_A_GAME} conditions in a game, not {most}.",
            parameter="conditions",
        )
    return tuple(
        _in_order(found[game.vocabulary], game.vocabulary) if game.vocabulary else None for game in games
    )


def write_conditions(games: tuple[Game, ...], in_full: bool = False) -> str:
    """Those of these games, in their one spelling. Two games' usual lists cannot be written as one."""
    added = [
        [each for each in game.conditions or () if each not in (usual or ())]
        for game, usual in zip(games, read_conditions(USUAL, games), strict=True)
    ]
    spellings = [_joined([USUAL], *added), _joined(*(game.conditions or () for game in games))]
    wanted = tuple(game.conditions for game in games)
    for text in reversed(spellings) if in_full else spellings:
        try:
            if read_conditions(text, games) == wanted:
                return text
        except InputError:  # two games' lists as one may be too long
            continue
    raise AssertionError(wanted)


def _joined(*lists: Iterable[object]) -> str:
    return ",".join(dict.fromkeys(str(item).lower() for each in lists for item in each))


def _checked(condition: Condition) -> Condition:
    if condition.number is not None and (condition.number % 1 or condition.number > _HIGHEST_NUMBER):
        raise InputError(f"An invented rule takes only whole numbers up to {_HIGHEST_NUMBER}.")
    return condition


def _in_order(conditions: set[Condition], vocabulary: Vocabulary) -> tuple[Condition, ...]:
    return tuple(sorted(conditions, key=lambda each: (vocabulary.questions.index(each.question), each[1:])))
