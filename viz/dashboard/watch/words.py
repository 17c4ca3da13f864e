"""Agents, events and changes of memes, in words."""

from collections.abc import Sequence

from memetics.core.phrases import counted
from memetics.dynamics.state import KIN, STRANGER
from memetics.engines.simulation import Simulation
from memetics.engines.tracing import Memes
from memetics.games.interface import Game, Locus
from memetics.graphs.social import SocialGraph
from memetics.parameters.events import Event
from memetics.parameters.schema import SOCIETIES, Parameters
from memetics.records.inventions import Invention
from memetics.records.wording import PLANTED, event_in_words, society_phrase
from memetics.runs.editing import memes_let_in

AUDIENCES = {KIN: "with kin", STRANGER: "with strangers"}


def agent_name(graph: SocialGraph, agent: int) -> str:
    """An agent's own name, or its number."""
    return graph.names[agent] if graph.names else f"Agent {agent}"


def usual_count(simulation: Simulation) -> int:
    """How many agents a plant goes into, unless the visitor says."""
    return max(simulation.graph.agents // 20, 1)


def events_as_listed(plan: Parameters, societies: Sequence[str]) -> list[str]:
    """Each event of a run as a sentence."""
    return [
        f"Step {event.step}: “{name}” joins the pool." if name else event_as_listed(event, societies)
        for event, name in zip(plan.events, memes_let_in(plan), strict=True)
    ]


def event_as_listed(event: Event, societies: Sequence[str]) -> str:
    """An event as a sentence, with its step and with how its agents were chosen."""
    if event.plant is None:
        return f"Step {event.step}: {event_in_words(event, societies)}."
    count = event.count or len(event.agents) + len(event.named)
    whom = counted(count, "agent" if event.count else "chosen agent")
    if event.count:
        whom += f" {PLANTED[event.where]}"
    if event.society:
        whom += f" of {society_phrase(societies[SOCIETIES.index(event.society)])}"
    return f"Step {event.step}: plant {event.plant} in {whom}{', as zealots' * event.zealots}."


def meme_choices(game: Game, locus: Locus, inventions: Sequence[Invention]) -> dict[str, str]:
    """For a menu: a locus's listed memes, and then its inventions, the latest first."""
    listed = [meme for meme in locus.memes if not meme.gathers]
    invented = [each for each in reversed(inventions) if (each.game, each.locus) == (game.name, locus.name)]
    return {each.name: f"{each.name}: {each.habit}" for memes in (listed, invented) for each in memes}


def gains_in_words(games: Sequence[Game], before: Memes, after: Memes) -> str:
    """The memes that are new in `after`: “edge” and “bluff” with kin, and “doubt” with strangers."""
    kin, stranger = (
        " and ".join(
            f"“{new.name}”"
            for game, rules in enumerate(games)
            for old, new in zip(
                *(rules.memes_of(memes[game, audience]) for memes in (before, after)), strict=True
            )
            if new.name != old.name
        )
        for audience in AUDIENCES
    )
    if kin == stranger:
        return kin
    return ", and ".join(
        f"{new} {whom}" for new, whom in zip((kin, stranger), AUDIENCES.values(), strict=True) if new
    )
