"""The panel that chooses a scenario, edits its parameters and takes a graph file."""

from functools import partial

import solara

from memetics.core.phrases import joined
from memetics.parameters.catalogue import catalogue
from memetics.parameters.presets import SCENARIOS
from memetics.viz.dashboard.kit import Button, Form, tag
from memetics.viz.dashboard.opening import scenario_of
from memetics.viz.dashboard.watch.own_graph import OwnGraph
from memetics.viz.dashboard.watch.settings import controls, memes_left_behind
from memetics.viz.dashboard.watch.state import use_watching
from memetics.viz.glossary import GENERAL


@solara.component
def SetUp() -> None:
    watching = use_watching()
    start = watching.session.timeline.start
    scenario = scenario_of(start)
    _Scenarios()
    with tag("div", class_="row spread"):
        if scenario and scenario.seed == start.seed:
            tag("span", f"Seed {start.seed}, a typical seed", class_="muted", tip=GENERAL["typical seed"])
        else:
            tag("span", f"Seed {start.seed}", class_="muted", tip=catalogue()["seed"].help)
        Button("New seed", watching.draw_seed, "link")
    with tag("div", class_="settings"):
        names = memes_left_behind(start, watching.edits)
        tag("p", f"This game will leave {joined(names)} behind.", class_="caution", hidden=not names)
        button = "Start again with these settings" if watching.edits else ""
        Form(
            controls(start, watching.edits, watching.session.simulation.names),
            button,
            lambda _: watching.reset(),
            watching.edit,
        )
        Button("Or go on with them from here", watching.change_now, hidden=not watching.can_change_now)
    OwnGraph()


@solara.component
def _Scenarios() -> None:
    watching = use_watching()
    is_listed, set_listed = solara.use_state(False)
    start = watching.session.timeline.start
    present = scenario_of(start)

    def choose(name: str) -> None:
        set_listed(False)
        watching.open_scenario(name)

    with tag("div", class_="stack"):
        with tag("div", class_="row spread"):
            tag("h2", present.title if present else "Your own run")
            Button("Scenarios", lambda: set_listed(not is_listed), aria_expanded=str(is_listed).lower())
        with tag("ul", class_="scenarios", hidden=not is_listed):
            for scenario in SCENARIOS.values() if is_listed else ():
                with tag("li"):
                    Button(scenario.title, partial(choose, scenario.name), "link")
                    tag("p", scenario.about, class_="muted")
        if present:
            tag("p", present.about)
        for game in start.games:
            with tag("details", class_="rules"):
                tag("summary", f"{game.title}: {game.about[0].lower()}{game.about[1:]}")
                tag("ol", *(tag("li", rule) for rule in game.rules_in_brief))
                tag("p", game.caveat)
