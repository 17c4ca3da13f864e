"""Memes, and the loci that they compete to fill."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from memetics.core.phrases import first_few
from memetics.games.language.rules import Rule

OTHER = "other"  # what tables and figures call the invented memes that they do not show one by one


@dataclass(frozen=True)
class Meme:
    """One habit of play."""

    name: str
    habit: str  # in plain words, to follow the name: "aims for a match at every Bump"
    rule: Callable[..., Any] | None = None  # a user's own code for it
    added: int = 0  # higher for a later addition, so that the earlier strategies keep their numbers
    sentence: Rule | None = None  # what it does, in the language of memes
    is_own: bool = False  # a user wrote its sentence
    is_invented: bool = False  # an agent did. No locus lists it.
    gathers: bool = False  # it stands last in its locus, for all the invented memes together

    @property
    def label(self) -> str:
        """Its name in a table or figure that also shows its locus."""
        return OTHER if self.gathers else self.name

    def __repr__(self) -> str:
        return f"<Meme {self.name}: {self.habit}>"


@dataclass(frozen=True)
class Locus:
    """One choice in how to play, which rival memes compete to fill."""

    name: str
    about: str
    memes: tuple[Meme, ...]
    optional: bool = False  # a strategy may leave it out, and then has the first meme

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(meme.name for meme in self.memes)

    def __repr__(self) -> str:
        return f"<Locus {self.name}: {first_few(self.names, 8)}>"
