"""Panels of the graph: the societies apart, and each agent in the colour and shape of its meme."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from matplotlib.lines import Line2D
from numpy.typing import NDArray

from memetics.records.queries import Slot, audiences, memes_held, society_sizes
from memetics.records.record import Record, Snapshot
from memetics.records.wording import TOWARDS, shortened, society_label
from memetics.viz.figures.page import LINE, RIGHT, Page, columns_across
from memetics.viz.figures.style import INK, MARGIN, MARKERS, MUTED, PAPER, TEXT_SIZE
from memetics.viz.figures.timelines import of_game
from memetics.viz.layout import positions
from memetics.viz.palette import meme_colour

MOST_TIES_DRAWN = 20_000
_MOST_SHAPES = 5_000  # agents; more are painted as pixels
_MOST_NAMED = 60
_TALLEST = 4.6  # inches
_LARGEST_DOT = 0.17
_TIE_COLOUR = "#7d848e"


class Map:
    """Where a run's agents stand, with y upwards, in a box of `size` that leaves room round them."""

    def __init__(self, record: Record) -> None:
        points = positions(record.graph, record.parameters).astype(float)
        extent = np.ptp(points, axis=0)
        self.spacing = min(float(np.sqrt(np.maximum(extent, 0.05).prod() * 0.66 / len(points))), 0.05)
        self.size = np.maximum(extent, (0.5, 0.2)) + 2 * max(self.spacing, 0.01)
        self.points = points - points.min(axis=0) + (self.size - extent) / 2
        society = record.graph.society
        self.middles = {side: self.points[society == side, 0].mean() for side in society_sizes(record)}


class GraphPanel:
    """One picture of the graph, which can be turned to any step that was kept."""

    def __init__(self, axes: Axes, record: Record, places: Map, slot: Slot, width: float) -> None:
        self.axes, self.record, self.places, self.slot = axes, record, places, slot
        axes.set(xlim=(0, places.size[0]), ylim=(0, places.size[1]), autoscale_on=False)
        axes.set_axis_off()
        axes.set_title("", y=1, pad=2, size=TEXT_SIZE, weight="bold", color=INK)
        filling = 1.25 if record.parameters.graph == "lattice" else 0.78
        self.dot = 72 * min(filling * places.spacing * width / places.size[0], _LARGEST_DOT)
        strength = float(np.clip(width * 2.2 / np.sqrt(len(record.graph.ties) + 1), 0.1, 0.6))
        self.ties = self._add(color=_TIE_COLOUR, linewidth=min(0.25 + self.dot / 25, 0.7), alpha=strength)
        self.agents = [
            self._add(**_agent_look(slot, number, self.dot)) for number in range(len(slot.locus.memes))
        ]
        self.zealots = self._add(**_zealot_look(self.dot * 1.7))
        self.pixels = None
        if record.graph.agents > _MOST_SHAPES:
            extent = (0, places.size[0], 0, places.size[1])
            self.pixels = axes.imshow(
                np.zeros((1, 1, 4)), extent=extent, origin="lower", aspect="auto", zorder=3
            )
            self.pixels.set_interpolation("nearest")

    @property
    def moving(self) -> list[Artist]:
        """What changes from step to step, from back to front."""
        agents: list[Artist] = [self.pixels] if self.pixels else [*self.agents, self.zealots]
        return [self.ties, *agents, self.axes.title]

    def show(self, snapshot: Snapshot) -> None:
        """Draw the agents and ties of a step."""
        self.axes.title.set_text(f"step {snapshot.step:,}")
        points, held = self.places.points, memes_held(self.record, self.slot, snapshot)
        if len(self.record.graph.ties) <= MOST_TIES_DRAWN:
            ends = points[self.record.ties_at(snapshot.step)]
            self.ties.set_data(
                np.pad(ends, ((0, 0), (0, 1), (0, 0)), constant_values=np.nan).reshape(-1, 2).T
            )
        if self.pixels:
            self.pixels.set_data(self._painted(held))
            return
        for number, markers in enumerate(self.agents):
            markers.set_data(points[held == number].T)
        self.zealots.set_data(points[snapshot.zealot].T)

    def _add(self, **look: Any) -> Line2D:
        return self.axes.add_line(Line2D([], [], clip_on=False, **look))

    def _painted(self, held: NDArray[np.int64]) -> NDArray[np.uint8]:
        """Cells a little wider than the agents' spacing, each in the colour of one agent in it."""
        cell = max(1.3 * self.places.spacing, self.places.size[0] / 1000)
        counts = np.ceil(self.places.size / cell).astype(int)
        column, row = (self.places.points / self.places.size * counts).astype(int).T
        colours = to_rgba_array([meme_colour(self.slot.game, name) for name in self.slot.locus.names])
        image = np.zeros((counts[1], counts[0], 4), np.uint8)
        image[row, column] = np.rint(colours * 255).astype(np.uint8)[held]
        return image


def graph_row(
    page: Page,
    slot: Slot,
    snapshots: Sequence[Snapshot],
    across: int | None = None,
    tallest: float = _TALLEST,
) -> list[GraphPanel]:
    """The graph at each of these steps, under one key."""
    record, places = page.record, Map(page.record)
    whom = f" {TOWARDS[slot.audience]}" if len(audiences(record)) > 1 else ""
    page.heading(
        of_game(page, slot.game, "where the memes are"), f"each agent's {shortened(slot.locus.name)}{whom}"
    )
    page.explain(slot)
    key = [(meme.label, _agent_look(slot, number, 5.5)) for number, meme in enumerate(slot.locus.memes)]
    if record.graph.agents > _MOST_SHAPES:
        key = [(name, look | {"marker": "s"}) for name, look in key]
    elif any(snapshot.zealot.any() for snapshot in snapshots):
        key.append(("zealot", _zealot_look(6.5)))
    page.top += page.key(MARGIN, page.top - 0.04, RIGHT - MARGIN, key)
    if len(record.graph.ties) > MOST_TIES_DRAWN:
        page.note_on_drawing("The ties are too many to draw.")

    lefts, room = columns_across(across or len(snapshots), MARGIN, 0.22)
    width = min(room, tallest / len(lefts) * places.size[0] / places.size[1])
    height = width * places.size[1] / places.size[0]
    panels = []
    for first in range(0, len(snapshots), len(lefts)):
        for left, snapshot in zip(lefts, snapshots[first:], strict=False):
            axes = page.panel(left + (room - width) / 2, page.top + LINE, width, height)
            panels.append(GraphPanel(axes, record, places, slot, width))
            panels[-1].show(snapshot)
            _name_societies(axes, record, places, width)
        page.top += height + 2.3 * LINE
    if len(panels) == 1 and record.graph.names and record.graph.agents <= _MOST_NAMED:
        _name_agents(panels[0], record.graph.names)
    return panels


def _agent_look(slot: Slot, number: int, size: float) -> dict[str, Any]:
    marker = MARKERS[0 if slot.locus.memes[number].gathers else number % len(MARKERS)]
    return {
        "marker": marker,
        "color": meme_colour(slot.game, slot.locus.names[number]),
        "ms": size * {"s": 0.9, "D": 0.82, "o": 1}.get(marker, 1.12),
        "mec": PAPER,
        "mew": min(size / 16, 0.5) if size > 4 else 0,
        "linestyle": "none",
    }


def _zealot_look(size: float) -> dict[str, Any]:
    return {
        "marker": "o",
        "ms": size,
        "mfc": "none",
        "mec": INK,
        "mew": min(size / 9, 0.8),
        "linestyle": "none",
    }


def _name_societies(axes: Axes, record: Record, places: Map, width: float) -> None:
    if len(places.middles) > 1:
        for side, middle in places.middles.items():
            name = shortened(society_label(record.names[side]), int(width * 7))
            axes.text(middle, 0, name, ha="center", va="top", size=TEXT_SIZE - 0.5, color=MUTED)


def _name_agents(panel: GraphPanel, names: Sequence[str]) -> None:
    for name, point in zip(names, panel.places.points, strict=True):
        beside: dict[str, Any] = {"xytext": (panel.dot / 2 + 1, 0), "textcoords": "offset points"}
        panel.axes.annotate(shortened(name, 14), point, va="center", size=6, color=INK, **beside)
