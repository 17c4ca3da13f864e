"""A sweep's parameters and values, as the page calls them."""

from collections.abc import Mapping
from typing import Any

from memetics.core.errors import label_of
from memetics.core.phrases import counted
from memetics.games import built_in_games
from memetics.parameters.catalogue import catalogue
from memetics.parameters.values import as_text
from memetics.records.claim_words import events_in_words, values_in_words
from memetics.records.wording import shortened
from memetics.sweeps.browsing import Listed
from memetics.sweeps.plan import Plan
from memetics.sweeps.plotting import memes_in_words, societies_of
from memetics.sweeps.wording import size_in_words, varied_in_words
from memetics.viz.dashboard.watch.settings import help_of

_LONGEST_SETTINGS = 300
_LONGEST_NUMBER = 9  # characters, beyond which a number is rounded


class SweepWords:
    """The words of one sweep, which know what its societies are called."""

    def __init__(self, plan: Plan) -> None:
        self._plan, self.societies = plan, societies_of(plan)

    def label(self, name: str) -> str:
        return label_of(name, self.societies)

    def help(self, name: str) -> str:
        return help_of(catalogue()[name], self.societies) if name in catalogue() else ""

    def value(self, name: str, value: Any) -> str:
        """A parameter's value, with none of a token's syntax."""
        text = as_text(_rounded(value))
        if name == "events":
            return events_in_words(text, self.societies)
        if name == "memes":
            return memes_in_words(self._plan, text)
        if name == "graph" and text.startswith("given:"):
            own = [each for each in self._plan.values_of(name) if each.startswith("given:")]
            return f"own graph {own.index(text) + 1}" if text in own else "own graph"
        if name == "game":
            return next((game.title for game in built_in_games() if game.name == text), text)
        return text or "as usual"

    def cell(self, values: Mapping[str, Any]) -> str:
        """Such as "rivalry 0.5 and mixing 0.4"."""
        return values_in_words({name: _rounded(value) for name, value in values.items()}, self.societies)

    def varied(self) -> list[str]:
        """A line for each thing that varies."""
        return varied_in_words(self._plan, self.label, self.value) or ["Only the seed varies"]

    def with_fixed(self, words: str) -> str:
        """Some words, and then the settings that were given for every run."""
        plan = self._plan
        common = {name: value for name, value in (plan.base | plan.fixed).items() if name not in plan.varied}
        return f"{words}, with {shortened(self.cell(common), _LONGEST_SETTINGS)}" if common else words

    def settings(self) -> str:
        """Such as "3 replicates, with steps 500"."""
        return self.with_fixed(size_in_words(self._plan))


def state_in_words(listed: Listed) -> str:
    """Such as "Unfinished: 3 of 12 runs"."""
    if listed.plan is None:
        return "Cannot be read"
    runs = counted(listed.plan.runs, "run")
    if listed.is_finished:
        return f"Finished: {runs}"
    count = f"{'at least ' * listed.may_have_more}{listed.done:,} of {runs}"
    return f"Unfinished: {count}" + f", {listed.failed:,} failed" * bool(listed.failed)


def date_in_words(listed: Listed) -> str:
    """Such as "5 Dec 2026, 14:48"."""
    return f"{listed.changed.day} {listed.changed:%b %Y, %H:%M}"


def _rounded(value: Any) -> Any:
    is_long = isinstance(value, float) and len(as_text(value)) > _LONGEST_NUMBER
    return float(f"{value:.4g}") if is_long else value
