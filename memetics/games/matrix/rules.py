"""A matrix game leaves nothing to chance, so its rules are a table."""

from collections.abc import Sequence

import numpy as np

from memetics.games.encounter import Expectations
from memetics.games.interface import GameValues, Piece, Scene
from memetics.games.matrix.game import COOPERATE, COOPERATIONS, GAME, PLAYS, stakes


def payoff(matrix: Sequence[float], own: int, other: int) -> float:
    """What a player gets."""
    reward, sucker, temptation, punishment = matrix
    if own == COOPERATE:
        return reward if other == COOPERATE else sucker
    return temptation if other == COOPERATE else punishment


def payoff_table(parameters: GameValues) -> Expectations:
    """The outcome of each pair of moves. Rivalry plays no part: both kinds of payoff are the same."""
    unit = stakes(parameters).unit
    payoffs = np.zeros((2, 2, 2), np.int64)
    counts = np.zeros((2, 2, 2, len(GAME.counts)), np.int64)
    for first, second, seat in np.ndindex(2, 2, 2):
        own, other = (second, first) if seat else (first, second)
        payoffs[first, second, seat] = round(payoff(parameters.matrix, own, other) * unit)
        counts[first, second, seat, PLAYS] = 1
        counts[first, second, seat, COOPERATIONS] = own == COOPERATE
    return Expectations(payoffs, payoffs, np.zeros_like(payoffs), counts)


def replay(parameters: GameValues, strategies: Sequence[int], key: int, names: Sequence[str]) -> list[Scene]:
    """The one moment of an encounter."""
    moves = [GAME.write(strategy) for strategy in strategies]
    payoffs = [payoff(parameters.matrix, *strategies), payoff(parameters.matrix, *reversed(strategies))]
    words = " ".join(f"{names[seat]} plays {moves[seat]} and gets {payoffs[seat]:g}." for seat in range(2))
    return [Scene(words, tuple((Piece("card", move[0].upper(), move),) for move in moves), scores=())]
