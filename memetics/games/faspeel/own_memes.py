"""Users' memes in Python: plain functions that answer a question about a `View`."""

from collections.abc import Callable
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from memetics.core.errors import InputError, quoted, suggestion
from memetics.games.faspeel.memes import BELIEVE, CLASH, DOUBT, IGNORE, LIE, MATCH, TRUTH, WALK
from memetics.games.faspeel.rules import FACES, HEADS, TAILS, UNSTACKED, View

_ANSWERS = {
    "aim": "True to want a match, or False to want a clash",
    "signal": "True to tell the truth about view.secret, or False to lie",
    "trust": 'True to believe the Cover, False to doubt it, "ignore" or "walk"',
}
_STANCES = {True: BELIEVE, False: DOUBT, "ignore": IGNORE, "walk": WALK}


class OwnMeme(NamedTuple):
    """A user's function, standing in for a page of answers."""

    locus: str
    name: str
    rule: Callable[[View], Any]

    def __call__(self, view: View, secret: int = UNSTACKED) -> int:
        if self.locus == "signal":
            return TRUTH if self._answer(view._replace(secret=secret)) else LIE
        answer = self._answer(view)
        return _STANCES[answer] if self.locus == "trust" else MATCH if answer else CLASH

    def _answer(self, view: View) -> Any:
        try:
            answer = self.rule(view)
        except Exception as error:
            misspelt = isinstance(error, AttributeError) and error.obj is view
            hint = (
                suggestion(str(getattr(error, "name", "")), View._fields)
                if misspelt
                else f"It was given {view}."
            )
            raise InputError(
                f"The meme {quoted(self.name)} failed with {type(error).__name__}: {error}. {hint}"
            ) from error
        if isinstance(answer, bool | np.bool_):
            return bool(answer)
        if self.locus == "trust" and isinstance(answer, str) and answer in _STANCES:
            return answer
        raise InputError(
            f"The {self.locus} meme {quoted(self.name)} returned {quoted(answer)}. "
            f"It must return {_ANSWERS[self.locus]}."
        )


def check(locus: str, name: str, rule: Callable[[View], Any]) -> None:
    """Refuse a meme that cannot work, by trying it on a few views before any run does."""
    if locus not in _ANSWERS:
        raise InputError(f"A coin has two faces, so there is no third {locus}. Add to {', '.join(_ANSWERS)}.")
    if not callable(rule):
        raise InputError(
            f"The rule of {quoted(name)} must be a function of the player's view. "
            f"It must return {_ANSWERS[locus]}."
        )
    meme = OwnMeme(locus, name, rule)
    views = [View(False, HEADS, UNSTACKED, UNSTACKED, 0, False, TAILS, UNSTACKED, 0)]
    for near, misled, face, (score, other_score) in product(
        (False, True), (False, True), FACES, ((2, 5), (5, 2))
    ):
        views.append(View(near, HEADS, TAILS, face, score, misled, TAILS, face, other_score))
    for view in views:
        if meme(view, HEADS) != meme(view, HEADS):
            raise InputError(
                f"The meme {quoted(name)} gave two answers to the same view, so a run with it could not be "
                "repeated. It must decide from the view alone."
            )
