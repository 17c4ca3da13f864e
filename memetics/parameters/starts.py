"""Starting mixes, such as `0.9:share/honest/believe,0.1:edge/bluff/believe+guard/babble/once`."""

import re
from collections import Counter
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from memetics.core.errors import InputError, option, quoted
from memetics.games import read_strategy
from memetics.games.interface import Game
from memetics.parameters.values import as_text

RANDOM = -1  # in place of a strategy: each meme is drawn from the pool

_DECIMAL = re.compile(r"(\d{1,20}\.?\d{0,25}|\.\d{1,25})(e-\d{1,2})?", re.ASCII)
_ROUNDING = Fraction(11, 1000)  # 0.33 three times is a mix of thirds


class Part(NamedTuple):
    """A share of the agents, and their strategies towards kin and strangers."""

    share: float
    kin: int
    stranger: int


Mixes = dict[int, tuple[Part, ...]]  # by the number of the game


def read_mixes(text: str, games: tuple[Game, ...]) -> Mixes:
    """The mix of each game whose memes `text` names. A bare `random` goes to the other games."""
    return dict(_read_mixes(text, games))


@lru_cache(maxsize=256)
def _read_mixes(text: str, games: tuple[Game, ...]) -> Mixes:
    parts: dict[int | None, list[Part]] = {}
    for item in text.split(","):
        share, colon, strategies = item.rpartition(":")
        game, kin, stranger = _read_pair(strategies, games, text)
        parts.setdefault(game, []).append(Part(_read_share(share, text) if colon else 1.0, kin, stranger))
    drawn = parts.pop(None, [])
    mixes = {number: parts.get(number, []) for number in range(len(games))}
    unfilled = [mix for mix in mixes.values() if _total(mix) < 1 - _ROUNDING]
    if sum(part.share for part in drawn) < 1 - _ROUNDING and parts:
        unfilled = [mix for mix in unfilled if mix]
    for mix in unfilled or mixes.values():
        mix.extend(drawn)
    for mix in mixes.values():
        if mix and abs(_total(mix) - 1) > _ROUNDING:
            raise InputError(
                f"The shares in {quoted(text)} add up to {float(_total(mix)):g}, and must add up to 1, "
                "as in 0.9:FIRST,0.1:SECOND."
            )
    return {number: tuple(mix) for number, mix in mixes.items() if mix}


def memes_named(mixes: Mixes, games: tuple[Game, ...]) -> Counter[str]:
    """Each meme that mixes name, with its shares added up over both audiences. `random` names none."""
    named = Counter[str]()
    for number, mix in mixes.items():
        for part in mix:
            for strategy in (part.kin, part.stranger):
                for meme in games[number].memes_of(strategy) if strategy != RANDOM else ():
                    named[meme.name] += part.share  # type: ignore[assignment]
    return named


def check_one_audience(text: str, games: tuple[Game, ...]) -> None:
    """Refuse mixes in which anyone treats kin and strangers differently."""
    for number, mix in read_mixes(text, games).items():
        for part in mix:
            if part.kin != part.stranger:
                raise InputError(
                    f"{quoted(_write_part(part, games[number], 1))} is one strategy for kin and another for "
                    f"strangers, but with {option('audiences', 'one')} an agent has only one. Give one "
                    f"strategy, or use {option('audiences', 'two')}."
                )


def _total(mix: list[Part] | tuple[Part, ...]) -> Fraction:
    return sum((Fraction(repr(part.share)) for part in mix), Fraction())


def _read_share(share: str, text: str) -> float:
    number = share.strip().removesuffix("%").strip()
    if not _DECIMAL.fullmatch(number):
        raise InputError(f"{quoted(share)} in {quoted(text)} is not a share. Write it like 0.25 or 25%.")
    return float(Fraction(number) / (100 if "%" in share else 1))


def _read_pair(pair: str, games: tuple[Game, ...], text: str) -> tuple[int | None, int, int]:
    halves = [half.strip() for half in pair.split("+")]
    if len(halves) > 2 or not all(halves):
        raise InputError(f"{quoted(text)} needs a strategy, or two as KIN+STRANGER, in each part.")
    if any(half.isdecimal() for half in halves):
        raise InputError(
            f"{quoted(text)} has a number where a strategy should be. Write shares like 0.25:NAME."
        )
    read = [(None, RANDOM) if half.lower() == "random" else read_strategy(half, games) for half in halves]
    named = {game for game, _ in read if game is not None}
    if len(named) > 1:
        raise InputError(
            f"Both strategies of {quoted(pair)} must be for one game. Put a comma between games."
        )
    return (named.pop() if named else None), read[0][1], read[-1][1]


def write_mixes(mixes: Mixes, games: tuple[Game, ...]) -> str:
    """Mixes in their one spelling, with the parts that are wholly `random` last."""
    named: list[str] = []
    drawn: list[str] = []
    for number, mix in sorted(mixes.items()):
        texts = [
            (_write_part(part, games[number], len(mix)), part.kin == part.stranger == RANDOM) for part in mix
        ]
        named += [text for text, is_random in texts if not is_random]
        drawn = [text for text, is_random in texts if is_random] or drawn
    return ",".join(named + drawn)


def _write_part(part: Part, game: Game, parts: int) -> str:
    words = (
        "random" if strategy == RANDOM else game.write(strategy) for strategy in (part.kin, part.stranger)
    )
    return (f"{as_text(part.share)}:" if parts > 1 else "") + "+".join(dict.fromkeys(words))


@lru_cache(maxsize=256)
def head_counts(mix: tuple[Part, ...], agents: int) -> tuple[int, ...]:
    """How many agents each part gets, by largest remainder. The earlier part wins a tie."""
    total = _total(mix)
    exact = [Fraction(repr(part.share)) * agents / total for part in mix]
    counts = [int(share) for share in exact]
    for part in sorted(range(len(mix)), key=lambda i: counts[i] - exact[i])[: agents - sum(counts)]:
        counts[part] += 1
    return tuple(counts)
