"""A run as data, and its edits: a meme added, planted or taken out.

A meme is defined for the whole of a run. To leave the past as it was, a new one is kept out of every pool so
far, and an event lets it in.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

import numpy as np

from memetics.core.errors import InputError, called, quoted
from memetics.engines.held_now import commonest
from memetics.engines.simulation import Simulation
from memetics.games.interface import Game
from memetics.games.language.definitions import Definition, read_definitions, write_definitions
from memetics.parameters.events import Event
from memetics.parameters.pool import pool_names, respelt_pool
from memetics.parameters.schema import Parameters
from memetics.parameters.starts import memes_named, read_mixes
from memetics.parameters.values import as_text

_FROM_THE_START = -1


@dataclass(frozen=True)
class Opening:
    """What someone has made of a run, and the step in view. The dashboard keeps it in its address."""

    parameters: Parameters  # without the interventions
    step: int = 0
    digest: str | None = None  # that the run should have at that step
    interventions: tuple[Event, ...] = ()
    pin: Parameters | None = None
    notices: tuple[str, ...] = ()

    @property
    def plan(self) -> Parameters:
        """The parameters with the interventions."""
        return reduce(Parameters.with_event, self.interventions, self.parameters)

    @property
    def events(self) -> list[Event]:
        """The very events of the parameters and the interventions, in the order of the plan's."""
        return sorted((*self.parameters.events, *self.interventions), key=lambda event: event.step)


def with_meme(run: Opening, meme: Definition) -> Opening:
    """The same run with a meme defined, which nobody holds and no pool has."""
    known = read_definitions(run.parameters.memes)
    if meme in known:
        return run
    return _repooled(run, write_definitions([*known, meme]), lambda step, pool: pool)


def with_plant(run: Opening, name: str, **plant: Any) -> Opening:
    """A meme of the run joins the pool at the step in view, unless it is there already, and is planted."""
    games, events = run.parameters.games, [Event(step=run.step, **plant)]
    if name not in (pool := pool_of(run.plan.at(run.step))):
        run = _let_in(run, name, run.step)
        events.insert(0, Event(step=run.step, set={"pool": respelt_pool(",".join([*pool, name]), games)}))
    return replace(run, interventions=(*run.interventions, *events))


def in_from_the_start(run: Opening, name: str) -> Opening:
    """The run at step 0, with a meme in every pool."""
    return replace(_without_idle_events(_let_in(run, name, _FROM_THE_START), run), step=0)


def without_meme(run: Opening, name: str) -> Opening:
    """The run without a meme and its plants, back where the meme first had a hand in it."""
    start, games = run.parameters, run.plan.games
    for parameter in ("start", "start_a", "start_b"):
        if name in _memes_in(getattr(start, parameter), start.games):
            raise InputError(
                f"The run starts with {quoted(name)}. Change {called(parameter)} under Set up first."
            )

    def others(events: Iterable[Event]) -> tuple[Event, ...]:
        return tuple(event for event in events if name not in _memes_in(event.plant, games))

    steps = [run.step, *(event.step for event in run.plan.events if not others([event]))]
    steps += [max(step, 0) for step, phase in run.plan.phases() if name in pool_of(phase)]
    run = Opening(start.changed(events=others(start.events)), min(steps), None, others(run.interventions))
    memes = write_definitions(each for each in read_definitions(start.memes) if each.name != name)
    return _without_idle_events(_repooled(run, memes, lambda step, pool: _less(pool, name)), run)


def without_arrival(run: Opening, event: Event) -> Opening | None:
    """The run without the event that let a meme in and the plant that came with it, if this is either."""
    events = run.events
    for name, join, plant in zip(memes_let_in(run.plan), events, events[1:], strict=False):
        is_arrival = name and join.step == plant.step and name in _memes_in(plant.plant, run.plan.games)
        if is_arrival and (event is join or event is plant) and any(join is own for own in run.interventions):
            break
    else:
        return None
    rest = tuple(each for each in run.interventions if each is not join and each is not plant)
    return _repooled(
        Opening(run.parameters, min(run.step, join.step), None, rest),
        run.parameters.memes,
        lambda step, pool: _less(pool, name) if step >= join.step else pool,
    )


def memes_let_in(plan: Parameters) -> list[str]:
    """For each event, the user's meme that it lets into the pool if that is all it does, and else ""."""
    own = {meme.name for game in plan.games for meme in game.own_memes}
    if not own:
        return [""] * len(plan.events)
    names = []
    for event, before, after in _pools_around(plan):
        new = set(after) - set(before)
        is_joining = len(event.set) == len(new) == len(after) - len(before) == 1 and new <= own
        names.append(new.pop() if is_joining else "")
    return names


def pool_of(parameters: Parameters) -> list[str]:
    """The names of all the memes in the pool."""
    return pool_names(parameters.pool, parameters.games)


def host_for(simulation: Simulation, game: Game, name: str) -> str:
    """The commonest strategies now held, with a meme put in. `game` is the run's with that meme."""
    number = [each.name for each in simulation.games].index(game.name)
    has_strangers = all(simulation.graph.sizes)
    locus, strategies = locus_of(game, name), []
    for held in simulation.strategies[:, number, : 1 + has_strangers].T:
        memes = [meme.name for meme in simulation.games[number].memes_of(commonest(held)[0])]
        strategies.append(game.write(game.read("/".join([*memes[:locus], name, *memes[locus + 1 :]]))))
    return "+".join(dict.fromkeys(strategies))


def locus_of(game: Game, name: str) -> int:
    """The number of a listed or invented meme's locus."""
    place = game.place_of(name)
    assert place
    return place[0]


def first_difference(old: Simulation, new: Simulation) -> int | None:
    """The first step before the present one at which two runs of the same games have other measures."""
    step = min(old.step, new.step)
    before, after = (each.history.measures(0, step) for each in (old, new))
    differs = np.zeros(step, np.bool_)
    for name in before.keys() & after.keys():
        differs |= ~np.isclose(before[name], after[name], rtol=0, atol=0, equal_nan=True)
    return int(differs.argmax()) if differs.any() else None


def _let_in(run: Opening, name: str, since: int) -> Opening:
    """With a meme in each pool that is set after a step."""

    def change(step: int, pool: list[str]) -> list[str]:
        is_later = step > since or since == _FROM_THE_START
        return [*pool, name] if is_later and name not in pool else pool

    return _repooled(run, run.parameters.memes, change)


def _repooled(run: Opening, memes: str | None, change: Callable[[int, list[str]], list[str]]) -> Opening:
    """With these definitions. `change` is given the step and the names of each pool that the run sets."""
    start = run.parameters
    games = start.changed(memes=memes, start=None, pool=None, events=()).games

    def pool(step: int, text: Any) -> str | None:
        return respelt_pool(",".join(change(step, pool_names(as_text(text), start.games))), games)

    def repooled(events: Sequence[Event]) -> tuple[Event, ...]:
        return tuple(
            Event(step=each.step, set={**each.set, "pool": pool(each.step, each.set["pool"])})
            if "pool" in each.set
            else each
            for each in events
        )

    changed = start.changed(
        memes=memes, pool=pool(_FROM_THE_START, start.pool), events=repooled(start.events)
    )
    return Opening(changed, run.step, None, repooled(run.interventions))


def _without_idle_events(run: Opening, earlier: Opening) -> Opening:
    """Without the events that let a meme in before the pools were changed, and now change nothing."""
    arrivals = zip(run.events, memes_let_in(earlier.plan), _pools_around(run.plan), strict=True)
    idle = {id(event) for event, name, (_, before, after) in arrivals if name and {*before} == {*after}}
    start = run.parameters.changed(events=[each for each in run.parameters.events if id(each) not in idle])
    return Opening(start, run.step, None, tuple(each for each in run.interventions if id(each) not in idle))


def _pools_around(plan: Parameters) -> Iterator[tuple[Event, list[str], list[str]]]:
    games, after = plan.games, pool_of(plan)
    for event in plan.events:
        before = after
        if "pool" in event.set:
            after = pool_names(as_text(event.set["pool"]), games)
        yield event, before, after


def _less(names: Sequence[str], name: str) -> list[str]:
    return [other for other in names if other != name]


def _memes_in(mixes: str | None, games: tuple[Game, ...]) -> set[str]:
    return set(memes_named(read_mixes(mixes, games), games) if mixes else ())
