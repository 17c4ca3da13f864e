"""A user's own memes, each a name and a rule: `late=lie when I have 6, otherwise truth; …`."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from memetics.core.errors import InputError, nearest, quoted
from memetics.games import built_in_games
from memetics.games.interface import Game
from memetics.games.language.parsing import LONGEST_RULE, read_rule, words_of
from memetics.games.language.rules import Rule, Vocabulary

MOST_MEMES = 12
_LONGEST_NAME = 20
_NAME = re.compile(r"[a-z][a-z0-9_]*")
_EXAMPLE = "late=lie when I have 6, otherwise truth"
# What may stand in the place of a meme, a strategy or a measure.
_OWN_WORDS = ("random", "hard", "any", "all", "none", "other", "kin", "stranger", "step")
_COLUMNS = re.compile(r"(payoff|length)(_.*)?|copied_.*")


class Definition(NamedTuple):
    name: str
    game: str
    rule: Rule


def read_definitions(value: Any) -> tuple[Definition, ...]:
    """From text, or a mapping of names to rules. They come back in the order of their names."""
    if value is None or isinstance(value, str):
        return _from_text(value or "")
    if isinstance(value, Mapping):
        return _from_pairs(value.items())
    if isinstance(value, list | tuple) and all(isinstance(line, str) for line in value):
        return _from_text(";".join(value))
    raise InputError(f"Give each meme a name and a rule, as in {_EXAMPLE!r}, not {quoted(value)}.")


def write_definitions(definitions: Iterable[Definition]) -> str:
    """Their one spelling."""
    return ";".join(f"{name}={rule}" for name, _, rule in sorted(definitions, key=lambda each: each.name))


def define(name: object, text: object) -> Definition:
    """One meme. Its first answer tells which game it is for."""
    name = _checked_name(str(name).strip().lower())
    try:
        if not isinstance(text, str):
            raise InputError(
                f"A rule is text, such as 'lie when behind, otherwise truth', not {quoted(text)}."
            )
        game, vocabulary = game_of(text, built_in_games()) or _game_meant(text)
        return Definition(name, game.family, read_rule(text, vocabulary))
    except InputError as error:
        raise error.after(f"In the meme {quoted(name)}") from None


def writable(games: Sequence[Game]) -> list[tuple[Game, Vocabulary]]:
    """Those of the games that memes can be written for."""
    return [(game, game.vocabulary) for game in games if game.vocabulary]


def game_of(text: str, games: Sequence[Game]) -> tuple[Game, Vocabulary] | None:
    """The game whose answer comes first in a text."""
    by_answer = {answer.word: each for each in writable(games) for answer in each[1].answers}
    return next((by_answer[word] for word in words_of(text) if word in by_answer), None)


def names_like_inventions(text: str) -> list[str]:
    """The words of a text that have the shape of an invented meme's name: see `naming`."""
    return _invented_name().findall(text.lower()) if "_" in text else []


def _game_meant(text: str) -> tuple[Game, Vocabulary]:
    """For a text with no answer in it: the game that has one like its first word, or else the first game."""
    games = built_in_games()
    answers = {answer.word: None for _, vocabulary in writable(games) for answer in vocabulary.answers}
    return game_of(nearest("".join(words_of(text)[:1]), answers) or "", games) or writable(games)[0]


@lru_cache(maxsize=64)
def _from_text(text: str) -> tuple[Definition, ...]:
    if len(text) > (longest := MOST_MEMES * (LONGEST_RULE + 2 * _LONGEST_NAME)):
        raise InputError(f"Memes can have at most {longest:,} characters in all, not {len(text):,}.")
    # A new line starts a new meme only if it starts with a name, so that a long rule may be wrapped.
    lines = [line for line in re.split(r";|\n(?=[^\n=]*=)", text) if line.strip()]
    for line in lines:
        if "=" not in line:
            raise InputError(
                f"{quoted(line.strip())} has no name. Write a meme like {_EXAMPLE!r}, with commas between "
                "its clauses and a semicolon between memes."
            )
    return _from_pairs([line.partition("=")[::2] for line in lines])


def _from_pairs(pairs: Any) -> tuple[Definition, ...]:
    if len(pairs) > MOST_MEMES:
        raise InputError(f"There can be at most {MOST_MEMES} memes of your own, not {len(pairs):,}.")
    definitions: dict[str, Definition] = {}
    for name, text in pairs:
        definition = define(name, text)
        if definitions.setdefault(definition.name, definition) != definition:
            raise InputError(f"Two memes are named {quoted(definition.name)}. Give one another name.")
    return tuple(definitions[name] for name in sorted(definitions))


def _checked_name(name: str) -> str:
    if not _NAME.fullmatch(name) or len(name) > _LONGEST_NAME:
        plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
        mended = re.sub(r"[^a-z0-9]+", "_", plain).strip("_0123456789")[:_LONGEST_NAME] or "mine"
        raise InputError(
            f"{quoted(name)} cannot name a meme. Use up to {_LONGEST_NAME} letters from a to z, digits and "
            f"underscores, with a letter first, such as {mended!r}."
        )
    if owner := _owner_of(name):
        raise InputError(
            f"The name {quoted(name)} is taken by {owner}. Choose another, such as 'my_{name[:17]}'."
        )
    return name


def _owner_of(name: str) -> str | None:
    for game in built_in_games():
        if name in game.places:
            return f"a meme of {game.title}"
        if name in (locus.name for locus in game.loci):
            return f"a locus of {game.title}"
        if any(
            re.fullmatch(rf"{word}(_.*)?", name) for word in (game.name, *(m.name for m in game.measures))
        ):
            return "a game or its measures"
    return "Memetics itself" if name in _OWN_WORDS or _COLUMNS.fullmatch(name) else None


@cache
def _invented_name() -> re.Pattern[str]:
    answers = "|".join(answer.word for _, words in writable(built_in_games()) for answer in words.answers)
    return re.compile(rf"\b(?:always_(?:{answers})|(?:{answers})_(?:(?:[a-z][aeiou]){{2}}[0-9]*){{1,2}})\b")
