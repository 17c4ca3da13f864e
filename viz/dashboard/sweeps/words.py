"""A sweep's parameters and values, as the page calls them."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from memetics.core.errors import InputError, label_of
from memetics.core.phrases import counted, joined
from memetics.games import built_in_games
from memetics.parameters.schema import SOCIETIES, Parameters
from memetics.parameters.sources import is_loaded
from memetics.parameters.values import as_text
from memetics.records.record import society_names
from memetics.records.wording import shortened
from memetics.sweeps.browsing import Listed
from memetics.sweeps.plan import Plan
from memetics.sweeps.wording import size_in_words, varied_in_words

_LONGEST_SETTINGS = 300
_OF_A_SOCIETY = re.compile(r"(.+)_([ab])")


def parameter_label(name: str, societies: Sequence[str]) -> str:
    """Such as "Rivalry with kin, for the Pennies"."""
    if own := _OF_A_SOCIETY.fullmatch(name):
        return f"{label_of(own[1])}, for the {dict(zip(SOCIETIES, societies, strict=False)).get(own[2])}"
    return label_of(name)


def value_label(name: str, value: Any) -> str:
    """A parameter's value, with none of a token's syntax."""
    text = as_text(value)
    if name == "events":
        return counted(len(text.split(";")), "intervention") if text else "none"
    if name == "graph" and text.startswith("given:"):
        return "your own"
    if name == "game":
        return next((game.title for game in built_in_games() if game.name == text), text)
    return text or "as usual"


class SweepWords:
    """The words of one sweep, which know what its societies are called."""

    def __init__(self, plan: Plan) -> None:
        self._plan, self._societies = plan, Parameters().names
        with suppress(InputError):
            first = plan.parameters(plan.cells[0])
            self._societies = society_names(first, first.graph) if is_loaded(first.graph) else first.names

    def label(self, name: str) -> str:
        is_own = name in self._plan.own.keywords
        return label_of(name) if is_own else parameter_label(name, self._societies)

    def value(self, name: str, value: Any) -> str:
        """Values that would read alike, as two graphs of one's own do, are numbered."""
        label = value_label(name, value)
        if name not in ("events", "graph") or name not in self._plan.vary:
            return label
        alike = [as_text(each) for each in self._plan.vary[name] if value_label(name, each) == label]
        return f"{label} ({alike.index(value) + 1})" if len(alike) > 1 and value in alike else label

    def cell(self, values: Mapping[str, Any]) -> str:
        """Such as "Rivalry 0.5 and Mixing 0.4"."""
        return joined([f"{self.label(name)} {self.value(name, value)}" for name, value in values.items()])

    def varied(self) -> list[str]:
        """A line for each thing that varies."""
        return varied_in_words(self._plan, self.label, self.value) or ["Only the seed varies"]

    def fixed(self) -> str:
        """What is the same in every run, and was given."""
        plan = self._plan
        common = {name: value for name, value in (plan.base | plan.fixed).items() if name not in plan.varied}
        return shortened(self.cell(common), _LONGEST_SETTINGS)

    def settings(self) -> str:
        """Such as "3 replicates, with Steps 500"."""
        return ", with ".join(filter(None, [size_in_words(self._plan), self.fixed()]))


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
