"""Which figure suits a sweep, and the tables that it is drawn from."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from memetics.core.errors import InputError, unknown
from memetics.core.phrases import capital, counted, joined
from memetics.dynamics.measures import LENGTH, Column, columns
from memetics.games.language.definitions import read_definitions
from memetics.games.variants import house_rules_of
from memetics.parameters.values import as_text
from memetics.records.claim_words import events_in_words, meme_in_words, values_in_words
from memetics.records.inventions import gathered_locus
from memetics.records.side_measures import is_of_sides, overall_side_measures
from memetics.records.variant_words import invented_rules, meme_rules
from memetics.records.wording import (
    PLACES,
    TOWARDS,
    UNNAMED,
    across_in_words,
    measure_name,
    names_in,
    parameter_in_words,
    shortened,
    society_phrase,
)
from memetics.sweeps.axes import Span
from memetics.sweeps.designs import CASE
from memetics.sweeps.intervals import Estimate, estimate
from memetics.sweeps.outcomes import ENDINGS, MEME_COLUMN, games_of
from memetics.sweeps.plan import Plan
from memetics.sweeps.sensitivity import sobol_indices
from memetics.sweeps.wording import replicates_in_words

if TYPE_CHECKING:
    from memetics.viz.figures.style import Sheet
    from memetics.viz.figures.sweeps_panels import Panel

ReadRuns = Callable[[Sequence[str]], pd.DataFrame]  # gives these columns of `runs.csv`

KINDS = ("curves", "phases", "effects", "sensitivity")

# Cooperation can be high while signals mean nothing, so it is shown beside truthfulness and trust.
_MAIN = ("cooperation", "truthfulness", "trust", "cooperation_low", "deception_peak", "deception")
_NARROW_KINDS = ("effects", "sensitivity")  # which have room for fewer results
_NARROW = ("cooperation", "cooperation_low", "deception_peak", "truthfulness")
_BESIDE_BOARDS = ("cooperation", "truthfulness", "deception_peak")
WHEN = {"": "at the end", "_peak": "at its peak", "_low": "at its lowest"}
_APART = ("deception_peak", "truthfulness", "payoff")
_WORDED = ("events", "graph", "memes")
_OWN_GRAPH = re.compile(r"^given:.*")
_LONGEST_FIXED, _LONGEST_LEVEL = 300, 60
_MOST_LINES, _MOST_PANELS, _STRIPS = 6, 24, 8


def usual_kinds(plan: Plan) -> list[str]:
    """The kinds of figure that a sweep gets without asking, the best first."""
    if plan.samples:
        return ["sensitivity", "effects"] if plan.design == "sobol" else ["effects"]
    axes = axes_of(plan)
    if len(axes) != 2:
        return ["curves" if len(axes) < 2 else "effects"]
    if _levels(plan, axes[1]) > _MOST_LINES:
        return ["phases"]
    return ["phases", "curves"] if all(map(plan.is_numeric, axes)) else ["curves", "phases"]


def overall_results(plan: Plan) -> list[str]:
    """One's own outcomes, and each overall measure in the last tenth, at its peak and at its lowest."""
    overall = (name for name, column in _measures(plan).items() if not column.place)
    names = dict.fromkeys([*board_results(plan), *overall])
    return [*plan.own.outcomes, *(name + ending for name in names for ending in ENDINGS)]


def board_results(plan: Plan) -> list[str]:
    """The overall measures of any game in which two sides meet. They are shown first."""
    return overall_side_measures(games[0] for games in plan.variants)


def sided_results(plan: Plan) -> list[str]:
    """Who wins across the border, in each game."""
    return [name for name, column in _measures(plan).items() if _is_won(column)]


def house_results(plan: Plan) -> list[str]:
    """How long a game lasts and who wins, for each game whose house rules vary."""
    varied = set(plan.varied_house_rules)
    return [
        name
        for measure in (LENGTH, "wins")
        for name, column in _measures(plan).items()
        if column.measure == measure and (measure != LENGTH or not column.place)
        if column.game and varied & house_rules_of(column.game).keys()
    ]


def societies_of(plan: Plan) -> tuple[str, ...]:
    """What the societies are called in all of a sweep's runs."""
    common = plan.base | plan.fixed
    if "names" in plan.varied:
        return UNNAMED
    names = {names_in(common | {"graph": graph}) for graph in plan.values_of("graph")} or {names_in(common)}
    own = plan.graphs.get(common.get("graph", ""))
    if own and names == {UNNAMED} and "graph" not in plan.varied:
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
    from memetics.viz.palette import PLACE_COLOURS, measure_colour

    measures, shares = _measures(plan), plan.results
    if result not in shares:
        raise unknown("result", result, shares, "in this sweep")
    if result in plan.own.outcomes:
        return Panel(result, result.replace("_", " "), "own outcome", measure_colour(result), False)
    ending, (a, b) = ending_of(result), map(society_phrase, societies_of(plan))
    places = PLACES | {"a": f"among {a}", "b": f"among {b}", "a_to_b": f"{a} to {b}", "b_to_a": f"{b} to {a}"}
    if (column := measures.get(result.removesuffix(ending))) is None:
        meme, audience, society = MEME_COLUMN.findall(result)[0]
        whom = ", ".join(filter(None, [TOWARDS[audience], places.get(society)]))
        games = tuple(game for games in plan.variants for game in games)
        title = meme_in_words(meme, games) if gathered_locus(meme, games) else f"the meme {meme}"
        return Panel(result, title, whom, measure_colour(meme), True)
    name, _, label = measure_name(column).removesuffix(")").partition(" (")
    colour = measure_colour(column.measure)
    if _is_won(column):
        colour = PLACE_COLOURS[column.place]
        places |= {"a_to_b": f"{a} over {b}", "b_to_a": f"{b} over {a}"}
    if is_of_sides(column) and not column.place:
        label = column.meaning
    other_game = column.game.title if column.game and column.name.startswith(column.game.name) else ""
    notes = (other_game, places.get(column.place), label if len(plan.games) == 1 else "", WHEN[ending])
    return Panel(result, name, ", ".join(filter(None, notes)), colour, shares[result])


def apart_results(plan: Plan, results: Sequence[str], lacking: Collection[str] = ()) -> list[str]:
    """If `mixing` varies, these overall results within the societies, and then across the border.

    Pooled, they change with the share of games that cross the border, even if no game at home does.
    """
    if "mixing" not in plan.varied or len(set(plan.values_of("mixing"))) < 2:
        return []
    places = ("_a", "_b", "_across") if _lacks_within(lacking) else ("_within", "_across")
    parts = [(result.removesuffix(ending_of(result)), ending_of(result)) for result in results]
    return [measure + place + ending for place in places for measure, ending in parts]


def figure_of(
    plan: Plan,
    read_runs: ReadRuns,
    results: Sequence[str] | None,
    kind: str | None,
    token: str | None,
    lacking: Collection[str] = (),
) -> Sheet:
    """See `Sweep.plot`."""
    from memetics.viz.figures import sweeps as figures

    kind, axes = _checked_kind(plan, kind), axes_of(plan)
    if results is not None and not 0 < len(results) <= _MOST_PANELS:
        raise InputError(f"A figure shows from 1 to {_MOST_PANELS} results.")
    panels = [panel_for(plan, result) for result in results or _usual_results(plan, read_runs, kind, lacking)]
    runs = read_runs([panel.result for panel in panels])
    if not axes:
        runs, axes = runs.assign(cell="all runs"), ["cell"]
    logs = [axis_label(plan, name) for name in axes if is_logarithmic(plan, name)]
    title = plan.title or _title(plan, kind)
    if kind == "sensitivity":
        indices = sobol_indices(plan, runs, [panel.result for panel in panels])
        indices["parameter"] = [axis_label(plan, name) for name in indices["parameter"]]
        figure = figures.sensitivity(title, indices, panels)
    elif kind == "effects":
        tables = {
            axis_label(plan, name): [
                labelled(plan, effect(plan, runs, name, panel.result, panel.is_share)) for panel in panels
            ]
            for name in axes
        }
        figure = figures.effects(title, tables, panels, labelled(plan, runs) if plan.samples else None, logs)
    else:
        cells = [labelled(plan, estimates(runs, axes, panel.result, panel.is_share)) for panel in panels]
        figure = (
            figures.curves(title, cells, panels, logs)
            if kind == "curves"
            else figures.phases(title, cells, panels)
        )
    figure.sign(token, _caption(plan, runs, kind))
    shown = "; ".join(f"{panel.name}, {panel.note}" for panel in panels)
    figure.alt = f"{title}. {counted(len(panels), 'result')} of a sweep: {shown}."
    return figure


def axis_in_words(plan: Plan, name: str) -> str:
    """What varies, as part of a sentence."""
    return parameter_in_words(name, societies_of(plan))


def axis_label(plan: Plan, name: str) -> str:
    """The same at an axis. Cases need no label, and are known by their key."""
    return name if name in (CASE, "cell") else capital(axis_in_words(plan, name))


def labelled(plan: Plan, table: pd.DataFrame) -> pd.DataFrame:
    """A table whose varied parameters, and their values, are in the user's words."""
    varied = [name for name in plan.varied if name in table]
    worded = {name: table[name].map(_level_names(plan, name)) for name in varied if name in _WORDED}
    return table.assign(**worded).rename(columns={name: axis_label(plan, name) for name in varied})


def level_in_words(plan: Plan, name: str, value: Any) -> str:
    """Such as "mixing 0.2"."""
    text = (
        _level_names(plan, name)(value)
        if name in _WORDED
        else as_text(getattr(value, "item", lambda: value)())
    )
    return text if name in (CASE, *_WORDED) else f"{axis_in_words(plan, name)} {text}"


def games_in_words(plan: Plan) -> str:
    """The titles of the games that are played."""
    return joined(list(dict.fromkeys(game.title for choice in plan.games for game in games_of(choice))))


def intervals_in_words(plan: Plan, runs: pd.DataFrame) -> str:
    """What a caption adds if there are intervals to draw."""
    return ", with 95% intervals" if runs["replicate"].nunique() > 1 or plan.samples else ""


def facts_in_words(plan: Plan, runs: pd.DataFrame) -> str:
    """The end of every caption: the sweep's size, what is fixed, and any caveat."""
    size = f"{counted(plan.size, 'cell')}, {replicates_in_words(plan, runs)}"
    unfinished = f"Unfinished, so with no token: {len(runs):,} of {plan.runs:,} runs."
    common = {name: value for name, value in (plan.base | plan.fixed).items() if name not in plan.vary}
    common.pop("memes", None)
    fixed = shortened(values_in_words(common, societies_of(plan)), _LONGEST_FIXED)
    sentences = [
        f"The end is the last tenth of the steps. {size}, seed {plan.seed}.",
        unfinished * (len(runs) < plan.runs),
        fixed and f"Fixed: {fixed}.",
        f"It used its author's own code ({plan.own}), which no token can check." * bool(plan.own),
        "A game that neither side wins, such as a draw, counts for neither." * bool(plan.varied_house_rules),
        across_in_words(games[0] for games in plan.variants)
        * bool(board_results(plan) and "mixing" in plan.varied),
        *caveats_of(plan),
    ]
    return " ".join(filter(None, sentences))


def caveats_of(plan: Plan) -> list[str]:
    """What must be said about the form of each game that is played, and the rules of own and given memes."""
    games = [game for each in plan.variants for game in each]
    given = (value for name in ("start", "start_a", "start_b", "events") for value in plan.values_of(name))
    caveats = dict.fromkeys(game.caveat for game in games if game.caveat)
    return [*caveats, *meme_rules(games), *invented_rules(games, given)]


def _usual_results(plan: Plan, read_runs: ReadRuns, kind: str, lacking: Collection[str]) -> list[str]:
    of_rounds = _usual_of_rounds(plan, read_runs, kind, lacking)
    if not (of_boards := board_results(plan)):
        return of_rounds
    is_narrow = kind in _NARROW_KINDS
    if {*of_rounds} <= {*_MAIN, *_NARROW}:
        of_rounds = list(_BESIDE_BOARDS[: 2 if is_narrow else None])
    first = [*plan.own.outcomes, *of_boards[: 2 if is_narrow else None]]
    return list(dict.fromkeys([*first, *of_rounds]))[:_MOST_PANELS]


def _usual_of_rounds(plan: Plan, read_runs: ReadRuns, kind: str, lacking: Collection[str]) -> list[str]:
    is_narrow = kind in _NARROW_KINDS
    second = [name for name in overall_results(plan) if name.endswith("_cooperation")]
    own = [*plan.own.outcomes, *(each.name for each in (plan.own.game.measures if plan.own.game else ()))]
    usual = list(dict.fromkeys([*own, *(_NARROW if is_narrow else _MAIN), "payoff", *second]))
    house, is_old = house_results(plan), _lacks_within(lacking)
    asked = list(dict.fromkeys([*house, *usual]))
    has_value = read_runs(asked)[asked].notna().any()
    house = [result for result in house if has_value[result] and result not in usual]
    usual = [result for result in usual if has_value[result]] or usual[:1]
    to_part = [result for result in dict.fromkeys([*own, "cooperation", *second, *_APART]) if result in usual]
    to_part = [result for result in to_part if result not in plan.own.outcomes and _is_pooled(plan, result)]
    if apart := apart_results(plan, to_part[: 2 if is_narrow or is_old else 3], lacking):
        apart = apart[::2] + apart[1::2] if is_old and len(apart) == 6 else apart  # a row for each measure
        return [*plan.own.outcomes, *house, *apart][:_MOST_PANELS]
    usual = [result for result in usual if result != "payoff" or len(usual) < 4]
    if own:
        del usual[max(len(_MAIN), min(len(own), _MOST_PANELS)) :]
    elif len(usual) > len(_MAIN):  # a second game's cooperation takes the last place
        del usual[len(_MAIN) - 1]
    if house and not own:
        kept = [result for result in (*second, "cooperation", "deception_peak", "trust") if result in usual]
        usual = kept[: 1 if is_narrow else 3]
    return [*house, *usual][:_MOST_PANELS]


def _is_won(column: Column) -> bool:
    return column.measure == "wins" or (is_of_sides(column) and bool(column.place))


def _lacks_within(lacking: Collection[str]) -> bool:
    return "payoff_within" in lacking


def _is_pooled(plan: Plan, result: str) -> bool:
    return f"{result.removesuffix(ending_of(result))}_across" in plan.results


def ending_of(result: str) -> str:
    """The suffix that makes a result a peak or a low. A late mean has none."""
    return max(filter(result.endswith, ENDINGS), key=len)


def _level_names(plan: Plan, name: str) -> Callable[[Any], str]:
    """Words for values that are written in a token's syntax. Those that would read alike are numbered."""
    names, texts = societies_of(plan), dict.fromkeys(map(as_text, plan.values_of(name)))
    words = {
        text: events_in_words(text, names)
        if name == "events"
        else memes_in_words(plan, text)
        if name == "memes"
        else _OWN_GRAPH.sub("a graph of one's own", text)
        for text in texts
    }
    shown = [shortened(each, _LONGEST_LEVEL) for each in words.values()]
    if len(set(shown)) < len(shown):
        words = {text: f"{number}: {words[text]}" for number, text in enumerate(words, 1)}
    return lambda text: words.get(text, text)


def memes_in_words(plan: Plan, text: str) -> str:
    """A value of `memes` as a label, without those that every cell has: "liar: lie"."""
    held = {
        frozenset((meme.name, meme.sentence) for game in games for meme in game.own_memes)
        for games in plan.variants
    }
    shared = frozenset.intersection(*held) if len(held) > 1 else frozenset()
    own = (f"{name}: {rule}" for name, _, rule in read_definitions(text) if (name, rule) not in shared)
    return "; ".join(own) or "no further meme"


def _checked_kind(plan: Plan, kind: str | None) -> str:
    kind, axes = kind or usual_kinds(plan)[0], axes_of(plan)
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


def axes_of(plan: Plan) -> list[str]:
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


def is_logarithmic(plan: Plan, name: str) -> bool:
    """Whether an axis was given on a log scale, or is spread much like one."""
    axis = plan.vary.get(name, ())
    if isinstance(axis, Span):
        return axis.scale == "log"
    if not plan.is_numeric(name) or len(axis) < 3 or None in axis or min(axis) <= 0:
        return False
    return bool(max(axis) >= 20 * min(axis) and np.median(axis) < max(axis) / 4)


def effect(plan: Plan, runs: pd.DataFrame, name: str, result: str, is_share: bool) -> pd.DataFrame:
    """One parameter's effect, averaged over the others. A sampled range is cut into strips of equal count."""
    if not plan.samples or name == "cell":
        return estimates(runs, [name], result, is_share)
    cells = runs.groupby(list(plan.varied), sort=False, dropna=False)[result].mean().reset_index()
    groups: Any = cells[name]
    if isinstance(plan.vary[name], Span) and groups.nunique() > _STRIPS:
        strips = min(max(len(cells) // 6, 1), _STRIPS)
        groups = (
            cells[name].groupby(pd.qcut(groups, strips, labels=False, duplicates="drop")).transform("median")
        )
    order = None if plan.is_numeric(name) else [as_text(value) for value in plan.vary[name]].index
    rows = [
        (key, *estimate(values.tolist(), is_share))
        for key, values in cells[result].groupby(groups, dropna=False)
    ]
    rows.sort(key=lambda row: order(row[0]) if order else row[0])
    return pd.DataFrame(rows, columns=[name, *Estimate._fields])


def _measures(plan: Plan) -> dict[str, Column]:
    return {name: column for games in reversed(plan.variants) for name, column in columns(games).items()}


def _title(plan: Plan, kind: str) -> str:
    games, axes = games_in_words(plan), [axis_in_words(plan, name) for name in axes_of(plan)]
    if kind == "sensitivity":
        return f"{games}: which parameters matter"
    return f"{games} by {joined(axes) if len(axes) < 4 else f'{len(axes)} parameters'}" if axes else games


def _caption(plan: Plan, runs: pd.DataFrame, kind: str) -> str:
    intervals = intervals_in_words(plan, runs)
    shown = {
        "curves": f"Means over replicates{intervals}.",
        "phases": "Means over replicates. A blank cell has no value.",
        "effects": f"Each parameter's means over all values of the others{intervals}.",
        "sensitivity": f"Sobol indices{intervals}.",
    }[kind]
    return f"{shown} {facts_in_words(plan, runs)}"
