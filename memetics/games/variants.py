"""A game as a user has changed it: with memes written as sentences, house rules and invention."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any
from weakref import WeakValueDictionary

from memetics.core.errors import InputError, quoted, unknown
from memetics.core.phrases import joined
from memetics.games import built_in_games
from memetics.games.interface import Game, Meme
from memetics.games.language.conditions import read_conditions
from memetics.games.language.definitions import Definition, names_like_inventions, read_definitions
from memetics.games.language.rules import Condition
from memetics.games.loci import OTHER

# Games are compared by identity, so a variant that is still in use must be found again.
_IN_USE: WeakValueDictionary[Any, Game] = WeakValueDictionary()
_GATHERED = "has an invented meme that is not shown by itself"


def variant_of(game: Game, memes: Any = None, **house: Any) -> Game:
    """One game with a user's memes and house rules. A house rule of None is as usual."""
    for name in house:
        if name not in house_rules_of(game):
            raise unknown(f"{game.title} house rule", name, house_rules_of(game))
    values = house_rules_of(game) | {name: value for name, value in house.items() if value is not None}
    return variants_of((game,), memes, values)[0]


def variants_of(games: tuple[Game, ...], memes: Any, values: Mapping[str, Any]) -> tuple[Game, ...]:
    """The games of a run. `values` holds their house rules, any `conditions` of invention, and maybe more."""
    definitions = read_definitions(memes)
    for name, owner, _ in definitions:
        if not any(game.family == owner and game.vocabulary for game in games):
            title = next(game.title for game in built_in_games() if game.name == owner)
            raise InputError(
                f"{quoted(name)} is a {title} meme, and the game is {games[0].title}.", parameter="memes"
            )
    variants = tuple(
        _variant(
            game,
            tuple(each for each in definitions if each.game == game.family),
            game.house.checked(values) if game.house else (),
        )
        for game in games
    )
    if not values.get("conditions"):
        return variants
    return tuple(map(_inventing, variants, read_conditions(values["conditions"], games)))


def with_invention(game: Game, conditions: str | None = None) -> Game:
    """A game whose invented memes may ask these conditions. With none, it is left as it is."""
    return variants_of((game,), None, {**house_rules_of(game), "conditions": conditions})[0]


def games_within(game: Game) -> list[Game]:
    """The games that a player must know: this one, and under its house rules any that it borrows."""
    lenders = [each for each in built_in_games() if each.name == game.borrows]
    return [game, *(variant_of(each, **house_rules_of(game)) for each in lenders)]


def house_rules_of(game: Game) -> dict[str, Any]:
    """The value of each of a game's house rules, by the name of its parameter."""
    return dict(game.house._asdict()) if game.house else {}


def own_rules_of(game: Game) -> dict[str, str]:
    """The rule of each of a user's memes, by its name. `memes=` takes them back."""
    return {meme.name: str(meme.sentence) for meme in game.own_memes}


def variant_as_data(game: Game) -> dict[str, Any]:
    """A game's own memes and house rules, for JSON."""
    return {"memes": own_rules_of(game), "house_rules": house_rules_of(game)}


def variant_in_words(game: Game, strategies: Iterable[int] | None = None) -> list[str]:
    """Sentences for play outside a run: any house rules, and the own memes of these strategies or of all."""
    memes = game.own_memes
    if strategies is not None:
        held = {meme.name for strategy in strategies for meme in game.memes_of(strategy)}
        memes = tuple(meme for meme in memes if meme.name in held)
    sentences = [game.house.in_words] if game.house and game.house.in_words else []
    sentences += [f"The meme “{meme.name}” has the rule “{meme.sentence}”." for meme in memes]
    if remembering := [f"“{meme.name}”" for meme in memes if meme in game.remembering]:
        sentences.append(
            f"Outside a run nobody is wronged or warned, so here {joined(remembering)} "
            f"{'has' if len(remembering) == 1 else 'have'} nothing to remember."
        )
    return sentences


def meme_notices(game: Game) -> list[str]:
    """A sentence for each clause of a user's memes that never decides."""
    if not game.own_memes or not game.vocabulary:
        return []
    from memetics.games.language.answering import idle_clauses  # it loads NumPy

    situations = game.vocabulary.situations(game.house)
    return [
        f"In the meme {quoted(meme.name)}, {fault}"
        for meme in game.own_memes
        if meme.sentence
        for fault in idle_clauses(meme.sentence, situations)
    ]


@lru_cache(maxsize=32)
def _variant(game: Game, definitions: tuple[Definition, ...], house: Any) -> Game:
    if not definitions and house == game.house:
        return game
    key = game, definitions, house
    return _IN_USE.get(key) or _IN_USE.setdefault(key, _made(*key))


def _made(game: Game, definitions: tuple[Definition, ...], house: Any) -> Game:
    added = 1 + max(meme.added for locus in game.loci for meme in locus.memes)
    memes = [
        (rule.locus, Meme(name, rule.plainly, added=added, sentence=rule, is_own=True))
        for name, _, rule in definitions
    ]
    loci = tuple(
        replace(locus, memes=(*locus.memes, *(meme for at, meme in memes if at == locus.name)))
        for locus in game.loci
    )
    changed = replace(game if house == game.house else game.under(house), loci=loci)
    return replace(changed, sit=partial(game.sit, game=changed)) if game.sit else changed


@lru_cache(maxsize=32)
def _inventing(game: Game, conditions: tuple[Condition, ...] | None) -> Game:
    if conditions is None:
        return game
    key = game, conditions
    return _IN_USE.get(key) or _IN_USE.setdefault(key, _opened(*key))


def _opened(game: Game, conditions: tuple[Condition, ...]) -> Game:
    """The game with one more meme at each locus that has a language, which gathers the invented ones."""
    assert game.vocabulary
    added = 1 + max(meme.added for locus in game.loci for meme in locus.memes)
    loci = tuple(
        replace(
            locus, memes=(*locus.memes, Meme(f"{OTHER}_{locus.name}", _GATHERED, added=added, gathers=True))
        )
        if game.vocabulary.answers_at(locus.name)
        else locus
        for locus in game.loci
    )
    opened = replace(game, loci=loci, conditions=conditions, before_invention=game)
    opened = replace(opened, sit=partial(game.sit, game=opened)) if game.sit else opened
    for own in (meme for meme in game.own_memes if names_like_inventions(meme.name)):
        assert own.sentence
        place = opened.lexicon.place_of(own.name)
        if place and (invented := opened.lexicon.meme(*place)) != opened.lexicon.meme_like(own.sentence):
            raise InputError(
                f"With invention, the name {quoted(own.name)} belongs to the rule “{invented.sentence}”. "
                f"Give your meme another, such as 'my_{own.name[:17]}'.",
                parameter="memes",
            )
    return opened
