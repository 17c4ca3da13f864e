"""What a run will cost, roughly, by arithmetic alone. Nothing is built, read or run here."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

from memetics.core.errors import GO_AHEAD, InputError
from memetics.core.phrases import counted
from memetics.games.faspeel.game import FASPEEL
from memetics.games.faspeel.house import HouseRules
from memetics.games.fysigunkus.game import GAME as FYSIGUNKUS
from memetics.games.interface import Game
from memetics.graphs.families import (
    MOST_SHORTCUT_DRAWS,
    shortcut_draws,
    society_sizes,
    tie_count,
    usual_degree,
)
from memetics.parameters.schema import Parameters
from memetics.parameters.sources import is_family, is_loaded

MOST_SECONDS = 600
MOST_MEMORY = 4 * 10**9

# Seconds on one thread of an ordinary machine.
ROUND = 0.35e-6
_TABLE_SEAT = 14e-6 / 3
# What a board costs for each of its pieces, by its size, beyond the ties across that it stands in for.
_PIECE = {2: 0.25e-6, 4: 0.25e-6, 5: 0.85e-6, 6: 0.85e-6, 8: 1.45e-6}
_SEATED_PIECE = 0.05e-6
_LOOKED_UP_TIE = 0.015e-6
_AGENT = 0.03e-6
_GLANCE = 0.01e-6  # at one neighbour
_STEP = 30e-6
_EVENTFUL_STEP = 150e-6
_EVENT = 1e-3
_PLANTING = 0.3e-6  # for each agent and tie
_SOLVED = 1.7e-6  # for each pair of ways to play and each pair of scores
_SLIPS, _SCORELESS_CLASHES = 3.3, 15  # how many times longer the solving takes with these
_GENERATED_TIE = 3e-6
_LAID_TIE = 0.6e-6  # one that needs no draw
_SHORTCUT_DRAW = 0.56e-6
_CROSSING_TIE = 0.5e-6
_CROWDED_TIE = 13e-6  # more for each, times the share of the border that is taken
_RUN = 0.01
_INVENTING = 1.25  # how many times longer a step takes

_HELD_FOR_EACH_EDIT = 5  # invented memes alive, by society and audience, for each edit in a step
_MOST_HELD, _MOST_SHOWN = 100_000, 200  # in the log at one step, and in `memes.csv`

_TABLE_ENTRY = 600  # bytes, for each pair of ways to play
_PLAIN_ENGINE = 400  # how many times slower it is
_SNAPSHOT_ROWS = 1 << 20
_NAMED_SIZES = {"karate": (34, 78)}


class Table(NamedTuple):
    """A table of exact values. It is worked out once, however many runs use it."""

    game: Game
    slip: float

    @property
    def ways(self) -> int:
        """How many ways to play there are at most: each strategy, with each fall of its chances."""
        return math.prod(
            sum(2 ** len(meme.sentence.chances) if meme.sentence else 1 for meme in locus.memes)
            for locus in self.game.loci
        )

    @property
    def seconds(self) -> float:
        house = self.game.house
        slower = (_SLIPS if self.slip else 1) * (1 if all(house) else _SCORELESS_CLASHES)
        return float(_SOLVED * slower * (self.ways * house.target / 2) ** 2)


@dataclass(frozen=True)
class Cost:
    """A rough cost. `a + b` is that of doing one after the other, and `a * n` that of n runs in turn."""

    seconds: float = 0.0  # on one thread, with the kernels compiled
    memory: int = 0  # bytes, beyond Python and its libraries
    record_bytes: int = 0
    search_seconds: float = 0.0  # the longest that one graph looks for room for its shortcuts
    tables: frozenset[Table] = frozenset()  # their time is among the seconds

    def __add__(self, other: Cost) -> Cost:
        return Cost(
            self.seconds + other.seconds - _solving_seconds(self.tables & other.tables),
            max(self.memory, other.memory),
            self.record_bytes + other.record_bytes,
            max(self.search_seconds, other.search_seconds),
            self.tables | other.tables,
        )

    def __mul__(self, runs: int) -> Cost:
        seconds = self.seconds + self.repeat_seconds * (runs - 1)
        return replace(self, seconds=seconds, record_bytes=self.record_bytes * runs) if runs else Cost()

    @property
    def repeat_seconds(self) -> float:
        """The time that it takes once the tables are at hand."""
        return self.seconds - _solving_seconds(self.tables)

    @property
    def is_large(self) -> bool:
        """Whether a user must allow it first."""
        return self.seconds > MOST_SECONDS or self.memory > MOST_MEMORY

    def __str__(self) -> str:
        return f"about {duration_in_words(self.seconds)} and {size_in_words(self.memory)} of memory"


class TooLargeError(InputError):
    """The work is past the limit, and the user has not allowed it."""


class _Size(NamedTuple):
    agents: int
    ties: int
    reach: float  # the degree of a typical neighbour, which hubs raise above the mean

    @property
    def degree(self) -> float:
        return 2 * self.ties / self.agents


def estimate(parameters: Parameters) -> Cost:
    """The cost of a run. A graph file counts as 400 agents until `parameters.loaded()` has read it."""
    size = size_of(parameters)
    phases = list(parameters.phases())
    ends = [start for start, _ in phases[1:]] + [parameters.steps]
    playing = moves = held = 0.0
    for (start, phase), end in zip(phases, ends, strict=True):
        playing += (end - start) * _step_seconds(phase, size)
        moves += (end - start) * size.ties * phase.shunning / 4
        held = max(
            held, min(_HELD_FOR_EACH_EDIT * size.agents * phase.mutation * phase.invention, _MOST_HELD)
        )
    plants = sum(event.plant is not None for event in parameters.events)
    search = _search_seconds(parameters)
    inventing = any(game.invents for game in parameters.games)
    playing *= _INVENTING if inventing else 1
    tables = _tables([phase for _, phase in phases])
    seconds = (
        _RUN
        + search
        + playing * (_PLAIN_ENGINE if parameters.own_code else 1)
        + _graph_seconds(parameters, size)
        + _solving_seconds(tables)
        + _EVENT * len(parameters.events)
        + _PLANTING * plants * (size.agents + size.ties)
    )
    rows = parameters.steps + 1
    shares = rows * (4 * sum(len(game.places) for game in parameters.games) + min(held, _MOST_SHOWN))
    snapshots = min(rows * size.agents, max(_SNAPSHOT_ROWS, 5 * size.agents))
    memory = 300 * (size.agents + size.ties) + 2000 * rows + 100 * shares + 25 * snapshots + 32 * moves
    # The log of invented memes is copied as it grows, and an agent's strategies take 8 bytes in place of 2.
    memory += 20 * held * rows + 12 * snapshots * len(parameters.games) * inventing
    memory += _TABLE_ENTRY * max((table.ways**2 for table in tables), default=0)
    record = 150_000 + 500 * rows + 40 * shares + 4 * snapshots + 5 * (size.ties + moves)
    return Cost(seconds, int(memory), int(record), search, tables)


def check_affordable(parameters: Parameters, allow_large: bool = False) -> None:
    """Refuse a huge run, unless it is allowed."""
    if not allow_large:
        check_cost(estimate(parameters), "This run")


def check_cost(cost: Cost, what: str, allow_large: bool = False) -> None:
    """Refuse huge work, unless it is allowed. `what` starts the sentence."""
    if cost.is_large and not allow_large:
        raise TooLargeError(
            f"{what} would take {cost}. The limit is {duration_in_words(MOST_SECONDS)} and "
            f"{size_in_words(MOST_MEMORY)}. {GO_AHEAD}"
        )


def duration_in_words(seconds: float) -> str:
    """A time to two digits at most: "3 minutes"."""
    units = (("year", 31_557_600), ("day", 86_400), ("hour", 3_600), ("minute", 60))
    unit, length = next(((unit, length) for unit, length in units if seconds >= 2 * length), ("second", 1))
    count = max(round(float(f"{seconds / length:.2g}")), 1)
    return counted(count, unit)


def size_in_words(size: float) -> str:
    """A number of bytes to two digits at most: "1.5 GB"."""
    units = (("TB", 10**12), ("GB", 10**9), ("MB", 10**6))
    unit, length = next(((unit, length) for unit, length in units if size >= length), ("kB", 1000))
    return f"{float(f'{size / length:.2g}'):,.10g} {unit}"


def _tables(phases: list[Parameters]) -> frozenset[Table]:
    """Those that luck off needs. The usual one is quick, and nearly always kept from before."""
    return frozenset(
        Table(game, phase.slip)
        for phase in phases
        for game in phase.games
        if game.name == FASPEEL.name and not phase.luck and (phase.slip or game is not FASPEEL)
    )


def _solving_seconds(tables: frozenset[Table]) -> float:
    return math.fsum(table.seconds for table in tables)


def size_of(parameters: Parameters) -> _Size:
    graph, agents = parameters.graph, parameters.agents
    degree = parameters.degree or usual_degree(graph)
    if is_loaded(graph):
        import numpy as np

        degrees = np.bincount(graph.ties.reshape(-1)).astype(float)
        return _Size(graph.agents, len(graph.ties), float(degrees @ degrees) / max(2 * len(graph.ties), 1))
    if is_family(graph):
        sizes = [agents] if graph == "complete" else society_sizes(agents, parameters.split)
        ties = sum(tie_count(graph, size, degree) for size in sizes)
    else:
        agents, ties = _NAMED_SIZES.get(str(graph), (agents, agents * degree // 2))
    hubs = max(math.log(agents) / 3, 1) if graph == "scale-free" else 1
    return _Size(agents, ties, hubs * 2 * ties / agents)


def _graph_seconds(parameters: Parameters, size: _Size) -> float:
    family = parameters.graph
    if family == "complete":
        return size.ties * _LAID_TIE
    if not is_family(family):
        return size.ties * _GENERATED_TIE
    degree = parameters.degree or usual_degree(family)
    sizes = society_sizes(parameters.agents, parameters.split)
    societies = sum(_society_seconds(family, agents, degree) for agents in sizes if agents)
    return societies + (_mixing_seconds(parameters.mixing, size, math.prod(sizes)) if all(sizes) else 0)


def _society_seconds(family: str, agents: int, degree: int) -> float:
    ties = tie_count(family, agents, degree)
    if family in ("ring", "lattice"):
        return ties * _LAID_TIE
    if family not in ("random", "regular"):
        return ties * _GENERATED_TIE
    # A dense one draws the ties to leave out. A regular one starts afresh whenever its last ties do not fit.
    drawn = min(ties, tie_count("complete", agents, degree) - ties)
    tries = 1.5 * math.exp(2.7 * 2 * drawn / agents**2) if family == "regular" else 1
    return drawn * tries * _GENERATED_TIE + (ties - drawn) * _LAID_TIE


def _mixing_seconds(mixing: float, size: _Size, room: int) -> float:
    """Ties that cross twice are exchanged, the longer the fuller the border is. Past half, all are dealt."""
    crossing = mixing * size.ties
    if not crossing or 2 * crossing > room:
        return crossing * _CROSSING_TIE
    crowding = min(crossing / room * size.reach / size.degree, 0.5)
    return crossing * (_CROSSING_TIE + crowding * _CROWDED_TIE)


def _search_seconds(parameters: Parameters) -> float:
    """In a nearly complete small world this is cubic. One that is past all hope is refused unbuilt."""
    if parameters.graph != "small-world":
        return 0
    degree = parameters.degree or usual_degree("small-world")
    sizes = society_sizes(parameters.agents, parameters.split)
    draws = (shortcut_draws(agents, degree, parameters.rewiring) for agents in sizes)
    return _SHORTCUT_DRAW * sum(count for count in draws if count <= MOST_SHORTCUT_DRAWS)


def _step_seconds(phase: Parameters, size: _Size) -> float:
    seconds = _STEP + size.agents * _AGENT
    judged = _judged_afresh(phase, size)
    for game in phase.games:
        encounters = size.agents if game.table_size else size.ties
        seconds += _encounter_seconds(game, phase, size) * (
            encounters + size.agents * judged * (size.reach + 1)
        )
        if game.side_size:
            piece = _PIECE[phase.board] * _round_length(game)
            # To find an agent's boards, all of them are seated. It is on one, as a rule.
            afresh = size.agents * _SEATED_PIECE + 2 * game.side_size(phase) * piece
            seconds += size.agents * (piece + judged * afresh)
    if phase.rule in ("best", "death-birth", "conform"):
        memes = 2 * sum(len(game.places) for game in phase.games) if phase.rule == "conform" else 1
        seconds += 2 * size.ties * memes * _GLANCE
    if any(game.recalls() for game in phase.games):
        # Gossip seldom needs more than a few of an agent's victims to reach all its neighbours.
        seconds += size.ties * (1 + min(size.reach, 20)) * _GLANCE / 2
    if phase.shunning:
        searches = size.ties * phase.shunning
        seconds += _EVENTFUL_STEP + size.ties * 0.3e-6 + searches * size.reach**2 * _GLANCE / 2
    return seconds


def _encounter_seconds(game: Game, phase: Parameters, size: _Size) -> float:
    if game.table_size:
        return _TABLE_SEAT * _round_length(game) * min(game.table_size(phase), size.reach + 1)
    is_played = phase.luck if "luck" in game.parameters else game.family == FASPEEL.name
    return ROUND * _round_length(game) * phase.rounds if is_played else _LOOKED_UP_TIE


def _round_length(game: Game) -> float:
    """How long a round takes under its house rules, if one under the published rules takes 1."""
    if game.name == FYSIGUNKUS.name:  # a table plays only a few rounds, so the goal matters little
        house, usual = game.house, FYSIGUNKUS.house
        return float(0.5 + 0.5 * (house.hand / usual.hand) ** 2 * sum(usual.prices) / sum(house.prices))
    if game.family != FASPEEL.name:
        return 1

    def bumps(house: HouseRules) -> float:
        """The mean of a round of matches and a round of clashes."""
        return house.target * (1 / house.match_points + 8 / (3 * house.clash_points + house.tails_points)) / 2

    return 0.6 + 0.4 * bumps(game.house) / bumps(FASPEEL.house)


def _judged_afresh(phase: Parameters, size: _Size) -> float:
    """How many agents play all their games anew for one update. In synchronous order none does."""
    if phase.rule == "birth-death":
        if phase.tally == "total":
            return size.agents
        # A parent is drawn by rejection, and a typical payoff falls short of the best by half the range.
        span = max(stakes.highest - stakes.lowest for stakes in (game.stakes(phase) for game in phase.games))
        return math.exp(min(phase.selection * span / 2, math.log(2 * size.agents)))
    if phase.order != "random" or phase.rule == "conform":
        return 0
    return size.degree + 1 if phase.rule in ("best", "death-birth") else 2
