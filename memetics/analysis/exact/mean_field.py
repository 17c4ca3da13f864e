"""What a run's rules predict for two endless, well-mixed societies: no graph, no luck and no drift.

The state is the share of each (kin strategy, stranger strategy) in each society. Each society keeps the mean
numbers of kin and strangers that its agents have for neighbours on the run's graph.

Products avoid BLAS, whose threads make such small ones a hundred times slower on a busy machine.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import expit

from memetics.core.errors import InputError
from memetics.dynamics.planting import listed_agents
from memetics.dynamics.settings import DEATH_BIRTH, FERMI, Settings, settings_for
from memetics.dynamics.state import KIN, STRANGER
from memetics.graphs.social import SocialGraph
from memetics.parameters.events import Event
from memetics.parameters.schema import SOCIETIES, Parameters
from memetics.parameters.starts import RANDOM, Part, read_mixes

Numbers = NDArray[np.float64]

_RULES = ("fermi", "proportional", "death-birth")  # those that the equations cover
_GRID = 256  # payoffs are interpolated on so many points, which spares comparing every pair of memeplexes
_STEEPEST = 100  # the strongest selection for which that keeps each chance of copying within 0.004
_SUBSTEPS = 4  # random order is continuous in time


def why_no_prediction(parameters: Parameters, graph: SocialGraph) -> str | None:
    """What in a run has no counterpart in these equations, if anything."""
    phases = [phase for _, phase in parameters.phases()]
    game, *others = parameters.games
    tallied = {"mean": 1, "total": 2 * len(graph.ties) / graph.agents}
    steepest = max(phase.selection * tallied[phase.tally] * (phase.rule == "fermi") for phase in phases)
    if game.invents:
        return "invented memes"
    if game.remembering:
        return "memes that remember, as no two agents of an endless society meet twice"
    obstacles = {
        "a game with no exact table": others or parameters.own_code or not _has_table(phases[0]),
        "zealots": any(event.zealots for event in parameters.events),
        "payoffs set by hand": any(event.payoff is not None for event in parameters.events),
        "selection this strong": steepest > _STEEPEST and 2 * len(game.strategies) ** 2 > _GRID,
        "shunning": any(phase.shunning for phase in phases),
        "self-play": any(phase.self_play for phase in phases),
        "copying meme by meme": any(phase.transmission == "meme" for phase in phases),
        **{f"the rule {phase.rule}": phase.rule not in _RULES for phase in phases},
    }
    return next((words for words, applies in obstacles.items() if applies), None)


def predict(parameters: Parameters, graph: SocialGraph) -> dict[str, Numbers]:
    """Each of the game's overall measures, at every step."""
    field = MeanField(parameters.at(-1), graph)
    phases = dict(parameters.phases())
    rows = []
    for step in range(parameters.steps + 1):
        if step:
            field.advance()
        if step in phases:
            field.use(phases[step])
        for event in parameters.events:
            if event.step == step and event.plant:
                field.plant(event)
        rows.append(field.measures())
    return {name: np.array([row[name] for row in rows]) for name in rows[0]}


class MeanField:
    """The shares, by (society, kin strategy, stranger strategy), and the ways in which they change."""

    def __init__(self, parameters: Parameters, graph: SocialGraph) -> None:
        assert graph.society is not None
        (self.game,), self.graph = parameters.games, graph
        self.sizes = np.bincount(graph.society, minlength=2)
        in_a, across, in_b = np.bincount(graph.society[graph.ties].sum(axis=1), minlength=3)
        self.ends = np.array([[2 * in_a, across], [2 * in_b, across]])  # of ties, by (society, audience)
        self.contacts = self.ends / np.maximum(self.ends.sum(axis=1, keepdims=True), 1)
        self.use(parameters)
        mixes = [parameters.mixes(society)[0] for society in range(2)]
        self.shares = np.array([sum(part.share * self._spread(part) for part in mix) for mix in mixes])
        self.shares /= self.shares.sum(axis=(1, 2), keepdims=True)

    def use(self, parameters: Parameters) -> None:
        """Use these values from now on."""
        table = self.game.expectations(_luckless(parameters))
        assert table is not None
        self.settings: Settings = settings_for(parameters)
        self.worths = np.array([table.cooperative[..., 0], table.competitive[..., 0]]) / self.settings.unit
        self.counts = table.counts.sum(axis=2).astype(float)
        genome, strategies = self.settings.genome, np.arange(len(self.game.strategies))
        mutants = np.zeros((len(strategies), len(strategies)))  # by (to, from)
        self.drawn = np.ones(len(strategies))  # the chance of each strategy under `random`
        for locus, size in enumerate(genome.pool_size):
            self.drawn *= np.isin(genome.meme[locus], genome.pool[locus, :size]) / size
            for meme in genome.pool[locus, :size]:
                mutants[genome.changed[locus, :, meme], strategies] += 1 / (size * len(genome.game))
        self.mutants = csr_array(mutants)

    def advance(self) -> None:
        """Imitate, and then mutate."""
        if self.settings.random_order:
            for _ in range(_SUBSTEPS):
                halfway = self.shares + self._imitation(self.shares) / _SUBSTEPS
                self.shares = (self.shares + halfway + self._imitation(halfway) / _SUBSTEPS) / 2
        else:
            self.shares = self.shares + self._imitation(self.shares)
        mutated = np.array([self._mutated(held) for held in self.shares])
        self.shares = np.maximum(self.shares + self.settings.mutation * (mutated - self.shares), 0)
        self.shares /= self.shares.sum(axis=(1, 2), keepdims=True)

    def plant(self, event: Event) -> None:
        """Give a strategy to the share of each society that an event would reach by lot."""
        assert event.plant is not None and self.graph.society is not None
        if event.count is None:
            counts = np.bincount(self.graph.society[listed_agents(self.graph, event)], minlength=2)
        else:
            eligible = self.sizes * [event.society in (None, society) for society in SOCIETIES]
            counts = event.count * eligible / eligible.sum()
        (part,) = read_mixes(event.plant, (self.game,))[0]
        self.shares += (counts / np.maximum(self.sizes, 1))[:, None, None] * (
            self._spread(part) - self.shares
        )

    def measures(self) -> dict[str, float]:
        """Each of the game's measures over all ties."""
        kin, stranger = self.shares.sum(axis=2), self.shares.sum(axis=1)
        pairs = self.ends[0, STRANGER] * np.outer(stranger[0], stranger[1])
        pairs += sum(self.ends[side, KIN] / 2 * np.outer(kin[side], kin[side]) for side in range(2))
        totals = dict(zip(self.game.counts, np.einsum("ab,abc", pairs, self.counts), strict=True))
        return {
            measure.name: totals[measure.count] / totals[measure.out_of] if totals[measure.out_of] else np.nan
            for measure in self.game.measures
        }

    def _mutated(self, held: Numbers) -> Numbers:
        """A society's shares if everyone mutates once."""
        if self.settings.genome.audiences == 1:
            return np.diag(self.mutants @ held.diagonal())
        return (self.mutants @ held + (self.mutants @ held.T).T) / 2

    def _spread(self, part: Part) -> Numbers:
        only = np.eye(len(self.drawn))
        kin, stranger = (self.drawn if one == RANDOM else only[one] for one in (part.kin, part.stranger))
        return np.diag(kin) if self.settings.genome.audiences == 1 else np.outer(kin, stranger)

    def _encounters_tallied(self) -> Numbers:
        """By how much each society's mean payoff is multiplied."""
        return self.ends.sum(axis=1) / np.maximum(self.sizes, 1) if self.settings.total else np.ones(2)

    def _payoffs(self, shares: Numbers) -> Numbers:
        kin, strangers = shares.sum(axis=2), shares.sum(axis=1)[::-1]
        met = np.stack([kin, strangers], axis=1)  # by (society, audience, strategy)
        cooperative, competitive = met @ self.worths[0].T, met @ self.worths[1].T
        earned = cooperative + self.settings.rivalry[..., None] * (competitive - cooperative)
        earned *= (self.contacts * self._encounters_tallied()[:, None])[..., None]
        return earned[:, KIN, :, None] + earned[:, STRANGER, None, :]

    def _imitation(self, shares: Numbers) -> Numbers:
        """The change in the shares if everyone updates once."""
        payoffs, settings = self._payoffs(shares), self.settings
        kin, strangers = self.contacts[:, KIN], self.contacts[:, STRANGER] * settings.openness
        heeded = np.array([[kin[0], strangers[0]], [strangers[1], kin[1]]])  # by (learner's, model's society)
        change = np.zeros_like(shares)
        if settings.rule == DEATH_BIRTH:
            for learner in np.flatnonzero(heeded.any(axis=1)):
                models = heeded[learner, :, None, None] * shares
                lead = np.minimum(payoffs - payoffs[models > 0].max(), 0)
                weights = (models * np.exp(settings.selection * lead)).sum(axis=0)
                change[learner] = weights / weights.sum() - shares[learner]
            return change
        copies, copied_by = _comparisons(shares, payoffs, self._chance_to_copy)
        for learner, model in zip(*np.nonzero(heeded), strict=True):
            gained, lost = shares[model] * copied_by(model, learner), shares[learner] * copies(learner, model)
            change[learner] += heeded[learner, model] * (gained - lost)
        return change

    def _chance_to_copy(self, lead: Numbers) -> Numbers:
        if self.settings.rule == FERMI:
            return expit(self.settings.selection * lead)
        return np.clip(lead / (self.settings.span * self._encounters_tallied().max() or 1), 0, 1)


_Comparison = Callable[[int, int], Numbers]


def _comparisons(
    shares: Numbers, payoffs: Numbers, chance: Callable[[Numbers], Numbers]
) -> tuple[_Comparison, _Comparison]:
    """For each memeplex of one society, the chance that it copies, or is copied by, a member of another."""
    few = payoffs.size <= _GRID
    levels = np.sort(payoffs, axis=None) if few else np.linspace(payoffs.min(), payoffs.max(), _GRID)
    place = np.interp(payoffs, levels, np.arange(len(levels)))
    below = np.minimum(place.astype(np.intp), len(levels) - 2)
    above = place - below
    chances = chance(levels - levels[:, None])  # by (learner, model)
    masses = [
        np.bincount(at.ravel(), (held * (1 - part)).ravel(), len(levels))
        + np.bincount(at.ravel() + 1, (held * part).ravel(), len(levels))
        for at, part, held in zip(below, above, shares, strict=True)
    ]

    def read(values: Numbers, society: int) -> Numbers:
        return values[below[society]] + above[society] * np.diff(values)[below[society]]

    return (
        lambda own, other: read(np.einsum("lm,m", chances, masses[other]), own),
        lambda own, other: read(np.einsum("l,lm", masses[other], chances), own),
    )


def _has_table(parameters: Parameters) -> bool:
    try:
        return parameters.games[0].expectations(_luckless(parameters)) is not None
    except InputError:  # the table would be too large
        return False


def _luckless(parameters: Parameters) -> Parameters:
    return parameters.changed(luck=False)
