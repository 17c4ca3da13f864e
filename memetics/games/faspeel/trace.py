"""A round played one turn at a time, with every turn kept."""

from collections.abc import Sequence
from typing import NamedTuple

from memetics.games.faspeel.book import book_of, strategy_in
from memetics.games.faspeel.game import GAME
from memetics.games.faspeel.house import HouseRules
from memetics.games.faspeel.memes import Answers, Strategy, answers_of, decide, remember, withdraws
from memetics.games.faspeel.rounds import NO_BUMPS, count_bump, draw_luck, draw_set_up
from memetics.games.faspeel.rules import (
    ACTIONS,
    BUMP,
    SET_UP_TURNS,
    Move,
    Table,
    act,
    is_match,
    is_over,
    most_turns,
    view_of,
)
from memetics.games.interface import Game


class Turn(NamedTuple):
    """One step of the state machine."""

    number: int  # from 1. The two shuffles of the set-up are both 0.
    before: Table
    seat: int
    action: str  # "near", "away", "bump", "flip" or "shuffle"
    outcome: str  # "match" or "clash" for a Bump, "stall" when the mover withdraws, and otherwise ""
    after: Table
    marks: tuple[str, ...] = ()  # of a Bump between two strategies: "lie", "deception", "misunderstanding"


class Round:
    """The round that is played under a key. With two strategies it is the one that `play_round` plays."""

    def __init__(self, key: int, house: HouseRules, slip: float = 0.0) -> None:
        self._key, self._slip = key, slip
        self.table = draw_set_up(key, house)
        self.turns: list[Turn] = []

    @property
    def finished(self) -> bool:
        """Whether it is over, or stalled."""
        withdrawn = bool(self.turns) and self.turns[-1].outcome == "stall"
        return (
            withdrawn or is_over(self.table) or len(self.turns) == SET_UP_TURNS + most_turns(self.table.house)
        )

    def make(self, move: Move) -> Turn:
        """Play a legal move for whoever has the turn."""
        return self._keep(self._turn(self.table, move))

    def follow(self, strategy: Strategy, other: Strategy | None = None) -> Turn:
        """Play the move of a strategy. If the other seat has one too, a Bump is judged."""
        before, view = self.table, view_of(self.table)
        answers = answers_of(strategy, before, before.seat)
        move = decide(answers, view)
        if move.action == BUMP:
            marks = (
                () if other is None else _marks(before, answers, answers_of(other, before, 1 - before.seat))
            )
            return self._keep(
                self._turn(remember(answers, before), move)._replace(before=before, marks=marks)
            )
        turn = self._turn(before, move)
        return self._keep(turn._replace(outcome="stall") if withdraws(answers, view) else turn)

    def _turn(self, table: Table, move: Move) -> Turn:
        played = len(self.turns)
        outcome = "" if move.action != BUMP else "match" if is_match(table.mover, table.other) else "clash"
        after = act(table, move, draw_luck(self._key, played, self._slip))
        return Turn(
            max(0, played + 1 - SET_UP_TURNS), table, table.seat, ACTIONS[move.action], outcome, after
        )

    def _keep(self, turn: Turn) -> Turn:
        self.turns.append(turn)
        self.table = turn.after
        return turn


def _marks(table: Table, bumper: Answers, bumpee: Answers) -> tuple[str, ...]:
    tally = count_bump(NO_BUMPS, table, bumper, bumpee)
    counts = {
        "lie": tally.lies,
        "deception": tally.deceptions_by_a + tally.deceptions_by_b,
        "misunderstanding": tally.misunderstandings,
    }
    return tuple(mark for mark, count in counts.items() if count)


def trace(
    a: int, b: int, key: int, slip: float = 0.0, game: Game = GAME, recalls: Sequence[int] = (0, 0)
) -> list[Turn]:
    """Every turn of one round between two strategies, given by their numbers.

    Round r of an encounter, or of a duel, is played under `branch(key, r)`.
    """
    seats = [
        strategy_in(book_of(game), number, key, seat, recalls[seat]) for seat, number in enumerate((a, b))
    ]
    played = Round(key, game.house, slip)
    while not played.finished:
        played.follow(seats[played.table.seat], seats[1 - played.table.seat])
    return played.turns
