"""An invented meme that took hold in a run, as plain data."""

from collections.abc import Sequence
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


def check_inventions(
    inventions: Sequence[Invention], lived: int, games: tuple[Game, ...], steps: int
) -> None:
    """Refuse a stored list that no run of these games and steps can give."""
    if len({each.name for each in inventions}) < len(inventions) or len(inventions) > lived:
        raise InputError("It lists an invented meme twice, or more of them than have lived.")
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
        if not (
            0 <= each.arose <= each.took_hold <= each.peak_step <= steps
            and TAKES_HOLD <= each.peak <= 1
            and {each.audience, each.peak_audience} <= {"kin", "stranger"}
        ):
            raise InputError(f"The steps, peak or audience of {quoted(each.name)} cannot be this run's.")


def gathered_locus(name: str, games: tuple[Game, ...]) -> str | None:
    """The locus, if this name stands for all its invented memes together, as `other_aim` does."""
    loci = (locus for game in games for locus in game.loci if locus.memes[-1].gathers)
    return next((locus.name for locus in loci if locus.names[-1] == name), None)
