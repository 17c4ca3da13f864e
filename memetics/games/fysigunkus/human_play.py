"""A person's game against the computer.

The rules cannot pause for an answer. So each answer is noted, and the round is played again from its
deal with all the answers so far. The draws are the same each time, and it stops at the first new question.
"""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace

from memetics.core.errors import InputError, unknown
from memetics.core.inputs import seed_or_drawn
from memetics.core.phrases import counted, joined
from memetics.core.randomness import STANDALONE, address, below, branch
from memetics.games.fysigunkus.book import book_of
from memetics.games.fysigunkus.cards import (
    NOTHING,
    Card,
    Ranks,
    at_least,
    how_many,
    lowest,
    named,
    names,
    pairs_to_lay,
    size,
)
from memetics.games.fysigunkus.game import GAME, USUAL_STRATEGIES
from memetics.games.fysigunkus.habits import Offer, View
from memetics.games.fysigunkus.hints import on_buying, on_laying, on_paying
from memetics.games.fysigunkus.narration import Narrator, in_words, rank_word
from memetics.games.fysigunkus.rules import VARIANTS, Variant, is_over, play_round, sit_down
from memetics.games.fysigunkus.seating import read_strategies
from memetics.games.fysigunkus.state import Table
from memetics.games.interface import Game, Hint, HumanPlay, Scene

_PERSON = 0
_LENGTHS = {"short": VARIANTS["banked"]._replace(most_rounds=3), "full": VARIANTS["banked"]}
_USUAL_OPPONENTS = 2
_GAME, _OPPONENTS = range(2)  # the branches of a game's key


class _Unanswered(Exception):
    """The round has reached a question that the person has yet to answer."""

    def __init__(self, choices: Mapping[str, str], hint: Hint) -> None:
        self.choices, self.hint = choices, hint


class _Person:
    """A `Chooser` that gives the answers noted so far."""

    def __init__(self, table: Table, narrator: Narrator, answers: Sequence[str]) -> None:
        self._table = table
        self._narrator = narrator
        self._answers = iter(answers)

    def hurries(self, view: View) -> bool:
        return False  # a person hurries by passing twice

    def buys(self, view: View, offer: Offer) -> bool:
        card, is_second, price, next_price = offer

        def cost(cards: int) -> str:
            short = ", which is more than you hold: you would lose your hand and end the round"
            return counted(cards, "card") + (short if cards > size(view.hand) else "")

        after = "take the next card unseen for" if is_second else "see another card for"
        choices = {"buy": f"buy it for {cost(price)}", "pass": f"{after} {cost(next_price)}"}
        question = f"You are offered {in_words(card)} for {counted(price, 'card')}."
        return self._ask(question, choices, on_buying(view, offer)) == "buy"

    def spares(self, view: View, buying: Card) -> Ranks:
        ranks = at_least(view.hand, 1)
        owed = self._table.price - size(self._narrator.paid)
        if how_many(ranks) == 1 or size(view.hand) == owed:
            return lowest(ranks)
        cards = _by_word(ranks)
        choices = {word: f"pay with {in_words(card)}" for word, card in cards.items()}
        question = f"You owe {counted(owed, 'card')} for {in_words(buying)}."
        return cards[self._ask(question, choices, on_paying(view, buying))]

    def lays(self, view: View) -> Ranks:
        pairs = _by_word(pairs_to_lay(view.hand, view.laid))
        choices = {word: f"lay your pair of {word}s" for word in pairs} | {"keep": "lay no more this turn"}
        return pairs.get(self._ask("You may lay a pair.", choices, on_laying(view)), NOTHING)

    def _ask(self, question: str, choices: Mapping[str, str], hint: Hint) -> str:
        self._narrator.show_turn(self._table, _PERSON, then=question)
        answer = next(self._answers, None)
        if answer is None:
            raise _Unanswered(choices, hint)
        return answer


def _by_word(ranks: Ranks) -> dict[str, Card]:
    return {rank_word(name): named(name) for name in names(ranks)}


class _HumanPlay(HumanPlay):
    def __init__(self, game: Game, opponents: Sequence[int], key: int, variant: Variant) -> None:
        self._game, self._book = game, book_of(game)
        self._variant = variant.under(game.house)
        self._players = ["You", *(f"Player {seat + 2}" for seat in range(len(opponents)))]
        self._opponents = opponents
        self._table = Table()  # as it stood before this round's deal
        sit_down(self._table, [0, *opponents], len(self._players), key)
        self._earlier: list[Scene] = []
        self._this_round: list[Scene] = []
        self._answers: list[str] = []
        self._choices: Mapping[str, str] = {}
        self._hint: Hint | None = None
        self._play_on()

    def scenes(self) -> Sequence[Scene]:
        return (*self._earlier, *self._this_round)

    def choices(self) -> Mapping[str, str]:
        return dict(self._choices)

    def choose(self, choice: str) -> None:
        if not self._choices:
            raise InputError("The game is over.")
        word = rank_word(str(choice).strip().upper()).lower()
        if word not in self._choices:
            raise unknown("choice", choice, self._choices, "now")
        self._answers.append(word)
        self._play_on()

    def hint(self) -> Hint | None:
        return self._hint

    def _play_on(self) -> None:
        while True:
            narrator = Narrator(self._players, self._variant, viewer=_PERSON)
            self._this_round = narrator.scenes
            if is_over(self._table, self._variant):
                narrator.show_end(self._table, then=self._unmasking())
                self._choices, self._hint = {}, None
                return
            table = replace(self._table, players=list(map(copy, self._table.players)), watcher=narrator)
            table.players[_PERSON].person = _Person(table, narrator, self._answers)
            try:
                play_round(table, self._variant, self._book)
            except _Unanswered as question:
                self._choices, self._hint = question.choices, question.hint
                return
            self._table, self._answers = table, []
            self._earlier += narrator.scenes

    def _unmasking(self) -> str:
        pairs = zip(self._players[1:], self._opponents, strict=True)
        return joined([f"{name} played {self._game.write(strategy)}" for name, strategy in pairs]) + "."


def sit(
    opponents: Sequence[str] = (), seed: int | None = None, length: str = "full", game: Game = GAME
) -> HumanPlay:
    """A banked game against 1 to 7 strategies. With none given, two are drawn by lot and named at the end."""
    if length not in _LENGTHS:
        raise unknown("length", length, _LENGTHS)
    key = address(seed_or_drawn(seed), 0, STANDALONE)
    lots = (below(branch(key, _OPPONENTS), seat, USUAL_STRATEGIES) for seat in range(_USUAL_OPPONENTS))
    numbers = read_strategies(opponents or [game.write(lot) for lot in lots], game, people=1)
    return _HumanPlay(game, numbers, branch(key, _GAME), _LENGTHS[length])
