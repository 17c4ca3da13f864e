"""The Watch page: the stage, and one of five panels beside it."""

from functools import partial

import solara

from memetics.viz.dashboard.kit import Button, tag
from memetics.viz.dashboard.watch.compare import Compare
from memetics.viz.dashboard.watch.intervene import Intervene
from memetics.viz.dashboard.watch.set_up import SetUp
from memetics.viz.dashboard.watch.stage import Stage
from memetics.viz.dashboard.watch.state import PANELS, use_watching
from memetics.viz.dashboard.watch.why import AskWhy
from memetics.viz.dashboard.watch.write import Write

_COMPONENTS = dict(zip(PANELS, (SetUp, AskWhy, Intervene, Write, Compare), strict=True))


@solara.component
def Watch() -> None:
    watching = use_watching()
    with tag("div", class_="watch drawing"):
        Stage.element(watching=watching, revision=(watching.session.revision.value, watching.revision.value))
        with tag("aside", class_="panels"):
            with tag("div", class_="tabs"):
                for panel in PANELS:
                    shown = str(panel == watching.panel).lower()
                    Button(panel, partial(watching.set, panel=panel), "tab", aria_pressed=shown)
            with tag("section", class_="panel", aria_label=watching.panel).key(watching.panel):
                _COMPONENTS[watching.panel]()
