"""Play outside a run with an invented meme, which is given by its name alone and becomes a user's own."""

from typing import Any

from memetics.games.interface import Game
from memetics.games.language.conditions import USUAL
from memetics.games.language.definitions import names_like_inventions
from memetics.games.variants import house_rules_of, own_rules_of, variant_of, variants_of


def variant_for(game: Game, strategies: object, memes: Any = None, **house: Any) -> Game:
    """`variant_of`, with the memes that these strategies name and that the usual conditions can invent."""
    variant = variant_of(game, memes, **house)
    if not variant.vocabulary or variant.invents or not _unlisted(variant, strategies):
        return variant
    (inventing,) = variants_of((game,), None, house_rules_of(variant) | {"conditions": USUAL})
    rules = rules_named_in(inventing, strategies) | own_rules_of(variant)
    return variant_of(game, {name: rule for name, rule in rules.items() if name not in game.places}, **house)


def rules_named_in(game: Game, words: object) -> dict[str, str]:
    """The rule of each meme that a text or a list names, and that the game does not list but can invent."""
    memes = {name: game.meme_named(name) for name in _unlisted(game, words)}
    return {name: str(meme.sentence) for name, meme in memes.items() if meme}


def _unlisted(game: Game, words: object) -> list[str]:
    return [name for name in names_like_inventions(str(words)) if name not in game.places]
