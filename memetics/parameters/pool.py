"""The pool: which memes a mutation or `random` can bring, and in what order."""

from collections.abc import Iterator

from memetics.core.errors import InputError, quoted, unknown
from memetics.games.interface import Game, Locus

Pool = tuple[tuple[tuple[int, ...], ...], ...]  # for each game and locus, the numbers of its memes


def read_pool(text: str | None, games: tuple[Game, ...]) -> Pool:
    """Read a list such as `share,spoil` (only these, at their loci), `-guard` (without) or `+bury` (with).

    A locus none of whose memes is listed keeps its usual ones.
    """
    words = (
        [word.strip().lower() for word in text.replace("/", ",").split(",") if word.strip()] if text else []
    )
    known = [name for game in games for name in game.listed.places]
    for word in words:
        name = word[1:] if word[0] in "+-" else word
        if name not in known:
            raise unknown("meme", name, known, f"in {quoted(text)}")
        if words.count(word) > 1:
            raise InputError(f"{quoted(word)} is listed twice.")
    return tuple(tuple(_pool_at(locus, words) for locus in game.listed.loci) for game in games)


def _pool_at(locus: Locus, words: list[str]) -> tuple[int, ...]:
    usual = [meme.name for meme in locus.memes if not meme.added or meme.is_own or meme.rule is not None]
    names = [word for word in words if word in locus.names] or usual
    names += [name for name in locus.names if f"+{name}" in words and name not in names]
    names = [name for name in names if f"-{name}" not in words]
    if not names:
        raise InputError(f"No meme is left for {locus.name}. Keep one of {', '.join(locus.names)}.")
    return tuple(locus.names.index(name) for name in names)


def respelt_pool(text: str, games: tuple[Game, ...]) -> str | None:
    """A pool in its one spelling, without the loci that have their usual memes. The usual pool is None."""
    unusual = ((locus, memes) for locus, memes in pools_by_locus(text, games) if memes != _pool_at(locus, []))
    return ",".join(locus.names[meme] for locus, memes in unusual for meme in memes) or None


def pool_names(text: str | None, games: tuple[Game, ...]) -> list[str]:
    """Every meme in a pool, in its order."""
    return [locus.names[meme] for locus, memes in pools_by_locus(text, games) for meme in memes]


def pools_by_locus(text: str | None, games: tuple[Game, ...]) -> Iterator[tuple[Locus, tuple[int, ...]]]:
    """Each locus of these games, with the numbers of its memes that are in a pool."""
    for game, loci in zip(games, read_pool(text, games), strict=True):
        yield from zip(game.loci, loci, strict=True)
