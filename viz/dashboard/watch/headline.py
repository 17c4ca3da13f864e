"""What is happening in a run, in plain words."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from memetics.core.phrases import capital, counted
from memetics.dynamics.measures import columns
from memetics.dynamics.state import KIN, STRANGER, State
from memetics.engines.simulation import Simulation
from memetics.games.interface import Game

_WINDOW = 20  # steps
_NOTABLE = 0.05  # the least change in a share, over the window, that is worth a word
_TOLD = ("deception", "cooperation", "trust")


class Headline(NamedTuple):
    title: str
    detail: str
    meme: tuple[int, int, float] | None = None  # the locus, audience and gain of the meme that it names


def headline(simulation: Simulation, game: int = 0) -> Headline:
    """The meme that is rising most and how its holders fare, or else how things stand."""
    rules, start = simulation.games[game], max(simulation.step - _WINDOW, 0)
    if not simulation.step:
        return Headline(
            "Press Play to see which habits spread.",
            f"Each dot plays {rules.title} with its neighbours, and copies the habits (memes) of those who "
            f"do well. {_commonest(simulation, game, 'start as')}",
        )
    sizes = np.bincount(simulation.state.society, minlength=2)
    first = sum(len(other.places) for other in simulation.games[:game])
    by_society = simulation.history.meme_shares(start)[..., first : first + len(rules.places)]
    shares = np.average(np.nan_to_num(by_society), axis=1, weights=sizes)
    then, now = shares[0], shares[-1]
    receding = shares.max(axis=0) - now >= _NOTABLE
    gains = np.where(receding, 0, now - then)
    audiences = 2 if sizes.all() else 1
    audience, meme = map(int, np.unravel_index(np.argmax(gains[:audiences]), now.shape))
    trend, span = _trend(simulation, rules, start), counted(simulation.step - start, "step")
    if gains[audience, meme] < _NOTABLE:
        return Headline(
            f"{capital(trend)}.",
            f"No meme has made a lasting gain in the last {span}. {_commonest(simulation, game, 'play')}",
        )
    name = list(rules.places)[meme]
    locus, number = rules.places[name]
    holds = np.array(rules.strategies)[simulation.state.memes[:, game, audience], locus] == number
    whom = "" if audiences == 1 else " with strangers" if audience == STRANGER else " with kin"
    return Headline(
        f"“{name}” is spreading, and {trend}.",
        f"An agent with this meme {rules.loci[locus].memes[number].habit}. Its use{whom} went from "
        f"{then[audience, meme]:.0%} to {now[audience, meme]:.0%} in {span}."
        + _earnings(simulation.state, holds),
        (locus, audience, float(gains[audience, meme])),
    )


def _trend(simulation: Simulation, game: Game, start: int) -> str:
    """The measure that has moved most, as a clause."""
    measures = simulation.history.measures(start)
    moves = {}
    for column in columns(simulation.games).values():
        if column.game is game and column.measure in _TOLD and not column.place:
            values = measures[column.name][~np.isnan(measures[column.name])]
            if len(values):
                moves[column.measure] = (_latest_move(values), values[-1])
    if not moves:
        return "nobody is playing"
    measure = max(moves, key=lambda name: abs(moves[name][0]))
    if abs(moves[measure][0]) < _NOTABLE:
        measure = "cooperation" if "cooperation" in moves else measure
        return f"{measure} is steady at {moves[measure][1]:.0%}"
    change, level = moves[measure]
    return f"{measure} has {'risen' if change > 0 else 'fallen'} to {level:.0%}"


def _latest_move(values: NDArray[np.float64]) -> float:
    """The smoothed change over the window, or since its peak or low if the values have turned back."""
    width = max(len(values) // 4, 1)
    smooth = np.convolve(values, np.ones(width) / width, mode="valid")
    overall = smooth[-1] - smooth[0]
    since_turning = smooth[-1] - (smooth.max() if overall > 0 else smooth.min())
    return float(since_turning if abs(since_turning) >= _NOTABLE else overall)


def _commonest(simulation: Simulation, game: int, verb: str) -> str:
    holders = np.bincount(simulation.state.memes[:, game, KIN])
    strategy, share = simulation.games[game].write(int(holders.argmax())), holders.max() / holders.sum()
    who = "All agents" if share == 1 else f"The largest group, {share:.0%} of the agents,"
    whom = " with kin" if np.ptp(simulation.state.society) else ""
    return f"{who} {verb} {strategy}{whom}."


def _earnings(state: State, holds: NDArray[np.bool_]) -> str:
    """Agents copy neighbours, so a meme's fate is decided on the ties between those with it and without."""
    ends = state.ties[holds[state.ties[:, 0]] != holds[state.ties[:, 1]]].reshape(-1)
    if not len(ends):
        return ""
    holders, others = (state.payoff[ends[holds[ends] == side]].mean() for side in (True, False))
    return f" Side by side, its holders earn {holders:.2f} and their other neighbours {others:.2f}."
