"""A run's games, audiences, measures and memes, as the analyses' sentences name them."""

from collections.abc import Iterable

from memetics.core.phrases import joined
from memetics.dynamics.measures import Column
from memetics.games.interface import Game
from memetics.records.record import Record
from memetics.records.wording import TOWARDS, measure_as_subject


def in_game(record: Record, game: Game | None) -> str:
    """Words that say which game is meant, if the run has more than one."""
    return f" in {game.title}" if game and len(record.parameters.games) > 1 else ""


def towards(record: Record, audience: str) -> str:
    """Words that say which of an agent's strategies is meant, if it has more than one."""
    return f" {TOWARDS[audience]}" if record.parameters.audiences == "two" else ""


def measure_in_words(record: Record, column: Column) -> str:
    """Such as "cooperation (both reach ten) in Faspeel"."""
    return measure_as_subject(column) + in_game(record, column.game)


def measure_without_gloss(record: Record, column: Column) -> str:
    """Such as "cooperation in Faspeel"."""
    return measure_as_subject(column).partition(" (")[0] + in_game(record, column.game)


def in_quotes(memes: Iterable[str], word: str = "and") -> str:
    """Such as “edge” and “guard”."""
    return joined([f"“{meme}”" for meme in memes], word)
