"""What a strategy does with its memes' answers. It sees only a `View`, so never a hidden Secret."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from memetics.core.compiling import compiles_as, index, rule
from memetics.games.faspeel.rules import (
    AWAY,
    BUMP,
    BY_LOT,
    FLIP,
    NEAR,
    SHUFFLE,
    Move,
    Player,
    Table,
    View,
    opposite,
    simply,
)

# In the order of the answers in vocabulary.py, and of the codes in game.py.
MATCH, CLASH = range(2)
TRUTH, LIE, PROMISE, BABBLE = range(4)
BELIEVE, DOUBT, IGNORE, WALK = range(4)
STRAIGHT, CROSSED = range(2)


class Strategy(NamedTuple):
    """A player's memes for one round: each is where its page of `answers` starts (see `book`).

    In Python, a user's function may stand in a page's place.
    """

    aim: int
    signal: int
    trust: int
    code: int
    answers: NDArray[np.int8]
    target: int


@rule
def place_on_page(target: int, misled: bool, score: int, other_score: int) -> int:
    """Where a page has its answer for this situation."""
    return (target * misled + score) * target + other_score


def ask(page: int | Callable[..., int], strategy: Strategy, view: View, secret: int) -> int:
    """A meme's answer just now. `secret` is the one that the player would stack."""
    return page(view, secret) if callable(page) else _look_up(page, strategy, view, secret)


def _look_up(page: int, strategy: Strategy, view: View, secret: int) -> int:
    place = place_on_page(strategy.target, view.misled, view.score, view.other_score)
    return int(strategy.answers[index(page + place)])


compiles_as(ask)(lambda *types: _look_up)


@rule
def wants_match(strategy: Strategy, view: View) -> bool:
    """Whether the player wants the next Bump to be a match."""
    return ask(strategy.aim, strategy, view, view.secret) == MATCH


@rule
def stance(strategy: Strategy, view: View) -> int:
    """How the player takes the other's Cover just now: BELIEVE, DOUBT, IGNORE or WALK."""
    return ask(strategy.trust, strategy, view, view.secret)


@rule
def in_code(code: int, face: int) -> int:
    """A face written as a Cover, or a Cover read as a face."""
    return opposite(face) if code == CROSSED else face


@rule
def wanted_secret(strategy: Strategy, view: View) -> int:
    """The Secret that would give the outcome that the player wants, if the other bumped."""
    return view.other_show if wants_match(strategy, view) else opposite(view.other_show)


@rule
def predicted(strategy: Strategy, view: View) -> int:
    """The Secret that the player expects under the other's Cover."""
    word = in_code(strategy.code, view.other_cover)
    return opposite(word) if stance(strategy, view) == DOUBT else word


@rule
def withdraws(strategy: Strategy, view: View) -> bool:
    """Whether the player will allow no more Bumps, so that the round is as good as stalled."""
    return stance(strategy, view) == WALK


@rule
def decide(strategy: Strategy, view: View) -> Move:
    """The player's move."""
    taken = stance(strategy, view)
    if view.near:
        if taken == WALK:
            return simply(AWAY)
        suits = (predicted(strategy, view) == view.show) == wants_match(strategy, view)
        return simply(BUMP if suits or taken == IGNORE else FLIP)
    secret = wanted_secret(strategy, view)
    signal = ask(strategy.signal, strategy, view, secret)
    told = view.other_show if signal == PROMISE else opposite(secret) if signal == LIE else secret
    babbles = signal == BABBLE
    cover = BY_LOT if babbles else in_code(strategy.code, told)
    if secret != view.secret or not (babbles or cover == view.cover) or taken == WALK:
        return Move(SHUFFLE, cover, secret)
    return simply(NEAR)


@rule
def remember(strategy: Strategy, table: Table) -> Table:
    """The table with the mover, who is about to Bump, marked as misled if the Secret belies the Cover."""
    me, other = table.mover, table.other
    misled = me.misled or in_code(strategy.code, other.cover) != other.secret
    me = Player(me.show, me.cover, me.meant, me.secret, me.score, misled, me.babbled)
    return Table(me, other, table.near, table.seat, table.house)
