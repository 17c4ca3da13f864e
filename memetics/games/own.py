"""A game of one's own, from one plain Python function."""

from __future__ import annotations

import random
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from numbers import Real
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from memetics.core.arithmetic import ONE
from memetics.core.errors import InputError, quoted, unknown
from memetics.core.randomness import branch, uniform
from memetics.games.interface import HIGHEST_PAYOFF, Game, GameValues, Locus, Measure, Meme, Stakes

if TYPE_CHECKING:
    from memetics.games.encounter import Encounter

_TAKEN_NAMES = ("step", "payoff", "copied")
_PLACE_ENDINGS = ("_a", "_b", "_across")


class Seat:
    """One player in an encounter. Read its `memes`, set its `payoff`, and `observe` what it did."""

    __slots__ = ("_counts", "_game", "deceived", "memes", "payoff")

    def __init__(self, game: Game, strategy: int, counts: Any) -> None:
        self.memes = {
            locus.name: meme.name for locus, meme in zip(game.loci, game.memes_of(strategy), strict=True)
        }
        self.payoff: float | None = None
        self.deceived = False  # set it, in a game with a `deception` measure, for shunning to act on
        self._game, self._counts = game, counts

    def __repr__(self) -> str:
        return f"<Seat {'/'.join(self.memes.values())}: payoff {self.payoff}>"

    def observe(self, measure: str, happened: bool) -> None:
        """Count one occasion for a measure. Its value is the share of occasions on which it `happened`."""
        names = [known.name for known in self._game.measures]
        if measure not in names:
            raise unknown("measure", measure, names, f"in {self._game.title}")
        self._counts[2 * names.index(measure)] += bool(happened)
        self._counts[2 * names.index(measure) + 1] += 1


class Dice(random.Random):
    """Python's `random`, drawing from an encounter's address, so that the run's seed decides everything."""

    def __init__(self, key: int) -> None:
        super().__init__(0)
        self._key, self._draws = key, 0

    def __repr__(self) -> str:
        return f"<Dice of encounter {self._key}>"

    def random(self) -> float:
        self._draws += 1
        return uniform(self._key, self._draws)

    def getrandbits(self, k: int, /) -> int:
        bits = 0
        for _ in range(-(-k // 63)):
            self._draws += 1
            bits = bits << 63 | branch(self._key, self._draws)
        return bits >> (-k % 63)


Play = Callable[[list[Seat], Dice], None]


class _OwnRules(NamedTuple):
    game: Game
    function: Play
    stakes: Stakes

    def play(self, encounter: Encounter, seats: int, key: int) -> None:
        players = [Seat(self.game, int(encounter.strategy[n]), encounter.counts[n]) for n in range(seats)]
        self.function(players, Dice(key))
        lowest, highest, unit = self.stakes
        for n, player in enumerate(players):
            if not isinstance(player.payoff, Real) or not lowest <= float(player.payoff) <= highest:
                raise InputError(
                    f"{self.game.title} must give each seat a payoff from {lowest:g} to {highest:g}, "
                    f"not {quoted(player.payoff)}. To allow others, widen `payoffs`."
                )
            encounter.cooperative[n] = encounter.competitive[n] = round(float(player.payoff) * unit)
            encounter.deceived[n] = ONE if player.deceived else 0


def new_game(
    title: str,
    *,
    loci: Mapping[str, Mapping[str, str]],
    play: Play,
    payoffs: Sequence[float] = (0, 1),
    measures: Mapping[str, str] | None = None,
    at_tables: bool = False,
    about: str = "",
) -> Game:
    """A game to pass as `game=`. It runs on the plain engine.

    `loci` gives each locus its memes, and each meme its habit in words. `play(seats, dice)` plays one
    encounter. `payoffs` is the lowest and highest that it can pay. `measures` gives each measure its meaning.
    The game is played on every tie, or if `at_tables`, at a table of `table` players that each agent hosts.
    """
    if not callable(play):
        raise InputError(f"play must be a function of (seats, dice), not {quoted(play)}.")
    if not isinstance(loci, Mapping) or not all(isinstance(memes, Mapping) for memes in loci.values()):
        raise InputError('Write loci like {"prey": {"stag": "hunts the stag", "hare": "hunts the hare"}}.')
    if len(payoffs) != 2 or not -HIGHEST_PAYOFF <= payoffs[0] <= payoffs[1] <= HIGHEST_PAYOFF:
        raise InputError(f"payoffs must be the lowest and the highest, within ±{HIGHEST_PAYOFF:,.0f}.")
    measures = dict(measures or {})
    for name in measures:
        if not name.isidentifier() or name in _TAKEN_NAMES or name.endswith(_PLACE_ENDINGS):
            raise InputError(
                f"{quoted(name)} cannot name a measure. Use one word that no column has already."
            )
    stakes = Stakes.decimal(payoffs)
    return Game(
        name="_".join("".join(c if c.isalnum() else " " for c in title.lower()).split()) or "game",
        title=title,
        about=about,
        loci=tuple(
            Locus(name, name, tuple(Meme(*meme) for meme in memes.items())) for name, memes in loci.items()
        ),
        counts=tuple(count for name in measures for count in (name, f"{name} occasions")),
        measures=tuple(
            Measure(name, name, meaning, name, f"{name} occasions") for name, meaning in measures.items()
        ),
        start="random",
        terms=partial(_terms, play, stakes),
        parameters=("table",) if at_tables else (),
        table_size=attrgetter("table") if at_tables else None,
        stakes=partial(_stakes, stakes),
        own_code=True,
    )


def _terms(play: Play, stakes: Stakes, parameters: GameValues) -> _OwnRules:
    return _OwnRules(parameters.games[0], play, stakes)


def _stakes(stakes: Stakes, parameters: GameValues) -> Stakes:
    return stakes
