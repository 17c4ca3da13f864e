"""What is happening in a run, in plain words."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from memetics.core.phrases import capital, counted
from memetics.dynamics.measures import columns
from memetics.dynamics.state import KIN, State
from memetics.engines.held_now import common_inventions, commonest, memes_in
from memetics.engines.simulation import Simulation
from memetics.games.interface import Game, Meme
from memetics.records.side_measures import main_side_measure
from memetics.records.wording import shortened
from memetics.viz.dashboard.watch.words import AUDIENCES
from memetics.viz.drawing.description import has_two_audiences

_WINDOW = 20  # steps
_NOTABLE = 0.05  # the least change in a share, over the window, that is worth a word
_LONGEST_HABIT = 120  # characters
_TOLD = ("deception", "cooperation", "trust")


class Headline(NamedTuple):
    title: str
    detail: str
    meme: tuple[int, int, float] | None = None  # the locus, audience and gain of the meme that it names


class Subject(NamedTuple):
    """What a headline is about."""

    meme: tuple[int, str] | None = None  # its audience and its name
    measure: str = ""


def headline(simulation: Simulation, game: int = 0) -> Headline:
    """The meme that is rising most and how its holders fare, or else how things stand."""
    return headline_keeping_to(Subject(), simulation, game)[0]


def headline_keeping_to(subject: Subject, simulation: Simulation, game: int) -> tuple[Headline, Subject]:
    """The headline, about the same meme and measure as before if they are still on the move."""
    rules, start = simulation.games[game], max(simulation.step - _WINDOW, 0)
    if not simulation.step:
        opening = (
            f"{rules.rules_in_brief[0]} Each dot"
            if rules.side_size
            else f"Each dot plays {rules.title} with its neighbours, and"
        )
        largest = _commonest(simulation, game, "start as")
        detail = f"{opening} copies the habits (memes) of those who do well. {largest}"
        return Headline("Press Play to see which habits spread.", detail), Subject()
    places, shares = _recent_shares(simulation, game, start)
    names = list(places)
    then, now = shares[0], shares[-1]
    gains = np.where(shares.max(axis=0) - now >= _NOTABLE, 0, now - then)
    audience, meme = map(int, np.unravel_index(np.argmax(gains), gains.shape))
    if subject.meme and subject.meme[1] in names:
        kept = subject.meme[0], names.index(subject.meme[1])
        audience, meme = kept if gains[kept] >= _NOTABLE else (audience, meme)
    measure, trend = _trend(simulation, rules, start, subject.measure)
    span = counted(simulation.step - start, "step")
    lead, meaning = _lead(simulation, rules, start)
    if gains[audience, meme] < _NOTABLE:
        detail = f"No meme has made a lasting gain in the last {span}. {_commonest(simulation, game, 'play')}"
        title = f"{lead}, and {trend}." if lead else f"{capital(trend)}."
        return Headline(title, detail + meaning), Subject(None, measure)
    name = names[meme]
    locus = places[name][0]
    whom = "" if len(gains) == 1 else f" {AUDIENCES[audience]}"
    detail = (
        f"{_what_it_does(rules.meme_named(name))} Its use{whom} went from "
        f"{_percent(then[audience, meme])} to {_percent(now[audience, meme])} in {span}."
        + _earnings(simulation, game, list(places.items()), (audience, meme), gains)
    )
    title = f"{lead}, and “{name}” is spreading." if lead else f"“{name}” is spreading, and {trend}."
    told = Headline(title, detail + meaning, (locus, audience, float(gains[audience, meme])))
    return told, Subject((audience, name), measure)


def _lead(simulation: Simulation, game: Game, start: int) -> tuple[str, str]:
    """A clause on how the boards go, if there are any, and what it means. One step has too few of them."""
    if not (name := main_side_measure([game])):
        return "", ""
    measure = columns(simulation.games)[name]
    values = simulation.history.measures(start + 1, only=[name])[name]
    if np.isnan(values).all():
        return "No board could be filled", ""
    label, span = capital(measure.label), counted(len(values), "step")
    return (
        f"{label} averages {_percent(float(np.nanmean(values)))}",
        f" {label} is the {measure.meaning}, here over {span}.",
    )


def _recent_shares(
    simulation: Simulation, game: int, start: int
) -> tuple[dict[str, tuple[int, int]], NDArray[np.float64]]:
    """The places of the memes that can have made a notable gain, and shares by (step, audience, meme)."""
    rules, history, audiences = simulation.games[game], simulation.history, 1 + has_two_audiences(simulation)
    first = sum(len(other.places) for other in simulation.games[:game])
    listed = [first + number for number, name in enumerate(rules.places) if name in rules.listed.places]
    by_society, places = history.meme_shares(start)[..., listed], rules.listed.places
    if history.invented and (common := common_inventions(rules, simulation.strategies[:, game, :audiences])):
        by_society = np.concatenate([by_society, history.invented.shares(list(common), start)], axis=-1)
        places = places | common
    sizes = np.bincount(simulation.state.society, minlength=2)
    return places, np.average(np.nan_to_num(by_society), axis=1, weights=sizes)[:, :audiences]


def _what_it_does(meme: Meme | None) -> str:
    assert meme
    if (meme.is_own or meme.is_invented) and len(meme.habit) > _LONGEST_HABIT:
        return f"Its rule is “{shortened(str(meme.sentence), _LONGEST_HABIT)}”."
    return f"An agent with this meme {meme.habit}."


def _percent(share: float) -> str:
    """Just as drawing/canvas.js writes the legend's and the charts' shares."""
    if 0 < share < 0.0095:
        return "<0.1%" if share < 0.0005 else f"{int(1000 * share + 0.5001) / 10}%"
    return f"{int(100 * share + 0.5001)}%"


def _trend(simulation: Simulation, game: Game, start: int, preferred: str) -> tuple[str, str]:
    """The measure that has moved most, and a clause about it."""
    told = {
        column.name: column.measure
        for column in columns(simulation.games).values()
        if column.game is game and column.measure in _TOLD and not column.place
    }
    measures, moves, levels = simulation.history.measures(start, only=told), {}, {}
    for name, measure in told.items():
        if not np.isnan((values := measures[name])[-1]):
            moves[measure], levels[measure] = _latest_move(values[~np.isnan(values)]), values[-1]
    if not moves:
        return "", "nobody is playing"
    measure = max(moves, key=lambda name: abs(moves[name]))
    if abs(moves.get(preferred, 0)) >= _NOTABLE:
        measure = preferred
    if abs(moves[measure]) >= _NOTABLE:
        return (
            measure,
            f"{measure} has {'risen' if moves[measure] > 0 else 'fallen'} to {_percent(levels[measure])}",
        )
    measure = "cooperation" if "cooperation" in moves else measure
    clause = f"{measure} is steady at {_percent(levels[measure])}"
    if measure != "deception" and not game.side_size and levels.get("deception", 0) >= _NOTABLE:
        clause += f", with deception at {_percent(levels['deception'])}"
    return "", clause


def _latest_move(values: NDArray[np.float64]) -> float:
    """The smoothed change over the window, or since its peak or low if the values have turned back."""
    width = max(len(values) // 4, 1)
    smooth = np.convolve(values, np.ones(width) / width, mode="valid")
    overall = smooth[-1] - smooth[0]
    since_turning = smooth[-1] - (smooth.max() if overall > 0 else smooth.min())
    return float(since_turning if abs(since_turning) >= _NOTABLE else overall)


def _commonest(simulation: Simulation, game: int, verb: str) -> str:
    strategy, share = commonest(simulation.strategies[:, game, KIN])
    who = "All agents" if share == 1 else f"The largest group, {_percent(share)} of the agents,"
    whom = " with kin" if has_two_audiences(simulation) else ""
    return f"{who} {verb} {simulation.games[game].write(strategy)}{whom}."


def _earnings(
    simulation: Simulation,
    game: int,
    places: list[tuple[str, tuple[int, int]]],
    told: tuple[int, int],
    gains: NDArray[np.float64],
) -> str:
    """How a meme's holders fare. If they earn no more than others, what else may be carrying it."""
    state, memes = simulation.state, memes_in(simulation.games[game], simulation.strategies[:, game])

    def holders_of(audience: int, meme: int) -> NDArray[np.bool_]:
        locus, number = places[meme][1]
        return np.asarray(memes[:, audience, locus] == number)

    holds = holders_of(*told)
    if not (earned := _side_by_side(state, holds)):
        return ""
    words = f" Side by side, its holders earn {earned[0]:.2f} and their other neighbours {earned[1]:.2f}"
    if earned[0] > earned[1]:
        return f"{words}."
    if state.zealot[holds].any():
        return f"{words}, but zealots never give it up."
    for audience, meme in sorted(np.argwhere(gains >= _NOTABLE).tolist(), key=lambda at: -gains[tuple(at)]):
        carriers = holders_of(audience, meme)
        together, theirs = carriers[holds].mean(), _side_by_side(state, carriers)
        if together > max(carriers[~holds].mean(), 0.5) and theirs and theirs[0] > theirs[1]:
            whom = "" if audience == told[0] else f" {AUDIENCES[audience]}"
            carrier, share = f"“{places[meme][0]}”{whom}", _percent(together)
            return f"{words}: it may be riding on {carrier}, which pays, and which {share} of them hold."
    return f"{words}: it may have paid earlier, or be drifting by chance."


def _side_by_side(state: State, holds: NDArray[np.bool_]) -> tuple[float, float] | None:
    """Agents copy neighbours, so a meme's fate is decided on the ties between those with it and without."""
    held = holds.take(state.ties)
    ends = state.ties.compress(held[:, 0] != held[:, 1], axis=0).reshape(-1)
    if not len(ends):
        return None
    payoffs, held = state.payoff.take(ends), holds.take(ends)
    return round(float(payoffs[held].mean()), 2), round(float(payoffs[~held].mean()), 2)
