"""Reading the sentences in which a citation gives a meme's rule."""

import re
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from memetics.citations.essays.rule_sentences import GIVES_RULE, NAME, QUOTE, RULE_IN_SETTINGS
from memetics.citations.grammar import Slip
from memetics.core.errors import InputError
from memetics.games.interface import Game
from memetics.games.language.answering import answer_alike, answers, every_draw
from memetics.games.language.parsing import read_rule
from memetics.games.language.rules import Rule

_QUOTED = rf"{QUOTE}([^“”\"‘’'`]++){QUOTE}"
_WHOLE = re.compile(
    rf"The (?P<invented>invented )?meme {NAME} has (?:the rule {_QUOTED}"
    rf"|in turn the rules (?:{_QUOTED}(?:, | and )?)++)\.?",
    re.IGNORECASE,
)


def rule_slips(words: str, games: tuple[Game, ...]) -> tuple[Slip, ...] | None:
    """Where the rules in a sentence depart from those of these games, or None if they cannot be read.

    No slips do not vouch for the rest of a sentence of settings.
    """
    words = words.replace("*", "")
    if not (opening := GIVES_RULE.search(words)):
        pairs = RULE_IN_SETTINGS.findall(words)
    elif whole := _WHOLE.fullmatch(words):
        name = whole["name"].lower()
        pairs = [(name, text) for text in re.findall(_QUOTED, words[opening.end() :])]
        memes = [meme for game in games if (meme := game.meme_named(name))]
        is_misnamed = whole["invented"] and not all(meme.is_invented for meme in memes)
        if is_misnamed or len({meme.sentence for meme in memes}) != len(pairs):
            return None
    else:
        return None
    found = [_slips(name.lower(), text, games) for name, text in pairs]
    slips = tuple(slip for each in found for slip in each or ())
    return slips or (None if None in found or not found else ())


@lru_cache(maxsize=256)
def _slips(name: str, text: str, games: tuple[Game, ...]) -> tuple[Slip, ...] | None:
    known = [(game, meme.sentence) for game in games if (meme := game.meme_named(name)) and meme.sentence]
    verdicts = [_is_same(text, rule, game) for game, rule in known]
    if any(verdicts):
        return ()
    if None in verdicts or not known:
        return None
    return (Slip(f"“{text}”", _either(rule for _, rule in known)),)


def _either(rules: Iterable[Rule]) -> str:
    return " or ".join(dict.fromkeys(f"“{rule}”" for rule in rules))


def _is_same(text: str, rule: Rule, game: Game) -> bool | None:
    """None if it is no rule, or has the same odds by other draws."""
    assert game.vocabulary
    try:
        said = read_rule(text, game.vocabulary)
    except InputError:
        return None
    if said.locus != rule.locus:
        return False
    if said == rule or answer_alike(said, rule, game.vocabulary, game.house):
        return True
    return None if said.chances and np.allclose(_odds(said, game), _odds(rule, game), 0, 1e-12) else False


def _odds(rule: Rule, game: Game) -> NDArray[np.float64]:
    """Of each answer, on a last axis, in every situation."""
    assert game.vocabulary
    situations = game.vocabulary.situations(game.house)
    certain = np.eye(len(game.vocabulary.answers_at(rule.locus)))
    odds = np.zeros(len(certain))
    for draws, chance in every_draw(rule):
        odds = odds + chance * certain[answers(rule, game.vocabulary, situations, draws)]
    return odds
