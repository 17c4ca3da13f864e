"""How a new meme would fare in a society as it now stands, beside its rivals."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from memetics.core.compiling import compiled, large_rule
from memetics.core.errors import InputError, quoted
from memetics.core.phrases import counted, first_few, joined
from memetics.core.progress import Progress
from memetics.core.randomness import STANDALONE, address, branch, shuffled
from memetics.dynamics.settings import settings_for
from memetics.dynamics.state import KIN, STRANGER
from memetics.engines.held_now import common_inventions
from memetics.engines.simulation import Simulation
from memetics.games.encounter import MOST_SEATS, Encounter, Rules, clear, new_encounter, play
from memetics.games.faspeel.game import FASPEEL
from memetics.games.faspeel.tables import exact_pair
from memetics.games.interface import Game
from memetics.games.language.conditions import write_conditions
from memetics.games.language.definitions import define
from memetics.games.language.rules import Rule
from memetics.games.variants import variant_of, with_invention
from memetics.records.inventions import TAKES_HOLD

_MOST_WORK = 400_000  # pairs to solve for all the memes, times the pairs of scores: a second or two
_FEWEST_PAIRS = 20  # for each meme and audience, whatever that costs
_TABLES = 3_000
_LEVEL = 0.0005  # a gap that three decimals do not show
_SEATING, _PLAYING = range(2)


class Prospect(NamedTuple):
    """What a player would earn in a game with this meme, if its other memes and all other players stayed."""

    meme: str
    payoff: float
    with_kin: float  # NaN if no such games are played
    with_strangers: float
    margin: float  # of its gap to the new meme, at 95%; 0 if that is exact


class Prospects(NamedTuple):
    """A new meme and every rival of its locus, the best paid first."""

    meme: str
    step: int
    rows: tuple[Prospect, ...]
    is_exact: bool
    notes: tuple[str, ...]  # how it was worked out
    is_among_kin: bool = False  # strangers meet as two sides, and what that pays is left out

    @property
    def verdict(self) -> str:
        """Whom it earns more than, as much as, and less than."""
        own = next(row.payoff for row in self.rows if row.meme == self.meme)
        same = "as much as" if self.is_exact else "about as much as"
        groups: dict[str, list[str]] = {"more than": [], same: [], "less than": []}
        for row in self.rows:
            if row.meme != self.meme:
                gap, least = own - row.payoff, max(row.margin, _LEVEL)
                words = "more than" if gap > least else "less than" if gap < -least else same
                groups[words].append(f"“{row.meme}”")
        clauses = [f"{words} {first_few(names)}" for words, names in groups.items() if names]
        if len(clauses) == 1:
            clauses = [f"{words} every rival" for words, names in groups.items() if names]
        return f"{'Among kin it' if self.is_among_kin else 'It'} would earn {'; '.join(clauses)}."

    def __repr__(self) -> str:
        width = max(len(row.meme) for row in self.rows)
        lines = [f"{row.meme:{width}}  {row.payoff:.3f}" for row in self.rows]
        return "\n".join([*lines, self.verdict, *self.notes])


class _Seats(NamedTuple):
    """Games as one player of each sees them. The first axis is the game."""

    strategies: NDArray[np.int64]  # (game, seat)
    size: NDArray[np.int64]
    own: NDArray[np.int64]  # the player's seat
    audience: NDArray[np.int64]
    rivalry: NDArray[np.float64]
    weight: NDArray[np.float64]  # how many seats of the society it stands for


def prospects(
    simulation: Simulation, rule: str, name: str = "mine", progress: Progress | None = None
) -> Prospects:
    """Put a rule, and then each rival meme, into the strategies now held, against the neighbours now there.

    Payoffs are means for one game, at the rivalries in force. The run is left as it is.
    """
    if not isinstance(simulation, Simulation):
        raise InputError(f"Give a Simulation, advanced to the step that you mean, not {quoted(simulation)}.")
    name, game_name, sentence = define(name, rule)
    number = next((n for n, game in enumerate(simulation.games) if game.family == game_name), None)
    if number is None:
        raise InputError(f"{quoted(name)} is a meme for a game that this run does not play.")
    played, ties = simulation.games[number], simulation.state.ties
    if not len(ties):
        raise InputError("Nobody in this run has a neighbour to play with.")
    if played.side_size:
        ties = ties[np.ptp(simulation.state.society[ties], axis=1) == 0]
        if not len(ties):
            raise InputError("A meme is judged by the rounds between kin, and no kin are tied in this run.")
    game, locus = (
        _game_with(played, name, sentence),
        [each.name for each in played.loci].index(sentence.locus),
    )
    society = _renumbered(simulation.strategies[:, number], played, game)
    common = common_inventions(game, society[:, : 1 + all(simulation.graph.sizes)])
    invented = [each for each, place in common.items() if place[0] == locus]
    names = list(dict.fromkeys([*game.listed.loci[locus].names, *invented, name]))
    own = names.index(name)

    def swapped(strategies: NDArray[Any], meme: str) -> NDArray[np.int64]:
        return _renumbered(strategies, game, game, {locus: meme})

    payoffs_of: Callable[[NDArray[np.int64]], NDArray[np.float64]]
    if game.family == FASPEEL.name and not game.own_code:
        most = max(_MOST_WORK // (2 * len(names) * game.house.target**2), _FEWEST_PAIRS)
        seats, is_exact = _on_ties(simulation, ties, society, swapped(society, names[0]), most)
        payoffs_of = _solver(played, game, simulation.in_force.slip, seats, progress)
        how = (
            f"Exact, over all the ties{' between kin' * bool(game.side_size)}."
            if is_exact
            else (f"Sampled: exact values on an even sample of {counted(len(seats.own), 'tie')}.")
        )
    else:
        seats, is_exact = _at_tables(simulation, number, society), False
        if game.side_size:
            seats = _Seats(*(part[seats.audience == KIN] for part in seats))
        payoffs_of = _sampler(simulation, game, seats)
        how = f"Sampled: each meme played the same {counted(len(seats.own), 'game')}."

    held, earned = seats.strategies[np.arange(len(seats.own)), seats.own], []
    for meme in names:
        earned.append(payoffs_of(swapped(held, meme)))
        if progress:
            progress(len(earned), len(names))
    rows = [
        Prospect(
            meme,
            _mean(payoffs, seats.weight),
            _mean(payoffs, seats.weight * (seats.audience == KIN)),
            _mean(payoffs, seats.weight * (seats.audience == STRANGER)),
            margin=0.0 if is_exact else _margin(payoffs - earned[own], seats.weight),
        )
        for meme, payoffs in zip(names, earned, strict=True)
    ]
    rows.sort(key=lambda row: (-round(row.payoff, 9), row.meme != name))
    rivals = [f"An invented meme is a rival if {TAKES_HOLD:.0%} of the agents now hold it."] * game.invents
    boards = ["The boards are left out, so a meme may fare otherwise towards strangers."] * bool(
        game.side_size
    )
    notes = (how, *boards, *rivals, *_forgetting(game))
    return Prospects(name, simulation.step, tuple(rows), is_exact, notes, bool(game.side_size))


def _game_with(played: Game, name: str, rule: Rule) -> Game:
    """The run's game with a meme. Strategies of listed memes keep their numbers."""
    if not (known := played.meme_named(name)):
        conditions = write_conditions((played,), in_full=True) if played.invents else None
        return with_invention(variant_of(played.listed, {name: str(rule)}), conditions)
    if known.sentence != rule and not (known.is_invented and played.lexicon.meme_like(rule) == known):
        raise InputError(f"The run has a meme named {quoted(name)}, with another rule. Give another name.")
    return played


def _renumbered(
    strategies: NDArray[Any], old: Game, new: Game, instead: Mapping[int, str] | None = None
) -> NDArray[np.int64]:
    """One game's strategies as another numbers them, with other memes `instead` at some loci."""
    kinds, places = np.unique(strategies, return_inverse=True)
    words = (
        "/".join((instead or {}).get(locus, meme.name) for locus, meme in enumerate(old.memes_of(kind)))
        for kind in kinds.tolist()
    )
    return np.array(list(map(new.read, words)), np.int64)[places].reshape(strategies.shape)


def _on_ties(
    simulation: Simulation, ties: NDArray[Any], held: NDArray[np.int64], alike: NDArray[np.int64], most: int
) -> tuple[_Seats, bool]:
    """Each kind of seat once, and True; or an even sample, where an audience has over `most` pairs."""
    state = simulation.state
    players, others = ties.reshape(-1), ties[:, ::-1].reshape(-1)
    sides = state.society[players]
    audiences = np.where(sides == state.society[others], KIN, STRANGER)
    owns, theirs = alike[players, audiences], held[others, audiences]
    kinds, counts = np.unique(np.column_stack([audiences, owns, theirs, sides]), axis=0, return_counts=True)
    weights, is_whole = counts.astype(np.float64), True
    for audience in (KIN, STRANGER):
        rows = np.flatnonzero(kinds[:, 0] == audience)
        if len(np.unique(kinds[rows, 1:3], axis=0)) > most:
            ends = np.cumsum(counts[rows])
            drawn = np.searchsorted(ends, (np.arange(most) + 0.5) * ends[-1] / most)
            weights[rows], is_whole = np.bincount(drawn, minlength=len(rows)) * ends[-1] / most, False
    kinds, weights = kinds[weights > 0], weights[weights > 0]
    rivalry = settings_for(simulation.in_force).rivalry[kinds[:, 3], kinds[:, 0]]
    first = np.zeros(len(kinds), np.int64)
    return _Seats(kinds[:, 1:3], first + 2, first, kinds[:, 0], rivalry, weights), is_whole


def _at_tables(simulation: Simulation, game: int, held: NDArray[np.int64]) -> _Seats:
    """Tables drawn as a bout draws them, each seen from the next seat. A tie is a table for two."""
    state, parameters, table_size = simulation.state, simulation.in_force, simulation.games[game].table_size
    key, degrees = _key(simulation, _SEATING), np.diff(state.first)
    hosts = np.flatnonzero(degrees) if table_size else state.ties.reshape(-1)
    guests = table_size(parameters) - 1 if table_size else 1
    strategies = np.zeros((_TABLES, MOST_SEATS), np.int64)
    size, own, audience, side = np.zeros((4, _TABLES), np.int64)
    for table, host in enumerate(np.resize(hosts[shuffled(key, len(hosts))], _TABLES).tolist()):
        places = state.first[host] + shuffled(branch(branch(key, -1), table), int(degrees[host]))[:guests]
        agents = [host, *state.neighbour[places]]
        sides = state.society[agents]
        size[table], own[table] = len(agents), (table + table // len(hosts)) % len(agents)
        audience[table], side[table] = STRANGER if np.ptp(sides) else KIN, sides[own[table]]
        strategies[table, : len(agents)] = held[agents, audience[table]]
    rivalry = settings_for(parameters).rivalry[side, audience]
    return _Seats(strategies, size, own, audience, rivalry, size.astype(np.float64))


def _solver(
    played: Game, game: Game, slip: float, seats: _Seats, progress: Progress | None
) -> Callable[[NDArray[np.int64]], NDArray[np.float64]]:
    def payoffs(strategies: NDArray[np.int64]) -> NDArray[np.float64]:
        ends = []
        for own, other in zip(strategies.tolist(), seats.strategies[:, 1].tolist(), strict=True):
            # A rival is solved in the run's own game, so that its values serve for the next rule too.
            is_listed = max(own, other) < len(played.listed.strategies)
            ends.append(_solved(played if is_listed else game, own, other, slip))
            if progress:
                progress(0, 0)
        return _blended(np.array(ends), seats)

    return payoffs


@lru_cache(maxsize=20_000)
def _solved(game: Game, own: int, other: int, slip: float) -> tuple[float, float]:
    means = exact_pair(game, own, other, slip, compiles=True)
    return means["together"], means["win_a"] + means["draw"] / 2


def _sampler(
    simulation: Simulation, game: Game, seats: _Seats
) -> Callable[[NDArray[np.int64]], NDArray[np.float64]]:
    values: Any = SimpleNamespace(**vars(simulation.in_force), games=(game,))
    rules, encounter = game.terms(values), new_encounter(len(game.counts))
    play_all = _play_tables if game.own_code else _play_tables_compiled

    def payoffs(strategies: NDArray[np.int64]) -> NDArray[np.float64]:
        tables, ends = seats.strategies.copy(), np.zeros((len(strategies), 2))
        tables[np.arange(len(tables)), seats.own] = strategies
        play_all(rules, encounter, seats._replace(strategies=tables), _key(simulation, _PLAYING), ends)
        return _blended(ends / game.stakes(values).unit, seats)

    return payoffs


@large_rule
def _play_tables(
    rules: Rules, encounter: Encounter, seats: _Seats, key: int, ends: NDArray[np.float64]
) -> None:
    for table in range(len(ends)):
        size, own = int(seats.size[table]), int(seats.own[table])
        for seat in range(size):
            encounter.strategy[seat] = seats.strategies[table, seat]
        clear(encounter, size)
        play(rules, encounter, size, branch(key, table))
        ends[table, 0], ends[table, 1] = encounter.cooperative[own], encounter.competitive[own]


_play_tables_compiled = compiled(_play_tables)


def _key(simulation: Simulation, purpose: int) -> int:
    return branch(address(simulation.in_force.seed or 0, simulation.step, STANDALONE), purpose)


def _blended(ends: NDArray[np.float64], seats: _Seats) -> NDArray[np.float64]:
    return (1 - seats.rivalry) * ends[:, 0] + seats.rivalry * ends[:, 1]


def _mean(values: NDArray[np.float64], weights: NDArray[np.float64]) -> float:
    return float(np.average(values, weights=weights)) if weights.any() else float("nan")


def _margin(gaps: NDArray[np.float64], weights: NDArray[np.float64]) -> float:
    return float(1.96 * np.linalg.norm(weights * (gaps - _mean(gaps, weights))) / weights.sum())


def _forgetting(game: Game) -> list[str]:
    names = [f"“{meme.name}”" for meme in game.remembering]
    if game.invents and game.recalls():
        return ["Every meme is judged as if nobody were wronged or warned."]
    verb = "is" if len(names) == 1 else "are"
    return [f"{joined(names)} {verb} judged as if nobody were wronged or warned."] if names else []
