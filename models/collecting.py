"""Mesa's data collector, for a model whose present step may be played again."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any

import mesa

from memetics.core.errors import InputError, quoted

Reporters = Mapping[str, Any] | None


def new_collector(measures: Iterable[str], of_model: Reporters, of_agents: Reporters) -> mesa.DataCollector:
    """A collector of the measures, and of whatever else the reporters give."""
    built_in = {name: partial(_measure, name) for name in measures}
    own = _checked("model_reporters", of_model)
    # A reporter that was written before there were `_within` measures keeps its name.
    if taken := {name for name in own.keys() & built_in.keys() if not name.endswith("_within")}:
        raise InputError(f"{quoted(min(taken))} is already a measure. Give your reporter another name.")
    # Mesa's own reader of an agent's attribute cannot be pickled, so ours stands in.
    agents = {
        column: partial(_attribute, reporter) if isinstance(reporter, str) else reporter
        for column, reporter in _checked("agent_reporters", of_agents).items()
    }
    return mesa.DataCollector(built_in | own, agents)


def collect_again(collector: mesa.DataCollector, model: Any, step: int) -> None:
    """Replace what was last collected, which was for this step."""
    reporters, fresh = collector.model_reporters, mesa.DataCollector(collector.model_reporters)
    # Mesa moves its clocks before it calls `step`, and files agents under them.
    clocks = {name: type(getattr(model, name))(step) for name in ("steps", "time") if hasattr(model, name)}
    with _having(model, clocks), _having(collector, {"model_reporters": {}}):
        fresh.collect(model)
        collector.collect(model)
    for name in reporters:
        collector.model_vars[name][-1:] = fresh.model_vars[name]


@contextmanager
def _having(owner: object, values: dict[str, Any]) -> Iterator[None]:
    before = {name: getattr(owner, name) for name in values}
    try:
        for name, value in values.items():
            setattr(owner, name, value)
        yield
    finally:
        for name, value in before.items():
            setattr(owner, name, value)


def _checked(keyword: str, reporters: Reporters) -> dict[str, Any]:
    if reporters is not None and not isinstance(reporters, Mapping):
        raise InputError(f'Write {keyword} as columns and what they hold, like {{"payoff": "payoff"}}.')
    return dict(reporters or {})


def _attribute(name: str, agent: mesa.Agent) -> Any:
    return getattr(agent, name, None)


def _measure(name: str, model: Any) -> float:
    return model.measures[name]
