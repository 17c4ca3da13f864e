"""What each meme does. A strategy decides from a `View` alone, so it cannot read a hidden Secret."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple, cast

from memetics.core.compiling import F, compiles_as, rule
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

# In the order of the loci in game.py.
SHARE, GUARD, EDGE, SPOIL = range(4)
HONEST, BLUFF, BABBLE = range(3)
BELIEVE, DOUBT, IGNORE, ONCE, WALK = range(5)
STRAIGHT, CROSSED = range(2)


class Strategy(NamedTuple):
    """A meme for each locus: the number of a built-in one or, in Python only, a user's function."""

    aim: int
    signal: int
    trust: int
    code: int


def locus_rule(built_in: F) -> F:
    """Mark the rule of a locus's built-in memes. A user's meme answers in its place."""

    @wraps(built_in)
    def ask(meme: int | Callable[..., Any], *question: Any) -> Any:
        return meme(*question) if callable(meme) else built_in(meme, *question)

    compiles_as(ask)(lambda *types: built_in)
    return cast(F, ask)


@locus_rule
def wants_match(aim: int, view: View) -> bool:
    """Whether the player wants the next Bump to be a match."""
    lead = view.score - view.other_score
    return aim == SHARE or (aim == GUARD and lead >= 0) or (aim == EDGE and lead > 0)


@locus_rule
def told(signal: int, view: View, secret: int) -> int:
    """The face that a player who does not babble wants its Cover to tell, over this Secret."""
    return view.other_show if signal == BLUFF else secret


@locus_rule
def stance(trust: int, view: View) -> int:
    """How the player takes the other's Cover just now: BELIEVE, DOUBT, IGNORE or WALK."""
    if trust == ONCE:
        return DOUBT if view.misled else BELIEVE
    if trust == WALK:
        return WALK if view.misled else BELIEVE
    return trust


@rule
def in_code(code: int, face: int) -> int:
    """A face written as a Cover, or a Cover read as a face."""
    return opposite(face) if code == CROSSED else face


@rule
def wanted_secret(strategy: Strategy, view: View) -> int:
    """The Secret that would give the outcome that the player wants, if the other bumped."""
    return view.other_show if wants_match(strategy.aim, view) else opposite(view.other_show)


@rule
def predicted(strategy: Strategy, view: View) -> int:
    """The Secret that the player expects under the other's Cover."""
    word = in_code(strategy.code, view.other_cover)
    return opposite(word) if stance(strategy.trust, view) == DOUBT else word


@rule
def withdraws(strategy: Strategy, view: View) -> bool:
    """Whether the player will allow no more Bumps, so that the round is as good as stalled."""
    return stance(strategy.trust, view) == WALK


@rule
def decide(strategy: Strategy, view: View) -> Move:
    """The player's move."""
    taken = stance(strategy.trust, view)
    if view.near:
        if taken == WALK:
            return simply(AWAY)
        suits = (predicted(strategy, view) == view.show) == wants_match(strategy.aim, view)
        return simply(BUMP if suits or taken == IGNORE else FLIP)
    secret = wanted_secret(strategy, view)
    babbles = strategy.signal == BABBLE
    cover = BY_LOT if babbles else in_code(strategy.code, told(strategy.signal, view, secret))
    if secret != view.secret or not (babbles or cover == view.cover) or taken == WALK:
        return Move(SHUFFLE, cover, secret)
    return simply(NEAR)


@rule
def remember(strategy: Strategy, table: Table) -> Table:
    """The table with the mover, who is about to Bump, marked as misled if the Secret belies the Cover."""
    me, other = table.mover, table.other
    misled = me.misled or in_code(strategy.code, other.cover) != other.secret
    return Table(
        Player(me.show, me.cover, me.meant, me.secret, me.score, misled), other, table.near, table.seat
    )
