"""The best that any player can do against a known strategy, by dynamic programming over every legal move.

A strategy's Secret is hidden, but no secret from someone who knows the strategy: every shuffle is seen, and
the Secret that it stacks follows from the Shows and the scores. `inferring_player` makes that inference from
what a player sees. So the plan may be made over whole tables, and is still one that a real player can follow.
Slips would hide more, and are left out.

The best player has seat 0. It can always stall, by moving Away, so no position is worth less than that.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from memetics.core.errors import InputError, quoted
from memetics.core.inputs import share
from memetics.games.faspeel.book import ways_to_play
from memetics.games.faspeel.exact import answers_at, with_scores
from memetics.games.faspeel.game import GAME
from memetics.games.faspeel.house import HouseRules
from memetics.games.faspeel.inputs import strategy_number
from memetics.games.faspeel.memes import Strategy, answers_of, decide, remember
from memetics.games.faspeel.rounds import ending_of
from memetics.games.faspeel.rules import (
    AWAY,
    BUMP,
    FACES,
    FLIP,
    SHUFFLES,
    UNSTACKED,
    Move,
    Player,
    Table,
    act,
    chances,
    every_set_up,
    legal_moves,
    scores_below,
    seated,
    simply,
    view_of,
)
from memetics.games.interface import Game
from memetics.games.variants import variant_of

_OWN = [
    Player(show, cover, cover, secret, 0, False, False) for show, cover, secret in product(FACES, repeat=3)
]
_THEIRS = [player._replace(misled=misled) for player in _OWN for misled in (False, True)]
_OWN_TURNS = [(me, them, near, 0) for me, them, near in product(_OWN, _THEIRS, (False, True))]
_THEIR_TURNS = [(them, me, near, 1) for me, them, near, _ in _OWN_TURNS]
# Tables with no scores and no house rules.
_POSITIONS = {table: number for number, table in enumerate(_OWN_TURNS + _THEIR_TURNS)}
_MOST_OUTCOMES = 4  # of one move
_MOST_MOVES = 7
_STALLING = -1  # in a plan, in place of a move's number
_NO_GAIN = 1e-13  # a gain this small is rounding


class _Outcomes(NamedTuple):
    """Where moves lead. Both arrays are (outcome, move, position)."""

    chance: NDArray[np.float64]
    step: NDArray[np.intp]  # in the flattened values, from the first position with the present scores

    def worth(self, values: NDArray[np.float64]) -> NDArray[np.float64]:
        """The expected value of each (move, position)."""
        return (self.chance * values[self.step]).sum(axis=0)


@dataclass(frozen=True)
class BestPlayer:
    """The best of all players against one strategy."""

    against: str
    rivalry: float
    value: float  # its expected payoff in a round
    plan: NDArray[np.int8] = field(repr=False, compare=False)  # a move for (score, other score, position)
    openings: dict[Table, Move] = field(repr=False, compare=False)  # its first Message, for each set-up

    def move(self, table: Table) -> Move:
        """Its move at a table where it has the turn, and seat 0."""
        me, them = table.mover, table.other
        moves = legal_moves(view_of(table))
        number = self.plan[me.score, them.score, _position(table._replace(mover=me._replace(misled=False)))]
        return simply(AWAY if table.near else FLIP) if number == _STALLING else moves[number]


def best_player(
    strategy: str, rivalry: float, *, game: Game = GAME, memes: Any = None, **house: Any
) -> BestPlayer:
    """The player with the highest expected payoff against a strategy. Its `value` is that payoff."""
    game = variant_of(game, memes, **house)
    return best_against(strategy_number(strategy, game), share("rivalry", rivalry), game)


@lru_cache(maxsize=2 * len(GAME.strategies))
def best_against(number: int, rivalry: float, game: Game = GAME) -> BestPlayer:
    """The same, for a strategy's number."""
    if len(ways := ways_to_play(game, number)) != 1:
        raise InputError(
            f"The best play against {quoted(game.write(number))} cannot be worked out, since it rests on "
            f"{'draws that the other player does not see' if ways else 'Python'}."
        )
    strategy, house = ways[0][0], game.house
    target, size, set_ups = house.target, scores_below(house), every_set_up(house)
    values = np.empty((size, size, len(_POSITIONS)))
    for scores in product(range(size), repeat=2):
        ending = ending_of(with_scores(set_ups[0], *scores))
        values[scores] = (1 - rivalry) * ending.together / target + rivalry * (ending.win_a + ending.draw / 2)

    plan = np.empty((target, target, len(_OWN_TURNS)), np.int8)
    replies: dict[int, _Outcomes] = {}  # by what the strategy's memes answer
    for score, other_score in product(reversed(range(target)), repeat=2):
        onwards = values.reshape(-1)[_step(score, other_score, 0, house) :]
        if (kind := answers_at(strategy, other_score, score)) not in replies:
            replies[kind] = _replies(strategy, house, score, other_score)
        plan[score, other_score] = _improve(onwards, _own_moves(house), replies[kind])

    def worth(table: Table, opening: Move) -> float:
        if table.mover.secret != UNSTACKED:
            return float(values[0, 0, _position(table)])
        move = opening if table.seat == 0 else decide(answers_of(strategy, table, 1), view_of(table))
        return sum(chance * worth(act(table, move, luck), opening) for luck, chance in chances(table, move))

    openings = {table: max(SHUFFLES, key=lambda move: worth(table, move)) for table in set_ups}
    value = sum(worth(table, move) for table, move in openings.items()) / len(openings)
    return BestPlayer(game.write(number), rivalry, value, plan, openings)


def _improve(values: NDArray[np.float64], moves: _Outcomes, replies: _Outcomes) -> NDArray[np.int8]:
    """Raise the values of one pair of scores from that of a stall to the best, and give the moves that do it.

    Each sweep looks one turn further ahead. A move is replaced only by a strictly better one, so the plan
    takes the shortest way to its Bump and never goes round in circles.
    """
    own, theirs = values[: len(_OWN_TURNS)], values[len(_OWN_TURNS) : len(_POSITIONS)]
    plan = np.full(len(own), _STALLING, np.int8)
    while True:
        theirs[:] = replies.worth(values)[0]
        worths = moves.worth(values)
        better = worths.max(axis=0) > own + _NO_GAIN
        if not better.any():
            return plan
        plan[better] = worths[:, better].argmax(axis=0)
        own[better] = worths[:, better].max(axis=0)


def _position(table: Table) -> int:
    mover, other = (player._replace(score=0, babbled=False) for player in (table.mover, table.other))
    return _POSITIONS[mover, other, table.near, table.seat]


def _step(points: int, other_points: int, position: int, house: HouseRules) -> int:
    return (points * scores_below(house) + other_points) * len(_POSITIONS) + position


def _outcomes(
    tables: Sequence[Table], width: int, options: Callable[[Table], list[tuple[Table, Move]]]
) -> _Outcomes:
    shape = (_MOST_OUTCOMES, width, len(tables))
    found = _Outcomes(np.zeros(shape), np.zeros(shape, np.intp))
    for position, table in enumerate(tables):
        me, them = seated(table)
        for number, (ready, move) in enumerate(options(table)):
            for outcome, (luck, chance) in enumerate(chances(ready, move)):
                after = act(ready, move, luck)
                one, two = seated(after)
                found.chance[outcome, number, position] = chance
                step = _step(one.score - me.score, two.score - them.score, _position(after), table.house)
                found.step[outcome, number, position] = step
    return found


@lru_cache(maxsize=8)
def _own_moves(house: HouseRules) -> _Outcomes:
    tables = [Table(*position, house) for position in _OWN_TURNS]
    return _outcomes(
        tables, _MOST_MOVES, lambda table: [(table, move) for move in legal_moves(view_of(table))]
    )


def _replies(strategy: Strategy, house: HouseRules, score: int, other_score: int) -> _Outcomes:
    """The strategy's one move in each position, at these scores."""

    def reply(table: Table) -> list[tuple[Table, Move]]:
        answers = answers_of(strategy, table, 1)
        move = decide(answers, view_of(table))
        return [(remember(answers, table) if move.action == BUMP else table, move)]

    return _outcomes(
        [with_scores(Table(*position, house), score, other_score) for position in _THEIR_TURNS], 1, reply
    )
