"""Faspeel as an encounter: some rounds between two seats, turned into payoffs and counts."""

from typing import NamedTuple

from memetics.core.compiling import rule
from memetics.core.randomness import branch
from memetics.games.encounter import Encounter, Pairs, Rules
from memetics.games.faspeel.abreast import Track, new_track, play_abreast
from memetics.games.faspeel.book import Book, book_of, strategy_in
from memetics.games.faspeel.booking import add_round, average_rounds
from memetics.games.faspeel.game import GAME
from memetics.games.faspeel.rounds import play_round
from memetics.games.interface import Game, GameValues


@rule
def play_rounds(encounter: Encounter, book: Book, rounds: int, slip: float, key: int) -> None:
    """Play an encounter's rounds, and give each seat its mean payoffs."""
    for number in range(rounds):
        round_key = branch(key, number)
        a = strategy_in(book, int(encounter.strategy[0]), round_key, 0, int(encounter.recalls[0]))
        b = strategy_in(book, int(encounter.strategy[1]), round_key, 1, int(encounter.recalls[1]))
        table, tally = play_round(a, b, book.house, slip, round_key)
        add_round(encounter, 0, 0, table, tally)
    average_rounds(encounter, 0, book.house.target, rounds)


class FaspeelRules(NamedTuple):
    """Faspeel, ready to play. With a user's memes in Python, only the plain engine can play it."""

    book: Book
    rounds: int
    slip: float

    def play(self, encounter: Encounter, seats: int, key: int) -> None:
        play_rounds(encounter, self.book, self.rounds, self.slip, key)

    def play_pairs(self, pairs: Pairs, many: int) -> None:
        play_abreast(pairs, many, self.book, self.rounds, self.slip)


def game_in(parameters: GameValues) -> Game:
    """The run's Faspeel, which may hold a user's memes."""
    return next(game for game in parameters.games if game.family == GAME.name)


def terms(parameters: GameValues) -> Rules:
    """The rules, ready to play with a run's settings."""
    return FaspeelRules(book_of(game_in(parameters)), int(parameters.rounds), float(parameters.slip))


def room_for_pairs(game: Game) -> Track:
    """What `play_pairs` keeps."""
    return new_track(game.house)
