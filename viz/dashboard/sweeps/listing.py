"""The list of sweeps: each by what it varies, with its date and its state."""

from functools import partial

import solara

from memetics.sweeps.browsing import Listed, is_named_by_user
from memetics.viz.dashboard.jobs import Wait
from memetics.viz.dashboard.kit import Button, tag
from memetics.viz.dashboard.sweeps.sweep_state import SweepState
from memetics.viz.dashboard.sweeps.words import SweepWords, date_in_words, state_in_words

_AT_A_TIME = 12


@solara.component
def SweepList(state: SweepState) -> None:
    most, set_most = solara.use_state(_AT_A_TIME)
    found, chosen = state.listed.value, state.view.texts.get("sweep")
    with tag("section", class_="card", aria_label="Your sweeps"):
        tag("h2", "Your sweeps")
        if found:
            shown = [
                listed
                for place, listed in enumerate(found)
                if place < most or listed.name == chosen or state.progress_of(listed.name)
            ]
            with tag("ul", class_="sweep-list"):
                for listed in shown:
                    _Line(state, listed, listed.name == chosen).key(listed.name)
            if len(shown) < len(found):
                more = f"Show more of the {len(found):,}"
                Button(more, lambda: set_most(most + _AT_A_TIME), "link")
        elif found is not None:
            tag("p", "There is none under the folder in which the dashboard was started.", class_="muted")
        Wait(state.searching)


@solara.component
def _Line(state: SweepState, listed: Listed, is_open: bool) -> solara.Element:
    plan, job = listed.plan, state.progress_of(listed.name)
    words = SweepWords(plan) if plan else None
    own_name = (plan and plan.title) or listed.name * is_named_by_user(listed.name)
    title = "\n".join(filter(None, [own_name, *(words.varied() if words else ())])) or listed.name
    with tag("li", aria_current=str(is_open).lower(), data_folder=listed.name) as line:
        Button(title, partial(state.open, listed.name), "link", tip=f"Saved in the folder {listed.name}")
        tag("p", words.settings() if words else listed.fault, class_="muted")
        with tag("div", class_="state"):
            tag("span", date_in_words(listed), class_="muted")
            if not job:
                tag("span", state_in_words(listed), class_="muted" if listed.is_finished else "unfinished")
            if plan and not (job or listed.is_finished):
                if plan.own:
                    tag("span", "It needs its author's code, so only Python can resume it.", class_="muted")
                else:
                    Button("Resume", partial(state.resume, listed.name))
        if job:
            Wait(job)
    return line
