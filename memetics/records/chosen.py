"""The measures and memes that a user chose for a single panel, and the words that go with them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from memetics.core.errors import InputError, quoted
from memetics.core.phrases import capital, joined
from memetics.dynamics.measures import LENGTH, Column, columns
from memetics.games.interface import Game, Meme
from memetics.records.claim_words import meme_in_words, subject_parts
from memetics.records.claims import Claim, read_qualifiers, subjects, unknown_subject
from memetics.records.inventions import Invention
from memetics.records.side_measures import is_of_sides, main_side_measure
from memetics.records.variant_words import invented_rules
from memetics.records.wording import TOWARDS, across_in_words, printable, society_phrase

MOST_LINES = 6
SHARE = "a share"

Measures = str | Sequence[str]

_MEME = "the meme "
_UNITS = {"payoff": "a payoff", "copied": "a count", LENGTH: "a length"}
_WITHIN = "“Within the societies” pools the games that both societies play among their own kin."


class Line(NamedTuple):
    """One measure, or one meme's share."""

    name: str  # as a claim spells it: "cooperation_within" or "guard/a/kin"
    noun: str  # "cooperation"
    phrases: tuple[str, ...]  # "among the Pennies"
    unit: str
    gloss: str = ""  # "(both reach ten)"
    meanings: tuple[str, ...] = ()  # sentences for a caption
    game: Game | None = None
    column: Column | None = None  # None for a meme
    claim: Claim | None = None

    def __str__(self) -> str:
        return " ".join([self.noun, *self.phrases])


def read_measures(measures: Measures) -> list[str]:
    """The names in a list, or in text with commas."""
    items = measures if isinstance(measures, Iterable) and not isinstance(measures, str) else [measures]
    names = [name for item in items for part in str(item).split(",") if (name := part.strip())]
    if not 0 < len(names := list(dict.fromkeys(names))) <= MOST_LINES:
        raise InputError(
            f"One panel shows from 1 to {MOST_LINES} measures or memes, and {len(names)} were chosen.",
            parameter="measures",
        )
    return names


def meme_variants(games: tuple[Game, ...], has_border: bool, invented: Iterable[Invention] = ()) -> list[str]:
    """Each meme by audience and society, as a claim names it."""
    wholes = ("/kin", "/stranger", "", "/a/kin", "/b/kin", "/a/stranger", "/b/stranger")
    memes = [*(meme for game in games for meme in game.places), *(each.name for each in invented)]
    return [meme + each for meme in memes for each in wholes[: None if has_border else 1]]


def line_for(name: str, games: tuple[Game, ...], names: tuple[str, ...]) -> Line:
    """A column of `steps.csv`, or a meme as a claim names it."""
    subject, *qualifiers = name.split("/")
    subject = subject if subject in subjects(games) else subject.lower().replace("-", "_")
    owned = [(game, meme) for game in games if (meme := game.meme_named(subject))]
    if not owned and subject not in subjects(games):
        raise unknown_subject(subject, games)
    subject = owned[0][1].name if owned else subject  # an invented name may stand for a listed meme
    claim = Claim(subject, "mean", None, None, *read_qualifiers([word.lower() for word in qualifiers]))
    if not (column := columns(games).get(subject)):
        return _meme_line(claim, *owned[0], names)
    if qualifiers:
        raise InputError(
            f"Only a meme takes a society or an audience, and {quoted(name)} is a measure. "
            "Its own name says where, as in cooperation_a or cooperation_within."
        )
    noun, gloss, phrases, _ = subject_parts(claim, games, names)
    meaning = column.meaning.removeprefix("the ").removesuffix(".")
    whose = f" in {column.game.title}" if column.game and len(games) > 1 else ""
    term = f"“{capital(column.label)}”" if is_of_sides(column) else capital(noun)
    places = {"within": _WITHIN, "across": across_in_words(games)}
    meanings = [f"{term}{whose} is the {meaning}.", places.get(column.place, "")]
    if column.measure == "copied":
        meanings = []
    elif column.measure == "payoff":
        meanings[0] = f"{capital(' '.join([noun, *phrases]))} is the {meaning}."
        if column.place == "across" and main_side_measure(games):
            meanings[1] = "There, an encounter is a whole board."
    unit = SHARE if column.is_share else _UNITS[column.measure]
    return Line(
        subject, noun, phrases, unit, gloss, tuple(filter(None, meanings)), column.game, column, claim
    )


def in_one_unit(lines: Iterable[Line]) -> list[Line]:
    """Each line once, if one axis can show them all."""
    distinct = list({line.name: line for line in lines}.values())
    if odd := next((line for line in distinct if line.unit != distinct[0].unit), None):
        first = distinct[0]
        raise InputError(
            f"{capital(str(first))} is {first.unit} and {odd} is {odd.unit}, so one axis cannot show both. "
            "Make a figure for each.",
            parameter="measures",
        )
    return distinct


def heading_and_labels(lines: Sequence[Line]) -> tuple[str, list[str]]:
    """What the lines have in common, and what sets each apart."""
    first, nouns = lines[0], list(dict.fromkeys(line.noun for line in lines))
    common = [phrase for phrase in first.phrases if all(phrase in line.phrases for line in lines)]
    if len(nouns) == 1:
        about = " ".join(filter(None, [first.noun, first.gloss * all(x.gloss == first.gloss for x in lines)]))
    else:
        memes = [noun.removeprefix(_MEME) for noun in nouns if noun.startswith(_MEME)]
        measures = [noun for noun in nouns if not noun.startswith(_MEME)]
        about = joined(measures + [f"the meme{'s' * (len(memes) > 1)} {joined(memes)}"] * bool(memes))
    labels = (
        [line.noun.removeprefix(_MEME)] * (len(nouns) > 1) + [x for x in line.phrases if x not in common]
        for line in lines
    )
    heading = capital((", " if len(nouns) > 1 else " ").join([about, *common]))
    return printable(heading), [printable(" ".join(words)) or "overall" for words in labels]


def meanings_of(lines: Iterable[Line]) -> list[str]:
    """Sentences that say what the lines count, each once."""
    return list(dict.fromkeys(printable(sentence) for line in lines for sentence in line.meanings))


def _meme_line(claim: Claim, game: Game, meme: Meme, names: tuple[str, ...]) -> Line:
    meanings = ["A meme is shown by the share of agents who hold it."]
    if meme.is_invented:
        meanings += invented_rules([game], [meme.name])
    elif meme.habit and not meme.gathers:
        meanings.append(f"An agent with “{meme.name}” {meme.habit}.")
    phrases = [f"among {society_phrase(names['ab'.index(side)])}" for side in claim.society or ""]
    phrases.append(TOWARDS[claim.audience] if claim.audience else "towards kin and strangers, averaged")
    name = str(claim).partition("@")[0]
    return Line(
        name, meme_in_words(meme.name, (game,)), tuple(phrases), SHARE, "", tuple(meanings), game, None, claim
    )
