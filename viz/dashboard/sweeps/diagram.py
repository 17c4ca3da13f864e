"""A sweep's phase diagram, whose cells are buttons."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import solara

from memetics.core.phrases import counted
from memetics.sweeps.browsing import Landscape, Spot
from memetics.viz.dashboard.kit import script
from memetics.viz.dashboard.parts import Part
from memetics.viz.dashboard.sweeps.words import SweepWords
from memetics.viz.figures.sweeps_panels import Panel, written

MOST_SPOTS = 2_500


class _Diagram(Part):
    _esm = script("diagram.js")


def Diagram(
    land: Landscape,
    spots: Sequence[Spot],
    axes: Sequence[str],
    panel: Panel,
    words: SweepWords,
    is_sampled: bool,
    on_pick: Callable[[Spot], object],
) -> solara.Element:
    """A grid for two axes, a curve for one, and points for a sampled design."""
    x, y = [*axes, "", ""][:2]
    content = {
        "kind": "points" if is_sampled else "grid" if y else "curve",
        "x": _axis(land, x, words),
        "y": _axis(land, y, words) if y else None,
        "title": f"{panel.name}, {panel.note}",
        "colour": panel.colour,
        "is_share": panel.is_share,
        "spots": [_spot(land, spot, x, y, panel, words) for spot in spots],
    }

    def pick(_: Part, message: dict[str, Any]) -> None:
        if message["spot"] in range(len(spots)):
            on_pick(spots[message["spot"]])

    return _Diagram.element(content=content, on_say=pick)


def _axis(land: Landscape, name: str, words: SweepWords) -> dict[str, Any]:
    values = land.axes.get(name, ["all runs"])
    is_numeric = all(isinstance(value, int | float) for value in values)
    levels = [[value, _tick(name, value, words)] for value in (sorted(values) if is_numeric else values)]
    return {
        "name": words.label(name),
        "help": words.help(name),
        "levels": levels,
        "is_numeric": is_numeric,
    }


def _tick(name: str, value: Any, words: SweepWords) -> str:
    return written(value) if isinstance(value, int | float) else words.value(name, value)


def _spot(land: Landscape, spot: Spot, x: str, y: str, panel: Panel, words: SweepWords) -> dict[str, Any]:
    def number(value: float) -> str:
        return f"{value:.0%}" if panel.is_share else f"{value:.3g}"

    mean, low, high, count = spot.estimate
    where = (
        ", ".join(f"{words.label(name)} {_tick(name, spot.values[name], words)}" for name in land.axes)
        or "All runs"
    )
    if not count:
        found = "has no value" if spot.tokens else "has not been run"
    else:
        interval = f" (95% interval {number(low)} to {number(high)})" if count > 1 else ""
        found = f"is {number(mean)} over {counted(count, 'run')}{interval}"
    numbers = {"mean": mean, "low": low, "high": high}
    return {
        "x": spot.values.get(x, "all runs"),
        "y": spot.values.get(y),
        "label": number(mean) if count else "",
        "tip": f"{where}: {panel.name} ({panel.note}) {found}.",
        **{name: value if math.isfinite(value) else None for name, value in numbers.items()},
    }
