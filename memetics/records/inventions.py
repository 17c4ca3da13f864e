"""An invented meme that took hold in a run, as plain data."""

from collections.abc import Iterable
from dataclasses import dataclass

from memetics.core.errors import InputError, quoted
from memetics.games.interface import Game

TAKES_HOLD = 0.05  # the share of all agents who must hold a meme at once, towards one audience


@dataclass(frozen=True)
class Invention:
    """`--memes "NAME=RULE"` gives the same meme to any run."""

    name: str
    game: str
    locus: str
    rule: str  # in its shortest wording
    habit: str  # the same in plain words, to follow the name
    arose: int  # the first step at which anyone held it. That line may have died out.
    took_hold: int  # the first step at which 5% did
    audience: str  # towards whom they did
    peak: float  # its highest share of all agents, towards one audience
    peak_step: int
    peak_audience: str
    # First the meme that was edited into it, for most of those who held it when it took hold. If that one
    # had not taken hold itself, then what it first arose from, and so on. A planted meme has none.
    ancestors: tuple[str, ...]

    @property
    def parent(self) -> str | None:
        return self.ancestors[0] if self.ancestors else None


def check_inventions(inventions: Iterable[Invention], games: tuple[Game, ...]) -> None:
    """Refuse a stored list whose names and rules are not those that these games give."""
    for each in inventions:
        game = next((game for game in games if game.name == each.game), games[0])
        meme = game.meme_named(each.name)
        known = (
            meme
            and meme.is_invented
            and meme.sentence
            and (game.name, meme.sentence.locus, str(meme.sentence))
        )
        if known != (each.game, each.locus, each.rule) or not all(map(game.place_of, each.ancestors)):
            raise InputError(f"This run cannot invent {quoted(each.name)} as it is described.")
