"""What an exact analysis must say of the house rules and the own memes that it was made with."""

from collections.abc import Iterable
from dataclasses import replace

from memetics.analysis.report import Report
from memetics.games.interface import Game
from memetics.games.variants import meme_notices, variant_as_data, variant_in_words


def with_variant(report: Report, game: Game, strategies: Iterable[int]) -> Report:
    """A report about these strategies, with their rules in its sentences, its caption and its values."""
    notes = variant_in_words(game, strategies)
    return replace(
        report,
        sentences=(*report.sentences, *notes, *meme_notices(game)),
        caption=" ".join([report.caption, *notes]),
        values={**report.values, **(variant_as_data(game) if game.vocabulary else {})},
    )
