"""The exact payoffs among a set of strategies, on which every analysis of a well-mixed society stands."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from memetics.analysis.exact.variant_notes import with_variant
from memetics.analysis.report import Report
from memetics.core.errors import InputError, option, quoted
from memetics.core.inputs import share
from memetics.core.phrases import joined
from memetics.games.faspeel.game import GAME as FASPEEL
from memetics.games.faspeel.inputs import strategy_number
from memetics.games.faspeel.tables import exact_table, payoff_table
from memetics.games.interface import Game
from memetics.games.invented_names import variant_for
from memetics.games.matrix.game import GAME as MATRIX
from memetics.games.matrix.rules import payoff
from memetics.games.variants import variant_of
from memetics.parameters.catalogue import checked
from memetics.parameters.values import as_text
from memetics.parameters.versions import DEFAULTS, DYNAMICS

Numbers = NDArray[np.float64]
Strategies = str | Iterable[str] | None  # a list, or one text with commas or spaces; None is all of them
Matrix = str | Sequence[float] | None  # R, S, T, P
Memes = str | Mapping[str, str] | None  # a user's own, as a run takes them

USUAL = DEFAULTS[DYNAMICS]
TIE = 1e-12  # payoffs that differ by less, as a share of their range, differ only by rounding
_MATRIX_PAYOFFS = ("reward", "sucker's payoff", "temptation", "punishment")


@dataclass(frozen=True, eq=False)
class Payoffs:
    """What each strategy of a set earns against each."""

    game: Game
    numbers: tuple[int, ...]  # the strategies, by their numbers in the game
    table: Numbers  # (own, other)
    span: float  # the range of the game's payoffs, or 1 if they are all the same
    settings: dict[str, Any]

    @property
    def names(self) -> list[str]:
        return [self.game.write(number) for number in self.numbers]

    @property
    def memes(self) -> NDArray[np.int64]:
        """By (strategy, locus): the number of the meme that it holds."""
        return np.array(self.game.strategies)[list(self.numbers)]

    @property
    def scaled(self) -> Numbers:
        """The table with its lowest payoff as 0, and the game's range as the unit."""
        return (self.table - self.table.min()) / self.span

    @property
    def tie(self) -> float:
        """The largest difference that counts as none."""
        return TIE * self.span

    @property
    def terms(self) -> str:
        """The game and its settings, for a caption."""
        if self.game is MATRIX:
            four = zip(_MATRIX_PAYOFFS, self.settings["matrix"], strict=True)
            return f"the matrix game with {joined([f'{name} {as_text(value)}' for name, value in four])}"
        slip = f" and slip {as_text(self.settings['slip'])}" if self.settings["slip"] else ""
        return f"Faspeel at rivalry {as_text(self.settings['rivalry'])}{slip}"

    def means(self) -> dict[str, Numbers]:
        """In Faspeel, each of a duel's means, by (own, other)."""
        among = _solved_alone(self.game, self.numbers)
        table = exact_table(self.settings["slip"], game=self.game, among=among)
        return table if among else {name: _cut(means, self.numbers) for name, means in table.items()}

    def noted(self, report: Report) -> Report:
        """A report on these payoffs, which also tells of any house rules and own memes."""
        return with_variant(report, self.game, self.numbers)

    def place(self, strategy: str) -> int:
        """Where a strategy stands in the set."""
        return self.numbers.index(_number_of(strategy, self.game))

    def square(self, values: Numbers, rows: str = "strategy") -> pd.DataFrame:
        """A table with a row and a column for each strategy."""
        return pd.DataFrame(values, index=pd.Index(self.names, name=rows), columns=self.names)

    def gains(self) -> Numbers:
        """By (newcomer, host): what a lone newcomer earns among the hosts, less what they earn."""
        return self.without_rounding(self.table - np.diag(self.table))

    def gap(self, shares: Numbers) -> float:
        """The best-reply gap: how much more the set's best reply earns against a mix than the mix does."""
        earned = (self.table - self.table.min()) @ shares
        return float(shares @ (earned.max() - earned))

    def is_equilibrium(self, shares: Numbers) -> bool:
        """Whether a mix's best-reply gap counts as none."""
        return self.gap(shares) <= self.tie

    def without_rounding(self, differences: Numbers) -> Numbers:
        """Differences of payoffs, with ties as exactly 0."""
        return np.where(np.abs(differences) <= self.tie, 0.0, differences)


def payoffs_among(
    strategies: Strategies = None,
    rivalry: float | None = None,
    slip: float = 0.0,
    matrix: Matrix = None,
    fewest: int = 1,
    memes: Memes = None,
    house: Mapping[str, Any] | None = None,
    about: object = (),
) -> Payoffs:
    """Faspeel's payoffs, or with `matrix` those of a matrix game. The usual rivalry is that with kin.

    An invented meme joins the game if it is named in `strategies`, or in those that the analysis is `about`.
    """
    strategies = words_of(strategies)
    settings: dict[str, Any]
    if matrix is None:
        rivalry = share("rivalry", USUAL["rivalry_kin"] if rivalry is None else rivalry)
        game = variant_for(FASPEEL, (strategies, about), memes, **house or {})
        settings = {"rivalry": rivalry, "slip": share("slip", slip)}
    elif rivalry is not None or slip:
        raise InputError("A matrix game has no rivalry and no slip. Leave them out, or leave out the matrix.")
    elif variant_of(FASPEEL, memes, **house or {}) is not FASPEEL:
        raise InputError(
            "A matrix game has no house rules and no own memes. Leave them out, or leave out the matrix."
        )
    else:
        game, settings = MATRIX, {"matrix": checked(matrix=matrix).matrix}
    numbers = numbers_of(strategies, game)
    if len(numbers) < fewest:
        raise InputError(f"Give at least {fewest} strategies, not {len(numbers)}.")
    among, span = _solved_alone(game, numbers), 1.0
    if game is MATRIX:
        four = settings["matrix"]
        table = np.array([[payoff(four, own, other) for other in range(2)] for own in range(2)], float)
        span = float(np.ptp(table)) or 1.0
    else:
        table = payoff_table(settings["rivalry"], slip, game, among)
    return Payoffs(
        game, numbers, table if among else _cut(table, numbers), span, {"game": game.name, **settings}
    )


def _solved_alone(game: Game, numbers: tuple[int, ...]) -> tuple[int, ...]:
    """These strategies, if it pays to solve only them. A variant's whole table may be slow, or too large."""
    return numbers if game not in (FASPEEL, MATRIX) and 2 * len(numbers) <= len(game.strategies) else ()


def _cut(table: Numbers, numbers: tuple[int, ...]) -> Numbers:
    return table[np.ix_(numbers, numbers)]


def _number_of(strategy: str, game: Game) -> int:
    if game is not MATRIX and str(strategy).strip().lower() in MATRIX.places:
        advice = option("matrix", "3,0,5,1").after("Give that game's payoffs, as in")
        advice = advice._replace(page="Choose that game on Watch first.")
        raise InputError(f"{quoted(strategy)} is a move of a matrix game. {advice}")
    return strategy_number(strategy, game)


def words_of(listed: str | Iterable[str] | None) -> list[str]:
    """The items of a list, or of a text with commas or spaces between them."""
    items = [listed] if isinstance(listed, str) or not isinstance(listed, Iterable | None) else listed or ()
    texts = ["/".join(part.strip() for part in str(item).split("/")) for item in items]
    return [word for text in texts for word in text.replace(",", " ").split()]


def numbers_of(strategies: Strategies, game: Game) -> tuple[int, ...]:
    """The numbers of a set of strategies, in the order given. None given is all of them."""
    numbers = [_number_of(word, game) for word in words_of(strategies)]
    for number in numbers:
        if numbers.count(number) > 1:
            raise InputError(f"{quoted(game.write(number))} is given twice.")
    return tuple(numbers or range(len(game.strategies)))
