"""Which figure suits a sweep, and the tables that it is drawn from."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from memetics.core.errors import InputError, unknown
from memetics.core.phrases import counted, joined
from memetics.dynamics.measures import Column, columns
from memetics.parameters.values import as_text
from memetics.records.wording import PLACES, UNNAMED, measure_name, names_in
from memetics.sweeps.axes import Span
from memetics.sweeps.designs import CASE
from memetics.sweeps.intervals import Estimate, estimate
from memetics.sweeps.outcomes import MEME_COLUMN, games_of
from memetics.sweeps.plan import Plan
from memetics.sweeps.sensitivity import sobol_indices
from memetics.sweeps.wording import replicates_in_words

if TYPE_CHECKING:
    from memetics.viz.figures.style import Sheet
    from memetics.viz.figures.sweeps_panels import Panel

KINDS = ("curves", "phases", "effects", "sensitivity")

# Cooperation can be high while signals mean nothing, so it is shown beside truthfulness and trust.
_MAIN = ("cooperation", "truthfulness", "trust", "cooperation_low", "deception_peak", "deception")
_NARROW = ("cooperation", "cooperation_low", "deception_peak", "truthfulness")
_WHEN = {"": "at the end", "_peak": "at its peak", "_low": "at its lowest"}
_PLACES = PLACES | {"a": "in a", "b": "in b", "a_to_b": "a to b", "b_to_a": "b to a"}
_MOST_LINES, _MOST_PANELS, _STRIPS = 6, 24, 8


def usual_kinds(plan: Plan) -> list[str]:
    """The kinds of figure that a sweep gets without asking, the best first."""
    if plan.samples:
        return ["sensitivity", "effects"] if plan.design == "sobol" else ["effects"]
    axes = _axes(plan)
    if len(axes) != 2:
        return ["curves" if len(axes) < 2 else "effects"]
    if _levels(plan, axes[1]) > _MOST_LINES:
        return ["phases"]
    return ["phases", "curves"] if all(map(plan.is_numeric, axes)) else ["curves", "phases"]


def overall_results(plan: Plan) -> list[str]:
    """One's own outcomes, and each overall measure in the last tenth, at its peak and at its lowest."""
    overall = (name for name, column in _measures(plan).items() if not column.place)
    return [*plan.own.outcomes, *(name + ending for name in overall for ending in _WHEN)]


def societies_of(plan: Plan) -> tuple[str, ...]:
    """What the societies are called in all of a sweep's runs."""
    common = plan.base | plan.fixed
    if "names" in plan.varied:
        return UNNAMED
    names = {names_in(common | {"graph": graph}) for graph in plan.values_of("graph")} or {names_in(common)}
    if names == {UNNAMED} and "graph" not in plan.varied and (own := plan.graphs.get(common["graph"])):
        return own.society_names or UNNAMED
    return names.pop() if len(names) == 1 else UNNAMED


def estimates(runs: pd.DataFrame, by: Sequence[str], result: str, is_share: bool = False) -> pd.DataFrame:
    """A result's mean and interval for each value of `by`, in the order of the runs.

    Runs that share a seed are not independent, so the interval is over the replicates' own means.
    """
    means = runs.groupby([*by, "replicate"], sort=False, dropna=False)[result].mean().reset_index()
    groups = means.groupby(list(by), sort=False, dropna=False)[result]
    rows = [(*key, *estimate(values.tolist(), is_share)) for key, values in groups]
    return pd.DataFrame(rows, columns=[*by, *Estimate._fields])


def panel_for(plan: Plan, result: str) -> Panel:
    """How a column of `runs.csv` is titled and coloured."""
    from memetics.viz.figures.sweeps_panels import Panel
    from memetics.viz.palette import measure_colour

    measures, shares = _measures(plan), plan.results
    if result not in shares:
        raise unknown("result", result, shares, "in this sweep")
    if result in plan.own.outcomes:
        return Panel(result, result.replace("_", " "), "own outcome", measure_colour(result), False)
    ending = next((end for end in ("_peak", "_low") if result.endswith(end)), "")
    if (column := measures.get(result.removesuffix(ending))) is None:
        meme, audience, society = MEME_COLUMN.findall(result)[0]
        whom = f"towards {audience}" + f", in {society}" * bool(society)
        return Panel(result, f"the meme {meme}", whom, measure_colour(meme), True)
    name, _, label = measure_name(column).removesuffix(")").partition(" (")
    other_game = column.game.title if column.game and column.name.startswith(column.game.name) else ""
    notes = (other_game, label if len(plan.games) == 1 else "", _PLACES.get(column.place), _WHEN[ending])
    return Panel(result, name, ", ".join(filter(None, notes)), measure_colour(column.measure), shares[result])


def figure_of(
    plan: Plan,
    read_runs: Callable[[Sequence[str]], pd.DataFrame],
    results: Sequence[str] | None,
    kind: str | None,
    token: str | None,
) -> Sheet:
    """See `Sweep.plot`."""
    from memetics.viz.figures import sweeps as figures

    kind, axes = _checked_kind(plan, kind), _axes(plan)
    if results is not None and not 0 < len(results) <= _MOST_PANELS:
        raise InputError(f"A figure shows from 1 to {_MOST_PANELS} results.")
    usual = [*(_NARROW if kind in ("effects", "sensitivity") else _MAIN), "payoff"]
    usual += [name for name in overall_results(plan) if name.endswith("_cooperation")]
    own = [*plan.own.outcomes, *(each.name for each in (plan.own.game.measures if plan.own.game else ()))]
    usual = list(dict.fromkeys([*own, *usual]))
    panels = [panel_for(plan, result) for result in results or usual]
    runs = read_runs([panel.result for panel in panels])
    if results is None:
        panels = [panel for panel in panels if runs[panel.result].notna().any()] or panels[:1]
        panels = [panel for panel in panels if panel.result != "payoff" or len(panels) < 4]
        if own:
            del panels[max(len(_MAIN), min(len(own), _MOST_PANELS)) :]
        elif len(panels) > len(_MAIN):  # a second game's cooperation takes the last place
            del panels[len(_MAIN) - 1]
    if not axes:
        runs, axes = runs.assign(cell="all runs"), ["cell"]
    logs = [name for name in axes if _is_logarithmic(plan, name)]
    title = plan.title or _title(plan, kind)
    if kind == "sensitivity":
        figure = figures.sensitivity(
            title, sobol_indices(plan, runs, [panel.result for panel in panels]), panels
        )
    elif kind == "effects":
        tables = {name: [_effect(plan, runs, name, panel) for panel in panels] for name in axes}
        figure = figures.effects(title, tables, panels, runs if plan.samples else None, logs)
    else:
        cells = [estimates(runs, axes, panel.result, panel.is_share) for panel in panels]
        figure = (
            figures.curves(title, cells, panels, logs)
            if kind == "curves"
            else figures.phases(title, cells, panels)
        )
    figure.sign(token, _caption(plan, runs, kind))
    return figure


def _checked_kind(plan: Plan, kind: str | None) -> str:
    kind, axes = kind or usual_kinds(plan)[0], _axes(plan)
    if kind not in KINDS:
        raise unknown("kind of figure", kind, KINDS)
    crossed = len(axes) == 2 and not plan.samples
    fits = {
        "curves": not plan.samples and (len(axes) < 2 or (crossed and _levels(plan, axes[1]) <= _MOST_LINES)),
        "phases": crossed,
        "effects": True,
        "sensitivity": plan.design == "sobol",
    }
    if not fits[kind]:
        others = joined([name for name, fit in fits.items() if fit])
        raise InputError(f"This sweep cannot be drawn as {kind}. It can be drawn as {others}.")
    return kind


def _axes(plan: Plan) -> list[str]:
    """What takes more than one value. Of two, the one for the horizontal axis comes first."""
    axes = [name for name in ([CASE] if plan.cases else []) + list(plan.vary) if _levels(plan, name) > 1]
    if len(axes) == 2 and not plan.samples:
        axes.sort(
            key=lambda name: (
                not plan.is_numeric(name) and _levels(plan, name) <= _MOST_LINES,
                -_levels(plan, name),
            )
        )
    return axes


def _levels(plan: Plan, name: str) -> int:
    return len(plan.cases if name == CASE else plan.vary[name])


def _is_logarithmic(plan: Plan, name: str) -> bool:
    """Whether an axis was given on a log scale, or is spread much like one."""
    axis = plan.vary.get(name, ())
    if isinstance(axis, Span):
        return axis.scale == "log"
    if not plan.is_numeric(name) or len(axis) < 3 or None in axis or min(axis) <= 0:
        return False
    return bool(max(axis) >= 20 * min(axis) and np.median(axis) < max(axis) / 4)


def _effect(plan: Plan, runs: pd.DataFrame, name: str, panel: Panel) -> pd.DataFrame:
    """One parameter's effect, averaged over the others. A sampled range is cut into strips of equal count."""
    if not plan.samples:
        return estimates(runs, [name], panel.result, panel.is_share)
    cells = runs.groupby(list(plan.varied), sort=False, dropna=False)[panel.result].mean().reset_index()
    groups: Any = cells[name]
    if isinstance(plan.vary[name], Span) and groups.nunique() > _STRIPS:
        strips = min(max(len(cells) // 6, 1), _STRIPS)
        groups = (
            cells[name].groupby(pd.qcut(groups, strips, labels=False, duplicates="drop")).transform("median")
        )
    order = None if plan.is_numeric(name) else [as_text(value) for value in plan.vary[name]].index
    rows = [
        (key, *estimate(values.tolist(), panel.is_share))
        for key, values in cells[panel.result].groupby(groups, dropna=False)
    ]
    rows.sort(key=lambda row: order(row[0]) if order else row[0])
    return pd.DataFrame(rows, columns=[name, *Estimate._fields])


def _measures(plan: Plan) -> dict[str, Column]:
    return {name: column for game in reversed(plan.games) for name, column in columns(games_of(game)).items()}


def _title(plan: Plan, kind: str) -> str:
    games = joined(list(dict.fromkeys(game.title for choice in plan.games for game in games_of(choice))))
    axes = _axes(plan)
    if kind == "sensitivity":
        return f"{games}: which parameters matter"
    return f"{games} by {joined(axes) if len(axes) < 4 else f'{len(axes)} parameters'}" if axes else games


def _caption(plan: Plan, runs: pd.DataFrame, kind: str) -> str:
    done = len(runs)
    intervals = ", with 95% intervals" if plan.replicates > 1 or plan.samples else ""
    shown = {
        "curves": f"Means over replicates{intervals}.",
        "phases": "Means over replicates. A blank cell has no value.",
        "effects": f"Each parameter's means over all values of the others{intervals}.",
        "sensitivity": f"Sobol indices{intervals}.",
    }[kind]
    size = f"{counted(plan.size, 'cell')}, {replicates_in_words(plan, runs)}"
    unfinished = f"Unfinished, so with no token: {done:,} of {plan.runs:,} runs." * (done < plan.runs)
    fixed = ", ".join(
        f"{name} = {as_text(value)}"
        for name, value in (plan.base | plan.fixed).items()
        if name not in plan.vary
    )
    caveats = dict.fromkeys(game.caveat for choice in plan.games for game in games_of(choice))
    own = f"It used its author's own code ({plan.own}), which no token can check." * bool(plan.own)
    facts = f"The end is the last tenth of the steps. {size}, seed {plan.seed}."
    return " ".join(
        filter(None, [shown, facts, unfinished, fixed and f"Fixed: {fixed[:300]}.", own, *caveats])
    )
