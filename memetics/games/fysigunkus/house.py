"""The numbers of Fysigunkus that a user may change, and the cards that must be enough for them."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from memetics.core.errors import InputError, called, quoted
from memetics.core.inputs import whole
from memetics.core.phrases import counted, joined

FEWEST_PLAYERS = 2
MOST_PLAYERS = 8
MOST_WITH_ONE_DECK = 4
SMALLEST_PILE = 3  # what a deal must leave, so that a turn can offer three cards
LARGEST_HAND = 24  # for two players
HIGHEST_GOAL = 1000
_DECK = 52
_SMALLEST_HAND = 3

Prices = tuple[int, int, int]  # of the first, the second and the third card of a turn


class HouseRules(NamedTuple):
    hand: int
    prices: Prices
    goal: int

    def checked(self, values: Mapping[str, Any]) -> "HouseRules":
        """The house rules among these values, unless they cannot work. A run's values name its `table`."""
        house = HouseRules(
            whole("hand", values["hand"], 1, LARGEST_HAND),
            read_prices(values["prices"]),
            whole("goal", values["goal"], 1, HIGHEST_GOAL),
        )
        if house.hand < _SMALLEST_HAND:
            raise InputError(
                f"With {called('hand')} {house.hand}, nobody could ever have three of a rank, so nobody "
                f"could score. Deal at least {_SMALLEST_HAND} cards.",
                parameter="hand",
            )
        if min(house.prices) > house.hand:
            raise InputError(
                f"With {called('hand')} {house.hand} and {called('prices')} {_typed(house.prices)}, nobody "
                "could pay for any card, so every round would end on its first turn. Lower a price.",
                parameter="prices",
            )
        # An agent with few neighbours hosts a smaller table, which may have one deck fewer.
        house.check_deal(min(range(FEWEST_PLAYERS, values.get("table", FEWEST_PLAYERS) + 1), key=_most_each))
        return house

    def check_deal(self, players: int) -> None:
        """Refuse a table that has too few cards for these hands."""
        if self.hand > (most := _most_each(players)):
            raise InputError(
                f"With {called('hand')} {self.hand}, a table of {players} needs "
                f"{self.hand * players + SMALLEST_PILE} cards, counting {SMALLEST_PILE} to draw, and it has "
                f"{_cards(players)}. Deal at most {most}, or seat fewer players.",
                parameter="hand",
            )

    @property
    def most_held_over(self) -> int:
        """From one hand. It never grows, so at best each two of its cards become a laid four."""
        return self.hand // 2 * 2

    @property
    def in_words(self) -> str:
        """A sentence about those that are not the published ones, or nothing."""
        clauses = (
            f"a hand has {self.hand} cards",
            f"the prices are {_typed(self.prices)}",
            f"the goal is {counted(self.goal, 'point')}",
        )
        changed = [text for text, own, usual in zip(clauses, self, PUBLISHED, strict=True) if own != usual]
        return f"Fysigunkus is played under house rules: {joined(changed)}." if changed else ""


PUBLISHED = HouseRules(hand=9, prices=(1, 2, 3), goal=22)


def read_prices(value: Any) -> Prices:
    """From three numbers, or from text with commas between them."""
    items = value.split(",") if isinstance(value, str) else value if isinstance(value, Iterable) else [value]
    words = [str(item).strip() for item in items]
    known = {f"{price}{end}": price for price in range(1, LARGEST_HAND + 1) for end in ("", ".0")}
    if len(words) != len(PUBLISHED.prices) or not known.keys() >= set(words):
        raise InputError(
            f"Give the prices of the first, second and third card as three whole numbers from 1 to "
            f"{LARGEST_HAND}, such as {_typed(PUBLISHED.prices)}, not {quoted(_typed(words))}.",
            parameter="prices",
        )
    return known[words[0]], known[words[1]], known[words[2]]


def _typed(prices: Iterable[object]) -> str:
    return ",".join(map(str, prices))


def _cards(players: int) -> int:
    return _DECK if players <= MOST_WITH_ONE_DECK else 2 * _DECK


def _most_each(players: int) -> int:
    return (_cards(players) - SMALLEST_PILE) // players
