"""How to verify: what the user offers, and what the user allows."""

from typing import Any, NamedTuple

from memetics.core.errors import GO_AHEAD, VERIFY
from memetics.engines.cost import Cost, TooLargeError, check_cost, duration_in_words
from memetics.engines.simulation import Progress

ALL = "all"  # as the sample of a sweep

_LONGEST_SEARCH = 30  # seconds. No progress can be shown meanwhile, so it would look like a hang


class Options(NamedTuple):
    """See `verify` and `verify_text`."""

    graph: Any = None
    nodes: Any = None
    allow_large: bool = False
    progress: Progress | None = None
    sample: int | str | None = None
    most_seconds: float | None = None
    strict: bool = False

    def check(self, cost: Cost) -> None:
        """Refuse the whole of the work, before any is done, if it is past the limit."""
        if self.most_seconds is not None and (cost.seconds > self.most_seconds or cost.is_large):
            raise TooLargeError(
                f"Checking this would take {cost}, and the limit here is "
                f"{duration_in_words(self.most_seconds)}. {VERIFY} takes on more."
            )
        check_cost(cost, "Checking this", self.allow_large)
        if cost.search_seconds > _LONGEST_SEARCH and not self.allow_large:
            raise TooLargeError(
                f"Checking this would take {cost}. Its small world is so dense that finding room for the "
                f"shortcuts takes about {duration_in_words(cost.search_seconds)}, and the limit for that is "
                f"{duration_in_words(_LONGEST_SEARCH)}. {GO_AHEAD}"
            )
