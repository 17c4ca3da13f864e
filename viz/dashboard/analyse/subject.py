"""The run as the analyses take it: the settings in force, and where an exact analysis departs from them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from memetics.analysis.exact.payoffs import FASPEEL, MATRIX, numbers_of
from memetics.analysis.runs.wording import in_quotes
from memetics.core.phrases import joined
from memetics.games.interface import Game
from memetics.games.invented_names import rules_named_in
from memetics.games.variants import house_rules_of, own_rules_of, variant_of
from memetics.parameters.schema import Parameters
from memetics.parameters.values import as_text
from memetics.records.record import Record
from memetics.records.wording import TOWARDS, society_phrase
from memetics.runs.without_memes import possible_memes
from memetics.viz.dashboard.analyse.menu import Offer

MOST_AGENTS = 10_000
_MOST_INVENTIVE = 20  # strategies with invented memes, in a menu

_WITH_EVERY_STRATEGY = ("replies", "exploit", "immunomemes")
_TAKING_STRATEGIES = ("strategies", "strategy", "invader", "hosts", "a", "b")


class Subject(NamedTuple):
    """The run on Watch, at the step that it shows."""

    plan: Parameters
    step: int
    sizes: tuple[int, int]
    names: tuple[str, ...]
    record: Record | None = None  # once it has been made

    @property
    def in_force(self) -> Parameters:
        return self.plan.at(self.step)

    @property
    def societies(self) -> list[int]:
        """Those that have any agents."""
        return [society for society, size in enumerate(self.sizes) if size]

    def settings(self, offer: Offer) -> dict[str, Any]:
        """The run's own values of the settings that an exact analysis takes."""
        run = self.in_force
        values: dict[str, Any] = {"agents": min(sum(self.sizes), MOST_AGENTS), "selection": run.selection}
        if offer.game_in(run) is MATRIX:
            values["matrix"] = run.matrix
        else:
            values |= {"rivalry": run.for_society("rivalry_kin", self.societies[0]), "slip": run.slip}
        return {name: value for name, value in values.items() if name in offer.arguments}

    def variant(self, offer: Offer) -> dict[str, Any]:
        """The run's own memes and house rules, as an exact analysis takes them."""
        game = offer.game_in(self.plan)
        return {} if offer.is_about_run else {"memes": own_rules_of(game), **house_rules_of(game)}

    def strategies(self, game: Game) -> list[str]:
        """Those that can arise in the run, or all if that leaves nothing to compare."""
        memes = possible_memes(self.plan)
        every = range(len(game.strategies))
        possible = [n for n in every if all(meme.name in memes for meme in game.memes_of(n))]
        return list(map(game.write, possible if len(possible) > 1 else every))

    def inventive(self, game: Game) -> list[str]:
        """The commonest strategies with an invented meme, among those held at the end of the record."""
        if not self.record:
            return []
        games = self.record.parameters.games
        number = [each.name for each in games].index(game.name)
        held = Counter(self.record.snapshots[-1].memes[:, number, : len(self.societies)].reshape(-1).tolist())
        invented = [
            strategy for strategy, _ in held.most_common() if strategy >= len(games[number].strategies)
        ]
        return list(map(games[number].write, invented[:_MOST_INVENTIVE]))

    def invented_in(self, offer: Offer, arguments: Mapping[str, Any]) -> dict[str, str]:
        """The rule of each invented meme in the strategies that an exact analysis is given."""
        game = next(each for each in self.plan.games if each.listed is offer.game_in(self.plan))
        return rules_named_in(game, [arguments.get(name) for name in _TAKING_STRATEGIES])


def standing(offer: Offer, subject: Subject, arguments: Mapping[str, Any]) -> list[str]:
    """What an answer has to do with the run, in sentences. One about the whole run needs none."""
    run, game = subject.in_force, offer.game_in(subject.plan)
    only = [f"This is about {game.title} alone."] * bool(offer.games and len(run.games) > 1)
    if offer.is_about_run:
        return only
    own = subject.settings(offer) | ({"agents": sum(subject.sizes)} if "agents" in arguments else {})
    kept = [f"{name} {_written(value)}" for name, value in own.items() if arguments[name] == value]
    when = f", as at step {subject.step:,}" * any(event.set for event in subject.plan.events)
    variant = ["own memes"] * bool(game.own_memes) + ["house rules"] * bool(
        game.house and game.house.in_words
    )
    taken = joined(["rounds of Faspeel" if game.borrows else "game", *variant, *kept]).replace(
        "matrix ", "payoffs "
    )
    changed = [
        f"It is not about the run's {name} of {_written(value)}, but about {_written(arguments[name])}."
        for name, value in own.items()
        if arguments[name] != value
    ]
    return [
        f"This takes the run's {taken}{when}, and leaves out its graph.",
        *only,
        *changed,
        *_other_rivalries(subject) * ("rivalry" in own),
        *_other_rules(offer, run),
        *_other_memes(offer, subject, arguments),
        *_invented_memes(offer, subject, arguments),
    ]


def _written(value: Any) -> str:
    return ", ".join(map(as_text, value)) if isinstance(value, tuple) else as_text(value)


def _other_rivalries(subject: Subject) -> list[str]:
    run, societies = subject.in_force, subject.societies
    rivalries = {
        (society, audience): run.for_society(f"rivalry_{audience}", society)
        for society in societies
        for audience in list(TOWARDS)[: len(societies)]
    }
    if len(set(rivalries.values())) == 1:
        return []
    each = [
        joined([f"{as_text(rivalries[society, audience])} {words}" for audience, words in TOWARDS.items()])
        for society in societies
    ]
    first, second = map(society_phrase, subject.names)
    told = each[0] if each[0] == each[1] else f"{each[0]} for {first}, and {each[1]} for {second}"
    return [f"It has one rivalry for everyone, while the run has {told}."]


def _other_rules(offer: Offer, run: Parameters) -> Iterator[str]:
    game = offer.game_in(run)
    if game is not MATRIX and run.slip and "slip" not in offer.arguments:
        yield f"It has no slips, while the run's slip is {as_text(run.slip)}."
    if game.side_size:
        yield "It knows single rounds, as kin play them, and nothing of boards or solidarity."
    if game is MATRIX and run.self_play:
        yield "It has no self-play, which the run has."
    if "selection" in offer.arguments and run.rule != "fermi":
        yield f"Its agents imitate by the rule “fermi”, and the run's by “{run.rule}”."
    if "selection" in offer.arguments and run.tally != "mean":
        yield "It averages an agent's games, while the run adds them up."


def _other_memes(offer: Offer, subject: Subject, arguments: Mapping[str, Any]) -> Iterator[str]:
    listed = game = offer.game_in(subject.plan)
    if invented := subject.invented_in(offer, arguments):
        game = variant_of(FASPEEL, own_rules_of(listed) | invented, **house_rules_of(listed))
    given = [arguments[name] for name in _TAKING_STRATEGIES if name in arguments]
    numbers = (
        range(len(game.strategies))
        if offer.name in _WITH_EVERY_STRATEGY or not given
        else [number for each in given for number in numbers_of(each, game)]
    )
    used = {meme.name for number in numbers for meme in game.memes_of(number)} - possible_memes(subject.plan)
    if absent := [meme for meme in listed.places if meme in used]:
        yield f"It includes {in_quotes(absent)}, which cannot arise in the run."


def _invented_memes(offer: Offer, subject: Subject, arguments: Mapping[str, Any]) -> Iterator[str]:
    if named := subject.invented_in(offer, arguments):
        yield f"It leaves out all invented memes but {in_quotes(named)}."
    elif any(game.invents for game in subject.plan.games):
        yield "It leaves out invented memes. To bring one in, give a strategy that holds it."
