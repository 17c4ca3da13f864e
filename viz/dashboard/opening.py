"""How a run is asked for: by a scenario, by the command line, or by a link."""

from dataclasses import replace
from typing import Any

from memetics.core.errors import unknown
from memetics.parameters.presets import DEFAULT_SCENARIO, SCENARIOS, Scenario
from memetics.parameters.scenarios import parameters_for
from memetics.parameters.schema import Parameters
from memetics.parameters.tokens import PREFIX, read_token
from memetics.parameters.versions import DEFAULTS, DYNAMICS
from memetics.runs.editing import Opening
from memetics.viz.dashboard.limits import check_live


def opening_for(scenario: str | None = None, /, **values: Any) -> Opening:
    """What the command line asks for. It may name files, so never pass it what a visitor typed."""
    name = (scenario or DEFAULT_SCENARIO.name).strip().lower()
    if name in SCENARIOS:
        values = {"seed": SCENARIOS[name].seed, **values}
    opening = Opening(parameters_for(scenario or name, **values).loaded())
    if scenario and scenario.strip().startswith(PREFIX) and values.keys() <= {"graph", "nodes"}:
        link = from_link(scenario)
        opening = replace(link, parameters=opening.parameters.changed(steps=link.parameters.steps))
    check_live(opening.parameters, opening.step)
    return opening


def from_scenario(name: str) -> Opening:
    """A named scenario on its typical seed."""
    if name not in SCENARIOS:
        raise unknown("scenario", name, SCENARIOS)
    return opening_for(name)


def from_link(link: str) -> Opening:
    """A token or its query. One with a digest opens at its last step, and one without at its first."""
    token = read_token(link)
    if token.digest is None:
        return Opening(token.parameters)
    step = token.parameters.steps
    return Opening(token.parameters.changed(steps=room_to_go_on(step)), step, token.digest)


def room_to_go_on(step: int) -> int:
    """The length of a run whose permalink ends at this step, where its maker paused."""
    return int(max(step, DEFAULTS[DYNAMICS]["steps"]))


def scenario_of(parameters: Parameters) -> Scenario | None:
    """The named scenario that these parameters are, whatever their seed and length."""
    wanted = setting_of(parameters)
    return next((s for s in SCENARIOS.values() if setting_of(Parameters(**s.values)) == wanted), None)


def setting_of(parameters: Parameters) -> dict[str, Any]:
    """What sets a run apart, other than its seed and its length."""
    return {name: value for name, value in parameters.differences().items() if name not in ("seed", "steps")}
