"""The panel that chooses a scenario, edits its parameters and takes a graph file."""

from functools import partial

import solara

from memetics.core.errors import label_of
from memetics.parameters.catalogue import catalogue
from memetics.parameters.presets import SCENARIOS
from memetics.viz.dashboard.kit import Button, Field, Form, tag
from memetics.viz.dashboard.opening import scenario_of
from memetics.viz.dashboard.watch.settings import controls
from memetics.viz.dashboard.watch.state import use_watching
from memetics.viz.glossary import GENERAL

_FORMATS = "A list of ties or a matrix as text or Excel, or a file from a network program. It may be zipped."
_LAYOUTS = (("", "whatever it looks like"), *((layout, layout) for layout in catalogue()["read_as"].choices))
_UPLOAD = (
    Field("file", "Graph file", "file", help=_FORMATS),
    Field("nodes", label_of("nodes"), "file", help="A table with a row for each agent."),
    Field("society_attr", "Society attribute", help=catalogue()["society_attr"].help, placeholder="optional"),
    Field("societies", label_of("societies"), help=catalogue()["societies"].help, placeholder="optional"),
    Field("columns", label_of("columns"), help=catalogue()["columns"].help, placeholder="optional"),
    Field("read_as", label_of("read_as"), "choice", "", catalogue()["read_as"].help, _LAYOUTS),
)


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
        button = "Start again with these settings" if watching.edits else ""
        Form(controls(start, watching.edits), button, lambda _: watching.reset(), watching.edit)
    with tag("details"):
        tag("summary", "Your own graph")
        Form(_UPLOAD, "Use this graph", watching.upload)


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
