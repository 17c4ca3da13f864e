"""A run's invented memes as the analyses need them: their shares, and their rules in a sentence."""

from collections.abc import Iterable

import pandas as pd

from memetics.games.interface import Game
from memetics.games.invented_names import rules_named_in
from memetics.parameters.schema import SOCIETIES
from memetics.records.queries import society_sizes
from memetics.records.record import Record
from memetics.records.variant_words import invented_rules

RELATIVES = (
    "Taking a meme out bars only its very rule. Rules much like it can still be invented, and may stand in "
    "for it."
)


def invented_shares(record: Record, game: Game, audience: str) -> pd.DataFrame:
    """The `share` of all agents, for each `step` at which a `meme` that took hold is held at all."""
    rows = record.meme_rows[1]
    rows = rows[(rows["game"] == game.name) & (rows["audience"] == audience)]
    weights = {SOCIETIES[side]: size / record.graph.agents for side, size in society_sizes(record).items()}
    shares = rows["share"] * rows["society"].astype(str).map(weights).astype(float)
    return shares.groupby([rows["meme"].astype(str), rows["step"]]).sum().rename("share").reset_index()


def rules_of(record: Record, memes: Iterable[str]) -> dict[str, str]:
    """The rule of each invented meme among these memes or strategies."""
    words = " ".join(memes)
    return {
        name: rule for game in record.parameters.games for name, rule in rules_named_in(game, words).items()
    }


def rules_in_words(record: Record, memes: Iterable[str]) -> list[str]:
    """The same, with a sentence for each."""
    return invented_rules(record.parameters.games, memes)
