"""A slow, plain sum over chance, with none of the solver's short cuts, and with the turn limit."""

from collections import Counter, defaultdict
from itertools import product

from memetics.games.faspeel.book import book_of, strategy_in
from memetics.games.faspeel.game import GAME
from memetics.games.faspeel.memes import Strategy, answers_of, decide, remember
from memetics.games.faspeel.rounds import NO_BUMPS, count_bump, ending_of
from memetics.games.faspeel.rules import (
    BUMP,
    FACES,
    SET_UP_TURNS,
    UNSTACKED,
    View,
    act,
    chances,
    every_set_up,
    is_over,
    most_turns,
    view_of,
)

STRATEGIES = [strategy_in(book_of(GAME), number, 0, 0, 0) for number in range(len(GAME.strategies))]


def strategy(text):
    return STRATEGIES[GAME.read(text)]


def every_view():
    scores = ((1, 4), (3, 3), (9, 0))
    for near, misled, (show, cover, secret, other_show, other_cover), (score, other_score) in product(
        (False, True), (False, True), product(FACES, repeat=5), scores
    ):
        yield View(near, show, cover, secret, score, misled, other_show, other_cover, other_score)


def summed(a, b, slip=0.0, house=GAME.house):
    """Means of a round, turn by turn. `a` may be a strategy or a best player."""
    means = Counter()
    states = {(start, start): 1 / 8 for start in every_set_up(house)}  # (table, set-up until stacked)
    for turn in range(SET_UP_TURNS + most_turns(house) + 1):
        onwards = defaultdict(float)
        for (table, start), chance in states.items():
            if is_over(table) or turn == SET_UP_TURNS + most_turns(house):
                means.update({name: chance * value for name, value in ending_of(table)._asdict().items()})
                continue
            mover, other = (a, b) if table.seat == 0 else (b, a)
            if not isinstance(mover, Strategy):
                move = mover.openings[start] if table.mover.secret == UNSTACKED else mover.move(table)
            elif (
                move := decide(answers := answers_of(mover, table, table.seat), view_of(table))
            ).action == BUMP:
                tally = (
                    count_bump(NO_BUMPS, table, answers, other) if isinstance(other, Strategy) else NO_BUMPS
                )
                means.update({name: chance * value for name, value in tally._asdict().items()})
                table = remember(mover, table)
            for luck, share in chances(table, move, slip):
                onwards[act(table, move, luck), start if turn == 0 else None] += chance * share
        states = onwards
    return means
