"""Duels as evidence: `memetics:v=1&duel=A,B&claim=win_a=0.75&digest=…`.

With `rounds` and `seed` the duel is played, and without them it is exact. `memes` and house rules are
written as in a run's token.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from operator import attrgetter

from memetics.citations.evidence.interface import Evidence, Results, digest_of
from memetics.citations.grammar import Clause, Either, Statement, Whole
from memetics.core.errors import InputError, quoted, unknown
from memetics.core.phrases import counted
from memetics.engines.cost import ROUND, Cost
from memetics.games.faspeel.book import ways_to_play
from memetics.games.faspeel.duels import MOST_ROUNDS, Duel, duel
from memetics.games.faspeel.game import GAME
from memetics.games.interface import Game
from memetics.games.variants import house_rules_of
from memetics.parameters.tokens import OwnCodeError, Parts, single_values
from memetics.parameters.values import as_text
from memetics.parameters.versions import DEFAULTS, DYNAMICS
from memetics.records.variant_words import meme_rules
from memetics.runs.run_cache import RunCache
from memetics.sweeps.axes import whole_number

_OF_A_RUN = ("seed", "slip", "memes", *house_rules_of(GAME))
_KEYS = ("duel", "rounds", *_OF_A_RUN)
# The digest covers these means in this order, for ever. A later one can be claimed, but is not digested.
_WORDS = {
    "score_a": "the first player's mean score",
    "score_b": "the second player's mean score",
    "win_a": "the share of rounds won by the first player",
    "win_b": "the share of rounds won by the second player",
    "draw": "the share of rounds drawn",
    "stalled": "the share of rounds that stall",
    "both_ten": "the share of rounds in which both reach {}",
    "together": "the mean of the lower score, as a share of {},",
    "bumps": "the mean number of bumps in a round",
    "matches": "the mean number of matches in a round",
    "lies": "the mean number of lies in a round",
    "deceptions": "the mean number of deceptions in a round",
    "misunderstandings": "the mean number of misunderstandings in a round",
}
# Means are digested on a grid whose lines miss the round numbers, so that a last bit cannot move one across.
_GRID, _GRID_OFFSET = 2**24, 1 / math.pi
_EXACT_PAIR = 5e-4  # seconds to solve one pair of ways to play, at the published target


@dataclass(frozen=True)
class DuelEvidence(Evidence):
    """A duel's settings."""

    a: str
    b: str
    rounds: int | None  # None if it is exact
    seed: int
    slip: float
    version: int = DYNAMICS
    game: Game = GAME  # with a user's memes and house rules

    @classmethod
    def of(cls, result: Duel) -> DuelEvidence:
        """The settings of a duel that has been played."""
        if result.game.own_code:
            raise OwnCodeError("The duel used your own meme in Python, which no token can hold.")
        seed = result.seed if result.rounds else 0
        return cls(result.a, result.b, result.rounds, seed, result.slip, game=result.game)

    @property
    def games(self) -> tuple[Game, ...]:
        return (self.game,)

    def pairs(self) -> list[tuple[str, str]]:
        played = [("rounds", str(self.rounds)), ("seed", str(self.seed))] if self.rounds else []
        memes, house = sorted(self.game.own_memes, key=attrgetter("name")), house_rules_of(self.game).items()
        return [
            ("duel", f"{self.a},{self.b}"),
            *played,
            *([("slip", as_text(self.slip))] if self.slip else []),
            *([("memes", ";".join(f"{meme.name}={meme.sentence}" for meme in memes))] if memes else []),
            *((name, str(value)) for name, value in house if value != DEFAULTS[self.version][name]),
        ]

    def name(self, digest: str) -> str:
        return f"duel of {self.a} against {self.b}"

    def settings(self, by_key: bool = False) -> str:
        slip = f", with slip {as_text(self.slip)}" if self.slip else ""
        means = "Exact means, summed over every outcome of chance"
        if self.rounds:
            means = f"Means of {counted(self.rounds, 'played round')} from seed {self.seed}"
        return " ".join([f"{means}{slip}.", *meme_rules(self.games)])

    def question(self, text: str) -> str:
        if (name := text.strip().lower().replace("-", "_")) not in _WORDS:
            raise unknown("mean of a duel named", text, _WORDS)
        return name

    def cost(self) -> Cost:
        longer = self.game.house.target / GAME.house.target
        if self.rounds:
            return Cost(0.05 + self.rounds * 2 * ROUND * longer, 20_000_000)
        pairs = math.prod(len(ways_to_play(self.game, self.game.read(side))) for side in (self.a, self.b))
        return Cost(0.05 + pairs * _EXACT_PAIR * longer**2, 20_000_000)

    def steps(self) -> int:
        return 1

    def carry_out(self, cache: RunCache, questions: Collection[str]) -> Results:
        means = duel(
            self.a,
            self.b,
            self.rounds or 1,
            self.seed,
            self.rounds is None,
            self.slip,
            game=self.game,
            progress=lambda done, total: cache.advance(0),
        ).means
        cache.advance(1)
        return Results(digest_of(math.floor(means[name] * _GRID + _GRID_OFFSET) for name in _WORDS), means)

    def clauses(self, written: Mapping[str, str], results: Results) -> list[str]:
        how = f"in {counted(self.rounds, 'round')}" if self.rounds else "in the long run"
        verb = "was" if self.rounds else "is"
        first, *rest = (f"{self._words(name)} {verb} {value}" for name, value in written.items())
        return [f"{how} of {self.a} against {self.b}, {first}", *rest]

    def statement(self, question: str, written: Mapping[str, str], results: Results) -> Statement:
        value = self.value(question, written[question], results)
        how = ("in", Whole(self.rounds), Either("rounds", "round")) if self.rounds else "in the long run"
        clause = Clause(self._words(question), (Either("was", "is"), value))
        return Statement(value, (clause,), (how, f"of {self.a} against {self.b}"))

    def kind(self, question: str) -> tuple[bool, bool]:
        return "share" in _WORDS[question], False

    def _words(self, question: str) -> str:
        target = self.game.house.target
        return _WORDS[question].format("ten" if target == GAME.house.target else target)


def read_duel(parts: Parts) -> DuelEvidence:
    """The duel that a token names."""
    values = single_values(parts.pairs)
    for key in values:
        if key not in _KEYS:
            raise unknown("key", key, _KEYS, "in a duel's token")
    strategies = values["duel"].split(",")
    if len(strategies) != 2:
        raise InputError(f"A duel is two strategies with a comma between them, not {quoted(values['duel'])}.")
    if ("rounds" in values) != ("seed" in values):
        raise InputError("A played duel needs both rounds and seed, and an exact one has neither.")
    run = parts.parameters({"seed": "0"} | {key: values[key] for key in _OF_A_RUN if key in values})
    (game,) = run.games
    a, b = (game.write(game.read(strategy)) for strategy in strategies)
    rounds = whole_number("rounds", values["rounds"], 1, MOST_ROUNDS) if "rounds" in values else None
    return DuelEvidence(a, b, rounds, run.seed or 0, run.slip, parts.version, game)
