"""`Parameters`: a whole, checked set of values for one run."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterator, Mapping
from typing import Any, Self

from pydantic import PrivateAttr, ValidationError

from memetics.core.errors import InputError, called, quoted, unknown
from memetics.core.inputs import seed_or_drawn
from memetics.games.interface import Game
from memetics.games.language.conditions import USUAL, write_conditions
from memetics.games.variants import meme_notices
from memetics.graphs.families import check_family, society_sizes, usual_degree
from memetics.parameters.catalogue import catalogue
from memetics.parameters.events import MOST_EVENTS, Event, write_events
from memetics.parameters.fields import MOST_STEPS, SHORTHANDS, Fields
from memetics.parameters.pool import pool_names, respelt_pool
from memetics.parameters.scope import empty_society, has_inventions, why_ignored
from memetics.parameters.signatures import lists_parameters
from memetics.parameters.sources import HOW_TO_READ, is_family, is_loaded, load_source, reference_to
from memetics.parameters.starts import Mixes, check_one_audience, read_mixes, write_mixes
from memetics.parameters.values import explained, tidy_keys
from memetics.parameters.versions import DEFAULTS, DYNAMICS

SOCIETIES = ("a", "b")
_LONGEST_CODE_NAME = 60
_MOST_CODE_NAMES = 6


class Parameters(Fields):
    """The values of one run. Any may be given as text. A fault raises InputError."""

    _given: frozenset[str] = PrivateAttr(frozenset())
    _code: str | None = PrivateAttr(None)

    @lists_parameters
    def __init__(self, /, **values: Any) -> None:
        values = tidy_keys(values)
        if callable(values.get("rule")):
            raise InputError("A function is no parameter. Give it as rule= to SocietyModel, run or sweep.")
        try:
            super().__init__(**_expanded(values))
        except ValidationError as error:
            raise explained(error, str(error.errors()[0]["loc"][0])) from None
        self._given = frozenset(name for name, value in values.items() if value is not None)
        # A run in which invention begins later has the same games from its start.
        self.__dict__["conditions"] = self.conditions or (USUAL if has_inventions(self) else None)
        self.__dict__.update(self._respelt())
        self._check_luck()
        if is_family(self.graph):
            degree = self.degree or usual_degree(self.graph)
            check_family(self.graph, self.agents, self.split, degree, self.mixing)
        self.__dict__["events"] = tuple(self._checked(event) for event in self.events)

    def _check_luck(self) -> None:
        games = [] if self.luck else [game for game in self.games if "luck" in game.parameters]
        if any(game.invents for game in games):
            raise InputError(
                f"With {called('luck')} off, every pair of strategies is worked out beforehand, and with "
                f"{called('invention')} there are too many. Use one or the other.",
                parameter="luck",
            )
        if remembering := [meme for game in games for meme in game.remembering]:
            raise InputError(
                f"The meme {quoted(remembering[0].name)} remembers who misled whom. With {called('luck')} "
                "off no rounds are played, so there is nothing to remember. Turn it on, or drop the meme.",
                parameter="luck",
            )

    @property
    def own_code(self) -> bool:
        """Whether the run rests on a game or other code of the user's own, so that no token can repeat it."""
        return isinstance(self.game, Game) or self._code is not None

    @property
    def code(self) -> str | None:
        """The name of the user's own model, agents or rule, if the run rests on any."""
        return self._code

    def with_code(self, name: str | None) -> Self:
        """A copy for a run that rests on such code. Names are only shown, and never looked up."""
        result = self._with()
        names = dict.fromkeys(filter(None, re.sub(r"[^\w.,]", "", name or "").split(",")))
        result._code = name and (
            ",".join(part[:_LONGEST_CODE_NAME] for part in [*names][:_MOST_CODE_NAMES]) or "code"
        )
        return result

    def for_society(self, name: str, society: int) -> Any:
        """A society's own value of a parameter if it has one, and else the value for both."""
        own = getattr(self, f"{name}_{SOCIETIES[society]}")
        return getattr(self, name) if own is None else own

    def mixes(self, society: int | None = None) -> Mixes:
        """The starting mix of each game, for one society or for both."""
        mixes = {number: read_mixes(game.start, (game,))[0] for number, game in enumerate(self.games)}
        for text in (self.start, None if society is None else self.for_society("start", society)):
            mixes |= read_mixes(text, self.games) if text else {}
        return mixes

    def changed(self, /, **updates: Any) -> "Parameters":
        """A copy with some values replaced. A new value for both societies replaces each one's own."""
        updates = tidy_keys(updates)
        result = Parameters(**overlay({name: getattr(self, name) for name in self.model_fields_set}, updates))
        result._given = (self._given - _replaced_by(updates)) | {
            name for name, value in updates.items() if value is not None
        }
        result._code = self._code
        return result

    def with_event(self, event: Event) -> Self:
        """A copy with one more event, which comes after the others of its step."""
        if len(self.events) >= MOST_EVENTS:
            raise InputError(
                f"A run can have at most {MOST_EVENTS:,} events, and each agent set by hand is one. "
                "Change many at once, as in intervene(plant=STRATEGY, agents=[1, 2, 3])."
            )
        longer = self._with(steps=max(self.steps, min(event.step, MOST_STEPS)))
        if not self.conditions and has_inventions(self._with(events=(event,))):
            longer = longer._with(conditions=USUAL)
            longer._check_luck()
        at = bisect_right(self.events, event.step, key=lambda other: other.step)
        return longer._with(events=(*self.events[:at], longer._checked(event), *self.events[at:]))

    def without_events_by_hand(self, step: int) -> Self:
        """A copy without the changes to listed agents up to this step."""
        return self._with(events=tuple(each for each in self.events if each.step > step or not each.agents))

    def until(self, step: int) -> Self:
        """The same run, ended at this step."""
        return self._with(steps=step, events=tuple(event for event in self.events if event.step <= step))

    def at(self, step: int) -> "Parameters":
        """The values in force at a step, once its events have happened. They list no events."""
        return [phase for start, phase in self.phases() if start <= step][-1]

    def phases(self) -> Iterator[tuple[int, "Parameters"]]:
        """The first values (as step -1), then the step of each `set` event and the values that it leaves."""
        phase = self._without_events()
        yield -1, phase
        for event in self.events:
            if event.set:
                phase = phase.changed(**event.set)
                yield event.step, phase

    def loaded(self) -> Self:
        """A copy that can be run: a missing seed is drawn, and a graph file or networkx graph is read."""
        graph = load_source(self.graph, *(getattr(self, name) for name in HOW_TO_READ))
        result = self._with(seed=seed_or_drawn(self.seed), graph=graph)
        if graph is not self.graph:
            result._given -= {"nodes"}
        return result._with(events=tuple(_numbered(event, graph) for event in self.events))

    def ignored(self) -> dict[str, str]:
        """Each parameter that has no effect at any step, and what rules it out."""
        phases = [phase for _, phase in self.phases()]
        return {
            name: why
            for name in Fields.model_fields
            for first, *later in [[self] if name == "conditions" else phases]  # a plant may need them
            if (why := why_ignored(first, name)) and all(why_ignored(phase, name) for phase in later)
        }

    def notices(self) -> list[str]:
        """A sentence for each value that was given and is ignored."""
        ignored = self.ignored()
        given = self._given | {name for event in self.events for name in event.set}
        parts = {name: entry.sets or (name,) for name, entry in catalogue().items() if name in given}
        return [notice for game in self.games for notice in meme_notices(game)] + [
            f"{called(name)} does not apply with {ignored[names[0]]}, and is ignored."
            for name, names in parts.items()
            if all(part in ignored for part in names)
        ]

    def effective(self) -> Self:
        """A copy with whatever is ignored taken out, also from the events."""
        return self._without(self.ignored())

    def _without(self, ignored: Collection[str]) -> Self:
        events = []
        for event in self.events:
            kept = {name: value for name, value in event.set.items() if name not in ignored}
            if kept or not event.set:
                events.append(event.model_copy(update={"set": kept}) if event.set else event)
        result = self._with(events=tuple(events), **{name: DEFAULTS[DYNAMICS][name] for name in ignored})
        result._given = frozenset()
        return result

    def differences(self, version: int = DYNAMICS) -> dict[str, Any]:
        """The values that apply and are not a dynamics version's defaults. A user's graph is its digest."""
        ignored, defaults = self.ignored(), DEFAULTS[version]
        return {
            name: value
            for name, value in self._without(ignored)._portable().items()
            if name not in ignored and value != defaults.get(name)
        }

    def stated(self) -> dict[str, Any]:
        """Every value that applies, as plain data, with the usual start, pool and degree written out."""
        ignored = self.ignored()
        values = self._without(ignored)._portable()
        values["start"] = write_mixes(self.mixes(), self.games)
        values["pool"] = ",".join(pool_names(self.pool, self.games))
        if self.conditions and any(game.invents for game in self.games):
            values["conditions"] = write_conditions(self.games, in_full=True)
        values["events"] = [event.as_table() for event in values["events"]]
        if is_family(self.graph):
            values["degree"] = self.degree or usual_degree(self.graph)
        return {
            name: list(value) if isinstance(value, tuple) else value
            for name, value in values.items()
            if name not in ignored and value is not None
        }

    def __repr__(self) -> str:
        """Only what is not the default, with events as they are typed and long text cut short."""
        values = {**self.__dict__, "events": write_events(self.events) or (), **self._unusual_conditions()}
        shown = (
            f"{name}={quoted(value) if isinstance(value, str) else repr(value)}"
            for name, value in values.items()
            if value != DEFAULTS[DYNAMICS][name]
        )
        return f"Parameters({', '.join(shown)})"

    __str__ = __repr__

    def __setstate__(self, state: dict[str, Any]) -> None:
        """An earlier release's pickle lacks the later attributes. They take the values that change no run."""
        usual = {name: private.get_default() for name, private in self.__private_attributes__.items()}
        earlier = {"__dict__": DEFAULTS[1], "__pydantic_private__": usual}
        super().__setstate__(state | {key: values | state[key] for key, values in earlier.items()})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Parameters) and (self.__dict__, self._code) == (other.__dict__, other._code)

    def __hash__(self) -> int:
        return hash((self.seed, self.steps))

    def _with(self, **values: Any) -> Self:
        """A copy with values that are known to be good."""
        return self.model_copy(update=values)

    def _without_events(self) -> Self:
        """A copy that keeps its games, whatever is then changed."""
        return self._with(events=(), conditions=self.conditions)

    def _portable(self) -> dict[str, Any]:
        game = f"own:{self.game.name}" if isinstance(self.game, Game) else self.game
        code = {"code": f"own:{self._code}"} if self._code else {}
        return {
            **self.__dict__,
            "game": game,
            "graph": reference_to(self.graph),
            **code,
        } | self._unusual_conditions()

    def _unusual_conditions(self) -> dict[str, str | None]:
        return {"conditions": None if self.conditions == USUAL else self.conditions}

    def _respelt(self) -> dict[str, Any]:
        """Values that can be spelt in several ways, in their one spelling. The usual value is None."""
        games = self.games
        values: dict[str, Any] = {}
        for name in ("start", "start_a", "start_b", "pool"):
            if (text := getattr(self, name)) is not None:
                try:
                    values[name] = respelt_pool(text, games) if name == "pool" else self._respelt_mixes(text)
                except InputError as error:
                    raise InputError(f"{called(name)}: {error}", parameter=name) from None
        if any(game.invents for game in games):
            values["conditions"] = write_conditions(games)
        if "start" in values:
            values["start"] = _without_usual(values["start"], self._with(start=None).mixes(), games)
        if is_family(self.graph) and self.degree == usual_degree(self.graph):
            values["degree"] = None
        return values

    def _respelt_mixes(self, text: str) -> str:
        games = self.games
        if self.audiences == "one":
            check_one_audience(text, games)
        return write_mixes(read_mixes(text, games), games)

    def _checked(self, event: Event) -> Event:
        """An event in its one spelling, if it is possible in this run."""
        event = _numbered(event, self.graph)
        try:
            if event.step > self.steps:
                raise InputError(
                    f"The run ends at step {self.steps}. Raise {called('steps')}, or move the event."
                )
            if event.set:
                return event.model_copy(update={"set": self._checked_changes(event.set)})
            if is_family(self.graph):
                check_targets(event, society_sizes(self.agents, self.split))
            if event.where == "border" and empty_society(self):
                raise InputError("One society has no border.")
            if event.plant is None:
                return event
            if any(len(mix) > 1 for mix in read_mixes(event.plant, self.games).values()):
                raise InputError("A plant takes one strategy, not a mix. Use an event for each.")
            return event.model_copy(update={"plant": self._respelt_mixes(event.plant)})
        except InputError as error:
            raise InputError(f"The event at step {event.step}: {error}", parameter="events") from None

    def _checked_changes(self, changes: Mapping[str, Any]) -> dict[str, Any]:
        changes = _expanded(tidy_keys(changes))
        for name in changes:
            if not catalogue()[name].changeable:
                raise InputError(f"{called(name)} cannot change in mid-run.")
        after = self._without_events().changed(**changes)
        return {name: getattr(after, name) for name in Fields.model_fields if name in changes}


def check_targets(event: Event, sizes: tuple[int, int]) -> None:
    """Refuse an event that asks for agents who do not exist."""
    available = sum(sizes) if event.society is None else sizes[SOCIETIES.index(event.society)]
    if event.count is not None and event.count > available:
        place = "there are" if event.society is None else f"society {event.society} has"
        raise InputError(f"It plants in {event.count:,} agents, and {place} only {available:,}.")
    if event.agents and max(event.agents) >= available:
        raise InputError(f"There is no agent {max(event.agents)}. They are numbered 0 to {available - 1}.")


def overlay(values: Mapping[str, Any], updates: Mapping[str, Any]) -> dict[str, Any]:
    """`values` with `updates` laid over them, and every shorthand written out."""
    replaced = _replaced_by(updates)
    return {name: value for name, value in _expanded(values).items() if name not in replaced} | _expanded(
        updates
    )


def _replaced_by(updates: Mapping[str, Any]) -> set[str]:
    names = {part for name in updates for part in (SHORTHANDS[name][0] if name in SHORTHANDS else (name,))}
    return names | {f"{name}_{society}" for name in names for society in SOCIETIES}


def _expanded(values: Mapping[str, Any]) -> dict[str, Any]:
    """Values with each shorthand written out. A parameter given by its own name wins over a shorthand."""
    expanded: dict[str, Any] = {}
    for name, value in values.items():
        if name not in catalogue():
            raise unknown("parameter", name, catalogue())
        is_blank = (
            not value.strip() if isinstance(value, str) else isinstance(value, list | tuple) and not value
        )
        if is_blank and catalogue()[name].default is None:
            value = None
        if name not in SHORTHANDS:
            expanded[name] = value
        elif value is not None:
            parts = SHORTHANDS[name][0]
            try:
                Fields(**{parts[0]: value})
            except ValidationError as error:
                raise explained(error, name) from None
            expanded |= {part: value for part in parts if values.get(part) is None}
    return expanded


def _without_usual(start: str, usual: Mixes, games: tuple[Game, ...]) -> str | None:
    """A start without the games that begin as usual, unless a bare `random` would then reach them."""
    unusual = {game: mix for game, mix in read_mixes(start, games).items() if mix != usual[game]}
    if not unusual:
        return None
    shorter = write_mixes(unusual, games)
    return shorter if read_mixes(shorter, games) == unusual else start


def _numbered(event: Event, graph: Any) -> Event:
    """An event with numbers for names, since a user's graph is cited by a digest that leaves names out.

    A name that no agent has, or that several have, stays for the run to refuse.
    """
    if not event.named or not is_loaded(graph) or not graph.names:
        return event
    found = [graph.agents_named(name) for name in event.named]
    if any(len(agents) != 1 for agents in found):
        return event
    agents = (*event.agents, *(agent for (agent,) in found))
    return event.model_copy(update={"agents": agents, "named": ()})
