"""The epidemiology of a meme: the tree of an outbreak, its crossings and its reproduction number."""

from typing import Any

import numpy as np
import pandas as pd

from memetics.analysis.report import Report
from memetics.analysis.runs.cases import RECOMBINATION, find_cases, holders, read_germ
from memetics.analysis.runs.invented import invented_shares, rules_in_words, rules_of
from memetics.analysis.runs.tracing import INVENTION, audience_number, conforms, trace_changes
from memetics.analysis.runs.wording import towards
from memetics.core.errors import InputError
from memetics.core.inputs import whole
from memetics.core.phrases import counted
from memetics.core.progress import Progress
from memetics.engines.tracing import MUTATION, PLANT, START
from memetics.parameters.schema import SOCIETIES
from memetics.records.queries import Slot, meme_shares, society_sizes
from memetics.records.record import AUDIENCES, Record
from memetics.records.wording import caveats, printable, setting, society_label
from memetics.runs.resolve import record_for

_WINDOWS = 20  # in which the reproduction number is measured
_FEWEST_CASES = 10  # in a window whose reproduction number gets a sentence
_ORIGINS = {
    START: "who held it from the start",
    MUTATION: "who came to it by mutation",
    INVENTION: "who came to it by editing a rule",
    PLANT: "in whom it was planted",
    RECOMBINATION: "in whom its memes came together",
}


def outbreak(
    run: Any,
    meme: str | None = None,
    *,
    audience: str = "kin",
    number: int = 1,
    allow_large: bool = False,
    progress: Progress | None = None,
) -> Report:
    """Who caught a meme from whom: the tree of an outbreak, its crossings, and its reproduction number.

    `meme` may be several, as in "edge/bluff". If not given, it is the meme that spread most. Outbreaks are
    numbered by size, so number 1 is the largest.
    """
    record = record_for(run, allow_large)
    side, steps = audience_number(record, audience), record.parameters.steps
    germ = read_germ(_most_spread(record, side) if meme is None else meme, record.parameters.games)
    number = whole("number", number, 1, 10**9)
    cases = find_cases(
        trace_changes(record, germ.game, side, allow_large, progress), germ, record.graph.agents
    )
    cases = _described(cases, record)
    outbreaks = _outbreaks(cases)
    subject = f"{germ.name}{towards(record, AUDIENCES[side])}"
    if number > max(len(outbreaks), 1):
        raise InputError(
            f"This run has {counted(len(outbreaks), 'outbreak')} of {subject}, so no number {number}."
        )
    cases["outbreak"] = cases.pop("first_case").map(outbreaks.set_index("first_case").outbreak)
    tree = cases[cases.outbreak == number].reset_index(drop=True)
    crossings = tree[tree.crossed].drop(columns=["crossed", "outbreak"]).reset_index(drop=True)
    by_step = {"step": np.arange(steps + 1), "all_outbreaks": holders(cases, steps)}
    by_step |= {
        SOCIETIES[at]: holders(tree[tree.society == SOCIETIES[at]], steps) for at in society_sizes(record)
    }
    tables = {
        "tree": tree,
        "crossings": crossings,
        "reproduction": _reproduction(tree, steps),
        "holders": pd.DataFrame(by_step),
        "outbreaks": outbreaks,
        "all_cases": cases,
    }
    caption = (
        f"Who caught {subject} from whom, in a run of {setting(record)}. A case is one agent's unbroken "
        "spell with the meme. The reproduction number is the mean number of cases caused by those that "
        "began in a window of steps; where some still hold the meme at the end, it is a lower bound."
    )
    if conforms(record):
        caption += (
            " Under conform there is no one model, so a case is credited by lot to a neighbour with the meme."
        )
    rules = rules_of(record, [germ.name])
    notes = rules_in_words(record, rules)
    told = (
        _told(tables, subject, number, record)
        if len(tree)
        else (f"Nobody ever holds {subject} in this run.",)
    )
    return Report(
        "outbreak",
        f"An outbreak of {subject}" if len(tree) else f"No outbreak of {subject}",
        " ".join([caption, *notes, *caveats(record)]),
        (*told, *notes),
        tables,
        {
            "meme": germ.name,
            "audience": AUDIENCES[side],
            "number": number,
            "cases": len(tree),
            "names": record.names,
            "invented": rules,
        },
        shown=("reproduction", "outbreaks") if len(tree) else (),
        token=record.token,
    )


def _most_spread(record: Record, side: int) -> str:
    rises = {}
    for game in record.parameters.games:
        for locus in game.loci:
            shares = meme_shares(record, Slot(game, locus, AUDIENCES[side]))
            for meme, share in zip(locus.memes, shares.T, strict=True):
                if not meme.gathers:
                    rises[meme.name] = (share.max() - share[0], share.max())
        for name, rows in invented_shares(record, game, AUDIENCES[side]).groupby("meme"):
            rises[str(name)] = (rows.share.max() - rows.share[rows.step == 0].sum(), rows.share.max())
    return max(rises, key=rises.__getitem__)


def _described(cases: pd.DataFrame, record: Record) -> pd.DataFrame:
    society, names = record.graph.society, record.graph.names
    assert society is not None
    sources = cases.source.fillna(cases.agent).to_numpy(np.int64)
    cases.insert(2, "society", np.array(SOCIETIES)[society[cases.agent]])
    if names:
        cases.insert(2, "name", [names[agent] for agent in cases.agent])
    return cases.assign(crossed=society[cases.agent] != society[sources])


def _outbreaks(cases: pd.DataFrame) -> pd.DataFrame:
    grouped = cases.groupby("first_case")
    firsts = cases.loc[cases.parent.isna(), ["first_case", "caught", "agent", "society", "cause"]]
    found = firsts.rename(columns={"caught": "began"}).assign(
        cases=grouped.size(),
        agents=grouped.agent.nunique(),
        crossings=grouped.crossed.sum(),
        ended=grouped.lost.max().mask(grouped.lost.count() < grouped.size()),
    )
    found = found.sort_values("cases", ascending=False, kind="stable", ignore_index=True)
    found.insert(0, "outbreak", np.arange(1, len(found) + 1))
    return found


def _reproduction(tree: pd.DataFrame, steps: int) -> pd.DataFrame:
    first, last = (tree.caught.min(), tree.caught.max()) if len(tree) else (0, 0)
    width = -((first - last - 1) // _WINDOWS)
    grouped = tree.groupby(first + (tree.caught - first) // width * width)
    starts = grouped.size().index.to_numpy()
    found = {
        "first_step": starts,
        "last_step": np.minimum(starts + width - 1, steps),
        "cases": grouped.size(),
        "reproduction_number": grouped.passed_on.mean(),
        "still_holding": grouped.size() - grouped.lost.count(),
    }
    return pd.DataFrame(found).reset_index(drop=True)


def _told(tables: dict[str, pd.DataFrame], subject: str, number: int, record: Record) -> tuple[str, ...]:
    tree, outbreaks, crossings = tables["tree"], tables["outbreaks"], tables["crossings"]
    names = dict(zip(SOCIETIES, (printable(society_label(name)) for name in record.names), strict=False))
    two = len(society_sizes(record)) > 1

    def who(agent: int) -> str:
        assert record.graph.society is not None
        name = printable(record.graph.names[agent]) if record.graph.names else agent
        return f"agent {name}" + f" ({names[SOCIETIES[record.graph.society[agent]]]})" * two

    this, holding = outbreaks.iloc[number - 1], holders(tree, record.parameters.steps)
    which = "It" if len(outbreaks) == 1 else "The largest" if number == 1 else f"Number {number} by size"
    sentences = [
        f"This run has {counted(len(outbreaks), 'outbreak')} of {subject}, of which "
        f"{(outbreaks.cases == 1).sum():,} never got past the first holder.",
        f"{which} began at step {this.began} with {who(this.agent)}, {_ORIGINS[this.cause]}.",
        f"It came to {counted(this.cases, 'case')} in {counted(this.agents, 'agent')}, and was at its "
        f"height at step {holding.argmax()}, with {counted(holding.max(), 'holder')}.",
    ]
    if len(crossings):
        first = crossings.iloc[0]
        sentences.append(
            f"It first crossed the border at step {first.caught}, from {who(first.source)} to "
            f"{who(first.agent)}, "
            + (f"and crossed {len(crossings):,} times in all." if len(crossings) > 1 else "and never again.")
        )
    elif two:
        sentences.append("It never crossed the border.")
    windows = tables["reproduction"].query(f"cases >= {_FEWEST_CASES}")
    if len(windows):
        top = next(windows.nlargest(1, "reproduction_number").itertuples())
        sentences.append(
            f"Among windows with {_FEWEST_CASES} cases or more, its reproduction number was highest over "
            f"steps {top.first_step} to {top.last_step}, at "
            f"{'least ' * bool(top.still_holding)}{top.reproduction_number:.2f}."
        )
    ending = (
        f"At the end it has {counted(holding[-1], 'holder')}."
        if holding[-1]
        else f"It died out at step {this.ended}."
    )
    return (*sentences, ending)
