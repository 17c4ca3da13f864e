"""What a strategy does with its memes' answers. It sees only a `View`, so never a hidden Secret."""

from collections.abc import Callable
from typing import Any, NamedTuple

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
from memetics.games.language.wordings import last_answer, link

# In the order of the answers in vocabulary.py, and of the codes in game.py.
MATCH, CLASH = range(2)
TRUTH, LIE, PROMISE, BABBLE = range(4)
BELIEVE, DOUBT, IGNORE, WALK = range(4)
STRAIGHT, CROSSED = range(2)


class Strategy(NamedTuple):
    """A player's memes for one round: each is where its page of `answers` starts (see `book`).

    A `chain` may stand in a page's place, and in Python a user's function.
    """

    aim: int
    signal: int
    trust: int
    code: int
    answers: NDArray[np.int8]
    target: int


class Answers(NamedTuple):
    """What a player's memes answer until the next Bump. A user's function is still to be asked, each turn."""

    aim: int
    signal: int
    trust: int
    code: int


@rule
def place_on_page(target: int, misled: bool, score: int, other_score: int) -> int:
    """Where a page has its answer for this situation."""
    return (target * misled + score) * target + other_score


@rule
def answers_of(strategy: Strategy, table: Table, seat: int) -> Answers:
    """The answers of the player in this seat, in a round that is not over."""
    me, other = (table.mover, table.other) if seat == table.seat else (table.other, table.mover)
    return answers_at(strategy, place_on_page(strategy.target, me.misled, me.score, other.score))


@rule
def answers_at(strategy: Strategy, place: int) -> Answers:
    """What a strategy's pages have at a place."""
    return Answers(
        _look_up(strategy.aim, strategy.answers, place),
        _look_up(strategy.signal, strategy.answers, place),
        _look_up(strategy.trust, strategy.answers, place),
        strategy.code,
    )


def _look_up(page: Any, answers: NDArray[np.int8], place: int) -> Any:
    return page if callable(page) else answer_on(int(page), answers, place)


@rule
def answer_on(page: int, answers: NDArray[np.int8], place: int) -> int:
    """What a page, or a chain of two, has at a place."""
    if page >= 0:
        return int(answers[index(page + place)])
    (first_page, first), (second_page, second) = link(page, 0), link(page, 1)
    otherwise = last_answer(page) if answers[index(second_page + place)] else second
    return otherwise if answers[index(first_page + place)] else first


def ask(answer: int | Callable[..., int], view: View, secret: int) -> int:
    """A meme's answer just now. `secret` is the one that the player would stack."""
    return answer(view, secret) if callable(answer) else answer


compiles_as(_look_up)(lambda *types: lambda page, answers, place: answer_on(page, answers, place))
compiles_as(ask)(lambda *types: lambda answer, view, secret: answer)


@rule
def wants_match(answers: Answers, view: View) -> bool:
    """Whether the player wants the next Bump to be a match."""
    return ask(answers.aim, view, view.secret) == MATCH


@rule
def stance(answers: Answers, view: View) -> int:
    """How the player takes the other's Cover just now: BELIEVE, DOUBT, IGNORE or WALK."""
    return ask(answers.trust, view, view.secret)


@rule
def in_code(code: int, face: int) -> int:
    """A face written as a Cover, or a Cover read as a face."""
    return opposite(face) if code == CROSSED else face


@rule
def wanted_secret(answers: Answers, view: View) -> int:
    """The Secret that would give the outcome that the player wants, if the other bumped."""
    return view.other_show if wants_match(answers, view) else opposite(view.other_show)


@rule
def predicted(answers: Answers, view: View) -> int:
    """The Secret that the player expects under the other's Cover."""
    word = in_code(answers.code, view.other_cover)
    return opposite(word) if stance(answers, view) == DOUBT else word


@rule
def withdraws(answers: Answers, view: View) -> bool:
    """Whether the player will allow no more Bumps, so that the round is as good as stalled."""
    return stance(answers, view) == WALK


@rule
def decide(answers: Answers, view: View) -> Move:
    """The player's move."""
    taken = stance(answers, view)
    if view.near:
        if taken == WALK:
            return simply(AWAY)
        suits = (predicted(answers, view) == view.show) == wants_match(answers, view)
        return simply(BUMP if suits or taken == IGNORE else FLIP)
    secret = wanted_secret(answers, view)
    signal = ask(answers.signal, view, secret)
    told = view.other_show if signal == PROMISE else opposite(secret) if signal == LIE else secret
    babbles = signal == BABBLE
    cover = BY_LOT if babbles else in_code(answers.code, told)
    if secret != view.secret or not (babbles or cover == view.cover) or taken == WALK:
        return Move(SHUFFLE, cover, secret)
    return simply(NEAR)


@rule
def remember(answers: Answers, table: Table) -> Table:
    """The table with the mover, who is about to Bump, marked as misled if the Secret belies the Cover."""
    me, other = table.mover, table.other
    misled = me.misled or in_code(answers.code, other.cover) != other.secret
    me = Player(me.show, me.cover, me.meant, me.secret, me.score, misled, me.babbled)
    return Table(me, other, table.near, table.seat, table.house)
