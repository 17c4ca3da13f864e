"""The meme in the editor: what its name and its text come to in a run, and the menus that write it."""

import re
from collections.abc import Sequence
from itertools import count
from typing import Any, NamedTuple

from memetics.core.errors import InputError, called, quoted
from memetics.games.interface import Game
from memetics.games.language.answering import idle_clauses
from memetics.games.language.definitions import (
    Definition,
    define,
    game_of,
    read_definitions,
    writable,
    write_definitions,
)
from memetics.games.language.parsing import LONGEST_RULE, read_rule
from memetics.games.language.rules import MOST_CLAUSES, MOST_CONDITIONS, Rule
from memetics.parameters.schema import Parameters
from memetics.viz.palette import meme_colour

USUAL_NAME = "mine"
_LONGEST_STEM = 17


class Reading(NamedTuple):
    """A draft as a run takes it."""

    game: Game  # with the meme, if the run can take it
    rule: Rule | None = None  # None if the text is no rule
    meme: Definition | None = None  # None if there is a fault
    fault: str = ""
    notices: tuple[str, ...] = ()
    is_invented: bool = False  # the run's agents can invent it, so it has its name and needs no defining


def read_draft(name: str, text: str, plan: Parameters) -> Reading:
    """The plan must have a game that memes can be written for."""
    game, vocabulary = writable(plan.games)[0]
    try:
        game, vocabulary = game_of(text, plan.games) or (game, vocabulary)
        rule = read_rule(text, vocabulary)
    except InputError as error:
        return Reading(game, fault=str(error))
    notices = [*idle_clauses(rule, vocabulary.situations(game.house))]
    if game.invents and (like := game.lexicon.meme_like(rule)) and like.is_invented:
        notices.append(f"In this run it is the invented meme “{like.name}”, and is planted under that name.")
        return Reading(game, rule, Definition(like.name, game.family, rule), "", tuple(notices), True)
    try:
        if not name.strip():
            raise InputError(f"Give it a name, such as {quoted(free_name(USUAL_NAME, plan))}.")
        meme = define(name, str(rule))
        known = read_definitions(plan.memes)
        if meme not in known and any(each.name == meme.name for each in known):
            raise InputError(
                f"Your meme {quoted(meme.name)} has another rule. Remove it, or choose another name, "
                f"such as {quoted(free_name(meme.name, plan))}."
            )
        memes = write_definitions({*known, meme})
        plans = [phase.changed(memes=memes) for _, phase in plan.phases()]
    except InputError as error:
        return Reading(game, rule, None, str(error).removeprefix(f"{called('memes')}: "), tuple(notices))
    changed = next(each for each in plans[0].games if each.name == game.name)
    listed = (each for locus in game.loci for each in locus.memes)
    if twin := next((each for each in listed if each.sentence == rule and each.name != meme.name), None):
        notices.append(f"This is the rule of “{twin.name}”.")
    notices += [
        f"Under this name it changes the colour of “{each.name}”."
        for each in game.own_memes
        if meme_colour(game, each.name) != meme_colour(changed, each.name)
    ][:1]
    return Reading(changed, rule, meme, notices=tuple(notices))


def first_rule(games: Sequence[Game]) -> str:
    """Something to begin from: two answers, and the first condition that they can ask."""
    game, vocabulary = writable(games)[0]
    loci = [locus.name for locus in game.loci if vocabulary.answers_at(locus.name)]
    locus = loci[len(loci) // 2]
    usual, other = vocabulary.answers_at(locus)[:2]
    question = next(each for each in vocabulary.questions_at(locus) if not each.takes_number)
    return f"{other.word} when {question.words}, otherwise {usual.word}"


def free_name(wanted: str, plan: Parameters) -> str:
    """This name if it is no meme's, or else one like it."""
    taken = {name for game in plan.games for name in game.places}
    if wanted not in taken:
        return wanted
    stem = re.sub(r"[0-9]+$", "", wanted)[:_LONGEST_STEM]
    return next(name for number in count(2) if (name := f"{stem}{number}") not in taken)


def menus(games: Sequence[Game]) -> dict[str, Any]:
    """What static/editor.js offers."""
    loci = [
        {
            "name": locus.name,
            "label": f"{locus.name}: {locus.about}",
            "game": game.title,
            "answers": [(answer.word, answer.plainly) for answer in vocabulary.answers_at(locus.name)],
            "questions": [question.words for question in vocabulary.questions_at(locus.name)],
        }
        for game, vocabulary in writable(games)
        for locus in game.loci
        if vocabulary.answers_at(locus.name)
    ]
    return {
        "loci": loci,
        "mostClauses": MOST_CLAUSES,
        "mostConditions": MOST_CONDITIONS,
        "longest": LONGEST_RULE,
    }


def in_menus(rule: Rule) -> dict[str, Any]:
    """A rule as the menus show it."""
    clauses = [
        {
            "answer": clause.answer.word,
            "conditions": [
                {"words": each.question.words, "number": each.number, "negated": each.negated}
                for each in clause.conditions
            ],
        }
        for clause in rule.clauses
    ]
    return {"locus": rule.locus, "clauses": clauses, "otherwise": rule.otherwise.word}
