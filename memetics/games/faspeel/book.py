"""The book of answers: every meme's rule, worked out beforehand for every situation.

A page holds the answers for each way of being misled and each pair of scores. What holds for a whole round,
which is what the player recalls and how its chances fell, picks one of the meme's pages. So a rule costs the
same however long it is, and a new one compiles nothing.

An invented meme has no pages. Each condition that it may ask has some, and the meme is a `chain` of two.
"""

from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from memetics.core.compiling import large_rule, rule
from memetics.core.randomness import branch, happens
from memetics.games.encounter import WARNED, WRONGED
from memetics.games.faspeel.house import HouseRules
from memetics.games.faspeel.memes import Strategy
from memetics.games.faspeel.own_memes import OwnMeme
from memetics.games.faspeel.vocabulary import VOCABULARY
from memetics.games.interface import Game
from memetics.games.language.answering import answers, every_draw
from memetics.games.language.rules import MOST_CHANCES, Rule
from memetics.games.language.wordings import chain, conditions_of, invented_part, listed_part

_AIM, _SIGNAL, _TRUST, _CODE = range(4)
_DRAWS, _RECALLS = range(2)
_MEMES_DRAWS = -1  # the branch of a round's key. The round itself draws from 0 up.


class Book(NamedTuple):
    """A game's memes, numbered through its first three loci. With invention, the conditions follow."""

    house: HouseRules
    strategies: NDArray[np.int64]  # (strategy, locus): the meme, and last the code
    answers: NDArray[np.int8]  # all the pages, end to end
    first_page: Any  # (meme): where it starts in `answers`, or in Python only a user's function
    heeds: NDArray[np.int64]  # (meme, _DRAWS or _RECALLS): how many it makes, and the bits that it asks about
    chances: NDArray[np.float64]  # (meme, draw)
    wordings: NDArray[np.int32]  # (locus, invented meme)


@rule
def strategy_in(book: Book, number: int, key: int, seat: int, recalls: int) -> Strategy:
    """A strategy as it plays the round that has this key."""
    return Strategy(
        _page(book, number, _AIM, key, seat, recalls),
        _page(book, number, _SIGNAL, key, seat, recalls),
        _page(book, number, _TRUST, key, seat, recalls),
        int(book.strategies[listed_part(number), _CODE]),
        book.answers,
        book.house.target,
    )


@rule
def _page(book: Book, number: int, locus: int, key: int, seat: int, recalls: int) -> int:
    if invented_part(number, locus):
        return _chain_for_round(
            book, int(book.wordings[locus, invented_part(number, locus)]), locus, key, seat, recalls
        )
    return _page_of(book, book.strategies[listed_part(number), locus], locus, key, seat, recalls, 0)


@large_rule
def _chain_for_round(book: Book, wording: int, locus: int, key: int, seat: int, recalls: int) -> int:
    first, second = conditions_of(wording, len(book.heeds))
    return chain(
        wording,
        int(_page_of(book, first, locus, key, seat, recalls, 0)),
        int(_page_of(book, second, locus, key, seat, recalls, int(book.heeds[first, _DRAWS]))),
    )


@rule
def _page_of(book: Book, meme: int, locus: int, key: int, seat: int, recalls: int, drawn: int) -> int:
    page = recalls & book.heeds[meme, _RECALLS]
    for draw in range(book.heeds[meme, _DRAWS]):
        own_key = branch(branch(branch(key, _MEMES_DRAWS), seat), locus)
        page = 2 * page + happens(own_key, drawn + draw, book.chances[meme, draw])
    return book.first_page[meme] + page * page_size(book.house) if page else book.first_page[meme]


@rule
def has_chances(book: Book, number: int) -> bool:
    """Whether a strategy makes draws of its own."""
    draws = 0
    for locus in range(_CODE):
        first = second = book.strategies[listed_part(number), locus]
        if invented_part(number, locus):
            wording = int(book.wordings[locus, invented_part(number, locus)])
            first, second = conditions_of(wording, len(book.heeds))
        draws += book.heeds[first, _DRAWS] + book.heeds[second, _DRAWS]
    return draws > 0


@rule
def page_size(house: HouseRules) -> int:
    return 2 * house.target * house.target


def situations(house: HouseRules) -> dict[str, NDArray[np.int64]]:
    """Each fact, by (what is recalled, misled, score, other score)."""
    recalls, misled, score, other_score = np.ogrid[: WRONGED + WARNED + 1, :2, : house.target, : house.target]
    return {
        "wronged": recalls & WRONGED,
        "warned": recalls & WARNED,
        "misled": misled,
        "score": score,
        "other_score": other_score,
        "lead": score - other_score,
    }


@lru_cache(maxsize=16)
def book_of(game: Game) -> Book:
    """It is shared, so leave it unchanged."""
    memes = [(locus.name, meme) for locus in game.loci[:_CODE] for meme in locus.memes]
    sentences = _sentences(game)
    facts = situations(game.house)
    pages: list[NDArray[np.int8]] = []
    first_page: list[int | OwnMeme] = []
    heeds, chances = np.zeros((len(sentences), 2), np.int64), np.zeros((len(sentences), MOST_CHANCES))
    for number, sentence in enumerate(sentences):
        if not sentence:
            locus, meme = memes[number]
            first_page.append(OwnMeme(locus, meme.name, meme.rule) if meme.rule else 0)
            continue
        first_page.append(len(pages) * page_size(game.house))
        recalled = WRONGED * sentence.asks("wronged") + WARNED * sentence.asks("warned")
        heeds[number], chances[number, : len(sentence.chances)] = (
            (len(sentence.chances), recalled),
            sentence.chances,
        )
        by_draws = [answers(sentence, VOCABULARY, facts, draws) for draws, _ in every_draw(sentence)]
        pages += [table[recalls] for recalls in range(recalled + 1) for table in by_draws]
    firsts = np.cumsum([0, *(len(locus.memes) for locus in game.loci[:_TRUST])])
    strategies = np.array(game.strategies, np.int64) + np.append(firsts, 0)
    starts = tuple(first_page) if game.own_code else np.array(first_page, np.int64)
    wordings = game.lexicon.wordings if game.invents else np.zeros((0, 0), np.int32)
    return Book(game.house, strategies, np.stack(pages).reshape(-1), starts, heeds, chances, wordings)


def _sentences(game: Game) -> list[Rule | None]:
    """The rule of each of a book's memes and conditions."""
    memes = [meme.sentence for locus in game.loci[:_CODE] for meme in locus.memes]
    return [*memes, *(game.lexicon.asking if game.invents else ())]


def ways_to_play(game: Game, number: int) -> list[tuple[Strategy, float]]:
    """Each way in which a strategy's chances can fall for one who recalls nothing, with its probability.

    Pages that are alike count as the first of them, so ways that play alike have the same numbers.
    """
    book = book_of(game)
    code = int(book.strategies[listed_part(number), _CODE])
    return [
        (Strategy(aim, signal, trust, code, book.answers, game.house.target), first * second * third)
        for (aim, first), (signal, second), (trust, third) in product(
            *(_ways_at(game, number, locus) for locus in range(_CODE))
        )
    ]


def _ways_at(game: Game, number: int, locus: int) -> list[tuple[int, float]]:
    book, pages = book_of(game), _pages_of(game)
    if not (invented := invented_part(number, locus)):
        return list(pages[book.strategies[listed_part(number), locus]].items())
    wording = int(book.wordings[locus, invented])
    both = product(*(pages[condition].items() for condition in conditions_of(wording, len(book.heeds))))
    return [(chain(wording, one, other), first * second) for (one, first), (other, second) in both]


@lru_cache(maxsize=16)
def _pages_of(game: Game) -> list[dict[int, float]]:
    """For each meme and condition, the probability of each distinct page. A meme in Python has none."""
    book, size = book_of(game), page_size(game.house)
    found: list[dict[int, float]] = []
    first_alike: dict[tuple[str, bytes], int] = {}
    for number, sentence in enumerate(_sentences(game)):
        pages: dict[int, float] = {}
        for draw, (_, chance) in enumerate(every_draw(sentence) if sentence else ()):
            assert sentence
            start = int(book.first_page[number]) + draw * size
            page = first_alike.setdefault(
                (sentence.locus, book.answers[start : start + size].tobytes()), start
            )
            pages[page] = pages.get(page, 0.0) + chance
        found.append({page: chance for page, chance in pages.items() if chance})
    return found
