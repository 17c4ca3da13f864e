"""The descent of strategies in a run, for a Muller plot.

A lineage is a strategy that arose in one agent, with all who took it from there. Its parent is the lineage
that this agent had before. The same strategy can arise many times, as many lineages.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from memetics.analysis.report import Report, percent
from memetics.analysis.runs.cases import RECOMBINATION
from memetics.analysis.runs.invented import rules_in_words, rules_of
from memetics.analysis.runs.tracing import audience_number, conforms, trace_changes
from memetics.analysis.runs.wording import towards
from memetics.core.errors import InputError, quoted, unknown
from memetics.core.phrases import counted
from memetics.core.progress import Progress
from memetics.dynamics.state import NOBODY
from memetics.engines.tracing import COPY, PLANT, START, Change, TracedStep
from memetics.games.variants import own_rules_of
from memetics.records.record import AUDIENCES, Record
from memetics.records.wording import caveats, setting
from memetics.runs.resolve import record_for
from memetics.runs.without_memes import edits_rules

OTHERS = 0  # the number of the band for small lineages with no large ancestor
_MOST_BANDS = 60


@dataclass
class Lineage:
    """One strategy from one origin."""

    strategy: int
    parent: int
    born: int
    cause: str
    size: int = 0
    peak: int = 0


def muller(
    run: Any,
    *,
    audience: str = "kin",
    game: str | None = None,
    smallest: float = 0.05,
    allow_large: bool = False,
    progress: Progress | None = None,
) -> Report:
    """A Muller plot: the share of each lineage of strategies over time, drawn inside the one it came from.

    A lineage gets a band of its own if it ever reaches the share `smallest`.
    """
    if isinstance(smallest, bool) or not isinstance(smallest, int | float) or not 0 < smallest <= 1:
        raise InputError(f"smallest must be a share above 0 and up to 1, not {quoted(smallest)}.")
    record = record_for(run, allow_large)
    side, number, agents = audience_number(record, audience), _game_number(record, game), record.graph.agents
    lineages, moves = find_lineages(trace_changes(record, number, side, allow_large, progress), agents)
    large = [n for n, one in enumerate(lineages) if one.peak / agents >= smallest]
    drawn = sorted(sorted(large, key=lambda n: -lineages[n].peak)[:_MOST_BANDS])
    band = _bands(lineages, drawn)

    steps, moved, amounts = np.array(moves).T
    everyone, own = np.zeros((2, record.parameters.steps + 1, len(drawn) + 1))
    np.add.at(everyone, (steps, band[moved]), amounts)
    np.add.at(own, (steps, band[moved]), amounts * np.isin(moved, drawn))
    everyone, own = everyone.cumsum(axis=0) / agents, own.cumsum(axis=0) / agents

    played = record.parameters.games[number]
    rows = [
        (
            band[n],
            played.write(one.strategy),
            band[one.parent] or None,
            one.cause,
            one.born,
            own[:, band[n]].max(),
            own[:, band[n]].argmax(),
            own[-1, band[n]],
        )
        for n, one in ((n, lineages[n]) for n in drawn)
    ]
    found = pd.DataFrame(
        rows, columns=["lineage", "strategy", "parent", "cause", "born", "peak", "peak_step", "final"]
    )
    by_step = pd.DataFrame(everyone, columns=["others", *map(str, range(1, len(drawn) + 1))])
    by_step.insert(0, "step", np.arange(len(by_step)))
    cut = (
        f"the {_MOST_BANDS} largest"
        if len(large) > len(drawn)
        else f"those that reach {percent(smallest)} of the agents"
    )
    rules = rules_of(record, found.strategy)
    tables = {"lineages": found.astype({"parent": "Int64"}), "shares": by_step}
    if rules:
        tables["invented"] = pd.DataFrame(rules.items(), columns=["meme", "rule"])
    told = _told(found, len(lineages), cut)
    return Report(
        "muller",
        f"The descent of {played.title} strategies{towards(record, AUDIENCES[side])}",
        f"A Muller plot of a run of {setting(record)}. Each band is a lineage, drawn inside the one it "
        f"arose from. Only {cut} are drawn. The smaller ones, which hold "
        f"{percent(max(1 - own.sum(axis=1).mean().round(12), 0))} of the agents on average, are counted "
        "with their nearest drawn ancestor, or are grey if they have none."
        + " Under conform, a copy is credited by lot to a neighbour who held that strategy."
        * conforms(record)
        + " An edit that gave a listed meme counts as a mutation." * edits_rules(record.parameters)
        + f" The invented memes: {'; '.join(f'{name} is “{rule}”' for name, rule in rules.items())}."
        * bool(rules)
        + "".join(f" {caveat}" for caveat in caveats(record)),
        (*told, *rules_in_words(record, told)),
        tables,
        {
            "game": played.name,
            "audience": AUDIENCES[side],
            "smallest": smallest,
            "lineages": len(lineages),
            "memes": own_rules_of(played),
            "invented": rules,
        },
        shown=tuple(name for name in tables if name != "shares") if drawn else (),
        token=record.token,
    )


def find_lineages(
    steps: Iterable[TracedStep], agents: int
) -> tuple[list[Lineage], list[tuple[int, int, int]]]:
    """Every lineage, parents first, and each change in their sizes as (step, lineage, amount).

    If a strategy arises again from the same parent while its lineage lives, it joins that lineage.
    """
    lineages: list[Lineage] = []
    lineage_of = [NOBODY] * agents
    latest: dict[tuple[int, int], int] = {}
    moves = []

    def joined(change: Change, step: int) -> int:
        for model in change.models:
            if lineages[lineage_of[model]].strategy == change.strategy:
                return lineage_of[model]
        origin = change.strategy, NOBODY if change.cause in (START, PLANT) else lineage_of[change.agent]
        if origin not in latest or not (
            lineages[latest[origin]].size or lineages[latest[origin]].born == step
        ):
            latest[origin] = len(lineages)
            lineages.append(Lineage(*origin, step, RECOMBINATION if change.cause == COPY else change.cause))
        return latest[origin]

    for step, batches in steps:
        amounts: Counter[int] = Counter()
        for batch in batches:
            for agent, lineage in [(change.agent, joined(change, step)) for change in batch]:
                amounts[lineage_of[agent]] -= 1
                amounts[lineage] += 1
                lineage_of[agent] = lineage
        amounts.pop(NOBODY, None)
        for lineage, amount in amounts.items():
            one = lineages[lineage]
            one.size += amount
            one.peak = max(one.peak, one.size)
            moves.append((step, lineage, amount))
    return lineages, moves


def _bands(lineages: list[Lineage], drawn: list[int]) -> np.ndarray:
    """The band in which each lineage is counted. The last entry is that of NOBODY."""
    numbers = {lineage: number for number, lineage in enumerate(drawn, OTHERS + 1)}
    band = np.full(len(lineages) + 1, OTHERS)
    for number, lineage in enumerate(lineages):
        band[number] = numbers.get(number, band[lineage.parent])
    return band


def _game_number(record: Record, game: str | None) -> int:
    names = [played.name for played in record.parameters.games]
    name = names[0] if game is None else str(game).strip().lower()
    if name not in names:
        raise unknown("game", game, names, "in this run")
    return names.index(name)


def _told(found: pd.DataFrame, lineages: int, cut: str) -> tuple[str, ...]:
    sentences = [f"This run has {counted(lineages, 'lineage')}. The plot shows {len(found)}: {cut}."]
    if found.final.max() > 0:
        by_number = found.set_index("lineage")
        line = [found.lineage[found.final.idxmax()]]
        while pd.notna(parent := by_number.parent[line[-1]]):
            line.append(parent)
        last = by_number.loc[line[0]]
        arose = {START: "has been there from the start", PLANT: f"was planted at step {last.born}"}
        sentences.append(
            f"The largest of them at the end is {last.strategy}, with {percent(last.final)} of the agents. "
            f"It {arose.get(last.cause, f'arose by {last.cause} at step {last.born}')}."
        )
        if len(line) > 1:
            sentences.append(
                f"Its descent, by the lineages drawn: {' → '.join(by_number.strategy[line[::-1]])}."
            )
    return tuple(sentences)
