"""The book of answers: every meme's rule, worked out beforehand.

A situation has four parts: the numbers of laid sets, their worth, the size of the hand and the card on offer.
For each value of each part, a page has a bit for each clause that this value leaves open. The first clause
that all four leave open decides. How a player's chances fell in the round picks one of the meme's pages. So a
rule costs the same however long it is, and a new one compiles nothing.

An invented meme has no pages. Each condition that it may ask has some, and the meme is a `chain` of two.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from memetics.core.compiling import index, large_rule, rule
from memetics.core.errors import InputError, option
from memetics.core.randomness import branch, happens
from memetics.games.fysigunkus.cards import MOST_OF_A_RANK, RANKS
from memetics.games.fysigunkus.house import HouseRules
from memetics.games.fysigunkus.vocabulary import VOCABULARY
from memetics.games.interface import Game
from memetics.games.language.answering import every_draw, holds
from memetics.games.language.rules import CHANCE, MOST_CHANCES, MOST_CLAUSES, Rule
from memetics.games.language.wordings import (
    chain,
    conditions_of,
    invented_part,
    last_answer,
    link,
    listed_part,
)

CURIOSITY, PACE, MANNER, CANDOUR = range(4)
USEFUL, NEEDED, SECOND = 1, 2, 4  # the bits of what is known of a card on offer
NO_OFFER = 0
ALWAYS, NEVER = -1, -2  # stand for a page that has no clause, and so one answer
# With a bit for each offer that it says yes to, this stands for a page that asks about nothing else.
BY_OFFER_ALONE = 1 << 40

_MEMES_DRAWS = -1  # the branch of a round's key. The round's own lots count from 1 up.
_OTHERWISE = 1 << MOST_CLAUSES

_SETS, _WORTHS, _HANDS, _OFFERS = RANKS + 1, 2 * RANKS + 1, MOST_OF_A_RANK * RANKS + 1, 2 * SECOND
# Where the parts of a page start. It opens with the clauses that chance left open, those that say yes, and
# the bits that go with BY_OFFER_ALONE, or −1.
_OPEN, _YES, _OFFERS_TAKEN, _BY_SETS = range(4)
_BY_WORTH = _BY_SETS + _SETS * _SETS
_BY_HAND = _BY_WORTH + _WORTHS * _WORTHS
_BY_OFFER = _BY_HAND + _HANDS
_PAGE = _BY_OFFER + _OFFERS
ANY_OFFER = BY_OFFER_ALONE | (1 << _OFFERS) - 1

Pages = NDArray[np.int16]  # end to end


class Book(NamedTuple):
    """A game's memes, numbered through all its loci. With invention, the conditions follow."""

    strategies: NDArray[np.int64]  # (strategy, locus): the meme, but for manner its number at the locus
    pages: Pages
    first_page: NDArray[np.int64]  # (meme): where it starts in `pages`
    draws: NDArray[np.int64]  # (meme): how many it makes
    chances: NDArray[np.float64]  # (meme, draw)
    wordings: NDArray[np.int32]  # (curiosity, pace or candour; invented meme)


@rule
def page_for_round(book: Book, strategy: int, locus: int, round_key: int, seat: int) -> int:
    """Where the page starts that a seat plays by in this round."""
    written = min(locus, MANNER)  # manner has no language
    if invented_part(strategy, written):
        wording = int(book.wordings[written, invented_part(strategy, written)])
        return _chain_for_round(book, wording, locus, round_key, seat)
    page = _page_of(book, index(book.strategies[listed_part(strategy), locus]), locus, round_key, seat, 0)
    if page < 0:
        return ANY_OFFER if page == ALWAYS else BY_OFFER_ALONE
    offers = int(book.pages[page + _OFFERS_TAKEN])
    return page if offers < 0 else BY_OFFER_ALONE | offers


@large_rule
def _chain_for_round(book: Book, wording: int, locus: int, round_key: int, seat: int) -> int:
    first, second = conditions_of(wording, len(book.draws))
    return chain(
        wording,
        _page_of(book, first, locus, round_key, seat, 0),
        _page_of(book, second, locus, round_key, seat, int(book.draws[first])),
    )


@rule
def _page_of(book: Book, meme: int, locus: int, round_key: int, seat: int, drawn: int) -> int:
    fell = 0
    for draw in range(book.draws[meme]):
        own_key = branch(branch(branch(round_key, _MEMES_DRAWS), seat), locus)
        fell = 2 * fell + happens(own_key, drawn + draw, book.chances[meme, draw])
    page = int(book.first_page[meme] + fell * _PAGE)
    if _entry(book.pages, page + _OPEN):
        return page
    return ALWAYS if _entry(book.pages, page + _YES) else NEVER


@rule
def page_says_yes(
    pages: Pages, page: int, sets: tuple[int, int], worth: tuple[int, int], hand: int, offer: int
) -> bool:
    """`sets` and `worth` are the player's own, and then its best rival's."""
    if page < NEVER:
        return _chain_says_yes(pages, page, sets, worth, hand, offer)
    return _says_yes(pages, page, sets, worth, hand, offer)


@large_rule
def _chain_says_yes(
    pages: Pages, chained: int, sets: tuple[int, int], worth: tuple[int, int], hand: int, offer: int
) -> bool:
    for clause in range(2):
        page, answer = link(chained, clause)
        if page == ALWAYS or (page != NEVER and _says_yes(pages, page, sets, worth, hand, offer)):
            return answer == 0
    return last_answer(chained) == 0


@rule
def _says_yes(
    pages: Pages, page: int, sets: tuple[int, int], worth: tuple[int, int], hand: int, offer: int
) -> bool:
    holding = _OTHERWISE | (
        _entry(pages, page + _BY_SETS + sets[0] * _SETS + sets[1])
        & _entry(pages, page + _BY_WORTH + worth[0] * _WORTHS + worth[1])
        & _entry(pages, page + _BY_HAND + hand)
        & _entry(pages, page + _BY_OFFER + offer)
    )
    first = holding & -holding
    return first & _entry(pages, page + _YES) != 0


@rule
def _entry(pages: Pages, place: int) -> int:
    return index(pages[index(place)])


@lru_cache(maxsize=16)
def book_of(game: Game) -> Book:
    """It is shared, so leave it unchanged."""
    if game.own_code:
        raise InputError(
            "Fysigunkus plays no memes that are written in Python. "
            f"Write yours as a sentence, and give it with {option('memes')}."
        )
    memes = [meme.sentence for locus in game.loci for meme in locus.memes]
    memes += game.lexicon.asking if game.invents else ()
    first_page, draws = np.zeros((2, len(memes)), np.int64)
    chances, pages = np.zeros((len(memes), MOST_CHANCES)), list[Pages]()
    for number, sentence in enumerate(memes):
        if sentence:
            first_page[number], draws[number] = len(pages) * _PAGE, len(sentence.chances)
            chances[number, : draws[number]] = sentence.chances
            pages += [_page(sentence, fell) for fell, _ in every_draw(sentence)]
    firsts = np.cumsum([0, *(len(locus.memes) for locus in game.loci[:-1])])
    firsts[MANNER] = 0
    strategies = np.array(game.strategies, np.int64) + firsts
    wordings = game.lexicon.wordings if game.invents else np.zeros((0, 0), np.int32)
    return Book(strategies, np.concatenate(pages), first_page, draws, chances, wordings)


def _page(sentence: Rule, draws: Sequence[int]) -> Pages:
    parts = (
        _of_sets(*np.divmod(np.arange(_SETS * _SETS), _SETS)),
        _of_worth(*np.divmod(np.arange(_WORTHS * _WORTHS), _WORTHS)),
        {"hand": np.arange(_HANDS)},
        _of_offer(np.arange(_OFFERS)),
    )
    yes = VOCABULARY.answers_at(sentence.locus)[0]
    page, drawn = np.zeros(_PAGE, np.int16), iter(draws)
    page[_YES] = _OTHERWISE * (sentence.otherwise == yes)
    for number, (answer, conditions) in enumerate(sentence.clauses):
        by_chance = [holds(each, next(drawn)) for each in conditions if each.question == CHANCE]
        if not all(by_chance):
            continue
        entries = [np.array([True, answer == yes, False])]
        for facts in parts:
            is_open = np.ones_like(next(iter(facts.values())), bool)
            for each in conditions:
                if each.question.fact in facts:
                    is_open &= holds(each, facts[each.question.fact])
            entries.append(is_open)
        page[np.concatenate(entries)] |= 1 << number
    offers = sum(_says_yes(page, 0, (0, 0), (0, 0), 0, offer) << offer for offer in range(_OFFERS))
    page[_OFFERS_TAKEN] = offers if (page[_BY_SETS:_BY_OFFER] == page[_OPEN]).all() else -1
    return page


def situations(house: HouseRules) -> dict[str, Any]:
    """Each fact, by (the player's cards, its rivals' sets, the offer). Every hand still has a card."""
    laid = [(sets, worth) for sets in range((house.hand + 1) // 2) for worth in range(2 * sets + 1)]
    own = [(sets, worth, hand + 1) for sets, worth in laid for hand in range(house.hand - 2 * sets)]
    sets, worth, hand = np.array(own).T[:, :, None, None]
    other_sets, other_worth = np.array(laid).T[:, :, None]
    offer = _of_offer(np.arange(_OFFERS))
    return _of_sets(sets, other_sets) | _of_worth(worth, other_worth) | {"hand": hand} | offer


def _of_sets(own: Any, other: Any) -> dict[str, Any]:
    return {"sets": own, "other_sets": other, "lead": own - other}


def _of_worth(own: Any, other: Any) -> dict[str, Any]:
    return {"worth": own, "other_worth": other, "worth_lead": own - other}


def _of_offer(offer: Any) -> dict[str, Any]:
    return {"useful": offer & USEFUL, "needed": offer & NEEDED, "second": offer & SECOND}
