"""The designer's state diagram, beside its transition matrix."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Circle, FancyArrowPatch

from memetics.analysis.exact.notation import AGENTS
from memetics.analysis.report import Report, percent
from memetics.viz.figures.analyses import parts
from memetics.viz.figures.style import FAINT, INK, MUTED, PAPER, SMALL_SIZE, TEXT_SIZE, Sheet, heading
from memetics.viz.palette import SOCIETY_COLOURS

# Turns alternate, so with penny's states on one diagonal every arrow runs along a side of the square.
_PLACES = {
    ("Away", "penny"): (-1.2, 0.9),
    ("Away", "nickel"): (1.2, 0.9),
    ("Near", "penny"): (1.2, -0.9),
    ("Near", "nickel"): (-1.2, -0.9),
}
_RADIUS = 0.31
_LANE = 0.1  # from the middle of a side to each of its arrows


def notation(report: Report) -> Sheet:
    """Four states, an arrow for each way between them, and the same as a matrix."""
    if report.tables["transitions"].empty:
        return parts.only_words(report)
    figure = parts.titled(report, 3.3)
    diagram, table = figure.subplots(1, 2, width_ratios=(2.3, 1))
    _diagram(diagram, report.tables["transitions"])
    chances = report.tables["matrix"].rename(index=lambda state: state.replace(".", ", "))
    parts.matrix(table, chances, chances.where(chances > 0), "{:.0%}".format, cmap="Blues", vmin=0, vmax=1)
    table.set(xlabel="to", ylabel="from", aspect="equal")
    table.tick_params(labelsize=SMALL_SIZE)
    heading(table, "From state to state")
    return figure


def _action(word: str) -> str:
    """The designer's word, explained where it is not plain."""
    return {"tell!": "tell! (shuffle)", "share!": "share! (match)"}.get(word, word)


def _diagram(axes: Axes, transitions: pd.DataFrame) -> None:
    visited = set(zip(transitions.state, transitions.agent, strict=True))
    for (state, agent), place in _PLACES.items():
        colour = SOCIETY_COLOURS[AGENTS.index(agent)] if (state, agent) in visited else FAINT
        axes.add_patch(Circle(place, _RADIUS, facecolor=PAPER, edgecolor=colour, linewidth=1.8))
        axes.text(place[0], place[1] + 0.01, state, ha="center", size=TEXT_SIZE + 1, weight="bold", color=INK)
        axes.text(place[0], place[1] - 0.05, agent, ha="center", va="top", size=SMALL_SIZE, color=MUTED)
    for (state, agent, to), moves in transitions.groupby(["state", "agent", "to"]):
        start, end = np.array(_PLACES[state, agent]), np.array(_PLACES[to, AGENTS[agent == AGENTS[0]]])
        along = np.sign(end - start)
        aside = np.array([-along[1], along[0]])
        colour = SOCIETY_COLOURS[AGENTS.index(agent)]
        ends = (point + _LANE * aside for point in (start + _RADIUS * along, end - _RADIUS * along))
        width = 0.6 + 2.2 * moves.chance.sum()
        axes.add_patch(
            FancyArrowPatch(
                *map(tuple, ends), arrowstyle="-|>", mutation_scale=11, color=colour, linewidth=width
            )
        )
        words = [f"{_action(row.outcome or row.meme)} {percent(row.chance)}" for row in moves.itertuples()]
        if bumps := int((moves.meme == "bump!").sum()):
            words.insert(len(words) - bumps, "bump! ending in")
        x, y = (start + end) / 2 + 1.7 * _LANE * aside
        axes.text(
            x,
            y,
            "\n".join(words),
            ha=("center", "left", "right")[int(aside[0])],
            va=("center", "bottom", "top")[int(aside[1])],
            size=TEXT_SIZE - 0.5,
            color=colour,
        )
    axes.set(xlim=(-2.35, 1.95), ylim=(-1.35, 1.35), aspect="equal")
    axes.set_axis_off()
