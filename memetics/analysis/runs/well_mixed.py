"""The graph's effect: a run beside the same societies well mixed."""

from typing import Any

import numpy as np
import pandas as pd

from memetics.analysis.exact.mean_field import predict, why_no_prediction
from memetics.analysis.report import Report, percent, points
from memetics.analysis.runs.reruns import FEWEST_TO_TELL, possible_difference
from memetics.analysis.runs.wording import measure_in_words
from memetics.core.errors import InputError
from memetics.core.inputs import whole
from memetics.core.progress import Progress
from memetics.core.randomness import STANDALONE, address, branch, shuffled
from memetics.dynamics.state import State
from memetics.engines.cost import Cost, check_cost, estimate
from memetics.engines.engine import Engine
from memetics.engines.fast import FastEngine
from memetics.parameters.schema import Parameters
from memetics.records.queries import headlines
from memetics.records.record import Record
from memetics.records.wording import caveats, setting
from memetics.runs.many_seeds import Measures, on_seeds, replicate_seeds, run_to_end, stacked
from memetics.runs.resolve import record_for
from memetics.sweeps.intervals import estimate as mean_of

USUAL_REPLICATES = 5
_PREDICTED_PAIR = 0.004 / 120**2  # seconds for a step, for each pair of strategies
_MEASURES = 2  # of each game
_LARGE_EFFECT = 0.2  # an interval that holds both this and 0 cannot tell


class StirredEngine(FastEngine):
    """Moves every agent to a new place in its society before and after imitation, so no cluster can form."""

    stride = Engine.stride

    def remember(self, step: int) -> None:
        """Neighbours are new at every step, so nobody is wronged or warned."""

    def learn(self, step: int) -> None:
        key = address(self.settings.seed, step, STANDALONE)
        _stir(self.state, branch(key, 0))
        super().learn(step)
        _stir(self.state, branch(key, 1))

    def play(self, step: int) -> None:
        if step == 0:
            _stir(self.state, address(self.settings.seed, step, STANDALONE))
        super().play(step)


def _stir(state: State, key: int) -> None:
    order = shuffled(key, len(state.society))
    places = np.argsort(state.society, kind="stable")
    movers = order[np.argsort(state.society[order], kind="stable")]
    # An agent with no ties has no payoff to bring along, so it stays where it is.
    tied = np.diff(state.first) > 0
    for array in (state.memes, state.zealot, state.payoff, state.played):
        array[places[tied[places]]] = array[movers[tied[movers]]]


def well_mixed(
    run: Any,
    *,
    replicates: int = USUAL_REPLICATES,
    allow_large: bool = False,
    progress: Progress | None = None,
) -> Report:
    """A run beside the well-mixed prediction, and beside repeats on its graph and with the agents stirred.

    The prediction is for endless societies without luck. Stirring keeps size and luck, and takes away only
    the clusters that a graph allows. With `replicates=0` there is just the prediction.
    """
    replicates = whole("replicates", replicates, 0, 1000)
    record = record_for(run, allow_large)
    parameters = record.parameters
    shown = {c.name: c for game in parameters.games for c in headlines(record, game)[:_MEASURES]}
    if parameters.own_code or not shown:
        raise InputError(
            "To be compared with a well-mixed one, a run needs ties, and no game or meme in Python."
        )
    obstacle = why_no_prediction(parameters, record.graph)
    if obstacle and not replicates:
        raise InputError(
            f"The equations do not cover {obstacle}. Give some replicates, to see the run stirred."
        )
    cost = estimate(parameters) * (2 * replicates) + Cost(
        0 if obstacle else _PREDICTED_PAIR * len(parameters.games[0].strategies) ** 2 * parameters.steps
    )
    check_cost(cost, "This comparison", allow_large)

    curves = {"run": {name: record.steps[name].to_numpy(float)[None] for name in shown}}
    if not obstacle:
        curves["prediction"] = {
            name: values[None] for name, values in predict(parameters, record.graph).items()
        }
    if replicates:
        curves |= _repeats(parameters, replicates, progress)
    by_step = pd.concat(
        [_curve(name, curve, found[name]) for name in shown for curve, found in curves.items()],
        ignore_index=True,
    )
    means = pd.DataFrame([_means(name, curves) for name in shown])
    labels = {name: measure_in_words(record, column) for name, column in shown.items()}
    unpredicted = (
        [f"There is no prediction from equations, since they do not cover {obstacle}."] if obstacle else []
    )
    return Report(
        "well_mixed",
        "The run beside a well-mixed society",
        _caption(record, replicates, predicted=not obstacle),
        (
            *(words for row in means.to_dict("records") for words in _told(row, labels, replicates)),
            *unpredicted,
        ),
        {"means": means, "steps": by_step},
        {"replicates": replicates, "predicted": not obstacle, "labels": labels},
        shown=("means",),
        token=record.token,
    )


def _repeats(parameters: Parameters, replicates: int, progress: Progress | None) -> dict[str, Measures]:
    def both(run: Parameters) -> list[Measures]:
        return [run_to_end(run, engine=engine).history.measures() for engine in (FastEngine, StirredEngine)]

    runs = on_seeds([parameters], replicate_seeds(parameters, replicates), both, progress)
    on_graph, stirred = zip(*(pair for (pair,) in runs), strict=True)
    return {"on_graph": stacked(on_graph), "stirred": stacked(stirred)}


def _curve(measure: str, curve: str, values: np.ndarray) -> pd.DataFrame:
    runs = pd.DataFrame(values)
    columns = {"step": runs.columns, "mean": runs.mean(), "lowest": runs.min(), "highest": runs.max()}
    return pd.DataFrame({"measure": measure, "society": curve, **columns})


def _means(measure: str, curves: dict[str, dict[str, np.ndarray]]) -> dict[str, Any]:
    """Means over all steps, and the graph's effect with its 95% interval, paired by seed."""
    means = {curve: pd.DataFrame(found[measure]).mean(axis=1) for curve, found in curves.items()}
    row = {"measure": measure, **{curve: values.mean() for curve, values in means.items()}}
    if "stirred" in means:
        effect = mean_of(means["on_graph"] - means["stirred"])
        low, high = map(possible_difference, (effect.ci_low, effect.ci_high))
        row |= {"effect": effect.mean, "low": low, "high": high}
    return row


def _told(row: dict[str, Any], labels: dict[str, str], replicates: int) -> list[str]:
    means = f"Over the whole run, {labels[row['measure']]} averaged {percent(row['run'])}"
    if "prediction" in row:
        means += f", and the well-mixed prediction is {percent(row['prediction'])}"
    if "stirred" not in row:
        return [f"{means}."]
    return [
        f"{means}.",
        f"Repeats averaged {percent(row['on_graph'])} on the graph and {percent(row['stirred'])} stirred, "
        f"{_verdict(row['low'], row['high'], replicates)}.",
    ]


def _verdict(low: float, high: float, replicates: int) -> str:
    interval = f"(95% interval {points(low)} to {points(high)})"
    if low > 0 or high < 0:
        return f"so the graph {'raises' if low > 0 else 'lowers'} it {interval}"
    if replicates < FEWEST_TO_TELL or np.isnan(low):
        return "but these are too few runs to tell whether the graph matters"
    if max(-low, high) >= _LARGE_EFFECT:
        return (
            f"but they vary so much that these are too few runs to tell whether the graph matters {interval}"
        )
    return f"so they show no clear effect of the graph {interval}"


def _caption(record: Record, replicates: int, predicted: bool) -> str:
    parts = [f"A run of {setting(record)}."]
    if predicted:
        parts.append(
            "The prediction is for endless societies with the same rules and the same share of strangers, "
            "but no graph, luck or drift."
        )
    if replicates:
        parts.append(
            f"Repeats use {replicates} other seeds, on the graph and stirred: the agents of each society "
            "change places by lot before and after each step's imitation. Bands span the repeats."
        )
    if replicates and any(game.recalls() for game in record.parameters.games):
        parts.append(
            "Stirred agents have new neighbours at every step, so nobody is wronged or warned, and the "
            "graph's effect includes that of memory."
        )
    return " ".join(parts + caveats(record))
