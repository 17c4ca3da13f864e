"""Many games at one table, outside any society."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from memetics.core.compiling import compiled
from memetics.core.errors import Notice, unknown
from memetics.core.inputs import seed_or_drawn, whole
from memetics.core.randomness import STANDALONE, address, branch, branches
from memetics.games.fysigunkus.book import Book, book_of
from memetics.games.fysigunkus.cards import size
from memetics.games.fysigunkus.game import GAME, MOST_ROUNDS, SCORINGS, USUAL_GAMES
from memetics.games.fysigunkus.house import MOST_PLAYERS
from memetics.games.fysigunkus.narration import Narrator, watched
from memetics.games.fysigunkus.rules import VARIANTS, Variant, is_over, play_round, sit_down
from memetics.games.fysigunkus.seating import read_strategies
from memetics.games.fysigunkus.state import new_room, table_in
from memetics.games.interface import Game, Scene
from memetics.games.invented_names import variant_for
from memetics.games.variants import meme_notices, variant_as_data, variant_of

MOST_GAMES = 1_000_000
LONGEST_GAME = 100_000  # rounds
_ROUNDS_A_BATCH = 100_000  # between batches, Python can show progress and hear Ctrl-C

OUTCOME = np.dtype(
    [
        ("first", np.int32),  # the seat that started
        ("rounds", np.int32),
        ("stalled", np.int32),
        ("turns", np.int32),
        ("held", np.int32),  # cards held over, summed over players and rounds
        ("held_max", np.int32),
        ("opening", np.int32, MOST_PLAYERS),  # what each seat held over from round one
        ("scores", np.int32, MOST_PLAYERS),
    ]
)


def play_each(room: Any, lineups: Any, variant: Variant, book: Book, keys: Any, outcomes: Any) -> None:
    """Play a game for each lineup of strategies, under its key, and add to its `OUTCOME`."""
    table = table_in(room)
    games, seats = lineups.shape
    for game in range(games):
        outcome = outcomes[game]
        sit_down(table, lineups[game], seats, keys[game])
        while not is_over(table, variant):
            play_round(table, variant, book)
            for seat in range(seats):
                held = size(table.players[seat].held_over)
                outcome["held"] += held
                outcome["held_max"] = max(outcome["held_max"], held)
                if table.rounds == 1:
                    outcome["opening"][seat] = held
        outcome["first"], outcome["rounds"], outcome["stalled"] = table.first, table.rounds, table.stalled
        for seat in range(seats):
            outcome["scores"][seat] = table.players[seat].score
            outcome["turns"] += table.players[seat].turns


_play_each = compiled(play_each)


def play_games(
    lineups: NDArray[np.int64],
    variant: Variant,
    key: int,
    progress: Callable[[int, int], None] | None = None,
    game: Game = GAME,
) -> NDArray[np.void]:
    """An `OUTCOME` for each row of `lineups`, which holds a strategy's number for each (game, seat)."""
    games, book = len(lineups), book_of(game)
    room, keys, outcomes = new_room(), branches(key, games), np.zeros(games, OUTCOME)
    batch = max(1, _ROUNDS_A_BATCH // variant.most_rounds)
    for start in range(0, games, batch):
        part = slice(start, start + batch)
        _play_each(
            room, np.array(lineups[part], np.int64, order="C"), variant, book, keys[part], outcomes[part]
        )
        if progress:
            progress(min(start + batch, games), games)
    return outcomes


def win_shares(scores: NDArray[np.integer], target: int) -> NDArray[np.float64]:
    """For each (game, seat), 1 for a win and 0 if not. Players who tie for the win share it."""
    winners = (scores == scores.max(axis=1, keepdims=True)) & (scores >= target)
    return winners / np.maximum(winners.sum(axis=1, keepdims=True), 1)


@dataclass(frozen=True)
class Series:
    """What came of many games at one table."""

    strategies: tuple[str, ...]
    scoring: str
    games: int
    max_rounds: int
    seed: int
    finished: float  # the share of games that somebody won
    rounds: float  # a game's mean length, counting those given up
    turns: float  # the same, in turns
    stalled: float  # the share of rounds ended by the lap limit
    held_mean: float  # cards held over, for a player and a round
    held_max: int
    wins: tuple[float, ...]  # each seat's share of all games; together they make `finished`
    outcomes: NDArray[np.void] = field(repr=False, compare=False)  # an `OUTCOME` for each game
    usual_rounds: tuple[int, ...] = ()  # the 5th, 50th and 95th percentiles of a game's length
    memes: dict[str, str] = field(default_factory=dict, hash=False)  # the user's own, by name
    house_rules: dict[str, Any] = field(default_factory=dict, hash=False)

    @property
    def game(self) -> Game:
        """Fysigunkus with these memes and house rules."""
        return variant_of(GAME, self.memes, **self.house_rules)

    @property
    def players(self) -> list[str]:
        """What the seats are called."""
        return [f"Player {seat + 1}" for seat in range(len(self.strategies))]

    def summary(self) -> dict[str, Any]:
        """Everything but the single games."""
        return {name: value for name, value in vars(self).items() if name != "outcomes"}

    def first_round(self) -> list[Scene]:
        """The first round of the first game, turn by turn."""
        game = self.game
        variant = VARIANTS[self.scoring].under(game.house)
        narrator = Narrator(self.players, variant)
        key = branch(address(self.seed, 0, STANDALONE), 0)
        play_round(
            watched([game.read(text) for text in self.strategies], key, narrator), variant, book_of(game)
        )
        return narrator.scenes


def table(
    strategies: Sequence[str],
    scoring: str = SCORINGS[0],
    games: int = USUAL_GAMES,
    max_rounds: int = MOST_ROUNDS,
    seed: int | None = None,
    progress: Callable[[int, int], None] | None = None,
    *,
    memes: Any = None,
    hand: int | None = None,
    prices: Sequence[int] | str | None = None,
    goal: int | None = None,
) -> Series:
    """Play Fysigunkus among 2 to 8 strategies, which keep their seats. The first player is drawn by lot.

    `scoring` is "banked", "published" or "fresh-nine". `progress` is called with (games done, games).
    `memes` are your own, as in {"late": "hurry when I have 3, otherwise wait"}. The rest are house rules.
    """
    game = variant_for(GAME, strategies, memes, hand=hand, prices=prices, goal=goal)
    numbers = read_strategies(strategies, game)
    name = "-".join(str(scoring).lower().replace("_", " ").split())
    if name not in VARIANTS:
        raise unknown("scoring", scoring, SCORINGS)
    games = whole("The number of games", games, 1, MOST_GAMES)
    max_rounds = whole("The limit on rounds", max_rounds, 1, LONGEST_GAME)
    seed = seed_or_drawn(seed)
    if not VARIANTS[name].fresh_nine:  # whose larger hands reach situations that a notice rules out
        for notice in meme_notices(game):
            warnings.warn(notice, Notice, stacklevel=2)

    lineups = np.broadcast_to(numbers, (games, len(numbers)))
    variant = VARIANTS[name].under(game.house)._replace(most_rounds=max_rounds)
    outcomes = play_games(lineups, variant, address(seed, 0, STANDALONE), progress, game)
    scores = outcomes["scores"][:, : len(numbers)]
    rounds = int(outcomes["rounds"].sum())
    return Series(
        strategies=tuple(map(game.write, numbers)),
        scoring=name,
        games=games,
        max_rounds=max_rounds,
        seed=seed,
        finished=float((scores.max(axis=1) >= variant.target).mean()),
        rounds=rounds / games,
        turns=int(outcomes["turns"].sum()) / games,
        stalled=int(outcomes["stalled"].sum()) / rounds,
        held_mean=int(outcomes["held"].sum()) / (rounds * len(numbers)),
        held_max=int(outcomes["held_max"].max()),
        wins=tuple(win_shares(scores, variant.target).mean(axis=0).tolist()),
        outcomes=outcomes,
        usual_rounds=tuple(np.percentile(outcomes["rounds"], (5, 50, 95), method="inverted_cdf").tolist()),
        **variant_as_data(game),
    )
