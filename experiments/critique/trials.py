"""The games that the critique plays, and what it measures in them."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from memetics.core.randomness import STANDALONE, address, branch, branches
from memetics.experiments.critique.estimates import Estimate, mean, share
from memetics.games.fysigunkus.game import GAME, USUAL_STRATEGIES
from memetics.games.fysigunkus.house import FEWEST_PLAYERS, MOST_PLAYERS
from memetics.games.fysigunkus.rules import VARIANTS, Variant
from memetics.games.fysigunkus.series import play_games, win_shares

SIZES = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
USUAL_SIZE = 4
MIXED = "mixed"
ALIKE = ("incurious", "prudent", "curious")
COMPANIES = (*ALIKE, MIXED)
LEADS = (1, 2, 3)  # the last stands for that many or more

BANKED = VARIANTS["banked"]
CHANGES = {  # from the smallest change of rules to the largest
    "published": VARIANTS["published"],
    "8 wins": Variant(target=8),
    "6 wins": Variant(target=6),
    "fresh nine": VARIANTS["fresh-nine"],
    "banked": BANKED,
}


class Tactic(NamedTuple):
    """One of the designer's tactics, as a change of one meme."""

    name: str
    meme: str
    instead_of: str


TACTICS = (
    Tactic("Restraint", "incurious", "curious"),
    Tactic("Some restraint", "prudent", "curious"),
    Tactic("Burying", "bury", "mind"),
    Tactic("Rushing when behind", "rush", "steady"),
    Tactic("Rushing when ahead", "cash", "steady"),
    Tactic("Hoarding", "hoard", "mind"),
)


class Reach(NamedTuple):
    """How near the players come to winning."""

    won: Estimate
    best: Estimate  # the largest hold-over of a game
    record: int  # the largest of all


class Length(NamedTuple):
    """How long games last, counting those given up."""

    won: Estimate
    rounds: Estimate
    turns: Estimate
    at_once: Estimate  # the share won in the first round
    stalled: Estimate  # the share in which the lap limit ended every round


class Lead(NamedTuple):
    """The chance that the sole leader after round one wins the game."""

    carried: Estimate
    dealt_afresh: Estimate
    difference: Estimate


@dataclass(frozen=True)
class Findings:
    """Everything that the page and its figures say."""

    seed: int
    games: int
    long_games: int
    reach: dict[tuple[str, str, int], Reach]  # by change, company and size
    lengths: dict[tuple[str, str], Length]  # by change and company
    banked_lengths: dict[tuple[str, int], Length]  # by company and size
    leads: dict[tuple[str, int | None], Lead]  # by company and lead, where None is any lead
    first_seat: dict[tuple[str, int], Estimate]  # its chance beyond a fair share, by company and size
    tactics: dict[tuple[Tactic, str], Estimate]  # the gain in the chance of winning, by company
    lead_among_hoarders: Estimate  # the leader's chance at a prudent table where everyone hoards


@dataclass(frozen=True)
class Trials:
    """A seed and sample sizes. Game number n has the same draws in every trial, so trials pair up."""

    seed: int
    games: int  # for each measurement of the banked game
    long_games: int  # for each of the rest, whose games may all run to the limit

    def findings(self) -> Findings:
        """Play every trial."""
        return Findings(
            self.seed,
            self.games,
            self.long_games,
            reach={
                (change, company, size): self.reach(CHANGES[change], company, size)
                for change in ("published", "fresh nine")
                for company in ("incurious", MIXED)
                for size in SIZES
            },
            lengths={
                (change, company): self.length(variant, company, USUAL_SIZE)
                for change, variant in CHANGES.items()
                for company in COMPANIES
            },
            banked_lengths={(c, size): self.length(BANKED, c, size) for c in COMPANIES for size in SIZES},
            leads={(c, lead): found for c in ALIKE for lead, found in self.leads(c).items()},
            first_seat={(c, size): self.first_seat(c, size) for c in COMPANIES for size in SIZES},
            tactics={(tactic, c): self.gain(tactic, c) for tactic in TACTICS for c in COMPANIES},
            lead_among_hoarders=self.lead_among_hoarders(),
        )

    def lineups(self, company: str, size: int, games: int) -> NDArray[np.int64]:
        """Players who are all alike, or drawn by lot for each game."""
        if company != MIXED:
            return np.full((games, size), GAME.read(f"{company}/steady/mind"))
        return branches(self._key(0), games * size).reshape(games, size) % USUAL_STRATEGIES

    def play(self, lineups: NDArray[np.int64], variant: Variant = BANKED) -> NDArray[np.void]:
        """Each game's outcome."""
        return play_games(lineups, variant, self._key(1))

    def _key(self, number: int) -> int:
        return branch(address(self.seed, 0, STANDALONE), number)

    def reach(self, variant: Variant, company: str, size: int) -> Reach:
        games = self.play(self.lineups(company, size, self.long_games), variant)
        return Reach(share(_won(games, variant)), mean(games["held_max"]), int(games["held_max"].max()))

    def length(self, variant: Variant, company: str, size: int) -> Length:
        games = self.play(self.lineups(company, size, self.long_games), variant)
        won, rounds = _won(games, variant), games["rounds"]
        at_once, stalled = share(won & (rounds == 1)), share(games["stalled"] == rounds)
        return Length(share(won), mean(rounds), mean(games["turns"]), at_once, stalled)

    def leads(self, company: str) -> dict[int | None, Lead]:
        """Both forms of the game play the same first round, so they have the same leaders."""
        lineups = self.lineups(company, USUAL_SIZE, self.games)
        carried, afresh = self.play(lineups), self.play(lineups, BANKED._replace(carries=False))
        leader, lead = _leaders(carried)
        with_cards, without = _wins(carried, leader), _wins(afresh, leader)
        groups = {None: lead > 0} | {margin: np.minimum(lead, LEADS[-1]) == margin for margin in LEADS}
        return {
            margin: Lead(mean(with_cards[group]), mean(without[group]), mean((with_cards - without)[group]))
            for margin, group in groups.items()
            if group.sum() > 1
        }

    def first_seat(self, company: str, size: int) -> Estimate:
        games = self.play(self.lineups(company, size, self.games))
        return mean(_wins(games, games["first"]) - _won(games, BANKED) / size)

    def gain(self, tactic: Tactic, company: str) -> Estimate:
        """What seat 0 gains by the tactic, with its other memes and its rivals unchanged."""
        lineups = self.lineups(company, USUAL_SIZE, self.games)
        seat = np.zeros(self.games, np.int64)
        tried, untried = (self.play(_given(lineups, 0, meme)) for meme in (tactic.meme, tactic.instead_of))
        return mean(_wins(tried, seat) - _wins(untried, seat))

    def lead_among_hoarders(self) -> Estimate:
        games = self.play(_given(self.lineups("prudent", USUAL_SIZE, self.games), slice(None), "hoard"))
        leader, lead = _leaders(games)
        return mean(_wins(games, leader)[lead > 0])


def _given(lineups: NDArray[np.int64], seats: int | slice, meme: str) -> NDArray[np.int64]:
    locus, number = GAME.places[meme]
    changed = np.array([GAME.numbers[(*m[:locus], number, *m[locus + 1 :])] for m in GAME.strategies])
    lineups = lineups.copy()
    lineups[:, seats] = changed[lineups[:, seats]]
    return lineups


def _won(games: NDArray[np.void], variant: Variant) -> NDArray[np.bool_]:
    return games["scores"].max(axis=1) >= variant.target


def _wins(games: NDArray[np.void], seats: NDArray[np.integer]) -> NDArray[np.float64]:
    return win_shares(games["scores"], BANKED.target)[np.arange(len(games)), seats]


def _leaders(games: NDArray[np.void]) -> tuple[NDArray[np.intp], NDArray[np.int32]]:
    """Who held over most from round one, and by how many cards."""
    ordered = np.sort(games["opening"], axis=1)
    return games["opening"].argmax(axis=1), ordered[:, -1] - ordered[:, -2]
