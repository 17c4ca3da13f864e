"""The family tree of a run's invented memes: which rule was edited into which."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from memetics.analysis.report import Report, percent
from memetics.analysis.runs.invented import invented_shares
from memetics.analysis.runs.wording import towards
from memetics.core.errors import InputError, nearest, option, unknown
from memetics.core.inputs import whole
from memetics.core.phrases import counted
from memetics.games.interface import Game
from memetics.records.inventions import TAKES_HOLD, Invention
from memetics.records.queries import Slot, audiences, meme_shares
from memetics.records.record import Record
from memetics.records.variant_words import habit_in_words
from memetics.records.wording import caveats, printable, setting
from memetics.runs.resolve import record_for

LISTED, TOOK_HOLD, NEVER, LATER = "listed", "took hold", "never took hold", "took hold later"
USUAL_MOST, MOST_DRAWN = 100, 300
_WINDOWS = 250  # in which shares are given
_LONGEST_LINE = 8  # of descent, in a sentence


@dataclass
class Branch:
    """A meme in the tree. One that had not taken hold stands there once for each that it led to."""

    meme: str
    kind: str
    edited_from: str | None = None
    edits: int = 1  # between the branch that it hangs from and itself
    children: list["Branch"] = field(default_factory=list)


def family_tree(
    run: Any, locus: str | None = None, *, most: int = USUAL_MOST, allow_large: bool = False
) -> Report:
    """Which rule was edited into which, for the invented memes that took hold in a run.

    The tree shows the `most` whose shares add up highest over all steps, at one `locus` or at all. A meme's
    name stands for its locus, and its own descent is told. The table `invented` has all, by their peaks.
    """
    most = whole("most", most, 1, MOST_DRAWN)
    record = record_for(run, allow_large)
    loci = _loci(record, locus)
    invented = [each for each in record.invented if each.locus in loci]
    shares = _highest_shares(record, invented)
    held = shares.groupby("meme")["share"].sum()
    asked = _meme_asked(record, locus)
    drawn = sorted(invented, key=lambda each: (each.name != asked, -held[each.name]))[:most]
    rows: list[dict[str, Any]] = []
    for name, game in loci.items():
        here = {each.name: each for each in invented if each.locus == name}
        roots = grow(list(here.values()), {each.name for each in drawn}, game)
        rows += _rows(roots, game, name, here, len(rows) + 1)
    tree = _tree_table(rows)
    listed = [
        _listed_shares(record, loci[row["locus"]], row["meme"]) for row in rows if row["kind"] == LISTED
    ]
    shares = pd.concat([*listed, shares[shares.meme.isin([each.name for each in drawn])]])
    width = max(-(-record.parameters.steps // _WINDOWS), 1)
    windows = shares.groupby([shares.meme, shares.step // width * width])["share"].max().reset_index()
    place = f" for {next(iter(loci))}" if locus is not None else ""
    left_out = (
        [
            f"The tree shows the {len(drawn):,} of the {len(invented):,} that were held most over all steps"
            f"{f', counting “{asked}”' * (drawn[0].name == asked)}, and leaves out "
            f"{len(invented) - len(drawn):,}. A dashed link passes through memes that are left out."
        ]
        if len(drawn) < len(invented)
        else []
    )
    return Report(
        "family_tree",
        f"The family tree of invented memes{place}",
        " ".join(
            [
                f"Which rule was edited into which, in a run of {setting(record)}. An invented meme takes "
                f"hold when {percent(TAKES_HOLD)} of the agents have it towards one audience. Its parent is "
                "the meme that was edited into it for most of those who held it then, though other edits may "
                "have made it too. A parent that had not taken hold hangs from the meme that it first arose "
                "from. Shares are towards the audience with more holders, so a claim about a peak must name "
                "that audience.",
                *left_out,
                *caveats(record),
            ]
        ),
        (*_told(record, invented, drawn, place, asked), *left_out),
        {"tree": tree, "invented": _invented_table(invented), "shares": windows},
        {
            "loci": list(loci),
            "took_hold": len(invented),
            "drawn": len(drawn),
            "steps": record.parameters.steps,
            "window": width,
        },
        shown=("invented",) if invented else (),
        token=record.token,
    )


def grow(invented: Sequence[Invention], drawn: set[str], game: Game) -> list[Branch]:
    """The roots of the tree of one locus. `invented` are in the order in which they took hold.

    A meme hangs only from one that took hold before it, so two that were edited into each other make no loop.
    """
    took_hold = {each.name: each.took_hold for each in invented}
    roots: dict[str, Branch] = {}
    strays: list[Branch] = []
    drawn_above: dict[str, tuple[Branch | None, int]] = {}  # the drawn branch above a meme, and how far above
    for each in invented:
        line, above, edits = [each.name, *each.ancestors], None, 0
        origin = line[-1]
        if origin in game.places:
            above = roots.setdefault(line.pop(), Branch(origin, LISTED))
        elif took_hold.get(origin, each.took_hold) < each.took_hold:
            above, edits = drawn_above[line.pop()]
        if each.name not in drawn:
            drawn_above[each.name] = above, edits + len(line)
            continue
        for place in reversed(range(len(line))):
            kind = TOOK_HOLD if not place else LATER if line[place] in took_hold else NEVER
            branch = Branch(line[place], kind, (*each.ancestors, None)[place], edits + 1)
            (above.children if above else strays).append(branch)
            above, edits = branch, 0
        drawn_above[each.name] = above, 0
    return [roots[name] for name in game.places if name in roots and roots[name].children] + strays


def _loci(record: Record, locus: str | None) -> dict[str, Game]:
    games = record.parameters.games
    loci = {each.name: game for game in games for each in game.loci if each.memes[-1].gathers}
    if not any(game.vocabulary for game in games):
        raise InputError("No memes can be invented in this run's game, so it has no family tree.")
    if not loci:
        raise InputError(
            "This run has no invention, so its memes have no family tree. "
            f"Make one with {option('invention', 1)}."
        )
    if locus is None:
        return loci
    if meme := _meme_asked(record, locus):
        locus = next(game.loci[place[0]].name for game in games if (place := game.place_of(meme)))
    if (name := str(locus).strip().lower()) in loci:
        return {name: loci[name]}
    memes = [*(each.name for each in record.invented), *(meme for game in games for meme in game.places)]
    if not meme and nearest(name, [*loci, *memes]) in memes:
        raise unknown("locus or meme", locus, memes, "in this run")
    raise unknown("locus", locus, loci, "at which this run can invent")


def _meme_asked(record: Record, word: str | None) -> str | None:
    """The meme that a word names, unless it names a locus."""
    name, games = str(word or "").strip().lower(), record.parameters.games
    if any(name == locus.name for game in games for locus in game.loci):
        return None
    return next((meme.name for game in games if (meme := game.meme_named(name))), None)


def _highest_shares(record: Record, invented: Sequence[Invention]) -> pd.DataFrame:
    every = pd.concat(
        invented_shares(record, game, audience)
        for game in record.parameters.games
        for audience in audiences(record)
    )
    every = every[every.meme.isin([each.name for each in invented])]
    return every.groupby(["meme", "step"])["share"].max().reset_index()


def _listed_shares(record: Record, game: Game, meme: str) -> pd.DataFrame:
    locus, number = game.places[meme]
    slots = (Slot(game, game.loci[locus], audience) for audience in audiences(record))
    shares = np.max([meme_shares(record, slot)[:, number] for slot in slots], axis=0)
    return pd.DataFrame({"meme": meme, "step": np.flatnonzero(shares), "share": shares[shares > 0]})


def _rows(
    roots: list[Branch], game: Game, locus: str, invented: dict[str, Invention], first: int
) -> Iterator[dict[str, Any]]:
    waiting: list[tuple[Branch, int | None]] = [(root, None) for root in reversed(roots)]
    row = first
    while waiting:  # the latest child stands next to its parent, so that no link crosses a line
        branch, above = waiting.pop()
        meme, known = game.meme_named(branch.meme), branch.kind == TOOK_HOLD and invented[branch.meme]
        assert meme
        yield {
            "row": row,
            "locus": locus,
            "meme": branch.meme,
            "rule": str(meme.sentence or meme.habit),
            "kind": branch.kind,
            "edited_from": branch.edited_from,
            "hangs_from": above,
            "edits": above and branch.edits,
            "took_hold": known.took_hold if known else None,
            "peak": known.peak if known else np.nan,
        }
        waiting += [(child, row) for child in branch.children]
        row += 1


def _tree_table(rows: list[dict[str, Any]]) -> pd.DataFrame:
    wholes = ["hangs_from", "edits", "took_hold"]
    columns = ["row", "locus", "meme", "rule", "kind", "edited_from", *wholes, "peak"]
    return pd.DataFrame(rows, columns=columns).astype(dict.fromkeys(wholes, "Int64"))


def _invented_table(invented: Sequence[Invention]) -> pd.DataFrame:
    return pd.DataFrame(
        [
            (e.name, e.rule, e.parent, e.peak, e.peak_audience, e.peak_step, e.arose, e.took_hold, e.locus)
            for e in sorted(invented, key=lambda each: -each.peak)
        ],
        columns=[
            "meme",
            "rule",
            "edited_from",
            "peak",
            "towards",
            "peak_step",
            "arose",
            "took_hold",
            "locus",
        ],
    )


def _told(
    record: Record, invented: Sequence[Invention], drawn: Sequence[Invention], place: str, asked: str | None
) -> Iterator[str]:
    if not invented:
        yield f"No invented meme{place} ever reached {percent(TAKES_HOLD)} of the agents in this run."
        return
    yield f"{counted(len(invented), 'invented meme')}{place} took hold in this run."
    top = drawn[0]
    if asked and asked != top.name:
        yield f"“{asked}” is not one of them, so this is the tree of its locus."
    lead = "One of them" if asked == top.name else "With its shares added up over all steps, the most held"
    yield f"{lead} was {_life(record, top)}"
    if len(line := _descent(top, invented)) == 1:
        yield "It has no parent: it took hold from the start or from a plant."
    else:
        if len(line) > _LONGEST_LINE:
            line[2:-3] = [f"({len(line) - 5:,} more)"]
        yield f"Its descent, an edit at a time: {' → '.join(line)}."
    if (highest := max(invented, key=lambda each: each.peak)).peak > top.peak and asked != top.name:
        yield f"The one with the highest peak was {_life(record, highest)}"
    parents = Counter(each.parent for each in invented if each.parent).most_common(2)
    if len(parents) > 1 and parents[0][1] > parents[1][1]:
        yield f"The commonest parent is “{parents[0][0]}”, from which {parents[0][1]:,} of them were made."


def _life(record: Record, meme: Invention) -> str:
    return (
        f"“{meme.name}”, with the rule “{meme.rule}”. {printable(habit_in_words(meme.habit))} It took hold "
        f"at step {meme.took_hold}, and reached {percent(meme.peak)} of the agents"
        f"{towards(record, meme.peak_audience)} at step {meme.peak_step}."
    )


def _descent(meme: Invention, invented: Sequence[Invention]) -> list[str]:
    by_name, line = {each.name: each for each in invented}, [meme.name, *meme.ancestors]
    while (earlier := by_name.get(line[-1])) and earlier.took_hold < meme.took_hold:
        meme = earlier
        line += meme.ancestors
    return line[::-1]
