"""The panel that sets a run against a pinned one, and against other seeds."""

from collections.abc import Sequence

import solara

from memetics.core.errors import label_of
from memetics.engines.simulation import Simulation
from memetics.games.language.definitions import read_definitions
from memetics.parameters.catalogue import catalogue
from memetics.parameters.schema import Parameters
from memetics.runs.editing import pool_of
from memetics.runs.other_seeds import SEEDS
from memetics.viz.dashboard.kit import Button, tag
from memetics.viz.dashboard.watch.settings import text_of
from memetics.viz.dashboard.watch.state import Watching, use_watching
from memetics.viz.dashboard.watch.words import events_as_listed

_DIFFERENCES_SHOWN = 20


@solara.component
def Compare() -> None:
    watching = use_watching()
    with tag("div", class_="stack"):
        _pin(watching)
    with tag("div", class_="stack"):
        _seeds(watching)


def _pin(watching: Watching) -> None:
    session, pinned = watching.session, watching.session.pinned
    tag("h2", "What if?")
    if pinned is None:
        tag(
            "p", "Pin this run. Then intervene, or change a setting and reset, and see both on the same seed."
        )
        Button("Pin this run", lambda: session.pin(session.simulation.copy()))
        if session.timeline.interventions:
            start = session.timeline.start
            Button("Pin it without the interventions", lambda: session.pin(Simulation(start, threads=1)))
        return
    differences = _differences(session.timeline.plan.effective(), pinned.parameters, pinned.names)
    tag(
        "p",
        "The pinned run is the dashed line. "
        + ("This one differs:" if differences else "Now change something."),
    )
    tag("ul", *(tag("li", difference) for difference in differences), class_="facts")
    Button("Unpin", lambda: session.pin(None))


def _differences(present: Parameters, pinned: Parameters, societies: Sequence[str]) -> list[str]:
    differences = [
        f"{label_of(name, societies)} is {text_of(present, name) or 'unset'}, "
        f"not {text_of(pinned, name) or 'unset'}."
        for name, entry in catalogue().items()
        if not entry.sets
        and name not in ("steps", "events", "memes")
        and text_of(present, name) != text_of(pinned, name)
        and (name != "conditions" or (present.conditions and pinned.conditions))
        and (name != "pool" or present.game != pinned.game or pool_of(present) != pool_of(pinned))
    ]
    for one, other, lead in ((present, pinned, ""), (pinned, present, "Only in the pinned run. ")):
        differences += [
            f"{lead}The meme “{meme.name}”: {meme.rule}."
            for meme in read_definitions(one.memes)
            if meme not in read_definitions(other.memes)
        ]
        sentences = zip(one.events, events_as_listed(one, societies), strict=True)
        differences += [lead + sentence for event, sentence in sentences if event not in other.events]
    more = len(differences) - _DIFFERENCES_SHOWN
    return differences[:_DIFFERENCES_SHOWN] + [f"And {more} more."] * (more > 0)


def _seeds(watching: Watching) -> None:
    seeds = watching.seeds
    tag("h2", "Or was it luck?")
    if seeds is None:
        tag(
            "p",
            f"One run is one story. Repeat it on {SEEDS} other seeds, and see their band behind the curves.",
        )
        Button(f"Does it hold on {SEEDS} seeds?", watching.try_seeds)
    elif not watching.band:
        tag("p", f"{seeds.done} of {SEEDS} seeds are done.", role="status")
        Button("Stop", watching.drop_seeds)
    else:
        pinned = watching.session.pinned
        is_pinned = pinned is not None and seeds.baseline == pinned.parameters
        tag("p", seeds.verdict("the pinned run" if is_pinned else "the run left alone"), role="status")
        tag("p", f"At each step, the band holds the middle four fifths of the {SEEDS} seeds.", class_="muted")
        Button("Hide the band", watching.drop_seeds)
