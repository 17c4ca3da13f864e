"""What a live page will take on. Anything larger belongs on the command line."""

from weakref import WeakSet

from memetics.core.errors import InputError
from memetics.engines.cost import duration_in_words, estimate
from memetics.parameters.schema import Parameters
from memetics.parameters.sources import is_family, is_loaded

MOST_AGENTS = 100_000
MOST_STEPS = 10_000
MOST_UPLOAD_BYTES = 20_000_000
MOST_WAIT = 30  # seconds, for all the steps that must be taken before a page can show anything
_MOST_STEP_SECONDS = 1
_MOST_START_SECONDS = 8
_MOST_MEMORY = 500_000_000
_ADVICE = "Larger runs can be made from a terminal."

LIVE: WeakSet[object] = WeakSet()  # the runs that visitors have open


def check_live(parameters: Parameters, step: int = 0) -> None:
    """Refuse a run that is too costly to watch, or to open at this step."""
    graph = parameters.graph
    agents = graph.agents if is_loaded(graph) else parameters.agents if is_family(graph) else 0
    for name, count, most in (("agents", agents, MOST_AGENTS), ("steps", parameters.steps, MOST_STEPS)):
        if count > most:
            raise InputError(
                f"This run has {count:,} {name}, and a live page takes {most:,} at most. {_ADVICE}"
            )
    start = estimate(parameters.until(0)).seconds
    if start > _MOST_START_SECONDS or estimate(parameters).memory > _MOST_MEMORY:
        raise InputError(
            f"This run is too large for a live page. Use fewer agents or a lower degree. {_ADVICE}"
        )
    for _, phase in parameters.phases():
        seconds = estimate(phase.until(1)).seconds - estimate(phase.until(0)).seconds
        if seconds > _MOST_STEP_SECONDS:
            raise InputError(
                f"One step would take about {duration_in_words(seconds)}, which is too slow for a live page. "
                f"Use fewer agents, ties or rounds. {_ADVICE}"
            )
    if (seconds := estimate(parameters.until(step)).seconds) > MOST_WAIT:
        raise InputError(
            f"Reaching step {step:,} of this run would take about {duration_in_words(seconds)}, "
            f"which is too long for a live page. {_ADVICE}"
        )
