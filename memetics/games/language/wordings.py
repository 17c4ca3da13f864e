"""An invented rule as one number, its *wording*, and the edits that make one wording of another.

A strategy with invented memes is one number too. Its lowest bits are the strategy that has "other" in their
places, and above them stands the number of the invented meme at each locus that has a language, or 0.
"""

from memetics.core.compiling import rule
from memetics.core.randomness import below

# These numbers are part of every run with invention.
MOST_ASKED = 24  # conditions that inventions may use
ANSWERS = 4  # at one locus, at most
NO_CLAUSE = MOST_ASKED * ANSWERS  # a clause is its condition's number times ANSWERS, plus its answer
WORDINGS = (NO_CLAUSE + 1) ** 2 * ANSWERS
NO_WORDING = -1  # of a meme that is no sentence
FIRST_INVENTED = 1024  # a locus's own memes have the numbers below, and all fit in an int16
WRITTEN_LOCI = 3  # those of one game that have a language
_BITS = 15

_LAST, _ADD, _REPLACE, _DROP = range(4)  # the kinds of edit
_KIND, _PLACE, _CONDITION, _ANSWER = range(4)  # the draws of one
_LINK_BITS = 26


@rule
def wording_of(first: int, second: int, last: int) -> int:
    """From two clauses and the last answer. A lone clause comes first."""
    return (first * (NO_CLAUSE + 1) + second) * ANSWERS + last


@rule
def parts_of(wording: int) -> tuple[int, int, int]:
    """The inverse of `wording_of`."""
    clauses = wording // ANSWERS
    return clauses // (NO_CLAUSE + 1), clauses % (NO_CLAUSE + 1), wording % ANSWERS


@rule
def edited(wording: int, answers: int, askable: int, key: int) -> int:
    """After one edit, drawn evenly from the possible kinds. `askable` has a bit for each condition."""
    first, second, last = parts_of(wording)
    clauses = int(first != NO_CLAUSE) + int(second != NO_CLAUSE)
    kinds = 1 << _LAST
    if askable and clauses < 2:
        kinds |= 1 << _ADD
    if clauses:
        kinds |= 1 << _REPLACE | 1 << _DROP
    kind = _any_bit(kinds, key, _KIND)
    if kind == _LAST:
        return wording_of(first, second, (last + 1 + below(key, _ANSWER, answers - 1)) % answers)
    at_first = below(key, _PLACE, clauses + int(kind == _ADD)) == 0
    if kind == _DROP:
        return wording_of(second if at_first else first, NO_CLAUSE, last)
    new = _any_bit(askable, key, _CONDITION) * ANSWERS + below(key, _ANSWER, answers)
    if at_first:
        return wording_of(new, first if kind == _ADD else second, last)
    return wording_of(first, new, last)


@rule
def _any_bit(bits: int, key: int, draw: int) -> int:
    """The place of one of the bits that are set, by lot."""
    count = 0
    for place in range(MOST_ASKED):
        count += bits >> place & 1
    left = below(key, draw, count)
    for place in range(MOST_ASKED):
        left -= bits >> place & 1
        if left < 0:
            return place
    return 0


@rule
def listed_part(strategy: int) -> int:
    """The strategy with "other" in place of each invented meme."""
    return strategy & (1 << _BITS) - 1


@rule
def invented_part(strategy: int, written_locus: int) -> int:
    """The number of a strategy's invented meme at the first, second or third locus with a language, or 0."""
    return listed_part(strategy >> _BITS * (written_locus + 1))


@rule
def as_part(meme: int, written_locus: int) -> int:
    """What an invented meme adds to a strategy's number."""
    return meme << _BITS * (written_locus + 1)


@rule
def conditions_of(wording: int, entries: int) -> tuple[int, int]:
    """Where a wording's two conditions are, in a game's book whose entries end with `Lexicon.asking`."""
    first, second, _ = parts_of(wording)
    start = entries - 1 - MOST_ASKED
    return start + first // ANSWERS, start + second // ANSWERS


@rule
def chain(wording: int, first_page: int, second_page: int) -> int:
    """How a game's book gives an invented rule for one round: the pages of its conditions, and its answers.

    It is far below zero, and so unlike any page. A page may be a little below zero.
    """
    first, second, last = parts_of(wording)
    pages = (1 << _LINK_BITS | first_page + ANSWERS) << _LINK_BITS | second_page + ANSWERS
    return -(((pages * ANSWERS + first % ANSWERS) * ANSWERS + second % ANSWERS) * ANSWERS + last)


@rule
def link(chained: int, clause: int) -> tuple[int, int]:
    """The page of a chain's first or second condition, and the answer if that holds."""
    page = -chained >> 6 + _LINK_BITS * (1 - clause) & (1 << _LINK_BITS) - 1
    return page - ANSWERS, -chained >> 4 - 2 * clause & ANSWERS - 1


@rule
def last_answer(chained: int) -> int:
    return -chained & ANSWERS - 1
