"""The tables of a report in a reader's words: headings, societies by name, and shares as percentages."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import pandas as pd

from memetics.analysis.exact.notation import PLAINLY, STATES
from memetics.analysis.report import Report, chance, percent, points
from memetics.analysis.writing import flat
from memetics.core.errors import label_of
from memetics.core.phrases import capital
from memetics.parameters.schema import SOCIETIES
from memetics.records.claims import read_claim
from memetics.records.wording import printable, society_label

_Write = Callable[[Any], str]


def _plain(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:z.6f}" if 1e-6 <= abs(value) < 1e-3 else f"{value:z.4f}"
    return str(value)


class _Column(NamedTuple):
    heading: str = ""  # if it is not the column's name
    write: _Write = _plain


_Columns = Mapping[str, _Column | None]  # None leaves a column out

_SHARE = _Column(write=percent)
_ENDS = {"low": "95% interval from", "high": "95% interval to"}
_TITLES = {
    "all_cases": "Cases of all outbreaks",
    "claims": "Numbers told",
    "invented": "Invented memes",
    "log10_chances": "Chances, as powers of ten",
    "matrix": "From state to state",
    "pairs": "Each seed",
    "reproduction": "Reproduction number",
    "rest_points": "Mixes at rest",
    "steps": "Step by step",
    "transitions": "Turns",
}
_VERDICTS = {
    "needs": "needed",
    "may_need": "added to it, perhaps needed",
    "added_to_by": "added to it",
    "softened_by": "worked against it",
    "came_along": "only came along",
    "not_needed": "not needed",
    "changed_before": "changes where it starts",
    "cannot_tell": "cannot tell",
}


def table_title(name: str, analysis: str = "") -> str:
    """What a reader calls one of a report's tables."""
    if (analysis, name) == ("outbreak", "tree"):
        return "Cases"
    return _TITLES.get(name) or _spaced(name)


def verdict_in_words(verdict: str) -> str:
    """A meme's part in a turn, as `why` found it."""
    return _VERDICTS[verdict]


def readable(report: Report, name: str, rows: pd.DataFrame) -> pd.DataFrame:
    """Some or all `rows` of the report's table with this name, as text."""
    rows = flat(rows)
    described = _FIXED_COLUMNS.get(report.name) or _DESCRIBERS[report.name](report, name)
    if (report.name, name) == ("story", "claims"):  # steps and shares stand in one column
        told = zip(rows.claim, rows.value, strict=True)
        rows = rows.assign(value=[f"step {v:.0f}" if read_claim(c).is_step else percent(v) for c, v in told])
    shown = {key: column for key in rows if (column := described.get(key, _Column()))}
    cells = [
        ["" if pd.isna(value) else printable(column.write(value)) for value in rows[key].tolist()]
        for key, column in shown.items()
    ]
    headings = [printable(column.heading or _spaced(key)) for key, column in shown.items()]
    return pd.DataFrame(list(zip(*cells, strict=True)), columns=headings, dtype=object)


def _spaced(name: str) -> str:
    return capital(name.replace("_", " "))


def _headed(headings: Mapping[str, str], write: _Write = _plain) -> dict[str, _Column]:
    return {key: _Column(heading, write) for key, heading in headings.items()}


def _each_strategy(report: Report, write: _Write) -> dict[str, _Column]:
    return {strategy: _Column(strategy, write) for strategy in report.values["strategies"]}


def _power_of_ten(logarithm: float) -> str:
    return f"{logarithm:z,.1f}"


def _table(report: Report, name: str) -> _Columns:
    return _each_strategy(report, _plain)


def _equilibria(report: Report, name: str) -> _Columns:
    return {
        **_each_strategy(report, _plain if name == "payoffs" else percent),
        **_headed({"cooperation": "", "deception": ""}, lambda share: percent(round(share, 12))),
        "share": _SHARE,
        **_headed({"set": "Number", "gap": "Best-reply gap", "neutral": "Strategies that can drift in"}),
        "time": _Column(write="{:g}".format),
    }


def _fixation(report: Report, name: str) -> _Columns:
    return _each_strategy(report, chance if name == "chances" else _power_of_ten) | {
        "chance": _Column(write=chance)
    }


def _story(report: Report, name: str) -> _Columns:
    labels, quantities = report.values["labels"], report.values["quantities"]
    return {
        **_headed({key: capital(label) for key, label in labels.items()}, percent),
        "sentence": None,
        "claim": _Column("What", quantities.__getitem__),
        "measure": _Column(write=labels.__getitem__),
        "mean": _SHARE,
    }


def _why(report: Report, name: str) -> _Columns:
    turns = [
        f"{turn['direction']}, steps {turn['first_step']} to {turn['last_step']}"
        for turn in report.values["turns"]
    ]
    strict = {"strict_low": "Stricter interval from", "strict_high": "Stricter interval to"}
    return {
        "turn": _Column(write=lambda number: turns[number - 1]),
        "verdict": _Column(write=verdict_in_words),
        **dict.fromkeys(("with_it", "without_it"), _SHARE),
        **_headed({"difference": "", **_ENDS, **strict}, points),
    }


def _robust(report: Report, name: str) -> _Columns:
    in_hundredths = points if report.values["is_difference"] else percent
    return {
        "parameter": _Column("Setting", label_of),
        **_headed({"value": "Mean", **_ENDS}, in_hundredths if report.values["is_share"] else _plain),
    }


def _knockout(report: Report, name: str) -> _Columns:
    level, change = (percent, points) if report.values["is_share"] else (_plain, _plain)
    return {
        **_headed({"with_it": "In the pool", "without_it": "Out of the pool"}, level),
        **_headed({"difference": "", **_ENDS}, change),
    }


def _well_mixed(report: Report, name: str) -> _Columns:
    curves = {"run": "This run", "prediction": "Prediction", "on_graph": "On the graph", "stirred": "Stirred"}
    return {
        "measure": _Column(write=report.values["labels"].__getitem__),
        "society": _Column("Curve", curves.__getitem__),
        **_headed(curves | dict.fromkeys(("mean", "lowest", "highest"), ""), percent),
        **_headed({"effect": "The graph's effect", **_ENDS}, points),
    }


def _outbreak(report: Report, name: str) -> _Columns:
    societies = dict(zip(SOCIETIES, map(society_label, report.values["names"]), strict=False))
    cases = report.tables["all_cases"]
    agents = dict(zip(cases.agent, cases.get("name", cases.agent), strict=True))
    headings = {
        "caught": "Caught at step",
        "lost": "Lost at step",
        "began": "Began at step",
        "ended": "Ended at step",
        "parent": "From case",
        "passed_on": "Cases caused",
        "crossed": "Across the border",
        "all_outbreaks": "In all outbreaks",
    }
    return {
        **_headed(headings | societies),
        **_headed({"agent": "", "source": "Caught from"}, lambda agent: str(agents[agent])),
        "society": _Column(write=societies.__getitem__),
        "reproduction_number": _Column(write="{:.2f}".format),
        "first_case": None,
        "name": None,
    }


def _muller(report: Report, name: str) -> _Columns:
    bands = {str(number): f"Lineage {number}" for number in report.tables["lineages"].lineage}
    return {
        **_headed({"parent": "Arose from", "born": "Arose at step", "peak_step": "Peak at step"}),
        **_headed({"peak": "Share at its peak", "final": "Share at the end", "others": "", **bands}, percent),
    }


_STATES_IN_WORDS = {state: "{}, {}'s turn".format(*state.split(".")) for state in STATES}

# An analysis has its columns here if they are the same in every report, and else a function below.
_FIXED_COLUMNS: dict[str, _Columns] = {
    "replies": _headed({"strategy": "Newcomer", "payoff": "It earns", "host_payoff": "The host earns"}),
    "alike": _headed({"differ_in": "They differ in", "like": "Behaves like"}),
    "exploit": {
        "best_reply_payoff": _Column("The best reply earns"),
        "best_player_payoff": _Column("The best player earns"),
        "beyond_best_reply": _Column("Best player less best reply"),
    },
    "shares": {
        "share": _Column("Share of the time", percent),
        "log10_share": _Column("As a power of ten", _power_of_ten),
    },
    "immunomemes": {
        "advantage_with": _Column("Invader's advantage with it"),
        "advantage_without": _Column("With another meme"),
        "over_first": _Column("Protection, beside the locus's first meme"),
        "hosts_safe": _Column("Hosts that are safe", percent),
    },
    "notation": {
        **_headed({state: f"To {words}" for state, words in _STATES_IN_WORDS.items()}, percent),
        **_headed({"line": "In the designer's notation", "state": "The Shows are", "agent": "Player"}),
        **_headed({"meme": "Does", "outcome": "Outcome"}, lambda word: PLAINLY.get(word, "")),
        "from": _Column(write=_STATES_IN_WORDS.__getitem__),
        "to": _Column("Then they are"),
        "per_round": _Column("Times a round", "{:.2f}".format),
        "chance": _Column("Share of such turns", percent),
    },
    "family_tree": {
        **_headed({"hangs_from": "Hangs from row", "edits": "Edits between them", "step": "From step"}),
        **_headed({"arose": "First arose at step", "took_hold": "Took hold at step"}),
        **_headed({"peak": "Share at its peak", "share": "Highest share"}, percent),
        "peak_step": _Column("Peak at step"),
    },
}
_DESCRIBERS: dict[str, Callable[[Report, str], _Columns]] = {
    "table": _table,
    "equilibria": _equilibria,
    "flow": _equilibria,
    "fixation": _fixation,
    "story": _story,
    "why": _why,
    "robust": _robust,
    "knockout": _knockout,
    "well_mixed": _well_mixed,
    "outbreak": _outbreak,
    "muller": _muller,
}
