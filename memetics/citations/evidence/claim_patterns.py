"""Ways to state a claim about runs: the product's words, and the rewordings in docs/reference/citing.md."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from memetics.citations.grammar import Clause, Direction, Either, Pattern, Value, Whole, perhaps
from memetics.games.interface import Game
from memetics.parameters.schema import Parameters
from memetics.records.claim_words import meme_in_words, subject_parts
from memetics.records.claims import Claim
from memetics.records.inventions import gathered_locus
from memetics.records.wording import PLACES, society_phrase

WAS = Either("was", "stood at")
_WITHIN = Either(PLACES["within"], "within societies", "among kin")


class Quantity(NamedTuple):
    """A claim's number as a noun, with the phrases that say where and when."""

    noun: Pattern
    phrases: tuple[Pattern, ...]


def quantities(
    claim: Claim, parameters: Parameters, names: tuple[str, ...], games: tuple[Game, ...]
) -> Iterator[Quantity]:
    """Such as "the peak of deception", which can be said to be a value, or to be higher by one."""
    subject, where = _subject(claim, games, names)
    window = _window(claim, parameters.steps)
    if claim.statistic == "at":
        yield Quantity(subject, (*where, _moment(claim, parameters.steps)))
    elif claim.is_mean:
        yield Quantity((perhaps(Either("mean", "average", "the mean of")), subject), (*where, *window))
    else:
        extreme = "the peak of" if claim.is_peak else "the low point of"
        yield Quantity(("the step of" * claim.is_step, extreme, subject), (*where, *window))


def of_one_run(
    claim: Claim, parameters: Parameters, names: tuple[str, ...], value: Value, step: Pattern | None = None
) -> Iterator[Clause]:
    """Every clause that gives a claim's value in a single run. `step` is that of a peak or a low."""
    for noun, phrases in quantities(claim, parameters, names, parameters.games):
        yield Clause(noun, (WAS, value), phrases)
    subject, where = _subject(claim, parameters.games, names)
    window = _window(claim, parameters.steps)
    extreme = (
        Either("peak", "highest") if claim.is_peak else Either(("lowest", perhaps("point")), "low point")
    )
    if claim.is_mean:
        yield Clause(subject, ("averaged", value), (*where, *window))
    elif claim.is_step:
        verb = Either(_turned(claim), (Either("was at its", "reached its"), extreme))
        for noun, phrases in _subjects_of_extreme(claim, parameters.games, names):
            yield Clause(noun, verb, (*phrases, *window, ("at step", value)))
    elif claim.statistic != "at":
        yield Clause(subject, (WAS, value), (*where, *window, ("at its", extreme)))
        for noun, phrases in _subjects_of_extreme(claim, parameters.games, names):
            yield Clause(noun, (_turned(claim), "at", value), (*phrases, *window))
            if step:
                yield Clause(noun, (_turned(claim), "at", value), (*phrases, *window, ("at step", step)))
    elif (parts := subject_parts(claim, parameters.games, names)).holders:
        held = ("was held by", value, "of", _holders(parts.holders, names))
        yield Clause(_meme(claim, parameters.games), held, (*where, _moment(claim, parameters.steps)))


def of_two_claims(
    claim: Claim, parameters: Parameters, names: tuple[str, ...], values: Mapping[Claim, Value]
) -> Iterator[Clause]:
    """Clauses that give a claim with another of the same run: a change, or an extreme and its step."""
    subject, where = _subject(claim, parameters.games, names)
    steps, value = parameters.steps, values[claim]
    if step := values.get(replace(claim, statistic=f"{claim.statistic}-step")):
        for noun, phrases in _subjects_of_extreme(claim, parameters.games, names):
            yield Clause(
                noun, (_turned(claim), "at", value), (*phrases, *_window(claim, steps), ("at step", step))
            )
    for old, start in values.items() if claim.statistic == "at" else ():
        is_earlier = replace(old, first=claim.first) == claim and old.window(steps) < claim.window(steps)
        if is_earlier and float(start.written) != float(value.written):
            verb = Direction(float(value.written) < float(start.written), True, ("rose", "fell"))
            ends = ("from", start, _moment(old, steps), "to", value, _moment(claim, steps))
            yield Clause(subject, (verb, *ends), where)


def interval(low: Value, high: Value) -> Pattern:
    """The 95% interval, in brackets."""
    name = Either("95% interval", "95% confidence interval", "95% CI")
    return ("(", name, perhaps(Either(":", "from")), low, "to", high, ")")


def is_at_first(claim: Claim, steps: int) -> bool:
    """Whether it is about step 0, or about the steps from 0 to some step before the last."""
    first, last = claim.window(steps)
    return first == 0 and last < max(steps, 1)


def _subject(
    claim: Claim, games: tuple[Game, ...], names: tuple[str, ...]
) -> tuple[Pattern, tuple[Pattern, ...]]:
    parts = subject_parts(claim, games, names)
    if parts.holders:
        return ("the share of", _holders(parts.holders, names), "with", _meme(claim, games)), parts.phrases
    phrases = tuple(
        _WITHIN if phrase == PLACES["within"] else _in_either_naming(phrase, names)
        for phrase in parts.phrases
    )
    noun = _in_either_naming(parts.noun, names)
    return (noun, perhaps(parts.gloss)) if parts.gloss else noun, phrases


def _subjects_of_extreme(
    claim: Claim, games: tuple[Game, ...], names: tuple[str, ...]
) -> Iterator[tuple[Pattern, tuple[Pattern, ...]]]:
    """The subject, and also "the meme “guard”" for its share. A bare name might be taken for a measure."""
    yield _subject(claim, games, names)
    parts = subject_parts(claim, games, names)
    if parts.holders and not gathered_locus(claim.subject, games):
        among = [("among", _holders(parts.holders, names))] * bool(claim.society)
        yield _meme(claim, games, may_be_bare=False), (*among, *parts.phrases)


def _holders(holders: str, names: tuple[str, ...]) -> Pattern:
    return (
        Either(holders, "the agents", "all agents")
        if holders == "agents"
        else _in_either_naming(holders, names)
    )


def _in_either_naming(words: str, names: tuple[str, ...]) -> Pattern:
    """A citation of Memetics 1.0 has "the 0" for "group 0", and essays hold both."""
    earlier = words
    for name in names:
        earlier = earlier.replace(society_phrase(name), f"the {name}")
    return words if earlier == words else Either(words, earlier)


def _meme(claim: Claim, games: tuple[Game, ...], may_be_bare: bool = True) -> Pattern:
    if gathered_locus(claim.subject, games):
        return meme_in_words(claim.subject, games)
    is_invented = not any(claim.subject in game.places for game in games)
    called = Either("the meme", *["the invented meme"] * is_invented)
    name = Either(f"“{claim.subject}”", f"‘{claim.subject}’", claim.subject)
    return perhaps(called) if may_be_bare else called, name


def _turned(claim: Claim) -> str:
    return "peaked" if claim.is_peak else "bottomed out"


def _moment(claim: Claim, steps: int) -> Pattern:
    step = claim.window(steps)[0]
    ways: list[Pattern] = [("at step", Whole(step)), ("after", Whole(step), Either("steps", "step"))]
    ways += ["at the start"] * (step == 0)
    ways += ["at the last step", ("at the end", perhaps("of the run"))] * (step == steps)
    return Either(*ways)


def _window(claim: Claim, steps: int) -> tuple[Pattern, ...]:
    """The phrase for the steps that a mean or an extreme is taken over."""
    first, last = claim.window(steps)
    ways: list[Pattern] = [
        ("over steps", Whole(first), Either("to", "-", "–", "--"), Whole(last)),
        ("from step", Whole(first), "to", perhaps("step"), Whole(last)),
    ]
    ways += [("from step", Whole(first), "on")] * (last == steps)
    ways += ["over the last tenth of the run"] * (claim.statistic == "late")
    if (first, last) == (0, steps):
        ways += ["over the whole run"] + [()] * (not claim.is_mean)
    return (Either(*ways),)
