"""The analyses that the Analyse page offers, and how a form's text becomes their arguments."""

from collections.abc import Mapping
from inspect import Parameter, signature
from typing import Any, NamedTuple

from memetics import analyse
from memetics.analysis.exact.payoffs import USUAL
from memetics.analysis.runs.sources import measure_without_gloss
from memetics.core.errors import InputError, quoted
from memetics.core.inputs import HIGHEST_SEED, whole
from memetics.records.queries import headlines
from memetics.records.record import Record
from memetics.runs.resolve import token_of
from memetics.viz.dashboard.kit import Field
from memetics.viz.dashboard.parts import parameter_help

_HONEST, _BLUFFER, _WARY = "share/honest/believe", "edge/bluff/believe", "guard/honest/once"
_THREE = {"strategies": f"{_HONEST}, {_BLUFFER}, {_WARY}"}
_NOT_ASKED = ("run", "progress", "allow_large")


class Offer(NamedTuple):
    """A function of `memetics.analyse`, as the menu shows it."""

    name: str
    title: str
    about: str
    example: Mapping[str, str] = {}  # what its form holds at first

    @property
    def arguments(self) -> Mapping[str, Parameter]:
        return signature(getattr(analyse, self.name)).parameters

    @property
    def is_about_run(self) -> bool:
        return "run" in self.arguments


OFFERS = {
    offer.name: offer
    for offer in (
        Offer("story", "What happened?", "The run's rises and falls, and which memes spread meanwhile."),
        Offer(
            "why",
            "Why?",
            "Repeats the run with each meme taken away, to find which ones its rises and falls need. "
            "That takes up to a few minutes.",
        ),
        Offer(
            "robust",
            "Does it hold?",
            "Repeats the run with other rules of imitation, other graphs and other sizes, to see where a "
            "result survives. That takes up to a few minutes.",
            {"when": "low"},
        ),
        Offer("outbreak", "An outbreak", "Who caught a meme from whom, and when it crossed the border."),
        Offer("muller", "Lineages", "A Muller plot: each lineage of strategies inside the one it came from."),
        Offer(
            "well_mixed",
            "The graph's effect",
            "The run beside what would happen if everyone met everyone.",
            {"replicates": "2"},
        ),
        Offer(
            "notation_at", "A step's rounds", "A state diagram of the rounds that were played in one step."
        ),
        Offer(
            "knockout",
            "Without a meme",
            "What changes when the run is repeated with a meme out of the pool.",
            {"replicates": "4"},
        ),
        Offer("table", "Payoff table", "What each strategy earns against each, exactly."),
        Offer(
            "replies",
            "Best replies",
            "What does best against a strategy, and what can invade it.",
            {"strategy": _HONEST},
        ),
        Offer(
            "exploit",
            "Exploitability",
            "The most that any player at all can earn against a strategy.",
            _THREE,
        ),
        Offer("immunomemes", "Immunomemes", "Which memes keep an invader out."),
        Offer("alike", "Lookalikes", "Which strategies behave alike."),
        Offer(
            "equilibria", "Equilibria", "The mixes of strategies in which nobody gains by changing.", _THREE
        ),
        Offer("flow", "Replicator flow", "Where a mix of strategies drifts. Three make a triangle.", _THREE),
        Offer("fixation", "Fixation", "The chance that one mutant takes over a society.", _THREE),
        Offer("shares", "Long-run shares", "How much of the time each strategy rules, if mutation is rare."),
        Offer(
            "notation",
            "A pair's rounds",
            "A state diagram for two strategies, and a round line by line.",
            {"a": _HONEST, "b": _BLUFFER},
        ),
    )
}

QUESTIONS = ("story", "why", "robust")  # the page leads with these


class _Option(NamedTuple):
    label: str
    help: str = ""  # if it is not that of the parameter with its name
    kind: type = str
    blank: str = ""  # what leaving it empty means
    choices: tuple[str, ...] | Mapping[str, str] = ()  # perhaps with a label for each
    most: int = HIGHEST_SEED  # of a whole number


_STRATEGY = f"One meme for each locus, with slashes between, such as {_BLUFFER}."
_WHENS = {"low": "at its lowest", "peak": "at its peak", "late": "at the end", "mean": "over the whole run"}
_RELATIONS = {"": "stays near", "<": "stays below", ">": "stays above"}
_CLAIM_PARTS = ("measure", "when", "relation", "bound")
_OPTIONS = {
    "strategies": _Option("Strategies", f"{_STRATEGY} Put commas between strategies.", blank="all of them"),
    "strategy": _Option("Strategy", _STRATEGY),
    "a": _Option("Penny's strategy", _STRATEGY),
    "b": _Option("Nickel's strategy", _STRATEGY),
    "invader": _Option("Invader", "A strategy, or “any” for the strongest against each host."),
    "hosts": _Option("Hosts", "The strategies that are invaded.", blank="all with the invader's code"),
    "rivalry": _Option("Rivalry", kind=float, blank=str(USUAL["rivalry_kin"])),
    "slip": _Option("Slip", kind=float),
    "matrix": _Option("Matrix game", "Four payoffs, R, S, T and P, for a matrix game instead.", blank="none"),
    "agents": _Option("Agents", kind=int, most=10_000),
    "selection": _Option("Selection", kind=float),
    "mutants": _Option(
        "Mutants", "Any other strategy, or only those one meme away.", choices=("any", "meme")
    ),
    "start": _Option("First shares", "A number for each strategy, with commas between.", blank="equal"),
    "time": _Option("Time", "How long to follow the flow.", float, "the usual"),
    "rounds": _Option("Rounds", "How many rounds to measure.", int, most=20_000),
    "seed": _Option("Seed", "The seed of those rounds.", int),
    "meme": _Option("Meme", "A meme, or several with slashes between.", blank="the most telling"),
    "memes": _Option("Memes", "Each is taken out in turn. Put commas between them.", blank="all that arise"),
    "claim": _Option("Measure", "What to compare, such as cooperation@late.", blank="deception@mean"),
    "audience": _Option("Towards", "Each agent has one strategy for each.", choices=("kin", "stranger")),
    "number": _Option("Outbreak", "Which outbreak, by size: 1 is the largest.", int),
    "game": _Option("Game", "Which game, in a run that plays two.", blank="the first"),
    "smallest": _Option("Smallest share", "The share that a lineage must reach to be drawn.", float),
    "replicates": _Option("Replicates", "How many seeds to repeat each run on.", int, most=50),
    "measure": _Option("Measure", "What is asked about.", blank="the run's main one"),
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
    "among": _Option(
        "Ties", "All, those in one society, or those across.", choices=("all", "a", "b", "across")
    ),
}


def fields_of(offer: Offer, values: Mapping[str, str], record: Record | None = None) -> list[Field]:
    """A control for each argument that a visitor can give."""
    fields = []
    for name, default in _asked(offer).items():
        option = _option(name)
        usual = option.blank if default in (None, Parameter.empty) else str(default)
        choices = _measures(record) if name == "measure" and record else option.choices
        labels = choices if isinstance(choices, Mapping) else {choice: choice for choice in choices}
        first = usual if usual in labels else next(iter(labels), "")
        fields.append(
            Field(
                name,
                option.label,
                "choice" if labels else "text",
                values.get(name, first),
                option.help or parameter_help(name),
                tuple(labels.items()),
                usual,
            )
        )
    return fields


def arguments_for(offer: Offer, values: Mapping[str, str], record: Record | None = None) -> dict[str, Any]:
    """What was typed, as the function's keywords. An empty field leaves the function's own default."""
    arguments = {}
    for name, default in _asked(offer).items():
        if text := values.get(name, "").strip():
            arguments[name] = _read(_option(name), text)
        elif default is Parameter.empty:
            raise InputError(f"{_option(name).label} is empty. {_option(name).help}")
    if record and "measure" in arguments and arguments["measure"] not in _measures(record):
        del arguments["measure"]  # it was chosen for a run of another game
    return _with_claim(arguments, record) if offer.name == "robust" and record else arguments


def _asked(offer: Offer) -> dict[str, Any]:
    """Each control and its default. The claim of `robust` is put together from menus."""
    asked = {name: each.default for name, each in offer.arguments.items() if name not in _NOT_ASKED}
    if offer.name == "robust":
        return dict.fromkeys(_CLAIM_PARTS) | {name: asked[name] for name in ("versus", "most_runs")}
    return asked


def _measures(record: Record) -> dict[str, str]:
    shown = (column for game in record.parameters.games for column in headlines(record, game))
    return {column.name: measure_without_gloss(record, column) for column in shown}


def _with_claim(arguments: dict[str, Any], record: Record) -> dict[str, Any]:
    measure, when, relation, bound = (arguments.pop(name, None) for name in _CLAIM_PARTS)
    if relation and bound is None:
        raise InputError(f"Give the level under “Per cent” that it {_RELATIONS.get(relation, 'keeps')}.")
    if "versus" in arguments and not token_of(arguments["versus"]):
        raise InputError("“Compared with” takes a run's token or its link.")
    stated = "" if bound is None else f"{relation or '='}{bound / 100:.6f}"
    measure = measure or next(iter(_measures(record)), "payoff")
    return arguments | {"claim": f"{measure}@{when or 'late'}{stated}"}


def _option(name: str) -> _Option:
    return _OPTIONS.get(name) or _Option(name.replace("_", " ").capitalize())


def _read(option: _Option, text: str) -> Any:
    try:
        value = option.kind(text)
    except ValueError:
        wanted = "a whole number" if option.kind is int else "a number, such as 0.5"
        raise InputError(f"{option.label} must be {wanted}, not {quoted(text)}.") from None
    return whole(option.label, value, 0, option.most) if option.kind is int else value
