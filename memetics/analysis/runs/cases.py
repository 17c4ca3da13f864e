"""The cases of a meme. A case is one agent's unbroken spell of holding it."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from memetics.core.errors import InputError, quoted, unknown
from memetics.dynamics.state import NOBODY
from memetics.engines.tracing import COPY, Change, TracedStep
from memetics.games.interface import Game

RECOMBINATION = "recombination"  # several memes came together, in an agent whose model did not hold them all


class Germ(NamedTuple):
    """What spreads: one meme, or several of one game that are held together."""

    name: str
    game: int
    is_in: Callable[[int], bool]  # whether a strategy holds it


def read_germ(text: str, games: tuple[Game, ...]) -> Germ:
    """Read `bluff`, `edge/bluff` or a whole strategy."""
    words = [word.strip() for word in str(text).lower().split("/")]
    homes = [_home_of(word, games) for word in words]
    game = games[homes[0]]
    places = dict(sorted(filter(None, map(game.place_of, words))))
    if len(places) < len(words):
        raise InputError(
            f"No strategy holds all of {quoted(text)}. Give memes of one game, and one for a locus."
        )

    @cache
    def is_in(strategy: int) -> bool:
        memes = game.lexicon.memes_in(strategy) if game.invents else game.strategies[strategy]
        return all(memes[at] == meme for at, meme in places.items())

    memes = filter(None, map(game.meme_named, sorted(words, key=lambda word: game.place_of(word) or ())))
    return Germ("/".join(meme.name for meme in memes), homes[0], is_in)


def _home_of(word: str, games: tuple[Game, ...]) -> int:
    for number, game in enumerate(games):
        if (meme := game.meme_named(word)) and not meme.gathers:
            return number
    raise unknown("meme", word, [meme for game in games for meme in game.listed.places], "in this run")


def find_cases(steps: Iterable[TracedStep], germ: Germ, agents: int) -> pd.DataFrame:
    """A row for each case, in the order in which they began. `parent` is the case that it was caught from."""
    case_of = [NOBODY] * agents
    rows: list[tuple[int, int, str, int, int, int]] = []
    lost: dict[int, int] = {}

    def begin(change: Change, step: int) -> int:
        source = next((model for model in change.models if case_of[model] != NOBODY), NOBODY)
        if source == NOBODY:
            cause = RECOMBINATION if change.cause == COPY else change.cause
            rows.append((change.agent, step, cause, NOBODY, NOBODY, len(rows)))
        else:
            rows.append((change.agent, step, COPY, source, case_of[source], rows[case_of[source]][-1]))
        return len(rows) - 1

    for step, batches in steps:
        for batch in batches:
            outcomes = []
            for change in batch:
                held, holds = case_of[change.agent] != NOBODY, germ.is_in(change.strategy)
                if held and not holds:
                    lost[case_of[change.agent]] = step
                if held != holds:
                    outcomes.append((change.agent, begin(change, step) if holds else NOBODY))
            for agent, case in outcomes:
                case_of[agent] = case

    cases = pd.DataFrame(rows, columns=["agent", "caught", "cause", "source", "parent", "first_case"])
    cases = cases.astype({name: np.int64 for name in cases if name != "cause"})
    cases.insert(0, "case", np.arange(len(cases)))
    cases.insert(3, "lost", pd.array([lost.get(case) for case in range(len(cases))], "Int64"))
    cases["passed_on"] = np.bincount(cases.parent[cases.parent != NOBODY], minlength=len(cases))
    for name in ("source", "parent"):
        cases[name] = cases[name].astype("Int64").mask(cases[name] == NOBODY)
    return cases


def holders(cases: pd.DataFrame, steps: int) -> np.ndarray:
    """How many of these cases hold the meme at the end of each step."""
    began, ended = (
        np.bincount(cases[end].dropna().to_numpy(np.int64), minlength=steps + 1) for end in ("caught", "lost")
    )
    return np.cumsum(began - ended)
