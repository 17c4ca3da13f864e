"""A player who watches the other, works out its strategy and its Secret, and plays the best reply."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from memetics.games.faspeel.best import best_against
from memetics.games.faspeel.book import ways_to_play
from memetics.games.faspeel.game import GAME
from memetics.games.faspeel.memes import CROSSED, STRAIGHT, Strategy, answers_of, decide, in_code
from memetics.games.faspeel.rules import (
    ACTIONS,
    BY_LOT,
    FACES,
    UNSTACKED,
    Move,
    Player,
    Table,
    View,
    legal_moves,
    opposite,
    set_up,
    view_of,
)
from memetics.games.faspeel.trace import Turn
from memetics.games.interface import Game

_WHIMS = 0.15  # the share of a person's moves that are taken to follow no strategy


class Sight(NamedTuple):
    """One turn as a player at the table saw it."""

    own: bool  # it was this player's turn
    before: View
    action: str
    after: View
    revealed: int  # the other's Secret, if this player bumped; otherwise UNSTACKED


def sight_of(turn: Turn, seat: int) -> Sight:
    """What a seat saw of a turn."""
    before, after = (
        view_of(table if table.seat == seat else _turned(table)) for table in (turn.before, turn.after)
    )
    own = turn.seat == seat
    revealed = turn.before.other.secret if own and turn.action == "bump" else UNSTACKED
    return Sight(own, before, turn.action, after, revealed)


def _turned(table: Table) -> Table:
    return table._replace(mover=table.other, other=table.mover, seat=1 - table.seat)


class InferringPlayer:
    """Keeps the chance of each suspected strategy and Secret, by Bayes' rule. It lasts for one round."""

    def __init__(
        self, suspects: Sequence[int], rivalry: float, whims: float = 0.0, game: Game = GAME
    ) -> None:
        self._suspects, self._rivalry, self._whims, self._game = suspects, rivalry, whims, game
        self._strategies = [ways_to_play(game, number)[0][0] for number in suspects]
        self._belief = np.ones((len(suspects), len(FACES)))
        self._misled = dict.fromkeys((STRAIGHT, CROSSED), False)  # the other, if it reads Covers in this code
        self._starts = True

    @property
    def suspect(self) -> int:
        """The number of the strategy that the other most resembles so far."""
        return self._suspects[self._likeliest()]

    def move(self, view: View) -> Move:
        """The best move against the likeliest strategy, holding its likeliest Secret."""
        best = best_against(self.suspect, self._rivalry, self._game)
        if view.secret == UNSTACKED:
            shows = (view.show, view.other_show) if self._starts else (view.other_show, view.show)
            return best.openings[set_up(0 if self._starts else 1, *shows, self._game.house)]
        place = self._likeliest()
        return best.move(self._table(view, self._strategies[place], int(self._belief[place].argmax())))

    def watch(self, sight: Sight) -> None:
        """Learn from one turn, whoever's it was."""
        if sight.revealed != UNSTACKED:
            self._belief[:, opposite(sight.revealed)] = 0
        elif not sight.own:
            self._starts = False
            self._explain(sight)
        if sight.action == "bump" and not sight.own:
            for code in self._misled:
                self._misled[code] |= in_code(code, sight.before.cover) != sight.before.secret
        self._belief /= self._belief.sum()

    def _likeliest(self) -> int:
        return int(self._belief.sum(axis=1).argmax())

    def _table(self, view: View, strategy: Strategy, secret: int) -> Table:
        """The table that this view would come from, if the other had this strategy and this Secret."""
        me = Player(view.show, view.cover, view.cover, view.secret, view.score, False, False)
        secret = UNSTACKED if view.other_cover == UNSTACKED else secret
        cover, misled = view.other_cover, self._misled[strategy.code]
        other = Player(view.other_show, cover, cover, secret, view.other_score, misled, False)
        return Table(me, other, view.near, 0, self._game.house)

    def _explain(self, sight: Sight) -> None:
        """Weigh each suspect and Secret by how well it foretold the other's move."""
        belief = np.zeros_like(self._belief)
        for place, strategy in enumerate(self._strategies):
            for secret in FACES:
                table = self._table(sight.before, strategy, secret)
                view = view_of(_turned(table))
                expected = decide(answers_of(strategy, table, 1), view)
                whim = self._whims / len(legal_moves(view))
                for kept in FACES if sight.action == "shuffle" else (secret,):
                    fit = (1 - self._whims) * _chance_of_seeing(expected, sight, kept) + whim
                    belief[place, kept] += self._belief[place, secret] * fit
        self._belief = belief


def _chance_of_seeing(move: Move, sight: Sight, secret: int) -> float:
    """The chance that a move would look like this, and leave this Secret."""
    if ACTIONS[move.action] != sight.action:
        return 0.0
    if sight.action != "shuffle":
        return 1.0
    if move.secret != secret:
        return 0.0
    cover = sight.after.other_cover
    return 1.0 if cover in (UNSTACKED, move.cover) else 0.5 if move.cover == BY_LOT else 0.0


def hard_opponent(game: Game = GAME) -> InferringPlayer:
    """Plays only to win, and allows for whims.

    It suspects every built-in strategy but the walkers. No reply wins against one that has withdrawn, so to
    suspect it would only be to give up.
    """
    suspects = [number for number in range(len(GAME.strategies)) if "walk" not in GAME.write(number)]
    return InferringPlayer(suspects, rivalry=1.0, whims=_WHIMS, game=game)
