"""What is said of a user's memes, invented memes and house rules, also where they differ from run to run."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from memetics.core.errors import InputError
from memetics.core.phrases import first_few, joined
from memetics.games import built_in_games
from memetics.games.interface import Game, Measure
from memetics.games.language.definitions import names_like_inventions
from memetics.games.variants import house_rules_of
from memetics.parameters.pool import pool_names

_MOST_RULES = 12  # of one meme


def meme_rules(games: Iterable[Game]) -> list[str]:
    """A sentence for each of a user's memes, which gives its rule, or all the rules that go by its name."""
    rules: dict[str, dict[str, None]] = {}
    for meme in (meme for game in games for meme in game.own_memes):
        rules.setdefault(meme.name, {})[f"“{meme.sentence}”"] = None
    return [
        f"The meme “{name}” has {'in turn the rules' if len(each) > 1 else 'the rule'} "
        f"{first_few(each, _MOST_RULES)}."
        for name, each in sorted(rules.items())
    ]


def invented_rules(
    games: Iterable[Game], texts: Iterable[object], without: Collection[str] = (), plainly: bool = False
) -> list[str]:
    """The same for each invented meme that these texts name. With `plainly`, its habit follows."""
    names = sorted(set(names_like_inventions(" ".join(map(str, texts)))).difference(without))
    memes = (meme for game in games for name in names if (meme := game.meme_named(name)) and meme.is_invented)
    return sorted(
        {
            f"The invented meme “{meme.name}” has the rule “{meme.sentence}”."
            + f" {habit_in_words(meme.habit)}" * plainly
            for meme in memes
        }
    )


def habit_in_words(habit: str) -> str:
    """To follow a sentence that gives a meme's rule."""
    return f"An agent with it {habit}."


def _differing_rules(games: Sequence[Game]) -> list[str]:
    """The house rules that are not the same in all these forms of one game."""
    houses = list(map(house_rules_of, games))
    return [name for name, value in houses[0].items() if any(each.get(name) != value for each in houses)]


def pool_in_words(pool: str | None, games: tuple[Game, ...]) -> str:
    """Such as "“late” in the pool, but not “grudge”". Nothing, unless only a user's memes set it apart."""
    own = sorted(meme.name for game in games for meme in game.own_memes)
    if not own:
        return ""
    try:
        held, usual = set(pool_names(pool, games)), set(pool_names(None, games))
    except InputError:  # it belongs with other memes, as in a sweep that varies them
        return ""
    if not held ^ usual <= set(own):
        return ""
    inside, outside = (
        joined([f"“{name}”" for name in own if (name in held) is side]) for side in (True, False)
    )
    if not inside:
        return f"{outside} kept out of the pool"
    return f"{inside} in the pool" + f", but not {outside}" * bool(outside)


def in_common(game: Game, others: Iterable[Game]) -> Game:
    """A game to word results by, whose labels and caveat are also true of its other forms among `others`."""
    forms = [game, *(other for other in others if other.name == game.name and other.house)]
    if not (differing := _differing_rules(forms)):
        return game
    published = next(house_rules_of(each) for each in built_in_games() if each.name == game.name)
    shared = game.under(game.house._replace(**{name: published[name] for name in differing}))
    varied = joined([name.replace("_", " ") for name in differing])
    named = joined([name for name in differing if _is_in_labels(name, forms)])
    measures = zip(*(form.measures for form in forms), strict=True)
    lead = "House rules of {} vary" if len(differing) > 1 else "A house rule of {} varies"
    return replace(
        game,
        measures=tuple(_common_measure(each, named) for each in measures),
        caveat=f"{shared.caveat} {lead.format(game.title)} here: {varied}.".lstrip(),
    )


def _is_in_labels(name: str, forms: Sequence[Game]) -> bool:
    """Whether the measures' words follow a house rule that differs among these forms."""
    first = forms[0]
    other = next(
        value for form in forms if (value := getattr(form.house, name)) != getattr(first.house, name)
    )
    return first.under(first.house._replace(**{name: other})).measures != first.under(first.house).measures


def _common_measure(forms: Sequence[Measure], name: str) -> Measure:
    labels, meanings = [form.label for form in forms], [form.meaning for form in forms]
    return replace(forms[0], label=_common_words(labels, name), meaning=_common_words(meanings, name))


def _common_words(texts: Sequence[str], name: str) -> str:
    """Of "both reach ten" and "both reach 15" it makes "both reach the target", if that is the `name`."""
    places = zip(*(text.replace(",", " ,").split() for text in texts), strict=True)
    return " ".join(each[0] if len(set(each)) == 1 else f"the {name}" for each in places).replace(" ,", ",")
