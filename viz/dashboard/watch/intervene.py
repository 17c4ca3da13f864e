"""The panel that changes a run at its present step."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import solara

from memetics.core.errors import label_of
from memetics.games.interface import Game
from memetics.parameters.catalogue import catalogue
from memetics.parameters.schema import SOCIETIES
from memetics.parameters.scope import why_ignored
from memetics.records.inventions import Invention
from memetics.records.wording import PLANTED
from memetics.viz.dashboard.kit import Button, Field, Form, tag
from memetics.viz.dashboard.session import Message
from memetics.viz.dashboard.watch.inventions import taken_hold
from memetics.viz.dashboard.watch.settings import control_for, text_of
from memetics.viz.dashboard.watch.state import Watching, use_watching
from memetics.viz.dashboard.watch.words import agent_name, events_as_listed, meme_choices, usual_count
from memetics.viz.glossary import GENERAL, glossary

_EVENTS_SHOWN = 50
_NAMES_SHOWN = 6


@solara.component
def Intervene() -> None:
    watching = use_watching()
    tag(
        "p",
        "What you do here happens at the present step and joins the run, so it can still be cited.",
        class_="muted",
    )
    tag("h3", "Change a parameter")
    _ChangeParameter()
    tag("h3", "Plant a strategy", tip=GENERAL["plant"])
    _Plant()
    _events(watching)


@solara.component
def _ChangeParameter() -> None:
    watching = use_watching()
    in_force, societies = watching.session.simulation.in_force, watching.session.simulation.names
    names = [
        name
        for name, entry in catalogue().items()
        if entry.changeable and not all(why_ignored(in_force, part) for part in entry.sets or (name,))
    ]
    wanted = watching.parameter_to_change
    entry = catalogue()[wanted.value if wanted.value in names else "mutation"]
    value = control_for(
        entry, text_of(in_force, entry.name), societies, placeholder="mixed" if entry.sets else ""
    )
    Form(
        [
            Field(
                "parameter",
                "Parameter",
                "choice",
                entry.name,
                value.help,
                tuple((n, label_of(n, societies)) for n in names),
            ),
            replace(value, label="New value"),
        ],
        "Change it now",
        lambda values: _change(watching, entry.name, values.get(entry.name, "")),
        lambda values: wanted.set(values.get("parameter", entry.name)),
    )


def _change(watching: Watching, name: str, text: str) -> None:
    if catalogue()[name].sets and not text.strip():
        watching.session.message.value = Message("Type a new value first.")
    else:
        watching.intervene(set={name: text})


@solara.component
def _Plant() -> None:
    watching = use_watching()
    simulation, chosen = watching.session.simulation, watching.chosen
    has_border = bool(simulation.state.society.min() != simulation.state.society.max())
    places = tuple((place, words) for place, words in PLANTED.items() if has_border or place != "border")
    societies = (("", "either"), *zip(SOCIETIES, simulation.names, strict=True))
    count, inventions = str(usual_count(simulation)), taken_hold(simulation)
    fields = [
        *(
            field
            for game in simulation.games
            for field in _meme_fields(game, inventions, may_keep=len(simulation.games) > 1)
        ),
        Field("count", "How many agents", value=count, hidden=bool(chosen)),
        Field("where", "Which", "choice", "cluster", choices=places, hidden=bool(chosen)),
        Field(
            "society",
            "Society",
            "choice",
            "",
            GENERAL["society"],
            societies,
            hidden=bool(chosen) or not has_border,
        ),
        Field("zealots", "As zealots", "switch", "off", GENERAL["zealot"]),
    ]

    def plant(values: dict[str, Any]) -> None:
        strategies = (
            game.write(game.read("/".join(values[f"{game.name} {locus.name}"] for locus in game.loci)))
            for game in simulation.games
            if values.get(game.name, "on") == "on"
        )
        whom = (
            {"agents": chosen}
            if chosen
            else {key: values[key] for key in ("count", "where", "society") if values.get(key)}
        )
        watching.intervene(plant=",".join(strategies) or None, zealots=values["zealots"], **whom)

    Form(fields, "Plant it now", plant, draft="plant")
    with tag("p", class_="muted"):
        if chosen:
            names = ", ".join(agent_name(simulation.graph, agent) for agent in chosen[:_NAMES_SHOWN])
            more = f" and {len(chosen) - _NAMES_SHOWN} more" if len(chosen) > _NAMES_SHOWN else ""
            tag("span", f"In {names}{more}. ")
            Button("Clear", lambda: watching.set(chosen=()), "link")
        else:
            tag("span", "Or click agents on the graph to choose them yourself.")


def _meme_fields(game: Game, inventions: Sequence[Invention], may_keep: bool) -> list[Field]:
    terms, usual = glossary([game]), game.start.split("/")
    fields = [Field(game.name, f"In {game.title}", "switch", "on", game.about)] if may_keep else []
    for locus in game.loci:
        choices = tuple(meme_choices(game, locus, inventions).items())
        first = next((name for name in locus.names if name in usual), locus.names[0])
        fields.append(
            Field(
                f"{game.name} {locus.name}",
                locus.name.capitalize(),
                "choice",
                first,
                terms[locus.name],
                choices,
            )
        )
    return fields


def _events(watching: Watching) -> None:
    timeline = watching.session.timeline
    if not timeline.plan.events:
        return
    tag("h3", "Events of this run", tip=GENERAL["event"])
    with tag("ul", class_="facts"):
        labels = {id(event): "Remove" for event in timeline.start.events[:_EVENTS_SHOWN]}
        labels |= {id(event): "Undo" for event in timeline.interventions}
        sentences = events_as_listed(timeline.plan, timeline.simulation.names)
        for event, sentence in zip(watching.run.events, sentences, strict=True):
            if label := labels.get(id(event)):
                tag("li", f"{sentence} ", Button(label, partial(watching.undo, event), "link"))
