"""Each analysis's form for a run, and how its text becomes the function's arguments."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from memetics.analysis.exact.immunomemes import ANY
from memetics.analysis.exact.notation import MOST_ROUNDS
from memetics.analysis.exact.payoffs import words_of
from memetics.analysis.runs.knockouts import usual_measure
from memetics.core.errors import InputError, quoted
from memetics.core.inputs import HIGHEST_SEED, whole
from memetics.core.phrases import capital
from memetics.games.interface import Game
from memetics.parameters.catalogue import checked
from memetics.parameters.schema import SOCIETIES
from memetics.parameters.values import as_text
from memetics.records.claim_words import subject_in_words
from memetics.records.claims import Claim
from memetics.records.queries import headlines, measured
from memetics.records.record import Record
from memetics.records.wording import society_phrase
from memetics.runs.resolve import token_of
from memetics.viz.dashboard.analyse.hints import RIVALRY
from memetics.viz.dashboard.analyse.menu import Offer
from memetics.viz.dashboard.analyse.subject import MOST_AGENTS, Subject
from memetics.viz.dashboard.kit import Field
from memetics.viz.dashboard.parts import parameter_help

_NOT_ASKED = ("run", "progress", "allow_large", "within", "house")
_SETTINGS = ("rivalry", "slip", "matrix", "agents", "selection")
_CLAIM_PARTS = {"robust": ("measure", "when", "relation", "bound"), "knockout": ("measure", "when")}
_EXAMPLES = ("share/honest/believe", "edge/bluff/believe", "guard/honest/once")
_WITH_THREE = ("exploit", "equilibria", "flow", "fixation")
_FIRST = {
    "robust": {"when": "low"},
    "knockout": {"when": "mean", "replicates": "8"},
    "well_mixed": {"replicates": "10"},
    "muller": {"smallest": "5"},
    "shares": {"mutants": "meme"},
}


class _Option(NamedTuple):
    label: str
    help: str = ""  # if it is not that of the parameter with its name
    kind: type = str
    blank: str = ""  # what leaving it empty means
    choices: Mapping[str, str] | None = None
    most: int = HIGHEST_SEED  # of a whole number


_STRATEGY = "One meme for each locus, with slashes between."
_WHENS = {"low": "at its lowest", "peak": "at its peak", "late": "at the end", "mean": "over the whole run"}
_RELATIONS = {"": "stays near", "<": "stays below", ">": "stays above"}
_MUTANTS = {"meme": "one meme away", "any": "any other strategy"}
_OPTIONS = {
    "strategies": _Option(
        "Strategies", f"{_STRATEGY} Put commas between strategies.", blank="all that can arise in the run"
    ),
    "strategy": _Option("Strategy", "The strategy that everyone else holds."),
    "a": _Option("First player", "The strategy of the player who is called penny."),
    "b": _Option("Second player", "The strategy of the player who is called nickel."),
    "invader": _Option("Invader", "The strategy of a rare newcomer."),
    "hosts": _Option("Hosts", f"The strategies that are invaded. {_STRATEGY}", blank="all with its code"),
    "rivalry": _Option("Rivalry", RIVALRY, float),
    "slip": _Option("Slip", kind=float),
    "matrix": _Option("Payoffs", "Reward, sucker's payoff, temptation and punishment, with commas between."),
    "agents": _Option("Agents", "How many there are, in one well-mixed society.", int, most=MOST_AGENTS),
    "selection": _Option("Selection", kind=float),
    "mutants": _Option("Mutants", "In a run, a mutant is one meme away.", choices=_MUTANTS),
    "start": _Option("First shares", "A percentage for each strategy, with commas between.", blank="equal"),
    "time": _Option("Time", "How long to follow the flow.", float, "the usual"),
    "rounds": _Option("Rounds", "How many rounds to measure.", int, most=MOST_ROUNDS),
    "seed": _Option("Seed", "The seed of those rounds.", int),
    "meme": _Option("Meme", "A meme, or several with slashes between.", blank="the one that spread most"),
    "memes": _Option(
        "Memes", "Each is taken out in turn. Put commas between them.", blank="all listed ones that arise"
    ),
    "audience": _Option("Towards", "Each agent has one strategy for kin, and one for strangers."),
    "number": _Option("Outbreak", "Which outbreak, by size: 1 is the largest.", int),
    "game": _Option("Game", "Which of the run's games."),
    "locus": _Option("Locus", "Whose invented memes to show."),
    "most": _Option("Most memes", "How many invented memes to draw: those that were held most.", int),
    "smallest": _Option(
        "Least share, %", "The share of agents that a lineage must reach to be drawn.", float
    ),
    "replicates": _Option("Replicates", "How many seeds to repeat each run on.", int, most=50),
    "measure": _Option("Measure", "What is asked about."),
    "when": _Option("When", "Which part of each run counts.", choices=_WHENS),
    "relation": _Option("Claim", "What must be so, on average over seeds.", choices=_RELATIONS),
    "bound": _Option("Per cent", "The level that it must stay below, above or near.", float, "as now"),
    "versus": _Option(
        "Compared with",
        "A second run's token or link. The claim is then about it, less this run.",
        blank="nothing",
    ),
    "most_runs": _Option(
        "Most runs", "Seeds are added until it can tell, up to this limit.", int, "the usual", most=5000
    ),
    "step": _Option("Step", "The step whose rounds are measured.", int, "the last"),
    "among": _Option("Ties", "All, those in one society, or those across the border."),
}


def fields_of(offer: Offer, subject: Subject, values: Mapping[str, str]) -> list[Field]:
    """A control for each choice that this run leaves. A value that its menu lacks gives way to the first."""
    settings, first = subject.settings(offer), _first_values(offer, subject)
    fields = []
    for name in _asked(offer, subject):
        option, choices = _OPTIONS[name], _choices(name, offer, subject)
        value = values.get(name, first.get(name, ""))
        if choices is not None and value not in choices:
            value = first[name] if first.get(name) in choices else next(iter(choices), "")
        if name in settings:
            blank = f"the run's: {as_text(settings[name]).replace(',', ', ')}"
        else:
            blank = option.blank or ("" if choices is not None else str(offer.arguments[name].default))
        kind, pairs = "text" if choices is None else "choice", tuple((choices or {}).items())
        explanation, is_moot = option.help or parameter_help(name), choices is not None and len(choices) < 2
        fields.append(Field(name, option.label, kind, value, explanation, pairs, blank, hidden=is_moot))
    return fields


def arguments_for(offer: Offer, subject: Subject, values: Mapping[str, str]) -> dict[str, Any]:
    """The form as the function's keywords. An empty field means the run's own value, or else the usual."""
    arguments = subject.settings(offer) | subject.variant(offer)
    for field in fields_of(offer, subject, values):
        if text := field.value.strip():
            arguments[field.name] = _read(field.name, text)
    game = offer.game_in(subject.plan)
    if not offer.is_about_run:
        arguments["memes"] |= subject.invented_in(offer, arguments)
    if "strategies" in offer.arguments and len(possible := subject.strategies(game)) < len(game.strategies):
        arguments.setdefault("strategies", possible)
    if "start" in arguments:
        count = len(words_of(arguments.get("strategies"))) or len(game.strategies)
        arguments["start"] = _first_shares(arguments["start"], count)
    return _with_claim(arguments) if offer.name in _CLAIM_PARTS else arguments


def by_its_label(error: InputError) -> InputError:
    """A function's complaint about an argument, with the name that the form gives to that."""
    name, words = error.parameter or "", str(error)
    if name in _OPTIONS and words.startswith(f"{name} "):
        return InputError(f"“{_OPTIONS[name].label}”{words.removeprefix(name)}", parameter=name)
    return error


def _asked(offer: Offer, subject: Subject) -> list[str]:
    """The controls. A claim is put together from menus."""
    settings, unasked = subject.settings(offer), (*_NOT_ASKED, *subject.variant(offer))
    names = [
        name
        for name in offer.arguments
        if name not in unasked and (name in settings or name not in _SETTINGS)
    ]
    return [part for name in names for part in (_CLAIM_PARTS[offer.name] if name == "claim" else (name,))]


def _first_values(offer: Offer, subject: Subject) -> dict[str, str]:
    first = dict(_FIRST.get(offer.name, {}))
    if offer.name == "knockout" and subject.plan.games[0].has_deception:
        first["measure"] = usual_measure(subject.plan.games[0])
    if offer.is_about_run:
        return first
    game = offer.game_in(subject.plan)
    possible, examples = subject.strategies(game), _examples(game)
    three = sorted(possible, key=lambda one: (*examples, one).index(one))[: len(_EXAMPLES)]
    one, other = three[:2]
    first |= {"strategy": one, "a": one, "b": other, "invader": other}
    return first | ({"strategies": ", ".join(three)} if offer.name in _WITH_THREE else {})


def _examples(game: Game) -> tuple[str, ...]:
    """The first of the usual ones, then the same with each of the user's own memes, and then the rest."""
    own = []
    for meme in game.own_memes:
        locus, number = game.places[meme.name]
        held = game.strategies[game.read(_EXAMPLES[0])]
        own.append(game.write(game.numbers[*held[:locus], number, *held[locus + 1 :]]))
    return (_EXAMPLES[0], *own, *_EXAMPLES[1:])


def _choices(name: str, offer: Offer, subject: Subject) -> Mapping[str, str] | None:
    """The menu of a control that is one."""
    is_divided = len(subject.societies) > 1
    if name in ("strategy", "a", "b", "invader"):
        game = offer.game_in(subject.plan)
        every = {
            one: one for one in (*map(game.write, range(len(game.strategies))), *subject.inventive(game))
        }
        return {ANY: "the strongest against each host", **every} if name == "invader" else every
    if name == "measure":
        return _measures(offer, subject.record) if subject.record else {}
    if name == "audience":
        return {"kin": "kin"} | (
            {"stranger": "strangers"} if is_divided and subject.plan.audiences == "two" else {}
        )
    if name == "game":
        return {game.name: game.title for game in subject.plan.games}
    if name == "locus":
        loci = (locus for game in subject.plan.games for locus in game.loci if locus.memes[-1].gathers)
        return {"": "all", **{locus.name: locus.name for locus in loci}}
    if name == "among":
        within = {
            key: f"among {society_phrase(one)}" for key, one in zip(SOCIETIES, subject.names, strict=False)
        }
        if offer.game_in(subject.plan).side_size:
            return {"all": "all between kin"} | within
        return {"all": "all"} | (within | {"across": "across the border"} if is_divided else {})
    return _OPTIONS[name].choices


def _measures(offer: Offer, record: Record) -> dict[str, str]:
    """The run's main measures, then its others, and for a claim its memes."""
    games = record.parameters.games
    columns = [column for find in (headlines, measured) for game in games for column in find(record, game)]
    names = [column.name for column in columns if column.is_share or offer.name == "knockout"]
    words = {name: capital(subject_in_words(Claim(name, "mean"), games, record.names)) for name in names}
    named = [
        *(meme for game in games for meme in game.listed.places),
        *(each.name for each in record.invented),
    ]
    memes = {meme: f"The meme “{meme}”" for meme in named}
    return words | memes if offer.name in _CLAIM_PARTS else words


def _with_claim(arguments: dict[str, Any]) -> dict[str, Any]:
    measure, when, relation, bound = (arguments.pop(name, None) for name in _CLAIM_PARTS["robust"])
    if relation and bound is None:
        raise InputError(f"Give the level under “Per cent” that it {_RELATIONS[relation]}.")
    if "versus" in arguments and not token_of(arguments["versus"]):
        raise InputError("“Compared with” takes a run's token or its link.")
    lowest = -100 if "versus" in arguments else 0
    if bound is not None and not lowest <= bound <= 100:
        raise InputError(f"“Per cent” must be from {lowest} to 100, not {quoted(bound)}.")
    stated = "" if bound is None else f"{relation or '='}{bound / 100:.6f}"
    return arguments | {"claim": f"{measure}@{when}{stated}"}


def _first_shares(text: str, count: int) -> list[float]:
    try:
        shares = [float(word) / 100 for word in words_of(text.replace("%", " "))]
    except ValueError:
        shares = []
    if len(shares) != count or min(shares) < 0 or not abs(sum(shares) - 1) <= 0.0105:
        raise InputError(
            f"“First shares” must be {count} percentages that add up to 100, one for each strategy, "
            f"not {quoted(text)}."
        )
    return shares


def _read(name: str, text: str) -> Any:
    option, is_percentage = _OPTIONS[name], name in ("smallest", "bound")
    try:
        value = option.kind(text.removesuffix("%") if is_percentage else text)
        if name == "matrix":
            return checked(matrix=text).matrix
    except ValueError:
        wanted = {int: "a whole number", float: "a number"}.get(
            option.kind, "four numbers, such as 3, 0, 5, 1"
        )
        raise InputError(f"“{option.label}” must be {wanted}, not {quoted(text)}.") from None
    if name == "smallest":
        if not 0 < value <= 100:
            raise InputError(f"“{option.label}” must be above 0 and up to 100, not {quoted(text)}.")
        return value / 100
    return whole(f"“{option.label}”", value, 0, option.most) if option.kind is int else value
