"""Which invented memes the stage shows by name at each step, as data for drawing/run.js.

What is shown for a step depends on no later one, so it is the same after a rewind or a reload.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from memetics.engines.simulation import Simulation
from memetics.games.interface import Meme
from memetics.games.language.definitions import names_like_inventions
from memetics.records.inventions import Invention
from memetics.records.record import AUDIENCES
from memetics.viz.dashboard.watch.news import announcement
from memetics.viz.drawing.description import MOST_SHOWN
from memetics.viz.glossary import sense_of
from memetics.viz.palette import meme_colour


class _Known(NamedTuple):
    since: int  # the step at which it took hold, or was planted if that was earlier
    game: int
    locus: int
    number: int
    meme: Meme


class InventionFeed:
    """Remembers which of a run's invented memes the browser knows of."""

    def __init__(self) -> None:
        self._known: list[_Known] = []
        self._announced: list[int] = []  # the step of each

    def rows(self, simulation: Simulation, start: int) -> tuple[dict[str, Any], NDArray[np.int32]]:
        """What is new from a step to the present one. It replaces all that was sent of such steps.

        The array has a row for each meme shown: the step, its place among all those known, a society,
        an audience and its holders.
        """
        assert simulation.history.invented
        self._known = [each for each in self._known if each.since < start]
        self._announced = [step for step in self._announced if step < start]
        inventions = simulation.history.invented.inventions(skipping=len(self._announced))
        self._announced += [each.took_hold for each in inventions]
        first = len(self._known)
        arrivals = [*_planted(simulation, start), *((each.took_hold, each.name) for each in inventions)]
        for step, name in sorted(arrivals):
            self._learn(simulation, step, name)
        told = {
            "newMemes": [_described(each, simulation) for each in self._known[first:]],
            "news": [_news(each, simulation) for each in inventions],
        }
        return told, self._most_held(simulation, start)

    def _learn(self, simulation: Simulation, step: int, name: str) -> None:
        for number, game in enumerate(simulation.games):
            meme, place = game.meme_named(name), game.place_of(name)
            if meme and place and meme.is_invented and all(each.meme.name != name for each in self._known):
                self._known.append(_Known(step, number, *place, meme))

    def _most_held(self, simulation: Simulation, start: int) -> NDArray[np.int32]:
        assert simulation.history.invented
        if not self._known:
            return np.zeros((0, 5), np.int32)
        since, game, locus = np.array([each[:3] for each in self._known]).T
        found = simulation.history.invented.holdings([each.meme.name for each in self._known], start)
        rows = np.column_stack(found)[found.step >= since[found.meme]]
        step, meme, _, audience, holders = rows.T
        # Memes are ranked within a contest: one step, audience and locus.
        shape = simulation.step + 1, 2, game.max() + 1, locus.max() + 1, len(since)
        entries, entry = np.unique(
            np.ravel_multi_index((step, audience, game[meme], locus[meme], meme), shape), return_inverse=True
        )
        contests = entries // len(since)
        order = np.lexsort((-np.bincount(entry, holders), contests))
        ranks = np.empty_like(order)
        ranks[order] = np.arange(len(order)) - np.searchsorted(contests, contests)
        return rows[ranks[entry] < MOST_SHOWN].astype(np.int32)


def memes_by_agent(simulation: Simulation) -> dict[str, NDArray[np.int16]]:
    """For each game that invents, the number of every meme by (agent, audience, locus)."""
    strategies = simulation.strategies
    return {
        f"held{number}": game.lexicon.memes_in(strategies[:, number]).astype(np.int16)
        for number, game in enumerate(simulation.games)
        if game.invents
    }


def taken_hold(simulation: Simulation) -> tuple[Invention, ...]:
    """The invented memes that have taken hold so far."""
    return simulation.history.invented.inventions() if simulation.history.invented else ()


def _planted(simulation: Simulation, start: int) -> list[tuple[int, str]]:
    plan = simulation.parameters
    texts = [(0, plan.start), (0, plan.start_a), (0, plan.start_b)]
    texts += [(event.step, event.plant) for event in plan.events]
    return [
        (step, name)
        for step, text in texts
        if text and start <= step <= simulation.step
        for name in names_like_inventions(text)
    ]


def _described(known: _Known, simulation: Simulation) -> dict[str, Any]:
    since, game, locus, number, meme = known
    return {
        "since": since,
        "game": game,
        "locus": locus,
        "invented": number,
        "name": meme.name,
        "rule": str(meme.sentence),
        "tip": sense_of(meme),
        "colour": meme_colour(simulation.games[game], meme.name),
    }


def _news(invention: Invention, simulation: Simulation) -> dict[str, Any]:
    title, detail = announcement(invention, simulation)
    return {
        "step": invention.took_hold,
        "name": invention.name,
        "audience": AUDIENCES.index(invention.audience),
        "title": title,
        "detail": detail,
    }
