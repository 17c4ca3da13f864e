"""The panel in which a meme is written, judged and planted."""

from functools import partial
from math import isnan

import solara

from memetics.core.phrases import counted, joined
from memetics.games.interface import Game
from memetics.games.language.definitions import writable
from memetics.runs.editing import host_for, pool_of
from memetics.runs.prospects import Prospects
from memetics.viz.dashboard.jobs import Wait
from memetics.viz.dashboard.kit import Button, script, tag
from memetics.viz.dashboard.parts import Part, Swatch
from memetics.viz.dashboard.watch.draft import in_menus, menus
from memetics.viz.dashboard.watch.state import use_watching
from memetics.viz.dashboard.watch.words import usual_count
from memetics.viz.dashboard.watch.writing import Writing
from memetics.viz.glossary import GENERAL

_PAYOFF = (
    "What a player would earn in a game, from 0 to 1, if it alone took up this meme and kept its others. "
    "It is the mean over everyone's games with their present neighbours, at the run's rivalry."
)
_AMONG_KIN = " Only games with kin are counted, and no boards."


class _Editor(Part):
    _esm = script("editor.js")


@solara.component
def Write() -> None:
    games = use_watching().session.simulation.games
    if writable(games):
        _Draft()
        _Fortunes()
        _OwnMemes()
    else:
        tag("h2", "Write a meme")
        titles = joined([game.title for game in games])
        tag("p", f"Memes cannot be written for {titles}. Choose another game under Set up.")


@solara.component
def _Draft() -> None:
    session = use_watching().session
    writing, simulation = session.keep(Writing), session.simulation
    game, rule, meme, fault, notices, is_invented = writing.reading
    content = {
        **menus(simulation.games),
        "heard": writing.heard.value,
        "name": writing.name,
        "text": writing.text,
        "rule": in_menus(writing.last_rule),
        "isRead": rule is not None,
    }
    with tag("div", class_="stack draft"):
        _Editor.element(content=content, on_say=writing.edit)
        with tag("div", class_="reading", role="status"):
            if rule:
                holder = [Swatch(game, meme.name), tag("b", meme.name)] if meme else ["It"]
                tag("p", *holder, f" {rule.plainly}.")
            tag("p", fault, class_="problem", hidden=not fault)
            for notice in notices:
                tag("p", notice, class_="caution")
        is_known = meme is not None and any(meme.name in each.places for each in simulation.games)
        with tag("div", class_="row"):
            Button("Plant this meme", writing.plant, "button primary", disabled=meme is None)
            tip = "Add it to the run's memes, for the other menus and pages. Nobody gets it."
            Button(
                "Only keep it", writing.add, "link", tip=tip, hidden=meme is None or is_known or is_invented
            )
        if meme:
            whom, strategy = counted(usual_count(simulation), "agent"), host_for(simulation, game, meme.name)
            strategy = strategy.replace("+", " with kin and ") + " with strangers" * ("+" in strategy)
            later = "" if is_invented else " From then on a mutation can bring the meme too."
            tag("p", f"A cluster of {whom} gets {strategy}.{later}", class_="muted")


@solara.component
def _Fortunes() -> None:
    session = use_watching().session
    writing = session.keep(Writing)
    reading = writing.reading
    solara.use_effect(writing.judge, [reading.meme, session.revision.value])
    found = writing.job.result
    with tag(
        "div",
        class_="stack fortunes",
        hidden=reading.meme is None,
        aria_busy=str(bool(writing.job.task)).lower(),
    ):
        if isinstance(found, Prospects):
            tag(
                "h3",
                f"How it would fare at step {found.step:,}",
                tip=_PAYOFF + _AMONG_KIN * bool(reading.game.side_size),
            )
            tag("p", found.verdict, role="status")
            _table(found, reading.game)
            tag("p", " ".join(found.notes), class_="muted")
        elif found:
            tag("p", found, class_="muted")
        Wait(writing.job)


def _table(found: Prospects, game: Game) -> None:
    first = found.rows[0]
    columns = {"Payoff": "payoff"}
    if not isnan(first.with_kin + first.with_strangers):
        columns |= {"Kin": "with_kin", "Strangers": "with_strangers"}
    with tag("table", aria_label="Payoffs"):
        tag("thead", tag("tr", *(tag("th", title, scope="col") for title in ("Meme", *columns))))
        with tag("tbody"):
            for row in found.rows:
                with tag("tr", class_="own" * (row.meme == found.meme)):
                    tag(
                        "th",
                        *([Swatch(game, row.meme)] if game.place_of(row.meme) else []),
                        row.meme,
                        scope="row",
                    )
                    for column in columns.values():
                        tag("td", f"{getattr(row, column):.3f}")


@solara.component
def _OwnMemes() -> None:
    session = use_watching().session
    writing, simulation = session.keep(Writing), session.simulation
    memes = [(game, meme) for game in simulation.games for meme in game.own_memes]
    pools = [(step, pool_of(phase)) for step, phase in session.timeline.plan.phases()] if memes else []
    with tag("div", class_="stack", hidden=not memes):
        tag("h3", "Your memes in this run", tip=GENERAL["meme"])
        with tag("ul", class_="own-memes"):
            for game, meme in memes:
                name, since = meme.name, next((step for step, pool in pools if meme.name in pool), None)
                when = "the start" if since is None or since < 0 else f"step {since:,}"
                with tag("li"):
                    state = "not in the pool" if since is None else f"in the pool from {when}"
                    tag("p", Swatch(game, name), tag("b", name), tag("span", f" {state}", class_="muted"))
                    tag("code", str(meme.sentence))
                    with tag("div", class_="row"):
                        Button("Copy", partial(writing.copy, name), "link", aria_label=f"Copy {name}")
                        Button("Remove", partial(writing.remove, name), "link", aria_label=f"Remove {name}")
                        if since is None or since >= 0:
                            tip = "Go back to step 0, and let mutation bring it from the start."
                            Button(
                                "In the pool from the start",
                                partial(writing.start_with, name),
                                "link",
                                tip=tip,
                            )
